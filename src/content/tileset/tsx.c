/* Reads a Tiled tileset from XML. */
#include "content/tileset/tiled_tileset.h"

#include "content/tileset/own_art.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

enum { CORNERS = 4, MAX_WEIGHT = 1000 * MG_USUAL_WEIGHT };

typedef struct {
    mg_arena *arena;
    mg_faults *faults;
    mg_tiled_tileset *tileset;
} reader;

static size_t count_children(const mg_xml *parent, const char *name)
{
    size_t count = 0;
    for (const mg_xml *child = mg_xml_child(parent, name); child; child = mg_xml_next(child))
        count++;
    return count;
}

/* Tiled writes a point whatever the locale. */
static bool read_weight(const reader *r, const mg_xml *tile, int32_t *weight)
{
    const char *text = mg_xml_attribute(tile, "probability");
    if (!text)
        return true;
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return mg_fault_no_memory(r->faults);
    char *end = NULL;
    double value = strtod_l(text, &end, plain) * MG_USUAL_WEIGHT;
    freelocale(plain);
    if (end == text || *end || !(value >= 0))
        return mg_xml_fault(tile, r->faults, MG_INVALID, "probability: expected a number, not \"%.40s\"",
                            text);
    *weight = value > MAX_WEIGHT ? MAX_WEIGHT : (int32_t)value + (value > 0 && value < 1);
    return true;
}

/* Numbers with commas between them. One that is left out is -1. */
static bool read_list(const reader *r, const mg_xml *element, const char *name, size_t count, int32_t *values)
{
    const char *whole = mg_xml_attribute(element, name), *text = whole;
    for (size_t i = 0; text && i < count; i++) {
        char *end = NULL;
        long value = strtol(text, &end, 10);
        values[i] = end == text ? -1 : (int32_t)value;
        bool is_good = value >= 0 && value < MG_MAX_WANG_COLORS && *end == (i + 1 < count ? ',' : '\0');
        text = is_good ? end + 1 : NULL;
    }
    return text || mg_xml_fault(element, r->faults, MG_INVALID,
                                "%s: expected %zu numbers with commas between them, not \"%.40s\"; save the "
                                "file again in Tiled 1.5 or later",
                                name, count, whole ? whole : "");
}

static bool read_image(const reader *r, const mg_xml *owner, const char **path)
{
    const mg_xml *image = mg_xml_child(owner, "image");
    *path = mg_xml_attribute(image, "source");
    if (image && !*path)
        return mg_xml_fault(image, r->faults, MG_INVALID,
                            "the image must be a PNG file in the pack, not embedded");
    const char *key = mg_xml_attribute(image, "trans");
    if (!key)
        return true;
    key += *key == '#';
    if (strlen(key) != strlen("ff00ff") || key[strspn(key, "0123456789abcdefABCDEF")])
        return mg_xml_fault(image, r->faults, MG_INVALID, "trans: expected a colour such as ff00ff");
    r->tileset->grid.color_key = (int32_t)strtol(key, NULL, 16);
    return true;
}

static bool read_tile(const reader *r, const mg_xml *element, mg_tiled_tile *tile)
{
    const char *name = mg_xml_attribute(element, "type");
    *tile = (mg_tiled_tile){0, MG_USUAL_WEIGHT, name ? name : mg_xml_attribute(element, "class"), NULL};
    return mg_xml_integer(element, "id", 0, MG_MAX_OWN_TILES - 1, &tile->id, r->faults) &&
           read_weight(r, element, &tile->weight) && read_image(r, element, &tile->image);
}

static mg_tiled_wang_set *add_set(const reader *r, const mg_xml *element, const char *color_name,
                                  size_t tile_count)
{
    mg_tiled_wang_set *set = &r->tileset->wang_sets[r->tileset->wang_count++];
    *set = (mg_tiled_wang_set){mg_xml_attribute(element, "name"), -1,
                               .tiles = MG_ZEROED(r->arena, mg_wang_tile, tile_count)};
    for (const mg_xml *color = mg_xml_child(element, color_name);
         color && set->color_count < MG_MAX_WANG_COLORS; color = mg_xml_next(color))
        set->color_names[set->color_count++] = mg_xml_attribute(color, "name");
    return set->tiles || mg_fault_no_memory(r->faults) ? set : NULL;
}

