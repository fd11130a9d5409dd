#include "world/mass.h"

#include "geometry/mesh/mesh.h"
#include "world/joint_frames.h"
#include "world/proxies.h"
#include "world/shape_geometry.h"

// The mass properties of some shapes. The inertia is for a mass of 1, so that the sum cannot overflow.
typedef struct mass_sum {
    float mass;
    vec_t center;
    inertia_t unit_inertia;
} mass_sum_t;

bool body_has_solid_shape(const world_t *world, uint32_t body) {
    FOR_EACH_SHAPE(shape, world, body) {
        if (shape_is_solid(world, shape)) return true;
    }
    return false;
}

// Adds a shape to a sum. By the parallel axis theorem, two parts with fractions a and b of the mass, at a
// distance d, have their own inertias plus that of a point mass a b at d.
static mass_sum_t add_shape(const world_t *world, mass_sum_t sum, uint32_t shape) {
    const shape_info_t *info = &world->shapes.infos.data[shape];
    const mesh_t *mesh = info->geometry.mesh;
    const mass_shape_t part =
        mesh ? mesh->mass : geometry_mass(&world->shapes.collision.data[shape].geometry);
    const float mass = info->density * part.volume;
    const vec_t center = transform_apply(info->transform, part.centroid);
    const inertia_t inertia = inertia_rotate(info->transform.rotation, part.inertia);
    if (sum.mass == 0) return (mass_sum_t){mass, center, inertia};
    const float total = sum.mass + mass;
    const float old_share = sum.mass / total;
    const float new_share = mass / total;
    const inertia_t own =
        inertia_add(inertia_scale(sum.unit_inertia, old_share), inertia_scale(inertia, new_share));
    const inertia_t apart =
        inertia_scale(inertia_of_point(vec_sub(center, sum.center)), old_share * new_share);
    return (mass_sum_t){total, vec_lerp(sum.center, center, new_share), inertia_add(own, apart)};
}

static mass_sum_t sum_shapes(const world_t *world, uint32_t body) {
    if (!body_is_dynamic(world, body) || !world->bodies.infos.data[body].shapes.count) {
        return (mass_sum_t){1, vec_splat(0), inertia_diagonal(angular_splat(1))};
    }
    const bool has_solid = body_has_solid_shape(world, body);
    mass_sum_t sum = {0};
    FOR_EACH_SHAPE(shape, world, body) {
        if (shape_is_solid(world, shape) == has_solid) sum = add_shape(world, sum, shape);
    }
    return sum;
}

static void move_center(world_t *world, uint32_t body, vec_t center) {
    body_store_t *bodies = &world->bodies;
    const vec_t translation = vec_sub(center, bodies->infos.data[body].center);
    edit_body_info(world, body)->center = center;
    bodies->transforms.data[body].center = pose_apply(body_center_pose(world, body), translation);
    bodies->previous.data[body].position = pose_apply(bodies->previous.data[body], translation);
    bodies->transforms.data[body].reach = bodies->statuses.data[body].extent = 0;
    bodies->statuses.data[body].inner_radius = UNBOUNDED;
    FOR_EACH_SHAPE(shape, world, body) {
        shape_update_collision(world, shape);
        // The shape's position has been rounded differently, so its AABB may have changed.
        if (vec_length_sq(translation) > 0) proxy_update(world, shape);
    }
    joints_update_arms(world, body);
}

void body_update_mass(world_t *world, uint32_t body) {
    ASSERT(pool_is_live(&world->bodies.pool, body));
    body_info_t *info = edit_body_info(world, body);
    const mass_sum_t sum = sum_shapes(world, body);
    if (!info->has_own_mass) info->mass = sum.mass;
    if (!info->has_own_inertia) info->inertia = inertia_scale(sum.unit_inertia, info->mass);
    const vec_t center = info->has_own_center ? info->own_center : sum.center;
    // A static body may have thousands of shapes, so they are not all updated for each one that is added.
    if (body_is_dynamic(world, body) || vec_largest(vec_abs(vec_sub(center, info->center))) > 0)
        move_center(world, body, center);
    body_update_inverse_mass(world, body);
    if (body_is_awake(world, body)) world->scratch.plan_is_current = false;
    world_tell_features(world, body, BODY_RESHAPED);
}

