/* The search goes out in rings, each twice as wide as the last, and covers each with square pictures. Up to
 * MG_NEAREST_EXACT cells they are of the cells themselves. Further out they are overviews, whose samples are
 * about a fiftieth of the distance. A sample that suggests the terrain is a lead, and is followed down
 * through ever closer pictures until it gives cells or comes to nothing. */
#include "world/query/nearest_terrain.h"

#include "world/raster/draw.h"
#include "world/raster/layers/layers.h"

enum {
    FIRST_RING = 32,
    CELL_PICTURE_SIZE = 256,
    PICTURE_BITS = 7,
    PICTURE_SIZE = 1 << PICTURE_BITS,
    CLOSE_UP_STEP = 3,  /* Levels that a lead is followed down at once, */
    CLOSE_UP_SIZE = 40, /* and the samples a side of the picture there. */
    LAST_CLOSE_UP_SIZE = 64,
    FALSE_LEADS = 8,         /* Those of one picture that may come to nothing. */
    SUMMITS = 4,             /* Those of one picture that are tried when it has no lead. */
    LANDFALL_SHIFT = 5,      /* That of the picture of the first land met across a sea. */
    WORTHWHILE_PERCENT = 80, /* A lead must be within this share of the square of the best distance so far. */
};

/* The greatest shift at which a terrain shows, and how far it is worth seeking there. */
typedef struct {
    int shift;
    int32_t radius;
} sight;

static const sight built_sight = {MG_FULL_SHIFT, 4096}, swamp_sight = {MG_FULL_SHIFT, 6144},
                   lake_sight = {MG_SURVEY_LEVEL, 65536},
                   land_sight = {MG_WINDOW_MAX_SHIFT, PICTURE_SIZE << MG_WINDOW_MAX_SHIFT};

static sight built_in_sight(int terrain)
{
    switch (terrain) {
    case MG_SWAMP:
        return swamp_sight;
    case MG_LAKE:
    case MG_LAKE_SHORE:
        return lake_sight;
    case MG_ROAD:
    case MG_HOUSE:
    case MG_SHOP:
    case MG_PARK:
    case MG_BRIDGE:
    case MG_TRAIL:
        return built_sight;
    default:
        return terrain < MG_TERRAIN_COUNT ? land_sight : built_sight;
    }
}

/* A pack's terrain shows as far as the ground that it lies on, unless it must be near something. */
static sight sight_of(const mg_content *content, int terrain)
{
    sight sights[UINT8_MAX + 1];
    for (size_t id = 0; id < content->legend.count; id++)
        sights[id] = built_in_sight((int)id);
    for (size_t i = 0; i < content->terrain_rule_count; i++) {
        const mg_terrain_rule *rule = &content->terrain_rules[i];
        for (size_t id = 0; !(rule->habitat.tested & MG_WHERE_NEARNESS) && id < content->legend.count; id++)
            if (mg_terrain_set_has(&rule->habitat.on, (uint8_t)id) &&
                sights[id].radius > sights[rule->terrain].radius)
                sights[rule->terrain] = sights[id];
    }
    return sights[terrain];
}

int32_t mg_terrain_search_radius(const mg_content *content, int terrain)
{
    return sight_of(content, terrain).radius;
}

typedef struct {
    mg_seeker *seeker;
    int terrain;
    sight sight;
    const mg_layer *const *layers; /* All that it takes to see the terrain, or NULL if that is every one. */
    mg_terrain_set hints;
    bool seen_land;
} search;

/* An overview leaves out thickets, and the streets and other small parts of cities. */
static mg_terrain_set hints_of(const mg_content *content, int terrain)
{
    bool in_cities = terrain == MG_ROAD || terrain >= MG_TERRAIN_COUNT;
    bool in_thickets = terrain == MG_THICK_FOREST;
    for (size_t i = 0; i < content->terrain_rule_count; i++) {
        const mg_terrain_rule *rule = &content->terrain_rules[i];
        in_cities &= rule->terrain != terrain;
        in_thickets |= rule->terrain == terrain && mg_terrain_set_has(&rule->habitat.on, MG_THICK_FOREST);
    }
    mg_terrain_set hints = {0};
    if (in_thickets)
        mg_terrain_set_add(&hints, MG_FOREST);
    for (uint8_t id = MG_HOUSE; in_cities && id <= MG_PARK; id++)
        mg_terrain_set_add(&hints, id);
    return hints;
}

