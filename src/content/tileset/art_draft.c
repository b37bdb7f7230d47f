#include "content/tileset/art_draft.h"

#include <string.h>

mg_own_look *mg_draft_look(mg_art_draft *draft, const char *name)
{
    mg_own_art *art = draft->art;
    size_t place = mg_own_art_place(art, name);
    mg_own_look *look = &draft->looks[place];
    if (mg_own_art_find(art, name))
        return look;
    if (!mg_node_has_at_most(draft->source, art->look_count + 1, MG_MAX_OWN_NAMES, "names"))
        return NULL;
    name = mg_arena_text(draft->section->arena, name);
    if (!name) {
        mg_fault_no_memory(draft->section->faults);
        return NULL;
    }
    memmove(look + 1, look, (art->look_count++ - place) * sizeof *look);
    *look = (mg_own_look){.name = name};
    return look;
}
