/* These are known only by drawing the ground that they stand on, so the search goes outwards a block at a
 * time, and leaves out the blocks that can hold nothing nearer than what it has. */
#include "world/query/nearest_things.h"

#include "world/query/places.h"
#include "world/raster/draw.h"

#include <stdio.h>

enum {
    BLOCK_SIDE = 512,
    SCATTER_BLOCK_SIDE = 256,
    RADIUS = 4096,
    SCATTER_RADIUS = 2048,
    RARE_SQUARES = 12,  /* A rare landmark is sought so many times its spacing away, */
    FARTHEST = 1 << 21, /* but no further than this. */
};

static const mg_landmark_kind *landmark_kind(const mg_content *content, const mg_nearest_query *query)
{
    return query->what == MG_SEEK_LANDMARK && query->kind != MG_ANY_KIND ? &content->landmarks[query->kind]
                                                                         : NULL;
}

int32_t mg_thing_search_radius(const mg_content *content, const mg_nearest_query *query)
{
    const mg_landmark_kind *kind = landmark_kind(content, query);
    if (kind)
        return kind->spacing ? MG_CLAMP(RARE_SQUARES * kind->spacing, RADIUS, FARTHEST) : FARTHEST;
    return query->what == MG_SEEK_SCATTER ? SCATTER_RADIUS : RADIUS;
}

static void offer(mg_seeker *seeker, const char *kind, const char *id, mg_rect box)
{
    if (!mg_seeker_wants(seeker, box.x, box.y))
        return;
    mg_place place = {.kind = kind, .x = box.x, .y = box.y, .width = box.width, .height = box.height};
    snprintf(place.id, sizeof place.id, "%s", id);
    mg_seeker_keep(seeker, &place);
}

/* Each takes a block in world cells. */
static bool seek_landmarks(mg_seeker *seeker, mg_rect block)
{
    const mg_survey *survey = &seeker->survey;
    mg_landmark_filter filter = {.only = landmark_kind(survey->world->content, &seeker->query)};
    mg_rect cells = {block.x + survey->origin.x, block.y + survey->origin.y, block.width, block.height};
    if (filter.only && block.width > 0 && filter.only->spacing == block.width)
        cells = mg_landmark_region(survey, filter.only,
                                   (mg_position){block.x / block.width, block.y / block.height});
    mg_places places = {0};
    if (!mg_list_landmarks(survey, cells, filter, &places))
        return false;
    for (size_t i = 0; i < places.count; i++)
        if (mg_seeker_wants(seeker, places.items[i].x, places.items[i].y))
            mg_seeker_keep(seeker, &places.items[i]);
    return true;
}

static bool seek_tiles(mg_seeker *seeker, mg_rect block)
{
    const mg_survey *survey = &seeker->survey;
    const mg_legend *legend = &survey->world->content->legend;
    uint8_t tile = (uint8_t)seeker->query.kind;
    mg_rect cells = {block.x + survey->origin.x, block.y + survey->origin.y, block.width, block.height};
    mg_landmarks found;
    if (!mg_find_landmarks(survey, cells, (mg_landmark_filter){.with_tile = tile}, &found))
        return false;
    for (size_t i = 0; i < found.count; i++) {
        mg_rect box = found.items[i].box;
        for (int32_t y = 0; y < box.height; y++)
            for (int32_t x = 0; x < box.width; x++)
                if (mg_landmark_terrain_at(legend, &found.items[i], x, y) == tile)
                    offer(seeker, legend->entries[tile].name, "",
                          (mg_rect){box.x + x - survey->origin.x, box.y + y - survey->origin.y, 0, 0});
    }
    return true;
}

static bool seek_buildings(mg_seeker *seeker, mg_rect block)
{
    const char *kind = seeker->survey.world->content->cities.buildings[seeker->query.kind].kind;
    mg_buildings buildings;
    if (!mg_draw_buildings(&seeker->survey, (mg_window){block.x, block.y, block.width, block.height, 0},
                           &buildings))
        return false;
    for (size_t i = 0; i < buildings.count; i++) {
        const mg_building *building = &buildings.items[i];
        if (strcmp(building->kind, kind) == 0)
            offer(seeker, kind, building->id,
                  (mg_rect){building->x, building->y, building->width, building->height});
    }
    return true;
}

static bool seek_scatter(mg_seeker *seeker, mg_rect block)
{
    const char *type = seeker->survey.world->content->scatter[seeker->query.kind].type;
    mg_map map;
    if (!mg_draw_window(&seeker->survey, (mg_window){block.x, block.y, block.width, block.height, 0},
                        MG_WANT_LISTS, &map))
        return false;
    for (size_t i = 0; i < map.entity_count; i++)
        if (strcmp(map.entities[i].type, type) == 0)
            offer(seeker, type, map.entities[i].id, (mg_rect){map.entities[i].x, map.entities[i].y, 0, 0});
    return true;
}

static bool seek_in(mg_seeker *seeker, mg_rect block)
{
    const mg_nearest_query *query = &seeker->query;
    if (mg_seeker_least_distance2(seeker, block) >= mg_seeker_bound(seeker) ||
        mg_seeker_most_distance2(seeker, block) < (int64_t)query->min_distance * query->min_distance)
        return true;
    mg_arena_mark mark = mg_arena_here(seeker->survey.work.arena);
    static bool (*const seekers[])(mg_seeker *, mg_rect) = {[MG_SEEK_TERRAIN] = seek_tiles,
                                                            [MG_SEEK_LANDMARK] = seek_landmarks,
                                                            [MG_SEEK_BUILDING] = seek_buildings,
                                                            [MG_SEEK_SCATTER] = seek_scatter};
    bool done = seekers[query->what](seeker, block);
    mg_arena_rewind(seeker->survey.work.arena, mark);
    return done;
}

bool mg_seek_things(mg_seeker *seeker)
{
    const mg_nearest_query *query = &seeker->query;
    const mg_landmark_kind *kind = landmark_kind(seeker->survey.world->content, query);
    if (kind && !kind->spacing)
        return seek_in(seeker, mg_rect_around(query->x, query->y, query->radius));
    int32_t side =
        query->what == MG_SEEK_SCATTER ? SCATTER_BLOCK_SIDE : MG_MAX(kind ? kind->spacing : 0, BLOCK_SIDE);
    mg_position home = {mg_floor_div(query->x, side), mg_floor_div(query->y, side)};
    for (int32_t ring = 0; ring == 0 || !mg_seeker_is_done(seeker, (int64_t)(ring - 1) * side); ring++)
        for (int32_t row = -ring; row <= ring; row++)
            for (int32_t column = -ring; column <= ring; column += row == -ring || row == ring ? 1 : 2 * ring)
                if (!seek_in(seeker, (mg_rect){(home.x + column) * side, (home.y + row) * side, side, side}))
                    return false;
    return true;
}
