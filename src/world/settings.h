/* The world's settings and the presets that fill them. */
#pragma once

#include "base/param.h"

typedef enum { MG_SET_RIVER_SCALE, MG_SETTING_COUNT } mg_setting;

/* Their fallbacks are the first preset. */
extern const mg_param mg_world_params[MG_SETTING_COUNT];

enum { MG_PRESET_COUNT = 3 };

const char *mg_preset_name(int preset);
const char *mg_preset_summary(int preset);
void mg_preset_fill(int preset, int32_t settings[MG_SETTING_COUNT]);
