/* The order in which the parts of a Tiled map are written, which is the same in JSON and in XML. */
#include "encode/tiled.h"

#include "base/numbers.h"
#include "encode/formats.h"
#include "encode/text.h"

/* In bytes: of a map without its layers, and the most that is reserved for each of those beforehand. */
enum { USUAL_FRAME = 1 << 17, LARGEST_GUESS = 1 << 18 };

typedef struct {
    const mg_tiled_syntax *syntax;
    mg_tiled_output *output;
    int64_t next_id, first_id; /* The second is that of the layer's first object. */
} object_writer;

static void write_object(void *context, const mg_tiled_object *object)
{
    object_writer *writer = context;
    if (writer->next_id > writer->first_id)
        mg_write_literal(writer->syntax->between_objects, writer->output->text);
    writer->syntax->write_object(writer->next_id++, object, writer->output->text);
    writer->output->flush(writer->output, NULL);
}

void mg_tiled_write(const mg_tiled_syntax *syntax, mg_tiled *tiled, mg_tiled_output *output)
{
    mg_buffer *out = output->text;
    syntax->open_map(tiled, out);
    int layer_id = 1;
    for (mg_tile_layer *layer = tiled->layers; layer < tiled->layers + tiled->layer_count; layer++) {
        syntax->open_tile_layer(tiled->map, layer_id++, &layer->heading, out);
        output->flush(output, &layer->text);
        mg_write_literal(syntax->after_tile_layer, out);
    }
    object_writer writer = {syntax, output, .next_id = 1};
    for (const mg_object_layer *layer = mg_object_layers; layer < mg_object_layers + MG_OBJECT_LAYERS;
         layer++) {
        syntax->open_object_layer(layer_id++, &layer->heading, out);
        writer.first_id = writer.next_id;
        layer->list(&(mg_object_listing){tiled->map, tiled->scene, &tiled->atlas, write_object, &writer,
                                         &out->failed});
        mg_write_literal(syntax->after_object_layer, out);
    }
    syntax->close_map(layer_id, writer.next_id, out);
}

static void move_layer(mg_tiled_output *output, mg_buffer *layer)
{
    if (!layer)
        return;
    mg_buffer_add(output->text, layer->bytes, layer->size);
    mg_buffer_free(layer);
}

static mg_status write_map(const mg_tiled_syntax *syntax, const mg_map *map, const mg_encoding *encoding,
                           mg_arena *arena, mg_buffer *out, mg_error *error)
{
    mg_tiled tiled;
    mg_status status = mg_tiled_prepare(map, encoding, false, arena, &tiled, error);
    if (status == MG_OK) {
        size_t size = USUAL_FRAME;
        for (int layer = 0; layer < tiled.layer_count; layer++)
            size += MG_MIN(tiled.layers[layer].text.size, LARGEST_GUESS);
        mg_buffer_reserve(out, size);
        mg_tiled_write(syntax, &tiled, &(mg_tiled_output){out, move_layer});
        status = mg_written(out, error);
    }
    mg_tiled_free(&tiled);
    return status;
}

static mg_status write_tmj(const mg_map *map, const mg_encoding *encoding, mg_arena *arena, mg_buffer *out,
                           mg_error *error)
{
    return write_map(&mg_tmj_syntax, map, encoding, arena, out, error);
}

static mg_status write_tmx(const mg_map *map, const mg_encoding *encoding, mg_arena *arena, mg_buffer *out,
                           mg_error *error)
{
    return write_map(&mg_tmx_syntax, map, encoding, arena, out, error);
}

#define AS_TILED_TEXT .compressible = true, .uses_art = true, .wants = MG_SCENE_WANTS, .ns_per_cell = 15

const mg_format mg_format_tmj = {"tmj", "application/json", AS_TILED_TEXT, .write = write_tmj};
const mg_format mg_format_tmx = {"tmx", "application/xml", AS_TILED_TEXT, .write = write_tmx};

void mg_write_opacity(int32_t percent, mg_buffer *out)
{
    if (percent % MG_FULL_OPACITY == 0)
        mg_write_integer(percent / MG_FULL_OPACITY, out);
    else
        mg_buffer_printf(out, "0.%02d", percent);
}

void mg_write_wang_id(const mg_wang_set *set, unsigned piece, mg_buffer *out)
{
    unsigned mask = set->count == MG_LINK_COUNT ? mg_link_mask(piece) : mg_blob_masks[piece];
    char text[] = "0,0,0,0,0,0,0,0";
    for (int i = 0; i < 8; i++)
        text[2 * i] = (char)('0' + (mask >> i & 1));
    mg_buffer_add(out, text, sizeof text - 1);
}
