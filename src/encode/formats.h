/* The rows of mg_formats. */
#pragma once

#include "encode/encode.h"

extern const mg_format mg_format_json, mg_format_png, mg_format_txt, mg_format_bin;
