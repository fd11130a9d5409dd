// The dimension that a file is compiled for. This is the only place that reads ED_DIM. IN_2D and IN_3D are
// for the rows of a list that only one dimension has.
#pragma once

#if ED_DIM == 2
#define DIM_PUBLIC(name) ed2_##name
#define DIM_SYMBOL(name) ed2__##name
#define DIM_FOLDER 2d
#define IN_2D(...) __VA_ARGS__
#define IN_3D(...)
#include <eider/eider2d.h>
#elif ED_DIM == 3
#define DIM_PUBLIC(name) ed3_##name
#define DIM_SYMBOL(name) ed3__##name
#define DIM_FOLDER 3d
#define IN_2D(...)
#define IN_3D(...) __VA_ARGS__
#include <eider/eider3d.h>
#else
#error "compile with ED_DIM as 2 or 3"
#endif

// `#include DIM_HEADER(solver, spin.h)` includes solver/2d/spin.h or solver/3d/spin.h.
#define DIM_STRING(text) #text
#define DIM_EXPANDED_STRING(text) DIM_STRING(text)
// clang-format off
#define DIM_HEADER(module, file) DIM_EXPANDED_STRING(module/DIM_FOLDER/file) // NOLINT(bugprone-macro-parentheses)
// clang-format on

#include "math/public_names.h"

typedef edn_vec vec_t;
typedef edn_point point_t;
typedef edn_rot rot_t;
typedef edn_angular angular_t;
typedef edn_inertia inertia_t;
typedef edn_pose pose_t;
typedef edn_transform transform_t;
