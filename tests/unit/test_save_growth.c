// The save format grows. Test features stand for those of a later release: a lamp, whose section gains
// fields, and ropes, which are new.
#include "features/features.h"
#include "state/fields.h"
#include "state/lifetime.h"
#include "support/digest.h"
#include "support/save_editor.h"
#include "support/scenes/save_scene.h"

#include <stdlib.h>

// These are later than any version of the engine's own.
enum { NEXT = 100, AFTER_NEXT };

// ---- The lamp

typedef struct lamp_def {
    float power, hue, range;
} lamp_def_t;

typedef struct lamp {
    lamp_def_t def;
    uint32_t flashes; // no table has it
} lamp_t;

#define OLD_LAMP_FIELDS(FIELD) FIELD(power, FLOAT, 40, 0, 100, 1) FIELD(range, FLOAT, 5, 0, 10, 1)
#define NEW_LAMP_FIELDS(FIELD)                                                                               \
    FIELD(power, FLOAT, 40, 0, 100, 1) FIELD(hue, FLOAT, 0.25F, 0, 1, NEXT) FIELD(range, FLOAT, 5, 0, 10, 1)

RECORD(old_lamp, lamp_def_t, OLD_LAMP_FIELDS)
RECORD(new_lamp, lamp_def_t, NEW_LAMP_FIELDS)

// The test feature is the world's last.
static void *test_state(const world_t *world) {
    return world->features.data[world->features.count - 1].context;
}

static void install_lamp(void *context, world_t *world) {
    REGISTER_BLOCK(&world->state, *(lamp_t *)context);
}

static void serialize_old_lamp(stream_t *stream, world_t *world) {
    serialize_fields(stream, old_lamp_fields(), &((lamp_t *)test_state(world))->def);
}

static void serialize_new_lamp(stream_t *stream, world_t *world) {
    serialize_fields(stream, new_lamp_fields(), &((lamp_t *)test_state(world))->def);
}

static void serialize_newest_lamp(stream_t *stream, world_t *world) {
    lamp_t *lamp = test_state(world);
    if (stream_has_field(stream, "flashes", AFTER_NEXT))
        SERIALIZE_WORD(stream, "flashes", lamp->flashes, UINT32_MAX);
    serialize_new_lamp(stream, world);
}

#define LAMP_FEATURE(serializer, ...)                                                                        \
    {                                                                                                        \
        .size = sizeof(lamp_t), .install = install_lamp, .sections = (const section_t[]) {                   \
            {{"LAMP", SECTION_STATE, .since = 1, __VA_ARGS__}, serializer}, {                                \
                .serialize = NULL                                                                            \
            }                                                                                                \
        }                                                                                                    \
    }

static const feature_t old_lamp = LAMP_FEATURE(serialize_old_lamp, SECTION_TABLES(old_lamp_fields));
static const feature_t new_lamp = LAMP_FEATURE(serialize_new_lamp, SECTION_TABLES(new_lamp_fields));
static const feature_t newest_lamp =
    LAMP_FEATURE(serialize_newest_lamp, .extended = AFTER_NEXT, SECTION_TABLES(new_lamp_fields));

// These two forget to tell their section of a new field.
static const feature_t unlisted_lamp = LAMP_FEATURE(serialize_new_lamp, .tables = NULL);
static const feature_t unextended_lamp = LAMP_FEATURE(serialize_newest_lamp, SECTION_TABLES(new_lamp_fields));

// ---- Ropes, which have handles and a cache

#define DEFAULT_SLACK 0.5F

typedef struct ropes {
    pool_t pool;
    struct {
        float slack, tension;
    } all;
} ropes_t;

static void install_ropes(void *context, world_t *world) {
    ropes_t *ropes = context;
    ropes->all.slack = DEFAULT_SLACK;
    registry_add_pool(&world->state, &ropes->pool);
    REGISTER_BLOCK(&world->state, ropes->all);
}

static pool_t *rope_pool(void *context) {
    return &((ropes_t *)context)->pool;
}

static uint32_t add_rope(world_t *world) {
    pool_t *pool = rope_pool(test_state(world));
    assert_true(pool_reserve(&world->heap, pool));
    return pool_take(pool);
}

static void serialize_ropes(stream_t *stream, world_t *world) {
    ropes_t *ropes = test_state(world);
    SERIALIZE_FLOATS(stream, "slack", ropes->all.slack, FROM_TO(0, 1));
    FOR_EACH_SLOT(slot, stream, "rope", &ropes->pool, 0) {
        if (!stream_reads(stream)) continue;
        add_rope(world);
        slot_restore(&ropes->pool, slot);
    }
}

static void serialize_rope_cache(stream_t *stream, world_t *world) {
    SERIALIZE_FLOATS(stream, "tension", ((ropes_t *)test_state(world))->all.tension, FINITE);
}

static const section_t rope_sections[] = {
    {{"ROPE", SECTION_STATE, .since = NEXT}, serialize_ropes},
    {{"rope", SECTION_CACHE, .since = NEXT}, serialize_rope_cache},
    {.serialize = NULL},
};

