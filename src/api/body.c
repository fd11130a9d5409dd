// Making and destroying bodies, and their settings and user data.
#include "fields/body.h"
#include "check/fields.h"
#include "state/describe.h"
#include "step/sleep.h"
#include "world/bodies.h"
#include "world/labels.h"
#include "world/mass.h"
#include "world/motion.h"
#include "world/wake.h"

void edn_body_def_init_sized(edn_body_def *def, size_t size) {
    def_init(def, size, &body_defaults.header);
}

static bool check_body_def(call_t *call, const edn_body_def *def) {
    const bool moves =
        vec_length_sq(def->velocity) + angular_dot(def->angular_velocity, def->angular_velocity) > 0;
    return def->type != ED_STATIC || !moves ||
           call_fail(call, ED_ERROR_WRONG_BODY_TYPE,
                     "a static body cannot have a velocity; make it kinematic");
}

edn_body edn_body_create(edn_world *world, const edn_body_def *def) {
    call_t call = call_on_world(__func__, world);
    edn_body_def own = body_defaults;
    edn_body body = {0};
    if (def_accept(&call, body_fields(), def, &own) && check_body_def(&call, &own) &&
        check_room(&call, &world->bodies.pool, "bodies")) {
        const uint32_t index = body_create(world, &own);
        if (check_memory(&call, index != NO_INDEX)) body = body_handle(world, index);
    }
    call_end(&call);
    return body;
}

ed_status edn_body_destroy(edn_world *world, edn_body body) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    if (call_ok(&call)) check_memory(&call, body_destroy(world, index));
    return call_end(&call);
}

bool edn_body_is_valid(const edn_world *world, edn_body body) {
    return world && handle_index(body.id) != WORLD_BODY &&
           pool_holds(&world->bodies.pool, body.id, world->settings.id);
}

ed_status edn_body_get_def(const edn_world *world, edn_body body, edn_body_def *def) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    edn_body_def own = body_defaults;
    if (def_take(&call, body_fields(), def, &own)) {
        const pose_t pose = body_blended_pose(world, index, 1);
        own = body_describe(world, index);
        own.type = body_type(world, index);
        own.position = pose.position;
        own.rotation = pose.rotation;
        own.velocity = world->bodies.dynamics.data[index].velocity.linear;
        own.angular_velocity = world->bodies.dynamics.data[index].velocity.angular;
        own.name = body_label(world, index, LABEL_NAME);
        own.tag = body_label(world, index, LABEL_TAG);
        def_give(body_fields(), def, &own);
    }
    return call_end(&call);
}

// ---- Settings

ed_body_type edn_body_get_type(const edn_world *world, edn_body body) {
    const uint32_t index = find_body(__func__, world, body);
    return index == NO_INDEX ? ED_DYNAMIC : body_type(world, index);
}

static bool check_type(call_t *call, const world_t *world, uint32_t body, ed_body_type type) {
    return CHECK_SETTING(call, body, type, type) &&
           (type != ED_DYNAMIC || check_can_be_dynamic(call, world, body));
}

ed_status edn_body_set_type(edn_world *world, edn_body body, ed_body_type type) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    if (check_type(&call, world, index, type)) check_memory(&call, body_set_type(world, index, type));
    return call_end(&call);
}

bool edn_body_is_enabled(const edn_world *world, edn_body body) {
    const uint32_t index = find_body(__func__, world, body);
    return index != NO_INDEX && world->bodies.statuses.data[index].enabled;
}

ed_status edn_body_set_enabled(edn_world *world, edn_body body, bool enabled) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    if (call_ok(&call)) check_memory(&call, body_set_enabled(world, index, enabled));
    return call_end(&call);
}

static void update_and_wake(world_t *world, uint32_t body) {
    body_update_inverse_mass(world, body);
    body_wake(world, body);
}

float edn_body_get_drag(const edn_world *world, edn_body body) {
    const uint32_t index = find_body(__func__, world, body);
    return index == NO_INDEX ? 0 : world->bodies.infos.data[index].drag;
}

ed_status edn_body_set_drag(edn_world *world, edn_body body, float drag) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    if (CHECK_SETTING(&call, body, drag, drag) && drag != world->bodies.infos.data[index].drag) {
        edit_body_info(world, index)->drag = drag;
        update_and_wake(world, index);
    }
    return call_end(&call);
}

float edn_body_get_angular_drag(const edn_world *world, edn_body body) {
    const uint32_t index = find_body(__func__, world, body);
    return index == NO_INDEX ? 0 : world->bodies.infos.data[index].angular_drag;
}

