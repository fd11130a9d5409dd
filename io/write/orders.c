// What a world is in the middle of: flights, grabs, walks and pushes. A file says these as actions for
// step 1.
#include "io/write/describe.h"

static json_object *put_order(writer_t *writer, json_object *list, const char *verb, const char *body) {
    json_object *to = put_object(writer, list, NULL);
    put_whole(writer, to, "step", 1);
    put_text(writer, to, "do", verb);
    put_text(writer, to, "body", body);
    return to;
}

static void offer_flight(writer_t *writer, json_object *list, const entry_t *body) {
    edn_boomerang_def usual;
    edn_boomerang_def_init(&usual);
    edn_boomerang_def def = usual;
    if (!edn_boomerang_get_flight(writer->world, body_of(body), &def)) return;
    json_object *to = put_order(writer, list, "throw", body->name);
    put_text(writer, to, "thrower", body_name(writer, def.thrower.id));
    put_vec(writer, to, "direction", def.direction);
    offer_float(writer, to, "speed", def.speed, usual.speed);
    offer_choice(writer, to, "slowing", slowing_words, def.slowing, usual.slowing);
    offer_float(writer, to, "range", def.range, usual.range);
    offer_float(writer, to, "pulse", def.pulse, usual.pulse);
    offer_float(writer, to, "pulse_interval", def.pulse_interval, usual.pulse_interval);
    offer_float(writer, to, "turn_speed", def.turn_speed, usual.turn_speed);
    offer_vec(writer, to, "curve", def.curve);
    offer_float(writer, to, "return_speed", def.return_speed, usual.return_speed);
    offer_float(writer, to, "patience", def.patience, usual.patience);
    offer_layers(writer, to, "solid_layers", def.solid_layers, usual.solid_layers);
    offer_bool(writer, to, "disable_when_caught", def.disable_when_caught, usual.disable_when_caught);
    offer_bool(writer, to, "returning", def.returning, usual.returning);
    offer_float(writer, to, "elapsed", def.elapsed, usual.elapsed);
}

// One that is down for want of room is crouched and then told to stand.
static void offer_walk(writer_t *writer, json_object *list, const entry_t *body) {
    if (!edn_body_get_character(writer->world, body_of(body), NULL)) return;
    const edn_character_state state = edn_character_get_state(writer->world, body_of(body));
    if (!same_vec(state.move_velocity, vec_splat(0)))
        put_vec(writer, put_order(writer, list, "walk", body->name), "velocity", state.move_velocity);
    if (state.is_crouching) put_order(writer, list, "crouch", body->name);
    if (state.is_crouching && !state.wants_to_crouch) put_order(writer, list, "stand", body->name);
}

static void offer_pushes(writer_t *writer, json_object *list, const entry_t *body) {
    if (edn_body_get_type(writer->world, body_of(body)) == ED_STATIC) return;
    const edn_body_pending pending = edn_body_get_pending(writer->world, body_of(body));
    if (!same_vec(pending.force, vec_splat(0)))
        put_vec(writer, put_order(writer, list, "force", body->name), "force", pending.force);
    if (angular_length(pending.torque) > 0)
        offer_angular(writer, put_order(writer, list, "torque", body->name), "torque", pending.torque);
    if (pending.moves_position)
        put_point(writer, put_order(writer, list, "move_position", body->name), "position",
                  pending.target.position, 0);
    if (pending.moves_rotation)
        put_rotation(writer, put_order(writer, list, "move_rotation", body->name), "rotation",
                     pending.target.rotation);
}

static void put_grab(writer_t *writer, json_object *list, edn_grab grab) {
    edn_grab_def usual;
    edn_grab_def_init(&usual);
    edn_grab_def def = usual;
    edn_grab_get_def(writer->world, grab, &def);
    const char *body = body_name(writer, def.body.id);
    json_object *to = put_order(writer, list, "grab", body);
    put_point(writer, to, "at", point_within_limit(writer, body, def.point), 0);
    offer_float(writer, to, "frequency", def.frequency, usual.frequency);
    offer_float(writer, to, "damping_ratio", def.damping_ratio, usual.damping_ratio);
    offer_float(writer, to, "max_acceleration", def.max_acceleration, usual.max_acceleration);
    offer_float(writer, to, "drag", def.drag, usual.drag);
    put_point(writer, put_order(writer, list, "drag", body), "target",
              point_within_limit(writer, body, edn_grab_get_target(writer->world, grab)), 0);
}

// A "drag" moves the targets of all the grabs on its body.
static bool loses_target(const edn_world *world, const edn_grab *grabs, size_t count) {
    const edn_body body = edn_grab_get_body(world, grabs[0]);
    size_t last = count - 1;
    while (edn_grab_get_body(world, grabs[last]).id != body.id)
        --last;
    return vec_length(
               point_sub(edn_grab_get_target(world, grabs[0]), edn_grab_get_target(world, grabs[last]))) > 0;
}

static void put_grabs(writer_t *writer, json_object *list) {
    const edn_world *world = writer->world;
    const size_t count = edn_world_get_grabs(world, NULL, 0);
    edn_grab *grabs = writer_allocate(writer, count, sizeof *grabs);
    if (!grabs) return;
    edn_world_get_grabs(world, grabs, count);
    for (size_t i = 0; i < count; ++i) {
        put_grab(writer, list, grabs[i]);
        if (loses_target(world, grabs + i, count - i))
            note_loss(writer, LOSS_GRAB_TARGET, body_name(writer, edn_grab_get_body(world, grabs[i]).id));
    }
}

void put_orders(writer_t *writer, json_object *list) {
    const roster_t *bodies = &writer->rosters[BODIES];
    for (size_t i = 0; i < bodies->count; ++i) {
        offer_flight(writer, list, &bodies->entries[i]);
        offer_walk(writer, list, &bodies->entries[i]);
        offer_pushes(writer, list, &bodies->entries[i]);
    }
    put_grabs(writer, list);
}