static bool read_wang_set(const reader *r, const mg_xml *element)
{
    mg_tiled_wang_set *set = add_set(r, element, "wangcolor", count_children(element, "wangtile"));
    if (!set || !mg_xml_integer(element, "tile", -1, MG_MAX_OWN_TILES - 1, &set->icon, r->faults))
        return false;
    for (const mg_xml *child = mg_xml_child(element, "wangtile"); child; child = mg_xml_next(child)) {
        mg_wang_tile *tile = &set->tiles[set->tile_count++];
        int32_t colors[MG_WANG_PLACES] = {0};
        if (!mg_xml_integer(child, "tileid", 0, MG_MAX_OWN_TILES - 1, &tile->id, r->faults) ||
            !read_list(r, child, "wangid", MG_WANG_PLACES, colors))
            return false;
        for (int i = 0; i < MG_WANG_PLACES; i++)
            tile->colors[i] = (uint8_t)(colors[i] < 0 ? 0 : colors[i]);
    }
    return true;
}

static bool read_terrains(const reader *r, const mg_xml *root)
{
    mg_tiled_wang_set *set =
        add_set(r, mg_xml_child(root, "terraintypes"), "terrain", r->tileset->tile_count);
    const mg_tiled_tile *source = r->tileset->tiles;
    for (const mg_xml *child = mg_xml_child(root, "tile"); set && child;
         child = mg_xml_next(child), source++) {
        int32_t corners[CORNERS] = {0};
        if (!mg_xml_attribute(child, "terrain"))
            continue;
        if (!read_list(r, child, "terrain", CORNERS, corners))
            return false;
        mg_wang_tile *tile = &set->tiles[set->tile_count++];
        tile->id = source->id;
        for (size_t i = 0; i < CORNERS; i++)
            tile->colors[mg_corner_place(i)] = (uint8_t)(corners[i] + 1);
    }
    return set;
}

static bool read_grid(const mg_xml *root, mg_tile_grid *grid, mg_faults *faults)
{
    if (strcmp(root->name, "tileset") != 0)
        return mg_xml_fault(root, faults, MG_INVALID, "expected a Tiled tileset, not <%.40s>", root->name);
    return mg_xml_integer(root, "tilewidth", 1, INT32_MAX, &grid->width, faults) &&
           mg_xml_integer(root, "tileheight", 1, INT32_MAX, &grid->height, faults) &&
           mg_xml_integer(root, "margin", 0, MG_MAX_TILE_GAP, &grid->margin, faults) &&
           mg_xml_integer(root, "spacing", 0, MG_MAX_TILE_GAP, &grid->spacing, faults);
}

bool mg_tsx_read(const mg_xml *root, mg_arena *arena, mg_tiled_tileset *tileset, mg_faults *faults)
{
    reader r = {arena, faults, tileset};
    *tileset = (mg_tiled_tileset){.grid.color_key = MG_NO_COLOR_KEY};
    if (!read_grid(root, &tileset->grid, faults) || !read_image(&r, root, &tileset->image))
        return false;
    const mg_xml *sets = mg_xml_child(root, "wangsets");
    if (count_children(sets, "wangset") > MG_MAX_WANG_SETS)
        return mg_xml_fault(sets, faults, MG_TOO_LARGE, "more than the limit of %d wang sets",
                            MG_MAX_WANG_SETS);
    tileset->tiles = MG_TAKE(arena, mg_tiled_tile, count_children(root, "tile"));
    tileset->wang_sets = MG_TAKE(arena, mg_tiled_wang_set, count_children(sets, "wangset") + 1);
    if (!tileset->tiles || !tileset->wang_sets)
        return mg_fault_no_memory(faults);
    for (const mg_xml *tile = mg_xml_child(root, "tile"); tile; tile = mg_xml_next(tile))
        if (!read_tile(&r, tile, &tileset->tiles[tileset->tile_count++]))
            return false;
    for (const mg_xml *set = mg_xml_child(sets, "wangset"); set; set = mg_xml_next(set))
        if (!read_wang_set(&r, set))
            return false;
    return read_terrains(&r, root);
}
