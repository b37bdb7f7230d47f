#include "world/memos.h"

#include "map/block.h"

#include <stddef.h>

typedef enum { ORIGIN, GROUND, CELLS, BOX } subject;

typedef struct {
    uint64_t seed, content;
    mg_rect rect;
    int32_t settings[MG_SETTING_COUNT];
    int32_t generation;
    int32_t subject;
} key;

/* Less any padding at the end. */
static const size_t key_size = offsetof(key, subject) + sizeof(int32_t);

static key key_of(const mg_survey *survey, subject what, mg_rect rect)
{
    key made = {.seed = survey->world->seed,
                .content = what == ORIGIN || what == GROUND ? 0 : survey->world->content->hash,
                .rect = rect,
                .generation = (int32_t)survey->world->generation,
                .subject = what};
    memcpy(made.settings, survey->world->settings, sizeof made.settings);
    return made;
}

static void *find(const mg_survey *survey, subject what, mg_rect rect)
{
    if (!survey->memo)
        return NULL;
    key sought = key_of(survey, what, rect);
    size_t size = 0;
    return survey->memo->find(survey->memo->context, &sought, key_size, survey->work.arena, &size);
}

static void keep(const mg_survey *survey, subject what, mg_rect rect, const void *value, size_t size)
{
    if (!survey->memo)
        return;
    key made = key_of(survey, what, rect);
    survey->memo->keep(survey->memo->context, &made, key_size, value, size);
}

/* A structure is kept as itself followed by the arrays that it points to. */
typedef struct {
    void *pointer; /* The address of the structure's pointer. */
    size_t size;
} part;

static size_t padded(size_t size)
{
    return (size + 63) & ~(size_t)63;
}

static void keep_parts(const mg_survey *survey, subject what, mg_rect rect, const void *head,
                       size_t head_size, const part *parts, size_t count)
{
    size_t total = padded(head_size);
    for (size_t i = 0; i < count; i++)
        total += padded(parts[i].size);
    mg_arena_mark mark = mg_arena_here(survey->work.arena);
    char *packed = MG_TAKE(survey->work.arena, char, total);
    if (!packed)
        return;
    memcpy(packed, head, head_size);
    size_t used = padded(head_size);
    for (size_t i = 0; i < count; used += padded(parts[i++].size)) {
        const void *array = NULL;
        memcpy(&array, parts[i].pointer, sizeof array);
        if (parts[i].size)
            memcpy(packed + used, array, parts[i].size);
    }
    keep(survey, what, rect, packed, total);
    mg_arena_rewind(survey->work.arena, mark);
}

static void point_at_parts(const char *packed, size_t head_size, const part *parts, size_t count)
{
    packed += padded(head_size);
    for (size_t i = 0; i < count; packed += padded(parts[i++].size)) {
        const char *array = parts[i].size ? packed : NULL;
        memcpy(parts[i].pointer, &array, sizeof array);
    }
}

bool mg_recall_origin(mg_survey *survey)
{
    const mg_position *origin = find(survey, ORIGIN, (mg_rect){0});
    if (origin)
        survey->origin = *origin;
    return origin;
}

void mg_remember_origin(const mg_survey *survey)
{
    keep(survey, ORIGIN, (mg_rect){0}, &survey->origin, sizeof survey->origin);
}

bool mg_recall_box(const mg_survey *survey, mg_rect name, mg_rect *box)
{
    const mg_rect *kept = find(survey, BOX, name);
    if (kept)
        *box = *kept;
    return kept;
}

void mg_remember_box(const mg_survey *survey, mg_rect name, mg_rect box)
{
    keep(survey, BOX, name, &box, sizeof box);
}

enum { GROUND_PARTS = 5 };

static part part_of_plane(mg_plane *plane)
{
    size_t count = (size_t)(plane->rect.height - 1) * plane->stride + plane->rect.width + MG_PLANE_SLACK;
    return (part){&plane->values, count * sizeof *plane->values};
}

static void parts_of_ground(mg_ground *ground, part parts[GROUND_PARTS])
{
    mg_drainage *drainage = &ground->drainage;
    parts[0] = (part){&drainage->nodes,
                      sizeof(mg_drain) * (drainage->rect.height * drainage->stride + MG_DRAINAGE_SLACK)};
    parts[1] = part_of_plane(&ground->belts);
    parts[2] = part_of_plane(&ground->chains);
    parts[3] = part_of_plane(&ground->rugged);
    parts[4] = part_of_plane(&ground->moisture);
}

bool mg_recall_ground(const mg_survey *survey, mg_rect rect, mg_ground *ground)
{
    mg_ground *kept = find(survey, GROUND, rect);
    if (!kept)
        return false;
    *ground = *kept;
    part parts[GROUND_PARTS];
    parts_of_ground(ground, parts);
    point_at_parts((char *)kept, sizeof *kept, parts, GROUND_PARTS);
    return true;
}

void mg_remember_ground(const mg_survey *survey, const mg_ground *ground)
{
    mg_ground head = *ground;
    part parts[GROUND_PARTS];
    parts_of_ground(&head, parts);
    keep_parts(survey, GROUND, ground->drainage.rect, &head, sizeof head, parts, GROUND_PARTS);
}

/* A block, which holds its own strings since it may outlive the pack that they came from. */
typedef struct {
    uintptr_t address; /* Where `map` lay when it was made. */
    mg_map map;
} kept_map;

bool mg_recall_cells(const mg_survey *survey, mg_window window, mg_map *map)
{
    kept_map *kept = find(survey, CELLS, (mg_rect){window.x, window.y, window.width, window.height});
    if (!kept)
        return false;
    mg_map_block_moved(&kept->map, kept->address);
    *map = kept->map;
    return true;
}

void mg_remember_cells(const mg_survey *survey, const mg_map *map)
{
    size_t size = offsetof(kept_map, map) + mg_map_block_size(map);
    mg_arena_mark mark = mg_arena_here(survey->work.arena);
    kept_map *kept = mg_arena_take(survey->work.arena, 1, size);
    if (!kept)
        return;
    kept->address = (uintptr_t)mg_map_to_block(map, &kept->map);
    keep(survey, CELLS, (mg_rect){map->x, map->y, map->width, map->height}, kept, size);
    mg_arena_rewind(survey->work.arena, mark);
}
