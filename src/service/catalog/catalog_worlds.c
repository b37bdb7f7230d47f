/* Which pack gives a world its content. A pack with a world and no `extends` builds on the preset's pack, so
 * it is read once for each of those. */
#include "service/catalog/catalog_contents.h"

#include "base/spelling.h"

#include <strings.h>

/* The pack that a preset names, if it is one of the user's. */
static const mg_named_pack *own_pack(const mg_catalog *catalog, const mg_named_preset *preset)
{
    const mg_named_pack *named = preset->pack ? mg_catalog_pack(catalog, preset->pack) : NULL;
    return named && !named->built_in ? named : NULL;
}

static bool same_base(const mg_catalog *catalog, const mg_named_preset *a, const mg_named_preset *b)
{
    return own_pack(catalog, a) == own_pack(catalog, b) && strcasecmp(a->builtin_pack, b->builtin_pack) == 0;
}

static mg_status read_for(mg_catalog *catalog, const mg_named_pack *named, mg_pack_context context,
                          const mg_named_preset *preset, mg_pack_reading *reading, mg_error *error)
{
    const mg_named_pack *own = own_pack(catalog, preset);
    size_t count = 0;
    if (own && own != named)
        context.presets[count++] = (mg_pack_source){own->name, own->folder};
    context.presets[count] = (mg_pack_source){preset->builtin_pack, NULL};
    mg_error fault;
    mg_status status = mg_pack_from_folder(named->folder, &context, &catalog->arena, &reading->pack, &fault);
    if (status == MG_OK)
        return MG_OK;
    *reading = (mg_pack_reading){.status = status, .fault = mg_arena_text(&catalog->arena, fault.detail)};
    return reading->fault && status != MG_NO_MEMORY ? MG_OK : mg_no_memory(error);
}

mg_status mg_catalog_read_pack(mg_catalog *catalog, mg_named_pack *named, const mg_pack_context *context,
                               mg_error *error)
{
    named->readings = MG_ZEROED(&catalog->arena, mg_pack_reading, catalog->preset_count);
    if (!named->readings)
        return mg_no_memory(error);
    for (size_t i = 0; i < catalog->preset_count; i++) {
        size_t alike = 0;
        bool depends = !named->pack || mg_pack_extends_preset(named->pack);
        while (depends && !same_base(catalog, &catalog->presets[alike], &catalog->presets[i]))
            alike++;
        if (alike < i)
            named->readings[i] = named->readings[alike];
        else
            MG_TRY(read_for(catalog, named, *context, &catalog->presets[i], &named->readings[i], error));
        named->pack = named->pack ? named->pack : named->readings[i].pack;
    }
    return named->pack ? MG_OK : mg_fail(error, named->readings[0].status, "%s", named->readings[0].fault);
}

/* The pack as it reads for a preset. One that has neither a world nor art does not hide the built-in one of
 * its name, which it may be older than. */
static mg_status pack_for(const mg_catalog *catalog, size_t index, size_t preset, const mg_pack **pack,
                          mg_error *error)
{
    if (index >= catalog->pack_count || catalog->packs[index].built_in)
        return mg_catalog_pack_at(catalog, index, pack, error);
    const mg_named_pack *named = &catalog->packs[index];
    mg_pack_reading *reading = &named->readings[preset];
    if (!reading->pack)
        return mg_fail(error, MG_IMPOSSIBLE, "with preset %s, %s", catalog->presets[preset].name,
                       reading->fault);
    *pack = reading->pack;
    if (!reading->served)
        reading->served = true;
    bool is_of_use = mg_pack_world(*pack) || mg_pack_part_hash(*pack, MG_PART_ART);
    return is_of_use || index >= catalog->builtins->count
               ? MG_OK
               : mg_catalog_builtin(catalog, named->name, pack, error);
}

/* What the pack has takes the place of what is there. */
static mg_status lay_over(const mg_catalog *catalog, size_t index, size_t preset, mg_world_packs *packs,
                          mg_error *error)
{
    const mg_pack *pack = NULL;
    MG_TRY(pack_for(catalog, index, preset, &pack, error));
    bool has_art = mg_pack_part_hash(pack, MG_PART_ART);
    if (!mg_pack_world(pack) && !has_art)
        return mg_fail(error, MG_INVALID,
                       "pack: %s has neither a world nor a tileset, so it is only for /dungeon",
                       catalog->packs[index].name);
    if (mg_pack_world(pack))
        packs->world = pack;
    packs->art = pack;
    return MG_OK;
}

mg_status mg_catalog_world(const mg_catalog *catalog, size_t preset, int64_t asked, mg_world_packs *packs,
                           mg_error *error)
{
    const mg_named_pack *own = own_pack(catalog, &catalog->presets[preset]);
    *packs = (mg_world_packs){0};
    if (own)
        MG_TRY(lay_over(catalog, (size_t)(own - catalog->packs), preset, packs, error));
    if (asked >= 0)
        MG_TRY(lay_over(catalog, (size_t)asked, preset, packs, error));
    if (!packs->world)
        MG_TRY(mg_catalog_builtin(catalog, catalog->presets[preset].builtin_pack, &packs->world, error));
    packs->art = packs->art ? packs->art : packs->world;
    return MG_OK;
}

mg_status mg_catalog_find_preset_packs(mg_catalog *catalog, mg_error *error)
{
    for (mg_named_preset *preset = catalog->presets; preset < catalog->presets + catalog->preset_count;
         preset++) {
        const mg_named_pack *named = preset->pack ? mg_catalog_pack(catalog, preset->pack) : NULL;
        if (named && named->built_in)
            preset->builtin_pack = named->name;
        if (named || !preset->pack)
            continue;
        mg_spelling spelling = {.word = preset->pack};
        for (size_t i = 0; i < catalog->pack_count; i++)
            mg_spelling_offer(&spelling, catalog->packs[i].name);
        return mg_fail(error, MG_INVALID, "presets: \"%.60s\": pack must be one of %s, not \"%.60s\"%s",
                       preset->name, spelling.list, preset->pack, spelling.hint);
    }
    return MG_OK;
}

mg_status mg_catalog_check_preset_packs(const mg_catalog *catalog, mg_error *error)
{
    for (size_t i = 0; i < catalog->preset_count; i++) {
        const mg_named_preset *preset = &catalog->presets[i];
        mg_world_packs packs;
        mg_error cause;
        mg_status status = preset->pack ? mg_catalog_world(catalog, i, -1, &packs, &cause) : MG_OK;
        if (status == MG_OK && preset->pack && !mg_pack_world(packs.world))
            status = mg_fail(&cause, MG_INVALID, "the pack %s has no world", preset->pack);
        if (status != MG_OK)
            return mg_fail(error, status == MG_NO_MEMORY ? status : MG_INVALID, "presets: \"%.60s\": %s",
                           preset->name, cause.detail);
    }
    return MG_OK;
}
