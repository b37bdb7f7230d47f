#include "content/decor/decor.h"

#include "base/param.h"
#include "base/spelling.h"
#include "content/indoor_tiles.h"
#include "content/json/properties.h"
#include "content/world/entries.h"

#include <string.h>

enum { MAX_WEIGHT = 10000, MAX_COUNT = 100, MAX_LENGTH = 16, PERCENT = 100, MAX_COVER = 200 };
enum { USUAL_COVER = 5, USUAL_SIZE = 7, USUAL_STREAM_WIDTH = 2, WIDEST_STREAM = 5 };

static const char *const tile_keys[] = {"name", "kind", "color", "glyph", "properties", NULL};
static const char *const light_keys[] = {"range", "color", NULL};
static const char *const feature_keys[] = {"name",  "tile",    "shape", "edge",   "bridge",
                                           "cover", "density", "size",  "floors", NULL};
static const char *const room_keys[] = {"name", "weight", "types", "area", "floor", "furniture", NULL};
static const char *const piece_keys[] = {"tile", "place", "count", "length", NULL};
/* In the order of mg_feature_shape, and of mg_decor_spot. */
static const char *const shapes[] = {"patch", "stream", "scatter", "walls", "passages", NULL};
static const char *const spots[] = {"wall",    "corner", "anywhere", "middle", "around",
                                    "pillars", "rows",   "aisle",    "inside", NULL};

typedef enum { ANY_TILE, WALKABLE, SOLID } need;

static void check_light(const mg_node *properties)
{
    const mg_node light = mg_node_member(properties, "light");
    if (!light.value || !mg_node_is_object(&light, light_keys))
        return;
    const mg_node range = mg_node_member(&light, "range");
    const mg_node color = mg_node_member(&light, "color");
    int32_t value = 0;
    mg_node_integer(&range, 1, MG_LIGHT_MAX_RANGE, &value);
    mg_node_color(&color, &value);
}

static void read_tile(const mg_section *section, const mg_node *node, mg_legend *legend,
                      mg_legend_entry *entries)
{
    const char *name = NULL;
    if (!mg_entry_open(section, node, tile_keys, &name))
        return;
    const int known = mg_legend_find(legend, name);
    if (known >= 0 && known < MG_TILE_COUNT)
        mg_node_fault(node, MG_INVALID, "every level already has a tile named %s", name);
    /* A tile of the pack's legend takes the place of one that it inherits from another's decor. */
    if (known >= 0 || !mg_node_has_at_most(node, legend->count + 1, MG_MAX_TILES, "tiles, with the legend's"))
        return;
    const mg_node properties = mg_node_member(node, "properties");
    mg_legend_entry *entry = &entries[legend->count++];
    *entry = mg_indoor_tile_read(section, node, name, true);
    if (mg_properties_read(&properties, section->arena, &entry->properties) && properties.value)
        check_light(&properties);
}

void mg_decor_tiles_read(const mg_section *section)
{
    const mg_nodes nodes = mg_section_entries(section, "name", MG_MAX_TILES - MG_TILE_COUNT);
    const mg_legend *first = &section->pack->legend;
    mg_decor *decor = mg_section_take(section, 1, sizeof *decor);
    mg_legend_entry *entries = mg_section_take(section, first->count + nodes.count, sizeof *entries);
    if (!decor || !entries)
        return;
    decor->legend = *first;
    decor->legend.entries = memcpy(entries, first->entries, first->count * sizeof *entries);
    for (size_t i = 0; i < nodes.count && !mg_faults_enough(section->faults); i++)
        read_tile(section, &nodes.items[i], &decor->legend, entries);
    section->pack->decor = decor;
}

static void refuse_unknown_tile(const mg_node *node, const mg_legend *legend, const char *name)
{
    mg_spelling spelling = {.word = name};
    for (size_t id = MG_TILE_COUNT; id < legend->count; id++)
        mg_spelling_offer(&spelling, legend->entries[id].name);
    mg_node_fault(node, MG_INVALID, "decor.tiles has no tile named \"%s\"%s", name, spelling.hint);
}

