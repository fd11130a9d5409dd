// Casts and overlaps, with every filter option.
#include "support/fixture.h"

static edn_query_def default_query(void) {
    edn_query_def def;
    edn_query_def_init(&def);
    return def;
}

static void a_ray_hits_every_geometry_on_its_surface(void **state) {
    for (int type = ED_GEOMETRY_SPHERE; type <= LAST_SOLID_TYPE; ++type) {
        edn_world *world = fixture_open(state, 0);
        const edn_body body = add_body(world, ED_DYNAMIC, sample_geometry(type), place(1e6, 2, 3));
        set_rotation(world, body, tilt(-PI / 2));
        edn_body_set_user_data(world, body, 9);
        edn_hit hit;
        assert_false(edn_world_raycast(world, place(1e6 - 3, 2, 3), xyz(2.49, 0, 0), NULL, &hit));
        assert_true(edn_world_raycast(world, place(1e6 - 3, 2, 3), xyz(10, 0, 0), NULL, &hit));
        assert_near(hit.fraction, 0.25, 1e-5);
        assert_point_near(hit.point, place(1e6 - 0.5, 2, 3), 1e-4);
        assert_vec_near(hit.normal, xyz(-1, 0, 0), 1e-4);
        assert_same(hit.collider.shape, first_shape(world, body));
        assert_int_equal(hit.collider.body_user_data, 9);
        assert_false(hit.started_inside);
    }
}

static void every_geometry_can_be_cast_at_every_other(void **state) {
    for (int target = ED_GEOMETRY_SPHERE; target <= LAST_SOLID_TYPE + 1; ++target) {
        edn_world *world = fixture_open(state, 0);
        if (target <= LAST_SOLID_TYPE)
            add_body(world, ED_STATIC, sample_geometry(target), place(4, -0.5, 0));
        else
            add_body(world, ED_STATIC, edn_geometry_plane(), place(0, 0, 0));
        for (int type = ED_GEOMETRY_SPHERE; type <= LAST_SOLID_TYPE; ++type) {
            const edn_geometry geometry = sample_geometry(type);
            edn_hit hit;
            assert_true(
                edn_world_shape_cast(world, &geometry, pose_at(4, 3.5, 0), xyz(0, -10, 0), NULL, &hit));
            assert_near(hit.fraction, 0.3, 2e-4);
            assert_near(hit.point.y, 0, 2e-3);
            assert_vec_near(hit.normal, xyz(0, 1, 0), 0.02);
        }
    }
}

static void a_cast_and_an_overlap_heed_their_rotation(void **state) {
    edn_world *world = fixture_open(state, 0);
    add_body(world, ED_STATIC, ball(0.5), place(0, 0, 0));
    const edn_geometry plank = box(4, 0.2, 0.2);
    const pose_t standing = {place(0, 2.4, 0), tilt(PI / 2)};
    edn_hit hit;
    assert_true(edn_world_shape_cast(world, &plank, (pose_t){place(0, 5, 0), tilt(PI / 2)}, xyz(0, -5, 0),
                                     NULL, &hit));
    assert_near(hit.fraction, 0.5, 1e-3);
    assert_int_equal(edn_world_overlap_box(world, standing, plank.size, NULL, NULL, 0), 1);
    assert_int_equal(edn_world_overlap_box(world, pose_at(0, 2.4, 0), plank.size, NULL, NULL, 0), 0);
}

static void a_cast_from_inside_skips_the_shape_unless_asked(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body room = add_body(world, ED_STATIC, cube(4), place(0, 0, 0));
    const edn_body beyond = add_body(world, ED_STATIC, cube(2), place(6, 0, 0));
    const edn_geometry probe = ball(0.5);
    edn_query_def def = default_query();
    for (int trial = 0; trial < 4; ++trial) {
        edn_hit hit;
        def.hit_from_inside = trial / 2;
        assert_true(trial % 2
                        ? edn_world_raycast(world, place(1, 0, 0), xyz(9, 0, 0), &def, &hit)
                        : edn_world_shape_cast(world, &probe, pose_at(1, 0, 0), xyz(9, 0, 0), &def, &hit));
        assert_same(hit.collider.body, def.hit_from_inside ? room : beyond);
        assert_int_equal(hit.started_inside, def.hit_from_inside);
        assert_point_near(hit.point, place(def.hit_from_inside ? 1 : 5, 0, 0), 2e-3);
        assert_vec_near(hit.normal, xyz(-1, 0, 0), 1e-3);
        if (def.hit_from_inside) assert_near(hit.fraction, 0, 0);
    }
}

