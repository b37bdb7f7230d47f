/* A border runs along the edges between samples of two provinces. Each edge is walked once, with the province
 * of the lower label on its left, and edges that join end to end between the same two provinces make one
 * line. The line passes through the middles of the edges, smoothed, and ends at the corner where a third
 * province or the sea begins. All of it is local, so the lines of neighbouring windows meet. */
#include "world/regions/borders.h"

#include "world/regions/naming.h"
#include "world/regions/provinces.h"
#include "world/terrain/surveyor.h"

#include <string.h>

enum { MARGIN = 4, HEADINGS = 4, PROVINCE_PRIORITY = 40, REALM_PRIORITY = 70 };
#define AT_SEA UINT32_MAX

/* A province, or where only realms are traced a realm. Its names are empty until a border needs them. */
typedef struct {
    mg_position square, realm;
    mg_named own_name, realm_name;
} region;

typedef struct {
    const mg_survey *survey;
    int level;
    bool provinces;
    mg_province_grid grid;
    mg_point extent;
    region **regions; /* By mg_label_index; NULL until a border is met. */
    uint8_t *walked;  /* For each corner, a bit for each heading in which an edge has been left by. */
    mg_vertex *vertices;
    mg_features *features;
} tracer;

/* From the north-west corner of a sample of the grid: east, south, west or north. */
typedef struct {
    int32_t x, y, heading;
} edge;

static const int8_t east_by_heading[HEADINGS] = {1, 0, -1, 0};
static const int8_t south_by_heading[HEADINGS] = {0, 1, 0, -1};

/* The samples round a corner, clockwise from the north-east: that on an edge's left, then that on its right.
 */
static mg_province_label beside(const tracer *t, edge e, int side)
{
    int quarter = (e.heading + side) % HEADINGS;
    int32_t x = e.x - (quarter >= 2);
    int32_t y = e.y - (quarter == 0 || quarter == 3);
    mg_rect all = {0, 0, t->grid.rect.width, t->grid.rect.height};
    return mg_rect_holds(all, x, y) ? t->grid.labels[y * all.width + x] : AT_SEA;
}

/* The edge between the same two provinces that follows this one, or with `back` comes before it. */
static bool step(const tracer *t, edge *e, bool back)
{
    static const int turns[] = {0, 1, HEADINGS - 1};
    for (size_t i = 0; i < MG_COUNT(turns); i++) {
        int32_t heading = (e->heading + (back ? HEADINGS - turns[i] : turns[i])) % HEADINGS;
        edge next =
            back ? (edge){e->x - east_by_heading[heading], e->y - south_by_heading[heading], heading}
                 : (edge){e->x + east_by_heading[e->heading], e->y + south_by_heading[e->heading], heading};
        if (beside(t, next, 0) == beside(t, *e, 0) && beside(t, next, 1) == beside(t, *e, 1)) {
            *e = next;
            return true;
        }
    }
    return false;
}

/* False if it had been walked already. */
static bool walk(const tracer *t, edge e)
{
    uint8_t *walked = &t->walked[e.y * (t->grid.rect.width + 1) + e.x];
    bool is_new = !(*walked >> e.heading & 1);
    *walked |= (uint8_t)(1 << e.heading);
    return is_new;
}

/* So many halves of the way along an edge. */
static mg_vertex along(const tracer *t, edge e, int halves)
{
    int64_t half = (MG_VERTEX_CELL / 2) << t->level;
    return (mg_vertex){(2 * (t->grid.rect.x + e.x) + halves * east_by_heading[e.heading]) * half -
                           t->survey->origin.x * MG_VERTEX_CELL,
                       (2 * (t->grid.rect.y + e.y) + halves * south_by_heading[e.heading]) * half -
                           t->survey->origin.y * MG_VERTEX_CELL};
}

static void smooth(mg_vertex *vertices, size_t count)
{
    mg_vertex before = vertices[0];
    for (size_t i = 1; i + 1 < count; i++) {
        mg_vertex here = vertices[i];
        vertices[i] = (mg_vertex){(before.x + 2 * here.x + vertices[i + 1].x) >> 2,
                                  (before.y + 2 * here.y + vertices[i + 1].y) >> 2};
        before = here;
    }
}

static size_t trace(const tracer *t, edge found)
{
    edge e = found;
    for (size_t left = (size_t)t->grid.rect.width * t->grid.rect.height; left && step(t, &e, true); left--)
        if (e.x == found.x && e.y == found.y && e.heading == found.heading)
            break;
    size_t count = 0;
    t->vertices[count++] = along(t, e, 0);
    edge last = e;
    for (bool more = true; more && walk(t, e); more = step(t, &e, false)) {
        t->vertices[count++] = along(t, e, 1);
        last = e;
    }
    t->vertices[count++] = along(t, last, 2);
    smooth(t->vertices, count);
    return count;
}

