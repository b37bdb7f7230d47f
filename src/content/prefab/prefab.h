/* What a pack holds, as the generators see it. */
#pragma once

#include "content/pack.h"
#include "content/prefab/transform.h"

enum {
    MG_PACK_MAX_LAYERS = 8,
    MG_PACK_MAX_SYMBOLS = 240,
    MG_PACK_MAX_PREFABS = 4096,
    MG_PACK_MAX_CELLS = 1 << 22,
    MG_PREFAB_MAX_SIDE = 1024,
    MG_GROUP_UNLIMITED = INT32_MAX,
    MG_NO_CELL = -1,
};

typedef enum {
    MG_SYMBOL_GROUND,
    MG_SYMBOL_BUILDING,
    MG_SYMBOL_DOOR,
    MG_SYMBOL_TRAP,
    MG_SYMBOL_ACTOR,
    MG_SYMBOL_START,
    MG_SYMBOL_EXIT,
    MG_SYMBOL_EMPTY,
    MG_SYMBOL_SOCKET, /* Wall in which a door may go. */
} mg_symbol_kind;

/* What one character of a drawing means. */
typedef struct {
    int32_t character;
    mg_symbol_kind kind;
    uint8_t tile;           /* The floor, under a trap, an actor, the start or the exit. */
    uint8_t chance;         /* In percent, that a trap or an actor appears. */
    uint32_t movement;      /* The tile's. */
    const char *entity;     /* The type of a trap or an actor, else NULL. */
    const char *properties; /* That entity's, as the text of a JSON object; or NULL. */
} mg_symbol;

/* A bit for each side of a prefab as it is drawn. */
enum { MG_SIDE_TOP = 1, MG_SIDE_RIGHT = 2, MG_SIDE_BOTTOM = 4, MG_SIDE_LEFT = 8, MG_ALL_SIDES = 15 };
enum { MG_SIDE_COUNT = 4 };

/* The part that a prefab plays, from its group's tags. Each has one of these bits. */
enum {
    MG_ROLE_START = 1,   /* Tagged start or, in a pack without that tag, holding the start. */
    MG_ROLE_EXIT = 2,    /* Likewise. */
    MG_ROLE_VAULT = 4,   /* Tagged vault. */
    MG_ROLE_BOSS = 8,    /* Tagged boss. */
    MG_ROLE_REWARD = 16, /* Tagged treasure or shop. */
    MG_ROLE_PLAIN = 32,
    MG_ROLES_ORDINARY = MG_ROLE_BOSS | MG_ROLE_REWARD | MG_ROLE_PLAIN,
    MG_ROLES_ALL = MG_ROLE_START | MG_ROLE_EXIT | MG_ROLE_VAULT | MG_ROLES_ORDINARY,
};

/* The two ways in which a walkable cell may be sealed. */
enum {
    MG_SEALED_FROM_FLOOR = 1,   /* It is not in the largest region, which is all that a room has. */
    MG_SEALED_FROM_OUTSIDE = 2, /* It cannot be reached from round the prefab, as a building's floor must. */
};

/* How one movement layer lies in a prefab. */
typedef struct {
    int32_t cells;
    int32_t cut_off; /* A cell outside the layer's largest region, or MG_NO_CELL. */
    uint8_t narrow;  /* The sides of which it holds half or less. */
    uint8_t shut;    /* The sides whose middle it does not hold. */
    uint8_t broken;  /* The sides along which it is not one unbroken run. */
} mg_layer_shape;

