#include "world/memos.h"

#include <stddef.h>

typedef enum { ORIGIN, POPULAR, SURVEY, CHUNK } subject;

typedef struct {
    uint64_t seed;
    mg_rect rect;
    int32_t settings[MG_SETTING_COUNT];
    int32_t subject;
} key;

/* Less any padding at the end. */
static const size_t key_size = offsetof(key, subject) + sizeof(int32_t);

static key key_of(const mg_survey *survey, subject what, mg_rect rect)
{
    key made = {.seed = survey->world->seed, .rect = rect, .subject = what};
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

static void point_at_parts(char *packed, size_t head_size, const part *parts, size_t count)
{
    packed += padded(head_size);
    for (size_t i = 0; i < count; packed += padded(parts[i++].size))
        memcpy(parts[i].pointer, &packed, sizeof packed);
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

mg_rect mg_shared_survey_rect(mg_rect rect)
{
    enum { BLOCK = 16, STEP = 8 };
    int32_t radius = (MG_MAX(rect.width, rect.height) / 2 + STEP) & -STEP;
    return mg_rect_grow(
        (mg_rect){(rect.x + rect.width / 2) & -BLOCK, (rect.y + rect.height / 2) & -BLOCK, BLOCK, BLOCK},
        radius);
}

bool mg_is_popular(const mg_survey *survey, mg_rect shared)
{
    if (find(survey, POPULAR, shared))
        return true;
    keep(survey, POPULAR, shared, "", 1);
    return false;
}

enum { SURVEY_PARTS = 12 };

static void parts_of_survey(mg_survey *survey, part parts[SURVEY_PARTS])
{
    mg_ground *ground = &survey->ground;
    mg_plane *planes[SURVEY_PARTS - 1] = {&ground->belts,    &ground->chains, &ground->rugged,
                                          &ground->moisture, &survey->coast,  &survey->lake,
                                          &survey->woodland, &survey->warmth, &survey->aridity,
                                          &survey->damp,     &survey->toil};
    for (size_t i = 0; i < SURVEY_PARTS - 1; i++)
        parts[i] =
            (part){&planes[i]->values, sizeof(int16_t) * ((planes[i]->rect.height - 1) * planes[i]->stride +
                                                          planes[i]->rect.width + MG_PLANE_SLACK)};
    parts[SURVEY_PARTS - 1] =
        (part){&ground->drainage.nodes,
               sizeof(mg_node) * (ground->drainage.rect.height * ground->drainage.stride + 2 * MG_LANES)};
}

bool mg_recall_survey(mg_survey *survey, mg_rect shared)
{
    mg_survey *kept = find(survey, SURVEY, shared);
    if (!kept)
        return false;
    part parts[SURVEY_PARTS];
    parts_of_survey(kept, parts);
    point_at_parts((char *)kept, sizeof *kept, parts, SURVEY_PARTS);
    kept->world = survey->world;
    kept->work = survey->work;
    kept->memo = survey->memo;
    kept->streams = kept->ground.drainage;
    *survey = *kept;
    return true;
}

void mg_remember_survey(const mg_survey *survey, mg_rect shared)
{
    mg_survey head = *survey;
    part parts[SURVEY_PARTS];
    parts_of_survey(&head, parts);
    keep_parts(survey, SURVEY, shared, &head, sizeof head, parts, SURVEY_PARTS);
}

enum { CHUNK_PARTS = 4 };

static void parts_of_chunk(mg_map *map, part parts[CHUNK_PARTS])
{
    parts[0] = (part){&map->tiles, (size_t)map->width * map->height};
    parts[1] = (part){&map->cities, map->city_count * sizeof(mg_place)};
    parts[2] = (part){&map->sites, map->site_count * sizeof(mg_place)};
    parts[3] = (part){&map->buildings, map->building_count * sizeof(mg_building)};
}

bool mg_recall_chunk(const mg_survey *survey, mg_window window, mg_map *map)
{
    mg_map *kept = find(survey, CHUNK, (mg_rect){window.x, window.y, window.width, window.height});
    if (!kept)
        return false;
    part parts[CHUNK_PARTS];
    parts_of_chunk(kept, parts);
    point_at_parts((char *)kept, sizeof *kept, parts, CHUNK_PARTS);
    *map = *kept;
    return true;
}

void mg_remember_chunk(const mg_survey *survey, const mg_map *map)
{
    mg_map head = *map;
    part parts[CHUNK_PARTS];
    parts_of_chunk(&head, parts);
    keep_parts(survey, CHUNK, (mg_rect){map->x, map->y, map->width, map->height}, &head, sizeof head, parts,
               CHUNK_PARTS);
}
