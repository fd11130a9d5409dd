// Checks of the arguments that depend on the dimension. check/common/call.h has the pattern.
#pragma once

#include "check/common/call.h"
#include "check/names.h"
#include "geometry/mesh/mesh.h"
#include "world/world.h"

#include DIM_HEADER(check, terms.h)

// A public function's name, as text.
#define PUBLIC_NAME(name) DIM_EXPANDED_STRING(name)

// Begins a call whose failures go to the world's callback. It fails if the world is null, or if it may change
// a world that a running callback has locked.
#define call_on_world(name, world)                                                                           \
    call_with_world(name, world, _Generic((world), world_t * : true, default : false))
call_t call_with_world(const char *name, const world_t *world, bool may_change);

// Does all the checking of a call whose only argument is a world.
bool has_world(const char *name, const world_t *world);

// Implements a call that returns a list of events. `events` is null if the world is.
const void *get_events(const char *name, const world_t *world, const array_t *events, size_t *count);

// Checks that no step is running, since a world that is halfway through one has no state to go on from.
bool check_between_steps(call_t *call, const world_t *world);

// Each component must be within `limit` of zero.
bool check_vec(call_t *call, vec_t value, double limit, const char *what);
bool check_angular(call_t *call, angular_t value, double limit, const char *what);
bool check_point(call_t *call, point_t value, const char *what);

// Accepts a vector of any length but zero, and normalises it.
bool check_direction(call_t *call, vec_t *value, const char *what);

// These two normalise the rotation.
bool check_rot(call_t *call, rot_t *value, const char *what);
bool check_pose(call_t *call, pose_t *value, const char *what);

// Checks an array of points in a geometry's own frame. A failure names the item.
bool check_vertices(call_t *call, const vec_t *vertices, size_t count, const char *what);

// Checks that the mesh encloses something, and so has a hull and a mass.
bool check_closed_mesh(call_t *call, const mesh_t *mesh, const char *what);

// check_geometry takes a mesh as a solid, and finds its convex decomposition. check_any_geometry lets it be a
// static triangle mesh.
bool check_geometry(call_t *call, const edn_geometry *geometry, const char *what);
bool check_any_geometry(call_t *call, const edn_geometry *geometry, const char *what);

// Checks that all of a body's shapes are solids of a finite size.
bool check_can_be_dynamic(call_t *call, const world_t *world, uint32_t body);

// Checks that a body's velocity or force stays in range with a scaled push added.
bool check_push(call_t *call, const world_t *world, uint32_t body, twist_t push, ed_force_mode mode);

// Checks that a pool has an index left for a handle.
bool check_room(call_t *call, const pool_t *pool, const char *what);

// Each gives the handle's index, or NO_INDEX if the call has failed.
uint32_t check_handle(call_t *call, const world_t *world, const pool_t *pool, uint64_t handle,
                      const char *what);
uint32_t check_body(call_t *call, const world_t *world, edn_body body, const char *what);
uint32_t check_moving_body(call_t *call, const world_t *world, edn_body body); // one that is not static
uint32_t check_shape(call_t *call, const world_t *world, edn_shape shape);
uint32_t check_joint(call_t *call, const world_t *world, edn_joint joint);

// These check a world and a handle for a getter, and return the handle's index or NO_INDEX.
uint32_t find_body(const char *name, const world_t *world, edn_body body);
uint32_t find_shape(const char *name, const world_t *world, edn_shape shape);
uint32_t find_joint(const char *name, const world_t *world, edn_joint joint);
