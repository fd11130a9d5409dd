// The layout of a save as docs/rollback.md gives it, and what a reader makes of a file that departs from it.
#include "save_fixture.h"

// ---- The header and the values

static void a_save_has_the_documented_header(void **state) {
    (void)state;
    const uint8_t *bytes = saves.save.bytes;
    assert_int_equal(crc32_of((const uint8_t *)"123456789", 9), 0xCBF43926); // the standard's check value
    assert_memory_equal(bytes, "EIDERSAV", 8);
    assert_int_equal(word_at(bytes, SIZE_AT), saves.save.size);
    assert_int_equal(word_at(bytes, DIMENSION_AT), DIM);
    assert_int_equal(word_at(bytes, saves.save.size - 4), crc32_of(bytes, saves.save.size - 4));
    memset(saves.edited.bytes, 0xAA, saves.save.size);
    assert_int_equal(edn_world_save_bytes(saves.world, NULL, 0), saves.save.size);
    assert_int_equal(edn_world_save_bytes(saves.world, saves.edited.bytes, saves.save.size - 1),
                     saves.save.size);
    assert_int_equal(saves.edited.bytes[saves.save.size - 1], 0xAA);
}

static void a_cut_off_or_damaged_save_leaves_the_world_as_it_was(void **state) {
    (void)state;
    const uint64_t before = world_fingerprint(saves.other);
    for (size_t size = 1; size < saves.save.size; size += size < 40 ? 1 : 97)
        assert_failed(edn_world_load_bytes(saves.other, saves.save.bytes, size), ED_ERROR_FORMAT, "cut off");
    for (size_t at = DIMENSION_AT; at < saves.save.size; at += 61) {
        saves.save.bytes[at] ^= 1U << at % 8;
        assert_failed(try_load_save(saves.other, &saves.save), ED_ERROR_FORMAT, "checksum");
        saves.save.bytes[at] ^= 1U << at % 8;
    }
    assert_failed(edn_world_load_bytes(saves.other, NULL, 0), ED_ERROR_FORMAT, "empty");
    assert_failed(edn_world_load_bytes(saves.other, NULL, 5), ED_ERROR_NULL, "bytes");
    assert_failed(edn_world_load_bytes(saves.other, "{\"bodies\": []}", 14), ED_ERROR_FORMAT,
                  "not one of Eider's");
    assert_failed(edn_world_load_bytes(saves.other, saves.save.bytes, saves.save.size + 1), ED_ERROR_FORMAT,
                  "too long");
    set_word(saves.save.bytes, VERSION_AT, 1000);
    update_save_checksum(saves.save.bytes, saves.save.size);
    assert_failed(try_load_save(saves.other, &saves.save), ED_ERROR_UNSUPPORTED, "format 1000");
    assert_int_equal(world_fingerprint(saves.other), before);
}

static void a_bad_value_is_named(void **state) {
    (void)state;
    const union {
        float value;
        uint32_t bits;
    } density = {7800};
    size_t at = 0;
    while (word_at(saves.save.bytes, at) != density.bits)
        ++at;
    saves.save.bytes[at + 3] ^= 0x80;
    update_save_checksum(saves.save.bytes, saves.save.size);
    assert_failed(try_load_save(saves.other, &saves.save), ED_ERROR_FORMAT,
                  "density of shape 7 on body 7 is -7800");
}

static void any_edit_with_a_mended_checksum_is_refused_or_harmless(void **state) {
    (void)state;
    random_t random = {1};
    int loads = 0;
    for (int trial = 0; trial < (is_thorough() ? 2000 : 100); ++trial) {
        const uint64_t before = edn_world_hash(saves.other);
        saves.edited = saves.save;
        saves.edited.bytes[SECTIONS_AT + random_below(&random, saves.save.size - SECTIONS_AT)] ^=
            1U << random_below(&random, 8);
        update_save_checksum(saves.edited.bytes, saves.edited.size);
        if (try_load_save(saves.other, &saves.edited) == ED_OK) {
            assert_world_valid(saves.other, &saves.log);
            edn_world_step(saves.other, STEP);
            ++loads;
        } else {
            assert_int_equal(saves.log.last.status, ED_ERROR_FORMAT);
            assert_int_equal(edn_world_hash(saves.other), before);
        }
    }
    assert_at_least(loads, 10);
}

// ---- Sections

static const char *const solver_caches[] = {"join", "boxs", "pair"};

static void assert_edit_refused(const char *words) {
    const uint64_t before = edn_world_hash(saves.other);
    assert_failed(try_load_save(saves.other, &saves.edited), ED_ERROR_FORMAT, words);
    assert_int_equal(edn_world_hash(saves.other), before);
}

static void assert_edit_changes_nothing(void) {
    load_save(saves.other, &saves.edited);
    assert_worlds_same();
}

