/* The rows of mg_formats. */
#pragma once

#include "encode/encode.h"

extern const mg_format mg_format_json, mg_format_png, mg_format_txt, mg_format_bin;
extern const mg_format mg_format_tmj, mg_format_tmx, mg_format_zip, mg_format_dd2vtt;
