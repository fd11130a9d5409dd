// What the monkey is told.
#include "support/monkey/tricks.h"

#include <string.h>

void see_floats(monkey_t *monkey, const void *floats, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(float)) {
        float value = 0;
        memcpy(&value, (const char *)floats + at, sizeof value);
        assert_false(isnan(value));
    }
    rig_digest_bytes(&monkey->digest, floats, size);
}

void see_whole(monkey_t *monkey, uint64_t value) {
    RIG_DIGEST(&monkey->digest, uint64_t, value);
}

void see_point(monkey_t *monkey, point_t point) {
    SEE(monkey, vec_t, point_to_vec(point));
    RIG_DIGEST(&monkey->digest, point_t, point);
}

void see_pose(monkey_t *monkey, pose_t pose) {
    see_point(monkey, pose.position);
    SEE(monkey, rot_t, pose.rotation);
}

void see_text(monkey_t *monkey, const char *text) {
    if (text) rig_digest_bytes(&monkey->digest, text, strlen(text));
}

void see_hit(monkey_t *monkey, const edn_hit *hit) {
    RIG_DIGEST(&monkey->digest, edn_collider, hit->collider);
    see_point(monkey, hit->point);
    SEE(monkey, vec_t, hit->normal);
    SEE(monkey, float, hit->fraction);
    SEE(monkey, float, hit->distance);
}
