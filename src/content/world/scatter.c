#include "content/world/scatter.h"

#include "base/param.h"
#include "content/json/properties.h"
#include "content/world/content.h"

enum { LETTERS = 26, ID_CLASSES = LETTERS * LETTERS, USUAL_RADIUS = 4 };

static const char *const keys[] = {"type",    "on",         "where",   "density",
                                   "cluster", "properties", "terrain", NULL};
static const char *const cluster_keys[] = {"count", "radius", NULL};

static void read_cluster(const mg_node *cluster, mg_scatter_kind *kind)
{
    kind->count = (mg_interval){1, 1};
    if (!cluster->value || !mg_node_is_object(cluster, cluster_keys))
        return;
    mg_node count = mg_node_member(cluster, "count");
    mg_node radius = mg_node_member(cluster, "radius");
    kind->radius = USUAL_RADIUS;
    if (!count.value)
        mg_node_fault(cluster, MG_INVALID, "needs a count, such as [3, 6]");
    mg_node_range(&count, 1, MG_MAX_CLUSTER_COUNT, &kind->count.low, &kind->count.high);
    mg_node_integer(&radius, 1, MG_MAX_CLUSTER_RADIUS, &kind->radius);
    if (kind->count.high > 3 * kind->radius * kind->radius + 1)
        mg_node_fault(&count, MG_INVALID, "%d do not fit within a radius of %d", kind->count.high,
                      kind->radius);
}

/* From the name, so that other entries do not change it; the later of two that clash gives way. */
static void choose_id_class(mg_scatter_kind *kind, bool taken[ID_CLASSES])
{
    size_t class = kind->stream % ID_CLASSES;
    while (taken[class])
        class = (class + 1) % ID_CLASSES;
    taken[class] = true;
    kind->id_class[0] = 'e';
    kind->id_class[1] = (char)('a' + class / LETTERS);
    kind->id_class[2] = (char)('a' + class % LETTERS);
}

static bool read_kind(const mg_section *section, mg_nodes entries, size_t index, mg_scatter_kind *kind)
{
    const mg_node *entry = &entries.items[index];
    mg_content *content = section->pack->world;
    *kind = (mg_scatter_kind){.properties = "{}", .terrain = MG_NO_TERRAIN};
    if (!mg_entry_open_once(section, entries, index, keys, &kind->type))
        return false;
    mg_node density = mg_node_member(entry, "density");
    mg_node cluster = mg_node_member(entry, "cluster");
    mg_node properties = mg_node_member(entry, "properties");
    mg_node terrain = mg_node_member(entry, "terrain");
    kind->stream = mg_entry_stream("scatter", kind->type);
    mg_habitat_read(section, entry, &kind->habitat);
    section->pack->world->cell_reach = MG_MAX(section->pack->world->cell_reach, kind->habitat.reach);
    if (!density.value)
        mg_node_fault(entry, MG_INVALID, "needs a density: how many there are on %d cells", MG_DENSITY_CELLS);
    mg_node_thousandths(&density, MG_MAX_DENSITY, &kind->density);
    read_cluster(&cluster, kind);
    mg_properties_read(&properties, section->arena, &kind->properties);
    uint8_t id = 0;
    if (terrain.value && mg_terrain_named(&terrain, &content->legend, &id)) {
        kind->terrain = id;
        content->landmark_tiles.bits[id / 64] &= ~(1ULL << id % 64);
    }
    return true;
}

void mg_scatter_read(const mg_section *section)
{
    mg_content *content = section->pack->world;
    mg_nodes entries = mg_section_entries(section, "type", MG_MAX_SCATTER_KINDS);
    mg_scatter_kind *kinds = MG_TAKE(section->arena, mg_scatter_kind, entries.count);
    if (!kinds) {
        mg_fault_no_memory(section->faults);
        return;
    }
    content->scatter = kinds;
    bool taken[ID_CLASSES] = {0};
    int32_t total = 0;
    for (size_t i = 0; i < entries.count && !mg_faults_enough(section->faults); i++) {
        mg_scatter_kind *kind = &kinds[content->scatter_count];
        if (!read_kind(section, entries, i, kind))
            continue;
        choose_id_class(kind, taken);
        content->scatter_count++;
        if ((total += kind->density) > MG_MAX_DENSITY * MG_DECIMAL_ONE) {
            mg_node_fault(&entries.items[i], MG_TOO_LARGE,
                          "the densities add up to more than the limit of %d", MG_MAX_DENSITY);
            return;
        }
    }
}
