/* Sprites that are laid over single cells, kept in a list for each row. */
#include "render/stage.h"

struct mg_figure {
    uint32_t next; /* Counted from 1. */
    int32_t x;
    mg_sprite sprite;
    uint8_t layer;
};

void mg_stage_put(mg_stage *stage, int64_t x, int64_t y, mg_sprite_layer layer, mg_sprite sprite)
{
    if (x < 0 || y < 0 || x >= stage->map->width || y >= stage->map->height || stage->out_of_memory)
        return;
    stage->figures = mg_arena_grow(stage->arena, stage->figures, stage->figure_count, &stage->figure_capacity,
                                   sizeof *stage->figures);
    stage->out_of_memory = !stage->figures;
    if (stage->out_of_memory)
        return;
    stage->figures[stage->figure_count++] = (mg_figure){0, (int32_t)x, sprite, (uint8_t)layer};
    uint32_t last = stage->last_figures[y];
    *(last ? &stage->figures[last - 1].next : &stage->first_figures[y]) = (uint32_t)stage->figure_count;
    stage->last_figures[y] = (uint32_t)stage->figure_count;
}

void mg_lay_figures(const mg_stage *stage, int32_t y)
{
    for (uint32_t next = stage->first_figures[y]; next; next = stage->figures[next - 1].next) {
        const mg_figure *figure = &stage->figures[next - 1];
        stage->row.layers[figure->layer][figure->x] = figure->sprite;
        if (figure->layer == MG_LAYER_FEATURES)
            stage->row.turns[figure->x] = 0;
    }
}
