/* What the survey shows of the sea and the lakes near a line. */
#pragma once

#include "world/features/ways/way.h"

typedef struct {
    bool sea, lakes;
} mg_shores;

/* Which are near a rectangle of cells: the sea if the coast plane is less than so high somewhere, and lakes
 * if theirs is less than so far below its level. */
mg_shores mg_shores_near(const mg_survey *survey, mg_rect cells, int32_t least_coast, int32_t freeboard);

static inline bool mg_is_inland(mg_shores near)
{
    return !near.sea && !near.lakes;
}

/* Whether the straight line between two cells keeps well clear of the sea and of lakes. Then a link that is
 * needed always gets a line, and never a detour. */
bool mg_is_plain_between(const mg_survey *survey, mg_position from, mg_position to);

/* Lengths are in sixteenths of a cell. */
typedef struct {
    bool meets_sea;
    int32_t longest_on_lake; /* In one run, over ground that may be lake. */
    int32_t doubtful;        /* In all, over ground that may be lake or sea. */
} mg_soundings;

/* The line has at most MG_MAX_CURVES. */
enum { MG_MAX_CURVES = 62 };
mg_soundings mg_sound_line(const mg_survey *survey, const mg_way *line);
