#include "support/api_fuzzer/fuzzer.h"

#include "support/api_fuzzer/operations.h"

static op_result_t do_any_operation(api_fuzzer_t *fuzzer, edn_body body) {
    DO_ONE_OF(fuzzer, body, fuzzer_step, fuzzer_step, fuzzer_step, fuzzer_step, fuzzer_step, fuzz_bodies,
              fuzz_bodies, fuzz_bodies, fuzz_bodies, fuzz_bodies, fuzz_shapes, fuzz_shapes, fuzz_shapes,
              fuzz_shapes, fuzz_shapes, fuzz_shapes, fuzz_joints, fuzz_joints, fuzz_couplings, fuzz_gameplay,
              fuzz_gameplay, fuzz_gameplay, fuzz_characters, fuzz_ragdolls, fuzz_water, fuzz_water,
              fuzz_queries, fuzz_queries, fuzz_world, fuzz_specific, fuzz_specific, fuzz_helpers, fuzz_saves);
}

bool fuzzer_act(api_fuzzer_t *fuzzer) {
    static const uint32_t odds[] = {0, 0, 0, 0, 3, 12};
    fuzzer->error.status = ED_OK;
    fuzzer->fault_odds = fuzzer->careless ? odds[below(fuzzer, COUNT_OF(odds))] : 0;
    const edn_body body = some_body(fuzzer);
    const bool is_lonely = edn_world_get_bodies(fuzzer->world, NULL, 0) < 4;
    fuzzer->result = (is_lonely ? fuzzer_create_body : do_any_operation)(fuzzer, body);
    see_whole(fuzzer, fuzzer->result);
    return fuzzer->result == OP_STEPPED;
}

void fuzzer_finish(api_fuzzer_t *fuzzer) {
    event_checker_close(&fuzzer->checker, fuzzer->world);
    size_t losses = 0;
    edn_world_get_boomerang_events(fuzzer->world, &losses);
    assert_int_equal(losses, fuzzer->flights);
}
