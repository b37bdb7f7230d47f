#include "content/prefab/groups.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "base/param.h"
#include "base/utf8.h"
#include "content/editors/import.h"
#include "content/files/choice.h"
#include "content/prefab/painting.h"
#include "content/slips.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_TAGS = 16, MAX_WEIGHT = 10000, MAX_COUNT = 1000000 };

static const char *const keys[] = {"files", "rows", "name",       "tags",  "weight",
                                   "min",   "max",  "transforms", "split", NULL};
static const char *const transform_names[] = {"flip_x", "flip_y", "rotate", NULL};
static const uint8_t transform_bits[] = {MG_FLIP_X, MG_FLIP_Y, MG_QUARTER_TURNS};

typedef struct {
    mg_pack *pack;
    const mg_pack_files *files;
    mg_faults *faults;
    mg_arena *arena;
    mg_arena scratch; /* For one file at a time. */
    bool *claimed;    /* Where to mark the files that are read, or NULL. */
    bool split;       /* In the group being read, blank lines part the prefabs of a text. */
    mg_import import;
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

/* Only the cells of the prefab count, unless `margins_count`. */
static void add_prefab(loader *l, const char *name, const mg_drawing *drawing, bool margins_count)
{
    mg_pack *pack = l->pack;
    char *file = mg_arena_text(l->arena, name);
    mg_prefab prefab = {.file = file, .group = pack->group_count};
    pack->prefabs = mg_arena_grow(l->arena, pack->prefabs, pack->prefab_count, &l->capacity, sizeof prefab);
    if (!pack->prefabs || !prefab.file) {
        mg_fault_no_memory(l->faults);
        return;
    }
    mg_make_printable(file); /* A file's name may be any bytes, and replies have it. */
    bool usable = mg_drawing_to_prefab(drawing, pack, l->arena, &l->scratch, &prefab, l->faults);
    l->cells += usable && !margins_count ? prefab.width * prefab.height : drawing->width * drawing->height;
    if (within_limit(l, name, l->cells, MG_PACK_MAX_CELLS, "cells") && usable)
        pack->prefabs[pack->prefab_count++] = prefab;
}

static bool has_room(loader *l, const char *name)
{
    return !mg_faults_enough(l->faults) &&
           within_limit(l, name, ++l->files_read, MG_PACK_MAX_PREFABS, "prefabs");
}

/* Margins in text count, as a few bytes can make them. */
static void add_text(loader *l, const mg_text_part *part)
{
    mg_drawing drawing;
    mg_arena_mark mark = mg_arena_here(&l->scratch);
    if (has_room(l, part->text.name) && mg_drawing_from_text(part, &l->scratch, &drawing, l->faults))
        add_prefab(l, part->text.name, &drawing, true);
    mg_arena_rewind(&l->scratch, mark);
}

static void add_texts(loader *l, const mg_asset *file)
{
    mg_text_part rest = {*file, 0}, part;
    int32_t number = 0;
    while (l->split && !mg_faults_enough(l->faults) && mg_text_next_part(&rest, &part)) {
        mg_error name;
        mg_error_set(&name, "%s#%d", file->name, ++number);
        part.text.name = name.detail;
        add_text(l, &part);
    }
    if (number == 0)
        add_text(l, &(mg_text_part){*file, 0});
}

static void add_file(loader *l, size_t index)
{
    const char *name = l->files->files[index].name;
    mg_asset file;
    mg_drawing drawing;
    if (mg_file_is_from_editor(name)) {
        for (const mg_sketch *sketch = mg_import_file(&l->import, l->files, index, true);
             sketch && has_room(l, sketch->name); sketch = sketch->next)
            add_prefab(l, sketch->name, &sketch->drawing, true);
    } else if (!mg_pack_files_read(l->files, index, &l->scratch, &file, l->faults)) {
        return;
    } else if (mg_file_kind_of(name) != MG_FILE_REXPAINT) {
        add_texts(l, &file);
    } else if (has_room(l, name) && mg_drawing_from_rexpaint(&file, &l->scratch, &drawing, l->faults)) {
        add_prefab(l, name, &drawing, false);
    }
}

/* Returns how many files matched. */
static size_t add_files(loader *l, mg_file_choice choice)
{
    size_t matched = 0;
    for (size_t i = 0; i < l->files->count && !mg_faults_enough(l->faults); i++) {
        if (!mg_file_is_chosen(&choice, i))
            continue;
        matched++;
        if (l->claimed)
            l->claimed[i] = true;
        mg_arena_mark mark = mg_arena_here(&l->scratch);
        add_file(l, i);
        mg_arena_rewind(&l->scratch, mark);
    }
    return matched;
}

/* False if the item is no pattern, or memory runs out. */
static bool choose_by_pattern(loader *l, const mg_node *item, mg_file_choice *choice)
{
    const char *text = json_string_value(item->value);
    if (!text || !text[0])
        return false;
    char *pattern = mg_arena_text(&l->scratch, text);
    if (!pattern)
        return mg_fault_no_memory(l->faults);
    for (char *at = pattern; (at = strchr(at, '\\'));)
        *at = '/';
    *choice = mg_choose_files(item->document->files, strncmp(pattern, "./", 2) == 0 ? pattern + 2 : pattern,
                              NULL, MG_RANK_PNG);
    return true;
}

/* A pack that is there for something else than rooms takes no image or JSON for one; and one with rules may
 * have been stored before maps were read at all. */
static mg_file_choice choose_leftovers(const mg_node *root)
{
    mg_file_rank last = MG_RANK_PNG;
    for (mg_node member = {0}; mg_node_next_member(root, &member);)
        if (strcasecmp(member.key, "legend") != 0 && strcasecmp(member.key, "name") != 0 &&
            !mg_key_is_remark(member.key))
            last = MG_MIN(last, strcasecmp(member.key, "rules") == 0 ? MG_RANK_TEXT : MG_RANK_EDITORS);
    return mg_choose_files(root->document->files, "**", root->document->claimed, last);
}

static bool has_leftovers(const mg_node *root)
{
    return root->document->files && !mg_node_member(root, "prefabs").value;
}

static void import_files(loader *l, mg_file_choice choice)
{
    for (size_t i = 0; i < choice.files->count && !mg_faults_enough(l->faults); i++)
        if (mg_file_is_from_editor(choice.files->files[i].name) && mg_file_is_chosen(&choice, i))
            mg_import_file(&l->import, choice.files, i, strchr(choice.pattern, '*'));
}

/* Reads ahead the editors' files of an entry, whose own faults come later. */
static void import_entry(loader *l, const mg_node *entry)
{
    mg_node list = mg_node_member(entry, "files");
    for (size_t i = 0; entry->document->files && i < mg_node_length(&list); i++) {
        mg_node item = mg_node_item(&list, i);
        mg_file_choice choice;
        if (choose_by_pattern(l, &item, &choice))
            import_files(l, choice);
    }
}

static void read_files(loader *l, const mg_node *list)
{
    if (!l->files) {
        mg_node_fault(list, MG_INVALID,
                      "a pack in a request cannot name files; give rows, a list of strings");
        return;
    }
    for (size_t i = 0; i < mg_node_length(list) && !mg_faults_enough(l->faults); i++) {
        mg_node item = mg_node_item(list, i);
        mg_file_choice choice;
        int32_t read_before = l->files_read;
        if (!choose_by_pattern(l, &item, &choice))
            mg_node_fault(&item, MG_INVALID, "expected a pattern such as \"rooms/*.txt\"");
        else if (!add_files(l, choice))
            mg_node_fault(&item, MG_INVALID, "no file in the pack's folder matches \"%s\"",
                          json_string_value(item.value));
        else if (l->files_read == read_before && l->faults->count == 0)
            mg_node_fault(&item, MG_INVALID, "no file that matches \"%s\" is a Tiled map or an LDtk project",
                          json_string_value(item.value));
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
    add_texts(l, &(mg_asset){name, (unsigned char *)text, (size_t)(end - text)});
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
    mg_node split = mg_node_member(entry, "split");
    mg_node_boolean(&split, &l->split);
    read_drawings(l, entry, group);
}

static int by_content(const mg_prefab *a, const mg_prefab *b)
{
    if (a->width != b->width || a->height != b->height)
        return a->width != b->width ? a->width - b->width : a->height - b->height;
    int order = memcmp(a->cells, b->cells, (size_t)a->width * a->height);
    for (int32_t cell = 0; !order && (a->properties || b->properties) && cell < a->width * a->height;
         cell++) {
        const char *one = mg_own_properties(a, cell), *other = mg_own_properties(b, cell);
        order = strcmp(one ? one : "", other ? other : "");
    }
    return order ? order : mg_compare_paintings(a->painting, b->painting);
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
    l->split = false;
    if (is_entry)
        read_group(l, node, &group);
    else
        add_files(l, choose_leftovers(node));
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
    const mg_nodes roots = section->manifests;
    l.import.glossary = (mg_glossary){.pack = pack, .arena = l.arena, .faults = l.faults};
    l.import.sheet_arena = section->scratch;
    for (size_t i = 0; i < entries.count; i++)
        import_entry(&l, &entries.items[i]);
    for (size_t i = 0; i < roots.count; i++)
        if (has_leftovers(&roots.items[i]))
            import_files(&l, choose_leftovers(&roots.items[i]));
    mg_import_close(&l.import);
    for (size_t i = 0; i < entries.count; i++)
        add_group(&l, &entries.items[i], true);
    for (size_t i = 0; i < roots.count; i++)
        if (has_leftovers(&roots.items[i]))
            add_group(&l, &roots.items[i], false);
    mg_import_free(&l.import);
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
    l.import.glossary = (mg_glossary){.pack = pack, .arena = arena, .faults = l.faults};
    import_entry(&l, entry);
    if (group->name && mg_import_close(&l.import))
        read_drawings(&l, entry, group);
    else
        mg_fault_no_memory(l.faults);
    mg_import_free(&l.import);
    if (!l.faults->fatal)
        close_group(pack, group);
    mg_arena_reset(&l.scratch, 0);
}
