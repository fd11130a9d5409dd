// The path that a body has taken in this step, for continuous collision detection (CCD) and swept triggers. A
// path is a chain of segments, along each of which the body's velocity is constant.
#pragma once

#include "query/names.h"
#include "world/world.h"

enum {
    NON_DYNAMIC_TREES = 1 << TREE_KINEMATIC | 1 << TREE_STATIC | 1 << TREE_UNBOUNDED,
    ALL_TREES = NON_DYNAMIC_TREES | 1 << TREE_DYNAMIC
};

// In metres. Speculative contacts look no farther along a dynamic body's step, and leave the rest to the
// sweep. A kinematic body that moves farther counts as teleported, and hits nothing on the way.
#define MAX_SPECULATIVE_DISTANCE 20.0F

// A path has up to two segments from the solver, one after each impact that CCD resolves, and one after CCD
// has stopped the body.
enum { MAX_IMPACTS = 12, MAX_PATH_SEGMENTS = 3 + MAX_IMPACTS };

typedef struct path {
    uint32_t count;
    path_segment_t segments[MAX_PATH_SEGMENTS];
} path_t;

static inline twist_t displacement_between(pose_t from, pose_t to) {
    return (twist_t){point_sub(to.position, from.position), rot_difference(from.rotation, to.rotation)};
}

// Returns a body's displacement in this step, which is zero unless the body is awake.
static inline twist_t body_displacement(const world_t *world, uint32_t body) {
    const indices_t *transforms = &world->scratch.awake_of_body;
    return transforms->data[body] == NO_INDEX ? (twist_t){0} : world->scratch.deltas.data[body].displacement;
}

// A body is fast, and might tunnel, if it moves more than half its inner radius in the step.
static inline bool body_is_fast(const world_t *world, uint32_t body) {
    return vec_length(body_displacement(world, body).linear) >
           world->bodies.statuses.data[body].inner_radius / 2;
}

// Returns an upper bound on how far a displacement moves any point of a body's cores.
static inline float body_swept_distance(const world_t *world, uint32_t body, twist_t displacement) {
    return vec_length(displacement.linear) +
           min_float(angular_length(displacement.angular), 2) * world->bodies.transforms.data[body].reach;
}

// Returns the bound of body_swept_distance in the frame of another body, which has its own displacement. In a
// frame that rotates by the angle a, a point deviates from its initial velocity by less than a times the
// distance that it goes.
static inline float body_relative_distance(const world_t *world, uint32_t body, twist_t displacement,
                                           uint32_t other, twist_t other_displacement) {
    const body_transform_t *transforms = world->bodies.transforms.data;
    const vec_t apart = vec_sub(displacement.linear, other_displacement.linear);
    const vec_t orbit = angular_cross(other_displacement.angular,
                                      point_sub(transforms[body].center, transforms[other].center));
    const twist_t relative = {vec_sub(apart, orbit),
                              angular_sub(displacement.angular, other_displacement.angular)};
    return body_swept_distance(world, body, relative) +
           angular_length(other_displacement.angular) * (2 * vec_length(apart) + vec_length(orbit));
}

// Returns whether a kinematic body approaches a dynamic one too fast for discrete contacts alone.
static inline bool kinematic_approaches_fast(const world_t *world, uint32_t body, twist_t displacement,
                                             uint32_t kinematic, twist_t kinematic_displacement) {
    const float least = world->bodies.statuses.data[body].inner_radius / 2;
    return body_swept_distance(world, kinematic, kinematic_displacement) > least &&
           body_relative_distance(world, body, displacement, kinematic, kinematic_displacement) > least;
}

// Returns an AABB that holds a shape throughout a displacement of its body from its present pose.
static inline aabb_t shape_swept_box(const world_t *world, uint32_t shape, twist_t displacement) {
    const shape_proxy_t *proxy = &world->shapes.proxies.data[shape];
    return aabb_inflate(aabb_sweep(proxy->box, displacement.linear),
                        body_swept_distance(world, proxy->body, (twist_t){.angular = displacement.angular}));
}

// Returns the pose at a fraction of the segment.
pose_t path_segment_pose(const path_segment_t *segment, float fraction);

// Returns the part, between two times, of the linear motion from a body's previous pose to its present one.
path_segment_t body_linear_segment(const world_t *world, uint32_t body, float from, float to);

// Returns whether CCD has changed the body's path in this step.
bool body_is_deflected(const world_t *world, uint32_t body);

// Gets the path that CCD has stored for a body, or else the path that the solver gave it.
void body_path(const world_t *world, uint32_t body, path_t *path);

// Stores a path, which body_path then returns for the rest of the step. Returns false when out of memory.
bool body_store_path(world_t *world, const path_t *path);

// Returns a shape's sweep along a segment, relative to `origin`.
static inline sweep_t path_segment_sweep(const world_t *world, const path_segment_t *segment, uint32_t shape,
                                         point_t origin) {
    return (sweep_t){{point_sub(segment->start.position, origin), segment->start.rotation},
                     segment->displacement.linear,
                     segment->displacement.angular,
                     world->shapes.collision.data[shape].local,
                     world->shapes.infos.data[shape].extent.core_reach};
}
