/* Searches outwards from a cell: on their lattices for cities and sites, and through pictures for terrains.
 */
#include "world/features/cities.h"
#include "world/features/waypoints.h"
#include "world/query/places.h"
#include "world/raster/draw.h"
#include "world/raster/scene.h"
#include "world/terrain/surveyor.h"

#include <string.h>

enum {
    FIRST_PLACE_RADIUS = 256,
    PLACE_RADIUS = 4096,
    PICTURE_SIZE = 128,               /* Samples a side of one look round. */
    PICTURE_PITCH = PICTURE_SIZE - 2, /* Leads on the rim do not count, so pictures overlap. */
    CLOSE_UP_SIZE = 32,               /* And of one step down towards a cell that an overview showed. */
    SHIFT_STEP = 2,
    CLOSE_UP_STEP = 3,
    LEADS_PER_PICTURE = 8, /* Leads that may come to nothing before looking further out. */
};

/* Pictures grow until the terrain would vanish from them, and then go round in rings at that shift. */
typedef struct {
    int shift;
    int32_t rings;
} range;

typedef struct {
    mg_survey survey;
    int kind;
    int64_t x, y;
    size_t limit;
    mg_places found; /* Nearest first. */
} search;

static range range_for(int terrain)
{
    switch (terrain) {
    case MG_ROAD:
    case MG_HOUSE:
    case MG_SHOP:
    case MG_PARK:
    case MG_BRIDGE:
    case MG_TRAIL:
        return (range){MG_FULL_SHIFT, 8};
    case MG_SWAMP:
        return (range){1, 24};
    case MG_LAKE:
    case MG_LAKE_SHORE:
        return (range){MG_SURVEY_LEVEL, 16};
    default:
        return (range){MG_WINDOW_MAX_SHIFT, 1};
    }
}

/* Terrains of the summits, which an overview can be too smooth to show. */
static bool is_high(int kind)
{
    return kind == MG_SNOW || kind == MG_MOUNTAIN;
}

int32_t mg_world_nearest_radius(int kind)
{
    if (kind == MG_SEEK_CITY || kind == MG_SITE)
        return PLACE_RADIUS;
    return range_for(kind).rings * PICTURE_SIZE << range_for(kind).shift;
}

static int64_t distance2(const search *s, int64_t x, int64_t y)
{
    return (x - s->x) * (x - s->x) + (y - s->y) * (y - s->y);
}

/* The square of the distance within which a place would join those found. */
static int64_t worth_within(const search *s)
{
    int64_t radius = mg_world_nearest_radius(s->kind);
    if (s->found.count < s->limit)
        return radius * radius + 1;
    return distance2(s, s->found.items[s->limit - 1].x, s->found.items[s->limit - 1].y);
}

static bool is_wanted(const search *s, int64_t x, int64_t y)
{
    if (distance2(s, x, y) >= worth_within(s) || MG_MIN(x, y) < MG_WORLD_MIN || MG_MAX(x, y) > MG_WORLD_MAX)
        return false;
    for (size_t i = 0; i < s->found.count; i++)
        if (s->found.items[i].x == x && s->found.items[i].y == y)
            return false;
    return true;
}

static void keep(search *s, const mg_place *place)
{
    mg_place *items = s->found.items;
    size_t at = s->found.count < s->limit ? s->found.count++ : s->limit - 1;
    for (; at > 0 && distance2(s, items[at - 1].x, items[at - 1].y) > distance2(s, place->x, place->y); at--)
        items[at] = items[at - 1];
    items[at] = *place;
}

static bool is_done(const search *s, int64_t searched_radius)
{
    return worth_within(s) <= searched_radius * searched_radius + 1;
}

static bool seek_places(search *s)
{
    mg_survey *survey = &s->survey;
    for (int32_t radius = FIRST_PLACE_RADIUS; radius <= PLACE_RADIUS; radius *= 2) {
        mg_arena_mark mark = mg_arena_here(survey->work.arena);
        mg_rect cells = mg_rect_around(s->x + survey->origin.x, s->y + survey->origin.y, radius);
        mg_lattice lattice;
        if (!mg_survey_spots(survey, cells) ||
            !(s->kind == MG_SITE ? mg_waypoints_open : mg_cities_open)(&lattice, survey, cells))
            return false;
        mg_spot_walk walk = mg_spots_in(&lattice, cells);
        for (mg_spot *spot; (spot = mg_spots_next(&walk));) {
            if (is_wanted(s, spot->x - survey->origin.x, spot->y - survey->origin.y) &&
                mg_is_place(&lattice, spot)) {
                mg_place place = mg_place_of(&lattice, spot);
                keep(s, &place);
            }
        }
        mg_arena_rewind(survey->work.arena, mark);
        if (lattice.failed)
            return false;
        if (is_done(s, radius))
            break;
    }
    return true;
}

static bool look(search *s, int64_t x, int64_t y, int32_t size, int shift, mg_map *map)
{
    int64_t sample = 1 << shift;
    return mg_draw_window(&s->survey,
                          (mg_window){((x >> shift) - size / 2) * sample, ((y >> shift) - size / 2) * sample,
                                      size, size, shift},
                          is_high(s->kind) && shift > 0 ? MG_WANT_ELEVATION : 0, map);
}

static void keep_cells(search *s, const mg_map *map)
{
    const uint8_t *end = map->tiles + map->width * map->height;
    for (const uint8_t *tile = map->tiles; (tile = memchr(tile, s->kind, (size_t)(end - tile))); tile++) {
        int32_t index = (int32_t)(tile - map->tiles);
        int64_t x = map->x + index % map->width;
        int64_t y = map->y + index / map->width;
        if (is_wanted(s, x, y))
            keep(s, &(mg_place){.kind = mg_world_legend.entries[s->kind].name, .x = x, .y = y});
    }
}

