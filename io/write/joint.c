// Describes a joint. It is placed by its frames, since the bodies need not be at rest.
#include "io/joint_axis.h"
#include "io/write/describe.h"

// In metres or radians. An axis that is held further than this from where it is gets a limit of its own.
#define HELD_TOLERANCE 1e-3F

typedef struct axis_state {
    ed_joint_axis axis;
    ed_joint_limit limit;
    ed_joint_motor motor;
    ed_joint_spring spring;
    bool is_held; // loading holds it too, if it is given nothing
} axis_state_t;

static bool starts_held(ed_joint_type type, ed_joint_axis axis) {
    return type == ED_JOINT_DISTANCE || (type == ED_JOINT_WHEEL && axis != ED_AXIS_ANGLE);
}

static bool has_limit(const ed_joint_limit *limit) {
    return isfinite(limit->min) || isfinite(limit->max) || limit->stiffness > 0 || limit->damping > 0;
}

static bool has_motor(const ed_joint_motor *motor) {
    return motor->speed != 0 || motor->max_force > 0;
}

static bool has_spring_extras(const ed_joint_spring *spring) {
    return spring->target_speed != 0 || spring->max_force > 0 || spring->mode != ED_FORCE;
}

static bool has_spring(const ed_joint_spring *spring) {
    return spring->stiffness > 0 || spring->damping > 0 || spring->target != 0 || has_spring_extras(spring);
}

// Loading finds an angle from -pi to pi, so what is measured from it moves by as many turns.
static void unwind(writer_t *writer, const entry_t *joint, float angle, axis_state_t *state) {
    const bool is_measured =
        isfinite(state->limit.min) || isfinite(state->limit.max) || state->spring.stiffness > 0;
    const float turns = roundf(angle / (2 * PI));
    if (turns == 0 || !is_measured) return;
    float *const angles[] = {&state->limit.min, &state->limit.max,
                             has_spring(&state->spring) ? &state->spring.target : NULL};
    for (size_t i = 0; i < COUNT_OF(angles); ++i)
        if (angles[i] && isfinite(*angles[i]))
            *angles[i] = (float)within_limit(writer, joint->name, (double)(*angles[i] - 2 * PI * turns),
                                             ED_MAX_COORDINATE);
    note_loss(writer, LOSS_TURNS, joint->name);
}

static axis_state_t read_axis(writer_t *writer, const entry_t *entry, ed_joint_axis axis) {
    const edn_world *world = writer->world;
    const edn_joint joint = {entry->id};
    const float position = edn_joint_get_position(world, joint, axis);
    axis_state_t state = {axis, edn_joint_get_limit(world, joint, axis),
                          edn_joint_get_motor(world, joint, axis), edn_joint_get_spring(world, joint, axis),
                          false};
    state.is_held =
        edn_joint_is_axis_held(world, joint, axis) && fabsf(position - state.limit.min) <= HELD_TOLERANCE;
    if (axis >= ED_AXIS_ANGULAR_X && axis <= ED_AXIS_ANGULAR_Z) unwind(writer, entry, position, &state);
    return state;
}

// ---- An axis

static void put_bound(writer_t *writer, json_object *list, float bound) {
    if (isfinite(bound))
        put_float(writer, list, NULL, bound);
    else
        put_null(writer, list, NULL);
}

static void put_limit(writer_t *writer, json_object *to, const ed_joint_limit *limit) {
    if (limit->stiffness == 0 && limit->damping == 0) {
        json_object *bounds = put_list(writer, to, "limits");
        put_bound(writer, bounds, limit->min);
        put_bound(writer, bounds, limit->max);
        return;
    }
    json_object *soft = put_object(writer, to, "limits");
    offer_float(writer, soft, "min", limit->min, -INFINITY);
    offer_float(writer, soft, "max", limit->max, INFINITY);
    offer_float(writer, soft, "stiffness", limit->stiffness, 0);
    offer_float(writer, soft, "damping", limit->damping, 0);
}

static void put_spring(writer_t *writer, json_object *to, const ed_joint_spring *spring,
                       const char *bound_key) {
    offer_float(writer, to, "stiffness", spring->stiffness, 0);
    offer_float(writer, to, "damping", spring->damping, 0);
    offer_float(writer, to, "target", spring->target, 0);
    offer_float(writer, to, "target_speed", spring->target_speed, 0);
    offer_float(writer, to, bound_key, spring->max_force, 0);
    offer_choice(writer, to, "mode", force_mode_words, spring->mode, ED_FORCE);
}

static void offer_axis(writer_t *writer, json_object *to, ed_joint_type type, const axis_state_t *state) {
    const char *bound_key = state->axis >= ED_AXIS_ANGULAR_X ? "max_torque" : "max_force";
    if (state->is_held) return;
    if (has_limit(&state->limit))
        put_limit(writer, to, &state->limit);
    else if (starts_held(type, state->axis) && !has_motor(&state->motor) && !has_spring(&state->spring))
        put_null(writer, to, "limits");
    if (has_motor(&state->motor)) {
        json_object *motor = put_object(writer, to, "motor");
        offer_float(writer, motor, "speed", state->motor.speed, 0);
        put_float(writer, motor, bound_key, state->motor.max_force);
    }
    if (has_spring(&state->spring))
        put_spring(writer, put_object(writer, to, "spring"), &state->spring, bound_key);
}

