/* A graph is checked as it is read, so one that has been read can be laid out and played. */
#pragma once

#include "content/graph/graph.h"
#include "content/section.h"

enum { MG_PACK_MAX_GRAPHS = 256 };

MG_MUST_USE mg_status mg_graph_from_json(json_t *value, mg_arena *arena, const mg_graph **graph,
                                         mg_error *error);

/* The section `graphs`. */
void mg_graphs_read(const mg_section *section);

/* The one with that name in any letter case. */
MG_MUST_USE mg_status mg_pack_graph(const mg_pack *pack, const char *name, const mg_graph **graph,
                                    mg_error *error);
