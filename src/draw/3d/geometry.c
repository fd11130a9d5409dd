#include "draw/geometry.h"

#include "geometry/trimesh/trimesh.h"
#include "world/shapes.h"

enum { QUARTER = CIRCLE_SIDES / 4, PLANE_CELLS = 20 };

// ---- Round forms, turned about y from an outline that runs from the bottom of the axis to the top

typedef struct ring {
    float radius, y;
    bool is_edge;
} ring_t;

// Anticlockwise seen from above.
static vec_t ring_point(ring_t ring, uint32_t corner) {
    const vec_t unit = circle_corner(corner);
    return (vec_t){ring.radius * unit.x, ring.y, -ring.radius * unit.y};
}

static void draw_band(const draw_context_t *context, ring_t low, ring_t high) {
    for (uint32_t i = 0; i < CIRCLE_SIDES; ++i) {
        const vec_t a = ring_point(low, i);
        const vec_t c = ring_point(high, i + 1);
        const vec_t d = ring_point(high, i);
        if (low.radius > 0) draw_triangle(context, a, ring_point(low, i + 1), c);
        if (high.radius > 0) draw_triangle(context, a, c, d);
        if (high.is_edge) draw_line(context, d, c);
        if (i % QUARTER == 0 && high.y > low.y) draw_line(context, a, d);
    }
}

// Two half spheres, `apart` above and below the origin.
static void draw_capsule(const draw_context_t *context, float radius, float apart) {
    for (uint32_t i = 0; i < QUARTER; ++i) {
        const vec_t near = vec_scale(circle_corner(i), radius);
        const vec_t far = vec_scale(circle_corner(i + 1), radius);
        draw_band(context, (ring_t){far.x, -apart - far.y, false}, (ring_t){near.x, -apart - near.y, i == 0});
        draw_band(context, (ring_t){near.x, apart + near.y, false}, (ring_t){far.x, apart + far.y, false});
    }
    if (apart > 0) draw_band(context, (ring_t){radius, -apart, false}, (ring_t){radius, apart, true});
}

// A cylinder, or with no top a cone.
static void draw_drum(const draw_context_t *context, float radius, float top_radius, float height) {
    const ring_t base = {radius, -height / 2, true};
    const ring_t top = {top_radius, height / 2, top_radius > 0};
    draw_band(context, (ring_t){0, base.y, false}, base);
    draw_band(context, base, top);
    if (top_radius > 0) draw_band(context, top, (ring_t){0, top.y, false});
}

// ---- Flat-faced forms

static void draw_face(const draw_context_t *context, vec_t middle, vec_t u, vec_t v) {
    draw_quad(context, vec_sub(vec_sub(middle, u), v), vec_sub(vec_add(middle, u), v),
              vec_add(vec_add(middle, u), v), vec_add(vec_sub(middle, u), v));
}

static void draw_box(const draw_context_t *context, vec_t half) {
    for (int axis = 0; axis < DIM; ++axis) {
        const vec_t out = vec_mul(vec_axis(axis), half);
        const vec_t u = vec_mul(vec_axis((axis + 1) % DIM), half);
        const vec_t v = vec_mul(vec_axis((axis + 2) % DIM), half);
        draw_face(context, out, u, v);
        draw_face(context, vec_neg(out), v, u);
    }
    draw_box_edges(context, (aabb_t){vec_neg(half), half});
}

static void draw_hull(const draw_context_t *context, const hull_t *hull) {
    const vec_t *vertices = hull->vertices;
    for (uint32_t face = 0; face < hull->face_count; ++face) {
        const uint32_t first = hull->face_edges[face];
        const uint32_t end = hull->face_edges[face + 1];
        for (uint32_t i = first; i < end; ++i) {
            const half_edge_t *edge = &hull->edges[i];
            const vec_t apex = vertices[hull->edges[first].origin];
            if (i > first && i + 1 < end)
                draw_triangle(context, apex, vertices[edge->origin], vertices[edge->target]);
            if (i < edge->twin) draw_line(context, vertices[edge->origin], vertices[edge->target]);
        }
    }
}

