// What the water's kernels see, and the table that holds one path's.
#pragma once

#include "features/water/mesh/buoyancy_mesh.h"
#include "features/water/names.h"
#include "features/water/waves.h"
#include "solver/medium.h"

typedef struct sea {
    double level;
    const waves_t *waves;
    vec_t flow;
    float density, drag;
} sea_t;

// ---- Floating

// The depth at x from a body's centre, in its axes, is this dotted with (1, x).
typedef struct plane {
    float at[LIFTED_DIM];
} plane_t;

// A body's wet part, as it was last measured. It is about the centre of mass, in the body's axes.
//
// If the plane changes by p, `displaced` changes by `waterline` p, to first order. So a measurement is reused
// until the plane has moved by `allowance` somewhere on the body. Float points have the same form: for them,
// the sums are of depth X and of X X^T over the points that are under.
typedef struct wetting {
    alignas(16) plane_t plane;
    float displaced[LIFTED_DIM];               // the integral of X over the wet volume
    float waterline[MOMENTS_SIZE];             // of X X^T over where the surface cuts the body
    float allowance;                           // 0 if nothing has been measured
    float added_mass;                          // roughly, in the last step, if `was_followed`
    alignas(16) float exposure[EXPOSURE_SIZE]; // of the wet surface
    float was_followed;                        // 1 if the body was near the water in the last step
} submerged_moments_t;

// What a step leaves for queries and events.
typedef struct immersion {
    vec_t center; // of buoyancy, from the centre of mass, in the body's axes
    float volume, fraction;
    float crossing_speed; // downwards, as it last went through the surface
} immersion_t;

// Eight float points. A spare lane repeats a point, with a weight of 0.
typedef struct point_packet {
    float at[DIM][PACKET], weight[PACKET];
} point_packet_t;

typedef struct floater_form {
    alignas(16) vec_t half; // of its bounds
    float reach;            // from the centre of mass
    float section;          // about its largest cross-section; or its number of points
    float sway_length;      // its added mass is the water's density times this times its exposure
    float stiffness;        // of a float point; 0 for a body that displaces a volume
    float along_body_up;    // 1 or 0
    float water_drag, water_angular_drag;
} floater_form_t;

// What a body floats on.
typedef struct buoyant_body {
    floater_form_t form;
    shell_t *shell;
    const point_packet_t *points; // if it has no shell
    uint32_t point_count;
    vec_t origin; // the shell's or the points', from the centre of mass
    float scale;  // of the shell
    float volume, thickness;
} buoyant_body_t;

// A body's place in this step.
typedef struct visit {
    const sea_t *sea; // null if it is near no water
    bool is_curved;   // the waves bend along it, so that one plane will not do
    bool is_pushed;   // otherwise it is only measured
    bool was_wet;
} visit_t;

// The context of the medium. The arrays are indexed by body.
typedef struct afloat {
    double time; // at the step's start
    const visit_t *visits;
    const buoyant_body_t *buoyant_bodies;
    submerged_moments_t *submerged_moments;
    immersion_t *immersions;
    flags_t *crossed; // out: the bodies whose `was_wet` is no longer true to the facts
} afloat_t;

// ---- Queries

typedef struct surface_sample {
    float lift; // above the level
    vec_t normal, velocity;
} surface_sample_t;

typedef struct water_kernels {
    const medium_kernels_t *medium;
    summarize_fn *summarize;

    // The surface straight above or below each point. With `lift_only`, the rest is left as it is.
    void (*sample)(const sea_t *sea, double time, const point_t *points, uint32_t count, bool lift_only,
                   surface_sample_t *samples);

    // How far the waves move each point of the still surface, and the normal there.
    void (*displace)(const waves_t *waves, double time, const point_t *points, uint32_t count, vec_t *moves,
                     vec_t *normals);
} water_kernels_t;

#define DECLARE_WATER_KERNELS(id, path) extern const water_kernels_t DIM_SYMBOL(water_kernels_##path);
FOR_EACH_PATH(DECLARE_WATER_KERNELS)

// The path must be available.
const water_kernels_t *water_kernels_for(ed_simd path);
