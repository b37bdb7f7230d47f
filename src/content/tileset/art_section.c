#include "content/tileset/art_section.h"

#include "base/spelling.h"
#include "content/prefab/painting.h"
#include "content/tileset/art_draft.h"
#include "content/tileset/builtin.h"
#include "content/world/content.h"
#include "map/terrain.h"
#include "map/tile.h"

#include <fnmatch.h>
#include <string.h>

static const char *const image_keys[] = {"image", "tile_size", "margin", "spacing", "tiles", NULL};
static const char *const tiled_keys[] = {"tiled", "tiles", NULL};

static bool has_suffix(const char *name, const char *pattern)
{
    return name && fnmatch(pattern, name, FNM_CASEFOLD) == 0;
}

static bool use_tiled(mg_art_draft *draft, const mg_tiled_tileset *tileset)
{
    return mg_cut_tiled_tiles(draft, tileset) && mg_name_tiled_tiles(draft, tileset);
}

static bool read_tsj(mg_art_draft *draft, const mg_node *root)
{
    mg_tiled_tileset tileset;
    return mg_tsj_read(root, draft->section->scratch, &tileset) && use_tiled(draft, &tileset);
}

static bool read_tiled_file(mg_art_draft *draft)
{
    const mg_section *section = draft->section;
    mg_asset file;
    if (!mg_section_file(section, draft->source, &file))
        return false;
    draft->file = file.name;
    if (has_suffix(file.name, "*.tsx") || has_suffix(file.name, "*.xml")) {
        const mg_xml *root = mg_xml_parse(&file, section->scratch, section->faults);
        mg_tiled_tileset tileset;
        return root && mg_tsx_read(root, section->scratch, &tileset, section->faults) &&
               use_tiled(draft, &tileset);
    }
    if (!has_suffix(file.name, "*.tsj") && !has_suffix(file.name, "*.json"))
        return mg_node_fault(draft->source, MG_INVALID,
                             "expected a Tiled .tsx or .tsj; for a PNG, write {\"image\": ..., "
                             "\"tile_size\": 16, \"tiles\": {...}}");
    mg_document document = *draft->source->document;
    document.file = &file;
    mg_node root = {.value = mg_document_parse(&document), .document = &document, .key = ""};
    bool done = root.value && read_tsj(draft, &root);
    json_decref(root.value);
    return done;
}

static bool read_image(mg_art_draft *draft, const mg_node *node)
{
    mg_node size = mg_node_member(node, "tile_size"), margin = mg_node_member(node, "margin");
    mg_node spacing = mg_node_member(node, "spacing");
    if (has_suffix(json_string_value(draft->source->value), "*.ts[xj]"))
        return mg_node_fault(draft->source, MG_INVALID,
                             "expected a PNG; a Tiled tileset goes under the key tiled");
    if (!draft->source->value || !size.value)
        return mg_node_fault(node, MG_INVALID,
                             "needs an image and its tile_size, or the name of a Tiled tileset");
    mg_tile_grid grid = {.color_key = MG_NO_COLOR_KEY};
    mg_asset file;
    if (!mg_node_integer(&size, MG_MIN_TILE_SIZE, MG_MAX_TILE_SIZE, &grid.width) ||
        !mg_node_integer(&margin, 0, MG_MAX_TILE_GAP, &grid.margin) ||
        !mg_node_integer(&spacing, 0, MG_MAX_TILE_GAP, &grid.spacing) ||
        !mg_section_file(draft->section, draft->source, &file))
        return false;
    draft->file = file.name;
    return mg_cut_tiles(draft, &file, &grid);
}

