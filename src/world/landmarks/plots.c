/* Gives each square of each kind a plot. landmark.h has the idea. */
#include "world/landmarks/landmark.h"
#include "world/raster/draw.h"
#include "world/terrain/surveyor.h"

enum {
    REGION_SIDE = 320,
    PLOT_TRIES = 32,
    PICTURE_SHIFT = MG_SURVEY_LEVEL,
    /* Squares this small hold too few of the picture's samples to choose between. */
    BLIND_SPACING = 2 << PICTURE_SHIFT,
};

/* The squares of one kind that matter. */
typedef struct {
    mg_rect span;
    mg_landmark *squares; /* With a plot without width where there is none. */
} grid;

typedef struct {
    mg_survey *survey;
    const mg_content *content;
    size_t kind_count; /* Those after the last that is wanted do not matter, */
    size_t grid_count; /* nor do the squares of those after the last that has squares. */
    mg_rect cells;
    mg_rect near; /* Holds the plots that touch `cells`, and so touches their rivals. */
    grid *grids;
    const mg_rect *uniques; /* NULL if the world has none. */
} planner;

static mg_rect span_of(const planner *p, const mg_landmark_kind *kind, mg_rect cells)
{
    int64_t x = cells.x - p->survey->origin.x;
    int64_t y = cells.y - p->survey->origin.y;
    return mg_rect_between(mg_floor_div(x, kind->spacing), mg_floor_div(y, kind->spacing),
                           mg_floor_div(x + cells.width - 1, kind->spacing),
                           mg_floor_div(y + cells.height - 1, kind->spacing));
}

static uint64_t random_of(const mg_survey *survey, const mg_landmark_kind *kind, mg_position square)
{
    return mg_hash_at(mg_salt(survey->world->seed, kind->stream), square.x, square.y);
}

/* The last column and row of a square are left empty, so that neighbours do not touch. */
mg_rect mg_landmark_region(const mg_survey *survey, const mg_landmark_kind *kind, mg_position square)
{
    mg_rng rng = mg_rng_for(random_of(survey, kind, square), 1);
    int32_t side = MG_MIN(kind->spacing - 1, REGION_SIDE);
    int32_t dx = mg_rng_below(&rng, kind->spacing - side);
    int32_t dy = mg_rng_below(&rng, kind->spacing - side);
    return (mg_rect){survey->origin.x + square.x * kind->spacing + dx,
                     survey->origin.y + square.y * kind->spacing + dy, side, side};
}

static mg_position square_at(const grid *squares, int32_t index)
{
    return (mg_position){squares->span.x + index % squares->span.width,
                         squares->span.y + index / squares->span.width};
}

/* Until it is placed, `box` holds a square's region. Gives the cells that the picture must show, and whether
 * any region of a wanted kind touches the rectangle at all. */
static bool open_grids(planner *p, mg_landmark_filter filter, mg_rect *pictured, bool *any)
{
    for (size_t k = 0; k < p->grid_count; k++) {
        const mg_landmark_kind *kind = &p->content->landmarks[k];
        grid *squares = &p->grids[k];
        if (!kind->spacing)
            continue;
        squares->span = span_of(p, kind, p->near);
        squares->squares =
            MG_ZEROED(p->survey->work.arena, mg_landmark, squares->span.width * squares->span.height);
        if (!squares->squares)
            return false;
        for (int32_t i = 0; i < squares->span.width * squares->span.height; i++) {
            mg_position square = square_at(squares, i);
            mg_rect region = mg_landmark_region(p->survey, kind, square);
            if (!mg_rect_meets(region, p->near))
                continue;
            squares->squares[i] = mg_landmark_new(kind, random_of(p->survey, kind, square));
            squares->squares[i].box = region;
            *any |= mg_rect_meets(region, p->cells) && mg_landmark_is_wanted(kind, filter);
            if (kind->spacing > BLIND_SPACING)
                *pictured = pictured->width ? mg_rect_union(*pictured, region) : region;
        }
    }
    return true;
}

/* Without a picture (NULL), anywhere will do. */
static void place_plot(mg_landmark *landmark, const mg_scene *picture, const mg_habitat_test *test)
{
    mg_rect region = landmark->box;
    mg_rect plot = landmark->plot;
    mg_rng rng = mg_rng_for(landmark->random, 2);
    landmark->box = landmark->plot = (mg_rect){0};
    for (int try = 0, best = 0; try < PLOT_TRIES && best < MG_MOST_LIKELY && (!picture || test->possible);
         try++) {
        plot.x = region.x + mg_rng_between(&rng, 0, region.width - plot.width);
        plot.y = region.y + mg_rng_between(&rng, 0, region.height - plot.height);
        int likelihood = picture ? mg_ground_likelihood(picture, landmark->kind, test,
                                                        (plot.x + plot.width / 2) >> PICTURE_SHIFT,
                                                        (plot.y + plot.height / 2) >> PICTURE_SHIFT)
                                 : MG_MOST_LIKELY;
        if (likelihood > best)
            landmark->plot = plot;
        best = MG_MAX(best, likelihood);
    }
}

