/* Overlapping wave function collapse: every small square of the level occurs in a sample. Pockets are then
 * joined, and the doors that still stand in a doorway are kept. */
#include "dungeon/algorithm.h"
#include "dungeon/grid/doorway.h"
#include "dungeon/grid/ring.h"
#include "dungeon/passes/passes.h"
#include "dungeon/stamp/deck.h"
#include "dungeon/stamp/stamp.h"
#include "dungeon/stamp/uses.h"
#include "dungeon/wfc/wave.h"

static const mg_param size[] = MG_SIZE_PARAMS(256);

enum { SAMPLE, PATTERN, SYMMETRY, WRAP, MIN_POCKET, PARAM_COUNT };
static const mg_param params[PARAM_COUNT] = {
    [SAMPLE] = MG_INTEGER("sample", 0, MG_PACK_MAX_PREFABS, 0,
                          "Which of the pack's prefabs to imitate, from 1. 0 leaves it to the seed."),
    [PATTERN] =
        MG_INTEGER("pattern", 2, MG_MAX_PATTERN_SIDE, 3, "Side of the squares taken from the sample: N."),
    [SYMMETRY] = MG_INTEGER("symmetry", 1, 8, 8,
                            "Flips and turns of the sample to use: 1 as drawn, 2 also mirrored, 8 all."),
    [WRAP] = MG_BOOLEAN("wrap", true, "Whether the sample wraps round at its edges."),
    [MIN_POCKET] =
        MG_INTEGER("min_pocket", 1, 1000, 6, "Smaller pockets are filled in; the rest are joined."),
};

/* A level can come out nearly solid, the smaller the likelier, and is then made again. */
enum { LEAST_FLOOR_PERCENT = 20, CELLS_FOR_RETRIES = 1 << 13 };

static mg_status choose_sample(mg_level *level, const mg_prefab **sample)
{
    const mg_pack *pack = level->pack;
    const unsigned roles = mg_use_wfc.roles(pack);
    if (level->values[SAMPLE] == 0) {
        mg_dealer dealer;
        mg_deck deck;
        MG_TRY(mg_dealer_open(level, &dealer));
        MG_TRY(mg_deck_open(dealer, roles, true, &deck));
        *sample = mg_deck_deal(&deck);
        return *sample ? MG_OK : mg_out_of_prefabs(level, "sample");
    }
    int32_t count = 0;
    for (*sample = pack->prefabs; *sample < pack->prefabs + pack->prefab_count; ++*sample)
        if ((*sample)->role & roles && ++count == level->values[SAMPLE])
            return MG_OK;
    return mg_fail(level->error, MG_IMPOSSIBLE, "sample: the pack has %d, so give 1 to %d, or 0 for any",
                   count, count);
}

/* Adds it if it is new. With no room for it, returns `plain`. */
static uint8_t symbol_on_tile(mg_pack *pack, uint8_t plain, uint8_t tile)
{
    mg_symbol wanted = pack->symbols[plain];
    wanted.tile = tile;
    for (int32_t i = 0; i < pack->symbol_count; i++)
        if (pack->symbols[i].character == wanted.character && pack->symbols[i].tile == tile)
            return (uint8_t)i;
    if (pack->symbol_count == UINT8_MAX) /* The last is kept for the sockets of vaults. */
        return plain;
    pack->symbols[pack->symbol_count] = wanted;
    return (uint8_t)pack->symbol_count++;
}

/* Patterns are made of symbols, so an actor becomes a symbol for each tile that the sample draws under it. */
static mg_status merge_tiles_under(mg_level *level, mg_prefab *sample)
{
    const int32_t area = sample->width * sample->height;
    mg_pack *pack = mg_copy_pack(level->pack, level->arena);
    uint8_t *cells = MG_TAKE(level->arena, uint8_t, area);
    if (!pack || !cells)
        return mg_no_memory(level->error);
    for (int32_t cell = 0; cell < area; cell++)
        cells[cell] = sample->under[cell] ? symbol_on_tile(pack, sample->cells[cell], sample->under[cell])
                                          : sample->cells[cell];
    sample->cells = cells;
    level->pack = pack;
    return MG_OK;
}

static bool is_inside(const mg_level *level, mg_cell cell)
{
    return !(level->marks[cell] & MG_MARK_RIM);
}

/* Doors are floor for now, so that tunnels need not mind them. */
static void lay_tiles(mg_level *level, const uint8_t *symbols)
{
    const mg_pack *pack = level->pack;
    mg_level_fill(level, level->tiles, mg_level_patch(level), pack->wall);
    for (mg_cell cell = 0; cell < level->cell_count; cell++) {
        if (!is_inside(level, cell))
            continue;
        const mg_symbol *symbol = &pack->symbols[symbols[cell]];
        bool stairs = level->marks[cell] & MG_MARK_TAKEN;
        if (symbol->kind == MG_SYMBOL_DOOR || (stairs && !mg_is_free_ground(symbol)))
            level->tiles[cell] = pack->floor;
        else if (symbol->kind != MG_SYMBOL_EMPTY)
            level->tiles[cell] = symbol->tile;
    }
}

