// The SIMD paths of this build, and the choice between them.
#pragma once

#include "math/names.h"

#include <eider/host.h>

// Each kernel file is compiled once for each path, and its symbols end in the path's name. The slowest is
// first.
#if defined(ED_HAS_PATH_avx2)
#define FOR_EACH_PATH(X) X(ED_SIMD_SCALAR, scalar) X(ED_SIMD_SSE2, sse2) X(ED_SIMD_AVX2, avx2)
#elif defined(ED_HAS_PATH_sse2)
#define FOR_EACH_PATH(X) X(ED_SIMD_SCALAR, scalar) X(ED_SIMD_SSE2, sse2)
#elif defined(ED_HAS_PATH_neon)
#define FOR_EACH_PATH(X) X(ED_SIMD_SCALAR, scalar) X(ED_SIMD_NEON, neon)
#elif defined(ED_HAS_PATH_wasm)
#define FOR_EACH_PATH(X) X(ED_SIMD_SCALAR, scalar) X(ED_SIMD_WASM, wasm)
#else
#define FOR_EACH_PATH(X) X(ED_SIMD_SCALAR, scalar)
#endif

ed_simd simd_fastest(void);
