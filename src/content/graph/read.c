/* Graphs from JSON. */
#include "content/graph/read.h"
#include "base/hash.h"
#include "base/random.h"
#include "base/spelling.h"
#include "content/prefab/groups.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { NONE = MG_GRAPH_NONE, SLOTS = 1024 };
_Static_assert(SLOTS >= 2 * MG_GRAPH_MAX_NODES, "the table of ids is never more than half full");

static const char *const graph_keys[] = {"nodes", "edges", NULL};
static const char *const node_keys[] = {"id", "tags", "holds", NULL};
static const char *const edge_keys[] = {"from", "to", "lock", "secret", "one_way", NULL};

typedef struct {
    mg_graph *graph;
    mg_arena *arena;
    int16_t slots[SLOTS]; /* A hash table of the nodes' ids: 1 more than the index, or 0. */
} reader;

static int16_t *slot_for(reader *r, const char *id)
{
    size_t at = mg_hash_text(id, 0) % SLOTS;
    while (r->slots[at] && strcmp(r->graph->nodes[r->slots[at] - 1].id, id) != 0)
        at = (at + 1) % SLOTS;
    return &r->slots[at];
}

/* A whole number stands for its digits. */
static bool read_name(const reader *r, const mg_node *node, const char **name)
{
    if (!json_is_number(node->value))
        return mg_node_name(node, r->arena, name);
    int32_t number = 0;
    char digits[sizeof "-2147483648"];
    if (!mg_node_integer(node, INT32_MIN, INT32_MAX, &number))
        return false;
    snprintf(digits, sizeof digits, "%d", number);
    *name = mg_arena_text(r->arena, digits);
    return *name || mg_fault_no_memory(node->document->faults);
}

/* Its number, or 0. */
static int32_t find_key(const mg_graph *graph, const char *name)
{
    for (int32_t i = 0; i < graph->key_count; i++)
        if (strcmp(graph->keys[i].name, name) == 0)
            return i + 1;
    return 0;
}

static bool read_keys(const reader *r, const mg_node *list, int32_t node)
{
    mg_graph *graph = r->graph;
    for (size_t i = 0; i < mg_node_length(list); i++) {
        const mg_node item = mg_node_item(list, i);
        const char *name = "";
        if (!read_name(r, &item, &name) ||
            !mg_node_has_at_most(&item, graph->key_count + 1, MG_GRAPH_MAX_KEYS, "keys"))
            return false;
        const int32_t twin = find_key(graph, name);
        if (twin)
            return mg_node_fault(&item, MG_INVALID, "node \"%s\" already holds the key \"%s\"",
                                 graph->nodes[graph->keys[twin - 1].node].id, name);
        graph->keys[graph->key_count++] = (mg_graph_key){name, node};
    }
    return true;
}

static bool claim_stairs(const mg_graph *graph, const mg_node *tags, const char *tag, int32_t *holder)
{
    const int32_t node = graph->node_count - 1;
    if (!mg_graph_node_has_tag(&graph->nodes[node], tag))
        return true;
    if (*holder != NONE)
        return mg_node_fault(tags, MG_INVALID, "a level has one %s, but \"%s\" and \"%s\" both have that tag",
                             tag, graph->nodes[*holder].id, graph->nodes[node].id);
    *holder = node;
    return true;
}

static bool read_node(reader *r, const mg_node *entry)
{
    mg_graph *graph = r->graph;
    mg_graph_node *node = &graph->nodes[graph->node_count];
    const mg_node id = mg_node_member(entry, "id");
    const mg_node tags = mg_node_member(entry, "tags");
    const mg_node holds = mg_node_member(entry, "holds");
    *node = (mg_graph_node){.id = ""};
    if (!mg_node_is_object(entry, node_keys) || !read_name(r, &id, &node->id))
        return false;
    int16_t *slot = slot_for(r, node->id);
    if (*slot)
        return mg_node_fault(&id, MG_INVALID, "an earlier node also has the id \"%s\"", node->id);
    *slot = (int16_t)++graph->node_count;
    node->tags = mg_tags_read(&tags, r->arena, &node->tag_count);
    return node->tags && claim_stairs(graph, &tags, "start", &graph->start) &&
           claim_stairs(graph, &tags, "exit", &graph->exit) && read_keys(r, &holds, graph->node_count - 1);
}

