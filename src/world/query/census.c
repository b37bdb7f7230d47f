#include "world/query/census.h"

#include "world/query/places.h"
#include "world/raster/draw.h"
#include "world/terrain/surveyor.h"

enum {
    WORLDS = 8,
    WINDOWS = 48, /* In each world, half of them near home. */
    WINDOW_SIDE = 128,
    SITE_WINDOW_SIDE = 768,
    WIDEST_SHIFT = 9,
    LAND_TRIES = 8,
    FAR = 400000,           /* Takes in every climate. */
    LANDMARK_TRIALS = 6000, /* Of all kinds together, which bounds the time. */
};

static void count_cells(const mg_content *content, const mg_map *map, mg_census_zone zone, mg_census *census)
{
    for (int32_t i = 0; i < map->width * map->height; i++)
        census->terrains[zone][map->tiles[i]]++;
    census->cells[zone] += (int64_t)map->width * map->height;
    for (size_t i = 0; i < map->entity_count; i++)
        for (size_t kind = 0; kind < content->scatter_count; kind++)
            census->scatter[kind] += map->entities[i].type == content->scatter[kind].type;
}

static bool count_sites(const mg_survey *survey, mg_position at, mg_census *census)
{
    const mg_site_kinds *sites = &survey->world->content->sites;
    mg_rect cells = mg_rect_around(at.x + survey->origin.x, at.y + survey->origin.y, SITE_WINDOW_SIDE / 2);
    mg_places places = {0};
    if (!mg_list_some_places(survey, cells, (mg_place_filter){.sites = true}, &places))
        return false;
    census->site_total += (int64_t)places.count;
    for (size_t i = 0; i < places.count; i++)
        for (size_t kind = 0; kind < sites->count; kind++)
            census->sites[kind] += places.items[i].kind == sites->kinds[kind].kind;
    return true;
}

/* Tries the square of each kind that holds the cell. */
static bool count_landmarks(const mg_survey *survey, mg_position at, mg_census *census)
{
    const mg_content *content = survey->world->content;
    for (size_t i = 0; i < content->landmark_count; i++) {
        const mg_landmark_kind *kind = &content->landmarks[i];
        if (!kind->spacing)
            continue;
        mg_position square = {mg_floor_div(at.x, kind->spacing), mg_floor_div(at.y, kind->spacing)};
        mg_arena_mark mark = mg_arena_here(survey->work.arena);
        mg_landmarks found;
        if (!mg_find_landmarks(survey, mg_landmark_region(survey, kind, square),
                               (mg_landmark_filter){.only = kind}, &found))
            return false;
        census->landmarks[i].tried++;
        census->landmarks[i].found += found.count > 0;
        mg_arena_rewind(survey->work.arena, mark);
    }
    return true;
}

static bool count_uniques(const mg_survey *survey, mg_census *census)
{
    const mg_content *content = survey->world->content;
    const mg_rect *box = NULL;
    if (!mg_find_uniques(survey, content->landmark_count, NULL, &box))
        return false;
    for (size_t i = 0; i < content->landmark_count; i++) {
        if (content->landmarks[i].spacing)
            continue;
        mg_landmark_count *count = &census->landmarks[i];
        int64_t dx = box->x - survey->origin.x;
        int64_t dy = box->y - survey->origin.y;
        int32_t distance = (int32_t)mg_isqrt((uint64_t)(dx * dx + dy * dy));
        count->tried++;
        if (box++->width == 0)
            continue;
        count->nearest = count->found++ ? MG_MIN(count->nearest, distance) : distance;
        count->farthest = MG_MAX(count->farthest, distance);
    }
    return true;
}

static bool look_wide(const mg_survey *survey, mg_position at, int shift, mg_census *census)
{
    int64_t sample = 1 << shift;
    mg_map map;
    if (!mg_draw_window(survey, (mg_window){at.x & -sample, at.y & -sample, WINDOW_SIDE, WINDOW_SIDE, shift},
                        MG_WANT_BARE_LAND, &map))
        return false;
    for (int32_t i = 0; i < map.width * map.height; i++)
        census->seen[map.tiles[i]] = true;
    return true;
}

/* Keeps the last try if all of them are at sea. */
static bool find_land(const mg_survey *survey, mg_rng *rng, int32_t reach, mg_position *at)
{
    for (int try = 0; try < LAND_TRIES; try++) {
        at->x = mg_rng_between(rng, -reach, reach);
        at->y = mg_rng_between(rng, -reach, reach);
        mg_survey here = *survey;
        mg_position cell = {at->x + survey->origin.x, at->y + survey->origin.y};
        if (!mg_survey_spots(&here, (mg_rect){cell.x, cell.y, 1, 1}))
            return false;
        if (mg_sample(&here.coast, cell.x, cell.y) > 0)
            break;
    }
    return true;
}

static bool count_world(const mg_survey *survey, mg_census *census)
{
    const mg_content *content = survey->world->content;
    mg_rng rng = mg_rng_for(survey->world->seed, 0);
    size_t landmark_windows = MG_MAX(LANDMARK_TRIALS / WORLDS / (content->landmark_count + 1), 2);
    for (size_t i = 0; i < WINDOWS; i++) {
        mg_census_zone zone = i % 2 ? MG_ANYWHERE : MG_NEAR_HOME;
        mg_arena_mark mark = mg_arena_here(survey->work.arena);
        mg_position at;
        mg_map map;
        if (!find_land(survey, &rng, zone == MG_NEAR_HOME ? MG_CENSUS_HOME_RADIUS : FAR, &at) ||
            !mg_draw_window(survey, (mg_window){at.x, at.y, WINDOW_SIDE, WINDOW_SIDE, 0}, MG_WANT_LISTS,
                            &map) ||
            !look_wide(survey, at, 1 + (int)(i % WIDEST_SHIFT), census) || !count_sites(survey, at, census) ||
            (i < landmark_windows && !count_landmarks(survey, at, census)))
            return false;
        count_cells(content, &map, zone, census);
        mg_arena_rewind(survey->work.arena, mark);
    }
    return count_uniques(survey, census);
}

mg_status mg_take_census(const mg_world *world, mg_census *census, mg_error *error)
{
    const mg_content *content = world->content;
    *census = (mg_census){0};
    mg_world sample = *world;
    mg_arena arena = {0};
    mg_status status = MG_OK;
    for (sample.seed = 1; sample.seed <= WORLDS && status == MG_OK; sample.seed++) {
        mg_survey survey;
        status = mg_survey_begin(&survey, &sample, NULL, &arena, error);
        if (status == MG_OK && !count_world(&survey, census))
            status = mg_no_memory(error);
    }
    mg_arena_reset(&arena, 0);
    for (size_t kind = 0; kind < content->scatter_count; kind++)
        for (size_t id = 0; id < content->legend.count; id++)
            if (mg_terrain_set_has(&content->scatter[kind].habitat.on, (uint8_t)id))
                census->scatter_ground[kind] +=
                    census->terrains[MG_NEAR_HOME][id] + census->terrains[MG_ANYWHERE][id];
    return status;
}
