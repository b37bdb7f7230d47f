#include "world/raster/elevation.h"

#include "world/raster/layers/layers.h"
#include "world/raster/valleys.h"

enum {
    BANK_WIDTH = 2,
    SLOPED_BANK_WIDTH = 1, /* Where a valley has brought the ground near the water already. */
    NO_LAKE = -1,
    NO_RIVER = INT16_MAX, /* Above all water, so that the lowest that covers a cell wins. */
    METRE_BITS = 3,
};
_Static_assert(MG_HEIGHT_METRE == 1 << METRE_BITS, "heights become metres by a shift");

static bool shapes_valleys(const mg_scene *scene)
{
    return scene->survey.world->generation >= MG_GENERATION_2 && scene->canvas.shift <= MG_VALLEY_LEVEL;
}

bool mg_keep_waters(mg_scene *scene)
{
    const mg_canvas *canvas = &scene->canvas;
    /* Generation 1 reads the finished canvas, where a bridge counts as a bank. */
    scene->waters = *canvas;
    if (scene->survey.world->generation < MG_GENERATION_2)
        return true;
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

/* Fills `metres` from coarser heights. False if memory runs out. */
static bool fill(const mg_scene *scene, mg_plane coarse, int16_t river, const mg_plane *metres)
{
    mg_work work = scene->survey.work;
    mg_arena_mark mark = mg_arena_here(work.arena);
    mg_plane height = mg_noise_refine(work, NULL, coarse, metres->rect, metres->level);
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
        for (int32_t j = 0; j < count; j++) {
            int64_t height =
                stretch.top_height + (int64_t)(stretch.bottom_height - stretch.top_height) * j / count;
            level_dab(waters, metres, &brush, points[j], (int16_t)MG_MAX(height / MG_METRE, 0),
                      bank_width > 0);
        }
    }
}

/* A river's cells take the height of its water, which only ever falls, and its banks are no lower. */
static bool fill_with_rivers(const mg_scene *scene, mg_plane coarse, const mg_stretches *rivers,
                             const mg_plane *metres)
{
    if (metres->level > 0)
        return fill(scene, coarse, 0, metres);
    if (!fill(scene, coarse, NO_RIVER, metres))
        return false;
    level_stretches(&scene->waters, rivers, metres, 0);
    level_stretches(&scene->waters, rivers, metres, shapes_valleys(scene) ? SLOPED_BANK_WIDTH : BANK_WIDTH);
    return true;
}

/* The level in metres of the lake on each sample of the lake map, or of the highest beside it. */
static mg_plane lake_levels(mg_work work, const mg_lake_map *map, mg_rect rect)
{
    const mg_bodies *bodies = &map->bodies;
    mg_plane levels = mg_plane_new(work, rect, MG_LAKE_MAP_SHIFT);
    if (!levels.values)
        return levels;
    memset(levels.values, NO_LAKE, sizeof *levels.values * levels.stride * rect.height);
    for (const mg_run *run = bodies->runs; run && run < bodies->runs + bodies->count; run++) {
        mg_rect near = mg_rect_overlap(mg_rect_grow(mg_run_rect(bodies, run), 1), rect);
        for (int64_t y = near.y; near.width > 0 && y <= mg_rect_bottom(near); y++) {
            int16_t level = (int16_t)(map->lakes[run->body].level / MG_METRE);
            int16_t *values = mg_plane_at(&levels, near.x, y);
            for (int32_t x = 0; x < near.width; x++)
                values[x] = MG_MAX(values[x], level);
        }
    }
    return levels;
}

typedef struct {
    const mg_canvas *waters;
    mg_plane metres, levels;
    int16_t *row; /* Room for one of `levels` at the level of `metres`. */
} shore_job;

MG_INLINE bool is_lake(uint8_t tile)
{
    return (uint8_t)(tile - MG_LAKE) <= MG_LAKE_SHORE - MG_LAKE;
}

