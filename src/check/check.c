#include "check/check.h"

#include "geometry/decompose/concave.h"
#include "world/motion.h"

#include DIM_HEADER(geometry/primitives, geometry_types.h)

#include <stdio.h>

call_t call_with_world(const char *name, const world_t *world, bool may_change) {
    call_t call = call_begin(name, NULL);
    call.diagnostic = world ? world->diagnostic : print_diagnostic;
    call.diagnostic_context = world ? world->diagnostic_context : NULL;
    if (check_pointer(&call, world, "world") && may_change && world_is_locked(world))
        call_fail(&call, ED_ERROR_BUSY, "the world cannot be changed from inside a callback");
    return call;
}

bool has_world(const char *name, const world_t *world) {
    call_t call = call_on_world(name, world);
    return call_end(&call) == ED_OK;
}

bool check_between_steps(call_t *call, const world_t *world) {
    return call_ok(call) && (!world->scratch.is_stepping ||
                             call_fail(call, ED_ERROR_BUSY, "the world cannot be saved from inside a step"));
}

// ---- Numbers

typedef struct part_name {
    char text[64];
} part_name_t;

static part_name_t name_part(const char *what, const char *part) {
    part_name_t name;
    (void)snprintf(name.text, sizeof name.text, "%s.%s", what, part);
    return name;
}

static bool check_part(call_t *call, double value, double limit, const char *what, int axis) {
    static const char *const axes[] = {"x", "y", "z"};
    if (fabs(value) <= limit) return call_ok(call);
    return check_range(call, value, -limit, limit, name_part(what, axes[axis]).text);
}

// A single number is named without an axis.
static bool check_parts(call_t *call, const float *parts, int count, double limit, const char *what) {
    if (count == 1) return check_range(call, parts[0], -limit, limit, what);
    for (int axis = 0; axis < count; ++axis)
        check_part(call, parts[axis], limit, what, axis);
    return call_ok(call);
}

bool check_vec(call_t *call, vec_t value, double limit, const char *what) {
    float parts[DIM];
    vec_store(parts, value);
    return check_parts(call, parts, DIM, limit, what);
}

bool check_angular(call_t *call, angular_t value, double limit, const char *what) {
    float parts[ANGULAR_DIM];
    angular_store(parts, value);
    return check_parts(call, parts, ANGULAR_DIM, limit, what);
}

bool check_point(call_t *call, point_t value, const char *what) {
    for (int axis = 0; axis < DIM; ++axis)
        check_part(call, point_at(value, axis), ED_MAX_COORDINATE, what, axis);
    return call_ok(call);
}

// Dividing by the largest part first keeps the square from overflowing.
bool check_direction(call_t *call, vec_t *value, const char *what) {
    if (!check_vec(call, *value, FLT_MAX, what)) return false;
    const float largest = vec_largest(vec_abs(*value));
    if (largest < FLT_MIN) return call_fail(call, ED_ERROR_ZERO_VECTOR, "%s has no length", what);
    float parts[DIM];
    for (int axis = 0; axis < DIM; ++axis)
        parts[axis] = vec_at(*value, axis) / largest;
    *value = vec_normalize_or(vec_load(parts), vec_axis(0));
    return true;
}

bool check_rot(call_t *call, rot_t *value, const char *what) {
    float parts[ROT_SIZE];
    rot_store(parts, *value);
    for (int i = 0; i < ROT_SIZE; ++i)
        check_range(call, parts[i], -FLT_MAX, FLT_MAX, what);
    const float length = sqrtf(rot_length_sq(*value));
    if (!(fabsf(length - 1) <= 0.01F))
        return call_fail(call, ED_ERROR_BAD_ROTATION, "%s has length %g, not 1", what, (double)length);
    // A rotation that is as near unit length as floats get keeps its bits, so one that was read can be set
    // again.
    if (fabsf(length - 1) > 2 * FLT_EPSILON) *value = rot_normalize(*value);
    return call_ok(call);
}

bool check_pose(call_t *call, pose_t *value, const char *what) {
    return check_point(call, value->position, what) && check_rot(call, &value->rotation, what);
}

bool check_push(call_t *call, const world_t *world, uint32_t body, twist_t push, ed_force_mode mode) {
    const twist_t sum = body_pushed(world, body, push, mode);
    const bool instant = mode_is_instant(mode);
    const double limit = instant ? ED_MAX_SPEED : 1e30;
    return check_vec(call, sum.linear, limit, instant ? "the resulting velocity" : "the total force") &&
           check_angular(call, sum.angular, limit,
                         instant ? "the resulting angular velocity" : "the total torque");
}

// ---- Geometry

