// Compiled once for each dimension.
#include "tools/probe.h"

#include "io/clock.h"
#include "math/math.h"

#include DIM_HEADER(tools, rotation.h)

#define edn_scene_get_world DIM_PUBLIC(scene_get_world)
#define edn_scene_get_body DIM_PUBLIC(scene_get_body)

static ed_status step(ed_scene *scene, double *seconds) {
    edn_world *world = edn_scene_get_world(scene);
    const float time_step = ed_scene_get_time_step(scene);
    const double start = clock_seconds();
    const ed_status status = edn_world_step(world, time_step);
    *seconds = clock_seconds() - start;
    return status;
}

static bool get_body(const ed_scene *scene, size_t index, body_state_t *state) {
    const edn_world *world = edn_scene_get_world(scene);
    const edn_body body = edn_scene_get_body(scene, index);
    if (!edn_body_is_valid(world, body)) return false;
    const pose_t pose = edn_body_get_pose(world, body);
    *state = (body_state_t){.name = ed_scene_get_body_name(scene, index),
                            .position.count = DIM,
                            .rotation = rotation_numbers(pose.rotation),
                            .velocity.count = DIM,
                            .angular_velocity.count = ANGULAR_DIM,
                            .asleep = edn_body_is_asleep(world, body),
                            .enabled = edn_body_is_enabled(world, body)};
    const vec_t velocity = edn_body_get_velocity(world, body);
    for (int axis = 0; axis < DIM; ++axis) {
        state->position.parts[axis] = point_at(pose.position, axis);
        state->velocity.parts[axis] = vec_at(velocity, axis);
    }
    float spin[ANGULAR_DIM];
    angular_store(spin, edn_body_get_angular_velocity(world, body));
    for (int axis = 0; axis < ANGULAR_DIM; ++axis)
        state->angular_velocity.parts[axis] = spin[axis];
    return true;
}

// Finds a body's name by its user data, since the body may be gone.
static const char *name_of(const ed_scene *scene, uint64_t user_data) {
    return ed_scene_get_body_name(scene, (size_t)user_data - 1);
}

static named_event_t name_collision(const ed_scene *scene, const edn_collision_event *event) {
    return (named_event_t){event->type == ED_EVENT_ENTER ? "collision_enter" : "collision_exit",
                           name_of(scene, event->contact.a.body_user_data),
                           name_of(scene, event->contact.b.body_user_data), NULL};
}

static named_event_t name_trigger(const ed_scene *scene, const edn_trigger_event *event) {
    return (named_event_t){event->type == ED_EVENT_ENTER ? "trigger_enter" : "trigger_exit",
                           name_of(scene, event->overlap.trigger.body_user_data),
                           name_of(scene, event->overlap.visitor.body_user_data), NULL};
}

static named_event_t name_boomerang(const ed_scene *scene, const edn_boomerang_event *event) {
    static const char *const types[] = {
        [ED_BOOMERANG_TURN] = "boomerang_turn",
        [ED_BOOMERANG_CATCH] = "boomerang_catch",
        [ED_BOOMERANG_LOST] = "boomerang_lost",
        [ED_BOOMERANG_PASS] = "boomerang_pass",
    };
    const uint64_t other =
        event->type == ED_BOOMERANG_PASS ? event->other.body_user_data : event->thrower_user_data;
    return (named_event_t){types[event->type], name_of(scene, event->boomerang_user_data),
                           name_of(scene, other), NULL};
}

static named_event_t name_splash(const ed_scene *scene, const edn_water_event *event) {
    return (named_event_t){event->type == ED_EVENT_ENTER ? "water_enter" : "water_exit",
                           name_of(scene, event->body_user_data),
                           ed_scene_get_water_name(scene, (size_t)event->water_user_data - 1), &event->speed};
}

static named_event_t name_lost_joint(const ed_scene *scene, const edn_joint_event *event) {
    const bool has_broken =
        event->type == ED_JOINT_BROKEN_BY_FORCE || event->type == ED_JOINT_BROKEN_BY_TORQUE;
    return (named_event_t){has_broken ? "joint_break" : "joint_lost", name_of(scene, event->body_a_user_data),
                           name_of(scene, event->body_b_user_data), NULL};
}

static bool get_event(const ed_scene *scene, size_t index, named_event_t *event) {
    const edn_world *world = edn_scene_get_world(scene);
    size_t count = 0;
    const edn_collision_event *collisions = edn_world_get_collision_events(world, &count);
    if (index < count) {
        *event = name_collision(scene, &collisions[index]);
        return true;
    }
    index -= count;
    const edn_trigger_event *triggers = edn_world_get_trigger_events(world, &count);
    if (index < count) {
        *event = name_trigger(scene, &triggers[index]);
        return true;
    }
    index -= count;
    const edn_joint_event *joints = edn_world_get_joint_events(world, &count);
    if (index < count) {
        *event = name_lost_joint(scene, &joints[index]);
        return true;
    }
    index -= count;
    const edn_boomerang_event *flights = edn_world_get_boomerang_events(world, &count);
    if (index < count) {
        *event = name_boomerang(scene, &flights[index]);
        return true;
    }
    index -= count;
    const edn_water_event *splashes = edn_world_get_water_events(world, &count);
    if (index >= count) return false;
    *event = name_splash(scene, &splashes[index]);
    return true;
}

static world_state_t get_world(const ed_scene *scene) {
    const edn_world *world = edn_scene_get_world(scene);
    return (world_state_t){edn_world_get_stats(world), edn_world_hash(world), edn_world_get_simd(world)};
}

const probe_t DIM_SYMBOL(probe) = {step, get_body, get_event, get_world};
