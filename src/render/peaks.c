/* Mountains, drawn as peaks of several sizes. Squares of 3 and of 2, called lots, tile the plane like a
 * pinwheel, with no rows or columns to catch the eye. A cell's place in them is (x + 5y) mod 13:
 *
 *      0  1  2 | 3  4
 *      5  6  7 | 8  9
 *     10 11 12
 *
 * A lot holds one large peak if the terrain allows. Any other cell has a peak to itself. A lot is at most 3
 * cells a side, so a cell can see all of its own within MG_BORDER. */
#include "render/world_stage.h"

#include "base/numbers.h"

enum { LARGE = 3, SMALL = 2, ROW_STEP = LARGE + SMALL, PERIOD = LARGE * LARGE + SMALL * SMALL };

/* Peaks fill their lots along the crest of a range, and dwindle to this far on either side of it. */
enum { FOOTHILLS = 88, PEAK_SALT = 1 };

static const struct {
    uint8_t size, column, row;
} places[PERIOD] = {{LARGE, 0, 0}, {LARGE, 1, 0}, {LARGE, 2, 0}, {SMALL, 0, 0}, {SMALL, 1, 0},
                    {LARGE, 0, 1}, {LARGE, 1, 1}, {LARGE, 2, 1}, {SMALL, 0, 1}, {SMALL, 1, 1},
                    {LARGE, 0, 2}, {LARGE, 1, 2}, {LARGE, 2, 2}};

/* The first sprite of one of the set's designs. `x` and `y` count from the map's first cell. */
static mg_sprite choose_design(const mg_map *map, const mg_sprite_set *set, unsigned size, int32_t x,
                               int32_t y)
{
    unsigned tiles = size * size;
    unsigned design = mg_pick(mg_hash_at(MG_CELL_SALT, map->x + x, map->y + y), set->count / tiles);
    return (mg_sprite)(set->first + design * tiles);
}

/* A large peak needs a drawing of its size, and its whole square to be of one terrain. NULL otherwise. */
static const mg_sprite_set *large_set(const mg_stage *stage, const uint8_t *corner, int size)
{
    const mg_role *role = &stage->world->cast.roles[*corner];
    mg_family peaks = role->look.peaks;
    if (role->treatment != MG_PEAKS || (size_t)size > peaks.count || peaks.sets[size - 1]->columns != size ||
        peaks.sets[size - 1]->rows != size)
        return NULL;
    uint8_t differs = 0;
    for (int row = 0; row < size; row++)
        for (int column = 0; column < size; column++)
            differs |= corner[row * stage->stride + column] ^ *corner;
    return differs ? NULL : peaks.sets[size - 1];
}

static mg_peak_lot plan_lot(const mg_stage *stage, int32_t left, int32_t top, int size)
{
    const int64_t x = stage->map->x + left, y = stage->map->y + top;
    mg_peak_lot lot = {true, top, .x = left, .y = top};
    uint64_t bits = mg_hash_at(PEAK_SALT, x, y);
    if ((int)mg_pick(bits, FOOTHILLS) < mg_distance_from_crest(x >> 1, y >> 1)) {
        size--;
        lot.x += (int32_t)(bits >> 16 & 1);
        lot.y += (int32_t)(bits >> 17 & 1);
    }
    const mg_sprite_set *set =
        size > 1 ? large_set(stage, stage->tiles + lot.y * stage->stride + lot.x, size) : NULL;
    if (set) {
        lot.size = (unsigned)size;
        lot.first = choose_design(stage->map, set, lot.size, lot.x, lot.y);
    }
    return lot;
}

void mg_lay_peaks(const mg_stage *stage, int32_t y, const uint16_t *columns, int32_t count)
{
    const int64_t line = stage->map->x + ROW_STEP * (stage->map->y + y);
    const unsigned first_place = (unsigned)(line - mg_floor_div(line, PERIOD) * PERIOD);
    const uint8_t *tiles = stage->tiles + y * stage->stride;
    mg_sprite *features = stage->row.layers[MG_LAYER_FEATURES];
    for (int32_t i = 0; i < count; i++) {
        const int32_t x = columns[i];
        const unsigned place = (first_place + (unsigned)x) % PERIOD;
        const int32_t left = x - places[place].column, top = y - places[place].row;
        mg_peak_lot *lot = &stage->world->lots[left + MG_BORDER];
        if (!lot->is_planned || lot->top != top)
            *lot = plan_lot(stage, left, top, places[place].size);
        const unsigned column = (unsigned)(x - lot->x), row = (unsigned)(y - lot->y);
        features[x] =
            MG_MAX(column, row) < lot->size
                ? (mg_sprite)(lot->first + row * lot->size + column)
                : choose_design(stage->map, stage->world->cast.roles[tiles[x]].look.peaks.sets[0], 1, x, y);
    }
}
