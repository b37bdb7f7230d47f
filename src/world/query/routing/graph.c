#include "world/query/routing/graph.h"

#include "world/features/ways/path.h"
#include "world/query/routing/crossroads.h"

/* A block is surveyed at once, since a survey's rim is wide, and is planned in sectors. */
enum { SECTOR_SPACINGS = 3, LEAST_SECTOR = 256, LEAST_BLOCK = 2800 };

static int32_t block_size(const mg_road_graph *graph)
{
    return (LEAST_BLOCK / graph->sector_size + 1) * graph->sector_size;
}

void mg_graph_open(mg_road_graph *graph, const mg_search_area *area)
{
    int32_t spacing = area->survey.world->settings[MG_SET_CITY_SPACING];
    *graph = (mg_road_graph){.area = area, .sector_size = MG_MAX(SECTOR_SPACINGS * spacing, LEAST_SECTOR)};
    /* So that a short route lies in one block. */
    graph->first_block = (mg_point){(area->start.x + area->goal.x - block_size(graph)) / 2,
                                    (area->start.y + area->goal.y - block_size(graph)) / 2};
}

/* The arena would give each its own cache line. */
static void *take_small(mg_road_graph *graph, size_t size)
{
    enum { BATCH = 1 << 14 };
    if (graph->spare_size < size) {
        graph->spare = MG_TAKE(graph->area->kept, char, BATCH);
        graph->spare_size = graph->spare ? BATCH : 0;
    }
    if (!graph->spare)
        return NULL;
    graph->spare_size -= size;
    return graph->spare + graph->spare_size;
}

/* The square of the given size that holds a point, on the lines of the blocks. */
static mg_rect square_at(const mg_road_graph *graph, mg_point at, int32_t size)
{
    mg_point first = graph->first_block;
    return (mg_rect){graph->area->cells.x + first.x + mg_floor_div(at.x - first.x, size) * size,
                     graph->area->cells.y + first.y + mg_floor_div(at.y - first.y, size) * size, size, size};
}

static uint64_t key_of(const mg_road_graph *graph, mg_rect square)
{
    return mg_point_key(mg_area_point(graph->area, (mg_position){square.x, square.y}));
}

static mg_district *block_district(mg_road_graph *graph, mg_rect block)
{
    const mg_survey *survey = &graph->area->survey;
    void **kept = mg_lookup_at(&graph->blocks, graph->area->kept, key_of(graph, block));
    if (!kept || *kept)
        return kept ? *kept : NULL;
    mg_district *district = MG_TAKE(survey->work.arena, mg_district, 1);
    return district && mg_district_open(district, survey, block) ? *kept = district : NULL;
}

mg_district *mg_graph_district(mg_road_graph *graph, mg_rect ground, mg_district *temporary,
                               mg_arena_mark *mark)
{
    const mg_survey *survey = &graph->area->survey;
    mg_rect block =
        square_at(graph, mg_area_point(graph->area, (mg_position){ground.x, ground.y}), block_size(graph));
    bool covered = mg_rect_covers(block, ground);
    mg_district *district = covered ? block_district(graph, block) : temporary;
    *mark = mg_arena_here(survey->work.arena);
    return covered || mg_district_open(temporary, survey, ground) ? district : NULL;
}

static mg_graph_node *node_for(mg_road_graph *graph, mg_point at)
{
    void **kept = mg_lookup_at(&graph->nodes, graph->area->kept, mg_point_key(at));
    if (!kept || *kept)
        return kept ? *kept : NULL;
    mg_graph_node *node = *kept = take_small(graph, sizeof *node);
    if (node)
        *node = (mg_graph_node){.at = at};
    return node;
}

static bool join(mg_road_graph *graph, const mg_graph_way *way, mg_point a, mg_point b, int32_t length)
{
    mg_graph_node *nodes[] = {node_for(graph, a), node_for(graph, b)};
    mg_route_edge *edges = take_small(graph, 2 * sizeof *edges);
    if (!nodes[0] || !nodes[1] || !edges)
        return false;
    for (int i = 0; i < 2; i++) {
        edges[i] = (mg_route_edge){nodes[i]->edges, &edges[!i], way,
                                   nodes[i],        nodes[!i],  MG_MAX(length, mg_cells_apart(a, b))};
        nodes[i]->edges = &edges[i];
    }
    return true;
}

