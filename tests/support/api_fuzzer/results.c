// Checks the results of the API fuzzer's calls, and digests them.
#include "support/api_fuzzer/operations.h"

#include "support/digest.h"

#include <string.h>

void see_floats(api_fuzzer_t *fuzzer, const void *floats, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(float)) {
        float value = 0;
        memcpy(&value, (const char *)floats + at, sizeof value);
        assert_false(isnan(value));
    }
    digest_bytes(&fuzzer->digest, floats, size);
}

void see_whole(api_fuzzer_t *fuzzer, uint64_t value) {
    DIGEST(&fuzzer->digest, uint64_t, value);
}

void see_point(api_fuzzer_t *fuzzer, point_t point) {
    SEE(fuzzer, vec_t, point_to_vec(point));
    DIGEST(&fuzzer->digest, point_t, point);
}

void see_pose(api_fuzzer_t *fuzzer, pose_t pose) {
    see_point(fuzzer, pose.position);
    SEE(fuzzer, rot_t, pose.rotation);
}

void see_text(api_fuzzer_t *fuzzer, const char *text) {
    if (text) digest_bytes(&fuzzer->digest, text, strlen(text));
}

void see_hit(api_fuzzer_t *fuzzer, const edn_hit *hit) {
    DIGEST(&fuzzer->digest, edn_collider, hit->collider);
    see_point(fuzzer, hit->point);
    SEE(fuzzer, vec_t, hit->normal);
    SEE(fuzzer, float, hit->fraction);
    SEE(fuzzer, float, hit->distance);
}
