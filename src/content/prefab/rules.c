/* Reads and compiles RuleTile rules. */
#include "content/prefab/rules.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "base/random.h"
#include "content/prefab/legend.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { NEIGHBOURS = 8, MAX_TRANSFORMS = 8, MAX_SPRITES = 256, MAX_TILES = 256 };

const mg_point mg_near_offsets[NEIGHBOURS] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                              {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};
static const char *const compass[NEIGHBOURS] = {"n", "ne", "e", "se", "s", "sw", "w", "nw"};
/* Unity lists neighbours in reading order: NW N NE W E SW S SE. */
static const uint8_t reading_order[NEIGHBOURS] = {7, 0, 1, 6, 2, 5, 4, 3};

enum { ANY, THIS, NOT_THIS }; /* Unity's numbers. */
static const char *const conditions[] = {"any", "this", "not_this", NULL};

static const char *const symmetry_names[] = {"fixed",     "rotated",        "mirror_x", "mirror_y",
                                             "mirror_xy", "rotated_mirror", NULL};
static const struct {
    int count;
    uint8_t transforms[MAX_TRANSFORMS];
} symmetries[] = {
    {1, {0}},
    {4, {0, 1, 2, 3}},
    {2, {0, MG_FLIP_X}},
    {2, {0, MG_FLIP_Y}},
    {4, {0, MG_FLIP_X | MG_FLIP_Y, MG_FLIP_X, MG_FLIP_Y}},
    {8, {0, MG_FLIP_X, 1, 1 | MG_FLIP_X, 2, 2 | MG_FLIP_X, 3, 3 | MG_FLIP_X}},
};

static const char *const tile_keys[] = {"rules", "default", "joins", NULL};
static const char *const rule_keys[] = {"neighbors", "sprite", "transform", NULL};

/* What a rule asks of each cell that it reaches, by y and x. */
typedef struct {
    uint8_t at[2 * MG_RULES_REACH + 1][2 * MG_RULES_REACH + 1];
} pattern;

typedef struct {
    mg_arena *arena;
    mg_faults *faults;
    const mg_legend *legend;
    size_t rules_read;
} compiler;

static void read_condition(const mg_node *node, mg_point offset, pattern *wanted)
{
    int32_t number = ANY;
    int word = ANY;
    if (json_is_boolean(node->value))
        number = json_is_true(node->value) ? THIS : NOT_THIS;
    else if (json_is_number(node->value))
        mg_node_integer(node, ANY, NOT_THIS, &number);
    else if (mg_node_choice(node, conditions, &word))
        number = word;
    uint8_t *cell = &wanted->at[offset.y + MG_RULES_REACH][offset.x + MG_RULES_REACH];
    if (*cell != ANY)
        mg_node_fault(node, MG_INVALID, "this neighbor is given twice");
    *cell = (uint8_t)number;
}

static bool read_offset(const mg_node *member, mg_point *offset)
{
    for (int i = 0; i < NEIGHBOURS; i++) {
        *offset = mg_near_offsets[i];
        if (strcasecmp(member->key, compass[i]) == 0)
            return true;
    }
    char *comma = NULL;
    char *end = NULL;
    long x = strtol(member->key, &comma, 10);
    long y = comma > member->key && *comma == ',' ? strtol(comma + 1, &end, 10) : 0;
    if (!end || end == comma + 1 || *end || (x == 0 && y == 0) || MG_MIN(x, y) < -MG_RULES_REACH ||
        MG_MAX(x, y) > MG_RULES_REACH)
        return mg_node_fault(member, MG_INVALID,
                             "expected n, ne, e, se, s, sw, w, nw, or \"x,y\" up to %d cells east and south",
                             MG_RULES_REACH);
    *offset = (mg_point){(int32_t)x, (int32_t)y};
    return true;
}

static void read_pattern(const mg_node *node, pattern *wanted)
{
    if (json_array_size(node->value) == NEIGHBOURS) {
        for (size_t i = 0; i < NEIGHBOURS; i++) {
            mg_node item = mg_node_item(node, i);
            read_condition(&item, mg_near_offsets[reading_order[i]], wanted);
        }
        return;
    }
    if (node->value && !json_is_object(node->value))
        mg_node_fault(node, MG_INVALID, "expected an object such as {\"n\": \"this\"}, or a list of eight");
    mg_point offset;
    for (mg_node member = {0}; mg_node_next_member(node, &member);)
        if (read_offset(&member, &offset))
            read_condition(&member, offset, wanted);
}

