// The AABB tree's (BVH's) edits and searches, against a plain list of boxes.
#include "support/check.h"
#include "tree/box_batch.h"
#include "tree/search.h"

#include <string.h>

enum { LEAVES = 600 };

typedef aabb_t layout_fn(uint32_t leaf);

static struct {
    heap_t heap;
    registry_t arrays;
    tree_t tree;
    tree_scratch_t scratch;
    random_t random;
    aabb_t boxes[LEAVES];
    bool present[LEAVES];
    uint8_t found[LEAVES]; // how often, in the last search
} grove;

static int set_up(void **state) {
    (void)state;
    memset(&grove, 0, sizeof grove);
    heap_init(&grove.heap, NULL);
    grove.arrays.heap = &grove.heap;
    tree_register(&grove.tree, &grove.arrays);
    tree_scratch_register(&grove.scratch, &grove.arrays);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    registry_release(&grove.heap, &grove.arrays);
    return grove.heap.bytes_held != 0;
}

static aabb_t box_at(vec_t center, float half) {
    return aabb_inflate((aabb_t){center, center}, half);
}

static aabb_t scattered(uint32_t leaf) {
    return box_at(random_vec(&grove.random, -10, 10), leaf % 50 ? 0.5F : 6);
}

static aabb_t in_a_row(uint32_t leaf) {
    return box_at(xyz(leaf, 0, 0), 0.5F);
}

static aabb_t coincident(uint32_t leaf) {
    return box_at(vec_splat(1), (float)(leaf % 2));
}

static aabb_t with_outliers(uint32_t leaf) {
    return leaf % 10 ? scattered(leaf) : box_at(vec_splat(ldexpf(leaf % 20 ? 1 : -1, (int)leaf / 20)), 1);
}

// ---- Searches

static void note_leaves(void *context, const uint32_t *leaves, uint32_t count) {
    (void)context;
    for (uint32_t i = 0; i < count; ++i)
        ++grove.found[leaves[i]];
}

static void check_overlap(const tree_kernels_t *kernels, aabb_t box) {
    memset(grove.found, 0, sizeof grove.found);
    tree_overlap(kernels, &grove.tree, box, note_leaves, NULL);
    for (uint32_t leaf = 0; leaf < LEAVES; ++leaf)
        assert_int_equal(grove.found[leaf], grove.present[leaf] && aabb_overlaps(box, grove.boxes[leaf]));
}

typedef uint8_t batch_finds_t[BOX_BATCH_SIZE][LEAVES];

static void note_hits(void *context, const box_hits_t *hits) {
    batch_finds_t *finds = context;
    for (uint32_t i = 0; i < hits->count; ++i)
        ++(*finds)[hits->queries[i]][hits->leaves[i]];
}

// Some of the boxes hold the whole tree, which overfills the kernel's lists.
static void check_batch(ed_simd path, uint32_t first_leaf) {
    static batch_finds_t finds;
    memset(finds, 0, sizeof finds);
    box_query_t queries[BOX_BATCH_SIZE];
    const uint32_t count = 1 + first_leaf % BOX_BATCH_SIZE;
    for (uint32_t i = 0; i < count; ++i) {
        const vec_t center = grove.boxes[(first_leaf + i) % LEAVES].high;
        queries[i] =
            (box_query_t){grove.tree.nodes.data, box_at(center, i % 16 == 5 ? 1e10F : (float)(i % 3))};
    }
    tree_overlap_batch_for(path)(queries, count, note_hits, &finds);
    for (uint32_t i = 0; i < count * LEAVES; ++i) {
        const uint32_t leaf = i % LEAVES;
        assert_int_equal(finds[i / LEAVES][leaf],
                         grove.present[leaf] && aabb_overlaps(queries[i / LEAVES].box, grove.boxes[leaf]));
    }
}

typedef struct cast {
    aabb_t box;
    vec_t translation;
    bool wants_nearest;
    float limit;
} cast_t;

// The fraction at which the moving box, grown by `slack`, meets a leaf. Above 1 if it does not.
static double entry_of(const cast_t *cast, uint32_t leaf, double slack) {
    double enter = 0;
    double leave = 1;
    for (int axis = 0; axis < DIM; ++axis) {
        const double low = (double)vec_at(grove.boxes[leaf].low, axis) - vec_at(cast->box.high, axis) - slack;
        const double high =
            (double)vec_at(grove.boxes[leaf].high, axis) - vec_at(cast->box.low, axis) + slack;
        const double along = vec_at(cast->translation, axis);
        if (along == 0 && (low > 0 || high < 0)) return 2;
        if (along == 0) continue;
        enter = fmax(enter, fmin(low / along, high / along));
        leave = fmin(leave, fmax(low / along, high / along));
    }
    return enter <= leave ? enter : 2;
}

static float reach_leaf(void *context, uint32_t leaf) {
    cast_t *cast = context;
    ++grove.found[leaf];
    if (cast->wants_nearest) cast->limit = min_float(cast->limit, (float)entry_of(cast, leaf, 0));
    return cast->limit;
}

static void check_cast(const tree_kernels_t *kernels, cast_t cast) {
    memset(grove.found, 0, sizeof grove.found);
    kernels->cast(&grove.tree, cast.box, cast.translation, cast.limit, reach_leaf, &cast);
    const double slack = 1e-5 * (1 + vec_length(cast.translation));
    for (uint32_t leaf = 0; leaf < LEAVES; ++leaf) {
        if (grove.found[leaf]) {
            assert_true(grove.found[leaf] == 1 && grove.present[leaf] && entry_of(&cast, leaf, slack) <= 1);
        } else if (grove.present[leaf]) {
            assert_true(entry_of(&cast, leaf, 0) >= cast.limit);
        }
    }
}

