#include "cli/export/pmtiles/writer.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "cli/export/metadata.h"
#include "encode/encode.h"
#include "service/json_text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* A reader fetches this much at first, and must find the whole root in it. */
    FIRST_BYTES = 16384,
    MOST_ROOT_ENTRIES = 800,
    LEAST_LEAF_ENTRIES = 4096,
    /* Tiles that repeat, such as open sea, are small. The last few of those are remembered. */
    REPEATED_BYTES = 2048,
    REMEMBERED = 1024,
    UNITS_PER_DEGREE = 10000000,
};

typedef struct {
    uint64_t offset;
    size_t size;
    char bytes[REPEATED_BYTES];
} remembered_tile;

struct mg_pm_writer {
    FILE *file;
    uint64_t tile_bytes, tile_count, entry_count, content_count;
    mg_buffer entries, root; /* Of mg_pm_entry: the leaf in hand, and one for each that is done. */
    mg_buffer leaves;
    size_t leaf_entries;
    remembered_tile remembered[REMEMBERED];
};

mg_pm_writer *mg_pm_writer_open(FILE *file, uint64_t tile_count)
{
    mg_pm_writer *writer = calloc(1, sizeof *writer);
    if (!writer)
        return NULL;
    writer->file = file;
    writer->leaf_entries = MG_MAX(tile_count / MOST_ROOT_ENTRIES + 1, LEAST_LEAF_ENTRIES);
    for (int i = 0; i < FIRST_BYTES; i++)
        putc(0, file);
    return writer;
}

void mg_pm_writer_close(mg_pm_writer *writer)
{
    if (!writer)
        return;
    mg_buffer_free(&writer->entries);
    mg_buffer_free(&writer->root);
    mg_buffer_free(&writer->leaves);
    free(writer);
}

static void add_varint(mg_buffer *out, uint64_t value)
{
    enum { MORE = 0x80 };
    for (; value >= MORE; value /= MORE)
        mg_buffer_add(out, &(uint8_t){value % MORE + MORE}, 1);
    mg_buffer_add(out, &(uint8_t){(uint8_t)value}, 1);
}

/* Frees `plain`. */
static void add_gzip(mg_buffer *out, mg_buffer *plain)
{
    mg_error unused;
    out->failed |= plain->failed || mg_write_gzip(plain->bytes, plain->size, out, &unused) != MG_OK;
    mg_buffer_free(plain);
}

/* Column by column, since like values compress best. */
static void add_directory(mg_buffer *out, const mg_buffer *list)
{
    const mg_pm_entry *entries = (const void *)list->bytes;
    size_t count = entries ? list->size / sizeof *entries : 0;
    mg_buffer plain = {.failed = list->failed};
    add_varint(&plain, count);
    for (size_t i = 0; i < count; i++)
        add_varint(&plain, entries[i].id - (i ? entries[i - 1].id : 0));
    for (size_t i = 0; i < count; i++)
        add_varint(&plain, entries[i].run);
    for (size_t i = 0; i < count; i++)
        add_varint(&plain, entries[i].length);
    for (size_t i = 0; i < count; i++) {
        bool follows = i && entries[i].offset == entries[i - 1].offset + entries[i - 1].length;
        add_varint(&plain, follows ? 0 : entries[i].offset + 1);
    }
    add_gzip(out, &plain);
}

static void end_leaf(mg_pm_writer *writer)
{
    mg_pm_entry leaf = {.offset = writer->leaves.size};
    if (writer->entries.bytes)
        memcpy(&leaf.id, writer->entries.bytes + offsetof(mg_pm_entry, id), sizeof leaf.id);
    add_directory(&writer->leaves, &writer->entries);
    leaf.length = writer->leaves.size - leaf.offset;
    mg_buffer_add(&writer->root, &leaf, sizeof leaf);
    writer->entries.size = 0;
}

/* Returns where the bytes are in the section of tiles. */
static uint64_t store(mg_pm_writer *writer, const void *bytes, size_t size)
{
    uint64_t offset = writer->tile_bytes;
    if (size <= REPEATED_BYTES) {
        remembered_tile *slot = &writer->remembered[mg_hash(bytes, size, 0) % REMEMBERED];
        if (slot->size == size && memcmp(slot->bytes, bytes, size) == 0)
            return slot->offset;
        slot->offset = offset;
        slot->size = size;
        memcpy(slot->bytes, bytes, size);
    }
    fwrite(bytes, 1, size, writer->file);
    writer->tile_bytes += size;
    writer->content_count++;
    return offset;
}

