#include "world/query/routing/journey.h"

#include "world/features/cities.h"
#include "world/features/ways/path.h"
#include "world/query/places.h"

typedef struct {
    mg_point at;
    int32_t cost; /* Of the step onto it. */
} step;

typedef struct {
    mg_grid *grid;
    mg_road_graph *graph;
    const mg_search_area *area;
    step *steps;
    size_t count, capacity;
    mg_places via;
} walker;

static bool add_step(walker *w, mg_point at, int32_t cost)
{
    if (w->count == w->capacity)
        w->steps = mg_arena_grow(w->area->kept, w->steps, w->count, &w->capacity, sizeof(step));
    if (w->steps)
        w->steps[w->count++] = (step){at, cost};
    return w->steps;
}

static int32_t index_of(const walker *w, const mg_way *way, mg_point at)
{
    int32_t index = 0;
    while (index < way->cell_count - 1 && !mg_same_cell(mg_area_point(w->area, mg_way_cell(way, index)), at))
        index++;
    assert(mg_same_cell(mg_area_point(w->area, mg_way_cell(way, index)), at));
    return index;
}

static bool follow_way(walker *w, const mg_ways *laid, mg_leg leg)
{
    const mg_way *way = laid->items;
    while (way < laid->items + laid->count - 1 && mg_way_key(way) != leg.way->key)
        way++;
    int32_t last = index_of(w, way, leg.to);
    for (int32_t at = index_of(w, way, w->steps[w->count - 1].at); at != last;) {
        at += at < last ? 1 : -1;
        if (!add_step(w, mg_area_point(w->area, mg_way_cell(way, at)), MG_COST_WAY))
            return false;
    }
    return true;
}

/* Follows the first leg, and as many after it as are cheaper to lay with it. Returns how many, or 0 if memory
 * runs out. */
static size_t follow_ways(walker *w, const mg_leg *legs, size_t most)
{
    enum { BATCH_SIZE = 200 };
    mg_rect bounds = legs[0].way->bounds;
    bool trails = !legs[0].way->is_highway;
    size_t count = 1;
    for (; count < most && legs[count].way; count++) {
        mg_rect wider = mg_rect_union(bounds, legs[count].way->bounds);
        if (MG_MAX(wider.width, wider.height) > BATCH_SIZE)
            break;
        bounds = wider;
        trails |= !legs[count].way->is_highway;
    }
    bounds = mg_rect_grow(bounds, mg_way_stray());
    mg_district temporary;
    mg_arena_mark mark;
    const mg_district *district = mg_graph_district(w->graph, bounds, &temporary, &mark);
    if (!district)
        return 0;
    /* A highway gives way to nothing less. */
    mg_network network =
        trails ? district->network : (mg_network){district->network.cities, NULL, true, NULL};
    mg_ways laid;
    if (!mg_lay_ways(network, bounds, &laid))
        return 0;
    for (size_t i = 0; i < count; i++)
        if (!follow_way(w, &laid, legs[i]))
            return 0;
    mg_arena_rewind(w->area->survey.work.arena, mark);
    return count;
}

static bool follow_legs(walker *w, mg_legs legs)
{
    for (size_t i = 0, done = 0; i < legs.count; i += done) {
        mg_leg leg = legs.items[i];
        done = leg.way ? follow_ways(w, &legs.items[i], legs.count - i)
                       : add_step(w, leg.to, w->grid->costs[mg_grid_at(w->grid, leg.to)->terrain]);
        if (done == 0)
            return false;
    }
    return true;
}

