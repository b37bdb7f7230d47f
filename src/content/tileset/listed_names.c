/* Names from `tileset.tiles` in pack.json. */
#include "content/tileset/art_draft.h"

#include "content/prefab/rules.h"

enum { MAX_VARIANTS = 256, MAX_BLOCK_SIDE = 16, MAX_BLOCKS = 64, MAX_JOINS = 256 };

static const char *const keys[] = {"default", "blob",  "path", "rules", "block",
                                   "blocks",  "joins", "on",   NULL};

static void *take(const mg_art_draft *draft, size_t count, size_t size)
{
    void *memory = mg_arena_zeroed(draft->section->arena, count, size);
    if (!memory)
        mg_fault_no_memory(draft->section->faults);
    return memory;
}

static bool refuse_tile(const mg_art_draft *draft, const mg_node *node, int32_t tile)
{
    return mg_node_fault(node, MG_INVALID, "there is no tile %d; at %d pixels a tile, %s has 0 to %d", tile,
                         draft->art->tile_size, draft->file, draft->art->tile_count - 1);
}

static bool read_tiles(const mg_art_draft *draft, const mg_node *list, uint16_t *tiles)
{
    for (size_t i = 0; i < mg_node_length(list); i++) {
        mg_node item = mg_node_item(list, i);
        int32_t tile = -1;
        if (!mg_node_integer(&item, 0, INT32_MAX, &tile))
            return false;
        if (tile < 0)
            return mg_node_fault(&item, MG_INVALID, "expected the number of a tile");
        if (tile >= draft->art->tile_count)
            return refuse_tile(draft, &item, tile);
        tiles[i] = (uint16_t)tile;
    }
    return true;
}

static bool read_choice(const mg_art_draft *draft, const mg_node *list, mg_choice *choice)
{
    size_t count = mg_node_length(list);
    if (count == 0)
        return mg_node_fault(list, MG_INVALID, "expected the number of a tile, or a list to pick from");
    uint16_t *tiles =
        mg_node_has_at_most(list, count, MAX_VARIANTS, "variants") ? take(draft, count, sizeof *tiles) : NULL;
    *choice = (mg_choice){tiles, (unsigned)count};
    return tiles && read_tiles(draft, list, tiles);
}

/* One number is the first of a run. */
static bool read_run(const mg_art_draft *draft, const mg_node *first, unsigned count, mg_choice *pieces)
{
    uint16_t *tiles = take(draft, count, sizeof *tiles);
    if (!tiles || !read_tiles(draft, first, tiles))
        return false;
    if (tiles[0] + (int32_t)count > draft->art->tile_count)
        return refuse_tile(draft, first, tiles[0] + (int32_t)count - 1);
    for (unsigned i = 0; i < count; i++) {
        tiles[i] = (uint16_t)(tiles[0] + i);
        pieces[i] = (mg_choice){&tiles[i], 1};
    }
    return true;
}

static bool read_pieces(const mg_art_draft *draft, const mg_node *node, unsigned count, mg_own_look *look)
{
    if (!node->value)
        return true;
    if (look->pieces)
        return mg_node_fault(node, MG_INVALID, "give a blob or a path, not both");
    mg_choice *pieces = take(draft, count, sizeof *pieces);
    if (!pieces)
        return false;
    look->pieces = pieces;
    look->piece_count = count;
    if (!json_is_array(node->value))
        return read_run(draft, node, count, pieces);
    if (mg_node_length(node) != count)
        return mg_node_fault(node, MG_INVALID,
                             "expected %u pieces, not %zu; or the number of the first, if they follow it",
                             count, mg_node_length(node));
    for (unsigned i = 0; i < count; i++) {
        mg_node item = mg_node_item(node, i);
        if (!read_choice(draft, &item, &pieces[i]))
            return false;
    }
    return true;
}

static bool read_block(const mg_art_draft *draft, const mg_node *rows, mg_own_block *block)
{
    size_t height = json_array_size(rows->value), width = json_array_size(json_array_get(rows->value, 0));
    if (width == 0)
        return mg_node_fault(rows, MG_INVALID, "expected rows of tiles, such as [[0, 1], [8, 9]]");
    if (!mg_node_has_at_most(rows, width > height ? width : height, MAX_BLOCK_SIDE, "tiles a side"))
        return false;
    uint16_t *tiles = take(draft, width * height, sizeof *tiles);
    *block = (mg_own_block){(int32_t)width, (int32_t)height, tiles};
    for (size_t y = 0; tiles && y < height; y++) {
        mg_node row = mg_node_item(rows, y);
        if (mg_node_length(&row) != width)
            return mg_node_fault(&row, MG_INVALID, "%zu tiles, where the first row has %zu",
                                 mg_node_length(&row), width);
        if (!read_tiles(draft, &row, tiles + y * width))
            return false;
    }
    return tiles;
}

