// Finding a desync: comparisons and hashes.
#include "save_fixture.h"

static void expect_difference(const char *body, const char *field, const char *words) {
    const edn_difference difference = compare_worlds();
    assert_true(difference.found);
    assert_string_equal(difference.field, field);
    assert_int_equal(difference.body.id, body ? save_scene_body(saves.world, body).id : 0);
    if (!strstr(difference.text, words)) fail_msg("\"%s\" lacks \"%s\"", difference.text, words);
    load_save(saves.other, &saves.save);
}

static void a_comparison_names_the_first_body_and_field(void **state) {
    (void)state;
    copy_across();
    edn_world *other = saves.other;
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
    expect_difference("hero", "character.desired_velocity", "in part 0");
    edn_world_set_water_time(other, 0);
    expect_difference(NULL, "world.water_time", "and 0 in the other");
    edn_world_set_sub_steps(other, 4);
    expect_difference(NULL, "world.sub_steps", "is 5 in one world");
    drop_caches(&saves.save);
    load_save(other, &saves.edited);
    assert_true(compare_worlds().found);
    assert_int_equal(edn_world_compare(saves.world, NULL, &(edn_difference){0}), ED_ERROR_NULL);
}

static void the_hash_covers_all_that_a_save_has(void **state) {
    (void)state;
    const uint64_t hash = edn_world_hash(saves.world);
    static save_t again;
    int changes = 0;
    for (size_t at = SECTIONS_AT; at < saves.save.size - 4; at += 149) {
        saves.edited = saves.save;
        saves.edited.bytes[at] ^= 1;
        update_save_checksum(saves.edited.bytes, saves.edited.size);
        if (try_load_save(saves.other, &saves.edited) != ED_OK) continue;
        write_save(saves.other, &again);
        const bool differs =
            again.size != saves.save.size || memcmp(again.bytes, saves.save.bytes, again.size) != 0;
        assert_int_equal(edn_world_hash(saves.other) != hash, differs);
        changes += differs;
    }
    assert_at_least(changes, 30);
}

int test_world_compare(void) {
    const struct CMUnitTest tests[] = {
        save_test(a_comparison_names_the_first_body_and_field),
        save_test(the_hash_covers_all_that_a_save_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
