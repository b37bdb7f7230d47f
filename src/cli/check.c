/* mapgen check: every fault in a pack, and what the pack can be used for. */
#include "base/hash.h"
#include "base/numbers.h"
#include "base/spelling.h"
#include "cli/check_world.h"
#include "cli/command.h"
#include "cli/whole_file.h"
#include "content/editors/draft.h"
#include "content/files/files.h"
#include "content/world/content.h"
#include "dungeon/stamp/trial.h"
#include "world/settings.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* A legend that both rooms and landmarks use is read twice, so what has been said is not said again. */
typedef struct {
    uint64_t said[2 * MG_MAX_FAULTS];
    size_t count, faults;
} report;

static bool is_new(report *r, const char *line)
{
    uint64_t hash = mg_hash_text(line, 0);
    for (size_t i = 0; i < r->count; i++)
        if (r->said[i] == hash)
            return false;
    if (r->count < MG_COUNT(r->said))
        r->said[r->count++] = hash;
    return true;
}

static void print_fault(void *context, const char *fault)
{
    report *r = context;
    if (is_new(r, fault)) {
        r->faults++;
        puts(fault);
    }
}

static void print_warning(void *context, const char *warning)
{
    if (is_new(context, warning))
        printf("warning: %s\n", warning);
}

static int by_file(const void *a, const void *b)
{
    return strcmp(((const mg_prefab *)a)->file, ((const mg_prefab *)b)->file);
}

/* File names may hold anything, so they are printed as errors are. */
static void print_line(const char *file, const char *fact)
{
    mg_error line;
    mg_error_set(&line, "%s: %s", file, fact);
    puts(line.detail);
}

/* By the last layer, which in a pack of two is the one that shapes play. */
static mg_status print_classes(const mg_pack *pack, mg_arena *arena, mg_error *error)
{
    mg_prefab *pieces = MG_TAKE(arena, mg_prefab, pack->prefab_count);
    if (!pieces)
        return mg_no_memory(error);
    memcpy(pieces, pack->prefabs, pack->prefab_count * sizeof *pieces);
    qsort(pieces, pack->prefab_count, sizeof *pieces, by_file);
    size_t layer = pack->legend.layer_count - 1;
    for (const mg_prefab *piece = pieces; piece < pieces + pack->prefab_count; piece++) {
        mg_error fact;
        mg_error_set(&fact, "class %s (the sides with unbroken %s)", mg_jigsaw_class(piece, layer),
                     pack->legend.layers[layer]);
        if (piece->role & mg_use_jigsaw.roles(pack))
            print_line(piece->file, fact.detail);
    }
    return MG_OK;
}

static void print_sample_numbers(const mg_pack *pack)
{
    int32_t number = 0;
    for (const mg_prefab *sample = pack->prefabs; sample < pack->prefabs + pack->prefab_count; sample++) {
        if (!(sample->role & mg_use_wfc.roles(pack)))
            continue;
        mg_error fact;
        mg_error_set(&fact, "sample=%d", ++number);
        print_line(sample->file, fact.detail);
    }
}

static void print_verdict(const mg_pack *pack, const mg_use *checked)
{
    printf("%d prefab%s, no faults for %s\n", pack->prefab_count, pack->prefab_count == 1 ? "" : "s",
           checked->name);
    const char *before = "Also works with: ";
    for (const mg_use *const *use = mg_uses; *use; use++) {
        mg_error ignored;
        if (*use != checked && mg_use_try(*use, pack, &ignored) == MG_OK) {
            printf("%s%s", before, (*use)->name);
            before = ", ";
        }
    }
    if (before[0] == ',')
        putchar('\n');
}

