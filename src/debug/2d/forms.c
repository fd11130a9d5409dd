#include "debug/forms.h"

#include "debug/2d/fill.h"
#include "world/shapes.h"

// ---- Convex forms

static void draw_polygon(const pen_t *pen, const vec_t *corners, uint32_t count) {
    for (uint32_t i = 1; i + 1 < count; ++i)
        pen_triangle(pen, corners[0], corners[i], corners[i + 1]);
    for (uint32_t i = 0; i < count; ++i)
        pen_line(pen, corners[i], corners[(i + 1) % count]);
}

// Two half circles, `apart` above and below the origin.
static void draw_capsule(const pen_t *pen, float radius, float apart) {
    vec_t corners[CIRCLE_SIDES + 2];
    uint32_t count = 0;
    for (uint32_t half = 0; half < 2; ++half) {
        const vec_t center = {0, half ? -apart : apart};
        for (uint32_t i = 0; i < CIRCLE_SIDES / 2 + (apart > 0 ? 1U : 0U); ++i)
            corners[count++] = vec_add_scaled(center, circle_corner(half * CIRCLE_SIDES / 2 + i), radius);
    }
    draw_polygon(pen, corners, count);
}

// The spoke shows it turn.
static void draw_circle(const pen_t *pen, float radius) {
    draw_capsule(pen, radius, 0);
    pen_line(pen, vec_splat(0), (vec_t){radius, 0});
}

static void draw_box(const pen_t *pen, vec_t half) {
    const vec_t corners[] = {{-half.x, -half.y}, {half.x, -half.y}, half, {-half.x, half.y}};
    draw_polygon(pen, corners, COUNT_OF(corners));
}

static void draw_plane(const pen_t *pen) {
    const float range = pen->def->range;
    pen_quad(pen, (vec_t){-range, -range}, (vec_t){range, -range}, (vec_t){range, 0}, (vec_t){-range, 0});
    pen_line(pen, (vec_t){-range, 0}, (vec_t){range, 0});
}

// ---- Meshes

static float draw_facet(void *pen, level_facet_t *facet) {
    pen_line(pen, facet->corners[0], facet->corners[1]);
    return 1;
}

static void draw_mesh(pen_t pen, const edn_geometry *geometry, vec_t eye) {
    const geometry_t level = level_from_public(geometry);
    const aabb_t spot = {eye, eye};
    if (pen.draws_triangles && (level.mesh->is_solid || pen.fills_rooms))
        fill_outline(&pen, &level, aabb_inflate(spot, pen.def->range));
    if (pen.draws_lines) level_nearby(&level, spot, pen.def->range, 1, draw_facet, &pen);
}

void draw_form(const pen_t *pen, const edn_geometry *geometry, vec_t eye) {
    const float radius = geometry->radius;
    switch (geometry->type) {
    case ED_GEOMETRY_CIRCLE: draw_circle(pen, radius); break;
    case ED_GEOMETRY_CAPSULE: draw_capsule(pen, radius, max_float(geometry->height / 2 - radius, 0)); break;
    case ED_GEOMETRY_BOX: draw_box(pen, vec_scale(geometry->size, 0.5F)); break;
    case ED_GEOMETRY_HULL: draw_polygon(pen, geometry->hull->vertices, geometry->hull->vertex_count); break;
    case ED_GEOMETRY_PLANE: draw_plane(pen); break;
    case ED_GEOMETRY_MESH: draw_mesh(*pen, geometry, eye); break;
    case ED_GEOMETRY_CYLINDER:
    case ED_GEOMETRY_CONE: break;
    }
}

// A disc, whose moment is r^2 / 2.
void draw_inertia(const pen_t *pen, inertia_t inertia) {
    pen_circle(pen, sqrtf(2 * inertia));
}
