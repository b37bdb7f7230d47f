#include "dungeon/stamp/uses.h"

#include "base/numbers.h"
#include "dungeon/stamp/sockets.h"

static const char *const side_names[MG_SIDE_COUNT] = {"top", "right", "bottom", "left"};

/* Steps through the prefabs with those roles, starting from NULL. */
static const mg_prefab *next_prefab(const mg_pack *pack, unsigned roles, const mg_prefab *last)
{
    for (int32_t i = last ? (int32_t)(last - pack->prefabs) + 1 : 0; i < pack->prefab_count; i++)
        if (pack->prefabs[i].role & roles)
            return &pack->prefabs[i];
    return NULL;
}

static unsigned all_but_vaults(const mg_pack *pack)
{
    return pack->roles == MG_ROLE_VAULT ? MG_ROLE_VAULT : MG_ROLES_ALL & ~MG_ROLE_VAULT;
}

unsigned mg_filler_roles(const mg_pack *pack)
{
    return pack->roles & MG_ROLES_ORDINARY ? MG_ROLES_ORDINARY : all_but_vaults(pack);
}

static unsigned vaults(const mg_pack *pack)
{
    return pack->roles & MG_ROLE_VAULT ? MG_ROLE_VAULT : mg_filler_roles(pack);
}

static void need_one_region(const mg_pack *pack, const mg_prefab *prefab, size_t layer, mg_faults *faults)
{
    if (prefab->layers[layer].cut_off != MG_NO_CELL)
        mg_fault_at_cell(faults, pack, prefab, prefab->layers[layer].cut_off,
                         "is cut off from the rest of the %s layer; a diagonal step does not join cells",
                         pack->legend.layers[layer]);
}

static bool need_floor(const mg_pack *pack, const mg_prefab *prefab, mg_faults *faults)
{
    return prefab->floor_box[0] != MG_NO_CELL ||
           mg_fault_at_cell(faults, pack, prefab, 0, "begins a prefab that has no floor");
}

/* Sealed cells are scenery, but the stairs may not be among them. `first` is one of them, or MG_NO_CELL. */
static void inspect_sealed(const mg_pack *pack, const mg_prefab *prefab, unsigned seal, int32_t first,
                           mg_faults *faults)
{
    if (first == MG_NO_CELL)
        return;
    const int32_t marks[] = {prefab->start, prefab->exit};
    for (size_t i = 0; i < MG_COUNT(marks) && prefab->role & (MG_ROLE_START | MG_ROLE_EXIT); i++)
        if (marks[i] != MG_NO_CELL && prefab->seals[marks[i]] & seal)
            mg_fault_at_cell(faults, pack, prefab, marks[i], "%s; a diagonal step does not join cells",
                             seal == MG_SEALED_FROM_FLOOR ? "is cut off from the rest of the floor"
                                                          : "cannot be reached from outside the prefab");
    mg_warn_at_cell(faults, pack, prefab, first,
                    "is sealed: no step across or down leads to it, so a level lists it in `sealed`");
}

static void inspect_rooms(const mg_pack *pack, unsigned roles, mg_faults *faults)
{
    for (const mg_prefab *prefab = NULL; (prefab = next_prefab(pack, roles, prefab));)
        if (need_floor(pack, prefab, faults))
            inspect_sealed(pack, prefab, MG_SEALED_FROM_FLOOR, prefab->layers[0].cut_off, faults);
}

static void inspect_buildings(const mg_pack *pack, unsigned roles, mg_faults *faults)
{
    for (const mg_prefab *prefab = NULL; (prefab = next_prefab(pack, roles, prefab));)
        inspect_sealed(pack, prefab, MG_SEALED_FROM_OUTSIDE, prefab->sealed, faults);
}

static void inspect_samples(const mg_pack *pack, unsigned roles, mg_faults *faults)
{
    for (const mg_prefab *prefab = NULL; (prefab = next_prefab(pack, roles, prefab));)
        need_floor(pack, prefab, faults);
}

/* The cell on that side to point at: one off the layer, as near to the middle as there is one. */
static int32_t find_gap(const mg_pack *pack, const mg_prefab *piece, size_t layer, int side)
{
    mg_edge edge = mg_prefab_edge(piece, side);
    int32_t cell = edge.first;
    for (int32_t i = 0; i < edge.length; i++) {
        int32_t offset = i % 2 ? -(i + 1) / 2 : i / 2;
        cell = edge.first + (edge.length / 2 + offset) * edge.step;
        if (!(pack->symbols[piece->cells[cell]].movement >> layer & 1))
            break;
    }
    return cell;
}

/* Whether floor is cut off only inside the piece, where no neighbour could join it. */
static bool is_only_sealed_within(const mg_prefab *piece)
{
    for (int32_t cell = 0; piece->seals && cell < piece->width * piece->height; cell++)
        if (piece->seals[cell] == MG_SEALED_FROM_FLOOR)
            return false;
    return true;
}

/* Two sides meet however they are flipped if each is more than half open, or if each is open in the middle.
 * The pack is held to whichever rule it comes nearer to. */
