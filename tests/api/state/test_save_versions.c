// The saves in tests/fixtures: every one opens, and every layout that the engine has written has one.
//
// A version's first fixture is version_1_3d.eider, say. Those with later caches are version_1_rev2_3d.eider
// and so on. To write one, run `api_state_3d test_save_versions PATH`. A fixture that has been released is
// never changed.
#include "fields/field.h"
#include "save_fixture.h"
#include "support/runner.h"
#include "world/world.h"

typedef struct fixture_path {
    char text[sizeof FIXTURES + 64];
} fixture_path_t;

static fixture_path_t fixture_path(uint32_t version, int revision, int dimension) {
    char suffix[16] = "";
    if (revision > 1) snprintf(suffix, sizeof suffix, "_rev%d", revision);
    fixture_path_t path;
    snprintf(path.text, sizeof path.text, FIXTURES "/version_%u%s_%dd.eider", version, suffix, dimension);
    return path;
}

static save_t fixture;

// Reads into `fixture`. Returns false if there is no such file.
static bool read_fixture(uint32_t version, int revision) {
    if (!read_save(fixture_path(version, revision, DIM).text, &fixture)) return false;
    assert_int_equal(word_at(fixture.bytes, VERSION_AT), version);
    return true;
}

static void fail_for_lack_of(uint32_t version, int revision) {
    fail_msg("a fixture is missing; write it with: api_state_%dd test_save_versions %s", DIM,
             fixture_path(version, revision, DIM).text);
}

static uint32_t current_version(void) {
    return word_at(saves.save.bytes, VERSION_AT);
}

static bool table_grew_in(const field_table_t *table, uint32_t version) {
    FOR_EACH_FIELD(field, table) {
        if (field->flags & FIELD_NO_SAVE) continue;
        if (field->since == version || (field->record && table_grew_in(field->record(), version)))
            return true;
    }
    return false;
}

// A version that only added to the other dimension is one that this dimension has never written.
static bool is_version_of_this_dimension(uint32_t version) {
    for (uint32_t i = 0; i < saves.world->sections.count; ++i) {
        const section_format_t *format = &saves.world->sections.data[i]->format;
        if (format->since == version || format->extended == version) return true;
        for (size_t k = 0; format->tables && format->tables[k]; ++k)
            if (table_grew_in(format->tables[k](), version)) return true;
    }
    return false;
}

static void check_opens(const save_t *save) {
    load_save(saves.other, save);
    save_scene_check(saves.other);
    check_next_steps(saves.other);
    assert_world_valid(saves.other, &saves.log);
}

static void every_version_has_a_fixture_that_opens_with_its_caches_and_without(void **state) {
    (void)state;
    for (uint32_t version = 1; version <= current_version(); ++version) {
        int revision = 1;
        for (; read_fixture(version, revision); ++revision) {
            check_opens(&fixture);
            drop_caches(&fixture);
            check_opens(&saves.edited);
        }
        if (revision == 1 && is_version_of_this_dimension(version)) fail_for_lack_of(version, 1);
    }
}

static bool have_same_caches(const save_t *a, const save_t *b) {
    bool are_same = word_at(a->bytes, CACHE_EPOCH_AT) == word_at(b->bytes, CACHE_EPOCH_AT) &&
                    count_sections(a) == count_sections(b);
    for (int i = 0; are_same && i < count_sections(a); ++i)
        are_same = strcmp(nth_section(a, i).tag, nth_section(b, i).tag) == 0;
    return are_same;
}

// `again` is the save of a world that has loaded `fixture`.
static void assert_same_sections(const save_t *again, bool with_caches) {
    for (int i = 0; i < count_sections(again); ++i) {
        const saved_section_t written = nth_section(again, i);
        if (written.is_cache && !with_caches) continue;
        const saved_section_t kept = find_section(&fixture, written.tag);
        if (kept.size == written.size &&
            !memcmp(fixture.bytes + kept.start, again->bytes + written.start, kept.size))
            continue;
        if (!written.is_cache) fail_msg("section %s has changed, and so needs a new version", written.tag);
        fail_msg("a cache has changed, and so needs a new tag: %s, or one whose fault made the reader drop "
                 "them all",
                 written.tag);
    }
}

static void the_layout_changes_only_with_the_version_or_a_caches_tag(void **state) {
    (void)state;
    bool has_current_layout = false;
    int revision = 1;
    for (; read_fixture(current_version(), revision); ++revision) {
        load_save(saves.other, &fixture);
        write_save(saves.other, &saves.edited);
        const bool is_current = have_same_caches(&fixture, &saves.edited);
        assert_same_sections(&saves.edited, is_current);
        has_current_layout |= is_current;
    }
    if (!has_current_layout) fail_for_lack_of(current_version(), revision);
}

static void the_released_fixtures_are_unchanged(void **state) {
    (void)state;
    static const uint32_t checksums[] = {[2] = 0x880F7E16, [3] = 0x59066693};
    assert_true(read_fixture(1, 1));
    assert_int_equal(crc32_of(fixture.bytes, fixture.size - 4), checksums[DIM]);
}

static void a_save_of_the_other_dimension_is_refused(void **state) {
    (void)state;
    const int other = 5 - DIM;
    const uint64_t before = world_fingerprint(saves.other);
    char words[32];
    snprintf(words, sizeof words, "of a %dD world", other);
    assert_failed(edn_world_load_file(saves.other, fixture_path(1, 1, other).text), ED_ERROR_FORMAT, words);
    assert_int_equal(world_fingerprint(saves.other), before);
}

static int write_fixture(const char *path) {
    save_fixture_open(NULL);
    const ed_status status = edn_world_save_file(saves.world, path);
    if (status != ED_OK) fprintf(stderr, "%s\n", saves.log.last.message);
    save_fixture_close(NULL);
    return status != ED_OK;
}

int test_save_versions(void) {
    if (test_argument) return write_fixture(test_argument);
    const struct CMUnitTest tests[] = {
        save_test(every_version_has_a_fixture_that_opens_with_its_caches_and_without),
        save_test(the_layout_changes_only_with_the_version_or_a_caches_tag),
        save_test(the_released_fixtures_are_unchanged),
        save_test(a_save_of_the_other_dimension_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
