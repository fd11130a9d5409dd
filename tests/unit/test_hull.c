// Convex hulls of awkward point clouds: sound in structure, and as far out as the cloud in every direction.
#include "geometry/hull/hull_build.h"
#include "geometry/primitives/support.h"
#include "support/oracles/convex.h"

#include <stdlib.h>

#include DIM_HEADER(geometry/primitives, hull_planes.h)

typedef enum cloud_kind {
    SOLID,
    BALL,
    LATTICE,
    NOISY_FACES,
    CLUSTERS,
    PRISM,
    SPIKE,
    LENS,
    CLOUD_KINDS
} cloud_kind_t;

static vec_t lattice_point(random_t *random, uint32_t cells) {
    float parts[DIM];
    for (int axis = 0; axis < DIM; ++axis)
        parts[axis] = 2 * (float)random_below(random, cells + 1) / (float)cells - 1;
    return vec_load(parts);
}

// The first points of a cloud keep it from being flat.
static vec_t cloud_point(random_t *random, cloud_kind_t kind, int index, double noise) {
    if (index < 2 * DIM) return vec_scale(vec_axis(index / 2), index % 2 ? 0.01F : -0.01F);
    const vec_t jitter = random_vec(random, -noise, noise);
    const double angle = random_between(random, -PI, PI);
    switch (kind) {
    case SOLID: return random_vec(random, -1, 1);
    case BALL: return random_direction(random);
    case LATTICE: return lattice_point(random, 6);
    case NOISY_FACES: return vec_add(vec_min(random_vec(random, -1, 2), vec_splat(1)), jitter);
    case CLUSTERS: return vec_add(lattice_point(random, 2), jitter);
    case PRISM: return xyz(cos(angle), sin(angle), index % 2);
    case SPIKE: return index % 9 ? xyz(cos(angle), 0, sin(angle)) : vec_add(xyz(0, 1, 0), jitter);
    default: return vec_mul(random_direction(random), xyz(1, 0.01, 1));
    }
}

static double cloud_reach(const vec_t *points, int count, dvec_t direction) {
    double reach = -INFINITY;
    for (int i = 0; i < count; ++i)
        reach = max_double(reach, dvec_dot(dvec_from(points[i]), direction));
    return reach;
}

// Face normals are the directions in which a climb is most likely to stall.
static void check_hull(random_t *random, const hull_t *hull, const vec_t *points, int count,
                       double tolerance) {
    check_hull_structure(hull, tolerance);
    assert_true(hull->volume > 0 && hull->inner_radius >= 0);
    for (int i = 0; i < 30; ++i) {
        const uint32_t plane = random_below(random, hull_plane_count(hull));
        const dvec_t direction = i % 2 ? dvec_from(random_direction(random)) : hull_plane_normal(hull, plane);
        const uint32_t top = hull_top_vertex(hull, direction, random_below(random, hull->vertex_count));
        const double reach = hull_height(hull, top, direction);
        assert_near(reach, cloud_reach(hull->vertices, (int)hull->vertex_count, direction), 1e-6 * tolerance);
        assert_near(reach, cloud_reach(points, count, direction), tolerance);
        if (i % 2 == 0)
            assert_near(hull_plane_height(hull, plane, dvec_from(hull->vertices[top])), 0, tolerance);
    }
}

static void awkward_clouds(void **state) {
    (void)state;
    random_t random = {1};
    static vec_t points[1000];
    for (int i = 0; i < 1200; ++i) {
        const int count = 2 * DIM + (int)pow(900, random_between(&random, 0, 1));
        const double size = pow(10, random_between(&random, -1, 3));
        const double offset = i % 3 ? 0 : size * pow(10, random_between(&random, 0, 3));
        const double noise = pow(10, random_between(&random, -8, -3));
        const double squash = i % 7 || size < 10 || offset > 0 ? 1 : 0.002;
        const vec_t scale = xyz(size, size * squash, size);
        const transform_t pose = {random_vec(&random, -offset, offset),
                                  i % 5 ? random_rot(&random) : rot_identity()};
        for (int k = 0; k < count; ++k)
            points[k] =
                transform_apply(pose, vec_mul(cloud_point(&random, i % CLOUD_KINDS, k, noise), scale));
        geometry_t geometry = make_hull(points, (size_t)count);
        check_hull(&random, geometry.hull, points, count, 4e-5 * size + 2e-6 * offset);
        release_geometry(&geometry);
    }
}

static void huge_clouds(void **state) {
    (void)state;
    random_t random = {2};
    static vec_t points[100000];
    const cloud_kind_t kinds[] = {SOLID, LATTICE, NOISY_FACES, PRISM, BALL};
    for (size_t i = 0; i < COUNT_OF(kinds); ++i) {
        const int count = kinds[i] == BALL || kinds[i] == PRISM ? 10000 : 100000;
        const rot_t rotation = random_rot(&random);
        for (int k = 0; k < count; ++k)
            points[k] = rot_apply(rotation, cloud_point(&random, kinds[i], k, 1e-7));
        geometry_t geometry = make_hull(points, (size_t)count);
        check_hull(&random, geometry.hull, points, count, 4e-5);
        if (kinds[i] == BALL) assert_at_least(geometry.hull->vertex_count, DIM == 3 ? 9900 : 500);
        if (kinds[i] == LATTICE) assert_int_equal(geometry.hull->vertex_count, 1U << DIM);
        release_geometry(&geometry);
    }
}

