/* Finds a site near the middle of a world, and prints the level below it.
 *
 *     cc explore.c $(pkg-config --cflags --libs mapgen) -o explore && ./explore 7
 */
#include <inttypes.h>
#include <mapgen/mapgen.h>
#include <stdio.h>
#include <stdlib.h>

static void print_cells(const mg_map *map)
{
    for (int32_t y = 0; y < map->height; y++) {
        for (int32_t x = 0; x < map->width; x++)
            fputs(map->legend->entries[map->tiles[y * map->width + x]].glyph, stdout);
        putchar('\n');
    }
}

int main(int argc, char **argv)
{
    mg_config config = {.seed = argc > 1 ? argv[1] : NULL};
    mg_context *context = NULL;
    mg_map *land = NULL;
    mg_map *level = NULL;
    mg_error error;

    mg_status status = mg_open(&config, &context, &error);
    if (status == MG_OK)
        status = mg_generate(context, "/area?x=-400&y=-400&width=800&height=800", &land, &error);
    if (status == MG_OK && land->site_count > 0)
        status = mg_generate(context, land->sites[0].dungeon, &level, &error);

    if (status != MG_OK) {
        fprintf(stderr, "%s\n", error.detail);
    } else if (level) {
        const mg_place *site = &land->sites[0];
        printf("%s, a %s at %" PRId64 ", %" PRId64 ": %s\n", site->name, site->kind, site->x, site->y,
               site->dungeon);
        print_cells(level);
    } else {
        puts("No site lies near the middle of this world.");
    }
    mg_map_free(level);
    mg_map_free(land);
    mg_close(context);
    return status == MG_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
