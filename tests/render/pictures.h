/* Scenes and pictures held whole, for tests to look at. */
#pragma once

#include "render/flatten.h"
#include "render/render.h"

/* Pixels are 0xAARRGGBB, and 0 where they are clear. */
typedef struct {
    int32_t width, height;
    uint32_t *pixels;
} picture;

const mg_art *built_in_art(void);
picture picture_of(const mg_image *image, mg_arena *arena);
picture rendered(const mg_map *map, const mg_art *art, mg_style style, int32_t scale, mg_arena *arena);
/* Row-major. */
const mg_stack *scene_of(const mg_map *map, const mg_art *art, mg_arena *arena);
/* The built-in set that holds the sprite; one called "nothing" for sprite 0. */
const mg_sprite_set *set_of(mg_sprite sprite);
