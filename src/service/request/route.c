/* Which route a path names. */
#include "service/request/route.h"

#include "base/spelling.h"
#include "service/routes/routes.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { MOST_PATH_PARAMS = 3, SHORT_TEXT_SIZE = 64 };

/* A path, split along the pattern of its route. */
typedef struct {
    mg_span names[MOST_PATH_PARAMS], values[MOST_PATH_PARAMS];
    size_t count;
    mg_span suffix; /* Without its dot; `start` is NULL if there is none. */
    int file;
} path_parts;

/* A client may send a whole URL, as it would to a proxy; and a user may write HOST:PORT/PATH, as for curl. */
static mg_span path_of(const char *target)
{
    const char *colon = target + strcspn(target, ":/?");
    if (*colon == ':') {
        const char *rest = strncmp(colon, "://", strlen("://")) == 0 ? colon + strlen("://") : colon;
        target = rest + strcspn(rest, "/?");
    }
    return (mg_span){target, strcspn(target, "?")};
}

/* A dot that a digit follows is part of a number, as in /chunk/3.0/4.0.png. */
static const char *end_of_value(const char *at, const char *end)
{
    while (at < end && *at != '/' && *at != '@' && !(*at == '.' && isalpha((unsigned char)at[1])))
        at++;
    return at;
}

static bool split(const mg_route *route, mg_span path, path_parts *parts)
{
    const char *at = path.start;
    const char *end = at + path.size;
    parts->count = 0;
    for (const char *pattern = route->path; *pattern; pattern++) {
        if (*pattern == '{') {
            mg_span name = {pattern + 1, strcspn(pattern + 1, "}")};
            mg_span value = {at, (size_t)(end_of_value(at, end) - at)};
            parts->names[parts->count] = name;
            parts->values[parts->count++] = value;
            pattern += name.size + 1;
            at += value.size;
        } else if (at == end || (*at != *pattern && tolower((unsigned char)*at) != *pattern)) {
            return false;
        } else {
            at++;
        }
    }
    if (at == end || (*at == '/' && at + 1 == end))
        return true;
    if (!route->takes_suffix || *at != '.' || memchr(at, '/', (size_t)(end - at)))
        return false;
    parts->suffix = (mg_span){at + 1, (size_t)(end - at - 1)};
    return true;
}

static int find_viewer_file(mg_span path)
{
    if (path.size > 0 && path.start[0] != '/')
        return -1;
    mg_span name = path.size > 1 ? (mg_span){path.start + 1, path.size - 1}
                                 : (mg_span){"index.html", strlen("index.html")};
    for (int i = 0; mg_viewer_files[i].name; i++)
        if (strncmp(mg_viewer_files[i].name, name.start, name.size) == 0 &&
            !mg_viewer_files[i].name[name.size])
            return i;
    return -1;
}

static int find_route(mg_span path, path_parts *parts)
{
    for (int route = 0; route < MG_ROUTE_VIEWER; route++)
        if (split(mg_routes[route], path, parts))
            return route;
    parts->count = 0;
    parts->file = find_viewer_file(path);
    return parts->file < 0 ? -1 : MG_ROUTE_VIEWER;
}

int mg_route_of(const char *target)
{
    path_parts parts = {0};
    return find_route(path_of(target), &parts);
}

static void copy_short(mg_span span, char text[SHORT_TEXT_SIZE])
{
    snprintf(text, SHORT_TEXT_SIZE, "%.*s", span.size < SHORT_TEXT_SIZE ? (int)span.size : SHORT_TEXT_SIZE,
             span.start);
}

static mg_status refuse_path(mg_span path, mg_error *error)
{
    char text[SHORT_TEXT_SIZE];
    copy_short(path, text);
    mg_spelling spelling = {.word = text};
    for (int route = 0; route < MG_ROUTE_VIEWER; route++)
        mg_spelling_offer(&spelling, mg_routes[route]->path);
    return mg_fail(error, MG_NOT_FOUND, "no route \"%s\"%s; the routes are %s", text, spelling.hint,
                   spelling.list);
}

static mg_status read_suffix(mg_span suffix, int *format, mg_error *error)
{
    int64_t index = -1;
    if (suffix.start) {
        char text[SHORT_TEXT_SIZE] = {0};
        memcpy(text, suffix.start, suffix.size < sizeof text ? suffix.size : sizeof text - 1);
        MG_TRY(mg_route_param_parse(&mg_format_param, NULL, text, &index, error));
    }
    *format = (int)index;
    return MG_OK;
}

mg_status mg_route_match(const char *target, mg_match *match, mg_arguments *arguments, mg_error *error)
{
    /* An HTTP client would drop it and what follows, so any reading would give another map than the URL does.
     */
    if (strchr(target, '#'))
        return mg_fail(error, MG_INVALID, "a # in a URL must be written %%23");
    mg_span path = path_of(target);
    path_parts parts = {0};
    int route = find_route(path, &parts);
    if (route < 0)
        return refuse_path(path, error);
    *match = (mg_match){.route = (mg_route_id)route, .file = parts.file};
    MG_TRY(read_suffix(parts.suffix, &match->suffix, error));
    for (size_t i = 0; i < parts.count; i++)
        MG_TRY(mg_arguments_add_encoded(arguments, parts.names[i], parts.values[i], error));
    const char *query = path.start + path.size;
    return *query && mg_routes[route]->params ? mg_arguments_add_query(arguments, query + 1, error) : MG_OK;
}

static mg_status parse_choice(const mg_route_param *row, const mg_catalog *catalog, const char *text,
                              int64_t *value, mg_error *error)
{
    if (row->arg == MG_ARG_PACK && mg_catalog_find_builtin(catalog, text, value))
        return MG_OK;
    for (size_t i = 0; row->choice(catalog, i); i++) {
        if (strcasecmp(row->choice(catalog, i), text) == 0) {
            *value = (int64_t)i;
            return MG_OK;
        }
    }
    mg_spelling spelling = {.word = text};
    for (size_t i = 0; row->choice(catalog, i); i++)
        mg_spelling_offer(&spelling, row->choice(catalog, i));
    return mg_fail(error, MG_INVALID, "%s must be one of %s, not \"%.60s\"%s", row->param.name, spelling.list,
                   text, spelling.hint);
}

mg_status mg_route_param_parse(const mg_route_param *row, const mg_catalog *catalog, const char *text,
                               int64_t *value, mg_error *error)
{
    static const mg_param any_integer = MG_INTEGER("", INT64_MIN, INT64_MAX, 0, "");
    if (row->choice)
        return parse_choice(row, catalog, text, value, error);
    mg_status status = mg_param_parse(&row->param, text, value, error);
    mg_error unused;
    if (status != MG_OK && row->names_a_resource &&
        mg_param_parse(&any_integer, text, value, &unused) == MG_OK)
        return MG_NOT_FOUND;
    return status;
}
