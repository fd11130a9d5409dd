// The cmocka fixture of the tests of saves: a world with one of everything, its save, and a world to load
// into.
#pragma once

#include "support/digest.h"
#include "support/save_editor.h"
#include "support/scenes/save_scene.h"

// The two worlds differ in all that must not matter: allocator, instruction set and threads.
typedef struct save_fixture {
    test_heap_t heaps[2];
    error_log_t log;
    edn_world *world, *other; // the first is save_scene_create's
    save_t save, edited;      // the first is of `world`
} save_fixture_t;

extern save_fixture_t saves;

int save_fixture_open(void **state);
int save_fixture_close(void **state);
#define save_test(name) cmocka_unit_test_setup_teardown(name, save_fixture_open, save_fixture_close)

// A quick run samples where a thorough one, with EIDER_THOROUGH in the environment, tries everything.
bool is_thorough(void);

// The first two fail the test if the call fails.
void write_save(const edn_world *world, save_t *save);
void load_save(edn_world *world, const save_t *save);
ed_status try_load_save(edn_world *world, const save_t *save);

// Checks a call's status, and that the last error's message has these words.
void assert_failed(ed_status status, ed_status expected, const char *words);

// Compares the two worlds, and checks that their hashes agree with the result.
edn_difference compare_worlds(void);
void assert_worlds_same(void);

// Replaces `world` with an empty one.
void empty_first_world(void);

// Saves `world`, loads the save into `other`, and checks that the two are the same.
void copy_across(void);

// Copies a save to `edited`, with a cache epoch that makes a reader ignore its caches.
void drop_caches(const save_t *save);

// Steps a world that has loaded a save of save_scene_create's, with its caches or without, and checks the
// outcome.
void check_next_steps(edn_world *world);
