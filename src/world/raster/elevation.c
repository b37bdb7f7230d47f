#include "world/raster/elevation.h"

#include "world/raster/river_trace.h"
#include "world/raster/valleys.h"

enum {
    BANK_WIDTH = 2,
    NO_RIVER = INT16_MAX, /* Above all water, so that the lowest that covers a cell wins. */
    METRE_BITS = 3,
};
_Static_assert(MG_HEIGHT_METRE == 1 << METRE_BITS, "heights become metres by a shift");

static bool shapes_valleys(const mg_scene *scene)
{
    return scene->survey.world->generation >= MG_GENERATION_2 && scene->canvas.shift <= MG_VALLEY_LEVEL;
}

bool mg_keep_waters(mg_scene *scene, bool has_coast)
{
    const mg_canvas *canvas = &scene->canvas;
    /* Generation 1 reads the finished canvas, where a bridge counts as a bank. */
    scene->waters = *canvas;
    if (scene->survey.world->generation < MG_GENERATION_2)
        return true;
    if (!has_coast) { /* One blank row stands for all. */
        scene->waters.stride = 0;
        return (scene->waters.tiles = MG_ZEROED(scene->survey.work.arena, uint8_t, canvas->stride));
    }
    size_t size = (size_t)canvas->stride * canvas->rect.height;
    scene->waters.tiles = MG_TAKE(scene->survey.work.arena, uint8_t, size);
    return scene->waters.tiles && memcpy(scene->waters.tiles, canvas->tiles, size);
}

typedef struct {
    const mg_canvas *waters;
    mg_plane metres, height;
    int16_t river; /* What a river's cells start from. */
} metres_job;

MG_INLINE void take_metres_body(const metres_job *job)
{
    mg_rect rect = job->metres.rect;
    int16_t river = job->river;
    for (int64_t y = rect.y; y <= mg_rect_bottom(rect); y++) {
        const int16_t *heights = mg_plane_at(&job->height, rect.x, y);
        const uint8_t *tiles = mg_canvas_at(job->waters, rect.x, y);
        int16_t *metres = mg_plane_at(&job->metres, rect.x, y);
        MG_VECTOR_LOOP
        for (int32_t x = 0; x < mg_whole_lanes(rect.width); x++) {
            int16_t height = (int16_t)(heights[x] >> METRE_BITS);
            int16_t depth = MG_MIN(height, (int16_t)-1);
            int16_t least = tiles[x] == MG_RIVER ? river : (int16_t)0;
            int16_t rise = MG_MAX(height, least);
            metres[x] = tiles[x] == MG_SEA ? depth : rise;
        }
    }
}
MG_KERNEL(take_metres, metres_job)

/* Fills `metres` from the uncut heights. False if memory runs out. */
static bool fill(const mg_scene *scene, int16_t river, const mg_plane *metres)
{
    mg_work work = scene->survey.work;
    mg_arena_mark mark = mg_arena_here(work.arena);
    mg_plane height = mg_noise_refine(work, NULL, scene->height, metres->rect, metres->level);
    if (height.values)
        take_metres(work.simd, &(metres_job){&scene->waters, *metres, height, river});
    mg_arena_rewind(work.arena, mark);
    return height.values;
}

/* Under one dab, brings river cells down to the water's height, or dry ones up to it. */
static void level_dab(const mg_canvas *waters, const mg_plane *metres, const mg_brush *brush, mg_point centre,
                      int16_t water, bool banks)
{
    mg_canvas view = {.rect = metres->rect};
    for (int32_t row = 0; row < brush->width; row++) {
        ptrdiff_t x = 0;
        int32_t length = mg_brush_row(&view, brush, centre, row, &x);
        if (length <= 0)
            continue;
        int64_t y = view.rect.y + centre.y - brush->width / 2 + row;
        const uint8_t *tiles = mg_canvas_at(waters, view.rect.x + x, y);
        int16_t *values = mg_plane_at(metres, view.rect.x + x, y);
        for (int32_t i = 0; i < length; i++) {
            if (tiles[i] == MG_RIVER && !banks)
                values[i] = MG_MIN(values[i], water);
            if (tiles[i] != MG_RIVER && tiles[i] != MG_SEA && banks)
                values[i] = MG_MAX(values[i], water);
        }
    }
}

