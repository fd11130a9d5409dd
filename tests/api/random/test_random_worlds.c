// Properties that must hold in random worlds. support/seeds.h says how to try more of them.
#include "support/api_fuzzer/fuzzer.h"
#include "support/runner.h"
#include "support/scenes/meshes.h"
#include "support/seeds.h"

// ---- Queries against brute force

enum { MOST_HITS = 2048, MOST_LISTED = 32, PROBES = 24 };

// Rounding may decide whether a probe that grazes a shape, or ends at it, hits.
static struct { uint32_t hits, grazes; } counts;

// A world that has only a copy of the shape, and so no trees to get wrong.
static edn_world *world_of_one(const edn_world *world, edn_body body, edn_shape shape) {
    edn_world *lone = edn_world_create(NULL, NULL);
    const pose_t pose = edn_shape_get_pose(world, shape);
    const edn_body copy = add_body_with(lone, make_body_def(edn_body_get_type(world, body), pose.position),
                                        edn_shape_get_geometry(world, shape));
    edn_body_teleport(lone, copy, pose.position, pose.rotation);
    return lone;
}

static edn_probe random_probe(random_t *random, const edn_hull *hull, uint32_t kind) {
    pose_t pose = {.position = point_add(place(0, 0, 0), random_vec(random, -3, 3))};
    pose.rotation = random_rot(random);
    const vec_t shift = vec_sub(random_vec(random, -3, 3), point_to_vec(pose.position));
    const edn_geometry geometry = nth_geometry(random_below(random, 12), 0.5F, hull);
    switch (kind % 6) {
    case 0: return edn_probe_ray(pose.position, shift);
    case 1: return edn_probe_shape_cast(geometry, pose, shift);
    case 2: return edn_probe_overlap(geometry, pose);
    case 3: return edn_probe_point(pose.position);
    case 4: return edn_probe_closest_point(pose.position, 1);
    default: return edn_probe_distance(geometry, pose, 1);
    }
}

typedef struct answer {
    edn_probe probe;
    size_t count;
    edn_hit hits[MOST_HITS];
} answer_t;

static void check_shape(const answer_t *answer, const edn_world *lone, edn_shape shape) {
    const edn_hit *found = answer->hits;
    while (found < answer->hits + answer->count && found->collider.shape.id != shape.id)
        ++found;
    const bool is_found = found < answer->hits + answer->count;
    edn_hit right;
    const bool is_hit = lone && edn_world_query_all(lone, &answer->probe, NULL, &right, 1);
    counts.hits += is_hit;
    if (is_found && is_hit && fabsf(found->distance - right.distance) < 2e-3F) return;
    if (!is_found && !is_hit) return;
    assert_non_null(lone);
    ++counts.grazes;
}

static void check_queries(const edn_world *world, random_t *random, const edn_hull *hull) {
    static answer_t answers[PROBES];
    for (uint32_t i = 0; i < PROBES; ++i) {
        answers[i].probe = random_probe(random, hull, i);
        answers[i].count = edn_world_query_all(world, &answers[i].probe, NULL, answers[i].hits, MOST_HITS);
        assert_at_most(answers[i].count, MOST_HITS);
    }
    edn_body bodies[MOST_LISTED];
    for (size_t b = edn_world_get_bodies(world, bodies, MOST_LISTED); b-- > 0;) {
        edn_shape shapes[MOST_LISTED];
        for (size_t s = edn_body_get_shapes(world, bodies[b], shapes, MOST_LISTED); s-- > 0;) {
            edn_world *lone =
                edn_body_is_enabled(world, bodies[b]) ? world_of_one(world, bodies[b], shapes[s]) : NULL;
            for (uint32_t i = 0; i < PROBES; ++i)
                check_shape(&answers[i], lone, shapes[s]);
            edn_world_destroy(lone);
        }
    }
}

static void probe_a_world(uint64_t seed) {
    static api_fuzzer_t fuzzer;
    error_log_t log;
    const edn_world_def def = make_world_def(NULL, &log);
    edn_hull *hull = lumpy_hull(seed, NULL, NULL);
    fuzzer = (api_fuzzer_t){.world = edn_world_create(&def, NULL), .hull = hull, .random = {seed}};
    for (int i = 1; i <= 600; ++i) {
        fuzzer_act(&fuzzer);
        if (i % 150 == 0) check_queries(fuzzer.world, &fuzzer.random, hull);
    }
    edn_world_destroy(fuzzer.world);
    edn_hull_release(hull);
}

