// Fits a shape to its node's scale. What is then none of the engine's primitives becomes a hull.
#include "io/import/gltf/physics.h"

// Exporters round their scales, so scales that are this near to each other count as equal.
#define SAME_SCALE 1e-4

// A round hull has this many corners about its axis, which puts it within 1% of the true surface.
enum { SEGMENTS = 32 };

// The width of a plane that the file gives as infinite, but that has to be made finite.
#define WIDEST_PLANE 1e4

static bool is_sheared(const affine_t *stretch) {
    for (int column = 0; column < 3; ++column)
        for (int row = 0; row < 3; ++row)
            if (row != column &&
                fabs(stretch->rows[row][column]) > SAME_SCALE * affine_column_length(stretch, column))
                return true;
    return false;
}

// A stretch with no shear is rounded to a plain scale in floats, so that rotated copies of a node share their
// hulls.
affine_t find_stretch(const placement_t *place) {
    const rot_t q = place->rotation;
    const affine_t back =
        affine_from_parts((double[3]){0}, (double[4]){-q.x, -q.y, -q.z, q.w}, (double[3]){1, 1, 1});
    affine_t stretch = affine_multiply(&back, &place->affine);
    double scale[3];
    for (int i = 0; i < 3; ++i) {
        const double length = fmin(affine_column_length(&place->affine, i), FLT_MAX);
        scale[i] = (double)vec_at(place->signs, i) * (fabs(length - 1) < 1e-6 ? 1 : (double)(float)length);
        stretch.rows[i][3] = 0;
    }
    return is_sheared(&stretch) ? stretch : affine_from_scale(scale[0], scale[1], scale[2]);
}

static bool is_same_scale(double a, double b) {
    return fabs(a - b) <= SAME_SCALE * fmax(a, b);
}

// Clamps a length to the range of a float. The engine refuses one that is still too large.
static float to_length(double length) {
    return (float)fmin(length, FLT_MAX);
}

static bool use_cooked(const shape_target_t *target, const cooked_t *cooked) {
    if (!cooked) return false;
    ed3_geometry *geometry = &target->def->geometry;
    *geometry = cooked->mesh ? ed3_geometry_mesh(cooked->mesh) : ed3_geometry_hull(cooked->hull);
    return !cooked->mesh || target->body_type != ED_DYNAMIC ||
           close_geometry(target->physics->reader, target->node, false, geometry);
}

// ---- Implicit shapes

static bool add_point(const reader_t *reader, soup_t *soup, point_t point) {
    const uint32_t index = (uint32_t)soup->vertex_count;
    return soup_add_vertex(reader, soup, point) && soup_add_triangle(reader, soup, index, index, index);
}

// Returns (cos a, 0, -sin a) for the angle a of this many segments. It uses the engine's sine, which is the
// same on every platform.
static vec_t spoke(int segments) {
    const float angle = 6.2831853F * (float)segments / SEGMENTS;
    return rot_apply(ed3_rot_from_axis_angle(vec_axis(1), angle), vec_axis(0));
}

static bool add_ring(const reader_t *reader, soup_t *soup, double radius, double y) {
    for (int i = 0; i < (radius > 0 ? SEGMENTS : 1); ++i) {
        const vec_t out = spoke(i);
        if (!add_point(reader, soup, (point_t){radius * (double)out.x, y, radius * (double)out.z}))
            return false;
    }
    return true;
}

static bool add_ball(const reader_t *reader, soup_t *soup, double radius, double y) {
    for (int i = 0; i <= SEGMENTS / 2; ++i) {
        const vec_t out = spoke(i);
        const double width = i % (SEGMENTS / 2) ? radius * (double)-out.z : 0;
        if (!add_ring(reader, soup, width, y + radius * (double)out.x)) return false;
    }
    return true;
}

static bool add_corners(const reader_t *reader, soup_t *soup, const double size[3]) {
    for (unsigned i = 0; i < 8; ++i) {
        double corner[3];
        for (unsigned axis = 0; axis < 3; ++axis)
            corner[axis] = (i >> axis & 1U ? 0.5 : -0.5) * size[axis];
        if (!add_point(reader, soup, point_load(corner))) return false;
    }
    return true;
}

static bool add_square(const reader_t *reader, soup_t *soup, double x, double z) {
    for (unsigned i = 0; i < 4; ++i)
        if (!soup_add_vertex(reader, soup, (point_t){i & 1U ? x / 2 : -x / 2, 0, i & 2U ? z / 2 : -z / 2}))
            return false;
    return soup_add_triangle(reader, soup, 0, 2, 1) && soup_add_triangle(reader, soup, 1, 2, 3);
}