// An empty slot's box is the farthest of all, and an infinite query must not enter it.
static void check_infinite_searches(const tree_kernels_t *kernels, vec_t translation) {
    cast_t cast = {{vec_splat(-INFINITY), vec_splat(INFINITY)}, translation, false, 1};
    check_overlap(kernels, cast.box);
    memset(grove.found, 0, sizeof grove.found);
    kernels->cast(&grove.tree, cast.box, translation, 1, reach_leaf, &cast);
    kernels->nearby(&grove.tree, cast.box, 1, 1, reach_leaf, &cast);
    for (uint32_t leaf = 0; leaf < LEAVES; ++leaf)
        assert_int_equal(grove.found[leaf], 2 * grove.present[leaf]);
}

static void check_searches(void) {
    assert_true(tree_is_valid(&grove.tree));
    const uint32_t leaf = random_below(&grove.random, LEAVES);
    const aabb_t near = grove.boxes[leaf];
    const aabb_t box = box_at(near.high, (float)random_below(&grove.random, 3));
    const vec_t slanted = random_vec(&grove.random, -30, 30);
    for (ed_simd path = ED_SIMD_SCALAR; path <= ED_SIMD_WASM; ++path) {
        if (!ed_simd_available(path)) continue;
        const tree_kernels_t *kernels = tree_kernels_for(path);
        const aabb_t start = box_at(vec_sub(near.low, vec_scale(slanted, 0.5F)), 0);
        check_overlap(kernels, box);
        check_overlap(kernels, box_at(vec_splat(0), 1e10F));
        check_infinite_searches(kernels, leaf % 2 ? slanted : vec_splat(INFINITY));
        if (grove.tree.state.leaf_count) check_batch(path, leaf);
        check_cast(kernels, (cast_t){box, slanted, false, 1});
        check_cast(kernels, (cast_t){start, slanted, true, 1});
        check_cast(kernels, (cast_t){box, xyz(slanted.x, 0, 0), false, 0.5F});
    }
}

// ---- Edits

static void insert(uint32_t leaf, aabb_t box) {
    tree_insert(&grove.tree, leaf, box);
    assert_true(grove.tree.nodes.count <= grove.tree.nodes.capacity);
    grove.boxes[leaf] = box;
    grove.present[leaf] = true;
}

static void reserve_and_insert(uint32_t leaf, aabb_t box) {
    assert_true(tree_reserve(&grove.heap, &grove.tree, 1, leaf + 1));
    insert(leaf, box);
}

static void take_out(uint32_t leaf) {
    tree_remove(&grove.tree, leaf);
    grove.present[leaf] = false;
}

static void edit_at_random(layout_fn *layout) {
    const uint32_t leaf = random_below(&grove.random, LEAVES);
    if (!grove.present[leaf]) {
        reserve_and_insert(leaf, layout(leaf));
    } else if (random_below(&grove.random, 2)) {
        take_out(leaf);
    } else {
        for (uint32_t moved = leaf; moved < LEAVES; moved += 97) {
            if (!grove.present[moved]) continue;
            grove.boxes[moved] = layout(random_below(&grove.random, LEAVES));
            tree_move(&grove.tree, moved, grove.boxes[moved]);
        }
        tree_refit(&grove.tree);
    }
}

static void exercise(layout_fn *layout) {
    assert_true(tree_reserve(&grove.heap, &grove.tree, LEAVES, LEAVES));
    for (uint32_t leaf = 0; leaf < LEAVES; ++leaf)
        insert(leaf, layout(leaf));
    assert_at_most(grove.tree.state.height, 5);
    for (int round = 0; round < 60; ++round) {
        check_searches();
        for (int i = 0; i < 40 && round % 8 != 7; ++i)
            edit_at_random(layout);
        if (round % 8 == 7) tree_rebuild(&grove.heap, &grove.tree, &grove.scratch);
        assert_true(grove.tree.nodes.count <= grove.tree.nodes.capacity);
    }
    for (uint32_t leaf = 0; leaf < LEAVES; ++leaf) {
        if (grove.present[leaf]) take_out(leaf);
    }
    check_searches();
    tree_rebuild(&grove.heap, &grove.tree, &grove.scratch);
    reserve_and_insert(0, layout(0));
    check_searches();
}

static void scattered_boxes_are_found(void **state) {
    (void)state;
    exercise(scattered);
}

static void boxes_inserted_in_order_are_found(void **state) {
    (void)state;
    exercise(in_a_row);
}

static void coincident_boxes_are_found(void **state) {
    (void)state;
    exercise(coincident);
}

static void far_outliers_are_found(void **state) {
    (void)state;
    exercise(with_outliers);
}

static void filling_and_emptying_does_not_add_up_to_height(void **state) {
    (void)state;
    for (int round = 0; round < 2 * TREE_MAX_HEIGHT; ++round) {
        for (uint32_t leaf = 0; leaf <= TREE_WIDTH; ++leaf)
            reserve_and_insert(leaf, in_a_row(leaf));
        for (uint32_t leaf = 0; leaf <= TREE_WIDTH; ++leaf)
            take_out(leaf);
    }
    assert_true(tree_is_valid(&grove.tree));
}

int test_tree(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(scattered_boxes_are_found, set_up, tear_down),
        cmocka_unit_test_setup_teardown(boxes_inserted_in_order_are_found, set_up, tear_down),
        cmocka_unit_test_setup_teardown(coincident_boxes_are_found, set_up, tear_down),
        cmocka_unit_test_setup_teardown(far_outliers_are_found, set_up, tear_down),
        cmocka_unit_test_setup_teardown(filling_and_emptying_does_not_add_up_to_height, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
