// The kernel paths of this build, and the choice between them.
#pragma once

#include "math/names.h"

#include <eider/host.h>

// The most lanes on any path.
enum { MAX_LANES = 8 };

// Each kernel file is compiled once for each path, and its symbols end in the path's name.
#ifdef ED_HAS_X86_KERNELS
#define FOR_EACH_PATH(X) X(ED_SIMD_SCALAR, scalar) X(ED_SIMD_SSE2, sse2) X(ED_SIMD_AVX2, avx2)
#else
#define FOR_EACH_PATH(X) X(ED_SIMD_SCALAR, scalar)
#endif

ed_simd simd_fastest(void);