static mg_decor_tile read_tile_name(const mg_section *section, const mg_node *node, need wanted)
{
    mg_decor *decor = section->pack->decor;
    const char *name = NULL;
    if (!decor || !mg_node_name(node, section->scratch, &name))
        return MG_NO_DECOR;
    const int id = mg_legend_find(&decor->legend, name);
    if (id < MG_TILE_COUNT) {
        refuse_unknown_tile(node, &decor->legend, name);
        return MG_NO_DECOR;
    }
    const mg_legend_entry *entry = &decor->legend.entries[id];
    const bool walkable = entry->movement & MG_GROUND_LAYER;
    if (entry->kind == MG_CELL_DOOR)
        mg_node_fault(node, MG_INVALID, "%s is a door, which decor cannot place", name);
    else if (wanted != ANY_TILE && walkable != (wanted == WALKABLE))
        mg_node_fault(node, MG_INVALID, "expected a tile that is %swalkable, but %s is%s",
                      walkable ? "not " : "", name, walkable ? "" : " not");
    decor->used[id] = true;
    return (mg_decor_tile)id;
}

static mg_decor_tile read_optional_tile(const mg_section *section, const mg_node *entry, const char *key)
{
    const mg_node node = mg_node_member(entry, key);
    return node.value ? read_tile_name(section, &node, WALKABLE) : MG_NO_DECOR;
}

void mg_decor_wall_read(const mg_section *section)
{
    if (section->pack->decor)
        section->pack->decor->wall = read_tile_name(section, mg_section_value(section), SOLID);
}

void mg_decor_floor_read(const mg_section *section)
{
    if (section->pack->decor)
        section->pack->decor->floor = read_tile_name(section, mg_section_value(section), WALKABLE);
}

static void refuse_key(const mg_node *entry, const char *key, const char *why)
{
    const mg_node node = mg_node_member(entry, key);
    if (node.value)
        mg_node_fault(&node, MG_INVALID, "%s", why);
}

static void read_feature(const mg_section *section, const mg_node *node, mg_decor_feature *feature)
{
    const char *name = NULL;
    if (!mg_entry_open(section, node, feature_keys, &name))
        return;
    const mg_node tile = mg_node_member(node, "tile");
    const mg_node named = tile.value ? tile : mg_node_member(node, "name");
    const mg_node shape = mg_node_member(node, "shape");
    const mg_node cover = mg_node_member(node, "cover");
    int index = MG_FEATURE_PATCH;
    mg_node_choice(&shape, shapes, &index);
    feature->shape = (mg_feature_shape)index;
    feature->tile = read_tile_name(section, &named, index == MG_FEATURE_PASSAGES ? WALKABLE : ANY_TILE);
    feature->edge = read_optional_tile(section, node, "edge");
    feature->bridge = read_optional_tile(section, node, "bridge");
    feature->cover = USUAL_COVER * MG_DECIMAL_ONE;
    mg_node_thousandths(&cover, PERCENT, &feature->cover);
    const mg_node density = mg_node_member(node, "density");
    feature->density = PERCENT;
    mg_node_integer(&density, 1, PERCENT, &feature->density);
    const bool flows = index == MG_FEATURE_STREAM;
    const int32_t size = flows ? USUAL_STREAM_WIDTH : USUAL_SIZE;
    feature->size = mg_spawn_range_read(node, "size", 1, flows ? WIDEST_STREAM : MG_FEATURE_MAX_SIZE,
                                        (mg_spawn_range){size, size});
    feature->floors = mg_spawn_range_read(node, "floors", 1, INT32_MAX, (mg_spawn_range){1, INT32_MAX});
    if (!flows && index != MG_FEATURE_PATCH) {
        refuse_key(node, "size", "only a patch or a stream has a size");
        refuse_key(node, "edge", "only a patch or a stream has an edge");
        refuse_key(node, "density", "only a patch or a stream has a density");
        refuse_key(node, "bridge", "only a patch or a stream has a bridge");
    } else if (section->pack->decor->legend.entries[feature->tile].movement & MG_GROUND_LAYER) {
        refuse_key(node, "bridge", "its tile is walkable, and needs no bridge");
    } else {
        refuse_key(node, "density", "its tile is not walkable, so it fills all its cells");
    }
}