static void level_stretches(const mg_canvas *waters, const mg_stretches *rivers, const mg_plane *metres,
                            int32_t bank_width)
{
    mg_canvas view = {.rect = metres->rect};
    mg_point points[MG_TRACE_MAX];
    mg_brush brush = {0};
    for (size_t i = 0; i < rivers->count; i++) {
        mg_stretch stretch = rivers->items[i];
        stretch.width += 2 * bank_width;
        int32_t count = mg_trace_river(&view, &stretch, &brush, points);
        for (int32_t j = 0; j < count; j++)
            level_dab(waters, metres, &brush, points[j], mg_dab_metres(&stretch, j, count), bank_width > 0);
    }
}

/* Without valleys, a river's cells take the height of its water, and its banks are no lower. */
static bool fill_with_rivers(const mg_scene *scene, const mg_plane *metres)
{
    if (metres->level > 0)
        return fill(scene, 0, metres);
    if (!fill(scene, NO_RIVER, metres))
        return false;
    level_stretches(&scene->waters, &scene->rivers, metres, 0);
    level_stretches(&scene->waters, &scene->rivers, metres, BANK_WIDTH);
    return true;
}

typedef struct {
    const mg_canvas *waters;
    mg_plane metres, height, surface;
} settle_job;

/* Fresh water has its own height, the land beside it is no lower, and beaches stay low. */
MG_INLINE void settle_body(const settle_job *job)
{
    mg_rect rect = job->metres.rect;
    ptrdiff_t stride = job->surface.stride;
    for (int64_t y = rect.y; y <= mg_rect_bottom(rect); y++) {
        const int16_t *heights = mg_plane_at(&job->height, rect.x, y);
        const int16_t *water = mg_plane_at(&job->surface, rect.x, y);
        const uint8_t *tiles = mg_canvas_at(job->waters, rect.x, y);
        int16_t *metres = mg_plane_at(&job->metres, rect.x, y);
        MG_VECTOR_LOOP
        for (ptrdiff_t x = 0; x < mg_whole_lanes(rect.width); x++) {
            int16_t tile = tiles[x];
            int16_t height = (int16_t)(heights[x] >> METRE_BITS);
            int16_t beside = MG_MAX(water[x - 1], water[x + 1]);
            int16_t over = MG_MAX(water[x - stride], water[x + stride]);
            int16_t bank = MG_MAX(beside, over);
            int16_t land = MG_MAX(height, (int16_t)0);
            land = MG_MAX(land, bank);
            int16_t most = tile == MG_BEACH ? (int16_t)MG_HIGHEST_BEACH : (int16_t)INT16_MAX;
            land = MG_MIN(land, most);
            land = water[x] == MG_NO_WATER ? land : water[x];
            int16_t depth = MG_MIN(height, (int16_t)-1);
            metres[x] = tile == MG_SEA ? depth : land;
        }
    }
}
MG_KERNEL(settle, settle_job)

static bool fill_with_valleys(mg_scene *scene, const mg_plane *metres)
{
    mg_work work = scene->survey.work;
    mg_rect rect = mg_noise_support(metres->rect, MG_VALLEY_LEVEL - metres->level);
    mg_rect cells = mg_rect_grow(mg_rect_finer(rect, MG_VALLEY_LEVEL), MG_VALLEY_REACH);
    scene->cut_height = mg_noise_refine(work, NULL, scene->height, rect, MG_VALLEY_LEVEL);
    mg_fresh_water water;
    if (!scene->cut_height.values || !mg_find_fresh_water(scene->lakes, cells, &water) ||
        !mg_shape_valleys(&water, &scene->cut_height))
        return false;
    /* Every level is known by now, so the map takes no more memory. */
    mg_arena_mark mark = mg_arena_here(work.arena);
    settle_job job = {&scene->waters, *metres,
                      mg_noise_refine(work, NULL, scene->cut_height, metres->rect, metres->level),
                      mg_water_surface(&water, mg_rect_grow(metres->rect, 1))};
    bool filled = job.height.values && job.surface.values;
    if (filled)
        settle(work.simd, &job);
    mg_arena_rewind(work.arena, mark);
    return filled;
}

mg_plane mg_find_elevation(mg_scene *scene)
{
    mg_work work = scene->survey.work;
    mg_plane metres = mg_plane_new(work, scene->view, scene->canvas.shift);
    if (!metres.values || !mg_scene_relief(scene))
        return (mg_plane){0};
    scene->cut_height = scene->height;
    bool filled =
        shapes_valleys(scene) ? fill_with_valleys(scene, &metres) : fill_with_rivers(scene, &metres);
    return filled ? metres : (mg_plane){0};
}

mg_plane mg_find_rough_elevation(mg_scene *scene)
{
    mg_plane metres = mg_plane_new(scene->survey.work, scene->view, scene->canvas.shift);
    return metres.values && mg_scene_relief(scene) && fill(scene, 0, &metres) ? metres : (mg_plane){0};
}
