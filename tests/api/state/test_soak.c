// A game that spawns, destroys and rolls back for ever must not grow. `api_state_3d test_soak STEPS` runs it
// for longer.
#include "support/builders.h"
#include "support/gameplay.h"
#include "support/runner.h"
#include "support/scenes/terrain.h"
#include "support/water.h"

#include <stdio.h>
#include <stdlib.h>

enum { SPAWNED = 6, STEPS_PER_SPAWN = 10, STEPS_PER_ROLLBACK = 25, STEPS_UNDONE = 5, STRETCHES = 10 };

static uint64_t step_count = 6000;

// All that goes back with the world.
typedef struct game {
    random_t random;
    uint64_t tick;
    edn_body spawned[SPAWNED];
} game_t;

static struct {
    test_heap_t heap;
    edn_world *world;
    edn_body hero;
    edn_mesh *mesh;
    game_t game;
    size_t least_held, most_held; // in this stretch
    uint64_t steps;
} soak;

static double dale(double x, double z) {
    return 0.2 * (x * x + z * z);
}

static void build(void) {
    edn_world *world = soak.world;
    add_static_mesh(world, terrain_mesh(4, 2, dale), place(0, 0, 0));
    const edn_body fan = add_body_with(world, make_body_def(ED_STATIC, place(0, 3, 0)), cube(2));
    const edn_field_def field = field_of(xyz(0, 3, 0), 1, 0.1);
    edn_shape_set_response(world, first_shape(world, fan), ED_RESPONSE_TRIGGER);
    edn_shape_set_field(world, first_shape(world, fan), &field);
    edn_water_def pond = water_with(NULL, 0);
    pond.position = place(0, 0.5, 0);
    edn_water_create(world, &pond);
    const edn_body_def hero = make_body_def(ED_KINEMATIC, place(2, 1.5, 0));
    edn_character_def character;
    edn_character_def_init(&character);
    soak.hero = edn_body_create(world, &hero);
    edn_body_set_character(world, soak.hero, &character);
    soak.mesh = blob_mesh(4);
}

static void equip(edn_body body, edn_body other, random_t *random) {
    edn_world *world = soak.world;
    const point_t position = edn_body_get_position(world, body);
    const edn_joint_def rope = make_joint_def(ED_JOINT_CONFIGURABLE, body, other, position);
    const edn_grab_def grab = make_grab_def(body, position);
    const edn_boomerang_def throw = throw_from(soak.hero, xyz(0, 1, 0));
    const edn_explosion_def blast = explosion_at(place(0, 0, 0), 200, 2);
    const edn_floats_def floats = floats_at(&(vec_t){0}, 1, 5000);
    switch (random_below(random, 8)) {
    case 0:
        edn_joint_set_spring(world, edn_joint_create(world, &rope), ED_AXIS_X,
                             (ed_joint_spring){.stiffness = 99});
        break;
    case 1: edn_grab_create(world, &grab); break;
    case 2: edn_boomerang_throw(world, body, &throw); break;
    case 3: edn_world_explode(world, &blast, NULL, 0); break;
    case 4: edn_body_set_floats(world, body, &floats); break;
    case 5: add_plain_wing(world, body, (transform_t){.rotation = rot_identity()}, 1); break;
    default: break;
    }
}

// No two have the same name, size or hull, so nothing that is kept by those can stop growing by itself.
static void spawn(game_t *game) {
    const size_t slot = game->tick / STEPS_PER_SPAWN % SPAWNED;
    if (game->spawned[slot].id) edn_body_destroy(soak.world, game->spawned[slot]);
    const ed_allocator allocator = heap_allocator(&soak.heap);
    const uint32_t geometry = random_below(&game->random, 12);
    const float size = random_between(&game->random, 0.4, 0.9);
    const point_t position = point_add(place(0, 2.5, 0), random_vec(&game->random, -1.5, 1.5));
    edn_hull *hull = lumpy_hull(game->tick, &allocator, NULL);
    const edn_body body =
        add_body_with(soak.world, make_body_def(ED_DYNAMIC, position),
                      geometry ? nth_geometry(geometry, size, hull) : edn_geometry_mesh(soak.mesh));
    edn_hull_release(hull);
    char name[32];
    (void)snprintf(name, sizeof name, "crate %llu", (unsigned long long)game->tick);
    edn_body_set_name(soak.world, body, name);
    equip(game->spawned[slot] = body, game->spawned[(slot + 1) % SPAWNED], &game->random);
    edn_body_teleport(soak.world, soak.hero, place(2, 1.5, 0), rot_identity());
    edn_character_move(soak.world, soak.hero, random_vec(&game->random, -3, 3));
}

static void play(int steps) {
    for (int i = 0; i < steps; ++i, ++soak.game.tick, ++soak.steps) {
        if (soak.game.tick % STEPS_PER_SPAWN == 0) spawn(&soak.game);
        assert_int_equal(edn_world_step(soak.world, STEP), ED_OK);
        if (soak.heap.bytes_held < soak.least_held) soak.least_held = soak.heap.bytes_held;
        if (soak.heap.bytes_held > soak.most_held) soak.most_held = soak.heap.bytes_held;
    }
}

// The last few steps are played twice.
static void play_and_roll_back(edn_snapshot *snapshot) {
    play(STEPS_PER_ROLLBACK - 2 * STEPS_UNDONE + 1);
    assert_int_equal(edn_snapshot_update(soak.world, snapshot), ED_OK);
    const game_t saved = soak.game;
    play(STEPS_UNDONE);
    const uint64_t hash = edn_world_hash(soak.world);
    assert_int_equal(edn_world_restore(soak.world, snapshot), ED_OK);
    soak.game = saved;
    play(STEPS_UNDONE);
    assert_int_equal(edn_world_hash(soak.world), hash);
}

// Of three stretches, since one of a short run may have no sweep.
static double least_before(const size_t *end) {
    return fmin((double)end[-1], fmin((double)end[-2], (double)end[-3]));
}

// The cache of buoyancy meshes fills and is swept, so growth shows in the troughs and not in the peaks. An
// array grows when the game has a busier moment than ever before, which may add a little in the second half.
static void memory_stops_growing(void **state) {
    (void)state;
    const edn_world_def def = make_world_def(&soak.heap, NULL);
    soak.world = edn_world_create(&def, NULL);
    build();
    edn_snapshot *snapshot = edn_snapshot_create(soak.world);
    size_t troughs[STRETCHES];
    for (uint64_t stretch = 0; stretch < STRETCHES; ++stretch) {
        soak.least_held = SIZE_MAX;
        for (soak.most_held = 0; soak.steps < step_count * (stretch + 1) / STRETCHES;)
            play_and_roll_back(snapshot);
        assert_int_equal(edn_world_validate(soak.world), ED_OK);
        print_message("by step %llu: from %llu to %llu bytes\n", (unsigned long long)soak.steps,
                      (unsigned long long)soak.least_held, (unsigned long long)soak.most_held);
        troughs[stretch] = soak.least_held;
    }
    assert_at_most(least_before(&troughs[STRETCHES]), 1.1 * least_before(&troughs[STRETCHES / 2]));
    edn_snapshot_destroy(snapshot);
    edn_world_destroy(soak.world);
    edn_mesh_release(soak.mesh);
    assert_int_equal(soak.heap.bytes_held, 0);
}

int test_soak(void) {
    if (test_argument) step_count = strtoull(test_argument, NULL, 10);
    const struct CMUnitTest tests[] = {cmocka_unit_test(memory_stops_growing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