static void sections_load_in_any_order(void **state) {
    (void)state;
    const int count = count_sections(&saves.save);
    random_t random = {3};
    for (int trial = 0; trial < 4; ++trial) {
        saves.edited = saves.save;
        for (int left = count; left > 0; --left) { // the first trial reverses them
            const int index = trial ? (int)random_below(&random, (uint32_t)left) : left - 1;
            const saved_section_t moved = nth_section(&saves.edited, index);
            append_section(&saves.edited, moved.tag, saves.edited.bytes + moved.start, moved.size);
            remove_section(&saves.edited, moved);
        }
        assert_int_equal(saves.edited.size, saves.save.size);
        assert_memory_not_equal(saves.edited.bytes, saves.save.bytes, saves.save.size);
        assert_edit_changes_nothing();
    }
}

static void an_unknown_cache_is_skipped(void **state) {
    (void)state;
    saves.edited = saves.save;
    append_section(&saves.edited, "pai9", "a later revision", 16);
    append_section(&saves.edited, "void", "", 0);
    assert_edit_changes_nothing();
}

static void unknown_state_is_refused(void **state) {
    (void)state;
    saves.edited = saves.save;
    append_section(&saves.edited, "ZZZZ", "", 0);
    assert_edit_refused("has a section ZZZZ");
    saves.edited = saves.save;
    append_section(&saves.edited, "\n\xFFZ\t", "", 0);
    assert_edit_refused("has a section ??Z?");
}

static void no_section_may_come_twice(void **state) {
    (void)state;
    for (int i = 0; i < count_sections(&saves.save); ++i) {
        const saved_section_t section = nth_section(&saves.save, i);
        char words[32];
        snprintf(words, sizeof words, "the section %s twice", section.tag);
        saves.edited = saves.save;
        append_section(&saves.edited, section.tag, saves.save.bytes + section.start, section.size);
        assert_edit_refused(words);
    }
}

static void a_save_needs_all_its_state_and_none_of_its_caches(void **state) {
    (void)state;
    int caches = 0;
    for (int i = 0; i < count_sections(&saves.save); ++i) {
        const saved_section_t section = nth_section(&saves.save, i);
        saves.edited = saves.save;
        remove_section(&saves.edited, section);
        if (section.is_cache) {
            load_save(saves.other, &saves.edited);
            save_scene_check(saves.other);
            check_next_steps(saves.other);
            assert_world_valid(saves.other, &saves.log);
            ++caches;
        } else {
            char words[32];
            snprintf(words, sizeof words, "missing the section %s", section.tag);
            assert_edit_refused(words);
        }
    }
    assert_at_least(caches, 5);
}

static void the_solvers_caches_are_read_together_or_not_at_all(void **state) {
    (void)state;
    saves.edited = saves.save;
    for (size_t i = 0; i < COUNT_OF(solver_caches); ++i)
        remove_section(&saves.edited, find_section(&saves.edited, solver_caches[i]));
    load_save(saves.other, &saves.edited);
    const uint64_t without_all = edn_world_hash(saves.other);
    assert_int_not_equal(without_all, edn_world_hash(saves.world));
    for (size_t i = 0; i < COUNT_OF(solver_caches); ++i) {
        saves.edited = saves.save;
        remove_section(&saves.edited, find_section(&saves.edited, solver_caches[i]));
        load_save(saves.other, &saves.edited);
        assert_int_equal(edn_world_hash(saves.other), without_all);
    }
}

// The section moves to the end of the file, with the byte that followed it.
static void lengthen_section(const char *tag) {
    const saved_section_t section = find_section(&saves.save, tag);
    saves.edited = saves.save;
    remove_section(&saves.edited, section);
    append_section(&saves.edited, tag, saves.save.bytes + section.start, section.size + 1);
}

static void a_faulty_cache_is_dropped_but_faulty_state_is_refused(void **state) {
    (void)state;
    lengthen_section("GRAB");
    assert_edit_refused("GRAB is followed by bytes that belong to nothing");
    drop_caches(&saves.save);
    load_save(saves.other, &saves.edited);
    const uint64_t without_caches = edn_world_hash(saves.other);
    copy_across();
    lengthen_section("pair");
    load_save(saves.other, &saves.edited);
    assert_int_equal(edn_world_hash(saves.other), without_caches);
}

static void a_section_cannot_run_past_the_end_of_the_file(void **state) {
    (void)state;
    saves.edited = saves.save;
    set_word(saves.edited.bytes, SECTIONS_AT + 4, UINT32_MAX);
    update_save_checksum(saves.edited.bytes, saves.edited.size);
    assert_edit_refused("has a section that runs past its end");
}

int test_save_format(void) {
    const struct CMUnitTest tests[] = {
        save_test(a_save_has_the_documented_header),
        save_test(a_cut_off_or_damaged_save_leaves_the_world_as_it_was),
        save_test(a_bad_value_is_named),
        save_test(any_edit_with_a_mended_checksum_is_refused_or_harmless),
        save_test(sections_load_in_any_order),
        save_test(an_unknown_cache_is_skipped),
        save_test(unknown_state_is_refused),
        save_test(no_section_may_come_twice),
        save_test(a_save_needs_all_its_state_and_none_of_its_caches),
        save_test(the_solvers_caches_are_read_together_or_not_at_all),
        save_test(a_faulty_cache_is_dropped_but_faulty_state_is_refused),
        save_test(a_section_cannot_run_past_the_end_of_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
