// Joints.
#include "api/joint.h"

#include "check/fields.h"
#include "fields/joint.h"
#include "state/describe.h"
#include "world/couplings.h"
#include "world/joints.h"
#include "world/wake.h"

void edn_joint_def_init_sized(edn_joint_def *def, size_t size) {
    def_init(def, size, &joint_defaults.header);
}

void check_placed_end(call_t *call, const world_t *world, pose_t frame, joint_end_t *end) {
    if (!call_ok(call)) return;
    const pose_t center = body_center_pose(world, end->body);
    end->origin = frame.position;
    end->frame = (transform_t){vec_splat(0), frame.rotation};
    if (end->body != WORLD_BODY && check_vec(call, point_sub(frame.position, center.position), ED_MAX_SIZE,
                                             "the way from a body to the anchor"))
        end->frame = pose_relative(body_origin_pose(world, end->body, center), frame);
}

static void check_frames(call_t *call, const world_t *world, const edn_joint_def *def, joint_end_t ends[2]) {
    if (def->use_frames) {
        ends[0].frame = def->frame_a;
        ends[1].frame = def->frame_b;
        ends[0].origin = ends[1].origin = def->anchor;
        check_fields(call, frame_fields(), &ends[0].frame, "frame_a");
        check_fields(call, frame_fields(), &ends[1].frame, "frame_b");
        return;
    }
    pose_t frame = {def->anchor, check_joint_rotation(call, def)};
    check_placed_end(call, world, frame, &ends[0]);
    if (def->type == ED_JOINT_DISTANCE && check_point(call, def->anchor_b, "anchor_b") &&
        check_vec(call, point_sub(def->anchor_b, def->anchor), ED_MAX_SIZE,
                  "the way from anchor to anchor_b"))
        frame.position = def->anchor_b;
    check_placed_end(call, world, frame, &ends[1]);
}

void check_joint_bodies(call_t *call, const world_t *world, edn_body a, edn_body b, joint_end_t ends[2]) {
    ends[0] = (joint_end_t){.body = a.id ? check_body(call, world, a, "body_a") : WORLD_BODY};
    ends[1] = (joint_end_t){.body = b.id ? check_body(call, world, b, "body_b") : WORLD_BODY};
    if (ends[0].body == ends[1].body)
        call_fail(call, ED_ERROR_SAME_BODY, "body_a and body_b are %s",
                  ends[0].body == WORLD_BODY ? "both null" : "the same body");
}

// A gear or a pulley has a definition of its own.
static bool check_has_frames(call_t *call, ed_joint_type type, const char *action) {
    if (joint_type_is_coupling(type))
        call_fail(call, ED_ERROR_WRONG_JOINT_TYPE, "the joint is a %s, so use ed%d_%s_%s",
                  joint_type_name(type), DIM, joint_type_name(type), action);
    return call_ok(call);
}

static edn_joint create(call_t *call, world_t *world, const edn_joint_def *def) {
    joint_end_t ends[2];
    check_has_frames(call, def->type, "create");
    check_joint_bodies(call, world, def->body_a, def->body_b, ends);
    check_frames(call, world, def, ends);
    if (!check_room(call, &world->joints.graph.pool, "joints")) return (edn_joint){0};
    const uint32_t index = joint_create(world, def, ends);
    return check_memory(call, index != NO_INDEX) ? joint_handle(world, index) : (edn_joint){0};
}

edn_joint edn_joint_create(edn_world *world, const edn_joint_def *def) {
    call_t call = call_on_world(__func__, world);
    edn_joint_def own = joint_defaults;
    const edn_joint joint =
        def_accept(&call, joint_fields(), def, &own) ? create(&call, world, &own) : (edn_joint){0};
    call_end(&call);
    return joint;
}

ed_status edn_joint_destroy(edn_world *world, edn_joint joint) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_joint(&call, world, joint);
    if (call_ok(&call) && check_memory(&call, RESERVE_MORE(&world->heap, world->pending.joints,
                                                           joint_gear_count(world, index))))
        joint_destroy(world, index);
    return call_end(&call);
}

bool edn_joint_is_valid(const edn_world *world, edn_joint joint) {
    return world && pool_holds(&world->joints.graph.pool, joint.id, world->settings.id);
}

ed_status edn_joint_get_def(const edn_world *world, edn_joint joint, edn_joint_def *def) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_joint(&call, world, joint);
    edn_joint_def given = joint_defaults;
    if (def_take(&call, joint_fields(), def, &given) &&
        check_has_frames(&call, (ed_joint_type)world->joints.infos.data[index].type, "get_def")) {
        const edn_joint_def own = joint_describe(world, index);
        def_give(joint_fields(), def, &own);
    }
    return call_end(&call);
}

ed_joint_type edn_joint_get_type(const edn_world *world, edn_joint joint) {
    const uint32_t index = find_joint(__func__, world, joint);
    return index == NO_INDEX ? ED_JOINT_BALL : (ed_joint_type)world->joints.infos.data[index].type;
}

