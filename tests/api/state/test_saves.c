// Saves, hashes and comparisons. `test_saves_3d PATH` writes the showcase there, as a new fixture.
// With EIDER_THOROUGH in the environment, it tries far more cases.
#include "support/api_fuzzer/fuzzer.h"
#include "support/digest.h"
#include "support/gameplay.h"
#include "support/runner.h"
#include "support/save_editor.h"
#include "support/scenes/save_scene.h"
#include "support/scenes/solver_scenes.h"
#include "support/scenes/terrain.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef _WIN32
#include <signal.h>
#include <sys/resource.h>
#endif

#define FIXTURE(dim) FIXTURES "/version_1_" DIM_EXPANDED_STRING(dim) "d.eider"
#define SCRATCH_FILE "sauvegardé_" DIM_EXPANDED_STRING(ED_DIM) "d.eider"

typedef struct save {
    size_t size;
    uint8_t bytes[1 << 18];
} save_t;

// Two worlds that differ in all that must not matter. The first is the showcase, and `save` is of it.
static struct {
    test_heap_t heaps[2];
    error_log_t log;
    edn_world *world, *other;
    save_t save, edited;
} lab;

// The quick run samples where a thorough one tries everything.
static bool is_thorough(void) {
    return getenv("EIDER_THOROUGH");
}

static void write_save(const edn_world *world, save_t *save) {
    save->size = edn_world_save_bytes(world, save->bytes, sizeof save->bytes);
    if (!save->size) fail_msg("%s", lab.log.last.message);
    assert_at_most(save->size, sizeof save->bytes);
}

static ed_status try_load(edn_world *world, const save_t *save) {
    return edn_world_load_bytes(world, save->bytes, save->size);
}

static void load(edn_world *world, const save_t *save) {
    if (try_load(world, save) != ED_OK) fail_msg("%s", lab.log.last.message);
}

static void read_file(const char *path, save_t *save) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    save->size = fread(save->bytes, 1, sizeof save->bytes, file);
    fclose(file);
}

static edn_difference compare(void) {
    edn_difference difference;
    assert_int_equal(edn_world_compare(lab.world, lab.other, &difference), ED_OK);
    assert_int_equal(difference.found, edn_world_hash(lab.world) != edn_world_hash(lab.other));
    return difference;
}

static void assert_worlds_same(void) {
    const edn_difference difference = compare();
    if (difference.found) fail_msg("%s", difference.text);
}

static void assert_refused(ed_status status, ed_status expected, const char *words) {
    assert_int_equal(status, expected);
    if (!strstr(lab.log.last.message, words)) fail_msg("\"%s\" lacks \"%s\"", lab.log.last.message, words);
}

static int open_lab(void **state) {
    (void)state;
    lab.heaps[0] = (test_heap_t){.poison = 0xFF};
    lab.heaps[1] = (test_heap_t){.poison = 0x41};
    lab.world = save_scene_create(make_world_def(&lab.heaps[0], &lab.log));
    edn_world_def def = make_world_def(&lab.heaps[1], &lab.log);
    def.simd = ED_SIMD_SCALAR;
    def.thread_count = 2;
    lab.other = edn_world_create(&def, NULL);
    add_body_with(lab.other, make_body_def(ED_DYNAMIC, place(0, 0, 0)), ball(1));
    write_save(lab.world, &lab.save);
    return 0;
}

static int close_lab(void **state) {
    (void)state;
    edn_world_destroy(lab.world);
    edn_world_destroy(lab.other);
    assert_int_equal(lab.heaps[0].bytes_held + lab.heaps[1].bytes_held, 0);
    return 0;
}

static void empty_the_lab(void) {
    const edn_world_def def = make_world_def(&lab.heaps[0], &lab.log);
    edn_world_destroy(lab.world);
    lab.world = edn_world_create(&def, NULL);
    edn_world_set_contact_hook(lab.world, sample_contact_hook, NULL);
    edn_world_set_contact_hook(lab.other, sample_contact_hook, NULL);
}

