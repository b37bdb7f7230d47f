#include "engine/transit.h"

#include "base/numbers.h"

bool mg_transit_refuse(mg_transit *transit, bool is_small)
{
    transit->refusals++;
    if (is_small)
        transit->refused_small_at = mg_now();
    return false;
}

bool mg_transit_add_connection(mg_transit *transit)
{
    return mg_budget_take(transit->budget, MG_ZONE_SMALL_TRANSFERS, MG_CONNECTION_BYTES) ||
           mg_transit_refuse(transit, true);
}

void mg_transit_drop_connection(mg_transit *transit)
{
    mg_budget_give(transit->budget, MG_ZONE_SMALL_TRANSFERS, MG_CONNECTION_BYTES);
}

static int64_t large_limit(const mg_transit *transit)
{
    return transit->limit / 4 * 3;
}

/* Each counts `extra` bytes, and says whether they may stay. */
static bool count_large(mg_transit *transit, size_t extra, size_t total)
{
    int64_t bytes = atomic_fetch_add(&transit->large_bytes, (int64_t)extra) + (int64_t)extra;
    return bytes <= large_limit(transit) || bytes <= (int64_t)total;
}

static bool count_small(mg_transit *transit, size_t extra)
{
    int64_t bytes = atomic_fetch_add(&transit->small_bytes, (int64_t)extra) + (int64_t)extra;
    int64_t large = transit->large_bytes;
    return bytes <= transit->limit - MG_MIN(large, large_limit(transit));
}

/* The part of a body that the zone for small transfers covers. */
static size_t small_part(size_t bytes)
{
    return MG_MIN(bytes, MG_SMALL_REPLY_BYTES);
}

static bool take_zones(mg_budget *budget, size_t held, size_t total)
{
    size_t small = small_part(total) - small_part(held);
    size_t general = total - held - small;
    if (small && !mg_budget_take(budget, MG_ZONE_SMALL_TRANSFERS, small))
        return false;
    if (!general || mg_budget_take(budget, MG_ZONE_GENERAL, general))
        return true;
    mg_budget_give(budget, MG_ZONE_SMALL_TRANSFERS, small);
    return false;
}

bool mg_transit_take(mg_transit *transit, size_t held, size_t total)
{
    bool within_limit = count_large(transit, total - held, total) || total <= MG_SMALL_REPLY_BYTES;
    if (within_limit && take_zones(transit->budget, held, total))
        return true;
    transit->large_bytes -= (int64_t)(total - held);
    return mg_transit_refuse(transit, total <= MG_SMALL_REPLY_BYTES);
}

void mg_transit_give(mg_transit *transit, size_t held)
{
    transit->large_bytes -= (int64_t)held;
    mg_budget_give(transit->budget, MG_ZONE_SMALL_TRANSFERS, small_part(held));
    mg_budget_give(transit->budget, MG_ZONE_GENERAL, held - small_part(held));
}

bool mg_transit_add_reader(mg_transit *transit, mg_entry *reply)
{
    mg_entry_hold(reply);
    size_t weight = mg_entry_weight(reply);
    bool is_small = weight <= MG_SMALL_REPLY_BYTES;
    if (atomic_fetch_add(&reply->readers, 1) > 0 ||
        (is_small ? count_small(transit, weight) : count_large(transit, weight, weight)))
        return true;
    mg_transit_drop_reader(transit, reply);
    return mg_transit_refuse(transit, is_small);
}

void mg_transit_drop_reader(mg_transit *transit, mg_entry *reply)
{
    size_t weight = mg_entry_weight(reply);
    if (atomic_fetch_sub(&reply->readers, 1) == 1)
        atomic_fetch_sub(weight <= MG_SMALL_REPLY_BYTES ? &transit->small_bytes : &transit->large_bytes,
                         (int64_t)weight);
    mg_entry_release(reply);
}
