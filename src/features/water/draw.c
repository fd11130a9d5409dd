// The debug drawing of waters, and of the floats that bodies have been given.
#include "draw/draw.h"

#include "draw/geometry.h"
#include "features/water/buoyancy.h"

#include DIM_HEADER(features/water, dimension.h)

// Returns the part of a water that is in range, in the water's frame. It is flat unless the water has a
// floor.
static aabb_t water_patch(const water_t *water, const edn_draw_def *def) {
    const vec_t eye = pose_unapply((pose_t){water->def.position, water->rotation}, def->origin);
    float low[DIM];
    float high[DIM];
    for (int axis = 0; axis < DIM; ++axis) {
        const float size = vec_at(water->def.size, axis);
        const float half = size > 0 ? size / 2 : FLT_MAX;
        low[axis] = max_float(axis == UP ? -size : -half, vec_at(eye, axis) - def->range);
        high[axis] = min_float(axis == UP ? 0 : half, vec_at(eye, axis) + def->range);
    }
    return (aabb_t){vec_load(low), vec_load(high)};
}

// Gives one row of the surface's grid, relative to the draw definition's origin.
static void find_row(const waters_t *waters, uint32_t index, const edn_draw_def *def, aabb_t patch,
                     uint32_t row, vec_t vertices[DRAWN_CELLS + 1]) {
    const water_t *water = &waters->list.data[index];
    point_t points[DRAWN_CELLS + 1];
    for (uint32_t i = 0; i <= DRAWN_CELLS; ++i) {
        const float fractions[3] = {(float)i / DRAWN_CELLS, 0, (float)row / DRAWN_CELLS};
        const vec_t local = vec_add(patch.low, vec_mul(vec_load(fractions), vec_sub(patch.high, patch.low)));
        points[i] = pose_apply((pose_t){water->def.position, water->rotation}, local);
    }
    double heights[DRAWN_CELLS + 1];
    water_heights(waters, index, points, DRAWN_CELLS + 1, heights);
    for (uint32_t i = 0; i <= DRAWN_CELLS; ++i) {
        points[i].y = heights[i];
        vertices[i] = point_sub(points[i], def->origin);
    }
}

static void draw_surface(const waters_t *waters, uint32_t index, const edn_draw_def *def, aabb_t patch) {
    const draw_context_t draw = draw_context_at_point(def, def->origin, COLOR_WATER);
    vec_t rows[2][DRAWN_CELLS + 1];
    for (uint32_t row = 0; row < DRAWN_ROWS; ++row) {
        vec_t *vertices = rows[row % 2];
        find_row(waters, index, def, patch, row, vertices);
        for (uint32_t i = 0; i <= DRAWN_CELLS; ++i) {
            if (i > 0) draw_line(&draw, vertices[i - 1], vertices[i]);
            if (row > 0) draw_line(&draw, rows[(row - 1) % 2][i], vertices[i]);
        }
    }
}

static void draw_waters(const world_t *world, const edn_draw_def *def) {
    const waters_t *waters = &world_buoyancy(world)->waters;
    for (uint32_t i = 0; i < waters->order.count; ++i) {
        const water_t *water = &waters->list.data[waters->order.data[i]];
        const aabb_t patch = water_patch(water, def);
        if (vec_smallest(vec_sub(patch.high, patch.low)) < 0) continue;
        if (patch.high.y == 0) draw_surface(waters, waters->order.data[i], def, patch);
        const draw_context_t draw =
            draw_context_at(def, (pose_t){water->def.position, water->rotation}, COLOR_WATER);
        if (water->def.size.y > 0) draw_box_edges(&draw, patch);
    }
}

static void draw_float_point(const waters_t *waters, const edn_draw_def *def, point_t point) {
    const bool is_wet = waters_find(waters, point, ED_ALL_LAYERS) != NO_INDEX;
    const draw_context_t draw = draw_context_at_point(def, point, is_wet ? COLOR_WET : COLOR_DRY);
    draw_point(&draw, vec_splat(0));
    draw_cross(&draw, MARK_SIZE / 2);
}

static void draw_floats(const world_t *world, const edn_draw_def *def) {
    const buoyancy_t *buoyancy = world_buoyancy(world);
    for (uint32_t body = 0; body < buoyancy->buoyant_bodies.floats.count; ++body) {
        const floats_t *floats = floats_of(&buoyancy->buoyant_bodies, body);
        if (!floats || !world->bodies.statuses.data[body].enabled) continue;
        const pose_t pose = body_origin_pose(world, body, body_center_pose(world, body));
        const draw_context_t draw = draw_context_at(def, pose, COLOR_DRY);
        if (!draw_is_in_range(&draw, floats->reach)) continue;
        const edn_geometry mesh = {.type = ED_GEOMETRY_MESH, .mesh = floats->def.mesh};
        if (mesh.mesh) draw_edges_and_faces(&draw, &mesh, vec_splat(0));
        for (size_t i = 0; i < floats->def.point_count; ++i)
            draw_float_point(&buoyancy->waters, def, pose_apply(pose, floats->def.points[i]));
    }
}

const draw_layer_t water_layers[] = {{ED_DRAW_WATER, draw_waters}, {ED_DRAW_FLOAT_POINTS, draw_floats}, {0}};