static void copy_across(void) {
    write_save(lab.world, &lab.save);
    load(lab.other, &lab.save);
    assert_worlds_same();
}

// As a later version would see it.
static void drop_details(const save_t *save) {
    lab.edited = *save;
    set_word(lab.edited.bytes, REVISION_AT, 0);
    update_save_checksum(lab.edited.bytes, lab.edited.size);
}

// ---- Going on bit for bit

static void a_snapshot_holds_every_feature(void **state) {
    (void)state;
    edn_snapshot *snapshot = edn_snapshot_create(lab.world);
    const outcome_t first = save_scene_play(lab.world);
    for (int kind = 0; kind < EVENT_KINDS; ++kind)
        assert_at_least(first.events[kind], 2);
    assert_int_equal(edn_world_restore(lab.world, snapshot), ED_OK);
    edn_snapshot_destroy(snapshot);
    save_scene_check(lab.world);
    const outcome_t second = save_scene_play(lab.world);
    assert_memory_equal(&first, &second, sizeof first);
}

static void a_loaded_world_goes_on_as_the_saved_one(void **state) {
    (void)state;
    copy_across();
    save_scene_check(lab.other);
    write_save(lab.other, &lab.edited);
    assert_int_equal(lab.edited.size, lab.save.size);
    assert_memory_equal(lab.edited.bytes, lab.save.bytes, lab.save.size);
    const outcome_t outcomes[2] = {save_scene_play(lab.world), save_scene_play(lab.other)};
    assert_worlds_same();
    assert_memory_equal(&outcomes[0], &outcomes[1], sizeof *outcomes);
}

static void so_does_one_that_takes_every_path_of_the_solver(void **state) {
    (void)state;
    empty_the_lab();
    edn_hull *hull = lumpy_hull(3, NULL, NULL);
    solver_scene_add_ground(lab.world);
    solver_scene_add_piles(lab.world, 100, 6, hull, 1);
    solver_scene_add_tray(lab.world, 200);
    solver_scene_add_rides(lab.world, 300);
    solver_scene_add_harbour(lab.world, 400, 8);
    solver_scene_add_crowd(lab.world, 500, 8);
    solver_scene_add_terrain(lab.world, 600, hull);
    edn_hull_release(hull);
    for (int step = 0; step < 40; ++step) {
        if (step % 8 == 0) copy_across();
        edn_world_step(lab.world, STEP);
        edn_world_step(lab.other, STEP);
        if (step % 8 == 7) assert_worlds_same();
    }
}

static void so_does_a_boomerang_that_nears_the_ground(void **state) {
    (void)state;
    empty_the_lab();
    add_body_with(lab.world, make_body_def(ED_STATIC, place(0, 0, 0)), edn_geometry_plane());
    const edn_body thrower = add_body_with(lab.world, make_body_def(ED_STATIC, place(-1, 2, 0)), ball(0.2F));
    const edn_body stick = add_body_with(lab.world, make_body_def(ED_DYNAMIC, place(0, 2, 0)), ball(0.2F));
    const edn_boomerang_def def = throw_from(thrower, xyz(1, -0.1, 0));
    assert_int_equal(edn_boomerang_throw(lab.world, stick, &def), ED_OK);
    for (int step = 0; step < 30; ++step) {
        copy_across();
        edn_world_step(lab.world, STEP);
        edn_world_step(lab.other, STEP);
        assert_worlds_same();
    }
}

static uint64_t play_at_random(api_fuzzer_t *fuzzer, edn_world *world) {
    uint64_t digest = 0;
    fuzzer->world = world;
    for (int i = 0; i < 60; ++i) {
        if (fuzzer_act(fuzzer)) digest_events(&digest, world);
    }
    return digest ^ world_fingerprint(world);
}