static bool read_blocks(const mg_art_draft *draft, const mg_node *node, mg_own_look *look)
{
    mg_node one = mg_node_member(node, "block"), more = mg_node_member(node, "blocks");
    size_t count = mg_node_length(&more);
    if (count == 0 && !one.value)
        return true;
    mg_own_block *blocks = mg_node_has_at_most(&more, count, MAX_BLOCKS, "blocks")
                               ? take(draft, count + 1, sizeof *blocks)
                               : NULL;
    look->blocks = blocks;
    look->block_count = count + (one.value != NULL);
    for (size_t i = 0; blocks && i < look->block_count; i++) {
        mg_node item = i < count ? mg_node_item(&more, i) : one;
        if (!read_block(draft, &item, &blocks[i]))
            return false;
    }
    return blocks;
}

/* The world's windows know only so many cells beyond their edge. */
static bool looks_too_far(const mg_rule_tile *tile)
{
    uint64_t known = 0, tested = 0;
    for (int32_t y = -MG_BORDER; y <= MG_BORDER; y++)
        for (int32_t x = -MG_BORDER; x <= MG_BORDER; x++)
            known |= mg_far_bit(x, y);
    for (size_t i = 0; i < tile->rule_count; i++)
        tested |= tile->rules[i].tested.far;
    return tested & ~known;
}

/* They are read as the rules of one tile, whose name is their key. */
static bool read_rules(const mg_art_draft *draft, const mg_node *node, mg_own_look *look)
{
    mg_node list = mg_node_member(node, "rules"), holder = *node;
    if (!list.value)
        return true;
    if (!json_is_array(list.value))
        return mg_node_fault(&list, MG_INVALID, "expected a list of rules");
    holder.value = json_pack("{s:O}", list.key, list.value);
    if (!holder.value)
        return mg_fault_no_memory(draft->section->faults);
    const mg_rules *rules = mg_rules_read(&holder, NULL, draft->section->arena);
    json_decref(holder.value);
    if (!rules)
        return false;
    look->rules = rules->tiles;
    if (mg_rules_highest_sprite(rules) >= draft->art->tile_count)
        return refuse_tile(draft, &list, mg_rules_highest_sprite(rules));
    return !looks_too_far(look->rules) ||
           mg_node_fault(&list, MG_INVALID, "a tileset's rules look at most %d cells away", MG_BORDER);
}

static bool read_neighbours(const mg_art_draft *draft, const mg_node *node, mg_own_look *look)
{
    mg_node on = mg_node_member(node, "on"), list = mg_node_member(node, "joins");
    if (on.value && !mg_node_name(&on, draft->section->arena, &look->on))
        return false;
    if (!list.value)
        return true;
    look->join_count = mg_node_length(&list);
    const char **joins = mg_node_has_at_most(&list, look->join_count, MAX_JOINS, "names")
                             ? take(draft, look->join_count, sizeof *joins)
                             : NULL;
    look->joins = joins;
    for (size_t i = 0; joins && i < look->join_count; i++) {
        mg_node item = mg_node_item(&list, i);
        if (!mg_node_name(&item, draft->section->arena, &joins[i]))
            return false;
    }
    return joins;
}

/* With only `joins` or `on`, it keeps the tiles that a Tiled tileset gave the name. */
static bool read_look(const mg_art_draft *draft, const mg_node *node, mg_own_look *look)
{
    mg_own_look read = {.name = look->name};
    mg_node plain = json_is_object(node->value) ? mg_node_member(node, "default") : *node;
    mg_node blob = mg_node_member(node, "blob"), path = mg_node_member(node, "path");
    if ((json_is_object(node->value) && !mg_node_is_object(node, keys)) ||
        (plain.value && !read_choice(draft, &plain, &read.plain)) ||
        !read_pieces(draft, &blob, MG_BLOB_COUNT, &read) ||
        !read_pieces(draft, &path, MG_LINK_COUNT, &read) || !read_rules(draft, node, &read) ||
        !read_blocks(draft, node, &read))
        return false;
    if (read.pieces && !read.plain.count)
        read.plain = read.pieces[read.piece_count - 1];
    if (read.plain.count || read.rules || read.blocks)
        *look = read;
    else if (!look->plain.count)
        return mg_node_fault(
            node, MG_INVALID,
            "needs a tile: a number, a list, or one of default, blob, path, rules and block");
    return read_neighbours(draft, node, look);
}

bool mg_name_listed_tiles(mg_art_draft *draft, const mg_node *tiles)
{
    if (tiles->value && !json_is_object(tiles->value))
        return mg_node_fault(tiles, MG_INVALID,
                             "expected names and their tiles, such as {\"wall\": 0, \"floor\": [1, 2]}");
    bool done = true;
    for (mg_node member = {0};
         tiles->value && !mg_faults_enough(draft->section->faults) && mg_node_next_member(tiles, &member);) {
        mg_node key = member;
        key.value = json_string_nocheck(member.key);
        const char *name = NULL;
        bool is_name = key.value ? mg_node_name(&key, draft->section->scratch, &name)
                                 : mg_fault_no_memory(draft->section->faults);
        json_decref(key.value);
        mg_own_look *look = is_name ? mg_draft_look(draft, name) : NULL;
        done &= look && read_look(draft, &member, look);
    }
    return done;
}
