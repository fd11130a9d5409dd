// Water volumes (seas, pools and rivers), and queries on their surfaces. floating.h has their buoyancy.
//
// Up is y. Any number of threads may call the getters between steps.
#ifndef EIDER_3D_WATER_H
#define EIDER_3D_WATER_H

#include "../shaders.h"
#include "waves.h"

ED_BEGIN_DECLS

typedef struct ed3_water {
    uint64_t id;
} ed3_water;

typedef struct ed3_water_def {
    ed_def_header header;
    ed3_point position;    // the middle of the still surface, so y is the water level
    ed3_vec size;          // full lengths, with y the depth; 0 is without end, and is the default
    float heading;         // turns the bounds about y, but neither the flow nor the waves
    float density;         // 1000 kg/m^3
    ed3_vec flow;          // m/s
    float drag;            // scales drag, damping and added mass; 0 leaves buoyancy alone; 1
    ed_filter filter;      // tested against each shape's; on layer 0 (bit 0), colliding with all layers
    const ed3_wave *waves; // copied
    size_t wave_count;     // up to ED_MAX_WAVES
    uint64_t user_data;
} ed3_water_def;

ED_API void ed3_water_def_init_sized(ed3_water_def *def, size_t size);

static inline void ed3_water_def_init(ed3_water_def *def) {
    ed3_water_def_init_sized(def, sizeof *def);
}

// Making, changing or destroying a water wakes the bodies in it. Waves whose crests could curl over into
// loops give ED_ERROR_WAVES_LOOP.
ED_API ed3_water ed3_water_create(ed3_world *world, const ed3_water_def *def);
ED_API ed_status ed3_water_destroy(ed3_world *world, ed3_water water);

// Returns whether the handle names a water of this world, and reports no error.
ED_API bool ed3_water_is_valid(const ed3_world *world, ed3_water water);

// To change a water, get its definition, edit that, and set it. `def` must have been through its init
// function. The waves in `def` last until the water is next set, destroyed or restored.
ED_API ed_status ed3_water_get_def(const ed3_world *world, ed3_water water, ed3_water_def *def);
ED_API ed_status ed3_water_set_def(ed3_world *world, ed3_water water, const ed3_water_def *def);

// Returns the m/s at which one of the water's waves travels, whether that was given or came from gravity.
ED_API float ed3_water_get_wave_speed(const ed3_world *world, ed3_water water, size_t index);

// Copies up to `capacity` handles, and returns how many waters there are.
ED_API size_t ed3_world_get_waters(const ed3_world *world, ed3_water *waters, size_t capacity);

// The waves' clock, in seconds: the sum of the steps so far, unless it has been set.
ED_API double ed3_world_get_water_time(const ed3_world *world);
ED_API ed_status ed3_world_set_water_time(ed3_world *world, double time);

// ---- Queries

// Returns the water that a point is under the surface of, among those that belong to any of `layers`, or the
// null handle. Of several waters, the one with the highest level is chosen, and then a bounded one before an
// endless one.
ED_API ed3_water ed3_world_find_water(const ed3_world *world, ed3_point point, uint64_t layers);

// Gives the y of the surface straight above or below each point, as if the water had no bounds.
ED_API double ed3_water_get_height(const ed3_world *world, ed3_water water, ed3_point point);
ED_API ed_status ed3_water_get_heights(const ed3_world *world, ed3_water water, const ed3_point *points,
                                       size_t count, double *heights);

// The state of a water at a point.
typedef struct ed3_water_sample {
    double height;    // of the surface, as from ed3_water_get_height
    ed3_vec normal;   // of the surface there
    ed3_vec velocity; // of the water at the point, or at the surface if the point is above it
    float depth;      // of the point under the surface; negative above the surface
    bool is_inside;   // the point is under the surface and within the bounds
    uint32_t reserved[6];
} ed3_water_sample;

ED_API ed3_water_sample ed3_water_get_sample(const ed3_world *world, ed3_water water, ed3_point point);
ED_API ed_status ed3_water_get_samples(const ed3_world *world, ed3_water water, const ed3_point *points,
                                       size_t count, ed3_water_sample *samples);

// ---- Drawing. A `time_offset` is added to the clock: with poses blended between two steps, pass
// (blend - 1) times the step.

// Points of the still surface, evenly spaced from edge to edge of a patch.
typedef struct ed3_water_grid {
    ed3_point origin; // the patch's middle is above or below it, and the vertices are relative to it
    ed3_vec size;     // full lengths; y is ignored
    uint32_t columns; // along x; at least 2
    uint32_t rows;    // along z; at least 2
    float time_offset;
    uint32_t reserved[4]; // keep zero
} ed3_water_grid;

// Writes where the waves have taken each point, row by row. `normals` may be null.
ED_API ed_status ed3_water_fill_grid(const ed3_world *world, ed3_water water, const ed3_water_grid *grid,
                                     ed3_vec *vertices, ed3_vec *normals);

// Fills the uniforms of the source that ed_water_shader gives. The shader's coordinates are relative to
// `origin`, so keep that near the camera.
ED_API ed_status ed3_water_get_uniforms(const ed3_world *world, ed3_water water, ed3_point origin,
                                        float time_offset, ed_water_uniforms *uniforms);

ED_END_DECLS

#endif
