// Packs islands into groups, and each group's constraints into SIMD batches by colour and kind.
#include "graph/plan.h"

#include "graph/tree_planner.h"

enum {
    BUCKET_COUNT = COLOR_COUNT * KIND_COUNT,
    MIN_SHARED_WEIGHT = 1500, // below this, an island's colours are too small to pay for their barriers
    MIN_GROUP_WEIGHT = 300,   // below this, a group is not worth waking a thread for
    CONSTRAINTS_PER_SHARED_RUN = 64
};

void plan_register(plan_t *plan, registry_t *scratch) {
    islands_register(&plan->islands, scratch);
    joint_trees_register(&plan->joint_trees, scratch);
    tree_plan_register(&plan->trees, scratch);
    substep_levels_register(&plan->substep_levels, scratch);
    REGISTER(scratch, plan->groups);
    REGISTER(scratch, plan->colors);
    REGISTER(scratch, plan->runs);
    REGISTER(scratch, plan->entries);
    REGISTER(scratch, plan->bodies);
    REGISTER(scratch, plan->slot_of_body);
    REGISTER(scratch, plan->group_of_island);
    REGISTER(scratch, plan->order);
}

// ---- Islands into groups

static uint32_t weight_of(const island_t *island) {
    return island->body_count + island->constraint_count;
}

// Packs the islands whose weights are from `least` to `most` into new groups, by next fit. A group weighs at
// most `full`, unless it is a single heavier island.
static void fill_groups(plan_t *plan, uint32_t least, uint32_t most, uint32_t full) {
    uint32_t groups[SUBSTEP_LEVEL_COUNT] = {0}; // the open group of each sub-step level
    uint32_t rooms[SUBSTEP_LEVEL_COUNT] = {0};
    for (uint32_t i = 0; i < plan->islands.list.count; ++i) {
        const island_t *island = &plan->islands.list.data[i];
        const uint32_t weight = weight_of(island);
        if (weight < least || weight > most) continue;
        if (weight > rooms[island->substep_level]) {
            groups[island->substep_level] = plan->groups.count;
            rooms[island->substep_level] = full;
            PUSH(plan->groups) = (plan_group_t){.substep_level = island->substep_level};
        }
        rooms[island->substep_level] -= min_u32(weight, rooms[island->substep_level]);
        plan->group_of_island.data[i] = groups[island->substep_level];
        plan->groups.data[groups[island->substep_level]].dynamic_count += island->body_count;
        plan->groups.data[groups[island->substep_level]].constraint_count += island->constraint_count;
    }
}

static bool pack_islands(const planner_t *planner) {
    plan_t *plan = planner->plan;
    const uint32_t threads = planner->target->threads;
    const uint32_t total = planner->work->awake_count + planner->work->constraint_count;
    const uint32_t too_big = threads == 1 ? total : max_u32(total / (2 * threads), MIN_SHARED_WEIGHT);
    const uint32_t balanced = threads == 1 ? UINT32_MAX : max_u32(total / (4 * threads), MIN_GROUP_WEIGHT);
    const uint32_t full = min_u32(planner->target->group_weight, balanced);
    // Two consecutive groups of one sub-step level together weigh more than `full`, which bounds their
    // number.
    if (!RENEW(planner->heap, plan->groups, (size_t)2 * (total / full + SUBSTEP_LEVEL_COUNT + 1)) ||
        !RENEW(planner->heap, plan->group_of_island, plan->islands.list.count)) {
        return false;
    }
    plan->group_of_island.count = plan->islands.list.count;
    if (too_big < total) fill_groups(plan, too_big + 1, total, total);
    plan->shared_count = plan->groups.count;
    fill_groups(plan, 0, too_big, full);
    return true;
}

static plan_group_t *group_of(const plan_t *plan, uint32_t island) {
    return &plan->groups.data[plan->group_of_island.data[island]];
}

