#include "base/simd.h"

#include "base/numbers.h"
#include "base/param.h"

#include <stdatomic.h>
#include <stdlib.h>

const char *const mg_simd_names[MG_SIMD_COUNT + 1] = {"none", "sse4.1", "avx2", "avx512", NULL};

static mg_simd widest(void)
{
#if defined(__x86_64__)
    if (!MG_CPU_HAS("sse4.1"))
        return MG_SIMD_NONE;
    if (!MG_CPU_HAS("avx2") || !MG_CPU_HAS("bmi") || !MG_CPU_HAS("bmi2"))
        return MG_SIMD_SSE41;
    if (!MG_CPU_HAS("avx512f") || !MG_CPU_HAS("avx512bw") || !MG_CPU_HAS("avx512dq") ||
        !MG_CPU_HAS("avx512vl"))
        return MG_SIMD_AVX2;
    return MG_SIMD_AVX512;
#else
    return MG_SIMD_NONE;
#endif
}

/* Threads that race to choose all choose the same. */
enum { UNCHOSEN = MG_SIMD_COUNT };
static atomic_int chosen = UNCHOSEN;

void mg_simd_limit(mg_simd allowed)
{
    mg_simd possible = widest();
    chosen = (int)MG_MIN(allowed, possible);
}

mg_status mg_simd_choose(mg_simd *simd, mg_error *error)
{
    static const mg_param variable = MG_CHOICE("MAPGEN_SIMD", mg_simd_names, MG_SIMD_AVX512, NULL);
    if (chosen == UNCHOSEN) {
        const char *text = getenv(variable.name);
        int64_t allowed = variable.fallback;
        if (text && *text)
            MG_TRY(mg_param_parse(&variable, text, &allowed, error));
        mg_simd_limit((mg_simd)allowed);
    }
    *simd = (mg_simd)chosen;
    return MG_OK;
}
