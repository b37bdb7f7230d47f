/* Ids. No two things of a class are anchored at the same point, so the class and the point make one. */
#pragma once

#include <mapgen/map.h>

/* Such as "c-12_340". The class is up to three letters, and the point lies in the world. */
void mg_id_format(char id[MG_ID_SIZE], const char *class_letters, int64_t x, int64_t y);
