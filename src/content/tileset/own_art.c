#include "content/tileset/own_art.h"

#include <stdlib.h>
#include <string.h>

static int compare_name(const void *name, const void *look)
{
    return strcmp(name, ((const mg_own_look *)look)->name);
}

const mg_own_look *mg_own_art_find(const mg_own_art *art, const char *name)
{
    return art ? bsearch(name, art->looks, art->look_count, sizeof *art->looks, compare_name) : NULL;
}

bool mg_choice_covers(const mg_own_art *art, mg_choice choice)
{
    bool covers = choice.count > 0;
    for (unsigned i = 0; i < choice.count; i++)
        covers &= art->opaque[choice.tiles[i]];
    return covers;
}
