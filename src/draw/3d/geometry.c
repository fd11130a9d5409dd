// The debug drawing of 3D geometries.
#include "draw/geometry.h"

#include "geometry/trimesh/trimesh.h"
#include "world/shapes.h"

enum { QUARTER = CIRCLE_SIDES / 4, PLANE_CELLS = 20 };

// ---- Round geometries: surfaces of revolution about y, from the bottom of the axis to the top

typedef struct ring {
    float radius, y;
    bool is_edge;
} ring_t;

// Corners count anticlockwise, seen from above.
static vec_t ring_point(ring_t ring, uint32_t corner) {
    const vec_t unit = circle_corner(corner);
    return (vec_t){ring.radius * unit.x, ring.y, -ring.radius * unit.y};
}

static void draw_band(const draw_context_t *draw, ring_t low, ring_t high) {
    for (uint32_t i = 0; i < CIRCLE_SIDES; ++i) {
        const vec_t a = ring_point(low, i);
        const vec_t c = ring_point(high, i + 1);
        const vec_t d = ring_point(high, i);
        if (low.radius > 0) draw_triangle(draw, a, ring_point(low, i + 1), c);
        if (high.radius > 0) draw_triangle(draw, a, c, d);
        if (high.is_edge) draw_line(draw, d, c);
        if (i % QUARTER == 0 && high.y > low.y) draw_line(draw, a, d);
    }
}

// Draws two half spheres, `half_length` above and below the origin.
static void draw_capsule(const draw_context_t *draw, float radius, float half_length) {
    for (uint32_t i = 0; i < QUARTER; ++i) {
        const vec_t near = vec_scale(circle_corner(i), radius);
        const vec_t far = vec_scale(circle_corner(i + 1), radius);
        draw_band(draw, (ring_t){far.x, -half_length - far.y, false},
                  (ring_t){near.x, -half_length - near.y, i == 0});
        draw_band(draw, (ring_t){near.x, half_length + near.y, false},
                  (ring_t){far.x, half_length + far.y, false});
    }
    if (half_length > 0)
        draw_band(draw, (ring_t){radius, -half_length, false}, (ring_t){radius, half_length, true});
}

// Draws a cylinder, or with a `top_radius` of 0 a cone.
static void draw_frustum(const draw_context_t *draw, float radius, float top_radius, float height) {
    const ring_t base = {radius, -height / 2, true};
    const ring_t top = {top_radius, height / 2, top_radius > 0};
    draw_band(draw, (ring_t){0, base.y, false}, base);
    draw_band(draw, base, top);
    if (top_radius > 0) draw_band(draw, top, (ring_t){0, top.y, false});
}

// ---- Flat-faced geometries

static void draw_face(const draw_context_t *draw, vec_t middle, vec_t u, vec_t v) {
    draw_quad(draw, vec_sub(vec_sub(middle, u), v), vec_sub(vec_add(middle, u), v),
              vec_add(vec_add(middle, u), v), vec_add(vec_sub(middle, u), v));
}

static void draw_box(const draw_context_t *draw, vec_t half) {
    for (int axis = 0; axis < DIM; ++axis) {
        const vec_t out = vec_mul(vec_axis(axis), half);
        const vec_t u = vec_mul(vec_axis((axis + 1) % DIM), half);
        const vec_t v = vec_mul(vec_axis((axis + 2) % DIM), half);
        draw_face(draw, out, u, v);
        draw_face(draw, vec_neg(out), v, u);
    }
    draw_box_edges(draw, (aabb_t){vec_neg(half), half});
}

static void draw_hull(const draw_context_t *draw, const hull_t *hull) {
    const vec_t *vertices = hull->vertices;
    for (uint32_t face = 0; face < hull->face_count; ++face) {
        const uint32_t first = hull->face_edges[face];
        const uint32_t end = hull->face_edges[face + 1];
        for (uint32_t i = first; i < end; ++i) {
            const half_edge_t *edge = &hull->edges[i];
            const vec_t apex = vertices[hull->edges[first].origin];
            if (i > first && i + 1 < end)
                draw_triangle(draw, apex, vertices[edge->origin], vertices[edge->target]);
            if (i < edge->twin) draw_line(draw, vertices[edge->origin], vertices[edge->target]);
        }
    }
}

typedef struct mesh_drawing {
    const draw_context_t *draw;
    const mesh_t *mesh;
    bool is_mirrored;
} mesh_drawing_t;

