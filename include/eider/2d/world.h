// A world, which Jolt calls a physics system, holds bodies, shapes and joints, and steps them.
#ifndef EIDER_2D_WORLD_H
#define EIDER_2D_WORLD_H

#include "../host.h"
#include "types.h"

ED_BEGIN_DECLS

typedef struct ed2_world_def {
    ed_def_header header;
    uint32_t id;            // 0 to 65535, in every handle; give each world its own to catch mix-ups; 0
    ed2_vec gravity;        // 9.81 m/s^2 down
    int sub_steps;          // solver sub-steps, 1 to 64; more make stacks and joints stiffer; 4
    float bounce_threshold; // the restitution threshold: nothing bounces below this speed; 1 m/s
    bool allow_sleep;       // true
    float sleep_speed;      // an island sleeps once no point of it has been this fast for 0.5 s; 0.05 m/s

    // The rank of each combine mode. The default is Unity's: maximum, multiply, minimum, geometric mean,
    // average.
    uint8_t mix_priority[ED_MIX_TABLE_SIZE];

    int thread_count; // 1 to ED_MAX_THREADS, the caller's included; never changes a result; 1
    ed_simd simd;     // ED_SIMD_AUTO
    ed_allocator allocator;
    ed_job_system job_system;
    ed_diagnostic_fn *diagnostic; // the default prints to standard error; null is silent
    void *diagnostic_context;
} ed2_world_def;

ED_API void ed2_world_def_init_sized(ed2_world_def *def, size_t size);

static inline void ed2_world_def_init(ed2_world_def *def) {
    ed2_world_def_init_sized(def, sizeof *def);
}

// Creates an empty world, or returns null on failure. A null `def` means the defaults.
ED_API ed2_world *ed2_world_create(const ed2_world_def *def, ed_error *error);

// Destroys the world and all that is in it. Null is ignored.
ED_API void ed2_world_destroy(ed2_world *world);

// Advances the simulation by `time_step` seconds. A step of 0 changes nothing and has no events.
//
// Three failures leave a step taken. ED_ERROR_DIVERGED says that a body was disabled. ED_ERROR_OUT_OF_MEMORY
// says that new contacts and events were put off, or, if the step count has not risen, that nothing moved.
// ED_ERROR_OUT_OF_RANGE, for a time step that is in range, says that a contact hook's edit was ignored.
ED_API ed_status ed2_world_step(ed2_world *world, float time_step);

// Fills `def` with the definition of an empty world that has this one's present settings. `def` must have
// been through its init function.
ED_API ed_status ed2_world_get_def(const ed2_world *world, ed2_world_def *def);

// Gravity is in m/s^2. A change of gravity wakes every body.
ED_API ed_status ed2_world_set_gravity(ed2_world *world, ed2_vec gravity);
ED_API ed2_vec ed2_world_get_gravity(const ed2_world *world);

ED_API ed_status ed2_world_set_sub_steps(ed2_world *world, int sub_steps);
ED_API int ed2_world_get_sub_steps(const ed2_world *world);

// The bounce threshold is the restitution threshold: the speed below which nothing bounces.
ED_API ed_status ed2_world_set_bounce_threshold(ed2_world *world, float speed);
ED_API float ed2_world_get_bounce_threshold(const ed2_world *world);

// The number of threads never changes a result. A failure to set it leaves the count as it was.
ED_API ed_status ed2_world_set_thread_count(ed2_world *world, int thread_count);
ED_API int ed2_world_get_thread_count(const ed2_world *world);

// Turns profiling, which starts off, on or off. A profiled step reads the clock between its stages.
ED_API ed_status ed2_world_set_profiling(ed2_world *world, bool enabled);

// Returns the last step's times, or zeros if the step was not profiled.
ED_API ed_profile ed2_world_get_profile(const ed2_world *world);

// Returns the kernel path in use, which is never ED_SIMD_AUTO.
ED_API ed_simd ed2_world_get_simd(const ed2_world *world);

ED_API ed_world_stats ed2_world_get_stats(const ed2_world *world);

// Copies up to `capacity` handles, and returns how many bodies there are.
ED_API size_t ed2_world_get_bodies(const ed2_world *world, ed2_body *bodies, size_t capacity);

// Copies up to `capacity` handles, and returns how many joints there are.
ED_API size_t ed2_world_get_joints(const ed2_world *world, ed2_joint *joints, size_t capacity);

// Returns a body with this name, or the null handle. The search looks at every body, so keep the handle.
ED_API ed2_body ed2_world_find_body(const ed2_world *world, const char *name);

// Writes the poses of many bodies as floats, relative to `camera`, for drawing. `blend` is as in
// ed2_body_get_interpolated_pose; 1 gives the present poses.
ED_API ed_status ed2_world_get_transforms(const ed2_world *world, const ed2_body *bodies, size_t count,
                                          ed2_point camera, float blend, ed2_transform *transforms);

// Checks the engine's own invariants, slowly, for tests and bug reports.
ED_API ed_status ed2_world_validate(const ed2_world *world);

ED_END_DECLS

#endif
