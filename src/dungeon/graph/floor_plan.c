/* A box has its walls inside it, so it may touch anything. Two corridors need a wall between them. */
#include "dungeon/graph/floor_plan.h"

#include <string.h>

static bool reserve(mg_level_plan *plan, mg_plan_legs *legs, int32_t count)
{
    while (legs->capacity < (size_t)MG_MAX(count, 1) && !plan->out_of_memory) {
        size_t capacity = legs->capacity;
        mg_plan_leg *items =
            mg_arena_grow(plan->level->arena, legs->items, capacity, &capacity, sizeof *items);
        plan->out_of_memory = !items;
        if (items)
            *legs = (mg_plan_legs){items, legs->count, capacity};
    }
    return !plan->out_of_memory;
}

void *mg_plan_scratch(mg_level_plan *plan, void *items, size_t *capacity, size_t count, size_t size)
{
    if (count <= *capacity)
        return items;
    items = mg_arena_take(plan->level->arena, 2 * count, size);
    *capacity = items ? 2 * count : 0;
    plan->out_of_memory |= !items;
    return items;
}

static bool append_legs(mg_level_plan *plan, mg_plan_legs *to, const mg_plan_legs *from)
{
    if (!reserve(plan, to, to->count + from->count))
        return false;
    if (from->count > 0)
        memcpy(to->items + to->count, from->items, from->count * sizeof *to->items);
    to->count += from->count;
    return true;
}

bool mg_plan_save(mg_level_plan *plan, mg_checkpoint *checkpoint)
{
    const int32_t half_count = 2 * plan->graph->edge_count;
    if (!checkpoint->outlets)
        checkpoint->outlets = MG_TAKE(plan->level->arena, mg_room_outlet, half_count);
    if (!checkpoint->outlets) {
        plan->out_of_memory = true;
        return false;
    }
    memcpy(checkpoint->outlets, plan->outlets, half_count * sizeof *plan->outlets);
    checkpoint->solid_count = plan->solids.count;
    checkpoint->corridor_count = plan->corridors.count;
    checkpoint->extent = plan->extent;
    checkpoint->escapes.count = 0;
    return append_legs(plan, &checkpoint->escapes, &plan->escapes);
}

void mg_plan_restore(mg_level_plan *plan, const mg_checkpoint *checkpoint)
{
    memcpy(plan->outlets, checkpoint->outlets, 2 * sizeof *plan->outlets * plan->graph->edge_count);
    plan->solids.count = checkpoint->solid_count;
    plan->corridors.count = checkpoint->corridor_count;
    plan->extent = checkpoint->extent;
    plan->escapes.count = plan->lost_count = 0;
    append_legs(plan, &plan->escapes, &checkpoint->escapes);
}

bool mg_plan_add_leg(mg_level_plan *plan, mg_plan_legs *legs, int32_t half, mg_point from, int direction,
                     int32_t length)
{
    if (!reserve(plan, legs, legs->count + 1))
        return false;
    legs->items[legs->count++] =
        (mg_plan_leg){mg_swept(from, mg_moved(from, direction, length), plan->width), from, half, direction};
    return true;
}

static const mg_plan_leg *leg_in(const mg_plan_legs *legs, mg_bounds cells)
{
    for (int32_t i = legs->count - 1; i >= 0; i--)
        if (mg_overlap(cells, legs->items[i].cells))
            return &legs->items[i];
    return NULL;
}

bool mg_plan_has_room_for_leg(const mg_level_plan *plan, mg_bounds cells)
{
    return !mg_solids_meet(&plan->solids, cells);
}

/* An escape's legs follow one another in the list, but for those that a last resort has added. Such an
 * escape may count twice. */
int32_t mg_plan_count_escapes_in(const mg_level_plan *plan, mg_bounds cells, int32_t half)
{
    int32_t count = 0;
    for (int32_t i = 0, counted = half; i < plan->escapes.count; i++) {
        const mg_plan_leg *leg = &plan->escapes.items[i];
        if (mg_overlap(cells, leg->cells) && leg->half != half && leg->half != counted) {
            counted = leg->half;
            count++;
        }
    }
    return count;
}

void mg_plan_drop_escape(mg_level_plan *plan, int32_t half)
{
    if (plan->outlets[half].port == MG_NO_PORT)
        return;
    mg_plan_legs *escapes = &plan->escapes;
    int32_t kept = 0;
    for (int32_t i = 0; i < escapes->count; i++)
        if (escapes->items[i].half != half)
            escapes->items[kept++] = escapes->items[i];
    escapes->count = kept;
    plan->outlets[half].port = MG_NO_PORT;
    plan->lost[plan->lost_count++] = half;
}

static void drop_escapes_in(mg_level_plan *plan, mg_bounds cells)
{
    for (const mg_plan_leg *leg; (leg = leg_in(&plan->escapes, cells));)
        mg_plan_drop_escape(plan, leg->half);
}

