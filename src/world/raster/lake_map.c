#include "world/raster/lake_map.h"

#include "world/terrain/surveyor.h"

enum {
    GLANCE_LEVEL = 3,  /* Samples of this level show most blocks to be dry, for a 64th of the work. */
    SURVEY_SLACK = 10, /* Samples added round a new survey, so that the next questions need no other. */
};

typedef struct {
    mg_position_entry entry;
    mg_lake_patch *patches;
} block;

mg_lake_map *mg_lake_map_new(const mg_survey *survey, int shift)
{
    mg_lake_map *map = MG_TAKE(survey->work.arena, mg_lake_map, 1);
    if (map)
        *map = (mg_lake_map){survey->world, survey->work, shift, .surveys.survey = *survey};
    return map;
}

static void *take(mg_lake_map *map, size_t size)
{
    void *memory = mg_arena_zeroed(map->work.arena, 1, size);
    map->failed |= !memory;
    return memory;
}

const mg_survey *mg_lake_survey(mg_lake_map *map, mg_rect rect)
{
    for (const mg_survey_list *each = &map->surveys; each; each = each->next)
        if (mg_survey_covers(&each->survey, rect))
            return &each->survey;
    mg_survey_list *made = take(map, sizeof *made);
    if (!made)
        return NULL;
    *made = (mg_survey_list){mg_survey_anew(&map->surveys.survey), map->surveys.next};
    map->failed |= !mg_survey_widen(&made->survey, mg_rect_grow(rect, SURVEY_SLACK));
    if (map->failed)
        return NULL;
    map->surveys.next = made;
    return &made->survey;
}

static mg_rect samples_of(mg_rect blocks)
{
    return mg_rect_finer(blocks, MG_BLOCK_BITS);
}

static const mg_noise *noise_of(const mg_lake_map *map)
{
    return map->of_sea ? &map->surveys.survey.coast_noise : &map->surveys.survey.lake_noise;
}

static int32_t shoreline_of(const mg_lake_map *map)
{
    return map->of_sea ? 0 : map->surveys.survey.lake_level;
}

typedef enum { ALL_DRY, UNSURE, ALL_WET } outlook;

/* What a coarser plane says about the samples of a rectangle. */
static outlook outlook_of(const mg_lake_map *map, const mg_plane *plane, mg_rect rect)
{
    mg_range range = mg_noise_bounds(map->work, noise_of(map), plane, rect, map->shift);
    if (range.low > shoreline_of(map))
        return map->of_sea ? ALL_DRY : ALL_WET;
    if (range.high <= shoreline_of(map))
        return map->of_sea ? ALL_WET : ALL_DRY;
    return UNSURE;
}

static bool looks_dry(const mg_lake_map *map, const mg_plane *plane, mg_rect rect)
{
    return outlook_of(map, plane, rect) == ALL_DRY;
}

static bool refine(mg_lake_map *map, mg_plane *plane, mg_rect rect, int level)
{
    *plane =
        mg_noise_refine(map->work, noise_of(map), *plane, mg_noise_support(rect, level - map->shift), level);
    map->failed |= !plane->values;
    return plane->values;
}

/* `plane` may be at any level down to that of a glance. */
static mg_lake_patch *find_patches(mg_lake_map *map, mg_plane plane, mg_rect rect)
{
    int last_look = MG_MAX(GLANCE_LEVEL - 1, map->shift + 1);
    mg_arena_mark mark = mg_arena_here(map->work.arena);
    outlook seen = plane.level > GLANCE_LEVEL ? outlook_of(map, &plane, rect) : UNSURE;
    for (int level = MG_MIN(plane.level - 1, GLANCE_LEVEL); seen == UNSURE && level >= last_look; level--)
        seen = refine(map, &plane, rect, level) ? outlook_of(map, &plane, rect) : ALL_DRY;
    mg_block_mask mask;
    mask.rect = rect;
    if (seen == UNSURE && refine(map, &plane, rect, map->shift))
        mg_mask_block(map->work.simd, &plane, shoreline_of(map), map->of_sea, &mask);
    else
        memset(mask.rows, UINT8_MAX, sizeof mask.rows);
    mg_arena_rewind(map->work.arena, mark);
    mg_lake_patch *patches = NULL;
    map->failed |= seen != ALL_DRY && !mg_take_patches(map->work.arena, &mask, &patches);
    return patches;
}

/* The survey's plane for some blocks. */
static const mg_plane *plane_over(mg_lake_map *map, mg_rect blocks)
{
    const mg_survey *survey =
        mg_lake_survey(map, mg_noise_support(samples_of(blocks), MG_SURVEY_LEVEL - map->shift));
    return !survey ? NULL : map->of_sea ? &survey->coast : &survey->lake;
}

/* `glance` may be NULL. */
static mg_lake_patch *patches_in(mg_lake_map *map, int64_t x, int64_t y, const mg_plane *glance)
{
    block *made = mg_find_entry(&map->blocks, (mg_position){x, y});
    if (made)
        return made->patches;
    mg_rect one = {x, y, 1, 1};
    const mg_plane *plane = glance ? glance : plane_over(map, one);
    made = plane ? mg_add_entry(map->work.arena, &map->blocks, (mg_position){x, y}, sizeof *made) : NULL;
    map->failed |= !made;
    if (!made)
        return NULL;
    made->patches = find_patches(map, *plane, samples_of(one));
    return made->patches;
}

