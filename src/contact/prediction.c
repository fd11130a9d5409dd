// Predicts the displacements of a pair's bodies, and casts rays along them for shapes in the way.
#include "contact/prediction.h"

#include "query/probe.h"
#include "world/mass.h"
#include "world/pairs.h"

// Returns the predicted displacement of a body's centre over the step. The sub-steps of a free fall add up to
// a little more than g t^2 / 2.
FORCE_INLINE twist_t predict_displacement(const narrow_context_t *narrow, uint32_t body) {
    const world_t *world = narrow->world;
    const body_dynamics_t *dynamics = &world->bodies.dynamics.data[body];
    if (narrow->displacements) return narrow->displacements[body == narrow->b->body];
    if (!body_is_awake(world, body)) return (twist_t){0};
    twist_t displacement = {
        vec_scale(dynamics->velocity.linear, world->scratch.time_step),
        angular_scale(body_swept_spin(world, body, dynamics->velocity.angular), world->scratch.time_step)};
    // A body that has constraints is most likely supported.
    if (world->bodies.colors.data[body]) return displacement;
    // A boomerang in flight does not fall, though its gravity scale says so only once it has been steered.
    if (world->bodies.statuses.data[body].ignored_body != WORLD_BODY) return displacement;
    displacement.linear = vec_add_scaled(displacement.linear, world->settings.gravity,
                                         0.6F * world->bodies.masses.data[body].gravity_scale *
                                             world->scratch.time_step * world->scratch.time_step);
    return displacement;
}

// Removes the part of a rotation that is about b's axis of symmetry, which does not move its surface.
static angular_t without_axial_spin(const narrow_context_t *narrow, angular_t angle) {
    const geometry_t *b = &narrow->b->geometry;
    if (b->type == ED_GEOMETRY_BOX || b->type == ED_GEOMETRY_HULL) return angle;
    if (is_ball(b)) return angular_splat(0);
    const vec_t axis = rot_to_basis(narrow->b_in_a.rotation).axis[AXIS_Y];
    return vec_cross(axis, angular_cross(angle, axis));
}

// Returns the displacement of b's origin relative to body a, in that body's axes. The translation is a chord,
// which stays within what a spinning body really sweeps.
static twist_t relative_displacement(const narrow_context_t *narrow) {
    const twist_t a = predict_displacement(narrow, narrow->a->body);
    const twist_t b = predict_displacement(narrow, narrow->b->body);
    const rot_t to_body = rot_inverse(narrow->pose->rotation_a);
    const angular_t angle_b = rot_apply_angular(to_body, b.angular);
    vec_t moved = rot_apply(to_body, vec_sub(b.linear, a.linear));
    vec_t arm = narrow->b->local.position;
    if (vec_length_sq(arm) > 0) {
        arm = rot_apply(narrow->pose->rotation, arm);
        moved = vec_add(moved, rotation_chord(angle_b, arm));
    }
    if (angular_dot(a.angular, a.angular) == 0) return (twist_t){moved, angle_b};
    const angular_t angle_a = rot_apply_angular(to_body, a.angular);
    const vec_t arrival = vec_add(vec_add(narrow->pose->position, arm), moved);
    return (twist_t){vec_add(moved, rotation_chord(angular_scale(angle_a, -1), arrival)),
                     angular_sub(angle_b, angle_a)};
}

void narrow_predict_motion(const narrow_context_t *narrow, speculative_t *speculative) {
    twist_t displacement = relative_displacement(narrow);
    if (narrow->a->is_rotated) {
        const rot_t to_shape = rot_inverse(narrow->a->local.rotation);
        displacement = (twist_t){rot_apply(to_shape, displacement.linear),
                                 rot_apply_angular(to_shape, displacement.angular)};
    }
    speculative->b_in_a = narrow->b_in_a;
    speculative->translation = displacement.linear;
    speculative->delta_angle = without_axial_spin(narrow, displacement.angular);
    speculative->margin = narrow->margin;
    speculative->collide_at = NULL;
    speculative->context = NULL;
}

float narrow_motion_bound(const narrow_context_t *narrow) {
    const body_transform_t *transforms = narrow->world->bodies.transforms.data;
    const twist_t a = predict_displacement(narrow, narrow->a->body);
    const twist_t b = predict_displacement(narrow, narrow->b->body);
    const vec_t between = rot_apply(narrow->pose->rotation_a, narrow->pose->position);
    return vec_length(vec_sub(vec_sub(b.linear, a.linear), angular_cross(a.angular, between))) +
           angular_length(angular_sub(b.angular, a.angular)) * transforms[narrow->b->body].reach;
}

// ---- Occlusion

typedef struct occlusion {
    const narrow_context_t *narrow;
    uint32_t side; // the shape whose path is cast: 0 for a, and 1 for b
    bool is_found;
} occlusion_t;

static float note_occluder(void *context, const query_hit_t *find) {
    occlusion_t *occlusion = context;
    const narrow_context_t *narrow = occlusion->narrow;
    const world_t *world = narrow->world;
    const shape_collision_t *collision = &world->shapes.collision.data[find->shape];
    const bool moves_with_a =
        body_type(world, narrow->a->body) != ED_KINEMATIC || collision->body == narrow->a->body;
    occlusion->is_found = moves_with_a && !collision->is_one_way && !collision->calls_hook &&
                          shapes_may_collide(world, find->shape, narrow->shapes[occlusion->side]);
    return occlusion->is_found ? -1 : 1;
}

static bool is_blocked(const narrow_context_t *narrow, uint32_t side, point_t start, vec_t translation,
                       uint32_t types) {
    const world_t *world = narrow->world;
    if (vec_length(translation) <= world->shapes.infos.data[narrow->shapes[side]].extent.inner_radius)
        return false;
    const uint32_t a = body_is_dynamic(world, narrow->a->body) ? narrow->a->body : NO_INDEX;
    const probe_t ray = {.type = ED_PROBE_CAST, .pose = {start, rot_identity()}, .translation = translation};
    const query_filter_t filter = {ED_ALL_LAYERS, {a, narrow->b->body}, types, SOLID_RESPONSES, false, false};
    occlusion_t occlusion = {narrow, side, false};
    world_probe(world, &ray, &filter, 1, note_occluder, &occlusion);
    return occlusion.is_found;
}

// Against a static or kinematic a, the ray follows b's path relative to a. Two dynamic bodies each cast along
// their own path.
bool narrow_is_occluded(const narrow_context_t *narrow, vec_t translation, float time) {
    const world_t *world = narrow->world;
    if (!body_is_dynamic(world, narrow->a->body)) {
        const pose_t a = shape_pose(world, narrow->shapes[0]);
        return is_blocked(
            narrow, 1, pose_apply(a, vec_add(narrow->b_in_a.position, narrow_inner_center(narrow))),
            rot_apply(a.rotation, vec_scale(translation, time)), 1U << body_type(world, narrow->a->body));
    }
    for (uint32_t side = 0; side < 2; ++side) {
        const shape_collision_t *collision = side ? narrow->b : narrow->a;
        if (is_blocked(narrow, side, shape_pose(world, narrow->shapes[side]).position,
                       vec_scale(predict_displacement(narrow, collision->body).linear, time),
                       1U << ED_STATIC | (collision->is_continuous ? 1U << ED_DYNAMIC : 0)))
            return true;
    }
    return false;
}
