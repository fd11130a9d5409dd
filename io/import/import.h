// Model files: OBJ, STL and glTF. This folder and io/gltf are compiled for 3D alone.
#pragma once

#include "io/import/names.h"
#include "io/level.h"

// One load may use this much in all, so that a small file cannot ask for a long time or much memory.
#define MAX_IMPORT_BYTES ((size_t)1 << 30)
#define MAX_IMPORT_ITEMS ((size_t)1 << 24) // vertices, triangles and visits to nodes, counting each copy

// What a flat shape is given, in metres.
#define LEAST_THICKNESS 1e-3F

// What all the files of one load share.
typedef struct importer {
    size_t bytes_used;
    size_t items_used;
    uint64_t ear_tests_used;
    struct lh_table *files; // from a file's identity to its soup_t
    struct lh_table *forms; // from a form_key_t to its form_t
    struct lh_table *made;  // from a mesh to its form_t
} importer_t;

#define caution(reader, node, ...) warn_at((reader)->scene, (reader)->source, node, __VA_ARGS__)

typedef struct bytes {
    uint8_t *data; // from malloc
    size_t size;
} bytes_t;

typedef struct span {
    const uint8_t *data;
    size_t size;
} span_t;

// Little-endian, as glTF and STL are.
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

// ---- affine.c

// Each row holds a linear part and then a shift.
typedef struct affine {
    double rows[3][4];
} affine_t;

affine_t affine_from_scale(double x, double y, double z);
affine_t affine_from_parts(const double shift[3], const double unit_quaternion[4], const double scale[3]);
affine_t affine_multiply(const affine_t *second, const affine_t *first);
point_t affine_apply(const affine_t *affine, point_t point);
double affine_determinant(const affine_t *affine);
double affine_column_length(const affine_t *affine, int column);

// Of a linear part that only turns.
rot_t affine_rotation(const affine_t *affine);

// ---- soup.c

typedef struct soup_part {
    char *name;
    size_t first, end; // triangles
} soup_part_t;

// Triangles as a file has them. A loose point, which only a hull can use, is a triangle with one corner.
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

// The caller spends the items.
bool soup_add_vertex(const reader_t *reader, soup_t *soup, point_t vertex);
bool soup_add_triangle(const reader_t *reader, soup_t *soup, uint32_t a, uint32_t b, uint32_t c);

// It starts empty, after the last triangle.
bool soup_add_part(const reader_t *reader, soup_t *soup, const char *name, size_t length);
void soup_release(soup_t *soup);

// ---- forms.c

// What a form is made from. It is compared as bytes.
typedef struct form_key {
    const void *origin; // a soup, or whatever else stands for one
    const void *part;   // the soup_part_t whose name picks the triangles; null for all
    affine_t affine;
    enum { FORM_HULL, FORM_LEVEL_MESH, FORM_MESH, FORM_HULL_MESH } type;
    piece_keys_t pieces; // of a mesh; zeros for the defaults
    int unused;          // in place of padding
} form_key_t;

typedef struct form {
    form_key_t key;
    ed3_hull *hull;
    ed3_mesh *mesh;
    size_t triangle_count; // that it was made from
} form_t;

void form_release(form_t *form);

// Null if it has not been made.
form_t *form_find(const reader_t *reader, const form_key_t *key);

// A hull or a mesh, which the importer keeps. `node` is blamed for its faults.
form_t *form_make(const reader_t *reader, const node_t *node, const form_key_t *key, const soup_t *soup);

// Replaces an imported mesh that encloses nothing with its hull, and warns. With `stays_mesh`, that is a mesh
// too.
bool close_geometry(const reader_t *reader, const node_t *node, bool stays_mesh, ed3_geometry *geometry);

// ---- references.c

// A file that another names, or the content of a data: URI.
typedef struct reference {
    char *path;     // from malloc; null for a data: URI
    char *identity; // from malloc; the same for all paths to one file
    const char *uri;
} reference_t;

// `node` holds a path from the folder of the reader's file. A URI's escapes are tried first, and a path's
// last.
bool reference_find(const reader_t *reader, const node_t *node, bool is_uri, reference_t *to);
bool reference_read(const reader_t *reader, const node_t *node, const reference_t *reference, bytes_t *to);
void reference_release(reference_t *reference);

// ---- scanner.c

// A place in the text of an OBJ or STL file, which is its reader's source's.
typedef struct scanner {
    const reader_t *reader;
    const char *at;
} scanner_t;

typedef struct word {
    const char *start;
    size_t length; // 0 at the end of a line
} word_t;

// Sets the source's text from UTF-16 or UTF-32, or else from bytes in any encoding that extends ASCII.
bool scan_decode(source_t *source, span_t bytes);
word_t scan_word(scanner_t *scanner);
word_t scan_rest_of_line(scanner_t *scanner);

// Moves to the start of the next line, if there is one.
bool scan_next_line(scanner_t *scanner);
bool scan_point(scanner_t *scanner, point_t *to);

// In any letter case. `text` is in lower case.
bool word_is(word_t word, const char *text);

// Words the fault as `word` CAUSE, on the word's line.
bool refuse_scanned(const scanner_t *scanner, word_t word, const char *cause);

// ---- polygon.c

// Cuts a face into triangles, and may reorder `corners`. `is_tangled` is set if it crosses itself. `offset`
// is its place in the source's text.
bool soup_add_polygon(const reader_t *reader, size_t offset, soup_t *soup, uint32_t *corners, size_t count,
                      bool *is_tangled);

// ---- obj.c and stl.c. Each sets the text of `source`, which is the reader's.

bool obj_read(const reader_t *reader, source_t *source, span_t bytes, soup_t *soup);
bool stl_read(const reader_t *reader, source_t *source, span_t bytes, soup_t *soup);
bool is_stl(span_t bytes);

// ---- models.c

// The triangles of a file of any of the formats, whose source has no text yet.
bool model_read(const reader_t *reader, source_t *source, span_t bytes, soup_t *soup);

// Builds the scene from a document of this library's own.
bool build_stage(const reader_t *reader, const char *json);

// ---- pond.c

bool drop_in_pond(const reader_t *reader, const soup_t *soup);
