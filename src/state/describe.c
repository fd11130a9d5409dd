#include "state/describe.h"

#include <string.h>

// ---- The world

edn_world_def world_describe(const world_t *world) {
    const world_settings_t *info = &world->settings;
    edn_world_def def = {.header = world_defaults.header,
                         .id = info->id,
                         .gravity = info->gravity,
                         .sub_steps = (int)info->sub_steps,
                         .thread_count = (int)world->solver.thread_count,
                         .simd = world->simd,
                         .allocator = world->heap.allocator,
                         .job_system = world->job_system,
                         .diagnostic = world->diagnostic,
                         .diagnostic_context = world->diagnostic_context,
                         WORLD_KEPT_FIELDS(FIELD_FROM_INFO)};
    memcpy(def.mix_priority, info->mix_priority, sizeof def.mix_priority);
    return def;
}

void world_apply_settings(world_t *world, const edn_world_def *def) {
    world_settings_t *info = &world->settings;
    info->id = def->id;
    info->gravity = def->gravity;
    info->sub_steps = (uint32_t)def->sub_steps;
    memcpy(info->mix_priority, def->mix_priority, sizeof def->mix_priority);
    WORLD_KEPT_FIELDS(FIELD_TO_INFO)
}

// ---- Bodies and shapes

edn_body_def body_describe(const world_t *world, uint32_t body) {
    const body_status_t *status = &world->bodies.statuses.data[body];
    const body_info_t *info = &world->bodies.infos.data[body];
    return (edn_body_def){.header = body_defaults.header,
                          .enabled = status->enabled,
                          .user_data = status->user_data,
                          .allow_sleep = status->allow_sleep,
                          .continuous = status->continuous,
                          .locks = info->locks,
                          BODY_KEPT_FIELDS(FIELD_FROM_INFO)};
}

void body_apply_settings(world_t *world, uint32_t body, const edn_body_def *def) {
    body_status_t *status = &world->bodies.statuses.data[body];
    body_info_t *info = edit_body_info(world, body);
    status->enabled = def->enabled;
    status->user_data = def->user_data;
    status->allow_sleep = def->allow_sleep;
    status->continuous = def->continuous;
    info->locks = (uint8_t)def->locks;
    BODY_KEPT_FIELDS(FIELD_TO_INFO)
}

edn_shape_def shape_describe(const world_t *world, uint32_t shape) {
    const shape_info_t *info = &world->shapes.infos.data[shape];
    const shape_proxy_t *proxy = &world->shapes.proxies.data[shape];
    return (edn_shape_def){.header = shape_defaults.header,
                           .geometry = info->geometry,
                           .offset = info->transform.position,
                           .rotation = info->transform.rotation,
                           .material = info->material,
                           .filter = proxy->filter,
                           .response = (ed_response)proxy->response,
                           .calls_hook = world->shapes.collision.data[shape].calls_hook,
                           .user_data = info->user_data,
                           SHAPE_KEPT_FIELDS(FIELD_FROM_INFO)};
}

// ---- Joints

edn_joint_def joint_describe(const world_t *world, uint32_t joint) {
    const joint_info_t *info = &world->joints.infos.data[joint];
    const joint_t *record = &world->joints.records.data[joint];
    const uint32_t *bodies = world->joints.graph.edges.data[joint].body;
    edn_joint_def def = joint_defaults;
    def.type = (ed_joint_type)info->type;
    def.body_a = body_handle(world, bodies[0]);
    def.body_b = body_handle(world, bodies[1]);
    if (bodies[0] == WORLD_BODY || bodies[1] == WORLD_BODY) def.anchor = record->world_transform.center;
    def.use_frames = true;
    def.frame_a = (transform_t){info->anchors[0], record->frames.rotations[0]};
    def.frame_b = (transform_t){info->anchors[1], record->frames.rotations[1]};
    JOINT_KEPT_FIELDS(FIELD_TO_DEF)
    return def;
}

void joint_apply_settings(world_t *world, uint32_t joint, const edn_joint_def *def) {
    joint_info_t *info = &world->joints.infos.data[joint];
    info->type = (uint8_t)def->type;
    JOINT_KEPT_FIELDS(FIELD_TO_INFO)
}

ed_joint_limit axis_get_limit(const axis_settings_t *settings) {
    return (ed_joint_limit){.min = settings->min,
                            .max = settings->max,
                            .stiffness = settings->limit_stiffness,
                            .damping = settings->limit_damping,
                            .second_max = settings->second_max};
}

ed_joint_motor axis_get_motor(const axis_settings_t *settings) {
    return (ed_joint_motor){.speed = settings->motor_speed, .max_force = settings->motor_force};
}

ed_joint_spring axis_get_spring(const axis_settings_t *settings) {
    return (ed_joint_spring){.stiffness = settings->stiffness,
                             .damping = settings->damping,
                             .target = settings->target,
                             .target_speed = settings->target_speed,
                             .max_force = settings->spring_force,
                             .mode = settings->accelerates > 0 ? ED_ACCELERATION : ED_FORCE};
}

void axis_set_limit(axis_settings_t *settings, const ed_joint_limit *limit) {
    settings->min = limit->min;
    settings->max = limit->max;
    settings->limit_stiffness = limit->stiffness;
    settings->limit_damping = limit->damping;
    settings->second_max = limit->second_max;
}

void axis_set_motor(axis_settings_t *settings, const ed_joint_motor *motor) {
    settings->motor_speed = motor->speed;
    settings->motor_force = motor->max_force;
}

void axis_set_spring(axis_settings_t *settings, const ed_joint_spring *spring) {
    settings->stiffness = spring->stiffness;
    settings->damping = spring->damping;
    settings->target = spring->target;
    settings->target_speed = spring->target_speed;
    settings->spring_force = spring->max_force;
    settings->accelerates = spring->mode == ED_ACCELERATION ? 1.0F : 0.0F;
}

drive_settings_t settings_of_rotation_drive(const edn_rotation_drive *def) {
    drive_settings_t settings = {.max_force = def->max_torque, DRIVE_SPRING_FIELDS(FIELD_FROM_DEF)};
    rot_store(settings.target, def->rotation);
    angular_store(settings.velocity, def->angular_velocity);
    return settings;
}

drive_settings_t settings_of_position_drive(const edn_position_drive *def) {
    drive_settings_t settings = {.max_force = def->max_force, DRIVE_SPRING_FIELDS(FIELD_FROM_DEF)};
    vec_store(settings.target, def->position);
    vec_store(settings.velocity, def->velocity);
    return settings;
}

edn_rotation_drive rotation_drive_of_settings(const drive_settings_t *info) {
    return (edn_rotation_drive){.rotation = rot_load(info->target),
                                .angular_velocity = angular_load(info->velocity),
                                .max_torque = info->max_force,
                                DRIVE_SPRING_FIELDS(FIELD_FROM_INFO)};
}

edn_position_drive position_drive_of_settings(const drive_settings_t *info) {
    return (edn_position_drive){.position = vec_load(info->target),
                                .velocity = vec_load(info->velocity),
                                .max_force = info->max_force,
                                DRIVE_SPRING_FIELDS(FIELD_FROM_INFO)};
}
