/* The built-in packs. Each is read when it is first asked for, so that starting costs the same however many
 * there are. */
#include "service/catalog/catalog_contents.h"

#include "base/meter.h"
#include "base/numbers.h"
#include "content/prefab/prefab.h"

#include <string.h>
#include <strings.h>

mg_status mg_catalog_open_builtins(mg_catalog *catalog, mg_error *error)
{
    size_t count = 0;
    while (mg_builtin_packs[count])
        count++;
    mg_builtins *builtins = MG_ZEROED(&catalog->arena, mg_builtins, 1);
    if (!builtins || !(builtins->packs = MG_TAKE(&catalog->arena, mg_builtin_slot, count)) ||
        pthread_mutex_init(&builtins->lock, NULL) != 0)
        return mg_no_memory(error);
    for (builtins->count = 0; builtins->count < count; builtins->count++)
        atomic_init(&builtins->packs[builtins->count], NULL);
    catalog->builtins = builtins;
    return MG_OK;
}

void mg_catalog_close_builtins(mg_catalog *catalog)
{
    if (!catalog->builtins)
        return;
    pthread_mutex_destroy(&catalog->builtins->lock);
    mg_arena_reset(&catalog->builtins->arena, 0);
}

static mg_status read_once(mg_builtins *builtins, size_t index, const mg_pack **pack, mg_error *error)
{
    *pack = atomic_load_explicit(&builtins->packs[index], memory_order_acquire);
    if (*pack)
        return MG_OK;
    /* An I/O thread may want the lock, so its holder must not wait for a job's memory. */
    mg_meter *meter = mg_meter_use(NULL);
    pthread_mutex_lock(&builtins->lock);
    *pack = atomic_load_explicit(&builtins->packs[index], memory_order_relaxed);
    mg_arena_mark mark = mg_arena_here(&builtins->arena);
    mg_status status =
        *pack ? MG_OK : mg_pack_builtin(mg_builtin_packs[index], &builtins->arena, pack, error);
    if (status == MG_OK)
        atomic_store_explicit(&builtins->packs[index], *pack, memory_order_release);
    else
        mg_arena_rewind(&builtins->arena, mark);
    pthread_mutex_unlock(&builtins->lock);
    mg_meter_use(meter);
    return status;
}

static bool find_builtin(const char *name, size_t *index)
{
    for (*index = 0; mg_builtin_packs[*index]; ++*index)
        if (strcasecmp(mg_builtin_packs[*index], name) == 0)
            return true;
    return false;
}

mg_status mg_catalog_builtin(const mg_catalog *catalog, const char *name, const mg_pack **pack,
                             mg_error *error)
{
    size_t index = 0;
    if (!find_builtin(name, &index))
        return mg_fail(error, MG_INVALID, "pack: no built-in pack is named \"%.100s\"", name);
    return read_once(catalog->builtins, index, pack, error);
}

bool mg_catalog_is_builtin(const mg_catalog *catalog, const mg_pack *pack)
{
    for (size_t i = 0; i < catalog->builtins->count; i++)
        if (atomic_load_explicit(&catalog->builtins->packs[i], memory_order_relaxed) == pack)
            return true;
    return false;
}

bool mg_catalog_find_builtin(const mg_catalog *catalog, const char *text, int64_t *index)
{
    size_t found = 0;
    if (strncasecmp(text, MG_BUILTIN_PREFIX, strlen(MG_BUILTIN_PREFIX)) != 0 ||
        !find_builtin(text + strlen(MG_BUILTIN_PREFIX), &found))
        return false;
    *index = (int64_t)(catalog->pack_count + found);
    return true;
}

mg_status mg_catalog_pack_at(const mg_catalog *catalog, size_t index, const mg_pack **pack, mg_error *error)
{
    if (index >= catalog->pack_count || catalog->packs[index].built_in)
        return read_once(catalog->builtins, index % catalog->pack_count, pack, error);
    *pack = catalog->packs[index].pack;
    return MG_OK;
}

mg_pack_summary mg_pack_summarise(const mg_pack *pack)
{
    return (mg_pack_summary){mg_pack_world(pack), mg_pack_art(pack), pack->prefab_count > 0};
}

/* A test holds this to the packs themselves. The others only dress levels. */
static const struct {
    const char *name;
    mg_pack_summary summary;
} summaries[] = {
    {"castle", {.prefabs = true}},  {"citadel", {.prefabs = true}}, {"factory", {.prefabs = true}},
    {"fantasy", {.world = true}},   {"grove", {.prefabs = true}},   {"modern", {.world = true}},
    {"samples", {.prefabs = true}}, {"shaft", {.prefabs = true}},
};

mg_pack_summary mg_catalog_pack_summary(const mg_catalog *catalog, size_t index)
{
    const mg_named_pack *named = &catalog->packs[index];
    if (!named->built_in)
        return mg_pack_summarise(named->pack);
    for (size_t i = 0; i < MG_COUNT(summaries); i++)
        if (strcmp(summaries[i].name, named->name) == 0)
            return summaries[i].summary;
    return (mg_pack_summary){0};
}
