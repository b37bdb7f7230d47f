#include "dungeon/graph/casting.h"

#include "base/numbers.h"
#include "dungeon/grid/ring.h"
#include "dungeon/stamp/stamp.h"
#include "dungeon/stamp/uses.h"

/* Which prefabs a node may have. Each is tried if the one before has none. */
typedef enum { TAGGED, STAIRS, PLAIN, ANY_FILLER } pool;

typedef struct {
    const mg_room_cast *cast;
    int32_t *uses;    /* For each prefab. */
    int32_t *weights; /* Likewise, for the node in hand; 0 rules it out. */
    int32_t most_doors;
} caster;

static const mg_outline *outline_for(const mg_room_cast *cast, const mg_prefab *prefab, unsigned transform)
{
    const mg_outline **known =
        &cast->known[(prefab - cast->level->pack->prefabs) * MG_TRANSFORM_COUNT + transform];
    if (!*known) {
        const mg_view view = mg_prefab_view(prefab, transform);
        *known = mg_outline_of(cast->level, &view);
    }
    return *known;
}

static bool serves(const mg_graph *graph, int32_t node, const mg_outline *outline)
{
    int32_t things = (node == graph->start) + (node == graph->exit);
    for (int32_t i = 0; i < graph->key_count; i++)
        things += graph->keys[i].node == node;
    return outline->capacity >= mg_degree(graph, node) && outline->vacancies >= things;
}

/* Whether a cell has a way round it, and no rock beside it, through which a door might be dug. */
static bool is_in_the_open(const mg_outline *outline, mg_point at)
{
    unsigned open = 0;
    unsigned rock = 0;
    for (int i = 0; i < MG_RING_CELLS; i++) {
        const uint8_t cell = mg_outline_at(outline, at.x + mg_ring_offset(i).x, at.y + mg_ring_offset(i).y);
        open |= (unsigned)!!(cell & MG_OUTLINE_OPEN) << i;
        rock |= (unsigned)!!(cell & MG_OUTLINE_ROCK) << i;
    }
    return mg_ring_is_joined(open) && !(rock & MG_RING_SIDES);
}

/* Whether it has an exit of its own, or a place where one would plug nothing. */
static bool suits_exit(const mg_level *level, const mg_outline *outline)
{
    const mg_view *view = &outline->view;
    bool suits = view->prefab->exit != MG_NO_CELL;
    for (int32_t y = 0; y < view->height && !suits; y++) {
        for (int32_t x = 0; x < view->width && !suits; x++) {
            const mg_symbol *symbol = &level->pack->symbols[mg_view_at(view, x, y)];
            suits = mg_outline_at(outline, x, y) & MG_OUTLINE_REACHED && mg_is_free_ground(symbol) &&
                    level->traits[symbol->tile] & MG_TRAIT_PLAIN && is_in_the_open(outline, (mg_point){x, y});
        }
    }
    return suits;
}

/* As it is drawn, if the transform would cost it a door that it needs. */
static const mg_outline *turn(const mg_room_cast *cast, int32_t node, const mg_prefab *prefab)
{
    const mg_outline *outline = outline_for(cast, prefab, mg_random_view(cast->level, prefab).transform);
    return !outline || serves(cast->graph, node, outline) ? outline : outline_for(cast, prefab, 0);
}

const mg_outline *mg_cast_turn(const mg_room_cast *cast, int32_t node)
{
    const mg_outline *outline = turn(cast, node, cast->outlines[node]->view.prefab);
    return !outline || serves(cast->graph, node, outline) ? outline : cast->outlines[node];
}

static bool has_tags(const mg_pack *pack, const mg_prefab *prefab, const mg_graph_node *node)
{
    for (size_t i = 0; i < node->tag_count; i++)
        if (!mg_group_has_tag(&pack->groups[prefab->group], node->tags[i]))
            return false;
    /* A vault may be in parts, which only the ground round it joins. */
    return prefab->role != MG_ROLE_VAULT ||
           (prefab->layers[0].cut_off == MG_NO_CELL && prefab->floor_box[0] != MG_NO_CELL);
}

static unsigned roles_of(const mg_room_cast *cast, int32_t node, pool from)
{
    if (from == STAIRS)
        return node == cast->graph->start ? MG_ROLE_START : node == cast->graph->exit ? MG_ROLE_EXIT : 0;
    return from == PLAIN ? MG_ROLE_PLAIN : mg_filler_roles(cast->level->pack);
}

/* A prefab of weight 0 is only for the nodes that ask for it by its tags. Returns the sum. */
static int64_t fill_pool(const caster *c, int32_t node, pool from)
{
    const mg_pack *pack = c->cast->level->pack;
    const mg_graph_node *wanted = &c->cast->graph->nodes[node];
    const unsigned roles = roles_of(c->cast, node, from);
    if (from == TAGGED ? wanted->tag_count == 0 : !(roles & pack->roles))
        return 0;
    int64_t sum = 0;
    for (int32_t i = 0; i < pack->prefab_count; i++) {
        const mg_prefab *prefab = &pack->prefabs[i];
        const int32_t weight = pack->groups[prefab->group].weight;
        if (from == TAGGED)
            c->weights[i] = has_tags(pack, prefab, wanted) ? MG_MAX(weight, 1) : 0;
        else
            c->weights[i] = prefab->role & roles ? weight : 0;
        sum += c->weights[i];
    }
    return sum;
}

