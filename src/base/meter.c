#include "base/meter.h"

#include "base/numbers.h"

static _Thread_local mg_meter *current;

mg_meter *mg_meter_use(mg_meter *meter)
{
    mg_meter *before = current;
    current = meter;
    return before;
}

bool mg_meter_is_on(void)
{
    return current != NULL;
}

bool mg_meter_take(size_t bytes)
{
    mg_meter *meter = current;
    if (!meter)
        return true;
    size_t total = 0;
    if (MG_ADD_OVERFLOWS(meter->used, bytes, &total))
        total = SIZE_MAX;
    bool fits = total <= meter->allowed && meter->stale <= meter->allowed - total;
    meter->refused = meter->refused ||
                     (meter->interrupt && atomic_load_explicit(meter->interrupt, memory_order_relaxed)) ||
                     (!fits && !meter->raise(meter, total));
    if (!meter->refused)
        meter->used = total;
    return !meter->refused;
}

void mg_meter_give(size_t bytes)
{
    if (!current)
        return;
    current->used -= MG_MIN(bytes, current->used);
    current->stale += bytes;
}
