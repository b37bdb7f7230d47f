#include "world/query/search.h"

#include "base/spelling.h"
#include "content/world/naming.h"
#include "content/world/regions.h"
#include "world/place_list.h"
#include "world/query/places.h"
#include "world/regions/lake_names.h"
#include "world/regions/landforms.h"
#include "world/regions/realms.h"
#include "world/regions/river_lines.h"
#include "world/regions/seats.h"
#include "world/terrain/surveyor.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

/* Where things of a kind are found. */
enum { BUILT = 1, LANDFORMS = 2, PROVINCES = 4, REALMS = 8, LAKES = 16, RIVERS = 32, EVERYTHING = 63 };

typedef struct {
    const char *word;
    size_t size;
} word;

/* Steps through a comma-separated list, from a word that starts there and has no size. */
static bool next_word(word *w)
{
    w->word += w->size;
    w->word += strspn(w->word, ", ");
    w->size = strcspn(w->word, ",");
    while (w->size > 0 && w->word[w->size - 1] == ' ')
        w->size--;
    return w->size > 0;
}

static bool is(word w, const char *name)
{
    return name && strncasecmp(w.word, name, w.size) == 0 && !name[w.size];
}

static unsigned source_of_region(mg_region_kind kind)
{
    static const unsigned sources[MG_REGION_KIND_COUNT] = {[MG_REGION_REALM] = REALMS,
                                                           [MG_REGION_PROVINCE] = PROVINCES,
                                                           [MG_REGION_LAKE] = LAKES,
                                                           [MG_REGION_RIVER] = RIVERS};
    return sources[kind] ? sources[kind] : LANDFORMS;
}

/* The kinds in turn, and where each is found. NULL after the last. */
static const char *kind_name(const mg_content *content, size_t index, unsigned *source)
{
    static const char *const classes[] = {"all", "city", "site", "landmark"};
    *source = index == 0 ? EVERYTHING : BUILT;
    if (index < MG_COUNT(classes))
        return classes[index];
    index -= MG_COUNT(classes);
    if (index < MG_CITY_RANK_COUNT)
        return mg_city_rank_names[index];
    index -= MG_CITY_RANK_COUNT;
    if (index < MG_REGION_KIND_COUNT) {
        *source = source_of_region((mg_region_kind)index);
        return mg_region_kinds[index];
    }
    index -= MG_REGION_KIND_COUNT;
    if (index < content->sites.count)
        return content->sites.kinds[index].kind;
    index -= content->sites.count;
    return index < content->landmark_count ? content->landmarks[index].kind : NULL;
}

static unsigned sources_of(const mg_content *content, word kind)
{
    unsigned sources = 0;
    unsigned source = 0;
    const char *name = NULL;
    for (size_t i = 0; (name = kind_name(content, i, &source)); i++)
        sources |= is(kind, name) ? source : 0;
    return sources;
}

static mg_status refuse_kind(const mg_content *content, word kind, mg_error *error)
{
    char text[MG_NAME_MAX_BYTES];
    snprintf(text, sizeof text, "%.*s", (int)kind.size, kind.word);
    mg_spelling spelling = {.word = text};
    unsigned unused = 0;
    for (size_t i = 0; kind_name(content, i, &unused); i++)
        mg_spelling_offer(&spelling, kind_name(content, i, &unused));
    return mg_fail(error, MG_INVALID, "kind: there is no \"%s\"%s; give one or more of %s", text,
                   spelling.hint, spelling.list);
}

static mg_status read_sources(const mg_world *world, mg_search search, unsigned *sources, mg_error *error)
{
    *sources = search.kinds ? 0 : BUILT;
    for (word kind = {search.kinds, 0}; search.kinds && next_word(&kind);) {
        if (!sources_of(world->content, kind))
            return refuse_kind(world->content, kind, error);
        *sources |= sources_of(world->content, kind);
    }
    return *sources ? MG_OK : refuse_kind(world->content, (word){"", 0}, error);
}

static bool names(const char *kinds, const char *name)
{
    for (word kind = {kinds, 0}; kinds && next_word(&kind);)
        if (is(kind, name))
            return true;
    return false;
}