// Until a body has rotated, its velocity is the one that it was created with, and applies wherever its centre
// of mass ends up.
void body_update_mass_in_motion(world_t *world, uint32_t body, bool has_lost_shape) {
    const pose_t before = body_center_pose(world, body);
    const bool has_rotated =
        angular_length(rot_difference(world->bodies.previous.data[body].rotation, before.rotation)) > 0;
    body_update_mass(world, body);
    if (!body_is_dynamic(world, body) || !(has_lost_shape || has_rotated)) return;
    twist_t *velocity = &world->bodies.dynamics.data[body].velocity;
    const vec_t translation = point_sub(world->bodies.transforms.data[body].center, before.position);
    velocity->linear = vec_add(velocity->linear, angular_cross(velocity->angular, translation));
    *velocity = body_unlocked(world, body, *velocity);
}

// Returns 1 for each free axis, and 0 for each locked one.
static twist_t free_axes(const world_t *world, uint32_t body) {
    const uint32_t locks = body_is_dynamic(world, body) ? world->bodies.infos.data[body].locks : 0;
    float is_free[6];
    for (uint32_t axis = 0; axis < 6; ++axis)
        is_free[axis] = locks >> axis & 1U ? 0.0F : 1.0F;
    return (twist_t){vec_load(is_free), angular_load(is_free + 6 - ANGULAR_DIM)};
}

twist_t body_unlocked(const world_t *world, uint32_t body, twist_t velocity) {
    const twist_t is_free = free_axes(world, body);
    return (twist_t){vec_mul(velocity.linear, is_free.linear),
                     angular_mul(velocity.angular, is_free.angular)};
}

static void set_inverse_moments(body_mass_t *inverse_mass, inertia_t inertia) {
    float moments[ANGULAR_DIM];
    angular_store(moments, inertia_to_principal(inertia, &inverse_mass->axes));
    float least = moments[0];
    float most = moments[0];
    for (int i = 1; i < ANGULAR_DIM; ++i) {
        least = min_float(least, moments[i]);
        most = max_float(most, moments[i]);
    }
    // Rounding can reduce the least moment of a long thin body to zero.
    for (int i = 0; i < ANGULAR_DIM; ++i)
        moments[i] = 1 / max_float(moments[i], 1e-6F * most);
    inverse_mass->inverse_moments = angular_load(moments);
    const bool is_locked = angular_dot(inverse_mass->locked, inverse_mass->locked) > 0;
    inverse_mass->gyroscopic = least < 0.9999F * most && !is_locked ? 1.0F : 0.0F;
}

void body_update_inverse_mass(world_t *world, uint32_t body) {
    body_dynamics_t *dynamics = &world->bodies.dynamics.data[body];
    body_mass_t *inverse_mass = edit_body_mass(world, body);
    *inverse_mass = (body_mass_t){.axes = rot_identity()};
    if (!body_is_dynamic(world, body)) return;
    const body_info_t *info = &world->bodies.infos.data[body];
    const twist_t is_free = free_axes(world, body);
    inverse_mass->inverse_mass = vec_scale(is_free.linear, 1 / info->mass);
    inverse_mass->locked = angular_sub(angular_splat(1), is_free.angular);
    inverse_mass->drag = info->drag;
    inverse_mass->angular_drag = info->angular_drag;
    inverse_mass->gravity_scale = info->gravity_scale;
    set_inverse_moments(inverse_mass, info->inertia);
    dynamics->velocity = body_unlocked(world, body, dynamics->velocity);
}