static double plane_side(const implicit_shape_t *shape, const affine_t *stretch, int axis) {
    return shape->size[axis] > 0 ? shape->size[axis]
                                 : WIDEST_PLANE / fmax(affine_column_length(stretch, axis), 1e-30);
}

static bool sample_shape(const reader_t *reader, const implicit_shape_t *shape, const affine_t *stretch,
                         soup_t *soup) {
    const double end = shape->height / 2;
    switch (shape->type) {
    case SHAPE_BOX: return add_corners(reader, soup, shape->size);
    case SHAPE_PLANE:
        return add_square(reader, soup, plane_side(shape, stretch, 0), plane_side(shape, stretch, 2));
    case SHAPE_SPHERE: return add_ball(reader, soup, shape->radii[0], 0);
    case SHAPE_CAPSULE:
        return add_ball(reader, soup, shape->radii[0], -end) && add_ball(reader, soup, shape->radii[1], end);
    default:
        return add_ring(reader, soup, shape->radii[0], -end) && add_ring(reader, soup, shape->radii[1], end);
    }
}

static bool fit_sampled(const shape_target_t *target, const implicit_shape_t *shape,
                        const affine_t *stretch) {
    const reader_t *reader = target->physics->reader;
    const bool is_sheet = shape->type == SHAPE_PLANE && target->body_type != ED_DYNAMIC;
    const cook_key_t key = {
        .origin = shape, .affine = *stretch, .type = is_sheet ? COOK_LEVEL_MESH : COOK_HULL};
    const cooked_t *cooked = find_cooked(reader, &key);
    soup_t soup = {0};
    if (!cooked && sample_shape(reader, shape, stretch, &soup) &&
        spend_items(reader, target->node, soup.vertex_count))
        cooked = cook_geometry(reader, target->node, &key, &soup);
    soup_release(&soup);
    return use_cooked(target, cooked);
}

// Returns the least rotation from y to the normal of a sheared plane, which is never opposite to y.
static rot_t plane_tilt(const affine_t *stretch) {
    const vec_t x = point_to_vec(
        affine_apply(stretch, (point_t){1 / fmax(affine_column_length(stretch, 0), 1e-30), 0, 0}));
    const vec_t z = point_to_vec(
        affine_apply(stretch, (point_t){0, 0, 1 / fmax(affine_column_length(stretch, 2), 1e-30)}));
    const vec_t normal = vec_normalize_or(vec_cross(z, x), vec_axis(1));
    const rot_t tilt = {normal.z, 0, -normal.x, 1 + normal.y};
    return rot_scale(tilt, 1 / sqrtf(rot_length_sq(tilt)));
}

static bool fit_plane(const shape_target_t *target, const implicit_shape_t *shape, const affine_t *stretch) {
    const reader_t *reader = target->physics->reader;
    ed3_shape_def *def = target->def;
    const int endless_count = (shape->size[0] == 0) + (shape->size[2] == 0);
    if (target->body_type == ED_DYNAMIC) {
        return endless_count == 0
                   ? fit_sampled(target, shape, stretch)
                   : refuse(reader, target->node, "a dynamic body cannot have a plane without end");
    }
    if (endless_count == 2 && !shape->is_two_sided) {
        def->geometry = ed3_geometry_plane();
        def->rotation = rot_mul(def->rotation, plane_tilt(stretch));
        return true;
    }
    if (!shape->is_two_sided) vec_store(def->material.one_way, rot_apply(plane_tilt(stretch), vec_axis(1)));
    return (endless_count == 0 ||
            add_warning(reader, target->node, "this plane is made %g m wide, and not endless",
                        WIDEST_PLANE)) &&
           fit_sampled(target, shape, stretch);
}

static bool thicken(const shape_target_t *target, double *length) {
    if (*length >= (double)ED_MIN_SIZE) return true;
    *length = LEAST_THICKNESS;
    return add_warning(target->physics->reader, target->node, "the shape is flat, so it is made %g mm thick",
                       1000 * *length);
}

static bool fit_box(const shape_target_t *target, const implicit_shape_t *shape, const double scale[3]) {
    float size[3];
    for (int i = 0; i < 3; ++i) {
        double length = shape->size[i] * scale[i];
        if (!thicken(target, &length)) return false;
        size[i] = to_length(length);
    }
    target->def->geometry = ed3_geometry_box(vec_load(size));
    return true;
}

static bool fit_cylinder(const shape_target_t *target, const implicit_shape_t *shape, const double scale[3]) {
    ed3_shape_def *def = target->def;
    const float radius = to_length(fmax(shape->radii[0], shape->radii[1]) * scale[0]);
    double height = shape->height * scale[1];
    if (!thicken(target, &height)) return false;
    const bool is_cone = shape->radii[0] == 0 || shape->radii[1] == 0;
    def->geometry = (is_cone ? ed3_geometry_cone : ed3_geometry_cylinder)(radius, to_length(height));
    if (shape->radii[0] == 0) def->rotation = rot_mul(def->rotation, (rot_t){1, 0, 0, 0});
    return true;
}

