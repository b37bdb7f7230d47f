#include "cli/command_line.h"

#include "cli/config.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

/* getopt_long reports an option with no letter as this plus its id. */
enum { FIRST_LONG_FLAG = 256 };

static int flag_code(mg_option_id id)
{
    return mg_option_table[id].letter ? mg_option_table[id].letter : FIRST_LONG_FLAG + (int)id;
}

typedef struct {
    struct option words[MG_OPT_COUNT + 2];
    char letters[2 * MG_OPT_COUNT + sizeof ":h"];
} flag_syntax;

static flag_syntax describe_flags(unsigned command)
{
    flag_syntax syntax = {.words = {{"help", no_argument, NULL, 'h'}}, .letters = ":h"};
    struct option *word = syntax.words + 1;
    char *letter = syntax.letters + strlen(syntax.letters);
    for (mg_option_id id = 0; id < MG_OPT_COUNT; id++) {
        const mg_option *option = &mg_option_table[id];
        if (!(option->commands & command))
            continue;
        bool has_value = option->type != MG_OPTION_SWITCH;
        *word++ =
            (struct option){option->name, has_value ? required_argument : no_argument, NULL, flag_code(id)};
        if (option->letter)
            *letter++ = option->letter;
        if (option->letter && has_value)
            *letter++ = ':';
    }
    return syntax;
}

static mg_status refuse_flag(char **argv, int code, mg_error *error)
{
    char letter[] = {'-', (char)optopt, '\0'};
    const char *flag = optopt > 0 && optopt < FIRST_LONG_FLAG ? letter : argv[optind - 1];
    if (code == ':')
        return mg_fail(error, MG_INVALID, "%s needs a value", argv[optind - 1]);
    return mg_fail(error, MG_INVALID, "%s has no option %.100s; see mapgen %s --help", argv[0], flag,
                   argv[0]);
}

static mg_status read_flags(mg_options *options, mg_error *error)
{
    flag_syntax syntax = describe_flags(options->command);
    optind = 0; /* Makes getopt start afresh. */
    for (int code;
         (code = getopt_long(options->argc, options->argv, syntax.letters, syntax.words, NULL)) >= 0;) {
        if (code == 'h') {
            options->help = true;
            return MG_OK;
        }
        if (code == '?' || code == ':')
            return refuse_flag(options->argv, code, error);
        for (mg_option_id id = 0; id < MG_OPT_COUNT; id++) {
            if (flag_code(id) != code || !(mg_option_table[id].commands & options->command))
                continue;
            char name[MG_OPTION_NAME_SIZE];
            mg_option_spell(id, MG_FROM_FLAG, name);
            MG_TRY(mg_options_set(options, id, MG_FROM_FLAG, name, optarg ? optarg : "true", error));
        }
    }
    options->operands = options->argv + optind;
    options->operand_count = options->argc - optind;
    return MG_OK;
}

/* For a service named mapgen, Kubernetes and Docker's links set MAPGEN_PORT to its address. */
static bool is_service_link(const char *text)
{
    return strncmp(text, "tcp://", strlen("tcp://")) == 0;
}

static mg_status read_variable(mg_options *options, mg_option_id id, mg_error *error)
{
    char name[MG_OPTION_NAME_SIZE];
    mg_option_spell(id, MG_FROM_VARIABLE, name);
    const char *text = getenv(name);
    if (!text || !*text || (id == MG_OPT_PORT && is_service_link(text)))
        return MG_OK;
    if (mg_option_table[id].type != MG_OPTION_PATHS)
        return mg_options_set(options, id, MG_FROM_VARIABLE, name, text, error);
    char *rest = mg_arena_text(&options->arena, text);
    if (!rest)
        return mg_no_memory(error);
    for (const char *path; (path = strsep(&rest, ":"));)
        if (*path)
            MG_TRY(mg_options_set(options, id, MG_FROM_VARIABLE, name, path, error));
    return MG_OK;
}

mg_status mg_options_read(unsigned command, int argc, char **argv, mg_options *options, mg_error *error)
{
    *options = (mg_options){.command = command, .argc = argc, .argv = argv};
    MG_TRY(read_flags(options, error));
    if (options->help)
        return MG_OK;
    for (mg_option_id id = 0; id < MG_OPT_COUNT; id++) {
        const mg_option *option = &mg_option_table[id];
        if (option->commands & command && !option->flag_only && options->of[id].source != MG_FROM_FLAG)
            MG_TRY(read_variable(options, id, error));
        if (option->fallback)
            MG_TRY(mg_options_set(options, id, MG_FROM_DEFAULT, option->name, option->fallback, error));
    }
    const char *config = options->of[MG_OPT_CONFIG].text;
    return config ? mg_config_load(options, config, error) : MG_OK;
}
