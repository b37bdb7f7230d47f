/* The area is cut into squares. One is open sea if the survey shows that no land can lie in it, nor near
 * enough for a bridge to reach it. A flood spreads over the other squares from each end in turn, heading for
 * the other end, until the two meet or one has nowhere to go. Squares are surveyed a sheet at a time. */
#include "world/query/routing/chart.h"

#include "base/heap.h"
#include "map/tile.h"
#include "world/terrain/surveyor.h"

enum {
    SQUARE_LEVEL = MG_SURVEY_LEVEL + 1,
    SHORE_SAMPLES = 2, /* One that a cell's coast rests on, and one for bridges. */
    SHEET = 32,        /* Squares a side. */
    PLACE_BITS = 16,
};

typedef enum { UNSURVEYED, OPEN_SEA, UNREACHED, FROM_START, FROM_GOAL } square;

typedef struct {
    const mg_search_area *area;
    mg_rect squares; /* Those that the area touches. Points are counted from its corner. */
    uint8_t *marks;
} chart;

typedef struct {
    square mark;
    mg_point goal;
    mg_search_outcome enclosed;
    mg_heap queue;
    bool met_rim;
} flood;

/* Whether a pack lays anything on the sea that might be walked on, such as ice or a causeway. */
static bool may_cover_sea(const mg_content *content)
{
    bool covered = content->legend.entries[MG_SEA].movement & MG_GROUND_LAYER;
    for (size_t i = 0; i < content->terrain_rule_count; i++)
        covered |= mg_terrain_set_has(&content->terrain_rules[i].habitat.on, MG_SEA);
    for (size_t i = 0; i < content->landmark_count; i++)
        covered |= mg_terrain_set_has(&content->landmarks[i].habitat.on, MG_SEA);
    return covered;
}

static mg_rect samples_near(mg_rect squares)
{
    return mg_rect_grow(mg_rect_finer(squares, SQUARE_LEVEL - MG_SURVEY_LEVEL), SHORE_SAMPLES);
}

static bool survey_sheet(const chart *c, mg_point at)
{
    mg_survey survey = mg_survey_anew(&c->area->survey);
    mg_arena_mark mark = mg_arena_here(survey.work.arena);
    mg_rect sheet = mg_rect_overlap(
        c->squares, (mg_rect){c->squares.x + (at.x & -SHEET), c->squares.y + (at.y & -SHEET), SHEET, SHEET});
    if (!mg_survey_cover(&survey, samples_near(sheet), 0) || !survey.coast.values)
        return false;
    int32_t swing = mg_noise_swing(&survey.coast_noise, MG_SURVEY_LEVEL, 0);
    for (int64_t y = sheet.y; y <= mg_rect_bottom(sheet); y++) {
        for (int64_t x = sheet.x; x <= mg_rect_right(sheet); x++) {
            mg_plane coast = mg_plane_part(survey.coast, samples_near((mg_rect){x, y, 1, 1}));
            bool has_land = *coast.values + swing > 0 || mg_plane_range(survey.work, &coast).high + swing > 0;
            c->marks[(y - c->squares.y) * c->squares.width + (x - c->squares.x)] =
                has_land ? UNREACHED : OPEN_SEA;
        }
    }
    mg_arena_rewind(survey.work.arena, mark);
    return true;
}

/* MG_SEARCH_FOUND if the other flood has been there. */
static mg_search_outcome reach(const chart *c, flood *f, mg_point at)
{
    if ((uint32_t)at.x >= (uint32_t)c->squares.width || (uint32_t)at.y >= (uint32_t)c->squares.height) {
        f->met_rim = true;
        return MG_SEARCH_ON;
    }
    uint8_t *mark = &c->marks[at.y * c->squares.width + at.x];
    if (*mark == UNSURVEYED && !survey_sheet(c, at))
        return MG_SEARCH_NO_MEMORY;
    if (*mark != UNREACHED)
        return *mark == OPEN_SEA || *mark == f->mark ? MG_SEARCH_ON : MG_SEARCH_FOUND;
    *mark = (uint8_t)f->mark;
    uint64_t left = (uint64_t)MG_MAX(abs(at.x - f->goal.x), abs(at.y - f->goal.y));
    uint64_t entry = (left << PLACE_BITS | (uint64_t)at.y) << PLACE_BITS | (uint64_t)at.x;
    return mg_heap_push(&f->queue, c->area->survey.work.arena, entry) ? MG_SEARCH_ON : MG_SEARCH_NO_MEMORY;
}

static mg_search_outcome spread(const chart *c, flood *f)
{
    static const mg_point steps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    if (f->queue.count == 0)
        return f->met_rim ? MG_SEARCH_NOT_IN_AREA : f->enclosed;
    uint64_t entry = mg_heap_pop(&f->queue);
    mg_point at = {(uint16_t)entry, (uint16_t)(entry >> PLACE_BITS)};
    mg_search_outcome outcome = MG_SEARCH_ON;
    for (size_t i = 0; i < MG_COUNT(steps) && outcome == MG_SEARCH_ON; i++)
        outcome = reach(c, f, (mg_point){at.x + steps[i].x, at.y + steps[i].y});
    return outcome;
}

static mg_point square_of(const chart *c, mg_point at)
{
    return (mg_point){(int32_t)(((c->area->cells.x + at.x) >> SQUARE_LEVEL) - c->squares.x),
                      (int32_t)(((c->area->cells.y + at.y) >> SQUARE_LEVEL) - c->squares.y)};
}

mg_search_outcome mg_consult_chart(const mg_search_area *area)
{
    const mg_world *world = area->survey.world;
    if (!world->settings[MG_SET_SEA] || may_cover_sea(world->content))
        return MG_SEARCH_ON;
    mg_arena *arena = area->survey.work.arena;
    mg_arena_mark mark = mg_arena_here(arena);
    chart c = {area, mg_rect_coarser(area->cells, SQUARE_LEVEL), NULL};
    if (!(c.marks = MG_ZEROED(arena, uint8_t, c.squares.width * c.squares.height)))
        return MG_SEARCH_NO_MEMORY;
    flood floods[] = {{FROM_START, square_of(&c, area->goal), MG_SEARCH_START_ENCLOSED, {0}, false},
                      {FROM_GOAL, square_of(&c, area->start), MG_SEARCH_GOAL_ENCLOSED, {0}, false}};
    mg_search_outcome outcome = MG_SEARCH_ON;
    for (int i = 0; i < 2 && outcome == MG_SEARCH_ON; i++)
        outcome = reach(&c, &floods[i], floods[!i].goal);
    for (int turn = 0; outcome == MG_SEARCH_ON; turn = !turn)
        outcome = spread(&c, &floods[turn]);
    mg_arena_rewind(arena, mark);
    return outcome == MG_SEARCH_FOUND ? MG_SEARCH_ON : outcome;
}
