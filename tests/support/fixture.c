#include "support/fixture.h"

static int failed_calls;
static edn_hull *sample_hull;

// Failing here would jump out of the engine in mid-call, so the failure waits for the end of the test.
static void note_failure(void *context, const ed_error *error) {
    (void)context;
    print_error("%s\n", error->message);
    ++failed_calls;
}

edn_world_def fixture_def(double gravity) {
    edn_world_def def;
    edn_world_def_init(&def);
    def.gravity = xyz(0, -gravity, 0);
    def.diagnostic = note_failure;
    return def;
}

static bool close_world(void **state) {
    const bool is_valid = !*state || edn_world_validate(*state) == ED_OK;
    const bool is_sound = is_valid && failed_calls == 0;
    edn_world_destroy(*state);
    edn_hull_release(sample_hull);
    *state = NULL;
    sample_hull = NULL;
    failed_calls = 0;
    return is_sound;
}

int fixture_close(void **state) {
    return close_world(state) ? 0 : -1;
}

edn_world *fixture_open_with(void **state, const edn_world_def *def) {
    assert_true(close_world(state));
    *state = edn_world_create(def, NULL);
    assert_non_null(*state);
    return *state;
}

edn_world *fixture_open(void **state, double gravity) {
    const edn_world_def def = fixture_def(gravity);
    return fixture_open_with(state, &def);
}

edn_world *fixture_open_sleepless(void **state, double gravity) {
    edn_world_def def = fixture_def(gravity);
    def.allow_sleep = false;
    return fixture_open_with(state, &def);
}

event_counts_t step_world(edn_world *world, int steps) {
    event_counts_t counts = {0};
    for (int i = 0; i < steps; ++i) {
        assert_int_equal(edn_world_step(world, STEP), ED_OK);
        event_counts_add(&counts, world);
    }
    return counts;
}

static const edn_hull *unit_cube_hull(void) {
    vec_t corners[1 << DIM];
    for (int i = 0; i < 1 << DIM; ++i)
        corners[i] = xyz((i & 1) - 0.5, (i >> 1 & 1) - 0.5, (i >> 2) - 0.5);
    if (!sample_hull) sample_hull = edn_hull_create(corners, 1 << DIM, NULL, NULL);
    return sample_hull;
}

edn_geometry sample_geometry(ed_geometry_type type) {
    switch (type) {
    case ED_GEOMETRY_SPHERE: return ball(0.5);
    case ED_GEOMETRY_CAPSULE: return upright(type, 0.25, 1);
    case ED_GEOMETRY_BOX: return cube(1);
    case ED_GEOMETRY_HULL: return edn_geometry_hull(unit_cube_hull());
    default: return upright(type, 0.5, 1);
    }
}
