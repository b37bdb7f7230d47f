/* Mapbox Vector Tiles. A feature's geometry is a list of pen commands with relative moves, and its properties
 * are indices into its layer's tables of keys and values. */
#include "encode/vectors.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "base/random.h"
#include "mvt.pb-c.h"

#include <string.h>

enum { EXTENT = 4096, BUFFER = 128, FORMAT_VERSION = 2, MAX_KEYS = 16 };
enum { MOVE_TO = 1, LINE_TO = 2, CLOSE_PATH = 7, COMMAND_BITS = 3 };

typedef struct {
    mg_vertex corner;
    int bits; /* It is 2^bits across, in the units of a vertex. */
} frame;

typedef struct {
    uint32_t *commands;
    size_t count;
    size_t line; /* Where the open LINE_TO command stands; 0 if there is none. */
    mg_vertex at;
} pen;

static mg_vertex in_tile(frame tile, mg_vertex vertex)
{
    int64_t half = (int64_t)1 << (tile.bits - 1);
    return (mg_vertex){((vertex.x - tile.corner.x) * EXTENT + half) >> tile.bits,
                       ((vertex.y - tile.corner.y) * EXTENT + half) >> tile.bits};
}

static uint32_t zigzag(int64_t step)
{
    return (uint32_t)(step < 0 ? -2 * step - 1 : 2 * step);
}

static void step_to(pen *p, mg_vertex to)
{
    p->commands[p->count++] = zigzag(to.x - p->at.x);
    p->commands[p->count++] = zigzag(to.y - p->at.y);
    p->at = to;
}

static void move_to(pen *p, mg_vertex to)
{
    p->commands[p->count++] = MOVE_TO | 1 << COMMAND_BITS;
    step_to(p, to);
}

static bool is_outside(mg_vertex a, mg_vertex b)
{
    return MG_MAX(a.x, b.x) < -BUFFER || MG_MAX(a.y, b.y) < -BUFFER || MG_MIN(a.x, b.x) > EXTENT + BUFFER ||
           MG_MIN(a.y, b.y) > EXTENT + BUFFER;
}

static void draw(pen *p, frame tile, const mg_feature *feature)
{
    mg_vertex from = in_tile(tile, feature->vertices[0]);
    if (feature->geometry == MG_POINT)
        move_to(p, from);
    for (size_t i = 1; i < feature->count; i++) {
        mg_vertex to = in_tile(tile, feature->vertices[i]);
        if (feature->geometry == MG_LINE && is_outside(from, to)) {
            p->line = 0;
        } else if (to.x != from.x || to.y != from.y) {
            if (!p->line) {
                move_to(p, from);
                p->line = p->count++;
                p->commands[p->line] = LINE_TO;
            }
            p->commands[p->line] += 1 << COMMAND_BITS;
            step_to(p, to);
        }
        from = to;
    }
    if (feature->geometry == MG_POLYGON && p->line)
        p->commands[p->count++] = CLOSE_PATH | 1 << COMMAND_BITS;
}

typedef struct {
    MgMvt__Layer layer;
    char *keys[MAX_KEYS];
    MgMvt__Value *values;
    uint32_t *slots; /* A hash table of one more than a value's index. */
    size_t slot_mask;
} layer_writer;

static uint32_t key_index(layer_writer *w, const char *key)
{
    size_t index = 0;
    while (index < w->layer.n_keys && (*w->keys[index] != *key || strcmp(w->keys[index], key) != 0))
        index++;
    if (index == w->layer.n_keys)
        w->keys[w->layer.n_keys++] = (char *)key;
    return (uint32_t)index;
}

static uint32_t value_index(layer_writer *w, mg_feature_property property)
{
    size_t slot = property.text ? mg_hash_text(property.text, 0) : mg_mix((uint64_t)property.number);
    for (; w->slots[slot &= w->slot_mask]; slot++) {
        const MgMvt__Value *known = &w->values[w->slots[slot] - 1];
        if (property.text ? known->text && strcmp(known->text, property.text) == 0
                          : !known->text && known->number == property.number)
            return w->slots[slot] - 1;
    }
    MgMvt__Value *value = &w->values[w->layer.n_values];
    mg_mvt__value__init(value);
    value->text = (char *)property.text;
    value->has_number = !property.text;
    value->number = property.number;
    w->layer.values[w->layer.n_values++] = value;
    w->slots[slot] = (uint32_t)w->layer.n_values;
    return w->slots[slot] - 1;
}

