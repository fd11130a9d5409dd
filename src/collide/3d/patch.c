#include "collide/3d/patch.h"

#include "collide/3d/face_cluster.h"

// The arguments of these are in the form's frame.

static inline void set_plane(patch_t *patch, vec_t normal, float offset) {
    patch->normal = basis_apply(&patch->form->basis, normal);
    patch->offset = offset + vec_dot(patch->normal, patch->form->origin);
}

static void set_segment(patch_t *patch, vec_t from, vec_t to) {
    patch->normal = vec_splat(0);
    patch->offset = 0;
    patch->count = 2;
    patch->corners[0] = (patch_corner_t){form_place(patch->form, from), vertex_part(0), edge_between(0, 1)};
    patch->corners[1] = (patch_corner_t){form_place(patch->form, to), vertex_part(1), edge_between(0, 1)};
}

// One of the two faces beside the touching edge, if there is one, or else of those around the vertex.
static void set_hull_face(patch_t *patch, const hull_t *hull, vec_t direction, vertex_set_t touching,
                          float slack) {
    uint32_t best = 0;
    float best_alignment = -FLT_MAX;
    for (uint32_t link = hull->vertex_links[touching.first]; link < hull->vertex_links[touching.first + 1];
         ++link) {
        const half_edge_t *edge = &hull->edges[hull->links[link]];
        const float alignment = vec_dot(hull->faces[edge->face].normal, direction);
        if (edge->target == touching.second) {
            const uint32_t beside = hull->edges[edge->twin].face;
            best = vec_dot(hull->faces[beside].normal, direction) > alignment ? beside : edge->face;
            break;
        }
        best = alignment > best_alignment ? edge->face : best;
        best_alignment = max_float(alignment, best_alignment);
    }
    set_plane(patch, hull->faces[best].normal, hull->faces[best].offset);
    patch->first_edge = hull->face_edges[best];
    patch->count = hull->face_edges[best + 1] - patch->first_edge;
    widen_to_sole(patch, best, slack);
}

static void set_box_face(patch_t *patch, const geometry_t *box, vec_t direction) {
    static const uint8_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                        {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    const vec_t size = vec_abs(direction);
    const int axis = size.z > max_float(size.x, size.y) ? 2 : size.y > size.x;
    const bool positive = vec_at(direction, axis) > 0;
    const uint8_t *face = faces[2 * axis + positive];
    set_plane(patch, vec_scale(vec_axis(axis), positive ? 1.0F : -1.0F), vec_at(box->half, axis));
    patch->count = 4;
    for (uint32_t i = 0; i < 4; ++i) {
        const uint32_t from = face[i];
        const uint32_t to = face[(i + 1) % 4];
        patch->corners[i] = (patch_corner_t){form_place(patch->form, core_vertex(box, from)),
                                             vertex_part(from), edge_between(from, to)};
    }
}

// Where a cap's rim matters most: where it dips, or else under the other form. A cap that is level and
// centred takes its own x axis, since those two would swing about.
static vec_t rim_focus(float radius, vec_t direction, vec_t other, float slack) {
    if (radius * sqrtf(direction.x * direction.x + direction.z * direction.z) > 0.5F * slack)
        return radial_direction(direction);
    if (other.x * other.x + other.z * other.z > 0.05F * radius * radius) return radial_direction(other);
    return (vec_t){1, 0, 0};
}

// A polygon on the true rim, with a corner at `focus` and short sides near it.
static void set_cap(patch_t *patch, const geometry_t *geometry, float side, vec_t focus) {
    // The tangents of half the angles from the focus, which give sines and cosines by arithmetic alone.
    static const float tangents[RIM_CORNERS] = {
        0,     0.03125F, 0.09375F, 0.21875F,  0.40625F,  0.65625F,  1,         2,
        1e10F, -2,       -1,       -0.65625F, -0.40625F, -0.21875F, -0.09375F, -0.03125F};
    const form_t *form = patch->form;
    set_plane(patch, (vec_t){0, side, 0}, geometry->half.y);
    const vec_t center = vec_add_scaled(form->origin, patch->normal, geometry->half.y);
    const vec_t forward = basis_apply(&form->basis, vec_scale(focus, geometry->half.x));
    const vec_t left = vec_cross(patch->normal, forward);
    patch->count = RIM_CORNERS;
    for (uint32_t i = 0; i < RIM_CORNERS; ++i) {
        const float t = tangents[i];
        const float scale = 1 / (1 + t * t);
        const vec_t out = vec_add_scaled(vec_scale(forward, (1 - t * t) * scale), left, 2 * t * scale);
        // The focus shares its part with the end of the side's line, which it becomes as the form tips over.
        const uint32_t index = 2 * i + (side > 0);
        patch->corners[i] = (patch_corner_t){vec_add(center, out), vertex_part(index), edge_part(index + 1)};
    }
}

// A cap, or the line down the side of a cylinder or cone.
static void set_smooth(patch_t *patch, const geometry_t *geometry, vec_t direction, vec_t other,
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
        set_cap(patch, geometry, cone ? -1 : copysignf(1, direction.y),
                rim_focus(radius, direction, other, slack));
        return;
    }
    const vec_t low = vec_scale(radial, radius);
    const vec_t high = vec_scale(radial, radius - taper);
    set_segment(patch, (vec_t){low.x, -half, low.z}, (vec_t){high.x, half, high.z});
}

void patch_facing(const form_t *form, vec_t direction, vertex_set_t touching, vec_t other, float slack,
                  patch_t *patch) {
    const geometry_t *geometry = form->geometry;
    const vec_t local = basis_unapply(&form->basis, direction);
    patch->form = form;
    patch->is_sole = false;
    switch (geometry->type) {
    case ED_GEOMETRY_HULL: set_hull_face(patch, geometry->hull, local, touching, slack); break;
    case ED_GEOMETRY_BOX: set_box_face(patch, geometry, local); break;
    case ED_GEOMETRY_CAPSULE: set_segment(patch, core_vertex(geometry, 0), core_vertex(geometry, 1)); break;
    case ED_GEOMETRY_PLANE:
        set_plane(patch, vec_axis(1), 0);
        patch->count = 0;
        break;
    default:
        set_smooth(patch, geometry, local, basis_unapply(&form->basis, vec_sub(other, form->origin)), slack);
    }
}
