// Throwing a boomerang, and keeping a log of its flight.
#pragma once

#include "support/gameplay.h"
#include "support/stage.h"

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

typedef enum make { SOLID_DYNAMIC, TRIGGER_DYNAMIC, SOLID_KINEMATIC, TRIGGER_KINEMATIC, MAKE_COUNT } make_t;

game_t game_open(void **state, double gravity, make_t make);
void game_throw(game_t *game);
void game_run(game_t *game, int steps);

// Steps until the flight ends, which must be just once and in this way.
void game_finish(game_t *game, ed_boomerang_event_type ending);

// Throws, and steps until the catch.
void game_play(game_t *game);
