#include "probe.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    int least_words;
    probe *run;
} probes[] = {
    {"noise", 0, probe_noise},     /* The four fields. */
    {"world", 2, probe_world},     /* PRESET SIZE [PACK] */
    {"home", 1, probe_home},       /* PRESET */
    {"land", 2, probe_land},       /* PRESET COUNT: lists land chunks, and times nothing. */
    {"dungeon", 1, probe_dungeon}, /* ALGO, then NAME=VALUE, spawns, a pack's folder or a site's pack... */
    {"layout", 1, probe_layout},   /* The same, without the lists of rooms and doors. */
    {"graph", 2, probe_graph},     /* NODES CYCLES */
    {"graph-tree", 2, probe_graph_tree}, /* NODES CHILDREN */
    {"encode", 4, probe_encode},         /* FORMAT STYLE SCALE, then SIZE of land or ALGO NAME=VALUE... */
    {"api", 1, probe_api},               /* mg_open, or mg_generate or mg_get and TARGET... */
    {"tcod-noise", 0, probe_tcod_noise}, /* The four fields. */
    {"tcod-bsp", 2, probe_tcod_bsp},     /* WIDTH HEIGHT */
    {"jansson", 1, probe_jansson},       /* SIZE */
    {"libpng", 1, probe_libpng},         /* SIZE */
};

int32_t read_number(const char *word)
{
    static const mg_param number = MG_INTEGER("a number", 1, INT32_MAX, 1, "");
    int64_t value = 0;
    MUST(mg_param_parse(&number, word, &value, &error));
    return (int32_t)value;
}

int main(int argc, char **argv)
{
    for (size_t i = 0; i < MG_COUNT(probes); i++) {
        if (argc >= 3 + probes[i].least_words && strcmp(argv[2], probes[i].name) == 0) {
            probes[i].run(argv + 3, strtod(argv[1], NULL));
            return EXIT_SUCCESS;
        }
    }
    give_up("Usage: bench_probe SECONDS PROBE WORD...");
}
