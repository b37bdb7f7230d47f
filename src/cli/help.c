#include "cli/command.h"

void mg_print_usage(FILE *out, const mg_command *const *commands)
{
    fputs("Endless worlds and seeded dungeons.\n\nUsage: mapgen COMMAND [OPTION]...\n\nCommands:\n", out);
    for (; *commands; commands++)
        fprintf(out, "  %-8s %s\n", (*commands)->name, (*commands)->summary);
    fputs("\nOptions:\n"
          "  -h, --help     Show this text; after a command, show that command's\n"
          "      --version  Show the release\n"
          "\nExit codes:\n"
          "  0  Success\n"
          "  1  A file, a socket or memory failed\n"
          "  2  Bad command line, variable or config file\n"
          "  3  A request, a preset or a pack was refused\n"
          "  4  The request is valid, but no map can be built from it\n",
          out);
}

static void print_option(FILE *out, const mg_option *option)
{
    char flag[2 * MG_OPTION_NAME_SIZE];
    snprintf(flag, sizeof flag, "--%s %s", option->name, option->placeholder ? option->placeholder : "");
    if (option->letter)
        fprintf(out, "  -%c, ", option->letter);
    else
        fputs("      ", out);
    fprintf(out, "%-25s %s", flag, option->help);
    if (option->fallback)
        fprintf(out, " (default %s)", option->fallback);
    fputc('\n', out);
}

void mg_print_command_help(FILE *out, const mg_command *command)
{
    fprintf(out, "%s.\n\nUsage: mapgen %s [OPTION]...%s%s\n\nOptions:\n", command->summary, command->name,
            *command->operands ? " " : "", command->operands);
    bool configurable = false;
    for (const mg_option *option = mg_option_table; option < mg_option_table + MG_OPT_COUNT; option++) {
        if (option->commands & command->bit) {
            print_option(out, option);
            configurable |= !option->flag_only;
        }
    }
    print_option(out, &(mg_option){.name = "help", .letter = 'h', .help = "Show this text"});
    if (command->details)
        fprintf(out, "\n%s\n", command->details);
    if (configurable)
        fputs("\nFlags override variables such as MAPGEN_SEED, and those override the config file.\n", out);
}
