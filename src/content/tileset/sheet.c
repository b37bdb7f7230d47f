#include "content/tileset/sheet.h"

#include "base/numbers.h"
#include "content/tileset/lines.h"
#include "content/tileset/looks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SHADES = 5, MAX_RAMPS = 50, INK = 1, FIRST_SHADE = 2 };
enum { INK_COLOR = 0x1f1b29 };

static const char palette_file[] = "palette.txt";
static const char looks_file[] = "looks.txt";

/* The characters for the shades of a set's first ramp, its second, and so on. */
static const char shade_keys[] = "12345abcdeABCDEvwxyzVWXYZklmno";

static const char *const form_names[] = {
    [MG_FORM_TILES] = "tiles", [MG_FORM_OUTLINE] = "outline", [MG_FORM_QUARTERS] = "quarters",
    [MG_FORM_PATH] = "path",   [MG_FORM_CLUSTER] = "cluster",
};

typedef struct {
    mg_tileset *tileset;
    mg_lines lines;

    char ramps[MAX_RAMPS][sizeof((mg_sprite_set *)0)->name];
    int ramp_count;
    mg_outlines outlines;

    /* The latest heading, which is composed when the next begins. */
    int heading_line;          /* 0 if there is none. */
    int colors[UINT8_MAX + 1]; /* By character; -1 where it has no meaning. */
    mg_sprite fill;
    bool redrawn; /* It has rows of its own, instead of those before it. */
    mg_artwork keys;
} reader;

#define REFUSE(r, at_line, ...) MG_REFUSE_LINE(&(r)->lines, at_line, __VA_ARGS__)

static mg_status read_ramp(reader *r, char *line)
{
    char *rest = NULL;
    const char *name = strtok_r(line, MG_BLANKS, &rest);
    if (r->ramp_count == MAX_RAMPS)
        return REFUSE(r, r->lines.number, "more than %d ramps", MAX_RAMPS);
    snprintf(r->ramps[r->ramp_count++], sizeof *r->ramps, "%s", name);
    for (int shade = 0; shade < SHADES; shade++) {
        const char *word = strtok_r(NULL, MG_BLANKS, &rest);
        if (!word || strlen(word) != 6 || strspn(word, "0123456789abcdefABCDEF") != 6)
            return REFUSE(r, r->lines.number, "expected %d colours such as 7fa957", SHADES);
        r->tileset->palette[r->tileset->color_count++] = (uint32_t)strtoul(word, NULL, 16);
    }
    return MG_OK;
}

/* Spare entries of the palette go to colours halfway between shades, which small pictures are full of. */
static void add_halfway_colors(reader *r)
{
    mg_tileset *tileset = r->tileset;
    for (int i = 0; i < r->ramp_count * SHADES && tileset->color_count <= UINT8_MAX; i++) {
        const uint32_t *pair = &tileset->palette[FIRST_SHADE + i];
        if (i % SHADES < SHADES - 1)
            tileset->palette[tileset->color_count++] = ((pair[0] & 0xfefefe) + (pair[1] & 0xfefefe)) / 2;
    }
}

static mg_status compose(reader *r)
{
    if (!r->heading_line)
        return MG_OK;
    mg_tileset *tileset = r->tileset;
    mg_sprite_set *set = &tileset->sets[tileset->set_count - 1];
    mg_artwork drawing;
    drawing.width = r->keys.width;
    drawing.height = r->keys.height;
    for (int32_t y = 0; y < drawing.height; y++) {
        const uint8_t *keys = r->keys.pixels[y];
        int all = 0;
        MG_UNROLLED_LOOP
        for (int32_t x = 0, width = drawing.width; x < width; x++) {
            all |= r->colors[keys[x]];
            drawing.pixels[y][x] = (uint8_t)r->colors[keys[x]];
        }
        for (; all < 0; keys++)
            if (r->colors[*keys] < 0)
                return REFUSE(r, r->heading_line, "%s has no colour for '%c'", set->name, *keys);
    }
    int32_t count = mg_form_count(set->form, &drawing);
    if (count == 0)
        return REFUSE(r, r->heading_line, "%dx%d pixels do not suit the form %s", drawing.width,
                      drawing.height, form_names[set->form]);
    if (set->columns * set->rows > 1 &&
        (drawing.width != set->columns * MG_SPRITE_SIZE || count % (set->columns * set->rows)))
        return REFUSE(r, r->heading_line, "%dx%d pixels are not designs of %dx%d tiles, one below another",
                      drawing.width, drawing.height, set->columns, set->rows);
    if (tileset->sprite_count + count > MG_MAX_SPRITES)
        return REFUSE(r, r->heading_line, "more than %d sprites", MG_MAX_SPRITES - 1);
    mg_form_compose(set->form, &drawing, tileset->sprites[r->fill], &r->outlines,
                    tileset->sprites + tileset->sprite_count);
    tileset->sprite_count += count;
    set->count = (mg_sprite)(tileset->sprite_count - set->first);
    set->opaque = !memchr(tileset->sprites + set->first, MG_CLEAR, (size_t)set->count * MG_SPRITE_PIXELS);
    r->heading_line = 0;
    return MG_OK;
}

