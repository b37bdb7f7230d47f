#include "content/prefab/groups.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "base/param.h"
#include "content/prefab/drawing.h"
#include "content/slips.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_TAGS = 16, MAX_WEIGHT = 10000, MAX_COUNT = 1000000 };

static const char *const keys[] = {"files", "rows", "name",       "tags", "weight",
                                   "min",   "max",  "transforms", NULL};
static const char *const transform_names[] = {"flip_x", "flip_y", "rotate", NULL};
static const uint8_t transform_bits[] = {MG_FLIP_X, MG_FLIP_Y, MG_QUARTER_TURNS};

typedef struct {
    mg_pack *pack;
    const mg_pack_files *files;
    mg_faults *faults;
    mg_arena *arena;
    mg_arena scratch; /* For one file at a time. */
    bool *claimed;    /* Where to mark the files that are read, or NULL. */
    size_t capacity;
    int32_t files_read, cells;
} loader;

bool mg_group_has_tag(const mg_group *group, const char *tag)
{
    for (size_t i = 0; i < group->tag_count; i++)
        if (strcmp(group->tags[i], tag) == 0)
            return true;
    return false;
}

static bool within_limit(loader *l, const char *file, int32_t count, int32_t limit, const char *things)
{
    if (count <= limit)
        return true;
    mg_fault(l->faults, MG_TOO_LARGE, "%s: the pack has more than the limit of %d %s", file, limit, things);
    l->faults->fatal = true;
    return false;
}

static void add_prefab(loader *l, const mg_asset *file, bool is_rexpaint)
{
    mg_pack *pack = l->pack;
    mg_prefab prefab = {.file = mg_arena_text(l->arena, file->name), .group = pack->group_count};
    pack->prefabs = mg_arena_grow(l->arena, pack->prefabs, pack->prefab_count, &l->capacity, sizeof prefab);
    if (!pack->prefabs || !prefab.file) {
        mg_fault_no_memory(l->faults);
        return;
    }
    mg_drawing drawing;
    if (!within_limit(l, file->name, ++l->files_read, MG_PACK_MAX_PREFABS, "prefabs") ||
        !(is_rexpaint ? mg_drawing_from_rexpaint : mg_drawing_from_text)(file, &l->scratch, &drawing,
                                                                         l->faults))
        return;
    /* Blank canvas round a REXPaint design is free. Margins in text count, as a few bytes can make them. */
    bool usable = mg_drawing_to_prefab(&drawing, pack, l->arena, &l->scratch, &prefab, l->faults);
    l->cells += usable && is_rexpaint ? prefab.width * prefab.height : drawing.width * drawing.height;
    if (within_limit(l, file->name, l->cells, MG_PACK_MAX_CELLS, "cells") && usable)
        pack->prefabs[pack->prefab_count++] = prefab;
}

/* Returns how many files matched. */
static size_t add_files(loader *l, const char *pattern, const bool *passed_over)
{
    size_t matched = 0;
    for (size_t i = 0; i < l->files->count && !mg_faults_enough(l->faults); i++) {
        if ((passed_over && passed_over[i]) || !mg_pack_file_matches(pattern, l->files->files[i].name))
            continue;
        matched++;
        if (l->claimed)
            l->claimed[i] = true;
        mg_arena_mark mark = mg_arena_here(&l->scratch);
        mg_asset file;
        if (mg_pack_files_read(l->files, i, &l->scratch, &file, l->faults))
            add_prefab(l, &file, mg_pack_file_is_rexpaint(file.name));
        mg_arena_rewind(&l->scratch, mark);
    }
    return matched;
}

static void read_files(loader *l, const mg_node *list)
{
    if (!l->files) {
        mg_node_fault(list, MG_INVALID,
                      "a pack in a request cannot name files; give rows, a list of strings");
        return;
    }
    for (size_t i = 0; i < mg_node_length(list); i++) {
        mg_node item = mg_node_item(list, i);
        const char *text = json_string_value(item.value);
        if (!text || !text[0]) {
            mg_node_fault(&item, MG_INVALID, "expected a pattern such as \"rooms/*.txt\"");
            continue;
        }
        char *pattern = mg_arena_text(&l->scratch, text);
        if (!pattern) {
            mg_fault_no_memory(l->faults);
            return;
        }
        for (char *at = pattern; (at = strchr(at, '\\'));)
            *at = '/';
        if (!add_files(l, strncmp(pattern, "./", 2) == 0 ? pattern + 2 : pattern, NULL))
            mg_node_fault(&item, MG_INVALID, "no file in the pack's folder matches \"%s\"", text);
    }
}