typedef struct {
    const char *file;
    mg_point margin; /* Blank columns and lines that the file has before the first cell. */
    int32_t group;
    unsigned role;
    int32_t width, height;
    const uint8_t *cells; /* Indices into the pack's symbols, row-major. */
    const uint8_t *under; /* For each cell, a tile drawn below its entity or mark, or else 0. May be NULL. */
    const char *const *properties; /* Read it with mg_own_properties. */
    struct mg_painting *painting;  /* Or NULL. */
    const uint8_t *seals;          /* For each cell, its MG_SEALED_ bits. NULL if none has any. */
    int32_t start, exit;           /* The first cell of each kind, or MG_NO_CELL. */
    int32_t floor_box[2]; /* Opposite corners of the box round what is walkable but no door, or MG_NO_CELL. */
    int32_t sealed;       /* A walkable or empty cell that cannot be reached from outside, or MG_NO_CELL. */
    uint8_t backs;        /* The sides that can stand against a wall without blocking or sealing anything. */
    bool has_sockets;
    mg_layer_shape layers[MG_PACK_MAX_LAYERS];
} mg_prefab;

/* One entry of "prefabs". Its prefabs are sorted by content, so that file names never affect a map. */
typedef struct {
    const char *name; /* Such as prefabs[2], for messages. */
    int32_t first, count;
    int32_t weight; /* Of each prefab, in thousandths. */
    int32_t min, max;
    uint8_t transforms; /* The transform bits that may be set. */
    bool lists_transforms;
    const char **tags; /* In lower case. */
    size_t tag_count;
} mg_group;

struct mg_pack {
    mg_legend legend;    /* mg_dungeon_legend's tiles, then the pack's own in order of name. */
    uint8_t floor, wall; /* The tiles that '.' and '#' mean, if they are still ground and building. */
    mg_symbol *symbols;  /* In order of character. */
    const struct mg_legend_match *matches; /* What other editors' files may call them. */
    size_t match_count;
    mg_prefab *prefabs;
    mg_group *groups;
    int32_t symbol_count, prefab_count, group_count;
    unsigned roles; /* Those that its prefabs have. */
    const mg_rules *rules;
    const struct mg_spawns *spawns;
    struct mg_decor *decor;
    const struct mg_graph *graphs;
    size_t graph_count;
    uint64_t
        under_hash; /* Of the tiles under its entities, which generation 1 ignores. 0 if there is none. */
    uint64_t names_hash; /* Of what its prefabs are called, which a level's rooms say but its cells do not. */
    const struct mg_own_art *art;
    struct mg_room_art *room_art; /* NULL if no prefab has a painting. */

    mg_content *world;

    struct mg_interiors *interiors; /* NULL if it has none. */

    uint64_t hashes[MG_PART_COUNT];
    bool extends_preset; /* It has a world and no `extends`, so it is read once for each preset's pack. */
};

static inline const mg_legend *mg_pack_legend(const mg_pack *pack)
{
    return &pack->legend;
}

/* The properties of the entity on a cell, if it has others than its symbol's; else NULL. */
static inline const char *mg_own_properties(const mg_prefab *prefab, int32_t cell)
{
    return prefab->properties ? prefab->properties[cell] : NULL;
}

bool mg_group_has_tag(const mg_group *group, const char *tag);

/* The cells along one side, which is the index of its bit. */
typedef struct {
    int32_t first, step, length;
} mg_edge;

mg_edge mg_prefab_edge(const mg_prefab *prefab, int side);

/* A prefab after a transform. */
typedef struct {
    const mg_prefab *prefab;
    unsigned transform;
    int32_t width, height;
    int32_t origin, step_x, step_y; /* Its cell x, y is the prefab's origin + x * step_x + y * step_y. */
} mg_view;

mg_view mg_prefab_view(const mg_prefab *prefab, unsigned transform);
/* The same for any grid. It has no `prefab`. */
mg_view mg_view_of_size(int32_t width, int32_t height, unsigned transform);
/* Where a cell of the prefab, and a set of its sides, lie in the view. */
mg_point mg_view_locate(const mg_view *view, int32_t cell);
unsigned mg_view_sides(const mg_view *view, unsigned sides);

/* The prefab's cell that lies there in the view. */
static inline int32_t mg_view_cell(const mg_view *view, int32_t x, int32_t y)
{
    return view->origin + x * view->step_x + y * view->step_y;
}

static inline uint8_t mg_view_at(const mg_view *view, int32_t x, int32_t y)
{
    return view->prefab->cells[mg_view_cell(view, x, y)];
}
