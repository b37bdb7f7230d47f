#include "encode/tiled.h"

#include "base/numbers.h"
#include "encode/text.h"
#include "map/layers.h"
#include "map/tile.h"

#include <inttypes.h>
#include <stdio.h>

enum { COORDINATE_SIZE = sizeof "-9223372036854775808", LONGEST_GID = sizeof "4294967295," };

/* Of the room that text will need, in bytes. */
enum { LARGEST_GUESS = 1 << 18 };

/* What every graphics card takes. */
enum { COMFORTABLE_ATLAS = 4096 * 4096 };

static const char *const layer_names[MG_LAYER_ENTITIES] = {
    [MG_LAYER_GROUND] = "ground",
    [MG_LAYER_BLEND] = "blend",
    [MG_LAYER_FEATURES] = "features",
    [MG_LAYER_DETAILS] = "details",
};

typedef struct {
    mg_tiled *tiled;
    mg_snippet *snippets; /* By sprite: its gid as text, or 0 until it is first met. */
    bool *used;           /* By sprite. */
    bool *own_solid;      /* By the pack's tile: it is the feature of a cell that cannot be walked. */
    /* By sprite: the least id, plus 1, of the cells that it tops. NULL if none is a pack's. */
    uint8_t *shown;
} builder;

static mg_snippet spell_gid(const builder *b, mg_sprite sprite)
{
    b->used[sprite] = true;
    return b->snippets[sprite] = mg_number_snippet(b->tiled->atlas.gids[sprite]);
}

MG_INLINE mg_snippet gid_of(const builder *b, const mg_snippet *snippets, mg_sprite sprite)
{
    return snippets[sprite] ? snippets[sprite] : spell_gid(b, sprite);
}

/* Three of the four layers are mostly empty. */
static char *spell_sprites(const builder *b, const mg_sprite *sprites, int32_t count, char *at)
{
    static const mg_sprite nothing[MG_SNIPPETS_AT_ONCE];
    const mg_snippet *snippets = b->snippets;
    for (; count >= MG_SNIPPETS_AT_ONCE; count -= MG_SNIPPETS_AT_ONCE, sprites += MG_SNIPPETS_AT_ONCE) {
        if (memcmp(sprites, nothing, sizeof nothing) == 0) {
            at = mg_put_text(at, "0,0,0,0,0,0,0,0,");
            continue;
        }
        mg_snippet found[MG_SNIPPETS_AT_ONCE];
        MG_UNROLLED_LOOP
        for (int i = 0; i < MG_SNIPPETS_AT_ONCE; i++)
            found[i] = gid_of(b, snippets, sprites[i]);
        at = mg_put_snippets(at, found);
    }
    for (int32_t i = 0; i < count; i++)
        at = mg_put_snippet(at, gid_of(b, snippets, sprites[i]));
    return at;
}

/* It may use MG_INTEGER_ROOM bytes. */
static char *spell_turned_sprite(const builder *b, mg_sprite sprite, unsigned transform, char *at)
{
    at = mg_put_integer(at, mg_turned_gid(&b->tiled->atlas, sprite, transform));
    *at = ',';
    return at + 1;
}

static char *spell_turned(const builder *b, const mg_sprite_row *row, mg_sprite_layer layer, char *at)
{
    for (int32_t x = 0; x < b->tiled->map->width; x++) {
        char *end = mg_put_snippet(at, gid_of(b, b->snippets, row->layers[layer][x]));
        if (row->turns[x] && layer == mg_turned_layer(row->layers[MG_LAYER_FEATURES][x]))
            end = spell_turned_sprite(b, row->layers[layer][x], row->turns[x], at);
        at = end;
    }
    return at;
}

static char *spell_painted(const builder *b, const mg_pile *piles, int layer, char *at)
{
    for (const mg_pile *pile = piles; pile < piles + b->tiled->map->width; pile++) {
        const mg_painted_tile *tile = pile->tiles;
        while (tile && tile->layer != layer)
            tile = tile->layer == MG_END_OF_PILE ? NULL : tile + 1;
        at = tile ? spell_turned_sprite(b, mg_own_sprite(&b->tiled->atlas.art, tile->tile),
                                        mg_transform_then(tile->transform, pile->transform), at)
                  : mg_put_text(at, "0,");
    }
    return at;
}

