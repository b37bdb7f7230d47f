/* A subcommand: one file that defines an mg_command, and one row in main.c. */
#pragma once

#include "cli/options.h"
#include "service/catalog/catalog.h"

#include <stdio.h>

typedef struct {
    const char *name;
    unsigned bit;         /* Its MG_FOR_ bit. */
    const char *operands; /* As the usage line shows them. */
    int min_operands, max_operands;
    const char *summary;
    const char *details; /* More lines for its --help, or NULL. */
    /* Refuses options that are malformed or do not go together, as a bad command line. May be NULL. */
    mg_status (*check)(const mg_options *options, mg_error *error);
    /* A failure's detail goes to standard error, and its status sets the exit code. */
    mg_status (*run)(const mg_options *options, mg_error *error);
} mg_command;

void mg_print_usage(FILE *out, const mg_command *const *commands);
void mg_print_command_help(FILE *out, const mg_command *command);

/* With the configured seed, presets and packs. */
MG_MUST_USE mg_status mg_open_configured_catalog(const mg_options *options, mg_catalog **catalog,
                                                 mg_error *error);

/* What --threads asks for. */
int mg_thread_count(const mg_options *options);
