#include "save_fixture.h"

#include "support/api_fuzzer/fuzzer.h"

#include <stdlib.h>
#include <string.h>

save_fixture_t saves;

bool is_thorough(void) {
    return getenv("EIDER_THOROUGH");
}

void write_save(const edn_world *world, save_t *save) {
    save->size = edn_world_save_bytes(world, save->bytes, sizeof save->bytes);
    if (!save->size) fail_msg("%s", saves.log.last.message);
    assert_at_most(save->size, sizeof save->bytes);
}

ed_status try_load_save(edn_world *world, const save_t *save) {
    return edn_world_load_bytes(world, save->bytes, save->size);
}

void load_save(edn_world *world, const save_t *save) {
    if (try_load_save(world, save) != ED_OK) fail_msg("%s", saves.log.last.message);
}

edn_difference compare_worlds(void) {
    edn_difference difference;
    assert_int_equal(edn_world_compare(saves.world, saves.other, &difference), ED_OK);
    assert_int_equal(difference.found, edn_world_hash(saves.world) != edn_world_hash(saves.other));
    return difference;
}

void assert_worlds_same(void) {
    const edn_difference difference = compare_worlds();
    if (difference.found) fail_msg("%s", difference.text);
}

void assert_failed(ed_status status, ed_status expected, const char *words) {
    assert_int_equal(status, expected);
    if (!strstr(saves.log.last.message, words))
        fail_msg("\"%s\" lacks \"%s\"", saves.log.last.message, words);
}

int save_fixture_open(void **state) {
    (void)state;
    saves.heaps[0] = (test_heap_t){.poison = 0xFF};
    saves.heaps[1] = (test_heap_t){.poison = 0x41};
    saves.world = save_scene_create(make_world_def(&saves.heaps[0], &saves.log));
    edn_world_def def = make_world_def(&saves.heaps[1], &saves.log);
    def.simd = ED_SIMD_SCALAR;
    def.thread_count = 2;
    saves.other = edn_world_create(&def, NULL);
    add_body_with(saves.other, make_body_def(ED_DYNAMIC, place(0, 0, 0)), ball(1));
    write_save(saves.world, &saves.save);
    return 0;
}

int save_fixture_close(void **state) {
    (void)state;
    edn_world_destroy(saves.world);
    edn_world_destroy(saves.other);
    assert_int_equal(saves.heaps[0].bytes_held + saves.heaps[1].bytes_held, 0);
    return 0;
}

void empty_first_world(void) {
    const edn_world_def def = make_world_def(&saves.heaps[0], &saves.log);
    edn_world_destroy(saves.world);
    saves.world = edn_world_create(&def, NULL);
    edn_world_set_contact_hook(saves.world, sample_contact_hook, NULL);
    edn_world_set_contact_hook(saves.other, sample_contact_hook, NULL);
}

void copy_across(void) {
    write_save(saves.world, &saves.save);
    load_save(saves.other, &saves.save);
    assert_worlds_same();
}

void drop_caches(const save_t *save) {
    saves.edited = *save;
    set_word(saves.edited.bytes, CACHE_EPOCH_AT, 0);
    update_save_checksum(saves.edited.bytes, saves.edited.size);
}

// The scene's last calls take effect, its stack sleeps on, and what touched does not enter again.
void check_next_steps(edn_world *world) {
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
