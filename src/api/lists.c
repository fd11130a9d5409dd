// The calls that give lists: a step's events, and what a world or a body has now.
#include "check/check.h"
#include "world/events.h"
#include "world/pairs.h"

const edn_collision_event *edn_world_get_collision_events(const edn_world *world, size_t *count) {
    return get_events(__func__, world, world ? &world->events.collisions.raw : NULL, count);
}

const edn_trigger_event *edn_world_get_trigger_events(const edn_world *world, size_t *count) {
    return get_events(__func__, world, world ? &world->events.triggers.raw : NULL, count);
}

const edn_joint_event *edn_world_get_joint_events(const edn_world *world, size_t *count) {
    return get_events(__func__, world, world ? &world->events.joints.raw : NULL, count);
}

const edn_move_event *edn_world_get_move_events(const edn_world *world, size_t *count) {
    return get_events(__func__, world, world ? &world->move_events.raw : NULL, count);
}

size_t edn_world_get_bodies(const edn_world *world, edn_body *bodies, size_t capacity) {
    call_t call = call_on_world(__func__, world);
    size_t count = 0;
    if (check_buffer(&call, bodies, capacity, "bodies")) {
        for (uint32_t body = WORLD_BODY + 1; body < world->bodies.pool.slots.count && count < capacity;
             ++body) {
            if (pool_is_live(&world->bodies.pool, body)) bodies[count++] = body_handle(world, body);
        }
        count = world->bodies.pool.state.live_count - 1;
    }
    call_end(&call);
    return count;
}

size_t edn_world_get_joints(const edn_world *world, edn_joint *joints, size_t capacity) {
    call_t call = call_on_world(__func__, world);
    size_t count = 0;
    if (check_buffer(&call, joints, capacity, "joints")) {
        const pool_t *pool = &world->joints.graph.pool;
        for (uint32_t joint = 0; joint < pool->slots.count && count < capacity; ++joint) {
            if (pool_is_live(pool, joint)) joints[count++] = joint_handle(world, joint);
        }
        count = pool->state.live_count;
    }
    call_end(&call);
    return count;
}

// Writes up to `capacity` of a body's records, and returns how many there are.
typedef size_t list_fn(const world_t *world, uint32_t body, void *records, size_t capacity);

static size_t list_for_body(const char *name, const world_t *world, edn_body body, void *records,
                            size_t capacity, list_fn *list) {
    call_t call = call_on_world(name, world);
    const uint32_t index = check_body(&call, world, body, "body");
    const size_t count =
        check_buffer(&call, records, capacity, "the buffer") ? list(world, index, records, capacity) : 0;
    call_end(&call);
    return count;
}

static size_t list_shapes(const world_t *world, uint32_t body, void *records, size_t capacity) {
    size_t count = 0;
    FOR_EACH_SHAPE(shape, world, body) {
        if (count < capacity) ((edn_shape *)records)[count] = shape_handle(world, shape);
        ++count;
    }
    return count;
}

static size_t list_joints(const world_t *world, uint32_t body, void *records, size_t capacity) {
    size_t count = 0;
    FOR_EACH_END(end, &world->joints.graph, body) {
        if (count < capacity) ((edn_joint *)records)[count] = joint_handle(world, end / 2);
        ++count;
    }
    return count;
}

static size_t list_contacts(const world_t *world, uint32_t body, void *records, size_t capacity) {
    size_t count = 0;
    FOR_EACH_END(end, &world->pairs.graph, body) {
        if (pair_is_trigger(world, end / 2) || !pair_is_touching(world, end / 2)) continue;
        if (count < capacity) ((edn_contact *)records)[count] = pair_contact(world, end);
        ++count;
    }
    return count;
}

static size_t list_overlaps(const world_t *world, uint32_t body, void *records, size_t capacity) {
    size_t count = 0;
    FOR_EACH_END(end, &world->pairs.graph, body) {
        if (!pair_is_trigger(world, end / 2) || !pair_is_touching(world, end / 2)) continue;
        edn_overlap overlaps[2];
        const uint32_t found = shape_overlaps(world, world->pairs.shapes.data[end / 2].shape, overlaps);
        for (uint32_t i = 0; i < found; ++i, ++count) {
            if (count < capacity) ((edn_overlap *)records)[count] = overlaps[i];
        }
    }
    return count;
}

size_t edn_body_get_shapes(const edn_world *world, edn_body body, edn_shape *shapes, size_t capacity) {
    return list_for_body(__func__, world, body, shapes, capacity, list_shapes);
}

size_t edn_body_get_joints(const edn_world *world, edn_body body, edn_joint *joints, size_t capacity) {
    return list_for_body(__func__, world, body, joints, capacity, list_joints);
}

size_t edn_body_get_contacts(const edn_world *world, edn_body body, edn_contact *contacts, size_t capacity) {
    return list_for_body(__func__, world, body, contacts, capacity, list_contacts);
}

size_t edn_body_get_overlaps(const edn_world *world, edn_body body, edn_overlap *overlaps, size_t capacity) {
    return list_for_body(__func__, world, body, overlaps, capacity, list_overlaps);
}
