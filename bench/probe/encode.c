#include "probe.h"

#include "content/tileset/builtin.h"
#include "encode/encode.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    const mg_format *format;
    mg_encoding encoding;
    mg_map maps[SAMPLE_MAPS];
    mg_arena arena;
    mg_buffer out, gzipped;
} encode_work;

static const mg_format *format_named(const char *name)
{
    for (const mg_format *const *format = mg_formats; *format; format++)
        if (strcmp((*format)->name, name) == 0)
            return *format;
    give_up("there is no format %s", name);
}

static mg_style read_style(const char *word)
{
    static const char *const names[] = {
        [MG_STYLE_FLAT] = "flat", [MG_STYLE_RELIEF] = "relief", [MG_STYLE_SPRITES] = "sprites", NULL};
    static const mg_param style = MG_CHOICE("style", names, 0, "");
    int64_t value = 0;
    MUST(mg_param_parse(&style, word, &value, &error));
    return (mg_style)value;
}

static void make_maps(encode_work *work, char **words, unsigned wants, mg_arena *arena)
{
    if (isdigit((unsigned char)*words[0])) {
        for (int i = 0; i < SAMPLE_MAPS; i++)
            work->maps[i] = sample_land(read_number(words[0]), wants, arena);
        return;
    }
    mg_dungeon dungeon = read_dungeon(words, arena);
    for (int i = 0; i < SAMPLE_MAPS; i++, dungeon.seed++)
        MUST(mg_dungeon_generate(&dungeon, wants, arena, &work->maps[i], &error));
}

static size_t encode(void *context, int round)
{
    encode_work *work = context;
    mg_arena_reset(&work->arena, SIZE_MAX);
    work->out.size = 0;
    MUST(work->format->write(&work->maps[round % SAMPLE_MAPS], &work->encoding, &work->arena, &work->out,
                             &error));
    return work->out.size;
}

static size_t encode_and_gzip(void *context, int round)
{
    encode_work *work = context;
    size_t size = encode(context, round);
    work->gzipped.size = 0;
    MUST(mg_write_gzip(work->out.bytes, size, &work->gzipped, &error));
    return work->gzipped.size;
}

/* FORMAT may end in "+gzip", or in "+bare" for a map without its lists. */
void probe_encode(char **words, double seconds)
{
    char *variant = words[0];
    encode_work work = {
        .format = format_named(strsep(&variant, "+")),
        .encoding = {.seed = "1",
                     .version = "1",
                     .style = read_style(words[1]),
                     .scale = read_number(words[2])},
    };
    MUST(mg_tileset_builtin(&work.encoding.art.tileset, &error));
    unsigned wants = work.format->wants | (work.format->draws ? mg_style_wants(work.encoding.style) : 0);
    if (variant && strcmp(variant, "bare") == 0)
        wants &= ~MG_WANT_LISTS;
    mg_arena map_arena = {0};
    make_maps(&work, words + 3, wants, &map_arena);
    measure(variant && strcmp(variant, "gzip") == 0 ? encode_and_gzip : encode, &work, seconds);
    mg_buffer_free(&work.out);
    mg_buffer_free(&work.gzipped);
    mg_arena_reset(&work.arena, 0);
    mg_arena_reset(&map_arena, 0);
}
