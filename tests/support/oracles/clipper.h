// The oracle for buoyancy: it finds the waves' height at every vertex of a mesh, and clips every facet. It is
// plain scalar code in doubles, on the public API. The benchmark uses it too, so it needs no cmocka.
#pragma once

#include "math/math.h"

// A sum of waves at one moment, worked out from the formula in waves.h.
typedef struct plain_sea {
    double level;
    size_t count;
    bool is_steep;
    struct plain_wave {
        double amplitude, phase, frequency;
        double number[2], sway[2]; // along x and z
    } waves[ED_MAX_WAVES];
} plain_sea_t;

// Returns the water's waves as they are now. The world's gravity must be what it was when the water was set.
plain_sea_t plain_sea_of(const edn_world *world, edn_water water);

// Returns where the waves have taken a point of the still surface, whose y is ignored.
point_t plain_sea_move(const plain_sea_t *sea, point_t still);

// Returns the y of the surface straight above or below a point.
double plain_sea_height(const plain_sea_t *sea, point_t point);

typedef struct wet_part {
    double volume;
    point_t center;
} wet_part_t;

// Returns the part of a closed mesh that is under the surface. The depth is taken as linear over each facet,
// so they must be small against the waves.
wet_part_t clip_mesh(const plain_sea_t *sea, const edn_mesh *mesh, pose_t pose);

// Returns the mesh with each edge halved, or null when out of memory.
edn_mesh *refine_mesh(const edn_mesh *mesh);
