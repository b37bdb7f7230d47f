/* Cities and waypoints hang on jittered lattices. Where a spot lies comes from a hash alone; whether the land
 * lets it be used costs more, and is judged only when something asks. */
#pragma once

#include "world/terrain/survey.h"

typedef enum { MG_SPOT_UNJUDGED, MG_SPOT_UNUSED, MG_SPOT_USED } mg_verdict;

typedef struct {
    int64_t x, y; /* A cell. */
    uint64_t random;
    int32_t size; /* Of a city; for a waypoint, 1 + its kind of site, or 0 if it has none. */
    mg_verdict verdict;
} mg_spot;

typedef struct {
    mg_spot (*place)(const mg_survey *survey, uint64_t seed, int64_t column, int64_t row);
    /* Sets the verdict. False if memory runs out. */
    bool (*judge)(const mg_survey *survey, mg_spot *spot);
    mg_stream stream;
    int32_t spacing;
} mg_lattice_rules;

typedef struct {
    const mg_survey *survey;
    mg_lattice_rules rules;
    mg_rect rect; /* Columns and rows. */
    mg_spot *spots;
    bool failed; /* Memory ran out while judging. */
} mg_lattice;

/* The columns and rows whose spots can lie in a rectangle of cells. Square (0,0) is centred on the origin. */
mg_rect mg_lattice_span(const mg_survey *survey, int32_t spacing, mg_rect cells);

/* A spot anywhere in its square that is at least `gap` cells from the spots of other squares. */
static inline mg_spot mg_lattice_jitter(const mg_survey *survey, uint64_t seed, int32_t spacing, int32_t gap,
                                        int64_t column, int64_t row)
{
    mg_rng rng = {mg_hash_at(seed, column, row)};
    int32_t play = (spacing - gap) / 2;
    int32_t dx = mg_rng_between(&rng, -play, play);
    int32_t dy = mg_rng_between(&rng, -play, play);
    return (mg_spot){survey->origin.x + column * spacing + dx, survey->origin.y + row * spacing + dy,
                     mg_rng_next(&rng), 0, MG_SPOT_UNJUDGED};
}

/* Places the spots for a rectangle of cells, which needs only the survey's origin. False if memory runs out.
 */
bool mg_lattice_open(mg_lattice *lattice, const mg_survey *survey, mg_lattice_rules rules, mg_rect cells);

/* The cells of some columns and rows. */
static inline mg_rect mg_lattice_cells(const mg_lattice *lattice, mg_rect squares)
{
    int32_t spacing = lattice->rules.spacing;
    mg_position origin = lattice->survey->origin;
    return (mg_rect){origin.x + squares.x * spacing - spacing / 2,
                     origin.y + squares.y * spacing - spacing / 2, squares.width * spacing,
                     squares.height * spacing};
}

/* The survey must cover the spot, with mg_spot_reach to spare. */
bool mg_lattice_uses(mg_lattice *lattice, mg_spot *spot);
int32_t mg_spot_reach(const mg_world *world);

/* Walks the spots in a rectangle of cells that are not known to be unused, row by row. */
typedef struct {
    mg_spot *first;
    int32_t stride;
    mg_rect cells, span;
    int32_t column, row;
} mg_spot_walk;

mg_spot_walk mg_spots_in(const mg_lattice *lattice, mg_rect cells);

static inline mg_spot *mg_spots_next(mg_spot_walk *walk)
{
    for (; walk->row < walk->span.height; walk->row++, walk->column = 0) {
        mg_spot *row = walk->first + walk->row * walk->stride;
        while (walk->column < walk->span.width) {
            mg_spot *spot = &row[walk->column++];
            if ((spot->verdict != MG_SPOT_UNUSED) & mg_rect_holds(walk->cells, spot->x, spot->y))
                return spot;
        }
    }
    return NULL;
}

static inline int64_t mg_spot_distance2(const mg_spot *a, const mg_spot *b)
{
    return (a->x - b->x) * (a->x - b->x) + (a->y - b->y) * (a->y - b->y);
}

/* Cells kept clear of water round a spot. */
enum { MG_SPOT_CLEARANCE = 2 };
