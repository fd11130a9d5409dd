#include "debug/forms.h"

#include "geometry/level.h"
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

static void draw_band(const pen_t *pen, ring_t low, ring_t high) {
    for (uint32_t i = 0; i < CIRCLE_SIDES; ++i) {
        const vec_t a = ring_point(low, i);
        const vec_t c = ring_point(high, i + 1);
        const vec_t d = ring_point(high, i);
        if (low.radius > 0) pen_triangle(pen, a, ring_point(low, i + 1), c);
        if (high.radius > 0) pen_triangle(pen, a, c, d);
        if (high.is_edge) pen_line(pen, d, c);
        if (i % QUARTER == 0 && high.y > low.y) pen_line(pen, a, d);
    }
}

// Two half spheres, `apart` above and below the origin.
static void draw_capsule(const pen_t *pen, float radius, float apart) {
    for (uint32_t i = 0; i < QUARTER; ++i) {
        const vec_t near = vec_scale(circle_corner(i), radius);
        const vec_t far = vec_scale(circle_corner(i + 1), radius);
        draw_band(pen, (ring_t){far.x, -apart - far.y, false}, (ring_t){near.x, -apart - near.y, i == 0});
        draw_band(pen, (ring_t){near.x, apart + near.y, false}, (ring_t){far.x, apart + far.y, false});
    }
    if (apart > 0) draw_band(pen, (ring_t){radius, -apart, false}, (ring_t){radius, apart, true});
}

// A cylinder, or with no top a cone.
static void draw_drum(const pen_t *pen, float radius, float top_radius, float height) {
    const ring_t base = {radius, -height / 2, true};
    const ring_t top = {top_radius, height / 2, top_radius > 0};
    draw_band(pen, (ring_t){0, base.y, false}, base);
    draw_band(pen, base, top);
    if (top_radius > 0) draw_band(pen, top, (ring_t){0, top.y, false});
}

// ---- Flat-faced forms

static void draw_face(const pen_t *pen, vec_t middle, vec_t u, vec_t v) {
    pen_quad(pen, vec_sub(vec_sub(middle, u), v), vec_sub(vec_add(middle, u), v),
             vec_add(vec_add(middle, u), v), vec_add(vec_sub(middle, u), v));
}

static void draw_box(const pen_t *pen, vec_t half) {
    for (int axis = 0; axis < DIM; ++axis) {
        const vec_t out = vec_mul(vec_axis(axis), half);
        const vec_t u = vec_mul(vec_axis((axis + 1) % DIM), half);
        const vec_t v = vec_mul(vec_axis((axis + 2) % DIM), half);
        draw_face(pen, out, u, v);
        draw_face(pen, vec_neg(out), v, u);
    }
    pen_box(pen, (aabb_t){vec_neg(half), half});
}

static void draw_hull(const pen_t *pen, const hull_t *hull) {
    const vec_t *vertices = hull->vertices;
    for (uint32_t face = 0; face < hull->face_count; ++face) {
        const uint32_t first = hull->face_edges[face];
        const uint32_t end = hull->face_edges[face + 1];
        for (uint32_t i = first; i < end; ++i) {
            const half_edge_t *edge = &hull->edges[i];
            const vec_t apex = vertices[hull->edges[first].origin];
            if (i > first && i + 1 < end)
                pen_triangle(pen, apex, vertices[edge->origin], vertices[edge->target]);
            if (i < edge->twin) pen_line(pen, vertices[edge->origin], vertices[edge->target]);
        }
    }
}

typedef struct mesh_pen {
    const pen_t *pen;
    const mesh_t *mesh;
    bool is_mirrored;
} mesh_pen_t;

// In a mesh that encloses something, the facet beyond an edge has it the other way round.
static float draw_facet(void *context, level_facet_t *facet) {
    const mesh_pen_t *own = context;
    const vec_t *corners = facet->corners;
    const size_t first = (size_t)DIM * facet->index;
    const uint32_t *indices = &own->mesh->indices[first];
    pen_triangle(own->pen, corners[0], corners[1 + own->is_mirrored], corners[2 - own->is_mirrored]);
    for (size_t k = 0; k < DIM; ++k) {
        const size_t from = (k + 1) % DIM;
        const size_t to = (k + 2) % DIM;
        if (indices[from] < indices[to] || own->mesh->flaw != MESH_SOUND ||
            own->mesh->folds[first + k] == FOLD_FREE)
            pen_line(own->pen, corners[from], corners[to]);
    }
    return 1;
}

static void draw_mesh(const pen_t *pen, const edn_geometry *geometry, vec_t eye) {
    const geometry_t level = level_from_public(geometry);
    mesh_pen_t own = {pen, level.mesh, level.half.x * level.half.y * level.half.z < 0};
    level_nearby(&level, (aabb_t){eye, eye}, pen->def->range, 1, draw_facet, &own);
}

static void draw_plane(const pen_t *pen, vec_t shift) {
    const float range = pen->def->range;
    const float cell = 2 * range / PLANE_CELLS;
    draw_face(pen, vec_splat(0), (vec_t){0, 0, range}, (vec_t){range, 0, 0});
    const float first_x = clamp_float(ceilf(shift.x / cell) * cell - shift.x, 0, cell) - range;
    const float first_z = clamp_float(ceilf(shift.z / cell) * cell - shift.z, 0, cell) - range;
    for (int i = 0; i < PLANE_CELLS; ++i) {
        const float x = first_x + (float)i * cell;
        const float z = first_z + (float)i * cell;
        pen_line(pen, (vec_t){x, 0, -range}, (vec_t){x, 0, range});
        pen_line(pen, (vec_t){-range, 0, z}, (vec_t){range, 0, z});
    }
}

void draw_form(const pen_t *pen, const edn_geometry *geometry, vec_t eye) {
    const float radius = geometry->radius;
    switch (geometry->type) {
    case ED_GEOMETRY_SPHERE: draw_capsule(pen, radius, 0); break;
    case ED_GEOMETRY_CAPSULE: draw_capsule(pen, radius, max_float(geometry->height / 2 - radius, 0)); break;
    case ED_GEOMETRY_BOX: draw_box(pen, vec_scale(geometry->size, 0.5F)); break;
    case ED_GEOMETRY_HULL: draw_hull(pen, geometry->hull); break;
    case ED_GEOMETRY_CYLINDER: draw_drum(pen, radius, radius, geometry->height); break;
    case ED_GEOMETRY_CONE: draw_drum(pen, radius, 0, geometry->height); break;
    case ED_GEOMETRY_PLANE: draw_plane(pen, eye); break;
    case ED_GEOMETRY_MESH: draw_mesh(pen, geometry, eye); break;
    }
}

// A box. With half sides a, b and c, its moment about the first is (b^2 + c^2) / 3.
void draw_inertia(const pen_t *pen, inertia_t inertia) {
    rot_t axes;
    const vec_t moments = inertia_to_principal(inertia, &axes);
    const vec_t half_sum = vec_splat((moments.x + moments.y + moments.z) / 2);
    const vec_t squares = vec_max(vec_scale(vec_sub(half_sum, moments), 3), vec_splat(0));
    const vec_t half = {sqrtf(squares.x), sqrtf(squares.y), sqrtf(squares.z)};
    pen_t turned = *pen;
    turned.frame.rotation = rot_mul(pen->frame.rotation, axes);
    pen_box(&turned, (aabb_t){vec_neg(half), half});
}
