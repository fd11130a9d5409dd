#include "world/contact_pool.h"

// The free stack has room for every contact, so freeing one cannot fail.
bool contacts_reserve(world_t *world, uint32_t count) {
    pair_store_t *pairs = &world->pairs;
    const uint32_t first = max_u32(pairs->contact_pool.count, SHARED_CONTACTS);
    const uint32_t end = first + count - min_u32(count, pairs->spare_count);
    if (end == pairs->contact_pool.count) return true;
    if (!EXTEND(&world->heap, pairs->spare_contacts, end) || !EXTEND(&world->heap, pairs->contact_pool, end))
        return false;
    pairs->contact_pool.data[TRIGGER_CONTACT].surface.touching = 1;
    for (uint32_t index = end; index-- > first;)
        pairs->spare_contacts.data[pairs->spare_count++] = index;
    return true;
}

static void assign_contact(pair_store_t *pairs, uint32_t pair, uint32_t stack_index) {
    const uint32_t index = pairs->contact_indices.data[pair] = pairs->spare_contacts.data[stack_index];
    pairs->contact_pool.data[index].surface.touching = 0;
    pairs->contact_pool.data[index].point_count = 0;
}

void contact_take(world_t *world, uint32_t pair) {
    ASSERT(world->pairs.spare_count > 0 && !pair_has_contact(world, pair));
    assign_contact(&world->pairs, pair, --world->pairs.spare_count);
}

void contact_give(world_t *world, uint32_t pair) {
    ASSERT(world->pairs.spare_count <= world->pairs.spare_contacts.count);
    if (pair_has_contact(world, pair))
        world->pairs.spare_contacts.data[world->pairs.spare_count++] =
            world->pairs.contact_indices.data[pair];
    world->pairs.contact_indices.data[pair] = NO_CONTACT;
}

bool contact_claim(world_t *world, uint32_t pair) {
    ASSERT(!pair_has_contact(world, pair));
    const uint32_t free_count = world->pairs.spare_count;
    const uint32_t earlier =
        atomic_fetch_add_explicit(&world->scratch.contacts_claimed, 1, memory_order_relaxed);
    if (earlier < free_count) assign_contact(&world->pairs, pair, free_count - 1 - earlier);
    return earlier < free_count;
}

void contacts_settle_claims(world_t *world) {
    const uint32_t claimed =
        atomic_exchange_explicit(&world->scratch.contacts_claimed, 0, memory_order_relaxed);
    world->pairs.spare_count -= min_u32(claimed, world->pairs.spare_count);
}
