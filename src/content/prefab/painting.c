#include "content/prefab/painting.h"

#include <string.h>

enum { TALLEST_PILE = MG_MAX_PAINTED_LAYERS + 2 };

static const mg_painted_tile end_of_pile = {.layer = MG_END_OF_PILE};

/* Returns its length, with its end. */
static size_t gather_pile(const mg_drawing *drawing, const mg_prefab *prefab, const mg_symbol *symbol,
                          int32_t cell, mg_painted_tile pile[TALLEST_PILE])
{
    int32_t at = mg_drawn_cell(drawing, prefab, cell);
    size_t count = 0;
    if (symbol->entity && drawing->entity_tiles && drawing->entity_tiles[at].layer != MG_END_OF_PILE)
        pile[count++] = drawing->entity_tiles[at];
    for (const mg_painted_plane *plane = drawing->planes; plane; plane = plane->next)
        if (symbol->kind != MG_SYMBOL_EMPTY && plane->cells[at].layer != MG_END_OF_PILE)
            pile[count++] = plane->cells[at];
    pile[count++] = end_of_pile;
    return count;
}

/* A cell shares the pile of the one before it, if they are alike. With no `tiles` yet, it only counts them.
 */
static void lay_piles(const mg_drawing *drawing, const mg_prefab *prefab, mg_painting *painting,
                      uint32_t *piles)
{
    mg_painted_tile pile[TALLEST_PILE], last[TALLEST_PILE];
    size_t last_count = 0;
    painting->tile_count = 0;
    for (int32_t cell = 0; cell < prefab->width * prefab->height; cell++) {
        size_t count = gather_pile(drawing, prefab, &painting->symbols[prefab->cells[cell]], cell, pile);
        if (count != last_count || memcmp(pile, last, count * sizeof *pile) != 0) {
            if (painting->tiles)
                memcpy(painting->tiles + painting->tile_count, pile, count * sizeof *pile);
            memcpy(last, pile, count * sizeof *pile);
            painting->tile_count += last_count = count;
        }
        piles[cell] = (uint32_t)(painting->tile_count - count);
    }
}

bool mg_paint_prefab(const mg_drawing *drawing, const mg_pack *pack, mg_arena *arena, mg_prefab *prefab)
{
    if (!drawing->planes && !drawing->entity_tiles)
        return true;
    mg_painting *painting = MG_TAKE(arena, mg_painting, 1);
    uint32_t *piles = MG_TAKE(arena, uint32_t, prefab->width * prefab->height);
    if (!painting || !piles)
        return false;
    *painting = (mg_painting){prefab->width, prefab->height, pack->symbols,
                              prefab->cells, prefab->under,  .piles = piles};
    lay_piles(drawing, prefab, painting, piles);
    painting->tiles = MG_TAKE(arena, mg_painted_tile, painting->tile_count);
    if (!painting->tiles)
        return false;
    lay_piles(drawing, prefab, painting, piles);
    for (size_t i = 0; i < painting->tile_count; i++)
        if (painting->tiles[i].layer < MG_MAX_PAINTED_LAYERS)
            painting->layers |= 1U << painting->tiles[i].layer;
    prefab->painting = painting;
    return true;
}

int mg_compare_paintings(const mg_painting *a, const mg_painting *b)
{
    if (!a || !b)
        return !b - !a;
    if (a->tile_count != b->tile_count)
        return a->tile_count < b->tile_count ? -1 : 1;
    int order = memcmp(a->tiles, b->tiles, a->tile_count * sizeof *a->tiles);
    return order ? order : memcmp(a->piles, b->piles, (size_t)a->width * a->height * sizeof *a->piles);
}
