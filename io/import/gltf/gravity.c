// OMI_physics_gravity: the world's gravity, and volumes of gravity as force fields.
#include "io/import/gltf/physics.h"

// A field's pull stops growing within its core, whose radius is this fraction of the distance at which the
// pull is given.
#define CORE_FRACTION 0.05

typedef struct gravity_type {
    const char *name;
    enum { GRAVITY_DIRECTIONAL, GRAVITY_POINT, GRAVITY_UNSUPPORTED } type;
} gravity_type_t;

static const gravity_type_t gravity_types[] = {{"directional", GRAVITY_DIRECTIONAL},
                                               {"point", GRAVITY_POINT},
                                               {"disc", GRAVITY_UNSUPPORTED},
                                               {"torus", GRAVITY_UNSUPPORTED},
                                               {"line", GRAVITY_UNSUPPORTED},
                                               {"shaped", GRAVITY_UNSUPPORTED},
                                               {0}};

static bool get_direction(const gltf_t *gltf, const node_t *object, vec_t *to) {
    const node_t node = node_member(object, "direction");
    *to = (vec_t){0, -1, 0};
    if (!get_vec(gltf, object, node.key, to)) return false;
    *to = vec_normalize_or(*to, vec_splat(0));
    return vec_length_sq(*to) > 0 || refuse(gltf->reader, &node, "must have length 1");
}

static bool need_strength(const gltf_t *gltf, const node_t *object, double *to) {
    return need_key(gltf, object, "gravity") && get_number(gltf, object, "gravity", -ED_MAX_SPEED, to);
}

bool read_world_gravity(const physics_t *physics) {
    const gltf_t *gltf = physics->gltf;
    const node_t node = node_member(&gltf->extensions, "OMI_physics_gravity");
    double strength = 0;
    vec_t direction;
    if (!node.json) return true;
    if (!check_keys_known(gltf, &node, "gravity direction") || !need_strength(gltf, &node, &strength) ||
        !get_direction(gltf, &node, &direction))
        return false;
    ed3_world_set_gravity(physics->world, vec_scale(direction, (float)strength));
    return world_accepted(physics->reader, &node);
}

// Reads directional gravity as a field's push. `pose` is that of the shape, in whose frame the field is.
static bool read_push(const gltf_t *gltf, const node_physics_t *volume, double strength, pose_t pose,
                      ed3_field_def *field) {
    const node_t details = node_member(&volume->gravity, "directional");
    const placement_t *place = &volume->own->place;
    vec_t direction;
    if (!get_direction(gltf, &details, &direction)) return false;
    const vec_t in_world = rot_apply(place->rotation, vec_mul(direction, place->signs));
    field->push = vec_scale(rot_apply(rot_inverse(pose.rotation), in_world), (float)strength);
    return true;
}

static bool read_pull(const gltf_t *gltf, const node_physics_t *volume, double strength, pose_t pose,
                      ed3_field_def *field) {
    const node_t details = node_member(&volume->gravity, "point");
    double unit = 0;
    if (!get_number(gltf, &details, "unitDistance", 0, &unit)) return false;
    field->center = ed3_pose_to_local(pose, placement_origin(&volume->own->place));
    field->pull = (float)fmin(unit > 0 ? strength / (CORE_FRACTION * CORE_FRACTION) : strength, FLT_MAX);
    if (unit == 0) return true;
    field->falloff = ED_FALLOFF_INVERSE_SQUARE;
    field->core_radius = (float)(CORE_FRACTION * unit);
    return true;
}

// Reads "stop" and "replace". A volume that stops the world's gravity cancels it, but one field cannot switch
// off another.
static bool read_overrides(physics_t *physics, const node_physics_t *volume, pose_t pose,
                           ed3_field_def *field) {
    bool stops = false;
    bool replaces = false;
    if (!get_flag(physics->gltf, &volume->gravity, "stop", &stops) ||
        !get_flag(physics->gltf, &volume->gravity, "replace", &replaces))
        return false;
    if (stops)
        field->push = vec_sub(field->push,
                              rot_apply(rot_inverse(pose.rotation), ed3_world_get_gravity(physics->world)));
    ++physics->gravity_field_count;
    if (stops || replaces || key_given(&volume->trigger, "nodes")) physics->exclusive_volume = volume->index;
    return true;
}

bool warn_of_overlaps(const physics_t *physics) {
    if (physics->gravity_field_count < 2 || physics->exclusive_volume == NO_INDEX) return true;
    node_physics_t volume;
    get_node_physics(physics, physics->exclusive_volume, &volume);
    return add_warning(physics->reader, &volume.gravity,
                       "where shapes with gravity overlap, they add up, and none replaces another");
}

bool add_gravity_field(physics_t *physics, const node_physics_t *volume, ed3_shape shape) {
    const gltf_t *gltf = physics->gltf;
    const node_t *node = &volume->gravity;
    const node_t word = node_member(node, "type");
    double strength = 0;
    if (!check_keys_known(gltf, node,
                          "type gravity priority replace stop directional point disc torus line shaped") ||
        !need_key(gltf, node, "type") || !need_strength(gltf, node, &strength))
        return false;
    const gravity_type_t *type = read_word(physics->reader, &word, "gravity type", WORDS(gravity_types));
    if (!type) return false;
    if (type->type == GRAVITY_UNSUPPORTED)
        return add_warning(physics->reader, node,
                           "gravity of the type \"%s\" is not supported, and is left out", type->name);
    const pose_t pose = ed3_shape_get_pose(physics->world, shape);
    ed3_field_def field;
    ed3_field_def_init(&field);
    if (!(type->type == GRAVITY_POINT ? read_pull : read_push)(gltf, volume, strength, pose, &field) ||
        !read_overrides(physics, volume, pose, &field))
        return false;
    ed3_shape_set_field(physics->world, shape, &field);
    return world_accepted(physics->reader, node);
}