static mg_place_filter filter_of(const mg_content *content, const char *kinds)
{
    bool all = !kinds || names(kinds, "all");
    mg_place_filter filter = {
        all || names(kinds, "city"), all || names(kinds, "site"), all || names(kinds, "landmark"), {0}};
    for (size_t i = 0; i < MG_CITY_RANK_COUNT; i++)
        filter.cities |= names(kinds, mg_city_rank_names[i]);
    for (size_t i = 0; i < content->sites.count; i++)
        filter.sites |= names(kinds, content->sites.kinds[i].kind);
    for (size_t i = 0; i < content->landmark_count; i++) {
        if (!names(kinds, content->landmarks[i].kind))
            continue;
        filter.of_landmarks.only = filter.landmarks ? NULL : &content->landmarks[i];
        filter.landmarks = true;
    }
    return filter;
}

/* Landmarks, and the kinds of sites that ask about their ground, are known only by drawing it. */
static mg_status check_drawing(const mg_content *content, mg_window window, mg_place_filter filter,
                               uint64_t *cost, mg_error *error)
{
    enum { MOST_LANDMARKS = 100000, CELLS_PER_US_OF_SITES = 1500 };
    if (filter.sites && content->sites.fussy)
        *cost += (uint64_t)window.width * window.height / CELLS_PER_US_OF_SITES;
    if (!filter.landmarks)
        return MG_OK;
    *cost += mg_landmarks_cost(content, filter.of_landmarks, window.width, window.height);
    if (mg_most_landmarks(content, (mg_landmark_filter){0}, window.width, window.height) > MOST_LANDMARKS)
        return mg_fail(
            error, MG_TOO_LARGE,
            "the window may hold more than %d landmarks; ask for a smaller one, or for kind=city,site",
            MOST_LANDMARKS);
    return MG_OK;
}

/* Each region's greatest city is looked at closely, and so are the cities near it that might be. */
static int64_t cost_of_seats(mg_region_lattice lattice, int64_t cells)
{
    enum { US_PER_SEAT = 75 };
    return cells * US_PER_SEAT / ((int64_t)lattice.spacing * lattice.spacing);
}

mg_status mg_search_check(const mg_world *world, mg_window window, mg_search search, uint64_t *cost,
                          mg_error *error)
{
    enum { SURVEYED_CELLS_PER_US = 30000, WATER_CELLS_PER_US = 6000, US_PER_CITY = 1, US_PER_SOURCE = 300 };
    unsigned sources = 0;
    MG_TRY(read_sources(world, search, &sources, error));
    int seats = names(search.kinds, "province") + names(search.kinds, "realm");
    int64_t margin = seats ? (sources & REALMS ? 4 : 1) * mg_realm_lattice(world).spacing : 0;
    int64_t cells = (window.width + margin) * (window.height + margin);
    int64_t spacing = world->settings[MG_SET_CITY_SPACING];
    *cost += (uint64_t)((mg_count_bits(sources) + seats) * (cells / SURVEYED_CELLS_PER_US) +
                        mg_count_bits(sources & ~BUILT) * US_PER_SOURCE +
                        mg_count_bits(sources & (LAKES | RIVERS)) * (cells / WATER_CELLS_PER_US) +
                        (sources & BUILT || seats ? cells / (spacing * spacing) * US_PER_CITY : 0) +
                        names(search.kinds, "province") * cost_of_seats(mg_province_lattice(world), cells) +
                        names(search.kinds, "realm") * cost_of_seats(mg_realm_lattice(world), cells));
    return check_drawing(world->content, window, filter_of(world->content, search.kinds), cost, error);
}

static bool is_of_kind(const mg_place *place, const char *kinds, bool is_built)
{
    const char *class = !is_built || place->rank ? NULL : place->level ? "site" : "landmark";
    return !kinds || names(kinds, "all") || names(kinds, place->kind) || names(kinds, place->rank) ||
           names(kinds, class);
}

/* A region's name often begins with what it is, as in "Gulf of Harlewen", so any of its words will do. */
static bool has_name(const mg_place *place, const char *start, bool is_built)
{
    char folded[MG_FOLDED_SIZE];
    mg_fold_text(place->name, folded);
    for (const char *at = folded; at; at = is_built ? NULL : strchr(at, ' ')) {
        at += *at == ' ';
        if (strncmp(at, start, strlen(start)) == 0)
            return true;
    }
    return false;
}