// Each round is played in the saved world, in a loaded one, and in one loaded without the details. The ledger
// sees to it that, even there, each enter has one exit.
static void play_rounds(uint64_t seed) {
    static api_fuzzer_t monkeys[3];
    empty_the_lab();
    edn_hull *hull = lumpy_hull(seed, NULL, NULL);
    monkeys[0] = (api_fuzzer_t){.hull = hull, .random = {seed}, .extreme = seed % 2};
    for (int round = 0; round < 10; ++round) {
        monkeys[1] = monkeys[2] = monkeys[0];
        copy_across();
        const uint64_t digest = play_at_random(&monkeys[0], lab.world);
        const uint64_t loaded_digest = play_at_random(&monkeys[1], lab.other);
        assert_worlds_same();
        assert_int_equal(loaded_digest, digest);
        drop_details(&lab.save);
        load(lab.other, &lab.edited);
        play_at_random(&monkeys[2], lab.other);
        assert_world_valid(lab.other, &lab.log);
        event_checker_close(&monkeys[2].checker, lab.other);
    }
    edn_hull_release(hull);
}

static void so_do_worlds_made_by_random_calls(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= (is_thorough() ? 40 : 2); ++seed)
        play_rounds(seed);
}

// ---- The fixtures

// Its last calls take effect, its stack sleeps on, and what touched does not enter again.
static void check_next_steps(edn_world *world) {
    size_t counts[4];
    assert_int_equal(edn_world_step(world, STEP), ED_OK);
    assert_near(edn_body_get_velocity(world, save_scene_body(world, "hammer")).x, 720 / 12.0 / 60, 0.01);
    assert_near(edn_body_get_position(world, save_scene_body(world, "lift")).y, 1.0625, 1e-5);
    assert_int_equal(edn_world_get_trigger_events(world, &counts[0])->type, ED_EVENT_EXIT);
    assert_int_equal(edn_world_get_joint_events(world, &counts[1])->type, ED_JOINT_BODY_DESTROYED);
    assert_int_equal(edn_world_get_water_events(world, &counts[2])->type, ED_EVENT_EXIT);
    assert_int_equal(edn_world_get_boomerang_events(world, &counts[3])->type, ED_BOOMERANG_LOST);
    assert_true(counts[0] == 1 && counts[1] == 1 && counts[2] == 1 && counts[3] == 1);
    const edn_collision_event *events = edn_world_get_collision_events(world, &counts[0]);
    assert_at_least(counts[0], 2);
    for (size_t i = 0; i < counts[0]; ++i)
        assert_int_equal(events[i].type, ED_EVENT_EXIT);
    for (int step = 0; step < 60; ++step)
        assert_int_equal(edn_world_step(world, STEP), ED_OK);
    assert_true(edn_body_is_asleep(world, save_scene_body(world, "topper")));
    assert_int_equal(edn_boomerang_get_phase(world, save_scene_body(world, "boomerang")), ED_BOOMERANG_READY);
    assert_near(edn_body_get_position(world, save_scene_body(world, "hero")).x, 22, 0.1);
    assert_near(edn_body_get_position(world, save_scene_body(world, "duck")).y, 20, 0.15);
    edn_body_destroy(world, save_scene_body(world, "sleeper"));
    assert_false(edn_body_is_asleep(world, save_scene_body(world, "topper")));
}

static void version_1_opens_whole_with_its_details_and_without(void **state) {
    (void)state;
    assert_int_equal(edn_world_load_file(lab.other, FIXTURE(ED_DIM)), ED_OK);
    save_scene_check(lab.other);
    check_next_steps(lab.other);
    read_file(FIXTURE(ED_DIM), &lab.save);
    drop_details(&lab.save);
    load(lab.other, &lab.edited);
    save_scene_check(lab.other);
    check_next_steps(lab.other);
}

