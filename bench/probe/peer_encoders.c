/* jansson and libpng, used the plain way. */
#include "probe.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

static void time_on_land(work_function work, const char *size, double seconds)
{
    mg_arena arena = {0};
    mg_map maps[SAMPLE_MAPS];
    for (int i = 0; i < SAMPLE_MAPS; i++)
        maps[i] = sample_land(read_number(size), 0, &arena);
    measure(work, maps, seconds);
    mg_arena_reset(&arena, 0);
}

static size_t dump_tiles(void *maps, int round)
{
    const mg_map *map = (const mg_map *)maps + round % SAMPLE_MAPS;
    json_t *tiles = json_array();
    for (int32_t i = 0; i < map->width * map->height; i++)
        json_array_append_new(tiles, json_integer(map->tiles[i]));
    char *text = present(json_dumps(tiles, JSON_COMPACT));
    size_t size = strlen(text);
    free(text);
    json_decref(tiles);
    return size;
}

void probe_jansson(char **words, double seconds)
{
    time_on_land(dump_tiles, words[0], seconds);
}

static size_t write_png(void *maps, int round)
{
    const mg_map *map = (const mg_map *)maps + round % SAMPLE_MAPS;
    uint32_t palette[MG_TERRAIN_COUNT];
    for (int i = 0; i < MG_TERRAIN_COUNT; i++)
        palette[i] = map->legend->entries[i].color | 0xFF000000;
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = map->width,
                       .height = map->height,
                       .format = PNG_FORMAT_BGRA_COLORMAP,
                       .colormap_entries = MG_TERRAIN_COUNT};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *bytes = present(malloc(size));
    if (!png_image_write_to_memory(&image, bytes, &size, 0, map->tiles, 0, palette))
        give_up("libpng: %s", image.message);
    free(bytes);
    return size;
}

void probe_libpng(char **words, double seconds)
{
    time_on_land(write_png, words[0], seconds);
}