static char *spell_row(const builder *b, const mg_sprite_row *row, const mg_tile_layer *layer, char *at)
{
    if (layer->is_painted)
        return spell_painted(b, row->piles, layer->source, at);
    return b->tiled->atlas.art.own ? spell_turned(b, row, (mg_sprite_layer)layer->source, at)
                                   : spell_sprites(b, row->layers[layer->source], b->tiled->map->width, at);
}

static void note_own_solids(const builder *b, const mg_sprite *features, int32_t y)
{
    const mg_map *map = b->tiled->map;
    const mg_art *art = &b->tiled->atlas.art;
    for (int32_t x = 0; x < map->width; x++)
        if (mg_sprite_is_own(art, features[x]) &&
            !(map->legend->entries[map->tiles[(size_t)y * map->width + x]].movement & MG_GROUND_LAYER))
            b->own_solid[mg_own_tile(art, features[x])] = true;
}

static void note_what_is_shown(const builder *b, const mg_sprite_row *row, int32_t y)
{
    const mg_map *map = b->tiled->map;
    for (int32_t x = 0; x < map->width; x++) {
        uint8_t *shown = &b->shown[row->layers[mg_turned_layer(row->layers[MG_LAYER_FEATURES][x])][x]];
        uint8_t id = map->tiles[(size_t)y * map->width + x];
        if (!*shown || id < *shown)
            *shown = id + 1;
    }
}

static bool spell_layers(const builder *b)
{
    const mg_map *map = b->tiled->map;
    bool has_own = b->tiled->atlas.art.own;
    /* Growing a small map's text would cost more than spelling it. */
    size_t usual_size =
        (size_t)map->width * map->height * strlen("1234,") + (map->width + 1) * (size_t)LONGEST_GID;
    for (int layer = 0; layer < b->tiled->layer_count; layer++)
        mg_buffer_reserve(&b->tiled->layers[layer].text, MG_MIN(usual_size, LARGEST_GUESS));
    for (int32_t y = 0; y < map->height; y++) {
        const mg_sprite_row *row = mg_sprite_scene_row(b->tiled->scene, y);
        if (b->shown)
            note_what_is_shown(b, row, y);
        if (has_own)
            note_own_solids(b, row->layers[MG_LAYER_FEATURES], y);
        for (int layer = 0; layer < b->tiled->layer_count; layer++) {
            mg_buffer *text = &b->tiled->layers[layer].text;
            char *at = mg_buffer_reserve(text, (size_t)map->width * LONGEST_GID + MG_INTEGER_ROOM);
            if (!at)
                return false;
            *at++ = '\n';
            at = spell_row(b, row, &b->tiled->layers[layer], at);
            if (y == map->height - 1)
                at[-1] = '\n';
            text->size = (size_t)(at - text->bytes);
        }
    }
    return true;
}

static bool is_used(const builder *b, const mg_sprite_set *set)
{
    return memchr(b->used + set->first, true, set->count);
}

/* For an atlas that would be too large with every set. */
static mg_status keep_used_sets(const builder *b, mg_arena *arena, mg_error *error)
{
    const mg_map *map = b->tiled->map;
    mg_art art = b->tiled->atlas.art;
    for (int32_t y = 0; y < map->height; y++) {
        const mg_sprite_row *row = mg_sprite_scene_row(b->tiled->scene, y);
        for (int layer = 0; layer < MG_LAYER_COUNT; layer++)
            for (int32_t x = 0; x < map->width; x++)
                b->used[row->layers[layer][x]] = true;
    }
    /* One entity may hide another in the scene. */
    for (size_t i = 0; i < map->entity_count; i++)
        b->used[mg_entity_sprite(&art, &map->entities[i])] = true;
    bool wanted[MG_MAX_SPRITE_SETS];
    for (int32_t i = 0; i < art.tileset->set_count; i++)
        wanted[i] = is_used(b, &art.tileset->sets[i]);
    memset(b->used, false, (size_t)mg_art_sprite_count(&art));
    return mg_atlas_lay_out(&art, wanted, arena, &b->tiled->atlas, error);
}

/* Tiled lets a tile have one place in a wang set, so a set that repeats a tile is left out. */
static bool describe_own_pieces(const builder *b, const mg_own_look *look, mg_wang_set *set)
{
    enum { GREY = 0x808080 };
    *set = (mg_wang_set){look->name, GREY, look->piece_count, {0}};
    bool used = false;
    for (unsigned piece = 0; piece < look->piece_count; piece++) {
        set->tiles[piece] = look->pieces[piece].tiles[0];
        used |= b->used[mg_own_sprite(&b->tiled->atlas.art, set->tiles[piece])];
        for (unsigned other = 1; other < piece; other++)
            if (set->tiles[other] == set->tiles[piece])
                return false;
    }
    return used;
}

