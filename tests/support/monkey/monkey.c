#include "support/monkey/tricks.h"

static deed_t do_any_trick(monkey_t *monkey, edn_body body) {
    DO_ONE_OF(monkey, body, monkey_step, monkey_step, monkey_step, monkey_step, monkey_step,
              monkey_use_bodies, monkey_use_bodies, monkey_use_bodies, monkey_use_bodies, monkey_use_bodies,
              monkey_use_shapes, monkey_use_shapes, monkey_use_shapes, monkey_use_shapes, monkey_use_shapes,
              monkey_use_shapes, monkey_use_joints, monkey_use_joints, monkey_use_games, monkey_use_games,
              monkey_use_games, monkey_use_characters, monkey_use_water, monkey_use_water, monkey_use_queries,
              monkey_use_queries, monkey_use_world, monkey_use_own, monkey_use_own, monkey_use_helpers,
              monkey_use_saves);
}

bool monkey_act(monkey_t *monkey) {
    static const uint32_t odds[] = {0, 0, 0, 0, 3, 12};
    monkey->error.status = ED_OK;
    monkey->slip_odds = monkey->careless ? odds[below(monkey, COUNT_OF(odds))] : 0;
    const edn_body body = some_body(monkey);
    const bool is_lonely = edn_world_get_bodies(monkey->world, NULL, 0) < 4;
    monkey->deed = (is_lonely ? monkey_create_body : do_any_trick)(monkey, body);
    see_whole(monkey, monkey->deed);
    return monkey->deed == DEED_STEPPED;
}

void monkey_finish(monkey_t *monkey) {
    ledger_close(&monkey->ledger, monkey->world);
    size_t losses = 0;
    edn_world_get_boomerang_events(monkey->world, &losses);
    assert_int_equal(losses, monkey->flights);
}
