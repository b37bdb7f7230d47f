/* A chunk has up to a thousand buildings, so their links share one allocation and avoid printf. */
#include "service/building_links.h"

#include "content/json/node.h"
#include "dungeon/building/building.h"
#include "service/request/building_order.h"

#include <string.h>

#define PUT(at, literal) ((char *)memcpy(at, literal, sizeof(literal)) + sizeof(literal) - 1)

static char *put_number(char *at, uint32_t number)
{
    for (uint32_t rest = number / 10; rest; rest /= 10)
        at++;
    char *end = at + 1;
    do
        *at-- = (char)('0' + number % 10);
    while (number /= 10);
    return end;
}

/* Returns the end, past its NUL. */
static char *put_link(char *at, const mg_buffer *shared, const mg_building *building)
{
    at = PUT(at, "/dungeon?");
    at = (char *)memcpy(at, shared->bytes, shared->size) + shared->size;
    at = stpcpy(PUT(at, "&kind="), building->floor_plan);
    at = put_number(PUT(at, "&width="), (uint32_t)mg_interior_side(building->width));
    at = put_number(PUT(at, "&height="), (uint32_t)mg_interior_side(building->height));
    at = PUT(at, "&facing=");
    *at++ = "nesw"[building->facing];
    at = put_number(PUT(at, "&seed="), building->random);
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
    size_t longest = shared.size + MG_NAME_MAX_BYTES +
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
