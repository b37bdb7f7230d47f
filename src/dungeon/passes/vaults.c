/* Prefabs mixed into a generated level: in the rock, across its corridors and caverns, or standing free in a
 * room that is large enough. Rooms keep their shape, and doors their doorways. Where that finds no place, and
 * with wide corridors, the vault is given a hall. */
#include "base/numbers.h"
#include "dungeon/grid/body.h"
#include "dungeon/passes/passes.h"
#include "dungeon/stamp/deck.h"
#include "dungeon/stamp/graft.h"
#include "dungeon/stamp/hall.h"
#include "dungeon/stamp/uses.h"

/* What a cell is to a vault. */
enum { FREE, KEPT, IN_ROOM };

enum {
    NEAT_TRIES = 100, /* For a place that is all rock or all floor, where no way has to be led round. */
    TRIES = 400,
    CELLS_PER_STEP = 16,
    STEPS_PER_VAULT = 4000,
    STEPS_PER_CELL = 32, /* A small level is soon full, however many were asked for. */
    LEAST_STEPS = 1 << 16,
    MOST_MISSES = 8, /* Vaults in a row for which not even a hall can be made. */
};

typedef struct {
    mg_level *level;
    uint8_t *claims;
    mg_graft graft;
    mg_halls halls;
    int64_t steps_left;
    int32_t misses;
} vault_placer;

static void mark_claims(const mg_level *level, uint8_t *claims)
{
    for (size_t i = 0; i < level->room_count; i++) {
        mg_patch floor = mg_room_patch(&level->rooms[i]);
        mg_level_fill(level, claims, mg_patch_grown(floor, 1), KEPT);
        if (floor.width > 2 && floor.height > 2)
            mg_level_fill(level, claims, mg_patch_grown(floor, -1), IN_ROOM);
    }
    for (mg_cell cell = 0; cell < level->cell_count; cell++) {
        if (mg_is(level, cell, MG_TRAIT_DOOR)) {
            mg_point door = mg_point_of(level, cell);
            mg_level_fill(level, claims, mg_patch_grown((mg_patch){door.x, door.y, 1, 1}, 1), KEPT);
        }
    }
    if (level->generation >= MG_GENERATION_2) /* The way round the exit. */
        mg_level_fill(level, claims, mg_patch_grown((mg_patch){level->exit.x, level->exit.y, 1, 1}, 1), KEPT);
}

/* The box is all free, or all well inside a room. */
static bool is_available(vault_placer *p, mg_patch box, bool neat)
{
    const mg_level *level = p->level;
    const mg_cell corner = mg_cell_at(level, box.x, box.y);
    const uint8_t claim = p->claims[corner];
    const bool open = mg_is_open(level, corner);
    for (int32_t y = 0; y < box.height; y++) {
        const mg_cell row = corner + y * level->stride;
        p->steps_left -= box.width / CELLS_PER_STEP;
        for (mg_cell cell = row; cell < row + box.width; cell++)
            if (p->claims[cell] != claim || claim == KEPT || level->marks[cell] ||
                (neat && mg_is_open(level, cell) != open))
                return false;
    }
    return true;
}

static mg_status graft(vault_placer *p, const mg_prefab *prefab, bool *done)
{
    mg_level *level = p->level;
    mg_view view;
    mg_patch box;
    *done = false;
    for (int32_t tries = 0; tries < TRIES && !*done && --p->steps_left > 0; tries++) {
        view = mg_random_view(level, prefab);
        box = (mg_patch){0, 0, view.width, view.height};
        if (box.width > level->width - 2 || box.height > level->height - 2)
            continue;
        box.x = mg_rng_between(&level->rng, 1, level->width - 1 - box.width);
        box.y = mg_rng_between(&level->rng, 1, level->height - 1 - box.height);
        if (!is_available(p, box, tries < NEAT_TRIES))
            continue;
        p->steps_left -= box.width * box.height / CELLS_PER_STEP;
        MG_TRY(mg_graft_prefab(&p->graft, &view, (mg_point){box.x, box.y}, done));
    }
    if (!*done)
        return MG_OK;
    bool own_room = level->room_count > 0 && mg_has_open_floor(level, &view, (mg_point){box.x, box.y}) &&
                    p->claims[mg_cell_at(level, box.x, box.y)] == FREE;
    mg_level_fill(level, p->claims, mg_patch_grown(box, 1), KEPT);
    return own_room ? mg_add_prefab_room(level, &view, (mg_point){box.x, box.y}, "vault") : MG_OK;
}

static mg_status place(vault_placer *p, const mg_prefab *prefab, bool *done)
{
    mg_level *level = p->level;
    if (level->corridor_width == 1)
        MG_TRY(graft(p, prefab, done));
    if (*done || level->generation == MG_GENERATION_1)
        return MG_OK;
    mg_patch hall;
    MG_TRY(mg_halls_add(&p->halls, prefab, &p->steps_left, &hall));
    *done = hall.width > 0;
    if (*done)
        mg_level_fill(level, p->claims, mg_patch_grown(hall, 1), KEPT);
    p->misses = *done ? 0 : p->misses + 1;
    return MG_OK;
}

int32_t mg_room_for_a_vault(const mg_level *level)
{
    const mg_pack *pack = level->pack;
    int32_t side = 0;
    for (const mg_prefab *prefab = pack->prefabs; prefab < pack->prefabs + pack->prefab_count; prefab++)
        if (prefab->role & mg_use_vaults.roles(pack))
            side = MG_MAX(side, MG_MAX(prefab->width, prefab->height));
    return side + 2 * level->corridor_width + 2;
}

mg_status mg_place_vaults(mg_level *level, int32_t count)
{
    MG_TRY(mg_use_pack(level, &mg_use_vaults));
    const unsigned roles = mg_use_vaults.roles(level->pack);
    const int64_t steps =
        MG_MIN((int64_t)count * STEPS_PER_VAULT, (int64_t)level->cell_count * STEPS_PER_CELL);
    vault_placer p = {.level = level, .halls = {.level = level}, .steps_left = steps + LEAST_STEPS};
    p.claims = MG_ZEROED(level->arena, uint8_t, level->cell_count);
    if (!p.claims)
        return mg_no_memory(level->error);
    mark_claims(level, p.claims);
    mg_dealer dealer;
    mg_deck deck;
    MG_TRY(mg_graft_open(level, roles, p.claims, &p.graft));
    MG_TRY(mg_dealer_open(level, &dealer));
    MG_TRY(mg_deck_open(dealer, roles, false, &deck));

    for (int32_t placed = 0; placed < count;) {
        const mg_prefab *prefab = mg_deck_deal(&deck);
        if (!prefab)
            return mg_out_of_prefabs(level, "vault");
        bool done = false;
        MG_TRY(place(&p, prefab, &done));
        if (!done && (p.steps_left <= 0 || p.misses == MOST_MISSES))
            return mg_fail(level->error, MG_IMPOSSIBLE,
                           "vaults: the level has room for %d, not %d; the last one tried was %s, %dx%d",
                           placed, count, prefab->file, prefab->width, prefab->height);
        if (!done)
            mg_deck_take_back(&deck, prefab);
        placed += done;
    }
    mg_halls_close(&p.halls);
    MG_TRY(mg_dealer_settle(dealer, roles, "this number of vaults has"));
    return mg_mark_narrow_floor(level);
}
