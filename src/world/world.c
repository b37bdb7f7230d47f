#include "world/world.h"

#include "world/draw.h"
#include "world/memos.h"

mg_status mg_world_generate(const mg_world *world, mg_window window, unsigned wants, const mg_memo *memo,
                            mg_arena *arena, mg_map *map, mg_error *error)
{
    mg_survey survey;
    MG_TRY(mg_survey_begin(&survey, world, memo, arena, error));
    bool shared = memo && window.shift == 0 && window.width == MG_CHUNK_SIZE &&
                  window.height == MG_CHUNK_SIZE && (wants | MG_WANT_LISTS) == MG_WANT_LISTS;
    if (shared && mg_recall_chunk(&survey, window, map))
        return MG_OK;
    if (!mg_draw_window(&survey, window, shared ? MG_WANT_LISTS : wants, map))
        return mg_no_memory(error);
    if (shared)
        mg_remember_chunk(&survey, map);
    return MG_OK;
}
