#include "encode/tiled_objects.h"

#include "base/buffer.h"
#include "base/random.h"
#include "content/json/json_parse.h"
#include "content/json/json_write.h"
#include "content/json/properties.h"
#include "map/layers.h"
#include "map/tile.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

const char *const mg_tiled_type_names[] = {[MG_TILED_STRING] = "string",
                                           [MG_TILED_INT] = "int",
                                           [MG_TILED_BOOL] = "bool",
                                           [MG_TILED_FLOAT] = "float"};

/* Those that mapgen gives an object, and as many as the text of a pack's can hold. */
enum { MAX_PROPERTIES = 16 + MG_PROPERTIES_MAX_BYTES / (sizeof "\"\":0," - 1) };

/* An object in the making. */
typedef struct {
    const mg_object_listing *listing;
    mg_tiled_object object;
    mg_tiled_property properties[MAX_PROPERTIES];
} draft;

/* Unless one of the first `rivals` has its name. */
static void add_unless_among(draft *d, mg_tiled_property property, size_t rivals)
{
    for (size_t i = 0; i < rivals; i++)
        if (strcmp(d->properties[i].name, property.name) == 0)
            return;
    if (d->object.property_count < MAX_PROPERTIES)
        d->properties[d->object.property_count++] = property;
}

static void add(draft *d, mg_tiled_property property)
{
    add_unless_among(d, property, d->object.property_count);
}

/* What is NULL or empty is left out. */
static void add_text(draft *d, const char *name, const char *text)
{
    if (text && *text)
        add(d, mg_text_property(name, text));
}

static void add_number(draft *d, const char *name, int32_t number)
{
    add(d, (mg_tiled_property){name, MG_TILED_INT, NULL, number});
}

/* The cells are the map's own: world cells, or a level's. */
static void begin_box(draft *d, const char *name, const char *type, int64_t x, int64_t y, int32_t width,
                      int32_t height)
{
    const mg_map *map = d->listing->map;
    int32_t size = d->listing->atlas->tile_size;
    d->object = (mg_tiled_object){
        name,         type,          (int32_t)(x - map->x) * size, (int32_t)(y - map->y) * size,
        width * size, height * size, .properties = d->properties};
}

static void begin_point(draft *d, const char *name, const char *type, int64_t x, int64_t y)
{
    begin_box(d, name, type, x, y, 0, 0);
    d->object.x += d->listing->atlas->tile_size / 2;
    d->object.y += d->listing->atlas->tile_size / 2;
}

/* Godot's importer makes a solid body of a rectangle whose type is not "area". */
static void begin_area(draft *d, const char *name, int64_t x, int64_t y, int32_t width, int32_t height)
{
    begin_box(d, name, "area", x, y, width, height);
}

/* Godot's importer drops an object's type unless told not to, but keeps its properties. */
static void finish(draft *d, const char *kind)
{
    add_text(d, "kind", kind);
    d->listing->take(d->listing->context, &d->object);
}

static void list_places(draft *d, const mg_place *places, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const mg_place *place = &places[i];
        if (place->width > 0)
            begin_area(d, place->name, place->x, place->y, place->width, place->height);
        else
            begin_point(d, place->name, place->kind, place->x, place->y);
        if (place->size)
            add_number(d, "size", place->size);
        add_text(d, "dungeon", place->dungeon);
        if (place->floors)
            add_number(d, "floors", place->floors);
        add_text(d, "rank", place->rank);
        add_text(d, "id", place->id);
        finish(d, place->kind);
    }
}

/* Only those that can be entered, each at the cell before its door. */
static void list_buildings(draft *d, const mg_map *map)
{
    for (size_t i = 0; i < map->building_count; i++) {
        const mg_building *building = &map->buildings[i];
        if (!building->interior)
            continue;
        begin_point(d, building->kind, "entrance", building->entrance.x, building->entrance.y);
        add_text(d, "interior", building->interior);
        add_text(d, "facing", mg_compass_name(building->facing));
        add_text(d, "id", building->id);
        finish(d, building->kind);
    }
}

static void list_rooms(draft *d, const mg_map *map)
{
    for (size_t i = 0; i < map->room_count; i++) {
        const mg_room *room = &map->rooms[i];
        begin_area(d, room->type, room->x, room->y, room->width, room->height);
        add_number(d, "room", (int32_t)i);
        add_number(d, "distance", room->distance);
        add_text(d, "node", room->node);
        if (room->prefab) {
            add_text(d, "prefab", room->prefab);
            add_number(d, "transform", room->transform);
            add_number(d, "origin_x", room->origin.x);
            add_number(d, "origin_y", room->origin.y);
        }
        finish(d, "room");
    }
}

static void list_doors(draft *d, const mg_map *map)
{
    for (size_t i = 0; i < map->door_count; i++) {
        const mg_door *door = &map->doors[i];
        begin_point(d,
                    door->secret ? "secret_door"
                    : door->key  ? "locked_door"
                                 : "door",
                    "door", door->x, door->y);
        if (door->key)
            add_number(d, "key", door->key);
        add_text(d, "key_name", door->key_name);
        if (door->one_way) {
            add(d, (mg_tiled_property){"one_way", MG_TILED_BOOL, "true", 0});
            add_number(d, "from", door->from);
            add_number(d, "to", door->to);
            add_text(d, "heading", mg_compass_name(door->heading));
        }
        if (door->width > 1 || door->height > 1) {
            add_number(d, "width", door->width);
            add_number(d, "height", door->height);
        }
        finish(d, "door");
    }
}

