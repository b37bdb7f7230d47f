/* mapgen check: every fault in a pack, and what the pack can be used for. */
#include "base/spelling.h"
#include "cli/command.h"
#include "content/files/files.h"
#include "dungeon/stamp/trial.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static void print_fault(void *context, const char *fault)
{
    (void)context;
    puts(fault);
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

static mg_status find_use(const char *name, const mg_use **use, mg_error *error)
{
    mg_spelling spelling = {.word = name};
    for (const mg_use *const *known = mg_uses; *known; known++) {
        *use = *known;
        if (strcasecmp((*known)->name, name) == 0)
            return MG_OK;
        mg_spelling_offer(&spelling, (*known)->name);
    }
    return mg_fail(error, MG_INVALID, "a pack cannot be checked for \"%.64s\"%s; give one of %s", name,
                   spelling.hint, spelling.list);
}

static mg_status check_pack(const char *path, const mg_use *use, mg_arena *arena, mg_error *error)
{
    mg_pack_files files = {0};
    mg_faults listing = {.error = error};
    if (access(path, F_OK) != 0)
        mg_pack_files_builtin(path, arena, &files, &listing);
    if (listing.status != MG_OK || (files.count == 0 && !mg_pack_files_list(path, arena, &files, &listing)))
        return listing.status;

    mg_error first;
    mg_faults faults = {.error = &first, .listener = print_fault};
    const mg_pack *pack = mg_pack_from_files(&files, NULL, arena, &faults);
    bool guessed = !use && pack && pack->prefab_count > 0;
    if (guessed)
        use = mg_use_guess(pack);
    size_t reading_faults = faults.count;
    if (pack && use && (pack->prefab_count > 0 || faults.count == 0))
        MG_TRY(inspect(pack, use, arena, &faults, error));
    else if (pack && faults.count == 0 && pack->rules)
        puts("Rules and no prefabs, no faults");
    else if (faults.count == 0)
        mg_fault(&faults, MG_INVALID, "%s: no .txt or .xp files, and no rules", path);
    if (faults.count == 0)
        return MG_OK;

    fflush(stdout);
    const char *count_note = mg_faults_enough(&faults) ? " or more" : "";
    mg_status status = faults.status == MG_NO_MEMORY ? MG_NO_MEMORY : MG_INVALID;
    if (guessed && faults.count > reading_faults)
        return mg_fail(error, status,
                       "%s: %zu%s fault%s for %s; if it is meant for another use, name that after it", path,
                       faults.count, count_note, faults.count == 1 ? "" : "s", use->name);
    return mg_fail(error, status, "%s: %zu%s fault%s", path, faults.count, count_note,
                   faults.count == 1 ? "" : "s");
}

static mg_status check(const mg_options *options, mg_error *error)
{
    const mg_use *use = NULL;
    if (options->operand_count > 1)
        MG_TRY(find_use(options->operands[1], &use, error));
    mg_arena arena = {0};
    mg_status status = check_pack(options->operands[0], use, &arena, error);
    mg_arena_reset(&arena, 0);
    return status;
}

const mg_command mg_check_command = {
    .name = "check",
    .bit = MG_FOR_CHECK,
    .operands = "PACK [USE]",
    .min_operands = 1,
    .max_operands = 2,
    .summary = "Report every fault in a pack of prefabs",
    .details =
        "PACK is a pack's folder, or the name of a built-in pack. USE is fixed, tree, jigsaw, islands,\n"
        "wfc or vaults; without it, the pack is checked for the use that it looks made for.\n"
        "  mapgen check packs/crypt\n"
        "  mapgen check grove jigsaw",
    .run = check,
};
