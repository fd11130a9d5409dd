// Packs islands into groups, and each group's constraints into SIMD batches by colour and kind.
#include "graph/plan.h"

#include "graph/tree_planner.h"

enum {
    BUCKET_COUNT = COLOR_COUNT * KIND_COUNT,
    NO_BUCKET = 0,            // it would be for KIND_NONE
    MIN_SHARED_WEIGHT = 1500, // below this, an island's colours are too small to pay for their barriers
    MIN_GROUP_WEIGHT = 300,   // below this, a group is not worth waking a thread for
    CONSTRAINTS_PER_SHARED_RUN = 64
};

void plan_register(plan_t *plan, registry_t *scratch) {
    islands_register(&plan->islands, scratch);
    joint_trees_register(&plan->joint_trees, scratch);
    tree_shapes_register(&plan->tree_shapes, scratch);
    tree_plan_register(&plan->trees, scratch);
    substep_levels_register(&plan->substep_levels, scratch);
    REGISTER(scratch, plan->groups);
    REGISTER(scratch, plan->colors);
    REGISTER(scratch, plan->runs);
    REGISTER(scratch, plan->entries);
    REGISTER(scratch, plan->bodies);
    REGISTER(scratch, plan->slot_of_body);
    REGISTER(scratch, plan->group_of_island);
    REGISTER(scratch, plan->buckets);
    REGISTER(scratch, plan->bucket_of_constraint);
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

static bool is_kinematic(const plan_t *plan, uint32_t awake) {
    return (awake != NO_INDEX) & (island_at(&plan->islands, awake) == NO_INDEX);
}

// Each constraint on a kinematic body needs a slot for its copy.
static void count_kinematic_copies(const planner_t *planner) {
    const plan_t *plan = planner->plan;
    for (uint32_t i = 0; i < planner->work->constraint_count; ++i) {
        const constraint_t *constraint = &planner->work->constraints[i];
        if (is_kinematic(plan, constraint->awake[0]) || is_kinematic(plan, constraint->awake[1]))
            ++group_of_island(plan, island_of_constraint(&plan->islands, constraint))->slot_count;
    }
}

static bool reserve_slots(const planner_t *planner) {
    plan_t *plan = planner->plan;
    if (plan->islands.has_kinematic) count_kinematic_copies(planner);
    size_t total = 0;
    FOR_EACH_GROUP(group, plan) {
        group->first_body = (uint32_t)total;
        group->slot_count += group->dynamic_count;
        total += round_up(group->slot_count, planner->target->lanes);
    }
    plan->bodies.count = 0;
    return EXTEND(planner->heap, plan->bodies, total) &&
           RENEW(planner->heap, plan->slot_of_body, (size_t)planner->work->awake_count + 1);
}

// Gives slots to the bodies from the awake index `first` for as long as they are of its group, as neighbours
// mostly are. Returns the index after the last.
static uint32_t assign_run_of_slots(const planner_t *planner, uint32_t first) {
    const plan_t *plan = planner->plan;
    const uint32_t *islands = plan->islands.of_body.data;
    const uint32_t index = plan->group_of_island.data[islands[first]];
    plan_group_t *group = &plan->groups.data[index];
    uint32_t *bodies = &plan->bodies.data[group->first_body];
    uint32_t count = group->body_count;
    uint32_t awake = first;
    do {
        bodies[count] = planner->work->awake_bodies[awake];
        plan->slot_of_body.data[awake++] = FIRST_SLOT + count++;
    } while (islands[awake] != NO_INDEX && plan->group_of_island.data[islands[awake]] == index);
    group->body_count = count;
    return awake;
}

static void assign_slots(const planner_t *planner) {
    indices_t *slots = &planner->plan->slot_of_body;
    slots->count = planner->work->awake_count;
    slots->data[slots->count] = STILL_SLOT;
    for (uint32_t awake = 0; awake < slots->count;) {
        if (planner->plan->islands.of_body.data[awake] == NO_INDEX) {
            slots->data[awake++] = NO_INDEX;
        } else {
            awake = assign_run_of_slots(planner, awake);
        }
    }
}

// ---- Constraints into batches

// The kinds and the colours that any group has, a bit for each. Few of a group's buckets are in use.
typedef struct buckets_used {
    uint32_t kinds, colors;
} buckets_used_t;

static uint32_t bucket_index(uint32_t group, uint32_t kind, uint32_t color) {
    ASSERT(color < COLOR_COUNT && kind != KIND_NONE && kind < KIND_COUNT);
    return group * BUCKET_COUNT + kind * COLOR_COUNT + color;
}

static uint32_t *bucket_at(const plan_t *plan, uint32_t group, uint32_t kind, uint32_t color) {
    return &plan->buckets.data[bucket_index(group, kind, color)];
}

// Finds each constraint's bucket, and counts them. It is quicker in two loops, since a processor may not load
// past a store whose address it is still looking up.
static buckets_used_t count_buckets(const planner_t *planner, const constraint_t *constraints,
                                    uint32_t count) {
    const plan_t *plan = planner->plan;
    const islands_t islands = plan->islands;
    uint32_t *buckets = plan->bucket_of_constraint.data;
    buckets_used_t used = {0};
    for (uint32_t i = 0; i < count; ++i) {
        const constraint_t constraint = constraints[i];
        buckets[i] = NO_BUCKET;
        if (constraint.is_in_tree) continue;
        const uint32_t group = plan->group_of_island.data[island_of_constraint(&islands, &constraint)];
        used.kinds |= 1U << constraint.kind;
        used.colors |= 1U << constraint.color;
        buckets[i] = bucket_index(group, constraint.kind, constraint.color);
    }
    for (uint32_t i = 0; i < count; ++i)
        ++plan->buckets.data[buckets[i]];
    return used;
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

// Replaces each bucket's count of constraints with the index of its first entry. An overflow constraint takes
// a whole batch.
static bool lay_out_buckets(const planner_t *planner, uint32_t index, buckets_used_t used) {
    plan_t *plan = planner->plan;
    plan_group_t *group = &plan->groups.data[index];
    if (!RESERVE_MORE(planner->heap, plan->colors, COLOR_COUNT)) return false;
    group->first_color = plan->colors.count;
    group->first_run = plan->runs.count;
    for (uint32_t colors = used.colors; colors; colors &= colors - 1) {
        plan_color_t color = {.first_run = plan->runs.count,
                              .overflow = lowest_bit(colors) == OVERFLOW_COLOR};
        for (uint32_t kinds = used.kinds; kinds; kinds &= kinds - 1) {
            uint32_t *bucket = bucket_at(plan, index, lowest_bit(kinds), lowest_bit(colors));
            if (!*bucket) continue;
            const uint32_t batches = color.overflow ? *bucket : divide_up(*bucket, planner->target->lanes);
            *bucket = plan->entries.count;
            if (!add_runs(planner, group, &color, lowest_bit(kinds), batches)) return false;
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

static void fill_buckets(const planner_t *planner, const constraint_t *constraints, uint32_t count) {
    const plan_t *plan = planner->plan;
    const indices_t slot_of_body = plan->slot_of_body;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t bucket = plan->bucket_of_constraint.data[i];
        if (bucket == NO_BUCKET) continue;
        plan_group_t *group = &plan->groups.data[bucket / BUCKET_COUNT];
        const uint32_t slot_a = slot_for(planner, &slot_of_body, constraints[i].awake[0], group);
        const uint32_t slot_b = slot_for(planner, &slot_of_body, constraints[i].awake[1], group);
        uint32_t *next = &plan->buckets.data[bucket];
        plan->entries.data[(*next)++] = (plan_entry_t){constraints[i].index, {slot_a, slot_b}};
        if (bucket % COLOR_COUNT == OVERFLOW_COLOR) *next = pad_batch(planner, *next);
    }
}

static void pad_buckets(const planner_t *planner, uint32_t group, buckets_used_t used) {
    for (uint32_t kinds = planner->plan->groups.data[group].kinds; kinds; kinds &= kinds - 1) {
        for (uint32_t colors = used.colors; colors; colors &= colors - 1)
            pad_batch(planner, *bucket_at(planner->plan, group, lowest_bit(kinds), lowest_bit(colors)));
    }
}

// A counting sort of the constraints that are not in trees, by group, colour and kind at once.
static bool batch_constraints(const planner_t *planner) {
    plan_t *plan = planner->plan;
    plan->colors.count = plan->runs.count = plan->entries.count = plan->buckets.count = 0;
    const uint32_t count = planner->work->constraint_count - plan->joint_trees.first_iterated;
    if (!count) return true;
    if (!EXTEND(planner->heap, plan->buckets, (size_t)plan->groups.count * BUCKET_COUNT) ||
        !RENEW(planner->heap, plan->bucket_of_constraint, count))
        return false;
    const constraint_t *constraints = &planner->work->constraints[plan->joint_trees.first_iterated];
    const buckets_used_t used = count_buckets(planner, constraints, count);
    for (uint32_t g = 0; g < plan->groups.count; ++g) {
        if (plan->groups.data[g].constraint_count && !lay_out_buckets(planner, g, used)) return false;
    }
    fill_buckets(planner, constraints, count);
    for (uint32_t g = 0; g < plan->groups.count; ++g)
        pad_buckets(planner, g, used);
    return true;
}

bool plan_build(heap_t *heap, plan_t *plan, const workload_t *work, const plan_target_t *target) {
    ASSERT(target->lanes > 0 && !(target->lanes & (target->lanes - 1)));
    ASSERT(plan->islands.of_body.count == work->awake_count);
    const planner_t planner = {heap, plan, work, target};
    if (!pack_islands(&planner) || !reserve_slots(&planner)) return false;
    assign_slots(&planner);
    return batch_constraints(&planner) && tree_plan_build(&planner) &&
           EXTEND(heap, plan->entries, (size_t)plan->entries.count + PLAN_LOOK_AHEAD);
}