/* The numbers that a feature can need: each piece of a line may begin with a move. */
static size_t room_for(const mg_feature *feature)
{
    return 2 * MG_FEATURE_PROPERTIES + 7 * feature->count;
}

static void add_feature(layer_writer *w, frame tile, const mg_feature *feature, MgMvt__Feature *message,
                        uint32_t *numbers)
{
    pen p = {.commands = numbers + 2 * MG_FEATURE_PROPERTIES};
    draw(&p, tile, feature);
    if (p.count == 0)
        return;
    mg_feature_property properties[MG_FEATURE_PROPERTIES];
    size_t count = mg_feature_properties(feature, properties);
    for (size_t i = 0; i < count; i++) {
        numbers[2 * i] = key_index(w, properties[i].key);
        numbers[2 * i + 1] = value_index(w, properties[i]);
    }
    mg_mvt__feature__init(message);
    message->type = (uint32_t)feature->geometry + 1;
    message->tags = numbers;
    message->n_tags = 2 * count;
    message->geometry = p.commands;
    message->n_geometry = p.count;
    w->layer.features[w->layer.n_features++] = message;
}

static bool fill_layer(layer_writer *w, frame tile, const mg_features *features, mg_feature_layer which)
{
    size_t count = 0;
    size_t room = 0;
    for (size_t i = 0; i < features->count; i++) {
        count += features->items[i].layer == which;
        room += features->items[i].layer == which ? room_for(&features->items[i]) : 0;
    }
    mg_arena *arena = features->arena;
    size_t most_values = count * MG_FEATURE_PROPERTIES;
    mg_mvt__layer__init(&w->layer);
    w->layer.name = (char *)mg_feature_layers[which].name;
    w->layer.version = FORMAT_VERSION;
    w->layer.extent = EXTENT;
    w->layer.keys = w->keys;
    w->layer.features = MG_TAKE(arena, MgMvt__Feature *, count);
    w->layer.values = MG_TAKE(arena, MgMvt__Value *, most_values);
    w->values = MG_TAKE(arena, MgMvt__Value, most_values);
    w->slot_mask = ((size_t)2 << mg_highest_bit(most_values | 1)) - 1;
    w->slots = MG_ZEROED(arena, uint32_t, w->slot_mask + 1);
    MgMvt__Feature *messages = MG_TAKE(arena, MgMvt__Feature, count);
    uint32_t *numbers = MG_TAKE(arena, uint32_t, room);
    if (!w->layer.features || !w->layer.values || !w->values || !w->slots || !messages || !numbers)
        return false;
    for (size_t i = 0; i < features->count; i++) {
        if (features->items[i].layer == which) {
            add_feature(w, tile, &features->items[i], messages++, numbers);
            numbers += room_for(&features->items[i]);
        }
    }
    return true;
}

mg_status mg_write_mvt(const mg_features *features, int64_t x, int64_t y, int64_t span, mg_buffer *out,
                       mg_error *error)
{
    frame tile = {{x * MG_VERTEX_CELL, y * MG_VERTEX_CELL}, mg_highest_bit((uint64_t)span) + MG_VERTEX_BITS};
    layer_writer writers[MG_FEATURE_LAYER_COUNT];
    MgMvt__Layer *layers[MG_FEATURE_LAYER_COUNT];
    MgMvt__Tile message = MG_MVT__TILE__INIT;
    message.layers = layers;
    for (mg_feature_layer which = 0; which < MG_FEATURE_LAYER_COUNT; which++) {
        if (features->failed || !fill_layer(&writers[which], tile, features, which))
            return mg_no_memory(error);
        if (writers[which].layer.n_features)
            layers[message.n_layers++] = &writers[which].layer;
    }
    /* GDAL and OpenLayers each fail on a tile with no layer at all. */
    if (message.n_layers == 0)
        layers[message.n_layers++] = &writers[0].layer;
    char *bytes = mg_buffer_reserve(out, mg_mvt__tile__get_packed_size(&message));
    if (!bytes)
        return mg_no_memory(error);
    out->size += mg_mvt__tile__pack(&message, (uint8_t *)bytes);
    return MG_OK;
}