static void describe_own_art(const builder *b, const mg_own_art *own)
{
    mg_tiled *tiled = b->tiled;
    for (int32_t tile = 0; tile < own->tile_count; tile++)
        tiled->solid[tile] = b->own_solid[tile];
    for (size_t i = 0; i < own->look_count; i++)
        tiled->wang_count += describe_own_pieces(b, &own->looks[i], &tiled->wang_sets[tiled->wang_count]);
}

static void describe_set(const builder *b, const mg_sprite_set *set)
{
    mg_tiled *tiled = b->tiled;
    int32_t first = tiled->atlas.gids[set->first] - 1;
    for (int32_t i = 0; set->solid && i < set->count; i++)
        if (!set->columns || b->used[set->first + i])
            tiled->solid[first + i] = true;
    if (set->form == MG_FORM_TILES || set->form == MG_FORM_CLUSTER)
        return;
    mg_wang_set *wang = &tiled->wang_sets[tiled->wang_count++];
    *wang =
        (mg_wang_set){set->name, set->color, set->form == MG_FORM_PATH ? MG_LINK_COUNT : MG_BLOB_COUNT, {0}};
    for (unsigned piece = 0; piece < wang->count; piece++)
        wang->tiles[piece] = first + (int32_t)piece;
}

static bool describe_sets(const builder *b, mg_arena *arena)
{
    const mg_art *art = &b->tiled->atlas.art;
    b->tiled->solid = MG_ZEROED(arena, bool, b->tiled->atlas.count);
    b->tiled->wang_sets =
        MG_TAKE(arena, mg_wang_set, art->tileset->set_count + (art->own ? art->own->look_count : 0));
    if (!b->tiled->solid || !b->tiled->wang_sets)
        return false;
    if (art->own)
        describe_own_art(b, art->own);
    for (int32_t i = 0; i < art->tileset->set_count; i++)
        if (is_used(b, &art->tileset->sets[i]))
            describe_set(b, &art->tileset->sets[i]);
    return true;
}

/* Walls, floors, doors and stairs need no class to be read back. */
static bool describe_classes(const builder *b, mg_arena *arena)
{
    mg_tiled *tiled = b->tiled;
    if (!b->shown)
        return true;
    tiled->classes = MG_ZEROED(arena, const mg_legend_entry *, tiled->atlas.count);
    if (!tiled->classes)
        return false;
    for (int32_t id = 0; id < tiled->atlas.count; id++) {
        mg_sprite sprite = tiled->atlas.sprites[id];
        if (sprite && b->shown[sprite] > MG_TILE_EMPTY)
            tiled->classes[id] = &tiled->map->legend->entries[b->shown[sprite] - 1];
    }
    return true;
}

static bool list_tiles(mg_tiled *tiled, mg_arena *arena)
{
    tiled->listed_tiles = MG_TAKE(arena, int32_t, tiled->atlas.count);
    if (!tiled->listed_tiles)
        return false;
    size_t count = 0;
    for (int32_t id = 0, end = tiled->atlas.count; id < end; id++)
        if (tiled->solid[id] || mg_tile_class(tiled, id))
            tiled->listed_tiles[count++] = id;
    tiled->listed_count = count;
    return true;
}

static bool describe_map(const mg_encoding *encoding, mg_arena *arena, mg_tiled *tiled)
{
    const mg_map *map = tiled->map;
    mg_tiled_property *next = tiled->properties;
    *next++ = mg_text_property("seed", encoding->seed);
    *next++ = mg_text_property("version", encoding->version);
    if (mg_is_level(map)) {
        *next++ = mg_text_property("algo", map->algo);
    } else {
        /* As text, since Tiled's integers have 32 bits. */
        char *origin = mg_arena_take(arena, 2, COORDINATE_SIZE);
        if (!origin)
            return false;
        snprintf(origin, COORDINATE_SIZE, "%" PRId64, map->x);
        snprintf(origin + COORDINATE_SIZE, COORDINATE_SIZE, "%" PRId64, map->y);
        *next++ = mg_text_property("origin_x", origin);
        *next++ = mg_text_property("origin_y", origin + COORDINATE_SIZE);
    }
    tiled->property_count = (size_t)(next - tiled->properties);
    return true;
}