// If this fails, a section has changed: raise SAVE_VERSION or SAVE_REVISION, as serial/envelope.h says.
static void the_layout_changes_only_with_its_numbers(void **state) {
    (void)state;
    static save_t fixture;
    read_file(FIXTURE(ED_DIM), &fixture);
    load(lab.other, &fixture);
    write_save(lab.other, &lab.save);
    if (word_at(fixture.bytes, VERSION_AT) != word_at(lab.save.bytes, VERSION_AT)) skip();
    const bool has_details = word_at(fixture.bytes, REVISION_AT) == word_at(lab.save.bytes, REVISION_AT);
    size_t end = SECTIONS_AT;
    while (end < fixture.size - 4 && (has_details || fixture.bytes[end] <= 'Z'))
        end += 8 + word_at(fixture.bytes, end + 4);
    assert_memory_equal(lab.save.bytes + SECTIONS_AT, fixture.bytes + SECTIONS_AT, end - SECTIONS_AT);
}

// ---- Refusals

static void a_save_has_the_documented_envelope(void **state) {
    (void)state;
    const uint8_t *bytes = lab.save.bytes;
    assert_int_equal(crc32_of((const uint8_t *)"123456789", 9), 0xCBF43926); // the standard's check value
    assert_memory_equal(bytes, "EIDERSAV", 8);
    assert_int_equal(word_at(bytes, SIZE_AT), lab.save.size);
    assert_int_equal(word_at(bytes, DIMENSION_AT), DIM);
    assert_int_equal(word_at(bytes, lab.save.size - 4), crc32_of(bytes, lab.save.size - 4));
    memset(lab.edited.bytes, 0xAA, lab.save.size);
    assert_int_equal(edn_world_save_bytes(lab.world, NULL, 0), lab.save.size);
    assert_int_equal(edn_world_save_bytes(lab.world, lab.edited.bytes, lab.save.size - 1), lab.save.size);
    assert_int_equal(lab.edited.bytes[lab.save.size - 1], 0xAA);
}

static void a_cut_off_or_damaged_save_leaves_the_world_as_it_was(void **state) {
    (void)state;
    const uint64_t before = world_fingerprint(lab.other);
    for (size_t size = 1; size < lab.save.size; size += size < 40 ? 1 : 97)
        assert_refused(edn_world_load_bytes(lab.other, lab.save.bytes, size), ED_ERROR_FORMAT, "cut off");
    for (size_t at = DIMENSION_AT; at < lab.save.size; at += 61) {
        lab.save.bytes[at] ^= 1U << at % 8;
        assert_refused(try_load(lab.other, &lab.save), ED_ERROR_FORMAT, "checksum");
        lab.save.bytes[at] ^= 1U << at % 8;
    }
    assert_refused(edn_world_load_bytes(lab.other, NULL, 0), ED_ERROR_FORMAT, "empty");
    assert_refused(edn_world_load_bytes(lab.other, NULL, 5), ED_ERROR_NULL, "bytes");
    assert_refused(edn_world_load_bytes(lab.other, "{\"bodies\": []}", 14), ED_ERROR_FORMAT,
                   "not one of Eider's");
    assert_refused(edn_world_load_bytes(lab.other, lab.save.bytes, lab.save.size + 1), ED_ERROR_FORMAT,
                   "too long");
    assert_refused(edn_world_load_file(lab.other, DIM == 3 ? FIXTURE(2) : FIXTURE(3)), ED_ERROR_FORMAT,
                   DIM == 3 ? "of a 2D world" : "of a 3D world");
    set_word(lab.save.bytes, VERSION_AT, 1000);
    update_save_checksum(lab.save.bytes, lab.save.size);
    assert_refused(try_load(lab.other, &lab.save), ED_ERROR_UNSUPPORTED, "format 1000");
    assert_int_equal(world_fingerprint(lab.other), before);
}

