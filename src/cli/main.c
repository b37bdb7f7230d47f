#include "base/simd.h"
#include "cli/command.h"
#include "cli/command_line.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_SYSTEM = 1, EXIT_USAGE = 2, EXIT_REFUSED = 3, EXIT_IMPOSSIBLE = 4 };

extern const mg_command mg_serve_command, mg_get_command, mg_export_command, mg_check_command,
    mg_unpack_command;

static const mg_command *const commands[] = {
    &mg_serve_command, &mg_get_command, &mg_export_command, &mg_check_command, &mg_unpack_command, NULL,
};

static int exit_code(mg_status status)
{
    switch (status) {
    case MG_OK:
        return EXIT_SUCCESS;
    case MG_IMPOSSIBLE:
        return EXIT_IMPOSSIBLE;
    case MG_BUSY:
    case MG_NO_MEMORY:
    case MG_SYSTEM:
        return EXIT_SYSTEM;
    default:
        return EXIT_REFUSED;
    }
}

static mg_status read_command_line(const mg_command *command, int argc, char **argv, mg_options *options,
                                   mg_error *error)
{
    MG_TRY(mg_options_read(command->bit, argc, argv, options, error));
    if (options->help)
        return MG_OK;
    if (options->operand_count < command->min_operands)
        return mg_fail(error, MG_INVALID, "%s needs %s; see mapgen %s --help", command->name,
                       command->operands, command->name);
    if (options->operand_count > command->max_operands)
        return mg_fail(error, MG_INVALID, "unexpected argument \"%.100s\"; see mapgen %s --help",
                       options->operands[command->max_operands], command->name);
    mg_simd simd = MG_SIMD_NONE;
    MG_TRY(mg_simd_choose(&simd, error)); /* Or a bad MAPGEN_SIMD would be blamed on every request. */
    return command->check ? command->check(options, error) : MG_OK;
}

static int run_command(const mg_command *command, int argc, char **argv, mg_error *error)
{
    mg_options options;
    int code = EXIT_SUCCESS;
    if (read_command_line(command, argc, argv, &options, error) != MG_OK)
        code = EXIT_USAGE;
    else if (options.help)
        mg_print_command_help(stdout, command);
    else
        code = exit_code(command->run(&options, error));
    mg_options_free(&options);
    return code;
}

static int run(int argc, char **argv, mg_error *error)
{
    if (argc < 2) {
        mg_print_usage(stderr, commands);
        return mg_fail(error, EXIT_USAGE, "no command given");
    }
    const char *word = argv[1];
    for (const mg_command *const *command = commands; *command; command++)
        if (strcmp(word, (*command)->name) == 0)
            return run_command(*command, argc - 1, argv + 1, error);
    if (strcmp(word, "--version") == 0)
        puts("mapgen " MG_RELEASE);
    else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0)
        mg_print_usage(stdout, commands);
    else
        return mg_fail(error, EXIT_USAGE, "unknown command \"%.100s\"; see mapgen --help", word);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    json_object_seed(0); /* jansson would otherwise do this on first use, perhaps on two threads at once. */
    mg_error error = {""};
    int code = run(argc, argv, &error);
    if (code == EXIT_SUCCESS && (fflush(stdout) != 0 || ferror(stdout)))
        code = mg_fail(&error, EXIT_SYSTEM, "cannot write to standard output: %s", strerror(errno));
    if (code != EXIT_SUCCESS)
        fprintf(stderr, "mapgen: %s\n", error.detail);
    return code;
}
