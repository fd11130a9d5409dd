#include "state/values.h"

void serialize_rot(stream_t *stream, const char *field, rot_t *rotation) {
    SERIALIZE_FLOATS(stream, field, *rotation, UNIT_PARTS);
    if (stream_has_read(stream) && fabsf(rot_length_sq(*rotation) - 1) > 1e-4F)
        stream_fail(stream, ED_ERROR_FORMAT, field, "does not have unit length");
}

void serialize_collider(stream_t *stream, edn_collider *collider) {
    serialize_u64(stream, "body", &collider->body.id);
    serialize_u64(stream, "shape", &collider->shape.id);
    serialize_u64(stream, "body_user_data", &collider->body_user_data);
    serialize_u64(stream, "shape_user_data", &collider->shape_user_data);
    SERIALIZE_WORD(stream, "child", collider->child, UINT32_MAX);
}

bool serialize_bit(stream_t *stream, const char *field, bitset_t *set, uint32_t index) {
    const bool is_member = serialize_flag(stream, field, bitset_has(set, index));
    if (stream_reads(stream)) (is_member ? bitset_add : bitset_remove)(set, index);
    return is_member;
}

void serialize_index(stream_t *stream, const char *field, uint32_t *index, const pool_t *pool) {
    SERIALIZE_WORD(stream, field, *index, UINT32_MAX);
    if (!stream_reads(stream) || (stream_ok(stream) && pool_is_live(pool, *index))) return;
    stream_fail(stream, ED_ERROR_FORMAT, field, "is %u, which does not exist", *index);
    *index = 0;
}

void serialize_owner(stream_t *stream, const char *field, uint32_t *body, const world_t *world) {
    serialize_index(stream, field, body, &world->bodies.pool);
    if (stream_require(stream, *body != WORLD_BODY, "has no body")) stream_on_body(stream, *body);
}

void serialize_handle(stream_t *stream, const char *field, uint64_t *handle, const pool_t *pool,
                      uint32_t world_id) {
    serialize_u64(stream, field, handle);
    if (!stream_has_read(stream) || !*handle) return;
    const uint32_t index = handle_index(*handle);
    const uint32_t generation =
        (uint32_t)(*handle >> HANDLE_INDEX_BITS) & ((1U << HANDLE_GENERATION_BITS) - 1);
    if (handle_world_id(*handle) != world_id || index >= pool->slots.count || generation % 2 == 0 ||
        generation > pool->slots.data[index].generation)
        stream_fail(stream, ED_ERROR_FORMAT, field, "is no handle that the world has given out");
}

void claim_owner(stream_t *stream, world_t *world, indices_t *places, uint32_t owner, uint32_t place) {
    if (stream_allocated(stream, EXTEND(&world->heap, *places, (size_t)owner + 1)) &&
        stream_require(stream, !places->data[owner], "comes twice"))
        places->data[owner] = place + 1;
}

// ---- Slots

enum { END_OF_SLOTS, LIVE_SLOT, FREE_SLOT, RETIRED = 1 << HANDLE_GENERATION_BITS };

bool serialize_slot(stream_t *stream, const char *record, const pool_t *pool, slot_t *slot) {
    const bool exists = slot->index < pool->slots.count;
    const uint32_t own_state = pool_is_live(pool, slot->index) ? LIVE_SLOT : FREE_SLOT;
    stream_enter(stream, record, slot->index, NO_INDEX);
    const uint64_t state =
        serialize_integer(stream, "exists", exists ? own_state : END_OF_SLOTS, 1, FREE_SLOT);
    if (state == END_OF_SLOTS) return false;
    slot->is_live = state == LIVE_SLOT;
    const uint32_t own_frees = exists ? pool->slots.data[slot->index].generation / 2 : 0;
    const uint64_t frees = serialize_integer(stream, "generation", own_frees, 4, RETIRED / 2 - slot->is_live);
    slot->generation = 2 * (uint32_t)frees + slot->is_live;
    return stream_require(stream, slot->index < MAX_HANDLES, "is more than a world can hold");
}

void slot_restore(pool_t *pool, slot_t slot) {
    ASSERT(slot.index + 1 == pool->slots.count && slot.is_live == (slot.generation & 1U));
    if (!slot.is_live && pool_is_live(pool, slot.index)) pool_give(pool, slot.index);
    pool->slots.data[slot.index] = (pool_slot_t){slot.generation, 0};
    pool->state.first_free = 0;
}

static bool is_free(const pool_t *pool, uint32_t index) {
    return index < pool->slots.count && !pool_is_live(pool, index) &&
           pool->slots.data[index].generation < RETIRED;
}

void pool_list_free(pool_t *pool) {
    pool->state.first_free = 0;
    for (uint32_t index = pool->slots.count; index-- > 0;) {
        if (!is_free(pool, index)) continue;
        pool->slots.data[index].next_free = pool->state.first_free;
        pool->state.first_free = index + 1;
    }
}

// A list with a repeat would go round for ever, so one that ends after all the free slots has each once.
void serialize_free_order(stream_t *stream, const char *record, pool_t *pool) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < pool->slots.count; ++index)
        count += is_free(pool, index);
    stream_enter(stream, record, NO_INDEX, NO_INDEX);
    uint32_t *link = &pool->state.first_free;
    for (uint32_t i = 0; i < count; ++i) {
        SERIALIZE_WORD(stream, "next_free", *link, UINT32_MAX);
        if (!stream_require(stream, is_free(pool, *link - 1), "has a slot in use among its free ones"))
            return;
        link = &pool->slots.data[*link - 1].next_free;
    }
    if (!stream_has_read(stream)) return;
    *link = 0;
    for (uint32_t next = pool->state.first_free; next && count; --count)
        next = pool->slots.data[next - 1].next_free;
    stream_require(stream, count == 0, "has a slot twice among its free ones");
}

// ---- Orders

// A reader only moves items within the list, so a bad file cannot break it.
void serialize_order(stream_t *stream, edge_end_t *ends, edge_list_t *list, owner_fn *owner,
                     const void *context) {
    if (list->count < 2) return;
    const uint32_t body = owner(context, list->first);
    uint32_t item = list->first;
    for (uint32_t i = 0; i < list->count; ++i, item = ends[item].next) {
        SERIALIZE_WORD(stream, "order", item, UINT32_MAX);
        if (!stream_reads(stream)) continue;
        if (!stream_require(stream, owner(context, item) == body, "lists what is not on it")) return;
        list_remove(ends, list, item);
        list_append(ends, list, item);
    }
}

static uint32_t body_at_end(const void *context, uint32_t end) {
    const graph_t *graph = context;
    return pool_is_live(&graph->pool, end / 2) ? graph->edges.data[end / 2].body[end % 2] : NO_INDEX;
}

void serialize_edge_orders(stream_t *stream, const char *record, graph_t *graph) {
    for (uint32_t body = 0; body < graph->lists.count && stream_ok(stream); ++body) {
        stream_enter(stream, record, NO_INDEX, body);
        serialize_order(stream, graph->ends.data, &graph->lists.data[body], body_at_end, graph);
    }
}