static void inspect_sides(const mg_pack *pack, unsigned roles, size_t layer, mg_faults *faults)
{
    int32_t cells = 0;
    int32_t narrow = 0;
    int32_t shut = 0;
    for (const mg_prefab *piece = NULL; (piece = next_prefab(pack, roles, piece));) {
        cells += piece->layers[layer].cells;
        narrow += mg_count_bits(piece->layers[layer].narrow);
        shut += mg_count_bits(piece->layers[layer].shut);
    }
    if (cells == 0 && layer > 0)
        return;
    bool by_middle = shut < narrow;
    for (const mg_prefab *piece = NULL; (piece = next_prefab(pack, roles, piece));) {
        if (layer == 0 && is_only_sealed_within(piece))
            inspect_sealed(pack, piece, MG_SEALED_FROM_FLOOR, piece->layers[0].cut_off, faults);
        else
            need_one_region(pack, piece, layer, faults);
        unsigned sides = by_middle ? piece->layers[layer].shut : piece->layers[layer].narrow;
        for (int side = 0; side < MG_SIDE_COUNT; side++)
            if (sides >> side & 1)
                mg_fault_at_cell(
                    faults, pack, piece, find_gap(pack, piece, layer, side),
                    "blocks the %s side; the %s layer must hold %s of each side of a jigsaw piece",
                    side_names[side], pack->legend.layers[layer],
                    by_middle ? "the middle" : "more than half");
    }
}

static bool same_size(const mg_prefab *a, const mg_prefab *b)
{
    return a->width == b->width && a->height == b->height;
}

/* A piece of the size that most have, if most agree, by Boyer and Moore's vote. */
static const mg_prefab *usual_piece(const mg_pack *pack, unsigned roles)
{
    const mg_prefab *usual = NULL;
    int32_t lead = 0;
    for (const mg_prefab *piece = NULL; (piece = next_prefab(pack, roles, piece));) {
        usual = lead == 0 ? piece : usual;
        lead += same_size(piece, usual) ? 1 : -1;
    }
    return usual;
}

static void inspect_pieces(const mg_pack *pack, unsigned roles, mg_faults *faults)
{
    const mg_prefab *usual = usual_piece(pack, roles);
    for (const mg_prefab *piece = NULL; (piece = next_prefab(pack, roles, piece));)
        if (!same_size(piece, usual))
            mg_fault_at_cell(faults, pack, piece, piece->width * piece->height - 1,
                             "ends a piece of %dx%d, but %s is %dx%d; jigsaw pieces are all one size",
                             piece->width, piece->height, usual->file, usual->width, usual->height);
    for (size_t layer = 0; layer < pack->legend.layer_count; layer++)
        inspect_sides(pack, roles, layer, faults);
}

const mg_use mg_use_fixed = {"fixed", all_but_vaults, inspect_rooms, MG_SEALED_FROM_FLOOR};
const mg_use mg_use_tree = {"tree", all_but_vaults, inspect_rooms, MG_SEALED_FROM_FLOOR};
const mg_use mg_use_graph = {"graph", all_but_vaults, inspect_rooms, MG_SEALED_FROM_FLOOR};
const mg_use mg_use_jigsaw = {"jigsaw", all_but_vaults, inspect_pieces, MG_SEALED_FROM_FLOOR};
const mg_use mg_use_islands = {"islands", all_but_vaults, inspect_buildings, MG_SEALED_FROM_OUTSIDE};
const mg_use mg_use_wfc = {"wfc", all_but_vaults, inspect_samples, 0};
const mg_use mg_use_vaults = {"vaults", vaults, inspect_buildings, MG_SEALED_FROM_OUTSIDE};

const mg_use *const mg_uses[] = {&mg_use_fixed,   &mg_use_tree, &mg_use_graph,  &mg_use_jigsaw,
                                 &mg_use_islands, &mg_use_wfc,  &mg_use_vaults, NULL};

/* Inspects the pack, and returns it as that use sees it. */
static const mg_pack *adapt_pack(const mg_use *use, const mg_pack *pack, mg_arena *arena, mg_faults *faults)
{
    if (!pack || pack->prefab_count == 0)
        mg_fault(faults, MG_IMPOSSIBLE, "the pack has no prefabs, and %s needs at least one", use->name);
    else if (use->seal == MG_SEALED_FROM_OUTSIDE && !(pack = mg_open_sockets(pack, use->roles(pack), arena)))
        mg_fault_no_memory(faults);
    else
        use->inspect(pack, use->roles(pack), faults);
    return pack;
}

void mg_use_inspect(const mg_use *use, const mg_pack *pack, mg_faults *faults)
{
    mg_arena scratch = {0};
    adapt_pack(use, pack, &scratch, faults);
    mg_arena_reset(&scratch, 0);
}

mg_status mg_use_pack(mg_level *level, const mg_use *use)
{
    mg_faults faults = {.error = level->error};
    level->pack = adapt_pack(use, level->pack, level->arena, &faults);
    MG_TRY(faults.status);
    mg_level_use_legend(level, mg_pack_legend(level->pack));
    level->seal = use->seal;
    if (use == &mg_use_vaults) /* They are guests in a level that has its own wall and floor. */
        return MG_OK;
    level->corridor_tile = level->pack->floor;
    if (level->generation >= MG_GENERATION_2) {
        level->wall_tile = level->pack->wall;
        level->floor_tile = level->pack->floor;
    }
    return MG_OK;
}

const char *mg_jigsaw_class(const mg_prefab *piece, size_t layer)
{
    switch (piece->layers[layer].broken) {
    case 0:
        return "all";
    case MG_ALL_SIDES:
        return "none";
    case MG_SIDE_LEFT | MG_SIDE_RIGHT:
        return "horizontal";
    case MG_SIDE_TOP | MG_SIDE_BOTTOM:
        return "vertical";
    default:
        return "mixed";
    }
}
