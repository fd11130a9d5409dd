#include "io/objects/model_file.h"

#include "fields/mesh.h"
#include "io/import/import.h"
#include "io/models.h"
#include "io/objects/fields.h"

#include <stdlib.h>
#include <string.h>

static bool parse_file(const reader_t *reader, const node_t *node, const reference_t *reference,
                       soup_t *soup) {
    bytes_t bytes;
    if (!reference_read(reader, node, reference, &bytes)) return false;
    ed_error failure;
    source_t source = {.name = reference->path ? reference->path : "data: URI",
                       .error = &failure,
                       .importer = reader->source->importer,
                       .is_file = reference->path != NULL};
    const reader_t inner = {.source = &source, .scene = reader->scene, .dimensions = DIM};
    const bool done = model_read(&inner, &source, bytes.data, bytes.size, soup);
    free(source.text);
    free(bytes.data);
    return done || fail_at(reader->source, failure.status, node, "%s", failure.message);
}

// The importer takes over the reference's identity.
static const soup_t *add_soup(const reader_t *reader, const node_t *node, reference_t *reference) {
    soup_t *soup = calloc(1, sizeof *soup);
    if (!soup || lh_table_insert(reader->source->importer->files, reference->identity, soup) != 0) {
        free(soup);
        fail_memory(reader->source);
        return NULL;
    }
    reference->identity = NULL;
    return parse_file(reader, node, reference, soup) ? soup : NULL;
}

static const soup_t *find_soup(const reader_t *reader, const node_t *node) {
    reference_t reference;
    void *known = NULL;
    const soup_t *soup = NULL;
    if (reference_find(reader, node, false, &reference)) {
        lh_table_lookup_ex(reader->source->importer->files, reference.identity, &known);
        soup = known ? known : add_soup(reader, node, &reference);
    }
    reference_release(&reference);
    return soup;
}

static bool find_part(const reader_t *reader, const node_t *object, const soup_t *soup, cook_key_t *key) {
    const node_t node = node_member(object, "object");
    const char *name = "";
    if (!node_has(object, "object")) return true;
    if (!read_text(reader, &node, &name)) return false;
    for (size_t i = 0; i < soup->part_count && !key->part; ++i)
        if (strcmp(soup->parts[i].name, name) == 0) key->part = &soup->parts[i];
    if (key->part) return true;
    if (soup->part_count == 0) return refuse(reader, &node, "the file's objects have no names");
    const char **names = calloc(soup->part_count + 1, sizeof *names);
    if (!names) return fail_memory(reader->source);
    for (size_t i = 0; i < soup->part_count; ++i)
        names[i] = soup->parts[i].name;
    refuse_word(reader, &node, "object", name, &WORDS(names), 1);
    free((void *)names);
    return false;
}

static bool read_file_scale(const reader_t *reader, const node_t *object, affine_t *to) {
    const node_t node = node_member(object, "scale");
    double parts[3] = {1, 1, 1};
    if (json_object_is_type(node.json, json_type_array)) {
        if (!read_numbers(reader, &node, 3, FLT_MAX, parts)) return false;
    } else if (node_has(object, "scale")) {
        if (!read_double(reader, &node, -FLT_MAX, FLT_MAX, parts)) return false;
        parts[1] = parts[2] = parts[0];
    }
    *to = affine_from_scale(parts[0], parts[1], parts[2]);
    return (parts[0] != 0 && parts[1] != 0 && parts[2] != 0) ||
           refuse(reader, &node, "must have no part that is 0");
}

static const cooked_t *read_cooked(const reader_t *reader, const node_t *object, cook_key_t key) {
    const node_t file = node_member(object, "file");
    const soup_t *soup = find_soup(reader, &file);
    if (!soup || !find_part(reader, object, soup, &key) || !read_file_scale(reader, object, &key.affine))
        return NULL;
    key.origin = soup;
    const cooked_t *cooked = find_cooked(reader, &key);
    if (cooked) return cooked;
    cooked = cook_geometry(reader, &file, &key, soup);
    return cooked && spend_items(reader, &file, cooked->triangle_count) ? cooked : NULL;
}

bool read_hull_file(const reader_t *reader, const node_t *node, void *to) {
    const cooked_t *cooked = read_cooked(reader, node, (cook_key_t){.type = COOK_HULL});
    if (cooked) *(const ed3_hull **)to = cooked->hull;
    return cooked != NULL;
}

bool read_mesh_file(const reader_t *reader, const node_t *node, void *to) {
    ed3_mesh_def def = mesh_defaults;
    if (!read_fields(reader, node, mesh_fields(), &def)) return false;
    const cook_key_t key = {.type = def.level_only ? COOK_LEVEL_MESH : COOK_MESH,
                            .max_pieces = def.max_pieces,
                            .piece_tolerance = def.piece_tolerance};
    const cooked_t *cooked = read_cooked(reader, node, key);
    if (cooked) *(const ed3_mesh **)to = cooked->mesh;
    return cooked != NULL;
}

bool close_mesh_shape(const reader_t *reader, const node_t *node, void *to) {
    return close_geometry(reader, node, false, to);
}

bool close_float_mesh(const reader_t *reader, const node_t *node, void *to) {
    const ed3_mesh **mesh = to;
    ed3_geometry geometry = ed3_geometry_mesh(*mesh);
    if (!close_geometry(reader, node, true, &geometry)) return false;
    *mesh = geometry.mesh;
    return true;
}