// With or without points along its edges and faces, from 1 mm to 1 km, and on or off the origin.
static void a_turned_box_is_a_box(void **state) {
    (void)state;
    random_t random = {3};
    for (int i = 0; i < 1000; ++i) {
        const double size = pow(10, random_between(&random, -3, 3));
        const double offset = i % 3 ? 0 : 100 * size;
        const vec_t half = random_vec(&random, size / 10, size);
        const transform_t pose = {random_vec(&random, -offset, offset), random_rot(&random)};
        vec_t points[200];
        const size_t extra = i % 2 ? 0 : COUNT_OF(points) - (1U << DIM);
        for (size_t k = 0; k < extra; ++k)
            points[k] = transform_apply(pose, vec_mul(lattice_point(&random, 4), half));
        box_corners(half, pose, points + extra);
        geometry_t geometry = make_hull(points, extra + (1U << DIM));
        assert_int_equal(geometry.hull->vertex_count, 1U << DIM);
        assert_int_equal(hull_plane_count(geometry.hull), 2 * DIM);
        release_geometry(&geometry);
    }
}

static void a_turned_prism_has_whole_caps(void **state) {
    (void)state;
    random_t random = {4};
    for (int sides = 3; sides <= 256; ++sides) {
        const rot_t rotation = random_rot(&random);
        vec_t points[512];
        for (int k = 0; k < 2 * sides; ++k) {
            const double angle = 2.0 * PI * (k % sides) / sides;
            points[k] = rot_apply(rotation, xyz(cos(angle), sin(angle), k < sides));
        }
        geometry_t geometry = make_hull(points, 2 * (size_t)sides);
        assert_int_equal(hull_plane_count(geometry.hull), sides + 2 * (DIM - 2));
        release_geometry(&geometry);
    }
}

static ed_status status_of_box(vec_t half, rot_t rotation, size_t count) {
    vec_t corners[1U << DIM];
    box_corners(half, (transform_t){vec_splat(0), rotation}, corners);
    hull_t *hull = NULL;
    const ed_status status = hull_build(corners, count, NULL, &hull);
    assert_int_equal(hull != NULL, status == ED_OK);
    if (hull) check_hull_structure(hull, 1e-5 * vec_largest(half));
    shared_release(hull);
    return status;
}

static void only_flat_clouds_are_refused(void **state) {
    (void)state;
    random_t random = {5};
    for (int i = 0; i < 200; ++i) {
        const rot_t rotation = i ? random_rot(&random) : rot_identity();
        const vec_t flat[] = {vec_splat(0), xyz(1, 0, 0), xyz(1, 0, 1), xyz(1000, 1e-3, 1000),
                              xyz(0.01, 1e-5, 0.01)};
        const vec_t solid[] = {vec_splat(ED_MIN_SIZE / 2), xyz(1000, 0.02, 1000), xyz(1000, 0.02, 0.02),
                               vec_splat(ED_MAX_SIZE / 2)};
        for (size_t k = 0; k < COUNT_OF(flat); ++k)
            assert_int_equal(status_of_box(flat[k], rotation, 1U << DIM), ED_ERROR_FLAT_HULL);
        for (size_t k = 0; k < COUNT_OF(solid); ++k)
            assert_int_equal(status_of_box(solid[k], rotation, 1U << DIM), ED_OK);
    }
    for (size_t count = 0; count <= DIM; ++count)
        assert_int_equal(status_of_box(vec_splat(1), rot_identity(), count), ED_ERROR_FLAT_HULL);
}

typedef struct budget {
    int allocations_left;
    size_t bytes_held;
} budget_t;

static void *budget_allocate(void *context, size_t size, size_t alignment) {
    budget_t *budget = context;
    (void)alignment;
    if (budget->allocations_left-- <= 0) return NULL;
    budget->bytes_held += size;
    return malloc(size);
}

static void budget_release(void *context, void *memory, size_t size) {
    ((budget_t *)context)->bytes_held -= size;
    free(memory);
}

static void memory_comes_back_on_failure_and_on_the_last_release(void **state) {
    (void)state;
    vec_t corners[1U << DIM];
    box_corners(vec_splat(1), (transform_t){vec_splat(0), rot_identity()}, corners);
    budget_t budget = {0};
    const ed_allocator allocator = {budget_allocate, budget_release, &budget};
    hull_t *hull = NULL;
    for (int allowed = 0; !hull; ++allowed) {
        assert_int_equal(budget.bytes_held, 0);
        budget.allocations_left = allowed;
        const ed_status status = hull_build(corners, COUNT_OF(corners), &allocator, &hull);
        assert_int_equal(status, budget.allocations_left < 0 ? ED_ERROR_OUT_OF_MEMORY : ED_OK);
    }
    shared_retain(hull);
    shared_release(hull);
    assert_true(budget.bytes_held > 0);
    shared_release(hull);
    assert_int_equal(budget.bytes_held, 0);
}

int test_hull(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(awkward_clouds),
        cmocka_unit_test(huge_clouds),
        cmocka_unit_test(a_turned_box_is_a_box),
        cmocka_unit_test(a_turned_prism_has_whole_caps),
        cmocka_unit_test(only_flat_clouds_are_refused),
        cmocka_unit_test(memory_comes_back_on_failure_and_on_the_last_release),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
