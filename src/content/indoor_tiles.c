#include "content/indoor_tiles.h"

#include "content/world/terrains.h"
#include "map/colors.h"
#include "map/tile.h"

static const char *const dry_kinds[] = {"furniture", "walkable", "floor", "wall", NULL};
static const char *const all_kinds[] = {"furniture", "walkable", "floor", "wall", "pool", NULL};
static const mg_legend_entry natures[] = {
    {.glyph = "&", .kind = MG_CELL_BUILDING},
    {.glyph = ",", .kind = MG_CELL_GROUND, .movement = MG_GROUND_LAYER, .groups = MG_GROUP_FLOOR},
    {.glyph = ".",
     .kind = MG_CELL_GROUND,
     .movement = MG_GROUND_LAYER,
     .groups = MG_GROUP_FLOOR,
     .joins = MG_GROUP_FLOOR},
    {.glyph = "#", .kind = MG_CELL_BUILDING, .groups = MG_GROUP_WALL, .joins = MG_GROUP_WALL | MG_GROUP_DOOR},
    {.glyph = "~", .kind = MG_CELL_GROUND},
};

mg_legend_entry mg_indoor_tile_read(const mg_section *section, const mg_node *node, const char *name,
                                    bool may_be_pool)
{
    const mg_node kind = mg_node_member(node, "kind");
    const mg_node color = mg_node_member(node, "color");
    const mg_node glyph = mg_node_member(node, "glyph");
    int nature = 0;
    int32_t rgb = (int32_t)mg_color_of_name(name);
    mg_node_choice(&kind, may_be_pool ? all_kinds : dry_kinds, &nature);
    mg_node_color(&color, &rgb);
    mg_legend_entry entry = natures[nature];
    entry.name = name;
    entry.color = (uint32_t)rgb;
    mg_glyph_read(&glyph, section->arena, &entry.glyph);
    return entry;
}
