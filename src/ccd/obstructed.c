// Tests the AABBs of the paths against the broad phase's BVHs, and then against the static meshes, planes and
// boxes that they overlap, whose own AABBs say little.
#include "ccd/obstructed.h"

#include "geometry/trimesh/box_batch.h"
#include "query/path.h"

// A shape's frame, which is kept while one shape is in the way of body after body.
typedef struct obstacle_frame {
    uint32_t shape;
    bool is_static;
    vec_t origin;
    basis_t from_world;
} obstacle_frame_t;

typedef struct obstruction_search {
    const world_t *world;
    uint64_t obstructed;
    obstacle_frame_t frame;
    path_batch_t paths;
    mesh_box_batch_t meshes;
} obstruction_search_t;

// Returns an AABB, about the body's previous centre, that holds its centre throughout the step. A path that
// an impact has bent starts along the first velocity.
FORCE_INLINE aabb_t center_path(const world_t *world, uint32_t body) {
    const body_delta_t *delta = &world->scratch.deltas.data[body];
    const vec_t first = vec_scale(delta->first_velocity.linear, world->scratch.time_step);
    return aabb_union(aabb_sweep((aabb_t){0}, delta->displacement.linear), (aabb_t){first, first});
}

static void find_obstacle_frame(const world_t *world, uint32_t shape, obstacle_frame_t *frame) {
    const pose_t pose = shape_pose(world, shape);
    *frame =
        (obstacle_frame_t){shape, body_type(world, world->shapes.collision.data[shape].body) == ED_STATIC,
                           point_to_vec(pose.position), rot_to_basis(rot_inverse(pose.rotation))};
}

FORCE_INLINE aabb_t box_in_frame(const obstacle_frame_t *frame, aabb_t box) {
    const vec_t offset = vec_sub(vec_lerp(box.low, box.high, 0.5F), frame->origin);
    const float rounding = 16 * FLT_EPSILON * vec_largest(vec_add(vec_abs(offset), vec_abs(frame->origin)));
    const vec_t half = vec_add(basis_extents(frame->from_world, vec_scale(vec_sub(box.high, box.low), 0.5F)),
                               vec_splat(rounding));
    vec_t center = vec_splat(0);
    FOR_EACH_AXIS center = vec_add_scaled(center, frame->from_world.axis[axis], vec_at(offset, axis));
    return (aabb_t){vec_sub(center, half), vec_add(center, half)};
}

static bool may_overlap_convex(const geometry_t *geometry, aabb_t box) {
    if (geometry->type == ED_GEOMETRY_PLANE) return box.low.y <= 0;
    return geometry->type != ED_GEOMETRY_BOX ||
           aabb_overlaps(box, (aabb_t){vec_neg(geometry->half), geometry->half});
}

static void test_obstacle(obstruction_search_t *search, uint32_t item, aabb_t path, uint32_t shape) {
    const world_t *world = search->world;
    const geometry_t *geometry = &world->shapes.collision.data[shape].geometry;
    if (search->frame.shape != shape) find_obstacle_frame(world, shape, &search->frame);
    const aabb_t box = box_in_frame(&search->frame, path);
    if (search->frame.is_static && geometry->type == ED_GEOMETRY_MESH) {
        mesh_boxes_add(&search->meshes, item, geometry, box);
        if (search->meshes.count == BOX_BATCH_SIZE)
            search->obstructed |= mesh_boxes_test(&search->meshes, world->simd);
    } else if (!search->frame.is_static || may_overlap_convex(geometry, box)) {
        search->obstructed |= UINT64_C(1) << item;
    }
}

static void test_obstacles(void *context, const box_hits_t *hits) {
    obstruction_search_t *search = context;
    for (uint32_t i = 0; i < hits->count; ++i) {
        const uint32_t item = search->paths.items[hits->queries[i]];
        if (!(search->obstructed >> item & 1U))
            test_obstacle(search, item, search->paths.boxes[hits->queries[i]], hits->leaves[i]);
    }
}

uint64_t find_obstructed_bodies(const world_t *world, const uint32_t *bodies, uint32_t count) {
    obstruction_search_t search;
    search.world = world;
    search.frame.shape = NO_INDEX;
    search.obstructed = search.paths.count = search.meshes.count = 0;
    for (uint32_t i = 0; i < count; ++i) {
        if (!path_batch_add(&search.paths, i, &world->bodies.statuses.data[bodies[i]],
                            world->bodies.previous.data[bodies[i]].position, center_path(world, bodies[i])))
            search.obstructed |= UINT64_C(1) << i;
    }
    path_batch_search(world, &search.paths, NON_DYNAMIC_TREES, world->scratch.kinematic_travel,
                      test_obstacles, &search);
    return search.obstructed | mesh_boxes_test(&search.meshes, world->simd);
}
