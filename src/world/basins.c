#include "world/basins.h"

/* Deep enough that a stream from there starts under water. */
enum { OUTLET_DEPTH = 150 };

/* The least lake value on the way to a river, or `dry` if that is less or no river is near. */
static int32_t lowest_sill(const mg_survey *survey, const int16_t *value, const mg_node *node, int32_t dry)
{
    int32_t least = *value;
    for (int steps = 0; mg_node_rank(*node) < survey->river_rank; steps++) {
        if (steps == MG_LAKE_STEPS)
            return dry;
        value += mg_node_dy(*node) * survey->lake.stride + mg_node_dx(*node);
        node += mg_node_dy(*node) * survey->ground.drainage.stride + mg_node_dx(*node);
        least = MG_MIN(least, *value);
    }
    return MG_MAX(least, dry);
}

bool mg_confine_lakes(mg_survey *survey)
{
    const mg_drainage *drainage = &survey->ground.drainage;
    if (survey->world->settings[MG_SET_RIVER_SCALE] == 0)
        return true;
    int32_t dry = survey->lake_level - mg_noise_swing(&survey->lake_noise, MG_SURVEY_LEVEL, 0);
    mg_rect rect = mg_rect_grow(survey->lake.rect, -MG_LAKE_STEPS);
    mg_plane confined = mg_plane_new(survey->work, rect, MG_SURVEY_LEVEL);
    if (!confined.values)
        return false;
    for (int64_t y = rect.y; y <= mg_rect_bottom(rect); y++) {
        const int16_t *values = mg_plane_at(&survey->lake, rect.x, y);
        const mg_node *nodes = mg_drainage_at(drainage, rect.x, y);
        int16_t *out = mg_plane_at(&confined, rect.x, y);
        for (int32_t x = 0; x < rect.width; x++)
            out[x] = (int16_t)(values[x] > dry ? lowest_sill(survey, values + x, nodes + x, dry) : values[x]);
    }
    for (int64_t y = rect.y; y <= mg_rect_bottom(rect); y++) {
        const int16_t *values = mg_plane_at(&confined, rect.x, y);
        mg_node *nodes = mg_drainage_at(drainage, rect.x, y);
        for (int32_t x = 0; x < rect.width; x++)
            if (values[x] > survey->lake_level + OUTLET_DEPTH && mg_node_rank(nodes[x]) < survey->river_rank)
                nodes[x] =
                    mg_node_of(mg_node_height(nodes[x]), survey->river_rank, mg_node_heading(nodes[x]));
    }
    survey->lake = confined;
    return true;
}
