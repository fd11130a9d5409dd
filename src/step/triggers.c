// Finds the overlaps of trigger pairs, both at the end of the step and along the paths of fast bodies.
#include "step/triggers.h"

#include "base/sort.h"
#include "ccd/sweep.h"
#include "contact/narrow_phase.h"
#include "query/path_candidates.h"
#include "world/events.h"
#include "world/pairs.h"

#include <string.h>

static bool is_inside(const world_t *world, uint32_t pair) {
    return world->pairs.graph.edges.data[pair].flags & PAIR_INSIDE;
}

// The narrow phase of a trigger pair. Neither a gap nor an overlap can vanish until the pair has moved by its
// size, so the result is recycled for nearly that distance.
static bool collide_trigger_pair(world_t *world, uint32_t pair, const pair_pose_t *pose) {
    const uint32_t *shapes = world->pairs.shapes.data[pair].shape;
    const shape_collision_t *collision = world->shapes.collision.data;
    const float distance = geometry_distance(&collision[shapes[0]].geometry, &collision[shapes[1]].geometry,
                                             pair_shape_transform(world, pair, pose))
                               .distance;
    const bool inside = distance < 0;
    uint16_t *flags = &world->pairs.graph.edges.data[pair].flags;
    *flags = (uint16_t)((*flags & ~PAIR_INSIDE) | (inside ? PAIR_INSIDE : 0));
    world->pairs.poses.data[pair] = *pose;
    world->pairs.poses.data[pair].recycle_distance = 0.9F * fabsf(distance);
    return (!inside && pair_check_boxes(world, pair)) || inside != pair_is_touching(world, pair);
}

static void collide_trigger_pairs(world_t *world, const stale_pairs_t *stale) {
    for (uint32_t i = 0; i < stale->count; ++i) {
        pair_note_update(world, stale->pairs[i],
                         collide_trigger_pair(world, stale->pairs[i], &stale->poses[i]));
    }
}

// ---- Swept overlaps: triggers that a fast body enters and leaves within one step

typedef struct overlap_search {
    world_t *world;
    const path_t *path;
} overlap_search_t;

static void consider_swept_overlap(void *context, uint32_t shape, uint32_t other) {
    const overlap_search_t *search = context;
    world_t *world = search->world;
    const uint32_t a = min_u32(shape, other);
    const uint32_t b = max_u32(shape, other);
    if (pair_response(world, a, b) != ED_RESPONSE_TRIGGER || !shapes_may_collide(world, a, b)) return;
    const uint32_t pair = pair_find(world, a, b);
    if (pair != NO_INDEX && (pair_is_touching(world, pair) || is_inside(world, pair))) return;
    swept_overlap_t swept_overlap = {{a, b}, 0};
    if (sweep_overlaps(world, search->path, shape, other, &swept_overlap.time) &&
        world_note_allocation(world, RESERVE_MORE(&world->heap, world->scratch.swept_overlaps, 1))) {
        PUSH(world->scratch.swept_overlaps) = swept_overlap;
    }
}

static void find_swept_overlaps(world_t *world, const indices_t *fast_bodies) {
    world->scratch.swept_overlaps.count = 0;
    for (uint32_t i = 0; i < fast_bodies->count; ++i) {
        path_t path;
        body_path(world, fast_bodies->data[i], &path);
        for (const path_segment_t *segment = path.segments; segment < path.segments + path.count; ++segment)
            path_find_candidates(world, segment, ALL_TREES, 0, consider_swept_overlap,
                                 &(overlap_search_t){world, &path});
    }
}

// Sorts the keys stably by one 32-bit member of their swept overlaps. Times are not negative, so their bits
// sort as integers.
static void sort_by(step_scratch_t *scratch, size_t offset) {
    for (uint32_t i = 0; i < scratch->keys.count; ++i) {
        const uint32_t index = key_low(scratch->keys.data[i]);
        uint32_t value = 0;
        memcpy(&value, (const char *)&scratch->swept_overlaps.data[index] + offset, sizeof value);
        scratch->keys.data[i] = make_key(value, index);
    }
    sort_keys(scratch->keys.data, scratch->spare_keys.data, scratch->keys.count, 32);
}

// Keeps only the first overlap of each two shapes. Two fast bodies find each other, and two segments of one
// path may find the same trigger.
static void remove_duplicates(step_scratch_t *scratch) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < scratch->keys.count; ++i) {
        const uint32_t *shapes = scratch->swept_overlaps.data[key_low(scratch->keys.data[i])].shape;
        const uint32_t *last =
            kept ? scratch->swept_overlaps.data[key_low(scratch->keys.data[kept - 1])].shape : NULL;
        if (!last || last[0] != shapes[0] || last[1] != shapes[1])
            scratch->keys.data[kept++] = scratch->keys.data[i];
    }
    scratch->keys.count = kept;
}

// Sorts the swept overlaps by time and then by shapes, without duplicates.
static bool sort_swept_overlaps(world_t *world) {
    step_scratch_t *scratch = &world->scratch;
    const uint32_t count = scratch->swept_overlaps.count;
    if (!RENEW(&world->heap, scratch->keys, count) || !RENEW(&world->heap, scratch->spare_keys, count))
        return false;
    for (uint32_t i = 0; i < count; ++i)
        PUSH(scratch->keys) = i;
    sort_by(scratch, offsetof(swept_overlap_t, time));
    sort_by(scratch, offsetof(swept_overlap_t, shape[1]));
    sort_by(scratch, offsetof(swept_overlap_t, shape[0]));
    remove_duplicates(scratch);
    sort_by(scratch, offsetof(swept_overlap_t, time));
    return true;
}

static void report_swept_overlaps(world_t *world) {
    const step_scratch_t *scratch = &world->scratch;
    if (!world_note_allocation(world, sort_swept_overlaps(world) &&
                                          RESERVE_MORE(&world->heap, world->events.triggers,
                                                       4 * (size_t)scratch->swept_overlaps.count)))
        return;
    for (uint32_t i = 0; i < scratch->keys.count; ++i) {
        const uint32_t *shapes = scratch->swept_overlaps.data[key_low(scratch->keys.data[i])].shape;
        events_add_overlap(world, shapes, ED_EVENT_ENTER, &world->events);
        events_add_overlap(world, shapes, ED_EVENT_EXIT, &world->events);
    }
}

// ---- Enters and exits

static void report_changes(world_t *world, bool inside) {
    const indices_t *changed = &world->scratch.list;
    for (uint32_t i = 0; i < changed->count; ++i) {
        const uint32_t pair = changed->data[i];
        if (is_inside(world, pair) != inside || pair_is_touching(world, pair) == inside) continue;
        if (events_reserve_for_pair(world, pair)) pair_set_touching(world, pair, inside, &world->events);
    }
}

void triggers_update(world_t *world, const indices_t *fast_bodies) {
    const indices_t *changed = &world->scratch.list;
    if (!world->settings.trigger_count) return;
    pairs_collide(world, true, collide_trigger_pairs);
    find_swept_overlaps(world, fast_bodies);
    report_changes(world, false);
    report_swept_overlaps(world);
    report_changes(world, true);
    for (uint32_t i = 0; i < changed->count; ++i) {
        const uint32_t pair = changed->data[i];
        (is_inside(world, pair) == pair_is_touching(world, pair) ? pair_finish_update : pair_postpone)(world,
                                                                                                       pair);
    }
}
