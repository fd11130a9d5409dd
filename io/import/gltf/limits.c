// Reads a joint's limits and drives onto the axes of the configurable joint.
#include "io/import/gltf/physics.h"

// A stiffness of this or more stands for a hard limit.
#define HARD_STIFFNESS 1e15

// The stiffness that stands for a file's 0, which means no spring at all. To the engine, 0 is a hard limit.
#define SLACK_STIFFNESS 1e-9

static bool read_limit_values(const gltf_t *gltf, const node_t *node, ed_joint_limit *to) {
    double low = -INFINITY;
    double high = INFINITY;
    double stiffness = -1;
    double damping = 0;
    if (!get_number(gltf, node, "min", -INFINITY, &low) || !get_number(gltf, node, "max", -INFINITY, &high) ||
        !get_number(gltf, node, "stiffness", -INFINITY, &stiffness) ||
        !get_number(gltf, node, "damping", 0, &damping))
        return false;
    if (low > high) return refuse(gltf->reader, node, "\"min\" is %g, which is above \"max\", %g", low, high);
    const bool is_hard = stiffness < 0 || stiffness >= HARD_STIFFNESS;
    *to = (ed_joint_limit){.min = low < -ED_MAX_COORDINATE ? -INFINITY : (float)low,
                           .max = high > ED_MAX_COORDINATE ? INFINITY : (float)high,
                           .stiffness = is_hard ? 0 : (float)fmax(stiffness, SLACK_STIFFNESS),
                           .damping = is_hard ? 0 : (float)damping};
    return true;
}

// Adds a limit to an axis. Two limits of one stiffness leave the range that they share.
static bool put_limit(const gltf_t *gltf, const node_t *node, int axis, ed_joint_limit limit,
                      joint_settings_t *to) {
    const ed_joint_limit *old = &to->limits[axis];
    if (to->limited >> axis & 1U) {
        limit.min = fmaxf(limit.min, old->min);
        limit.max = fminf(limit.max, old->max);
        if (limit.min > limit.max || limit.stiffness != old->stiffness)
            return add_warning(gltf->reader, node,
                               "is left out, since it cannot be joined to an earlier limit on its axis");
    }
    to->limits[axis] = limit;
    to->limited |= 1U << axis;
    return true;
}

static bool read_axis_bit(const reader_t *reader, const node_t *node, void *to) {
    int64_t axis = 0;
    if (!read_whole(reader, node, 0, 2, &axis)) return false;
    *(unsigned *)to |= 1U << axis;
    return true;
}

// Adds the limit on a list of linear or angular axes. `first` is ED_AXIS_X or ED_AXIS_ANGULAR_X, which starts
// a run of three single axes, three radial ones, and the one for all.
static bool put_limits(const gltf_t *gltf, const node_t *node, const char *key, int first,
                       joint_settings_t *to) {
    const node_t list = node_member(node, key);
    unsigned axes = 0;
    ed_joint_limit limit = {0};
    if (!list.json) return true;
    if (!read_each(gltf->reader, &list, read_axis_bit, &axes, 0) || !read_limit_values(gltf, node, &limit))
        return false;
    const bool is_radial = (axes & (axes - 1)) != 0;
    if (is_radial && limit.max < 0)
        return refuse(gltf->reader, node, "limits a distance, so \"max\" must not be negative");
    if (is_radial && limit.max > 0) {
        if (limit.min <= 0) limit.min = -INFINITY;
        return put_limit(gltf, node, first + (axes == 7 ? 6 : 3 + (int)lowest_bit(~axes)), limit, to);
    }
    // A distance of zero has no direction, but is the same as zero along each axis.
    if (is_radial) limit.min = 0;
    for (int axis = 0; axis < 3; ++axis)
        if ((axes >> axis & 1U) && !put_limit(gltf, node, first + axis, limit, to)) return false;
    return true;
}

static bool read_limit(const gltf_t *gltf, const node_t *node, joint_settings_t *to) {
    if (!check_keys_known(gltf, node, "linearAxes angularAxes min max stiffness damping")) return false;
    if (!key_given(node, "linearAxes") && !key_given(node, "angularAxes"))
        return refuse(gltf->reader, node, "needs the key \"linearAxes\" or \"angularAxes\"");
    return put_limits(gltf, node, "linearAxes", ED_AXIS_X, to) &&
           put_limits(gltf, node, "angularAxes", ED_AXIS_ANGULAR_X, to);
}

