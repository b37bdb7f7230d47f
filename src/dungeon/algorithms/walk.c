/* A random walk over a board of slots, with a room in each slot it stops at. */
#include "base/numbers.h"
#include "dungeon/grid/corridor.h"
#include "dungeon/grid/plain_rooms.h"
#include "dungeon/grid/points.h"

enum { ROOMS = MG_ROOM_PARAM_COUNT, CORRIDOR, PARAM_COUNT };
static const mg_param params[PARAM_COUNT] = {
    MG_ROOM_PARAMS(5, 11),
    [ROOMS] = MG_INTEGER("rooms", 2, 1000, 10, "How many rooms."),
    [CORRIDOR] = MG_INTEGER("corridor", 3, 16, 3, "Shortest corridor, counting its two doors."),
};

/* A short walk that straggles is mostly rock, so it is taken again. */
enum { MAX_WALKS = 64, STOPS_FOR_WALKS = 2000 };
enum { ACROSS, DOWN, AXES };

typedef struct {
    int32_t slot[AXES], size[AXES], corner[AXES];
    int32_t before; /* The stop that it was reached from. */
} stop;

/* A row or column of slots. */
typedef struct {
    int32_t first, size;
} lane;

typedef struct {
    stop *stops;
    int32_t count;
    int32_t slots; /* Along each side of the board, which is as large as a level can be. */
    int32_t extent[AXES];
} walk;

static bool step_from(const walk *w, mg_rng *rng, const bool *visited, const stop *from, stop *to)
{
    int32_t choices = 0;
    for (int direction = 0; direction < MG_DIRECTIONS; direction++) {
        const mg_point next = mg_moved((mg_point){from->slot[ACROSS], from->slot[DOWN]}, direction, 1);
        if (!mg_patch_holds((mg_patch){0, 0, w->slots, w->slots}, next) ||
            visited[next.y * w->slots + next.x])
            continue;
        if (mg_rng_below(rng, ++choices) == 0)
            *to = (stop){.slot = {next.x, next.y}, .before = (int32_t)(from - w->stops)};
    }
    return choices > 0;
}

static mg_status take_steps(mg_level *level, const walk *w)
{
    bool *visited = MG_ZEROED(level->arena, bool, w->slots * w->slots);
    if (!visited)
        return mg_no_memory(level->error);
    w->stops[0] = (stop){.slot = {w->slots / 2, w->slots / 2}};
    for (int32_t i = 1; i < w->count; i++) {
        const stop *from = &w->stops[i - 1];
        visited[from->slot[DOWN] * w->slots + from->slot[ACROSS]] = true;
        while (!step_from(w, &level->rng, visited, from, &w->stops[i]))
            from = &w->stops[from->before];
    }
    return MG_OK;
}

/* Each lane is as wide as its widest room, and each room covers its lane's middle so that corridors can be
 * straight. */
static mg_status place_along(mg_level *level, walk *w, int axis)
{
    lane *lanes = MG_ZEROED(level->arena, lane, w->slots);
    if (!lanes)
        return mg_no_memory(level->error);
    for (stop *s = w->stops; s < w->stops + w->count; s++) {
        s->size[axis] = mg_rng_between(&level->rng, level->values[MG_MIN_ROOM], level->values[MG_MAX_ROOM]);
        lanes[s->slot[axis]].size = MG_MAX(lanes[s->slot[axis]].size, s->size[axis]);
    }
    int32_t next = 1;
    for (int32_t i = 0; i < w->slots; i++) {
        lanes[i].first = next;
        next += lanes[i].size ? lanes[i].size + level->values[CORRIDOR] : 0;
    }
    w->extent[axis] = next - level->values[CORRIDOR] + 1;
    for (stop *s = w->stops; s < w->stops + w->count; s++) {
        lane l = lanes[s->slot[axis]];
        int32_t shared = level->corridor_width + 2; /* A door and its two jambs. */
        int32_t first_shared = l.size / 2 - shared / 2;
        int32_t lowest = MG_MAX(0, first_shared + shared - s->size[axis]);
        int32_t highest = MG_MIN(l.size - s->size[axis], first_shared);
        s->corner[axis] = l.first + mg_rng_between(&level->rng, lowest, highest);
    }
    return MG_OK;
}