static void read_sprites(compiler *c, const mg_node *list, mg_rule *rule)
{
    size_t count = mg_node_length(list);
    if (!mg_node_has_at_most(list, count, MAX_SPRITES, "sprites"))
        return;
    int32_t *sprites = MG_TAKE(c->arena, int32_t, count + 1);
    if (!sprites) {
        mg_fault_no_memory(c->faults);
        return;
    }
    sprites[0] = MG_NO_SPRITE;
    for (size_t i = 0; i < count; i++) {
        mg_node item = mg_node_item(list, i);
        sprites[i] = MG_NO_SPRITE;
        mg_node_integer(&item, MG_NO_SPRITE, INT32_MAX, &sprites[i]);
    }
    rule->sprites = sprites;
    rule->sprite_count = (int32_t)MG_MAX(count, 1);
}

static void include_cell(mg_surroundings *set, mg_point offset)
{
    for (int i = 0; i < NEIGHBOURS; i++) {
        if (offset.x == mg_near_offsets[i].x && offset.y == mg_near_offsets[i].y) {
            set->near |= (uint8_t)(1 << i);
            return;
        }
    }
    set->far |= mg_far_bit(offset.x, offset.y);
}

static void add_rule(mg_rule_tile *tile, mg_rule rule, const pattern *wanted)
{
    for (int32_t y = -MG_RULES_REACH; y <= MG_RULES_REACH; y++) {
        for (int32_t x = -MG_RULES_REACH; x <= MG_RULES_REACH; x++) {
            uint8_t condition = wanted->at[y + MG_RULES_REACH][x + MG_RULES_REACH];
            mg_point offset = mg_transform_offset((mg_point){x, y}, rule.transform);
            if (condition != ANY)
                include_cell(&rule.tested, offset);
            if (condition == THIS)
                include_cell(&rule.same, offset);
        }
    }
    uint16_t index = (uint16_t)tile->rule_count++;
    tile->rules[index] = rule;
    if (rule.tested.far) {
        tile->far[tile->far_count++] = index;
        return;
    }
    for (unsigned mask = 0; mask < MG_NEAR_MASKS; mask++)
        if ((mask & rule.tested.near) == rule.same.near)
            tile->first_near[mask] = MG_MIN(tile->first_near[mask], index);
}

static void read_rule(compiler *c, const mg_node *node, mg_rule_tile *tile)
{
    if (!mg_node_is_object(node, rule_keys))
        return;
    mg_node neighbors = mg_node_member(node, "neighbors");
    mg_node sprite = mg_node_member(node, "sprite");
    mg_node transform = mg_node_member(node, "transform");
    mg_rule rule = {0};
    pattern wanted = {0};
    int symmetry = 0;
    read_pattern(&neighbors, &wanted);
    if (mg_node_length(&sprite) == 0)
        mg_node_fault(node, MG_INVALID, "needs a sprite: an index, or a list to pick from");
    read_sprites(c, &sprite, &rule);
    mg_node_choice(&transform, symmetry_names, &symmetry);
    for (int i = 0; i < symmetries[symmetry].count; i++) {
        rule.transform = symmetries[symmetry].transforms[i];
        add_rule(tile, rule, &wanted);
    }
}

static void read_tile_name(compiler *c, const mg_node *node, const char **name)
{
    if (mg_node_name(node, c->arena, name) && c->legend && mg_legend_find(c->legend, *name) < 0)
        mg_node_fault(node, MG_INVALID, "no tile in the legend is named \"%s\"", *name);
}

static void read_joins(compiler *c, const mg_node *list, mg_rule_tile *tile)
{
    if (!list->value || !mg_node_has_at_most(list, mg_node_length(list), MAX_TILES, "tiles"))
        return;
    tile->joins = MG_TAKE(c->arena, const char *, mg_node_length(list));
    if (!tile->joins) {
        mg_fault_no_memory(c->faults);
        return;
    }
    for (; tile->join_count < mg_node_length(list); tile->join_count++) {
        mg_node item = mg_node_item(list, tile->join_count);
        read_tile_name(c, &item, &tile->joins[tile->join_count]);
    }
}