void mg_decor_features_read(const mg_section *section)
{
    mg_decor *decor = section->pack->decor;
    const mg_nodes nodes = mg_section_entries(section, "name", MG_DECOR_MAX_FEATURES);
    mg_decor_feature *features = mg_section_take(section, nodes.count + 1, sizeof *features);
    if (!decor || !features)
        return;
    decor->features = features;
    for (size_t i = 0; i < nodes.count && !mg_faults_enough(section->faults); i++)
        read_feature(section, &nodes.items[i], &features[decor->feature_count++]);
    int32_t cover = 0;
    for (size_t i = 0; i < decor->feature_count; i++)
        cover += features[i].cover;
    decor->cover = cover / MG_DECIMAL_ONE;
    if (cover > MAX_COVER * MG_DECIMAL_ONE)
        mg_node_fault(mg_section_value(section), MG_TOO_LARGE,
                      "their cover adds up to more than the limit of %d", MAX_COVER);
}

static void read_piece(const mg_section *section, const mg_node *node, mg_decor_piece *piece)
{
    if (!mg_node_is_object(node, piece_keys))
        return;
    const mg_node tile = mg_node_member(node, "tile");
    const mg_node place = mg_node_member(node, "place");
    const mg_node length = mg_node_member(node, "length");
    int spot = MG_SPOT_WALL;
    mg_node_choice(&place, spots, &spot);
    piece->spot = (mg_decor_spot)spot;
    piece->tile = read_tile_name(section, &tile, ANY_TILE);
    piece->count = mg_spawn_range_read(node, "count", 0, MAX_COUNT, (mg_spawn_range){1, 1});
    piece->length = 1;
    mg_node_integer(&length, 1, MAX_LENGTH, &piece->length);
    if (spot != MG_SPOT_WALL)
        refuse_key(node, "length", "only what stands along a wall has a length");
    if (spot > MG_SPOT_ANYWHERE)
        refuse_key(node, "count",
                   "only wall, corner and anywhere take a count; the other places are patterns");
}

static void read_room(const mg_section *section, const mg_node *node, mg_decor_room *room)
{
    const char *name = NULL;
    if (!mg_entry_open(section, node, room_keys, &name))
        return;
    const mg_node weight = mg_node_member(node, "weight");
    const mg_node furniture = mg_node_member(node, "furniture");
    room->weight = MG_DECIMAL_ONE;
    mg_node_thousandths(&weight, MAX_WEIGHT, &room->weight);
    room->types = mg_spawn_names_read(node, "types", section->arena);
    room->area = mg_spawn_range_read(node, "area", 1, INT32_MAX, (mg_spawn_range){1, INT32_MAX});
    room->floor = read_optional_tile(section, node, "floor");
    const size_t count = mg_node_length(&furniture);
    if (!mg_node_has_at_most(&furniture, count, MG_DECOR_MAX_FURNITURE, "pieces"))
        return;
    mg_decor_piece *pieces = mg_section_take(section, count + 1, sizeof *pieces);
    room->pieces = pieces;
    for (; pieces && room->piece_count < count; room->piece_count++) {
        const mg_node item = mg_node_item(&furniture, room->piece_count);
        read_piece(section, &item, &pieces[room->piece_count]);
    }
}

void mg_decor_rooms_read(const mg_section *section)
{
    mg_decor *decor = section->pack->decor;
    const mg_nodes nodes = mg_section_entries(section, "name", MG_DECOR_MAX_ROOMS);
    mg_decor_room *rooms = mg_section_take(section, nodes.count + 1, sizeof *rooms);
    if (!decor || !rooms)
        return;
    decor->rooms = rooms;
    for (size_t i = 0; i < nodes.count && !mg_faults_enough(section->faults); i++)
        read_room(section, &nodes.items[i], &rooms[decor->room_count++]);
}