static double height_under(const edn_world *world, double x) {
    edn_hit hit;
    return edn_world_raycast(world, place(x, 10, 0), xyz(0, -20, 0), NULL, &hit) ? hit.point.y : -99;
}

static void queries_see_each_change_without_a_step(void **state) {
    for (ed_body_type type = ED_DYNAMIC; type <= ED_STATIC; ++type) {
        edn_world *world = fixture_open(state, 0);
        const edn_body body = add_body(world, type, cube(1), place(0, 0, 0));
        const edn_geometry larger = cube(6);
        assert_near(height_under(world, 0), 0.5, 1e-4);
        edn_body_teleport(world, body, place(20, 1, 0), rot_identity());
        assert_near(height_under(world, 0), -99, 0);
        assert_near(height_under(world, 20), 1.5, 1e-4);
        edn_shape_set_transform(world, first_shape(world, body),
                                (transform_t){xyz(20, 0, 0), rot_identity()});
        assert_near(height_under(world, 40), 1.5, 1e-4);
        edn_shape_set_geometry(world, first_shape(world, body), &larger);
        assert_near(height_under(world, 42), 4, 1e-4);
        edn_body_destroy(world, body);
        assert_near(height_under(world, 42), -99, 0);
    }
}

static void an_overlap_counts_past_the_capacity_and_writes_no_further(void **state) {
    edn_world *world = fixture_open(state, 0);
    for (int i = 0; i < 30; ++i)
        add_body(world, i % 3, ball(0.25), place(i, 0, 0));
    edn_collider all[20];
    assert_int_equal(overlap_ball(world, place(0, 0, 0), 19, NULL, all, 20), 20);
    for (size_t capacity = 0; capacity < 20; ++capacity) {
        edn_collider some[20] = {0};
        assert_int_equal(overlap_ball(world, place(0, 0, 0), 19, NULL, some, capacity), 20);
        assert_memory_equal(some, all, capacity * sizeof *all);
        assert_int_equal(some[capacity].shape.id, 0);
    }
}

// ---- Against brute force

enum { CROWD_SIZE = 150 };

// Balls, for which the answers have closed forms. A shape's user data is its index here.
typedef struct crowd {
    edn_shape shapes[CROWD_SIZE];
} crowd_t;

// They move for a while first, so that the trees have had to follow.
static crowd_t add_crowd(edn_world *world, random_t *random) {
    crowd_t crowd;
    for (int i = 0; i < CROWD_SIZE; ++i) {
        const edn_body body =
            add_empty_body(world, i % 3, point_add(place(0, 0, 0), random_vec(random, -8, 8)));
        crowd.shapes[i] =
            add_shape(world, body, ball(random_between(random, 0.2, 1.2)), random_vec(random, -1, 1));
        edn_shape_set_user_data(world, crowd.shapes[i], i);
        edn_shape_set_filter(world, crowd.shapes[i],
                             (ed_filter){(uint64_t)1 << 21 * random_below(random, 4), 0, 0});
        edn_shape_set_response(world, crowd.shapes[i], i % 4);
        edn_body_set_enabled(world, body, i % 11);
        if (i % 3 == ED_STATIC) continue;
        edn_body_set_velocity(world, body, random_vec(random, -4, 4));
        edn_body_set_angular_velocity(world, body, random_angular(random, 4));
    }
    step_world(world, 40);
    return crowd;
}

static edn_query_def random_query(const edn_world *world, const crowd_t *crowd, random_t *random) {
    edn_query_def def = default_query();
    def.layers = ~((uint64_t)1 << 21 * random_below(random, 4));
    def.ignored_body = edn_shape_get_body(world, crowd->shapes[random_below(random, CROWD_SIZE)]);
    def.hit_triggers = random_below(random, 2);
    def.hit_static = random_below(random, 4);
    def.hit_kinematic = random_below(random, 4);
    def.hit_dynamic = random_below(random, 4);
    return def;
}

static bool is_seen(const edn_world *world, const edn_query_def *def, edn_shape shape) {
    const edn_body body = edn_shape_get_body(world, shape);
    const bool by_type[] = {
        [ED_DYNAMIC] = def->hit_dynamic, [ED_KINEMATIC] = def->hit_kinematic, [ED_STATIC] = def->hit_static};
    return edn_body_is_enabled(world, body) && by_type[edn_body_get_type(world, body)] &&
           body.id != def->ignored_body.id && edn_shape_get_filter(world, shape).belongs_to & def->layers &&
           (def->hit_triggers || edn_shape_get_response(world, shape) != ED_RESPONSE_TRIGGER);
}

