#include "dungeon/stamp/deck.h"

#include "base/numbers.h"

static void add_weight(mg_deck *deck, int32_t index, int64_t weight)
{
    for (int32_t at = index + 1; at <= deck->dealer.level->pack->prefab_count; at += at & -at)
        deck->sums[at] += weight;
}

static int64_t weight_before(const mg_deck *deck, int32_t index)
{
    int64_t sum = 0;
    for (int32_t at = index; at > 0; at -= at & -at)
        sum += deck->sums[at];
    return sum;
}

/* The prefab at that point along the weights laid end to end. */
static int32_t find_by_weight(const mg_deck *deck, int64_t point)
{
    int32_t count = deck->dealer.level->pack->prefab_count;
    int32_t index = 0;
    for (int32_t step = 1 << (mg_highest_bit(count)); step > 0; step /= 2) {
        if (index + step <= count && deck->sums[index + step] <= point) {
            index += step;
            point -= deck->sums[index];
        }
    }
    return index;
}

static int32_t weight_of(const mg_pack *pack, int32_t index)
{
    return pack->groups[pack->prefabs[index].group].weight;
}

mg_status mg_dealer_open(mg_level *level, mg_dealer *dealer)
{
    *dealer = (mg_dealer){level, MG_ZEROED(level->arena, int32_t, level->pack->group_count)};
    return dealer->dealt ? MG_OK : mg_no_memory(level->error);
}

mg_status mg_deck_open(mg_dealer dealer, unsigned roles, bool repeats, mg_deck *deck)
{
    const mg_pack *pack = dealer.level->pack;
    mg_arena *arena = dealer.level->arena;
    *deck = (mg_deck){.dealer = dealer, .roles = roles};
    deck->sums = MG_ZEROED(arena, int64_t, pack->prefab_count + 1);
    deck->had_turn = MG_ZEROED(arena, bool, pack->prefab_count);
    int32_t *list = MG_ZEROED(arena, int32_t, pack->prefab_count);
    if (!deck->sums || !deck->had_turn || !list)
        return mg_no_memory(dealer.level->error);
    if (!repeats)
        *(dealer.level->generation >= MG_GENERATION_2 ? &deck->peers : &deck->discards) = list;
    for (int32_t index = 0; index < pack->prefab_count; index++)
        if (pack->prefabs[index].role & roles)
            add_weight(deck, index, weight_of(pack, index));
    return MG_OK;
}

/* The first of the group's prefabs with those roles, going round from `from`; or -1. */
static int32_t find_in_group(const mg_pack *pack, const mg_group *group, unsigned roles, int32_t from)
{
    for (int32_t i = 0; i < group->count; i++) {
        int32_t index = group->first + (from + i) % group->count;
        if (pack->prefabs[index].role & roles)
            return index;
    }
    return -1;
}

static bool is_short(mg_dealer dealer, int32_t index, unsigned roles)
{
    const mg_pack *pack = dealer.level->pack;
    const mg_group *group = &pack->groups[index];
    return dealer.dealt[index] < group->min && find_in_group(pack, group, roles, 0) >= 0;
}

bool mg_deck_owes(mg_deck *deck)
{
    int32_t count = deck->dealer.level->pack->group_count;
    while (deck->settled < count && !is_short(deck->dealer, deck->settled, deck->roles))
        deck->settled++;
    return deck->settled < count;
}

int64_t mg_deck_weight(const mg_deck *deck)
{
    return weight_before(deck, deck->dealer.level->pack->prefab_count);
}

/* One of the prefabs from `first` up to `end` that are still in the deck, or -1. */
static int32_t draw(mg_deck *deck, int32_t first, int32_t end)
{
    mg_level *level = deck->dealer.level;
    int64_t low = weight_before(deck, first);
    int64_t span = weight_before(deck, end) - low;
    if (span == 0)
        return -1;
    int32_t index = find_by_weight(deck, low + (int64_t)(mg_rng_next(&level->rng) % (uint64_t)span));
    int32_t group = level->pack->prefabs[index].group;
    bool spent = deck->dealer.dealt[group] >= level->pack->groups[group].max;
    if (spent || deck->discards)
        add_weight(deck, index, -weight_of(level->pack, index));
    if (!spent && deck->discards)
        deck->discards[deck->discard_count++] = index;
    return index;
}