bool check_vertices(call_t *call, const vec_t *vertices, size_t count, const char *what) {
    if (!check_buffer(call, vertices, count, what)) return false;
    for (size_t i = 0; i < count; ++i) {
        call_t trial = {.name = call->name};
        if (check_vec(&trial, vertices[i], ED_MAX_SIZE, what)) continue;
        char item[48];
        (void)snprintf(item, sizeof item, "%s[%llu]", what, (unsigned long long)i);
        return check_vec(call, vertices[i], ED_MAX_SIZE, item);
    }
    return true;
}

bool check_closed_mesh(call_t *call, const mesh_t *mesh, const char *what) {
    if (!check_pointer(call, mesh, what) || !mesh) return false;
    if (mesh->is_level_only) {
        return call_fail(
            call, ED_ERROR_UNSUPPORTED,
            "%s is level geometry only, so it needs a static or kinematic body: it is %s, or was "
            "made with level_only",
            what, TERM_STATIC_ONLY_MESH);
    }
    const char *instead = "use a hull of its vertices, or float points";
    switch (mesh->defect) {
    case MESH_SOUND: break;
    case MESH_OPEN:
        return call_fail(call, ED_ERROR_OPEN_MESH, "%s is not closed: it has %u %s; close it, or %s", what,
                         mesh->open_count, TERM_OPEN_EDGES, instead);
    case MESH_TANGLED:
        return call_fail(
            call, ED_ERROR_OPEN_MESH,
            "%s is closed, but passes through itself so that it has no inside; untangle it, or %s", what,
            instead);
    case MESH_EMPTY:
        return call_fail(call, ED_ERROR_OPEN_MESH,
                         "%s is closed, but encloses nothing: it is two-sided, flat or too small; give it "
                         "thickness, or use float points",
                         what);
    }
    return true;
}

static bool check_size(call_t *call, float value, const char *what, const char *part) {
    if (value >= ED_MIN_SIZE && value <= ED_MAX_SIZE) return call_ok(call);
    return check_positive(call, value, ED_MIN_SIZE, ED_MAX_SIZE, name_part(what, part).text);
}

static bool check_capsule(call_t *call, const edn_geometry *geometry, const char *what) {
    if (!check_size(call, geometry->radius, what, "radius") ||
        !check_size(call, geometry->height, what, "height"))
        return false;
    if (geometry->height >= 2 * geometry->radius * (1 - 4 * FLT_EPSILON)) return true;
    return call_fail(call, ED_ERROR_OUT_OF_RANGE,
                     "%s.height is from tip to tip, so it must be at least twice the radius of %g, not %g",
                     what, (double)geometry->radius, (double)geometry->height);
}

static bool check_reserved(call_t *call, const edn_geometry *geometry, const char *what) {
    return check_pointer(call, geometry, what) && geometry && CHECK_RESERVED(call, geometry, what);
}

static bool is_scale(const edn_geometry *geometry, float scale) {
    bool same = true;
    for (int axis = 0; axis < DIM; ++axis)
        same = same && vec_at(geometry->scale, axis) == scale;
    return same;
}

static bool check_mesh_as_solid(call_t *call, const edn_geometry *geometry, const char *what) {
    if (!is_scale(geometry, 0) && !is_scale(geometry, 1)) {
        return call_fail(
            call, ED_ERROR_UNSUPPORTED,
            "%s is a scaled mesh, which needs a static or kinematic body; scale its vertices instead", what);
    }
    const bool is_closed = (geometry->mesh && geometry->mesh->hull) ||
                           check_closed_mesh(call, geometry->mesh, name_part(what, "mesh").text);
    return is_closed && call_ok(call) && check_memory(call, mesh_decompose(geometry->mesh));
}

bool check_any_geometry(call_t *call, const edn_geometry *geometry, const char *what) {
    static const char *const scales[] = {"scale.x", "scale.y", "scale.z"};
    if (!geometry || geometry->type != ED_GEOMETRY_MESH) return check_geometry(call, geometry, what);
    if (!check_reserved(call, geometry, what) ||
        !check_pointer(call, geometry->mesh, name_part(what, "mesh").text))
        return false;
    const aabb_t bounds = geometry->mesh->bounds;
    for (int axis = 0; axis < DIM && !is_scale(geometry, 0); ++axis) {
        const float scale = fabsf(vec_at(geometry->scale, axis));
        if (check_size(call, scale, what, scales[axis]) &&
            scale * max_float(vec_at(bounds.high, axis), -vec_at(bounds.low, axis)) > 1.001F * ED_MAX_SIZE)
            call_fail(call, ED_ERROR_OUT_OF_RANGE, "%s.%s takes the mesh beyond %g m", what, scales[axis],
                      (double)ED_MAX_SIZE);
    }
    return call_ok(call);
}