static void a_bad_value_is_named(void **state) {
    (void)state;
    const union {
        float value;
        uint32_t bits;
    } density = {7800};
    size_t at = 0;
    while (word_at(lab.save.bytes, at) != density.bits)
        ++at;
    lab.save.bytes[at + 3] ^= 0x80;
    update_save_checksum(lab.save.bytes, lab.save.size);
    assert_refused(try_load(lab.other, &lab.save), ED_ERROR_FORMAT, "density of shape 7 on body 7 is -7800");
}

static void any_edit_with_a_mended_checksum_is_refused_or_harmless(void **state) {
    (void)state;
    random_t random = {1};
    int loads = 0;
    for (int trial = 0; trial < (is_thorough() ? 2000 : 100); ++trial) {
        const uint64_t before = edn_world_hash(lab.other);
        lab.edited = lab.save;
        lab.edited.bytes[SECTIONS_AT + random_below(&random, lab.save.size - SECTIONS_AT)] ^=
            1U << random_below(&random, 8);
        update_save_checksum(lab.edited.bytes, lab.edited.size);
        if (try_load(lab.other, &lab.edited) == ED_OK) {
            assert_world_valid(lab.other, &lab.log);
            edn_world_step(lab.other, STEP);
            ++loads;
        } else {
            assert_int_equal(lab.log.last.status, ED_ERROR_FORMAT);
            assert_int_equal(edn_world_hash(lab.other), before);
        }
    }
    assert_at_least(loads, 10);
}

static void refuse_request(test_heap_t *heap, uint64_t request) {
    heap->first_refused = heap->last_refused = heap->requests + request;
    heap->refusals = 0;
}

static void each_allocation_may_fail(void **state) {
    (void)state;
    const uint64_t before = world_fingerprint(lab.other);
    uint64_t request = 1;
    for (refuse_request(&lab.heaps[1], request); try_load(lab.other, &lab.save) != ED_OK;
         refuse_request(&lab.heaps[1], request += is_thorough() ? 1 : 7)) {
        assert_int_equal(lab.log.last.status, ED_ERROR_OUT_OF_MEMORY);
        assert_int_equal(world_fingerprint(lab.other), before);
    }
    assert_true(request > 100 && !lab.heaps[1].refusals);
    assert_worlds_same();
    edn_difference difference;
    refuse_request(&lab.heaps[0], 1);
    assert_int_equal(edn_world_compare(lab.world, lab.other, &difference), ED_ERROR_OUT_OF_MEMORY);
    for (request = 1, refuse_request(&lab.heaps[0], 1); edn_world_save_file(lab.world, SCRATCH_FILE) != ED_OK;
         refuse_request(&lab.heaps[0], ++request))
        assert_int_equal(lab.log.last.status, ED_ERROR_OUT_OF_MEMORY);
    assert_true(request > 2 && !lab.heaps[0].refusals);
    remove(SCRATCH_FILE);
}

static bool save_in_hook(void *context, edn_contact_edit *contact) {
    (void)contact;
    assert_int_equal(edn_world_save_bytes(lab.world, NULL, 0), 0);
    assert_refused(lab.log.last.status, ED_ERROR_BUSY, "inside a step");
    assert_null(edn_snapshot_create(lab.world));
    assert_int_equal(try_load(lab.world, &lab.save), ED_ERROR_BUSY);
    ++*(int *)context;
    return true;
}

static void half_a_step_cannot_be_saved(void **state) {
    (void)state;
    int calls = 0;
    edn_world_set_contact_hook(lab.world, save_in_hook, &calls);
    edn_shape_set_calls_hook(lab.world, first_shape(lab.world, save_scene_body(lab.world, "target")), true);
    edn_world_step(lab.world, STEP);
    assert_at_least(calls, 1);
}

// ---- Files

// As if the disk were full.
static void check_a_write_that_fails(void) {
#ifndef _WIN32
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max});
    const ed_status status = edn_world_save_file(lab.world, SCRATCH_FILE);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_refused(status, ED_ERROR_FILE, SCRATCH_FILE);
    read_file(SCRATCH_FILE, &lab.edited);
    assert_int_equal(lab.edited.size, edn_world_save_bytes(lab.other, NULL, 0));
