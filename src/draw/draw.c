// The debug drawing of shapes, their AABBs, the broad phase's BVHs and mass properties, and the list of
// layers.
#include "draw/draw.h"

#include "draw/geometry.h"
#include "geometry/decompose/concave.h"
#include "world/proxies.h"

// Draws the edges of the hulls of a mesh's convex decomposition. Returns false if the mesh has only one, and
// so is drawn as itself.
static bool draw_decomposition(draw_context_t draw, const mesh_t *mesh) {
    const geometry_t geometry = mesh_geometry(mesh);
    const parts_t parts = geometry_parts(&geometry, false);
    draw.draws_triangles = false;
    for (uint32_t i = 0; parts.pieces && i < parts.count; ++i)
        draw_edges_and_faces(&draw, &(edn_geometry){.type = ED_GEOMETRY_HULL, .hull = parts.pieces[i]},
                             vec_splat(0));
    return parts.pieces != NULL;
}

void draw_geometry(const edn_draw_def *def, const edn_geometry *geometry, pose_t pose, uint32_t color,
                   uint32_t fill, bool is_dynamic) {
    draw_context_t draw = draw_context_at(def, pose, color);
    draw.fill = fill;
    draw.fills_inverted_meshes = is_dynamic;
    draw.draws_lines = def->switches & ED_DRAW_COLLIDER_EDGES;
    draw.draws_triangles = def->switches & ED_DRAW_COLLIDERS;
    const vec_t eye = pose_unapply(pose, def->origin);
    if (geometry->type == ED_GEOMETRY_PLANE) {
        if (fabsf(eye.y) > def->range) return;
        draw.frame.position = rot_apply(pose.rotation, (vec_t){.y = -eye.y});
    }
    if (is_dynamic && geometry->mesh && draw.draws_lines && draw_decomposition(draw, geometry->mesh))
        draw.draws_lines = false;
    draw_edges_and_faces(&draw, geometry, eye);
}

static aabb_t from_origin(const edn_draw_def *def, aabb_t box) {
    const point_t zero = {0};
    return (aabb_t){point_sub(point_add(zero, box.low), def->origin),
                    point_sub(point_add(zero, box.high), def->origin)};
}

static bool box_is_in_range(const edn_draw_def *def, aabb_t box) {
    const aabb_t near = from_origin(def, box);
    return vec_length(vec_max(vec_max(near.low, vec_neg(near.high)), vec_splat(0))) <= def->range;
}

static void draw_aabb(const edn_draw_def *def, aabb_t box, uint32_t color) {
    const draw_context_t draw = draw_context_at_point(def, def->origin, color);
    draw_box_edges(&draw, from_origin(def, box));
}

static uint32_t shape_color(const world_t *world, uint32_t shape) {
    const uint32_t body = world->shapes.collision.data[shape].body;
    if (world->shapes.proxies.data[shape].response == ED_RESPONSE_TRIGGER) return COLOR_TRIGGER;
    if (body_type(world, body) == ED_STATIC) return COLOR_STATIC;
    if (body_type(world, body) == ED_KINEMATIC) return COLOR_KINEMATIC;
    return body_is_awake(world, body) ? COLOR_DYNAMIC : COLOR_ASLEEP;
}

// Faces are translucent, so that edges show against them, and the more so if things can pass through.
static void draw_shape(const world_t *world, const edn_draw_def *def, uint32_t shape) {
    const aabb_t box = shape_bounds(world, shape);
    if (!box_is_in_range(def, box)) return;
    const edn_geometry *geometry = &world->shapes.infos.data[shape].geometry;
    if (def->switches & (ED_DRAW_COLLIDERS | ED_DRAW_COLLIDER_EDGES)) {
        const uint32_t color = shape_color(world, shape);
        const uint32_t fill = (color & ~0xFFU) | (shape_is_solid(world, shape) ? 0x99U : 0x33U);
        draw_geometry(def, geometry, shape_pose(world, shape), color, fill,
                      body_is_dynamic(world, world->shapes.collision.data[shape].body));
    }
    if (def->switches & ED_DRAW_COLLIDER_BOXES && geometry->type != ED_GEOMETRY_PLANE)
        draw_aabb(def, box, COLOR_BOX);
}

static void draw_shapes(const world_t *world, const edn_draw_def *def) {
    for (uint32_t shape = 0; shape < world->shapes.pool.slots.count; ++shape) {
        if (pool_is_live(&world->shapes.pool, shape) &&
            world->bodies.statuses.data[world->shapes.collision.data[shape].body].enabled)
            draw_shape(world, def, shape);
    }
}

static void draw_node(const tree_t *tree, const edn_draw_def *def, uint32_t index, uint32_t color) {
    ASSERT(index < tree->nodes.count);
    const tree_node_t *node = &tree->nodes.data[index];
    for (uint32_t slot = 0; slot < node->count; ++slot) {
        const aabb_t box = tree_slot_box(node, slot);
        if (!box_is_in_range(def, box)) continue;
        draw_aabb(def, box, color);
        if (!(node->children[slot] & TREE_LEAF_BIT)) draw_node(tree, def, node->children[slot], color);
    }
}

static void draw_trees(const world_t *world, const edn_draw_def *def) {
    const tree_t *trees = world->shapes.trees;
    if (trees[TREE_STATIC].state.leaf_count) draw_node(&trees[TREE_STATIC], def, 0, COLOR_STATIC);
    for (int tree = TREE_DYNAMIC; tree <= TREE_KINEMATIC; ++tree) {
        if (trees[tree].state.leaf_count) draw_node(&trees[tree], def, 0, COLOR_TREE);
    }
}

static void draw_masses(const world_t *world, const edn_draw_def *def) {
    for (uint32_t body = 0; body < world->bodies.pool.slots.count; ++body) {
        const body_status_t *status = &world->bodies.statuses.data[body];
        if (!pool_is_live(&world->bodies.pool, body) || !status->enabled || status->type != ED_DYNAMIC)
            continue;
        const draw_context_t draw = draw_context_at(def, body_center_pose(world, body), COLOR_MASS);
        if (!draw_is_in_range(&draw, 0)) continue;
        const body_info_t *info = &world->bodies.infos.data[body];
        draw_point(&draw, vec_splat(0));
        draw_cross(&draw, MARK_SIZE);
        draw_inertia(&draw, inertia_scale(info->inertia, 1 / info->mass));
    }
}

static const draw_layer_t core_layers[] = {
    {ED_DRAW_COLLIDERS | ED_DRAW_COLLIDER_EDGES | ED_DRAW_COLLIDER_BOXES, draw_shapes},
    {ED_DRAW_BROAD_PHASE, draw_trees},
    {ED_DRAW_MASS_PROPERTIES, draw_masses},
    {ED_DRAW_JOINTS, draw_joints},
    {ED_DRAW_CONTACTS, draw_contacts},
    {ED_DRAW_COLLISION_EVENTS, draw_collision_events},
    {ED_DRAW_TRIGGER_EVENTS, draw_trigger_events},
    {0},
};

static void draw_layers(const world_t *world, const edn_draw_def *def, const draw_layer_t *layers) {
    for (; layers && layers->draw; ++layers)
        if (def->switches & layers->flags) layers->draw(world, def);
}

void draw_world(const world_t *world, const edn_draw_def *def) {
    draw_layers(world, def, core_layers);
    FOR_EACH_FEATURE(item, world) draw_layers(world, def, item->feature->layers);
}
