/* The wet cells of a way fall into groups, with a good stretch of land between one and the next. Each group
 * is cut out with a few dry cells at both ends, and bridges.c lays that part anew, within MG_CROSSING_STRAY
 * of the wet cells. A group depends on nothing but its own way and the water, so a window need lay only those
 * near it.
 *
 *     ###                          ###
 *    ~~===~~~                     ~~~=~~~~
 *           ~===~~                   ###  ~~~~~~
 *               ###                    #########
 */
#include "world/features/ways/crossings.h"

#include "world/features/ways/bridges.h"
#include "world/terrain/surveyor.h"

enum {
    PIECE = 32,      /* Cells that are looked at together. */
    GROUP_GAP = 26,  /* The most dry steps within a group. */
    LONG_LEAD = 12,  /* The most that are cut out with it at each end, */
    SHORT_LEAD = 5,  /* and the least. */
    LEAST_STRAY = 9, /* A little water needs little room. */
};

_Static_assert(2 * LONG_LEAD < GROUP_GAP && GROUP_GAP < 2 * MG_CROSSING_STRAY - 2,
               "groups are apart, and each is whole");

/* Each set has a bit for each cell. */
typedef struct mg_piece {
    uint32_t wet, laid;
    bool seen;
} piece;

typedef struct {
    const mg_waters *waters;
    mg_arena *arena;
    const mg_way *way;
    piece *pieces;
    mg_path laid;
    size_t capacity;
    int32_t copied; /* How many of the way's cells `laid` stands for. */
    bool failed;
} fitting;

/* From one index of the way's cells to another. */
typedef struct {
    int32_t first, last;
} part;

/* Holds a piece's cells. It needs only the ends, since each step away from the box round them takes another
 * to come back. */
static mg_rect piece_bounds(const mg_way *way, int32_t index)
{
    int32_t first = index * PIECE;
    int32_t last = MG_MIN(first + PIECE, way->cell_count) - 1;
    mg_position a = mg_way_cell(way, first);
    mg_position b = mg_way_cell(way, last);
    return mg_rect_grow(
        mg_rect_between(MG_MIN(a.x, b.x), MG_MIN(a.y, b.y), MG_MAX(a.x, b.x), MG_MAX(a.y, b.y)),
        (last - first - (int32_t)mg_steps_apart(a, b)) / 2);
}

static void look_at_piece(fitting *f, int32_t index)
{
    mg_arena_mark mark = mg_arena_here(f->arena);
    mg_canvas water = {0};
    f->failed |= !mg_waters_paint(f->waters, piece_bounds(f->way, index), &water);
    uint32_t wet = 0;
    for (int32_t i = 0; water.tiles && i < MG_MIN(PIECE, f->way->cell_count - index * PIECE); i++) {
        mg_position cell = mg_way_cell(f->way, index * PIECE + i);
        wet |= (uint32_t)(*mg_canvas_at(&water, cell.x, cell.y) != 0) << i;
    }
    f->pieces[index] = (piece){wet, 0, true};
    mg_arena_rewind(f->arena, mark);
}

MG_INLINE uint32_t wet_cells_of(fitting *f, int32_t index)
{
    if (!f->pieces[index].seen)
        look_at_piece(f, index);
    return f->pieces[index].wet;
}

MG_INLINE bool is_wet(fitting *f, int32_t cell)
{
    return wet_cells_of(f, cell / PIECE) >> cell % PIECE & 1;
}

static part group_of(fitting *f, int32_t index)
{
    part group = {index, index};
    for (int32_t i = index - 1; i >= MG_MAX(group.first - GROUP_GAP, 0); i--)
        group.first = is_wet(f, i) ? i : group.first;
    for (int32_t i = index + 1; i <= MG_MIN(group.last + GROUP_GAP, f->way->cell_count - 1); i++)
        group.last = is_wet(f, i) ? i : group.last;
    return group;
}

static part with_lead(const fitting *f, part group, int32_t lead)
{
    return (part){MG_MAX(group.first - lead, 0), MG_MIN(group.last + lead, f->way->cell_count - 1)};
}

static mg_point on_canvas(const fitting *f, const mg_canvas *canvas, int32_t index)
{
    mg_position cell = mg_way_cell(f->way, index);
    return (mg_point){(int32_t)(cell.x - canvas->rect.x), (int32_t)(cell.y - canvas->rect.y)};
}

static void fence_rim(const mg_canvas *water)
{
    mg_rect rect = water->rect;
    for (int32_t y = 0; y < rect.height; y++) {
        uint8_t *row = water->tiles + y * water->stride;
        row[0] = row[rect.width - 1] = MG_OUT_OF_BOUNDS;
    }
    memset(water->tiles, MG_OUT_OF_BOUNDS, (size_t)rect.width);
    memset(water->tiles + (rect.height - 1) * water->stride, MG_OUT_OF_BOUNDS, (size_t)rect.width);
}

