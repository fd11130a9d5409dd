#include "world/proxies.h"

#include "geometry/trimesh/trimesh.h"

#define MAX_AHEAD_IN_MARGINS 25.0F

// A fat AABB is padded by some margins, and extended ahead by some steps' motion, up to a limit.
typedef struct fattening {
    float margins, steps;
} fattening_t;

// Larger AABBs are renewed less often, but make pairs that are apart, which cost more in a pile. They are
// worth that for a shape that gets speculative contacts with other dynamic shapes, since those need the pair
// early.
FORCE_INLINE fattening_t fattening_of(const shape_collision_t *collision) {
    return shape_speculates(collision) ? (fattening_t){2.5F, 3} : (fattening_t){1.5F, 2};
}

bool proxies_reserve(world_t *world, uint32_t body, ed_body_type type) {
    uint32_t counts[TREE_COUNT] = {0};
    FOR_EACH_SHAPE(shape, world, body)
    ++counts[tree_for(type, world->shapes.collision.data[shape].geometry.type)];
    for (int i = 0; i < TREE_COUNT; ++i) {
        if (counts[i] &&
            !tree_reserve(&world->heap, &world->shapes.trees[i], counts[i], world->shapes.collision.count))
            return false;
    }
    return true;
}

aabb_t shape_bounds(const world_t *world, uint32_t shape) {
    const geometry_t *geometry = &world->shapes.collision.data[shape].geometry;
    if (geometry->type == ED_GEOMETRY_PLANE) return (aabb_t){vec_splat(-UNBOUNDED), vec_splat(UNBOUNDED)};
    const pose_t pose = shape_pose(world, shape);
    return aabb_to_world(geometry_bounds(geometry, pose.rotation), pose.position);
}

// Returns the AABB within which a shape collides: its tight one, extended downwards for a height field.
FORCE_INLINE aabb_t collision_bounds(const world_t *world, uint32_t shape) {
    const geometry_t *geometry = &world->shapes.collision.data[shape].geometry;
    const aabb_t bounds = shape_bounds(world, shape);
    if (geometry->type != ED_GEOMETRY_MESH || !geometry->mesh->is_height_field) return bounds;
    const vec_t down = vec_scale(vec_axis(AXIS_Y), -copysignf(BURIAL_DEPTH, geometry->half.y));
    return aabb_sweep(bounds, rot_apply(shape_pose(world, shape).rotation, down));
}

// A fast path of collision_bounds for the commonest moving shapes. Floats are precise enough, since the AABB
// is padded.
FORCE_INLINE aabb_t moving_bounds(const world_t *world, uint32_t shape) {
    const geometry_t *geometry = &world->shapes.collision.data[shape].geometry;
    if (geometry->type != ED_GEOMETRY_SPHERE && geometry->type != ED_GEOMETRY_BOX &&
        geometry->type != ED_GEOMETRY_CAPSULE)
        return collision_bounds(world, shape);
    const pose_t pose = shape_pose(world, shape);
    const vec_t reach =
        vec_add(vec_splat(geometry->radius), basis_extents(rot_to_basis(pose.rotation), geometry->half));
    return aabb_to_world((aabb_t){vec_neg(reach), reach}, pose.position);
}

static aabb_t resting_box(const world_t *world, uint32_t shape) {
    const shape_collision_t *collision = &world->shapes.collision.data[shape];
    const float padding =
        body_type(world, collision->body) == ED_STATIC ? 0.5F : fattening_of(collision).margins;
    return aabb_inflate(collision_bounds(world, shape), padding * pairing_distance(collision));
}

void proxy_mark_unpaired(world_t *world, uint32_t shape) {
    shape_proxy_t *proxy = &world->shapes.proxies.data[shape];
    if (proxy->tree == NO_TREE) return;
    proxy->paired = aabb_empty();
    bitset_add(&world->shapes.unpaired, shape);
}

void proxy_add(world_t *world, uint32_t shape) {
    shape_proxy_t *proxy = &world->shapes.proxies.data[shape];
    body_status_t *status = &world->bodies.statuses.data[proxy->body];
    if (!status->enabled) return;
    ASSERT(proxy->tree == NO_TREE);
    proxy->tree =
        (uint8_t)tree_for((ed_body_type)status->type, world->shapes.collision.data[shape].geometry.type);
    proxy->box = resting_box(world, shape);
    status->aabb_margin_left = 0;
    tree_insert(&world->shapes.trees[proxy->tree], shape, proxy->box);
    proxy_mark_unpaired(world, shape);
}