/* The weights set the odds. Among prefabs of one weight, none comes twice until all have come. */
static int32_t draw(const caster *c, int64_t sum)
{
    const int32_t count = c->cast->level->pack->prefab_count;
    mg_rng *rng = &c->cast->level->rng;
    int32_t drawn = 0;
    for (int64_t point = (int64_t)(mg_rng_next(rng) % (uint64_t)sum); point >= c->weights[drawn]; drawn++)
        point -= c->weights[drawn];
    for (int32_t i = 0, ties = 0; i < count; i++) {
        if (c->weights[i] != c->weights[drawn] || c->uses[i] > c->uses[drawn] || c->uses[drawn] == 0)
            continue;
        ties = c->uses[i] < c->uses[drawn] ? 1 : ties + 1;
        drawn = mg_rng_below(rng, ties) == 0 ? i : drawn;
    }
    return drawn;
}

/* Leaves the node's outline NULL if none in the pool serves it. */
static mg_status cast_from_pool(caster *c, int32_t node, int64_t sum)
{
    enum { BUSY = 4, PORTS_A_DOOR = 6, MOST_DRAWS = 4 };
    const mg_room_cast *cast = c->cast;
    const int32_t doors = mg_degree(cast->graph, node);
    const mg_outline **best = &cast->outlines[node];
    const mg_outline *cramped = NULL; /* For the exit, if there is no better. */
    /* A busy node gets the roomiest of a few, as doors that are crowded lead to long corridors. */
    for (int32_t draws = doors >= BUSY ? MOST_DRAWS : 1; sum > 0 && draws > 0;) {
        const int32_t index = draw(c, sum);
        const mg_outline *outline = turn(cast, node, &cast->level->pack->prefabs[index]);
        if (!outline)
            return mg_no_memory(cast->level->error);
        const bool able = serves(cast->graph, node, outline);
        if (able && node == cast->graph->exit && !suits_exit(cast->level, outline)) {
            cramped = cramped ? cramped : outline;
        } else if (able) {
            *best = !*best || outline->port_count > (*best)->port_count ? outline : *best;
            draws = outline->port_count >= PORTS_A_DOOR * doors ? 0 : draws - 1;
        }
        c->most_doors = MG_MAX(c->most_doors, outline->capacity);
        sum -= c->weights[index];
        c->weights[index] = 0;
    }
    *best = *best ? *best : cramped;
    if (*best)
        c->uses[(*best)->view.prefab - cast->level->pack->prefabs]++;
    return MG_OK;
}

static mg_status refuse_node(const caster *c, int32_t node, pool from)
{
    const mg_level *level = c->cast->level;
    const int32_t doors = mg_degree(c->cast->graph, node);
    const char *id = c->cast->graph->nodes[node].id;
    if (!id)
        return mg_fail(level->error, MG_IMPOSSIBLE,
                       "vaults: no vault in the pack has room for a door at corridor_width=%d",
                       level->corridor_width);
    const char *which = from == TAGGED ? "with its tags" : "for it";
    if (c->most_doors < 0)
        return mg_fail(level->error, MG_IMPOSSIBLE,
                       "graph: the pack has no prefab with a weight for node \"%s\"", id);
    if (c->most_doors >= doors)
        return mg_fail(
            level->error, MG_IMPOSSIBLE,
            "graph: no prefab %s has free ground for the stairs or keys of node \"%s\", within reach at "
            "corridor_width=%d",
            which, id, level->corridor_width);
    return mg_fail(
        level->error, MG_IMPOSSIBLE,
        "graph: node \"%s\" has %d %s, but the prefabs %s have room for %d at most, at corridor_width=%d", id,
        doors, doors == 1 ? "door" : "doors", which, c->most_doors, level->corridor_width);
}

static mg_status cast_node(caster *c, int32_t node)
{
    c->most_doors = -1;
    for (pool from = TAGGED; from <= ANY_FILLER; from++) {
        const int64_t sum = fill_pool(c, node, from);
        MG_TRY(cast_from_pool(c, node, sum));
        if (c->cast->outlines[node])
            return MG_OK;
        if (sum > 0 && from != STAIRS && !(from == TAGGED && c->cast->graph->tags_are_wishes))
            return refuse_node(c, node, from);
    }
    return refuse_node(c, node, ANY_FILLER);
}

mg_status mg_cast_rooms(mg_level *level, const mg_graph *graph, mg_room_cast *cast)
{
    const int32_t count = level->pack->prefab_count;
    *cast =
        (mg_room_cast){level, graph, MG_ZEROED(level->arena, const mg_outline *, graph->node_count), NULL};
    cast->known = MG_ZEROED(level->arena, const mg_outline *, count *MG_TRANSFORM_COUNT);
    caster c = {.cast = cast, .uses = MG_ZEROED(level->arena, int32_t, count)};
    c.weights = MG_TAKE(level->arena, int32_t, count);
    if (!cast->outlines || !cast->known || !c.uses || !c.weights)
        return mg_no_memory(level->error);
    for (int32_t node = 0; node < graph->node_count; node++)
        MG_TRY(cast_node(&c, node));
    return MG_OK;
}