static int32_t draw_owed(mg_deck *deck)
{
    mg_level *level = deck->dealer.level;
    const mg_group *group = &level->pack->groups[deck->settled];
    int32_t index = draw(deck, group->first, group->first + group->count);
    return index >= 0
               ? index
               : find_in_group(level->pack, group, deck->roles, mg_rng_below(&level->rng, group->count));
}

static int32_t draw_any(mg_deck *deck)
{
    const mg_pack *pack = deck->dealer.level->pack;
    for (;;) {
        int32_t index = draw(deck, 0, pack->prefab_count);
        if (index >= 0) {
            int32_t group = pack->prefabs[index].group;
            if (deck->dealer.dealt[group] < pack->groups[group].max)
                return index;
            continue;
        }
        if (deck->discard_count == 0)
            return -1;
        while (deck->discard_count > 0) {
            index = deck->discards[--deck->discard_count];
            add_weight(deck, index, weight_of(pack, index));
        }
    }
}

/* The deck's prefabs of one weight make a ring. */
static int32_t next_peer(const mg_deck *deck, int32_t index)
{
    const mg_pack *pack = deck->dealer.level->pack;
    for (int32_t next = index + 1; !deck->peers[index]; next++) {
        next = next == pack->prefab_count ? 0 : next;
        if (pack->prefabs[next].role & deck->roles && weight_of(pack, next) == weight_of(pack, index))
            deck->peers[index] = next + 1;
    }
    return deck->peers[index] - 1;
}

/* The first from `drawn` on, round its ring, that has not had its turn. If all have, a new round begins. */
static int32_t take_turn(mg_deck *deck, int32_t drawn, bool in_its_group)
{
    const mg_pack *pack = deck->dealer.level->pack;
    int32_t peer = drawn;
    do {
        const int32_t group = pack->prefabs[peer].group;
        if (!deck->had_turn[peer] && (in_its_group ? group == pack->prefabs[drawn].group
                                                   : deck->dealer.dealt[group] < pack->groups[group].max)) {
            deck->had_turn[peer] = true;
            return peer;
        }
        peer = next_peer(deck, peer);
    } while (peer != drawn);
    while ((peer = next_peer(deck, peer)) != drawn)
        deck->had_turn[peer] &= in_its_group && pack->prefabs[peer].group != pack->prefabs[drawn].group;
    return drawn;
}

const mg_prefab *mg_deck_deal(mg_deck *deck)
{
    const bool owed = mg_deck_owes(deck);
    int32_t index = owed ? draw_owed(deck) : draw_any(deck);
    if (index < 0)
        return NULL;
    if (deck->peers)
        index = take_turn(deck, index, owed);
    const mg_prefab *prefab = &deck->dealer.level->pack->prefabs[index];
    deck->dealer.dealt[prefab->group]++;
    return prefab;
}

void mg_deck_take_back(mg_deck *deck, const mg_prefab *prefab)
{
    deck->dealer.dealt[prefab->group]--;
    deck->settled = MG_MIN(deck->settled, prefab->group);
}

mg_status mg_dealer_settle(mg_dealer dealer, unsigned roles, const char *room)
{
    const mg_pack *pack = dealer.level->pack;
    for (int32_t i = 0; i < pack->group_count; i++)
        if (is_short(dealer, i, roles))
            return mg_fail(dealer.level->error, MG_IMPOSSIBLE, "%s has a min of %d, but %s room for only %d",
                           pack->groups[i].name, pack->groups[i].min, room, dealer.dealt[i]);
    return MG_OK;
}
