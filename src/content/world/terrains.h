/* The "terrains" of a pack's world: its legend, and the rules by which some of them are painted. */
#pragma once

#include "content/world/habitat.h"

enum { MG_MAX_TERRAIN_RULES = 512, MG_MAX_PATCH_SIZE = 100000 };

typedef struct {
    uint8_t terrain;
    mg_habitat habitat;
    int32_t patch_size; /* In cells; 0 if it covers all the ground that matches. */
    int32_t share;      /* Of that ground, in thousandths of a percent. */
    uint64_t stream;    /* From its name, so that other entries do not move it. */
} mg_terrain_rule;

/* It comes first among the world's sections, and makes the pack's mg_content. */
void mg_terrains_read(const mg_section *section);

/* Adds to the world's legend, moving the colour if it is taken. False after a fault. */
bool mg_terrain_add(const mg_section *section, const mg_node *node, mg_legend_entry entry, uint8_t *id);

/* A colour for what has a name and was given none. */
uint32_t mg_color_of_name(const char *name);
/* One character, in the arena. It leaves the result alone if the node is absent. */
bool mg_glyph_read(const mg_node *node, mg_arena *arena, const char **glyph);
