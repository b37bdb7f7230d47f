/* Deals a pack's prefabs by weight, within each group's min and max. A deck that avoids repeats draws a
 * prefab by weight and, if that has had its turn, gives one of the same weight that has not. So weights set
 * the odds, and equal ones take turns. Generation 1 instead dealt every prefab once, whatever its weight,
 * before any came again. */
#pragma once

#include "content/prefab/prefab.h"
#include "dungeon/grid/level.h"

/* What the decks of one level share. */
typedef struct {
    mg_level *level;
    int32_t *dealt; /* For each group. */
} mg_dealer;

typedef struct {
    mg_dealer dealer;
    unsigned roles;
    int64_t *sums; /* A Fenwick tree of the weights of the prefabs in the deck. */
    int32_t
        *peers; /* For each prefab, 1 + the next of the same weight once that is known. NULL for repeats. */
    bool *had_turn;
    int32_t *discards; /* Those dealt in this round of generation 1. Otherwise NULL. */
    int32_t discard_count;
    int32_t settled; /* No group before this one is short of its min. */
} mg_deck;

MG_MUST_USE mg_status mg_dealer_open(mg_level *level, mg_dealer *dealer);
MG_MUST_USE mg_status mg_deck_open(mg_dealer dealer, unsigned roles, bool repeats, mg_deck *deck);

/* Whether one of its groups is short of its min. Such groups are dealt from first. */
bool mg_deck_owes(mg_deck *deck);
int64_t mg_deck_weight(const mg_deck *deck);
/* NULL once every group has reached its max, or has no weight. */
const mg_prefab *mg_deck_deal(mg_deck *deck);
/* For a prefab that was dealt but not used, so that it does not count towards its group's min and max. */
void mg_deck_take_back(mg_deck *deck, const mg_prefab *prefab);

/* Refuses a level in which a group with those roles is short of its min. `room` says what set the number. */
MG_MUST_USE mg_status mg_dealer_settle(mg_dealer dealer, unsigned roles, const char *room);
