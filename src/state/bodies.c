// The world's settings, and its bodies.
#include "world/bodies.h"
#include "fields/body.h"
#include "fields/world.h"
#include "state/describe.h"
#include "state/sections.h"
#include "world/labels.h"
#include "world/motion.h"

void serialize_settings(stream_t *stream, world_t *world) {
    edn_world_def def = world_describe(world);
    stream_enter(stream, "world", NO_INDEX, NO_INDEX);
    serialize_field_span(stream, world_fields(), &def, FIRST_FIELD, offsetof(edn_world_def, gravity));
    serialize_u64(stream, "step_count", &world->settings.step_count);
    serialize_field_span(stream, world_fields(), &def, offsetof(edn_world_def, gravity), LAST_FIELD);
    if (stream_has_read(stream)) world_apply_settings(world, &def);
}

// Serialises what a body is created with. A reader creates a disabled body in a free slot too.
static bool serialize_identity(stream_t *stream, world_t *world, slot_t slot) {
    edn_body_def def = {.type = ED_STATIC, .rotation = rot_identity()};
    if (slot.is_live) {
        if (!stream_reads(stream)) {
            def.type = body_type(world, slot.index);
            def.name = body_label(world, slot.index, LABEL_NAME);
            def.tag = body_label(world, slot.index, LABEL_TAG);
        }
        serialize_field(stream, field_at(body_fields(), offsetof(edn_body_def, type)), &def.type);
        serialize_text(stream, "name", &def.name);
        serialize_text(stream, "tag", &def.tag);
    }
    if (stream_has_read(stream) && stream_allocated(stream, body_create(world, &def) != NO_INDEX))
        slot_restore(&world->bodies.pool, slot);
    return stream_ok(stream) && slot.is_live;
}

// Positions are those of the centre of mass.
static void serialize_motion(stream_t *stream, body_store_t *bodies, uint32_t body) {
    body_dynamics_t *dynamics = &bodies->dynamics.data[body];
    serialize_point(stream, "position", &bodies->transforms.data[body].center, POSITIONS);
    serialize_rot(stream, "rotation", &bodies->transforms.data[body].rotation);
    SERIALIZE_FLOATS(stream, "velocity", dynamics->velocity.linear, FINITE);
    SERIALIZE_FLOATS(stream, "angular_velocity", dynamics->velocity.angular, FINITE);
    SERIALIZE_FLOATS(stream, "force", dynamics->force.linear, FINITE);
    SERIALIZE_FLOATS(stream, "torque", dynamics->force.angular, FINITE);
    serialize_point(stream, "previous_position", &bodies->previous.data[body].position, POSITIONS);
    serialize_rot(stream, "previous_rotation", &bodies->previous.data[body].rotation);
    serialize_bit(stream, "is_awake", &bodies->awake, body);
    SERIALIZE_FLOATS(stream, "sleep_time", bodies->statuses.data[body].sleep_time, NOT_NEGATIVE);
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

// Mass properties that the user has not set follow from the shapes.
static void serialize_mass(stream_t *stream, body_info_t *info) {
    SERIALIZE_FLOATS(stream, "center_of_mass", info->center, LEVER_ARMS);
    SERIALIZE_BOOL(stream, "has_own_center", info->has_own_center);
    if (info->has_own_center) SERIALIZE_FLOATS(stream, "center_of_mass", info->own_center, OFFSETS);
    SERIALIZE_BOOL(stream, "has_own_mass", info->has_own_mass);
    if (info->has_own_mass) SERIALIZE_FLOATS(stream, "mass", info->mass, MASSES);
    SERIALIZE_BOOL(stream, "has_own_inertia", info->has_own_inertia);
    if (!info->has_own_inertia) return;
    SERIALIZE_FLOATS(stream, "inertia", info->inertia, WITHIN(1e27));
    if (stream_has_read(stream))
        stream_require(stream, is_positive(info->inertia), "has an inertia that is not positive");
}

static void serialize_body_settings(stream_t *stream, world_t *world, uint32_t body) {
    edn_body_def def = body_describe(world, body);
    serialize_fields(stream, body_fields(), &def);
    if (stream_has_read(stream)) body_apply_settings(world, body, &def);
}

static void serialize_move(stream_t *stream, world_t *world, uint32_t index) {
    body_move_t move = stream_reads(stream) ? (body_move_t){0} : world->bodies.moves.data[index];
    serialize_owner(stream, "body", &move.body, world);
    SERIALIZE_BOOL(stream, "has_position", move.has_position);
    if (move.has_position) serialize_point(stream, "position", &move.target.position, POSITIONS);
    SERIALIZE_BOOL(stream, "has_rotation", move.has_rotation);
    if (move.has_rotation) serialize_rot(stream, "rotation", &move.target.rotation);
    if (!stream_has_read(stream)) return;
    const bool can_move =
        body_type(world, move.body) != ED_STATIC && world->bodies.statuses.data[move.body].enabled;
    if (!stream_require(stream, can_move, "is of a body that cannot move")) return;
    body_move_t *planned = body_plan_move(world, move.body);
    if (stream_allocated(stream, planned) && planned) *planned = move;
}

void serialize_bodies(stream_t *stream, world_t *world) {
    body_store_t *bodies = &world->bodies;
    FOR_EACH_SLOT(slot, stream, "body", &bodies->pool, WORLD_BODY + 1) {
        if (!serialize_identity(stream, world, slot)) continue;
        serialize_motion(stream, bodies, slot.index);
        serialize_body_settings(stream, world, slot.index);
        serialize_mass(stream, body_info_for_stream(stream, world, slot.index));
    }
    for (uint32_t i = 0; serialize_record(stream, "move", i, bodies->moves.count); ++i)
        serialize_move(stream, world, i);
}
