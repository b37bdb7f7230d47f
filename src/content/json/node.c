#include "content/json/node.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "base/param.h"
#include "base/random.h"
#include "base/spelling.h"
#include "content/json/json_parse.h"
#include "content/prefab/character.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

static const char byte_order_mark[] = "\xEF\xBB\xBF";
/* Keys that any object may carry for its readers' sake, as may those that begin with '_' or '$'. */
static const char *const remarks[] = {"comment", "description", NULL};

static const char *json_text(const mg_asset *file)
{
    const char *text = (const char *)file->bytes;
    size_t length = sizeof byte_order_mark - 1;
    return strncmp(text, byte_order_mark, length) == 0 ? text + length : text;
}

static const char *json_end(const mg_asset *file)
{
    return (const char *)file->bytes + file->size;
}

json_t *mg_document_parse(const mg_document *document)
{
    const mg_asset *file = document->file;
    const char *text = json_text(file);
    json_error_t problem;
    json_t *root = mg_json_parse(text, (size_t)(json_end(file) - text), &problem);
    if (root)
        return root;
    /* Jansson leaves the text empty after most failed allocations. */
    if (!problem.text[0] || json_error_code(&problem) == json_error_out_of_memory) {
        mg_fault_no_memory(document->faults);
        return NULL;
    }
    mg_fault(document->faults, MG_INVALID, "%s:%d:%d: %s%s", file->name, problem.line,
             problem.column > 0 ? problem.column : 1, problem.text,
             mg_json_advice(file->bytes, file->size, &problem));
    return NULL;
}

/* Jansson keeps no positions, but it keeps order: a node's place follows from the tokens before it. Every
 * key, scalar and opening bracket is a token. */
static size_t count_tokens(json_t *value)
{
    size_t count = 1;
    for (size_t i = 0; i < json_array_size(value); i++)
        count += count_tokens(json_array_get(value, i));
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        count += 1 + count_tokens(json_object_iter_value(at));
    return count;
}

/* Before a member's key, or an item. An absent member stands where its object does. */
static size_t tokens_before(const mg_node *node)
{
    if (!node->parent)
        return 0;
    json_t *container = node->parent->value;
    size_t parent = tokens_before(node->parent);
    size_t count = parent + 1 + (node->parent->parent && node->parent->key);
    if (!node->key) {
        for (size_t i = 0; i < node->index; i++)
            count += count_tokens(json_array_get(container, i));
        return count;
    }
    for (void *at = json_object_iter(container); at; at = json_object_iter_next(container, at)) {
        if (strcmp(json_object_iter_key(at), node->key) == 0)
            return count;
        count += 1 + count_tokens(json_object_iter_value(at));
    }
    return parent;
}

/* The text is known to be valid JSON. */
static const char *find_token(const char *at, size_t tokens)
{
    static const char between[] = " \t\r\n,:]}";
    for (at += strspn(at, between); tokens > 0; tokens--, at += strspn(at, between)) {
        if (*at == '"') {
            for (at++; *at != '"'; at++)
                at += *at == '\\';
            at++;
        } else {
            at += *at == '{' || *at == '[' ? 1 : strcspn(at, between);
        }
    }
    return at;
}

static mg_point locate(const mg_node *node)
{
    const char *at = json_text(node->document->file);
    const char *token = find_token(at, tokens_before(node));
    mg_point place = {1, 1};
    for (int32_t character; (character = mg_character_next(&at, token)) >= 0;)
        place = character == '\n' ? (mg_point){1, place.y + 1} : (mg_point){place.x + 1, place.y};
    return place;
}

void mg_node_path(const mg_node *node, mg_error *path)
{
    mg_error before = {""};
    if (node->parent)
        mg_node_path(node->parent, &before);
    if (!node->key)
        mg_error_set(path, "%s[%zu]", before.detail, node->index);
    else if (node->parent && !isalpha((unsigned char)node->key[0]))
        mg_error_set(path, "%s[\"%.*s\"]", before.detail, MG_NAME_MAX_BYTES, node->key);
    else
        mg_error_set(path, "%s%s%.*s", before.detail, before.detail[0] ? "." : "", MG_NAME_MAX_BYTES,
                     node->key);
}

static MG_PRINTF(2, 0) mg_error describe(const mg_node *node, const char *format, va_list arguments)
{
    mg_error reason;
    vsnprintf(reason.detail, sizeof reason.detail, format, arguments);
    mg_error path;
    mg_node_path(node, &path);
    mg_error whole;
    if (!node->document->file) {
        mg_error_set(&whole, "%s: %s", path.detail, reason.detail);
        return whole;
    }
    mg_point place = locate(node);
    mg_error_set(&whole, "%s:%d:%d: %s%s%s", node->document->file->name, place.y, place.x, path.detail,
                 path.detail[0] ? ": " : "", reason.detail);
    return whole;
}

static MG_PRINTF(2, 3) mg_error describe_as(const mg_node *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    mg_error whole = describe(node, format, arguments);
    va_end(arguments);
    return whole;
}

