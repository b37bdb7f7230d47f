/* Packs and levels written in a line or two. Everything lives in one arena, which is emptied at exit. */
#pragma once

#include "content/files/files.h"
#include "dungeon/verify.h"
#include "support/test.h"

/* `text` is a string literal. */
#define FILE_OF(name, text) ((mg_asset){name, (const unsigned char *)(text), sizeof(text) - 1})
#define FILES(...)                                                                                        \
    &(mg_pack_files)                                                                                      \
    {                                                                                                     \
        .files = (mg_asset[]){__VA_ARGS__}, .count = sizeof((mg_asset[]){__VA_ARGS__}) / sizeof(mg_asset) \
    }

mg_arena *test_arena(void);

/* JSON with ' for ". */
json_t *json_of(const char *text);

/* These abort the test if the pack is refused. */
const mg_pack *pack_of(const char *json);
const mg_pack *pack_of_files(const mg_pack_files *files);
const mg_pack *builtin(const char *name);

/* The message, which the next call replaces. They abort the test on another status. */
const char *refusal_of(const char *json, mg_status status);
const char *refusal_of_files(const mg_pack_files *files, mg_status status);
const char *refusal_of_level(const char *query, const mg_pack *pack);

/* A sound level or a clear refusal, which the next call replaces. */
const verdict *judged(const char *query, const mg_pack *pack, uint64_t seed);

/* A level that the verifier has passed, which the next call replaces. */
const mg_map *level_of(const char *query, const mg_pack *pack, uint64_t seed);

const mg_legend_entry *tile_at(const mg_map *map, int32_t x, int32_t y);
/* Its glyphs, with '\n' after each row. */
const char *text_of(const mg_map *map);
size_t count_rooms(const mg_map *map, const char *type);
size_t count_entities(const mg_map *map, const char *type);

void expect_in(const char *text, const char *part);
