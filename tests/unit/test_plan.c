// The solver's plan, for random bodies, contacts and trees of joints: it holds each of them once, in an order
// that can be solved.
#include "graph/plan.h"
#include "support/allocator.h"

#include <string.h>

enum { MOST = 8192, LANES = 8, KINEMATIC = 0, CONTACT_KIND = 1, JOINT_KIND = 6, USUAL_COUNT = 40 };
#define GROUND NO_INDEX

// A body's index is its awake index, and a constraint's index is its place in the list.
static struct trial {
    uint32_t bodies[MOST];
    color_set_t color_sets[MOST];
    constraint_t constraints[MOST];
    joint_traits_t traits[MOST];
    uint8_t times_seen[MOST];
    workload_t work;
    plan_target_t target;
    plan_t plan;
    test_heap_t test_heap;
    heap_t heap;
    registry_t registry;
} trial;

static size_t size_of_batch(const node_run_t *run) {
    return run->count;
}

static uint32_t add_body(void) {
    trial.bodies[trial.work.awake_count] = trial.work.awake_count;
    return trial.work.awake_count++;
}

static void begin(uint32_t lanes, uint32_t threads) {
    memset(&trial, 0, sizeof trial);
    trial.work = (workload_t){
        .awake_bodies = trial.bodies, .color_sets = trial.color_sets, .constraints = trial.constraints};
    trial.target = (plan_target_t){lanes, threads, 1000, {0}, 3U << CONTACT_KIND, size_of_batch};
    trial.color_sets[add_body()] = COLORS_IMMOVABLE;
    trial.test_heap.poison = 0xA5;
    const ed_allocator allocator = heap_allocator(&trial.test_heap);
    heap_init(&trial.heap, &allocator);
    trial.registry.heap = &trial.heap;
    plan_register(&trial.plan, &trial.registry);
}

static void end(void) {
    registry_release(&trial.heap, &trial.registry);
    assert_int_equal(trial.test_heap.bytes_held, 0);
}

static void add_constraint(random_t *random, uint32_t a, uint32_t b, uint32_t kind) {
    const uint32_t index = trial.work.constraint_count++;
    const bool is_swapped = random_below(random, 10) < 5;
    trial.constraints[index] = (constraint_t){index,
                                              {is_swapped ? b : a, is_swapped ? a : b},
                                              (uint8_t)kind,
                                              (uint8_t)random_below(random, COLOR_COUNT),
                                              false};
}

static void add_joint(random_t *random, uint32_t a, uint32_t b) {
    trial.traits[trial.work.joint_count++] = (joint_traits_t){
        random_below(random, 4), (uint16_t)(NODE_BALL + random_below(random, 4)), PRIORITY_PLAIN};
    add_constraint(random, a, b, JOINT_KIND);
}

// One seed gives one shape.
static void add_tree(uint64_t seed, uint32_t size) {
    random_t random = {seed};
    const uint32_t first = add_body();
    for (uint32_t i = 1; i < size; ++i) {
        const uint32_t body = add_body();
        add_joint(&random, body - 1 - random_below(&random, min_u32(i, 3)), body);
    }
    while (random_below(&random, 10) < 4)
        add_joint(&random, random_below(&random, 10) < 5 ? GROUND : KINEMATIC,
                  first + random_below(&random, size));
    if (size > 2 && random_below(&random, 10) < 2) add_joint(&random, first, first + size - 1);
}

static void replace_contacts(random_t *random) {
    const uint32_t reach = 1 + random_below(random, 40);
    trial.work.constraint_count = trial.work.joint_count;
    for (uint32_t i = random_below(random, trial.work.awake_count); i-- > 0;) {
        const uint32_t body = 1 + random_below(random, trial.work.awake_count - 1);
        const uint32_t other = body - min_u32(body, 1 + random_below(random, reach));
        add_constraint(random, body, random_below(random, 10) < 3 ? GROUND : other,
                       CONTACT_KIND + random_below(random, 2));
    }
}