static void list_markers(const mg_object_listing *listing)
{
    const mg_map *map = listing->map;
    draft d = {.listing = listing};
    if (mg_is_level(map)) {
        begin_point(&d, "start", "start", map->start.x, map->start.y);
        finish(&d, "start");
        begin_point(&d, "exit", "exit", map->exit.x, map->exit.y);
        finish(&d, "exit");
    }
    list_places(&d, map->cities, map->city_count);
    list_places(&d, map->sites, map->site_count);
    list_places(&d, map->landmarks, map->landmark_count);
    list_buildings(&d, map);
    list_rooms(&d, map);
    list_doors(&d, map);
}

/* Entities of a type share the text of their properties, so each text is seldom parsed twice. */
enum { PARSED_TEXTS = 64 };

typedef struct {
    const char *text;
    json_t *values;
    json_t *spellings; /* By name, the JSON text of each value. */
} parsed_properties;

static void forget(parsed_properties *parsed)
{
    json_decref(parsed->values);
    json_decref(parsed->spellings);
    *parsed = (parsed_properties){0};
}

static bool parse(const char *text, parsed_properties *parsed)
{
    forget(parsed);
    json_error_t fault;
    *parsed = (parsed_properties){text, mg_json_parse(text, strlen(text), &fault), json_object()};
    bool done = parsed->values && parsed->spellings;
    mg_buffer spelt = {0};
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(parsed->values, name, value)
    {
        spelt.size = 0;
        mg_json_write(value, JSON_COMPACT, &spelt);
        done = done && !spelt.failed &&
               json_object_set_new(parsed->spellings, name, json_stringn(spelt.bytes, spelt.size)) == 0;
    }
    mg_buffer_free(&spelt);
    if (!done)
        forget(parsed);
    return done;
}

/* What Tiled has no type for, such as a list or a long integer, is its JSON in a string. */
static void add_parsed(draft *d, const parsed_properties *parsed)
{
    const size_t own = d->object.property_count;
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(parsed->values, name, value)
    {
        json_int_t number = json_integer_value(value);
        const char *text =
            json_string_value(json_is_string(value) ? value : json_object_get(parsed->spellings, name));
        mg_tiled_type type = json_is_boolean(value) ? MG_TILED_BOOL
                             : json_is_real(value)  ? MG_TILED_FLOAT
                                                    : MG_TILED_STRING;
        if (json_is_integer(value) && number >= INT32_MIN && number <= INT32_MAX)
            type = MG_TILED_INT;
        add_unless_among(d, (mg_tiled_property){name, type, text, (int32_t)number}, own);
    }
}

/* Tiled flips along the diagonal first, and then across and down. */
uint32_t mg_turned_gid(const mg_atlas *atlas, mg_sprite sprite, unsigned transform)
{
    mg_point to = mg_transform_offset(MG_TELLING_OFFSET, transform);
    bool is_diagonal = abs(to.x) != MG_TELLING_OFFSET.x;
    return atlas->gids[sprite] | (uint32_t)(to.x < 0) << 31 | (uint32_t)(to.y < 0) << 30 |
           (uint32_t)is_diagonal << 29;
}

static uint32_t entity_gid(const mg_object_listing *listing, const mg_entity *entity)
{
    const mg_atlas *atlas = listing->atlas;
    const mg_painted_tile *painted = mg_entity_tile(listing->scene, entity);
    return painted ? mg_turned_gid(atlas, mg_own_sprite(&atlas->art, painted->tile), painted->transform)
                   : atlas->gids[mg_entity_sprite(&atlas->art, entity)];
}

static void list_entities(const mg_object_listing *listing)
{
    draft d = {.listing = listing};
    parsed_properties known[PARSED_TEXTS] = {0};
    for (size_t i = 0; i < listing->map->entity_count && !*listing->failed; i++) {
        const mg_entity *entity = &listing->map->entities[i];
        begin_box(&d, entity->type, entity->type, entity->x, entity->y + 1, 1, 1);
        d.object.gid = entity_gid(listing, entity);
        if (entity->key)
            add_number(&d, "key", entity->key);
        add_text(&d, "key_name", entity->name);
        add_text(&d, "id", entity->id);
        parsed_properties *parsed = &known[mg_mix((uintptr_t)entity->properties) % PARSED_TEXTS];
        if (entity->properties && parsed->text != entity->properties && !parse(entity->properties, parsed))
            *listing->failed = true;
        else if (entity->properties)
            add_parsed(&d, parsed);
        finish(&d, entity->kind ? entity->kind : entity->type);
    }
    for (size_t i = 0; i < PARSED_TEXTS; i++)
        forget(&known[i]);
}

/* Unity's importer skips a hidden layer, so markers are clear instead; and it makes rooms solid unless they
 * are triggers. */
static const mg_tiled_property triggers = {"unity:IsTrigger", MG_TILED_BOOL, "true", 0};

const mg_object_layer mg_object_layers[MG_OBJECT_LAYERS] = {
    {{"entities", MG_FULL_OPACITY, NULL, 0}, list_entities},
    {{"markers", 0, &triggers, 1}, list_markers},
};
