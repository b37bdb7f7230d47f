#include "content/tileset/looks.h"

#include "content/tileset/lines.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_GROUPS = 32, FULL_DENSITY = 100 };

typedef struct {
    mg_tileset *tileset;
    mg_lines lines;
    char groups[MAX_GROUPS][MG_SET_NAME_SIZE];
    int group_count;
} reader;

#define REFUSE(r, ...) MG_REFUSE_LINE(&(r)->lines, (r)->lines.number, __VA_ARGS__)

/* A word such as `set=road`, or `kept`, whose value is empty. */
typedef struct {
    const char *key;
    char *value;
} option;

static bool next_option(char **rest, option *found)
{
    char *word = strtok_r(NULL, MG_BLANKS, rest);
    if (!word)
        return false;
    *found = (option){word, word + strcspn(word, "=")};
    if (*found->value)
        *found->value++ = '\0';
    return true;
}

static bool is(option word, const char *key)
{
    return strcmp(word.key, key) == 0;
}

static mg_status read_set(reader *r, const char *prefix, const char *name, const mg_sprite_set **set)
{
    *set = mg_tileset_find(r->tileset, prefix, name);
    return *set ? MG_OK : REFUSE(r, "no set is called %s%s", prefix, name);
}

static mg_status read_family(reader *r, const char *name, mg_family *family)
{
    *family = mg_tileset_family(r->tileset, name);
    return family->count ? MG_OK : REFUSE(r, "no set has a name like %s_1x1", name);
}

static mg_status read_ground_name(reader *r, const char *name, uint8_t *ground)
{
    const mg_sprite_set *fill = mg_tileset_find(r->tileset, "ground_", name);
    for (*ground = 0; *ground < r->tileset->ground_count; ++*ground)
        if (r->tileset->grounds[*ground].fill == fill)
            return MG_OK;
    return REFUSE(r, "no earlier ground is called %s", name);
}

static mg_status read_groups(reader *r, char *names, uint32_t *bits)
{
    for (const char *name = NULL; (name = strsep(&names, ","));) {
        int group = 0;
        while (group < r->group_count && strcmp(r->groups[group], name) != 0)
            group++;
        if (group == MAX_GROUPS)
            return REFUSE(r, "more than %d groups", MAX_GROUPS);
        if (group == r->group_count)
            snprintf(r->groups[r->group_count++], sizeof *r->groups, "%s", name);
        *bits |= 1U << group;
    }
    return MG_OK;
}

static uint32_t commonest_color(const mg_tileset *tileset, mg_sprite sprite)
{
    int counts[UINT8_MAX + 1] = {0};
    uint8_t best = 0;
    for (int i = 0; i < MG_SPRITE_PIXELS; i++) {
        uint8_t color = tileset->sprites[sprite][i];
        best = ++counts[color] > counts[best] ? color : best;
    }
    return tileset->palette[best];
}

static mg_status read_ground(reader *r, const char *name, char **rest)
{
    mg_tileset *tileset = r->tileset;
    if (tileset->ground_count == MG_MAX_GROUNDS)
        return REFUSE(r, "more than %d grounds", MG_MAX_GROUNDS);
    uint8_t index = (uint8_t)tileset->ground_count++;
    mg_ground_look *ground = &tileset->grounds[index];
    MG_TRY(read_set(r, "ground_", name, &ground->fill));
    ground->edge = mg_tileset_find(tileset, "edge_", name);
    ground->color = commonest_color(tileset, ground->fill->first);
    ground->patches = index;
    for (option word; next_option(rest, &word);) {
        if (is(word, "patches")) {
            uint8_t host = 0;
            MG_TRY(read_ground_name(r, word.value, &host));
            tileset->grounds[host].patches = index;
        } else if (is(word, "kept")) {
            ground->kept = true;
        } else if (is(word, "stands_in")) {
            ground->stands_in = true;
        } else {
            return REFUSE(r, "a ground has no option %s", word.key);
        }
    }
    return MG_OK;
}

static mg_status read_density(reader *r, const char *text, uint8_t *density)
{
    char *end = NULL;
    unsigned long percent = strtoul(text, &end, 10);
    *density = (uint8_t)percent;
    return *text && !*end && percent <= FULL_DENSITY ? MG_OK : REFUSE(r, "%s is not a percentage", text);
}

