#include "encode/tiled.h"

#include "encode/text.h"
#include "map/layers.h"

#include <inttypes.h>
#include <stdio.h>

enum { SIZE = MG_SPRITE_SIZE, COORDINATE_SIZE = sizeof "-9223372036854775808" };

const char *const mg_tile_layer_names[MG_TILE_LAYERS] = {
    [MG_LAYER_GROUND] = "ground",
    [MG_LAYER_BLEND] = "blend",
    [MG_LAYER_FEATURES] = "features",
};

static mg_tiled_object *add_point(mg_object_layer *layer, const char *name, const char *type, int64_t x,
                                  int64_t y)
{
    mg_tiled_object *object = &layer->objects[layer->count++];
    *object =
        (mg_tiled_object){name, type, .x = (int32_t)x * SIZE + SIZE / 2, .y = (int32_t)y * SIZE + SIZE / 2};
    return object;
}

static mg_tiled_property key_property(int32_t key)
{
    return (mg_tiled_property){.name = key ? "key" : NULL, .number = key};
}

static void add_places(const mg_map *map, mg_object_layer *layer)
{
    for (size_t i = 0; i < map->city_count; i++) {
        const mg_place *city = &map->cities[i];
        add_point(layer, city->name, city->kind, city->x - map->x, city->y - map->y)->properties[0] =
            (mg_tiled_property){"size", .number = city->size};
    }
    for (size_t i = 0; i < map->site_count; i++) {
        const mg_place *site = &map->sites[i];
        add_point(layer, site->name, site->kind, site->x - map->x, site->y - map->y)->properties[0] =
            (mg_tiled_property){"dungeon", .text = site->dungeon};
    }
}

static void add_layout(const mg_map *map, mg_object_layer *layer)
{
    add_point(layer, "start", "start", map->start.x, map->start.y);
    add_point(layer, "exit", "exit", map->exit.x, map->exit.y);
    for (size_t i = 0; i < map->room_count; i++) {
        const mg_room *room = &map->rooms[i];
        /* Godot's importer makes a solid body of a rectangle whose type is not "area". */
        layer->objects[layer->count++] = (mg_tiled_object){
            room->type,
            "area",
            room->x * SIZE,
            room->y * SIZE,
            room->width * SIZE,
            room->height * SIZE,
            .properties = {{"room", .number = (int32_t)i}, {"distance", .number = room->distance}}};
    }
    for (size_t i = 0; i < map->door_count; i++) {
        const mg_door *door = &map->doors[i];
        const char *name = door->secret ? "secret_door" : door->key ? "locked_door" : "door";
        add_point(layer, name, "door", door->x, door->y)->properties[0] = key_property(door->key);
    }
}

static void add_entities(const mg_map *map, const mg_tileset *tileset, mg_object_layer *layer)
{
    for (size_t i = 0; i < map->entity_count; i++) {
        const mg_entity *entity = &map->entities[i];
        layer->objects[layer->count++] = (mg_tiled_object){
            entity->type, entity->type, (int32_t)entity->x * SIZE,         (int32_t)(entity->y + 1) * SIZE,
            SIZE,         SIZE,         mg_entity_sprite(tileset, entity), {key_property(entity->key)}};
    }
}

static void find_used_sets(mg_tiled *tiled)
{
    bool used[MG_MAX_SPRITES] = {false};
    for (size_t i = 0; i < (size_t)tiled->map->width * tiled->map->height; i++)
        for (int layer = 0; layer < MG_TILE_LAYERS; layer++)
            used[tiled->scene.cells[i].layers[layer]] = true;
    const mg_tileset *tileset = tiled->scene.tileset;
    for (const mg_sprite_set *set = tileset->sets; set < tileset->sets + tileset->set_count; set++) {
        bool any = false;
        for (unsigned i = 0; i < set->count; i++)
            any |= used[set->first + i];
        if (any)
            tiled->sets[tiled->set_count++] = set;
    }
}

mg_status mg_tiled_prepare(const mg_map *map, const mg_encoding *encoding, mg_arena *arena, mg_tiled *tiled,
                           mg_error *error)
{
    size_t marker_count = map->city_count + map->site_count + map->room_count + map->door_count + 2;
    mg_tiled_object *objects = MG_TAKE(arena, mg_tiled_object, map->entity_count + marker_count);
    char *origin = mg_arena_take(arena, 2, COORDINATE_SIZE);
    *tiled = (mg_tiled){
        .map = map,
        .properties = {{"seed", .text = encoding->seed}, {"version", .text = encoding->version}},
        .row = MG_TAKE(arena, int16_t, map->width),
    };
    if (!objects || !origin || !tiled->row)
        return mg_no_memory(error);
    MG_TRY(mg_scene_compose(map, arena, &tiled->scene, error));
    find_used_sets(tiled);

    /* Markers are hidden, so that Tiled shows just what the picture does. */
    mg_object_layer *entities = &tiled->object_layers[0], *markers = &tiled->object_layers[1];
    *entities = (mg_object_layer){"entities", .visible = true, .objects = objects};
    *markers = (mg_object_layer){"markers", .visible = false, .objects = objects + map->entity_count};
    if (mg_is_level(map)) {
        tiled->properties[2] = (mg_tiled_property){"algo", .text = map->algo};
        add_entities(map, tiled->scene.tileset, entities);
        add_layout(map, markers);
    } else {
        /* As text, since Tiled's integers have 32 bits. */
        snprintf(origin, COORDINATE_SIZE, "%" PRId64, map->x);
        snprintf(origin + COORDINATE_SIZE, COORDINATE_SIZE, "%" PRId64, map->y);
        tiled->properties[2] = (mg_tiled_property){"origin_x", .text = origin};
        tiled->properties[3] = (mg_tiled_property){"origin_y", .text = origin + COORDINATE_SIZE};
        add_places(map, markers);
    }
    return MG_OK;
}

void mg_tiled_write_layer(const mg_tiled *tiled, mg_sprite_layer layer, mg_buffer *out)
{
    const mg_stack *cell = tiled->scene.cells;
    for (int32_t y = 0; y < tiled->map->height; y++) {
        for (int32_t x = 0; x < tiled->map->width; x++)
            tiled->row[x] = (int16_t)cell++->layers[layer];
        mg_write_literal(y > 0 ? ",\n" : "\n", out);
        mg_write_int16s(tiled->row, (size_t)tiled->map->width, out);
    }
    mg_write_literal("\n", out);
}

const char *mg_wang_type(const mg_sprite_set *set)
{
    if (set->form == MG_FORM_OUTLINE || set->form == MG_FORM_QUARTERS)
        return "mixed";
    return set->form == MG_FORM_PATH ? "edge" : NULL;
}

void mg_write_wang_id(const mg_tileset *tileset, const mg_sprite_set *set, unsigned index, mg_buffer *out)
{
    unsigned mask = set->form == MG_FORM_PATH ? mg_link_mask(index) : tileset->blob_masks[index];
    char text[] = "0,0,0,0,0,0,0,0";
    for (char *digit = text; mask; mask >>= 1, digit += 2)
        *digit = mask & 1 ? '1' : '0';
    mg_write_literal(text, out);
}