static const feature_t rope_feature = {.size = sizeof(ropes_t),
                                       .install = install_ropes,
                                       .sections = rope_sections,
                                       .pool = rope_pool,
                                       .pool_name = "ropes"};

// ---- The fixture

enum { MOST_WORLDS = 4 };

static struct {
    test_heap_t heap;
    error_log_t log;
    const feature_t **lists[MOST_WORLDS];
    world_t *worlds[MOST_WORLDS];
    int count;
    save_t save, again;
} growth;

// Creates a world with the standard features and, unless it is null, one more.
static world_t *open_world(const feature_t *extra) {
    size_t count = 0;
    while (all_features[count])
        ++count;
    const feature_t **list = calloc(count + 2, sizeof(const feature_t *));
    assert_non_null(list);
    memcpy(list, all_features, count * sizeof(const feature_t *));
    list[count] = extra;
    const edn_world_def def = make_world_def(&growth.heap, &growth.log);
    assert_at_most(growth.count + 1, MOST_WORLDS);
    growth.lists[growth.count] = list;
    return growth.worlds[growth.count++] = world_create(&def, list);
}

static int close_worlds(void **state) {
    (void)state;
    while (growth.count) {
        edn_world_destroy(growth.worlds[--growth.count]);
        free(growth.lists[growth.count]);
    }
    return growth.heap.bytes_held != 0;
}

// Saves into `save`, and returns the file's version.
static uint32_t save_into(const world_t *world, save_t *save) {
    save->size = edn_world_save_bytes(world, save->bytes, sizeof save->bytes);
    assert_between(save->size, 1, sizeof save->bytes);
    return word_at(save->bytes, VERSION_AT);
}

static void load(world_t *world) {
    if (edn_world_load_bytes(world, growth.save.bytes, growth.save.size) != ED_OK)
        fail_msg("%s", growth.log.last.message);
}

static void assert_last_error(ed_status status, const char *words) {
    assert_int_equal(growth.log.last.status, status);
    if (!strstr(growth.log.last.message, words))
        fail_msg("\"%s\" lacks \"%s\"", growth.log.last.message, words);
}

static void assert_load_refused(world_t *world, ed_status status, const char *words) {
    const uint64_t hash = edn_world_hash(world);
    const uint64_t fingerprint = world_fingerprint(world);
    assert_int_equal(edn_world_load_bytes(world, growth.save.bytes, growth.save.size), status);
    assert_last_error(status, words);
    assert_int_equal(edn_world_hash(world), hash);
    assert_int_equal(world_fingerprint(world), fingerprint);
}

static void assert_round_trip(const world_t *from, world_t *to, uint32_t version) {
    assert_int_equal(save_into(from, &growth.save), version);
    load(to);
    assert_int_equal(edn_world_hash(to), edn_world_hash(from));
    save_into(to, &growth.again);
    assert_int_equal(growth.again.size, growth.save.size);
    assert_memory_equal(growth.again.bytes, growth.save.bytes, growth.save.size);
}

// Makes `save` the standard engine's save of the scene with one of everything.
static void save_the_scene(void) {
    edn_world *scene = save_scene_create(make_world_def(&growth.heap, &growth.log));
    save_into(scene, &growth.save);
    edn_world_destroy(scene);
}

// ---- A new feature

static void a_released_save_gives_a_new_feature_its_defaults(void **state) {
    (void)state;
    world_t *world = open_world(&rope_feature);
    ropes_t *ropes = test_state(world);
    add_rope(world);
    ropes->all.slack = 1;
    assert_true(read_save(FIXTURES "/version_1_" DIM_EXPANDED_STRING(ED_DIM) "d.eider", &growth.save));
    load(world);
    save_scene_check(world);
    assert_near(ropes->all.slack, DEFAULT_SLACK, 0);
    assert_int_equal(ropes->pool.slots.count, 0);
    assert_int_equal(edn_world_step(world, STEP), ED_OK);
}

// The old file's list of free slots has no entry for the new pool.
static void an_older_save_keeps_its_caches(void **state) {
    (void)state;
    world_t *world = open_world(&rope_feature);
    save_the_scene();
    load(world);
    save_into(world, &growth.again);
    assert_int_equal(count_sections(&growth.again), count_sections(&growth.save) + 2);
    for (int i = 0; i < count_sections(&growth.save); ++i) {
        const saved_section_t old = nth_section(&growth.save, i);
        const saved_section_t again = find_section(&growth.again, old.tag);
        assert_int_equal(again.size, old.size);
        assert_memory_equal(growth.again.bytes + again.start, growth.save.bytes + old.start, old.size);
    }
}

