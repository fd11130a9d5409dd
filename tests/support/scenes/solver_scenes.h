// Scenes that between them take every path through the solver. Each is built around `x` on the x axis.
#pragma once

#include "support/builders.h"

// A plane at y = 0 and a contact hook, which the other scenes need.
void solver_scene_add_ground(edn_world *world);

// A wall of bricks, tied here and there by joints, that is one island of several times `width` * 8 bodies
// and constraints.
void solver_scene_add_wall(edn_world *world, double x, uint32_t width);

// Small islands of every geometry, some bouncy, locked, jointed or of two shapes. They take 3 m each.
void solver_scene_add_piles(edn_world *world, double x, uint32_t count, const edn_hull *hull, uint64_t seed);

// A dynamic tray with more contacts than there are colours. Returns the tray.
edn_body solver_scene_add_tray(edn_world *world, double x);

// A kinematic turntable with riders, and fast bodies that cross triggers and hit things.
void solver_scene_add_rides(edn_world *world, double x);

// Buoyant bodies of every kind, some jointed or locked, on waves and in a calm dock, 20 m up. They take 1.2 m
// each.
void solver_scene_add_harbour(edn_world *world, double x, uint32_t count);

// Winged bodies on a belt, in a force field and struck by an explosion, and boomerangs that are back in 12
// steps. Over them is a harbour.
void solver_scene_add_gameplay(edn_world *world, double x);

// Characters that walk and jump into each other, over a step and a platform, and into crates. The scene is 1
// m long for each, and 10 m more.
void solver_scene_add_crowd(edn_world *world, double x, uint32_t count);

// Hills of three materials, a turning rock, a one-way shelf and flush tiles, 3 m up and 24 m long. Bodies
// land and slide on them, some calling the hook and some dragged.
void solver_scene_add_terrain(edn_world *world, double x, const edn_hull *hull);

// Adds every scene above but the ground, each in a place of its own.
void solver_scene_add_everything(edn_world *world, const edn_hull *hull);
