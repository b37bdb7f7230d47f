/* Routes whose reply is built into the program. */
#include "service/routes/routes.h"

#include "base/numbers.h"

#include <string.h>

extern const mg_asset mg_specification_files[];

typedef struct {
    const char *suffix, *media_type;
    bool compressible;
} file_type;

static file_type type_of(const char *name)
{
    static const file_type types[] = {
        {".html", "text/html; charset=utf-8", true},
        {".css", "text/css; charset=utf-8", true},
        {".js", "text/javascript; charset=utf-8", true},
        {".json", "application/json", true},
        {".svg", "image/svg+xml", true},
        {".txt", "text/plain; charset=utf-8", true},
        {".yaml", "application/yaml", true},
        {".png", "image/png", false},
    };
    const char *suffix = strrchr(name, '.');
    for (size_t i = 0; suffix && i < MG_COUNT(types); i++)
        if (strcmp(suffix, types[i].suffix) == 0)
            return types[i];
    return (file_type){"", "application/octet-stream", false};
}

static const mg_asset *file_of(const mg_order *order)
{
    return order->route == &mg_viewer_route ? &mg_viewer_files[order->values[MG_ARG_FILE]]
                                            : mg_specification_files;
}

static mg_status settle_file(mg_order *order, mg_error *error)
{
    (void)error;
    order->compressible = type_of(file_of(order)->name).compressible;
    return MG_OK;
}

static mg_status answer_file(const mg_order *order, const mg_memo *memo, mg_arena *arena, mg_result *result,
                             mg_error *error)
{
    (void)memo, (void)arena, (void)error;
    const mg_asset *file = file_of(order);
    result->media_type = type_of(file->name).media_type;
    mg_buffer_add(&result->body, file->bytes, file->size);
    return MG_OK;
}

const mg_route mg_viewer_route = {
    .name = "viewer", .path = "/", .settle = settle_file, .answer = answer_file};
const mg_route mg_openapi_route = {.name = "openapi", .path = "/openapi.yaml", .answer = answer_file};
