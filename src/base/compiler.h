/* All that the source asks of the compiler beyond C17. GCC and Clang both have it. */
#pragma once

#include <stdint.h>
#if defined(__x86_64__)
#include <emmintrin.h>
#endif

#define MG_MUST_USE __attribute__((warn_unused_result))
#define MG_PRINTF(format_index, first_index) __attribute__((format(printf, format_index, first_index)))
/* The function returns new memory at a multiple of `bytes`. */
#define MG_ALLOCATES(bytes) __attribute__((malloc, assume_aligned(bytes)))

/* For a kernel's body and all that it calls, which must be compiled again inside each variant. */
#define MG_INLINE static inline __attribute__((always_inline))
/* Compiles one function for an instruction set that the rest of the program does not assume. */
#define MG_TARGET(features) __attribute__((target(features)))
#define MG_CPU_HAS(feature) __builtin_cpu_supports(feature)

/* Before a loop whose turns do not depend on each other. */
#if defined(__clang__)
#define MG_VECTOR_LOOP \
    _Pragma("clang diagnostic ignored \"-Wpass-failed\"") _Pragma("clang loop vectorize(assume_safety)")
#else
#define MG_VECTOR_LOOP _Pragma("GCC ivdep")
#endif

/* The same for one of 16 turns or fewer, which GCC would unroll before it could vectorise it. */
#if defined(__clang__)
#define MG_SHORT_VECTOR_LOOP MG_VECTOR_LOOP
#else
#define MG_SHORT_VECTOR_LOOP MG_VECTOR_LOOP _Pragma("GCC unroll 1")
#endif

/* Before a loop with a tiny body that cannot be vectorised, such as a look-up in a table. */
#define MG_UNROLLED_LOOP _Pragma("GCC unroll 16")

/* Four numbers that C's operators work on together, for code too short for a vector loop. */
typedef int32_t mg_quad __attribute__((vector_size(16)));

#define MG_PREFETCH(address) __builtin_prefetch(address)

/* Each stores the result, and is true if it did not fit. */
#define MG_ADD_OVERFLOWS(a, b, result) __builtin_add_overflow(a, b, result)
#define MG_MUL_OVERFLOWS(a, b, result) __builtin_mul_overflow(a, b, result)

/* These two give the index of a set bit, so `bits` must not be 0. */
MG_INLINE int mg_lowest_bit(uint64_t bits)
{
    return __builtin_ctzll(bits);
}

MG_INLINE int mg_highest_bit(uint64_t bits)
{
    return 63 - __builtin_clzll(bits);
}

MG_INLINE int mg_count_bits(uint64_t bits)
{
    return __builtin_popcountll(bits);
}

/* One bit for each of 64 bytes that are 0 or 255, with the first in bit 0. */
MG_INLINE uint64_t mg_bits_of_flags(const uint8_t *flags)
{
    uint64_t bits = 0;
#if defined(__x86_64__)
    for (int i = 0; i < 64; i += 16)
        bits |= (uint64_t)_mm_movemask_epi8(_mm_loadu_si128((const void *)(flags + i))) << i;
#else
    for (int i = 0; i < 64; i += 8) {
        uint64_t eight = 0;
        for (int j = 0; j < 8; j++)
            eight |= (uint64_t)flags[i + j] << 8 * j;
        /* The product gathers one bit of each byte in its top byte. */
        bits |= (eight & 0x8040201008040201) * 0x0101010101010101 >> 56 << i;
    }
#endif
    return bits;
}