// Writes a distance joint as a rope or a spring, if it is a plain one.
static bool put_cord(writer_t *writer, json_object *to, const axis_state_t *state) {
    const ed_joint_limit *limit = &state->limit;
    const ed_joint_spring *spring = &state->spring;
    const bool is_rope = !has_spring(spring) && limit->min == 0 && limit->stiffness + limit->damping == 0;
    const bool is_spring = !has_limit(limit) && spring->stiffness > 0 && !has_spring_extras(spring);
    const float length = is_rope ? limit->max : spring->target;
    if (state->is_held || has_motor(&state->motor) || !(is_rope || is_spring) || length < 0 ||
        length > ED_MAX_SIZE)
        return false;
    put_text(writer, to, "type", is_rope ? "rope" : "spring");
    put_float(writer, to, "length", length);
    offer_float(writer, to, "stiffness", spring->stiffness, 0);
    offer_float(writer, to, "damping", spring->damping, 0);
    return true;
}

static void offer_main_axis(writer_t *writer, json_object *to, const entry_t *joint, ed_joint_type type) {
    if (!edn_joint_is_axis_free(writer->world, (edn_joint){joint->id}, main_joint_axis(type))) return;
    const axis_state_t state = read_axis(writer, joint, main_joint_axis(type));
    if (type != ED_JOINT_DISTANCE || !put_cord(writer, to, &state)) offer_axis(writer, to, type, &state);
}

static void offer_other_axes(writer_t *writer, json_object *to, const entry_t *joint, ed_joint_type type) {
    json_object *axes = put_object(writer, to, "axes");
    uint32_t seen = 1U << main_joint_axis(type);
    for (const choice_t *word = axis_words; word->name; ++word) {
        const ed_joint_axis axis = (ed_joint_axis)word->value;
        if (seen >> axis & 1U || !edn_joint_is_axis_free(writer->world, (edn_joint){joint->id}, axis))
            continue;
        seen |= 1U << axis;
        const axis_state_t state = read_axis(writer, joint, axis);
        offer_axis(writer, put_object(writer, axes, word->name), type, &state);
        drop_if_empty(axes, word->name);
    }
    drop_if_empty(to, "axes");
}

// ---- The joint

static void put_frame(writer_t *writer, json_object *to, const char *key, transform_t frame) {
    json_object *object = put_object(writer, to, key);
    offer_vec(writer, object, "position", frame.position);
    offer_rotation(writer, object, "rotation", frame.rotation);
}

// One frame stays even if it is empty, to say that the joint is placed by frames.
static void put_ends(writer_t *writer, json_object *to, const edn_joint_def *def) {
    put_text(writer, to, "a", body_name(writer, def->body_a.id));
    put_text(writer, to, "b", body_name(writer, def->body_b.id));
    offer_point(writer, to, "anchor", def->anchor, 0);
    put_frame(writer, to, "frame_a", def->frame_a);
    drop_if_empty(to, "frame_a");
    put_frame(writer, to, "frame_b", def->frame_b);
    if (json_object_object_get(to, "frame_a")) drop_if_empty(to, "frame_b");
}

void put_joint(writer_t *writer, json_object *list, const entry_t *joint) {
    static const char *const types[] = {
        [ED_JOINT_BALL] = "ball",
        [ED_JOINT_HINGE] = "hinge",
        [ED_JOINT_FIXED] = "fixed",
        [ED_JOINT_DISTANCE] = "distance",
        [ED_JOINT_SLIDER] = "slider",
        [ED_JOINT_WHEEL] = "wheel",
        [ED_JOINT_CONFIGURABLE] = "configurable",
    };
    edn_joint_def usual;
    edn_joint_def_init(&usual);
    edn_joint_def def = usual;
    edn_joint_get_def(writer->world, (edn_joint){joint->id}, &def);
    json_object *to = put_object(writer, list, NULL);
    put_name(writer, to, joint, "joint");
    put_text(writer, to, "type", types[def.type]);
    def.frame_a.position = vec_within_limit(writer, joint->name, def.frame_a.position, ED_MAX_SIZE);
    def.frame_b.position = vec_within_limit(writer, joint->name, def.frame_b.position, ED_MAX_SIZE);
    put_ends(writer, to, &def);
    offer_main_axis(writer, to, joint, def.type);
    offer_other_axes(writer, to, joint, def.type);
    offer_float(writer, to, "break_force", def.break_force, usual.break_force);
    offer_float(writer, to, "break_torque", def.break_torque, usual.break_torque);
    offer_bool(writer, to, "collide_connected", def.collide_connected, usual.collide_connected);
    note_user_data(writer, joint, writer->scene ? writer->scene->joints : NULL, def.user_data);
}
