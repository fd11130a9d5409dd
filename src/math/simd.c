// CPU feature detection, for choosing a SIMD path at run time.
#include "math/simd.h"

#include "base/compiler.h"

#if defined(ED_HAS_PATH_avx2) && defined(_MSC_VER)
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
#elif defined(ED_HAS_PATH_avx2)
static bool has_avx2(void) {
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2");
}
#endif

#define PATH_ID(id, name) id,
static const ed_simd built_paths[] = {FOR_EACH_PATH(PATH_ID)};

// Only AVX2 is in doubt. The others are part of their instruction sets, and a WebAssembly module with
// instructions that its host lacks does not load.
static bool can_run(ed_simd path) {
#ifdef ED_HAS_PATH_avx2
    if (path == ED_SIMD_AVX2) return has_avx2();
#endif
    (void)path;
    return true;
}

bool ed_simd_available(ed_simd path) {
    for (size_t i = 0; i < COUNT_OF(built_paths); ++i) {
        if (built_paths[i] == path) return can_run(path);
    }
    return path == ED_SIMD_AUTO;
}

const char *ed_simd_name(ed_simd path) {
    static const char *const names[] = {"auto", "scalar", "sse2", "avx2", "neon", "wasm"};
    return (size_t)path < COUNT_OF(names) ? names[path] : NULL;
}

ed_simd simd_fastest(void) {
    size_t i = COUNT_OF(built_paths) - 1;
    while (i > 0 && !can_run(built_paths[i]))
        --i;
    return built_paths[i];
}
