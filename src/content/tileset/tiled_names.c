/* Names from a Tiled tileset. The tiles of a class are its variants.
 *
 * A wang colour becomes a blob or a path. Tiled paints colours on the corners and edges between cells, where
 * a map has a terrain in each cell, so the change from one colour to another must be drawn in the cells of
 * just one of them: the later in the set. Each piece takes the tiles that show the colour most nearly where
 * the piece has neighbours of its kind. */
#include "content/tileset/art_draft.h"

#include "base/numbers.h"

#include <string.h>

enum { EDGES = 0x55, CORNERS = 0xaa, MAX_VARIANTS = 256, SHARES = 512 };

typedef struct {
    mg_art_draft *draft;
    const int32_t *weights; /* By tile. */
} namer;

typedef struct {
    uint16_t tiles[MAX_VARIANTS];
    unsigned count;
    mg_choice made; /* Empty until a piece takes them. */
} candidates;

static void offer(candidates *list, int32_t tile)
{
    if (list->count < MAX_VARIANTS)
        list->tiles[list->count++] = (uint16_t)tile;
}

/* A likelier tile is listed more often. One whose probability is 0 is left out, unless they all are. */
static bool make_choice(const namer *n, candidates *list, mg_choice *choice)
{
    *choice = list->made;
    if (choice->count)
        return true;
    int64_t sum = 0;
    bool are_even = true;
    for (unsigned i = 0; i < list->count; i++) {
        sum += n->weights[list->tiles[i]];
        are_even &= n->weights[list->tiles[i]] == n->weights[list->tiles[0]];
    }
    uint16_t *tiles = MG_TAKE(n->draft->section->arena, uint16_t, list->count + (are_even ? 0 : SHARES));
    if (!tiles)
        return mg_fault_no_memory(n->draft->section->faults);
    for (unsigned i = 0; i < list->count; i++) {
        int64_t weight = n->weights[list->tiles[i]];
        for (int64_t repeats = are_even || !sum ? 1 : (weight * SHARES + sum - 1) / sum; repeats > 0;
             repeats--)
            tiles[choice->count++] = list->tiles[i];
    }
    choice->tiles = tiles;
    list->made = *choice;
    return true;
}

static bool has_tile(const namer *n, int32_t id)
{
    const mg_art_draft *draft = n->draft;
    return id < draft->art->tile_count ||
           mg_fault(draft->section->faults, MG_INVALID, "%s: there is no tile %d; its image has 0 to %d",
                    draft->file, id, draft->art->tile_count - 1);
}

static bool is_named(const char *name)
{
    return name && *name;
}

static bool name_classes(const namer *n, const mg_tiled_tileset *tileset)
{
    const mg_own_art *art = n->draft->art;
    const mg_tiled_tile *end = tileset->tiles + tileset->tile_count;
    for (const mg_tiled_tile *tile = tileset->tiles; tile < end; tile++)
        if (is_named(tile->name) && (!has_tile(n, tile->id) || !mg_draft_look(n->draft, tile->name)))
            return false;
    candidates *lists = MG_ZEROED(n->draft->section->scratch, candidates, art->look_count);
    if (!lists)
        return mg_fault_no_memory(n->draft->section->faults);
    for (const mg_tiled_tile *tile = tileset->tiles; tile < end; tile++)
        if (is_named(tile->name))
            offer(&lists[mg_own_art_place(art, tile->name)], tile->id);
    for (size_t i = 0; i < art->look_count; i++)
        if (!make_choice(n, &lists[i], &n->draft->looks[i].plain))
            return false;
    return true;
}

/* One colour of a set. */
typedef struct {
    const mg_tiled_wang_set *set;
    unsigned places;                             /* Those that the set uses: corners, edges or both. */
    candidates by_places[MG_ALL_NEIGHBOURS + 1]; /* Its tiles, by where they show it. */
} color_tiles;

/* False if the set has no tile of that colour, or only ones that show a later colour too. */
static bool gather(const mg_tiled_wang_set *set, unsigned color, color_tiles *found)
{
    for (unsigned shown = 0; shown <= MG_ALL_NEIGHBOURS; shown++)
        found->by_places[shown].count = found->by_places[shown].made.count = 0;
    bool any = false;
    for (const mg_wang_tile *tile = set->tiles; tile < set->tiles + set->tile_count; tile++) {
        unsigned shown = 0, later = 0;
        for (int i = 0; i < MG_WANG_PLACES; i++) {
            shown |= (unsigned)(tile->colors[i] == color) << i;
            later |= tile->colors[i] > color;
        }
        if (shown && !later)
            offer(&found->by_places[shown], tile->id);
        any |= shown && !later;
    }
    return any;
}

