#include "draw/geometry.h"

#include "draw/2d/fill.h"
#include "world/shapes.h"

// ---- Convex forms

static void draw_polygon(const draw_context_t *context, const vec_t *corners, uint32_t count) {
    for (uint32_t i = 1; i + 1 < count; ++i)
        draw_triangle(context, corners[0], corners[i], corners[i + 1]);
    for (uint32_t i = 0; i < count; ++i)
        draw_line(context, corners[i], corners[(i + 1) % count]);
}

// Two half circles, `apart` above and below the origin.
static void draw_capsule(const draw_context_t *context, float radius, float apart) {
    vec_t corners[CIRCLE_SIDES + 2];
    uint32_t count = 0;
    for (uint32_t half = 0; half < 2; ++half) {
        const vec_t center = {0, half ? -apart : apart};
        for (uint32_t i = 0; i < CIRCLE_SIDES / 2 + (apart > 0 ? 1U : 0U); ++i)
            corners[count++] = vec_add_scaled(center, circle_corner(half * CIRCLE_SIDES / 2 + i), radius);
    }
    draw_polygon(context, corners, count);
}

// The spoke shows it turn.
static void draw_circle(const draw_context_t *context, float radius) {
    draw_capsule(context, radius, 0);
    draw_line(context, vec_splat(0), (vec_t){radius, 0});
}

static void draw_box(const draw_context_t *context, vec_t half) {
    const vec_t corners[] = {{-half.x, -half.y}, {half.x, -half.y}, half, {-half.x, half.y}};
    draw_polygon(context, corners, COUNT_OF(corners));
}

static void draw_plane(const draw_context_t *context) {
    const float range = context->def->range;
    draw_quad(context, (vec_t){-range, -range}, (vec_t){range, -range}, (vec_t){range, 0},
              (vec_t){-range, 0});
    draw_line(context, (vec_t){-range, 0}, (vec_t){range, 0});
}

// ---- Meshes

static float draw_facet(void *context, trimesh_facet_t *facet) {
    draw_line(context, facet->corners[0], facet->corners[1]);
    return 1;
}

static void draw_mesh(draw_context_t context, const edn_geometry *geometry, vec_t eye) {
    const geometry_t level = trimesh_from_public(geometry);
    const aabb_t spot = {eye, eye};
    if (context.draws_triangles && (level.mesh->is_solid || context.fills_rooms))
        fill_outline(&context, &level, aabb_inflate(spot, context.def->range));
    if (context.draws_lines) trimesh_nearby(&level, spot, context.def->range, 1, draw_facet, &context);
}

void draw_outline_and_faces(const draw_context_t *context, const edn_geometry *geometry, vec_t eye) {
    const float radius = geometry->radius;
    switch (geometry->type) {
    case ED_GEOMETRY_CIRCLE: draw_circle(context, radius); break;
    case ED_GEOMETRY_CAPSULE:
        draw_capsule(context, radius, max_float(geometry->height / 2 - radius, 0));
        break;
    case ED_GEOMETRY_BOX: draw_box(context, vec_scale(geometry->size, 0.5F)); break;
    case ED_GEOMETRY_HULL:
        draw_polygon(context, geometry->hull->vertices, geometry->hull->vertex_count);
        break;
    case ED_GEOMETRY_PLANE: draw_plane(context); break;
    case ED_GEOMETRY_MESH: draw_mesh(*context, geometry, eye); break;
    case ED_GEOMETRY_CYLINDER:
    case ED_GEOMETRY_CONE: break;
    }
}

// A disc, whose moment is r^2 / 2.
void draw_inertia(const draw_context_t *context, inertia_t inertia) {
    draw_circle_outline(context, sqrtf(2 * inertia));
}
