/* The inside of the pack reader. A pack and those that it extends form a chain of manifests. */
#pragma once

#include "content/section.h"

enum { MG_PACK_MAX_CHAIN = 8 };

struct mg_reader {
    mg_arena *scratch;
    mg_faults *faults;
    const mg_pack_context *context;
    mg_node manifests[MG_PACK_MAX_CHAIN]; /* The pack that extends no other comes first. */
    size_t count;
    size_t borrowed; /* So many of the first come from the preset's pack, and give the levels nothing. */
    json_t *parsed;  /* An array that owns every document. */
};

/* Fills the chain, from a folder's files or else from the object in a request. False after a fault. */
bool mg_chain_open(mg_reader *reader, const mg_pack_files *files, json_t *object, mg_pack *pack);

/* The node itself or, if it is the name of a .json file, what that holds. Absent after a fault. */
mg_node mg_reader_follow(mg_reader *reader, const mg_node *node);
/* Parses a file of the document's pack, whose faults are reported under `key`. Absent after a fault. */
mg_node mg_reader_parse(mg_reader *reader, const mg_document *owner, size_t index, const char *key);
/* The place of the file that a string names. False after a fault. */
bool mg_reader_find_file(const mg_node *path, size_t *index);
