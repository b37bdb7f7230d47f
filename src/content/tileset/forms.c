#include "content/tileset/forms.h"

#include "base/numbers.h"
#include "map/autotile.h"

#include <string.h>

enum { SIZE = MG_SPRITE_SIZE, HALF = SIZE / 2 };

/* An outline's drawing has one strip for all its edges, or these three. */
enum { STRIP_NORTH, STRIP_SIDE, STRIP_SOUTH, STRIP_COUNT };

/* The five tiles from which quarters are cut. */
enum { ALONE, UPRIGHT, ACROSS, CROSSING, SURROUNDED, QUARTER_TILES };

/* Quarters meet above the middle, which leaves the lower ones room for the face of a wall. */
enum { UPPER_QUARTER_HEIGHT = 5 };

/* Clockwise from the north-east, like the corners in a cluster's index. */
static const struct {
    unsigned upright, across, diagonal;
    bool east, south;
} corners[] = {
    {MG_NORTH, MG_EAST, MG_NORTH_EAST, true, false},
    {MG_SOUTH, MG_EAST, MG_SOUTH_EAST, true, true},
    {MG_SOUTH, MG_WEST, MG_SOUTH_WEST, false, true},
    {MG_NORTH, MG_WEST, MG_NORTH_WEST, false, false},
};

/* Lengths are in half pixels, so that the middle of a pixel is a whole number. */
typedef struct {
    int depth;
    bool level; /* The edge runs more east to west than north to south. */
} edge_distance;

static edge_distance distance_at_corner(unsigned mask, int corner, int dx, int dy)
{
    bool open_upright = !(mask & corners[corner].upright);
    bool open_across = !(mask & corners[corner].across);
    if (open_upright && open_across) {
        /* A bend sweeps across the whole tile if it can, so that a staircase of cells reads as a slope. */
        unsigned opposite = corners[corner ^ 2].upright | corners[corner ^ 2].across;
        int radius = (mask & opposite) == opposite ? 2 * SIZE : SIZE;
        int in_x = radius - dx, in_y = radius - dy;
        if (in_x > 0 && in_y > 0)
            return (edge_distance){radius - (int)mg_isqrt(in_x * in_x + in_y * in_y) - 1, in_y >= in_x};
    }
    if (open_upright && (!open_across || dy <= dx))
        return (edge_distance){dy, true};
    if (open_across)
        return (edge_distance){dx, false};
    if (!(mask & corners[corner].diagonal))
        return (edge_distance){(int)mg_isqrt(dx * dx + dy * dy), dy >= dx};
    return (edge_distance){2 * SIZE, true};
}

static mg_strip_point trace_rounded(unsigned mask, int x, int y)
{
    edge_distance nearest = {2 * SIZE, true};
    bool south = false;
    for (int corner = 0; corner < 4; corner++) {
        int dx = 2 * (corners[corner].east ? SIZE - 1 - x : x) + 1;
        int dy = 2 * (corners[corner].south ? SIZE - 1 - y : y) + 1;
        edge_distance distance = distance_at_corner(mask, corner, dx, dy);
        if (distance.depth < nearest.depth) {
            nearest = distance;
            south = corners[corner].south;
        }
    }
    int column = nearest.level ? (south ? STRIP_SOUTH : STRIP_NORTH) * SIZE + x : STRIP_SIDE * SIZE + y;
    return (mg_strip_point){(int8_t)mg_floor_div(nearest.depth, 2), (uint8_t)column};
}

/* What is one cell wide cuts straight across a bend, so that a staircase is a diagonal, not a wriggle. */
static mg_strip_point trace_point(unsigned mask, int x, int y)
{
    for (int corner = 0; corner < 4; corner++) {
        if (mask != (corners[corner].upright | corners[corner].across))
            continue;
        int dx = corners[corner].east ? SIZE - 1 - x : x, dy = corners[corner].south ? SIZE - 1 - y : y;
        int along =
            (dx - dy + 2 * SIZE) * 2 / 3 % SIZE; /* Steps along a diagonal are shorter by about this. */
        return (mg_strip_point){(int8_t)MG_MIN(dx + dy, SIZE - 1 - dx - dy),
                                (uint8_t)(STRIP_SIDE * SIZE + along)};
    }
    return trace_rounded(mask, x, y);
}

void mg_trace_outlines(mg_outlines *outlines)
{
    for (int piece = 0; piece < MG_BLOB_COUNT; piece++)
        for (int i = 0; i < MG_SPRITE_PIXELS; i++)
            outlines->blobs[piece][i] = trace_point(mg_blob_masks[piece], i % SIZE, i / SIZE);
}

