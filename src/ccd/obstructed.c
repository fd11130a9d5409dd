// Tests the AABBs of the paths against the broad phase's BVHs, and then against the static meshes, planes and
// boxes that they overlap, whose own AABBs say little.
#include "ccd/obstructed.h"

#include "geometry/trimesh/trimesh.h"
#include "query/path.h"

typedef struct obstruction_search {
    const world_t *world;
    const uint32_t *bodies;
    uint64_t obstructed;
    path_batch_t paths;
    uint32_t mesh_count;
    box_query_t mesh_queries[BOX_BATCH_SIZE];
    uint8_t mesh_items[BOX_BATCH_SIZE];
} obstruction_search_t;

// Returns an AABB, about the body's previous centre, that holds its centre throughout the step. A path that
// an impact has bent starts along the first velocity.
FORCE_INLINE aabb_t center_path(const world_t *world, uint32_t body) {
    const body_delta_t *delta = &world->scratch.deltas.data[body];
    const vec_t first = vec_scale(delta->first_velocity.linear, world->scratch.time_step);
    return aabb_union(aabb_sweep((aabb_t){0}, delta->displacement.linear), (aabb_t){first, first});
}

// Returns an AABB in a static shape's frame that holds a body throughout the step.
static aabb_t path_in_frame(const world_t *world, uint32_t body, uint32_t shape) {
    const pose_t pose = shape_pose(world, shape);
    const basis_t to_shape = rot_to_basis(rot_inverse(pose.rotation));
    const aabb_t path = center_path(world, body);
    const vec_t middle = vec_add(point_sub(world->bodies.previous.data[body].position, pose.position),
                                 vec_lerp(path.low, path.high, 0.5F));
    const float rounding = 16 * FLT_EPSILON * vec_largest(vec_abs(middle));
    const vec_t half = vec_add(basis_extents(to_shape, vec_scale(vec_sub(path.high, path.low), 0.5F)),
                               vec_splat(world->bodies.statuses.data[body].extent + MAX_MARGIN + rounding));
    const vec_t center = rot_unapply(pose.rotation, middle);
    return (aabb_t){vec_sub(center, half), vec_add(center, half)};
}

static void note_mesh_hits(void *context, const box_hits_t *hits) {
    obstruction_search_t *search = context;
    for (uint32_t i = 0; i < hits->count; ++i)
        search->obstructed |= UINT64_C(1) << search->mesh_items[hits->queries[i]];
}

static void search_meshes(obstruction_search_t *search) {
    tree_overlap_batch_for(search->world->simd)(search->mesh_queries, search->mesh_count, note_mesh_hits,
                                                search);
    search->mesh_count = 0;
}

static void add_mesh_query(obstruction_search_t *search, uint32_t item, const geometry_t *trimesh,
                           aabb_t box) {
    search->mesh_items[search->mesh_count] = (uint8_t)item;
    search->mesh_queries[search->mesh_count++] =
        (box_query_t){trimesh->mesh->tree.nodes.data, trimesh_unscale_box(trimesh, box)};
    if (search->mesh_count == BOX_BATCH_SIZE) search_meshes(search);
}

static bool may_overlap_convex(const geometry_t *geometry, aabb_t box) {
    if (geometry->type == ED_GEOMETRY_PLANE) return box.low.y <= 0;
    return geometry->type != ED_GEOMETRY_BOX ||
           aabb_overlaps(box, (aabb_t){vec_neg(geometry->half), geometry->half});
}

static void test_obstacle(obstruction_search_t *search, uint32_t item, uint32_t shape) {
    const world_t *world = search->world;
    const shape_collision_t *obstacle = &world->shapes.collision.data[shape];
    if (body_type(world, obstacle->body) == ED_STATIC) {
        const aabb_t box = path_in_frame(world, search->bodies[item], shape);
        if (obstacle->geometry.type == ED_GEOMETRY_MESH) {
            add_mesh_query(search, item, &obstacle->geometry, box);
            return;
        }
        if (!may_overlap_convex(&obstacle->geometry, box)) return;
    }
    search->obstructed |= UINT64_C(1) << item;
}

static void test_obstacles(void *context, const box_hits_t *hits) {
    obstruction_search_t *search = context;
    for (uint32_t i = 0; i < hits->count; ++i) {
        const uint32_t item = search->paths.items[hits->queries[i]];
        if (!(search->obstructed >> item & 1U)) test_obstacle(search, item, hits->leaves[i]);
    }
}

uint64_t find_obstructed_bodies(const world_t *world, const uint32_t *bodies, uint32_t count) {
    obstruction_search_t search;
    search.world = world;
    search.bodies = bodies;
    search.obstructed = search.paths.count = search.mesh_count = 0;
    for (uint32_t i = 0; i < count; ++i) {
        if (!path_batch_add(&search.paths, i, &world->bodies.statuses.data[bodies[i]],
                            world->bodies.previous.data[bodies[i]].position, center_path(world, bodies[i])))
            search.obstructed |= UINT64_C(1) << i;
    }
    path_batch_search(world, &search.paths, NON_DYNAMIC_TREES, world->scratch.kinematic_travel,
                      test_obstacles, &search);
    if (search.mesh_count) search_meshes(&search);
    return search.obstructed;
}
