// The debug drawing of contact points, and of collision and trigger events.
#include "draw/draw.h"

#include "world/pairs.h"

static bool is_touching_pair(const world_t *world, uint32_t pair, bool as_trigger) {
    return pool_is_live(&world->pairs.graph.pool, pair) && pair_is_touching(world, pair) &&
           pair_is_trigger(world, pair) == as_trigger;
}

// Draws a point, and a line along the normal.
static void draw_contact_point(const draw_context_t *draw, vec_t normal) {
    draw_point(draw, vec_splat(0));
    draw_line(draw, vec_splat(0), vec_scale(normal, 2 * MARK_SIZE));
}

// The points are placed as pair_contact places them.
static void draw_manifold(const world_t *world, const edn_draw_def *def, uint32_t pair) {
    const contact_t *contact = contact_of(world, pair);
    const uint32_t *bodies = world->pairs.graph.edges.data[pair].body;
    const pose_t base = {world->bodies.transforms.data[bodies[1]].center,
                         world->bodies.previous.data[bodies[0]].rotation};
    for (uint32_t i = 0; i < contact->point_count; ++i) {
        const pose_t point = {pose_apply(base, contact->points[i].anchor), base.rotation};
        const draw_context_t draw = draw_context_at(def, point, COLOR_CONTACT);
        if (draw_is_in_range(&draw, 0)) draw_contact_point(&draw, contact->surface.normal);
    }
}

void draw_contacts(const world_t *world, const edn_draw_def *def) {
    for (uint32_t pair = 0; pair < world->pairs.graph.pool.slots.count; ++pair) {
        if (is_touching_pair(world, pair, false)) draw_manifold(world, def, pair);
    }
}

static uint32_t event_color(ed_event_type type) {
    return type == ED_EVENT_ENTER ? COLOR_ENTER : COLOR_EXIT;
}

void draw_collision_events(const world_t *world, const edn_draw_def *def) {
    for (uint32_t i = 0; i < world->events.collisions.count; ++i) {
        const edn_collision_event *event = &world->events.collisions.data[i];
        const draw_context_t draw =
            draw_context_at_point(def, event->contact.point, event_color(event->type));
        if (!draw_is_in_range(&draw, 0)) continue;
        draw_contact_point(&draw, event->contact.normal);
        draw_cross(&draw, MARK_SIZE);
    }
}

// Draws a line between the two shapes' origins.
static void draw_overlap(const world_t *world, const edn_draw_def *def, uint32_t a, uint32_t b,
                         uint32_t color) {
    const point_t from = shape_pose(world, a).position;
    const draw_context_t draw = draw_context_at_point(def, from, color);
    const vec_t across = point_sub(shape_pose(world, b).position, from);
    if (!draw_is_in_range(&draw, vec_length(across))) return;
    draw_line(&draw, vec_splat(0), across);
    draw_point(&draw, vec_splat(0));
    draw_point(&draw, across);
}

// Returns the shape's index, or NO_INDEX if it has been destroyed since the event.
static uint32_t surviving_shape(const world_t *world, edn_shape shape) {
    const uint32_t index = handle_index(shape.id);
    return pool_is_live(&world->shapes.pool, index) && shape_handle(world, index).id == shape.id ? index
                                                                                                 : NO_INDEX;
}

void draw_trigger_events(const world_t *world, const edn_draw_def *def) {
    for (uint32_t pair = 0; pair < world->pairs.graph.pool.slots.count; ++pair) {
        const uint32_t *shapes = world->pairs.shapes.data[pair].shape;
        if (is_touching_pair(world, pair, true))
            draw_overlap(world, def, shapes[0], shapes[1], COLOR_TRIGGER);
    }
    for (uint32_t i = 0; i < world->events.triggers.count; ++i) {
        const edn_trigger_event *event = &world->events.triggers.data[i];
        const uint32_t trigger = surviving_shape(world, event->overlap.trigger.shape);
        const uint32_t visitor = surviving_shape(world, event->overlap.visitor.shape);
        if (trigger != NO_INDEX && visitor != NO_INDEX)
            draw_overlap(world, def, trigger, visitor, event_color(event->type));
    }
}