ed_status edn_body_set_angular_drag(edn_world *world, edn_body body, float angular_drag) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    if (CHECK_SETTING(&call, body, angular_drag, angular_drag) &&
        angular_drag != world->bodies.infos.data[index].angular_drag) {
        edit_body_info(world, index)->angular_drag = angular_drag;
        update_and_wake(world, index);
    }
    return call_end(&call);
}

float edn_body_get_gravity_scale(const edn_world *world, edn_body body) {
    const uint32_t index = find_body(__func__, world, body);
    return index == NO_INDEX ? 0 : world->bodies.infos.data[index].gravity_scale;
}

ed_status edn_body_set_gravity_scale(edn_world *world, edn_body body, float gravity_scale) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    if (CHECK_SETTING(&call, body, gravity_scale, gravity_scale) &&
        gravity_scale != world->bodies.infos.data[index].gravity_scale) {
        edit_body_info(world, index)->gravity_scale = gravity_scale;
        update_and_wake(world, index);
    }
    return call_end(&call);
}

uint32_t edn_body_get_locks(const edn_world *world, edn_body body) {
    const uint32_t index = find_body(__func__, world, body);
    return index == NO_INDEX ? 0 : world->bodies.infos.data[index].locks;
}

ed_status edn_body_set_locks(edn_world *world, edn_body body, uint32_t locks) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    if (CHECK_SETTING(&call, body, locks, locks) && locks != world->bodies.infos.data[index].locks) {
        edit_body_info(world, index)->locks = (uint8_t)locks;
        world->scratch.plan_is_current = false; // the locks choose the root of a tree of joints
        update_and_wake(world, index);
    }
    return call_end(&call);
}

bool edn_body_is_continuous(const edn_world *world, edn_body body) {
    const uint32_t index = find_body(__func__, world, body);
    return index != NO_INDEX && world->bodies.statuses.data[index].continuous;
}

ed_status edn_body_set_continuous(edn_world *world, edn_body body, bool continuous) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    if (call_ok(&call)) body_set_continuous(world, index, continuous);
    return call_end(&call);
}

// ---- Sleep

bool edn_body_is_asleep(const edn_world *world, edn_body body) {
    const uint32_t index = find_body(__func__, world, body);
    return index != NO_INDEX && world->bodies.statuses.data[index].enabled &&
           body_type(world, index) != ED_STATIC && !body_is_awake(world, index);
}

ed_status edn_body_wake(edn_world *world, edn_body body) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    if (call_ok(&call)) body_wake(world, index);
    return call_end(&call);
}

ed_status edn_body_sleep(edn_world *world, edn_body body) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    if (call_ok(&call)) body_sleep(world, index);
    return call_end(&call);
}

bool edn_body_get_allow_sleep(const edn_world *world, edn_body body) {
    const uint32_t index = find_body(__func__, world, body);
    return index != NO_INDEX && world->bodies.statuses.data[index].allow_sleep;
}

ed_status edn_body_set_allow_sleep(edn_world *world, edn_body body, bool allow_sleep) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    if (call_ok(&call)) {
        world->bodies.statuses.data[index].allow_sleep = allow_sleep;
        if (!allow_sleep) body_wake(world, index);
    }
    return call_end(&call);
}

// ---- Labels

static void set_label(call_t *call, world_t *world, uint32_t body, label_t label, const char *text) {
    uint32_t offset = 0;
    if (check_memory(call, labels_store(world, &text, 1, &offset)))
        edit_body_info(world, body)->labels[label] = offset;
}

const char *edn_body_get_name(const edn_world *world, edn_body body) {
    const uint32_t index = find_body(__func__, world, body);
    return index == NO_INDEX ? "" : body_label(world, index, LABEL_NAME);
}

ed_status edn_body_set_name(edn_world *world, edn_body body, const char *name) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    if (call_ok(&call)) set_label(&call, world, index, LABEL_NAME, name);
    return call_end(&call);
}

const char *edn_body_get_tag(const edn_world *world, edn_body body) {
    const uint32_t index = find_body(__func__, world, body);
    return index == NO_INDEX ? "" : body_label(world, index, LABEL_TAG);
}

ed_status edn_body_set_tag(edn_world *world, edn_body body, const char *tag) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    if (call_ok(&call)) set_label(&call, world, index, LABEL_TAG, tag);
    return call_end(&call);
}

uint64_t edn_body_get_user_data(const edn_world *world, edn_body body) {
    const uint32_t index = find_body(__func__, world, body);
    return index == NO_INDEX ? 0 : world->bodies.statuses.data[index].user_data;
}

ed_status edn_body_set_user_data(edn_world *world, edn_body body, uint64_t user_data) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    if (call_ok(&call)) world->bodies.statuses.data[index].user_data = user_data;
    return call_end(&call);
}
