// Debug drawing. It only reads the world, and allocates nothing.
#pragma once

#include "draw/context.h"
#include "draw/names.h"
#include "world/world.h"

// The caller lends the world.
void draw_world(const world_t *world, const edn_draw_def *def);

// As the two collider switches ask.
void draw_geometry(const edn_draw_def *def, const edn_geometry *geometry, pose_t pose, uint32_t color,
                   uint32_t fill, bool is_dynamic);

// One switch each.
void draw_contacts(const world_t *world, const edn_draw_def *def);
void draw_collision_events(const world_t *world, const edn_draw_def *def);
void draw_trigger_events(const world_t *world, const edn_draw_def *def);
void draw_joints(const world_t *world, const edn_draw_def *def);