// The first root of |offset + t shift| = radius from outside, or 1 if there is none before that.
static double first_root(vec_t offset, vec_t shift, double radius) {
    const double a = vec_dot(shift, shift);
    const double b = vec_dot(offset, shift);
    const double c = vec_dot(offset, offset) - radius * radius;
    return c < 0 || b > 0 || b * b < a * c ? 1 : fmin((-b - sqrt(b * b - a * c)) / a, 1);
}

static void casts_find_the_closest_ball_that_the_filter_admits(void **state) {
    edn_world *world = fixture_open(state, 0);
    random_t random = {11};
    const crowd_t crowd = add_crowd(world, &random);
    int hits = 0;
    for (int trial = 0; trial < 600; ++trial) {
        const edn_query_def def = random_query(world, &crowd, &random);
        const pose_t start = {point_add(place(0, 0, 0), random_vec(&random, -8, 8)), random_rot(&random)};
        const vec_t shift = random_vec(&random, -12, 12);
        const edn_geometry probe = ball(trial % 2 * 0.4);
        double closest = 1;
        for (int i = 0; i < CROWD_SIZE; ++i) {
            const edn_shape shape = crowd.shapes[i];
            if (!is_seen(world, &def, shape)) continue;
            closest =
                fmin(closest, first_root(point_sub(start.position, edn_shape_get_pose(world, shape).position),
                                         shift, probe.radius + edn_shape_get_geometry(world, shape).radius));
        }
        edn_hit hit = {.fraction = 1};
        hits += trial % 2 ? edn_world_shape_cast(world, &probe, start, shift, &def, &hit)
                          : edn_world_raycast(world, start.position, shift, &def, &hit);
        assert_near(hit.fraction, closest, 1e-3);
    }
    assert_at_least(hits, 60);
}

static void overlaps_find_each_ball_that_the_filter_admits(void **state) {
    edn_world *world = fixture_open(state, 0);
    random_t random = {12};
    const crowd_t crowd = add_crowd(world, &random);
    size_t total = 0;
    for (int trial = 0; trial < 400; ++trial) {
        const edn_query_def def = random_query(world, &crowd, &random);
        const pose_t pose = {point_add(place(0, 0, 0), random_vec(&random, -8, 8)), random_rot(&random)};
        // A ball is a box of no size with a radius.
        const vec_t half = trial % 2 ? random_vec(&random, 0.1, 5) : vec_splat(0);
        const float radius = trial % 2 ? 0 : random_between(&random, 0.1, 5);
        edn_collider found[CROWD_SIZE];
        const size_t count =
            trial % 2 ? edn_world_overlap_box(world, pose, vec_scale(half, 2), &def, found, CROWD_SIZE)
                      : overlap_ball(world, pose.position, radius, &def, found, CROWD_SIZE);
        int times_found[CROWD_SIZE] = {0};
        for (size_t i = 0; i < count; ++i)
            ++times_found[found[i].shape_user_data];
        for (int i = 0; i < CROWD_SIZE; ++i) {
            const edn_shape shape = crowd.shapes[i];
            const vec_t outside =
                vec_sub(vec_abs(pose_unapply(pose, edn_shape_get_pose(world, shape).position)), half);
            const float gap = vec_length(vec_max(outside, vec_splat(0))) - radius -
                              edn_shape_get_geometry(world, shape).radius;
            if (fabsf(gap) > 1e-4F) assert_int_equal(times_found[i], gap < 0 && is_seen(world, &def, shape));
        }
        total += count;
    }
    assert_at_least(total, 400);
}

int test_queries(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_ray_hits_every_geometry_on_its_surface),
        fixture_test(every_geometry_can_be_cast_at_every_other),
        fixture_test(a_cast_and_an_overlap_heed_their_rotation),
        fixture_test(a_cast_from_inside_skips_the_shape_unless_asked),
        fixture_test(queries_see_each_change_without_a_step),
        fixture_test(an_overlap_counts_past_the_capacity_and_writes_no_further),
        fixture_test(casts_find_the_closest_ball_that_the_filter_admits),
        fixture_test(overlaps_find_each_ball_that_the_filter_admits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
