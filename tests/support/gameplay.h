// Builders of explosions, boomerang throws, force fields, conveyor belts and wings.
#pragma once

#include "support/check.h"

static inline edn_explosion_def explosion_at(point_t position, double force, double radius) {
    edn_explosion_def def;
    edn_explosion_def_init(&def);
    def.position = position;
    def.force = (float)force;
    def.radius = (float)radius;
    return def;
}

// Returns the default throw: 20 m/s each way with a range of 10 m, so 1 s on the way out.
static inline edn_boomerang_def throw_from(edn_body thrower, vec_t direction) {
    edn_boomerang_def def;
    edn_boomerang_def_init(&def);
    def.thrower = thrower;
    def.direction = direction;
    return def;
}

static inline edn_field_def field_of(vec_t push, double pull, double drag) {
    edn_field_def def;
    edn_field_def_init(&def);
    def.push = push;
    def.pull = (float)pull;
    def.drag = (float)drag;
    return def;
}

static inline ed_material belt_of(double friction, vec_t velocity) {
    ed_material material = ed_material_make((float)friction, 0);
    vec_store(material.surface_velocity, velocity);
    return material;
}

// Adds a wing, and returns false if the call fails. 2D has no wings, and does nothing.
bool add_plain_wing(edn_world *world, edn_body body, transform_t transform, float span);

// Destroys every tile map, and returns whether there were any. 3D has none.
bool destroy_tile_maps(edn_world *world);