// As the drafts say, implicit shapes take the magnitude of a scale and not its sign.
bool fit_implicit_shape(const shape_target_t *target, const implicit_shape_t *shape) {
    if (shape->type == SHAPE_HULL || shape->type == SHAPE_MESH)
        return fit_triangles(target, shape->mesh, NO_INDEX, shape->type == SHAPE_HULL);
    const affine_t mirror = affine_from_scale(target->signs.x, target->signs.y, target->signs.z);
    const affine_t stretch = affine_multiply(&target->stretch, &mirror);
    const double scale[3] = {stretch.rows[0][0], stretch.rows[1][1], stretch.rows[2][2]};
    if (shape->type == SHAPE_PLANE) return fit_plane(target, shape, &stretch);
    if (is_sheared(&stretch)) return fit_sampled(target, shape, &stretch);
    if (shape->type == SHAPE_BOX) return fit_box(target, shape, scale);

    const bool is_round = is_same_scale(scale[0], scale[2]);
    const bool is_straight = is_same_scale(shape->radii[0], shape->radii[1]);
    if (shape->type == SHAPE_CYLINDER) {
        const bool is_plain = is_round && (is_straight || shape->radii[0] == 0 || shape->radii[1] == 0);
        return is_plain ? fit_cylinder(target, shape, scale) : fit_sampled(target, shape, &stretch);
    }
    if (!is_round || !is_straight || !is_same_scale(scale[0], scale[1]))
        return fit_sampled(target, shape, &stretch);
    const double radius = shape->radii[0] * scale[0];
    target->def->geometry =
        shape->height == 0
            ? ed3_geometry_sphere(to_length(radius))
            : ed3_geometry_capsule(to_length(radius), to_length(shape->height * scale[0] + 2 * radius));
    return true;
}

// ---- Triangles

// Static copies of a mesh share it, whatever their scales, if the engine can scale it.
static bool can_share_scaled(const shape_target_t *target) {
    bool can = target->body_type == ED_STATIC && !is_sheared(&target->stretch);
    for (int i = 0; i < 3; ++i)
        can = can && fabs(target->stretch.rows[i][i]) >= 1e-2 && fabs(target->stretch.rows[i][i]) <= 1e2;
    return can;
}

static const cooked_t *find_triangles(const shape_target_t *target, cook_key_t key, uint32_t mesh,
                                      uint32_t node) {
    gltf_t *gltf = target->physics->gltf;
    key.origin = mesh == NO_INDEX ? node_item(&gltf->nodes, node).json : node_item(&gltf->meshes, mesh).json;
    const cooked_t *cooked = find_cooked(gltf->reader, &key);
    const affine_t identity = affine_from_scale(1, 1, 1);
    soup_t soup = {0};
    if (!cooked && (mesh == NO_INDEX ? add_node_triangles(gltf, node, &soup)
                                     : add_mesh_triangles(gltf, mesh, NULL, &identity, &soup)))
        cooked = cook_geometry(gltf->reader, target->node, &key, &soup);
    soup_release(&soup);
    return cooked;
}

// Finds the mesh of a node that has nothing else. Blender gives each collider such a node, and colliders that
// name one mesh then share it.
static bool find_lone_mesh(const gltf_t *gltf, uint32_t index, uint32_t *mesh) {
    const node_t node = node_item(&gltf->nodes, index);
    const bool is_lone = gltf->tree[index].end_rank == gltf->tree[index].rank + 1 &&
                         !key_given(&node, "weights") && !key_given(&node, "skin");
    return !is_lone || get_index(gltf, &node, "mesh", &gltf->meshes, mesh);
}

bool fit_triangles(const shape_target_t *target, uint32_t mesh, uint32_t node, bool is_hull) {
    if (mesh == NO_INDEX && !find_lone_mesh(target->physics->gltf, node, &mesh)) return false;
    const bool is_shared = !is_hull && can_share_scaled(target);
    cook_key_t key = {.affine = is_shared ? affine_from_scale(1, 1, 1) : target->stretch, .type = COOK_HULL};
    if (!is_hull) key.type = target->body_type == ED_STATIC ? COOK_LEVEL_MESH : COOK_MESH;
    if (!use_cooked(target, find_triangles(target, key, mesh, node))) return false;
    const vec_t scale =
        is_shared ? point_to_vec(affine_apply(&target->stretch, (point_t){1, 1, 1})) : vec_splat(1);
    if (scale.x != 1 || scale.y != 1 || scale.z != 1) target->def->geometry.scale = scale;
    return true;
}
