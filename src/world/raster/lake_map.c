#include "world/raster/lake_map.h"

#include "world/terrain/basins.h"
#include "world/terrain/surveyor.h"

enum {
    FIRST_MARGIN = 64, /* Cells round those asked about, in which most lakes end. */
    NO_LEVEL = INT32_MAX,
    WIDE_RIVER = 8, /* From this width, its edges may touch a lake that its middle misses. */
};

bool mg_may_cross_lake(const mg_survey *survey, mg_position owner)
{
    enum { SAMPLES = 3 }; /* Those that shape a stretch. */
    for (int i = 0; i < SAMPLES; i++, owner = mg_downstream(&survey->ground.drainage, owner))
        if (*mg_plane_at(&survey->lake, owner.x, owner.y) > survey->lake_floor)
            return true;
    return false;
}

static bool is_sought(const mg_lake_map *map, int32_t run)
{
    return map->bodies.runs[run].body == run && map->lakes[run].sought;
}

/* Returns the box round them all, which is empty if there are none. */
static mg_rect list_lakes(mg_lake_map *map, mg_rect cells)
{
    const mg_bodies *bodies = &map->bodies;
    mg_rect all = {0};
    for (int32_t i = 0; i < (int32_t)bodies->count; i++) {
        mg_rect box = mg_rect_finer(mg_body_box(bodies, i), MG_LAKE_MAP_SHIFT);
        map->lakes[i].sought = bodies->runs[i].body == i && mg_rect_meets(box, cells);
        if (!map->lakes[i].sought)
            continue;
        mg_rect first = mg_rect_finer(mg_run_rect(bodies, &bodies->runs[i]), MG_LAKE_MAP_SHIFT);
        map->lakes[i] = (mg_lake){
            true, MG_MAX(box.width, box.height) > MG_WIDEST_LAKE, false, NO_LEVEL, box, {first.x, first.y}};
        all = all.width ? mg_rect_union(all, box) : box;
    }
    return all;
}

