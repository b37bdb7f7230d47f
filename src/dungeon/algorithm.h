/* What an algorithm tells the registry. A new one is a file that defines this and a row in registry.c. */
#pragma once

#include "dungeon/dungeon.h"
#include "dungeon/grid/level.h"

enum { MG_MIN_SIDE = 16, MG_MAX_SIDE = 2048 };

/* With default settings, a layout with less floor than this is drawn again. */
enum { MG_LEAST_FLOOR_PERCENT = 16 };

/* The parameters of an algorithm that fills a size chosen by the user. */
enum { MG_SIZE_WIDTH, MG_SIZE_HEIGHT, MG_SIZE_FLOOR, MG_SIZE_PARAM_COUNT };
#define MG_SIZE_PARAMS(max_side)                                                                        \
    {                                                                                                   \
        MG_INTEGER("width", MG_MIN_SIDE, max_side, 80, "Cells across."),                                \
            MG_INTEGER("height", MG_MIN_SIDE, max_side, 50, "Cells down."),                             \
            MG_INTEGER("floor", 1, INT32_MAX, 1,                                                        \
                       "Which floor of the dungeon. Its start is where the floor above has its exit."), \
    }
extern const mg_param mg_any_size[MG_SIZE_PARAM_COUNT];

/* The shared passes, each with a parameter of the same name. */
enum {
    MG_PASS_VAULTS = 1 << 0,
    MG_PASS_DOORS = 1 << 1,
    MG_PASS_LOCKS = 1 << 2,
    MG_PASS_SECRETS = 1 << 3,
    MG_PASS_MONSTERS = 1 << 4,
    MG_PASS_TRAPS = 1 << 5,
    MG_PASS_TREASURE = 1 << 6,
    MG_PASS_SHAPES = 1 << 7,
    MG_PASS_DECOR = 1 << 8,

    MG_PASSES_ENTITIES = MG_PASS_MONSTERS | MG_PASS_TRAPS | MG_PASS_TREASURE,
    MG_PASSES_COMMON = MG_PASS_LOCKS | MG_PASS_SECRETS | MG_PASS_DECOR | MG_PASSES_ENTITIES,
};

typedef struct {
    int64_t cells, microseconds;
} mg_estimate;

struct mg_algorithm {
    const char *name, *summary;
    unsigned version; /* The number in its generation 1 versions, which never changes; 0 if it came later. */
    const char *pack; /* Built in; used when the request names none. */
    bool drawn;       /* It lays out the pack's prefabs; the others read the pack only for vaults. */

    /* With MG_SIZE_PARAMS, `generate` is given solid wall with the start and exit already chosen, and builds
     * round them. With NULL, it calls mg_level_begin itself. */
    const mg_param *size;
    const mg_param *params;
    size_t param_count;
    unsigned passes;
    bool takes_graph;
    bool indoors; /* It takes a floor plan, draws its own stairs, and its rooms all keep their types. */
    bool wide_corridors; /* It takes `corridor_width`. */

    /* Rough microseconds, if it is far slower than most. The values are as in mg_dungeon. */
    int64_t (*cost)(const int32_t *values);
    /* Instead of that, if its size does not follow from the values alone. */
    mg_estimate (*estimate)(const mg_dungeon *dungeon);

    /* What `floors=0` means, if not endless. */
    int32_t (*floor_count)(const mg_dungeon *dungeon);

    /* Must leave the walkable cells as one region, which mg_connect can see to. */
    mg_status (*generate)(mg_level *level);
};