edn_body edn_joint_get_body_a(const edn_world *world, edn_joint joint) {
    const uint32_t index = find_joint(__func__, world, joint);
    return index == NO_INDEX ? (edn_body){0}
                             : body_handle(world, world->joints.graph.edges.data[index].body[0]);
}

edn_body edn_joint_get_body_b(const edn_world *world, edn_joint joint) {
    const uint32_t index = find_joint(__func__, world, joint);
    return index == NO_INDEX ? (edn_body){0}
                             : body_handle(world, world->joints.graph.edges.data[index].body[1]);
}

edn_point edn_joint_get_anchor_a(const edn_world *world, edn_joint joint) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_joint(&call, world, joint);
    const edn_point result = call_ok(&call) ? joint_anchor(world, index, 0) : (edn_point){0};
    call_end(&call);
    return result;
}

edn_point edn_joint_get_anchor_b(const edn_world *world, edn_joint joint) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_joint(&call, world, joint);
    const edn_point result = call_ok(&call) ? joint_anchor(world, index, 1) : (edn_point){0};
    call_end(&call);
    return result;
}

static ed_status set_frame(const char *name, world_t *world, edn_joint joint, pose_t frame, uint32_t side) {
    call_t call = call_on_world(name, world);
    const uint32_t index = check_joint(&call, world, joint);
    if (call_ok(&call) && world->joints.infos.data[index].type == ED_JOINT_GEAR)
        call_fail(&call, ED_ERROR_WRONG_JOINT_TYPE, "the joint is a gear, which uses its joints' frames");
    if (!check_pose(&call, &frame, "frame")) return call_end(&call);
    joint_end_t end = {
        world->joints.graph.edges.data[index].body[side], {.rotation = frame.rotation}, frame.position};
    if (end.body != WORLD_BODY) end.frame.position = point_to_vec(frame.position);
    if (check_vec(&call, end.frame.position, ED_MAX_SIZE, "frame.position"))
        joint_set_end(world, index, side, &end);
    return call_end(&call);
}

ed_status edn_joint_set_frame_a(edn_world *world, edn_joint joint, edn_pose frame) {
    return set_frame(__func__, world, joint, frame, 0);
}

ed_status edn_joint_set_frame_b(edn_world *world, edn_joint joint, edn_pose frame) {
    return set_frame(__func__, world, joint, frame, 1);
}

uint64_t edn_joint_get_user_data(const edn_world *world, edn_joint joint) {
    const uint32_t index = find_joint(__func__, world, joint);
    return index == NO_INDEX ? 0 : world->joints.infos.data[index].user_data;
}

ed_status edn_joint_set_user_data(edn_world *world, edn_joint joint, uint64_t user_data) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_joint(&call, world, joint);
    if (call_ok(&call)) world->joints.infos.data[index].user_data = user_data;
    return call_end(&call);
}

edn_vec edn_joint_get_force(const edn_world *world, edn_joint joint) {
    const uint32_t index = find_joint(__func__, world, joint);
    return index == NO_INDEX ? vec_splat(0) : world->joints.records.data[index].reaction.linear;
}

edn_angular edn_joint_get_torque(const edn_world *world, edn_joint joint) {
    const uint32_t index = find_joint(__func__, world, joint);
    return index == NO_INDEX ? angular_splat(0) : world->joints.records.data[index].reaction.angular;
}

static void refresh_and_wake(world_t *world, uint32_t joint) {
    joint_refresh(world, joint);
    if (coupling_of(world, joint)) coupling_wake(world, coupling_of(world, joint));
}

static ed_status set_break_threshold(const char *name, world_t *world, edn_joint joint, float threshold,
                                     bool of_torque) {
    call_t call = call_on_world(name, world);
    const uint32_t index = check_joint(&call, world, joint);
    if (check_field(&call, field_at(joint_fields(), offsetof(edn_joint_def, break_force)), &threshold,
                    of_torque ? "torque" : "force")) {
        joint_info_t *info = &world->joints.infos.data[index];
        float *kept = of_torque ? &info->break_torque : &info->break_force;
        const bool changes = *kept != threshold;
        *kept = threshold;
        if (changes) refresh_and_wake(world, index);
    }
    return call_end(&call);
}

ed_status edn_joint_set_break_force(edn_world *world, edn_joint joint, float force) {
    return set_break_threshold(__func__, world, joint, force, false);
}

ed_status edn_joint_set_break_torque(edn_world *world, edn_joint joint, float torque) {
    return set_break_threshold(__func__, world, joint, torque, true);
}

float edn_joint_get_break_force(const edn_world *world, edn_joint joint) {
    const uint32_t index = find_joint(__func__, world, joint);
    return index == NO_INDEX ? 0 : world->joints.infos.data[index].break_force;
}

float edn_joint_get_break_torque(const edn_world *world, edn_joint joint) {
    const uint32_t index = find_joint(__func__, world, joint);
    return index == NO_INDEX ? 0 : world->joints.infos.data[index].break_torque;
}