static mg_status inspect(const mg_pack *pack, const mg_use *use, mg_arena *arena, mg_faults *faults,
                         mg_error *error)
{
    mg_use_examine(use, pack, faults);
    if (use == &mg_use_jigsaw && pack->prefab_count > 0)
        MG_TRY(print_classes(pack, arena, error));
    if (use == &mg_use_wfc)
        print_sample_numbers(pack);
    if (faults->count == 0)
        print_verdict(pack, use);
    return MG_OK;
}

/* What the pack is checked for. Without either, it is guessed. */
typedef struct {
    const mg_use *use;
    int preset; /* Or -1. */
} purpose;

static mg_status find_purpose(const char *name, purpose *found, mg_error *error)
{
    mg_spelling spelling = {.word = name};
    for (const mg_use *const *known = mg_uses; *known; known++) {
        found->use = strcasecmp((*known)->name, name) == 0 ? *known : found->use;
        mg_spelling_offer(&spelling, (*known)->name);
    }
    for (int preset = 0; preset < MG_PRESET_COUNT; preset++) {
        found->preset = strcasecmp(mg_preset_name(preset), name) == 0 ? preset : found->preset;
        mg_spelling_offer(&spelling, mg_preset_name(preset));
    }
    if (found->use || found->preset >= 0)
        return MG_OK;
    return mg_fail(error, MG_INVALID, "a pack cannot be checked for \"%.64s\"%s; give one of %s", name,
                   spelling.hint, spelling.list);
}

static mg_pack_context context_of(int preset)
{
    return (mg_pack_context){.presets = {{mg_preset_pack(preset), NULL}}};
}

/* The first preset on whose pack this one reads without a fault, and which has the world that it builds on.
 */
static int guess_preset(const mg_pack_files *files)
{
    int guess = -1;
    for (int preset = 0; preset < MG_PRESET_COUNT && guess < 0; preset++) {
        mg_arena arena = {0};
        mg_error ignored;
        mg_pack_context context = context_of(preset);
        const mg_pack *pack = mg_pack_from_files(files, &context, &arena, &(mg_faults){.error = &ignored});
        const char *base = pack && pack->world ? pack->world->builtin_pack : NULL;
        if (pack && (!base || strcmp(base, mg_preset_pack(preset)) == 0))
            guess = preset;
        mg_arena_reset(&arena, 0);
    }
    return MG_MAX(guess, 0);
}

static mg_status inspect_world(const mg_pack *pack, const char *folder, int preset, mg_faults *faults,
                               mg_error *error)
{
    MG_TRY(mg_check_world_levels(pack->world, folder, faults, error));
    return faults->count == 0 ? mg_print_census(pack->world, preset, faults, error) : MG_OK;
}

static bool has_more_than_prefabs(const mg_pack *pack)
{
    bool has = pack->rules || pack->world;
    for (mg_pack_part part = MG_PART_PREFABS + 1; part < MG_PART_COUNT; part++)
        has |= mg_pack_part_hash(pack, part) != 0;
    return has;
}

static mg_status refuse(const char *path, const mg_faults *faults, const mg_use *guessed, mg_error *error)
{
    size_t count = ((const report *)faults->context)->faults;
    mg_error counted;
    mg_error_set(&counted, "%s: %zu%s fault%s", path, count, mg_faults_enough(faults) ? " or more" : "",
                 count == 1 ? "" : "s");
    fflush(stdout);
    mg_status status = faults->status == MG_NO_MEMORY ? MG_NO_MEMORY : MG_INVALID;
    if (guessed)
        return mg_fail(error, status, "%s for %s; if it is meant for another use, name that after it",
                       counted.detail, guessed->name);
    return mg_fail(error, status, "%s", counted.detail);
}

