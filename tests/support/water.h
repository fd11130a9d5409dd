// Builders of waters, waves and floats.
#pragma once

#include "support/check.h"

#define WATER_DENSITY 1000.0

static inline edn_wave wave_along_x(double amplitude, double wavelength) {
    return (edn_wave){.amplitude = (float)amplitude, .wavelength = (float)wavelength, .direction = {.x = 1}};
}

// A wave that stands still, with a crest at x = 0.
static inline edn_wave frozen_wave(double amplitude, double wavelength) {
    edn_wave wave = wave_along_x(amplitude, wavelength);
    wave.phase = PI / 2;
    wave.has_speed = true;
    return wave;
}

// An endless sea about y = 0.
static inline edn_water_def water_with(const edn_wave *waves, size_t count) {
    edn_water_def def;
    edn_water_def_init(&def);
    def.waves = waves;
    def.wave_count = count;
    return def;
}

static inline edn_water add_sea(edn_world *world, const edn_wave *waves, size_t count) {
    const edn_water_def def = water_with(waves, count);
    return edn_water_create(world, &def);
}

static inline edn_water_def def_of_water(const edn_world *world, edn_water water) {
    edn_water_def def = water_with(NULL, 0);
    edn_water_get_def(world, water, &def);
    return def;
}

static inline edn_floats_def floats_at(const vec_t *points, size_t count, double stiffness) {
    edn_floats_def def;
    edn_floats_def_init(&def);
    def.points = points;
    def.point_count = count;
    def.stiffness = (float)stiffness;
    return def;
}

static inline edn_floats_def floats_of_mesh(const edn_mesh *mesh) {
    edn_floats_def def = floats_at(NULL, 0, 0);
    def.mesh = mesh;
    return def;
}

// Returns a grid for sampling the surface. 2D has one row.
edn_water_grid grid_over(point_t origin, vec_t size, uint32_t columns, uint32_t rows);

static inline double wet_share(const edn_world *world, edn_body body) {
    return edn_body_get_immersion(world, body).fraction;
}

static inline double wet_volume(const edn_world *world, edn_body body) {
    return edn_body_get_immersion(world, body).volume;
}

// Adds a dynamic body with one shape, and no drag of its own.
edn_body add_float(edn_world *world, edn_geometry geometry, double density, point_t position);