/* Adds a set to the index by name, keeping it in order. */
static void index_set(mg_tileset *tileset, const mg_sprite_set *set)
{
    int32_t at = mg_tileset_place(tileset, set->name);
    for (int32_t later = tileset->set_count++; later > at; later--)
        tileset->by_name[later] = tileset->by_name[later - 1];
    tileset->by_name[at] = set;
}

/* A name that ends like _3x2 gives the size of its designs. */
static void read_size(mg_sprite_set *set)
{
    const char *end = strrchr(set->name, '_');
    if (!end || strlen(end) != strlen("_3x2") || end[2] != 'x' || !strchr("123456789", end[1]) ||
        !strchr("123456789", end[3]))
        return;
    set->columns = (uint8_t)(end[1] - '0');
    set->rows = (uint8_t)(end[3] - '0');
}

static mg_status start_set(reader *r, char **rest)
{
    mg_tileset *tileset = r->tileset;
    if (tileset->set_count == MG_MAX_SPRITE_SETS)
        return REFUSE(r, r->lines.number, "more than %d sets", MG_MAX_SPRITE_SETS);
    mg_sprite_set *set = &tileset->sets[tileset->set_count];
    const char *name = strtok_r(NULL, MG_BLANKS, rest);
    const char *form = strtok_r(NULL, MG_BLANKS, rest);
    if (!form || strlen(name) >= sizeof set->name || mg_tileset_find(tileset, "", name))
        return REFUSE(r, r->lines.number, "expected a new name of at most %zu letters, and a form",
                      sizeof set->name - 1);
    size_t index = 0;
    while (index < MG_COUNT(form_names) && strcmp(form, form_names[index]) != 0)
        index++;
    if (index == MG_COUNT(form_names))
        return REFUSE(r, r->lines.number, "no form is called %s", form);
    *set = (mg_sprite_set){.form = (mg_form)index, .first = (mg_sprite)tileset->sprite_count};
    stpcpy(set->name, name);
    read_size(set);
    index_set(tileset, set);
    return MG_OK;
}

/* Gives the next characters of `keys` to the ramp of that name. */
static mg_status use_ramp(reader *r, const char *name, const char **keys)
{
    int ramp = 0;
    while (ramp < r->ramp_count && strcmp(name, r->ramps[ramp]) != 0)
        ramp++;
    if (ramp == r->ramp_count)
        return REFUSE(r, r->lines.number, "%s has no ramp called %s", palette_file, name);
    if (!**keys)
        return REFUSE(r, r->lines.number, "more than %zu ramps in a set", strlen(shade_keys) / SHADES);
    for (int shade = 0; shade < SHADES; shade++)
        r->colors[(unsigned char)*(*keys)++] = FIRST_SHADE + ramp * SHADES + shade;
    return MG_OK;
}