typedef struct mesh_pen {
    const draw_context_t *context;
    const mesh_t *mesh;
    bool is_mirrored;
} mesh_pen_t;

// In a mesh that encloses something, the facet beyond an edge has it the other way round.
static float draw_facet(void *context, trimesh_facet_t *facet) {
    const mesh_pen_t *own = context;
    const vec_t *corners = facet->corners;
    const size_t first = (size_t)DIM * facet->index;
    const uint32_t *indices = &own->mesh->indices[first];
    draw_triangle(own->context, corners[0], corners[1 + own->is_mirrored], corners[2 - own->is_mirrored]);
    for (size_t k = 0; k < DIM; ++k) {
        const size_t from = (k + 1) % DIM;
        const size_t to = (k + 2) % DIM;
        if (indices[from] < indices[to] || own->mesh->flaw != MESH_SOUND ||
            own->mesh->edge_angles[first + k] == EDGE_ANGLE_OPEN)
            draw_line(own->context, corners[from], corners[to]);
    }
    return 1;
}

static void draw_mesh(const draw_context_t *context, const edn_geometry *geometry, vec_t eye) {
    const geometry_t level = trimesh_from_public(geometry);
    mesh_pen_t own = {context, level.mesh, level.half.x * level.half.y * level.half.z < 0};
    trimesh_nearby(&level, (aabb_t){eye, eye}, context->def->range, 1, draw_facet, &own);
}

static void draw_plane(const draw_context_t *context, vec_t translation) {
    const float range = context->def->range;
    const float cell = 2 * range / PLANE_CELLS;
    draw_face(context, vec_splat(0), (vec_t){0, 0, range}, (vec_t){range, 0, 0});
    const float first_x = clamp_float(ceilf(translation.x / cell) * cell - translation.x, 0, cell) - range;
    const float first_z = clamp_float(ceilf(translation.z / cell) * cell - translation.z, 0, cell) - range;
    for (int i = 0; i < PLANE_CELLS; ++i) {
        const float x = first_x + (float)i * cell;
        const float z = first_z + (float)i * cell;
        draw_line(context, (vec_t){x, 0, -range}, (vec_t){x, 0, range});
        draw_line(context, (vec_t){-range, 0, z}, (vec_t){range, 0, z});
    }
}

void draw_outline_and_faces(const draw_context_t *context, const edn_geometry *geometry, vec_t eye) {
    const float radius = geometry->radius;
    switch (geometry->type) {
    case ED_GEOMETRY_SPHERE: draw_capsule(context, radius, 0); break;
    case ED_GEOMETRY_CAPSULE:
        draw_capsule(context, radius, max_float(geometry->height / 2 - radius, 0));
        break;
    case ED_GEOMETRY_BOX: draw_box(context, vec_scale(geometry->size, 0.5F)); break;
    case ED_GEOMETRY_HULL: draw_hull(context, geometry->hull); break;
    case ED_GEOMETRY_CYLINDER: draw_drum(context, radius, radius, geometry->height); break;
    case ED_GEOMETRY_CONE: draw_drum(context, radius, 0, geometry->height); break;
    case ED_GEOMETRY_PLANE: draw_plane(context, eye); break;
    case ED_GEOMETRY_MESH: draw_mesh(context, geometry, eye); break;
    }
}

// A box. With half sides a, b and c, its moment about the first is (b^2 + c^2) / 3.
void draw_inertia(const draw_context_t *context, inertia_t inertia) {
    rot_t axes;
    const vec_t moments = inertia_to_principal(inertia, &axes);
    const vec_t half_sum = vec_splat((moments.x + moments.y + moments.z) / 2);
    const vec_t squares = vec_max(vec_scale(vec_sub(half_sum, moments), 3), vec_splat(0));
    const vec_t half = {sqrtf(squares.x), sqrtf(squares.y), sqrtf(squares.z)};
    draw_context_t turned = *context;
    turned.frame.rotation = rot_mul(context->frame.rotation, axes);
    draw_box_edges(&turned, (aabb_t){vec_neg(half), half});
}
