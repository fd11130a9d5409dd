#include "math/simd.h"

#include "base/compiler.h"

#if defined(ED_HAS_X86_KERNELS) && defined(_MSC_VER)
#include <immintrin.h>
#include <intrin.h>

// The processor has it, and the system saves the wide registers.
static bool has_avx2(void) {
    int basic[4];
    int extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    return (basic[2] >> 27 & 1) && (_xgetbv(0) & 6) == 6 && (extended[1] >> 5 & 1);
}
#elif defined(ED_HAS_X86_KERNELS)
static bool has_avx2(void) {
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2");
}
#endif

bool ed_simd_available(ed_simd path) {
#ifdef ED_HAS_X86_KERNELS
    if (path == ED_SIMD_SSE2) return true;
    if (path == ED_SIMD_AVX2) return has_avx2();
#endif
    return path == ED_SIMD_AUTO || path == ED_SIMD_SCALAR;
}

const char *ed_simd_name(ed_simd path) {
    static const char *const names[] = {"auto", "scalar", "sse2", "avx2", "neon"};
    return (size_t)path < COUNT_OF(names) ? names[path] : NULL;
}

ed_simd simd_fastest(void) {
    if (ed_simd_available(ED_SIMD_AVX2)) return ED_SIMD_AVX2;
    return ed_simd_available(ED_SIMD_SSE2) ? ED_SIMD_SSE2 : ED_SIMD_SCALAR;
}