static bool read_end(reader *r, const mg_node *entry, const char *key, int32_t *node)
{
    const mg_node end = mg_node_member(entry, key);
    mg_spelling spelling = {.word = ""};
    if (!read_name(r, &end, &spelling.word))
        return false;
    *node = *slot_for(r, spelling.word) - 1;
    if (*node != NONE)
        return true;
    for (int32_t i = 0; i < r->graph->node_count; i++)
        mg_spelling_consider(&spelling, r->graph->nodes[i].id);
    return mg_node_fault(&end, MG_INVALID, "no node has the id \"%s\"%s", spelling.word, spelling.hint);
}

static bool read_lock(const reader *r, const mg_node *lock, mg_graph_edge *edge)
{
    const mg_graph *graph = r->graph;
    mg_spelling spelling = {.word = ""};
    if (!read_name(r, lock, &spelling.word))
        return false;
    edge->lock = find_key(graph, spelling.word);
    if (edge->lock)
        return true;
    for (int32_t i = 0; i < graph->key_count; i++)
        mg_spelling_consider(&spelling, graph->keys[i].name);
    return mg_node_fault(lock, MG_IMPOSSIBLE,
                         "no node holds the key \"%s\"%s, for the door from \"%s\" to \"%s\"", spelling.word,
                         spelling.hint, graph->nodes[edge->ends[0]].id, graph->nodes[edge->ends[1]].id);
}

static bool read_edge(reader *r, const mg_node *entry)
{
    mg_graph_edge *edge = &r->graph->edges[r->graph->edge_count++];
    const mg_node lock = mg_node_member(entry, "lock");
    const mg_node secret = mg_node_member(entry, "secret");
    const mg_node one_way = mg_node_member(entry, "one_way");
    *edge = (mg_graph_edge){0};
    if (!mg_node_is_object(entry, edge_keys) || !read_end(r, entry, "from", &edge->ends[0]) ||
        !read_end(r, entry, "to", &edge->ends[1]))
        return false;
    if (edge->ends[0] == edge->ends[1])
        return mg_node_fault(entry, MG_INVALID, "leads from \"%s\" to itself",
                             r->graph->nodes[edge->ends[0]].id);
    return mg_node_boolean(&secret, &edge->secret) && mg_node_boolean(&one_way, &edge->one_way) &&
           (!lock.value || read_lock(r, &lock, edge));
}

static bool read_list(reader *r, const mg_node *list, bool (*read)(reader *r, const mg_node *entry))
{
    for (size_t i = 0; i < mg_node_length(list); i++) {
        const mg_node entry = mg_node_item(list, i);
        if (!read(r, &entry))
            return false;
    }
    return true;
}

static uint64_t hash_graph(const mg_graph *graph)
{
    uint64_t hash = 0;
    for (const mg_graph_node *node = graph->nodes; node < graph->nodes + graph->node_count; node++) {
        hash = mg_salt(mg_hash_text(node->id, hash), node->tag_count);
        for (size_t i = 0; i < node->tag_count; i++)
            hash = mg_hash_text(node->tags[i], hash);
    }
    for (const mg_graph_key *key = graph->keys; key < graph->keys + graph->key_count; key++)
        hash = mg_salt(mg_hash_text(key->name, hash), (uint64_t)key->node);
    for (const mg_graph_edge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++)
        hash = mg_salt(mg_hash_at(hash, edge->ends[0], edge->ends[1]),
                       4U * (unsigned)edge->lock + 2U * edge->secret + edge->one_way);
    return hash;
}

