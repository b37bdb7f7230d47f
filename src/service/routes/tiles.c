/* The pictures of the tile pyramid. */
#include "service/routes/routes.h"

#include "map/pyramid.h"
#include "render/distant.h"
#include "render/heights.h"
#include "render/inked.h"
#include "world/regions/realms.h"

enum {
    FIRST_SPRITE_ZOOM = 16,
    COST_OF_A_TILE = 2000,
    LEAST_TINTED_REALM = 20, /* Pixels across. Smaller ones would be confetti. */
};

static const char *const styles[] = {[MG_STYLE_FLAT] = "flat",          [MG_STYLE_RELIEF] = "relief",
                                     [MG_STYLE_SPRITES] = "sprites",    [MG_TILE_AUTO] = "auto",
                                     [MG_TILE_LAND] = "land",           [MG_TILE_POLITICAL] = "political",
                                     [MG_TILE_PARCHMENT] = "parchment", [MG_TILE_DARK] = "dark",
                                     [MG_TILE_TERRARIUM] = "terrarium", NULL};

const mg_route_param mg_tile_style_param = {
    .arg = MG_ARG_STYLE,
    .param = MG_CHOICE(
        "style", styles, MG_TILE_AUTO,
        "How tiles are drawn. auto is relief up to zoom 15 and sprites from 16. Up to zoom 14 a "
        "cell has no room for a sprite, and sprites means relief. land is relief with no roads or "
        "cities. political, parchment and dark lie under those themes, and terrarium holds heights."),
};

static int32_t density_of(const mg_order *order)
{
    return order->route == &mg_dense_tile_route ? 2 : 1;
}

static mg_status settle(mg_order *order, mg_error *error)
{
    int64_t *values = order->values;
    int z = (int)values[MG_ARG_Z];
    if (values[MG_ARG_STYLE] == MG_TILE_AUTO)
        values[MG_ARG_STYLE] = z >= FIRST_SPRITE_ZOOM ? MG_STYLE_SPRITES : MG_STYLE_RELIEF;
    if (values[MG_ARG_STYLE] == MG_STYLE_SPRITES && z <= MG_CELL_ZOOM)
        values[MG_ARG_STYLE] = MG_STYLE_RELIEF;
    order->compressible = false;
    order->cost = (uint64_t)(COST_OF_A_TILE * density_of(order) * density_of(order));
    return mg_check_tile(order, error);
}

typedef struct {
    const mg_order *order;
    const mg_memo *memo;
    mg_window window;
    int32_t scale;
    mg_map map;
    mg_art art;
} tile;

static mg_status generate(tile *t, unsigned wants, mg_arena *arena, mg_error *error)
{
    return mg_world_generate(&t->order->world, t->window, wants, t->memo, arena, &t->map, error);
}

static mg_status draw_heights(tile *t, mg_arena *arena, mg_image *image, mg_error *error)
{
    int32_t margin = t->scale > 1;
    t->window.x -= margin;
    t->window.y -= margin;
    t->window.width = t->window.height += 2 * margin;
    MG_TRY(generate(t, MG_HEIGHT_WANTS, arena, error));
    return mg_draw_terrarium(&t->map, t->scale, margin, arena, image, error);
}

static mg_status draw_inked(tile *t, mg_inks inks, mg_arena *arena, mg_image *image, mg_error *error)
{
    bool realms = inks == MG_INKS_POLITICAL &&
                  mg_realm_lattice(&t->order->world).spacing >> t->window.shift >= LEAST_TINTED_REALM;
    MG_TRY(generate(t, MG_WANT_BARE_LAND | MG_INKED_WANTS | (realms ? MG_WANT_PROVINCE : 0), arena, error));
    return mg_draw_inked(&t->map, inks, t->scale, arena, image, error);
}

static mg_status draw(tile *t, mg_arena *arena, mg_image *image, mg_error *error)
{
    int64_t style = t->order->values[MG_ARG_STYLE];
    if (style == MG_TILE_TERRARIUM)
        return draw_heights(t, arena, image, error);
    if (style >= MG_TILE_POLITICAL)
        return draw_inked(t, (mg_inks)(style - MG_TILE_POLITICAL), arena, image, error);
    mg_style look = style == MG_TILE_LAND ? MG_STYLE_RELIEF : (mg_style)style;
    if (look == MG_STYLE_SPRITES)
        MG_TRY(mg_order_art(t->order, &t->art, error));
    if (look == MG_STYLE_SPRITES && t->scale <= MG_DISTANT_SCALE && !t->art.own) {
        MG_TRY(generate(t, MG_DISTANT_WANTS, arena, error));
        return mg_render_distant(&t->map, &t->art, t->scale, arena, image, error);
    }
    MG_TRY(generate(t, mg_style_wants(look) | (style == MG_TILE_LAND ? MG_WANT_BARE_LAND : 0), arena, error));
    return mg_render(&t->map, &t->art, look, t->scale, arena, image, error);
}

static mg_status answer(const mg_order *order, const mg_memo *memo, mg_arena *arena, mg_result *result,
                        mg_error *error)
{
    tile t = {.order = order, .memo = memo, .window = mg_tile_window(order, density_of(order))};
    t.scale = MG_TILE_SIZE * density_of(order) / t.window.width;
    mg_image image;
    MG_TRY(draw(&t, arena, &image, error));
    result->media_type = "image/png";
    return mg_write_png(&image, arena, &result->body, error);
}

static const mg_route_param *const params[] = {MG_TILE_PARAMS, MG_WORLD_PARAMS, &mg_tile_style_param,
                                               &mg_version_param, NULL};

const mg_route mg_tile_route = {
    .name = "tiles",
    .path = "/tiles/{z}/{x}/{y}.png",
    .params = params,
    .generator = &mg_world_generator,
    .settle = settle,
    .answer = answer,
};

const mg_route mg_dense_tile_route = {
    .name = "dense_tiles",
    .path = "/tiles/{z}/{x}/{y}@2x.png",
    .params = params,
    .generator = &mg_world_generator,
    .settle = settle,
    .answer = answer,
};
