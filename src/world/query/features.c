/* What a window shows depends on its shift alone, so that neighbouring tiles agree. */
#include "world/query/features.h"

#include "content/world/regions.h"
#include "world/query/built_features.h"
#include "world/query/great_cities.h"
#include "world/query/places.h"
#include "world/regions/borders.h"
#include "world/regions/descent.h"
#include "world/regions/lake_names.h"
#include "world/regions/landforms.h"
#include "world/regions/realms.h"
#include "world/regions/river_lines.h"
#include "world/regions/seats.h"
#include "world/terrain/basins.h"
#include "world/terrain/surveyor.h"

enum {
    EVERY_PLACE_SHIFT = 1,
    LAKE_SHIFT = 2,
    LINE_MARGIN = 8,        /* Samples round the window in which lines are true. */
    BORDER_STEP_LEVELS = 2, /* Borders are traced on every fourth sample. */
    /* A landform of level L is named from shift L - 5 to L - 2. */
    LANDFORM_NEAREST = 5,
    LANDFORM_FARTHEST = 2,
    /* The samples that a region must measure across to have a border and a name, and at which its name has
     * grown too large for a tile. */
    LEAST_BORDERED = 44,
    LEAST_NAMED = 44,
    MOST_NAMED = 440,
};

typedef struct {
    mg_survey survey;
    mg_window window;
    mg_rect cells; /* In ground coordinates. */
    mg_features *features;
    mg_ground ground[MG_CONTINENT_LEVEL + 1];
} sheet;

int32_t mg_place_priority(const mg_place *place)
{
    enum { SITE = 10, CITY = 20, FOR_EACH_DOUBLING = 5, REGION = 10 };
    if (place->rank)
        return CITY + place->size;
    return place->size && !place->level ? REGION + FOR_EACH_DOUBLING * mg_highest_bit((uint64_t)place->size)
                                        : SITE;
}

static void add_points(const sheet *s, mg_feature_layer layer, mg_places places)
{
    for (size_t i = 0; i < places.count; i++)
        mg_features_add_place(s->features, layer, &places.items[i], mg_place_priority(&places.items[i]));
}

static bool is_named(mg_region_lattice lattice, int shift)
{
    return lattice.spacing >> shift >= LEAST_NAMED && lattice.spacing >> shift < MOST_NAMED;
}

static bool shows_landforms(int level, int shift)
{
    return level % 2 == MG_FINEST_LANDFORM_LEVEL % 2 && shift >= level - LANDFORM_NEAREST &&
           (shift <= level - LANDFORM_FARTHEST || level == MG_COARSEST_LANDFORM_LEVEL);
}

/* Rivers, borders and labels each rest on much the same ground, so it is descended once for them all. */
static bool descend(sheet *s)
{
    enum { LINE_SUPPORT = 13 }; /* Samples. Too few would cost time, and change nothing. */
    int finest = mg_stream_level(s->window.shift);
    mg_rect wanted[MG_CONTINENT_LEVEL + 1] = {{0}};
    for (int level = finest; level <= MG_CONTINENT_LEVEL; level++) {
        int32_t margin = shows_landforms(level, s->window.shift) ? MG_LANDFORM_MARGIN
                         : level == finest                       ? LINE_SUPPORT
                                                                 : 0;
        wanted[level] = mg_rect_grow(mg_rect_coarser(s->cells, level),
                                     margin ? margin + mg_lake_margin(s->survey.world) : 0);
    }
    return mg_share_ground(&s->survey, wanted, s->ground);
}

static bool add_labels(const sheet *s)
{
    const mg_survey *survey = &s->survey;
    int shift = s->window.shift;
    mg_places labels = {0};
    for (int level = MG_FINEST_LANDFORM_LEVEL; level <= MG_COARSEST_LANDFORM_LEVEL; level++)
        if (shows_landforms(level, shift) && !mg_find_landforms(survey, s->cells, level, &labels))
            return false;
    if ((shift <= LAKE_SHIFT && !mg_list_lakes(survey, s->cells, &labels)) ||
        (is_named(mg_province_lattice(survey->world), shift) &&
         !mg_list_provinces(survey, s->cells, false, &labels)) ||
        (is_named(mg_realm_lattice(survey->world), shift) &&
         !mg_list_realms(survey, s->cells, false, &labels)))
        return false;
    add_points(s, MG_FEATURES_LABELS, labels);
    return true;
}

static bool add_borders(const sheet *s)
{
    const mg_world *world = s->survey.world;
    int shift = s->window.shift;
    return mg_realm_lattice(world).spacing >> shift < LEAST_BORDERED ||
           mg_trace_borders(&s->survey, s->cells, shift + BORDER_STEP_LEVELS,
                            mg_province_lattice(world).spacing >> shift >= LEAST_BORDERED, s->features);
}

mg_status mg_world_features(const mg_world *world, mg_window window, const mg_memo *memo,
                            mg_features *features, mg_error *error)
{
    sheet s = {.window = window, .features = features};
    MG_TRY(mg_survey_begin(&s.survey, world, memo, features->arena, error));
    int shift = window.shift;
    mg_window cells = {window.x, window.y, window.width << shift, window.height << shift, 0};
    s.cells = (mg_rect){cells.x + s.survey.origin.x, cells.y + s.survey.origin.y, cells.width, cells.height};
    if (!descend(&s))
        return mg_no_memory(error);
    mg_survey surveyed = s.survey;
    if (!mg_add_built_features(&surveyed, window, features))
        return mg_no_memory(error);
    mg_places places = {0};
    /* From afar, only the landmarks that are unique. */
    mg_place_filter filter = {true, true, true, {.least_side = shift > MG_FULL_SHIFT ? INT32_MAX : 0}};
    if (!(shift <= EVERY_PLACE_SHIFT ? mg_list_some_places(&s.survey, s.cells, filter, &places)
                                     : mg_list_great_cities(&surveyed, s.cells, shift, &places)))
        return mg_no_memory(error);
    add_points(&s, MG_FEATURES_PLACES, places);
    if (!add_labels(&s) || !add_borders(&s) ||
        !mg_trace_rivers(&s.survey, mg_rect_grow(s.cells, LINE_MARGIN << shift), shift, features) ||
        features->failed)
        return mg_no_memory(error);
    return MG_OK;
}
