// A grid of rays is laid over each shape as the explosion sees it. Each ray that hits the shape counts for
// its cell's area, as occluded or as visible.
#include "features/explosion/occlusion.h"

#include "query/query.h"

#include DIM_HEADER(features/explosion, ray_grid.h)

// An explosion this near to a surface, on either side, lies on it.
#define CLEARANCE 0.002F

enum { MAX_SURFACES = 8 };

typedef struct visibility {
    const world_t *world;
    point_t eye;
    query_filter_t cover;
    float area, visible_area;
} visibility_t;

// The ray stops a little short, since the body may be touching something beside the ray's end.
static bool is_visible(const visibility_t *visibility, vec_t ray) {
    return !world_cast(visibility->world, NULL, (pose_t){visibility->eye, rot_identity()},
                       vec_scale(ray, 0.999F), &visibility->cover, NULL);
}

// Returns the middle of a cell of the grid across the box, whose last axis is the line of sight.
static vec_t cell_middle(aabb_t box, int cell) {
    ASSERT(cell >= 0 && cell < CELL_COUNT);
    float fractions[DIM];
    for (int axis = 0; axis < DIM - 1; ++axis, cell /= CELLS_ACROSS)
        fractions[axis] = ((float)(cell % CELLS_ACROSS) + 0.5F) / CELLS_ACROSS;
    fractions[DIM - 1] = 0.5F;
    return vec_add(box.low, vec_mul(vec_sub(box.high, box.low), vec_load(fractions)));
}

static void sample_shape(visibility_t *visibility, uint32_t shape) {
    const geometry_t *geometry = &visibility->world->shapes.collision.data[shape].geometry;
    const pose_t pose = shape_pose(visibility->world, shape);
    const vec_t eye = pose_unapply(pose, visibility->eye);
    const vec_t sight = vec_sub(visibility->world->shapes.infos.data[shape].extent.inner_center, eye);
    const rot_t view = rot_towards(vec_normalize_or(sight, vec_axis(1)));
    const aabb_t box = geometry_bounds(geometry, rot_inverse(view));
    float area = 1;
    for (int axis = 0; axis < DIM - 1; ++axis)
        area *= vec_at(vec_sub(box.high, box.low), axis);
    for (int cell = 0; cell < CELL_COUNT; ++cell) {
        const vec_t ray = vec_scale(vec_sub(rot_apply(view, cell_middle(box, cell)), eye), 2);
        cast_hit_t hit;
        if (vec_length_sq(ray) == 0 || geometry_raycast(geometry, eye, ray, 1, &hit) != CAST_HIT) continue;
        visibility->area += area;
        if (hit.fraction == 0 ||
            is_visible(visibility, rot_apply(pose.rotation, vec_scale(ray, hit.fraction))))
            visibility->visible_area += area;
    }
}

static query_filter_t cover_filter(const edn_explosion_def *blast, uint32_t ignored_body, uint32_t target) {
    return (query_filter_t){.layers = blast->cover_layers,
                            .ignored_bodies = {target, ignored_body},
                            .body_types = UINT32_MAX,
                            .responses = SOLID_RESPONSES};
}

// Rays skip a shape that they start in, so a wall would not stop a blast that rounding has put just inside
// it.
point_t blast_eye(const world_t *world, const edn_explosion_def *blast, uint32_t ignored_body) {
    const geometry_t origin_sphere = {.type = ED_GEOMETRY_SPHERE, .radius = CLEARANCE};
    const query_filter_t cover = cover_filter(blast, ignored_body, NO_INDEX);
    pose_t eye = {blast->position, rot_identity()};
    edn_collider surfaces[MAX_SURFACES];
    const size_t count = world_overlap(world, &origin_sphere, eye, &cover, surfaces, MAX_SURFACES);
    for (size_t i = 0; i < count && i < MAX_SURFACES; ++i) {
        const uint32_t shape = handle_index(surfaces[i].shape.id);
        const pose_t pose = shape_pose(world, shape);
        const closest_t closest = geometry_distance(&world->shapes.collision.data[shape].geometry,
                                                    &origin_sphere, pose_relative(pose, eye));
        if (closest.distance >= 0 || closest.distance < -2 * CLEARANCE) continue;
        eye.position =
            point_add(eye.position, vec_scale(rot_apply(pose.rotation, closest.normal), -closest.distance));
    }
    return eye.position;
}

float blast_exposure(const world_t *world, const edn_explosion_def *blast, point_t eye, uint32_t ignored_body,
                     uint32_t body, point_t point) {
    visibility_t visibility = {world, eye, cover_filter(blast, ignored_body, body), 0, 0};
    const bool is_solid = body_has_solid_shape(world, body);
    FOR_EACH_SHAPE(shape, world, body) {
        if (blast_affects(world, blast, shape, is_solid)) sample_shape(&visibility, shape);
    }
    if (visibility.area > 0) return visibility.visible_area / visibility.area;
    // The body has slipped between the rays, or has the explosion inside it.
    return is_visible(&visibility, point_sub(point, eye)) ? 1.0F : 0.0F;
}
