#include "random_content.h"

#include "base/numbers.h"

#include <string.h>

enum { LEAST_SIDE = 7, MOST_SIDE = 17 };

typedef struct {
    char rows[MOST_SIDE][MOST_SIDE + 1];
    int32_t width, height;
} drawing;

static void fill(drawing *d, int32_t x, int32_t y, int32_t width, int32_t height, char character)
{
    for (int32_t row = y; row < y + height; row++)
        memset(&d->rows[row][x], character, width);
}

/* Keeps a cell in from the walls. */
static void draw_contents(drawing *d, mg_rng *rng)
{
    static const char things[] = "##OO~~,g^";
    for (int32_t count = mg_rng_below(rng, 8); count > 0; count--) {
        const int32_t x = mg_rng_between(rng, 2, d->width - 3);
        const int32_t y = mg_rng_between(rng, 2, d->height - 3);
        d->rows[y][x] = things[mg_rng_below(rng, sizeof things - 1)];
    }
    if (MG_MIN(d->width, d->height) >= LEAST_SIDE + 2 && mg_rng_percent(rng, 25)) {
        const int32_t x = mg_rng_between(rng, 2, d->width - 5);
        const int32_t y = mg_rng_between(rng, 2, d->height - 5);
        fill(d, x, y, 3, 3, mg_rng_percent(rng, 50) ? '#' : 'O');
        d->rows[y + 1][x + 1] = mg_rng_percent(rng, 50) ? '.' : 'g';
    }
}

static void draw_openings(drawing *d, mg_rng *rng, char character, int32_t longest)
{
    for (int side = 0; side < 4; side++) {
        const int32_t wall = (side % 2 ? d->height : d->width) - 2;
        const int32_t length = mg_rng_between(rng, (longest + 1) / 2, longest);
        const int32_t first = mg_rng_between(rng, 1, wall + 1 - length);
        if (side % 2)
            fill(d, side == 1 ? d->width - 1 : 0, first, 1, length, character);
        else
            fill(d, first, side == 2 ? d->height - 1 : 0, length, 1, character);
    }
}

/* Leaves gaps in the walls, floor in several parts, stray doors and cells that are not drawn. */
static void scribble(drawing *d, mg_rng *rng)
{
    static const char marks[] = "######......   ++~Og^";
    const int32_t percent = mg_rng_between(rng, 5, 100);
    d->width = mg_rng_between(rng, 1, d->width);
    d->height = mg_rng_between(rng, 1, d->height);
    for (int32_t y = 0; y < d->height; y++) {
        for (int32_t x = 0; x < d->width; x++)
            if (mg_rng_percent(rng, percent))
                d->rows[y][x] = marks[mg_rng_below(rng, sizeof marks - 1)];
        d->rows[y][d->width] = '\0';
    }
    d->rows[mg_rng_below(rng, d->height)][mg_rng_below(rng, d->width)] = '.';
}

/* On floor, if a few tries find any. */
static void draw_stairs(drawing *d, mg_rng *rng, char mark)
{
    for (int32_t tries = 0, left = mg_rng_between(rng, 1, 2); left > 0 && tries < 50; tries++) {
        char *row = d->rows[mg_rng_below(rng, d->height)];
        char *cell = row + mg_rng_below(rng, d->width);
        if (*cell == '.') {
            *cell = mark;
            left--;
        }
    }
}

static json_t *random_prefab(mg_rng *rng, int32_t width, int32_t height, bool walled, int32_t sockets)
{
    drawing d = {.width = width, .height = height};
    fill(&d, 0, 0, width, height, walled ? '#' : '.');
    fill(&d, 1, 1, width - 2, height - 2, '.');
    draw_contents(&d, rng);
    if (walled && sockets > 0)
        draw_openings(&d, rng, 's', sockets);
    else if (walled && mg_rng_percent(rng, 70))
        draw_openings(&d, rng, '+', 1);
    if (walled && mg_rng_percent(rng, 50))
        scribble(&d, rng);
    static const char *const tags[] = {"start", "exit", "boss", "treasure", "shop", "vault"};
    const size_t role = (size_t)mg_rng_below(rng, 2 * MG_COUNT(tags));
    if (role < 2 || mg_rng_percent(rng, 10))
        draw_stairs(&d, rng, role % 2 ? '>' : '@');
    json_t *rows = json_array();
    for (int32_t y = 0; y < d.height; y++)
        json_array_append_new(rows, json_string(d.rows[y]));
    json_t *group = json_pack("{sos[ss]}", "rows", rows, "transforms", "rotate", "flip_x");
    if (role < MG_COUNT(tags))
        json_object_set_new(group, "tags", json_pack("[s]", tags[role]));
    return group;
}