static region *region_beside(const tracer *t, edge e, int side)
{
    mg_province_label label = beside(t, e, side);
    region **known = &t->regions[mg_label_index(t->extent, label)];
    if (!*known && (*known = MG_ZEROED(t->survey->work.arena, region, 1))) {
        mg_position square = (*known)->square = mg_labelled_square(&t->grid, label);
        (*known)->realm = t->provinces ? mg_realm_of(t->survey->world, square) : square;
    }
    return *known;
}

static const mg_named *name_of(const mg_world *world, region *r, bool of_realm)
{
    mg_named *named = of_realm ? &r->realm_name : &r->own_name;
    if (!named->id[0])
        *named = of_realm ? mg_name_realm(world, r->realm) : mg_name_province(world, r->square);
    return named;
}

static void add_border(const tracer *t, edge found)
{
    size_t count = trace(t, found);
    region *sides[2] = {region_beside(t, found, 0), region_beside(t, found, 1)};
    if (!sides[0] || !sides[1]) {
        t->features->failed = true;
        return;
    }
    mg_position left = sides[0]->realm;
    mg_position right = sides[1]->realm;
    bool of_realms = left.x != right.x || left.y != right.y;
    /* The same two always come in the same order. */
    bool swapped = left.y != right.y ? left.y > right.y : left.x > right.x;
    const mg_named *first = name_of(t->survey->world, sides[swapped], of_realms);
    const mg_named *second = name_of(t->survey->world, sides[!swapped], of_realms);
    char id[2 * MG_ID_SIZE];
    char name[2 * sizeof first->name + sizeof " / "];
    stpcpy(stpcpy(id, first->id), second->id);
    stpcpy(stpcpy(stpcpy(name, first->name), " / "), second->name);
    mg_features_add(t->features,
                    &(mg_feature){.layer = MG_FEATURES_BORDERS,
                                  .geometry = MG_LINE,
                                  .id = id,
                                  .kind = mg_region_kinds[of_realms ? MG_REGION_REALM : MG_REGION_PROVINCE],
                                  .name = name,
                                  .priority = of_realms ? REALM_PRIORITY : PROVINCE_PRIORITY,
                                  .vertices = t->vertices,
                                  .count = count});
}

static void try_edge(const tracer *t, edge e)
{
    mg_province_label left = beside(t, e, 0);
    mg_province_label right = beside(t, e, 1);
    if (left > right)
        e = (edge){e.x + east_by_heading[e.heading], e.y + south_by_heading[e.heading], e.heading + 2};
    if (left != AT_SEA && right != AT_SEA &&
        !(t->walked[e.y * (t->grid.rect.width + 1) + e.x] >> e.heading & 1))
        add_border(t, e);
}

static bool leave_out_sea(const tracer *t)
{
    mg_survey survey = *t->survey;
    mg_rect rect = t->grid.rect;
    mg_arena_mark mark = mg_arena_here(survey.work.arena);
    if (!mg_survey_cover(&survey, mg_noise_support(rect, MG_MAX(MG_SURVEY_LEVEL - t->level, 0)), t->level))
        return false;
    mg_plane coast = mg_noise_refine(survey.work, &survey.coast_noise, survey.coast, rect, t->level);
    for (int64_t y = rect.y; coast.values && y <= mg_rect_bottom(rect); y++)
        for (int64_t x = rect.x; x <= mg_rect_right(rect); x++)
            if (*mg_plane_at(&coast, x, y) <= 0)
                *mg_label_at(&t->grid, x, y) = AT_SEA;
    mg_arena_rewind(survey.work.arena, mark);
    return coast.values;
}

bool mg_trace_borders(const mg_survey *survey, mg_rect cells, int level, bool provinces,
                      mg_features *features)
{
    mg_rect rect = mg_rect_grow(mg_rect_coarser(cells, level), MARGIN);
    size_t corners = (size_t)(rect.width + 1) * (rect.height + 1);
    tracer t = {survey,
                level,
                provinces,
                .walked = MG_ZEROED(survey->work.arena, uint8_t, corners),
                .vertices = MG_TAKE(survey->work.arena, mg_vertex, 2 * corners),
                .features = features};
    if (!t.walked || !t.vertices || !mg_find_provinces(survey, rect, level, &t.grid) ||
        (!provinces && !mg_merge_into_realms(survey, &t.grid)))
        return false;
    t.extent = mg_label_extent(&t.grid);
    t.regions = MG_ZEROED(survey->work.arena, region *, t.extent.x * t.extent.y);
    if (!t.regions || !leave_out_sea(&t))
        return false;
    for (int32_t y = 0; y < rect.height; y++) {
        const mg_province_label *row = t.grid.labels + y * rect.width;
        for (int32_t x = 0; x < rect.width; x++) {
            if (y > 0 && row[x] != row[x - rect.width])
                try_edge(&t, (edge){x, y, 0});
            if (x > 0 && row[x] != row[x - 1])
                try_edge(&t, (edge){x, y, 1});
        }
    }
    return !features->failed;
}
