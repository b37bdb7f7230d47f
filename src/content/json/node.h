/* JSON values that know where they stand, so that a fault can give the path, the line and the column. */
#pragma once

#include "base/asset.h"
#include "content/faults.h"

enum { MG_NAME_MAX_BYTES = 64 };

typedef struct {
    const mg_asset *file; /* The text that was parsed; NULL for the body of a request. */
    mg_faults *faults;
    /* Of the pack that it belongs to, which may be one that the pack being read extends. */
    const struct mg_pack_files *files; /* NULL for the body of a request. */
    bool *claimed;                     /* For each file, whether a section has read it. */
    const char *pack_name;             /* NULL for the pack being read. */
    size_t depth; /* 0 for the pack being read, 1 for the one that it extends, and so on. */
} mg_document;

typedef struct mg_node {
    json_t *value; /* NULL if it is absent or null. */
    const mg_document *document;
    const struct mg_node *parent;
    const char *key; /* NULL in an array. At the root, what paths begin with. */
    size_t index;
} mg_node;

typedef struct {
    mg_node *items;
    size_t count;
} mg_nodes;

/* The caller releases the result. NULL after a fault. */
json_t *mg_document_parse(const mg_document *document);

/* Records a fault that begins with the node's place, and returns false. */
bool mg_node_fault(const mg_node *node, mg_status status, const char *format, ...) MG_PRINTF(3, 4);
/* For what is legal but cannot be meant. Only `mapgen check` hears it. */
void mg_node_warning(const mg_node *node, const char *format, ...) MG_PRINTF(2, 3);
/* What a fault at the node would begin with, for one that is found later. NULL if memory runs out. */
const char *mg_node_place(const mg_node *node, mg_arena *arena);
void mg_node_path(const mg_node *node, mg_error *path);

/* Whether it is `comment`, `description`, or begins with `_` or `$`. */
bool mg_key_is_remark(const char *key);
/* Matches the key in any letter case. */
mg_node mg_node_member(const mg_node *object, const char *key);
/* Steps through an object: `for (mg_node member = {0}; mg_node_next_member(object, &member);)`. */
bool mg_node_next_member(const mg_node *object, mg_node *member);

/* A list is an array, or one value that stands for an array of one, or absent and so empty. */
size_t mg_node_length(const mg_node *list);
mg_node mg_node_item(const mg_node *list, size_t index);

/* Each of these returns false after a fault. `keys` and `choices` end with NULL. */
bool mg_node_is_object(const mg_node *node, const char *const *keys);
bool mg_node_has_at_most(const mg_node *node, size_t count, size_t limit, const char *things);
/* These leave the result alone if the node is absent. */
bool mg_node_integer(const mg_node *node, int32_t min, int32_t max, int32_t *value);
bool mg_node_boolean(const mg_node *node, bool *value);
/* `#rrggbb` or `#rgb`. */
bool mg_node_color(const mg_node *node, int32_t *color);
/* `[low, high]`, both included, or one integer for both. A null end is `min` or `max`. */
bool mg_node_range(const mg_node *node, int32_t min, int32_t max, int32_t *low, int32_t *high);
/* A number from 0 to `max`, in thousandths. What is above 0 never rounds to 0. */
bool mg_node_thousandths(const mg_node *node, int32_t max, int32_t *value);
/* Letter case, '_' and '-' do not matter: flip_x is FlipX. */
bool mg_node_choice(const mg_node *node, const char *const *choices, int *index);
/* A copy in the arena, with its accents composed. Unlike the two above, it refuses an absent node. */
bool mg_node_name(const mg_node *node, mg_arena *arena, const char **name);

/* Of what the value says, whatever its layout, its remarks and the order of its keys. */
uint64_t mg_node_hash(const mg_node *node, uint64_t seed);