json_t *random_pack(mg_rng *rng, bool pieces)
{
    json_t *legend = json_pack("{s{ss} s{ssss} s{sssss[]} s{ssss} s{ssss} s{ssss}}", "s", "kind", "socket",
                               "O", "name", "pillar", "kind", "building", "~", "name", "water", "kind",
                               "ground", "movement", ",", "name", "rubble", "kind", "ground", "g", "name",
                               "monster", "kind", "actor", "^", "name", "trap", "kind", "trap");
    json_object_set_new(legend, "@", json_pack("{ss}", "kind", "start"));
    json_object_set_new(legend, ">", json_pack("{ss}", "kind", "exit"));
    if (mg_rng_percent(rng, 30)) {
        json_object_set_new(legend, "#", json_pack("{ssss}", "name", "hedge", "kind", "building"));
        json_object_set_new(legend, ".", json_pack("{ssss}", "name", "lawn", "kind", "ground"));
    }
    const int32_t sockets = mg_rng_percent(rng, 50) ? mg_rng_between(rng, 1, LEAST_SIDE - 2) : 0;
    const int32_t piece_side = mg_rng_between(rng, LEAST_SIDE, MOST_SIDE);
    json_t *groups = json_array();
    for (int32_t count = mg_rng_between(rng, 1, 5); count > 0; count--) {
        const int32_t width = pieces ? piece_side : mg_rng_between(rng, LEAST_SIDE, MOST_SIDE);
        const int32_t height = pieces ? piece_side : mg_rng_between(rng, LEAST_SIDE, MOST_SIDE);
        const bool walled = !pieces && mg_rng_percent(rng, 85);
        json_array_append_new(groups, random_prefab(rng, width, height, walled, sockets));
    }
    return json_pack("{soso}", "legend", legend, "prefabs", groups);
}

static json_t *random_range(mg_rng *rng, int32_t least, int32_t most)
{
    const int32_t low = mg_rng_between(rng, least, most);
    return json_pack("[ii]", low, mg_rng_between(rng, low, most));
}

static json_t *random_entry(mg_rng *rng, json_t *type)
{
    static const char *const rooms[] = {"room", "corridor", "exit", "combat", "vault"};
    json_t *entry = json_pack("{sosi}", "type", type, "weight", mg_rng_below(rng, 5));
    if (mg_rng_percent(rng, 25))
        json_object_set_new(entry, "floors", random_range(rng, 1, 3));
    if (mg_rng_percent(rng, 30))
        json_object_set_new(entry, "depth", random_range(rng, 0, 100));
    if (mg_rng_percent(rng, 40))
        json_object_set_new(entry, "group", random_range(rng, 1, mg_rng_percent(rng, 20) ? 32 : 5));
    if (mg_rng_percent(rng, 30))
        json_object_set_new(entry, "rooms", json_string(rooms[mg_rng_below(rng, MG_COUNT(rooms))]));
    if (mg_rng_percent(rng, 25))
        json_object_set_new(entry, "ground", json_string("floor"));
    if (mg_rng_percent(rng, 30))
        json_object_set_new(entry, "properties", json_pack("{si}", "hp", mg_rng_below(rng, 100)));
    return entry;
}

json_t *random_spawns(mg_rng *rng)
{
    static const char *const tables[] = {"monsters", "traps", "treasure"};
    json_t *spawns = json_object();
    for (size_t i = 0; i < MG_COUNT(tables); i++) {
        json_t *entries = json_array();
        for (int32_t count = mg_rng_between(rng, 1, 5); count > 0; count--)
            json_array_append_new(entries, random_entry(rng, json_sprintf("%s_%d", tables[i], count)));
        json_object_set_new(spawns, tables[i], entries);
    }
    return spawns;
}