static void read_tile(compiler *c, const mg_node *node, mg_rule_tile *tile)
{
    mg_node name = *node;
    name.value = json_string_nocheck(node->key);
    if (name.value)
        read_tile_name(c, &name, &tile->tile);
    else
        mg_fault_no_memory(c->faults);
    json_decref(name.value);

    /* A bare list is short for {"rules": [...]}. */
    if (!json_is_array(node->value) && !mg_node_is_object(node, tile_keys))
        return;
    mg_node list = json_is_array(node->value) ? *node : mg_node_member(node, "rules");
    mg_node joins = mg_node_member(node, "joins");
    mg_node fallback = mg_node_member(node, "default");
    size_t count = mg_node_length(&list);
    c->rules_read += count;
    if (!mg_node_has_at_most(&list, c->rules_read, MG_RULES_MAX, "rules"))
        return;
    tile->rules = MG_TAKE(c->arena, mg_rule, count * MAX_TRANSFORMS + 1);
    tile->far = MG_TAKE(c->arena, uint16_t, count * MAX_TRANSFORMS);
    if (!tile->rules || !tile->far) {
        mg_fault_no_memory(c->faults);
        return;
    }
    memset(tile->first_near, UINT8_MAX, sizeof tile->first_near);
    read_joins(c, &joins, tile);

    size_t far_rules = 0;
    for (size_t i = 0; i < count; i++) {
        mg_node item = mg_node_item(&list, i);
        size_t before = tile->far_count;
        read_rule(c, &item, tile);
        far_rules += tile->far_count > before;
    }
    mg_node_has_at_most(&list, far_rules, MG_RULES_MAX_FAR, "rules that look beyond the eight neighbors");
    mg_rule otherwise = {0};
    read_sprites(c, &fallback, &otherwise);
    add_rule(tile, otherwise, &(pattern){0});
}

static uint64_t hash_tile(const mg_rule_tile *tile)
{
    uint64_t hash = mg_hash(tile->tile, strlen(tile->tile), tile->joins != NULL);
    for (size_t i = 0; tile->joins && i < tile->join_count; i++)
        hash = mg_hash(tile->joins[i], strlen(tile->joins[i]), hash);
    for (const mg_rule *rule = tile->rules; rule < tile->rules + tile->rule_count; rule++) {
        uint64_t fields[] = {rule->tested.near, rule->tested.far, rule->same.near,
                             rule->same.far,    rule->transform,  (uint64_t)rule->sprite_count};
        for (size_t i = 0; i < MG_COUNT(fields); i++)
            hash = mg_salt(hash, fields[i]);
        for (int32_t i = 0; i < rule->sprite_count; i++)
            hash = mg_salt(hash, (uint64_t)rule->sprites[i]);
    }
    return hash;
}

const mg_rules *mg_rules_read(const mg_node *node, const mg_legend *legend, mg_arena *arena)
{
    compiler c = {.arena = arena, .faults = node->document->faults, .legend = legend};
    size_t faults_before = c.faults->count;
    size_t count = json_object_size(node->value);
    if (!json_is_object(node->value)) {
        mg_node_fault(node, MG_INVALID,
                      "expected an object such as {\"wall\": {\"default\": 0, \"rules\": []}}");
        return NULL;
    }
    if (!mg_node_has_at_most(node, count, MAX_TILES, "tiles"))
        return NULL;
    mg_rules *rules = MG_ZEROED(arena, mg_rules, 1);
    mg_rule_tile *tiles = MG_ZEROED(arena, mg_rule_tile, count);
    if (!rules || !tiles) {
        mg_fault_no_memory(c.faults);
        return NULL;
    }
    rules->tiles = tiles;
    rules->of_a_pack = legend;
    for (mg_node member = {0}; mg_node_next_member(node, &member);) {
        if (mg_node_member(node, member.key).key != member.key)
            mg_node_fault(&member, MG_INVALID, "given twice");
        read_tile(&c, &member, &tiles[rules->count++]);
    }
    if (c.faults->count > faults_before || mg_faults_enough(c.faults))
        return NULL;
    for (size_t i = 0; i < rules->count; i++)
        rules->hash += hash_tile(&tiles[i]); /* A sum, because the order of keys means nothing. */
    return rules;
}

mg_status mg_rules_from_json(json_t *value, mg_arena *arena, const mg_rules **rules, mg_error *error)
{
    mg_faults faults = {.error = error};
    mg_document document = {.faults = &faults};
    *rules = mg_rules_read(&(mg_node){.value = value, .document = &document, .key = "rules"}, NULL, arena);
    return faults.status;
}

uint64_t mg_rules_hash(const mg_rules *rules)
{
    return rules->hash;
}