static void add_random_scene(random_t *random) {
    const uint32_t shape_count = 1 + random_below(random, 12);
    const uint32_t first_shape = random_below(random, 1000);
    for (uint32_t i = 1 + random_below(random, 120); i-- > 0;) {
        const uint32_t shape = first_shape + random_below(random, shape_count);
        add_tree(shape, i % 50 == 49 ? 300 : 1 + shape * 7 % 20);
    }
    replace_contacts(random);
}

static bool plan_joints(void) {
    plan_t *plan = &trial.plan;
    if (!EXTEND(&trial.heap, plan->joint_trees.traits, MOST)) return false;
    memcpy(plan->joint_trees.traits.data, trial.traits, sizeof trial.traits);
    return islands_assemble(&trial.heap, &plan->islands, &trial.work) &&
           joint_trees_find(&trial.heap, &plan->joint_trees, &plan->islands, trial.constraints,
                            trial.work.joint_count) &&
           tree_shapes_find(&trial.heap, &plan->tree_shapes, &plan->joint_trees, trial.constraints);
}

static bool plan_contacts(void) {
    islands_find(&trial.plan.islands, &trial.work);
    return plan_build(&trial.heap, &trial.plan, &trial.work, &trial.target);
}

// ---- Checks

static bool is_dynamic(uint32_t body) {
    return body != GROUND && body != KINEMATIC;
}

// Spreads the least body of each island through it.
static void find_first_bodies(uint32_t *firsts) {
    memcpy(firsts, trial.bodies, sizeof trial.bodies);
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t i = 0; i < trial.work.constraint_count; ++i) {
            const uint32_t *ends = trial.constraints[i].awake;
            if (!is_dynamic(ends[0]) || !is_dynamic(ends[1])) continue;
            has_changed |= firsts[ends[0]] != firsts[ends[1]];
            firsts[ends[0]] = firsts[ends[1]] = min_u32(firsts[ends[0]], firsts[ends[1]]);
        }
    }
}

static void check_islands(void) {
    static uint32_t firsts[MOST];
    static island_t right[MOST];
    const islands_t *islands = &trial.plan.islands;
    find_first_bodies(firsts);
    memset(right, 0, sizeof right);
    uint32_t count = 0;
    for (uint32_t body = 1; body < trial.work.awake_count; ++body) {
        assert_int_equal(island_at(islands, body),
                         firsts[body] == body ? count++ : island_at(islands, firsts[body]));
        ++right[island_at(islands, body)].body_count;
    }
    for (uint32_t i = 0; i < trial.work.constraint_count; ++i) {
        island_t *island = &right[island_of_constraint(islands, &trial.constraints[i])];
        ++island->constraint_count;
        island->has_joints |= i < trial.work.joint_count;
    }
    assert_int_equal(islands->list.count, count);
    for (uint32_t i = 0; i < count; ++i) {
        assert_int_equal(islands->list.data[i].body_count, right[i].body_count);
        assert_int_equal(islands->list.data[i].constraint_count, right[i].constraint_count);
        assert_int_equal(islands->list.data[i].has_joints, right[i].has_joints);
    }
}

static uint32_t body_in(const plan_group_t *group, uint32_t slot) {
    assert_true(slot < FIRST_SLOT + group->body_count);
    return slot == STILL_SLOT ? GROUND : trial.plan.bodies.data[group->first_body + slot - FIRST_SLOT];
}

// `side` is the constraint's body that is in the entry's second slot.
static const constraint_t *see_entry(const plan_group_t *group, const plan_entry_t *entry, uint32_t side) {
    const constraint_t *constraint = &trial.constraints[entry->index];
    assert_int_equal(body_in(group, entry->slot[0]), constraint->awake[!side]);
    assert_int_equal(body_in(group, entry->slot[1]), constraint->awake[side]);
    ++trial.times_seen[entry->index];
    return constraint;
}

