// The data that the water's kernels work on, and the table of one instruction set's kernels.
#pragma once

#include "features/water/mesh/buoyancy_mesh.h"
#include "features/water/names.h"
#include "features/water/waves.h"
#include "solver/medium.h"

// The sea state of one water: all that the kernels know of it.
typedef struct sea {
    double level; // the height of the still surface
    const waves_t *waves;
    vec_t flow;
    float density, drag;
} sea_t;

// ---- Buoyancy

// The surface as a plane. The depth of the point x, from a body's centre of mass and in its axes, is the
// plane dotted with the homogeneous point X = (1, x).
typedef struct depth_plane {
    float at[HOMOGENEOUS_DIM];
} depth_plane_t;

// The moments of a body's submerged part, as last measured, about the centre of mass and in the body's axes.
//
// If the plane changes by p, `displaced` changes by `waterline` p, to first order. So a measurement is reused
// until the plane has moved by `reuse_distance` somewhere on the body. Float points use the same record: for
// them, the sums are of depth X and of X X^T over the points that are under water.
typedef struct submerged_moments {
    alignas(16) depth_plane_t plane;
    float displaced[HOMOGENEOUS_DIM];                // the integral of X over the submerged volume
    float waterline[MOMENTS_SIZE];                   // the integral of X X^T over the waterplane
    float reuse_distance;                            // 0 if nothing has been measured
    float added_mass;                                // an estimate from the last step, if `was_near`
    alignas(16) float wetted_area[WETTED_AREA_SIZE]; // the wetted-area matrix: see mesh/buoyancy_mesh.h
    float was_near;                                  // 1 if the body was near the water in the last step
} submerged_moments_t;

// The results of a step that queries and events report.
typedef struct immersion {
    vec_t center; // of buoyancy, from the centre of mass, in the body's axes
    float volume, fraction;
    float crossing_speed; // downwards, as the body last crossed the surface
} immersion_t;

// Eight float points. A spare lane repeats a point, with a weight of 0.
typedef struct point_packet {
    float at[DIM][PACKET], weight[PACKET];
} point_packet_t;

// The numbers of a proxy that the kernels gather into lanes. All are floats.
typedef struct buoyancy_params {
    alignas(16) vec_t half;  // the half extents of the bounds
    float reach;             // from the centre of mass
    float section;           // roughly the largest cross-section, or the number of float points
    float added_mass_length; // the added mass is density times this times the wetted area
    float stiffness;         // of a float point; 0 for a body that displaces a volume
    float along_body_up;     // 1 or 0
    float water_drag, water_angular_drag;
} buoyancy_params_t;

// A body's buoyancy proxy: a buoyancy mesh, or float points.
typedef struct buoyant_body {
    buoyancy_params_t params;
    buoyancy_mesh_t *mesh;
    const point_packet_t *points; // if there is no mesh
    uint32_t point_count;
    vec_t origin; // of the mesh or the points, from the centre of mass
    float scale;  // of the mesh
    float volume, thickness;
} buoyant_body_t;

// The water that a body is in or near, for this step.
typedef struct water_contact {
    const sea_t *sea; // null if the body is near no water
    bool is_curved;   // the waves bend along the body, so one plane will not do
    bool is_pushed;   // the body takes forces; otherwise it is only measured
    bool was_wet;
} water_contact_t;

// The context that the solver passes to the medium's kernels. The arrays are indexed by body.
typedef struct buoyancy_context {
    double time; // at the step's start
    const water_contact_t *contacts;
    const buoyant_body_t *buoyant_bodies;
    submerged_moments_t *submerged_moments;
    immersion_t *immersions;
    flags_t *crossed; // out: the bodies that have entered or left the water
} buoyancy_context_t;

// ---- Queries

typedef struct surface_sample {
    float elevation; // above the still surface
    vec_t normal, velocity;
} surface_sample_t;

typedef struct water_kernels {
    const medium_kernels_t *medium;
    summarize_fn *summarize;

    // Samples the surface straight above or below each point. With `elevation_only`, the other members are
    // left as they are.
    void (*sample)(const sea_t *sea, double time, const point_t *points, uint32_t count, bool elevation_only,
                   surface_sample_t *samples);

    // Gives the displacement of each point of the still surface by the waves, and the normal there.
    void (*displace)(const waves_t *waves, double time, const point_t *points, uint32_t count, vec_t *moves,
                     vec_t *normals);
} water_kernels_t;

#define DECLARE_WATER_KERNELS(id, path) extern const water_kernels_t DIM_SYMBOL(water_kernels_##path);
FOR_EACH_PATH(DECLARE_WATER_KERNELS)

// Returns the kernels of an instruction set, which must be available.
const water_kernels_t *water_kernels_for(ed_simd path);
