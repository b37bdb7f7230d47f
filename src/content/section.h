/* A section is one key of pack.json, such as `rules` or `world.sites`. To add one, write a function that
 * reads it, and give it a row in the table in sections.c. Its keys, `extends`, files of its own and its hash
 * then follow from the row. */
#pragma once

#include "content/files/files.h"
#include "content/json/node.h"

typedef struct mg_reader mg_reader;

/* What a section's function is handed. The JSON is released once the pack is read, so copy what is kept. */
typedef struct {
    mg_pack *pack;     /* With the sections of the rows above already read. */
    mg_arena *arena;   /* For what the pack keeps. */
    mg_arena *scratch; /* Freed once the pack is read. */
    mg_faults *faults;
    /* The section's value in each pack that has it: first the pack that is extended, last this one. Where a
     * pack gave the name of a .json file, it is what the file holds. */
    mg_nodes values;
    mg_nodes manifests; /* The top of every pack.json, in that order; absent for a folder that has none. */
    uint64_t *hash; /* Of the section's part of the pack. The JSON and any files read are added unasked. */
    mg_reader *reader;
} mg_section;

typedef struct {
    const char *group; /* The object that holds it, such as "world"; NULL at the top of pack.json. */
    const char *key;
    mg_pack_part part;
    void (*read)(const mg_section *section);
    bool always; /* It is read even if no pack has the key, provided that one has its group. */
} mg_section_row;

/* Ends with a row that has no key. */
extern const mg_section_row mg_sections[];

/* Zeroed memory that the pack keeps. NULL after a fault. */
static inline void *mg_section_take(const mg_section *section, size_t count, size_t size)
{
    void *items = mg_arena_zeroed(section->arena, count, size);
    if (!items)
        mg_fault_no_memory(section->faults);
    return items;
}

/* For a section that replaces an inherited one whole. */
static inline const mg_node *mg_section_value(const mg_section *section)
{
    return &section->values.items[section->values.count - 1];
}

/* For a section that is a list of objects, each named by its `name_key`. An entry takes the place of the
 * inherited one of its name; one with "remove": true removes it, or all of them if the name is "*". An item
 * may also be the name of a .json file of entries. More than `limit` is a fault. The result is in `scratch`.
 */
mg_nodes mg_section_entries(const mg_section *section, const char *name_key, size_t limit);
/* The same for a section that is an object, whose members are named by their keys. */
mg_nodes mg_section_members(const mg_section *section, size_t limit);

/* Reads the file that a string names, in the folder of the pack that wrote it, into `scratch`. The file is
 * added to the hash, and is no prefab unless `prefabs` names it. False after a fault. */
bool mg_section_file(const mg_section *section, const mg_node *path, mg_asset *file);
/* The same for a file by its place in `node->document->files`. */
bool mg_section_file_at(const mg_section *section, const mg_node *node, size_t index, mg_asset *file);
