#include "encode/text.h"

#include "content/json/json_write.h"

#include <string.h>

enum { GROUP = 1000, GROUP_DIGITS = 3 };

/* Each number below GROUP with its zeros and a comma: "000,001,...999,". */
#define UNITS(prefix)                                                                                       \
    prefix "0,", prefix "1,", prefix "2,", prefix "3,", prefix "4,", prefix "5,", prefix "6,", prefix "7,", \
        prefix "8,", prefix "9,"
#define TENS(prefix)                                                                               \
    UNITS(prefix "0"), UNITS(prefix "1"), UNITS(prefix "2"), UNITS(prefix "3"), UNITS(prefix "4"), \
        UNITS(prefix "5"), UNITS(prefix "6"), UNITS(prefix "7"), UNITS(prefix "8"), UNITS(prefix "9")
static const char groups[GROUP][8] = {TENS("0"), TENS("1"), TENS("2"), TENS("3"), TENS("4"),
                                      TENS("5"), TENS("6"), TENS("7"), TENS("8"), TENS("9")};

/* These return the end of the digits, where they leave a comma. */
static inline char *put_small(char *at, unsigned value)
{
    int zeros = (value < 100) + (value < 10);
    memcpy(at, groups[value] + zeros, GROUP_DIGITS + 1);
    return at + GROUP_DIGITS - zeros;
}

static char *put_large(char *at, uint64_t value)
{
    uint64_t high = value / GROUP;
    at = high < GROUP ? put_small(at, (unsigned)high) : put_large(at, high);
    memcpy(at, groups[value % GROUP], GROUP_DIGITS + 1);
    return at + GROUP_DIGITS;
}

static inline char *put_integer(char *at, int64_t value)
{
    uint64_t size = value < 0 ? -(uint64_t)value : (uint64_t)value;
    *at = '-';
    at += value < 0;
    return size < GROUP ? put_small(at, (unsigned)size) : put_large(at, size);
}

char *mg_put_integer(char *at, int64_t value)
{
    return (uint64_t)value < GROUP ? put_small(at, (unsigned)value) : put_integer(at, value);
}

/* Takes in what was written up to `end`, less the comma after the last value. */
static void end_list(const char *end, size_t count, mg_buffer *out)
{
    out->size = (size_t)(end - out->bytes) - (count > 0);
}

enum { RUN = sizeof(uint64_t), LONGEST_BYTE = GROUP_DIGITS + 1 };

/* Each value's text RUN times over, since most of a map is runs of one value. */
typedef struct {
    char texts[UINT8_MAX + 1][RUN * LONGEST_BYTE];
    size_t sizes[UINT8_MAX + 1];
} byte_texts;

/* Only up to the highest of the values. */
static void spell_bytes(const uint8_t *values, size_t count, byte_texts *table)
{
    uint8_t highest = 0;
    for (size_t i = 0; i < count; i++)
        highest = values[i] > highest ? values[i] : highest;
    for (unsigned value = 0; value <= highest; value++) {
        char text[LONGEST_BYTE] = {0};
        size_t size = table->sizes[value] = (size_t)(put_small(text, value) + 1 - text);
        for (size_t i = 0; i < RUN; i++)
            memcpy(table->texts[value] + i * size, text, LONGEST_BYTE);
    }
}

void mg_write_bytes(const uint8_t *values, size_t count, mg_buffer *out)
{
    char *at = mg_buffer_reserve(out, count * strlen("255,"));
    if (!at)
        return;
    byte_texts table;
    spell_bytes(values, count, &table);
    const uint8_t *end = values + count;
    for (; end - values >= RUN; values += RUN) {
        uint64_t run = 0;
        memcpy(&run, values, RUN);
        if (run == *values * (UINT64_MAX / UINT8_MAX)) {
            memcpy(at, table.texts[*values], sizeof *table.texts);
            at += RUN * table.sizes[*values];
            continue;
        }
        for (size_t i = 0; i < RUN; i++) {
            uint8_t value = values[i];
            memcpy(at, table.texts[value], LONGEST_BYTE);
            at += table.sizes[value];
        }
    }
    for (; values < end; at += table.sizes[*values++])
        memcpy(at, table.texts[*values], LONGEST_BYTE);
    end_list(at, count, out);
}

/* Of 32-bit values if `wide`, else of 16-bit ones. */
static inline void write_signed(const void *values, bool wide, size_t count, mg_buffer *out)
{
    char *at = mg_buffer_reserve(out, count * strlen(wide ? "-2147483648," : "-32768,"));
    if (!at)
        return;
    for (size_t i = 0; i < count; i++)
        at = put_integer(at, wide ? ((const int32_t *)values)[i] : ((const int16_t *)values)[i]) + 1;
    end_list(at, count, out);
}

void mg_write_int16s(const int16_t *values, size_t count, mg_buffer *out)
{
    write_signed(values, false, count, out);
}

void mg_write_int32s(const int32_t *values, size_t count, mg_buffer *out)
{
    write_signed(values, true, count, out);
}

void mg_write_json_string(const char *text, mg_buffer *out)
{
    size_t plain = 0;
    while ((unsigned char)text[plain] >= ' ' && text[plain] != '"' && text[plain] != '\\')
        plain++;
    if (text[plain] != '\0') {
        json_t *string = json_string(text);
        mg_json_write(string, 0, out);
        json_decref(string);
        return;
    }
    char *at = mg_buffer_reserve(out, plain + 2);
    if (!at)
        return;
    at[0] = at[plain + 1] = '"';
    memcpy(at + 1, text, plain);
    out->size += plain + 2;
}
