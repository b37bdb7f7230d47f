/* Flattens an editor's layers and objects into one character a cell. Tiles are painted first, from the bottom
 * layer up; then the blanks are filled; then the objects are placed. */
#pragma once

#include "content/editors/import.h"

/* What a tile means. One that is only presumed to be walkable, such as a torch, opens no wall below it. */
typedef struct {
    int32_t character;
    enum { MG_COVERS_NOTHING, MG_COVERS_GROUND, MG_COVERS_ALL } covers;
} mg_paint;

/* For a name that is looked up, or else added as `kind`. */
mg_paint mg_paint_named(mg_glossary *glossary, const char *name, mg_symbol_kind kind, int32_t color);
void mg_paint_cell(const mg_glossary *glossary, const mg_drawing *drawing, int32_t cell, mg_paint paint);

/* Where no floor was painted, what is blank is floor. */
void mg_fill_blanks(mg_glossary *glossary, const mg_drawing *drawing);

/* In pixels from the drawing's north-west corner. */
typedef struct {
    int64_t x, y, width, height;
    mg_point cell_size;
} mg_object_box;

enum { MG_NOT_PLACED = -1 };

/* A tile fills the cells of the box. An entity or a mark stands in the middle one. `entity_cell` receives the
 * cell of an entity that may appear, or else MG_NOT_PLACED. False after a fault. */
bool mg_place_object(mg_import *import, const char *name, int32_t character, mg_object_box box,
                     int32_t *entity_cell);

/* Whether a character is an entity or a mark, which stands on a tile. */
bool mg_stands(const mg_glossary *glossary, int32_t character);

/* Tells `mapgen check` that an object at that cell is left out. */
void mg_warn_of_object(const mg_import *import, const char *name, mg_object_box box, const char *reason);
