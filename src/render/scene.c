#include "render/stage.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "base/random.h"
#include "map/layers.h"
#include "map/rules.h"

#include <string.h>

/* As far as rules may read, though in the world they heed only the cells within MG_BORDER. */
enum { MARGIN = MG_RULES_REACH };

/* Beyond what the map knows, its outermost cells go on outwards. */
static bool extend_edges(mg_stage *stage)
{
    const mg_map *map = stage->map;
    int32_t known = map->bordered ? MG_BORDER : 0, added = MARGIN - known;
    int32_t width = map->width + 2 * known, height = map->height + 2 * known;
    stage->stride = map->width + 2 * MARGIN;
    uint8_t *row = MG_TAKE(stage->arena, uint8_t, stage->stride * (map->height + 2 * MARGIN));
    if (!row)
        return false;
    stage->tiles = row + MARGIN * (stage->stride + 1);
    for (int32_t y = -added; y < height + added; y++, row += stage->stride) {
        const uint8_t *source =
            (known ? map->bordered : map->tiles) + (size_t)MG_CLAMP(y, 0, height - 1) * width;
        memset(row, source[0], (size_t)added);
        memcpy(row + added, source, (size_t)width);
        memset(row + added + width, source[width - 1], (size_t)added);
    }
    ptrdiff_t down = stage->stride;
    const ptrdiff_t steps[] = {-down, 1 - down, 1, down + 1, down, down - 1, -1, -down - 1};
    memcpy(stage->steps, steps, sizeof steps);
    return true;
}

/* The layers and the turns lie end to end, so that one fill clears them. */
static size_t row_size(const mg_map *map)
{
    return (size_t)map->width * (MG_LAYER_COUNT * sizeof(mg_sprite) + 1);
}

static bool take_rows(mg_stage *stage)
{
    const mg_map *map = stage->map;
    mg_sprite *sprites = mg_arena_take(stage->arena, 1, row_size(map));
    stage->first_figures = MG_ZEROED(stage->arena, uint32_t, map->height);
    stage->last_figures = MG_ZEROED(stage->arena, uint32_t, map->height);
    if (!sprites || !stage->first_figures || !stage->last_figures)
        return false;
    for (int layer = 0; layer < MG_LAYER_COUNT; layer++, sprites += map->width)
        stage->row.layers[layer] = sprites;
    stage->row.turns = (uint8_t *)sprites;
    return true;
}

mg_sprite mg_entity_sprite(const mg_art *art, const mg_entity *entity)
{
    uint64_t bits = mg_hash_at(MG_CELL_SALT, entity->x, entity->y);
    const mg_own_look *own = mg_own_art_find(art->own, entity->type);
    const mg_sprite_set *set = mg_tileset_find(art->tileset, "entity_", entity->type);
    if (!own && !set && entity->kind) {
        own = mg_own_art_find(art->own, entity->kind);
        set = mg_tileset_find(art->tileset, "entity_", entity->kind);
    }
    if (own && own->plain.count)
        return entity->key > 0 ? mg_own_sprite(art, own->plain.tiles[(entity->key - 1) % own->plain.count])
                               : mg_own_variant(art, own->plain, bits);
    if (!set)
        return mg_sprite_variant(mg_tileset_find(art->tileset, "any_", "entity"),
                                 mg_hash_text(entity->type, 0));
    return entity->key > 0 ? (mg_sprite)(set->first + (entity->key - 1) % set->count)
                           : mg_sprite_variant(set, bits);
}

mg_status mg_sprite_scene_begin(const mg_map *map, const mg_art *art, mg_arena *arena,
                                mg_sprite_scene **scene, mg_error *error)
{
    mg_simd simd = MG_SIMD_NONE;
    MG_TRY(mg_simd_choose(&simd, error));
    mg_stage *stage = *scene = MG_TAKE(arena, mg_stage, 1);
    if (!stage)
        return mg_no_memory(error);
    *stage = (mg_stage){.map = map, .art = *art, .arena = arena};
    if (!extend_edges(stage) || !take_rows(stage) || !mg_own_bind(stage) || !mg_painted_stage_begin(stage) ||
        !(mg_is_level(map) ? mg_level_stage_begin(stage) : mg_world_stage_begin(stage, simd)))
        return mg_no_memory(error);
    for (size_t i = 0; i < map->entity_count; i++) {
        const mg_entity *entity = &map->entities[i];
        if (!mg_entity_tile(stage, entity))
            mg_stage_put(stage, entity->x - map->x, entity->y - map->y, MG_LAYER_ENTITIES,
                         mg_entity_sprite(art, entity));
    }
    return stage->out_of_memory ? mg_no_memory(error) : MG_OK;
}

const mg_sprite_row *mg_sprite_scene_row(mg_sprite_scene *scene, int32_t y)
{
    memset(scene->row.layers[0], 0, row_size(scene->map));
    if (scene->level)
        mg_level_stage_row(scene, y);
    else
        mg_world_stage_row(scene, y);
    mg_lay_figures(scene, y);
    if (scene->painted)
        mg_lay_piles(scene, y);
    return &scene->row;
}