// In a closed mesh, the facet beyond an edge has that edge the other way round, so the indices pick one of
// the two to draw it.
static float draw_facet(void *context, trimesh_facet_t *facet) {
    const mesh_drawing_t *drawing = context;
    const vec_t *corners = facet->corners;
    const size_t first = (size_t)DIM * facet->index;
    const uint32_t *indices = &drawing->mesh->indices[first];
    draw_triangle(drawing->draw, corners[0], corners[1 + drawing->is_mirrored],
                  corners[2 - drawing->is_mirrored]);
    for (size_t k = 0; k < DIM; ++k) {
        const size_t from = (k + 1) % DIM;
        const size_t to = (k + 2) % DIM;
        if (indices[from] < indices[to] || drawing->mesh->defect != MESH_SOUND ||
            drawing->mesh->edge_angles[first + k] == EDGE_ANGLE_OPEN)
            draw_line(drawing->draw, corners[from], corners[to]);
    }
    return 1;
}

static void draw_mesh(const draw_context_t *draw, const edn_geometry *geometry, vec_t eye) {
    const geometry_t trimesh = trimesh_from_public(geometry);
    mesh_drawing_t drawing = {draw, trimesh.mesh, trimesh.half.x * trimesh.half.y * trimesh.half.z < 0};
    trimesh_nearby(&trimesh, (aabb_t){eye, eye}, draw->def->range, 1, draw_facet, &drawing);
}

static void draw_plane(const draw_context_t *draw, vec_t eye) {
    const float range = draw->def->range;
    const float cell = 2 * range / PLANE_CELLS;
    draw_face(draw, vec_splat(0), (vec_t){0, 0, range}, (vec_t){range, 0, 0});
    const float first_x = clamp_float(ceilf(eye.x / cell) * cell - eye.x, 0, cell) - range;
    const float first_z = clamp_float(ceilf(eye.z / cell) * cell - eye.z, 0, cell) - range;
    for (int i = 0; i < PLANE_CELLS; ++i) {
        const float x = first_x + (float)i * cell;
        const float z = first_z + (float)i * cell;
        draw_line(draw, (vec_t){x, 0, -range}, (vec_t){x, 0, range});
        draw_line(draw, (vec_t){-range, 0, z}, (vec_t){range, 0, z});
    }
}

void draw_edges_and_faces(const draw_context_t *draw, const edn_geometry *geometry, vec_t eye) {
    const float radius = geometry->radius;
    switch (geometry->type) {
    case ED_GEOMETRY_SPHERE: draw_capsule(draw, radius, 0); break;
    case ED_GEOMETRY_CAPSULE: draw_capsule(draw, radius, max_float(geometry->height / 2 - radius, 0)); break;
    case ED_GEOMETRY_BOX: draw_box(draw, vec_scale(geometry->size, 0.5F)); break;
    case ED_GEOMETRY_HULL: draw_hull(draw, geometry->hull); break;
    case ED_GEOMETRY_CYLINDER: draw_frustum(draw, radius, radius, geometry->height); break;
    case ED_GEOMETRY_CONE: draw_frustum(draw, radius, 0, geometry->height); break;
    case ED_GEOMETRY_PLANE: draw_plane(draw, eye); break;
    case ED_GEOMETRY_MESH: draw_mesh(draw, geometry, eye); break;
    }
}

// The solid is a box. With half sides a, b and c, its moment about the first is (b^2 + c^2) / 3.
void draw_inertia(const draw_context_t *draw, inertia_t inertia) {
    rot_t axes;
    const vec_t moments = inertia_to_principal(inertia, &axes);
    const vec_t half_sum = vec_splat((moments.x + moments.y + moments.z) / 2);
    const vec_t squares = vec_max(vec_scale(vec_sub(half_sum, moments), 3), vec_splat(0));
    const vec_t half = {sqrtf(squares.x), sqrtf(squares.y), sqrtf(squares.z)};
    draw_context_t principal = *draw;
    principal.frame.rotation = rot_mul(draw->frame.rotation, axes);
    draw_box_edges(&principal, (aabb_t){vec_neg(half), half});
}

void draw_hinge_axis(const draw_context_t *draw, float radius) {
    draw_line(draw, (vec_t){0, 0, -radius}, (vec_t){0, 0, radius});
}
