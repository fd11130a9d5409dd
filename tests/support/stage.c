#include "support/stage.h"

static int failed_calls;
static edn_hull *sample_hull;

// Failing here would jump out of the engine in mid-call, so it waits for the end of the test.
static void note_failure(void *context, const ed_error *error) {
    (void)context;
    print_error("%s\n", error->message);
    ++failed_calls;
}

edn_world_def stage_def(double gravity) {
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

int stage_close(void **state) {
    return close_world(state) ? 0 : -1;
}

edn_world *stage_open_with(void **state, const edn_world_def *def) {
    assert_true(close_world(state));
    *state = edn_world_create(def, NULL);
    assert_non_null(*state);
    return *state;
}

edn_world *stage_open(void **state, double gravity) {
    const edn_world_def def = stage_def(gravity);
    return stage_open_with(state, &def);
}

edn_world *stage_open_sleepless(void **state, double gravity) {
    edn_world_def def = stage_def(gravity);
    def.allow_sleep = false;
    return stage_open_with(state, &def);
}

static void count_events(const edn_world *world, tally_t *tally) {
    size_t count = 0;
    const edn_collision_event *collisions = edn_world_get_collision_events(world, &count);
    for (size_t i = 0; i < count; ++i)
        ++*(collisions[i].type == ED_EVENT_ENTER ? &tally->collision_enters : &tally->collision_exits);
    const edn_trigger_event *triggers = edn_world_get_trigger_events(world, &count);
    for (size_t i = 0; i < count; ++i)
        ++*(triggers[i].type == ED_EVENT_ENTER ? &tally->trigger_enters : &tally->trigger_exits);
}

tally_t stage_run(edn_world *world, int steps) {
    tally_t tally = {0};
    for (int i = 0; i < steps; ++i) {
        assert_int_equal(edn_world_step(world, STEP), ED_OK);
        count_events(world, &tally);
    }
    return tally;
}

static const edn_hull *unit_cube_hull(void) {
    vec_t corners[1 << DIM];
    for (int i = 0; i < 1 << DIM; ++i)
        corners[i] = xyz((i & 1) - 0.5, (i >> 1 & 1) - 0.5, (i >> 2) - 0.5);
    if (!sample_hull) sample_hull = edn_hull_create(corners, 1 << DIM, NULL, NULL);
    return sample_hull;
}

edn_geometry stage_sample(ed_geometry_type type) {
    switch (type) {
    case ED_GEOMETRY_SPHERE: return ball(0.5);
    case ED_GEOMETRY_CAPSULE: return upright(type, 0.25, 1);
    case ED_GEOMETRY_BOX: return cube(1);
    case ED_GEOMETRY_HULL: return edn_geometry_hull(unit_cube_hull());
    default: return upright(type, 0.5, 1);
    }
}

edn_body stage_body(edn_world *world, ed_body_type type, point_t position) {
    edn_body_def def;
    edn_body_def_init(&def);
    def.type = type;
    def.position = position;
    def.angular_drag = 0;
    return edn_body_create(world, &def);
}

edn_shape stage_shape(edn_world *world, edn_body body, edn_geometry geometry, vec_t offset) {
    edn_shape_def def;
    edn_shape_def_init(&def);
    def.geometry = geometry;
    def.offset = offset;
    return edn_shape_create(world, body, &def);
}

edn_body stage_add(edn_world *world, ed_body_type type, edn_geometry geometry, point_t position) {
    const edn_body body = stage_body(world, type, position);
    stage_shape(world, body, geometry, vec_splat(0));
    return body;
}

edn_body stage_floor(edn_world *world) {
    return stage_add(world, ED_STATIC, box(200, 1, 200), place(0, -0.5, 0));
}

edn_body stage_zone(edn_world *world, edn_geometry geometry, point_t position) {
    const edn_body zone = stage_add(world, ED_STATIC, geometry, position);
    edn_shape_set_response(world, first_shape(world, zone), ED_RESPONSE_TRIGGER);
    return zone;
}

static edn_joint_def joint_between(edn_body a, edn_body b, point_t anchor) {
    edn_joint_def def;
    edn_joint_def_init(&def);
    def.body_a = a;
    def.body_b = b;
    def.anchor = anchor;
    return def;
}

edn_joint stage_pin(edn_world *world, edn_body a, edn_body b, point_t anchor) {
    const edn_joint_def def = joint_between(a, b, anchor);
    return edn_joint_create(world, &def);
}

edn_joint stage_hinge(edn_world *world, edn_body a, edn_body b, point_t anchor, angular_t axis) {
    edn_joint_def def = joint_between(a, b, anchor);
    def.type = ED_JOINT_HINGE;
    stage_set_axis(&def, axis);
    return edn_joint_create(world, &def);
}

edn_shape first_shape(const edn_world *world, edn_body body) {
    edn_shape shape = {0};
    assert_at_least(edn_body_get_shapes(world, body, &shape, 1), 1);
    return shape;
}

angular_t angular_momentum_of(const edn_world *world, edn_body body) {
    const inertia_t inertia =
        inertia_rotate(edn_body_get_rotation(world, body), edn_body_get_inertia(world, body));
    return inertia_apply(inertia, edn_body_get_angular_velocity(world, body));
}
