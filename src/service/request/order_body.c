/* The body of POST /dungeon: parameters as in a URL, and a pack, rules, spawn tables and a graph of its own.
 */
#include "service/request/order.h"

#include "content/graph/read.h"
#include "content/spawns/spawns.h"
#include "service/json_text.h"

#include <string.h>
#include <strings.h>

static mg_status read_members(json_t *object, mg_arguments *arguments, mg_order *order, mg_arena *arena,
                              mg_error *error)
{
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(object, name, value)
    {
        bool is_pack = strcasecmp(name, "pack") == 0 && json_is_object(value);
        bool is_rules = strcasecmp(name, "rules") == 0 && !json_is_null(value);
        bool is_graph = strcasecmp(name, "graph") == 0 && !json_is_null(value);
        bool is_spawns = strcasecmp(name, "spawns") == 0 && !json_is_null(value);
        if ((is_pack && order->posted.pack) || (is_spawns && order->posted.spawns) ||
            (is_graph && order->posted.graph) || (is_rules && order->posted.rules))
            return mg_fail(error, MG_INVALID, "%s is given twice; give it once", name);
        order->posted.has_content |= json_is_object(value) && !is_pack && name[0] != '_';
        if (is_pack)
            MG_TRY(mg_pack_from_json(value, arena, &order->posted.pack, error));
        else if (is_graph)
            MG_TRY(mg_graph_from_json(value, arena, &order->posted.graph, error));
        else if (is_spawns)
            MG_TRY(mg_spawns_from_json(value, arena, &order->posted.spawns, error));
        else if (is_rules)
            MG_TRY(mg_rules_from_json(value, arena, &order->posted.rules, error));
        else
            MG_TRY(mg_arguments_add_json(arguments, name, value, error));
    }
    return MG_OK;
}

mg_status mg_order_read_body(mg_order *order, const mg_arguments *arguments, mg_span body, mg_arena *arena,
                             mg_error *error)
{
    order->posted.present = true;
    if (body.size == 0)
        return mg_order_read(order, arguments, error);
    json_t *object = NULL;
    MG_TRY(mg_json_load("the body", body.start, body.size, &object, error));
    mg_arguments all = {0};
    mg_buffer_add(&all, arguments->bytes, arguments->size);
    mg_status status = all.failed ? mg_no_memory(error) : read_members(object, &all, order, arena, error);
    json_decref(object);
    mg_arguments kept = {.bytes = MG_TAKE(arena, char, all.size), .size = all.size};
    if (kept.bytes && all.size)
        memcpy(kept.bytes, all.bytes, all.size);
    mg_buffer_free(&all);
    MG_TRY(status);
    return kept.bytes ? mg_order_read(order, &kept, error) : mg_no_memory(error);
}