static bool cross(mg_arena *arena, const mg_stretch *stretch, mg_lake_map *map, size_t *capacity)
{
    static const mg_point sides[] = {{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    size_t side_count = stretch->width < WIDE_RIVER ? 1 : MG_COUNT(sides);
    int32_t last = -1;
    for (int step = 0; step <= 1 << MG_RIVER_BITS; step++) {
        mg_position at = mg_curve_at(&stretch->curve, step, MG_RIVER_BITS);
        for (const mg_point *side = sides; side < sides + side_count; side++) {
            int32_t body = mg_body_at(
                &map->bodies, ((at.x >> MG_FINE_BITS) + side->x * stretch->width / 2) >> MG_LAKE_MAP_SHIFT,
                ((at.y >> MG_FINE_BITS) + side->y * stretch->width / 2) >> MG_LAKE_MAP_SHIFT);
            if (body < 0 || body == last || !map->lakes[body].sought)
                continue;
            map->crossings =
                mg_arena_grow(arena, map->crossings, map->crossing_count, capacity, sizeof *map->crossings);
            if (!map->crossings)
                return false;
            map->crossings[map->crossing_count++] = (mg_lake_crossing){stretch->sample, body};
            map->lakes[body].level = MG_MIN(map->lakes[body].level, stretch->bottom_height);
            last = body;
        }
    }
    return true;
}

/* Whether the stretch is low enough, and near enough, to bring down the level of some lake. */
static bool may_lower(const mg_lake_map *map, const int32_t *sought, const mg_stretch *stretch,
                      mg_rect bounds)
{
    for (; *sought >= 0; sought++)
        if (stretch->bottom_height < map->lakes[*sought].level &&
            mg_rect_meets(map->lakes[*sought].box, bounds))
            return true;
    return false;
}

/* Lists the crossings that touch `cells`, and any others that it takes to find the levels. */
static bool level_by_rivers(const mg_survey *survey, mg_rect boxes, mg_rect cells, mg_lake_map *map)
{
    mg_stretches rivers;
    size_t capacity = 0;
    int32_t *sought = MG_TAKE(survey->work.arena, int32_t, map->bodies.count + 1);
    if (!sought || !mg_courses_find(survey, &survey->ground.drainage, boxes, survey->river_rank, &rivers))
        return false;
    size_t count = 0;
    for (int32_t i = 0; i < (int32_t)map->bodies.count; i++)
        if (is_sought(map, i))
            sought[count++] = i;
    sought[count] = -1;
    for (const mg_stretch *at = rivers.items; at && at < rivers.items + rivers.count; at++) {
        mg_rect bounds = mg_rect_grow(mg_curve_bounds(&at->curve), at->width / 2);
        if ((mg_rect_meets(bounds, cells) || may_lower(map, sought, at, bounds)) &&
            mg_may_cross_lake(survey, at->sample) && !cross(survey->work.arena, at, map, &capacity))
            return false;
    }
    return true;
}

/* A lake with no river lies as low as the ground gets at its eastern and western shores. */
static bool level_by_ground(const mg_survey *survey, mg_lake_map *map)
{
    const mg_bodies *bodies = &map->bodies;
    mg_rect rect = mg_rect_grow(mg_rect_coarser(bodies->mask.rect, MG_SURVEY_LEVEL - MG_LAKE_MAP_SHIFT), 1);
    int32_t *lowest = MG_TAKE(survey->work.arena, int32_t, bodies->count);
    mg_plane heights = mg_ground_heights(survey->work, survey->world, &survey->ground, rect);
    if (!lowest || !heights.values)
        return false;
    for (int32_t i = 0; i < (int32_t)bodies->count; i++) {
        int32_t body = bodies->runs[i].body;
        if (!map->lakes[body].sought || map->lakes[body].level != NO_LEVEL)
            continue;
        mg_rect run = mg_rect_finer(mg_run_rect(bodies, &bodies->runs[i]), MG_LAKE_MAP_SHIFT);
        int32_t west = mg_plane_between(&heights, run.x, run.y);
        int32_t east = mg_plane_between(&heights, mg_rect_right(run), run.y);
        lowest[body] = MG_MIN(body == i ? west : MG_MIN(lowest[body], west), east);
    }
    for (int32_t i = 0; i < (int32_t)bodies->count; i++) {
        mg_lake *lake = &map->lakes[i];
        if (!is_sought(map, i))
            continue;
        int32_t level = lake->level == NO_LEVEL ? lowest[i] * (MG_METRE / MG_HEIGHT_METRE) : lake->level;
        lake->level = lake->boundless ? 0 : MG_MAX(level, 0) / MG_METRE * MG_METRE;
    }
    return true;
}

/* The samples that the next try must cover. A lake at sea level can get no lower. */
static mg_rect room_needed(const mg_lake_map *map, bool whole)
{
    mg_rect room = map->bodies.mask.rect;
    for (int32_t i = 0; i < (int32_t)map->bodies.count; i++)
        if (is_sought(map, i) && !map->lakes[i].boundless && (whole || map->lakes[i].level >= MG_METRE))
            room = mg_rect_union(room, mg_room_for_body(&map->bodies, i));
    return room;
}

/* Only a pond that the first margin holds whole is judged, so every window agrees. */
static bool mark_shallows(const mg_survey *survey, mg_lake_map *map)
{
    for (int32_t i = 0; i < (int32_t)map->bodies.count; i++) {
        mg_lake *lake = &map->lakes[i];
        if (!is_sought(map, i) || MG_MAX(lake->box.width, lake->box.height) >= FIRST_MARGIN)
            continue;
        mg_arena_mark mark = mg_arena_here(survey->work.arena);
        mg_plane depths = mg_noise_refine(survey->work, &survey->lake_noise, survey->lake,
                                          mg_body_box(&map->bodies, i), MG_LAKE_MAP_SHIFT);
        if (!depths.values)
            return false;
        lake->shallow = mg_plane_range(survey->work, &depths).high <= survey->lake_level;
        mg_arena_rewind(survey->work.arena, mark);
    }
    return true;
}

static bool reaches_sea_level(const mg_survey *survey, mg_rect cells)
{
    mg_rect rect = mg_rect_coarser(cells, MG_SURVEY_LEVEL);
    mg_drain lowest = INT32_MAX;
    for (int64_t y = rect.y; y <= mg_rect_bottom(rect); y++)
        for (int64_t x = rect.x; x <= mg_rect_right(rect); x++)
            lowest = MG_MIN(lowest, *mg_drainage_at(&survey->ground.drainage, x, y));
    return mg_drain_height(lowest) < MG_METRE;
}

bool mg_lake_map_open(const mg_survey *survey, mg_rect cells, bool whole, mg_lake_map *map)
{
    mg_arena *arena = survey->work.arena;
    int32_t level = survey->lake_level - mg_noise_swing(&survey->lake_noise, MG_LAKE_MAP_SHIFT, 0);
    cells = mg_rect_grow(cells, 2 << MG_LAKE_MAP_SHIFT);
    mg_rect rect = mg_rect_coarser(mg_rect_grow(cells, FIRST_MARGIN), MG_LAKE_MAP_SHIFT);
    for (mg_arena_mark mark = mg_arena_here(arena);; mg_arena_rewind(arena, mark)) {
        mg_survey wide = *survey;
        *map = (mg_lake_map){0};
        if (!mg_survey_widen(&wide, mg_course_support(wide.world, mg_rect_finer(rect, MG_LAKE_MAP_SHIFT))) ||
            !mg_bodies_find(&wide, rect, MG_LAKE_MAP_SHIFT, level, true, &map->bodies) ||
            !(map->lakes = MG_TAKE(arena, mg_lake, map->bodies.count + 1)))
            return false;
        mg_rect boxes = list_lakes(map, cells);
        if (!boxes.width)
            return true;
        /* The rivers are left for the last try, unless they could make this one the last. */
        if ((mg_rect_covers(rect, room_needed(map, whole)) || reaches_sea_level(&wide, boxes)) &&
            !level_by_rivers(&wide, boxes, cells, map))
            return false;
        mg_rect room = room_needed(map, whole);
        if (mg_rect_covers(rect, room))
            return level_by_ground(&wide, map) && mark_shallows(&wide, map);
        rect = room;
    }
}

const mg_lake *mg_lake_at(const mg_lake_map *map, int64_t x, int64_t y)
{
    x >>= MG_LAKE_MAP_SHIFT;
    y >>= MG_LAKE_MAP_SHIFT;
    int32_t body = mg_body_at(&map->bodies, x, y);
    for (int i = 0; body < 0 && i < 9; i++)
        body = mg_body_at(&map->bodies, x + i % 3 - 1, y + i / 3 - 1);
    return body >= 0 && map->lakes[body].sought ? &map->lakes[body] : NULL;
}