const char *mg_node_place(const mg_node *node, mg_arena *arena)
{
    return mg_arena_text(arena, describe_as(node, "%s", "").detail);
}

bool mg_node_fault(const mg_node *node, mg_status status, const char *format, ...)
{
    mg_faults *faults = node->document->faults;
    if (mg_faults_enough(faults))
        return false;
    va_list arguments;
    va_start(arguments, format);
    mg_error fault = describe(node, format, arguments);
    va_end(arguments);
    return mg_fault(faults, status, "%s", fault.detail);
}

void mg_node_warning(const mg_node *node, const char *format, ...)
{
    const mg_faults *faults = node->document->faults;
    if (!faults->warn || node->document->depth > 0)
        return;
    va_list arguments;
    va_start(arguments, format);
    mg_error warning = describe(node, format, arguments);
    va_end(arguments);
    faults->warn(faults->context, warning.detail);
}

static mg_node child(const mg_node *parent, json_t *value, const char *key, size_t index)
{
    return (mg_node){json_is_null(value) ? NULL : value, parent->document, parent, key, index};
}

bool mg_node_next_member(const mg_node *object, mg_node *member)
{
    void *at = member->key ? json_object_iter_next(object->value, json_object_key_to_iter(member->key))
                           : json_object_iter(object->value);
    if (!at || mg_faults_enough(object->document->faults))
        return false;
    *member = child(object, json_object_iter_value(at), json_object_iter_key(at), 0);
    return true;
}

mg_node mg_node_member(const mg_node *object, const char *key)
{
    for (void *at = json_object_iter(object->value); at; at = json_object_iter_next(object->value, at))
        if (strcasecmp(json_object_iter_key(at), key) == 0)
            return child(object, json_object_iter_value(at), json_object_iter_key(at), 0);
    return child(object, NULL, key, 0);
}

size_t mg_node_length(const mg_node *list)
{
    return json_is_array(list->value) ? json_array_size(list->value) : list->value != NULL;
}

mg_node mg_node_item(const mg_node *list, size_t index)
{
    return json_is_array(list->value) ? child(list, json_array_get(list->value, index), NULL, index) : *list;
}

static int find_key(const char *const *keys, const char *key)
{
    for (int i = 0; keys[i]; i++)
        if (strcasecmp(keys[i], key) == 0)
            return i;
    return -1;
}

bool mg_key_is_remark(const char *key)
{
    return key[0] == '_' || key[0] == '$' || find_key(remarks, key) >= 0;
}

static bool refuse_word(const mg_node *node, const char *complaint, const char *word,
                        const char *const *words)
{
    mg_spelling spelling = {.word = word};
    for (; *words; words++)
        mg_spelling_offer(&spelling, *words);
    return mg_node_fault(node, MG_INVALID, "%s%s; expected one of %s", complaint, spelling.hint,
                         spelling.list);
}

bool mg_node_is_object(const mg_node *node, const char *const *keys)
{
    if (!json_is_object(node->value))
        return mg_node_fault(node, MG_INVALID, "expected an object");
    unsigned seen = 0;
    for (mg_node member = {0}; keys && mg_node_next_member(node, &member);) {
        int found = find_key(keys, member.key);
        if (found >= 0 && (seen >> found & 1))
            mg_node_fault(&member, MG_INVALID, "given twice");
        else if (found >= 0)
            seen |= 1U << found;
        else if (!mg_key_is_remark(member.key))
            refuse_word(&member, "unknown key", member.key, keys);
    }
    return !mg_faults_enough(node->document->faults);
}

bool mg_node_has_at_most(const mg_node *node, size_t count, size_t limit, const char *things)
{
    return count <= limit ||
           mg_node_fault(node, MG_TOO_LARGE, "more than the limit of %zu %s", limit, things);
}

bool mg_node_integer(const mg_node *node, int32_t min, int32_t max, int32_t *value)
{
    if (!node->value)
        return true;
    double number = json_number_value(node->value);
    if (!json_is_number(node->value) || number < min || number > max || number != (int32_t)number)
        return mg_node_fault(node, MG_INVALID, "expected an integer from %d to %d", min, max);
    *value = (int32_t)number;
    return true;
}

bool mg_node_boolean(const mg_node *node, bool *value)
{
    if (node->value && !json_is_boolean(node->value))
        return mg_node_fault(node, MG_INVALID, "expected true or false");
    if (node->value)
        *value = json_is_true(node->value);
    return true;
}

bool mg_node_color(const mg_node *node, int32_t *color)
{
    if (!node->value)
        return true;
    const char *text = json_is_string(node->value) ? json_string_value(node->value) : "";
    text += text[0] == '#';
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits] || (digits != 3 && digits != 6))
        return mg_node_fault(node, MG_INVALID, "expected a color such as \"#b8c480\"");
    *color = (int32_t)strtol(text, NULL, 16);
    if (digits == 3)
        *color = ((*color & 0xf00) << 8 | (*color & 0xf0) << 4 | (*color & 0xf)) * 0x11;
    return true;
}