static bool settle(const reader *r, const mg_node *root)
{
    mg_graph *graph = r->graph;
    if (!mg_graph_index(graph, r->arena))
        return mg_fault_no_memory(root->document->faults);
    for (int32_t node = 0; node < graph->node_count; node++)
        if (mg_degree(graph, node) > MG_GRAPH_MAX_DEGREE)
            return mg_node_fault(root, MG_IMPOSSIBLE, "node \"%s\" has %d edges, and the limit is %d",
                                 graph->nodes[node].id, mg_degree(graph, node), MG_GRAPH_MAX_DEGREE);
    if (graph->start == NONE)
        graph->start = graph->exit == 0 && graph->node_count > 1;
    graph->hash = hash_graph(graph);
    mg_error reason;
    const mg_status status = mg_graph_check(graph, r->arena, &reason);
    if (status == MG_NO_MEMORY)
        return mg_fault_no_memory(root->document->faults);
    return status == MG_OK || mg_node_fault(root, status, "%s", reason.detail);
}

static bool read_graph(const mg_node *root, mg_arena *arena, mg_graph *graph)
{
    const mg_node nodes = mg_node_member(root, "nodes");
    const mg_node edges = mg_node_member(root, "edges");
    if (!mg_node_is_object(root, graph_keys) ||
        !mg_node_has_at_most(&nodes, mg_node_length(&nodes), MG_GRAPH_MAX_NODES, "nodes") ||
        !mg_node_has_at_most(&edges, mg_node_length(&edges), MG_GRAPH_MAX_EDGES, "edges"))
        return false;
    if (mg_node_length(&nodes) == 0)
        return mg_node_fault(&nodes, MG_INVALID,
                             "expected a list of one node or more, such as [{\"id\": \"hall\"}]");
    *graph = (mg_graph){
        .nodes = MG_TAKE(arena, mg_graph_node, mg_node_length(&nodes)), .start = NONE, .exit = NONE};
    graph->edges = MG_TAKE(arena, mg_graph_edge, mg_node_length(&edges));
    if (!graph->nodes || !graph->edges)
        return mg_fault_no_memory(root->document->faults);
    reader r = {.graph = graph, .arena = arena};
    return read_list(&r, &nodes, read_node) && read_list(&r, &edges, read_edge) && settle(&r, root);
}

mg_status mg_graph_from_json(json_t *value, mg_arena *arena, const mg_graph **graph, mg_error *error)
{
    mg_faults faults = {.error = error};
    const mg_document document = {.faults = &faults};
    mg_graph *read = MG_TAKE(arena, mg_graph, 1);
    if (!read)
        return mg_no_memory(error);
    read_graph(&(mg_node){.value = value, .document = &document, .key = "graph"}, arena, read);
    *graph = faults.status == MG_OK ? read : NULL;
    return faults.status;
}

void mg_graphs_read(const mg_section *section)
{
    const mg_nodes members = mg_section_members(section, MG_PACK_MAX_GRAPHS);
    mg_pack *pack = section->pack;
    mg_graph *graphs = MG_TAKE(section->arena, mg_graph, members.count);
    if (!graphs) {
        mg_fault_no_memory(section->faults);
        return;
    }
    pack->graphs = graphs;
    for (size_t i = 0; i < members.count && !mg_faults_enough(section->faults); i++) {
        mg_graph *graph = &graphs[pack->graph_count];
        if (!read_graph(&members.items[i], section->arena, graph))
            continue;
        graph->name = mg_arena_text(section->arena, members.items[i].key);
        pack->graph_count += graph->name || mg_fault_no_memory(section->faults);
    }
}

mg_status mg_pack_graph(const mg_pack *pack, const char *name, const mg_graph **graph, mg_error *error)
{
    mg_spelling spelling = {.word = name};
    for (*graph = pack->graphs; *graph && *graph < pack->graphs + pack->graph_count; ++*graph) {
        if (strcasecmp((*graph)->name, name) == 0)
            return MG_OK;
        mg_spelling_offer(&spelling, (*graph)->name);
    }
    if (pack->graph_count == 0)
        return mg_fail(error, MG_INVALID, "flow: the pack has no graphs; name one that has with pack");
    return mg_fail(error, MG_INVALID, "flow: the pack has no graph named \"%.64s\"%s; it has %s", name,
                   spelling.hint, spelling.list);
}
