#include "collide/3d/support_face.h"

#include "collide/3d/face_cluster.h"

// Finds the supporting face of each type of shape. The static functions take their arguments in the shape's
// frame.

static inline void set_plane(support_face_t *support, vec_t normal, float offset) {
    support->normal = basis_apply(&support->convex->basis, normal);
    support->offset = offset + vec_dot(support->normal, support->convex->origin);
}

static void set_segment(support_face_t *support, vec_t from, vec_t to) {
    support->normal = vec_splat(0);
    support->offset = 0;
    support->count = 2;
    support->corners[0] =
        (face_corner_t){placed_point(support->convex, from), vertex_feature(0), edge_feature_between(0, 1)};
    support->corners[1] =
        (face_corner_t){placed_point(support->convex, to), vertex_feature(1), edge_feature_between(0, 1)};
}

// Takes the better aligned of the two faces beside the touching edge, if there is such an edge, and otherwise
// the best of those round the vertex.
static void set_hull_face(support_face_t *support, const hull_t *hull, vec_t direction, vertex_set_t touching,
                          float slack) {
    uint32_t best = 0;
    float best_alignment = -FLT_MAX;
    for (uint32_t at = hull->vertex_edges[touching.first]; at < hull->vertex_edges[touching.first + 1];
         ++at) {
        const half_edge_t *edge = &hull->edges[hull->outgoing_edges[at]];
        const float alignment = vec_dot(hull->faces[edge->face].normal, direction);
        if (edge->target == touching.second) {
            const uint32_t beside = hull->edges[edge->twin].face;
            best = vec_dot(hull->faces[beside].normal, direction) > alignment ? beside : edge->face;
            break;
        }
        best = alignment > best_alignment ? edge->face : best;
        best_alignment = max_float(alignment, best_alignment);
    }
    set_plane(support, hull->faces[best].normal, hull->faces[best].offset);
    support->first_edge = hull->face_edges[best];
    support->count = hull->face_edges[best + 1] - support->first_edge;
    widen_to_cluster(support, best, slack);
}

static void set_box_face(support_face_t *support, const geometry_t *box, vec_t direction) {
    static const uint8_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                        {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    const vec_t size = vec_abs(direction);
    const int axis = size.z > max_float(size.x, size.y) ? 2 : size.y > size.x;
    const bool positive = vec_at(direction, axis) > 0;
    const uint8_t *face = faces[2 * axis + positive];
    set_plane(support, vec_scale(vec_axis(axis), positive ? 1.0F : -1.0F), vec_at(box->half, axis));
    support->count = 4;
    for (uint32_t i = 0; i < 4; ++i) {
        const uint32_t from = face[i];
        const uint32_t to = face[(i + 1) % 4];
        support->corners[i] = (face_corner_t){placed_point(support->convex, core_vertex(box, from)),
                                              vertex_feature(from), edge_feature_between(from, to)};
    }
}

// Returns the direction in which a cap's rim needs most detail: where it dips, or else under the other shape.
// A cap that is flat and centred takes its own x axis, since those two directions would be noise.
static vec_t rim_focus(float radius, vec_t direction, vec_t other, float slack) {
    if (radius * sqrtf(direction.x * direction.x + direction.z * direction.z) > 0.5F * slack)
        return radial_direction(direction);
    if (other.x * other.x + other.z * other.z > 0.05F * radius * radius) return radial_direction(other);
    return (vec_t){1, 0, 0};
}

// Approximates a cap by a polygon on the true rim, with a corner at `focus` and short sides near it.
static void set_cap(support_face_t *support, const geometry_t *geometry, float side, vec_t focus) {
    // The tangents of half the angles from the focus, which give sines and cosines by arithmetic alone.
    static const float tangents[RIM_CORNERS] = {
        0,     0.03125F, 0.09375F, 0.21875F,  0.40625F,  0.65625F,  1,         2,
        1e10F, -2,       -1,       -0.65625F, -0.40625F, -0.21875F, -0.09375F, -0.03125F};
    const placed_convex_t *convex = support->convex;
    set_plane(support, (vec_t){0, side, 0}, geometry->half.y);
    const vec_t center = vec_add_scaled(convex->origin, support->normal, geometry->half.y);
    const vec_t forward = basis_apply(&convex->basis, vec_scale(focus, geometry->half.x));
    const vec_t left = vec_cross(support->normal, forward);
    support->count = RIM_CORNERS;
    for (uint32_t i = 0; i < RIM_CORNERS; ++i) {
        const float t = tangents[i];
        const float scale = 1 / (1 + t * t);
        const vec_t out = vec_add_scaled(vec_scale(forward, (1 - t * t) * scale), left, 2 * t * scale);
        // The focus shares its feature with the end of the side's line, which it becomes as the shape tips
        // over.
        const uint32_t index = 2 * i + (side > 0);
        support->corners[i] =
            (face_corner_t){vec_add(center, out), vertex_feature(index), edge_feature(index + 1)};
    }
}

// Takes a cap of a cylinder or cone, or the line down its side.
static void set_smooth(support_face_t *support, const geometry_t *geometry, vec_t direction, vec_t other,
                       float slack) {
    const float radius = geometry->half.x;
    const float half = geometry->half.y;
    const bool cone = geometry->type == ED_GEOMETRY_CONE;
    const vec_t radial = radial_direction(direction);
    const float taper = cone ? radius : 0;
    const float cap_alignment = cone ? -direction.y : fabsf(direction.y);
    const float side_alignment = (2 * half * vec_dot(radial, direction) + taper * direction.y) /
                                 sqrtf(4 * half * half + taper * taper);
    if (cap_alignment > side_alignment) {
        set_cap(support, geometry, cone ? -1 : copysignf(1, direction.y),
                rim_focus(radius, direction, other, slack));
        return;
    }
    const vec_t low = vec_scale(radial, radius);
    const vec_t high = vec_scale(radial, radius - taper);
    set_segment(support, (vec_t){low.x, -half, low.z}, (vec_t){high.x, half, high.z});
}

void find_support_face(const placed_convex_t *convex, vec_t direction, vertex_set_t touching, vec_t other,
                       float slack, support_face_t *support) {
    const geometry_t *geometry = convex->geometry;
    const vec_t local = basis_unapply(&convex->basis, direction);
    support->convex = convex;
    support->is_cluster = false;
    switch (geometry->type) {
    case ED_GEOMETRY_HULL: set_hull_face(support, geometry->hull, local, touching, slack); break;
    case ED_GEOMETRY_BOX: set_box_face(support, geometry, local); break;
    case ED_GEOMETRY_CAPSULE: set_segment(support, core_vertex(geometry, 0), core_vertex(geometry, 1)); break;
    case ED_GEOMETRY_PLANE:
        set_plane(support, vec_axis(1), 0);
        support->count = 0;
        break;
    default:
        set_smooth(support, geometry, local, basis_unapply(&convex->basis, vec_sub(other, convex->origin)),
                   slack);
    }
}
