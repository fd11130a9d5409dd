// Each kind of probe (query input) with each way of taking its hits, against brute force.
#include "support/errors.h"
#include "support/scenes/terrain.h"

#include <pthread.h>
#include <string.h>

enum { BALLS = 120, RAYS = 700 };

static struct {
    point_t centers[BALLS];
    float radii[BALLS];
} balls;

static edn_world *open_balls(void **state, random_t *random, int threads) {
    edn_world_def def = fixture_def(0);
    def.thread_count = threads;
    edn_world *world = fixture_open_with(state, &def);
    for (int i = 0; i < BALLS; ++i) {
        balls.centers[i] = point_add(place(0, 0, 0), random_vec(random, -6, 6));
        balls.radii[i] = random_between(random, 0.1, 1);
        edn_body_set_user_data(world, add_body(world, i % 3, ball(balls.radii[i]), balls.centers[i]), i);
    }
    return world;
}

static edn_probe random_probe(random_t *random, int kind) {
    const pose_t pose = {point_add(place(0, 0, 0), random_vec(random, -6, 6)), rot_identity()};
    const edn_geometry geometry = ball(random_between(random, 0.1, 1.5));
    switch (kind % 6) {
    case 0: return edn_probe_ray(pose.position, random_vec(random, -12, 12));
    case 1: return edn_probe_shape_cast(geometry, pose, random_vec(random, -12, 12));
    case 2: return edn_probe_overlap(geometry, pose);
    case 3: return edn_probe_point(pose.position);
    case 4: return edn_probe_closest_point(pose.position, random_between(random, 0, 4));
    default: return edn_probe_distance(geometry, pose, random_between(random, 0, 4));
    }
}

// What a hit on ball i would give as its distance, or infinity. Every probe here is a ball too.
static double true_distance(const edn_probe *probe, int i) {
    const vec_t offset = point_sub(balls.centers[i], probe->pose.position);
    const double radius = balls.radii[i] + probe->geometry.radius;
    const double gap = vec_length(offset) - radius;
    if (probe->type != ED_PROBE_CAST) return gap < probe->max_distance ? gap : INFINITY;
    const double length = vec_length(probe->displacement);
    const double along = vec_dot(offset, probe->displacement) / length;
    const double room = radius * radius - vec_length_sq(offset) + along * along;
    return gap > 0 && along > 0 && room > 0 && along - sqrt(room) < length ? along - sqrt(room) : INFINITY;
}

static void all_gives_every_hit_in_order_and_the_others_agree(void **state) {
    random_t random = {1};
    edn_world *world = open_balls(state, &random, 1);
    size_t total = 0;
    for (int trial = 0; trial < 300; ++trial) {
        const edn_probe probe = random_probe(&random, trial);
        size_t expected = 0;
        for (int i = 0; i < BALLS; ++i)
            expected += isfinite(true_distance(&probe, i));
        edn_hit hits[BALLS];
        assert_int_equal(edn_world_query_all(world, &probe, NULL, hits, BALLS), expected);
        for (size_t i = 0; i < expected; ++i) {
            const int which = (int)hits[i].collider.body_user_data;
            assert_near(hits[i].distance, true_distance(&probe, which), 2e-3);
            assert_at_least(hits[i].distance, hits[i ? i - 1 : 0].distance);
            assert_point_near(hits[i].point,
                              point_add(balls.centers[which], vec_scale(hits[i].normal, balls.radii[which])),
                              1e-3);
        }
        edn_hit few[4] = {0};
        assert_int_equal(edn_world_query_all(world, &probe, NULL, few, 3), expected);
        for (size_t i = 0; i < 4; ++i)
            assert_int_equal(few[i].collider.shape.id, i < expected && i < 3 ? hits[i].collider.shape.id : 0);
        assert_int_equal(edn_world_query_any(world, &probe, NULL), expected > 0);
        assert_int_equal(edn_world_query_closest(world, &probe, NULL, &few[3]), expected > 0);
        assert_same(few[3].collider.shape, few[0].collider.shape);
        total += expected;
    }
    assert_at_least(total, 300);
}

// Takes the closest ball with an odd number.
static bool take_odd(edn_collector *collector, const edn_hit *hit) {
    assert_at_most(hit->fraction, collector->max_fraction);
    if (hit->collider.body_user_data % 2 == 0) return false;
    *(edn_hit *)collector->context = *hit;
    collector->max_fraction = hit->fraction;
    return true;
}