/* The rows are joined and read as a text file would be. */
static void read_rows(loader *l, const mg_node *list, const char *name)
{
    size_t size = 0;
    for (size_t i = 0; i < mg_node_length(list); i++) {
        mg_node row = mg_node_item(list, i);
        if (!json_is_string(row.value)) {
            mg_node_fault(&row, MG_INVALID, "expected a string");
            return;
        }
        size += json_string_length(row.value) + 1;
    }
    char *text = MG_TAKE(&l->scratch, char, size + 1);
    if (!text) {
        mg_fault_no_memory(l->faults);
        return;
    }
    char *end = text;
    for (size_t i = 0; i < mg_node_length(list); i++) {
        json_t *row = mg_node_item(list, i).value;
        size_t length = json_string_length(row);
        end = mempcpy(end, json_string_value(row), length);
        if (length == 0 || end[-1] != '\n')
            *end++ = '\n';
    }
    *end = '\0';
    add_prefab(l, &(mg_asset){name, (unsigned char *)text, (size_t)(end - text)}, false);
}

const char **mg_tags_read(const mg_node *list, mg_arena *arena, size_t *count)
{
    if (!mg_node_has_at_most(list, mg_node_length(list), MAX_TAGS, "tags"))
        return NULL;
    const char **tags = MG_TAKE(arena, const char *, mg_node_length(list));
    if (!tags)
        mg_fault_no_memory(list->document->faults);
    for (size_t i = 0; tags && i < mg_node_length(list); i++) {
        mg_node item = mg_node_item(list, i);
        const char *tag = NULL;
        if (!mg_node_name(&item, arena, &tag))
            continue;
        mg_warn_of_stray_marks(&item, tag);
        for (char *letter = (char *)tag; *letter; letter++)
            if (*letter >= 'A' && *letter <= 'Z')
                *letter += 'a' - 'A';
        tags[(*count)++] = tag;
    }
    return tags;
}

static void read_numbers(const mg_node *entry, mg_group *group)
{
    mg_node weight = mg_node_member(entry, "weight");
    mg_node_thousandths(&weight, MAX_WEIGHT, &group->weight);

    mg_node min = mg_node_member(entry, "min");
    mg_node max = mg_node_member(entry, "max");
    mg_node_integer(&min, 0, MAX_COUNT, &group->min);
    mg_node_integer(&max, 0, MAX_COUNT, &group->max);
    if (group->min > group->max)
        mg_node_fault(&min, MG_INVALID, "%d is more than the max, %d", group->min, group->max);
}

static void read_transforms(const mg_node *list, mg_group *group)
{
    group->lists_transforms = list->value;
    for (size_t i = 0; i < mg_node_length(list); i++) {
        mg_node item = mg_node_item(list, i);
        int chosen = -1;
        if (mg_node_choice(&item, transform_names, &chosen) && chosen >= 0)
            group->transforms |= transform_bits[chosen];
    }
}

static void read_drawings(loader *l, const mg_node *entry, mg_group *group)
{
    mg_node transforms = mg_node_member(entry, "transforms");
    mg_node files = mg_node_member(entry, "files");
    mg_node rows = mg_node_member(entry, "rows");
    read_transforms(&transforms, group);
    if (!files.value == !rows.value)
        mg_node_fault(entry, MG_INVALID, "needs either %s",
                      l->files ? "files or rows" : "rows or, on disk, files");
    else if (files.value && mg_node_length(&files) == 0)
        mg_node_fault(&files, MG_INVALID, "the list is empty");
    else if (files.value)
        read_files(l, &files);
    else
        read_rows(l, &rows, group->name);
}

static void read_group(loader *l, const mg_node *entry, mg_group *group)
{
    if (!mg_node_is_object(entry, keys))
        return;
    mg_node name = mg_node_member(entry, "name");
    mg_node tags = mg_node_member(entry, "tags");
    mg_error path;
    mg_node_path(entry, &path);
    group->name = mg_arena_text(l->arena, path.detail);
    if (!group->name) {
        mg_fault_no_memory(l->faults);
        return;
    }
    if (name.value)
        mg_node_name(&name, l->arena, &group->name);
    group->tags = mg_tags_read(&tags, l->arena, &group->tag_count);
    read_numbers(entry, group);
    read_drawings(l, entry, group);
}

static int by_content(const mg_prefab *a, const mg_prefab *b)
{
    if (a->width != b->width || a->height != b->height)
        return a->width != b->width ? a->width - b->width : a->height - b->height;
    return memcmp(a->cells, b->cells, (size_t)a->width * a->height);
}

