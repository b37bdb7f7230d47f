/* Finds a cheap way through a window, among those that have few legs. */
#pragma once

#include "dungeon/graph/flood.h"

/* A way with more would hardly fit in a level. */
enum { MG_MOST_LEGS = 2048 };

/* A place where a way may begin or end. */
typedef struct {
    mg_point at;
    int32_t side; /* The direction in which a way leaves it without a bend. */
    int32_t cost;
    int32_t port;
} mg_terminal;

typedef struct {
    mg_terminal *items;
    int32_t count;
    size_t capacity;
} mg_terminals;

typedef struct {
    mg_flood flood;                /* With all that is in the way, and no seeds. */
    mg_terminals sources, targets; /* Neither is empty, and none is blocked. */

    int32_t ports[2];                   /* Of the source and the target of the way that was found. */
    int32_t leg_count;                  /* 0 if it ends where it begins. */
    mg_point corners[MG_MOST_LEGS + 1]; /* From the source on. */

    mg_bounds round_sources;
    mg_point trail[MG_MOST_LEGS + 1];
} mg_line_search;

/* Whether it finds a way whose steps, bends and terminals cost no more than the limit. With INT32_MAX it
 * finds one if there is any. */
bool mg_search_lines(mg_line_search *search, int32_t limit);

/* For a caller that spreads the flood itself, and then picks a target that the last wave reached. */
void mg_seed_lines(mg_line_search *search);
bool mg_trace_lines(mg_line_search *search, const mg_terminal *target);