static void a_collector_accepts_rejects_narrows_and_stops(void **state) {
    random_t random = {2};
    edn_world *world = open_balls(state, &random, 1);
    for (int trial = 0; trial < 100; ++trial) {
        const edn_probe probe = random_probe(&random, trial % 2);
        double nearest = INFINITY;
        for (int i = 1; i < BALLS; i += 2)
            nearest = fmin(nearest, true_distance(&probe, i));
        edn_hit hit;
        edn_collector collector = {.add_hit = take_odd, .context = &hit, .max_fraction = 1};
        assert_int_equal(edn_world_query_collect(world, &probe, NULL, &collector), ED_OK);
        assert_int_equal(collector.hit_count > 0, isfinite(nearest));
        if (collector.hit_count) assert_near(hit.distance, nearest, 2e-3);
        collector =
            (edn_collector){.add_hit = take_odd, .context = &hit, .max_fraction = 1, .early_out = true};
        edn_world_query_collect(world, &probe, NULL, &collector);
        assert_int_equal(collector.hit_count, isfinite(nearest));
    }
}

typedef struct batch {
    const edn_world *world;
    const edn_geometry *geometry;
    edn_ray rays[RAYS];
    edn_hit hits[RAYS];
    size_t found;
} batch_t;

static void *cast_batch(void *argument) {
    batch_t *batch = argument;
    batch->found = batch->geometry
                       ? edn_world_shape_cast_batch(batch->world, batch->geometry, tilt(1), batch->rays, RAYS,
                                                    NULL, batch->hits)
                       : edn_world_raycast_batch(batch->world, batch->rays, RAYS, NULL, batch->hits);
    return NULL;
}

static void batches_on_several_threads_agree_with_single_casts(void **state) {
    static batch_t batches[3];
    random_t random = {3};
    edn_world *world = open_balls(state, &random, 3);
    const edn_geometry brick = box(0.2, 0.4, 0.3);
    pthread_t threads[COUNT_OF(batches)];
    for (size_t b = 0; b < COUNT_OF(batches); ++b) {
        batches[b] = (batch_t){.world = world, .geometry = b == 1 ? &brick : NULL};
        for (int i = 0; i < RAYS; ++i)
            batches[b].rays[i] =
                (edn_ray){random_probe(&random, 0).pose.position, random_vec(&random, -3, 3)};
        assert_int_equal(pthread_create(&threads[b], NULL, cast_batch, &batches[b]), 0);
    }
    for (size_t b = 0; b < COUNT_OF(batches); ++b) {
        pthread_join(threads[b], NULL);
        size_t found = 0;
        for (int i = 0; i < RAYS; ++i) {
            const edn_ray ray = batches[b].rays[i];
            edn_hit hit = {.fraction = 1};
            found += b == 1 ? edn_world_shape_cast(world, &brick, (pose_t){ray.origin, tilt(1)},
                                                   ray.displacement, NULL, &hit)
                            : edn_world_raycast(world, ray.origin, ray.displacement, NULL, &hit);
            assert_same(batches[b].hits[i].collider.shape, hit.collider.shape);
            assert_true(batches[b].hits[i].fraction == hit.fraction);
        }
        assert_int_equal(batches[b].found, found);
        assert_between(found, 50, RAYS - 20);
    }
}

// ---- Static triangle meshes

static double slope(double x, double z) {
    return 0.25 * x + 0.5 * z;
}

static void no_ray_slips_through_a_corner_or_an_edge(void **state) {
    random_t random = {4};
    edn_world *world = fixture_open(state, 0);
    const edn_body ground = add_static_mesh(world, terrain_mesh(16, 0.5, slope), place(100, 0, 0));
    set_rotation(world, ground, random_rot(&random));
    const pose_t pose = edn_body_get_pose(world, ground);
    for (int trial = 0; trial < 4000; ++trial) {
        const double x = 0.25 * random_below(&random, 29) - 3.5;
        const double z = DIM == 3 ? 0.25 * random_below(&random, 29) - 3.5 : 0;
        const vec_t lean = vec_add(random_vec(&random, -2, 2), xyz(0, trial % 2 ? 6 : -6, 0));
        edn_hit hit;
        assert_true(edn_world_raycast(world, pose_apply(pose, vec_add(xyz(x, slope(x, z), z), lean)),
                                      rot_apply(pose.rotation, vec_scale(lean, -2)), NULL, &hit));
        assert_near(hit.fraction, 0.5, 1e-5);
        assert_at_least(vec_dot(hit.normal, rot_apply(pose.rotation, lean)), 0);
    }
}

static void a_solid_mesh_answers_as_the_box_that_it_is(void **state) {
    random_t random = {5};
    edn_world *world = fixture_open(state, 0);
    edn_mesh *mesh = box_mesh(vec_splat(1));
    const edn_body twins[] = {
        add_body(world, ED_STATIC, box(8, 3, 5), place(0, 1, 0)),
        add_body(world, ED_STATIC, edn_geometry_scaled_mesh(mesh, xyz(-8, 3, 5)), place(0, 1, 0))};
    edn_mesh_release(mesh);
    int found = 0;
    for (int trial = 0; trial < 600; ++trial) {
        const edn_probe probe = random_probe(&random, trial);
        edn_hit hits[2];
        bool has_hit[2];
        for (int i = 0; i < 2; ++i) {
            edn_query_def def;
            edn_query_def_init(&def);
            def.ignored_body = twins[i];
            def.hit_from_inside = true;
            has_hit[i] = edn_world_query_closest(world, &probe, &def, &hits[i]);
        }
        assert_int_equal(has_hit[0], has_hit[1]);
        if (!has_hit[0]) continue;
        ++found;
        assert_near(hits[0].distance, hits[1].distance, 1e-4);
        assert_vec_near(hits[0].normal, hits[1].normal, 2e-3);
        assert_int_equal(hits[0].started_inside, hits[1].started_inside);
    }
    assert_at_least(found, 100);
}