static void add_solid(mg_level_plan *plan, mg_bounds cells, int32_t margin)
{
    plan->extent = plan->solids.count > 0 ? mg_united(plan->extent, cells) : cells;
    plan->out_of_memory |= !mg_solids_add(&plan->solids, cells, margin, plan->level->arena);
}

void mg_plan_put_room(mg_level_plan *plan, int32_t node, const mg_outline *outline, mg_point corner)
{
    plan->rooms[node] = (mg_placed_room){outline, mg_box_at(outline, corner)};
    add_solid(plan, plan->rooms[node].box, 0);
}

void mg_plan_add_room(mg_level_plan *plan, int32_t node, const mg_outline *outline, mg_point corner)
{
    mg_plan_put_room(plan, node, outline, corner);
    drop_escapes_in(plan, plan->rooms[node].box);
    for (int32_t at = plan->graph->first[node]; at < plan->graph->first[node + 1]; at++)
        plan->lost[plan->lost_count++] = plan->graph->halves[at];
}

static bool binds(mg_room_outlet outlet, bool strict)
{
    return outlet.drawn || (strict && outlet.port != MG_NO_PORT);
}

mg_port_range mg_plan_free_ports(const mg_level_plan *plan, int32_t half, bool strict)
{
    const mg_placed_room *room = &plan->rooms[mg_tail(plan->graph, half)];
    const mg_outline *outline = room->outline;
    int32_t before = plan->schedule.previous[half];
    int32_t places_before = 1;
    for (; before != half && !binds(plan->outlets[before], strict); places_before++)
        before = plan->schedule.previous[before];
    if (before == half)
        return (mg_port_range){room, 0, outline->port_count, places_before, {0, 0}};
    int32_t after = plan->schedule.next[half];
    int32_t places_after = 1;
    for (; !binds(plan->outlets[after], strict); places_after++)
        after = plan->schedule.next[after];

    int32_t first = plan->outlets[before].port;
    int32_t last = plan->outlets[after].port + (plan->outlets[after].port <= first ? outline->port_count : 0);
    /* Each that is still to come would like a wall to itself. */
    const int32_t wall = outline->port_count / MG_DIRECTIONS;
    mg_port_range range = {.room = room, .spare = {(places_before - 1) * wall, (places_after - 1) * wall}};
    while (places_before-- > 0)
        first += mg_port_at(outline, first)->after;
    while (places_after-- > 0 && last >= first)
        last -= mg_port_at(outline, last)->before;
    range.first = mg_wrap_port(outline, first);
    range.count = MG_MAX(last - first + 1, 0);
    const int32_t wanted = range.spare[0] + range.spare[1];
    for (int end = 0; end < 2 && wanted > range.count; end++)
        range.spare[end] = range.spare[end] * range.count / wanted;
    return range;
}

/* Drops the room's escapes that the new door leaves out of order or too close. */
static void fix_port(mg_level_plan *plan, int32_t half, int32_t port, bool strict)
{
    const bool is_first = mg_plan_free_ports(plan, half, false).doors > 0;
    plan->outlets[half] = (mg_room_outlet){(int16_t)port, true};
    for (int32_t other = plan->schedule.next[half]; other != half && !strict;
         other = plan->schedule.next[other]) {
        if (plan->outlets[other].drawn || plan->outlets[other].port == MG_NO_PORT)
            continue;
        const mg_port_range range = mg_plan_free_ports(plan, other, false);
        if (is_first || mg_range_offset(&range, plan->outlets[other].port) >= range.count)
            mg_plan_drop_escape(plan, other);
    }
}

static void forget_loss(mg_level_plan *plan, int32_t half)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < plan->lost_count; i++)
        if (plan->lost[i] != half)
            plan->lost[kept++] = plan->lost[i];
    plan->lost_count = kept;
}

bool mg_plan_add_corridor(mg_level_plan *plan, int32_t half, const mg_plan_path *path)
{
    for (int end = 0; end < 2; end++) {
        mg_plan_drop_escape(plan, half ^ end);
        forget_loss(plan, half ^ end);
        fix_port(plan, half ^ end, path->ports[end], path->strict);
    }
    for (int32_t i = 0; i < path->legs.count; i++) {
        add_solid(plan, path->legs.items[i].cells, 1);
        drop_escapes_in(plan, mg_grown(path->legs.items[i].cells, 1));
    }
    return append_legs(plan, &plan->corridors, &path->legs);
}

bool mg_plan_add_escape(mg_level_plan *plan, int32_t half, const mg_plan_path *path)
{
    forget_loss(plan, half);
    plan->outlets[half].port = (int16_t)path->ports[0];
    return append_legs(plan, &plan->escapes, &path->legs);
}
