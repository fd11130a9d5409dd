// The debug drawing of 2D geometries.
#include "draw/geometry.h"

#include "draw/2d/fill.h"
#include "world/shapes.h"

// ---- Convex geometries

static void draw_polygon(const draw_context_t *draw, const vec_t *corners, uint32_t count) {
    for (uint32_t i = 1; i + 1 < count; ++i)
        draw_triangle(draw, corners[0], corners[i], corners[i + 1]);
    for (uint32_t i = 0; i < count; ++i)
        draw_line(draw, corners[i], corners[(i + 1) % count]);
}

// Draws two half circles, `half_length` above and below the origin.
static void draw_capsule(const draw_context_t *draw, float radius, float half_length) {
    vec_t corners[CIRCLE_SIDES + 2];
    uint32_t count = 0;
    for (uint32_t half = 0; half < 2; ++half) {
        const vec_t center = {0, half ? -half_length : half_length};
        for (uint32_t i = 0; i < CIRCLE_SIDES / 2 + (half_length > 0 ? 1U : 0U); ++i)
            corners[count++] = vec_add_scaled(center, circle_corner(half * CIRCLE_SIDES / 2 + i), radius);
    }
    draw_polygon(draw, corners, count);
}

// The spoke shows the circle's rotation.
static void draw_circle(const draw_context_t *draw, float radius) {
    draw_capsule(draw, radius, 0);
    draw_line(draw, vec_splat(0), (vec_t){radius, 0});
}

static void draw_box(const draw_context_t *draw, vec_t half) {
    const vec_t corners[] = {{-half.x, -half.y}, {half.x, -half.y}, half, {-half.x, half.y}};
    draw_polygon(draw, corners, COUNT_OF(corners));
}

static void draw_plane(const draw_context_t *draw) {
    const float range = draw->def->range;
    draw_quad(draw, (vec_t){-range, -range}, (vec_t){range, -range}, (vec_t){range, 0}, (vec_t){-range, 0});
    draw_line(draw, (vec_t){-range, 0}, (vec_t){range, 0});
}

// ---- Meshes

static float draw_facet(void *context, trimesh_facet_t *facet) {
    draw_line(context, facet->corners[0], facet->corners[1]);
    return 1;
}

static void draw_mesh(draw_context_t draw, const edn_geometry *geometry, vec_t eye) {
    const geometry_t trimesh = trimesh_from_public(geometry);
    const aabb_t spot = {eye, eye};
    if (draw.draws_triangles && (trimesh.mesh->is_solid || draw.fills_inverted_meshes))
        fill_outline(&draw, &trimesh, aabb_inflate(spot, draw.def->range));
    if (draw.draws_lines) trimesh_nearby(&trimesh, spot, draw.def->range, 1, draw_facet, &draw);
}

void draw_edges_and_faces(const draw_context_t *draw, const edn_geometry *geometry, vec_t eye) {
    const float radius = geometry->radius;
    switch (geometry->type) {
    case ED_GEOMETRY_CIRCLE: draw_circle(draw, radius); break;
    case ED_GEOMETRY_CAPSULE: draw_capsule(draw, radius, max_float(geometry->height / 2 - radius, 0)); break;
    case ED_GEOMETRY_BOX: draw_box(draw, vec_scale(geometry->size, 0.5F)); break;
    case ED_GEOMETRY_HULL: draw_polygon(draw, geometry->hull->vertices, geometry->hull->vertex_count); break;
    case ED_GEOMETRY_PLANE: draw_plane(draw); break;
    case ED_GEOMETRY_MESH: draw_mesh(*draw, geometry, eye); break;
    case ED_GEOMETRY_CYLINDER:
    case ED_GEOMETRY_CONE: break;
    }
}

// The solid is a disc, whose moment is r^2 / 2.
void draw_inertia(const draw_context_t *draw, inertia_t inertia) {
    draw_circle_outline(draw, sqrtf(2 * inertia));
}

// A hinge's axis points out of the plane, so there is nothing to draw.
void draw_hinge_axis(const draw_context_t *draw, float radius) {
    (void)draw;
    (void)radius;
}
