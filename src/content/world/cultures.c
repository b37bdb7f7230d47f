#include "content/world/cultures.h"

#include "base/numbers.h"
#include "base/param.h"
#include "content/prefab/character.h"
#include "content/world/content.h"
#include "content/world/naming.h"

#include <string.h>

enum { MAX_WORDS = 4096, MAX_AVOIDED = 256, MAX_NOUNS = 256, MAX_WEIGHT = 10000, FEW_EXAMPLES = 10 };

static const char *const keys[] = {"name", "parts", "smooth", "examples", "avoid", "weight", NULL};

static void read_parts(const mg_node *parts, mg_arena *arena, mg_culture *culture)
{
    size_t count = mg_node_length(parts);
    if (!mg_node_has_at_most(parts, count, MG_MAX_NAME_PARTS, "parts"))
        return;
    if (count == 0)
        mg_node_fault(parts, MG_INVALID, "the list is empty");
    for (size_t i = 0; i < count; i++) {
        mg_node list = mg_node_item(parts, i);
        if (!json_is_array(list.value) || json_array_size(list.value) == 0) {
            mg_node_fault(&list, MG_INVALID,
                          "expected a list of words, as in [[\"Ash\", \"Oak\"], [\"by\", \"ton\"]]");
            return;
        }
        mg_words_read(&list, MAX_WORDS, MG_PLACE_NAME_SIZE - 1, arena,
                      &culture->parts[culture->part_count++]);
    }
}

static int32_t add_example(const char *example, int32_t *letters, mg_culture *culture)
{
    const char *end = example + strlen(example);
    int32_t length = 0;
    for (int32_t letter; (letter = mg_character_next(&example, end)) > 0; length++)
        letters[culture->letter_count++] = letter;
    if (length > 0)
        letters[culture->letter_count++] = 0;
    return length;
}

static void read_examples(const mg_section *section, const mg_node *list, mg_culture *culture)
{
    mg_words examples;
    if (!mg_words_read(list, MAX_WORDS, MG_PLACE_NAME_SIZE - 1, section->scratch, &examples))
        return;
    size_t size = 1;
    for (size_t i = 0; i < examples.count; i++)
        size += strlen(examples.items[i]) + 1;
    int32_t *letters = MG_ZEROED(section->arena, int32_t, size);
    if (!letters) {
        mg_fault_no_memory(section->faults);
        return;
    }
    culture->letters = letters;
    culture->letter_count = 1;
    culture->shortest = INT32_MAX;
    for (size_t i = 0; i < examples.count; i++) {
        int32_t length = add_example(examples.items[i], letters, culture);
        culture->shortest = length ? MG_MIN(culture->shortest, length) : culture->shortest;
        culture->longest = MG_MAX(culture->longest, length);
    }
    if (culture->longest == 0)
        mg_node_fault(list, MG_INVALID, "the list is empty");
    else if (examples.count < FEW_EXAMPLES)
        mg_node_warning(list, "so few examples give few names; 30 or more give thousands");
}

static void read_avoided(const mg_section *section, const mg_node *list, mg_culture *culture)
{
    if (!mg_words_read(list, MAX_AVOIDED, MG_PLACE_NAME_SIZE - 1, section->arena, &culture->avoided))
        return;
    for (size_t i = 0; i < culture->avoided.count; i++) {
        char folded[MG_FOLDED_SIZE];
        mg_fold_text(culture->avoided.items[i], folded);
        culture->avoided.items[i] = mg_arena_text(section->arena, folded);
        mg_node item = mg_node_item(list, i);
        if (!culture->avoided.items[i])
            mg_fault_no_memory(section->faults);
        else if (!folded[0])
            mg_node_fault(&item, MG_INVALID, "an empty word would rule out every name");
    }
}

static bool read_culture(const mg_section *section, mg_nodes entries, size_t index, mg_culture *culture)
{
    const mg_node *entry = &entries.items[index];
    size_t faults_before = section->faults->count;
    *culture = (mg_culture){.weight = MG_DECIMAL_ONE};
    if (!mg_entry_open_once(section, entries, index, keys, &culture->name))
        return false;
    culture->stream = mg_entry_stream("names", culture->name);
    mg_node parts = mg_node_member(entry, "parts");
    mg_node smooth = mg_node_member(entry, "smooth");
    mg_node examples = mg_node_member(entry, "examples");
    mg_node avoid = mg_node_member(entry, "avoid");
    mg_node weight = mg_node_member(entry, "weight");
    if (!parts.value == !examples.value)
        return mg_node_fault(entry, MG_INVALID, "needs either parts or examples");
    if (parts.value)
        read_parts(&parts, section->arena, culture);
    else
        read_examples(section, &examples, culture);
    if (smooth.value && !parts.value)
        mg_node_fault(&smooth, MG_INVALID, "only a culture with parts has this");
    mg_node_boolean(&smooth, &culture->smooth);
    mg_node_thousandths(&weight, MAX_WEIGHT, &culture->weight);
    read_avoided(section, &avoid, culture);
    if (section->faults->count > faults_before)
        return false;
    return mg_find_fallback(culture) ||
           mg_node_fault(entry, MG_INVALID,
                         "its names are all empty, offensive, avoided or longer than %d bytes",
                         MG_PLACE_NAME_SIZE - 1);
}

void mg_cultures_read(const mg_section *section)
{
    size_t faults_before = section->faults->count;
    mg_nodes entries = mg_section_entries(section, "name", MG_MAX_CULTURES);
    mg_content *content = section->pack->world;
    mg_culture *cultures = MG_TAKE(section->arena, mg_culture, entries.count);
    if (!cultures) {
        mg_fault_no_memory(section->faults);
        return;
    }
    content->cultures = cultures;
    int32_t heaviest = 0;
    for (size_t i = 0; i < entries.count && !mg_faults_enough(section->faults); i++)
        if (read_culture(section, entries, i, &cultures[content->culture_count]) &&
            cultures[content->culture_count++].weight > heaviest)
            heaviest = cultures[content->culture_count - 1].weight;
    if (heaviest == 0 && section->faults->count == faults_before)
        mg_node_fault(&section->manifests.items[section->manifests.count - 1], MG_INVALID,
                      "a world needs a culture in world.names whose weight is above 0");
}

bool mg_nouns_read(const mg_node *list, mg_arena *arena, mg_words *nouns)
{
    return mg_words_read(list, MAX_NOUNS, MG_NOUN_MAX_BYTES, arena, nouns);
}
