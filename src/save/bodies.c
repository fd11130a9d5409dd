// The world's settings, and its bodies.
#include "world/bodies.h"
#include "save/sections.h"
#include "world/labels.h"
#include "world/motion.h"

void pass_settings(stream_t *stream, world_t *world) {
    world_settings_t *settings = &world->settings;
    stream_enter(stream, "world", NO_INDEX, NO_INDEX);
    PASS_WORD(stream, "id", settings->id, UINT16_MAX);
    pass_u64(stream, "step_count", &settings->step_count);
    PASS_FLOATS(stream, "gravity", settings->gravity, WITHIN(1e6));
    PASS_WORD(stream, "sub_steps", settings->sub_steps, 64);
    stream_require(stream, settings->sub_steps > 0, "has no sub-steps");
    PASS_FLOATS(stream, "bounce_threshold", settings->bounce_threshold, FROM_TO(0, ED_MAX_SPEED));
    PASS_BOOL(stream, "allow_sleep", settings->allow_sleep);
    PASS_FLOATS(stream, "sleep_speed", settings->sleep_speed, FROM_TO(0, ED_MAX_SPEED));
    pass_bytes(stream, "mix_priority", settings->mix_priority, sizeof settings->mix_priority);
}

// What a body is made with. A free slot has a disabled body.
static bool pass_identity(stream_t *stream, world_t *world, slot_t slot) {
    edn_body_def def = {.type = ED_STATIC, .rotation = rot_identity()};
    if (slot.is_live) {
        if (!stream_reads(stream)) {
            def.type = body_type(world, slot.index);
            def.name = body_label(world, slot.index, LABEL_NAME);
            def.tag = body_label(world, slot.index, LABEL_TAG);
        }
        PASS_BYTE(stream, "type", def.type, ED_STATIC);
        pass_text(stream, "name", &def.name);
        pass_text(stream, "tag", &def.tag);
    }
    if (stream_has_read(stream) && stream_had_room(stream, body_create(world, &def) != NO_INDEX))
        slot_settle(&world->bodies.pool, slot);
    return stream_ok(stream) && slot.is_live;
}

// Positions are those of the centre of mass.
static void pass_motion(stream_t *stream, body_store_t *bodies, uint32_t body) {
    body_dynamics_t *dynamics = &bodies->dynamics.data[body];
    pass_point(stream, "position", &bodies->places.data[body].center, POSITIONS);
    pass_rot(stream, "rotation", &bodies->places.data[body].rotation);
    PASS_FLOATS(stream, "velocity", dynamics->velocity.linear, FINITE);
    PASS_FLOATS(stream, "angular_velocity", dynamics->velocity.angular, FINITE);
    PASS_FLOATS(stream, "force", dynamics->force.linear, FINITE);
    PASS_FLOATS(stream, "torque", dynamics->force.angular, FINITE);
    pass_point(stream, "previous_position", &bodies->previous.data[body].position, POSITIONS);
    pass_rot(stream, "previous_rotation", &bodies->previous.data[body].rotation);
    pass_bit(stream, "is_awake", &bodies->awake, body);
    PASS_FLOATS(stream, "still_time", bodies->watches.data[body].still_time, NOT_NEGATIVE);
}

static bool is_positive(inertia_t inertia) {
    rot_t axes;
    float moments[ANGULAR_DIM];
    angular_store(moments, inertia_to_principal(inertia, &axes));
    bool all_are = true;
    for (int i = 0; i < ANGULAR_DIM; ++i)
        all_are = all_are && moments[i] > 0;
    return all_are;
}

// What has not been set by hand follows from the shapes.
static void pass_mass(stream_t *stream, body_info_t *info) {
    PASS_FLOATS(stream, "center_of_mass", info->center, LEVERS);
    PASS_BOOL(stream, "has_own_center", info->has_own_center);
    if (info->has_own_center) PASS_FLOATS(stream, "center_of_mass", info->own_center, OFFSETS);
    PASS_BOOL(stream, "has_own_mass", info->has_own_mass);
    if (info->has_own_mass) PASS_FLOATS(stream, "mass", info->mass, MASSES);
    PASS_BOOL(stream, "has_own_inertia", info->has_own_inertia);
    if (!info->has_own_inertia) return;
    PASS_FLOATS(stream, "inertia", info->inertia, WITHIN(1e27));
    if (stream_has_read(stream))
        stream_require(stream, is_positive(info->inertia), "has an inertia that is not positive");
}

static void pass_body_settings(stream_t *stream, body_watch_t *watch, body_info_t *info) {
    PASS_BOOL(stream, "enabled", watch->enabled);
    pass_u64(stream, "user_data", &watch->user_data);
    PASS_BOOL(stream, "allow_sleep", watch->allow_sleep);
    PASS_BOOL(stream, "continuous", watch->continuous);
    PASS_BYTE(stream, "locks", info->locks, ED_LOCK_POSITION | ED_LOCK_ROTATION);
    PASS_FLOATS(stream, "drag", info->drag, RATES);
    PASS_FLOATS(stream, "angular_drag", info->angular_drag, RATES);
    PASS_FLOATS(stream, "gravity_scale", info->gravity_scale, WITHIN(1e6));
}

static void pass_move(stream_t *stream, world_t *world, uint32_t index) {
    body_move_t move = stream_reads(stream) ? (body_move_t){0} : world->bodies.moves.data[index];
    pass_owner(stream, "body", &move.body, world);
    PASS_BOOL(stream, "has_position", move.has_position);
    if (move.has_position) pass_point(stream, "position", &move.target.position, POSITIONS);
    PASS_BOOL(stream, "has_rotation", move.has_rotation);
    if (move.has_rotation) pass_rot(stream, "rotation", &move.target.rotation);
    if (!stream_has_read(stream)) return;
    const bool can_move =
        body_type(world, move.body) != ED_STATIC && world->bodies.watches.data[move.body].enabled;
    if (!stream_require(stream, can_move, "is of a body that cannot move")) return;
    body_move_t *planned = body_plan_move(world, move.body);
    if (stream_had_room(stream, planned) && planned) *planned = move;
}

void pass_bodies(stream_t *stream, world_t *world) {
    body_store_t *bodies = &world->bodies;
    FOR_EACH_SLOT(slot, stream, "body", &bodies->pool, WORLD_BODY + 1) {
        if (!pass_identity(stream, world, slot)) continue;
        pass_motion(stream, bodies, slot.index);
        body_info_t *info = body_info_to_pass(stream, world, slot.index);
        pass_body_settings(stream, &bodies->watches.data[slot.index], info);
        pass_mass(stream, info);
    }
    for (uint32_t i = 0; pass_record(stream, "move", i, bodies->moves.count); ++i)
        pass_move(stream, world, i);
}
