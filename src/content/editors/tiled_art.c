#include "content/editors/tiled_art.h"

#include "base/utf8.h"
#include "content/files/relative.h"
#include "content/tileset/cut.h"
#include "content/tileset/own_art.h"

#include <string.h>

enum { FLIPPED_DIAGONALLY = 1 << 29, FLIPPED_DOWN = 1 << 30 };
#define FLIPPED_ACROSS (1U << 31)

/* One way in which an image was cut. Maps that each embed the same tileset share it. */
typedef struct mg_cutting {
    mg_tile_grid grid;
    bool is_one_tile;
    const mg_sheet *sheet;
    struct mg_cutting *next;
} mg_cutting;

static const mg_sheet no_sheet;
static const mg_painted_tile no_tile = {.layer = MG_END_OF_PILE};

static mg_room_art *room_art(const mg_import *import)
{
    mg_pack *pack = import->glossary.pack;
    if (!pack->room_art && !(pack->room_art = MG_ZEROED(import->glossary.arena, mg_room_art, 1)))
        mg_fault_no_memory(import->glossary.faults);
    return pack->room_art;
}

/* NULL after a fault in `trouble`. */
static const mg_sheet *add_sheet(mg_import *import, const char *name, const mg_bitmap *image,
                                 const mg_tile_grid *grid, mg_faults *trouble)
{
    int64_t count = mg_count_tiles(image, grid), pixels = count * grid->width * grid->width;
    if (count == 0) {
        mg_fault(trouble, MG_INVALID, "%s: %dx%d pixels hold no tile", name, image->width, image->height);
        return NULL;
    }
    mg_room_art *art = room_art(import);
    if (!art)
        return NULL;
    if (art->tile_count + count > MG_MAX_OWN_TILES || art->pixel_count + pixels > MG_IMAGE_MAX_PIXELS) {
        mg_fault(trouble, MG_TOO_LARGE,
                 "%s: the rooms have more than the limit of %d tiles, or %d pixels in all", name,
                 MG_MAX_OWN_TILES, MG_IMAGE_MAX_PIXELS);
        return NULL;
    }
    mg_sheet *sheet = MG_TAKE(import->sheet_arena, mg_sheet, 1);
    uint8_t *bytes = mg_arena_take(import->sheet_arena, (size_t)pixels, MG_BITMAP_CHANNELS);
    if (!sheet || !bytes) {
        mg_fault_no_memory(trouble);
        return NULL;
    }
    mg_cut_image(image, grid, bytes);
    *sheet = (mg_sheet){art->tile_count, (int32_t)count, grid->width, bytes, art->sheets};
    art->tile_count += sheet->count;
    art->pixel_count += pixels;
    return art->sheets = sheet;
}

static const mg_sheet *read_sheet(mg_import *import, size_t index, const mg_tile_grid *grid, bool is_one_tile,
                                  mg_faults *trouble)
{
    mg_arena arena = {0};
    mg_asset file;
    mg_bitmap image = {0};
    const mg_sheet *sheet = NULL;
    if (mg_pack_files_read(import->folder->files, index, &arena, &file, trouble) &&
        mg_png_read(&file, &arena, &image, trouble)) {
        if (is_one_tile && (image.width != grid->width || image.height != grid->height))
            mg_fault(trouble, MG_INVALID, "%s: %dx%d pixels, where a cell is %dx%d", file.name, image.width,
                     image.height, grid->width, grid->height);
        else
            sheet = add_sheet(import, file.name, &image, grid, trouble);
    }
    mg_arena_reset(&arena, 0);
    return mg_import_spend(import, (int64_t)(file.size + (size_t)image.width * image.height)) ? sheet : NULL;
}

