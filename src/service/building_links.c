/* A chunk has up to a thousand buildings, so their links share one allocation and avoid printf. */
#include "service/building_links.h"

#include "base/digits.h"
#include "content/json/node.h"
#include "dungeon/building/building.h"
#include "map/tile.h"
#include "service/request/building_order.h"

/* Returns the end, past its NUL. */
static char *put_link(char *at, const mg_buffer *shared, const mg_building *building)
{
    at = mg_put_bytes(mg_put_text(at, "/dungeon?"), shared->bytes, shared->size);
    at = stpcpy(mg_put_text(at, "&kind="), building->floor_plan);
    at = mg_put_integer(mg_put_text(at, "&width="), mg_interior_side(building->width));
    at = mg_put_integer(mg_put_text(at, "&height="), mg_interior_side(building->height));
    at = mg_put_text(at, "&facing=");
    *at++ = *mg_compass_name(building->facing);
    at = mg_put_integer(mg_put_text(at, "&seed="), building->random);
    *at = '\0';
    return at + 1;
}

static void write_shared_query(const mg_order *order, mg_buffer *query)
{
    mg_query_add(query, "algo", "building");
    if (mg_furnishing_preset(order))
        mg_query_add(query, "preset", mg_furnishing_preset(order));
    if (order->given[MG_ARG_PACK])
        mg_query_add(query, "pack", order->catalog->packs[order->values[MG_ARG_PACK]].name);
    mg_query_add(query, "generation", (char[]){(char)('0' + order->generation), '\0'});
}

mg_status mg_link_buildings(const mg_order *order, mg_arena *arena, mg_building *buildings, size_t count,
                            mg_error *error)
{
    if (order->generation < MG_GENERATION_2 || count == 0)
        return MG_OK;
    mg_buffer shared = {0};
    write_shared_query(order, &shared);
    size_t longest = shared.size + MG_NAME_MAX_BYTES + MG_PUT_SLACK +
                     sizeof "/dungeon?&kind=&width=99&height=99&facing=n&seed=4294967295";
    char *at = shared.failed ? NULL : mg_arena_take(arena, count, longest);
    for (size_t i = 0; at && i < count; i++) {
        if (buildings[i].floor_plan) {
            buildings[i].interior = at;
            at = put_link(at, &shared, &buildings[i]);
        }
    }
    mg_buffer_free(&shared);
    return at ? MG_OK : mg_no_memory(error);
}