static const mg_layer *const *layers_for(const mg_content *content, int terrain)
{
    static const mg_layer *const waters[] = {&mg_river_layer, &mg_lake_layer, &mg_coast_layer, NULL};
    static const mg_layer *const climates[] = {&mg_climate_layer, &mg_coast_layer, NULL};
    static const mg_layer *const seas[] = {&mg_coast_layer, NULL};
    for (size_t i = 0; i < content->terrain_rule_count; i++) {
        const mg_terrain_rule *rule = &content->terrain_rules[i];
        if (rule->terrain == terrain || mg_terrain_set_has(&rule->habitat.on, (uint8_t)terrain))
            return NULL;
    }
    if (terrain == MG_SEA)
        return seas;
    if (terrain == MG_RIVER || terrain == MG_LAKE || terrain == MG_LAKE_SHORE)
        return waters;
    bool by_climate =
        terrain == MG_MOUNTAIN || terrain == MG_SNOW || terrain == MG_DESERT || terrain == MG_TUNDRA;
    return by_climate ? climates : NULL;
}

/* Terrains of the summits, which an overview can be too smooth to show. */
static bool is_high(int terrain)
{
    return terrain == MG_SNOW || terrain == MG_MOUNTAIN || terrain == MG_TUNDRA || terrain == MG_HILLS;
}

static bool look_from_afar(const search *s, mg_window window, mg_map *map)
{
    const mg_survey *survey = &s->seeker->survey;
    unsigned wants = (is_high(s->terrain) && window.shift >= MG_RELIEF_LEVEL ? MG_WANT_ROUGH_ELEVATION : 0) |
                     (s->sight.radius == built_sight.radius ? 0 : MG_WANT_BARE_LAND);
    return s->layers ? mg_draw_layers(survey, window, s->layers, wants, map)
                     : mg_draw_window(survey, window, wants, map);
}

static bool keep_cells(const search *s, mg_window window)
{
    size_t count = (size_t)window.width * window.height;
    mg_map map;
    if (s->layers && !look_from_afar(s, window, &map))
        return false;
    if (s->layers && !memchr(map.tiles, s->terrain, count))
        return true;
    if (!mg_draw_window(&s->seeker->survey, window, 0, &map))
        return false;
    /* From the row of the start outwards, so that few cells are kept only to be pushed out. */
    int32_t middle = (int32_t)MG_CLAMP(s->seeker->query.y - map.y, 0, map.height - 1);
    for (int32_t i = 0; i < map.height; i++) {
        int32_t row = i <= middle ? middle - i : i;
        const uint8_t *first = map.tiles + row * map.width;
        if (mg_seeker_distance2(s->seeker, s->seeker->query.x, map.y + row) >= mg_seeker_bound(s->seeker))
            continue;
        for (const uint8_t *at = first; (at = memchr(at, s->terrain, (size_t)(first + map.width - at))); at++)
            if (mg_seeker_wants(s->seeker, map.x + (at - first), map.y + row))
                mg_seeker_keep(s->seeker, &(mg_place){.kind = map.legend->entries[s->terrain].name,
                                                      .x = map.x + (at - first),
                                                      .y = map.y + row});
    }
    return true;
}

/* A lead is the terrain itself, and a hint something that it is often found beside. */
typedef enum { NO_LEAD, LAND, HINT, LEAD } promise;

/* An overview, and what each of its samples promises. Those on the rim promise nothing. */
typedef struct {
    mg_map map;
    uint8_t *promises;
} picture;

static promise promise_of(const search *s, const uint8_t *tile, ptrdiff_t stride)
{
    if (*tile == s->terrain || (s->terrain == MG_LAKE_SHORE && *tile == MG_LAKE))
        return LEAD;
    if (*tile == MG_SEA)
        return NO_LEAD;
    if (s->terrain == MG_BEACH &&
        (tile[-1] == MG_SEA || tile[1] == MG_SEA || tile[-stride] == MG_SEA || tile[stride] == MG_SEA))
        return HINT;
    return mg_terrain_set_has(&s->hints, *tile) ? HINT : LAND;
}

static bool take_picture(const search *s, mg_window window, picture *taken)
{
    if (!look_from_afar(s, window, &taken->map) ||
        !(taken->promises = MG_ZEROED(s->seeker->survey.work.arena, uint8_t, window.width * window.height)))
        return false;
    const uint8_t *tiles = taken->map.tiles;
    for (int32_t row = 1; row < window.height - 1; row++)
        for (int32_t i = row * window.width + 1; i < (row + 1) * window.width - 1; i++)
            taken->promises[i] = (uint8_t)promise_of(s, tiles + i, window.width);
    return true;
}

