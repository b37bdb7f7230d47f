#include "content/world/sites.h"

#include "base/param.h"
#include "base/query.h"
#include "content/world/content.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { MAX_WEIGHT = 10000, MAX_PARAMETERS = 64, NUMBER_SIZE = 32 };

static const char *const keys[] = {"kind",  "on",     "where",   "weight", "lands",
                                   "nouns", "floors", "dungeon", NULL};
static const char *const land_names[] = {"plain", "wood", "upland", "desert", "cold", NULL};
/* The site gives these. */
static const char *const reserved[] = {"seed", "floor", "floors", "generation", "version", "format", NULL};

static void read_weights(const mg_node *entry, mg_site_kind *kind)
{
    mg_node weight = mg_node_member(entry, "weight");
    mg_node lands = mg_node_member(entry, "lands");
    kind->by_land = lands.value;
    if (lands.value && weight.value)
        mg_node_fault(&weight, MG_INVALID, "give either a weight or lands, which has one for each");
    if (lands.value && !mg_node_is_object(&lands, land_names))
        return;
    int32_t usual = lands.value ? 0 : MG_DECIMAL_ONE;
    mg_node_thousandths(&weight, MAX_WEIGHT, &usual);
    for (int land = 0; land < MG_LAND_COUNT; land++) {
        mg_node member = mg_node_member(&lands, land_names[land]);
        kind->weights[land] = usual;
        mg_node_thousandths(&member, MAX_WEIGHT, &kind->weights[land]);
    }
}

static bool is_word(const char *text)
{
    return text[0] && !text[strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")];
}

static bool is_built_in(const mg_node *node)
{
    return node->document->files && node->document->files->built_in;
}

static void add_parameter(const mg_node *member, mg_buffer *query)
{
    for (const char *const *key = reserved; *key; key++)
        if (strcasecmp(member->key, *key) == 0)
            mg_node_fault(member, MG_INVALID, "a site sets this itself%s",
                          strncmp(*key, "floor", strlen("floor")) == 0 ? "; put floors beside dungeon" : "");
    const char *text = json_string_value(member->value);
    char number[NUMBER_SIZE];
    if (!is_word(member->key) || !member->value || json_is_object(member->value) ||
        json_is_array(member->value)) {
        mg_node_fault(member, MG_INVALID,
                      "expected a parameter of /dungeon: a number, true, false or a word");
    } else if (text && is_built_in(member) && strcasecmp(member->key, "pack") == 0) {
        /* So that no pack of the user's takes its place. */
        mg_buffer_printf(query, "%spack=" MG_BUILTIN_PREFIX "%s", query->size ? "&" : "", text);
    } else if (json_is_number(member->value)) {
        snprintf(number, sizeof number, "%.15g", json_number_value(member->value));
        mg_query_add(query, member->key, number);
    } else {
        mg_query_add(query, member->key, text ? text : json_is_true(member->value) ? "true" : "false");
    }
}

/* In the order of their keys, so that a link does not depend on how the file was laid out. */
static bool next_by_key(const mg_node *object, mg_node *last)
{
    mg_node next = {0};
    for (mg_node member = {0}; mg_node_next_member(object, &member);)
        if (!mg_key_is_remark(member.key) && strcmp(member.key, last->key) > 0 &&
            (!next.key || strcmp(member.key, next.key) < 0))
            next = member;
    *last = next;
    return next.key;
}

static void read_level(const mg_section *section, const mg_node *dungeon, mg_site_kind *kind)
{
    kind->level = "";
    if (!dungeon->value || !mg_node_is_object(dungeon, NULL) ||
        !mg_node_has_at_most(dungeon, json_object_size(dungeon->value), MAX_PARAMETERS, "parameters"))
        return;
    mg_node pack = mg_node_member(dungeon, "pack");
    if (pack.value)
        mg_node_name(&pack, section->arena, &kind->pack);
    mg_buffer query = {0};
    for (mg_node member = {.key = ""};
         query.size <= MG_LEVEL_QUERY_MAX_BYTES && next_by_key(dungeon, &member);)
        add_parameter(&member, &query);
    mg_node_has_at_most(dungeon, query.size, MG_LEVEL_QUERY_MAX_BYTES, "bytes of parameters");
    mg_buffer_add(&query, "", 1);
    kind->level = query.failed ? NULL : mg_arena_text(section->arena, query.bytes);
    mg_buffer_free(&query);
    if (!kind->level)
        mg_fault_no_memory(section->faults);
}

static bool read_site(const mg_section *section, mg_nodes entries, size_t index, mg_site_kind *kind)
{
    const mg_node *entry = &entries.items[index];
    *kind = (mg_site_kind){0};
    if (!mg_entry_open_once(section, entries, index, keys, &kind->kind))
        return false;
    mg_node nouns = mg_node_member(entry, "nouns");
    mg_node floors = mg_node_member(entry, "floors");
    mg_node dungeon = mg_node_member(entry, "dungeon");
    mg_node where = mg_node_member(entry, "where");
    kind->stream = mg_entry_stream("site", kind->kind);
    kind->anywhere = !mg_node_member(entry, "on").value && !where.value;
    mg_habitat_read(section, entry, &kind->habitat);
    if (kind->habitat.tested & (1U << MG_WHERE_ROAD | 1U << MG_WHERE_CITY))
        mg_node_fault(&where, MG_INVALID,
                      "sites are chosen before roads and cities are built, so cannot test them");
    read_weights(entry, kind);
    mg_nouns_read(&nouns, section->arena, &kind->nouns);
    mg_node_range(&floors, 1, MG_MAX_FLOORS, &kind->floors.low, &kind->floors.high);
    read_level(section, &dungeon, kind);
    if ((!is_built_in(entry) || section->faults->warn) &&
        !(kind->level_place = mg_node_place(&dungeon, section->arena)))
        mg_fault_no_memory(section->faults);
    return true;
}

static bool fits_everywhere(const mg_site_kinds *sites)
{
    for (int land = 0; land < MG_LAND_COUNT; land++) {
        bool fits = false;
        for (size_t i = 0; i < sites->count; i++)
            fits |= sites->kinds[i].anywhere && sites->kinds[i].weights[land] > 0;
        if (!fits)
            return false;
    }
    return true;
}

void mg_sites_read(const mg_section *section)
{
    mg_nodes entries = mg_section_entries(section, "kind", MG_MAX_SITE_KINDS);
    mg_site_kinds *sites = &section->pack->world->sites;
    mg_site_kind *kinds = MG_TAKE(section->arena, mg_site_kind, entries.count);
    if (!kinds) {
        mg_fault_no_memory(section->faults);
        return;
    }
    sites->kinds = kinds;
    for (size_t i = 0; i < entries.count && !mg_faults_enough(section->faults); i++)
        sites->count += read_site(section, entries, i, &kinds[sites->count]);
    for (size_t i = 0; i < sites->count; i++)
        sites->fussy |= !kinds[i].anywhere;
    sites->everywhere = fits_everywhere(sites);
}