static bool is_too_sparse(const walk *w)
{
    int32_t floor = 0;
    for (const stop *s = w->stops; s < w->stops + w->count; s++)
        floor += s->size[ACROSS] * s->size[DOWN];
    return floor * 100 < w->extent[ACROSS] * w->extent[DOWN] * MG_LEAST_FLOOR_PERCENT;
}

static mg_status plan(mg_level *level, walk *w)
{
    const mg_arena_mark scratch = mg_arena_here(level->arena);
    int32_t walks_left = MG_MIN(MAX_WALKS, STOPS_FOR_WALKS / w->count);
    do {
        MG_TRY(take_steps(level, w));
        MG_TRY(place_along(level, w, ACROSS));
        MG_TRY(place_along(level, w, DOWN));
        mg_arena_rewind(level->arena, scratch);
    } while (--walks_left > 0 && is_too_sparse(w));
    return MG_OK;
}

static mg_status join(mg_level *level, const stop *a, const stop *b)
{
    int along = a->slot[ACROSS] != b->slot[ACROSS] ? ACROSS : DOWN;
    int aside = along == ACROSS ? DOWN : ACROSS;
    if (a->slot[along] > b->slot[along])
        return join(level, b, a);
    int32_t shared_first = MG_MAX(a->corner[aside], b->corner[aside]);
    int32_t shared_end = MG_MIN(a->corner[aside] + a->size[aside], b->corner[aside] + b->size[aside]);
    int32_t at[AXES];
    at[aside] = mg_rng_between(&level->rng, shared_first + 1, shared_end - 1 - level->corridor_width);
    at[along] = a->corner[along] + a->size[along];
    mg_cell first = mg_cell_at(level, at[ACROSS], at[DOWN]);
    int direction = along == ACROSS ? MG_RIGHT : MG_DOWN;
    mg_cell last =
        mg_dig_ahead(level, first - level->steps[direction], direction, b->corner[along] - at[along]);
    MG_TRY(mg_level_add_entrance(level, first));
    return mg_level_add_entrance(level, last);
}

static mg_point middle_of(const stop *s)
{
    return (mg_point){s->corner[ACROSS] + s->size[ACROSS] / 2, s->corner[DOWN] + s->size[DOWN] / 2};
}

static mg_status generate(mg_level *level)
{
    MG_TRY(mg_check_room_sizes(level));
    walk w = {.count = level->values[ROOMS]};
    w.slots = MG_MIN(2 * w.count, MG_MAX_SIDE / (level->values[MG_MAX_ROOM] + level->values[CORRIDOR]));
    w.stops = MG_TAKE(level->arena, stop, w.count);
    if (!w.stops)
        return mg_no_memory(level->error);
    MG_TRY(plan(level, &w));
    MG_TRY(mg_level_begin(level, w.extent[ACROSS], w.extent[DOWN]));
    for (const stop *s = w.stops; s < w.stops + w.count; s++) {
        MG_TRY(mg_dig_room(level,
                           (mg_patch){s->corner[ACROSS], s->corner[DOWN], s->size[ACROSS], s->size[DOWN]}));
        if (s > w.stops)
            MG_TRY(join(level, &w.stops[s->before], s));
    }
    level->start = middle_of(&w.stops[0]);
    level->exit = middle_of(&w.stops[w.count - 1]);
    return MG_OK;
}

const mg_algorithm mg_algorithm_walk = {
    .name = "walk",
    .summary = "A chain of rooms along a random walk.",
    .version = 320890,
    .pack = "castle",
    .params = params,
    .param_count = PARAM_COUNT,
    .passes = MG_PASS_VAULTS | MG_PASS_DOORS | MG_PASS_SHAPES | MG_PASSES_COMMON,
    .wide_corridors = true,
    .generate = generate,
};