static mg_position middle_of(const mg_map *map, int32_t index)
{
    return (mg_position){map->x + ((int64_t)(2 * (index % map->width) + 1) << (map->shift - 1)),
                         map->y + ((int64_t)(2 * (index / map->width) + 1) << (map->shift - 1))};
}

/* The square of the distance to a sample, or INT64_MAX if it is too near or too far to be of use. */
static int64_t useful_distance2(const search *s, const mg_map *map, int32_t index, int64_t least)
{
    mg_position at = middle_of(map, index);
    int64_t distance2 = mg_seeker_distance2(s->seeker, at.x, at.y);
    int64_t bound = mg_seeker_bound(s->seeker);
    bound = mg_seeker_is_full(s->seeker) ? bound / 100 * WORTHWHILE_PERCENT : bound;
    return distance2 >= least * least && distance2 < bound ? distance2 : INT64_MAX;
}

/* The nearest sample with that promise that is at least `least` away, or -1. */
static int32_t nearest_sample(const search *s, const picture *p, promise sought, int64_t least)
{
    const uint8_t *end = p->promises + p->map.width * p->map.height;
    int64_t nearest = INT64_MAX;
    int32_t best = -1;
    for (const uint8_t *at = p->promises; (at = memchr(at, (int)sought, (size_t)(end - at))); at++) {
        int64_t distance2 = useful_distance2(s, &p->map, (int32_t)(at - p->promises), least);
        best = distance2 < nearest ? (int32_t)(at - p->promises) : best;
        nearest = MG_MIN(nearest, distance2);
    }
    return best;
}

/* The highest sample that could be of use, if the finer ridges might lift it enough; or -1. */
static int32_t highest_sample(const search *s, const picture *p, int64_t least)
{
    const mg_world *world = s->seeker->survey.world;
    int32_t line = s->terrain == MG_HILLS      ? world->settings[MG_SET_HILL_LINE]
                   : s->terrain == MG_MOUNTAIN ? world->settings[MG_SET_ROCK_LINE]
                                               : world->settings[MG_SET_ROCK_LINE] / 2;
    int32_t highest = MG_MAX(line - mg_mountain_rise(world, p->map.shift) / MG_METRE, line / 2);
    int32_t best = -1;
    for (int32_t i = 0; p->map.elevation && i < p->map.width * p->map.height; i++) {
        if (p->map.elevation[i] > highest && p->promises[i] == LAND &&
            useful_distance2(s, &p->map, i, least) < INT64_MAX) {
            highest = p->map.elevation[i];
            best = i;
        }
    }
    return best;
}

/* Takes a sample out of the running, with those that its close-up will show. */
static mg_position use_up(const picture *p, int32_t index)
{
    int shift = p->map.shift;
    int32_t side = shift > CLOSE_UP_STEP ? CLOSE_UP_SIZE >> CLOSE_UP_STEP : LAST_CLOSE_UP_SIZE >> shift;
    mg_rect shown = mg_rect_overlap(mg_rect_around(index % p->map.width, index / p->map.width, side / 2 - 1),
                                    (mg_rect){0, 0, p->map.width, p->map.height});
    for (int64_t row = shown.y; row <= mg_rect_bottom(shown); row++)
        memset(p->promises + row * p->map.width + shown.x, NO_LEAD, (size_t)shown.width);
    return middle_of(&p->map, index);
}

static mg_window window_round(mg_position at, int32_t size, int shift)
{
    int64_t sample = 1 << shift;
    return (mg_window){((at.x >> shift) - size / 2) * sample, ((at.y >> shift) - size / 2) * sample, size,
                       size, shift};
}

/* Zooms in on a lead for as long as it holds. */
static bool follow(const search *s, mg_position lead, int shift)
{
    mg_arena_mark mark = mg_arena_here(s->seeker->survey.work.arena);
    int64_t least = s->seeker->query.min_distance;
    int32_t index = 0;
    for (shift -= CLOSE_UP_STEP; shift > 0 && index >= 0; shift -= CLOSE_UP_STEP) {
        picture close;
        if (!take_picture(s, window_round(lead, CLOSE_UP_SIZE, shift), &close))
            return false;
        index = nearest_sample(s, &close, LEAD, least);
        index = index >= 0 ? index : nearest_sample(s, &close, HINT, least);
        index = index >= 0 ? index : highest_sample(s, &close, least);
        lead = index >= 0 ? middle_of(&close.map, index) : lead;
    }
    if (index >= 0 && !keep_cells(s, window_round(lead, LAST_CLOSE_UP_SIZE, 0)))
        return false;
    mg_arena_rewind(s->seeker->survey.work.arena, mark);
    return true;
}

