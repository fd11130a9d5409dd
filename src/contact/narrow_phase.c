// Finds the pairs that cannot be recycled, and collides them across threads.
#include "contact/narrow_phase.h"

#include "world/pairs.h"

typedef struct narrow_job {
    world_t *world;
    solver_arrays_t arrays;
    pairs_update_fn *update;
} narrow_job_t;

static void update_task(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const narrow_job_t *job = context;
    world_t *world = job->world;
    stale_pairs_t stale;
    for (; begin < end; begin += PAIRS_PER_BLOCK) {
        stale.count = world->solver.kernels->find_stale_pairs(&job->arrays, &world->scratch.list.data[begin],
                                                              min_u32(end - begin, PAIRS_PER_BLOCK),
                                                              stale.pairs, stale.poses);
        ASSERT(stale.count <= PAIRS_PER_BLOCK);
        if (stale.count) job->update(world, &stale);
    }
}

// Workers never allocate. A pair that found the contact pool empty is left unchanged, and gets another round
// once the pool has grown.
void pairs_collide(world_t *world, bool triggers, pairs_update_fn *update) {
    step_scratch_t *scratch = &world->scratch;
    narrow_job_t job = {world, world_solver_arrays(world), update};
    bitset_list(&world->pairs.active[triggers ? TRIGGER_PAIRS : SOLID_PAIRS], &scratch->list);
    if (!scratch->list.count) return;
    for (uint32_t share = 16;; share = max_u32(share / 2, 1)) {
        world_for(world, scratch->list.count, PAIRS_PER_BLOCK, update_task, &job);
        const bool ran_out = contacts_ran_out(world);
        contacts_settle_claims(world);
        if (!ran_out) break;
        flags_drain(&scratch->waiting_pairs, &scratch->list);
        const uint32_t wanted = 16 + scratch->list.count / share + world->pairs.contact_pool.count / 16;
        if (!world_note_allocation(world, contacts_reserve(world, wanted))) break;
    }
    flags_drain(&scratch->changed_pairs, &scratch->list);
}

void pair_finish_update(world_t *world, uint32_t pair) {
    if (world->pairs.graph.edges.data[pair].flags & PAIR_EXPIRED) {
        pair_drop_extra_manifolds(world, pair);
        pair_destroy(world, pair, &world->events);
    } else if (pair_is_at_rest(world, pair)) {
        bitset_remove(pair_active_set(world, pair), pair);
    }
}

void pair_postpone(world_t *world, uint32_t pair) {
    world->pairs.graph.edges.data[pair].flags &= (uint16_t)~PAIR_EXPIRED;
    world->pairs.poses.data[pair].recycle_distance = 0;
}
