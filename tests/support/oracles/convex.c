#include "support/oracles/convex.h"

#include "geometry/hull/hull_build.h"

#include DIM_HEADER(geometry/primitives, hull_planes.h)

geometry_t make_sphere(double radius) {
    return (geometry_t){.type = ED_GEOMETRY_SPHERE, .radius = (float)radius};
}

geometry_t make_capsule(double radius, double half_length) {
    return (geometry_t){.type = ED_GEOMETRY_CAPSULE, .radius = (float)radius, .half = xyz(0, half_length, 0)};
}

geometry_t make_box(vec_t half) {
    return (geometry_t){.type = ED_GEOMETRY_BOX, .half = half};
}

geometry_t make_revolved(ed_geometry_type type, double radius, double half_height) {
    return (geometry_t){.type = type, .half = xyz(radius, half_height, radius)};
}

geometry_t make_plane(void) {
    return (geometry_t){.type = ED_GEOMETRY_PLANE};
}

geometry_t make_hull(const vec_t *points, size_t count) {
    hull_t *hull = NULL;
    assert_int_equal(hull_build(points, count, NULL, &hull), ED_OK);
    return (geometry_t){.type = ED_GEOMETRY_HULL, .hull = hull};
}

void release_geometry(geometry_t *geometry) {
    shared_release(geometry->hull);
    geometry->hull = NULL;
}

void box_corners(vec_t half, transform_t transform, vec_t *corners) {
    for (unsigned i = 0; i < 1U << DIM; ++i) {
        const vec_t signs = xyz(i & 1U ? 1 : -1, i & 2U ? 1 : -1, i & 4U ? 1 : -1);
        corners[i] = transform_apply(transform, vec_mul(half, signs));
    }
}

vec_t random_direction(random_t *random) {
    for (;;) {
        const vec_t v = random_vec(random, -1, 1);
        if (vec_length_sq(v) <= 1 && vec_length_sq(v) > 0.01F) return vec_scale(v, 1 / vec_length(v));
    }
}

ed_geometry_type random_bounded_type(random_t *random) {
    return (ed_geometry_type)(ED_GEOMETRY_SPHERE + random_below(random, LAST_BOUNDED_TYPE));
}

// The first points are on the axes, so that the hull holds the origin.
static geometry_t random_hull(random_t *random, vec_t half) {
    vec_t points[2 * DIM + 40];
    const int count = 2 * DIM + (int)random_below(random, random_below(random, 4) == 0 ? 40 : 8);
    for (int i = 0; i < count; ++i) {
        const vec_t unit =
            i < 2 * DIM ? vec_scale(vec_axis(i / 2), i % 2 ? 1.0F : -1.0F) : random_direction(random);
        points[i] = vec_mul(unit, half);
    }
    return make_hull(points, (size_t)count);
}

geometry_t random_geometry(random_t *random, ed_geometry_type type, double size) {
    const vec_t half = random_vec(random, size / 4, size);
    switch (type) {
    case ED_GEOMETRY_SPHERE: return make_sphere(half.x);
    case ED_GEOMETRY_CAPSULE: return make_capsule(half.x / 2, random_below(random, 10) == 0 ? 0 : half.y);
    case ED_GEOMETRY_BOX: return make_box(half);
    case ED_GEOMETRY_HULL: return random_hull(random, half);
    case ED_GEOMETRY_PLANE: return make_plane();
    default: return make_revolved(type, half.x, half.y);
    }
}

rot_t random_aligned_rot(random_t *random) {
    rot_t rotation = rot_identity();
    for (uint32_t turns = random_below(random, 4); turns > 0; --turns) {
        float parts[ANGULAR_DIM] = {0};
        parts[random_below(random, ANGULAR_DIM)] = PI / 2;
        rotation = rot_integrate(rotation, angular_load(parts));
    }
    return rotation;
}

static double dot(vec_t a, vec_t b) {
    double sum = 0;
    for (int axis = 0; axis < DIM; ++axis)
        sum += (double)vec_at(a, axis) * vec_at(b, axis);
    return sum;
}

double oracle_reach(const geometry_t *geometry, vec_t direction) {
    const double across = hypot((double)direction.x, DIM == 3 ? vec_at(direction, 2) : 0);
    const double up = (double)geometry->half.y * direction.y;
    double reach = -INFINITY;
    switch (geometry->type) {
    case ED_GEOMETRY_HULL:
        for (uint32_t i = 0; i < geometry->hull->vertex_count; ++i)
            reach = fmax(reach, dot(geometry->hull->vertices[i], direction));
        return reach;
    case ED_GEOMETRY_CYLINDER: return geometry->half.x * across + fabs(up);
    case ED_GEOMETRY_CONE: return fmax(up, geometry->half.x * across - up);
    default:
        return dot(geometry->half, vec_abs(direction)) + geometry->radius * sqrt(dot(direction, direction));
    }
}

double oracle_implicit(const geometry_t *geometry, point_t point) {
    const double across = hypot(point.x, DIM == 3 ? point_at(point, 2) : 0);
    const double radius = geometry->half.x;
    const double half = geometry->half.y;
    double level = -INFINITY;
    dvec_t at;
    for (int axis = 0; axis < DIM; ++axis)
        at.at[axis] = point_at(point, axis);
    switch (geometry->type) {
    case ED_GEOMETRY_BOX:
        for (int axis = 0; axis < DIM; ++axis)
            level = fmax(level, fabs(at.at[axis]) - vec_at(geometry->half, axis));
        return level;
    case ED_GEOMETRY_HULL:
        for (uint32_t i = 0; i < hull_plane_count(geometry->hull); ++i)
            level = fmax(level, hull_plane_height(geometry->hull, i, at));
        return level;
    case ED_GEOMETRY_CYLINDER: return fmax(across - radius, fabs(point.y) - half);
    case ED_GEOMETRY_CONE:
        return fmax(-half - point.y,
                    (2 * half * across + radius * (point.y - half)) / hypot(2 * half, radius));
    case ED_GEOMETRY_PLANE: return point.y;
    default: return hypot(across, fmax(fabs(point.y) - half, 0)) - geometry->radius;
    }
}

double oracle_separation(const geometry_t *a, const geometry_t *b, transform_t b_in_a, vec_t normal) {
    const double reach_a = a->type == ED_GEOMETRY_PLANE ? 0 : oracle_reach(a, normal);
    const double reach_b =
        b->type == ED_GEOMETRY_PLANE ? 0 : oracle_reach(b, rot_unapply(b_in_a.rotation, vec_neg(normal)));
    return dot(b_in_a.position, normal) - reach_a - reach_b;
}

point_t point_along(vec_t origin, vec_t translation, double t) {
    double parts[DIM];
    for (int axis = 0; axis < DIM; ++axis)
        parts[axis] = vec_at(origin, axis) + t * vec_at(translation, axis);
    return point_load(parts);
}
