// The state of one pair during its narrow-phase update, which the stages that make its manifolds share. The
// stages only read the world, so they run on any thread. Manifolds are in shape a's axes, from shape b's
// origin.
#pragma once

#include "collide/pair.h"
#include "contact/names.h"
#include "geometry/primitives/support.h"
#include "world/world.h"

typedef struct narrow_context {
    const world_t *world;
    uint32_t pair; // NO_INDEX when CCD collides two shapes in the middle of a step
    uint32_t shapes[2];
    const shape_collision_t *a, *b;
    const pair_pose_t *pose;
    transform_t b_in_a;
    float margin;
    const twist_t *displacements; // the two bodies' remaining displacements; null to predict them
    bool is_predicted;            // b is at a predicted pose, which may be deep in a's neighbours
    bool has_parts; // a or b is a part of a concave solid, which may be thin, and may touch elsewhere

    // The stages' findings
    float motion;               // b's motion over the step, if the pair may need a speculative contact
    float gap;                  // a lower bound on the distance, for a pair with patches that has none
    bool is_speculative;        // the result depends on the motion, so it holds for this step only
    bool is_on_edge;            // a contact is at an edge of the mesh
    bool is_on_curve;           // b is round, and nearly touches facets that face different ways
    bool is_edge_corrected;     // the result depends on a's neighbours
    bool is_under_height_field; // b is under a height field, and is being lifted out
} narrow_context_t;

// Returns a copy of the context with b at a predicted pose.
static inline narrow_context_t narrow_at_pose(const narrow_context_t *narrow, transform_t b_in_a) {
    narrow_context_t later = *narrow;
    later.b_in_a = b_in_a;
    later.is_predicted = true;
    later.is_edge_corrected = false;
    return later;
}

// Returns the lowest point of b's core along `up`, from b's origin.
static inline vec_t narrow_lowest_point(const narrow_context_t *narrow, vec_t up) {
    uint32_t hint = 0;
    const dvec_t down = dvec_from(rot_unapply(narrow->b_in_a.rotation, vec_neg(up)));
    return rot_apply(narrow->b_in_a.rotation, dvec_round(core_support(&narrow->b->geometry, down, &hint)));
}

// Returns the centre of b's inner ball, from b's origin.
static inline vec_t narrow_inner_center(const narrow_context_t *narrow) {
    const geometry_t *b = &narrow->b->geometry;
    if (b->type != ED_GEOMETRY_HULL && b->type != ED_GEOMETRY_CONE) return vec_splat(0);
    return rot_apply(narrow->b_in_a.rotation,
                     b->type == ED_GEOMETRY_HULL
                         ? b->hull->centroid
                         : narrow->world->shapes.infos.data[narrow->shapes[1]].extent.inner_center);
}

static inline float narrow_inner_radius(const narrow_context_t *narrow) {
    const geometry_t *b = &narrow->b->geometry;
    if (b->radius > 0) return b->radius;
    return b->type == ED_GEOMETRY_HULL
               ? b->hull->inner_radius
               : narrow->world->shapes.infos.data[narrow->shapes[1]].extent.inner_radius;
}