/* Ways that share cells make a route go there and back. From each cell it goes on as it last left it. */
static bool cut_loops(walker *w)
{
    mg_arena *arena = w->area->survey.work.arena;
    mg_arena_mark mark = mg_arena_here(arena);
    mg_lookup last_visits = {0};
    for (size_t i = 0; i < w->count; i++) {
        void **visit = mg_lookup_at(&last_visits, arena, mg_point_key(w->steps[i].at));
        if (!visit)
            return false;
        *visit = &w->steps[i];
    }
    size_t kept = 0;
    for (const step *at = w->steps; at < w->steps + w->count; at++) {
        at = mg_lookup_find(&last_visits, mg_point_key(at->at));
        w->steps[kept++] = *at;
    }
    w->count = kept;
    mg_arena_rewind(arena, mark);
    return true;
}

static bool is_listed(const mg_places *places, const mg_place *place)
{
    for (size_t i = places->count; i-- > 0;)
        if (places->items[i].x == place->x && places->items[i].y == place->y)
            return true;
    return false;
}

/* A route passes a city if it enters its square, and a site if it steps on it. */
static bool add_places_at(walker *w, mg_lattice *lattice, size_t first, size_t end, mg_rect ground)
{
    bool cities = mg_holds_cities(lattice);
    mg_spot_walk walk =
        mg_spots_in(lattice, mg_rect_grow(ground, cities * mg_cities_reach(w->area->survey.world)));
    for (mg_spot *spot; (spot = mg_spots_next(&walk));) {
        mg_point centre = mg_area_point(w->area, (mg_position){spot->x, spot->y});
        mg_rect square =
            mg_rect_around(centre.x, centre.y, cities ? mg_city_reach(mg_city_size(lattice, spot)) : 0);
        size_t i = first;
        while (i < end && !mg_rect_holds(square, w->steps[i].at.x, w->steps[i].at.y))
            i++;
        if (i == end || !mg_is_place(lattice, spot) ||
            is_listed(&w->via, &(mg_place){.x = spot->x - lattice->survey->origin.x,
                                           .y = spot->y - lattice->survey->origin.y}))
            continue;
        w->via.items =
            mg_arena_grow(w->area->kept, w->via.items, w->via.count, &w->via.capacity, sizeof(mg_place));
        if (!w->via.items)
            return false;
        w->via.items[w->via.count++] = mg_place_of(lattice, spot);
    }
    return !lattice->failed;
}

static bool list_places(walker *w)
{
    /* Too few steps to come to two places in the wrong order. */
    enum { STRETCH = 6 };
    for (size_t first = 0; first < w->count; first += STRETCH) {
        mg_point at = w->steps[first].at;
        mg_rect cell = {w->area->cells.x + at.x, w->area->cells.y + at.y, 1, 1};
        mg_district unused;
        mg_arena_mark mark;
        mg_district *district = mg_graph_district(w->graph, cell, &unused, &mark);
        size_t end = MG_MIN(first + STRETCH, w->count);
        if (!district || !add_places_at(w, &district->cities, first, end, mg_rect_grow(cell, STRETCH)) ||
            !add_places_at(w, &district->waypoints, first, end, mg_rect_grow(cell, STRETCH)))
            return false;
    }
    return true;
}

bool mg_make_journey(mg_grid *grid, mg_road_graph *graph, mg_legs legs, mg_journey *journey)
{
    walker w = {.grid = grid, .graph = graph, .area = grid->area};
    if (!add_step(&w, w.area->start, 0) || !follow_legs(&w, legs) || !cut_loops(&w) || !list_places(&w))
        return false;
    mg_arena *arena = w.area->survey.work.arena;
    *journey = (mg_journey){.path = MG_TAKE(arena, mg_location, w.count),
                            .length = w.count - 1,
                            .via = MG_TAKE(arena, mg_place, w.via.count),
                            .via_count = w.via.count};
    if (!journey->path || !journey->via)
        return false;
    for (size_t i = 0; i < w.count; i++) {
        journey->path[i] = mg_area_location(w.area, w.steps[i].at);
        journey->cost += i > 0 ? w.steps[i].cost : 0;
    }
    for (size_t i = 0; i < w.via.count; i++)
        journey->via[i] = w.via.items[i];
    return true;
}