#endif
}

static void a_file_is_replaced_whole_or_not_at_all(void **state) {
    (void)state;
    assert_int_equal(edn_world_save_file(lab.other, SCRATCH_FILE), ED_OK);
    check_a_write_that_fails();
    assert_int_equal(edn_world_save_file(lab.world, SCRATCH_FILE), ED_OK);
    assert_int_equal(edn_world_load_file(lab.other, SCRATCH_FILE), ED_OK);
    remove(SCRATCH_FILE);
    assert_worlds_same();
    assert_refused(edn_world_load_file(lab.other, "no_such.eider"), ED_ERROR_FILE,
                   "cannot read \"no_such.eider\"");
    assert_refused(edn_world_save_file(lab.other, "no_such/a.eider"), ED_ERROR_FILE, "cannot write");
    assert_refused(edn_world_load_file(lab.other, "."), ED_ERROR_FILE, "cannot read");
    assert_refused(edn_world_save_file(lab.other, "."), ED_ERROR_FILE, "cannot write");
    assert_refused(edn_world_save_file(lab.other, NULL), ED_ERROR_NULL, "path");
}

// ---- Geometry

static double ripples(double x, double z) {
    return 0.1 * sin(x) * cos(z);
}

static void a_shared_mesh_is_saved_once(void **state) {
    (void)state;
    empty_the_lab();
    edn_mesh *mesh = terrain_mesh(DIM == 3 ? 20 : 400, 1, ripples);
    size_t sizes[2];
    for (int i = 0; i < 2; ++i) {
        add_body_with(lab.world, make_body_def(ED_STATIC, place(0, i, 0)), edn_geometry_mesh(mesh));
        sizes[i] = edn_world_save_bytes(lab.world, NULL, 0);
    }
    edn_mesh_release(mesh);
    assert_at_least(sizes[0], 6000);
    assert_at_most(sizes[1] - sizes[0], 500);
}

// On a coarse grid, many points are inside, in a face or on an edge.
static void hulls_come_back_with_the_same_faces(void **state) {
    (void)state;
    empty_the_lab();
    add_body_with(lab.world, make_body_def(ED_STATIC, place(0, 0, 0)), edn_geometry_plane());
    random_t random = {5};
    for (int i = 0; i < 30; ++i) {
        vec_t points[40];
        for (size_t k = 0; k < COUNT_OF(points); ++k) {
            const vec_t free = random_vec(&random, -2, 2);
            points[k] = i % 2 ? free : xyz(roundf(free.x), roundf(free.y), roundf(vec_at(free, DIM - 1)));
        }
        edn_hull *hull = edn_hull_create(points, COUNT_OF(points), NULL, NULL);
        const edn_body body = add_body_with(
            lab.world, make_body_def(ED_DYNAMIC, place(0.5 * i, 2 + 0.1 * i, 0)), edn_geometry_hull(hull));
        edn_body_set_angular_velocity(lab.world, body, random_angular(&random, 3));
        edn_hull_release(hull);
    }
    copy_across();
    edn_world_step(lab.world, STEP);
    edn_world_step(lab.other, STEP);
    assert_worlds_same();
}

// ---- Comparing

static void expect_difference(const char *body, const char *field, const char *words) {
    const edn_difference difference = compare();
    assert_true(difference.found);
    assert_string_equal(difference.field, field);
    assert_int_equal(difference.body.id, body ? save_scene_body(lab.world, body).id : 0);
    if (!strstr(difference.text, words)) fail_msg("\"%s\" lacks \"%s\"", difference.text, words);
    load(lab.other, &lab.save);
}

