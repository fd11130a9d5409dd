// The API fuzzer's operations on snapshots, saves and comparisons. None changes the state, since each
// restores what is there.
#include "support/api_fuzzer/operations.h"

#include <stdio.h>
#include <stdlib.h>

static op_result_t outcome_of(ed_status status) {
    return status == ED_OK ? OP_READ : OP_REFUSED;
}

// Checks that a call with good arguments has succeeded, or has run out of memory.
static op_result_t must_work(ed_status status) {
    if (status != ED_ERROR_OUT_OF_MEMORY) assert_int_equal(status, ED_OK);
    return outcome_of(status);
}

static op_result_t restore_snapshot(api_fuzzer_t *fuzzer, edn_body body) {
    (void)body;
    edn_snapshot *snapshot = edn_snapshot_create(fuzzer->world);
    if (!snapshot) return OP_REFUSED;
    ed_status status = edn_snapshot_update(fuzzer->world, some_pointer(fuzzer, snapshot));
    if (status == ED_OK) status = edn_world_restore(fuzzer->world, some_pointer(fuzzer, snapshot));
    edn_snapshot_destroy(snapshot);
    return outcome_of(status);
}

// Returns a save that the caller frees, or null when out of memory.
static uint8_t *save_bytes(const api_fuzzer_t *fuzzer, size_t *size) {
    *size = edn_world_save_bytes(fuzzer->world, NULL, 0);
    uint8_t *bytes = *size ? malloc(*size) : NULL;
    if (bytes && edn_world_save_bytes(fuzzer->world, bytes, *size) == *size) return bytes;
    free(bytes);
    return NULL;
}

static op_result_t load_damaged(api_fuzzer_t *fuzzer, uint8_t *bytes, size_t size) {
    const size_t at = below(fuzzer, size);
    if (one_in(fuzzer, 2)) {
        size = at;
    } else {
        bytes[at] ^= 1 + below(fuzzer, UINT8_MAX);
    }
    assert_int_not_equal(edn_world_load_bytes(fuzzer->world, bytes, size), ED_OK);
    return OP_REFUSED;
}

static op_result_t load_bytes(api_fuzzer_t *fuzzer, edn_body body) {
    (void)body;
    size_t size = 0;
    uint8_t *bytes = save_bytes(fuzzer, &size);
    if (!bytes) return OP_REFUSED;
    const op_result_t result = injects_fault(fuzzer)
                                   ? load_damaged(fuzzer, bytes, size)
                                   : must_work(edn_world_load_bytes(fuzzer->world, bytes, size));
    free(bytes);
    return result;
}

static op_result_t load_file(api_fuzzer_t *fuzzer, edn_body body) {
    if (!fuzzer->path) return load_bytes(fuzzer, body);
    if (injects_fault(fuzzer))
        return outcome_of(edn_world_load_file(fuzzer->world, one_in(fuzzer, 2) ? NULL : ""));
    if (must_work(edn_world_save_file(fuzzer->world, fuzzer->path)) == OP_REFUSED) return OP_REFUSED;
    const ed_status status = edn_world_load_file(fuzzer->world, fuzzer->path);
    assert_int_equal(remove(fuzzer->path), 0);
    return must_work(status);
}

static ed_status compare_with(api_fuzzer_t *fuzzer, edn_world *twin, edn_body body) {
    size_t size = 0;
    uint8_t *bytes = save_bytes(fuzzer, &size);
    ed_status status = bytes ? edn_world_load_bytes(twin, bytes, size) : ED_ERROR_OUT_OF_MEMORY;
    free(bytes);
    if (status != ED_OK) return status;
    const bool differs = one_in(fuzzer, 2) && edn_body_set_user_data(twin, body, UINT64_MAX) == ED_OK;
    edn_difference difference;
    status = edn_world_compare(fuzzer->world, twin, &difference);
    if (status != ED_OK) return status;
    if (difference.found != differs) fail_msg("a loaded world differs: %s", difference.text);
    assert_int_equal(difference.body.id, differs ? body.id : 0);
    assert_int_equal(edn_world_hash(twin) != edn_world_hash(fuzzer->world), differs);
    return ED_OK;
}

static op_result_t compare_with_twin(api_fuzzer_t *fuzzer, edn_body body) {
    edn_world_def def;
    edn_world_def_init(&def);
    edn_world_get_def(fuzzer->world, &def);
    def.thread_count = (int)(1 + some_choice(fuzzer, 1));
    def.sleep_speed = some_amount(fuzzer, 0.05F, 0, ED_MAX_SPEED);
    edn_world *twin = edn_world_create(&def, &fuzzer->error);
    const op_result_t result = twin ? must_work(compare_with(fuzzer, twin, body)) : OP_REFUSED;
    edn_world_destroy(twin);
    return result;
}

op_result_t fuzz_saves(api_fuzzer_t *fuzzer, edn_body body) {
    DO_ONE_OF(fuzzer, body, restore_snapshot, restore_snapshot, restore_snapshot, restore_snapshot,
              load_bytes, load_file, compare_with_twin);
}
