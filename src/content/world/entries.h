/* What the entries of a world's sections have in common. */
#pragma once

#include "content/section.h"

/* Checks an entry's keys, of which the first holds its name, and copies that. False after a fault. */
bool mg_entry_open(const mg_section *section, const mg_node *entry, const char *const *keys,
                   const char **name);

/* The same, and it is a fault if an entry before this one has its name. */
bool mg_entry_open_once(const mg_section *section, mg_nodes entries, size_t index, const char *const *keys,
                        const char **name);

/* Names an entry's random stream, in any letter case. */
uint64_t mg_entry_stream(const char *section, const char *name);

typedef struct {
    const char **items;
    size_t count;
} mg_words;

/* A list of up to `limit` strings of up to `max_bytes`, which may be empty ones. False after a fault. */
bool mg_words_read(const mg_node *list, size_t limit, size_t max_bytes, mg_arena *arena, mg_words *words);
