/* Joins the tiles of painted rooms to a pack's art, so that one image holds all that a level shows. */
#include "content/tileset/art_draft.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "content/image/png_read.h"
#include "content/prefab/painting.h"

#include <string.h>

static size_t bytes_of(int32_t count, int32_t size)
{
    return (size_t)count * size * size * MG_BITMAP_CHANNELS;
}

/* Rooms are often painted with the very tileset that the pack names. */
static bool is_the_packs(const mg_sheet *sheet, const mg_own_art *art)
{
    return sheet->count == art->tile_count && sheet->tile_size == art->tile_size &&
           memcmp(sheet->pixels, art->pixels, bytes_of(art->tile_count, art->tile_size)) == 0;
}

static void copy_at_size(const uint8_t *source, int32_t from, int32_t to, uint8_t *pixel)
{
    for (int32_t y = 0; y < to; y++)
        for (int32_t x = 0; x < to; x++, pixel += MG_BITMAP_CHANNELS)
            memcpy(pixel, source + (y * from / to * from + x * from / to) * MG_BITMAP_CHANNELS,
                   MG_BITMAP_CHANNELS);
}

/* Fills `numbers`, which gives each tile of the sheets its number in the art. */
static bool add_sheets(mg_art_draft *draft, const mg_room_art *rooms, uint16_t *numbers)
{
    const mg_own_art before = *draft->art;
    int32_t size = before.tile_size, end = before.tile_count;
    for (const mg_sheet *sheet = rooms->sheets; sheet; sheet = sheet->next) {
        size = before.tile_size ? size : MG_MAX(size, sheet->tile_size);
        end += is_the_packs(sheet, &before) ? 0 : sheet->count;
    }
    uint8_t *pixels = end > before.tile_count ? mg_draft_pixels(draft, size, end) : NULL;
    if (end > before.tile_count && !pixels)
        return false;
    if (pixels && before.pixels)
        memcpy(pixels, before.pixels, bytes_of(before.tile_count, size));
    /* The sheet that was read last comes first. */
    for (const mg_sheet *sheet = rooms->sheets; sheet; sheet = sheet->next) {
        bool is_new = pixels && !is_the_packs(sheet, &before);
        end -= is_new ? sheet->count : 0;
        for (int32_t i = 0; i < sheet->count; i++) {
            numbers[sheet->first + i] = (uint16_t)(is_new ? end + i : i);
            if (is_new)
                copy_at_size(sheet->pixels + bytes_of(i, sheet->tile_size), sheet->tile_size, size,
                             pixels + bytes_of(end + i, size));
        }
    }
    return !pixels || mg_find_opaque_tiles(draft);
}

static uint64_t hash_rooms(const mg_pack *pack, const mg_own_art *art, uint64_t hash)
{
    const mg_room_art *rooms = pack->room_art;
    hash = mg_hash(art->pixels, bytes_of(art->tile_count, art->tile_size), hash + (uint64_t)art->tile_size);
    hash = mg_hash(rooms->order, sizeof rooms->order, hash);
    for (int32_t i = 0; i < rooms->layer_count; i++)
        hash = mg_hash_text(rooms->layers[i].name, hash + (uint64_t)rooms->layers[i].opacity);
    for (int32_t i = 0; i < pack->prefab_count; i++) {
        const mg_painting *painting = pack->prefabs[i].painting;
        if (!painting)
            continue;
        hash = mg_hash(painting->tiles, painting->tile_count * sizeof *painting->tiles, hash + (uint64_t)i);
        hash = mg_hash(painting->piles, (size_t)painting->width * painting->height * sizeof *painting->piles,
                       hash);
    }
    return hash;
}

bool mg_add_room_tiles(mg_art_draft *draft)
{
    const mg_section *section = draft->section;
    const mg_pack *pack = section->pack;
    mg_room_art *rooms = pack->room_art;
    uint16_t *numbers = MG_ZEROED(section->scratch, uint16_t, rooms->tile_count);
    if (!numbers)
        return mg_fault_no_memory(section->faults);
    draft->file = "the pack's tileset with those of its rooms";
    if (!add_sheets(draft, rooms, numbers))
        return false;
    rooms->sheets = NULL;
    for (int32_t i = 0; i < pack->prefab_count; i++) {
        const mg_painting *painting = pack->prefabs[i].painting;
        for (size_t at = 0; painting && at < painting->tile_count; at++)
            if (painting->tiles[at].layer != MG_END_OF_PILE)
                painting->tiles[at].tile = numbers[painting->tiles[at].tile];
    }
    draft->art->rooms = rooms;
    *section->hash = hash_rooms(pack, draft->art, *section->hash);
    return true;
}
