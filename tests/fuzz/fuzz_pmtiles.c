/* The input is a directory, which is put in an archive as both its root and its one leaf; and then a whole
 * archive. */
#include "base/buffer.h"
#include "cli/export/pmtiles/reader.h"
#include "encode/encode.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_VISITS = 1000 };

static mg_status visit(void *context, mg_item tile, const void *bytes, size_t size, mg_error *error)
{
    int *visits = context;
    volatile uint8_t last = ((const uint8_t *)bytes)[size - 1];
    (void)last;
    if (tile.zoom > MG_MAX_ZOOM || tile.x >> tile.zoom || tile.y >> tile.zoom)
        abort();
    return ++*visits < MOST_VISITS ? MG_OK : mg_fail(error, MG_BUSY, "enough");
}

static void read_archive(const void *bytes, size_t size)
{
    mg_pm_archive archive = {"fuzzed", bytes, size};
    mg_error error;
    int visits = 0;
    json_decref(mg_pm_read_manifest(&archive));
    if (mg_pm_read_tiles(&archive, visit, &visits, &error) == MG_OK && visits == 0)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    mg_buffer archive = {0};
    mg_error error;
    mg_buffer_add(&archive, (char[MG_PM_HEADER_SIZE]){MG_PM_MAGIC}, MG_PM_HEADER_SIZE);
    if (mg_write_gzip(bytes, size, &archive, &error) == MG_OK) {
        const uint64_t section[] = {MG_PM_HEADER_SIZE, archive.size - MG_PM_HEADER_SIZE};
        for (size_t field = MG_PM_ROOT; field <= MG_PM_TILES; field += sizeof section)
            memcpy(archive.bytes + field, section, sizeof section);
        read_archive(archive.bytes, archive.size);
    }
    mg_buffer_free(&archive);
    read_archive(bytes, size);
    return 0;
}