bool check_geometry(call_t *call, const edn_geometry *geometry, const char *what) {
    static const char *const sides[] = {"size.x", "size.y", "size.z"};
    if (!check_reserved(call, geometry, what)) return false;
    switch (geometry->type) {
    case ED_GEOMETRY_SPHERE: return check_size(call, geometry->radius, what, "radius");
    case ED_GEOMETRY_CAPSULE: return check_capsule(call, geometry, what);
    case ED_GEOMETRY_BOX:
        for (int axis = 0; axis < DIM; ++axis)
            check_size(call, vec_at(geometry->size, axis), what, sides[axis]);
        return call_ok(call);
    case ED_GEOMETRY_HULL: return geometry->hull || call_fail(call, ED_ERROR_NULL, "%s.hull is null", what);
    case ED_GEOMETRY_CYLINDER:
    case ED_GEOMETRY_CONE:
        if (!HAS_CYLINDERS_AND_CONES)
            return call_fail(call, ED_ERROR_UNSUPPORTED, "%s is a cylinder or a cone, which 2D does not have",
                             what);
        return check_size(call, geometry->radius, what, "radius") &&
               check_size(call, geometry->height, what, "height");
    case ED_GEOMETRY_PLANE: return true;
    case ED_GEOMETRY_MESH: return check_mesh_as_solid(call, geometry, what);
    }
    return call_fail(call, ED_ERROR_OUT_OF_RANGE,
                     "%s has no known type; make it with one of the geometry functions", what);
}

bool check_can_be_dynamic(call_t *call, const world_t *world, uint32_t body) {
    FOR_EACH_SHAPE(shape, world, body) {
        if (world->shapes.collision.data[shape].geometry.type == ED_GEOMETRY_PLANE)
            return call_fail(call, ED_ERROR_WRONG_BODY_TYPE, "body has a plane, so it cannot be dynamic");
        if (!check_geometry(call, &world->shapes.infos.data[shape].geometry, "the body's geometry"))
            return false;
    }
    return call_ok(call);
}

// ---- Handles

bool check_room(call_t *call, const pool_t *pool, const char *what) {
    if (pool_next(pool) < MAX_HANDLES) return call_ok(call);
    return call_fail(call, ED_ERROR_LIMIT, "a world holds at most %d %s", MAX_HANDLES - 1, what);
}

uint32_t check_handle(call_t *call, const world_t *world, const pool_t *pool, uint64_t handle,
                      const char *what) {
    if (pool_holds(pool, handle, world->settings.id)) return handle_index(handle);
    if (!handle) {
        call_fail(call, ED_ERROR_NULL, "%s is the null handle", what);
    } else if (handle_world_id(handle) != world->settings.id) {
        call_fail(call, ED_ERROR_WRONG_WORLD, "%s is from a world with id %u, but this one has id %u", what,
                  handle_world_id(handle), world->settings.id);
    } else {
        call_fail(call, ED_ERROR_STALE_HANDLE, "%s is stale: what it named has been destroyed", what);
    }
    return NO_INDEX;
}

uint32_t check_body(call_t *call, const world_t *world, edn_body body, const char *what) {
    const uint32_t index =
        call_ok(call) ? check_handle(call, world, &world->bodies.pool, body.id, what) : NO_INDEX;
    if (index != WORLD_BODY) return index;
    call_fail(call, ED_ERROR_STALE_HANDLE, "%s is no handle of a body", what);
    return NO_INDEX;
}

uint32_t check_moving_body(call_t *call, const world_t *world, edn_body body) {
    const uint32_t index = check_body(call, world, body, "body");
    if (index == NO_INDEX || body_type(world, index) != ED_STATIC) return index;
    call_fail(call, ED_ERROR_WRONG_BODY_TYPE, "body is static; teleport it, or make it kinematic");
    return NO_INDEX;
}

uint32_t check_shape(call_t *call, const world_t *world, edn_shape shape) {
    return call_ok(call) ? check_handle(call, world, &world->shapes.pool, shape.id, "shape") : NO_INDEX;
}

uint32_t check_joint(call_t *call, const world_t *world, edn_joint joint) {
    return call_ok(call) ? check_handle(call, world, &world->joints.graph.pool, joint.id, "joint") : NO_INDEX;
}

uint32_t find_body(const char *name, const world_t *world, edn_body body) {
    call_t call = call_on_world(name, world);
    const uint32_t index = check_body(&call, world, body, "body");
    call_end(&call);
    return index;
}

uint32_t find_shape(const char *name, const world_t *world, edn_shape shape) {
    call_t call = call_on_world(name, world);
    const uint32_t index = check_shape(&call, world, shape);
    call_end(&call);
    return index;
}

uint32_t find_joint(const char *name, const world_t *world, edn_joint joint) {
    call_t call = call_on_world(name, world);
    const uint32_t index = check_joint(&call, world, joint);
    call_end(&call);
    return index;
}

const void *get_events(const char *name, const world_t *world, const array_t *events, size_t *count) {
    call_t call = call_on_world(name, world);
    const array_t given = check_pointer(&call, count, "count") && events ? *events : (array_t){0};
    if (count) *count = given.count;
    call_end(&call);
    return given.data;
}
