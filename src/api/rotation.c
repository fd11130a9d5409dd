#include "api/rotation.h"

edn_rot edn_rot_identity(void) {
    return rot_identity();
}

edn_rot edn_rot_multiply(edn_rot second, edn_rot first) {
    RETURN_IN_MODE(rot_t, rot_mul(second, first));
}

edn_rot edn_rot_inverse(edn_rot rotation) {
    return rot_inverse(rotation);
}

edn_vec edn_rotate(edn_rot rotation, edn_vec vector) {
    RETURN_IN_MODE(vec_t, rot_apply(rotation, vector));
}

edn_point edn_pose_to_world(edn_pose pose, edn_vec local) {
    RETURN_IN_MODE(point_t, pose_apply(pose, local));
}

edn_vec edn_pose_to_local(edn_pose pose, edn_point point) {
    RETURN_IN_MODE(vec_t, pose_unapply(pose, point));
}
