// Grabs, which are also known as mouse joints or target joints: soft constraints that pull a point of a body
// to a target, with a limited force.
#pragma once

#include "features/grab/names.h"
#include "world/world.h"

typedef struct grab {
    point_t target;
    uint32_t body;
    vec_t anchor;       // in the body's frame
    vec_t force;        // of the last step, for warm starting
    edn_grab_def def;   // its `body` and `point` are not kept up
    uint32_t first_row; // the index of the grab's first solver row in this step
} grab_t;

typedef struct grabs {
    pool_t pool;
    ARRAY(grab_t) list;
    const world_t *world;
} grabs_t;

extern const feature_t grab_feature;
extern const section_t grab_sections[];
extern const draw_layer_t grab_layers[];

static inline grabs_t *world_grabs(const world_t *world) {
    return world_feature(world, &grab_feature);
}

// Returns the new grab's index, or NO_INDEX when out of memory. The body must be dynamic and enabled before
// the next step.
uint32_t grab_create(grabs_t *grabs, world_t *world, uint32_t body, const edn_grab_def *def);
void grab_destroy(grabs_t *grabs, uint32_t grab);

static inline point_t grab_point(const world_t *world, const grab_t *grab) {
    return pose_apply(body_origin_pose(world, grab->body, body_center_pose(world, grab->body)), grab->anchor);
}
