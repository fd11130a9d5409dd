// Reads the shapes that a file lists.
#include "io/import/gltf/physics.h"

#include <stdio.h>

typedef struct shape_word {
    const char *name;
    implicit_type_t type;
    const char *keys;
} shape_word_t;

#define ROUND_KEYS "height radiusBottom radiusTop radius"

static const shape_word_t shape_words[] = {
    {"sphere", SHAPE_SPHERE, "radius"},
    {"box", SHAPE_BOX, "size"},
    {"capsule", SHAPE_CAPSULE, ROUND_KEYS},
    {"cylinder", SHAPE_CYLINDER, ROUND_KEYS},
    {"plane", SHAPE_PLANE, "sizeX sizeZ doubleSided"},
    {"convex", SHAPE_HULL, "mesh"},
    {"trimesh", SHAPE_MESH, "mesh"},
    {0},
};

static bool read_sphere(const gltf_t *gltf, const node_t *node, implicit_shape_t *shape) {
    shape->radii[0] = 0.5;
    if (!get_number(gltf, node, "radius", DBL_MIN, &shape->radii[0])) return false;
    shape->radii[1] = shape->radii[0];
    return true;
}

static bool read_box(const gltf_t *gltf, const node_t *node, implicit_shape_t *shape) {
    const node_t size = node_member(node, "size");
    shape->size[0] = shape->size[1] = shape->size[2] = 1;
    return get_numbers(gltf, node, "size", 3, shape->size) &&
           (fmin(shape->size[0], fmin(shape->size[1], shape->size[2])) >= 0 ||
            refuse(gltf->reader, &size, "must have no part that is negative"));
}

// Godot writes an earlier draft of OMI, with one radius, and a capsule's height from tip to tip.
static bool read_upright(const gltf_t *gltf, dialect_t dialect, const node_t *node, implicit_shape_t *shape) {
    const bool has_ends = key_given(node, "radiusBottom") || key_given(node, "radiusTop");
    const bool is_capsule = shape->type == SHAPE_CAPSULE;
    const bool is_tip_to_tip = dialect == DIALECT_OMI && is_capsule && !has_ends && key_given(node, "radius");
    double radius = dialect == DIALECT_OMI ? 0.5 : 0.25;
    shape->height = 0.5;
    if (dialect == DIALECT_OMI) shape->height = is_capsule && !is_tip_to_tip ? 1 : 2;
    if (!get_number(gltf, node, "radius", 0, &radius)) return false;
    shape->radii[0] = shape->radii[1] = radius;
    if (!get_number(gltf, node, "radiusBottom", 0, &shape->radii[0]) ||
        !get_number(gltf, node, "radiusTop", 0, &shape->radii[1]) ||
        !get_number(gltf, node, "height", 0, &shape->height))
        return false;
    if (is_tip_to_tip) shape->height = fmax(shape->height - 2 * radius, 0);
    return shape->radii[0] + shape->radii[1] > 0 ||
           refuse(gltf->reader, node, "needs a radius that is positive");
}

static bool read_plane(const gltf_t *gltf, const node_t *node, implicit_shape_t *shape) {
    return get_number(gltf, node, "sizeX", DBL_MIN, &shape->size[0]) &&
           get_number(gltf, node, "sizeZ", DBL_MIN, &shape->size[2]) &&
           get_flag(gltf, node, "doubleSided", &shape->is_two_sided);
}

bool read_implicit_shape(const physics_t *physics, const library_t *library, const node_t *node,
                         implicit_shape_t *to) {
    const gltf_t *gltf = physics->gltf;
    const node_t type = node_member(node, "type");
    if (!need_key(gltf, node, "type")) return false;
    const shape_word_t *word = read_word(physics->reader, &type, "shape type", WORDS(shape_words));
    if (!word)
        return key_given(node, "extensions") &&
               add_warning(physics->reader, &type,
                           "is that of an unknown extension, so the shape is left out");

    // Early drafts have the keys beside the type.
    const node_t inner = node_member(node, word->name);
    const node_t *keys = inner.json ? &inner : node;
    char known[64];
    (void)snprintf(known, sizeof known, "type %s", inner.json ? word->name : word->keys);
    if (!check_keys_known(gltf, node, known) || (inner.json && !check_keys_known(gltf, &inner, word->keys)))
        return false;
    to->type = word->type;
    switch (to->type) {
    case SHAPE_SPHERE: return read_sphere(gltf, keys, to);
    case SHAPE_BOX: return read_box(gltf, keys, to);
    case SHAPE_CAPSULE:
    case SHAPE_CYLINDER: return read_upright(gltf, library->dialect, keys, to);
    case SHAPE_PLANE: return read_plane(gltf, keys, to);
    default: return need_index(gltf, keys, "mesh", &gltf->meshes, &to->mesh);
    }
}
