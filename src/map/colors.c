#include "map/colors.h"

enum { COLOR_MASK = 0xffffff };

void mg_separate_color(mg_legend_entry *entries, size_t id)
{
    uint32_t wanted = entries[id].color & COLOR_MASK;
    uint32_t step = 0;
    for (size_t other = 0; other < id;) {
        bool clash = entries[other].color == (wanted ^ step);
        step += clash;
        other = clash ? 0 : other + 1;
    }
    entries[id].color = wanted ^ step;
}