/* Lakes take their level, the land beside them is no lower, and beaches stay low. */
MG_INLINE void settle_shores_body(const shore_job *job)
{
    mg_rect rect = job->metres.rect;
    int finer = job->levels.level - job->metres.level;
    int16_t *restrict row = job->row;
    ptrdiff_t stride = job->waters->stride;
    for (int64_t y = rect.y; y <= mg_rect_bottom(rect); y++) {
        if (y == rect.y || (y & ((1 << finer) - 1)) == 0)
            for (int32_t x = 0; x < rect.width; x++)
                row[x] = *mg_plane_at(&job->levels, (rect.x + x) >> finer, y >> finer);
        const uint8_t *tiles = mg_canvas_at(job->waters, rect.x, y);
        int16_t *metres = mg_plane_at(&job->metres, rect.x, y);
        MG_VECTOR_LOOP
        for (int32_t x = 0; x < mg_whole_lanes(rect.width); x++) {
            bool lake = is_lake(tiles[x]) & (row[x] != NO_LAKE);
            bool shore = is_lake(tiles[x - 1]) | is_lake(tiles[x + 1]) | is_lake(tiles[x - stride]) |
                         is_lake(tiles[x + stride]);
            bool water = (tiles[x] == MG_SEA) | (tiles[x] == MG_RIVER);
            int16_t most = tiles[x] == MG_BEACH ? (int16_t)MG_HIGHEST_BEACH : (int16_t)INT16_MAX;
            int16_t least = shore ? row[x] : (int16_t)0;
            int16_t land = MG_MAX(metres[x], least);
            land = MG_MIN(land, most);
            metres[x] = lake ? row[x] : water ? metres[x] : land;
        }
    }
}
MG_KERNEL(settle_shores, shore_job)

static bool fill_with_valleys(const mg_scene *scene, const mg_plane *metres)
{
    mg_work work = scene->survey.work;
    mg_plane heights = scene->cut_height;
    mg_rect rect = heights.rect;
    mg_water_levels water;
    if (!heights.values ||
        !mg_water_levels_find(&scene->survey,
                              mg_rect_grow(mg_rect_finer(rect, MG_VALLEY_LEVEL), MG_VALLEY_REACH), &water) ||
        !mg_shape_valleys(work, &water, &heights) || !fill_with_rivers(scene, heights, &water.rivers, metres))
        return false;
    shore_job job = {&scene->waters, *metres, lake_levels(work, &water.lakes, rect),
                     MG_ZEROED(work.arena, int16_t, metres->stride)};
    if (!job.levels.values || !job.row)
        return false;
    settle_shores(work.simd, &job);
    return true;
}

mg_plane mg_find_elevation(mg_scene *scene)
{
    mg_work work = scene->survey.work;
    mg_plane metres = mg_plane_new(work, scene->view, scene->canvas.shift);
    if (!metres.values || !mg_scene_relief(scene))
        return (mg_plane){0};
    scene->cut_height = scene->height;
    if (shapes_valleys(scene))
        scene->cut_height =
            mg_noise_refine(work, NULL, scene->height,
                            mg_noise_support(metres.rect, MG_VALLEY_LEVEL - metres.level), MG_VALLEY_LEVEL);
    mg_arena_mark mark = mg_arena_here(work.arena);
    bool filled = shapes_valleys(scene) ? fill_with_valleys(scene, &metres)
                                        : fill_with_rivers(scene, scene->height, &scene->rivers, &metres);
    mg_arena_rewind(work.arena, mark);
    return filled ? metres : (mg_plane){0};
}

mg_plane mg_find_rough_elevation(mg_scene *scene)
{
    mg_plane metres = mg_plane_new(scene->survey.work, scene->view, scene->canvas.shift);
    return metres.values && mg_scene_relief(scene) && fill(scene, scene->height, 0, &metres) ? metres
                                                                                             : (mg_plane){0};
}