static int by_content_then_file(const void *a, const void *b)
{
    int order = by_content(a, b);
    return order ? order : strcmp(((const mg_prefab *)a)->file, ((const mg_prefab *)b)->file);
}

/* A copy counts once, as does an .xp beside its text export. */
static void close_group(mg_pack *pack, mg_group *group)
{
    int32_t count = pack->prefab_count - group->first;
    if (count == 0)
        return;
    mg_prefab *prefabs = pack->prefabs + group->first;
    qsort(prefabs, count, sizeof *prefabs, by_content_then_file);
    for (int32_t i = 0; i < count; i++)
        if (i == 0 || by_content(&prefabs[i], &prefabs[group->count - 1]) != 0)
            prefabs[group->count++] = prefabs[i];
    pack->prefab_count = group->first + group->count;
    pack->groups[pack->group_count++] = *group;
}

static unsigned tagged_role(const mg_group *group)
{
    static const struct {
        const char *tag;
        unsigned role;
    } roles[] = {{"start", MG_ROLE_START}, {"exit", MG_ROLE_EXIT},       {"vault", MG_ROLE_VAULT},
                 {"boss", MG_ROLE_BOSS},   {"treasure", MG_ROLE_REWARD}, {"shop", MG_ROLE_REWARD}};
    for (size_t i = 0; i < MG_COUNT(roles); i++)
        if (mg_group_has_tag(group, roles[i].tag))
            return roles[i].role;
    return MG_ROLE_PLAIN;
}

static void cast_roles(mg_pack *pack)
{
    unsigned tagged = 0;
    for (int32_t i = 0; i < pack->group_count; i++)
        tagged |= tagged_role(&pack->groups[i]);
    for (int32_t i = 0; i < pack->prefab_count; i++) {
        mg_prefab *prefab = &pack->prefabs[i];
        prefab->role = tagged_role(&pack->groups[prefab->group]);
        if (prefab->role == MG_ROLE_PLAIN && prefab->start != MG_NO_CELL && !(tagged & MG_ROLE_START))
            prefab->role = MG_ROLE_START;
        if (prefab->role == MG_ROLE_PLAIN && prefab->exit != MG_NO_CELL && !(tagged & MG_ROLE_EXIT))
            prefab->role = MG_ROLE_EXIT;
        pack->roles |= prefab->role;
        pack->names_hash = mg_hash_text(prefab->file, pack->names_hash);
    }
}

/* From an entry of "prefabs" or, given the top of a pack.json that has none, from the files that are left. */
static void add_group(loader *l, const mg_node *node, bool is_entry)
{
    if (mg_faults_enough(l->faults))
        return;
    mg_group group = {.name = "prefabs",
                      .first = l->pack->prefab_count,
                      .weight = MG_DECIMAL_ONE,
                      .max = MG_GROUP_UNLIMITED};
    l->files = node->document->files;
    if (is_entry)
        read_group(l, node, &group);
    else
        add_files(l, "**", node->document->claimed);
    if (!l->faults->fatal)
        close_group(l->pack, &group);
    mg_arena_rewind(&l->scratch, (mg_arena_mark){0});
}

void mg_groups_read(const mg_section *section)
{
    mg_pack *pack = section->pack;
    loader l = {.pack = pack, .faults = section->faults, .arena = section->arena};
    mg_nodes entries = mg_section_entries(section, "name", MG_PACK_MAX_PREFABS);
    pack->groups = MG_TAKE(l.arena, mg_group, entries.count + section->manifests.count);
    if (!pack->groups) {
        mg_fault_no_memory(l.faults);
        return;
    }
    for (size_t i = 0; i < entries.count; i++)
        add_group(&l, &entries.items[i], true);
    for (size_t i = 0; i < section->manifests.count; i++) {
        const mg_node *root = &section->manifests.items[i];
        if (root->document->files && !mg_node_member(root, "prefabs").value)
            add_group(&l, root, false);
    }
    mg_arena_reset(&l.scratch, 0);
    if (!l.faults->fatal)
        cast_roles(pack);
}

void mg_group_read_drawings(const mg_node *entry, mg_arena *arena, mg_pack *pack, mg_group *group)
{
    const mg_document *document = entry->document;
    loader l = {.pack = pack,
                .files = document->files,
                .faults = document->faults,
                .arena = arena,
                .claimed = document->claimed};
    mg_error path;
    mg_node_path(entry, &path);
    *group = (mg_group){.name = mg_arena_text(arena, path.detail)};
    pack->groups = group;
    if (group->name)
        read_drawings(&l, entry, group);
    else
        mg_fault_no_memory(l.faults);
    if (!l.faults->fatal)
        close_group(pack, group);
    mg_arena_reset(&l.scratch, 0);
}
