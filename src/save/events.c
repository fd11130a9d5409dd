// The events that calls have caused since the last step. All are endings.
#include "save/sections.h"

static void pass_collision(stream_t *stream, edn_collision_event *event) {
    if (stream_reads(stream)) event->type = ED_EVENT_EXIT;
    pass_collider(stream, &event->contact.a);
    pass_collider(stream, &event->contact.b);
    pass_point(stream, "point", &event->contact.point, ANY_VALUE);
    PASS_FLOATS(stream, "normal", event->contact.normal, ANY_VALUE);
}

static void pass_trigger(stream_t *stream, edn_trigger_event *event) {
    if (stream_reads(stream)) event->type = ED_EVENT_EXIT;
    pass_collider(stream, &event->overlap.trigger);
    pass_collider(stream, &event->overlap.visitor);
}

static void pass_joint_loss(stream_t *stream, edn_joint_event *event) {
    PASS_BYTE(stream, "type", event->type, ED_JOINT_BODY_DESTROYED);
    pass_u64(stream, "joint", &event->joint.id);
    pass_u64(stream, "body_a", &event->body_a.id);
    pass_u64(stream, "body_b", &event->body_b.id);
    pass_u64(stream, "joint_user_data", &event->joint_user_data);
    pass_u64(stream, "body_a_user_data", &event->body_a_user_data);
    pass_u64(stream, "body_b_user_data", &event->body_b_user_data);
    pass_point(stream, "point", &event->point, ANY_VALUE);
    PASS_FLOATS(stream, "force", event->force, ANY_VALUE);
    PASS_FLOATS(stream, "torque", event->torque, ANY_VALUE);
}

void pass_pending_events(stream_t *stream, world_t *world) {
    event_lists_t *events = &world->pending;
    for (uint32_t i = 0; PASS_ITEM(stream, "collision_event", world, events->collisions, i); ++i)
        pass_collision(stream, &events->collisions.data[i]);
    for (uint32_t i = 0; PASS_ITEM(stream, "trigger_event", world, events->triggers, i); ++i)
        pass_trigger(stream, &events->triggers.data[i]);
    for (uint32_t i = 0; PASS_ITEM(stream, "joint_event", world, events->joints, i); ++i)
        pass_joint_loss(stream, &events->joints.data[i]);
}
