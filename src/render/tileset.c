#include "render/tileset.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

extern const mg_asset mg_tileset_sheets[];

/* Written once, and then only read. It takes no allocation, so no request can see it fail by chance. */
static struct {
    mg_tileset tileset;
    mg_status status;
    mg_error error;
} built_in;

static void read_built_in(void)
{
    built_in.status = mg_tileset_read(mg_tileset_sheets, &built_in.tileset, &built_in.error);
}

mg_status mg_tileset_get(const mg_tileset **tileset, mg_error *error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_built_in);
    *tileset = &built_in.tileset;
    if (built_in.status != MG_OK)
        return mg_fail(error, MG_SYSTEM, "assets/tileset/%s", built_in.error.detail);
    return MG_OK;
}

static int compare_name(const void *name, const void *set)
{
    return strcmp(name, (*(const mg_sprite_set *const *)set)->name);
}

const mg_sprite_set *mg_tileset_find(const mg_tileset *tileset, const char *prefix, const char *name)
{
    char whole[sizeof tileset->sets->name];
    if (strlen(prefix) + strlen(name) >= sizeof whole)
        return NULL;
    stpcpy(stpcpy(whole, prefix), name);
    const mg_sprite_set *const *found =
        bsearch(whole, tileset->by_name, (size_t)tileset->set_count, sizeof(void *), compare_name);
    return found ? *found : NULL;
}

int32_t mg_tileset_rows(const mg_tileset *tileset)
{
    return (tileset->sprite_count - 1 + MG_TILESET_COLUMNS - 1) / MG_TILESET_COLUMNS;
}

uint8_t *mg_tileset_canvas(const mg_tileset *tileset, int32_t width, int32_t height, mg_arena *arena,
                           mg_image *image)
{
    uint8_t *pixels = MG_TAKE(arena, uint8_t, (size_t)width * height);
    *image = (mg_image){width, height, pixels, .color_count = tileset->color_count, .transparent = -1};
    memcpy(image->palette, tileset->palette, sizeof image->palette);
    return pixels;
}

mg_status mg_tileset_image(mg_arena *arena, mg_image *image, mg_error *error)
{
    const mg_tileset *tileset = NULL;
    MG_TRY(mg_tileset_get(&tileset, error));
    uint8_t *pixel = mg_tileset_canvas(tileset, MG_TILESET_COLUMNS * MG_SPRITE_SIZE,
                                       mg_tileset_rows(tileset) * MG_SPRITE_SIZE, arena, image);
    if (!pixel)
        return mg_no_memory(error);
    image->transparent = MG_CLEAR;
    for (int32_t y = 0; y < image->height; y++) {
        for (int32_t column = 0; column < MG_TILESET_COLUMNS; column++, pixel += MG_SPRITE_SIZE) {
            int32_t sprite = 1 + y / MG_SPRITE_SIZE * MG_TILESET_COLUMNS + column;
            const uint8_t *source = tileset->sprites[sprite < tileset->sprite_count ? sprite : 0];
            memcpy(pixel, source + y % MG_SPRITE_SIZE * MG_SPRITE_SIZE, MG_SPRITE_SIZE);
        }
    }
    return MG_OK;
}