/* A wrong edge shows more than a wrong corner. */
static candidates *nearest(color_tiles *found, unsigned wanted)
{
    candidates *best = found->by_places;
    int least = INT32_MAX;
    for (unsigned shown = 1; shown <= MG_ALL_NEIGHBOURS; shown++) {
        int wrong = mg_count_bits(shown ^ wanted) + 2 * mg_count_bits((shown ^ wanted) & EDGES);
        if (found->by_places[shown].count && wrong < least) {
            least = wrong;
            best = &found->by_places[shown];
        }
    }
    return best;
}

/* A piece that joins nothing has no wang id, so Tiled's users make it the set's own tile. */
static bool is_lone_piece(const namer *n, const mg_tiled_wang_set *set)
{
    bool listed = false;
    for (size_t i = 0; i < set->tile_count; i++)
        listed |= set->tiles[i].id == set->icon;
    return set->color_count == 1 && set->icon >= 0 && set->icon < n->draft->art->tile_count && !listed;
}

static bool make_pieces(const namer *n, color_tiles *found, mg_own_look *look)
{
    look->piece_count = found->places == EDGES ? MG_LINK_COUNT : MG_BLOB_COUNT;
    mg_choice *pieces = MG_TAKE(n->draft->section->arena, mg_choice, look->piece_count);
    if (!pieces)
        return mg_fault_no_memory(n->draft->section->faults);
    look->pieces = pieces;
    candidates lone = {{(uint16_t)found->set->icon}, .count = 1};
    for (unsigned piece = 0; piece < look->piece_count; piece++) {
        unsigned wanted =
            (found->places == EDGES ? mg_link_mask(piece) : mg_blob_masks[piece]) & found->places;
        /* What is too thin to have a corner is drawn whole, so that it shows. */
        candidates *list = piece == 0 && is_lone_piece(n, found->set)
                               ? &lone
                               : nearest(found, wanted ? wanted : found->places);
        if (!make_choice(n, list, &pieces[piece]))
            return false;
    }
    return true;
}

static bool name_color(const namer *n, const char *name, color_tiles *found)
{
    mg_own_look *look = mg_draft_look(n->draft, name);
    if (!look || (!look->plain.count && !make_choice(n, nearest(found, found->places), &look->plain)))
        return false;
    bool has_edges = false;
    for (unsigned shown = 1; shown < found->places; shown++)
        has_edges |= found->by_places[shown].count > 0;
    return look->pieces || !has_edges || make_pieces(n, found, look);
}

static bool name_wang_set(const namer *n, const mg_tiled_wang_set *set, color_tiles *found)
{
    unsigned used = 0;
    for (const mg_wang_tile *tile = set->tiles; tile < set->tiles + set->tile_count; tile++) {
        if (!has_tile(n, tile->id))
            return false;
        for (int i = 0; i < MG_WANG_PLACES; i++)
            used |= (unsigned)(tile->colors[i] != 0) << i;
    }
    found->set = set;
    found->places = (used & EDGES ? EDGES : 0) | (used & CORNERS ? CORNERS : 0);
    for (unsigned color = 1; color <= set->color_count; color++) {
        const char *name = set->color_names[color - 1];
        name = is_named(name) || set->color_count > 1 ? name : set->name;
        if (is_named(name) && gather(set, color, found) && !name_color(n, name, found))
            return false;
    }
    return true;
}

bool mg_name_tiled_tiles(mg_art_draft *draft, const mg_tiled_tileset *tileset)
{
    int32_t *weights = MG_TAKE(draft->section->scratch, int32_t, MG_MAX_OWN_TILES);
    color_tiles *found = MG_TAKE(draft->section->scratch, color_tiles, 1);
    if (!weights || !found)
        return mg_fault_no_memory(draft->section->faults);
    for (int32_t tile = 0; tile < draft->art->tile_count; tile++)
        weights[tile] = MG_USUAL_WEIGHT;
    for (size_t i = 0; i < tileset->tile_count; i++)
        weights[tileset->tiles[i].id] = tileset->tiles[i].weight;
    namer n = {draft, weights};
    bool done = name_classes(&n, tileset);
    for (size_t i = 0; done && i < tileset->wang_count; i++)
        done = name_wang_set(&n, &tileset->wang_sets[i], found);
    return done;
}