static void wrap_strip(const mg_artwork *drawing, const mg_strip_point *points, const uint8_t *fill,
                       uint8_t *sprite)
{
    bool one_strip = drawing->width == SIZE;
    const int32_t height = drawing->height;
    for (int i = 0; i < MG_SPRITE_PIXELS; i++) {
        mg_strip_point point = points[i];
        if (point.depth >= height)
            sprite[i] = fill[i];
        else if (point.depth >= 0)
            sprite[i] = drawing->pixels[point.depth][one_strip ? point.column % SIZE : point.column];
    }
}

static const uint8_t *tile_row(const mg_artwork *drawing, int tile, int y)
{
    int columns = drawing->width / SIZE;
    return &drawing->pixels[tile / columns * SIZE + y][tile % columns * SIZE];
}

static void draw_tile(const mg_artwork *drawing, int tile, uint8_t *sprite)
{
    const uint8_t *row = tile_row(drawing, tile, 0);
    uint8_t whole[MG_SPRITE_PIXELS];
    for (int y = 0; y < SIZE; y++)
        memcpy(whole + y * SIZE, row + y * sizeof *drawing->pixels, SIZE);
    mg_overlay(sprite, whole, MG_SPRITE_PIXELS);
}

static void cut_quarters(const mg_artwork *drawing, unsigned mask, uint8_t *sprite)
{
    for (int corner = 0; corner < 4; corner++) {
        int tile = mask & corners[corner].diagonal ? SURROUNDED
                                                   : (mask & corners[corner].upright ? UPRIGHT : ALONE) +
                                                         (mask & corners[corner].across ? ACROSS : ALONE);
        int x = corners[corner].east ? HALF : 0;
        int top = corners[corner].south ? UPPER_QUARTER_HEIGHT : 0;
        int bottom = corners[corner].south ? SIZE : UPPER_QUARTER_HEIGHT;
        for (int y = top; y < bottom; y++)
            memcpy(sprite + y * SIZE + x, tile_row(drawing, tile, y) + x, HALF);
    }
}

/* The drawing's first tile, centred on each of the chosen corners to the north or to the south. */
static void draw_corner_pieces(const mg_artwork *drawing, unsigned chosen, bool south, uint8_t *sprite)
{
    for (int corner = 0; corner < 4; corner++) {
        if (!(chosen >> corner & 1) || corners[corner].south != south)
            continue;
        int x = corners[corner].east ? HALF : 0;
        int top = south ? HALF : 0;
        for (int y = 0; y < HALF; y++)
            mg_overlay(sprite + (top + y) * SIZE + x, tile_row(drawing, 0, HALF - top + y) + HALF - x, HALF);
    }
}

int32_t mg_form_count(mg_form form, const mg_artwork *drawing)
{
    bool whole = drawing->width % SIZE == 0 && drawing->height % SIZE == 0;
    int32_t tiles = whole ? drawing->width * drawing->height / MG_SPRITE_PIXELS : 0;
    bool strips = (drawing->width == SIZE || drawing->width == STRIP_COUNT * SIZE) && drawing->height <= SIZE;
    switch (form) {
    case MG_FORM_OUTLINE:
        return strips ? MG_BLOB_COUNT : 0;
    case MG_FORM_PATH:
        return strips || tiles == MG_LINK_COUNT ? MG_LINK_COUNT : 0;
    case MG_FORM_QUARTERS:
        return tiles == QUARTER_TILES ? MG_BLOB_COUNT : 0;
    case MG_FORM_CLUSTER:
        return tiles > 1 ? (tiles - 1) * MG_LINK_COUNT : 0;
    default:
        return tiles;
    }
}

void mg_form_compose(mg_form form, const mg_artwork *drawing, const uint8_t *fill,
                     const mg_outlines *outlines, uint8_t (*sprites)[MG_SPRITE_PIXELS])
{
    int32_t count = mg_form_count(form, drawing);
    if (form == MG_FORM_PATH && drawing->width * drawing->height == MG_LINK_COUNT * MG_SPRITE_PIXELS)
        form = MG_FORM_TILES;
    for (int32_t i = 0; i < count; i++) {
        uint8_t *sprite = sprites[i];
        switch (form) {
        case MG_FORM_TILES:
            draw_tile(drawing, i, sprite);
            break;
        case MG_FORM_OUTLINE:
            wrap_strip(drawing, outlines->blobs[i], fill, sprite);
            break;
        case MG_FORM_PATH:
            wrap_strip(drawing, outlines->blobs[mg_blob_index[mg_link_mask(i)]], fill, sprite);
            break;
        case MG_FORM_QUARTERS:
            cut_quarters(drawing, mg_blob_masks[i], sprite);
            break;
        case MG_FORM_CLUSTER:
            draw_corner_pieces(drawing, i % MG_LINK_COUNT, false, sprite);
            draw_tile(drawing, 1 + i / MG_LINK_COUNT, sprite);
            draw_corner_pieces(drawing, i % MG_LINK_COUNT, true, sprite);
            break;
        }
    }
}