static void check_runs(const plan_group_t *group) {
    const uint32_t lanes = trial.target.lanes;
    uint32_t color = 0;
    for (uint32_t r = group->first_run; r < group->first_run + group->run_count; ++r) {
        const plan_run_t *run = &trial.plan.runs.data[r];
        for (uint32_t i = 0; i < run->batch_count * lanes; ++i) {
            const plan_entry_t *entry = &trial.plan.entries.data[run->first_entry + i];
            if (i % lanes && entry->slot[0] == STILL_SLOT && entry->slot[1] == STILL_SLOT) {
                assert_int_equal(entry->index, entry[-1].index);
                continue;
            }
            const constraint_t *constraint = see_entry(group, entry, 1);
            assert_int_equal(constraint->kind, run->kind);
            assert_true(i ? constraint->color == color : constraint->color >= color);
            color = constraint->color;
            assert_true(color != OVERFLOW_COLOR || i % lanes == 0);
        }
    }
}

static const node_links_t *links_of(const plan_group_t *group, uint32_t node) {
    return &trial.plan.trees.links.data[group->first_node_run * trial.target.lanes + node - FIRST_NODE];
}

static const plan_entry_t *entry_of(const plan_group_t *group, uint32_t node) {
    const tree_plan_t *trees = &trial.plan.trees;
    return &trial.plan.entries.data[trees->first_entry + (links_of(group, node) - trees->links.data)];
}

// Returns how many repetitions of its batch's sweep make a node right.
static uint32_t depth_of(const plan_group_t *group,
                         uint32_t node) { // NOLINT(misc-no-recursion): within a batch
    const uint32_t earlier[2] = {links_of(group, node)->last_child, links_of(group, node)->sibling};
    const uint32_t first = node - (node - FIRST_NODE) % trial.target.lanes;
    uint32_t depth = 1;
    for (int i = 0; i < 2; ++i) {
        assert_true(earlier[i] < node);
        if (earlier[i] >= first) depth = max_u32(depth, depth_of(group, earlier[i]) + 1);
    }
    return depth;
}

// Returns how many children the node has.
static uint32_t check_children(const plan_group_t *group, uint32_t node) {
    uint32_t count = 0;
    for (uint32_t child = links_of(group, node)->last_child; child != NO_NODE;
         child = links_of(group, child)->sibling, ++count) {
        assert_int_equal(links_of(group, child)->parent, node);
        assert_int_equal(links_of(group, child)->tree, links_of(group, node)->tree);
        assert_int_equal(entry_of(group, child)->slot[PARENT], entry_of(group, node)->slot[CHILD]);
    }
    return count;
}

static void check_supports(const plan_group_t *group, uint32_t node, bool is_supported) {
    const uint32_t body = body_in(group, entry_of(group, node)->slot[CHILD]);
    uint32_t count = 0;
    for (uint32_t i = trial.work.joint_count; i < trial.work.constraint_count && is_dynamic(body); ++i) {
        const uint32_t *ends = trial.constraints[i].awake;
        count += (ends[0] == body && !is_dynamic(ends[1])) || (ends[1] == body && !is_dynamic(ends[0]));
    }
    assert_int_equal(is_supported, count > 0);
    const support_link_t *supports = &trial.plan.trees.supports.data[group->first_support];
    for (uint32_t i = links_of(group, node)->support; i != NO_SUPPORT; i = supports[i].next, --count) {
        const uint32_t entry = trial.plan.runs.data[supports[i].run].first_entry + supports[i].place;
        assert_int_equal(body_in(group, trial.plan.entries.data[entry].slot[supports[i].side]), body);
    }
    assert_int_equal(count, 0);
}

static void check_forest(const plan_group_t *group, const forest_t *forest) {
    uint32_t orphans = 0;
    for (uint32_t r = forest->first_run; r < forest->first_run + forest->run_count; ++r) {
        const node_run_t *run = &trial.plan.trees.runs.data[r];
        uint32_t depth = 0;
        node_run_t right = {0};
        for (uint32_t i = 0; i < run->count; ++i) {
            const uint32_t node = FIRST_NODE + (r - group->first_node_run) * trial.target.lanes + i;
            assert_true(links_of(group, node)->tree - forest->first_tree < forest->tree_count);
            depth = max_u32(depth, depth_of(group, node));
            right.has_children |= links_of(group, node)->last_child != NO_NODE;
            right.has_siblings |= links_of(group, node)->sibling != NO_NODE;
            orphans += 1 - check_children(group, node);
            check_supports(group, node, run->supported >> i & 1U);
            if (run->kind == NODE_FREE) continue;
            const joint_traits_t *traits =
                &trial.traits[see_entry(group, entry_of(group, node), links_of(group, node)->side)->index];
            assert_true(run->kind == traits->kind || run->kind == NODE_GROUND_LOOP);
            right.parts |= traits->parts;
        }
        assert_int_equal(run->depth, depth);
        assert_int_equal(run->parts, right.parts);
        assert_true(run->has_children == right.has_children && run->has_siblings == right.has_siblings);
    }
    assert_int_equal(orphans, forest->tree_count);
}