static mg_point point_at(const mg_road_graph *graph, mg_position fine)
{
    return mg_area_point(graph->area, (mg_position){fine.x >> MG_FINE_BITS, fine.y >> MG_FINE_BITS});
}

/* The graph's own record of a way, which is joined to its ends when it is first seen. */
static mg_graph_way *way_for(mg_road_graph *graph, const mg_way *line)
{
    void **kept = mg_lookup_at(&graph->ways, graph->area->kept, mg_way_key(line));
    if (!kept || *kept)
        return kept ? *kept : NULL;
    mg_graph_way *way = *kept = take_small(graph, sizeof *way);
    if (!way)
        return NULL;
    int64_t length = 0;
    for (const mg_curve *curve = line->curves; curve < line->curves + line->count; curve++)
        length += mg_steps_apart(curve->points[0], curve->points[3]);
    const mg_curve *last = &line->curves[line->count - 1];
    *way = (mg_graph_way){mg_way_key(line),
                          line->bounds,
                          line->from.kind == MG_END_CITY,
                          (int32_t)(length >> MG_FINE_BITS),
                          {point_at(graph, line->curves[0].points[0]), point_at(graph, last->points[3])},
                          {point_at(graph, line->curves[0].points[3]), point_at(graph, last->points[0])},
                          NULL};
    return join(graph, way, way->ends[0], way->ends[1], way->length) ? way : NULL;
}

static mg_way_stop stop_at(const mg_road_graph *graph, mg_graph_way *way, const mg_way *laid, int32_t index)
{
    return (mg_way_stop){NULL, way, mg_area_point(graph->area, mg_way_cell(laid, index)),
                         index * way->length / (laid->cell_count - 1)};
}

typedef bool way_task(mg_road_graph *graph, mg_graph_way *way, const mg_way *laid, mg_rect ground);

static bool for_laid_ways(mg_road_graph *graph, mg_rect ground, way_task *task)
{
    mg_district temporary;
    mg_arena_mark mark;
    mg_district *district = mg_graph_district(graph, ground, &temporary, &mark);
    mg_ways ways;
    if (!district || !mg_district_ways(district, ground, &ways))
        return false;
    for (size_t i = 0; i < ways.count; i++) {
        mg_graph_way *way = way_for(graph, &ways.items[i]);
        if (!way || !task(graph, way, &ways.items[i], ground))
            return false;
    }
    mg_arena_rewind(graph->area->survey.work.arena, mark);
    return true;
}

static bool learn_cells(mg_road_graph *graph, mg_graph_way *way, const mg_way *laid, mg_rect ground)
{
    for (int32_t i = 0; i < laid->cell_count; i++) {
        mg_position cell = mg_way_cell(laid, i);
        if (!mg_rect_holds(ground, cell.x, cell.y))
            continue;
        mg_way_stop *stop = take_small(graph, sizeof *stop);
        void **first = mg_lookup_at(&graph->way_cells, graph->area->kept,
                                    mg_point_key(mg_area_point(graph->area, cell)));
        if (!stop || !first)
            return false;
        *stop = stop_at(graph, way, laid, i);
        stop->next = *first;
        *first = stop;
    }
    return true;
}

bool mg_graph_learn_cells(mg_road_graph *graph, mg_rect ground)
{
    return for_laid_ways(graph, ground, learn_cells);
}

const mg_way_stop *mg_graph_stops_at(const mg_road_graph *graph, mg_point at)
{
    return mg_lookup_find(&graph->way_cells, mg_point_key(at));
}

mg_graph_node *mg_graph_add_stop(mg_road_graph *graph, mg_way_stop stop)
{
    mg_graph_way *way = stop.way;
    if (mg_same_cell(stop.at, way->ends[0]) || mg_same_cell(stop.at, way->ends[1]))
        return mg_graph_node_at(graph, stop.at);
    mg_way_stop *kept = take_small(graph, sizeof *kept);
    if (!kept || !join(graph, way, way->ends[0], stop.at, stop.along) ||
        !join(graph, way, stop.at, way->ends[1], way->length - stop.along))
        return NULL;
    for (const mg_way_stop *other = way->stops; other; other = other->next)
        if (!mg_same_cell(other->at, stop.at) &&
            !join(graph, way, other->at, stop.at, abs(other->along - stop.along)))
            return NULL;
    *kept = stop;
    kept->next = way->stops;
    way->stops = kept;
    return mg_graph_node_at(graph, stop.at);
}

