#include "base/numbers.h"
#include "cli/command_line.h"
#include "cli/config.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static mg_options options;
static mg_error error;

static mg_status read_line(const char *line)
{
    static char words[256];
    static char *argv[16];
    int argc = 0;
    snprintf(words, sizeof words, "serve %s", line);
    for (char *word = strtok(words, " "); word; word = strtok(NULL, " "))
        argv[argc++] = word;
    argv[argc] = NULL;
    mg_options_free(&options);
    return mg_options_read(MG_FOR_SERVE, argc, argv, &options, &error);
}

static mg_status parse(const char *text)
{
    mg_options_free(&options);
    return mg_config_parse(&options, "etc/mapgen.json", text, strlen(text), &error);
}

START_TEST(flags_beat_variables_which_beat_the_file)
{
    char path[] = "/tmp/mapgen-config-XXXXXX";
    int file = mkstemp(path);
    dprintf(file, "{\"port\": 1, \"threads\": 1, \"cache_mb\": 1, \"packs\": [\"/file\"]}");
    close(file);
    setenv("MAPGEN_CONFIG", path, true);
    setenv("MAPGEN_PORT", "tcp://ignored", true);
    setenv("MAPGEN_THREADS", "2", true);
    setenv("MAPGEN_CACHE_MB", "", true);
    setenv("MAPGEN_PACKS", "a::b", true);
    mg_status status = read_line("--port=3");
    unlink(path);
    ASSERT_OK(status);
    ck_assert_int_eq(options.of[MG_OPT_PORT].number, 3);
    ck_assert_int_eq(options.of[MG_OPT_THREADS].number, 2);
    ck_assert_int_eq(options.of[MG_OPT_CACHE_MB].number, 1);
    ck_assert_str_eq(options.of[MG_OPT_HOST].text, "127.0.0.1");
    ck_assert_uint_eq(options.of[MG_OPT_PACKS].path_count, 2);
    ck_assert_str_eq(options.of[MG_OPT_PACKS].paths[1], "b");
}
END_TEST

START_TEST(a_service_link_is_not_a_port)
{
    setenv("MAPGEN_PORT", "tcp://10.0.0.11:80", true);
    ASSERT_OK(read_line(""));
    ck_assert_int_eq(options.of[MG_OPT_PORT].number, 8080);
    setenv("MAPGEN_PORT", "eighty", true);
    ck_assert_int_eq(read_line(""), MG_INVALID);
}
END_TEST

START_TEST(a_config_file_reads_as_people_save_it)
{
    ASSERT_OK(
        parse("\xEF\xBB\xBF{\r\n\"Cache-MB\": 64.0, \"port\": \"81\", \"seed\": 18446744073709551615,\r\n"
              "\"packs\": [\"mine\", \"/srv\"], \"public_url\": \"https://example.org/maps//\",\r\n"
              "\"host\": null, \"_note\": [], \"presets\": {\"wet\": {}}}\r\n\r\n"));
    ck_assert_int_eq(options.of[MG_OPT_CACHE_MB].number, 64);
    ck_assert_int_eq(options.of[MG_OPT_PORT].number, 81);
    ck_assert_str_eq(options.of[MG_OPT_SEED].text, "18446744073709551615");
    ck_assert_str_eq(options.of[MG_OPT_PACKS].paths[0], "etc/mine");
    ck_assert_str_eq(options.of[MG_OPT_PACKS].paths[1], "/srv");
    ck_assert_str_eq(options.of[MG_OPT_PUBLIC_URL].text, "https://example.org/maps");
    ck_assert_ptr_nonnull(json_object_get(options.presets, "wet"));
}
END_TEST

START_TEST(a_refusal_names_its_cause)
{
    static const struct {
        mg_status (*read)(const char *);
        const char *input, *cause;
    } cases[] = {
        {read_line, "--port 65536", "--port must be an integer from 0 to 65535"},
        {read_line, "--port", "--port needs a value"},
        {read_line, "--prot 1", "no option --prot"},
        {read_line, "-o file", "no option -o"},
        {read_line, "--host=", "--host must not be empty"},
        {read_line, "--public-url example.org", "--public-url must be an http or https URL"},
        {read_line, "--config /no/such.json", "/no/such.json: No such file"},
        {read_line, "--config /", "/: Is a directory"},
        {read_line, "--config /dev/zero", "at most 1 MB"},
        {parse, "{\n\"port\": 1,\n}", "mapgen.json:3:1: "},
        {parse, "{\"seed\": \"caf\xe9\"}", "; save the file as UTF-8"},
        {parse, "[]", "must be a JSON object"},
        {parse, "{\"prot\": 1}", "etc/mapgen.json: unknown key \"prot\""},
        {parse, "{\"output\": \"x\"}", "unknown key \"output\""},
        {parse, "{\"port\": 1.5}", "port must be an integer"},
        {parse, "{\"seed\": 1e30}", "seed must be an integer or a string"},
        {parse, "{\"host\": 1}", "host must be a string"},
        {parse, "{\"cache_mb\": 1, \"cache-mb\": 2}", "given twice"},
        {parse, "{\"presets\": []}", "presets must be an object"},
    };
    for (size_t i = 0; i < MG_COUNT(cases); i++) {
        ck_assert_msg(cases[i].read(cases[i].input) != MG_OK, "%s was accepted", cases[i].input);
        ck_assert_msg(strstr(error.detail, cases[i].cause), "%s: %s", cases[i].input, error.detail);
    }
}
END_TEST

START_TEST(the_manual_lists_every_setting_with_its_default)
{
    static char manual[1 << 16];
    FILE *file = fopen("docs/configuration.md", "r");
    ck_assert_ptr_nonnull(file);
    ck_assert_uint_gt(fread(manual, 1, sizeof manual - 1, file), 0);
    fclose(file);
    for (const mg_option *option = mg_option_table; option < mg_option_table + MG_OPT_COUNT; option++) {
        char row[128];
        snprintf(row, sizeof row, "| `--%s` | %s |", option->name,
                 option->fallback ? option->fallback : "none");
        ck_assert_msg(option->flag_only || strstr(manual, row), "no row %s", row);
    }
}
END_TEST

TEST_MAIN(a_service_link_is_not_a_port, flags_beat_variables_which_beat_the_file,
          a_config_file_reads_as_people_save_it, a_refusal_names_its_cause,
          the_manual_lists_every_setting_with_its_default)
