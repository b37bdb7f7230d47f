#include "base/digits.h"

#include <stdbool.h>

enum { GROUP = 1000, GROUP_DIGITS = 3, GROUP_SIZE = GROUP_DIGITS + 1 };

/* Each number below GROUP with its zeros and a comma: "000,001,...999,". */
#define UNITS(p) p "0," p "1," p "2," p "3," p "4," p "5," p "6," p "7," p "8," p "9,"
/* clang-format off */
#define TENS(p) UNITS(p "0") UNITS(p "1") UNITS(p "2") UNITS(p "3") UNITS(p "4") \
                UNITS(p "5") UNITS(p "6") UNITS(p "7") UNITS(p "8") UNITS(p "9")
static const char groups[] = TENS("0") TENS("1") TENS("2") TENS("3") TENS("4")
                             TENS("5") TENS("6") TENS("7") TENS("8") TENS("9");
/* clang-format on */

/* These five return the end of the digits, where they leave a comma. */
static inline char *put_first_group(char *at, size_t value)
{
    int zeros = (value < 100) + (value < 10);
    memcpy(at, groups + value * GROUP_SIZE + zeros, GROUP_SIZE);
    return at + GROUP_DIGITS - zeros;
}

static inline char *put_group(char *at, size_t value)
{
    memcpy(at, groups + value * GROUP_SIZE, GROUP_SIZE);
    return at + GROUP_DIGITS;
}

static char *put_groups(char *at, uint64_t value)
{
    uint64_t high = value / GROUP;
    return put_group(high < GROUP ? put_first_group(at, high) : put_groups(at, high), value % GROUP);
}

static inline char *put_unsigned(char *at, uint64_t value)
{
    return value < GROUP ? put_first_group(at, value) : put_groups(at, value);
}

static inline char *put_integer(char *at, int64_t value)
{
    *at = '-';
    return put_unsigned(at + (value < 0), value < 0 ? -(uint64_t)value : (uint64_t)value);
}

char *mg_put_integer(char *at, int64_t value)
{
    return (uint64_t)value < GROUP ? put_first_group(at, (size_t)value) : put_integer(at, value);
}

char *mg_put_unsigned(char *at, uint64_t value)
{
    return put_unsigned(at, value);
}

char *mg_put_hex(char *at, uint64_t value, int digits)
{
    for (int digit = digits; digit-- > 0; value >>= 4)
        at[digit] = "0123456789abcdef"[value & 0xf];
    return at + digits;
}

char *mg_put_int16s(char *at, const int16_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        at = put_integer(at, values[i]) + 1;
    return at;
}

char *mg_put_int32s(char *at, const int32_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        at = put_integer(at, values[i]) + 1;
    return at;
}

mg_snippet mg_number_snippet(uint16_t value)
{
    mg_snippet text = ',', size = 1;
    do {
        text = text << 8 | (mg_snippet)('0' + value % 10);
        size++;
    } while (value /= 10);
    return size << MG_SNIPPET_SIZE_SHIFT | text;
}

mg_snippet mg_text_snippet(const char *text, size_t size)
{
    uint64_t bytes = 0;
    memcpy(&bytes, text, size);
    return (mg_snippet)size << MG_SNIPPET_SIZE_SHIFT | le64toh(bytes);
}

/* Cells are taken a block at a time, because most blocks of a map have only one tile, or only the first ten.
 */
enum { BLOCK = 2 * MG_SNIPPETS_AT_ONCE };
#define EACH_BYTE (UINT64_MAX / UINT8_MAX)

MG_INLINE bool are_alike(const uint8_t *cells)
{
    uint64_t halves[2], same = *cells * EACH_BYTE;
    memcpy(halves, cells, BLOCK);
    return !((halves[0] ^ same) | (halves[1] ^ same));
}

/* The sum carries a byte above 9 into its top bit. */
static bool are_single_digits(const uint8_t *cells)
{
    const uint64_t raise = (INT8_MAX - 9) * EACH_BYTE, top_bits = (INT8_MAX + 1) * EACH_BYTE;
    uint64_t halves[2];
    memcpy(halves, cells, BLOCK);
    return !((halves[0] | halves[1] | (halves[0] + raise) | (halves[1] + raise)) & top_bits);
}

static char *put_single_digits(char *at, const uint8_t *cells)
{
    uint16_t texts[BLOCK];
    MG_SHORT_VECTOR_LOOP
    for (int i = 0; i < BLOCK; i++)
        texts[i] = htole16((uint16_t)(cells[i] + ('0' | ',' << 8)));
    return mg_put_bytes(at, texts, sizeof texts);
}

MG_INLINE char *put_repeated(char *at, mg_snippet snippet)
{
    size_t size = snippet >> MG_SNIPPET_SIZE_SHIFT;
    uint64_t text = (uint32_t)snippet, twice = htole64(text | text << 8 * size);
    for (size_t i = 0; i < BLOCK; i += 2)
        memcpy(at + i * size, &twice, sizeof twice);
    return at + BLOCK * size;
}

MG_INLINE char *put_block(char *at, const uint8_t *cells, const mg_snippet *snippets)
{
    if (are_alike(cells))
        return put_repeated(at, snippets[*cells]);
    for (int first = 0; first < BLOCK; first += MG_SNIPPETS_AT_ONCE) {
        mg_snippet found[MG_SNIPPETS_AT_ONCE];
        for (int i = 0; i < MG_SNIPPETS_AT_ONCE; i++)
            found[i] = snippets[cells[first + i]];
        at = mg_put_snippets(at, found);
    }
    return at;
}

char *mg_put_cells(char *at, const uint8_t *cells, size_t count, const mg_snippet *snippets)
{
    for (; count >= BLOCK; count -= BLOCK, cells += BLOCK)
        at = put_block(at, cells, snippets);
    for (size_t i = 0; i < count; i++)
        at = mg_put_snippet(at, snippets[cells[i]]);
    return at;
}

char *mg_put_uint8s(char *at, const uint8_t *values, size_t count)
{
    uint8_t highest = 0;
    for (size_t i = 0; i < count; i++)
        highest = values[i] > highest ? values[i] : highest;
    mg_snippet snippets[UINT8_MAX + 1];
    for (int value = 0; value <= highest; value++)
        snippets[value] = mg_number_snippet((uint16_t)value);
    for (; count >= BLOCK; count -= BLOCK, values += BLOCK)
        at = are_single_digits(values) ? put_single_digits(at, values) : put_block(at, values, snippets);
    return mg_put_cells(at, values, count, snippets);
}
