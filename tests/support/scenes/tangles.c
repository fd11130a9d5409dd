#include "support/scenes/tangles.h"

#include "support/measures.h"
#include "support/scenes/random_joints.h"

static bool one_in(tangle_t *tangle, uint32_t count) {
    return random_below(&tangle->random, count) == 0;
}

static point_t some_place(tangle_t *tangle) {
    return point_add(place(0, 1.5, 0), random_vec(&tangle->random, -1, 1));
}

static float some_mass(tangle_t *tangle) {
    return 30 * powf(10, random_between(&tangle->random, 0, 2));
}

static edn_body some_dynamic_body(tangle_t *tangle) {
    return tangle->bodies[random_below(&tangle->random, tangle->dynamic_count)];
}

// Returns any body but `body`, or the world in its place.
static edn_body some_other_body(tangle_t *tangle, edn_body body) {
    const edn_body other = tangle->bodies[random_below(&tangle->random, tangle->count)];
    return other.id == body.id ? (edn_body){0} : other;
}

static void add_piece(tangle_t *tangle, ed_body_type type, double speed, double spin) {
    random_t *random = &tangle->random;
    edn_body_def def = make_body_def(type, some_place(tangle));
    def.rotation = random_rot(random);
    def.velocity = vec_scale(random_vec(random, -1, 1), (float)(speed / sqrt(DIM)));
    def.angular_velocity = random_angular(random, (float)spin);
    def.continuous = one_in(tangle, 5);
    if (one_in(tangle, 5)) def.locks = random_below(random, 64);
    const float size = random_between(random, 0.3, 1.2);
    const edn_geometry geometry = one_in(tangle, 3) ? ball(size / 2) : box(size, size * size / 2, size / 2);
    const edn_body body = tangle->bodies[tangle->count++] = add_body_with(tangle->world, def, geometry);
    const float friction = random_between(random, 0, 1);
    set_surface(tangle->world, body, friction, random_below(random, 3) / 2.0);
    if (type == ED_DYNAMIC) edn_body_set_mass(tangle->world, body, some_mass(tangle));
}

static edn_joint add_some_joint(tangle_t *tangle, ed_joint_type type) {
    random_t *random = &tangle->random;
    const edn_body body = some_dynamic_body(tangle);
    const edn_body other = some_other_body(tangle, body);
    edn_joint_def def = make_joint_def(type, other, body, some_place(tangle));
    def.anchor_b = edn_body_get_position(tangle->world, body);
    def.collide_connected = one_in(tangle, 2);
    def.use_frames = one_in(tangle, 3);
    if (def.use_frames) {
        def.frame_a.position = random_vec(random, -1, 1);
        def.frame_a.rotation = random_rot(random);
        def.frame_b.position = random_vec(random, -0.5F, 0.5F);
        def.frame_b.rotation = random_rot(random);
    }
    const edn_joint joint = edn_joint_create(tangle->world, &def);
    for (uint32_t count = random_below(random, 4); count > 0; --count)
        change_joint_at_random(tangle->world, joint, 1, random);
    return joint;
}

static void add_some_gear(tangle_t *tangle) {
    edn_gear_def def;
    edn_gear_def_init(&def);
    def.joint_a = add_some_joint(tangle, ED_JOINT_HINGE);
    def.joint_b = add_some_joint(tangle, one_in(tangle, 3) ? ED_JOINT_SLIDER : ED_JOINT_HINGE);
    def.ratio = random_between(&tangle->random, 0.3, 3);
    edn_gear_create(tangle->world, &def);
}

static void add_some_rope(tangle_t *tangle) {
    edn_pulley_def def;
    edn_pulley_def_init(&def);
    def.body_b = some_dynamic_body(tangle);
    def.body_a = some_other_body(tangle, def.body_b);
    def.anchor = some_place(tangle);
    def.anchor_b = edn_body_get_position(tangle->world, def.body_b);
    def.pulley_a = some_place(tangle);
    def.pulley_b = some_place(tangle);
    def.ratio = random_between(&tangle->random, 0.5, 3);
    const edn_joint rope = edn_pulley_create(tangle->world, &def);
    if (one_in(tangle, 2)) edn_pulley_set_length(tangle->world, rope, random_between(&tangle->random, 0, 3));
    if (one_in(tangle, 3)) edn_pulley_set_winch(tangle->world, rope, -0.5F, 2e4F);
}

tangle_t add_tangle(edn_world *world, uint64_t seed) {
    tangle_t tangle = {.world = world, .random = {seed}};
    add_floor(world);
    tangle.dynamic_count = 2 + random_below(&tangle.random, MOST_TANGLED - 1);
    while (tangle.count < tangle.dynamic_count)
        add_piece(&tangle, ED_DYNAMIC, 5, 3);
    for (uint32_t count = random_below(&tangle.random, MOST_OBSTACLES + 1); count > 0; --count) {
        const bool moves = one_in(&tangle, 2);
        add_piece(&tangle, moves ? ED_KINEMATIC : ED_STATIC, moves ? 2 : 0, moves ? 0.3 : 0);
    }
    for (uint32_t count = 1 + random_below(&tangle.random, 2 * tangle.dynamic_count); count > 0; --count)
        add_some_joint(&tangle, (ed_joint_type)random_below(&tangle.random, ED_JOINT_CONFIGURABLE + 1));
    if (one_in(&tangle, 4)) add_some_gear(&tangle);
    for (int i = 0; i < 2 && one_in(&tangle, 4); ++i)
        add_some_rope(&tangle);
    return tangle;
}

static void destroy_some_joint(tangle_t *tangle, edn_body body) {
    edn_joint joint;
    if (edn_body_get_joints(tangle->world, body, &joint, 1)) edn_joint_destroy(tangle->world, joint);
}

void meddle_with_tangle(tangle_t *tangle) {
    edn_world *world = tangle->world;
    const edn_body body = some_dynamic_body(tangle);
    const edn_body any = tangle->bodies[random_below(&tangle->random, tangle->count)];
    switch (random_below(&tangle->random, 60)) {
    case 0: edn_body_teleport(world, body, some_place(tangle), edn_body_get_rotation(world, body)); break;
    case 1: edn_body_set_locks(world, body, one_in(tangle, 2) ? 0 : random_below(&tangle->random, 64)); break;
    case 2: edn_body_set_mass(world, body, some_mass(tangle)); break;
    case 3: edn_body_set_enabled(world, any, !edn_body_is_enabled(world, any)); break;
    case 4: destroy_some_joint(tangle, body); break;
    default: break;
    }
}

double energy_as_speed(const edn_world *world) {
    edn_body bodies[1 + MOST_TANGLED + MOST_OBSTACLES];
    const size_t count = edn_world_get_bodies(world, bodies, COUNT_OF(bodies));
    assert_true(count <= COUNT_OF(bodies));
    double mass = 0;
    double twice_energy = 0;
    for (size_t i = 0; i < count; ++i) {
        if (edn_body_get_type(world, bodies[i]) != ED_DYNAMIC) continue;
        mass += edn_body_get_mass(world, bodies[i]);
        twice_energy += twice_kinetic_energy(world, bodies[i]);
    }
    return sqrt(twice_energy / mass);
}
