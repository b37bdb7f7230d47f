#include "cli/export/pmtiles/reader.h"

#include <libdeflate.h>
#include <string.h>

enum { MOST_INFLATED = 16 << 20, MOST_DEPTH = 3, ENTRY_FIELDS = 4 };

/* `at` is NULL once anything was amiss. */
typedef struct {
    const uint8_t *at;
    size_t size;
} span;

typedef struct {
    const mg_pm_archive *archive;
    mg_pm_visitor *visit;
    void *context;
    mg_error *error;
    mg_arena arena;
    uint64_t next_id; /* Ids must rise, so nothing is visited twice. */
} walk;

static uint64_t number_at(const uint8_t *at, int size)
{
    uint64_t value = 0;
    for (int i = 0; i < size; i++)
        value |= (uint64_t)at[i] << 8 * i;
    return value;
}

static span part_of(span whole, uint64_t offset, uint64_t length)
{
    bool inside = whole.at && offset <= whole.size && length <= whole.size - offset;
    return inside ? (span){whole.at + offset, length} : (span){0};
}

static span section(const mg_pm_archive *archive, int field)
{
    if (archive->size < MG_PM_HEADER_SIZE || memcmp(archive->bytes, MG_PM_MAGIC, strlen(MG_PM_MAGIC)) != 0)
        return (span){0};
    const uint8_t *at = archive->bytes + field;
    return part_of((span){archive->bytes, archive->size}, number_at(at, sizeof(uint64_t)),
                   number_at(at + sizeof(uint64_t), sizeof(uint64_t)));
}

/* Gzip ends with the inflated size. */
static span inflate(span packed, mg_arena *arena)
{
    if (packed.size < sizeof(uint32_t))
        return (span){0};
    size_t size = number_at(packed.at + packed.size - sizeof(uint32_t), sizeof(uint32_t));
    uint8_t *bytes = size <= MOST_INFLATED ? MG_TAKE(arena, uint8_t, size) : NULL;
    struct libdeflate_decompressor *inflater = bytes ? libdeflate_alloc_decompressor() : NULL;
    bool whole = inflater && libdeflate_gzip_decompress(inflater, packed.at, packed.size, bytes, size,
                                                        NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    return whole ? (span){bytes, size} : (span){0};
}

json_t *mg_pm_read_manifest(const mg_pm_archive *archive)
{
    mg_arena arena = {0};
    span text = inflate(section(archive, MG_PM_METADATA), &arena);
    json_t *metadata = json_loadb((const char *)text.at, text.size, 0, NULL);
    json_t *manifest = json_loads(json_string_value(json_object_get(metadata, "mapgen")), 0, NULL);
    json_decref(metadata);
    mg_arena_reset(&arena, 0);
    return manifest;
}

static uint64_t take_varint(span *in)
{
    enum { MORE = 0x80, BITS = 7, MOST_BITS = 56 };
    uint64_t value = 0;
    for (int shift = 0; in->size && shift < MOST_BITS; shift += BITS) {
        uint8_t byte = *in->at++;
        in->size--;
        value |= (uint64_t)(byte % MORE) << shift;
        if (byte < MORE)
            return value;
    }
    *in = (span){0};
    return 0;
}

/* NULL if it is damaged or empty. */
static const mg_pm_entry *read_directory(span packed, mg_arena *arena, size_t *count)
{
    span in = inflate(packed, arena);
    *count = take_varint(&in);
    mg_pm_entry *entries =
        *count && *count <= in.size / ENTRY_FIELDS ? MG_TAKE(arena, mg_pm_entry, *count) : NULL;
    if (!entries)
        return NULL;
    for (size_t i = 0; i < *count; i++)
        entries[i].id = take_varint(&in) + (i ? entries[i - 1].id : 0);
    for (size_t i = 0; i < *count; i++)
        entries[i].run = take_varint(&in);
    for (size_t i = 0; i < *count; i++)
        entries[i].length = take_varint(&in);
    for (size_t i = 0; i < *count; i++) {
        uint64_t stated = take_varint(&in);
        entries[i].offset = stated || !i ? stated - 1 : entries[i - 1].offset + entries[i - 1].length;
    }
    return in.at ? entries : NULL;
}

static mg_status refuse(const walk *self)
{
    return mg_fail(self->error, MG_INVALID, "%s is damaged or cut short; choose another path",
                   self->archive->name);
}

static mg_status visit_run(walk *self, const mg_pm_entry *entry)
{
    const uint64_t end = mg_pm_first_id(MG_MAX_ZOOM + 1);
    span tile = part_of(section(self->archive, MG_PM_TILES), entry->offset, entry->length);
    if (!tile.size || entry->id < self->next_id || entry->id >= end || entry->run > end - entry->id)
        return refuse(self);
    for (self->next_id = entry->id; self->next_id < entry->id + entry->run; self->next_id++)
        MG_TRY(self->visit(self->context, mg_pm_tile(self->next_id), tile.at, tile.size, self->error));
    return MG_OK;
}

static mg_status visit_directory(walk *self, span packed, int depth)
{
    mg_arena_mark mark = mg_arena_here(&self->arena);
    size_t count = 0;
    const mg_pm_entry *entries = depth < MOST_DEPTH ? read_directory(packed, &self->arena, &count) : NULL;
    if (!entries)
        return refuse(self);
    span leaves = section(self->archive, MG_PM_LEAVES);
    for (const mg_pm_entry *entry = entries; entry < entries + count; entry++)
        MG_TRY(entry->run ? visit_run(self, entry)
                          : visit_directory(self, part_of(leaves, entry->offset, entry->length), depth + 1));
    mg_arena_rewind(&self->arena, mark);
    return MG_OK;
}

mg_status mg_pm_read_tiles(const mg_pm_archive *archive, mg_pm_visitor *visit, void *context, mg_error *error)
{
    walk self = {.archive = archive, .visit = visit, .context = context, .error = error};
    mg_status status = visit_directory(&self, section(archive, MG_PM_ROOT), 0);
    mg_arena_reset(&self.arena, 0);
    return status;
}