/* `source` receives the node that names the file. */
static bool read_art(mg_art_draft *draft, const mg_node *node, mg_node *source)
{
    *source = *node;
    if (json_is_string(node->value))
        return read_tiled_file(draft);
    /* A Tiled tileset that was saved as .json has been opened already, as any section's file is. */
    if (node->document->file && node->document->files && mg_node_member(node, "tilewidth").value) {
        draft->file = node->document->file->name;
        return read_tsj(draft, node);
    }
    bool is_tiled = mg_node_member(node, "tiled").value;
    if (!mg_node_is_object(node, is_tiled ? tiled_keys : image_keys))
        return false;
    *source = mg_node_member(node, is_tiled ? "tiled" : "image");
    mg_node tiles = mg_node_member(node, "tiles");
    return (is_tiled ? read_tiled_file(draft) : read_image(draft, node)) &&
           mg_name_listed_tiles(draft, &tiles);
}

static bool is_built_in_name(const char *name)
{
    const mg_tileset *tileset = NULL;
    mg_error ignored;
    return mg_tileset_builtin(&tileset, &ignored) == MG_OK &&
           (mg_tileset_terrain(tileset, name, &mg_world_legend) ||
            mg_tileset_building(tileset, name, &mg_world_legend) || mg_tileset_find(tileset, "tile_", name) ||
            mg_tileset_find(tileset, "entity_", name) || mg_tileset_find(tileset, "site_", name));
}

/* An entity may have any name, so only one that is nearly a tile's or a terrain's is taken for a slip. */
static void warn_of_slips(const mg_art_draft *draft, const mg_node *node)
{
    const mg_pack *pack = draft->section->pack;
    const mg_legend *levels = &pack->legend, *world = pack->world ? &pack->world->legend : &mg_world_legend;
    mg_node tiles = mg_node_member(node, "tiles");
    for (mg_node member = {0}; json_is_object(tiles.value) && mg_node_next_member(&tiles, &member);) {
        if (mg_legend_find(levels, member.key) >= 0 || mg_legend_find(world, member.key) >= 0 ||
            is_built_in_name(member.key))
            continue;
        mg_spelling spelling = {.word = member.key};
        for (size_t id = 0; id < levels->count + world->count; id++)
            mg_spelling_consider(
                &spelling,
                (id < levels->count ? levels->entries[id] : world->entries[id - levels->count]).name);
        if (spelling.hint[0])
            mg_node_warning(&member, "no tile or terrain has this name%s", spelling.hint);
    }
    if (draft->art->look_count == 0 && !pack->rules && !pack->room_art)
        mg_node_warning(
            node,
            "no tile has a name, so only a request's rules can choose one; give tiles, or classes in Tiled");
}

static bool read_tileset(mg_art_draft *draft, mg_node *source)
{
    const mg_section *section = draft->section;
    const mg_node *node = mg_section_value(section);
    draft->art->looks = draft->looks = MG_TAKE(section->scratch, mg_own_look, MG_MAX_OWN_NAMES);
    if (!draft->looks)
        return mg_fault_no_memory(section->faults);
    if (!read_art(draft, node, source))
        return false;
    mg_own_look *kept = MG_TAKE(section->arena, mg_own_look, draft->art->look_count);
    if (!kept)
        return mg_fault_no_memory(section->faults);
    draft->art->looks = memcpy(kept, draft->looks, draft->art->look_count * sizeof *kept);
    const mg_rules *rules = section->pack->rules;
    if (rules && mg_rules_highest_sprite(rules) >= draft->art->tile_count)
        mg_node_fault(node, MG_INVALID, "the pack's rules choose sprite %d, and %s has tiles 0 to %d",
                      mg_rules_highest_sprite(rules), draft->file, draft->art->tile_count - 1);
    if (section->faults->warn)
        warn_of_slips(draft, node);
    return true;
}

void mg_art_read(const mg_section *section)
{
    const mg_room_art *rooms = section->pack->room_art;
    bool has_tileset = section->values.count > 0, has_rooms = rooms && rooms->sheets;
    if (!has_tileset && !has_rooms)
        return;
    mg_node source;
    mg_art_draft draft = {section, &source, .art = MG_ZEROED(section->arena, mg_own_art, 1)};
    if (!draft.art)
        mg_fault_no_memory(section->faults);
    else if ((!has_tileset || read_tileset(&draft, &source)) && (!has_rooms || mg_add_room_tiles(&draft)))
        section->pack->art = draft.art;
}