/* NULL after a fault, which may be in `trouble`. */
static const mg_sheet *find_sheet(mg_import *import, const char *from, const char *path,
                                  const mg_tile_grid *grid, bool is_one_tile, mg_faults *trouble)
{
    const mg_pack_files *files = import->folder->files;
    size_t index = 0;
    if (!mg_import_spend(import, (int64_t)files->count) ||
        !mg_pack_files_find_from(files, from, path, &index, trouble))
        return NULL;
    mg_imported *image = &import->folder->imported[index];
    for (const mg_cutting *known = image->cuttings; known && mg_import_count_item(import);
         known = known->next)
        if (known->is_one_tile == is_one_tile && memcmp(&known->grid, grid, sizeof *grid) == 0)
            return known->sheet;
    mg_cutting *cutting = MG_TAKE(&import->kept, mg_cutting, 1);
    if (!cutting) {
        mg_fault_no_memory(trouble);
        return NULL;
    }
    const mg_sheet *sheet = read_sheet(import, index, grid, is_one_tile, trouble);
    *cutting = (mg_cutting){*grid, is_one_tile, sheet ? sheet : &no_sheet, image->cuttings};
    image->cuttings = cutting;
    return sheet;
}

static bool fills_a_cell(const mg_tiled_map *map, const mg_tile_grid *grid)
{
    return grid->width == map->cell_size.x && grid->height == map->cell_size.y;
}

/* `no_sheet` if the tiles cannot be kept. */
static const mg_sheet *open_sheet(const mg_tiled_map *map, const mg_tiled_tile_use *use)
{
    mg_import *import = map->import;
    const mg_tile_table *table = use->table;
    mg_tile_grid grid = table->image
                            ? table->grid
                            : (mg_tile_grid){map->cell_size.x, map->cell_size.y, 0, 0, MG_NO_COLOR_KEY};
    mg_element tile = table->image ? (mg_element){0} : mg_tile_element(import, use->facts);
    const char *path = table->image ? table->image : mg_tiled_image(&tile);
    mg_error reason;
    mg_faults trouble = {.error = &reason};
    const mg_sheet *sheet = NULL;
    if (!path)
        return &no_sheet;
    if (!fills_a_cell(map, &grid))
        mg_fault(&trouble, MG_INVALID, "%s: tiles of %dx%d pixels, where a cell is %dx%d", table->file,
                 grid.width, grid.height, map->cell_size.x, map->cell_size.y);
    else if (map->is_isometric || grid.width != grid.height || grid.width < MG_MIN_TILE_SIZE ||
             grid.width > MG_MAX_TILE_SIZE)
        mg_fault(&trouble, MG_INVALID, "%s: its cells are not squares of %d to %d pixels",
                 import->sketch->name, MG_MIN_TILE_SIZE, MG_MAX_TILE_SIZE);
    else
        sheet = find_sheet(import, table->file, path, &grid, !table->image, &trouble);
    if (trouble.status == MG_NO_MEMORY)
        mg_fault_no_memory(import->glossary.faults);
    else if (trouble.count)
        mg_import_warn(import, "%s; so those tiles are not kept", reason.detail);
    return sheet ? sheet : &no_sheet;
}

/* Tiled flips along the diagonal first, and then across and down. */
static uint8_t transform_of(uint32_t gid)
{
    mg_point to = MG_TELLING_OFFSET;
    if (gid & FLIPPED_DIAGONALLY)
        to = (mg_point){to.y, to.x};
    return (uint8_t)mg_transform_reaching(
        (mg_point){gid & FLIPPED_ACROSS ? -to.x : to.x, gid & FLIPPED_DOWN ? -to.y : to.y});
}

static mg_painted_tile picture_of(const mg_tiled_map *map, const mg_tiled_tile_use *use)
{
    mg_tile_table *table = use->table;
    if (!map->import->sheet_arena || !table || (!table->image && !use->facts))
        return no_tile;
    const mg_sheet **sheet = table->image ? &table->sheet : &use->facts->sheet;
    int32_t place = table->image ? use->id : 0;
    if (!*sheet)
        *sheet = open_sheet(map, use);
    if (place >= (*sheet)->count)
        return no_tile;
    return (mg_painted_tile){(uint16_t)((*sheet)->first + place), transform_of(use->gid), MG_ENTITY_TILE};
}

