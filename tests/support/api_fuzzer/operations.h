// The operations of the API fuzzer, and the random values and result checks that they share.
//
// No expression in the fuzzer draws two random numbers, since compilers differ in which they would draw
// first.
#pragma once

#include "support/api_fuzzer/state.h"

enum { MOST_BODIES = 20, MOST_SHAPES = 4 };

// An operation. `body` is one of the world's, unless a fault has been injected.
typedef op_result_t operation_fn(api_fuzzer_t *fuzzer, edn_body body);

// Each fuzz_ function does one of the operations in its file, at random.
operation_fn fuzz_bodies, fuzz_shapes, fuzz_joints, fuzz_couplings, fuzz_gameplay, fuzz_characters,
    fuzz_ragdolls, fuzz_water, fuzz_queries, fuzz_world, fuzz_saves, fuzz_helpers, fuzz_specific;
operation_fn fuzzer_create_body, fuzzer_step;

#define DO_ONE_OF(fuzzer, body, ...)                                                                         \
    static operation_fn *const operations[] = {__VA_ARGS__};                                                 \
    return operations[below(fuzzer, COUNT_OF(operations))](fuzzer, body)

static inline op_result_t did(ed_status status) {
    return status == ED_OK ? OP_DONE : OP_REFUSED;
}

static inline op_result_t made(uint64_t handle) {
    return handle ? OP_DONE : OP_REFUSED;
}

static inline uint32_t below(api_fuzzer_t *fuzzer, uint32_t limit) {
    return random_below(&fuzzer->random, limit);
}

static inline bool one_in(api_fuzzer_t *fuzzer, uint32_t count) {
    return below(fuzzer, count) == 0;
}

static inline bool goes_extreme(api_fuzzer_t *fuzzer) {
    return fuzzer->extreme && one_in(fuzzer, 6);
}

// Returns whether the next value is to be a bad one.
static inline bool injects_fault(api_fuzzer_t *fuzzer) {
    return fuzzer->fault_odds && one_in(fuzzer, fuzzer->fault_odds);
}

// ---- Values. Any of them may be an injected fault.

// Returns a number within a factor of two of `usual`, or anywhere from `least` to `most`, the ends included.
float some_amount(api_fuzzer_t *fuzzer, float usual, float least, float most);
// Returns a number from 0 to `count` - 1.
uint32_t some_choice(api_fuzzer_t *fuzzer, uint32_t count);
vec_t some_vector(api_fuzzer_t *fuzzer, float usual, float most);
angular_t some_spin(api_fuzzer_t *fuzzer, float usual, float most);
point_t some_point(api_fuzzer_t *fuzzer);
rot_t some_rotation(api_fuzzer_t *fuzzer);
pose_t some_pose(api_fuzzer_t *fuzzer);
transform_t some_transform(api_fuzzer_t *fuzzer);
ed_material some_material(api_fuzzer_t *fuzzer);
ed_filter some_filter(api_fuzzer_t *fuzzer);
edn_geometry some_solid(api_fuzzer_t *fuzzer);
// Returns the handle, or as a fault a stale, foreign, made-up or null one.
uint64_t some_handle(api_fuzzer_t *fuzzer, uint64_t handle);
edn_body some_body(api_fuzzer_t *fuzzer);
// Returns the pointer, or as a fault null.
void *some_pointer(api_fuzzer_t *fuzzer, void *pointer);
// Returns the definition, or as a fault null or one with a corrupt header.
void *some_def(api_fuzzer_t *fuzzer, void *def);

ed_allocator fuzzer_allocator(const api_fuzzer_t *fuzzer);

// Returns a closed concave mesh, or null on failure. The caller releases it.
edn_mesh *some_closed_mesh(api_fuzzer_t *fuzzer);

// ---- Values that each dimension makes in its own way

edn_mesh *some_static_mesh(api_fuzzer_t *fuzzer);
edn_camera some_camera(api_fuzzer_t *fuzzer);
edn_geometry some_round_solid(api_fuzzer_t *fuzzer, float size);

// ---- Results. Each goes into the digest, and none may be NaN.

void see_floats(api_fuzzer_t *fuzzer, const void *floats, size_t size);
void see_whole(api_fuzzer_t *fuzzer, uint64_t value);
void see_point(api_fuzzer_t *fuzzer, point_t point);
void see_pose(api_fuzzer_t *fuzzer, pose_t pose);
void see_text(api_fuzzer_t *fuzzer, const char *text);
void see_hit(api_fuzzer_t *fuzzer, const edn_hit *hit);

// Digests a value whose type holds only floats.
#define SEE(fuzzer, type, value)                                                                             \
    do {                                                                                                     \
        const type seen = (value);                                                                           \
        see_floats(fuzzer, &seen, sizeof seen);                                                              \
    } while (0)