void mg_pm_writer_add(mg_pm_writer *writer, uint64_t id, const void *bytes, size_t size)
{
    mg_pm_entry entry = {id, store(writer, bytes, size), size, 1};
    size_t count = writer->entries.size / sizeof entry;
    mg_pm_entry *last = count ? (mg_pm_entry *)(void *)writer->entries.bytes + count - 1 : NULL;
    writer->tile_count++;
    if (last && last->id + last->run == id && last->offset == entry.offset) {
        last->run++;
        return;
    }
    if (count == writer->leaf_entries)
        end_leaf(writer);
    mg_buffer_add(&writer->entries, &entry, sizeof entry);
    writer->entry_count++;
}

/* PMTiles has `vector_layers` as JSON where MBTiles has it as text. */
static void add_metadata(mg_buffer *out, const mg_manifest *manifest, const mg_plan *plan)
{
    json_t *rows = mg_metadata_rows(manifest, plan);
    mg_buffer plain = {0};
    if (json_object_del(rows, "json") == 0)
        plain.failed =
            json_object_set(rows, "vector_layers", json_object_get(plan->tilejson, "vector_layers"));
    mg_buffer_json(&plain, rows, JSON_COMPACT);
    json_decref(rows);
    add_gzip(out, &plain);
}

static void put_number(uint8_t *at, uint64_t value, int size)
{
    for (int i = 0; i < size; i++)
        at[i] = (uint8_t)(value >> 8 * i);
}

static void put_section(uint8_t *at, uint64_t offset, uint64_t length)
{
    put_number(at, offset, sizeof offset);
    put_number(at + sizeof offset, length, sizeof length);
}

static void put_point(uint8_t *at, double longitude, double latitude)
{
    put_number(at, (uint64_t)llround(longitude * UNITS_PER_DEGREE), sizeof(int32_t));
    put_number(at + sizeof(int32_t), (uint64_t)llround(latitude * UNITS_PER_DEGREE), sizeof(int32_t));
}

static void describe_tiles(uint8_t *header, const mg_pm_writer *writer, const mg_manifest *manifest,
                           bool is_vector)
{
    mg_extent extent = mg_extent_of(manifest);
    put_number(header + MG_PM_TILE_COUNT, writer->tile_count, sizeof(uint64_t));
    put_number(header + MG_PM_ENTRY_COUNT, writer->entry_count, sizeof(uint64_t));
    put_number(header + MG_PM_CONTENT_COUNT, writer->content_count, sizeof(uint64_t));
    header[MG_PM_CLUSTERED] = true;
    header[MG_PM_DIRECTORY_COMPRESSION] = MG_PM_GZIP;
    header[MG_PM_TILE_COMPRESSION] = is_vector ? MG_PM_GZIP : MG_PM_PLAIN;
    header[MG_PM_TILE_TYPE] = is_vector ? MG_PM_MVT : MG_PM_PNG;
    header[MG_PM_MIN_ZOOM] = (uint8_t)manifest->whole.min_zoom;
    header[MG_PM_MAX_ZOOM] = (uint8_t)manifest->whole.max_zoom;
    put_point(header + MG_PM_BOUNDS, extent.west, extent.south);
    put_point(header + MG_PM_BOUNDS + 2 * sizeof(int32_t), extent.east, extent.north);
    header[MG_PM_CENTER_ZOOM] = (uint8_t)extent.zoom;
    put_point(header + MG_PM_CENTER, extent.longitude, extent.latitude);
}

mg_status mg_pm_writer_finish(mg_pm_writer *writer, const mg_manifest *manifest, const mg_plan *plan,
                              mg_error *error)
{
    bool has_leaves = writer->entry_count > MOST_ROOT_ENTRIES;
    if (has_leaves)
        end_leaf(writer);
    mg_buffer root = {0};
    mg_buffer tail = {0};
    add_directory(&root, has_leaves ? &writer->root : &writer->entries);
    add_metadata(&tail, manifest, plan);

    uint8_t header[MG_PM_HEADER_SIZE] = MG_PM_MAGIC;
    put_section(header + MG_PM_ROOT, MG_PM_HEADER_SIZE, root.size);
    put_section(header + MG_PM_TILES, FIRST_BYTES, writer->tile_bytes);
    put_section(header + MG_PM_METADATA, FIRST_BYTES + writer->tile_bytes, tail.size);
    put_section(header + MG_PM_LEAVES, FIRST_BYTES + writer->tile_bytes + tail.size, writer->leaves.size);
    describe_tiles(header, writer, manifest, mg_plan_is_vector(plan));
    mg_buffer_add(&tail, writer->leaves.bytes, writer->leaves.size);

    bool failed = root.failed || tail.failed || writer->leaves.failed;
    if (!failed) {
        fwrite(tail.bytes, 1, tail.size, writer->file);
        if (fseek(writer->file, 0, SEEK_SET) == 0) {
            fwrite(header, 1, sizeof header, writer->file);
            fwrite(root.bytes, 1, root.size, writer->file);
        }
    }
    mg_buffer_free(&root);
    mg_buffer_free(&tail);
    return failed ? mg_no_memory(error) : MG_OK;
}
