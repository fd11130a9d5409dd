// The events that calls have caused since the last step. All are endings.
#include "state/sections.h"

static void serialize_collision(stream_t *stream, edn_collision_event *event) {
    if (stream_reads(stream)) event->type = ED_EVENT_EXIT;
    serialize_collider(stream, &event->contact.a);
    serialize_collider(stream, &event->contact.b);
    serialize_point(stream, "point", &event->contact.point, ANY_VALUE);
    SERIALIZE_FLOATS(stream, "normal", event->contact.normal, ANY_VALUE);
}

static void serialize_trigger(stream_t *stream, edn_trigger_event *event) {
    if (stream_reads(stream)) event->type = ED_EVENT_EXIT;
    serialize_collider(stream, &event->overlap.trigger);
    serialize_collider(stream, &event->overlap.visitor);
}

static void serialize_joint_loss(stream_t *stream, edn_joint_event *event) {
    SERIALIZE_BYTE(stream, "type", event->type, ED_JOINT_JOINT_DESTROYED);
    serialize_u64(stream, "joint", &event->joint.id);
    serialize_u64(stream, "body_a", &event->body_a.id);
    serialize_u64(stream, "body_b", &event->body_b.id);
    serialize_u64(stream, "joint_user_data", &event->joint_user_data);
    serialize_u64(stream, "body_a_user_data", &event->body_a_user_data);
    serialize_u64(stream, "body_b_user_data", &event->body_b_user_data);
    serialize_point(stream, "point", &event->point, ANY_VALUE);
    SERIALIZE_FLOATS(stream, "force", event->force, ANY_VALUE);
    SERIALIZE_FLOATS(stream, "torque", event->torque, ANY_VALUE);
}

void serialize_pending_events(stream_t *stream, world_t *world) {
    event_lists_t *events = &world->pending;
    for (uint32_t i = 0; SERIALIZE_ITEM(stream, "collision_event", world, events->collisions, i); ++i)
        serialize_collision(stream, &events->collisions.data[i]);
    for (uint32_t i = 0; SERIALIZE_ITEM(stream, "trigger_event", world, events->triggers, i); ++i)
        serialize_trigger(stream, &events->triggers.data[i]);
    for (uint32_t i = 0; SERIALIZE_ITEM(stream, "joint_event", world, events->joints, i); ++i)
        serialize_joint_loss(stream, &events->joints.data[i]);
}
