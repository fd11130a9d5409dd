// Debug drawing, for the host's debug renderer. It only reads the world, and allocates nothing.
#pragma once

#include "draw/context.h"
#include "draw/names.h"
#include "world/world.h"

// Draws all that the definition's flags ask for. The caller locks the world, as the callbacks are the host's.
void draw_world(const world_t *world, const edn_draw_def *def);

// Draws a geometry's faces and edges, as ED_DRAW_COLLIDERS and ED_DRAW_COLLIDER_EDGES ask.
void draw_geometry(const edn_draw_def *def, const edn_geometry *geometry, pose_t pose, uint32_t color,
                   uint32_t fill, bool is_dynamic);

// The layers of drawing that have files of their own. Each has one ED_DRAW_ flag.
void draw_contacts(const world_t *world, const edn_draw_def *def);
void draw_collision_events(const world_t *world, const edn_draw_def *def);
void draw_trigger_events(const world_t *world, const edn_draw_def *def);
void draw_joints(const world_t *world, const edn_draw_def *def);

// Draws a gear or a pulley, for draw_joints.
void draw_coupling(const world_t *world, const edn_draw_def *def, const coupling_t *coupling);
