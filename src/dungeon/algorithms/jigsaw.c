/* Equal pieces in rows and columns. Their sides are checked beforehand, so any two fit. */
#include "base/numbers.h"
#include "dungeon/algorithm.h"
#include "dungeon/stamp/deck.h"
#include "dungeon/stamp/stamp.h"
#include "dungeon/stamp/uses.h"

enum { COLUMNS, ROWS, PARAM_COUNT };
static const mg_param params[PARAM_COUNT] = {
    [COLUMNS] = MG_INTEGER("columns", 1, 256, 3, "Pieces across."),
    [ROWS] = MG_INTEGER("rows", 1, 256, 3, "Pieces down."),
};

enum { NO_SLOT = -1 };

typedef struct {
    mg_level *level;
    const mg_prefab **slots; /* In reading order. */
    int32_t count;
    int32_t start_slot, exit_slot;
} board;

static mg_status deal_stairs_piece(board *b, mg_dealer dealer, unsigned role, int32_t slot, int32_t *taken)
{
    mg_deck deck;
    MG_TRY(mg_deck_open(dealer, role, false, &deck));
    if (b->slots[slot]) {
        /* A board of one piece has the exit only if it is drawn there, beside the start. */
        *taken = b->slots[slot]->start != MG_NO_CELL && b->slots[slot]->exit != MG_NO_CELL ? slot : NO_SLOT;
        return MG_OK;
    }
    b->slots[slot] = mg_deck_deal(&deck);
    *taken = b->slots[slot] ? slot : NO_SLOT;
    return MG_OK;
}

static mg_status deal(board *b)
{
    mg_level *level = b->level;
    const mg_pack *pack = level->pack;
    mg_dealer dealer;
    mg_deck deck;
    MG_TRY(mg_dealer_open(level, &dealer));
    /* The pieces with the stairs go in opposite corners. */
    int32_t columns = level->values[COLUMNS];
    const int32_t corners[] = {0, columns - 1, b->count - columns, b->count - 1};
    int32_t corner = corners[mg_rng_below(&level->rng, (int32_t)MG_COUNT(corners))];
    MG_TRY(deal_stairs_piece(b, dealer, MG_ROLE_START, corner, &b->start_slot));
    MG_TRY(deal_stairs_piece(b, dealer, MG_ROLE_EXIT, b->count - 1 - corner, &b->exit_slot));

    int32_t *order = MG_TAKE(level->arena, int32_t, b->count);
    if (!order)
        return mg_no_memory(level->error);
    for (int32_t i = 0; i < b->count; i++) {
        int32_t other = mg_rng_below(&level->rng, i + 1);
        order[i] = other < i ? order[other] : i;
        order[other] = i;
    }
    MG_TRY(mg_deck_open(dealer, mg_filler_roles(pack), false, &deck));
    for (int32_t i = 0; i < b->count; i++) {
        if (!b->slots[order[i]])
            b->slots[order[i]] = mg_deck_deal(&deck);
        if (!b->slots[order[i]])
            return mg_out_of_prefabs(level, "piece");
    }
    return mg_dealer_settle(dealer, mg_use_jigsaw.roles(pack), "these columns and rows have");
}

static mg_view flip(mg_level *level, const mg_prefab *piece)
{
    const mg_group *group = &level->pack->groups[piece->group];
    unsigned allowed = group->lists_transforms ? group->transforms : MG_FLIP_X | MG_FLIP_Y;
    if (piece->width != piece->height)
        allowed &= ~1U; /* Only a half turn keeps its size. */
    return mg_prefab_view(piece, (unsigned)mg_rng_below(&level->rng, MG_TRANSFORM_COUNT) & allowed);
}

static mg_status generate(mg_level *level)
{
    MG_TRY(mg_use_pack(level, &mg_use_jigsaw));
    const int32_t columns = level->values[COLUMNS];
    board b = {level, NULL, columns * level->values[ROWS], NO_SLOT, NO_SLOT};
    b.slots = MG_ZEROED(level->arena, const mg_prefab *, b.count);
    if (!b.slots)
        return mg_no_memory(level->error);
    MG_TRY(deal(&b));

    const mg_point piece = {b.slots[0]->width, b.slots[0]->height};
    const mg_patch whole = {0, 0, columns * piece.x, level->values[ROWS] * piece.y};
    if (whole.width > MG_MAX_SIDE || whole.height > MG_MAX_SIDE)
        return mg_fail(
            level->error, MG_IMPOSSIBLE,
            "pieces of %dx%d make a level of %dx%d, and the limit is %d a side; lower columns or rows",
            piece.x, piece.y, whole.width, whole.height, MG_MAX_SIDE);
    MG_TRY(mg_level_begin(level, whole.width, whole.height));
    level->all_authored = true;
    mg_level_fill(level, level->tiles, whole, MG_TILE_EMPTY);
    for (int32_t slot = 0; slot < b.count; slot++) {
        mg_view view = flip(level, b.slots[slot]);
        mg_point corner = {slot % columns * piece.x, slot / columns * piece.y};
        MG_TRY(mg_stamp(level, &view, corner));
        if (level->generation >= MG_GENERATION_2 && view.prefab->floor_box[0] != MG_NO_CELL)
            MG_TRY(mg_add_prefab_room(level, &view, corner, mg_room_type(level->pack, view.prefab, "room")));
        if (slot == b.start_slot)
            MG_TRY(mg_place_stairs(level, &view, corner, MG_SYMBOL_START));
        if (slot == b.exit_slot)
            MG_TRY(mg_place_stairs(level, &view, corner, MG_SYMBOL_EXIT));
    }
    return MG_OK;
}

/* A microsecond a piece. */
static int64_t cost(const int32_t *values)
{
    return (int64_t)values[COLUMNS] * values[ROWS];
}

const mg_algorithm mg_algorithm_jigsaw = {
    .name = "jigsaw",
    .summary = "Equal prefabs flipped and fitted in rows and columns, connected on every movement layer.",
    .version = 800263,
    .pack = "grove",
    .drawn = true,
    .params = params,
    .param_count = PARAM_COUNT,
    .passes = MG_PASS_DECOR | MG_PASSES_ENTITIES,
    .cost = cost,
    .generate = generate,
};
