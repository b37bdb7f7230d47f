#include "world/query/seeker.h"

static int64_t distance2_of(const mg_seeker *seeker, const mg_place *place)
{
    return mg_seeker_distance2(seeker, place->x, place->y);
}

int64_t mg_seeker_least_distance2(const mg_seeker *seeker, mg_rect cells)
{
    return mg_seeker_distance2(seeker, MG_CLAMP(seeker->query.x, cells.x, mg_rect_right(cells)),
                               MG_CLAMP(seeker->query.y, cells.y, mg_rect_bottom(cells)));
}

int64_t mg_seeker_most_distance2(const mg_seeker *seeker, mg_rect cells)
{
    bool starts_east = 2 * seeker->query.x > cells.x + mg_rect_right(cells);
    bool starts_south = 2 * seeker->query.y > cells.y + mg_rect_bottom(cells);
    return mg_seeker_distance2(seeker, starts_east ? cells.x : mg_rect_right(cells),
                               starts_south ? cells.y : mg_rect_bottom(cells));
}

int64_t mg_seeker_bound(const mg_seeker *seeker)
{
    if (mg_seeker_is_full(seeker))
        return distance2_of(seeker, &seeker->found.items[seeker->found.count - 1]);
    return (int64_t)seeker->query.radius * seeker->query.radius + 1;
}

bool mg_seeker_wants(const mg_seeker *seeker, int64_t x, int64_t y)
{
    int64_t distance2 = mg_seeker_distance2(seeker, x, y);
    if (distance2 >= mg_seeker_bound(seeker) ||
        distance2 < (int64_t)seeker->query.min_distance * seeker->query.min_distance ||
        MG_MIN(x, y) < MG_WORLD_MIN || MG_MAX(x, y) > MG_WORLD_MAX)
        return false;
    for (size_t i = 0; i < seeker->found.count; i++)
        if (seeker->found.items[i].x == x && seeker->found.items[i].y == y)
            return false;
    return true;
}

void mg_seeker_keep(mg_seeker *seeker, const mg_place *place)
{
    mg_place *items = seeker->found.items;
    size_t at = mg_seeker_is_full(seeker) ? seeker->found.count - 1 : seeker->found.count++;
    for (; at > 0 && distance2_of(seeker, &items[at - 1]) > distance2_of(seeker, place); at--)
        items[at] = items[at - 1];
    items[at] = *place;
}
