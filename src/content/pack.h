/* A pack: a legend and prefabs, read once and then immutable, so that threads can share it. */
#pragma once

#include "base/arena.h"
#include "base/status.h"
#include "map/rules.h"

#include <jansson.h>
#include <mapgen/map.h>

typedef struct mg_pack mg_pack;

/* Ends with NULL. */
extern const char *const mg_builtin_packs[];

/* Each builds the pack in the arena. A refusal names the first fault by file, line and column. */
MG_MUST_USE mg_status mg_pack_builtin(const char *name, mg_arena *arena, const mg_pack **pack,
                                      mg_error *error);
MG_MUST_USE mg_status mg_pack_from_folder(const char *path, mg_arena *arena, const mg_pack **pack,
                                          mg_error *error);
MG_MUST_USE mg_status mg_pack_from_json(json_t *object, mg_arena *arena, const mg_pack **pack,
                                        mg_error *error);

/* Of everything in the pack that can affect a map, and nothing else. */
uint64_t mg_pack_hash(const mg_pack *pack);

/* RuleTile rules, from a request or from a pack, which may have none (NULL). */
MG_MUST_USE mg_status mg_rules_from_json(json_t *value, mg_arena *arena, const mg_rules **rules,
                                         mg_error *error);
const mg_rules *mg_pack_rules(const mg_pack *pack);
uint64_t mg_rules_hash(const mg_rules *rules);
