// Random bodies that a game might hold, and random ground to put them on.
//
// Every random number is drawn in a statement of its own, so that a seed is the same scene for every
// compiler.
#pragma once

#include "support/scenes/terrain.h"

// Returns a random number that is uniform on a logarithmic scale.
double random_scale(random_t *random, double low, double high);

static inline bool random_chance(random_t *random, double share) {
    return random_between(random, 0, 1) < share;
}

// Adds a block, rod, board, capsule, ball, rock, tool, drum or cone, with a random rotation. It fits in a
// ball of radius `length`, and is no thinner than about `thinnest`.
edn_body add_random_body(edn_world *world, random_t *random, point_t position, double length,
                         double thinnest);

// Sets the material of all of a body's shapes.
void set_all_surfaces(edn_world *world, edn_body body, double friction, double restitution);

typedef enum ground_kind {
    GROUND_SLAB,
    GROUND_DECK, // kinematic
    GROUND_SHEET,
    GROUND_ROCK, // a closed mesh
    GROUND_KIND_COUNT
} ground_kind_t;

// The ground's surface is from y = 0 up to `top`, within `reach` of the origin along x and z.
typedef struct ground {
    edn_body body;
    double top, reach;
} ground_t;

// Adds ground that suits bodies of about this length. The last two kinds are bumpy.
ground_t add_ground(edn_world *world, random_t *random, ground_kind_t kind, double length);

// Adds a closed box about the origin, of six shapes, or four in 2D. `room` is its inner width.
edn_body add_room(edn_world *world, ed_body_type type, double room, double wall);