/* Closes all that is too far from the group's wet cells. */
static bool fence_far_land(fitting *f, part group, int32_t stray, const mg_canvas *water)
{
    enum { PACE = 4 };
    mg_canvas open = mg_canvas_new(f->arena, water->rect, 0);
    if (!open.tiles)
        return false;
    for (int32_t i = group.first, done = -PACE; i <= group.last; i++) {
        if (!is_wet(f, i) || (i < done + PACE && i < group.last))
            continue;
        mg_position cell = mg_way_cell(f->way, done = i);
        for (int64_t y = cell.y - stray; y <= cell.y + stray; y++)
            memset(mg_canvas_at(&open, cell.x - stray, y), UINT8_MAX, (size_t)(2 * stray + 1));
    }
    uint8_t *tiles = water->tiles;
    int32_t size = water->stride * water->rect.height;
    MG_VECTOR_LOOP
    for (int32_t i = 0; i < size; i++)
        tiles[i] |= (uint8_t)~open.tiles[i];
    return true;
}

static bool make_room(fitting *f, int32_t more)
{
    size_t needed = (size_t)f->laid.count + (size_t)more;
    if (needed <= f->capacity)
        return true;
    f->capacity = needed + (size_t)f->way->cell_count;
    mg_point *cells = MG_TAKE(f->arena, mg_point, f->capacity);
    if (cells && f->laid.count > 0)
        memcpy(cells, f->laid.cells, (size_t)f->laid.count * sizeof *cells);
    f->laid.cells = cells;
    return cells;
}

static bool copy_up_to(fitting *f, int32_t end)
{
    if (!make_room(f, end - f->copied + 1))
        return false;
    mg_path_append(&f->laid, f->way->cells + f->copied, end - f->copied);
    f->copied = MG_MAX(f->copied, end);
    return true;
}

/* Puts a path on the canvas in the place of a part. */
static bool replace(fitting *f, part cut, const mg_canvas *water, mg_path path)
{
    if (!copy_up_to(f, cut.first) || !make_room(f, path.count))
        return false;
    mg_point corner = {(int32_t)(water->rect.x - f->way->from.x), (int32_t)(water->rect.y - f->way->from.y)};
    for (int32_t i = 0; i < path.count; i++)
        mg_path_step(&f->laid, (mg_point){corner.x + path.cells[i].x, corner.y + path.cells[i].y});
    f->copied = cut.last + 1;
    return true;
}

static bool open_crossing(const fitting *f, part cut, mg_rect cells, mg_crossing *crossing)
{
    if (!mg_waters_paint(f->waters, cells, &crossing->water))
        return false;
    assert(crossing->water.tiles);
    crossing->from = on_canvas(f, &crossing->water, cut.first);
    crossing->to = on_canvas(f, &crossing->water, cut.last);
    return true;
}

static bool is_all_wet(fitting *f, part run)
{
    while (run.first <= run.last && is_wet(f, run.first))
        run.first++;
    return run.first > run.last;
}

/* Sets `done` if the group is one short run that a single deck can replace. */
static bool lay_directly(fitting *f, part group, bool *done)
{
    enum { LONGEST_RUN = 16, MOST_CELLS = 256 };
    int32_t run = group.last - group.first + 1;
    if (run > LONGEST_RUN || !is_all_wet(f, group))
        return true;
    part cut = with_lead(f, group, MG_MIN(MG_MIN(SHORT_LEAD + run, LONG_LEAD), MG_CROSSING_STRAY - run / 2));
    mg_position middle = mg_way_cell(f->way, (group.first + group.last) / 2);
    mg_rect near = mg_rect_around(middle.x, middle.y, MG_CROSSING_STRAY + 1);
    mg_crossing crossing;
    if (!open_crossing(f, cut,
                       mg_rect_overlap(mg_rect_grow(mg_way_cell_bounds(f->way, cut.first, cut.last),
                                                    mg_deck_surround(run) + 2),
                                       near),
                       &crossing))
        return false;
    fence_rim(&crossing.water);
    mg_point cells[MOST_CELLS];
    cells[0] = crossing.from;
    mg_path path = {cells, 1};
    *done = mg_bridge_directly(&crossing, on_canvas(f, &crossing.water, (group.first + group.last) / 2),
                               run + 1, &path);
    return !*done || replace(f, cut, &crossing.water, path);
}

/* Where the search finds nothing, the way is left as it was, and all its wet cells become bridge. */
static bool lay_by_search(fitting *f, part group)
{
    int32_t stray = MG_MIN(LEAST_STRAY + group.last - group.first, MG_CROSSING_STRAY);
    part cut = with_lead(f, group, stray * LONG_LEAD / MG_CROSSING_STRAY);
    mg_rect cells = mg_rect_grow(mg_way_cell_bounds(f->way, group.first, group.last), stray + 1);
    mg_crossing crossing;
    mg_path path;
    return open_crossing(f, cut, cells, &crossing) && fence_far_land(f, group, stray, &crossing.water) &&
           mg_bridge_by_search(&crossing, f->arena, &path) &&
           (path.count == 0 || replace(f, cut, &crossing.water, path));
}

