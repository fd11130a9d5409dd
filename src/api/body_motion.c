// A body's pose and velocity, and the forces on it.
#include "check/check.h"
#include "fields/limits.h"
#include "world/bodies.h"
#include "world/mass.h"
#include "world/motion.h"
#include "world/wake.h"

edn_pose edn_body_get_pose(const edn_world *world, edn_body body) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    const edn_pose result =
        call_ok(&call) ? body_blended_pose(world, index, 1) : (edn_pose){.rotation = rot_identity()};
    call_end(&call);
    return result;
}

edn_point edn_body_get_position(const edn_world *world, edn_body body) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    const edn_point result = call_ok(&call) ? body_blended_pose(world, index, 1).position : (edn_point){0};
    call_end(&call);
    return result;
}

edn_rot edn_body_get_rotation(const edn_world *world, edn_body body) {
    const uint32_t index = find_body(__func__, world, body);
    return index == NO_INDEX ? rot_identity() : world->bodies.transforms.data[index].rotation;
}

edn_pose edn_body_get_interpolated_pose(const edn_world *world, edn_body body, float blend) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    const edn_pose result = check_range(&call, blend, 0, 1, "blend") ? body_blended_pose(world, index, blend)
                                                                     : (edn_pose){.rotation = rot_identity()};
    call_end(&call);
    return result;
}

ed_status edn_body_teleport(edn_world *world, edn_body body, edn_point position, edn_rot rotation) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    if (check_point(&call, position, "position") && check_rot(&call, &rotation, "rotation"))
        body_teleport(world, index, (pose_t){position, rotation});
    return call_end(&call);
}

// Returns the body's pending move, or null if there is nothing to do: a disabled body does not move.
static body_move_t *plan_move(call_t *call, world_t *world, uint32_t body) {
    if (!call_ok(call) || !world->bodies.statuses.data[body].enabled) return NULL;
    body_move_t *move = body_plan_move(world, body);
    if (check_memory(call, move)) body_wake(world, body);
    return move;
}

ed_status edn_body_move_position(edn_world *world, edn_body body, edn_point target) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_moving_body(&call, world, body);
    check_point(&call, target, "target");
    body_move_t *move = plan_move(&call, world, index);
    if (move) {
        move->has_position = true;
        move->target.position = target;
    }
    return call_end(&call);
}

ed_status edn_body_move_rotation(edn_world *world, edn_body body, edn_rot target) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_moving_body(&call, world, body);
    check_rot(&call, &target, "target");
    body_move_t *move = plan_move(&call, world, index);
    if (move) {
        move->has_rotation = true;
        move->target.rotation = target;
    }
    return call_end(&call);
}

// ---- Velocity

static void set_velocity(world_t *world, uint32_t body, twist_t velocity) {
    world->bodies.dynamics.data[body].velocity = body_unlocked(world, body, velocity);
    body_wake(world, body);
}

edn_vec edn_body_get_velocity(const edn_world *world, edn_body body) {
    const uint32_t index = find_body(__func__, world, body);
    return index == NO_INDEX ? vec_splat(0) : world->bodies.dynamics.data[index].velocity.linear;
}

ed_status edn_body_set_velocity(edn_world *world, edn_body body, edn_vec velocity) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_moving_body(&call, world, body);
    if (check_vec(&call, velocity, ED_MAX_SPEED, "velocity"))
        set_velocity(world, index, (twist_t){velocity, world->bodies.dynamics.data[index].velocity.angular});
    return call_end(&call);
}

edn_angular edn_body_get_angular_velocity(const edn_world *world, edn_body body) {
    const uint32_t index = find_body(__func__, world, body);
    return index == NO_INDEX ? angular_splat(0) : world->bodies.dynamics.data[index].velocity.angular;
}

ed_status edn_body_set_angular_velocity(edn_world *world, edn_body body, edn_angular angular_velocity) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_moving_body(&call, world, body);
    if (check_angular(&call, angular_velocity, ED_MAX_SPEED, "angular_velocity"))
        set_velocity(world, index,
                     (twist_t){world->bodies.dynamics.data[index].velocity.linear, angular_velocity});
    return call_end(&call);
}

static vec_t velocity_at(const world_t *world, uint32_t body, point_t point) {
    const twist_t velocity = world->bodies.dynamics.data[body].velocity;
    return vec_add(
        velocity.linear,
        angular_cross(velocity.angular, point_sub(point, world->bodies.transforms.data[body].center)));
}

edn_vec edn_body_get_point_velocity(const edn_world *world, edn_body body, edn_point point) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    const edn_vec result =
        check_point(&call, point, "point") ? velocity_at(world, index, point) : (edn_vec){0};
    call_end(&call);
    return result;
}

// ---- Forces

static bool takes_push(call_t *call, const world_t *world, uint32_t body, ed_force_mode mode) {
    return check_choice(call, mode, ED_FORCE, ED_VELOCITY_CHANGE, "mode") && body_takes_pushes(world, body);
}

static void add_push(call_t *call, world_t *world, uint32_t body, twist_t push, ed_force_mode mode) {
    if (check_push(call, world, body, push, mode)) body_push(world, body, push, mode);
}

ed_status edn_body_add_force(edn_world *world, edn_body body, edn_vec force, ed_force_mode mode) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    if (check_vec(&call, force, MAX_FORCE, "force") && takes_push(&call, world, index, mode))
        add_push(&call, world, index, body_scale_push(world, index, (twist_t){.linear = force}, mode), mode);
    return call_end(&call);
}

ed_status edn_body_add_force_at_position(edn_world *world, edn_body body, edn_vec force, edn_point position,
                                         ed_force_mode mode) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    if (check_vec(&call, force, MAX_FORCE, "force") && check_point(&call, position, "position") &&
        takes_push(&call, world, index, mode))
        add_push(&call, world, index, body_scale_push_at(world, index, force, position, mode), mode);
    return call_end(&call);
}

ed_status edn_body_add_torque(edn_world *world, edn_body body, edn_angular torque, ed_force_mode mode) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    if (check_angular(&call, torque, MAX_FORCE, "torque") && takes_push(&call, world, index, mode))
        add_push(&call, world, index, body_scale_push(world, index, (twist_t){.angular = torque}, mode),
                 mode);
    return call_end(&call);
}

edn_body_pending edn_body_get_pending(const edn_world *world, edn_body body) {
    const uint32_t index = find_body(__func__, world, body);
    if (index == NO_INDEX) return (edn_body_pending){0};
    const twist_t force = world->bodies.dynamics.data[index].force;
    const uint32_t place = world->bodies.infos.data[index].move;
    const body_move_t move = place == NO_INDEX ? (body_move_t){0} : world->bodies.moves.data[place];
    return (edn_body_pending){.force = force.linear,
                              .torque = force.angular,
                              .moves_position = move.has_position,
                              .moves_rotation = move.has_rotation,
                              .target = move.target};
}