static void a_new_features_state_cache_and_free_list_are_saved(void **state) {
    (void)state;
    world_t *world = open_world(&rope_feature);
    world_t *other = open_world(&rope_feature);
    save_the_scene();
    load(world);
    ropes_t *ropes = test_state(world);
    ropes->all.slack = 0.75F;
    ropes->all.tension = 9;
    for (int i = 0; i < 4; ++i)
        add_rope(world);
    pool_give(&ropes->pool, 0);
    pool_give(&ropes->pool, 2);
    assert_round_trip(world, other, NEXT);
    const ropes_t *loaded = test_state(other);
    assert_true(loaded->all.slack == 0.75F && loaded->all.tension == 9);
    assert_int_equal(add_rope(other), 2);

    remove_section(&growth.save, find_section(&growth.save, "rope"));
    remove_section(&growth.save, find_section(&growth.save, "free"));
    load(other);
    assert_true(loaded->all.slack == 0.75F && loaded->all.tension == 0);
    assert_int_equal(add_rope(other), 0);
    remove_section(&growth.save, find_section(&growth.save, "ROPE"));
    assert_load_refused(other, ED_ERROR_FORMAT, "missing the section ROPE");
}

static void an_older_engine_refuses_a_newer_save_and_says_why(void **state) {
    (void)state;
    world_t *standard = open_world(NULL);
    world_t *grown = open_world(&rope_feature);
    save_the_scene();
    load(standard);
    save_into(grown, &growth.save);
    assert_load_refused(standard, ED_ERROR_UNSUPPORTED,
                        "has format 100, but this version of Eider reads 1 to");

    // A file that understates its version does not lose the section in silence.
    set_word(growth.save.bytes, VERSION_AT, standard->save_version);
    update_save_checksum(growth.save.bytes, growth.save.size);
    assert_load_refused(standard, ED_ERROR_FORMAT, "has a section ROPE, which format");
    assert_load_refused(grown, ED_ERROR_FORMAT, "has a section ROPE, which format");
}

// ---- A new field

static lamp_t *set_lamp(world_t *world, lamp_t value) {
    lamp_t *lamp = test_state(world);
    *lamp = value;
    return lamp;
}

static void a_new_row_takes_its_default_from_an_older_save(void **state) {
    (void)state;
    world_t *old = open_world(&old_lamp);
    world_t *world = open_world(&new_lamp);
    world_t *other = open_world(&new_lamp);
    set_lamp(old, (lamp_t){.def = {.power = 60, .range = 7}});
    lamp_t *lamp = set_lamp(world, (lamp_t){.def = {1, 1, 1}});
    assert_at_most(save_into(old, &growth.save), NEXT - 1);
    load(world);
    assert_memory_equal(&lamp->def, (&(lamp_def_t){60, 0.25F, 7}), sizeof lamp->def);

    lamp->def.hue = 0.5F;
    assert_round_trip(world, other, NEXT);
    assert_memory_equal(test_state(other), lamp, sizeof *lamp);
    assert_load_refused(old, ED_ERROR_UNSUPPORTED, "has format 100");
}

static void so_does_a_field_outside_the_tables(void **state) {
    (void)state;
    world_t *older[2] = {open_world(&old_lamp), open_world(&new_lamp)};
    world_t *world = open_world(&newest_lamp);
    world_t *other = open_world(&newest_lamp);
    for (int i = 0; i < 2; ++i) {
        set_lamp(older[i], (lamp_t){.def = {60, 1, 7}});
        const lamp_t *lamp = set_lamp(world, (lamp_t){.flashes = 8});
        save_into(older[i], &growth.save);
        load(world);
        assert_memory_equal(lamp, (&(lamp_t){.def = {60, i ? 1 : 0.25F, 7}}), sizeof *lamp);
    }
    set_lamp(world, (lamp_t){.flashes = 8});
    assert_round_trip(world, other, AFTER_NEXT);
    assert_int_equal(((lamp_t *)test_state(other))->flashes, 8);
}

static void a_field_that_its_section_does_not_declare_fails_the_save(void **state) {
    (void)state;
    assert_int_equal(edn_world_save_bytes(open_world(&unlisted_lamp), NULL, 0), 0);
    assert_last_error(ED_ERROR_UNSUPPORTED, "hue of LAMP is of format 100");
    assert_int_equal(edn_world_save_bytes(open_world(&unextended_lamp), NULL, 0), 0);
    assert_last_error(ED_ERROR_UNSUPPORTED, "flashes of LAMP is of format 101");
}

int test_save_growth(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_released_save_gives_a_new_feature_its_defaults, close_worlds),
        cmocka_unit_test_teardown(an_older_save_keeps_its_caches, close_worlds),
        cmocka_unit_test_teardown(a_new_features_state_cache_and_free_list_are_saved, close_worlds),
        cmocka_unit_test_teardown(an_older_engine_refuses_a_newer_save_and_says_why, close_worlds),
        cmocka_unit_test_teardown(a_new_row_takes_its_default_from_an_older_save, close_worlds),
        cmocka_unit_test_teardown(so_does_a_field_outside_the_tables, close_worlds),
        cmocka_unit_test_teardown(a_field_that_its_section_does_not_declare_fails_the_save, close_worlds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
