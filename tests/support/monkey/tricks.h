// What the monkey's files share.
//
// No expression in them draws two random numbers, since compilers differ in which they would draw first.
#pragma once

#include "support/monkey.h"

enum { MOST_BODIES = 20, MOST_SHAPES = 4 };

// `body` is one of the world's, unless the monkey has slipped.
typedef deed_t trick_fn(monkey_t *monkey, edn_body body);

// Each does one of the tricks in its file.
trick_fn monkey_use_bodies, monkey_use_shapes, monkey_use_joints, monkey_use_games, monkey_use_characters,
    monkey_use_water, monkey_use_queries, monkey_use_world, monkey_use_saves, monkey_use_helpers,
    monkey_use_own;
trick_fn monkey_create_body, monkey_step;

#define DO_ONE_OF(monkey, body, ...)                                                                         \
    static trick_fn *const tricks[] = {__VA_ARGS__};                                                         \
    return tricks[below(monkey, COUNT_OF(tricks))](monkey, body)

static inline deed_t did(ed_status status) {
    return status == ED_OK ? DEED_DONE : DEED_REFUSED;
}

static inline deed_t made(uint64_t handle) {
    return handle ? DEED_DONE : DEED_REFUSED;
}

static inline uint32_t below(monkey_t *monkey, uint32_t limit) {
    return random_below(&monkey->random, limit);
}

static inline bool one_in(monkey_t *monkey, uint32_t count) {
    return below(monkey, count) == 0;
}

static inline bool goes_far(monkey_t *monkey) {
    return monkey->extreme && one_in(monkey, 6);
}

// Whether the next value is to be a bad one.
static inline bool slips(monkey_t *monkey) {
    return monkey->slip_odds && one_in(monkey, monkey->slip_odds);
}

// ---- Values. Any of them may be a slip.

// Within a factor of two of `usual`, or anywhere from `least` to `most`, the ends included.
float some_amount(monkey_t *monkey, float usual, float least, float most);
// From 0 to `count` - 1.
uint32_t some_choice(monkey_t *monkey, uint32_t count);
vec_t some_vector(monkey_t *monkey, float usual, float most);
angular_t some_spin(monkey_t *monkey, float usual, float most);
point_t some_point(monkey_t *monkey);
rot_t some_rotation(monkey_t *monkey);
pose_t some_pose(monkey_t *monkey);
transform_t some_transform(monkey_t *monkey);
ed_material some_material(monkey_t *monkey);
ed_filter some_filter(monkey_t *monkey);
edn_geometry some_solid(monkey_t *monkey);
// The handle, or else a stale, foreign, made-up or null one.
uint64_t some_handle(monkey_t *monkey, uint64_t handle);
edn_body some_body(monkey_t *monkey);
// The pointer, or else null.
void *some_pointer(monkey_t *monkey, void *pointer);
// The definition, or else null, or with a spoilt header.
void *some_def(monkey_t *monkey, void *def);

ed_allocator monkey_allocator(const monkey_t *monkey);

// Closed and concave, or null on failure. The caller releases it.
edn_mesh *some_closed_mesh(monkey_t *monkey);

// ---- Each dimension has its own of these

edn_mesh *some_level_mesh(monkey_t *monkey);
edn_camera some_camera(monkey_t *monkey);
edn_geometry some_round_solid(monkey_t *monkey, float size);

// ---- Answers. Each goes into the digest, and none may be NaN.

void see_floats(monkey_t *monkey, const void *floats, size_t size);
void see_whole(monkey_t *monkey, uint64_t value);
void see_point(monkey_t *monkey, point_t point);
void see_pose(monkey_t *monkey, pose_t pose);
void see_text(monkey_t *monkey, const char *text);
void see_hit(monkey_t *monkey, const edn_hit *hit);

// For a type that holds only floats.
#define SEE(monkey, type, value)                                                                             \
    do {                                                                                                     \
        const type seen = (value);                                                                           \
        see_floats(monkey, &seen, sizeof seen);                                                              \
    } while (0)
