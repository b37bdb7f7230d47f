/* Reads the options of a command: its flags, then the MAPGEN_* variables, then the config file. */
#pragma once

#include "cli/options.h"

/* argv[0] is the command's name. Free the options even after a failure. For one thread at a time. */
MG_MUST_USE mg_status mg_options_read(unsigned command, int argc, char **argv, mg_options *options,
                                      mg_error *error);