/* If the sample has doors, so do the tunnels. Their list of entrances is then done with. */
static void close_tunnels(mg_level *level, const mg_patterns *patterns, uint8_t *symbols)
{
    const uint8_t *door = patterns->symbols;
    const uint8_t *end = door + patterns->count;
    while (door < end && level->pack->symbols[*door].kind != MG_SYMBOL_DOOR)
        door++;
    for (size_t i = 0; door < end && i < level->entrance_count; i++)
        symbols[level->entrances[i]] = *door;
    level->entrances = NULL;
    level->entrance_count = level->entrance_capacity = 0;
}

/* An exit that fell in a passage would plug it, so the passage is widened round it. */
static void clear_round_exit(const mg_level *level)
{
    const mg_cell exit = mg_cell_of(level, level->exit);
    if (mg_has_way_round(level, exit))
        return;
    for (int i = 0; i < MG_RING_CELLS; i++)
        if (!mg_is_open(level, mg_ring_cell(level, exit, i)))
            level->tiles[mg_ring_cell(level, exit, i)] = level->floor_tile;
}

static mg_status furnish(mg_level *level, const uint8_t *symbols)
{
    for (mg_cell cell = 0; cell < level->cell_count; cell++) {
        if (!is_inside(level, cell) || !mg_is_vacant(level, cell))
            continue;
        const mg_symbol *symbol = &level->pack->symbols[symbols[cell]];
        if (symbol->kind == MG_SYMBOL_DOOR && mg_is_doorway(level, cell) &&
            !mg_touches_door(level, (mg_line){cell, 1, 1}))
            level->tiles[cell] = symbol->tile;
        if (symbol->entity)
            MG_TRY(mg_stamp_entity(level, symbol, cell));
    }
    return MG_OK;
}

static mg_status generate(mg_level *level)
{
    MG_TRY(mg_use_pack(level, &mg_use_wfc));
    const mg_prefab *chosen = NULL;
    MG_TRY(choose_sample(level, &chosen));
    mg_prefab sample = *chosen;
    if (sample.under && level->generation >= MG_GENERATION_2)
        MG_TRY(merge_tiles_under(level, &sample));
    mg_patterns patterns;
    mg_pattern_options options = {level->values[PATTERN], level->values[SYMMETRY], level->values[WRAP]};
    MG_TRY(mg_patterns_find(level, &sample, options, &patterns));
    uint64_t for_stairs[MG_MAX_SET_WORDS] = {0};
    for (int32_t i = 0; i < patterns.count; i++)
        if (mg_is_free_ground(&level->pack->symbols[patterns.symbols[i]]))
            mg_pattern_set_add(for_stairs, i);

    uint8_t *symbols = MG_TAKE(level->arena, uint8_t, level->cell_count);
    if (!symbols)
        return mg_no_memory(level->error);
    const mg_arena_mark scratch = mg_arena_here(level->arena);
    bool sparse_sample = sample.layers[0].cells * 100 < sample.width * sample.height * LEAST_FLOOR_PERCENT;
    int32_t retries = sparse_sample ? 0 : 1 + CELLS_FOR_RETRIES / level->cell_count;
    do {
        MG_TRY(mg_wave_collapse(level, &patterns, for_stairs, sample.file, symbols));
        lay_tiles(level, symbols);
        MG_TRY(mg_connect(level, level->values[MIN_POCKET]));
        close_tunnels(level, &patterns, symbols);
        mg_arena_rewind(level->arena, scratch);
    } while (retries-- > 0 && mg_has_less_floor(level, LEAST_FLOOR_PERCENT));
    if (level->generation >= MG_GENERATION_2)
        clear_round_exit(level);
    return furnish(level, symbols);
}

static int64_t cost(const int32_t *values)
{
    enum { US_PER_CELL = 3 };
    return (int64_t)values[MG_SIZE_WIDTH] * values[MG_SIZE_HEIGHT] * US_PER_CELL;
}

const mg_algorithm mg_algorithm_wfc = {
    .name = "wfc",
    .summary = "Wave function collapse: a level made of the small squares that occur in a sample.",
    .version = 189002,
    .pack = "samples",
    .drawn = true,
    .size = size,
    .params = params,
    .param_count = PARAM_COUNT,
    .passes = MG_PASS_VAULTS | MG_PASSES_COMMON,
    .cost = cost,
    .generate = generate,
};
