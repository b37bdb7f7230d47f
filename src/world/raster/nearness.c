/* A Euclidean distance transform, in its two usual steps: the distance to the nearest source in each column,
 * and then the least of dx^2 + that^2 along each row. The reach is short, so the second simply tries every
 * dx. */
#include "world/raster/nearness.h"

#include "world/raster/mask.h"

enum { FAR = 100 }; /* Above any reach, and small enough that two squares of it fit in a sample. */

typedef struct {
    mg_mask sources;
    mg_plane columns; /* It is `reach` samples wider on each side. */
    mg_plane squares;
    int32_t reach;
    int16_t step; /* Cells a sample. */
} nearness_job;

MG_INLINE void measure_columns(const nearness_job *job)
{
    mg_rect rect = job->sources.rect;
    int16_t step = job->step;
    for (int32_t left = 0; left < rect.width; left += MG_LANES) {
        int16_t run[MG_LANES];
        for (int i = 0; i < MG_LANES; i++)
            run[i] = FAR;
        for (int32_t y = 0; y < rect.height; y++) {
            const uint8_t *sources = job->sources.bytes + y * job->sources.stride + left;
            int16_t *values = mg_plane_at(&job->columns, rect.x + left, rect.y + y);
            MG_VECTOR_LOOP
            for (int i = 0; i < MG_LANES; i++) {
                int16_t further = (int16_t)(run[i] + step);
                values[i] = run[i] = (int16_t)(sources[i] ? 0 : MG_MIN(further, FAR));
            }
        }
        for (int32_t y = rect.height - 1; y >= 0; y--) {
            int16_t *values = mg_plane_at(&job->columns, rect.x + left, rect.y + y);
            MG_VECTOR_LOOP
            for (int i = 0; i < MG_LANES; i++) {
                int16_t further = (int16_t)(run[i] + step);
                run[i] = MG_MIN(further, values[i]);
                values[i] = (int16_t)(run[i] * run[i]);
            }
        }
    }
}

MG_INLINE void find_nearness_body(const nearness_job *job)
{
    mg_rect rect = job->squares.rect;
    int32_t reach = job->reach;
    int32_t step = job->step;
    measure_columns(job);
    for (int64_t y = rect.y; y <= mg_rect_bottom(rect); y++) {
        for (int64_t x = rect.x; x <= mg_rect_right(rect); x += MG_LANES) {
            const int16_t *columns = mg_plane_at(&job->columns, x, y);
            int16_t least[MG_LANES];
            memcpy(least, columns, sizeof least);
            for (int32_t dx = 1; dx <= reach; dx++) {
                int16_t across = (int16_t)(dx * step * dx * step);
                MG_VECTOR_LOOP
                for (int i = 0; i < MG_LANES; i++) {
                    int16_t square = (int16_t)(MG_MIN(columns[i - dx], columns[i + dx]) + across);
                    least[i] = MG_MIN(least[i], square);
                }
            }
            memcpy(mg_plane_at(&job->squares, x, y), least, sizeof least);
        }
    }
}
MG_KERNEL(find_nearness, nearness_job)

static bool is_source(const mg_legend_entry *entry, mg_where what)
{
    if (what == MG_WHERE_CITY)
        return entry->kind == MG_CELL_BUILDING;
    return entry->groups & (what == MG_WHERE_WATER ? MG_GROUP_WATER : MG_GROUP_PAVED | MG_GROUP_PATH);
}

mg_plane mg_find_nearness(const mg_scene *scene, const mg_canvas *built, mg_where what)
{
    const mg_content *content = scene->survey.world->content;
    mg_work work = scene->survey.work;
    mg_terrain_set set = {0};
    for (size_t id = 0; id < content->legend.count; id++)
        if (is_source(&content->legend.entries[id], what))
            mg_terrain_set_add(&set, (uint8_t)id);

    mg_rect view = scene->view;
    int32_t reach = content->reach >> built->shift;
    nearness_job job = {.reach = reach, .step = (int16_t)MG_MIN(1 << built->shift, FAR)};
    job.squares = mg_plane_new(work, view, built->shift);
    mg_arena_mark mark = mg_arena_here(work.arena);
    job.sources = mg_mask_new(work.arena, view);
    mg_rect wide = {view.x - reach, view.y, mg_whole_lanes(view.width) + 2 * reach, view.height};
    job.columns = mg_plane_zeroed(work, wide, built->shift);
    if (!job.squares.values || !job.sources.bytes || !job.columns.values)
        return (mg_plane){0};
    mg_mask_terrains(work, built, &set, &job.sources);
    find_nearness(work.simd, &job);
    mg_arena_rewind(work.arena, mark);
    return job.squares;
}
