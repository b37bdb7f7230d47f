#include "dungeon/graph/scoring.h"

enum { BEND_SCORE = 4, U_TURN_SCORE = 12, SHUT_IN_SCORE = 8, ESCAPE_SCORE = 12, WIDEST_MARGIN = 8 };

/* The edges that the steps after this one will close at the new room. */
static void find_links(mg_scorer *s)
{
    const mg_graph *graph = s->plan->graph;
    const mg_plan_step *end = s->plan->schedule.steps + graph->edge_count;
    for (const mg_plan_step *next = s->step + 1; next < end && next->closes && s->link_count < MG_DIRECTIONS;
         next++) {
        const int32_t half = next->half ^ (mg_tail(graph, next->half) == s->node);
        if (mg_head(graph, half) == s->node && mg_tail(graph, half) != mg_tail(graph, s->step->half))
            s->links[s->link_count++] = mg_plan_free_ports(s->plan, half, false);
    }
}

void mg_scorer_begin(mg_scorer *scorer, const mg_plan_step *step, const mg_outline *outline, int32_t detour)
{
    mg_level_plan *plan = scorer->plan;
    const mg_outline *before = plan->rooms[mg_tail(plan->graph, step->half)].outline;
    scorer->step = step;
    scorer->node = mg_head(plan->graph, step->half);
    scorer->pace = (outline->width + outline->height + before->width + before->height) / 4 + plan->width - 1;
    scorer->link_count = 0;
    scorer->aim.stretched = false;
    if (step->goal == MG_GRAPH_NONE)
        return;
    scorer->aim = mg_aim_ear(plan, step, scorer->pace, detour);
    find_links(scorer);
}

bool mg_scorer_look_at(mg_scorer *scorer, mg_bounds area)
{
    mg_level_plan *plan = scorer->plan;
    const size_t most = (size_t)plan->solids.count + plan->escapes.count;
    mg_bounds *near = mg_plan_scratch(plan, scorer->near, &scorer->near_capacity, most, sizeof *near);
    scorer->near = near;
    if (!near)
        return false;
    area = mg_grown(area, scorer->pace * 3 / 2); /* For the rooms that will stand beside a box. */
    size_t count = (size_t)mg_solids_list(&plan->solids, area, false, near);
    scorer->solid_count = count;
    /* The more rooms are to go along an escape, the farther others should keep from it. */
    for (const mg_plan_leg *leg = plan->escapes.items; leg && leg < plan->escapes.items + plan->escapes.count;
         leg++) {
        const int32_t followers = plan->schedule.followers[mg_head(plan->graph, leg->half)];
        near[count] = mg_grown(leg->cells, MG_MIN(followers, WIDEST_MARGIN));
        count += leg->half != scorer->step->half && leg->half != scorer->step->goal &&
                 mg_overlap(area, near[count]);
    }
    scorer->near_count = count;
    return true;
}

static int32_t count_overlaps(const mg_scorer *s, size_t first, size_t end, mg_bounds box)
{
    int32_t count = 0;
    for (size_t i = first; i < end; i++)
        count += mg_overlap(box, s->near[i]);
    return count;
}

bool mg_is_free(const mg_scorer *scorer, mg_bounds box)
{
    return count_overlaps(scorer, 0, scorer->solid_count, box) == 0;
}

/* `lanes` is where the square can stand to go straight into the box. */
static int32_t score_turns(const mg_scorer *s, mg_point square, int side, mg_bounds box, mg_bounds lanes)
{
    const int32_t width = s->plan->width;
    const int32_t ahead = MG_MIN(mg_along((mg_point){box.left - width, box.top - width}, side),
                                 mg_along((mg_point){box.right + 1, box.bottom + 1}, side)) -
                          mg_along(square, side);
    const bool in_line = side % 2 ? square.y >= lanes.top && square.y <= lanes.bottom
                                  : square.x >= lanes.left && square.x <= lanes.right;
    if (in_line)
        return ahead >= 0 ? 0 : 2 * U_TURN_SCORE;
    return ahead >= -s->pace / 2 ? BEND_SCORE : U_TURN_SCORE;
}

int32_t mg_score_link(const mg_scorer *scorer, const mg_port_range *range, mg_bounds box)
{
    enum { CORNER = 2, PORTS_TRIED = 12 };
    const int32_t far_corner = CORNER + scorer->plan->width - 1;
    const mg_bounds lanes = {box.left + CORNER, box.top + CORNER, box.right - far_corner,
                             box.bottom - far_corner};
    int32_t least = INT16_MAX;
    for (int32_t offset = 0; offset < range->count; offset += 1 + range->count / PORTS_TRIED) {
        const int32_t number = range->first + offset;
        const mg_port *port = mg_port_at(range->room->outline, number);
        const mg_point square = mg_port_square(range->room, port);
        const int32_t score = mg_steps_to(square, lanes) +
                              score_turns(scorer, square, port->side, box, lanes) +
                              mg_range_cost(range, number) / 2;
        least = MG_MIN(least, score);
    }
    return least;
}

/* How many of the rooms that are to follow would find no side to stand at. */
static int32_t count_shut_in(const mg_scorer *s, mg_bounds box)
{
    int32_t wanted = mg_degree(s->plan->graph, s->node) - 1 - s->link_count;
    wanted = MG_MIN(wanted + (s->plan->schedule.followers[s->node] > wanted), MG_DIRECTIONS - 1);
    for (int side = 0; side < MG_DIRECTIONS && wanted > 0; side++) {
        const mg_point middle = mg_moved(mg_centre(box), side, s->pace);
        wanted -= mg_is_free(s, mg_grown(mg_swept(middle, middle, 1), (s->pace - s->plan->width) / 2 - 1));
    }
    return MG_MAX(wanted, 0);
}

/* A room that is on no cycle keeps close to the rest, and the more so the fewer rooms follow it. */
static int32_t score_sprawl(const mg_scorer *s, mg_bounds box)
{
    enum { FEW_FOLLOWERS = 3, MANY_FOLLOWERS = 12 };
    const mg_bounds extent = s->plan->extent;
    const mg_bounds grown = mg_united(extent, box);
    const int32_t growth = (grown.right - grown.left + grown.bottom - grown.top) -
                           (extent.right - extent.left + extent.bottom - extent.top);
    const int32_t remoteness = mg_distance(mg_centre(box), mg_centre(extent));
    const int32_t followers = s->plan->schedule.followers[s->node];
    return growth / 2 + (followers > MANY_FOLLOWERS ? 0 : remoteness / (followers <= FEW_FOLLOWERS ? 2 : 4));
}

int32_t mg_score_box(const mg_scorer *scorer, mg_bounds box)
{
    enum { AIM_BESIDE_LINKS = 4 };
    const int32_t crowding =
        SHUT_IN_SCORE * count_shut_in(scorer, box) +
        ESCAPE_SCORE * count_overlaps(scorer, scorer->solid_count, scorer->near_count, box);
    if (scorer->step->goal == MG_GRAPH_NONE)
        return crowding + score_sprawl(scorer, box);
    int32_t score =
        mg_distance(mg_centre(box), scorer->aim.middle) / (scorer->link_count > 0 ? AIM_BESIDE_LINKS : 1);
    for (int32_t i = 0; i < scorer->link_count; i++)
        score += mg_score_link(scorer, &scorer->links[i], box);
    return score + crowding / 2;
}
