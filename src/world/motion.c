#include "world/motion.h"

#include "world/mass.h"
#include "world/wake.h"

twist_t body_scale_push(const world_t *world, uint32_t body, twist_t push, ed_force_mode mode) {
    if (mode == ED_FORCE) return push;
    if (mode == ED_IMPULSE) return body_impulse_response(world, body, push);
    push = body_unlocked(world, body, push);
    if (mode == ED_VELOCITY_CHANGE) return push;
    const body_info_t *info = &world->bodies.infos.data[body];
    const inertia_t inertia = inertia_rotate(world->bodies.transforms.data[body].rotation, info->inertia);
    return (twist_t){vec_scale(push.linear, info->mass), inertia_apply(inertia, push.angular)};
}

twist_t body_scale_push_at(const world_t *world, uint32_t body, vec_t force, point_t position,
                           ed_force_mode mode) {
    if (mode_ignores_mass(mode)) force = vec_scale(force, world->bodies.infos.data[body].mass);
    const vec_t arm = point_sub(position, world->bodies.transforms.data[body].center);
    return body_scale_push(world, body, (twist_t){force, vec_cross(arm, force)},
                           mode_is_instant(mode) ? ED_IMPULSE : ED_FORCE);
}

static twist_t *pushed_part(const world_t *world, uint32_t body, ed_force_mode mode) {
    body_dynamics_t *dynamics = &world->bodies.dynamics.data[body];
    return mode_is_instant(mode) ? &dynamics->velocity : &dynamics->force;
}

twist_t body_pushed(const world_t *world, uint32_t body, twist_t push, ed_force_mode mode) {
    return twist_add_scaled(*pushed_part(world, body, mode), push, 1);
}

void body_push(world_t *world, uint32_t body, twist_t push, ed_force_mode mode) {
    if (vec_largest(vec_abs(push.linear)) == 0 && angular_length(push.angular) == 0) return;
    *pushed_part(world, body, mode) = body_pushed(world, body, push, mode);
    body_wake(world, body);
}

body_move_t *body_plan_move(world_t *world, uint32_t body) {
    body_store_t *bodies = &world->bodies;
    uint32_t *move = &edit_body_info(world, body)->move;
    if (*move == NO_INDEX) {
        if (!RESERVE_MORE(&world->heap, bodies->moves, 1)) return NULL;
        *move = bodies->moves.count;
        PUSH(bodies->moves) = (body_move_t){.body = body};
    }
    return &bodies->moves.data[*move];
}

void body_cancel_move(world_t *world, uint32_t body) {
    body_store_t *bodies = &world->bodies;
    const uint32_t move = bodies->infos.data[body].move;
    if (move == NO_INDEX) return;
    ASSERT(move < bodies->moves.count && bodies->moves.data[move].body == body);
    bodies->moves.data[move] = bodies->moves.data[--bodies->moves.count];
    edit_body_info(world, bodies->moves.data[move].body)->move = move;
    edit_body_info(world, body)->move = NO_INDEX;
}

static void begin_move(world_t *world, const body_move_t *move, float time_step) {
    body_dynamics_t *dynamics = &world->bodies.dynamics.data[move->body];
    body_mass_t *mass = edit_body_mass(world, move->body);
    const pose_t now = body_center_pose(world, move->body);
    if (move->has_rotation) {
        dynamics->velocity.angular =
            angular_scale(rot_difference(now.rotation, move->target.rotation), 1 / time_step);
        dynamics->force.angular = angular_splat(0);
        mass->angular_drag = mass->gyroscopic = 0;
    }
    if (move->has_position) {
        const pose_t origin = {
            move->target.position,
            rot_integrate(now.rotation, angular_scale(dynamics->velocity.angular, time_step))};
        const point_t center = pose_apply(origin, world->bodies.infos.data[move->body].center);
        dynamics->velocity.linear = vec_scale(point_sub(center, now.position), 1 / time_step);
        dynamics->force.linear = vec_splat(0);
        mass->drag = mass->gravity_scale = 0;
    }
    dynamics->velocity = body_unlocked(world, move->body, dynamics->velocity);
}

void moves_begin(world_t *world, float time_step) {
    for (uint32_t i = 0; i < world->bodies.moves.count; ++i) {
        body_wake(world, world->bodies.moves.data[i].body);
        begin_move(world, &world->bodies.moves.data[i], time_step);
    }
}

void moves_postpone(world_t *world) {
    for (uint32_t i = 0; i < world->bodies.moves.count; ++i) {
        const body_move_t *move = &world->bodies.moves.data[i];
        twist_t *velocity = &world->bodies.dynamics.data[move->body].velocity;
        if (move->has_position) velocity->linear = vec_splat(0);
        if (move->has_rotation) velocity->angular = angular_splat(0);
        body_update_inverse_mass(world, move->body);
    }
}

void moves_end(world_t *world) {
    moves_postpone(world);
    while (world->bodies.moves.count)
        body_cancel_move(world, world->bodies.moves.data[0].body);
}
