/* Reads a Tiled tileset from JSON. */
#include "content/tileset/tiled_tileset.h"

#include "base/numbers.h"
#include "content/tileset/own_art.h"

enum { CORNERS = 4, MAX_PROBABILITY = 1000 };

static const char *text_at(const mg_node *object, const char *key)
{
    return json_string_value(mg_node_member(object, key).value);
}

static bool integer_at(const mg_node *object, const char *key, int32_t min, int32_t max, int32_t *value)
{
    mg_node member = mg_node_member(object, key);
    return mg_node_integer(&member, min, max, value);
}

static bool read_list(const mg_node *list, size_t count, int32_t min, int32_t *values)
{
    if (!json_is_array(list->value) || mg_node_length(list) != count)
        return mg_node_fault(list, MG_INVALID, "expected a list of %zu numbers", count);
    for (size_t i = 0; i < count; i++) {
        mg_node item = mg_node_item(list, i);
        if (!mg_node_integer(&item, min, MG_MAX_WANG_COLORS - 1, &values[i]))
            return false;
    }
    return true;
}

static bool read_tile(const mg_node *node, mg_tiled_tile *tile)
{
    const char *name = text_at(node, "type");
    *tile =
        (mg_tiled_tile){-1, MG_USUAL_WEIGHT, name ? name : text_at(node, "class"), text_at(node, "image")};
    mg_node probability = mg_node_member(node, "probability");
    return integer_at(node, "id", 0, MG_MAX_OWN_TILES - 1, &tile->id) &&
           mg_node_thousandths(&probability, MAX_PROBABILITY, &tile->weight) &&
           (tile->id >= 0 ||
            mg_node_fault(node, MG_INVALID, "needs an id; save the file again in Tiled 1.2 or later"));
}

static bool begin_set(const mg_node *colors, size_t tile_count, mg_arena *arena, mg_tiled_wang_set *set)
{
    *set = (mg_tiled_wang_set){.icon = -1, .tiles = MG_ZEROED(arena, mg_wang_tile, tile_count)};
    for (; set->color_count < MG_MIN(mg_node_length(colors), MG_MAX_WANG_COLORS); set->color_count++) {
        mg_node color = mg_node_item(colors, set->color_count);
        set->color_names[set->color_count] = text_at(&color, "name");
    }
    return set->tiles || mg_fault_no_memory(colors->document->faults);
}

static bool read_wang_set(const mg_node *node, mg_arena *arena, mg_tiled_wang_set *set)
{
    mg_node colors = mg_node_member(node, "colors"), tiles = mg_node_member(node, "wangtiles");
    if (!begin_set(&colors, mg_node_length(&tiles), arena, set) ||
        !integer_at(node, "tile", -1, MG_MAX_OWN_TILES - 1, &set->icon))
        return false;
    set->name = text_at(node, "name");
    for (; set->tile_count < mg_node_length(&tiles); set->tile_count++) {
        mg_node item = mg_node_item(&tiles, set->tile_count), id = mg_node_member(&item, "wangid");
        mg_wang_tile *tile = &set->tiles[set->tile_count];
        int32_t places[MG_WANG_PLACES] = {0};
        if (!integer_at(&item, "tileid", 0, MG_MAX_OWN_TILES - 1, &tile->id) ||
            !read_list(&id, MG_WANG_PLACES, 0, places))
            return false;
        for (int i = 0; i < MG_WANG_PLACES; i++)
            tile->colors[i] = (uint8_t)places[i];
    }
    return true;
}

static bool read_terrains(const mg_node *root, mg_arena *arena, mg_tiled_tileset *tileset)
{
    mg_node terrains = mg_node_member(root, "terrains"), tiles = mg_node_member(root, "tiles");
    mg_tiled_wang_set *set = &tileset->wang_sets[tileset->wang_count++];
    if (!begin_set(&terrains, tileset->tile_count, arena, set))
        return false;
    for (size_t i = 0; i < tileset->tile_count; i++) {
        mg_node item = mg_node_item(&tiles, i), list = mg_node_member(&item, "terrain");
        int32_t corners[CORNERS] = {0};
        if (!list.value)
            continue;
        if (!read_list(&list, CORNERS, -1, corners))
            return false;
        mg_wang_tile *tile = &set->tiles[set->tile_count++];
        tile->id = tileset->tiles[i].id;
        for (size_t corner = 0; corner < CORNERS; corner++)
            tile->colors[mg_corner_place(corner)] = (uint8_t)(corners[corner] + 1);
    }
    return true;
}

static bool read_grid(const mg_node *root, mg_tile_grid *grid)
{
    mg_node key = mg_node_member(root, "transparentcolor");
    if (!mg_node_member(root, "tilewidth").value || mg_node_member(root, "layers").value)
        return mg_node_fault(root, MG_INVALID, "expected a Tiled tileset");
    return integer_at(root, "tilewidth", 1, INT32_MAX, &grid->width) &&
           integer_at(root, "tileheight", 1, INT32_MAX, &grid->height) &&
           integer_at(root, "margin", 0, MG_MAX_TILE_GAP, &grid->margin) &&
           integer_at(root, "spacing", 0, MG_MAX_TILE_GAP, &grid->spacing) &&
           mg_node_color(&key, &grid->color_key);
}

bool mg_tsj_read(const mg_node *root, mg_arena *arena, mg_tiled_tileset *tileset)
{
    *tileset = (mg_tiled_tileset){text_at(root, "image"), .grid.color_key = MG_NO_COLOR_KEY};
    mg_node tiles = mg_node_member(root, "tiles"), sets = mg_node_member(root, "wangsets");
    if (!read_grid(root, &tileset->grid) ||
        !mg_node_has_at_most(&sets, mg_node_length(&sets), MG_MAX_WANG_SETS, "wang sets"))
        return false;
    tileset->tiles = MG_TAKE(arena, mg_tiled_tile, mg_node_length(&tiles));
    tileset->wang_sets = MG_TAKE(arena, mg_tiled_wang_set, mg_node_length(&sets) + 1);
    if (!tileset->tiles || !tileset->wang_sets)
        return mg_fault_no_memory(root->document->faults);
    for (; tileset->tile_count < mg_node_length(&tiles); tileset->tile_count++) {
        mg_node item = mg_node_item(&tiles, tileset->tile_count);
        if (!read_tile(&item, &tileset->tiles[tileset->tile_count]))
            return false;
    }
    for (; tileset->wang_count < mg_node_length(&sets); tileset->wang_count++) {
        mg_node item = mg_node_item(&sets, tileset->wang_count);
        if (!read_wang_set(&item, arena, &tileset->wang_sets[tileset->wang_count]))
            return false;
    }
    return read_terrains(root, arena, tileset);
}
