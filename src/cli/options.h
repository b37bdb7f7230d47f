/* The one table of options. Flags beat MAPGEN_* variables, which beat the JSON config file. */
#pragma once

#include "base/arena.h"
#include "base/status.h"

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* A bit for each command, to say which options it takes. */
enum { MG_FOR_SERVE = 1, MG_FOR_GET = 2, MG_FOR_EXPORT = 4, MG_FOR_CHECK = 8, MG_FOR_UNPACK = 16 };

typedef enum {
    MG_OPT_CONFIG,
    MG_OPT_SEED,
    MG_OPT_GENERATION,
    MG_OPT_PACKS,
    MG_OPT_PUBLIC_URL,
    MG_OPT_HOST,
    MG_OPT_PORT,
    MG_OPT_THREADS,
    MG_OPT_IO_THREADS,
    MG_OPT_MEMORY_MB,
    MG_OPT_CACHE_MB,
    MG_OPT_QUEUE,
    MG_OPT_TRANSIT_MB,
    MG_OPT_CONNECTIONS,
    MG_OPT_IDLE_SECONDS,
    MG_OPT_REQUEST_SECONDS,
    MG_OPT_ACCESS_LOG,
    MG_OPT_WATCH,
    MG_OPT_OUTPUT,
    MG_OPT_ZOOM,
    MG_OPT_AREA,
    MG_OPT_CHUNKS,
    MG_OPT_TMX,
    MG_OPT_QUERY,
    MG_OPT_THEME,
    MG_OPT_URL,
    MG_OPT_INIT,
    MG_OPT_COUNT
} mg_option_id;

typedef enum {
    MG_OPTION_TEXT,
    MG_OPTION_URL,     /* http or https; kept without a slash at the end. */
    MG_OPTION_PATH,    /* In the config file, relative to that file. */
    MG_OPTION_PATHS,   /* A repeated flag, a variable separated by colons, or a JSON array. */
    MG_OPTION_INTEGER, /* From `min` to `max`. */
    MG_OPTION_SWITCH,  /* A flag with no value; true or false elsewhere. */
} mg_option_type;

typedef struct {
    const char *name; /* "cache-mb" is --cache-mb, MAPGEN_CACHE_MB and the key "cache_mb". */
    unsigned commands;
    mg_option_type type;
    const char *placeholder; /* For its value, in --help. */
    const char *fallback;    /* Or NULL. */
    const char *help;
    int64_t min, max;
    char letter;    /* Its short flag, if any. */
    bool flag_only; /* It belongs to one run, so it has no variable and no key. */
} mg_option;

extern const mg_option mg_option_table[MG_OPT_COUNT];

/* Later sources beat earlier ones. */
typedef enum { MG_FROM_DEFAULT, MG_FROM_FILE, MG_FROM_VARIABLE, MG_FROM_FLAG } mg_option_source;

typedef struct {
    mg_option_source source;
    const char *text; /* NULL if it has no value. */
    int64_t number;   /* Of an integer, or 0 or 1 for a switch. */
    const char **paths;
    size_t path_count, path_capacity;
} mg_option_value;

typedef struct {
    mg_option_value of[MG_OPT_COUNT];
    json_t *presets; /* The config file's, or NULL. */
    char **operands;
    int operand_count;
    bool help; /* --help was given, and nothing else was read. */

    unsigned command; /* These three read the options again. */
    int argc;
    char **argv;
    mg_arena arena;
} mg_options;

void mg_options_free(mg_options *options);

/* Checks the text, and keeps it unless a stronger source has spoken. A refusal calls the option `label`. */
MG_MUST_USE mg_status mg_options_set(mg_options *options, mg_option_id id, mg_option_source source,
                                     const char *label, const char *text, mg_error *error);

/* An option's name as the variable or the config key spells it. */
enum { MG_OPTION_NAME_SIZE = 48 };
void mg_option_spell(mg_option_id id, mg_option_source source, char name[MG_OPTION_NAME_SIZE]);
