/* The "legend" of a pack. */
#pragma once

#include "content/section.h"
#include "map/tile.h"

enum { MG_NO_COLOR = -1 };

/* One entry as it was written, with the defaults for its name and kind filled in. */
typedef struct {
    mg_node node;
    int32_t character;
    mg_symbol_kind kind;
    const char *name;
    int32_t color; /* Or MG_NO_COLOR. */
    int32_t chance;
    const char *properties;
    bool has_movement;
    const char *layers[MG_PACK_MAX_LAYERS];
    size_t layer_count;
} mg_definition;

/* In the order of mg_symbol_kind, and ending with NULL. */
extern const char *const mg_symbol_kind_names[];

/* What a pack's own ground, building or door starts from. It has no glyph yet. */
mg_legend_entry mg_blank_tile(mg_symbol_kind kind, const char *name);
/* NULL if the legend lacks the character. */
const mg_symbol *mg_symbol_of(const mg_pack *pack, int32_t character);

/* `member` is a member of the legend. False if it has no usable character; other faults leave defaults. */
bool mg_definition_read(const mg_node *member, mg_arena *arena, mg_definition *definition);

/* Fills the pack's legend, symbols, floor and wall. If they cannot be used, that is fatal. */
void mg_legend_read(const mg_section *section);