void mg_add_patch(mg_lake_map *map, mg_lake_patches *list, mg_lake_patch *patch)
{
    mg_lake_patch **items =
        mg_arena_grow(map->work.arena, list->items, list->count, &list->capacity, sizeof(mg_lake_patch *));
    map->failed |= !items;
    if (!items)
        return;
    list->items = items;
    items[list->count++] = patch;
}

void mg_list_patches(mg_lake_map *map, mg_rect rect, mg_lake_patches *list)
{
    enum { FEW_BLOCKS = 4 }; /* These are quicker to look at one by one, and are often known already. */
    mg_rect blocks = mg_rect_coarser(rect, MG_BLOCK_BITS);
    mg_plane glance = {0};
    if (blocks.width * blocks.height > FEW_BLOCKS) {
        const mg_plane *plane = plane_over(map, blocks);
        if (!plane || looks_dry(map, plane, rect))
            return;
        glance = *plane;
        if (!refine(map, &glance, samples_of(blocks), GLANCE_LEVEL) || looks_dry(map, &glance, rect))
            return;
    }
    for (int64_t y = blocks.y; y <= mg_rect_bottom(blocks); y++) {
        for (int64_t x = blocks.x; x <= mg_rect_right(blocks); x++) {
            /* A block that looks dry gets no entry, which keeps the table short. */
            if (glance.values &&
                looks_dry(map, &glance, mg_rect_overlap(samples_of((mg_rect){x, y, 1, 1}), rect)))
                continue;
            for (mg_lake_patch *patch = patches_in(map, x, y, glance.values ? &glance : NULL); patch;
                 patch = patch->next_in_block)
                if (mg_rect_meets(patch->box, rect))
                    mg_add_patch(map, list, patch);
        }
    }
}

/* The wettest of the survey's samples round a patch's first is on its side of any dry land between terraces.
 */
static int32_t ground_under(mg_lake_map *map, const mg_lake_patch *patch)
{
    int levels = MG_SURVEY_LEVEL - map->shift;
    int32_t half = 1 << (levels - 1);
    int64_t first = patch->box.x + mg_lowest_bit(patch->rows[0]);
    mg_rect near = {(first - half) >> levels, (patch->box.y - half) >> levels, 2, 2};
    const mg_survey *survey = mg_lake_survey(map, near);
    if (!survey)
        return 0;
    mg_position best = {near.x, near.y};
    for (int i = 1; i < 4; i++) {
        mg_position at = {near.x + i % 2, near.y + i / 2};
        if (*mg_plane_at(&survey->lake, at.x, at.y) > *mg_plane_at(&survey->lake, best.x, best.y))
            best = at;
    }
    return mg_drain_height(*mg_drainage_at(&survey->ground.drainage, best.x, best.y));
}

mg_lake *mg_lake_of(mg_lake_map *map, mg_lake_patch *patch)
{
    if (!patch->lake && (patch->lake = take(map, sizeof(mg_lake))))
        *patch->lake = (mg_lake){.frontier = patch,
                                 .box = patch->box,
                                 .samples = patch->samples,
                                 .lowest_ground = ground_under(map, patch),
                                 .level = MG_LEVEL_UNKNOWN,
                                 .still_level = MG_LEVEL_UNKNOWN};
    return patch->lake;
}

static void move_patches(mg_lake_patch *from, mg_lake *lake, mg_lake_patch **to)
{
    while (from) {
        mg_lake_patch *next = from->next_in_lake;
        from->lake = lake;
        from->next_in_lake = *to;
        *to = from;
        from = next;
    }
}

/* What was found out about part of a lake holds for all of it. */
static void unite(mg_lake *a, mg_lake *b)
{
    mg_lake *large = a->samples >= b->samples ? a : b;
    const mg_lake *small = large == a ? b : a;
    move_patches(small->patches, large, &large->patches);
    move_patches(small->frontier, large, &large->frontier);
    large->box = mg_rect_union(large->box, small->box);
    large->samples += small->samples;
    large->lowest_ground = MG_MIN(large->lowest_ground, small->lowest_ground);
    large->verdict = MG_MAX(large->verdict, small->verdict);
    large->level = MG_MAX(large->level, small->level);
}

mg_lake_patch *mg_grow_lake(mg_lake_map *map, mg_lake_patch *patch)
{
    static const mg_position sides[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    mg_lake *lake = mg_lake_of(map, patch);
    if (map->failed || !lake->frontier)
        return NULL;
    mg_lake_patch *edge = lake->frontier;
    lake->frontier = edge->next_in_lake;
    edge->next_in_lake = lake->patches;
    lake->patches = edge;
    mg_rect near = mg_rect_coarser(mg_rect_grow(edge->box, 1), MG_BLOCK_BITS);
    for (const mg_position *side = sides; side < sides + MG_COUNT(sides); side++) {
        int64_t x = (edge->box.x >> MG_BLOCK_BITS) + side->x;
        int64_t y = (edge->box.y >> MG_BLOCK_BITS) + side->y;
        for (mg_lake_patch *other = mg_rect_holds(near, x, y) ? patches_in(map, x, y, NULL) : NULL; other;
             other = other->next_in_block)
            if (other->lake != edge->lake && mg_patches_touch(edge, other) && mg_lake_of(map, other))
                unite(edge->lake, other->lake);
    }
    return edge;
}

bool mg_lake_fits(mg_lake_map *map, mg_lake_patch *patch, int32_t cells)
{
    while (mg_lake_of(map, patch) && mg_cells_across(map, patch->lake->box) <= cells)
        if (!mg_grow_lake(map, patch))
            return !map->failed;
    return false;
}
