#include "content/tileset/own_art.h"

static int plain_letter(char letter)
{
    if (letter == ' ' || letter == '-')
        return '_';
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : (unsigned char)letter;
}

static int compare_names(const char *one, const char *other)
{
    for (; *one && plain_letter(*one) == plain_letter(*other); one++)
        other++;
    return plain_letter(*one) - plain_letter(*other);
}

size_t mg_own_art_place(const mg_own_art *art, const char *name)
{
    size_t low = 0, high = art->look_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (compare_names(art->looks[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const mg_own_look *mg_own_art_find(const mg_own_art *art, const char *name)
{
    if (!art)
        return NULL;
    size_t place = mg_own_art_place(art, name);
    return place < art->look_count && compare_names(art->looks[place].name, name) == 0 ? &art->looks[place]
                                                                                       : NULL;
}

bool mg_choice_covers(const mg_own_art *art, mg_choice choice)
{
    bool covers = choice.count > 0;
    for (unsigned i = 0; i < choice.count; i++)
        covers &= art->opaque[choice.tiles[i]];
    return covers;
}
