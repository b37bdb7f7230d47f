#include "engine/transit.h"

enum { SMALL_SIZE = 256 << 10 };

/* Says whether `extra` bytes that were just counted may stay. */
static bool count_in(mg_transit *transit, size_t extra, size_t total, bool is_small_reply)
{
    int64_t bytes = atomic_fetch_add(&transit->bytes, (int64_t)extra) + (int64_t)extra;
    int64_t limit = is_small_reply ? transit->budget : transit->budget / 4 * 3;
    if (bytes <= limit || bytes <= (int64_t)total)
        return true;
    transit->refusals++;
    return false;
}

bool mg_transit_take(mg_transit *transit, size_t extra, size_t total)
{
    if (count_in(transit, extra, total, false))
        return true;
    mg_transit_give(transit, extra);
    return false;
}

void mg_transit_give(mg_transit *transit, size_t bytes)
{
    transit->bytes -= (int64_t)bytes;
}

bool mg_transit_add_reader(mg_transit *transit, mg_entry *reply)
{
    mg_entry_hold(reply);
    size_t weight = mg_entry_weight(reply);
    if (atomic_fetch_add(&reply->readers, 1) > 0 || count_in(transit, weight, weight, weight <= SMALL_SIZE))
        return true;
    mg_transit_drop_reader(transit, reply);
    return false;
}

void mg_transit_drop_reader(mg_transit *transit, mg_entry *reply)
{
    if (atomic_fetch_sub(&reply->readers, 1) == 1)
        mg_transit_give(transit, mg_entry_weight(reply));
    mg_entry_release(reply);
}
