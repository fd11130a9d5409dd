// Manifolds of pairs that move about at random, against a brute-force separating axis test (SAT).
#include "geometry/hull/hull_build.h"
#include "manifold_checks.h"

#ifndef ROUNDS // a longer search can raise it
#define ROUNDS 12
#endif

enum { MAX_VERTICES = 16, MAX_EDGES = MAX_VERTICES * MAX_VERTICES / 2, STEPS = 30 };

// ---- The oracle. It knows only the vertices, and 2D is its plane z = 0.

typedef struct triple {
    double x, y, z;
} triple_t;

typedef struct cloud {
    triple_t vertices[MAX_VERTICES];
    int edges[MAX_EDGES][2];
    int vertex_count, edge_count;
} cloud_t;

typedef struct oracle {
    cloud_t a, b;
    triple_t normal;
    double distance;
} oracle_t;

static triple_t minus(triple_t a, triple_t b) {
    return (triple_t){a.x - b.x, a.y - b.y, a.z - b.z};
}

static double dot(triple_t a, triple_t b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static triple_t cross(triple_t a, triple_t b) {
    return (triple_t){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static void project(const cloud_t *cloud, triple_t axis, double *low, double *high) {
    *low = INFINITY;
    *high = -INFINITY;
    for (int i = 0; i < cloud->vertex_count; ++i) {
        const double height = dot(axis, cloud->vertices[i]);
        *low = height < *low ? height : *low;
        *high = height > *high ? height : *high;
    }
}

// Whether some plane through the two vertices has the whole cloud on one side.
static bool is_edge(const cloud_t *cloud, int i, int j) {
    if (DIM == 2 || cloud->vertex_count == 2) return true;
    const triple_t *at = cloud->vertices;
    for (int k = 0; k < cloud->vertex_count; ++k) {
        if (k == i || k == j) continue;
        const triple_t normal = cross(minus(at[j], at[i]), minus(at[k], at[i]));
        double low;
        double high;
        project(cloud, normal, &low, &high);
        if (fmin(dot(normal, at[i]) - low, high - dot(normal, at[i])) <= 1e-4 * (high - low)) return true;
    }
    return false;
}

static void place_cloud(const geometry_t *geometry, transform_t pose, cloud_t *cloud) {
    const int corners = geometry->type == ED_GEOMETRY_BOX       ? 1 << DIM
                        : geometry->type == ED_GEOMETRY_CAPSULE ? 2
                                                                : 1;
    cloud->vertex_count = geometry->hull ? (int)geometry->hull->vertex_count : corners;
    for (int i = 0; i < cloud->vertex_count; ++i) {
        const vec_t local = geometry->hull ? geometry->hull->vertices[i]
                                           : box_corner(geometry->half, corners == 2 ? 2 * i : i);
        float parts[3] = {0};
        vec_store(parts, transform_apply(pose, local));
        cloud->vertices[i] = (triple_t){parts[0], parts[1], parts[2]};
    }
}

static void find_edges(const geometry_t *geometry, cloud_t *cloud) {
    place_cloud(geometry, placed_at(0, 0, 0, rot_identity()), cloud);
    cloud->edge_count = 0;
    for (int i = 0; i < cloud->vertex_count; ++i) {
        for (int j = 0; j < i; ++j) {
            if (!is_edge(cloud, i, j)) continue;
            cloud->edges[cloud->edge_count][0] = i;
            cloud->edges[cloud->edge_count++][1] = j;
        }
    }
}

static triple_t edge_of(const cloud_t *cloud, int index) {
    return minus(cloud->vertices[cloud->edges[index][0]], cloud->vertices[cloud->edges[index][1]]);
}

static void try_axis(oracle_t *oracle, triple_t axis) {
    if (DIM == 2) axis.z = 0;
    const double length = sqrt(dot(axis, axis));
    if (length < 1e-20) return;
    double low[2];
    double high[2];
    project(&oracle->a, axis, &low[0], &high[0]);
    project(&oracle->b, axis, &low[1], &high[1]);
    const double distance = fmax(low[1] - high[0], low[0] - high[1]) / length;
    if (distance <= oracle->distance) return;
    const double scale = (low[1] - high[0] > low[0] - high[1] ? 1 : -1) / length;
    oracle->normal = (triple_t){axis.x * scale, axis.y * scale, axis.z * scale};
    oracle->distance = distance;
}

// The cloud's face normals, and the ways from its edges to the other's vertices.
static void try_own_axes(oracle_t *oracle, const cloud_t *own, const cloud_t *other) {
    for (int i = 0; i < own->edge_count; ++i) {
        const triple_t edge = edge_of(own, i);
        const triple_t start = own->vertices[own->edges[i][0]];
        try_axis(oracle, cross(edge, (triple_t){0, 0, 1}));
        for (int j = 0; j < i; ++j) {
            if (own->edges[j][0] == own->edges[i][0] || own->edges[j][1] == own->edges[i][1])
                try_axis(oracle, cross(edge, edge_of(own, j)));
        }
        for (int j = 0; j < other->vertex_count; ++j)
            try_axis(oracle, cross(edge, cross(edge, minus(other->vertices[j], start))));
    }
}

static void try_all_axes(oracle_t *oracle) {
    oracle->distance = -INFINITY;
    try_axis(oracle, (triple_t){1, 0, 0});
    try_own_axes(oracle, &oracle->a, &oracle->b);
    try_own_axes(oracle, &oracle->b, &oracle->a);
    for (int i = 0; i < oracle->a.vertex_count; ++i) {
        for (int j = 0; j < oracle->b.vertex_count; ++j)
            try_axis(oracle, minus(oracle->a.vertices[i], oracle->b.vertices[j]));
    }
    for (int i = 0; i < oracle->a.edge_count && DIM == 3; ++i) {
        for (int j = 0; j < oracle->b.edge_count; ++j)
            try_axis(oracle, cross(edge_of(&oracle->a, i), edge_of(&oracle->b, j)));
    }
}

static bool has_cloud(const geometry_t *geometry) {
    return geometry->type <= ED_GEOMETRY_HULL &&
           (!geometry->hull || geometry->hull->vertex_count <= MAX_VERTICES);
}

// Geometries with too many vertices, or none, are left to geometry_distance.
static closest_t true_distance(oracle_t *oracle, const geometry_t *a, const geometry_t *b,
                               transform_t b_in_a) {
    if (!has_cloud(a) || !has_cloud(b)) return geometry_distance(a, b, b_in_a);
    place_cloud(b, b_in_a, &oracle->b);
    try_all_axes(oracle);
    return (closest_t){.normal = xyz(oracle->normal.x, oracle->normal.y, oracle->normal.z),
                       .distance = (float)oracle->distance - a->radius - b->radius};
}

// ---- Walks

typedef struct counts {
    int touching, apart;
    double gaps, distances; // of those apart
} event_counts_t;

static void check_manifold(const geometry_t *a, const geometry_t *b, transform_t pose,
                           const manifold_t *manifold, float distance, event_counts_t *counts) {
    if (manifold->point_count == 0) {
        assert_at_least(distance, MARGIN - 3 * SLACK);
        assert_at_most(manifold->gap, distance + 1e-4);
        counts->apart += 1;
        counts->gaps += manifold->gap;
        counts->distances += distance;
        return;
    }
    counts->touching += 1;
    const float depth = max_float(-distance, 0);
    check_points(a, b, pose, manifold, 0.4F * MARGIN + 0.02F * depth);

    // An overlap may be resolved along an axis that is nearly the best.
    const float excess = depth > 0 ? 0.6F * MARGIN + 0.18F * depth : 0;
    assert_between(least_separation(manifold), distance - excess - 3 * SLACK, distance + 3 * SLACK);

    // The normal may be that of a face close to the best axis, which an overhanging part can dip below.
    const bool boxes = a->type == ED_GEOMETRY_BOX && b->type == ED_GEOMETRY_BOX;
    const float dip = boxes && DIM == 3 ? 0.15F : 0.01F;
    assert_at_least(oracle_separation(a, b, pose, manifold->normal), distance - excess - dip);
}

// Each step slides and turns b a little, and steers it towards a distance near the margin or deep inside.
static void walk(random_t *random, const geometry_t *a, const geometry_t *b, event_counts_t *counts) {
    oracle_t oracle;
    if (has_cloud(a) && has_cloud(b)) {
        find_edges(a, &oracle.a);
        find_edges(b, &oracle.b);
    }
    // Square poses are where ties are, and the first of them is concentric.
    const bool square = random_below(random, 3) == 0;
    const rot_t quarters = rot_from_angular(about_z(PI / 2 * (float)random_below(random, 4)));
    transform_t pose = {square ? vec_splat(0) : random_vec(random, -1, 1),
                        square ? quarters : random_rot(random)};
    const float turn_rate = square ? 0.01F * (float)random_below(random, 2) : 0.05F;
    collide_cache_t cache = {{0}};
    for (int step = 0; step < STEPS; ++step) {
        const closest_t truth = true_distance(&oracle, a, b, pose);
        manifold_t manifold;
        collide_shapes(a, b, pose, MARGIN, &cache, &manifold);
        check_manifold(a, b, pose, &manifold, truth.distance, counts);
        manifold = collide_afresh(a, b, pose);
        check_manifold(a, b, pose, &manifold, truth.distance, counts);

        const float range = step % 8 == 7 ? 0.25F : 0.025F;
        pose.position = vec_add_scaled(pose.position, truth.normal,
                                       random_between(random, -range, range) - truth.distance);
        const vec_t slide = random_vec(random, -0.08, 0.08);
        pose.position =
            vec_add(pose.position, vec_add_scaled(slide, truth.normal, -vec_dot(slide, truth.normal)));
        pose.rotation = rot_integrate(pose.rotation, random_angular(random, turn_rate));
    }
}

static geometry_t geometry_of_type(random_t *random, ed_geometry_type type) {
    const vec_t half = random_vec(random, 0.1, 0.7);
    switch (type) {
    case ED_GEOMETRY_SPHERE: return make_sphere(half.x);
    case ED_GEOMETRY_CAPSULE: return make_capsule(half.x / 2, random_below(random, 8) ? half.y : 0);
    case ED_GEOMETRY_BOX: return make_box(half);
    case ED_GEOMETRY_PLANE: return make_plane();
    case ED_GEOMETRY_HULL: break;
    default: return make_revolved(type, half.x, half.y);
    }
    if (random_below(random, 4) == 0) return make_box_hull(half);
    const vec_t center = random_vec(random, -0.3, 0.3);
    return make_rock(random, half, center, 5 + random_below(random, MAX_VERTICES - 4));
}

static bool exists(int type) {
    return DIM == 3 || (type != ED_GEOMETRY_CYLINDER && type != ED_GEOMETRY_CONE);
}

static void every_pair_of_types_agrees_with_the_oracle(void **state) {
    (void)state;
    random_t random = {11};
    for (int type_a = ED_GEOMETRY_SPHERE; type_a <= ED_GEOMETRY_PLANE; ++type_a) {
        for (int type_b = ED_GEOMETRY_SPHERE; type_b <= ED_GEOMETRY_PLANE; ++type_b) {
            if (!exists(type_a) || !exists(type_b) || (type_a == ED_GEOMETRY_PLANE && type_b == type_a))
                continue;
            event_counts_t counts = {0};
            for (int round = 0; round < ROUNDS; ++round) {
                const geometry_t a = geometry_of_type(&random, (ed_geometry_type)type_a);
                const geometry_t b = geometry_of_type(&random, (ed_geometry_type)type_b);
                walk(&random, &a, &b, &counts);
                shared_release(a.hull);
                shared_release(b.hull);
            }
            assert_at_least(counts.touching, ROUNDS * STEPS);
            assert_at_least(counts.apart, ROUNDS);
            assert_at_least(counts.gaps, 0.8 * counts.distances);
        }
    }
}

static void hulls_of_thousands_of_vertices_agree_with_their_distance(void **state) {
    (void)state;
    random_t random = {12};
    const geometry_t fine = make_rock(&random, xyz(0.6, 0.5, 0.4), vec_splat(0), 2000);
    const geometry_t others[] = {fine, make_box(vec_splat(0.3F)), make_capsule(0.1F, 0.4F), make_sphere(0.2F),
                                 make_plane()};
    event_counts_t counts = {0};
    for (size_t i = 0; i < COUNT_OF(others); ++i) {
        walk(&random, &fine, &others[i], &counts);
        walk(&random, &others[i], &fine, &counts);
    }
    assert_at_least(counts.touching, 10 * STEPS);
    shared_release(fine.hull);
}

// ---- Other sizes

static geometry_t scaled_geometry(const geometry_t *geometry, vec_t scale) {
    if (!geometry->hull) {
        const bool upright = geometry->type != ED_GEOMETRY_BOX;
        return (geometry_t){geometry->type,
                            geometry->radius * scale.x,
                            vec_mul(geometry->half, upright ? xyz(scale.x, scale.y, scale.x) : scale),
                            {NULL}};
    }
    vec_t points[MAX_VERTICES];
    for (uint32_t i = 0; i < geometry->hull->vertex_count; ++i)
        points[i] = vec_mul(geometry->hull->vertices[i], scale);
    hull_t *hull = NULL;
    if (hull_build(points, geometry->hull->vertex_count, NULL, &hull) != ED_OK)
        return make_box(scale); // too flat
    return (geometry_t){.type = ED_GEOMETRY_HULL, .hull = hull};
}

static geometry_t any_geometry(random_t *random, ed_geometry_type last) {
    int type = 0;
    while (!type || !exists(type))
        type = (int)random_below(random, last + 1);
    return geometry_of_type(random, (ed_geometry_type)type);
}

// Poses b at `distance` from a, if that is not too deep.
static transform_t random_pose(random_t *random, const geometry_t *a, const geometry_t *b, float size,
                               float distance) {
    transform_t pose = {random_vec(random, -size, size),
                        random_below(random, 4) ? random_rot(random) : rot_identity()};
    const closest_t closest = geometry_distance(a, b, pose);
    pose.position = vec_add_scaled(pose.position, closest.normal, distance - closest.distance);
    return pose;
}

static void tiny_and_vast_pairs_touch_as_ordinary_ones_do(void **state) {
    (void)state;
    random_t random = {13};
    for (int trial = 0; trial < 500 * ROUNDS; ++trial) {
        const float scale = trial % 2 ? 0x1p-9F : 0x1p19F;
        const geometry_t a = any_geometry(&random, ED_GEOMETRY_PLANE);
        const geometry_t b = any_geometry(&random, ED_GEOMETRY_CONE);
        const geometry_t scaled[2] = {scaled_geometry(&a, vec_splat(scale)),
                                      scaled_geometry(&b, vec_splat(scale))};
        transform_t pose = random_pose(&random, &a, &b, 1, random_between(&random, -0.01, 0.015));
        const manifold_t ordinary = collide_afresh(&a, &b, pose);
        pose.position = vec_scale(pose.position, scale);
        collide_cache_t cache = {{0}};
        manifold_t manifold;
        collide_shapes(&scaled[0], &scaled[1], pose, MARGIN * scale, &cache, &manifold);
        if (scaled[0].type == a.type && scaled[1].type == b.type) {
            assert_int_equal(manifold.point_count, ordinary.point_count);
            assert_vec_near(manifold.normal, ordinary.normal, 1e-3);
            assert_near(least_separation(&manifold) / scale, least_separation(&ordinary), 1e-4);
        }
        const hull_t *hulls[] = {a.hull, b.hull, scaled[0].hull, scaled[1].hull};
        for (size_t i = 0; i < COUNT_OF(hulls); ++i)
            shared_release(hulls[i]);
    }
}

static geometry_t stretched_geometry(random_t *random, ed_geometry_type last, float *size) {
    static const float scales[] = {1e-3F, 0.03F, 1, 1, 30, 1000};
    float parts[DIM];
    for (int i = 0; i < DIM; ++i) {
        parts[i] = scales[random_below(random, COUNT_OF(scales))];
        *size = max_float(*size, parts[i]);
    }
    const geometry_t geometry = any_geometry(random, last);
    const geometry_t stretched = scaled_geometry(&geometry, vec_load(parts));
    shared_release(geometry.hull);
    return stretched;
}

static void needles_and_sheets_find_their_contact_to_within_rounding(void **state) {
    (void)state;
    random_t random = {14};
    for (int trial = 0; trial < 1000 * ROUNDS; ++trial) {
        float size = 0;
        const geometry_t a = stretched_geometry(&random, ED_GEOMETRY_PLANE, &size);
        const geometry_t b = stretched_geometry(&random, ED_GEOMETRY_CONE, &size);
        const transform_t pose = random_pose(&random, &a, &b, size, random_between(&random, -0.02, 0.04));
        const float distance = geometry_distance(&a, &b, pose).distance;
        const float margin = trial % 4 ? MARGIN : 0;
        const float tolerance = 3 * SLACK + 4e-6F * size;
        collide_cache_t cache = {{0}};
        manifold_t manifold;
        collide_shapes(&a, &b, pose, margin, &cache, &manifold);
        assert_in_range(manifold.point_count, 0, MAX_POINTS);
        if (manifold.point_count == 0) {
            assert_at_least(distance, margin - tolerance);
            assert_at_most(manifold.gap, distance + tolerance);
        } else {
            assert_near(vec_length(manifold.normal), 1, 1e-4);
            assert_between(least_separation(&manifold), distance - 0.75F * MARGIN - tolerance,
                           distance + tolerance);
        }
        for (uint32_t i = 0; i < manifold.point_count; ++i)
            assert_at_most(vec_length(manifold.points[i].position), 4 * size + MARGIN);
        shared_release(a.hull);
        shared_release(b.hull);
    }
}

static void poses_that_are_not_numbers_stay_within_bounds(void **state) {
    (void)state;
    random_t random = {15};
    const float poisons[] = {NAN, INFINITY, -INFINITY, FLT_MAX, 1e19F, 0};
    for (int trial = 0; trial < 300 * ROUNDS; ++trial) {
        const geometry_t a = any_geometry(&random, ED_GEOMETRY_PLANE);
        const geometry_t b = any_geometry(&random, ED_GEOMETRY_CONE);
        float numbers[DIM + ROT_SIZE];
        vec_store(numbers, random_vec(&random, -0.5, 0.5));
        rot_store(numbers + DIM, random_rot(&random));
        collide_cache_t cache = {{0}};
        for (int step = 0; step < 3; ++step) {
            manifold_t manifold;
            collide_shapes(&a, &b, (transform_t){vec_load(numbers), rot_load(numbers + DIM)}, MARGIN, &cache,
                           &manifold);
            assert_in_range(manifold.point_count, 0, MAX_POINTS);
            const uint32_t index = random_below(&random, COUNT_OF(numbers));
            numbers[index] = poisons[random_below(&random, COUNT_OF(poisons))];
        }
        shared_release(a.hull);
        shared_release(b.hull);
    }
}

int test_collide_random(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pair_of_types_agrees_with_the_oracle),
        cmocka_unit_test(hulls_of_thousands_of_vertices_agree_with_their_distance),
        cmocka_unit_test(tiny_and_vast_pairs_touch_as_ordinary_ones_do),
        cmocka_unit_test(needles_and_sheets_find_their_contact_to_within_rounding),
        cmocka_unit_test(poses_that_are_not_numbers_stay_within_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
