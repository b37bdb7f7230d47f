#include "packs.h"

#include <string.h>

static mg_arena arena, level_arena;
static mg_error error;

__attribute__((destructor)) static void empty_arenas(void)
{
    mg_arena_reset(&arena, 0);
    mg_arena_reset(&level_arena, 0);
}

mg_arena *test_arena(void)
{
    return &arena;
}

json_t *json_of(const char *text)
{
    char *copy = mg_arena_text(&arena, text);
    ck_assert_ptr_nonnull(copy);
    for (char *at = copy; (at = strchr(at, '\''));)
        *at = '"';
    json_error_t problem;
    json_t *value = json_loads(copy, JSON_DECODE_ANY, &problem);
    EXPECT(value, "%s: %.200s", problem.text, copy);
    return value;
}

static mg_status read_json(const char *json, const mg_pack **pack)
{
    json_t *value = json_of(json);
    mg_status status = mg_pack_from_json(value, &arena, pack, &error);
    json_decref(value);
    return status;
}

const mg_pack *pack_of(const char *json)
{
    const mg_pack *pack = NULL;
    ASSERT_OK(read_json(json, &pack));
    return pack;
}

const mg_pack *pack_of_files(const mg_pack_files *files)
{
    mg_faults faults = {.error = &error};
    const mg_pack *pack = mg_pack_from_files(files, NULL, &arena, &faults);
    ASSERT_OK(faults.status);
    return pack;
}

const mg_pack *builtin(const char *name)
{
    const mg_pack *pack = NULL;
    ASSERT_OK(mg_pack_builtin(name, &arena, &pack, &error));
    return pack;
}

const char *refusal_of(const char *json, mg_status status)
{
    const mg_pack *pack = NULL;
    EXPECT(read_json(json, &pack) == status, "another status for %.200s: %s", json, error.detail);
    return error.detail;
}

const char *refusal_of_files(const mg_pack_files *files, mg_status status)
{
    mg_faults faults = {.error = &error};
    mg_pack_from_files(files, NULL, &arena, &faults);
    EXPECT(faults.status == status, "status %d: %s", faults.status, error.detail);
    return error.detail;
}

const verdict *judged(const char *query, const mg_pack *pack, uint64_t seed)
{
    static verdict result;
    mg_dungeon request = request_from(query, seed);
    request.pack = pack ? pack : request.pack;
    judge(&request, &level_arena, &result);
    EXPECT(!result.fault, "%s: %s", request_text(&request), result.fault);
    return &result;
}

const char *refusal_of_level(const char *query, const mg_pack *pack)
{
    const verdict *result = judged(query, pack, 1);
    EXPECT(result->status == MG_IMPOSSIBLE, "%s: status %d", query, result->status);
    return result->error.detail;
}

const mg_map *level_of(const char *query, const mg_pack *pack, uint64_t seed)
{
    const verdict *result = judged(query, pack, seed);
    EXPECT(result->status == MG_OK, "%s, seed %d: %s", query, (int)seed, result->error.detail);
    return &result->map;
}

const mg_legend_entry *tile_at(const mg_map *map, int32_t x, int32_t y)
{
    return &map->legend->entries[map->tiles[y * map->width + x]];
}

const char *text_of(const mg_map *map)
{
    enum { LONGEST_GLYPH = 4 };
    char *text = MG_TAKE(&arena, char, (map->width * LONGEST_GLYPH + 1) * map->height + 1);
    ck_assert_ptr_nonnull(text);
    char *end = text;
    for (int32_t y = 0; y < map->height; y++) {
        for (int32_t x = 0; x < map->width; x++)
            end = stpcpy(end, tile_at(map, x, y)->glyph);
        end = stpcpy(end, "\n");
    }
    return text;
}

size_t count_rooms(const mg_map *map, const char *type)
{
    size_t count = 0;
    for (size_t i = 0; i < map->room_count; i++)
        count += strcmp(map->rooms[i].type, type) == 0;
    return count;
}

size_t count_entities(const mg_map *map, const char *type)
{
    size_t count = 0;
    for (size_t i = 0; i < map->entity_count; i++)
        count += strcmp(map->entities[i].type, type) == 0;
    return count;
}

void expect_in(const char *text, const char *part)
{
    ck_assert_msg(strstr(text, part), "\"%s\" is not in \"%s\"", part, text);
}
