// A node's motion: its type, its mass and its velocities.
#include "io/import/gltf/physics.h"

// An infinite mass or moment that no lock can stand for becomes this multiple of a finite one. A rotated
// tensor gets less, since its small moments would be lost in the rounding of its large ones.
#define HUGE_RATIO 1e6
#define HUGE_TURNED_RATIO 1e4

typedef struct motion {
    double mass; // negative if it is not given
    double moments[3];
    double axes[4]; // the quaternion of the moments
    vec_t center, velocity, spin;
    double gravity_factor;
} motion_t;

static bool is_omi(const node_physics_t *node_physics) {
    return node_physics->library->dialect == DIALECT_OMI;
}

static bool read_motion(const physics_t *physics, const node_physics_t *node_physics, motion_t *to) {
    const gltf_t *gltf = physics->gltf;
    const node_t *node = &node_physics->motion;
    const node_t moments = node_member(node, "inertiaDiagonal");
    *to = (motion_t){.mass = is_omi(node_physics) ? 1 : -1, .axes = {0, 0, 0, 1}, .gravity_factor = 1};
    if (!get_number(gltf, node, "mass", 0, &to->mass) ||
        !get_numbers(gltf, node, moments.key, 3, to->moments) ||
        !get_quaternion(gltf, node, "inertiaOrientation", to->axes) ||
        !get_vec(gltf, node, "centerOfMass", &to->center) ||
        !get_vec(gltf, node, "linearVelocity", &to->velocity) ||
        !get_vec(gltf, node, "angularVelocity", &to->spin) ||
        !get_number(gltf, node, "gravityFactor", -INFINITY, &to->gravity_factor))
        return false;
    return fmin(to->moments[0], fmin(to->moments[1], to->moments[2])) >= 0 ||
           refuse(physics->reader, &moments, "must have no part that is negative");
}

static double largest_moment(const motion_t *motion) {
    return fmax(motion->moments[0], fmax(motion->moments[1], motion->moments[2]));
}

typedef struct motion_type {
    const char *name;
    ed_body_type type;
} motion_type_t;

// The types of motion. The last three are from earlier drafts.
static const motion_type_t motion_types[] = {{"dynamic", ED_DYNAMIC},
                                             {"kinematic", ED_KINEMATIC},
                                             {"static", ED_STATIC},
                                             {"rigid", ED_DYNAMIC},
                                             {"vehicle", ED_DYNAMIC},
                                             {"character", ED_KINEMATIC},
                                             {0}};

static bool read_type_word(const physics_t *physics, const node_t *motion, ed_body_type *to) {
    const node_t word = node_member(motion, "type");
    *to = ED_DYNAMIC;
    if (!word.json)
        return add_warning(physics->reader, motion, "has no \"type\", so it is taken to be dynamic");
    const motion_type_t *type = read_word(physics->reader, &word, "motion type", WORDS(motion_types));
    if (type) *to = type->type;
    return type != NULL;
}

#define MOTION_KEYS                                                                                          \
    "mass centerOfMass inertiaDiagonal inertiaOrientation linearVelocity angularVelocity gravityFactor"

bool read_motion_type(const physics_t *physics, const node_physics_t *node_physics, ed_body_type *to) {
    const gltf_t *gltf = physics->gltf;
    *to = ED_STATIC;
    if (!node_physics->motion.json) return true;
    if (!check_keys_known(gltf, &node_physics->motion,
                          is_omi(node_physics) ? "type " MOTION_KEYS : "isKinematic " MOTION_KEYS))
        return false;
    if (is_omi(node_physics)) return read_type_word(physics, &node_physics->motion, to);
    motion_t motion;
    bool is_kinematic = false;
    if (!read_motion(physics, node_physics, &motion) ||
        !get_flag(gltf, &node_physics->motion, "isKinematic", &is_kinematic))
        return false;
    // Nothing can change the motion of an infinite mass that has no finite moment.
    *to = is_kinematic || (motion.mass == 0 && largest_moment(&motion) == 0) ? ED_KINEMATIC : ED_DYNAMIC;
    return true;
}

static bool key_accepted(const physics_t *physics, const node_physics_t *node_physics, const char *key) {
    const node_t member = node_member(&node_physics->motion, key);
    return world_accepted(physics->reader, &member);
}

// A rotation or a spin in a node's space is an axial vector, which a mirror flips the other way.
static vec_t axial_signs(const placement_t *place) {
    return vec_scale(place->signs, place->signs.x * place->signs.y * place->signs.z);
}

