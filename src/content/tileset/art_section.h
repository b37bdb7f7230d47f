/* Reads `tileset` in pack.json. */
#pragma once

#include "content/section.h"

void mg_art_read(const mg_section *section);
