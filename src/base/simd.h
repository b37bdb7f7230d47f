/* Kernels: one source, built for each instruction set and chosen at run time. All give the same integers. */
#pragma once

#include "base/status.h"

/* On Arm the portable build is the NEON one. */
typedef enum { MG_SIMD_NONE, MG_SIMD_SSE41, MG_SIMD_AVX2, MG_SIMD_AVX512, MG_SIMD_COUNT } mg_simd;

/* The values of MAPGEN_SIMD, by mg_simd; ends with NULL. */
extern const char *const mg_simd_names[MG_SIMD_COUNT + 1];

/* The widest that the CPU has and that MAPGEN_SIMD allows. The first good answer holds for the process. */
MG_MUST_USE mg_status mg_simd_choose(mg_simd *simd, mg_error *error);

/* Takes the place of MAPGEN_SIMD from now on, so that one test can run every kernel. */
void mg_simd_limit(mg_simd allowed);

/* From `MG_INLINE void name_body(const job_type *)`, defines `static void name(mg_simd, const job_type *)`.
 */
#if defined(__x86_64__)
#define MG_KERNEL_VARIANT(name, job_type, suffix, features)              \
    MG_TARGET(features) static void name##_##suffix(const job_type *job) \
    {                                                                    \
        name##_body(job);                                                \
    }
#define MG_KERNEL(name, job_type)                                                                    \
    MG_KERNEL_VARIANT(name, job_type, none, "sse2")                                                  \
    MG_KERNEL_VARIANT(name, job_type, sse41, "sse4.1")                                               \
    MG_KERNEL_VARIANT(name, job_type, avx2, "avx2,bmi,bmi2")                                         \
    MG_KERNEL_VARIANT(name, job_type, avx512, "avx512f,avx512bw,avx512dq,avx512vl,bmi,bmi2")         \
    static void name(mg_simd simd, const job_type *job)                                              \
    {                                                                                                \
        static void (*const variants[])(const job_type *) = {name##_none, name##_sse41, name##_avx2, \
                                                             name##_avx512};                         \
        variants[simd](job);                                                                         \
    }
#else
#define MG_KERNEL(name, job_type)                       \
    static void name(mg_simd simd, const job_type *job) \
    {                                                   \
        (void)simd;                                     \
        name##_body(job);                               \
    }
#endif
