// Snapshots, saves and comparisons. None of these tricks changes the state, since each restores what is
// there.
#include "support/monkey/tricks.h"

#include <stdio.h>
#include <stdlib.h>

static deed_t outcome_of(ed_status status) {
    return status == ED_OK ? DEED_LOOKED : DEED_REFUSED;
}

// For a call with good arguments.
static deed_t must_work(ed_status status) {
    if (status != ED_ERROR_OUT_OF_MEMORY) assert_int_equal(status, ED_OK);
    return outcome_of(status);
}

static deed_t restore_snapshot(monkey_t *monkey, edn_body body) {
    (void)body;
    edn_snapshot *snapshot = edn_snapshot_create(monkey->world);
    if (!snapshot) return DEED_REFUSED;
    ed_status status = edn_snapshot_update(monkey->world, some_pointer(monkey, snapshot));
    if (status == ED_OK) status = edn_world_restore(monkey->world, some_pointer(monkey, snapshot));
    edn_snapshot_destroy(snapshot);
    return outcome_of(status);
}

// Null when out of memory. The caller frees it.
static uint8_t *save_bytes(const monkey_t *monkey, size_t *size) {
    *size = edn_world_save_bytes(monkey->world, NULL, 0);
    uint8_t *bytes = *size ? malloc(*size) : NULL;
    if (bytes && edn_world_save_bytes(monkey->world, bytes, *size) == *size) return bytes;
    free(bytes);
    return NULL;
}

static deed_t load_damaged(monkey_t *monkey, uint8_t *bytes, size_t size) {
    const size_t at = below(monkey, size);
    if (one_in(monkey, 2)) {
        size = at;
    } else {
        bytes[at] ^= 1 + below(monkey, UINT8_MAX);
    }
    assert_int_not_equal(edn_world_load_bytes(monkey->world, bytes, size), ED_OK);
    return DEED_REFUSED;
}

static deed_t load_bytes(monkey_t *monkey, edn_body body) {
    (void)body;
    size_t size = 0;
    uint8_t *bytes = save_bytes(monkey, &size);
    if (!bytes) return DEED_REFUSED;
    const deed_t deed = slips(monkey) ? load_damaged(monkey, bytes, size)
                                      : must_work(edn_world_load_bytes(monkey->world, bytes, size));
    free(bytes);
    return deed;
}

static deed_t load_file(monkey_t *monkey, edn_body body) {
    if (!monkey->path) return load_bytes(monkey, body);
    if (slips(monkey)) return outcome_of(edn_world_load_file(monkey->world, one_in(monkey, 2) ? NULL : ""));
    if (must_work(edn_world_save_file(monkey->world, monkey->path)) == DEED_REFUSED) return DEED_REFUSED;
    const ed_status status = edn_world_load_file(monkey->world, monkey->path);
    assert_int_equal(remove(monkey->path), 0);
    return must_work(status);
}

static ed_status compare_with(monkey_t *monkey, edn_world *twin, edn_body body) {
    size_t size = 0;
    uint8_t *bytes = save_bytes(monkey, &size);
    ed_status status = bytes ? edn_world_load_bytes(twin, bytes, size) : ED_ERROR_OUT_OF_MEMORY;
    free(bytes);
    if (status != ED_OK) return status;
    const bool differs = one_in(monkey, 2) && edn_body_set_user_data(twin, body, UINT64_MAX) == ED_OK;
    edn_difference difference;
    status = edn_world_compare(monkey->world, twin, &difference);
    if (status != ED_OK) return status;
    if (difference.found != differs) fail_msg("a loaded world differs: %s", difference.text);
    assert_int_equal(difference.body.id, differs ? body.id : 0);
    assert_int_equal(edn_world_hash(twin) != edn_world_hash(monkey->world), differs);
    return ED_OK;
}

static deed_t compare_with_twin(monkey_t *monkey, edn_body body) {
    edn_world_def def;
    edn_world_def_init(&def);
    edn_world_get_def(monkey->world, &def);
    def.thread_count = (int)(1 + some_choice(monkey, 1));
    def.sleep_speed = some_amount(monkey, 0.05F, 0, ED_MAX_SPEED);
    edn_world *twin = edn_world_create(&def, &monkey->error);
    const deed_t deed = twin ? must_work(compare_with(monkey, twin, body)) : DEED_REFUSED;
    edn_world_destroy(twin);
    return deed;
}

deed_t monkey_use_saves(monkey_t *monkey, edn_body body) {
    DO_ONE_OF(monkey, body, restore_snapshot, restore_snapshot, restore_snapshot, restore_snapshot,
              load_bytes, load_file, compare_with_twin);
}