static void a_comparison_names_the_first_body_and_field(void **state) {
    (void)state;
    copy_across();
    edn_world *other = lab.other;
    const edn_body ram = save_scene_body(other, "ram");
    const edn_body hammer = save_scene_body(other, "hammer");
    edn_body_set_user_data(other, ram, 4);
    edn_body_set_velocity(other, hammer, xyz(1e-30, 0, 0));
    expect_difference("hammer", "body.velocity",
                      "velocity of body 7 \"hammer\" is 0 in one world and 1e-30 in");
    edn_body_set_user_data(other, ram, 4);
    expect_difference("ram", "body.user_data", "is 0 in one world and 4 in the other");
    edn_body_set_tag(other, hammer, "mallet");
    expect_difference("hammer", "body.tag", "\"Mjölnir\" in one world and \"mallet\"");
    edn_body_destroy(other, hammer);
    expect_difference("hammer", "body.exists", "in only one world");
    edn_shape_set_filter(other, first_shape(other, hammer), (ed_filter){1ULL << 40, 7, -3});
    expect_difference("hammer", "shape.collides_with", "on body 7 \"hammer\"");
    edn_character_move(other, save_scene_body(other, "hero"), xyz(2, 0, 0));
    expect_difference("hero", "character.wish", "in part 0");
    edn_world_set_water_time(other, 0);
    expect_difference(NULL, "world.water_time", "and 0 in the other");
    edn_world_set_sub_steps(other, 4);
    expect_difference(NULL, "world.sub_steps", "is 5 in one world");
    drop_details(&lab.save);
    load(other, &lab.edited);
    assert_true(compare().found);
    assert_int_equal(edn_world_compare(lab.world, NULL, &(edn_difference){0}), ED_ERROR_NULL);
}

static void the_hash_covers_all_that_a_save_has(void **state) {
    (void)state;
    const uint64_t hash = edn_world_hash(lab.world);
    static save_t again;
    int changes = 0;
    for (size_t at = SECTIONS_AT; at < lab.save.size - 4; at += 149) {
        lab.edited = lab.save;
        lab.edited.bytes[at] ^= 1;
        update_save_checksum(lab.edited.bytes, lab.edited.size);
        if (try_load(lab.other, &lab.edited) != ED_OK) continue;
        write_save(lab.other, &again);
        const bool differs =
            again.size != lab.save.size || memcmp(again.bytes, lab.save.bytes, again.size) != 0;
        assert_int_equal(edn_world_hash(lab.other) != hash, differs);
        changes += differs;
    }
    assert_at_least(changes, 30);
}

#define lab_test(name) cmocka_unit_test_setup_teardown(name, open_lab, close_lab)

int test_saves(void) {
    if (test_argument)
        return open_lab(NULL) || edn_world_save_file(lab.world, test_argument) != ED_OK || close_lab(NULL);
    const struct CMUnitTest tests[] = {
        lab_test(a_snapshot_holds_every_feature),
        lab_test(a_loaded_world_goes_on_as_the_saved_one),
        lab_test(so_does_one_that_takes_every_path_of_the_solver),
        lab_test(so_does_a_boomerang_that_nears_the_ground),
        lab_test(so_do_worlds_made_by_random_calls),
        lab_test(version_1_opens_whole_with_its_details_and_without),
        lab_test(the_layout_changes_only_with_its_numbers),
        lab_test(a_save_has_the_documented_envelope),
        lab_test(a_cut_off_or_damaged_save_leaves_the_world_as_it_was),
        lab_test(a_bad_value_is_named),
        lab_test(any_edit_with_a_mended_checksum_is_refused_or_harmless),
        lab_test(each_allocation_may_fail),
        lab_test(half_a_step_cannot_be_saved),
        lab_test(a_file_is_replaced_whole_or_not_at_all),
        lab_test(a_shared_mesh_is_saved_once),
        lab_test(hulls_come_back_with_the_same_faces),
        lab_test(a_comparison_names_the_first_body_and_field),
        lab_test(the_hash_covers_all_that_a_save_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
