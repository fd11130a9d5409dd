// Occlusion of an explosion: how much of a body is behind cover.
#pragma once

#include "features/explosion/names.h"
#include "world/mass.h"
#include "world/world.h"

// Returns whether an explosion acts on a shape, given body_has_solid_shape for the shape's body.
static inline bool blast_affects(const world_t *world, const edn_explosion_def *blast, uint32_t shape,
                                 bool body_is_solid) {
    return shape_is_solid(world, shape) == body_is_solid && shape_is_on_layers(world, shape, blast->layers);
}

// Returns the origin of the occlusion rays: the explosion's position, lifted clear of any surface that it
// lies on.
point_t blast_eye(const world_t *world, const edn_explosion_def *blast, uint32_t ignored_body);

// Returns the fraction of a body that can be seen from `eye` past other bodies. `point` is where the
// explosion acts on the body.
float blast_exposure(const world_t *world, const edn_explosion_def *blast, point_t eye, uint32_t ignored_body,
                     uint32_t body, point_t point);
