/* RuleTile rules. */
#include "packs.h"

#include "base/buffer.h"
#include "base/numbers.h"
#include "content/prefab/rules.h"

#include <string.h>

static mg_status apply(const char *json, uint64_t seed, mg_map *map, mg_error *error)
{
    json_t *value = json_of(json);
    const mg_rules *rules = NULL;
    mg_status status = mg_rules_from_json(value, test_arena(), &rules, error);
    json_decref(value);
    return status == MG_OK ? mg_rules_apply(rules, seed, test_arena(), map, error) : status;
}

/* Of '#', '.' and '+'. */
static mg_map ruled(const char *json, int32_t width, const char *cells, uint64_t seed)
{
    static const char glyphs[] = "#.+";
    mg_map map = {.width = width, .height = (int32_t)strlen(cells) / width, .legend = &mg_dungeon_legend};
    map.tiles = MG_TAKE(test_arena(), uint8_t, strlen(cells));
    for (size_t i = 0; cells[i]; i++)
        map.tiles[i] = (uint8_t)(strchr(glyphs, cells[i]) - glyphs);
    mg_error error;
    ASSERT_OK(apply(json, seed, &map, &error));
    return map;
}

START_TEST(a_corner_turns_clockwise)
{
    static const char *const spellings[] = {
        "{'wall': {'default': 9, 'rules': [{'transform': 'rotated', 'sprite': 4,"
        "'neighbors': {'n': 'not_this', 'w': 'NotThis', 'e': 'this', 's': true, 'se': 'any'}}]}}",
        "{'wall': {'default': 9, 'rules': {'transform': 'Rotated', 'sprite': [4], 'neighbors': "
        "[0,2,0,2,1,0,1,0]}}}",
    };
    for (size_t i = 0; i < MG_COUNT(spellings); i++) {
        mg_map map = ruled(spellings[i], 3, "####.####", 1);
        static const int32_t sprites[] = {4, 9, 4, 9, -1, 9, 4, 9, 4};
        static const uint8_t transforms[] = {0, 0, 1, 0, 0, 0, 3, 0, 2};
        for (size_t cell = 0; cell < MG_COUNT(sprites); cell++)
            EXPECT(map.rule_sprite[cell] == sprites[cell] && map.rule_transform[cell] == transforms[cell],
                   "cell %zu", cell);
    }
}
END_TEST

START_TEST(this_follows_the_legend_unless_joins_is_given)
{
    ck_assert_int_eq(ruled("{'wall': [{'neighbors': {'e': 1}, 'sprite': 1}]}", 2, "#+", 1).rule_sprite[0], 1);
    ck_assert_int_eq(
        ruled("{'wall': {'joins': [], 'rules': [{'neighbors': {'e': 1}, 'sprite': 1}]}}", 2, "#+", 1)
            .rule_sprite[0],
        -1);
    ck_assert_int_eq(
        ruled("{'wall': {'joins': 'floor', 'rules': [{'neighbors': {'e': 1}, 'sprite': 1}]}}", 2, "#.", 1)
            .rule_sprite[0],
        1);
}
END_TEST

START_TEST(variants_depend_on_seed_and_position_alone)
{
    static const char json[] = "{'floor': {'default': [0, 1, 2]}}";
    char cells[601] = "";
    memset(cells, '.', 600);
    mg_map wide = ruled(json, 30, cells, 1);
    mg_map narrow = ruled(json, 20, cells, 1);
    int32_t counts[3] = {0};
    for (int32_t cell = 0; cell < 400; cell++) {
        EXPECT(narrow.rule_sprite[cell] == wide.rule_sprite[cell / 20 * 30 + cell % 20], "cell %d", cell);
        counts[narrow.rule_sprite[cell]]++;
    }
    ck_assert(counts[0] > 100 && counts[1] > 100 && counts[2] > 100);
    ck_assert_mem_ne(wide.rule_sprite, ruled(json, 30, cells, 2).rule_sprite, 600 * sizeof(int32_t));
}
END_TEST

enum { SIDE = 12, RULES = 6, TESTS = 3 };

typedef struct {
    mg_point offsets[TESTS];
    bool same[TESTS];
    int symmetry;
} plain_rule;

static const char *const symmetry_names[] = {"fixed", "rotated", "mirror_x", "mirror_y", "mirror_xy"};
static const uint8_t symmetry_tries[][4] = {{0}, {0, 1, 2, 3}, {0, 4}, {0, 8}, {0, 12, 4, 8}};

static bool plainly_matches(const plain_rule *rule, unsigned transform, const char *cells, int32_t cell)
{
    for (int i = 0; i < TESTS; i++) {
        mg_point offset = mg_transform_offset(rule->offsets[i], transform);
        int32_t x = cell % SIDE + offset.x;
        int32_t y = cell / SIDE + offset.y;
        if ((x >= 0 && y >= 0 && x < SIDE && y < SIDE && cells[y * SIDE + x] == '#') != rule->same[i])
            return false;
    }
    return true;
}

