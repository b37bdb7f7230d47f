/* Finds where in its plot a landmark fits. */
#include "world/features/cities.h"
#include "world/landmarks/landmark.h"
#include "world/memos.h"
#include "world/raster/draw.h"
#include "world/terrain/surveyor.h"

#include <stdlib.h>

typedef struct {
    const mg_scene *scene;
    const mg_landmark *landmark;
    mg_habitat_test test;
    const mg_interval *ring;
    bool city_is_near;
    mg_position obstacle; /* The cell that stopped the last try, and is likely to stop the next. */
} fitting;

static bool is_blank(const mg_landmark_symbol *symbol)
{
    return symbol->terrain == MG_NO_TERRAIN && !symbol->entity;
}

static bool lies_on_its_ground(fitting *f, mg_rect box)
{
    const mg_landmark *landmark = f->landmark;
    mg_point last = {(int32_t)(f->obstacle.x - box.x), (int32_t)(f->obstacle.y - box.y)};
    if (mg_rect_holds(box, f->obstacle.x, f->obstacle.y) &&
        !is_blank(mg_landmark_symbol_at(landmark, last.x, last.y)))
        return false;
    for (int32_t y = 0; y < box.height; y++) {
        const uint8_t *tiles = mg_canvas_at(&f->scene->canvas, box.x, box.y + y);
        for (int32_t x = 0; x < box.width; x++) {
            if (mg_terrain_set_has(&f->test.habitat->on, tiles[x]) ||
                is_blank(mg_landmark_symbol_at(landmark, x, y)))
                continue;
            f->obstacle = (mg_position){box.x + x, box.y + y};
            return false;
        }
    }
    return true;
}

static bool is_in_ring(const fitting *f, mg_rect box)
{
    int64_t dx = box.x - f->scene->survey.origin.x;
    int64_t dy = box.y - f->scene->survey.origin.y;
    int64_t square = dx * dx + dy * dy;
    return square >= (int64_t)f->ring->low * f->ring->low && square <= (int64_t)f->ring->high * f->ring->high;
}

static bool is_near_city(const mg_survey *survey, mg_rect rect)
{
    return mg_near_city(survey, rect.x + rect.width / 2, rect.y + rect.height / 2,
                        MG_MAX(rect.width, rect.height) / 2 + 1);
}

static bool has_open_doors(const fitting *f, mg_rect box)
{
    const mg_scene *scene = f->scene;
    for (int side = 0; side < MG_SIDE_COUNT; side++) {
        mg_position door = mg_landmark_door(box, side);
        uint8_t tile = *mg_canvas_at(&scene->canvas, door.x, door.y);
        if (!(scene->survey.world->content->legend.entries[tile].groups & MG_GROUP_LAND) &&
            !mg_terrain_set_has(&f->test.habitat->on, tile))
            return false;
    }
    return true;
}

static bool fits(fitting *f, mg_rect box)
{
    if (!mg_where_holds(f->scene, &f->test, box.x + box.width / 2, box.y + box.height / 2) ||
        (f->ring && !is_in_ring(f, box)))
        return false;
    for (size_t i = 0; i < f->landmark->rival_count; i++)
        if (mg_rect_meets(f->landmark->rivals[i], box))
            return false;
    return lies_on_its_ground(f, box) && (!f->landmark->kind->road || has_open_doors(f, box)) &&
           !(f->city_is_near && is_near_city(&f->scene->survey, box));
}

/* The boxes in its plot at which a landmark is tried. */
typedef struct {
    const mg_landmark *landmark;
    int32_t pitch, columns, count;
} placings;

static placings placings_of(const mg_landmark *landmark)
{
    enum { COARSE = 3 };
    /* A large box moves little when it moves a cell, so it is tried at fewer places. */
    int32_t pitch = MG_CLAMP(MG_MIN(landmark->view.width, landmark->view.height) / COARSE, 1, COARSE);
    int32_t columns = (landmark->plot.width - landmark->view.width) / pitch + 1;
    int32_t rows = (landmark->plot.height - landmark->view.height) / pitch + 1;
    return (placings){landmark, pitch, columns, columns * rows};
}

static mg_rect box_at(placings all, int32_t index)
{
    const mg_landmark *landmark = all.landmark;
    return (mg_rect){landmark->plot.x + index % all.columns * all.pitch,
                     landmark->plot.y + index / all.columns * all.pitch, landmark->view.width,
                     landmark->view.height};
}

bool mg_cities_leave_room(const mg_survey *survey, const mg_landmark *landmark)
{
    placings all = placings_of(landmark);
    for (int32_t i = 0; i < all.count; i++)
        if (!is_near_city(survey, box_at(all, i)))
            return true;
    return false;
}

