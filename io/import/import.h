// Model files: OBJ, STL and glTF. This folder and io/import/gltf are compiled for 3D alone.
#pragma once

#include "io/import/names.h"
#include "io/json/lexer.h"
#include "io/json/text.h"
#include "io/json/values.h"
#include "io/json/words.h"
#include "io/scene/choices.h"
#include "io/scene/handles.h"
#include "io/scene/storage.h"
#include "io/scene/warnings.h"

// The limits of one load, over all its files, so that a small file cannot take a long time or much memory.
#define MAX_IMPORT_BYTES ((size_t)1 << 30)
#define MAX_IMPORT_ITEMS ((size_t)1 << 24) // vertices, triangles and visits to nodes, counting each copy

// The thickness that a flat shape is given, in metres.
#define LEAST_THICKNESS 1e-3F

// What all the files of one load share.
typedef struct importer {
    size_t bytes_used;
    size_t items_used;
    uint64_t ear_tests_used;
    struct lh_table *files;  // from a file's identity to its soup_t
    struct lh_table *cooked; // from a cook_key_t to its cooked_t
    struct lh_table *made;   // from a mesh to its cooked_t
} importer_t;

typedef struct bytes {
    uint8_t *data; // from malloc
    size_t size;
} bytes_t;

typedef struct span {
    const uint8_t *data;
    size_t size;
} span_t;

// These two read little-endian numbers, as glTF and STL store them.
static inline uint32_t load_u32(const uint8_t *at) {
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static inline float load_float(const uint8_t *at) {
    const union {
        uint32_t bits;
        float value;
    } word = {load_u32(at)};
    return word.value;
}

// ---- importer.c

bool spend_items(const reader_t *reader, const node_t *node, size_t count);

// Makes room for one more item at the end of a list from malloc, whose capacity follows from its count.
bool grow_list(const reader_t *reader, void *list, size_t count, size_t item_size);

// Builds the scene's world from a document that is part of this library.
bool build_builtin_scene(const reader_t *reader, const char *json);

// ---- affine.c

// An affine transform, as a 3 x 4 matrix: a linear part, and then a translation.
typedef struct affine {
    double rows[3][4];
} affine_t;

affine_t affine_from_scale(double x, double y, double z);
affine_t affine_from_parts(const double shift[3], const double unit_quaternion[4], const double scale[3]);
affine_t affine_multiply(const affine_t *second, const affine_t *first);
point_t affine_apply(const affine_t *affine, point_t point);
double affine_determinant(const affine_t *affine);
double affine_column_length(const affine_t *affine, int column);

// Returns the quaternion of a transform whose linear part is a pure rotation.
rot_t affine_rotation(const affine_t *affine);

// ---- soup.c

typedef struct soup_part {
    char *name;
    size_t first, end; // triangles
} soup_part_t;

// A triangle soup, as a file has it. A loose point, which only a hull can use, is a triangle whose three
// corners are one vertex.
typedef struct soup {
    point_t *vertices;
    size_t vertex_count;
    uint32_t (*triangles)[3];
    size_t triangle_count;
    soup_part_t *parts;
    size_t part_count;
    uint32_t color; // 0 if it has none
    bool is_z_up;   // by the custom of its format
} soup_t;

// These two append to a soup. The caller counts the items against the limit, with spend_items.
bool soup_add_vertex(const reader_t *reader, soup_t *soup, point_t vertex);
bool soup_add_triangle(const reader_t *reader, soup_t *soup, uint32_t a, uint32_t b, uint32_t c);

// Adds a named part, which starts empty, after the last triangle.
bool soup_add_part(const reader_t *reader, soup_t *soup, const char *name, size_t length);
void soup_release(soup_t *soup);

// ---- cook.c

// The inputs from which a hull or a mesh is cooked. Keys are compared as bytes.
typedef struct cook_key {
    const void *origin; // a soup, or whatever else stands for one
    const void *part;   // the soup_part_t whose name picks the triangles; null for all
    affine_t affine;
    enum { COOK_HULL, COOK_LEVEL_MESH, COOK_MESH, COOK_HULL_MESH } type;
    uint32_t max_pieces; // of a convex decomposition; 0 for the default
    float piece_tolerance;
    int unused; // in place of padding
} cook_key_t;

typedef struct cooked {
    cook_key_t key;
    ed3_hull *hull;
    ed3_mesh *mesh;
    size_t triangle_count; // that it was made from
} cooked_t;

void cooked_release(cooked_t *cooked);

// Returns the hull or the mesh that has been cooked from a key, or null.
cooked_t *find_cooked(const reader_t *reader, const cook_key_t *key);

// Cooks a hull or a mesh, which the importer keeps. Errors are reported at `node`.
cooked_t *cook_geometry(const reader_t *reader, const node_t *node, const cook_key_t *key,
                        const soup_t *soup);

// Replaces an imported mesh that encloses nothing with its hull, and warns. With `stays_mesh`, the hull is
// made as a mesh.
bool close_geometry(const reader_t *reader, const node_t *node, bool stays_mesh, ed3_geometry *geometry);

// ---- references.c

// A file that another names, or the content of a data: URI.
typedef struct reference {
    char *path;     // from malloc; null for a data: URI
    char *identity; // from malloc; the same for all paths to one file
    const char *uri;
} reference_t;

// Resolves the path or the URI in `node`, relative to the folder of the reader's file. A URI is tried first
// with its escapes decoded, and a path first as it is.
bool reference_find(const reader_t *reader, const node_t *node, bool is_uri, reference_t *to);
bool reference_read(const reader_t *reader, const node_t *node, const reference_t *reference, bytes_t *to);
void reference_release(reference_t *reference);

// ---- scanner.c

// A position in the text of an OBJ or STL file, which the reader's source holds.
typedef struct scanner {
    const reader_t *reader;
    const char *at;
} scanner_t;

typedef struct word {
    const char *start;
    size_t length; // 0 at the end of a line
} word_t;

word_t scan_word(scanner_t *scanner);
word_t scan_rest_of_line(scanner_t *scanner);

// Moves to the start of the next line, if there is one.
bool scan_next_line(scanner_t *scanner);
bool scan_point(scanner_t *scanner, point_t *to);

// Whether a word is `text`, in any letter case. `text` is in lower case.
bool word_is(word_t word, const char *text);

// Reports an error as "`word` CAUSE", on the word's line.
bool refuse_scanned(const scanner_t *scanner, word_t word, const char *cause);

// ---- polygon.c

// Triangulates a face, and may reorder `corners`. `is_tangled` is set if the face crosses itself. `offset` is
// its position in the source's text.
bool soup_add_polygon(const reader_t *reader, size_t offset, soup_t *soup, uint32_t *corners, size_t count,
                      bool *is_tangled);

// ---- obj.c and stl.c. Each sets the text of `source`, which is the reader's.

bool obj_read(const reader_t *reader, source_t *source, span_t bytes, soup_t *soup);
bool stl_read(const reader_t *reader, source_t *source, span_t bytes, soup_t *soup);
bool is_stl(span_t bytes);