// Each locked axis e is projected out of the inverse inertia W, as in the solver: W -= (W e)(W e)^T / (e . W
// e).
twist_t body_impulse_response(const world_t *world, uint32_t body, twist_t impulse) {
    const body_mass_t *inverse_mass = &world->bodies.masses.data[body];
    const rot_t axes = rot_mul(world->bodies.transforms.data[body].rotation, inverse_mass->axes);
    inertia_t inverse = inertia_rotate(axes, inertia_diagonal(inverse_mass->inverse_moments));
    for (int axis = 0; axis < ANGULAR_DIM; ++axis) {
        float parts[ANGULAR_DIM] = {0};
        parts[axis] = 1;
        const angular_t locked = angular_mul(angular_load(parts), inverse_mass->locked);
        const angular_t column = inertia_apply(inverse, locked);
        const float weight = angular_dot(column, locked);
        if (weight > 0)
            inverse = inertia_add(inverse,
                                  inertia_scale(inertia_outer(angular_scale(column, 1 / weight)), -weight));
    }
    return body_unlocked(world, body,
                         (twist_t){vec_mul(impulse.linear, inverse_mass->inverse_mass),
                                   inertia_apply(inverse, impulse.angular)});
}

// ---- Slender bodies

// Returns a body's long axis in its own frame, or zero if the body is not slender.
static angular_t long_axis(const world_t *world, uint32_t body) {
    const body_mass_t *inverse_mass = &world->bodies.masses.data[body];
    float inverses[ANGULAR_DIM];
    float parts[ANGULAR_DIM] = {0};
    angular_store(inverses, inverse_mass->inverse_moments);
    const int easiest = inverses[0] < inverses[ANGULAR_DIM - 1] ? ANGULAR_DIM - 1 : 0;
    if (inverse_mass->gyroscopic == 0 || inverses[easiest] <= SLENDERNESS * inverses[ANGULAR_DIM / 2])
        return angular_splat(0);
    parts[easiest] = 1;
    return rot_apply_angular(inverse_mass->axes, angular_load(parts));
}

angular_t body_clamp_twist(const world_t *world, uint32_t body, angular_t spin) {
    const angular_t axis =
        rot_apply_angular(world->bodies.transforms.data[body].rotation, long_axis(world, body));
    const float twist = angular_dot(spin, axis);
    return angular_add(spin,
                       angular_scale(axis, clamp_float(twist, -MAX_SWEPT_TWIST, MAX_SWEPT_TWIST) - twist));
}

// Returns twice the kinetic energy of an angular velocity.
static float spin_energy(const body_mass_t *inverse_mass, rot_t rotation, angular_t spin) {
    float parts[ANGULAR_DIM];
    float inverses[ANGULAR_DIM];
    angular_store(parts, rot_apply_angular(rot_inverse(rot_mul(rotation, inverse_mass->axes)), spin));
    angular_store(inverses, inverse_mass->inverse_moments);
    float sum = 0;
    for (int i = 0; i < ANGULAR_DIM; ++i)
        sum += inverses[i] > 0 ? parts[i] * parts[i] / inverses[i] : 0;
    return sum;
}

angular_t body_carry_spin(const world_t *world, uint32_t body, rot_t from, rot_t to, angular_t spin) {
    const angular_t axis = long_axis(world, body);
    const angular_t old_axis = rot_apply_angular(from, axis);
    const angular_t new_axis = rot_apply_angular(to, axis);
    const float twist = angular_dot(spin, old_axis);
    const angular_t tumble = angular_sub(spin, angular_scale(old_axis, twist));
    const angular_t carried =
        angular_add(tumble, angular_scale(new_axis, twist - angular_dot(tumble, new_axis)));
    const body_mass_t *inverse_mass = &world->bodies.masses.data[body];
    if (inverse_mass->gyroscopic == 0) return carried;
    const float before = spin_energy(inverse_mass, from, spin);
    const float after = spin_energy(inverse_mass, to, carried);
    return after > before ? angular_scale(carried, sqrtf(before / after)) : carried;
}