/* The sprite, and the transform in `y`. */
static mg_point plainly_choose(const plain_rule *rules, const char *cells, int32_t cell)
{
    for (int32_t index = 0; index < RULES && cells[cell] == '#'; index++)
        for (int i = 0; i < 4; i++)
            if (plainly_matches(&rules[index], symmetry_tries[rules[index].symmetry][i], cells, cell))
                return (mg_point){index, symmetry_tries[rules[index].symmetry][i]};
    return (mg_point){-1, 0};
}

static void draw_rule(mg_rng *rng, int32_t index, plain_rule *rule, mg_buffer *json)
{
    int32_t reach = mg_rng_percent(rng, 50) ? 1 : MG_RULES_REACH;
    rule->symmetry = mg_rng_below(rng, MG_COUNT(symmetry_names));
    mg_buffer_printf(json, "%s{'sprite': %d, 'transform': '%s', 'neighbors': {", index ? "," : "", index,
                     symmetry_names[rule->symmetry]);
    for (int i = 0; i < TESTS; i++) {
        int32_t x = mg_rng_between(rng, -reach, reach);
        rule->offsets[i] = (mg_point){x == 0 && i == 1 ? reach : x, (i - 1) * reach};
        rule->same[i] = mg_rng_percent(rng, 50);
        mg_buffer_printf(json, "%s'%d,%d': %d", i ? "," : "", rule->offsets[i].x, rule->offsets[i].y,
                         2 - rule->same[i]);
    }
    mg_buffer_text(json, "}}");
}

START_TEST(the_tables_agree_with_trying_each_rule_in_turn)
{
    for (uint64_t seed = 0; seed < 100; seed++) {
        mg_rng rng = mg_rng_for(seed, 0);
        plain_rule rules[RULES];
        mg_buffer json = {0};
        mg_buffer_text(&json, "{'wall': [");
        for (int32_t index = 0; index < RULES; index++)
            draw_rule(&rng, index, &rules[index], &json);
        mg_buffer_add(&json, "]}", 3);
        char cells[SIDE * SIDE + 1] = "";
        for (int32_t cell = 0; cell < SIDE * SIDE; cell++)
            cells[cell] = mg_rng_percent(&rng, 60) ? '#' : '.';
        mg_map map = ruled(json.bytes, SIDE, cells, seed);
        for (int32_t cell = 0; cell < SIDE * SIDE; cell++) {
            mg_point expected = plainly_choose(rules, cells, cell);
            EXPECT(map.rule_sprite[cell] == expected.x && map.rule_transform[cell] == expected.y,
                   "cell %d of %s", cell, json.bytes);
        }
        mg_buffer_free(&json);
    }
}
END_TEST

static void expect_refusal(const char *json, mg_status status, const char *words)
{
    mg_map map = {.width = 1, .height = 1, .legend = &mg_dungeon_legend, .tiles = (uint8_t[]){0}};
    mg_error error;
    ck_assert_int_eq(apply(json, 0, &map, &error), status);
    expect_in(error.detail, words);
}

static void expect_too_many(const char *rule, int count, const char *words)
{
    mg_buffer json = {0};
    for (int i = 0; i < count; i++)
        mg_buffer_printf(&json, "%s%s", i ? "," : "{'wall': [", rule);
    mg_buffer_add(&json, "]}", 3);
    expect_refusal(json.bytes, MG_TOO_LARGE, words);
    mg_buffer_free(&json);
}

START_TEST(bad_rules_are_refused_by_place)
{
    expect_refusal("[]", MG_INVALID, "rules: expected an object");
    expect_refusal("{'wal': []}", MG_INVALID, "did you mean wall?");
    expect_refusal("{'wall': [], 'WALL': []}", MG_INVALID, "given twice");
    expect_refusal("{'wall': [{}]}", MG_INVALID, "rules.wall[0]: needs a sprite");
    expect_refusal("{'wall': [{'sprite': 'a'}]}", MG_INVALID, "rules.wall[0].sprite: expected an integer");
    expect_refusal("{'wall': [{'sprite': 1, 'neighbors': [1]}]}", MG_INVALID, "a list of eight");
    expect_refusal("{'wall': [{'sprite': 1, 'neighbors': {'4,0': 1}}]}", MG_INVALID, "up to 3 cells");
    expect_refusal("{'wall': [{'sprite': 1, 'neighbors': {'n': 1, '0,-1': 2}}]}", MG_INVALID, "given twice");
    expect_too_many("{'sprite': 1}", MG_RULES_MAX + 1, "1024 rules");
    expect_too_many("{'sprite': 1, 'neighbors': {'2,0': 1}}", MG_RULES_MAX_FAR + 1,
                    "64 rules that look beyond");
}
END_TEST

TEST_MAIN(a_corner_turns_clockwise, this_follows_the_legend_unless_joins_is_given,
          variants_depend_on_seed_and_position_alone, the_tables_agree_with_trying_each_rule_in_turn,
          bad_rules_are_refused_by_place)
