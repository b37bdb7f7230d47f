#include "dungeon/stamp/trial.h"

#include "base/numbers.h"
#include "dungeon/dungeon.h"
#include "dungeon/graph/casting.h"

#include <string.h>

/* A pack that passes inspection is then tried, which shows counts that cannot be met. The later trials give
 * it more room than the defaults do. */
enum { TRIALS = 8, DEFAULT_TRIALS = 4 };
static const struct {
    const char *name;
    int32_t value;
} roomy[] = {{"width", 512}, {"height", 512}, {"columns", 10}, {"rows", 10}, {"grid", 15}, {"depth", 20}};

static void count_remark(void *count, const char *remark)
{
    (void)remark;
    ++*(size_t *)count;
}

static mg_dungeon trial_request(const mg_use *use, const mg_pack *pack)
{
    mg_dungeon request = {.algorithm = mg_algorithms[0], .generation = MG_NEWEST_GENERATION, .pack = pack};
    for (const mg_algorithm *const *algorithm = mg_algorithms; *algorithm; algorithm++)
        if (strcmp(mg_algorithm_name(*algorithm), use == &mg_use_vaults ? "cave" : use->name) == 0)
            request.algorithm = *algorithm;
    int32_t needed = 0;
    for (int32_t i = 0; i < pack->group_count; i++)
        if (pack->prefabs[pack->groups[i].first].role & use->roles(pack))
            needed += MG_MIN(pack->groups[i].min, MG_PACK_MAX_PREFABS);
    const mg_param *params[MG_DUNGEON_MAX_PARAMS];
    size_t count = mg_algorithm_params(request.algorithm, params);
    for (size_t i = 0; i < count; i++) {
        bool counts_vaults = use == &mg_use_vaults && strcmp(params[i]->name, use->name) == 0;
        request.values[i] =
            (int32_t)(counts_vaults ? MG_CLAMP(needed, 1, params[i]->max) : params[i]->fallback);
    }
    return request;
}

static void make_roomy(mg_dungeon *request)
{
    const mg_param *params[MG_DUNGEON_MAX_PARAMS];
    size_t count = mg_algorithm_params(request->algorithm, params);
    for (size_t i = 0; i < count; i++)
        for (size_t row = 0; row < MG_COUNT(roomy); row++)
            if (strcmp(params[i]->name, roomy[row].name) == 0)
                request->values[i] = (int32_t)MG_MIN(roomy[row].value, params[i]->max);
}

mg_status mg_use_try(const mg_use *use, const mg_pack *pack, mg_error *error)
{
    mg_dungeon request = trial_request(use, pack);
    mg_status status = MG_IMPOSSIBLE;
    for (; request.seed < TRIALS && status == MG_IMPOSSIBLE; request.seed++) {
        if (request.seed == DEFAULT_TRIALS)
            make_roomy(&request);
        mg_arena arena = {0};
        mg_map map;
        status = mg_dungeon_generate(&request, 0, &arena, &map, error);
        mg_arena_reset(&arena, 0);
    }
    return status;
}

/* Sealed cells count too: a pack is seldom meant for a use in which much of it cannot be reached. */
static size_t count_faults(const mg_use *use, const mg_pack *pack)
{
    size_t count = 0;
    mg_error first;
    mg_faults faults = {.error = &first, .listener = count_remark, .warn = count_remark, .context = &count};
    mg_use_inspect(use, pack, &faults);
    return count;
}

/* Pieces of one size, with a second movement layer or with most of their sides open. */
static bool looks_like_jigsaw(const mg_pack *pack)
{
    int32_t open_sides = 0;
    int32_t alike = 0;
    for (int32_t i = 0; i < pack->prefab_count; i++) {
        const mg_prefab *piece = &pack->prefabs[i];
        const mg_prefab *other = &pack->prefabs[(i + 1) % pack->prefab_count];
        open_sides += MG_SIDE_COUNT - mg_count_bits(piece->layers[0].narrow);
        alike += piece->width == other->width && piece->height == other->height;
    }
    if (pack->legend.layer_count > 1)
        return alike > 0 || pack->prefab_count == 2;
    return pack->prefab_count > 1 && alike > 0 && 2 * open_sides > MG_SIDE_COUNT * pack->prefab_count;
}

/* wfc takes nearly anything, so it is never the guess. */
const mg_use *mg_use_guess(const mg_pack *pack)
{
    if (pack->graph_count > 0)
        return &mg_use_graph;
    if (pack->roles == MG_ROLE_VAULT)
        return &mg_use_vaults;
    if (pack->roles == MG_ROLE_START && pack->prefabs[0].exit != MG_NO_CELL)
        return &mg_use_fixed;
    if (looks_like_jigsaw(pack))
        return &mg_use_jigsaw;
    const mg_use *rooms = pack->prefab_count == 1 ? &mg_use_fixed : &mg_use_tree;
    return count_faults(&mg_use_islands, pack) < count_faults(rooms, pack) ? &mg_use_islands : rooms;
}

/* Whatever has a prefab for each node can be laid out. */
static void cast_graphs(const mg_pack *pack, mg_faults *faults)
{
    for (size_t i = 0; i < pack->graph_count && !mg_faults_enough(faults); i++) {
        mg_arena arena = {0};
        mg_error refusal;
        mg_level level = {.pack = pack,
                          .generation = MG_NEWEST_GENERATION,
                          .corridor_width = 1,
                          .arena = &arena,
                          .error = &refusal};
        mg_level_use_legend(&level, mg_pack_legend(pack));
        mg_room_cast cast;
        const mg_status status = mg_cast_rooms(&level, &pack->graphs[i], &cast);
        if (status == MG_NO_MEMORY)
            mg_fault_no_memory(faults);
        else if (status != MG_OK)
            mg_fault(faults, status, "flow=%s: %s", pack->graphs[i].name, refusal.detail);
        mg_arena_reset(&arena, 0);
    }
}

void mg_use_examine(const mg_use *use, const mg_pack *pack, mg_faults *faults)
{
    mg_use_inspect(use, pack, faults);
    if (use != &mg_use_vaults && pack->roles & MG_ROLE_VAULT)
        mg_use_inspect(&mg_use_vaults, pack, faults);
    if (use == &mg_use_graph && pack->graph_count > 0) {
        if (faults->count == 0)
            cast_graphs(pack, faults);
        return;
    }
    mg_error refusal;
    mg_status status = faults->count ? MG_OK : mg_use_try(use, pack, &refusal);
    if (status == MG_NO_MEMORY)
        mg_fault_no_memory(faults);
    else if (status != MG_OK)
        mg_fault(faults, MG_IMPOSSIBLE, "no trial level could be made: %s", refusal.detail);
}

mg_status mg_use_check(const mg_use *use, const mg_pack *pack, mg_error *error)
{
    mg_faults faults = {.error = error};
    mg_use_examine(use, pack, &faults);
    return faults.status;
}
