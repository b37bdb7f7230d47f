/* The characters of one prefab file, before the legend gives them meaning. */
#pragma once

#include "base/asset.h"
#include "content/faults.h"

enum { MG_REXPAINT_MAX_INFLATED = 64 << 20 };

typedef struct {
    int32_t width, height;
    int32_t *characters;  /* Row-major. Short rows are padded with spaces. */
    int32_t *below;       /* If the file has layers, the character that each one covers; else NULL. */
    int32_t lines_before; /* In a file of several. */
    /* What only other editors' files have. Each may be NULL. */
    const char **properties;              /* By cell, those of its entity if it has any of its own. */
    struct mg_painted_tile *entity_tiles; /* By cell. */
    struct mg_painted_plane *planes;      /* From the bottom up. */
} mg_drawing;

/* Where a cell of a prefab lies in the drawing that it is being made from. */
static inline int32_t mg_drawn_cell(const mg_drawing *drawing, const mg_prefab *prefab, int32_t cell)
{
    return (prefab->margin.y + cell / prefab->width) * drawing->width + prefab->margin.x +
           cell % prefab->width;
}

/* A text file, or the lines of one prefab in it. */
typedef struct {
    mg_asset text;
    int32_t lines_before;
} mg_text_part;

/* Cuts off the next run of lines that are not blank. False if there is none. */
bool mg_text_next_part(mg_text_part *rest, mg_text_part *part);

bool mg_drawing_from_text(const mg_text_part *part, mg_arena *arena, mg_drawing *drawing, mg_faults *faults);
bool mg_drawing_from_rexpaint(const mg_asset *file, mg_arena *arena, mg_drawing *drawing, mg_faults *faults);

/* Fills the drawing with spaces. */
bool mg_drawing_open(mg_drawing *drawing, int32_t width, int32_t height, mg_arena *arena, mg_faults *faults);

/* Trims the blank margins, looks up each character and measures the shape. The cells go in `arena`. */
bool mg_drawing_to_prefab(const mg_drawing *drawing, const mg_pack *pack, mg_arena *arena, mg_arena *scratch,
                          mg_prefab *prefab, mg_faults *faults);

/* Fills in all that follows `under`. False if memory runs out. */
bool mg_prefab_measure(mg_prefab *prefab, const mg_pack *pack, mg_arena *arena, mg_arena *scratch);
