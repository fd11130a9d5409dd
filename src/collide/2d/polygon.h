// The core of a hull, box or capsule as a polygon. A capsule's has two sides.
#pragma once

#include "collide/2d/sides.h"

typedef struct polygon {
    const vec_t *vertices;
    const vec_t *normals;
    uint32_t count;
    vec_t center; // of a disc inside the polygon
    float inner_radius;
} polygon_t;

// Returns a shape's core as a polygon, which may point into `corners`.
static inline polygon_t polygon_of(const geometry_t *geometry, vec_t corners[4]) {
    static const vec_t box_normals[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    static const vec_t capsule_normals[2] = {{1, 0}, {-1, 0}};
    if (geometry->type == ED_GEOMETRY_HULL) {
        const hull_t *hull = geometry->hull;
        return (polygon_t){hull->vertices, hull->normals, hull->vertex_count, hull->centroid,
                           hull->inner_radius};
    }
    const vec_t half = geometry->half;
    if (geometry->type == ED_GEOMETRY_CAPSULE) {
        corners[0] = (vec_t){0, -half.y};
        corners[1] = (vec_t){0, half.y};
        return (polygon_t){corners, capsule_normals, 2, {0, 0}, 0};
    }
    corners[0] = (vec_t){half.x, -half.y};
    corners[1] = half;
    corners[2] = (vec_t){-half.x, half.y};
    corners[3] = vec_neg(half);
    return (polygon_t){corners, box_normals, 4, {0, 0}, vec_smallest(half)};
}

static inline uint32_t polygon_next(const polygon_t *polygon, uint32_t index) {
    return index + 1 < polygon->count ? index + 1 : 0;
}

static inline uint32_t polygon_previous(const polygon_t *polygon, uint32_t index) {
    return (index ? index : polygon->count) - 1;
}

// Up to this many vertices, testing them all is faster than hill climbing with its branches.
enum { FEW_VERTICES = 8 };

// Returns the vertex that is lowest along `up`, by walking downhill from `index`. A side's slope comes from
// its normal, which stays accurate where the heights of close vertices round to the same number.
static inline uint32_t polygon_descend(const polygon_t *polygon, vec_t up, uint32_t index) {
    const bool forward = vec_cross(polygon->normals[index], up) < 0;
    for (uint32_t step = 0; step < polygon->count; ++step) {
        const uint32_t side = forward ? index : polygon_previous(polygon, index);
        if ((vec_cross(polygon->normals[side], up) < 0) != forward) break;
        index = forward ? polygon_next(polygon, index) : side;
    }
    return index;
}

// Returns the polygon's least height along `up`. `hint` warm-starts the walk from one call to the next.
static inline float polygon_lowest(const polygon_t *polygon, vec_t up, uint32_t *hint) {
    if (polygon->count > FEW_VERTICES) {
        *hint = polygon_descend(polygon, up, *hint);
        return vec_dot(up, polygon->vertices[*hint]);
    }
    float lowest = FLT_MAX;
    for (uint32_t i = 0; i < polygon->count; ++i)
        lowest = min_float(lowest, vec_dot(up, polygon->vertices[i]));
    return lowest;
}

static inline uint32_t polygon_lowest_vertex(const polygon_t *polygon, vec_t up, uint32_t hint) {
    if (polygon->count > FEW_VERTICES) return polygon_descend(polygon, up, hint);
    uint32_t best = 0;
    float lowest = vec_dot(up, polygon->vertices[0]);
    for (uint32_t i = 1; i < polygon->count; ++i) {
        const float height = vec_dot(up, polygon->vertices[i]);
        best = height < lowest ? i : best;
        lowest = min_float(height, lowest);
    }
    return best;
}

// Returns the incident side: the flatter of the two at the lowest vertex. The normals alone would not find it
// on a gentle curve, where their cosines all round to 1.
static inline uint32_t polygon_incident_side(const polygon_t *polygon, vec_t up, uint32_t hint) {
    const uint32_t after = polygon_lowest_vertex(polygon, up, hint);
    const uint32_t before = polygon_previous(polygon, after);
    return vec_dot(up, vec_sub(polygon->normals[before], polygon->normals[after])) < 0 ? before : after;
}

static inline side_t translated_side(const polygon_t *polygon, uint32_t index, vec_t translation) {
    const uint32_t next = polygon_next(polygon, index);
    return (side_t){vec_add(polygon->vertices[index], translation),
                    vec_add(polygon->vertices[next], translation), index, next};
}

static inline side_t rotated_side(const polygon_t *polygon, uint32_t index, rot_t rotation) {
    const uint32_t next = polygon_next(polygon, index);
    return (side_t){rot_apply(rotation, polygon->vertices[index]),
                    rot_apply(rotation, polygon->vertices[next]), index, next};
}
