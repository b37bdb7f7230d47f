/* The numbers in a cache key, packed so that small ones of either sign take a byte. */
#pragma once

#include <assert.h>
#include <stddef.h>
#include <stdint.h>

enum { MG_KEY_MAX_NUMBERS = 256, MG_VARINT_MAX_SIZE = 10 };

/* Only `size` needs a first value. */
typedef struct {
    size_t size;
    uint8_t bytes[MG_KEY_MAX_NUMBERS * MG_VARINT_MAX_SIZE];
} mg_key_numbers;

static inline void mg_key_add(mg_key_numbers *key, int64_t number)
{
    enum { BITS = 7, MORE = 1 << BITS };
    assert(key->size + MG_VARINT_MAX_SIZE <= sizeof key->bytes);
    uint64_t bits = number < 0 ? ~((uint64_t)number << 1) : (uint64_t)number << 1;
    for (; bits >= MORE; bits >>= BITS)
        key->bytes[key->size++] = (uint8_t)(bits | MORE);
    key->bytes[key->size++] = (uint8_t)bits;
}
