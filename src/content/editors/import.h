/* Reads the files of other editors as drawings. All of a pack's are read before any becomes a prefab, since
 * the names in them may add to its legend. */
#pragma once

#include "content/editors/element.h"
#include "content/editors/glossary.h"
#include "content/files/files.h"
#include "content/prefab/drawing.h"

/* Work is counted in cells painted, and in bytes of the files that are parsed. */
enum { MG_IMPORT_MAX_WORK = 1 << 27, MG_IMPORT_MAX_ITEMS = 1 << 18 };

/* One map, level or image. */
typedef struct mg_sketch {
    const char *name;
    mg_drawing drawing;
    struct mg_sketch *next; /* In the same file. */
} mg_sketch;

/* What is known of one file of a pack. */
typedef struct {
    bool was_read, was_parsed;
    const char *name; /* Once it is parsed. */
    mg_sketch *sketches;
    mg_element root;                  /* Of a tileset or a template, which many maps may share. */
    struct mg_tile_table *tile_table; /* Of a tileset. */
    struct mg_cutting *cuttings;      /* Of an image. */
} mg_imported;

typedef struct mg_import_folder {
    const mg_pack_files *files;
    mg_imported *imported;
    struct mg_import_folder *next;
} mg_import_folder;

/* Begin with the glossary's pack, arena and faults, perhaps a `sheet_arena`, and all else zero. */
typedef struct {
    mg_glossary glossary;
    mg_arena kept, scratch; /* Until it is freed, and for one file. */
    mg_arena *sheet_arena;  /* For the pixels of the rooms' tiles, until the pack is read. NULL keeps none. */
    json_t *shared_documents;
    mg_import_folder *folders, *folder;
    mg_sketch *sketch; /* The one being painted. */
    mg_sketch **last;  /* Where the file being read puts its next. */
    int64_t work, items, cells, sketch_count;
} mg_import;

/* The sketches of a file, which is read only once. NULL after a fault, or if `may_be_other` and it is JSON
 * but no map. */
mg_sketch *mg_import_file(mg_import *import, const mg_pack_files *files, size_t index, bool may_be_other);
/* Completes the legend, and puts its characters in the sketches. False if memory runs out. */
bool mg_import_close(mg_import *import);
void mg_import_free(mg_import *import);

/* The rest is for the readers. Each returns false or NULL after a fault. */

bool mg_read_tiled_map(mg_import *import, const mg_element *root);
bool mg_read_ldtk(mg_import *import, const mg_element *root);
bool mg_read_pixels(mg_import *import, const mg_asset *file);

bool mg_import_spend(mg_import *import, int64_t work);
/* Counts a layer, an object or a name, each of which costs a search of the legend. */
bool mg_import_count_item(mg_import *import);
/* Tells `mapgen check` of something that is legal, but may not be meant. */
void mg_import_warn(const mg_import *import, const char *format, ...) MG_PRINTF(2, 3);
/* A drawing in which nothing is painted yet. `part` names it within the file, or is NULL. */
mg_drawing *mg_import_begin(mg_import *import, const char *part, int64_t width, int64_t height);
/* A file that the file `from` refers to, parsed once and kept. */
mg_imported *mg_import_shared(mg_import *import, const char *from, const char *path);
/* Parses, for one use, a file that the one being read refers to. */
bool mg_import_visit(mg_import *import, const char *path,
                     bool (*visit)(void *context, const mg_element *root), void *context);
