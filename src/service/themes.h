/* The designed MapLibre styles, which are one list of layers in assets/styles and a set of colours for each.
 */
#pragma once

#include <jansson.h>

/* An object with the theme's "layers", and in "raster" the style of the tiles that lie under them. NULL if
 * memory runs out. */
json_t *mg_theme_load(const char *name);