static bool place_plots(planner *p, mg_rect pictured)
{
    mg_arena_mark mark = mg_arena_here(p->survey->work.arena);
    mg_scene picture;
    if (pictured.width && !mg_draw_scene(p->survey, mg_rect_coarser(pictured, PICTURE_SHIFT), PICTURE_SHIFT,
                                         MG_ROUGH_LAND, &picture))
        return false;
    for (size_t k = 0; k < p->grid_count; k++) {
        const mg_landmark_kind *kind = &p->content->landmarks[k];
        const grid *squares = &p->grids[k];
        bool is_blind = kind->spacing <= BLIND_SPACING;
        mg_habitat_test test = {0};
        for (int32_t i = 0; i < squares->span.width * squares->span.height; i++) {
            if (!squares->squares[i].kind)
                continue;
            if (!is_blind && !test.habitat &&
                !mg_habitat_test_open(&picture, &kind->habitat, MG_WHERE_NEARNESS, &test))
                return false;
            place_plot(&squares->squares[i], is_blind ? NULL : &picture, &test);
        }
    }
    mg_arena_rewind(p->survey->work.arena, mark);
    return true;
}

/* Counts them, and fills `rivals` unless it is NULL. Each has a cell to spare. */
static size_t list_rivals(const planner *p, size_t own_kind, mg_rect plot, mg_rect *rivals)
{
    size_t count = 0;
    mg_rect wide = mg_rect_grow(plot, 1);
    for (size_t i = 0; p->uniques && i < p->content->unique_count; i++)
        if (p->uniques[i].width && mg_rect_meets(p->uniques[i], wide) && (++count, rivals))
            rivals[count - 1] = mg_rect_grow(p->uniques[i], 1);
    for (size_t k = 0; k < own_kind; k++) {
        const grid *squares = &p->grids[k];
        mg_rect span = squares->squares ? span_of(p, &p->content->landmarks[k], plot) : (mg_rect){0};
        for (int64_t row = span.y - squares->span.y; row < span.y - squares->span.y + span.height; row++) {
            const mg_landmark *other =
                squares->squares + row * squares->span.width + (span.x - squares->span.x);
            for (int32_t i = 0; i < span.width; i++)
                if (other[i].plot.width && mg_rect_meets(other[i].plot, plot) && (++count, rivals))
                    rivals[count - 1] = other[i].plot;
        }
    }
    return count;
}

static bool add_squares(const planner *p, size_t kind, mg_landmarks *landmarks)
{
    mg_arena *arena = p->survey->work.arena;
    const grid *squares = &p->grids[kind];
    for (int32_t i = 0; i < squares->span.width * squares->span.height; i++) {
        mg_landmark *landmark = &squares->squares[i];
        if (!landmark->plot.width || !mg_rect_meets(landmark->plot, p->cells))
            continue;
        landmark->rival_count = list_rivals(p, kind, landmark->plot, NULL);
        mg_rect *rivals = landmark->rival_count ? MG_TAKE(arena, mg_rect, landmark->rival_count) : NULL;
        if (landmark->rival_count && !rivals)
            return false;
        if (rivals)
            list_rivals(p, kind, landmark->plot, rivals);
        landmark->rivals = rivals;
        if (!mg_landmarks_add(arena, landmarks, landmark))
            return false;
    }
    return true;
}

static bool add_unique(const planner *p, const mg_landmark_kind *kind, mg_rect box, mg_landmarks *landmarks)
{
    if (!box.width || !mg_rect_meets(box, p->cells))
        return true;
    mg_landmark landmark = mg_landmark_new(kind, mg_unique_random(p->survey->world, kind));
    landmark.plot = landmark.box = box;
    landmark.settled = true;
    return mg_landmarks_add(p->survey->work.arena, landmarks, &landmark);
}

static bool plan_squares(planner *p, mg_landmark_filter filter, bool *any)
{
    mg_rect pictured = {0};
    p->grids = MG_ZEROED(p->survey->work.arena, grid, p->grid_count);
    if (!p->grids || !open_grids(p, filter, &pictured, any))
        return false;
    if (!*any)
        return true;
    mg_rect seen = mg_scene_survey_rect(pictured.width ? pictured : p->near, PICTURE_SHIFT);
    /* If it must survey again, that should also serve for fitting them. */
    mg_rect wide = mg_rect_union(seen, mg_rect_grow(p->near, mg_scene_reach(p->survey->world)));
    if (pictured.width && !mg_survey_covers(p->survey, mg_rect_coarser(seen, MG_SURVEY_LEVEL)) &&
        !mg_survey_cover(p->survey, mg_rect_coarser(wide, MG_SURVEY_LEVEL), 0))
        return false;
    return place_plots(p, pictured);
}

static bool find_near_uniques(planner *p)
{
    size_t kind_count = p->grid_count ? p->content->landmark_count : p->kind_count; /* Any may be a rival. */
    mg_rect near = mg_rect_grow(p->near, 1);
    return mg_find_uniques(p->survey, kind_count, &near, &p->uniques);
}

bool mg_plan_landmarks(mg_survey *survey, mg_rect cells, mg_landmark_filter filter, mg_landmarks *landmarks)
{
    const mg_content *content = survey->world->content;
    planner p = {.survey = survey, .content = content, .cells = cells};
    int32_t widest = mg_widest_plot(content, filter);
    for (size_t k = 0; k < content->landmark_count; k++) {
        if (!mg_landmark_is_wanted(&content->landmarks[k], filter))
            continue;
        p.kind_count = k + 1;
        p.grid_count = content->landmarks[k].spacing ? k + 1 : p.grid_count;
    }
    p.near = mg_rect_grow(cells, widest);
    bool any = false;
    if (p.kind_count > 0 && (!find_near_uniques(&p) || !plan_squares(&p, filter, &any)))
        return false;
    for (size_t k = 0; k < p.kind_count; k++) {
        const mg_landmark_kind *kind = &content->landmarks[k];
        if (mg_landmark_is_wanted(kind, filter) &&
            !(kind->spacing ? !any || add_squares(&p, k, landmarks)
                            : add_unique(&p, kind, p.uniques[kind->unique_index], landmarks)))
            return false;
    }
    return true;
}