bool mg_node_range(const mg_node *node, int32_t min, int32_t max, int32_t *low, int32_t *high)
{
    if (!node->value)
        return true;
    if (json_is_array(node->value) ? json_array_size(node->value) != 2 : !json_is_number(node->value))
        return mg_node_fault(node, MG_INVALID, "expected a range, [low, high], of integers from %d to %d",
                             min, max);
    mg_node first = mg_node_item(node, 0);
    mg_node last = mg_node_item(node, 1);
    int32_t from = min;
    int32_t to = max;
    if (!mg_node_integer(&first, min, max, &from) || !mg_node_integer(&last, min, max, &to))
        return false;
    if (from > to)
        return mg_node_fault(node, MG_INVALID, "the low end, %d, is above the high end, %d", from, to);
    *low = from;
    *high = to;
    return true;
}

bool mg_node_thousandths(const mg_node *node, int32_t max, int32_t *value)
{
    if (!node->value)
        return true;
    double number = json_number_value(node->value);
    if (!json_is_number(node->value) || number < 0 || number > max)
        return mg_node_fault(node, MG_INVALID, "expected a number from 0 to %d", max);
    *value = MG_MAX((int32_t)(number * (2 * MG_DECIMAL_ONE) + 1) / 2, number > 0);
    return true;
}

static bool same_word(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, "_-");
        b += strspn(b, "_-");
        if (strncasecmp(a, b, 1) != 0)
            return false;
        if (!*a)
            return true;
    }
}

bool mg_node_choice(const mg_node *node, const char *const *choices, int *index)
{
    if (!node->value)
        return true;
    const char *word = json_is_string(node->value) ? json_string_value(node->value) : "";
    for (int i = 0; choices[i]; i++) {
        if (same_word(choices[i], word)) {
            *index = i;
            return true;
        }
    }
    return refuse_word(node, "unknown value", word, choices);
}

static bool is_printable(const char *text, size_t length)
{
    const char *end = text + length;
    for (int32_t character; (character = mg_character_next(&text, end)) != MG_CHARACTER_END;)
        if (character < 0 || utf8proc_category(character) == UTF8PROC_CATEGORY_CC)
            return false;
    return true;
}

/* NULL if memory runs out. Nearly every name is ASCII, which has nothing to compose. */
static const char *copy_composed(const char *text, mg_arena *arena)
{
    const char *at = text;
    while (*at && isascii(*at))
        at++;
    if (!*at)
        return mg_arena_text(arena, text);
    char *composed = (char *)utf8proc_NFC((const utf8proc_uint8_t *)text);
    const char *copy = composed ? mg_arena_text(arena, composed) : NULL;
    free(composed);
    return copy;
}

bool mg_node_name(const mg_node *node, mg_arena *arena, const char **name)
{
    const char *text = json_string_value(node->value);
    size_t length = json_string_length(node->value);
    if (length < 1 || length > MG_NAME_MAX_BYTES || !is_printable(text, length))
        return mg_node_fault(node, MG_INVALID, "expected a name of 1 to %d bytes of printable text",
                             MG_NAME_MAX_BYTES);
    const char *copy = copy_composed(text, arena);
    if (!copy)
        return mg_fault_no_memory(node->document->faults);
    *name = copy;
    return true;
}

/* Accents count the same whether they are composed or not, as they do in a name. */
static uint64_t hash_string(json_t *value, bool verbatim)
{
    const char *text = json_string_value(value);
    int32_t characters[4 * MG_NAME_MAX_BYTES];
    utf8proc_ssize_t count =
        verbatim ? -1
                 : utf8proc_decompose((const utf8proc_uint8_t *)text, 0, characters, MG_COUNT(characters),
                                      UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE);
    if (count < 0 || (size_t)count > MG_COUNT(characters))
        return mg_hash(text, json_string_length(value), JSON_STRING);
    uint64_t hash = JSON_STRING;
    for (utf8proc_ssize_t i = 0; i < count; i++)
        hash = mg_salt(hash, (uint64_t)characters[i]);
    return hash;
}

/* Inside `properties` a remark is data like any other, and 2.0 is not 2. */
static uint64_t hash_json(json_t *value, bool verbatim)
{
    uint64_t hash = json_typeof(value);
    if (json_is_string(value))
        return hash_string(value, verbatim);
    if (json_is_integer(value) && verbatim)
        return mg_salt(hash, (uint64_t)json_integer_value(value));
    if (json_is_number(value)) {
        double number = json_number_value(value);
        uint64_t bits = 0;
        memcpy(&bits, &number, sizeof bits);
        return mg_salt(JSON_REAL, bits);
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        hash = mg_salt(hash, hash_json(json_array_get(value, i), verbatim));
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        const char *key = json_object_iter_key(at);
        /* A key of one character is a legend's. */
        if (verbatim || !mg_key_is_remark(key) || !key[1])
            hash += mg_hash_text(
                key, hash_json(json_object_iter_value(at), verbatim || strcasecmp(key, "properties") == 0));
    }
    return hash;
}

uint64_t mg_node_hash(const mg_node *node, uint64_t seed)
{
    return mg_salt(seed, hash_json(node->value, false));
}