bool mg_fit_landmark(mg_scene *scene, const mg_habitat *habitat, const mg_interval *ring,
                     mg_landmark *landmark)
{
    /* Every place is tried once, in a scattered order, since a prime step shares no factor with their number.
     */
    enum { STEP = 1009 };
    mg_rect plot = landmark->plot;
    fitting f = {.scene = scene, .landmark = landmark, .ring = ring, .obstacle = {plot.x - 1, plot.y - 1}};
    landmark->settled = true;
    landmark->box = (mg_rect){0};
    if (!mg_habitat_test_open(scene, habitat, 0, &f.test))
        return false;
    f.city_is_near = f.test.possible && is_near_city(&scene->survey, plot);
    placings all = placings_of(landmark);
    int32_t at = (int32_t)(mg_salt(landmark->random, 3) % (uint64_t)all.count);
    for (int32_t tried = 0; f.test.possible && tried < all.count; tried++, at = (at + STEP) % all.count) {
        mg_rect box = box_at(all, at);
        if (fits(&f, box)) {
            landmark->box = box;
            break;
        }
    }
    return true;
}

/* Plots that lie in one block are drawn together. */
enum { BLOCK_SHIFT = 7 };

static mg_position block_of(const mg_landmark *landmark)
{
    return (mg_position){landmark->plot.x >> BLOCK_SHIFT, landmark->plot.y >> BLOCK_SHIFT};
}

static int compare_blocks(const mg_landmark *a, const mg_landmark *b)
{
    mg_position one = block_of(a);
    mg_position other = block_of(b);
    if (a->kind->road != b->kind->road)
        return a->kind->road - b->kind->road;
    if (one.y != other.y)
        return one.y < other.y ? -1 : 1;
    return (one.x > other.x) - (one.x < other.x);
}

/* Ties do not matter, since each is fitted alone. */
static int by_block(const void *a, const void *b)
{
    return compare_blocks(*(mg_landmark *const *)a, *(mg_landmark *const *)b);
}

/* One that has a road is fitted before any such road is there, and the others after. */
static bool fit_together(const mg_survey *survey, mg_landmark *const *landmarks, size_t count)
{
    mg_rect plots = landmarks[0]->plot;
    for (size_t i = 1; i < count; i++)
        plots = mg_rect_union(plots, landmarks[i]->plot);
    mg_arena_mark mark = mg_arena_here(survey->work.arena);
    mg_scene scene;
    if (!mg_draw_scene(survey, plots, 0, landmarks[0]->kind->road ? MG_SETTLED_LAND : MG_LANDMARK_ROADS,
                       &scene))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!mg_fit_landmark(&scene, &landmarks[i]->kind->habitat, NULL, landmarks[i]))
            return false;
    mg_arena_rewind(survey->work.arena, mark);
    return true;
}

static mg_rect memo_key(const mg_survey *survey, const mg_landmark *landmark)
{
    return (mg_rect){landmark->plot.x, landmark->plot.y,
                     (int32_t)(landmark->kind - survey->world->content->landmarks), 1};
}

static bool recall(const mg_survey *survey, mg_landmark *landmark)
{
    return landmark->settled = mg_recall_box(survey, memo_key(survey, landmark), &landmark->box);
}

bool mg_settle_landmarks(const mg_survey *survey, mg_landmark_filter filter, const mg_landmarks *landmarks)
{
    mg_landmark **order = MG_TAKE(survey->work.arena, mg_landmark *, landmarks->count);
    if (!order)
        return false;
    size_t count = 0;
    for (size_t i = 0; i < landmarks->count; i++) {
        mg_landmark *landmark = &landmarks->items[i];
        if (!landmark->settled && mg_landmark_is_wanted(landmark->kind, filter) && !recall(survey, landmark))
            order[count++] = landmark;
    }
    qsort((void *)order, count, sizeof(mg_landmark *), by_block);
    for (size_t first = 0, past = 0; first < count; first = past) {
        while (past < count && compare_blocks(order[first], order[past]) == 0)
            past++;
        if (!fit_together(survey, order + first, past - first))
            return false;
    }
    for (size_t i = 0; i < count; i++)
        mg_remember_box(survey, memo_key(survey, order[i]), order[i]->box);
    return true;
}

bool mg_find_landmarks(const mg_survey *survey, mg_rect cells, mg_landmark_filter filter,
                       mg_landmarks *landmarks)
{
    mg_survey wide = mg_survey_for_cells(survey);
    *landmarks = (mg_landmarks){0};
    if (!mg_plan_landmarks(&wide, cells, filter, landmarks) || !mg_settle_landmarks(&wide, filter, landmarks))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < landmarks->count; i++)
        if (landmarks->items[i].box.width && mg_rect_meets(landmarks->items[i].box, cells))
            landmarks->items[kept++] = landmarks->items[i];
    landmarks->count = kept;
    return true;
}
