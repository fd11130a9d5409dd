// Joints.
#include "api/check.h"
#include "world/joints.h"

static edn_joint_def default_def(void) {
    edn_joint_def def = {.header = DEF_HEADER(edn_joint_def, DEF_JOINT), .type = ED_JOINT_BALL};
    init_hinge_axis(&def);
    return def;
}

void edn_joint_def_init_sized(edn_joint_def *def, size_t size) {
    const edn_joint_def defaults = default_def();
    def_init(def, size, &defaults.header);
}

static uint32_t check_end(call_t *call, const world_t *world, edn_body body, point_t anchor,
                          const char *what) {
    if (!body.id) return WORLD_BODY;
    const uint32_t index = check_body(call, world, body, what);
    if (call_ok(call))
        check_vec(call, point_sub(anchor, world->bodies.places.data[index].center), ED_MAX_SIZE,
                  "the way from a body to the anchor");
    return index;
}

static edn_joint create(call_t *call, world_t *world, const edn_joint_def *def) {
    check_choice(call, def->type, ED_JOINT_BALL, ED_JOINT_HINGE, "type");
    check_point(call, def->anchor, "anchor");
    const pose_t frame = {def->anchor,
                          def->type == ED_JOINT_HINGE ? check_hinge_axis(call, def) : rot_identity()};
    uint32_t bodies[2];
    bodies[0] = check_end(call, world, def->body_a, def->anchor, "body_a");
    bodies[1] = check_end(call, world, def->body_b, def->anchor, "body_b");
    if (bodies[0] == bodies[1])
        call_fail(call, ED_ERROR_SAME_BODY, "body_a and body_b are %s",
                  bodies[0] == WORLD_BODY ? "both null" : "the same body");
    if (!check_room(call, &world->joints.graph.pool, "joints")) return (edn_joint){0};
    const uint32_t index = joint_create(world, def, bodies, frame);
    return check_memory(call, index != NO_INDEX) ? joint_handle(world, index) : (edn_joint){0};
}

edn_joint edn_joint_create(edn_world *world, const edn_joint_def *def) {
    call_t call = call_on_world(__func__, world);
    edn_joint_def own = default_def();
    const edn_joint joint = def_read(&call, def, &own.header, PUBLIC_NAME(edn_joint_def_init))
                                ? create(&call, world, &own)
                                : (edn_joint){0};
    call_end(&call);
    return joint;
}

ed_status edn_joint_destroy(edn_world *world, edn_joint joint) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_joint(&call, world, joint);
    if (call_ok(&call)) joint_destroy(world, index);
    return call_end(&call);
}

bool edn_joint_is_valid(const edn_world *world, edn_joint joint) {
    return world && pool_holds(&world->joints.graph.pool, joint.id, world->settings.id);
}

ed_joint_type edn_joint_get_type(const edn_world *world, edn_joint joint) {
    const uint32_t index = find_joint(__func__, world, joint);
    return index == NO_INDEX ? ED_JOINT_BALL : (ed_joint_type)world->joints.infos.data[index].type;
}

edn_body edn_joint_get_body_a(const edn_world *world, edn_joint joint) {
    const uint32_t index = find_joint(__func__, world, joint);
    return index == NO_INDEX ? (edn_body){0}
                             : body_handle(world, world->joints.graph.links.data[index].body[0]);
}

edn_body edn_joint_get_body_b(const edn_world *world, edn_joint joint) {
    const uint32_t index = find_joint(__func__, world, joint);
    return index == NO_INDEX ? (edn_body){0}
                             : body_handle(world, world->joints.graph.links.data[index].body[1]);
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