static void add_sprite_layer(mg_tiled *tiled, mg_sprite_layer layer)
{
    tiled->layers[tiled->layer_count++] = (mg_tile_layer){
        .heading = {.name = layer_names[layer], .opacity = MG_FULL_OPACITY}, .source = (int)layer};
}

/* Games find layers by name, so one of mapgen's own must stay the only one. NULL if memory runs out. */
static const char *distinct_name(const char *name, mg_arena *arena)
{
    bool is_taken = false;
    for (size_t i = 0; i < MG_COUNT(layer_names); i++)
        is_taken |= strcmp(name, layer_names[i]) == 0;
    for (size_t i = 0; i < MG_OBJECT_LAYERS; i++)
        is_taken |= strcmp(name, mg_object_layers[i].heading.name) == 0;
    if (!is_taken)
        return name;
    mg_error prefixed;
    mg_error_set(&prefixed, "room_%s", name);
    return mg_arena_text(arena, prefixed.detail);
}

/* Only the layers below say what a cell is, to a game or to mapgen. */
static bool add_painted_layers(mg_tiled *tiled, const mg_room_art *rooms, mg_arena *arena)
{
    static const mg_tiled_property scenery = {"scenery", MG_TILED_BOOL, "true", 0};
    uint32_t used = 0;
    for (size_t i = 0; i < tiled->map->painted_room_count; i++)
        used |= tiled->map->painted_rooms[i].painting->layers;
    for (const uint8_t *index = rooms->order; index < rooms->order + rooms->layer_count; index++) {
        if (!(used >> *index & 1))
            continue;
        const char *name = distinct_name(rooms->layers[*index].name, arena);
        if (!name)
            return false;
        tiled->layers[tiled->layer_count++] =
            (mg_tile_layer){{name, rooms->layers[*index].opacity, &scenery, 1}, true, .source = *index};
    }
    return true;
}

/* A level has details only over painted rooms. */
static bool list_layers(mg_tiled *tiled, mg_arena *arena)
{
    const mg_own_art *own = tiled->atlas.art.own;
    const mg_room_art *rooms = own && tiled->map->painted_room_count > 0 ? own->rooms : NULL;
    for (mg_sprite_layer layer = 0; layer < MG_LAYER_DETAILS; layer++)
        add_sprite_layer(tiled, layer);
    if (rooms && !add_painted_layers(tiled, rooms, arena))
        return false;
    if (rooms || !mg_is_level(tiled->map))
        add_sprite_layer(tiled, MG_LAYER_DETAILS);
    return true;
}

mg_status mg_tiled_prepare(const mg_map *map, const mg_encoding *encoding, bool with_image, mg_arena *arena,
                           mg_tiled *tiled, mg_error *error)
{
    const mg_art *art = &encoding->art;
    *tiled = (mg_tiled){.map = map};
    builder b = {tiled, .snippets = MG_ZEROED(arena, mg_snippet, mg_art_sprite_count(art))};
    b.used = MG_ZEROED(arena, bool, mg_art_sprite_count(art));
    b.own_solid = MG_ZEROED(arena, bool, art->own ? art->own->tile_count : 0);
    bool has_classes =
        mg_is_level(map) && (map->legend->count > MG_TILE_COUNT ||
                             memchr(map->tiles, MG_TILE_EMPTY, (size_t)map->width * map->height));
    b.shown = has_classes ? MG_ZEROED(arena, uint8_t, mg_art_sprite_count(art)) : NULL;
    if (!b.snippets || !b.used || !b.own_solid || (has_classes && !b.shown))
        return mg_no_memory(error);
    MG_TRY(mg_sprite_scene_begin(map, art, arena, &tiled->scene, error));
    MG_TRY(mg_atlas_lay_out(art, NULL, arena, &tiled->atlas, error));
    if (with_image && (int64_t)tiled->atlas.width * tiled->atlas.height > COMFORTABLE_ATLAS)
        MG_TRY(keep_used_sets(&b, arena, error));
    bool done = list_layers(tiled, arena) && spell_layers(&b) && describe_sets(&b, arena) &&
                describe_classes(&b, arena) && list_tiles(tiled, arena) &&
                describe_map(encoding, arena, tiled);
    return done ? MG_OK : mg_no_memory(error);
}

void mg_tiled_free(mg_tiled *tiled)
{
    for (int layer = 0; layer < tiled->layer_count; layer++)
        mg_buffer_free(&tiled->layers[layer].text);
}
