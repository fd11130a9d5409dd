// Reads glTF 2.0, and builds a world from its physics extensions. docs/importing.md says what maps to what.
//
// A key whose value is null counts as absent, and an absent key leaves what it is read into as it was.
#pragma once

#include "io/import/import.h"

enum { MAX_GLTF_NODES = 1 << 20 };

// The two families of physics extensions, which say nearly the same things in different places.
typedef enum dialect { DIALECT_KHR, DIALECT_OMI, DIALECT_COUNT } dialect_t;

// A node's transform in the world.
typedef struct placement {
    affine_t affine;
    rot_t rotation; // with `signs`, all of the transform that keeps lengths
    vec_t signs;    // -1 for each of its own axes that is mirrored
} placement_t;

typedef struct gltf_node {
    affine_t local;
    placement_t place;
    uint32_t parent;   // or NO_INDEX
    uint32_t rank;     // its place in `order`
    uint32_t end_rank; // that after its last descendant
    uint32_t body;     // of the scene, which its shapes and joints belong to; or NO_INDEX
    uint32_t compound; // the node whose compound trigger it is a part of; or NO_INDEX
    bool is_in_scene;
    bool is_body;
    bool moves;           // it or an ancestor has a motion
    bool carries_physics; // itself, or in a descendant
} gltf_node_t;

typedef struct gltf {
    const reader_t *reader;
    node_t root, extensions, nodes, meshes, accessors, views, buffers;
    span_t binary_chunk;
    bytes_t *buffer_contents; // each is read when it is first needed
    gltf_node_t *tree;
    uint32_t *order; // of the nodes, each before its descendants
    uint32_t node_count;
} gltf_t;

// ---- file.c

bool is_glb(span_t bytes);

// Opens a file, and sets the text of `source`, which is the reader's. Call gltf_close even if this fails.
bool gltf_open(gltf_t *gltf, const reader_t *reader, source_t *source, span_t bytes);
void gltf_close(gltf_t *gltf);

// ---- keys.c

bool key_given(const node_t *object, const char *key);
bool get_number(const gltf_t *gltf, const node_t *object, const char *key, double low, double *to);
bool get_numbers(const gltf_t *gltf, const node_t *object, const char *key, size_t count, double *to);
bool get_vec(const gltf_t *gltf, const node_t *object, const char *key, vec_t *to);
bool get_size(const gltf_t *gltf, const node_t *object, const char *key, size_t *to);
bool get_flag(const gltf_t *gltf, const node_t *object, const char *key, bool *to);

// Reads a quaternion and normalises it, as files often round theirs.
bool get_quaternion(const gltf_t *gltf, const node_t *object, const char *key, double to[4]);

// Gets a member that must be a list, or else absent.
bool get_list(const gltf_t *gltf, const node_t *object, const char *key, node_t *to);

// Reads an index into `list`.
bool read_index(const gltf_t *gltf, const node_t *node, const node_t *list, uint32_t *to);

// Reads a member that is an index into `list`. It gives NO_INDEX if that is absent or -1.
bool get_index(const gltf_t *gltf, const node_t *object, const char *key, const node_t *list, uint32_t *to);
bool need_index(const gltf_t *gltf, const node_t *object, const char *key, const node_t *list, uint32_t *to);
bool need_key(const gltf_t *gltf, const node_t *object, const char *key);

// Expects an object, and warns of each key that is not in `known`, a list separated by spaces.
bool check_keys_known(const gltf_t *gltf, const node_t *object, const char *known);

// ---- tree.c

bool gltf_read_tree(gltf_t *gltf);

static inline point_t placement_origin(const placement_t *place) {
    return affine_apply(&place->affine, (point_t){0});
}

// ---- accessors.c

// Returns an accessor's numbers, from malloc: `width` for each of `*count` items.
double *read_accessor(gltf_t *gltf, uint32_t index, size_t width, size_t *count);

// ---- meshes.c

// Adds a mesh's triangles to a soup. `owner` is the node whose weights and skin apply, or null.
bool add_mesh_triangles(gltf_t *gltf, uint32_t mesh, const node_t *owner, const affine_t *affine,
                        soup_t *soup);

// Adds the triangles of a node and its descendants, in the node's own space.
bool add_node_triangles(gltf_t *gltf, uint32_t node, soup_t *soup);

// Adds all the triangles that the scene shows, with a part for each name of a node or a mesh.
bool gltf_read_visible_meshes(gltf_t *gltf, soup_t *soup);

// ---- looks.c. These ignore a file's mistakes, since colours and cameras have no bearing on physics.

// Returns the colour of the node's mesh, or else that of a child or the parent, or 0 if there is none.
uint32_t gltf_node_color(const gltf_t *gltf, uint32_t node);
void gltf_choose_camera(const gltf_t *gltf);

// ---- physics.c

bool gltf_has_physics(gltf_t *gltf);
bool gltf_build_physics(gltf_t *gltf);