static void check_plan(void) {
    memset(trial.times_seen, 0, sizeof trial.times_seen);
    check_islands();
    FOR_EACH_GROUP(group, &trial.plan) {
        assert_int_equal(group->body_count, group->slot_count);
        check_runs(group);
        for (uint32_t i = 0; i < group->forest_count; ++i)
            check_forest(group, &trial.plan.trees.forests.data[group->first_forest + i]);
    }
    for (uint32_t i = 0; i < trial.work.constraint_count; ++i)
        assert_int_equal(trial.times_seen[i], 1);
}

// ---- Tests

static void a_plan_holds_everything_once_as_contacts_change(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < USUAL_COUNT; ++seed) {
        random_t random = {seed};
        begin(seed % 4 == 1 ? 1 : seed % 4 == 2 ? 4 : LANES, 1 + seed % 3);
        add_random_scene(&random);
        assert_true(plan_joints());
        for (int i = 0; i < 2; ++i) {
            assert_true(plan_contacts());
            check_plan();
            replace_contacts(&random);
        }
        end();
    }
}

// A body with legs of two links, all on one kind of joint.
static void add_spider(uint32_t leg_count) {
    const uint32_t first = add_body();
    for (uint32_t i = 0; i < 2 * leg_count; ++i) {
        random_t random = {1};
        const uint32_t body = add_body();
        add_joint(&random, i % 2 ? body - 1 : first, body);
    }
}

// A tree that needs another sweep takes all its batches through it.
static void like_trees_fill_their_batches_and_each_is_in_few(void **state) {
    (void)state;
    begin(LANES, 1);
    for (uint32_t i = 0; i < 2 * LANES; ++i)
        add_spider(i % 2 ? 4 : 8);
    assert_true(plan_joints() && plan_contacts());
    const tree_plan_t *trees = &trial.plan.trees;
    assert_int_equal(trees->links.count, trial.plan.joint_trees.nodes.count);
    uint32_t visits = 0;
    for (uint32_t lane = 0; lane < trees->links.count; ++lane) {
        assert_int_equal(trees->runs.data[lane / LANES].depth, 1);
        visits += lane % LANES == 0 || trees->links.data[lane].tree != trees->links.data[lane - 1].tree;
    }
    assert_int_equal(visits, LANES * (1 + 4 + 1) + LANES * (1 + 8 + 1)); // the feet, each hip, and the body
    end();
}

static void a_plan_is_made_after_any_shortage_of_memory(void **state) {
    (void)state;
    uint64_t request = 0;
    for (bool was_refused = true; was_refused; end()) {
        random_t random = {3};
        begin(LANES, 1);
        for (uint32_t i = 0; i < 30; ++i)
            add_tree(i % 3, 5);
        replace_contacts(&random);
        trial.test_heap.first_refused = trial.test_heap.last_refused = trial.test_heap.requests + ++request;
        was_refused = !(plan_joints() && plan_contacts());
        assert_int_equal(trial.test_heap.refusals, was_refused);
        assert_true(!was_refused || (plan_joints() && plan_contacts()));
        check_plan();
    }
    assert_true(request > 30);
}

int test_plan(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plan_holds_everything_once_as_contacts_change),
        cmocka_unit_test(like_trees_fill_their_batches_and_each_is_in_few),
        cmocka_unit_test(a_plan_is_made_after_any_shortage_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
