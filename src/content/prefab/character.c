#include "content/prefab/character.h"

#include <stdbool.h>
#include <utf8proc.h>

enum { FIRST_NON_ASCII = 0x80 };

static int32_t next_code_point(const char **at, const char *end)
{
    if (*at == end)
        return MG_CHARACTER_END;
    int32_t code = 0;
    utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)*at, end - *at, &code);
    if (length < 1)
        return MG_CHARACTER_INVALID;
    *at += length;
    return code;
}

/* Replaces `letter` by its composition with `accent`, if there is one. */
static bool compose(int32_t *letter, int32_t accent)
{
    int32_t pair[] = {*letter, accent};
    if (accent < FIRST_NON_ASCII ||
        utf8proc_normalize_utf32(pair, 2, UTF8PROC_COMPOSE | UTF8PROC_STABLE) != 1)
        return false;
    *letter = pair[0];
    return true;
}

int32_t mg_character_next(const char **at, const char *end)
{
    int32_t character = next_code_point(at, end);
    while (character >= FIRST_NON_ASCII && utf8proc_get_property(character)->ignorable)
        character = next_code_point(at, end);
    if (character < 0)
        return character;
    if (character == '\r') {
        *at += *at < end && **at == '\n';
        return '\n';
    }
    if (character >= FIRST_NON_ASCII && utf8proc_category(character) == UTF8PROC_CATEGORY_ZS)
        return ' ';
    for (const char *ahead = *at; compose(&character, next_code_point(&ahead, end));)
        *at = ahead;
    return character;
}

mg_glyph mg_character_glyph(int32_t character)
{
    mg_glyph glyph = {0};
    utf8proc_encode_char(character, (utf8proc_uint8_t *)glyph.text);
    return glyph;
}