static bool is_kinematic(const plan_t *plan, uint32_t awake) {
    return awake != NO_INDEX && plan->islands.of_body.data[awake] == NO_INDEX;
}

// Sorts the constraints by group, and counts in each group's `body_count` the kinematic copies that it needs.
static void order_constraints(const planner_t *planner) {
    plan_t *plan = planner->plan;
    uint32_t end = 0;
    for (uint32_t g = 0; g < plan->groups.count; ++g) {
        end += plan->groups.data[g].constraint_count;
        plan->groups.data[g].first_constraint = end;
    }
    for (uint32_t i = planner->work->constraint_count; i-- > 0;) {
        const constraint_t *constraint = &planner->work->constraints[i];
        plan_group_t *group = group_of(plan, island_of_constraint(&plan->islands, constraint));
        plan->order.data[--group->first_constraint] = i;
        if (is_kinematic(plan, constraint->awake[0]) || is_kinematic(plan, constraint->awake[1]))
            ++group->body_count;
    }
}

// Gives the dynamic bodies their slots, and leaves room after them for the kinematic copies.
static bool assign_slots(const planner_t *planner) {
    plan_t *plan = planner->plan;
    size_t total = 0;
    for (uint32_t g = 0; g < plan->groups.count; ++g) {
        plan_group_t *group = &plan->groups.data[g];
        group->first_body = (uint32_t)total;
        total += round_up(group->dynamic_count + group->body_count, planner->target->lanes);
        group->body_count = 0;
    }
    plan->bodies.count = 0;
    if (!EXTEND(planner->heap, plan->bodies, total)) return false;
    for (uint32_t i = 0; i < planner->work->awake_count; ++i) {
        const uint32_t island = plan->islands.of_body.data[i];
        plan->slot_of_body.data[i] = STILL_SLOT;
        if (island == NO_INDEX) continue;
        plan_group_t *group = group_of(plan, island);
        plan->bodies.data[group->first_body + group->body_count] = planner->work->awake_bodies[i];
        plan->slot_of_body.data[i] = FIRST_SLOT + group->body_count++;
    }
    return true;
}

// ---- A group's constraints into batches

static uint32_t bucket_of(const constraint_t *constraint) {
    ASSERT(constraint->color < COLOR_COUNT && constraint->kind != KIND_NONE && constraint->kind < KIND_COUNT);
    return (uint32_t)constraint->color * KIND_COUNT + constraint->kind;
}

// Returns the distance between a bucket's entries. An overflow constraint takes a whole batch.
static uint32_t bucket_stride(const planner_t *planner, uint32_t bucket) {
    return bucket / KIND_COUNT == OVERFLOW_COLOR ? planner->target->lanes : 1;
}

static bool add_runs(const planner_t *planner, plan_group_t *group, plan_color_t *color, uint32_t kind,
                     uint32_t batches) {
    plan_t *plan = planner->plan;
    const uint32_t lanes = planner->target->lanes;
    const uint32_t longest =
        group < &plan->groups.data[plan->shared_count] ? CONSTRAINTS_PER_SHARED_RUN / lanes : batches;
    if (!RESERVE_MORE(planner->heap, plan->runs, divide_up(batches, longest)) ||
        !RESERVE_MORE(planner->heap, plan->entries, (size_t)batches * lanes)) {
        return false;
    }
    color->batch_count += batches;
    color->kinds |= 1U << kind;
    while (batches) {
        const uint32_t count = min_u32(batches, longest);
        PUSH(plan->runs) = (plan_run_t){group->batch_bytes, plan->entries.count, count, kind};
        plan->entries.count += count * lanes;
        group->batch_bytes += count * planner->target->batch_sizes[kind];
        ++color->run_count;
        batches -= count;
    }
    return true;
}

