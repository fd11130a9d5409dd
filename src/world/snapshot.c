#include "world/snapshot.h"

#include "world/events.h"
#include "world/shapes.h"

#include <string.h>

snapshot_t *snapshot_create(const world_t *world) {
    heap_t heap;
    heap_init(&heap, &world->heap.allocator);
    snapshot_t *snapshot = heap_allocate(&heap, sizeof *snapshot);
    if (!snapshot) return NULL;
    *snapshot = (snapshot_t){.heap = heap};
    if (world_save(world, snapshot)) return snapshot;
    snapshot_destroy(snapshot);
    return NULL;
}

static void release_hulls(snapshot_t *snapshot) {
    while (snapshot->hulls.count)
        hull_release(snapshot->hulls.data[--snapshot->hulls.count].hull);
}

void snapshot_destroy(snapshot_t *snapshot) {
    heap_t heap = snapshot->heap;
    release_hulls(snapshot);
    RELEASE(&heap, snapshot->image);
    RELEASE(&heap, snapshot->hulls);
    heap_release(&heap, snapshot, sizeof *snapshot);
}

bool world_save(const world_t *world, snapshot_t *snapshot) {
    const size_t size = registry_image_size(&world->state);
    if (!RESERVE(&snapshot->heap, snapshot->hulls, world->shapes.forms.count) ||
        !RESERVE(&snapshot->heap, snapshot->image, size))
        return false;
    release_hulls(snapshot);
    for (uint32_t shape = 0; shape < world->shapes.forms.count; ++shape) {
        const hull_t *hull = world->shapes.forms.data[shape].geometry.hull;
        if (!hull) continue;
        hull_retain(hull);
        PUSH(snapshot->hulls).hull = hull;
    }
    snapshot->world_id = world->settings.id;
    registry_save(&world->state, snapshot->image.data);
    return true;
}

bool world_restore(world_t *world, const snapshot_t *snapshot) {
    if (!registry_reserve_for(&world->heap, &world->state, snapshot->image.data)) return false;
    for (uint32_t i = 0; i < snapshot->hulls.count; ++i)
        hull_retain(snapshot->hulls.data[i].hull);
    shapes_release_hulls(world);
    registry_restore(&world->state, snapshot->image.data);
    world->scratch.plan_is_current = false;
    events_clear(world);
    return true;
}

// ---- The hash

// Multiplying by an odd number and folding the top down are both one to one, so no single change is missed.
static uint64_t hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

static uint64_t hash_floats(uint64_t hash, const void *floats, size_t count) {
    for (size_t i = 0; i < count; ++i) {
        uint32_t bits = 0;
        memcpy(&bits, (const char *)floats + i * sizeof bits, sizeof bits);
        hash = hash_word(hash, bits);
    }
    return hash;
}

static uint64_t hash_body(uint64_t hash, const world_t *world, uint32_t body) {
    const body_place_t *place = &world->bodies.places.data[body];
    const body_watch_t *watch = &world->bodies.watches.data[body];
    hash = hash_word(hash, body_handle(world, body).id);
    hash = hash_word(hash,
                     (uint64_t)watch->type << 2 | (uint64_t)watch->enabled << 1 | body_is_awake(world, body));
    for (int axis = 0; axis < DIM; ++axis) {
        const double coordinate = point_at(place->center, axis);
        uint64_t bits = 0;
        memcpy(&bits, &coordinate, sizeof bits);
        hash = hash_word(hash, bits);
    }
    hash = hash_floats(hash, &place->rotation, ROT_SIZE);
    hash = hash_floats(hash, &world->bodies.dynamics.data[body].velocity, FREEDOMS);
    return hash_floats(hash, &watch->still_time, 1);
}

uint64_t world_hash(const world_t *world) {
    uint64_t hash = DIM;
    for (uint32_t body = 0; body < world->bodies.pool.slots.count; ++body) {
        if (pool_is_live(&world->bodies.pool, body)) hash = hash_body(hash, world, body);
    }
    for (uint32_t pair = 0; pair < world->pairs.graph.pool.slots.count; ++pair) {
        if (world->pairs.graph.links.data[pair].kind != KIND_NONE)
            hash = hash_floats(hash, &world->pairs.contacts.data[pair].forces, MAX_POINTS + FRICTION_SIZE);
    }
    for (uint32_t joint = 0; joint < world->joints.graph.pool.slots.count; ++joint) {
        if (world->joints.graph.links.data[joint].kind != KIND_NONE)
            hash = hash_floats(hash, &world->joints.records.data[joint].forces, MAX_JOINT_ROWS);
    }
    return hash;
}
