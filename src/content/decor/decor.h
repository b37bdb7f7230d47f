/* A pack's "decor": what the decor pass lays across a level, and how it furnishes rooms. */
#pragma once

#include "content/spawns/spawns.h"
#include "map/tile.h"

enum { MG_DECOR_MAX_FEATURES = 32, MG_DECOR_MAX_ROOMS = 64, MG_DECOR_MAX_FURNITURE = 16 };
enum { MG_FEATURE_MAX_SIZE = 32, MG_LIGHT_MAX_RANGE = 100 };

/* An index into the decor's legend. Plain wall is never decor, so its id means none. */
typedef uint8_t mg_decor_tile;
enum { MG_NO_DECOR = MG_TILE_WALL };

typedef enum {
    MG_FEATURE_PATCH,
    MG_FEATURE_STREAM,
    MG_FEATURE_SCATTER,
    MG_FEATURE_WALLS,
    MG_FEATURE_PASSAGES
} mg_feature_shape;

/* Something that lies across a level with no regard for its rooms. */
typedef struct {
    mg_feature_shape shape;
    mg_decor_tile tile, edge, bridge;
    int32_t cover;       /* Thousandths of a percent of the floor, at decor=100. */
    int32_t density;     /* Percent of its cells that a walkable one covers. */
    mg_spawn_range size; /* Cells across. */
    mg_spawn_range floors;
} mg_decor_feature;

typedef enum {
    MG_SPOT_WALL,
    MG_SPOT_CORNER,
    MG_SPOT_ANYWHERE,
    MG_SPOT_MIDDLE,
    MG_SPOT_AROUND,
    MG_SPOT_PILLARS,
    MG_SPOT_ROWS,
    MG_SPOT_AISLE,
    MG_SPOT_INSIDE,
} mg_decor_spot;

typedef struct {
    mg_decor_tile tile;
    mg_decor_spot spot;
    mg_spawn_range count;
    int32_t length; /* Of each run along a wall. */
} mg_decor_piece;

/* One way to furnish a room. */
typedef struct {
    int32_t weight; /* In thousandths. */
    mg_spawn_names types;
    mg_spawn_range area;
    mg_decor_tile floor;
    const mg_decor_piece *pieces;
    size_t piece_count;
} mg_decor_room;

typedef struct mg_decor {
    mg_legend legend;        /* The pack's, and then the decor's own tiles. */
    bool used[MG_MAX_TILES]; /* Only these join a level's legend. */
    mg_decor_tile wall, floor;
    const mg_decor_feature *features;
    const mg_decor_room *rooms;
    size_t feature_count, room_count;
    int32_t cover; /* Of all the features together, in percent. The work grows with it. */
} mg_decor;

/* The sections of the group "decor", in the order in which they must be read. */
void mg_decor_tiles_read(const mg_section *section);
void mg_decor_wall_read(const mg_section *section);
void mg_decor_floor_read(const mg_section *section);
void mg_decor_features_read(const mg_section *section);
void mg_decor_rooms_read(const mg_section *section);
