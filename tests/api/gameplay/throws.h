// A fixture that throws a boomerang and logs the events of its flight.
#pragma once

#include "support/fixture.h"
#include "support/gameplay.h"

// The thrower is a kinematic ball of radius 0.5 at the origin, and the boomerang one of 0.1 at the same
// place.
typedef struct game {
    edn_world *world;
    edn_body thrower, boomerang;
    edn_boomerang_def def; // along x
    float step;
    double time;
    int counts[ED_BOOMERANG_PASS + 1]; // by the event's type, as are the next two
    edn_boomerang_event last[ED_BOOMERANG_PASS + 1];
    double times[ED_BOOMERANG_PASS + 1];
} game_t;

typedef enum boomerang_kind {
    SOLID_DYNAMIC,
    TRIGGER_DYNAMIC,
    SOLID_KINEMATIC,
    TRIGGER_KINEMATIC,
    BOOMERANG_KINDS
} boomerang_kind_t;

static inline game_t game_open(void **state, double gravity, boomerang_kind_t kind) {
    game_t game = {.world = fixture_open(state, gravity), .step = STEP};
    const ed_body_type type = kind < SOLID_KINEMATIC ? ED_DYNAMIC : ED_KINEMATIC;
    game.thrower = add_body(game.world, ED_KINEMATIC, ball(0.5), place(0, 0, 0));
    game.boomerang = add_body(game.world, type, ball(0.1), place(0, 0, 0));
    if (kind == TRIGGER_DYNAMIC || kind == TRIGGER_KINEMATIC)
        edn_shape_set_response(game.world, first_shape(game.world, game.boomerang), ED_RESPONSE_TRIGGER);
    game.def = throw_from(game.thrower, xyz(3, 0, 0));
    return game;
}

static inline void game_throw(game_t *game) {
    assert_int_equal(edn_boomerang_throw(game->world, game->boomerang, &game->def), ED_OK);
    assert_int_equal(edn_boomerang_get_phase(game->world, game->boomerang), ED_BOOMERANG_OUTBOUND);
    *game = (game_t){game->world, game->thrower, game->boomerang, game->def, .step = game->step};
}

static inline void game_run(game_t *game, int steps) {
    for (int i = 0; i < steps; ++i) {
        assert_int_equal(edn_world_step(game->world, game->step), ED_OK);
        game->time += game->step;
        size_t count = 0;
        const edn_boomerang_event *events = edn_world_get_boomerang_events(game->world, &count);
        for (size_t k = 0; k < count; ++k) {
            assert_same(events[k].boomerang, game->boomerang);
            assert_same(events[k].thrower, game->thrower);
            ++game->counts[events[k].type];
            game->last[events[k].type] = events[k];
            game->times[events[k].type] = game->time;
        }
    }
}

// Steps until the flight ends, which must happen just once and with this event.
static inline void game_finish(game_t *game, ed_boomerang_event_type ending) {
    while (!game->counts[ED_BOOMERANG_CATCH] && !game->counts[ED_BOOMERANG_LOST] && game->time < 60)
        game_run(game, 1);
    assert_int_equal(game->counts[ED_BOOMERANG_CATCH], ending == ED_BOOMERANG_CATCH);
    assert_int_equal(game->counts[ED_BOOMERANG_LOST], ending == ED_BOOMERANG_LOST);
}

// Throws, and steps until the catch.
static inline void game_play(game_t *game) {
    game_throw(game);
    game_finish(game, ED_BOOMERANG_CATCH);
    assert_int_equal(game->counts[ED_BOOMERANG_TURN], 1);
    assert_int_equal(edn_boomerang_get_phase(game->world, game->boomerang), ED_BOOMERANG_READY);
}
