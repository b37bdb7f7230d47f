/* Hashes of bytes. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* XXH3, which is the same on every platform. Chain calls by passing the last result as `seed`. */
uint64_t mg_hash(const void *bytes, size_t size, uint64_t seed);
/* Of the text without its NUL. */
uint64_t mg_hash_text(const char *text, uint64_t seed);