void proxy_remove(world_t *world, uint32_t shape) {
    shape_proxy_t *proxy = &world->shapes.proxies.data[shape];
    if (proxy->tree == NO_TREE) return;
    tree_remove(&world->shapes.trees[proxy->tree], shape);
    bitset_remove(&world->shapes.unpaired, shape);
    proxy->tree = NO_TREE;
}

static void move_leaf(world_t *world, uint32_t shape) {
    const shape_proxy_t *proxy = &world->shapes.proxies.data[shape];
    ASSERT(proxy->tree < TREE_COUNT);
    tree_move(&world->shapes.trees[proxy->tree], shape, proxy->box);
    bitset_add(&world->shapes.unpaired, shape);
}

void proxy_update(world_t *world, uint32_t shape) {
    shape_proxy_t *proxy = &world->shapes.proxies.data[shape];
    if (proxy->tree == NO_TREE) return;
    proxy->box = resting_box(world, shape);
    world->bodies.statuses.data[proxy->body].aabb_margin_left = 0;
    move_leaf(world, shape);
    tree_refit(&world->shapes.trees[proxy->tree]);
}

// If each fat AABB keeps half a margin clear, two shapes are paired by the time that they are a margin apart.
// A body that slides on static or kinematic geometry, whose contacts take the highest colours, keeps its next
// step clear too, so that it is paired in good time with what is in its way.
void proxies_enlarge(world_t *world, uint32_t body, vec_t translation) {
    const bool slides = world->bodies.colors.data[body] >> (OVERFLOW_COLOR - 4) & 15U;
    float margin_left = FLT_MAX;
    FOR_EACH_SHAPE(shape, world, body) {
        shape_proxy_t *proxy = &world->shapes.proxies.data[shape];
        if (proxy->tree > TREE_KINEMATIC) continue;
        const float margin = pairing_distance(&world->shapes.collision.data[shape]);
        const aabb_t tight = moving_bounds(world, shape);
        const vec_t limit = vec_splat(MAX_AHEAD_IN_MARGINS * margin);
        const aabb_t needed =
            slides ? aabb_sweep(tight, vec_min(vec_max(translation, vec_neg(limit)), limit)) : tight;
        float clearance = aabb_clearance(proxy->box, needed);
        if (clearance < margin / 2) {
            const fattening_t fattening = fattening_of(&world->shapes.collision.data[shape]);
            const vec_t ahead =
                vec_min(vec_max(vec_scale(translation, fattening.steps), vec_neg(limit)), limit);
            const aabb_t fat = aabb_sweep(aabb_inflate(tight, fattening.margins * margin), ahead);
            clearance = aabb_clearance(fat, needed);
            proxy->box = fat;
            flags_raise(&world->scratch.moved_shapes, shape);
        }
        margin_left = min_float(margin_left, clearance - margin / 2);
    }
    world->bodies.statuses.data[body].aabb_margin_left = margin_left;
}

FORCE_INLINE void prefetch_leaf(const world_t *world, uint32_t shape) {
    const tree_t *tree = &world->shapes.trees[world->shapes.proxies.data[shape].tree];
    prefetch_item(tree->nodes.data, tree->leaf_locations.data[shape] / TREE_WIDTH, sizeof(tree_node_t));
}

void proxies_commit(world_t *world) {
    indices_t *moved = &world->scratch.list;
    flags_drain(&world->scratch.moved_shapes, moved);
    for (uint32_t i = 0; i < moved->count; ++i) {
        prefetch_leaf(world, moved->data[min_u32(i + 8, moved->count - 1)]);
        move_leaf(world, moved->data[i]);
    }
    tree_refit(&world->shapes.trees[TREE_DYNAMIC]);
    tree_refit(&world->shapes.trees[TREE_KINEMATIC]);
}

void proxies_rebuild_degraded_trees(world_t *world) {
    for (int i = 0; i < TREE_COUNT; ++i) {
        if (tree_needs_rebuild(&world->shapes.trees[i]))
            tree_rebuild(&world->heap, &world->shapes.trees[i], &world->scratch.tree);
    }
}
