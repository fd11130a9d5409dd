// Reads the keys of glTF's objects, most of which are optional.
#include "io/import/gltf/gltf.h"

#include <stdio.h>
#include <string.h>

// Files write the largest float for infinity, and may round it up.
#define LARGEST_NUMBER (1.001 * (double)FLT_MAX)

// The keys that any object may have.
#define SHARED_KEYS "name extras extensions"

bool key_given(const node_t *object, const char *key) {
    return node_member(object, key).json != NULL;
}

bool need_key(const gltf_t *gltf, const node_t *object, const char *key) {
    return expect_type(gltf->reader, object, json_type_object) &&
           (key_given(object, key) || refuse(gltf->reader, object, "needs the key \"%s\"", key));
}

bool get_number(const gltf_t *gltf, const node_t *object, const char *key, double low, double *to) {
    const node_t node = node_member(object, key);
    if (!node.json) return true;
    if (!read_double(gltf->reader, &node, fmax(low, -LARGEST_NUMBER), LARGEST_NUMBER, to)) return false;
    *to = fmin(fmax(*to, -FLT_MAX), FLT_MAX);
    return true;
}

bool get_numbers(const gltf_t *gltf, const node_t *object, const char *key, size_t count, double *to) {
    const node_t node = node_member(object, key);
    if (!node.json) return true;
    if (node_length(&node) != count)
        return refuse(gltf->reader, &node, "must be a list of %zu numbers", count);
    return read_numbers(gltf->reader, &node, count, FLT_MAX, to);
}

bool get_vec(const gltf_t *gltf, const node_t *object, const char *key, vec_t *to) {
    double parts[3] = {to->x, to->y, to->z};
    if (!get_numbers(gltf, object, key, 3, parts)) return false;
    *to = point_to_vec(point_load(parts));
    return true;
}

bool get_size(const gltf_t *gltf, const node_t *object, const char *key, size_t *to) {
    const node_t node = node_member(object, key);
    int64_t size = 0;
    if (!node.json) return true;
    if (!read_whole(gltf->reader, &node, 0, INT32_MAX, &size)) return false;
    *to = (size_t)size;
    return true;
}

bool get_flag(const gltf_t *gltf, const node_t *object, const char *key, bool *to) {
    const node_t node = node_member(object, key);
    return !node.json || read_bool(gltf->reader, &node, to);
}

bool get_quaternion(const gltf_t *gltf, const node_t *object, const char *key, double to[4]) {
    const node_t node = node_member(object, key);
    if (!get_numbers(gltf, object, key, 4, to)) return false;
    const double length = sqrt(to[0] * to[0] + to[1] * to[1] + to[2] * to[2] + to[3] * to[3]);
    if (length < 1e-6) return refuse(gltf->reader, &node, "a quaternion must have length 1, not %g", length);
    for (int i = 0; i < 4; ++i)
        to[i] /= length;
    return true;
}

bool get_list(const gltf_t *gltf, const node_t *object, const char *key, node_t *to) {
    *to = node_member(object, key);
    return !to->json || expect_type(gltf->reader, to, json_type_array);
}

bool read_index(const gltf_t *gltf, const node_t *node, const node_t *list, uint32_t *to) {
    int64_t index = 0;
    if (!read_whole(gltf->reader, node, 0, INT32_MAX, &index)) return false;
    *to = (uint32_t)index;
    return *to < node_length(list) || refuse(gltf->reader, node, "is %lu, but \"%s\" has %zu, counted from 0",
                                             (unsigned long)*to, list->key, node_length(list));
}

bool get_index(const gltf_t *gltf, const node_t *object, const char *key, const node_t *list, uint32_t *to) {
    const node_t node = node_member(object, key);
    const bool is_number =
        json_object_is_type(node.json, json_type_int) || json_object_is_type(node.json, json_type_double);
    *to = NO_INDEX;
    return !node.json || (is_number && json_object_get_double(node.json) == -1) ||
           read_index(gltf, &node, list, to);
}

bool need_index(const gltf_t *gltf, const node_t *object, const char *key, const node_t *list, uint32_t *to) {
    const node_t node = node_member(object, key);
    return need_key(gltf, object, key) && read_index(gltf, &node, list, to);
}

static bool is_listed(const char *key, const char *list) {
    for (const char *at = list; *at; at += *at == ' ') {
        const size_t length = strcspn(at, " ");
        if (strncmp(at, key, length) == 0 && !key[length]) return true;
        at += length;
    }
    return false;
}

static bool warn_of_key(const reader_t *reader, const node_t *node, const char *known) {
    char text[256];
    const char *keys[sizeof text / 2 + 1] = {0};
    (void)snprintf(text, sizeof text, "%s " SHARED_KEYS, known);
    size_t count = 0;
    for (char *at = text; *at;) {
        keys[count++] = at;
        at += strcspn(at, " ");
        if (*at) *at++ = '\0';
    }
    const char *nearest = nearest_word(node->key, &WORDS(keys), 1);
    return nearest
               ? add_warning(reader, node, "this key is unknown, and is left out; did you mean \"%s\"?",
                             nearest)
               : add_warning(reader, node, "this key is unknown, and is left out; the keys are %s", known);
}

static bool check_key(const reader_t *reader, const node_t *node, void *to) {
    const char *known = *(const char **)to;
    return is_listed(node->key, known) || is_listed(node->key, SHARED_KEYS) ||
           warn_of_key(reader, node, known);
}

bool check_keys_known(const gltf_t *gltf, const node_t *object, const char *known) {
    return read_members(gltf->reader, object, check_key, (void *)&known);
}