/* Whether a sample of an overview, not on its rim, suggests that the terrain is there. Shores and streets are
 * too thin to show. */
static bool is_lead(int kind, const uint8_t *tile, ptrdiff_t stride)
{
    if (kind == MG_BEACH && *tile != MG_SEA)
        return *tile == MG_BEACH || tile[-1] == MG_SEA || tile[1] == MG_SEA || tile[-stride] == MG_SEA ||
               tile[stride] == MG_SEA;
    if (kind == MG_ROAD)
        return *tile == MG_ROAD || *tile == MG_HOUSE || *tile == MG_SHOP || *tile == MG_PARK;
    return *tile == (kind == MG_LAKE_SHORE ? MG_LAKE : kind);
}

static mg_position middle_of(const mg_map *map, int32_t column, int32_t row)
{
    return (mg_position){map->x + ((2 * column + 1) << (map->shift - 1)),
                         map->y + ((2 * row + 1) << (map->shift - 1))};
}

/* Takes the summit as a lead, if the map has elevations and it stands high enough to hold out hope. */
static bool take_summit(mg_map *map, mg_position *lead)
{
    enum { HOPEFUL_HEIGHT = 900 };
    if (!map->elevation)
        return false;
    int32_t summit = 0;
    for (int32_t i = 1; i < map->width * map->height; i++)
        summit = map->elevation[i] > map->elevation[summit] ? i : summit;
    bool hopeful = map->elevation[summit] >= HOPEFUL_HEIGHT;
    *lead = middle_of(map, summit % map->width, summit / map->width);
    map->elevation = NULL;
    return hopeful;
}

/* Finds the middle of the lead nearest to where the search began, and rubs out the leads round it. */
static bool take_lead(const search *s, mg_map *map, mg_position *lead)
{
    int64_t least = INT64_MAX;
    mg_point best = {0};
    for (int32_t row = 1; row < map->height - 1; row++) {
        for (int32_t column = 1; column < map->width - 1; column++) {
            if (!is_lead(s->kind, map->tiles + row * map->width + column, map->width))
                continue;
            mg_position at = middle_of(map, column, row);
            if (distance2(s, at.x, at.y) < least) {
                least = distance2(s, at.x, at.y);
                best = (mg_point){column, row};
                *lead = at;
            }
        }
    }
    if (least == INT64_MAX)
        return take_summit(map, lead);
    uint8_t blank = s->kind == MG_BEACH ? MG_SEA : MG_SITE;
    for (int32_t row = best.y - 1; row <= best.y + 1; row++)
        memset(map->tiles + row * map->width + best.x - 1, blank, 3);
    return true;
}

/* Zooms in on a lead for as long as it holds. */
static bool follow(search *s, mg_position lead, int shift)
{
    mg_arena_mark mark = mg_arena_here(s->survey.work.arena);
    mg_map map;
    do {
        shift = MG_MAX(shift - CLOSE_UP_STEP, 0);
        if (!look(s, lead.x, lead.y, shift ? CLOSE_UP_SIZE : PICTURE_SIZE, shift, &map))
            return false;
    } while (shift > 0 && take_lead(s, &map, &lead));
    if (shift == 0)
        keep_cells(s, &map);
    mg_arena_rewind(s->survey.work.arena, mark);
    return true;
}

static bool search_picture(search *s, int64_t x, int64_t y, int shift)
{
    mg_arena_mark mark = mg_arena_here(s->survey.work.arena);
    mg_map map;
    mg_position lead;
    if (!look(s, x, y, PICTURE_SIZE, shift, &map))
        return false;
    if (shift == 0)
        keep_cells(s, &map);
    for (int i = 0; shift > 0 && i < LEADS_PER_PICTURE && take_lead(s, &map, &lead); i++) {
        /* A lead is worth following if it promises something a good deal nearer than what is in hand. */
        if (s->found.count == s->limit && distance2(s, lead.x, lead.y) >= worth_within(s) / 2)
            break;
        if (!follow(s, lead, shift))
            return false;
    }
    mg_arena_rewind(s->survey.work.arena, mark);
    return true;
}

static bool seek_terrain(search *s)
{
    range far = range_for(s->kind);
    for (int shift = 0; shift < far.shift && s->found.count < s->limit; shift += SHIFT_STEP)
        if (!search_picture(s, s->x, s->y, shift))
            return false;
    int64_t pitch = (int64_t)PICTURE_PITCH << far.shift;
    for (int32_t ring = 0; ring <= far.rings && s->found.count < s->limit; ring++)
        for (int32_t row = -ring; row <= ring; row++)
            for (int32_t column = -ring; column <= ring; column += row == -ring || row == ring ? 1 : 2 * ring)
                if (!search_picture(s, s->x + column * pitch, s->y + row * pitch, far.shift))
                    return false;
    return true;
}

mg_status mg_world_nearest(const mg_world *world, int kind, int64_t x, int64_t y, int32_t limit,
                           const mg_memo *memo, mg_arena *arena, mg_places *places, mg_error *error)
{
    search s = {.kind = kind, .x = x, .y = y, .limit = (size_t)limit};
    MG_TRY(mg_survey_begin(&s.survey, world, memo, arena, error));
    s.found = (mg_places){MG_TAKE(arena, mg_place, limit), 0, s.limit};
    if (!s.found.items || !(kind == MG_SEEK_CITY || kind == MG_SITE ? seek_places : seek_terrain)(&s))
        return mg_no_memory(error);
    *places = s.found;
    return MG_OK;
}
