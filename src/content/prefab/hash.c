/* The hash of a pack's legend, prefabs and rules. It is in the versions that users store, so it never moves.
 */
#include "base/hash.h"
#include "base/random.h"
#include "content/prefab/groups.h"
#include "content/prefab/rules.h"

#include <string.h>

static void add_number(uint64_t *hash, int64_t number)
{
    *hash = mg_salt(*hash, (uint64_t)number);
}

static void add_text(uint64_t *hash, const char *text)
{
    *hash = mg_hash(text, strlen(text) + 1, *hash);
}

static void hash_legend(const mg_pack *pack, uint64_t *hash)
{
    const mg_legend *legend = &pack->legend;
    for (const mg_legend_entry *tile = legend->entries; tile < legend->entries + legend->count; tile++) {
        add_text(hash, tile->name);
        add_text(hash, tile->glyph);
        add_number(hash, tile->color);
        add_number(hash, tile->kind);
        add_number(hash, tile->movement);
        add_number(hash, tile->groups);
        add_number(hash, tile->joins);
        if (tile->properties)
            add_text(hash, tile->properties);
    }
    for (size_t layer = 0; layer < legend->layer_count; layer++)
        add_text(hash, legend->layers[layer]);
    for (const mg_symbol *symbol = pack->symbols; symbol < pack->symbols + pack->symbol_count; symbol++) {
        add_number(hash, symbol->character);
        add_number(hash, symbol->kind);
        add_number(hash, symbol->tile);
        add_number(hash, symbol->chance);
        add_text(hash, symbol->entity ? symbol->entity : "");
        if (symbol->properties)
            add_text(hash, symbol->properties);
    }
}

uint64_t mg_prefabs_hash(const mg_pack *pack)
{
    uint64_t hash = pack->rules ? mg_rules_hash(pack->rules) : 0;
    hash_legend(pack, &hash);
    for (int32_t i = 0; i < pack->group_count; i++) {
        const mg_group *group = &pack->groups[i];
        add_number(&hash, group->count);
        add_number(&hash, group->weight);
        add_number(&hash, group->min);
        add_number(&hash, group->max);
        add_number(&hash, group->lists_transforms ? group->transforms : -1);
        for (size_t tag = 0; tag < group->tag_count; tag++)
            add_text(&hash, group->tags[tag]);
    }
    for (int32_t i = 0; i < pack->prefab_count; i++) {
        const mg_prefab *prefab = &pack->prefabs[i];
        add_number(&hash, prefab->width);
        hash = mg_hash(prefab->cells, (size_t)prefab->width * prefab->height, hash);
        hash = mg_hash_own_properties(prefab, hash);
    }
    return hash;
}

uint64_t mg_hash_own_properties(const mg_prefab *prefab, uint64_t hash)
{
    for (int32_t cell = 0; prefab->properties && cell < prefab->width * prefab->height; cell++)
        if (prefab->properties[cell])
            hash = mg_hash_text(prefab->properties[cell], hash + (uint64_t)cell);
    return hash;
}

uint64_t mg_under_hash(const mg_pack *pack)
{
    uint64_t hash = 0;
    for (int32_t i = 0; i < pack->prefab_count; i++) {
        const mg_prefab *prefab = &pack->prefabs[i];
        if (prefab->under)
            hash = mg_hash(prefab->under, (size_t)prefab->width * prefab->height, hash + (uint64_t)i);
    }
    return hash;
}
