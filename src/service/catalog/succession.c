#include "service/catalog/succession.h"

#include "dungeon/stamp/trial.h"
#include "service/catalog/catalog_contents.h"
#include "service/site_levels.h"

#include <string.h>

/* An algorithm that is not a use of its own takes only vaults from a pack. */
static unsigned use_bit(const mg_algorithm *algorithm)
{
    unsigned vaults = 0;
    for (int i = 0; mg_uses[i]; i++) {
        if (strcmp(mg_uses[i]->name, mg_algorithm_name(algorithm)) == 0)
            return 1U << i;
        if (mg_uses[i] == &mg_use_vaults)
            vaults = 1U << i;
    }
    return vaults;
}

void mg_catalog_note_level(const mg_catalog *catalog, const mg_dungeon *level)
{
    if (!level->pack || mg_algorithm_is_indoors(level->algorithm)) /* An interior uses no prefab. */
        return;
    for (size_t i = 0; i < catalog->pack_count; i++)
        if (catalog->packs[i].pack == level->pack)
            catalog->packs[i].served_uses |= use_bit(level->algorithm);
}

/* The old pack is tried only once the new one has failed, which is rare. */
static mg_status check_use(const mg_named_pack *fresh, const mg_use *use, const mg_pack *old,
                           const mg_use *old_use, mg_error *error)
{
    mg_error cause;
    mg_error unused;
    mg_status status = mg_use_check(use, fresh->pack, &cause);
    if (status == MG_OK)
        return MG_OK;
    mg_status before = status == MG_NO_MEMORY ? status : mg_use_check(old_use, old, &unused);
    if (before == MG_NO_MEMORY)
        return mg_no_memory(error);
    if (before != MG_OK)
        return MG_OK;
    return mg_fail(error, status, "the pack %s would stop working for %s: %s", fresh->name, use->name,
                   cause.detail);
}

static bool gives_the_same_levels(const mg_pack *a, const mg_pack *b)
{
    return mg_pack_hash(a) == mg_pack_hash(b) && a->under_hash == b->under_hash &&
           mg_pack_part_hash(a, MG_PART_GRAPHS) == mg_pack_part_hash(b, MG_PART_GRAPHS);
}

static mg_status check_levels(const mg_named_pack *fresh, const mg_pack *old, mg_error *error)
{
    if (gives_the_same_levels(fresh->pack, old))
        return MG_OK;
    for (int i = 0; mg_uses[i]; i++)
        if (fresh->served_uses >> i & 1)
            MG_TRY(check_use(fresh, mg_uses[i], old, mg_uses[i], error));
    if (fresh->served_uses || !fresh->pack->prefab_count || !old->prefab_count)
        return MG_OK;
    return check_use(fresh, mg_use_guess(fresh->pack), old, mg_use_guess(old), error);
}

static mg_status try_sites(const mg_catalog *catalog, const mg_pack *pack, mg_error *error)
{
    mg_faults faults = {.error = error};
    /* The jobs that try them change only the catalog's count of references. */
    mg_inspect_site_levels((mg_catalog *)catalog, mg_pack_world(pack), true, &faults);
    return faults.status;
}

/* Gives the cause if `reading` fails where `before` did not. */
static mg_status check_reading(const mg_catalog *fresh, const mg_pack_reading *reading, const mg_catalog *old,
                               const mg_pack *before, mg_error *cause)
{
    if (!reading->pack)
        return mg_fail(cause, reading->status, "%s", reading->fault);
    if (!before || !mg_pack_world(before) || fresh->fingerprint == old->fingerprint)
        return MG_OK;
    if (!mg_pack_world(reading->pack))
        return mg_fail(cause, MG_INVALID, "it has no world");
    mg_error unused;
    mg_status status = try_sites(fresh, reading->pack, cause);
    return status == MG_OK || try_sites(old, before, &unused) == MG_INVALID ? MG_OK : status;
}

static mg_status check_worlds(const mg_catalog *fresh, const mg_named_pack *pack, const mg_catalog *old,
                              const mg_named_pack *before, mg_error *error)
{
    const mg_pack *checked = NULL; /* Presets that are alike share a reading. */
    for (size_t i = 0; i < fresh->preset_count; i++) {
        const mg_named_preset *preset = mg_catalog_preset(old, fresh->presets[i].name);
        const mg_pack_reading *earlier = preset ? &before->readings[preset - old->presets] : NULL;
        mg_pack_reading *reading = &pack->readings[i];
        reading->served = earlier && earlier->served;
        if (!earlier || !reading->served || (checked && checked == reading->pack))
            continue;
        checked = reading->pack;
        mg_error cause;
        mg_status status = check_reading(fresh, reading, old, earlier->pack, &cause);
        if (status != MG_OK)
            return mg_fail(error, status, "the pack %s would stop working with preset %s: %s", pack->name,
                           fresh->presets[i].name, cause.detail);
    }
    return MG_OK;
}

mg_status mg_catalog_succeed(mg_catalog *fresh, const mg_catalog *old, mg_error *error)
{
    for (mg_named_pack *pack = fresh->packs; pack < fresh->packs + fresh->pack_count; pack++) {
        const mg_named_pack *before = mg_catalog_pack(old, pack->name);
        if (!before || before->built_in || pack->built_in)
            continue;
        pack->served_uses = atomic_load(&before->served_uses);
        MG_TRY(check_worlds(fresh, pack, old, before, error));
        MG_TRY(check_levels(pack, before->pack, error));
    }
    return MG_OK;
}