// Sets a body's inertia. In OMI a moment of zero means that of the shapes, and in KHR it means infinity.
static bool set_inertia(const physics_t *physics, const node_physics_t *node_physics,
                        const motion_t *motion) {
    const ed3_body body = body_of(physics, node_physics->own);
    const bool are_all_zero = largest_moment(motion) == 0;
    if (!key_given(&node_physics->motion, "inertiaDiagonal") || (is_omi(node_physics) && are_all_zero))
        return true;
    if (are_all_zero && vec_length_sq(motion->spin) == 0) {
        ed3_body_set_locks(physics->world, body, ED_LOCK_ROTATION);
        return true;
    }
    const vec_t flips = axial_signs(&node_physics->own->place);
    const double *q = motion->axes;
    const rot_t axes = {(float)q[0] * flips.x, (float)q[1] * flips.y, (float)q[2] * flips.z, (float)q[3]};
    const inertia_t own = inertia_rotate(rot_inverse(axes), ed3_body_get_inertia(physics->world, body));
    const double finite = are_all_zero ? (double)(own.xx + own.yy + own.zz) : largest_moment(motion);
    const double huge = fmin(finite * (fabs(q[3]) == 1 ? HUGE_RATIO : HUGE_TURNED_RATIO), FLT_MAX);
    float moments[3] = {own.xx, own.yy, own.zz};
    for (int i = 0; i < 3; ++i)
        if (motion->moments[i] > 0 || !is_omi(node_physics))
            moments[i] = (float)(motion->moments[i] > 0 ? motion->moments[i] : huge);
    ed3_body_set_inertia(physics->world, body, inertia_rotate(axes, inertia_diagonal(vec_load(moments))));
    return key_accepted(physics, node_physics, "inertiaDiagonal");
}

// Gives a body an infinite mass: it can rotate, but stays where it is or keeps its starting velocity.
static void make_immovable(const physics_t *physics, ed3_body body, const motion_t *motion) {
    ed3_world *world = physics->world;
    ed3_body_set_gravity_scale(world, body, 0);
    if (vec_length_sq(motion->velocity) == 0)
        ed3_body_set_locks(world, body, ED_LOCK_POSITION);
    else
        ed3_body_set_mass(world, body,
                          fminf((float)HUGE_RATIO * ed3_body_get_mass(world, body), ED_MAX_MASS));
}

static bool set_mass(const physics_t *physics, const node_physics_t *node_physics, const motion_t *motion) {
    const ed3_body body = body_of(physics, node_physics->own);
    ed3_body_set_gravity_scale(physics->world, body, (float)motion->gravity_factor);
    if (!key_accepted(physics, node_physics, "gravityFactor")) return false;
    if (motion->mass == 0 && !is_omi(node_physics))
        make_immovable(physics, body, motion);
    else if (motion->mass >= 0)
        ed3_body_set_mass(physics->world, body, (float)motion->mass);
    return key_accepted(physics, node_physics, "mass") && set_inertia(physics, node_physics, motion);
}

// Sets a body's centre of mass. In OMI that is the node's origin by default.
static bool set_center(const physics_t *physics, const node_physics_t *node_physics, const motion_t *motion) {
    if (!is_omi(node_physics) && !key_given(&node_physics->motion, "centerOfMass")) return true;
    const affine_t stretch = find_stretch(&node_physics->own->place);
    const point_t center = affine_apply(&stretch, point_add((point_t){0}, motion->center));
    const node_t node = node_member(&node_physics->motion, "centerOfMass");
    if (fabs(center.x) + fabs(center.y) + fabs(center.z) > ED_MAX_COORDINATE)
        return refuse(physics->reader, &node, "is too far from its node");
    ed3_body_set_center_of_mass(physics->world, body_of(physics, node_physics->own), point_to_vec(center));
    return world_accepted(physics->reader, &node);
}

static bool set_velocities(const physics_t *physics, const node_physics_t *node_physics,
                           const motion_t *motion) {
    const placement_t *place = &node_physics->own->place;
    const ed3_body body = body_of(physics, node_physics->own);
    ed3_body_set_velocity(physics->world, body,
                          rot_apply(place->rotation, vec_mul(motion->velocity, place->signs)));
    if (!key_accepted(physics, node_physics, "linearVelocity")) return false;
    ed3_body_set_angular_velocity(physics->world, body,
                                  rot_apply(place->rotation, vec_mul(motion->spin, axial_signs(place))));
    return key_accepted(physics, node_physics, "angularVelocity");
}

bool apply_motion(const physics_t *physics, const node_physics_t *node_physics) {
    motion_t motion;
    if (!read_motion(physics, node_physics, &motion)) return false;
    const ed_body_type type = ed3_body_get_type(physics->world, body_of(physics, node_physics->own));
    if (type == ED_STATIC)
        return vec_length_sq(motion.velocity) + vec_length_sq(motion.spin) == 0 ||
               add_warning(physics->reader, &node_physics->motion, "is static, so its velocity is left out");
    return (type != ED_DYNAMIC || set_mass(physics, node_physics, &motion)) &&
           set_center(physics, node_physics, &motion) && set_velocities(physics, node_physics, &motion);
}