/* ": name form words..." starts a set; "+ words..." adds to the last one. */
static mg_status read_heading(reader *r, char *line)
{
    MG_TRY(compose(r));
    char *rest = NULL;
    if (*strtok_r(line, MG_BLANKS, &rest) == ':')
        MG_TRY(start_set(r, &rest));
    else if (r->tileset->set_count == 0)
        return REFUSE(r, r->lines.number, "%s", "expected a set before +");
    mg_sprite_set *set = &r->tileset->sets[r->tileset->set_count - 1];
    r->heading_line = r->lines.number;
    r->redrawn = false;
    r->fill = 0;
    memset(r->colors, -1, sizeof r->colors);
    r->colors['.'] = MG_CLEAR;
    r->colors['#'] = INK;

    const char *keys = shade_keys;
    for (const char *word = NULL; (word = strtok_r(NULL, MG_BLANKS, &rest));) {
        if (strcmp(word, "solid") == 0) {
            set->solid = true;
        } else if (strcmp(word, "widens") == 0) {
            set->widens = true;
        } else if (strcmp(word, "turns") == 0) {
            set->turns = true;
        } else if (strcmp(word, "deepens") == 0) {
            set->deepens = true;
        } else if (strncmp(word, "fill=", strlen("fill=")) == 0) {
            const mg_sprite_set *fill = mg_tileset_find(r->tileset, "", word + strlen("fill="));
            if (!fill || fill == set)
                return REFUSE(r, r->lines.number, "%s names no earlier set", word);
            r->fill = fill->first;
        } else {
            MG_TRY(use_ramp(r, word, &keys));
        }
    }
    if (set->count == 0 && keys != shade_keys)
        set->color = r->tileset->palette[r->colors[(unsigned char)shade_keys[SHADES / 2]]];
    return MG_OK;
}

static mg_status read_row(reader *r, const char *line)
{
    mg_artwork *keys = &r->keys;
    if (!r->heading_line)
        return REFUSE(r, r->lines.number, "%s", "expected a heading");
    if (!r->redrawn)
        keys->height = 0;
    r->redrawn = true;
    int32_t width = 0;
    for (size_t length = 0; *(line += strspn(line, MG_BLANKS)); line += length, width += (int32_t)length) {
        length = strcspn(line, MG_BLANKS);
        if (width + length > MG_DRAWING_SIZE || keys->height == MG_DRAWING_SIZE)
            return REFUSE(r, r->lines.number, "a drawing is at most %d pixels a side", MG_DRAWING_SIZE);
        memcpy(&keys->pixels[keys->height][width], line, length);
    }
    if (keys->height++ > 0 && width != keys->width)
        return REFUSE(r, r->lines.number, "%d pixels, where the rows above have %d", width, keys->width);
    keys->width = width;
    return MG_OK;
}

static mg_status read_palette(reader *r, const mg_asset *sheet)
{
    MG_TRY(mg_lines_open(sheet, &r->lines));
    for (char *line = NULL; (line = mg_lines_next(&r->lines));)
        MG_TRY(read_ramp(r, line));
    add_halfway_colors(r);
    return MG_OK;
}

static mg_status read_art(reader *r, const mg_asset *sheet)
{
    MG_TRY(mg_lines_open(sheet, &r->lines));
    for (char *line = NULL; (line = mg_lines_next(&r->lines));)
        MG_TRY(*line == ':' || *line == '+' ? read_heading(r, line) : read_row(r, line));
    return compose(r);
}

mg_status mg_tileset_read(const mg_asset *sheets, mg_tileset *tileset, mg_error *error)
{
    const mg_asset *palette = mg_asset_find(sheets, palette_file);
    const mg_asset *looks = mg_asset_find(sheets, looks_file);
    if (!palette)
        return mg_fail(error, MG_INVALID, "%s: missing", palette_file);
    reader r = {.tileset = tileset, .lines.error = error};
    tileset->palette[INK] = INK_COLOR;
    tileset->color_count = FIRST_SHADE;
    tileset->sprite_count = 1;
    tileset->learnt = &tileset->learnt_storage;
    MG_TRY(read_palette(&r, palette));
    mg_trace_outlines(&r.outlines);
    for (const mg_asset *sheet = sheets; sheet->name; sheet++)
        if (sheet != palette && sheet != looks)
            MG_TRY(read_art(&r, sheet));
    return looks ? mg_looks_read(looks, tileset, error) : MG_OK;
}
