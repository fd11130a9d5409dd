// A pair while its shapes are being compared, and the stages that shape its manifolds. They only read the
// world, so they run on any thread. Manifolds are in shape a's axes, from shape b's origin.
#pragma once

#include "collide/pair.h"
#include "collide/patches.h"
#include "collide/speculative.h"
#include "contact/names.h"
#include "geometry/primitives/support.h"
#include "world/world.h"

typedef struct meeting {
    const world_t *world;
    uint32_t pair; // NO_INDEX for a meeting in the middle of a step
    uint32_t shapes[2];
    const shape_collision_t *a, *b;
    const pair_pose_t *pose;
    transform_t b_in_a;
    float margin;
    const twist_t *travels; // of the two bodies from here on; null if their velocities tell
    bool is_ahead;  // b is where it would get to if nothing stopped it, which may be deep in a's neighbours
    bool has_parts; // a or b is a part of a concave solid, which may be thin, and may touch elsewhere

    // What the stages found
    float travel;        // of b over the step, if they are apart and a is scenery or they have parts
    float gap;           // of a pair with patches, if it has none: at most their distance
    bool is_speculative; // the result depends on the motion, so it holds for this step only
    bool is_on_ridge;    // of level geometry
    bool is_on_bend;     // b is round, and all but touches the planes of facets that face different ways
    bool is_mended;      // it depends on a's neighbours
    bool is_buried;      // b is under a height field, and is being lifted out
} narrow_context_t;

// ---- seams.c

enum { MAX_FACES = 8 };

// A flat face of shape a.
typedef struct face {
    vec_t normal;
    float offset; // normal . x on it, with x from b's origin
} face_t;

// How near to an edge a contact has to be to need asking about. A shape that has sunk in meets the hidden
// faces farther down.
static inline float seam_reach(const narrow_context_t *meeting, const manifold_t *manifold) {
    return 2 * (meeting->margin + max_float(-manifold_least_separation(manifold), 0));
}

// Where shape a lies flush against other scenery, its edges and the faces between are no part of the level's
// surface. A contact there is dropped, or if it overlaps is given the surface's normal. `faces` are a's near
// the contact, and `facet` is the one that made it, or NO_INDEX.
void seam_mend(narrow_context_t *meeting, const face_t *faces, uint32_t face_count, uint32_t facet,
               manifold_t *manifold);

// The same, for an a that is a box or a hull.
void seam_mend_solid(narrow_context_t *meeting, manifold_t *manifold);

// ---- meeting.c

// It lacks its `collide_at` and `context`.
speculative_t meeting_outlook(const narrow_context_t *meeting);

// The most that a turn moves b's core about its origin.
static inline float meeting_swing(const narrow_context_t *meeting, angular_t turn) {
    return geometry_swing(&meeting->b->geometry,
                          rot_apply_angular(rot_inverse(meeting->b_in_a.rotation), turn));
}

// How far beyond the margin the points of a contact with this normal have to be found, for none to be missed
// in this step. When one end of a plank is stopped, the other comes down up to twice as fast.
static inline float meeting_spread(const narrow_context_t *meeting, const speculative_t *speculative,
                                   vec_t normal) {
    if (is_ball(&meeting->b->geometry)) return 0;
    const angular_t tilt = vec_cross(normal, angular_cross(speculative->delta_angle, normal));
    const float closing =
        2 * max_float(-vec_dot(normal, speculative->translation), 0) + meeting_swing(meeting, tilt);
    return closing > meeting->margin ? closing : 0;
}

// Whether something else is in the way of b's middle before it has moved by `shift`. A contact with what lies
// beyond would be a plane without end, and b, once turned aside, might meet that.
bool meeting_is_occluded(const narrow_context_t *meeting, vec_t translation, float time);

// The same meeting, with b at a place on its way.
static inline narrow_context_t meeting_ahead(const narrow_context_t *meeting, transform_t b_in_a) {
    narrow_context_t later = *meeting;
    later.b_in_a = b_in_a;
    later.is_ahead = true;
    later.is_mended = false;
    return later;
}

// Whether a one-way material on either side lets the other through. `facet` is as above.
bool meeting_passes_through(const narrow_context_t *meeting, uint32_t facet, const manifold_t *manifold);

// Of b's core, from its origin.
static inline vec_t meeting_lowest_point(const narrow_context_t *meeting, vec_t up) {
    uint32_t hint = 0;
    const dvec_t down = dvec_from(rot_unapply(meeting->b_in_a.rotation, vec_neg(up)));
    return rot_apply(meeting->b_in_a.rotation, dvec_round(core_support(&meeting->b->geometry, down, &hint)));
}

// From b's origin.
static inline vec_t meeting_middle(const narrow_context_t *meeting) {
    const geometry_t *b = &meeting->b->geometry;
    return rot_apply(meeting->b_in_a.rotation,
                     b->type == ED_GEOMETRY_HULL
                         ? b->hull->centroid
                         : meeting->world->shapes.infos.data[meeting->shapes[1]].extent.inner_center);
}

static inline float meeting_inner_radius(const narrow_context_t *meeting) {
    const geometry_t *b = &meeting->b->geometry;
    return b->type == ED_GEOMETRY_HULL
               ? b->hull->inner_radius
               : meeting->world->shapes.infos.data[meeting->shapes[1]].extent.inner_radius;
}

// Between two dynamic bodies, contacts are made a step ahead only where the very place of the hit matters,
// or where shapes that passed through each other could hook together.
static inline bool forms_look_ahead(const shape_collision_t *a, const shape_collision_t *b) {
    return a->bounces || a->is_continuous || b->bounces || b->is_continuous || a->has_siblings ||
           b->has_siblings;
}

// Runs the stages on what `collide` has found for two convex shapes.
void meet_convex(narrow_context_t *meeting, collide_cache_t *cache, manifold_t *manifold);

// A quick bound on whether any point could close `gap` along a normal, in shape a's axes, in this step.
// Turning moves a surface only as far as it does the core.
static inline bool pair_may_close(const world_t *world, const shape_collision_t *a,
                                  const shape_collision_t *b, const pair_pose_t *pose, vec_t normal,
                                  float gap) {
    const twist_t *of_a = &world->bodies.dynamics.data[a->body].velocity;
    const twist_t *of_b = &world->bodies.dynamics.data[b->body].velocity;
    const body_transform_t *places = world->bodies.transforms.data;
    const float time_step = world->scratch.time_step;
    if (a->is_rotated) normal = rot_apply(a->local.rotation, normal);
    normal = rot_apply(pose->rotation_a, normal);
    const float closing = vec_dot(normal, vec_sub(of_a->linear, of_b->linear)) +
                          angular_length(of_a->angular) * places[a->body].reach +
                          angular_length(of_b->angular) * places[b->body].reach +
                          fabsf(vec_dot(normal, world->settings.gravity)) * time_step;
    return HORIZON * closing * time_step > gap;
}

// ---- meeting_level.c

void meet_level(narrow_context_t *meeting, patches_t *patches);

// ---- burial.c

// If b has been put under a height field, gives the contact that lifts it out.
bool meet_from_below(narrow_context_t *meeting, patches_t *patches);

// ---- meeting_concave.c

void meet_concave(narrow_context_t *meeting, patches_t *patches);
