/* The JSON config file: "presets", and a key for each option that is not a flag only. */
#pragma once

#include "cli/options.h"

MG_MUST_USE mg_status mg_config_load(mg_options *options, const char *path, mg_error *error);

/* `path` is where the text came from, for messages and relative paths. */
MG_MUST_USE mg_status mg_config_parse(mg_options *options, const char *path, const char *text, size_t size,
                                      mg_error *error);
