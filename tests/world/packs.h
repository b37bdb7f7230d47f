/* Worlds with a pack of their own, and what the tests ask of their maps. */
#pragma once

#include "worlds.h"

#define HEATH "{'name': 'heath', 'on': ['field', 'hills'], 'patches': {'size': 40, 'share': 30}}"
#define HENGE                                                                                           \
    "{'kind': 'henge', 'rows': ['O,O,O,O', ',,,,,,,', 'O,,c,,O', ',,,,,'], 'on': ['field', 'forest'], " \
    "'spacing': 90,"                                                                                    \
    " 'transforms': ['rotate', 'flip_x']}"
#define IRON "{'type': 'iron', 'on': 'land', 'density': 30, 'cluster': {'count': [2, 6], 'radius': 3}}"

/* It uses every key. */
extern const char rich[];

/* From the members of `world`, with ' for ". */
mg_world with(int preset, uint64_t seed, const char *members);

const char *name_at(const mg_map *map, int64_t x, int64_t y);
bool is_named(const mg_map *map, int64_t x, int64_t y, const char *name);
bool holds(const mg_map *map, int64_t x, int64_t y);
/* The same for any order, of what lies in the window. */
uint64_t sum_places(const mg_place *places, size_t count, const mg_map *window);
int64_t distance2_to_nearest(const mg_world *world, const char *kind);
int64_t distance2_to_cell(const mg_map *map, const char *name);