static bool lay_group(fitting *f, part group)
{
    bool done = group.first == 0 || group.last == f->way->cell_count - 1;
    return done || (lay_directly(f, group, &done) && (done || lay_by_search(f, group)));
}

/* The first cell from `index` on that is in the rectangle and wet, and if `unlaid`, has not been laid; or the
 * number of cells. */
static int32_t next_wet(fitting *f, mg_rect cells, int32_t index, bool unlaid)
{
    const mg_way *way = f->way;
    for (int32_t at = index / PIECE; at * PIECE < way->cell_count; at++) {
        if (!f->pieces[at].seen && !mg_rect_meets(piece_bounds(way, at), cells))
            continue;
        uint32_t wet = wet_cells_of(f, at);
        for (wet &= unlaid ? ~f->pieces[at].laid : wet; wet; wet &= wet - 1) {
            int32_t found = at * PIECE + mg_lowest_bit(wet);
            mg_position cell = mg_way_cell(way, found);
            if (found >= index && mg_rect_holds(cells, cell.x, cell.y))
                return found;
        }
    }
    return way->cell_count;
}

/* A line that turns sharply goes back over its own cells. Laying it anew would undo that, but only in the
 * windows that have cause to. */
static void trim_stubs(mg_way *way)
{
    const mg_point *cells = way->cells;
    int32_t stubs = 0;
    for (int32_t i = 2; i < way->cell_count; i++)
        stubs |= (cells[i].x == cells[i - 2].x) & (cells[i].y == cells[i - 2].y);
    if (!stubs)
        return;
    mg_path path = {way->cells, 0};
    for (int32_t i = 0; i < way->cell_count; i++)
        mg_path_step(&path, cells[i]);
    way->cell_count = path.count;
}

bool mg_fit_crossings(const mg_waters *waters, mg_rect cells, mg_fit *fit, mg_way *way)
{
    mg_arena *arena = waters->survey->work.arena;
    if (!fit->pieces) {
        trim_stubs(way);
        *fit = (mg_fit){*way, MG_ZEROED(arena, piece, way->cell_count / PIECE + 1)};
    }
    if (!fit->pieces)
        return false;
    fitting f = {waters, arena, &fit->traced, fit->pieces, {0}, 0, 0, false};
    mg_rect near = mg_rect_grow(cells, MG_CROSSING_STRAY);
    int32_t count = fit->traced.cell_count;
    if (next_wet(&f, near, 0, true) == count)
        return !f.failed;
    for (int32_t i = 0; (i = next_wet(&f, near, i, false)) < count; i++) {
        part group = group_of(&f, i);
        if (f.failed || !lay_group(&f, group))
            return false;
        mg_rect box = mg_rect_grow(mg_way_cell_bounds(f.way, group.first, group.last), MG_CROSSING_STRAY);
        way->crossed = way->crossed.width ? mg_rect_union(way->crossed, box) : box;
        for (int32_t cell = group.first; cell <= group.last; cell++)
            f.pieces[cell / PIECE].laid |= 1U << cell % PIECE;
        i = group.last;
    }
    if (f.failed || !copy_up_to(&f, count))
        return false;
    way->cells = f.laid.cells;
    way->cell_count = f.laid.count;
    return true;
}

static bool count_afloat(const mg_waters *waters, const mg_way *way, int32_t *count)
{
    mg_waters still = mg_still_waters(*waters);
    *count = 0;
    for (int32_t index = 0; index * PIECE < way->cell_count; index++) {
        mg_canvas water;
        if (!mg_waters_paint(&still, piece_bounds(way, index), &water))
            return false;
        for (int32_t i = index * PIECE; water.tiles && i < MG_MIN((index + 1) * PIECE, way->cell_count);
             i++) {
            mg_position cell = mg_way_cell(way, i);
            uint8_t tile = *mg_canvas_at(&water, cell.x, cell.y);
            *count += tile == MG_LAKE || tile == MG_SEA;
        }
    }
    return true;
}

bool mg_can_be_bridged(const mg_survey *survey, mg_way line, int32_t most_afloat, bool *can)
{
    enum { HOPELESS = 64 }; /* Cells afloat before fitting. */
    mg_arena_mark mark = mg_arena_here(survey->work.arena);
    mg_rect near = mg_rect_grow(line.bounds, MG_CROSSING_STRAY + PIECE / 2);
    mg_survey wider = *survey;
    mg_waters waters;
    int32_t afloat;
    if (!mg_survey_widen(&wider, mg_course_support(survey->world, near)) ||
        !mg_waters_open(&waters, &wider, near, false) || !mg_way_trace(&line, survey->work.arena) ||
        !count_afloat(&waters, &line, &afloat))
        return false;
    if (afloat > most_afloat && afloat <= HOPELESS &&
        !(mg_fit_crossings(&waters, line.bounds, &(mg_fit){0}, &line) &&
          count_afloat(&waters, &line, &afloat)))
        return false;
    *can = afloat <= most_afloat;
    mg_arena_rewind(survey->work.arena, mark);
    return true;
}