static void a_hit_names_its_facet(void **state) {
    edn_world *world = fixture_open(state, 0);
    add_static_mesh(world, terrain_mesh(4, 1, slope), place(0, 0, 0));
    for (uint32_t cell = 0; cell < 4; ++cell) {
        edn_hit hit;
        assert_true(edn_world_raycast(world, place(cell - 1.9, 5, -1.9), xyz(0, -10, 0), NULL, &hit));
        assert_int_equal(hit.collider.child, (DIM - 1) * cell);
    }
    const edn_probe all_over = edn_probe_overlap(cube(20), pose_at(0, 0, 0));
    assert_int_equal(edn_world_query_all(world, &all_over, NULL, NULL, 0), DIM == 3 ? 32 : 4);
    assert_int_equal(edn_world_overlap_box(world, pose_at(0, 0, 0), vec_splat(20), NULL, NULL, 0), 1);
}

// ---- Bad input

static bool destroy_world(edn_collector *collector, const edn_hit *hit) {
    (void)collector;
    assert_refused(edn_body_destroy(error_fixture.world, hit->collider.body), ED_ERROR_BUSY, "callback");
    edn_world_destroy(error_fixture.world);
    assert_reported(ED_ERROR_BUSY, "callback");
    return true;
}

static void bad_probes_are_refused_by_name(void **state) {
    (void)state;
    const point_t origin = place(0, 50, 0);
    const struct {
        edn_probe probe;
        ed_status status;
        const char *name;
    } cases[] = {
        {edn_probe_ray(origin, vec_splat(0)), ED_ERROR_ZERO_VECTOR, "probe.displacement"},
        {edn_probe_ray(origin, xyz(NAN, 1, 0)), ED_ERROR_NOT_FINITE, "probe.displacement.x"},
        {edn_probe_point(place(0, INFINITY, 0)), ED_ERROR_NOT_FINITE, "probe.pose"},
        {edn_probe_closest_point(origin, -1), ED_ERROR_OUT_OF_RANGE, "probe.max_distance"},
        {edn_probe_overlap(edn_geometry_plane(), pose_at(0, 0, 0)), ED_ERROR_UNSUPPORTED, "plane"},
        {edn_probe_overlap(ball(-1), pose_at(0, 0, 0)), ED_ERROR_NOT_POSITIVE, "probe.geometry.radius"},
        {{0}, ED_ERROR_OUT_OF_RANGE, "probe.type"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); ++i)
        assert_zero_result(edn_world_query_any(error_fixture.world, &cases[i].probe, NULL), cases[i].status,
                           cases[i].name);
    assert_zero_result(edn_world_query_any(error_fixture.world, NULL, NULL), ED_ERROR_NULL, "probe");

    const edn_probe down = edn_probe_ray(origin, xyz(0, -100, 0));
    edn_collector collector = {.max_fraction = 1, .early_out = true};
    assert_refused(edn_world_query_collect(error_fixture.world, &down, NULL, &collector), ED_ERROR_NULL,
                   "add_hit");
    collector.add_hit = destroy_world;
    assert_int_equal(edn_world_query_collect(error_fixture.world, &down, NULL, &collector), ED_OK);
    assert_int_equal(collector.hit_count, 1);
    collector.reserved[3] = 1;
    assert_refused(edn_world_query_collect(error_fixture.world, &down, NULL, &collector),
                   ED_ERROR_OUT_OF_RANGE, "reserved");

    const edn_ray rays[] = {{origin, down.displacement}, {origin, vec_splat(0)}};
    edn_hit hits[2] = {0};
    assert_zero_result(edn_world_raycast_batch(error_fixture.world, rays, 2, NULL, hits),
                       ED_ERROR_ZERO_VECTOR, "rays[1]");
    assert_int_equal(hits[0].collider.shape.id, 0);
}

int test_probes(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(all_gives_every_hit_in_order_and_the_others_agree),
        fixture_test(a_collector_accepts_rejects_narrows_and_stops),
        fixture_test(batches_on_several_threads_agree_with_single_casts),
        fixture_test(no_ray_slips_through_a_corner_or_an_edge),
        fixture_test(a_solid_mesh_answers_as_the_box_that_it_is),
        fixture_test(a_hit_names_its_facet),
        ERROR_TEST(bad_probes_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
