/* libtcod's noise and BSP. */
#include "probe.h"

#include "base/numbers.h"

#include <libtcod/bsp.h>
#include <libtcod/mersenne.h>
#include <libtcod/noise.h>
#include <stdlib.h>
#include <string.h>

enum { LEAF_SIZE = 8, BSP_DEPTH = 32, LEAST_ROOM = 4 };

typedef struct {
    TCOD_Noise *noise;
    float x[CHUNK_CELLS], y[CHUNK_CELLS], out[CHUNK_CELLS];
} noise_work;

static size_t fill_fields(void *context, int round)
{
    noise_work *work = context;
    for (int field = 0; field < FIELD_COUNT; field++) {
        float step = (float)four_fields[field].frequency / MG_DECIMAL_ONE;
        for (int y = 0, i = 0; y < MG_CHUNK_SIZE; y++) {
            for (int x = 0; x < MG_CHUNK_SIZE; x++, i++) {
                work->x[i] = (float)(round * MG_CHUNK_SIZE + x) * step;
                work->y[i] = (float)y * step;
            }
        }
        TCOD_noise_get_fbm_vectorized(work->noise, TCOD_NOISE_SIMPLEX, (float)four_fields[field].octaves,
                                      CHUNK_CELLS, work->x, work->y, NULL, NULL, work->out);
    }
    return 0;
}

void probe_tcod_noise(char **words, double seconds)
{
    (void)words;
    static noise_work work;
    TCOD_Random *rng = present(TCOD_random_new_from_seed(TCOD_RNG_CMWC, (uint32_t)fresh_seed()));
    work.noise = present(TCOD_noise_new(2, TCOD_NOISE_DEFAULT_HURST, TCOD_NOISE_DEFAULT_LACUNARITY, rng));
    measure(fill_fields, &work, seconds);
    TCOD_noise_delete(work.noise);
    TCOD_random_delete(rng);
}

typedef struct {
    TCOD_Random *rng;
    int width, height;
    uint8_t *floor;
    mg_point previous; /* The middle of the last room; x is 0 before the first. */
} bsp_work;

static void carve_between(bsp_work *work, mg_point from, mg_point to)
{
    for (int y = MG_MIN(from.y, to.y); y <= MG_MAX(from.y, to.y); y++)
        memset(work->floor + y * work->width + MG_MIN(from.x, to.x), 1, abs(to.x - from.x) + 1);
}

/* The least that makes a level of a tree: a room in each leaf, and a bent corridor to the one before. */
static bool carve_leaf(TCOD_bsp_t *node, void *context)
{
    bsp_work *work = context;
    if (!TCOD_bsp_is_leaf(node))
        return true;
    int width = TCOD_random_get_int(work->rng, LEAST_ROOM, node->w - 2);
    int height = TCOD_random_get_int(work->rng, LEAST_ROOM, node->h - 2);
    int x = node->x + TCOD_random_get_int(work->rng, 1, node->w - width - 1);
    int y = node->y + TCOD_random_get_int(work->rng, 1, node->h - height - 1);
    carve_between(work, (mg_point){x, y}, (mg_point){x + width - 1, y + height - 1});
    mg_point middle = {x + width / 2, y + height / 2};
    if (work->previous.x) {
        mg_point bend = {middle.x, work->previous.y};
        carve_between(work, work->previous, bend);
        carve_between(work, bend, middle);
    }
    work->previous = middle;
    return true;
}

static size_t carve_level(void *context, int round)
{
    (void)round;
    const float longest_ratio = 1.5F;
    bsp_work *work = context;
    size_t cells = (size_t)work->width * work->height;
    memset(work->floor, 0, cells);
    work->previous.x = 0;
    TCOD_bsp_t *root = present(TCOD_bsp_new_with_size(0, 0, work->width, work->height));
    TCOD_bsp_split_recursive(root, work->rng, BSP_DEPTH, LEAF_SIZE, LEAF_SIZE, longest_ratio, longest_ratio);
    TCOD_bsp_traverse_in_order(root, carve_leaf, work);
    TCOD_bsp_delete(root);
    return cells;
}

void probe_tcod_bsp(char **words, double seconds)
{
    bsp_work work = {.width = read_number(words[0]), .height = read_number(words[1])};
    work.rng = present(TCOD_random_new_from_seed(TCOD_RNG_CMWC, (uint32_t)fresh_seed()));
    work.floor = present(calloc(work.width, work.height));
    measure(carve_level, &work, seconds);
    free(work.floor);
    TCOD_random_delete(work.rng);
}
