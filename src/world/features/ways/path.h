/* Chains of cells, each beside the one before. */
#pragma once

#include "base/arena.h"
#include "base/numbers.h"

#include <mapgen/map.h>

#include <stdlib.h>
#include <string.h>

/* Whoever makes one gives it room enough. */
typedef struct {
    mg_point *cells;
    int32_t count;
} mg_path;

static inline bool mg_same_cell(mg_point a, mg_point b)
{
    return a.x == b.x && a.y == b.y;
}

static inline int32_t mg_cells_apart(mg_point a, mg_point b)
{
    return abs(b.x - a.x) + abs(b.y - a.y);
}

MG_INLINE int32_t mg_distance2(mg_point a, mg_point b)
{
    return (b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y);
}

/* Adds a cell beside the last. A step straight back undoes the one before, so that no stub is left. */
static inline void mg_path_step(mg_path *path, mg_point cell)
{
    if (path->count >= 2 && mg_same_cell(path->cells[path->count - 2], cell))
        path->count--;
    else
        path->cells[path->count++] = cell;
}

/* Adds a run of cells that starts beside the last. Only its start can undo steps. */
static inline void mg_path_append(mg_path *path, const mg_point *cells, int32_t count)
{
    for (; count > 0 && path->count >= 2 && mg_same_cell(path->cells[path->count - 2], *cells);
         count--, cells++)
        path->count--;
    if (count > 0)
        memcpy(path->cells + path->count, cells, (size_t)count * sizeof *cells);
    path->count += MG_MAX(count, 0);
}

/* The cells of a straight line, one at a time. */
typedef struct {
    mg_point at, sign;
    int32_t across, down;
    int32_t lead; /* Negative while the line meets a column's edge before a row's. */
    int32_t left;
} mg_ray;

static inline mg_ray mg_ray_between(mg_point from, mg_point to)
{
    int32_t across = abs(to.x - from.x);
    int32_t down = abs(to.y - from.y);
    return (mg_ray){
        from, {to.x < from.x ? -1 : 1, to.y < from.y ? -1 : 1}, across, down, down - across, across + down};
}

/* Moves `at` on; false if it was at the end. */
static inline bool mg_ray_step(mg_ray *ray)
{
    if (ray->left == 0)
        return false;
    int32_t sideways = ray->lead < 0 || (ray->lead == 0 && ray->across > 0);
    ray->at = (mg_point){ray->at.x + sideways * ray->sign.x, ray->at.y + (1 - sideways) * ray->sign.y};
    ray->lead += sideways ? 2 * ray->down : -2 * ray->across;
    ray->left--;
    return true;
}

/* Goes straight on from the last cell. */
static inline void mg_path_to(mg_path *path, mg_point goal)
{
    for (mg_ray ray = mg_ray_between(path->cells[path->count - 1], goal); mg_ray_step(&ray);)
        mg_path_step(path, ray.at);
}