// Replaces each bucket's count of constraints with the index of its first entry.
static bool lay_out_buckets(const planner_t *planner, plan_group_t *group, uint32_t *buckets) {
    plan_t *plan = planner->plan;
    if (!RESERVE_MORE(planner->heap, plan->colors, COLOR_COUNT)) return false;
    group->first_color = plan->colors.count;
    group->first_run = plan->runs.count;
    for (uint32_t c = 0; c < COLOR_COUNT; ++c) {
        plan_color_t color = {.first_run = plan->runs.count, .overflow = c == OVERFLOW_COLOR};
        for (uint32_t kind = 0; kind < KIND_COUNT; ++kind) {
            uint32_t *bucket = &buckets[c * KIND_COUNT + kind];
            if (!*bucket) continue;
            const uint32_t batches =
                divide_up(*bucket * bucket_stride(planner, c * KIND_COUNT), planner->target->lanes);
            *bucket = plan->entries.count;
            if (!add_runs(planner, group, &color, kind, batches)) return false;
        }
        if (color.kinds) PUSH(plan->colors) = color;
        group->kinds |= color.kinds;
    }
    group->color_count = plan->colors.count - group->first_color;
    group->run_count = plan->runs.count - group->first_run;
    return true;
}

// Pads the rest of the batch from the entry `next`, and returns where the next batch starts.
static uint32_t pad_batch(const planner_t *planner, uint32_t next) {
    plan_entry_t *entries = planner->plan->entries.data;
    for (; next & (planner->target->lanes - 1); ++next)
        entries[next] = (plan_entry_t){entries[next - 1].index, {STILL_SLOT, STILL_SLOT}};
    return next;
}

static bool batch_group(const planner_t *planner, plan_group_t *group) {
    const constraint_t *constraints = planner->work->constraints;
    const uint32_t *order = planner->plan->order.data;
    const uint32_t end = group->first_constraint + group->constraint_count;
    uint32_t buckets[BUCKET_COUNT] = {0};
    for (uint32_t i = group->first_constraint; i < end; ++i)
        buckets[bucket_of(&constraints[order[i]])] += !constraints[order[i]].is_in_tree;
    if (!lay_out_buckets(planner, group, buckets)) return false;
    for (uint32_t i = group->first_constraint; i < end; ++i) {
        const constraint_t *constraint = &constraints[order[i]];
        if (constraint->is_in_tree) continue;
        uint32_t *next = &buckets[bucket_of(constraint)];
        const uint32_t slot_a = slot_for(planner, group, constraint->awake[0]);
        const uint32_t slot_b = slot_for(planner, group, constraint->awake[1]);
        planner->plan->entries.data[(*next)++] = (plan_entry_t){constraint->index, {slot_a, slot_b}};
        if (constraint->color == OVERFLOW_COLOR) *next = pad_batch(planner, *next);
    }
    for (uint32_t bucket = 0; bucket < BUCKET_COUNT; ++bucket)
        pad_batch(planner, buckets[bucket]);
    return true;
}

bool plan_build(heap_t *heap, plan_t *plan, const workload_t *work, const plan_target_t *target) {
    ASSERT(target->lanes > 0 && !(target->lanes & (target->lanes - 1)));
    ASSERT(plan->islands.of_body.count == work->awake_count);
    const planner_t planner = {heap, plan, work, target};
    plan->colors.count = plan->runs.count = plan->entries.count = 0;
    if (!pack_islands(&planner) || !RENEW(heap, plan->order, work->constraint_count) ||
        !RENEW(heap, plan->slot_of_body, work->awake_count)) {
        return false;
    }
    order_constraints(&planner);
    if (!assign_slots(&planner)) return false;
    for (uint32_t g = 0; g < plan->groups.count; ++g) {
        plan_group_t *group = &plan->groups.data[g];
        if (group->constraint_count && !batch_group(&planner, group)) return false;
    }
    return tree_plan_build(&planner) &&
           EXTEND(heap, plan->entries, (size_t)plan->entries.count + PLAN_LOOK_AHEAD);
}