static bool follow_leads(const search *s, const picture *p, int64_t least)
{
    int32_t index = 0;
    for (promise sought = LEAD; sought >= HINT; sought--) {
        for (int left = FALSE_LEADS; left > 0 && (index = nearest_sample(s, p, sought, least)) >= 0;) {
            size_t count = s->seeker->found.count;
            if (!follow(s, use_up(p, index), p->map.shift))
                return false;
            left -= s->seeker->found.count == count;
        }
    }
    for (int left = SUMMITS; left > 0 && (index = highest_sample(s, p, least)) >= 0; left--)
        if (!follow(s, use_up(p, index), p->map.shift))
            return false;
    return true;
}

/* Seen across an ocean, land shows none of its streams or small climates. So the first is seen closer. */
static bool make_landfall(search *s, const picture *far, int64_t least)
{
    int32_t index = s->seen_land ? -1 : nearest_sample(s, far, LAND, least);
    s->seen_land |= (index >= 0 || s->seeker->found.count) && far->map.shift <= LANDFALL_SHIFT;
    if (index < 0 || s->seen_land)
        return true;
    picture close = *far;
    for (int shift = far->map.shift; shift > LANDFALL_SHIFT && index >= 0;) {
        shift = MG_MAX(shift - CLOSE_UP_STEP, LANDFALL_SHIFT);
        if (!take_picture(s, window_round(middle_of(&close.map, index), PICTURE_SIZE, shift), &close) ||
            !follow_leads(s, &close, least))
            return false;
        index = nearest_sample(s, &close, LAND, least);
    }
    return true;
}

static bool search_square(search *s, mg_rect cells, int shift, int64_t least)
{
    mg_arena_mark mark = mg_arena_here(s->seeker->survey.work.arena);
    mg_rect samples = mg_rect_grow(mg_rect_coarser(cells, shift), shift > 0);
    mg_rect seen = mg_rect_finer(samples, shift);
    mg_window window = {seen.x, seen.y, samples.width, samples.height, shift};
    picture p;
    bool searched =
        shift == 0 ? keep_cells(s, window)
                   : take_picture(s, window, &p) && make_landfall(s, &p, least) && follow_leads(s, &p, least);
    mg_arena_rewind(s->seeker->survey.work.arena, mark);
    return searched;
}

/* Whether a square holds anything that is at least `least` away and could still be wanted. */
static bool is_of_use(const mg_seeker *seeker, mg_rect cells, int64_t least, int64_t most)
{
    int64_t nearest = mg_seeker_least_distance2(seeker, cells);
    return nearest < mg_seeker_bound(seeker) && nearest <= most * most &&
           mg_seeker_most_distance2(seeker, cells) >= least * least;
}

/* The squares of a grid about the start that meet the ring between two distances. */
static bool search_ring(search *s, int64_t inner, int32_t outer, int shift)
{
    const mg_nearest_query *query = &s->seeker->query;
    int64_t least = MG_MAX(inner, query->min_distance);
    int32_t side = shift ? PICTURE_SIZE << shift : MG_MIN(2 * outer, CELL_PICTURE_SIZE);
    for (int64_t top = -outer; top < outer; top += side) {
        for (int64_t left = -outer; left < outer; left += side) {
            /* The last row and column are a cell wider, to take in the ring's far edge. */
            mg_rect cells = {query->x + left, query->y + top, side + (left + side == outer),
                             side + (top + side == outer)};
            bool searched_whole =
                !shift && MG_MAX(-left, left + side) <= inner && MG_MAX(-top, top + side) <= inner;
            if (!searched_whole && is_of_use(s->seeker, cells, least, shift ? outer : INT32_MAX) &&
                !search_square(s, cells, shift, least))
                return false;
        }
    }
    return true;
}

bool mg_seek_terrain(mg_seeker *seeker)
{
    const mg_content *content = seeker->survey.world->content;
    int terrain = seeker->query.kind;
    search s = {
        seeker, terrain, sight_of(content, terrain), layers_for(content, terrain), hints_of(content, terrain),
        false};
    int32_t inner = 0;
    for (int32_t outer = FIRST_RING; inner == 0 || !mg_seeker_is_done(seeker, inner);
         inner = outer, outer *= 2) {
        /* Four pictures cover a ring; or one, where each sample costs a sample of the survey. */
        int shift = mg_highest_bit((unsigned)outer) - PICTURE_BITS;
        shift = MG_MIN(shift + (shift >= MG_SURVEY_LEVEL), s.sight.shift);
        if (!search_ring(&s, inner, outer, outer <= MG_NEAREST_EXACT ? 0 : shift))
            return false;
    }
    return true;
}
