/* A pack: a game's content, read once and then immutable, so that threads can share it. */
#pragma once

#include "base/arena.h"
#include "base/status.h"
#include "map/rules.h"

#include <jansson.h>
#include <mapgen/map.h>

typedef struct mg_pack mg_pack;
typedef struct mg_content mg_content;

/* Ends with NULL. */
extern const char *const mg_builtin_packs[];

#define MG_DEFAULT_WORLD_PACK "modern"
/* Before a name in a request, it means the built-in pack even if the user has one of that name. */
#define MG_BUILTIN_PREFIX "builtin:"

/* Each part has a hash of its own, so that a version holds only what its map uses. */
typedef enum {
    MG_PART_PREFABS, /* The legend, the prefabs and the rules. */
    MG_PART_LEVELS,  /* Whatever else any level may use. */
    MG_PART_GRAPHS,
    MG_PART_INTERIORS,
    MG_PART_WORLD,
    MG_PART_ART,
    MG_PART_COUNT
} mg_pack_part;

typedef struct {
    const char *name;
    const char *folder; /* NULL if it is built in. */
} mg_pack_source;

/* Where the packs that one extends are found, besides next to it and built in. NULL means all zeros. */
typedef struct {
    const char *const *folders; /* Folders of packs. */
    size_t folder_count;
    /* What a world with no `extends` builds on: the preset's pack, and what that builds on if it is such a
     * world too. One with no name is the default. */
    mg_pack_source presets[2];
} mg_pack_context;

/* Each builds the pack in the arena. A refusal names the first fault by file, line and column. */
MG_MUST_USE mg_status mg_pack_builtin(const char *name, mg_arena *arena, const mg_pack **pack,
                                      mg_error *error);
MG_MUST_USE mg_status mg_pack_from_folder(const char *path, const mg_pack_context *context, mg_arena *arena,
                                          const mg_pack **pack, mg_error *error);
MG_MUST_USE mg_status mg_pack_from_json(json_t *object, mg_arena *arena, const mg_pack **pack,
                                        mg_error *error);

/* NULL if it has no `world`, and extends no pack that has. */
const mg_content *mg_pack_world(const mg_pack *pack);
/* Whether it was read on top of the context's `presets`. */
bool mg_pack_extends_preset(const mg_pack *pack);

/* 0 if the pack does not have that part. */
uint64_t mg_pack_part_hash(const mg_pack *pack, mg_pack_part part);
/* Of the parts that every level uses: MG_PART_PREFABS and MG_PART_LEVELS. */
uint64_t mg_pack_hash(const mg_pack *pack);

/* What its `tileset` holds, or NULL. */
const struct mg_own_art *mg_pack_art(const mg_pack *pack);

/* RuleTile rules, from a request or from a pack, which may have none (NULL). */
MG_MUST_USE mg_status mg_rules_from_json(json_t *value, mg_arena *arena, const mg_rules **rules,
                                         mg_error *error);
const mg_rules *mg_pack_rules(const mg_pack *pack);
uint64_t mg_rules_hash(const mg_rules *rules);
