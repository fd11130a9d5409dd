// Builders of characters and of static geometry for them, and helpers that step the world.
#pragma once

#include "support/fixture.h"

// The defaults of edn_character_def.
#define RADIUS 0.3
#define HEIGHT 1.8
#define MASS 70.0
#define ACCELERATION 60.0

// The tolerance on the gap between a character and what it touches.
#define SNUG 5e-4

static const int step_rates[] = {30, 60, 144};

#define FOR_EACH_RATE(rate)                                                                                  \
    for (const int *(rate) = step_rates; (rate) < step_rates + COUNT_OF(step_rates); ++(rate))

static inline edn_character_def make_character_def(void) {
    edn_character_def def;
    edn_character_def_init(&def);
    return def;
}

static inline edn_body add_character_with(edn_world *world, point_t feet, const edn_character_def *def) {
    const edn_body body = add_empty_body(world, ED_KINEMATIC, feet);
    assert_int_equal(edn_body_set_character(world, body, def), ED_OK);
    return body;
}

static inline edn_body add_character(edn_world *world, point_t feet) {
    const edn_character_def def = make_character_def();
    return add_character_with(world, feet, &def);
}

// Adds a static box between these bounds, 20 m wide along z.
static inline edn_body add_block(edn_world *world, double left, double right, double low, double high) {
    return add_body(world, ED_STATIC, box(right - left, high - low, 20),
                    place((left + right) / 2, (low + high) / 2, 0));
}

// Adds a half-space whose surface goes through (x, 0), and rises along x by this angle.
static inline edn_body add_slope(edn_world *world, double x, double angle) {
    const edn_body slope = add_body(world, ED_STATIC, edn_geometry_plane(), place(x, 0, 0));
    set_rotation(world, slope, tilt(angle));
    return slope;
}

static inline void pass_time(edn_world *world, double seconds, int rate) {
    for (long i = 0; i < lround(seconds * rate); ++i)
        assert_int_equal(edn_world_step(world, 1.0F / (float)rate), ED_OK);
}

static inline bool is_grounded(const edn_world *world, edn_body body) {
    return edn_character_get_state(world, body).is_grounded;
}

// Walks a character, and fails the test if it leaves the ground in any step.
static inline void walk_for(edn_world *world, edn_body body, vec_t velocity, double seconds, int rate) {
    edn_character_move(world, body, velocity);
    for (long i = 0; i < lround(seconds * rate); ++i) {
        edn_world_step(world, 1.0F / (float)rate);
        if (!is_grounded(world, body))
            fail_msg("at %d Hz it is in the air at (%g, %g)", rate, x_of(world, body), y_of(world, body));
    }
}

// Returns how far a character goes in this time, accelerating from rest to `speed`.
static inline double distance_from_rest(double seconds, double speed) {
    return speed * seconds - speed * speed / (2 * ACCELERATION);
}

static inline double z_of(const edn_world *world, edn_body body) {
    return DIM == 3 ? point_at(edn_body_get_position(world, body), DIM - 1) : 0;
}
