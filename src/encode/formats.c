#include "encode/formats.h"

const mg_format *const mg_formats[] = {
    &mg_format_json, &mg_format_png, &mg_format_txt,    &mg_format_bin, &mg_format_tmj,
    &mg_format_tmx,  &mg_format_zip, &mg_format_dd2vtt, NULL,
};
