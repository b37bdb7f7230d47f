/* The routes. A route's table of parameters drives parsing, the key, /algorithms and openapi.yaml. */
#pragma once

#include "service/request/order.h"
#include "service/result.h"
#include "service/route_list.h"

/* The name of a choice whose list is not a constant; NULL past the last. */
typedef const char *mg_choice_name(const mg_catalog *catalog, size_t index);

/* A fallback below the minimum means that the default depends on other parameters. */
enum { MG_DEPENDS = -1 };

typedef struct {
    mg_arg arg;
    mg_param param;
    mg_choice_name *choice; /* Stands in for param.choices. */
    bool is_text;           /* It has no value, and goes to the order's `texts`. */
    bool required;
    bool names_a_resource; /* Out of range is "not found" rather than "invalid". */
} mg_route_param;

struct mg_route {
    const char *name;                    /* For metrics and /algorithms. */
    const char *path;                    /* Such as "/chunk/{x}/{y}". */
    const mg_route_param *const *params; /* Ends with NULL. Without a table, the query is ignored. */
    const mg_generator *generator;       /* Whose parameters it takes too; may be NULL. */
    mg_generation since;                 /* The first generation that has it; 0 for all. */
    bool takes_suffix;
    bool describes_service; /* Its reply quotes the catalog or the base URL. */
    /* Checks the values together, fills those that depend on others, and sets `cost` and `compressible`.
     * NULL for a small text. */
    mg_status (*settle)(mg_order *order, mg_error *error);
    mg_status (*answer)(const mg_order *order, const mg_memo *memo, mg_arena *arena, mg_result *result,
                        mg_error *error);
};

extern const mg_route *const mg_routes[MG_ROUTE_COUNT];

mg_route_id mg_route_index(const mg_route *route);

/* What a path says. */
typedef struct {
    mg_route_id route;
    int suffix; /* An index into mg_formats, or -1. */
    int file;   /* For the viewer, an index into its files. */
} mg_match;

/* Finds the route, and adds the arguments in the path and the query. */
MG_MUST_USE mg_status mg_route_match(const char *target, mg_match *match, mg_arguments *arguments,
                                     mg_error *error);

/* The format that an Accept header, or NULL, prefers: an index into mg_formats. */
int mg_accepted_format(const char *accept, bool for_level);

/* For any row that is not text. */
MG_MUST_USE mg_status mg_route_param_parse(const mg_route_param *row, const mg_catalog *catalog,
                                           const char *text, int64_t *value, mg_error *error);