static void sift(mg_places *places, size_t first, mg_search search, bool is_built)
{
    char start[MG_FOLDED_SIZE] = "";
    if (search.name)
        mg_fold_text(search.name, start);
    size_t kept = first;
    for (size_t i = first; i < places->count; i++)
        if (is_of_kind(&places->items[i], search.kinds, is_built) &&
            (!*start || has_name(&places->items[i], start, is_built)))
            places->items[kept++] = places->items[i];
    places->count = kept;
}

static bool add_regions(const mg_survey *survey, mg_rect cells, unsigned sources, const char *kinds,
                        mg_places *places)
{
    if ((sources & REALMS && !mg_list_realms(survey, cells, names(kinds, "realm"), places)) ||
        (sources & PROVINCES && !mg_list_provinces(survey, cells, names(kinds, "province"), places)))
        return false;
    for (int level = MG_COARSEST_LANDFORM_LEVEL; sources & LANDFORMS && level >= MG_FINEST_LANDFORM_LEVEL;
         level -= 2)
        if (!mg_find_landforms(survey, cells, level, places))
            return false;
    return (!(sources & LAKES) || mg_list_lakes(survey, cells, places)) &&
           (!(sources & RIVERS) || mg_list_rivers(survey, cells, places));
}

static bool keep_text(mg_arena *arena, const char **text)
{
    return !*text || (*text = mg_arena_text(arena, *text));
}

/* Finding regions takes far more memory than listing them, so it is done in an arena of its own. */
static bool list_regions(const mg_survey *survey, mg_rect cells, unsigned sources, mg_search search,
                         mg_places *places)
{
    mg_arena *arena = survey->work.arena;
    mg_arena scratch = {0};
    mg_survey apart = *survey;
    apart.work.arena = &scratch;
    mg_places found = {0};
    bool done = add_regions(&apart, cells, sources, search.kinds, &found);
    if (done)
        sift(&found, 0, search, false);
    for (size_t i = 0; done && i < found.count; i++)
        done = keep_text(arena, &found.items[i].realm) && keep_text(arena, &found.items[i].seat) &&
               mg_add_place(arena, places, &found.items[i]);
    mg_arena_reset(&scratch, 0);
    return done;
}

static void reverse(mg_places *places, size_t first)
{
    for (size_t end = places->count; first + 1 < end; first++) {
        mg_place last = places->items[--end];
        places->items[end] = places->items[first];
        places->items[first] = last;
    }
}

static bool add_reversed(const mg_survey *survey, mg_rect cells, mg_place_filter filter, mg_search search,
                         mg_places *places)
{
    size_t first = places->count;
    if (!mg_list_some_places(survey, cells, filter, places))
        return false;
    if (search.kinds || search.name)
        sift(places, first, search, true);
    reverse(places, first);
    return true;
}

/* Cities and sites come first, but may take a hundred megabytes. So the list is made from its end, and they
 * are never copied to make room for more. */
mg_status mg_world_search(const mg_world *world, mg_window window, mg_search search, const mg_memo *memo,
                          mg_arena *arena, mg_places *places, mg_error *error)
{
    unsigned sources = 0;
    MG_TRY(read_sources(world, search, &sources, error));
    *places = (mg_places){0};
    mg_survey survey;
    MG_TRY(mg_survey_begin(&survey, world, memo, arena, error));
    mg_rect cells = {window.x + survey.origin.x, window.y + survey.origin.y, window.width, window.height};
    mg_place_filter filter = filter_of(world->content, search.kinds);
    if (!list_regions(&survey, cells, sources, search, places))
        return mg_no_memory(error);
    reverse(places, 0);
    mg_place_filter landmarks = {.landmarks = filter.landmarks, .of_landmarks = filter.of_landmarks};
    mg_place_filter spots = {.cities = filter.cities, .sites = filter.sites};
    if (!add_reversed(&survey, cells, landmarks, search, places) ||
        !add_reversed(&survey, cells, spots, search, places))
        return mg_no_memory(error);
    reverse(places, 0);
    return MG_OK;
}