static mg_status read_terrain_option(reader *r, option word, mg_terrain_look *look)
{
    if (is(word, "ground"))
        return read_ground_name(r, word.value, &look->ground);
    if (is(word, "otherwise"))
        return read_ground_name(r, word.value, &look->otherwise);
    if (is(word, "density"))
        return read_density(r, word.value, &look->density);
    const mg_sprite_set **set = is(word, "set")     ? &look->set
                                : is(word, "open")  ? &look->open
                                : is(word, "under") ? &look->under
                                                    : NULL;
    if (set)
        return read_set(r, "", word.value, set);
    if (is(word, "peaks") || is(word, "family"))
        return read_family(r, word.value, is(word, "peaks") ? &look->peaks : &look->family);
    uint32_t *groups = is(word, "in")            ? &look->in
                       : is(word, "joins")       ? &look->joins
                       : is(word, "prefers")     ? &look->prefers
                       : is(word, "under_joins") ? &look->under_joins
                                                 : NULL;
    return groups ? read_groups(r, word.value, groups) : REFUSE(r, "a terrain has no option %s", word.key);
}

static mg_status read_building_option(reader *r, option word, mg_building_look *look)
{
    if (is(word, "door"))
        return read_set(r, "door_", word.value, &look->door);
    if (is(word, "sign"))
        return read_set(r, "sign_", word.value, &look->sign);
    if (is(word, "aside") || is(word, "otherwise"))
        return read_family(r, word.value, is(word, "aside") ? &look->aside : &look->otherwise);
    if (is(word, "over")) {
        look->over = true;
        return MG_OK;
    }
    if (*word.value)
        return REFUSE(r, "a building has no option %s", word.key);
    if (look->family_count == MG_MAX_FAMILIES)
        return REFUSE(r, "more than %d families", MG_MAX_FAMILIES);
    return read_family(r, word.key, &look->families[look->family_count++]);
}

/* Puts a look, which begins with its name, into a list that is in order of name. */
static mg_status insert(reader *r, const void *look, size_t size, void *list, int32_t *count)
{
    if (*count == MG_MAX_LOOKS)
        return REFUSE(r, "more than %d looks of one sort", MG_MAX_LOOKS);
    char *place = list, *end = place + (size_t)*count * size;
    while (place < end && strcmp(place, look) < 0)
        place += size;
    if (place < end && strcmp(place, look) == 0)
        return REFUSE(r, "%s has a look already", place);
    memmove(place + size, place, (size_t)(end - place));
    memcpy(place, look, size);
    ++*count;
    return MG_OK;
}

static mg_status read_terrain(reader *r, const char *name, char **rest)
{
    mg_terrain_look look = {
        .ground = MG_BORROWED_GROUND, .otherwise = MG_BORROWED_GROUND, .density = FULL_DENSITY};
    stpcpy(look.name, name);
    for (option word; next_option(rest, &word);)
        MG_TRY(read_terrain_option(r, word, &look));
    return insert(r, &look, sizeof look, r->tileset->terrains, &r->tileset->terrain_count);
}

static mg_status read_building(reader *r, const char *name, char **rest)
{
    mg_building_look look = {0};
    stpcpy(look.name, name);
    for (option word; next_option(rest, &word);)
        MG_TRY(read_building_option(r, word, &look));
    return insert(r, &look, sizeof look, r->tileset->buildings, &r->tileset->building_count);
}

static mg_status read_line(reader *r, char *line)
{
    char *rest = NULL;
    const char *sort = strtok_r(line, MG_BLANKS, &rest);
    const char *name = strtok_r(NULL, MG_BLANKS, &rest);
    if (!name || strlen(name) >= MG_SET_NAME_SIZE)
        return REFUSE(r, "expected a name of at most %d letters", MG_SET_NAME_SIZE - 1);
    if (strcmp(sort, "ground") == 0)
        return read_ground(r, name, &rest);
    if (strcmp(sort, "terrain") == 0)
        return read_terrain(r, name, &rest);
    if (strcmp(sort, "building") == 0)
        return read_building(r, name, &rest);
    return REFUSE(r, "expected ground, terrain or building, not %s", sort);
}

mg_status mg_looks_read(const mg_asset *sheet, mg_tileset *tileset, mg_error *error)
{
    reader r = {.tileset = tileset, .lines.error = error};
    MG_TRY(mg_lines_open(sheet, &r.lines));
    for (char *line = NULL; (line = mg_lines_next(&r.lines));)
        MG_TRY(read_line(&r, line));
    return MG_OK;
}
