// Mutates JSON as a tree, since nearly every change to its bytes is a syntax error. Include it in one file of
// a target. Text that is not JSON, and one input in four, goes to libFuzzer's own mutator.
#pragma once

#include "fuzz/fuzz.h"

#include <json.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

// A member of an object, or an item of a list.
typedef struct json_spot {
    json_object *parent, *value;
    const char *key;
    size_t index;
} json_spot_t;

static uint32_t json_draw(uint64_t *random, size_t limit) {
    *random = *random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*random >> 32) * limit >> 32);
}

static json_spot_t json_draw_child(json_object *parent, uint64_t *random) {
    if (json_object_is_type(parent, json_type_array) && json_object_array_length(parent)) {
        const size_t index = json_draw(random, json_object_array_length(parent));
        return (json_spot_t){parent, json_object_array_get_idx(parent, index), NULL, index};
    }
    if (!json_object_is_type(parent, json_type_object) || !json_object_object_length(parent))
        return (json_spot_t){0};
    struct lh_entry *entry = json_object_get_object(parent)->head;
    for (uint32_t skip = json_draw(random, json_object_object_length(parent)); skip; --skip)
        entry = entry->next;
    return (json_spot_t){parent, lh_entry_v(entry), lh_entry_k(entry), 0};
}

// Goes down by random children, and stops at each with a chance of one in `patience`.
static json_spot_t json_draw_spot(json_object *root, uint32_t patience, uint64_t *random) {
    json_spot_t spot = json_draw_child(root, random);
    while (json_draw(random, patience)) {
        const json_spot_t child = json_draw_child(spot.value, random);
        if (!child.parent) break;
        spot = child;
    }
    return spot;
}

static void json_replace(json_spot_t spot, json_object *value) {
    if (spot.key) {
        json_object_object_add(spot.parent, spot.key, value);
    } else {
        json_object_array_put_idx(spot.parent, spot.index, value);
    }
}

static json_object *json_copy(json_object *value) {
    json_object *copy = NULL;
    if (value) json_object_deep_copy(value, &copy, NULL);
    return copy;
}

static json_object *json_draw_value(json_object *old, uint64_t *random) {
    static const double edges[] = {0,   1,   2,   3,    -1,   0.5,  64,    255,   256,  65535,       1e-4,
                                   1e3, 1e6, 1e9, 1e15, 1e-6, 1e-9, 1e-40, 1e300, 3e38, 4294967296.0};
    static const double factors[] = {-1, 0.5, 2, 1.0001, 10, 0.1, 1e3, 1e-3};
    if (json_object_is_type(old, json_type_boolean))
        return json_object_new_boolean(!json_object_get_boolean(old));
    if (json_draw(random, 2))
        return json_object_new_double(edges[json_draw(random, sizeof edges / sizeof *edges)]);
    return json_object_new_double(json_object_get_double(old) * factors[json_draw(random, 8)]);
}

static void json_mutate(json_object *root, uint64_t *random) {
    const uint32_t choice = json_draw(random, 8);
    const json_spot_t spot = json_draw_spot(root, choice < 5 ? 30 : 4, random);
    if (!spot.parent) return;
    if (choice < 5) {
        json_replace(spot, json_draw_value(spot.value, random));
    } else if (choice == 5) {
        json_replace(spot, json_copy(json_draw_spot(root, 8, random).value));
    } else if (spot.key) {
        json_object_object_del(spot.parent, spot.key);
    } else if (choice == 6) {
        json_object_array_del_idx(spot.parent, spot.index, 1);
    } else {
        json_object_array_add(spot.parent, json_copy(spot.value));
    }
}

// Follows one path down both trees, and at its end gives `root` what `donor` has.
static void json_graft(json_object *root, json_object *donor, uint64_t *random) {
    const json_spot_t gift = json_draw_child(donor, random);
    if (!gift.parent || json_object_get_type(root) != json_object_get_type(donor)) return;
    json_object *next =
        gift.key ? json_object_object_get(root, gift.key) : json_draw_child(root, random).value;
    const bool is_branch = json_draw_child(next, random).parent;
    if (is_branch && json_draw(random, 5)) {
        json_graft(next, gift.value, random);
    } else if (gift.key) {
        json_object_object_add(root, gift.key, json_copy(gift.value));
    } else {
        json_object_array_add(root, json_copy(gift.value));
    }
}

static json_object *json_from_bytes(const uint8_t *bytes, size_t size) {
    json_tokener *tokener = json_tokener_new();
    json_object *root = json_tokener_parse_ex(tokener, (const char *)bytes, (int)size);
    json_tokener_free(tokener);
    return root;
}

// Frees the tree. Returns 0 if it does not fit.
static size_t json_to_bytes(json_object *root, uint8_t *bytes, size_t capacity) {
    size_t size = 0;
    const char *text = json_object_to_json_string_length(root, JSON_C_TO_STRING_PLAIN, &size);
    if (size <= capacity) memcpy(bytes, text, size);
    json_object_put(root);
    return size <= capacity ? size : 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    uint64_t random = seed;
    json_object *root = json_draw(&random, 4) ? json_from_bytes(bytes, size) : NULL;
    if (root) json_mutate(root, &random);
    const size_t written = root ? json_to_bytes(root, bytes, capacity) : 0;
    return written ? written : LLVMFuzzerMutate(bytes, size, capacity);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *bytes, size_t capacity, unsigned seed) {
    uint64_t random = seed;
    json_object *root = json_from_bytes(first, first_size);
    json_object *donor = json_from_bytes(second, second_size);
    json_graft(root, donor, &random);
    json_object_put(donor);
    return root ? json_to_bytes(root, bytes, capacity) : 0;
}