// ---- Drives

typedef struct drive_type {
    const char *name;
    int first_axis;
} drive_type_t;

static const drive_type_t drive_types[] = {{"linear", ED_AXIS_X}, {"angular", ED_AXIS_ANGULAR_X}, {0}};

static bool read_drive_axis(const gltf_t *gltf, const node_t *node, int *to) {
    const node_t type_node = node_member(node, "type");
    const node_t axis_node = node_member(node, "axis");
    int64_t axis = 0;
    if (!need_key(gltf, node, "type") || !need_key(gltf, node, "axis") ||
        !read_whole(gltf->reader, &axis_node, 0, 2, &axis))
        return false;
    const drive_type_t *type = read_word(gltf->reader, &type_node, "drive type", WORDS(drive_types));
    if (type) *to = type->first_axis + (int)axis;
    return type != NULL;
}

// A drive that may use no force is left with no stiffness and no damping.
static bool read_drive_values(const gltf_t *gltf, dialect_t dialect, const node_t *node,
                              ed_joint_spring *to) {
    const node_t mode = node_member(node, "mode");
    double most = -1;
    double target = 0;
    double speed = 0;
    double stiffness = 0;
    double damping = 0;
    *to = (ed_joint_spring){.mode = ED_FORCE};
    if (!get_number(gltf, node, "maxForce", -INFINITY, &most) ||
        !get_number(gltf, node, "positionTarget", -INFINITY, &target) ||
        !get_number(gltf, node, "velocityTarget", -INFINITY, &speed) ||
        !get_number(gltf, node, "stiffness", 0, &stiffness) ||
        !get_number(gltf, node, "damping", 0, &damping) ||
        (mode.json && !read_choice(gltf->reader, &mode, "mode of a drive", lasting_mode_words, &to->mode)))
        return false;
    if (most == 0) return true;
    to->stiffness = dialect == DIALECT_OMI && !key_given(node, "positionTarget") ? 0 : (float)stiffness;
    to->damping = (float)damping;
    to->target = (float)target;
    to->target_speed = (float)speed;
    to->max_force = most < 0 || most >= FLT_MAX ? 0 : (float)most;
    return true;
}

static float weighted_mean(float a, float a_weight, float b, float b_weight) {
    return b_weight > 0 ? a + (b - a) * (b_weight / (a_weight + b_weight)) : a;
}

// Reads a drive. Two drives on one axis add up to one, if neither has a bound on its force.
static bool read_drive(const gltf_t *gltf, dialect_t dialect, const node_t *node, joint_settings_t *to) {
    int axis = 0;
    ed_joint_spring drive;
    if (!check_keys_known(gltf, node,
                          "type mode axis maxForce positionTarget velocityTarget stiffness damping") ||
        !read_drive_axis(gltf, node, &axis) || !read_drive_values(gltf, dialect, node, &drive))
        return false;
    if (drive.stiffness == 0 && drive.damping == 0) return true;
    const ed_joint_spring *old = &to->drives[axis];
    if (to->driven >> axis & 1U) {
        if (drive.mode != old->mode || drive.max_force > 0 || old->max_force > 0)
            return add_warning(gltf->reader, node,
                               "is left out, since it cannot be joined to an earlier drive on its axis");
        drive.target = weighted_mean(drive.target, drive.stiffness, old->target, old->stiffness);
        drive.target_speed =
            weighted_mean(drive.target_speed, drive.damping, old->target_speed, old->damping);
        drive.stiffness += old->stiffness;
        drive.damping += old->damping;
    }
    to->drives[axis] = drive;
    to->driven |= 1U << axis;
    return true;
}

bool read_joint_settings(const physics_t *physics, const library_t *library, const node_t *node,
                         joint_settings_t *to) {
    const gltf_t *gltf = physics->gltf;
    node_t limits;
    node_t drives;
    bool done = check_keys_known(gltf, node, "limits drives") && get_list(gltf, node, "limits", &limits) &&
                get_list(gltf, node, "drives", &drives);
    for (size_t i = 0; done && i < node_length(&limits); ++i) {
        const node_t item = node_item(&limits, i);
        done = read_limit(gltf, &item, to);
    }
    for (size_t i = 0; done && i < node_length(&drives); ++i) {
        const node_t item = node_item(&drives, i);
        done = read_drive(gltf, library->dialect, &item, to);
    }
    return done;
}