static void queries_find_what_brute_force_does(void **state) {
    (void)state;
    for_each_seed(2, probe_a_world);
    assert_at_least(counts.hits, 10);
    assert_at_most(counts.grazes, counts.hits / 2000.0);
}

// ---- Energy

enum { BODIES = 8 };

#define GRAVITY 9.81

static double energy_of(const edn_world *world, const edn_body *bodies) {
    double sum = 0;
    for (const edn_body *body = bodies; body < bodies + BODIES; ++body) {
        const angular_t spin = edn_body_get_angular_velocity(world, *body);
        const inertia_t inertia =
            inertia_rotate(edn_body_get_rotation(world, *body), edn_body_get_inertia(world, *body));
        const double height = edn_body_get_world_center_of_mass(world, *body).y;
        sum += edn_body_get_mass(world, *body) *
                   (GRAVITY * height + vec_length_sq(edn_body_get_velocity(world, *body)) / 2) +
               angular_dot(spin, inertia_apply(inertia, spin)) / 2;
    }
    return sum;
}

static edn_body add_thrown_body(edn_world *world, point_t position, edn_geometry geometry, bool bounces,
                                random_t *random) {
    edn_body_def body_def = make_body_def(ED_DYNAMIC, position);
    body_def.rotation = random_rot(random);
    body_def.velocity = random_vec(random, -2, 2);
    body_def.angular_velocity = random_angular(random, 5);
    body_def.angular_drag = 0;
    edn_shape_def def = make_shape_def(geometry);
    def.density = random_between(random, 300, 3000);
    def.material = ed_material_make(random_between(random, 0, 1), 0);
    def.material.restitution = bounces ? random_between(random, 0, 1) : 0;
    const edn_body body = edn_body_create(world, &body_def);
    assert_true(edn_shape_create(world, body, &def).id);
    return body;
}

// Two columns of every geometry fall on the ground. Some are joined to the one below, by joints with no
// drive. Bodies that an impact has sunk into each other rise again, and soft joints and bounces give back
// more of what it took. But there is never more than at the start.
static void drop_bodies(uint64_t seed) {
    const bool bounces = seed % 2;
    const bool has_joints = seed / 2 % 2;
    random_t random = {seed};
    edn_world *world = edn_world_create(NULL, NULL);
    edn_hull *hull = lumpy_hull(seed, NULL, NULL);
    edn_mesh *mesh = blob_mesh(4);
    edn_body bodies[BODIES];
    add_body_with(world, make_body_def(ED_STATIC, place(0, 0, 0)), edn_geometry_plane());
    for (int i = 0; i < BODIES; ++i) {
        const uint32_t kind = random_below(&random, 13);
        const point_t position = place(i % 2 * 1.8, 1 + i * 0.9, 0);
        bodies[i] =
            add_thrown_body(world, position, kind ? nth_geometry(kind, 0.8F, hull) : edn_geometry_mesh(mesh),
                            bounces, &random);
        if (i < 2 || !has_joints || random_below(&random, 3)) continue;
        const ed_joint_type type = (ed_joint_type)random_below(&random, ED_JOINT_CONFIGURABLE + 1);
        edn_joint_def def =
            make_joint_def(type, bodies[i - 2], bodies[i], point_add(position, xyz(0, -0.9, 0)));
        def.anchor_b = position;
        assert_true(edn_joint_create(world, &def).id);
    }
    const double start = energy_of(world, bodies);
    double least = start;
    double most_gained = 0;
    for (int step = 0; step < 180; ++step) {
        assert_int_equal(edn_world_step(world, STEP), ED_OK);
        const double energy = energy_of(world, bodies);
        assert_at_most(energy, start);
        least = fmin(least, energy);
        most_gained = fmax(most_gained, energy - least);
    }
    if (!bounces && !has_joints) assert_at_most(most_gained, 0.05 * start);
    edn_world_destroy(world);
    edn_hull_release(hull);
    edn_mesh_release(mesh);
}

static void bodies_that_fall_and_bounce_gain_no_energy(void **state) {
    (void)state;
    for_each_seed(8, drop_bodies);
}

int test_random_worlds(void) {
    const struct CMUnitTest tests[] = {
        SEEDED_TEST(queries_find_what_brute_force_does),
        SEEDED_TEST(bodies_that_fall_and_bounce_gain_no_energy),
    };
    if (test_argument) cmocka_set_test_filter(test_argument);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