static mg_status check_files(const char *path, const mg_pack_files *files, purpose wanted, mg_arena *arena,
                             mg_error *error)
{
    mg_error first;
    mg_faults faults = {
        .error = &first, .listener = print_fault, .warn = print_warning, .context = &(report){.count = 0}};
    int preset = wanted.preset >= 0 ? wanted.preset : guess_preset(files);
    mg_pack_context context = context_of(preset);
    const mg_pack *pack = mg_pack_from_files(files, &context, arena, &faults);
    if (pack && faults.count == 0 && pack->world)
        MG_TRY(inspect_world(pack, files->folder, preset, &faults, error));
    else if (pack && faults.count == 0 && wanted.preset >= 0)
        mg_fault(&faults, MG_INVALID, "%s: the pack has no world", path);

    const mg_use *guessed = !wanted.use && pack && pack->prefab_count > 0 ? mg_use_guess(pack) : NULL;
    const mg_use *use = guessed ? guessed : wanted.use;
    size_t earlier_faults = faults.count;
    if (pack && use && (pack->prefab_count > 0 || faults.count == 0))
        MG_TRY(inspect(pack, use, arena, &faults, error));
    else if (pack && faults.count == 0 && has_more_than_prefabs(pack))
        puts(pack->rules ? "Rules and no prefabs, no faults" : "No prefabs, no faults");
    else if (faults.count == 0)
        mg_fault(&faults, MG_INVALID, "%s: no prefab files, and no rules, world or tileset", path);
    return faults.count ? refuse(path, &faults, faults.count > earlier_faults ? guessed : NULL, error)
                        : MG_OK;
}

static mg_status check_pack(const char *path, purpose wanted, mg_arena *arena, mg_error *error)
{
    mg_pack_files files = {0};
    mg_faults listing = {.error = error};
    if (access(path, F_OK) != 0)
        mg_pack_files_builtin(path, arena, &files, &listing);
    if (listing.status != MG_OK || (files.count == 0 && !mg_pack_files_list(path, arena, &files, &listing)))
        return listing.status;
    return check_files(path, &files, wanted, arena, error);
}

static mg_status write_first_manifest(const char *folder, mg_arena *arena, mg_error *error)
{
    mg_pack_files files;
    mg_faults listing = {.error = error};
    size_t index = 0;
    if (!mg_pack_files_list(folder, arena, &files, &listing))
        return listing.status;
    if (mg_pack_files_find(&files, "pack.json", &index))
        return mg_fail(error, MG_INVALID, "%s has a pack.json already, and nothing is written over", folder);
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/pack.json", folder) >= PATH_MAX)
        return mg_fail(error, MG_SYSTEM, "%.100s...: the path is too long", folder);
    mg_buffer text = {0};
    mg_status status = mg_draft_manifest(&files, &text, error);
    if (status == MG_OK)
        status = mg_write_whole_file(path, text.bytes, text.size, error);
    if (status == MG_OK)
        print_line(path, "written; its kinds are guesses, so read it through");
    mg_buffer_free(&text);
    return status;
}

static mg_status check(const mg_options *options, mg_error *error)
{
    purpose wanted = {NULL, -1};
    if (options->operand_count > 1)
        MG_TRY(find_purpose(options->operands[1], &wanted, error));
    mg_arena arena = {0};
    const char *path = options->operands[0];
    mg_status status = options->of[MG_OPT_INIT].number ? write_first_manifest(path, &arena, error) : MG_OK;
    if (status == MG_OK)
        status = check_pack(path, wanted, &arena, error);
    mg_arena_reset(&arena, 0);
    return status;
}

const mg_command mg_check_command = {
    .name = "check",
    .bit = MG_FOR_CHECK,
    .operands = "PACK [USE]",
    .min_operands = 1,
    .max_operands = 2,
    .summary = "Report every fault in a pack, and how common its content is",
    .details = "PACK is a pack's folder, or the name of a built-in pack. USE is fixed, tree, graph, jigsaw,\n"
               "islands, wfc or vaults. Without it, the use is guessed from the pack.\n"
               "For a pack with a world, USE may be a built-in preset, whose land is then sampled.\n"
               "  mapgen check packs/crypt\n"
               "  mapgen check grove jigsaw",
    .run = check,
};