static bool add_nearest_stop(mg_road_graph *graph, mg_graph_way *way, const mg_way *laid, mg_rect ground)
{
    mg_position middle = {ground.x + ground.width / 2, ground.y + ground.height / 2};
    int32_t nearest = 0;
    for (int32_t i = 1; i < laid->cell_count; i++)
        if (mg_steps_apart(mg_way_cell(laid, i), middle) < mg_steps_apart(mg_way_cell(laid, nearest), middle))
            nearest = i;
    return mg_steps_apart(mg_way_cell(laid, nearest), middle) > ground.width / 2 ||
           mg_graph_add_stop(graph, stop_at(graph, way, laid, nearest));
}

bool mg_graph_add_stops_near(mg_road_graph *graph, mg_point at, int32_t radius)
{
    mg_rect cells = graph->area->cells;
    return for_laid_ways(graph, mg_rect_around(cells.x + at.x, cells.y + at.y, radius), add_nearest_stop);
}

static const mg_way *find_way(const mg_ways *ways, const mg_way *line)
{
    for (size_t i = 0; i < ways->count; i++)
        if (mg_way_key(&ways->items[i]) == mg_way_key(line))
            return &ways->items[i];
    return NULL;
}

/* Makes a node where two highways cross or fork. Trails cross so often that theirs would cost more than they
 * save. */
static bool add_crossroads(mg_road_graph *graph, const mg_way *a, const mg_way *b, mg_position near)
{
    enum { RADIUS = 40 };
    void **seen = mg_lookup_at(&graph->crossed, graph->area->kept, mg_way_key(a) ^ mg_way_key(b));
    if (!seen || *seen)
        return seen;
    *seen = graph;
    mg_rect cells = mg_rect_around(near.x, near.y, RADIUS);
    mg_district district;
    mg_ways laid;
    if (!mg_district_open(&district, &graph->area->survey, cells) ||
        !mg_lay_ways((mg_network){&district.cities, NULL, true, NULL}, cells, &laid))
        return false;
    const mg_way *ways[] = {find_way(&laid, a), find_way(&laid, b)};
    int32_t indexes[2];
    if (!ways[0] || !ways[1] || !mg_ways_meet(ways[0], ways[1], cells, &indexes[0], &indexes[1]))
        return true;
    mg_graph_node *node = NULL;
    for (int i = 0; i < 2; i++) {
        mg_graph_way *way = way_for(graph, ways[i]);
        if (!way || !(node = mg_graph_add_stop(graph, stop_at(graph, way, ways[i], indexes[i]))))
            return false;
    }
    graph->new_nodes = mg_arena_grow(graph->area->kept, graph->new_nodes, graph->new_count,
                                     &graph->new_capacity, sizeof(mg_graph_node *));
    if (graph->new_nodes)
        graph->new_nodes[graph->new_count++] = node;
    return graph->new_nodes;
}

static bool add_lines(mg_road_graph *graph, const mg_ways *ways)
{
    for (size_t i = 0; i < ways->count; i++) {
        const mg_way *line = &ways->items[i];
        if (!way_for(graph, line))
            return false;
        /* Highways come last. */
        mg_position near;
        for (size_t j = i + 1; line->from.kind == MG_END_CITY && j < ways->count; j++)
            if (mg_lines_meet(line, &ways->items[j], &near) &&
                !add_crossroads(graph, line, &ways->items[j], near))
                return false;
    }
    return true;
}

bool mg_graph_complete(mg_road_graph *graph, const mg_graph_node *node)
{
    mg_rect sector = square_at(graph, node->at, graph->sector_size);
    void **planned = mg_lookup_at(&graph->sectors, graph->area->kept, key_of(graph, sector));
    if (!planned || *planned)
        return planned;
    *planned = graph;
    mg_district *district = block_district(graph, square_at(graph, node->at, block_size(graph)));
    mg_arena_mark mark = mg_arena_here(graph->area->survey.work.arena);
    mg_ways ways;
    if (!district || !mg_district_lines(district, sector, &ways) || !add_lines(graph, &ways))
        return false;
    mg_arena_rewind(graph->area->survey.work.arena, mark);
    return true;
}