static mg_painted_tile *take_plane(mg_import *import)
{
    int32_t area = import->sketch->drawing.width * import->sketch->drawing.height;
    if (!mg_import_spend(import, area * (int64_t)sizeof no_tile))
        return NULL;
    mg_painted_tile *cells = MG_TAKE(&import->kept, mg_painted_tile, area);
    if (!cells)
        mg_fault_no_memory(import->glossary.faults);
    for (int32_t cell = 0; cells && cell < area; cell++)
        cells[cell] = no_tile;
    return cells;
}

/* The pack's first layer like this one above the map's last, or else a new one there. So every map keeps its
 * order. Returns its index, or MG_END_OF_PILE. */
static uint8_t find_layer(mg_tiled_map *map, mg_room_art *art, const mg_tiled_layer *layer)
{
    char name[MG_NAME_MAX_BYTES + 1];
    snprintf(name, sizeof name, "%s", layer->name ? layer->name : "tiles");
    mg_make_printable(name);
    for (int32_t place = map->layers_below; place < art->layer_count; place++) {
        const mg_painted_layer *known = &art->layers[art->order[place]];
        if (known->opacity == layer->opacity && strcmp(known->name, name) == 0) {
            map->layers_below = place + 1;
            return art->order[place];
        }
    }
    if (art->layer_count == MG_MAX_PAINTED_LAYERS) {
        mg_import_warn(map->import,
                       "%s: the rooms have more than %d different layers; so the tiles of %s are not kept",
                       map->import->sketch->name, MG_MAX_PAINTED_LAYERS, name);
        return MG_END_OF_PILE;
    }
    uint8_t *place = art->order + map->layers_below;
    memmove(place + 1, place, (size_t)(art->layer_count - map->layers_below++));
    *place = (uint8_t)art->layer_count++;
    art->layers[*place] =
        (mg_painted_layer){mg_arena_text(map->import->glossary.arena, name), layer->opacity};
    if (!art->layers[*place].name)
        mg_fault_no_memory(map->import->glossary.faults);
    return *place;
}

/* Once the layer that is being read proves to have a tile to keep. */
static bool open_plane(mg_tiled_map *map, const mg_tiled_layer *layer)
{
    mg_import *import = map->import;
    map->kept.is_open = true;
    map->kept.layer = find_layer(map, import->glossary.pack->room_art, layer);
    if (map->kept.layer == MG_END_OF_PILE)
        return true;
    mg_painted_plane *plane = MG_ZEROED(&import->kept, mg_painted_plane, 1);
    if (!plane)
        return mg_fault_no_memory(import->glossary.faults);
    map->kept.cells = plane->cells = take_plane(import);
    *map->next_plane = plane;
    map->next_plane = &plane->next;
    return plane->cells;
}

bool mg_keep_layer_tile(mg_tiled_map *map, const mg_tiled_layer *layer, const mg_tiled_tile_use *use,
                        int32_t cell)
{
    mg_painted_tile tile = layer->opacity > 0 ? picture_of(map, use) : no_tile;
    if (tile.layer != MG_END_OF_PILE && (map->kept.is_open || open_plane(map, layer)) && map->kept.cells)
        map->kept.cells[cell] = (mg_painted_tile){tile.tile, tile.transform, map->kept.layer};
    return !map->import->glossary.faults->fatal;
}

bool mg_keep_entity_tile(mg_tiled_map *map, const mg_tiled_tile_use *use, int32_t cell)
{
    mg_drawing *drawing = &map->import->sketch->drawing;
    mg_tiled_tile_use upright = *use;
    upright.gid &= ~(uint32_t)FLIPPED_DIAGONALLY; /* An object cannot have that. */
    mg_painted_tile tile = picture_of(map, &upright);
    if (tile.layer != MG_END_OF_PILE && !drawing->entity_tiles)
        drawing->entity_tiles = take_plane(map->import);
    if (drawing->entity_tiles)
        drawing->entity_tiles[cell] = tile;
    return !map->import->glossary.faults->fatal;
}
