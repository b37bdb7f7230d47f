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
    meter->refused = meter->refused ||
                     (meter->interrupt && atomic_load_explicit(meter->interrupt, memory_order_relaxed)) ||
                     (total > meter->allowed && !meter->raise(meter, total));
    if (!meter->refused)
        meter->used = total;
    return !meter->refused;
}

void mg_meter_give(size_t bytes)
{
    if (current)
        current->used -= MG_MIN(bytes, current->used);
}
