// Equal lists of vertices and facets share one hull or mesh, however often a file repeats them. Each mesh is
// written once, under the name of the first body that has it.
#include "io/objects/mesh.h"

#include "fields/mesh.h"
#include "io/objects/fields.h"
#include "io/objects/level.h"
#include "io/objects/material.h"
#include "io/objects/model_file.h"
#include "io/objects/shape_settings.h"
#include "io/objects/vectors.h"
#include "io/scene/name_table.h"
#include "io/scene/put.h"

#include DIM_HEADER(io/objects, format.h)

#include <stdlib.h>
#include <string.h>

// ---- Reading

// The lists as the file gives them, and what has been built from them so far.
typedef struct mesh_data {
    edn_hull *hull;
    edn_mesh *mesh;
    size_t vertex_count;
    size_t index_count;
    size_t material_count;
    edn_mesh_def settings;
    vec_t vertices[]; // and then the indices, and the material indices
} mesh_data_t;

static size_t content_size(const mesh_data_t *data) {
    return data->vertex_count * sizeof(vec_t) + data->index_count * sizeof(uint32_t) + data->material_count;
}

static uint32_t *indices_of(mesh_data_t *data) {
    return (uint32_t *)(data->vertices + data->vertex_count);
}

static uint8_t *materials_of(mesh_data_t *data) {
    return (uint8_t *)(indices_of(data) + data->index_count);
}

// The FNV-1a hash.
static unsigned long hash_mesh_data(const void *key) {
    const mesh_data_t *data = key;
    const uint8_t *bytes = (const uint8_t *)data->vertices;
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < content_size(data); ++i)
        hash = (hash ^ bytes[i]) * 16777619U;
    return hash;
}

static int same_mesh_data(const void *left, const void *right) {
    const mesh_data_t *a = left;
    const mesh_data_t *b = right;
    return a->vertex_count == b->vertex_count && a->index_count == b->index_count &&
           a->material_count == b->material_count && same_fields(mesh_fields(), &a->settings, &b->settings) &&
           memcmp(a->vertices, b->vertices, content_size(a)) == 0;
}

static void release_entry(struct lh_entry *entry) {
    mesh_data_t *data = lh_entry_v(entry);
    edn_hull_release(data->hull);
    edn_mesh_release(data->mesh);
    free(data);
}

struct lh_table *mesh_cache_create(void) {
    return lh_table_new(16, release_entry, hash_mesh_data, same_mesh_data);
}

static bool read_facet(const reader_t *reader, const node_t *node, void *to) {
    mesh_data_t *data = to;
    if (node_length(node) != DIM)
        return refuse(reader, node, "must be a list of %d places in \"vertices\"", DIM);
    for (size_t i = 0; i < DIM; ++i) {
        const node_t corner = node_item(node, i);
        int64_t index = 0;
        if (!read_whole(reader, &corner, 0, (int64_t)data->vertex_count - 1, &index)) return false;
        indices_of(data)[DIM * node->index + i] = (uint32_t)index;
    }
    return true;
}

// The lists of a mesh's object. Those that it lacks are null.
typedef struct mesh_nodes {
    const node_t *vertices, *facets, *materials;
    edn_mesh_def settings;
} mesh_nodes_t;

static size_t facet_count(const mesh_data_t *data) {
    if (data->index_count) return data->index_count / DIM;
    return implicit_facet_count(data->vertex_count);
}

static bool read_lists(const reader_t *reader, const mesh_nodes_t *nodes, mesh_data_t *data) {
    return read_each(reader, nodes->vertices, read_vec, data->vertices, sizeof(vec_t)) &&
           (!nodes->facets || read_each(reader, nodes->facets, read_facet, data, 0)) &&
           (!nodes->materials ||
            read_material_indices(reader, nodes->materials, facet_count(data), "facet", materials_of(data)));
}

// Returns the cache's entry for these lists, which is added if it is new.
static mesh_data_t *read_mesh_data(const reader_t *reader, const mesh_nodes_t *nodes) {
    const mesh_data_t head = {.vertex_count = node_length(nodes->vertices),
                              .index_count = nodes->facets ? DIM * node_length(nodes->facets) : 0,
                              .material_count = nodes->materials ? node_length(nodes->materials) : 0,
                              .settings = nodes->settings};
    mesh_data_t *data = calloc(1, sizeof *data + content_size(&head));
    if (!data) {
        fail_memory(reader->source);
        return NULL;
    }
    *data = head;

    void *known = NULL;
    if (read_lists(reader, nodes, data) && !lh_table_lookup_ex(reader->mesh_cache, data, &known)) {
        if (lh_table_insert(reader->mesh_cache, data, data) == 0) return data;
        fail_memory(reader->source);
    }
    free(data);
    return known;
}

bool read_hull(const reader_t *reader, const node_t *node, void *to) {
    mesh_data_t *data = read_mesh_data(reader, &(mesh_nodes_t){.vertices = node});
    if (!data) return false;
    ed_error engine_error = {.status = ED_OK};
    if (!data->hull)
        data->hull =
            edn_hull_create(data->vertices, data->vertex_count, &reader->scene->def.allocator, &engine_error);
    if (engine_error.status == ED_ERROR_FLAT_HULL)
        return refuse(reader, node, "the hull is flat: its points enclose nothing");
    *(const edn_hull **)to = data->hull;
    return engine_accepted(reader->source, node, &engine_error);
}

static bool build_mesh(const reader_t *reader, const node_t *node, mesh_data_t *data) {
    edn_mesh_def def = data->settings;
    def.vertices = data->vertices;
    def.vertex_count = data->vertex_count;
    def.indices = data->index_count ? indices_of(data) : NULL;
    def.index_count = data->index_count;
    def.materials = data->material_count ? materials_of(data) : NULL;
    def.allocator = reader->scene->def.allocator;
    ed_error engine_error;
    data->mesh = edn_mesh_create(&def, &engine_error);
    return engine_accepted(reader->source, node, &engine_error);
}

static bool refuse_without(const reader_t *reader, const node_t *object, const char *key,
                           const char *needed) {
    const node_t member = node_member(object, key);
    return !node_has(object, key) || node_has(object, needed) ||
           refuse(reader, &member, "applies only with \"%s\"", needed);
}

bool check_file_keys(const reader_t *reader, const node_t *object, bool scales_itself) {
    return refuse_without(reader, object, "object", "file") &&
           (scales_itself || refuse_without(reader, object, "scale", "file"));
}

bool read_mesh_lists(const reader_t *reader, const node_t *node, void *to) {
    if (!expect_one_key(reader, node, "vertices", "file") ||
        !refuse_without(reader, node, FACETS_KEY, "vertices") ||
        !refuse_without(reader, node, "material_indices", "vertices"))
        return false;
    if (node_has(node, "file")) return read_mesh_file(reader, node, to);
    const node_t vertices = node_member(node, "vertices");
    const node_t facets = node_member(node, FACETS_KEY);
    const node_t materials = node_member(node, "material_indices");
    mesh_nodes_t nodes = {&vertices, node_has(node, FACETS_KEY) ? &facets : NULL,
                          node_has(node, "material_indices") ? &materials : NULL, mesh_defaults};
    if (!expect_items(reader, &vertices) || (nodes.facets && !expect_items(reader, &facets)) ||
        !read_fields(reader, node, mesh_fields(), &nodes.settings))
        return false;
    mesh_data_t *data = read_mesh_data(reader, &nodes);
    if (!data || (!data->mesh && !build_mesh(reader, node, data))) return false;
    *(const edn_mesh **)to = data->mesh;
    return true;
}

static const json_key_t mesh_keys[] = {
    {"vertices", read_nothing, 0, KEY_OPTIONAL},
    {FACETS_KEY, read_nothing, 0, KEY_OPTIONAL},
    {"material_indices", read_nothing, 0, KEY_OPTIONAL},
    {"file", read_nothing, 0, KEY_OPTIONAL},
    {"object", read_nothing, 0, KEY_OPTIONAL},
    {"scale", read_nothing, 0, KEY_OPTIONAL},
    {0},
};

static bool read_mesh_object(const reader_t *reader, const node_t *node, void *to) {
    const object_keys_t keys = {.shared = mesh_keys, .to = to, .later = mesh_fields()};
    return read_definition(reader, node, &keys) && check_file_keys(reader, node, false) &&
           read_mesh_lists(reader, node, to);
}

bool read_mesh(const reader_t *reader, const node_t *node, void *to) {
    if (json_object_is_type(node->json, json_type_object)) return read_mesh_object(reader, node, to);
    const char *name = "";
    if (!read_text(reader, node, &name)) return false;
    void *mesh = NULL;
    lh_table_lookup_ex(reader->meshes, name, &mesh);
    *(const edn_mesh **)to = mesh;
    return mesh || refuse_name(reader, node, reader->meshes, "mesh", name);
}

static bool read_named_mesh(const reader_t *reader, const node_t *node, void *to) {
    (void)to;
    const edn_mesh *mesh = NULL;
    return read_mesh_object(reader, node, &mesh) &&
           (lh_table_insert(reader->meshes, node->key, mesh) == 0 || fail_memory(reader->source));
}

bool read_meshes(const reader_t *reader, const node_t *node, void *to) {
    return read_members(reader, node, read_named_mesh, to);
}

// ---- Writing

static entry_t *mesh_entry(writer_t *writer, const edn_mesh *mesh) {
    return name_table_add(writer, &writer->tables[MESHES], (uintptr_t)mesh);
}

void count_mesh_uses(writer_t *writer, const entry_t *body) {
    size_t count = 0;
    const edn_shape *shapes = list_shapes(writer, body_of(body), &count);
    for (size_t i = 0; i < count; ++i) {
        const edn_geometry geometry = edn_shape_get_geometry(writer->world, shapes[i]);
        entry_t *entry = geometry.type == ED_GEOMETRY_MESH ? mesh_entry(writer, geometry.mesh) : NULL;
        if (entry) ++entry->uses;
    }
}

// Returns an index in its original winding. A closed mesh that was given facing inwards is a room, whose
// facets the engine has flipped by swapping their last two corners.
static uint32_t corner_as_given(const edn_mesh_info *info, size_t index) {
    const size_t corner = index % DIM;
    const bool is_room = info->volume > 0 && !info->is_solid;
    if (!is_room || corner + 2 < DIM) return info->indices[index];
    return info->indices[corner == DIM - 1 ? index - 1 : index + 1];
}

// Whether the facets are those that the vertices alone would give.
static bool has_implicit_facets(const edn_mesh_info *info) {
    if (info->index_count != DIM * implicit_facet_count(info->vertex_count)) return false;
    for (size_t i = 0; i < info->index_count; ++i)
        if (corner_as_given(info, i) != implicit_index(i, info->vertex_count)) return false;
    return true;
}

static void write_facets(writer_t *writer, json_object *to, const edn_mesh_info *info) {
    json_object *list = put_list(writer, to, FACETS_KEY);
    for (size_t first = 0; first < info->index_count; first += DIM) {
        json_object *facet = put_list(writer, list, NULL);
        for (size_t i = first; i < first + DIM; ++i)
            put_whole(writer, facet, NULL, corner_as_given(info, i));
    }
}

static void write_mesh(writer_t *writer, json_object *to, const edn_mesh *mesh) {
    const edn_mesh_info info = edn_mesh_get_info(mesh);
    edn_mesh_def settings = mesh_defaults;
    settings.level_only = info.is_level_only;
    if (info.max_pieces) {
        settings.max_pieces = info.max_pieces;
        settings.piece_tolerance = info.piece_tolerance;
    }
    write_fields(writer, to, mesh_fields(), &settings, NULL);
    put_vecs(writer, to, "vertices", info.vertices, info.vertex_count);
    if (!has_implicit_facets(&info)) write_facets(writer, to, &info);
    if (info.materials) put_indices(writer, to, "material_indices", info.materials, info.index_count / DIM);
}

void write_mesh_name(writer_t *writer, json_object *to, const entry_t *body, const edn_mesh *mesh) {
    entry_t *entry = mesh_entry(writer, mesh);
    if (!entry) return;
    if (!entry->name) {
        name_table_set_name(writer, &writer->tables[MESHES], entry, body->name);
        write_mesh(writer, put_object(writer, writer->meshes, entry->name), mesh);
    }
    put_text(writer, to, "mesh", entry->name);
}

void write_mesh_geometry(writer_t *writer, json_object *to, const entry_t *body,
                         const edn_geometry *geometry) {
    const entry_t *entry = mesh_entry(writer, geometry->mesh);
    edn_geometry own = *geometry;
    if (same_vec(own.scale, vec_splat(0))) own.scale = vec_splat(1);
    if (!entry || write_level_mesh(writer, to, &own, entry->uses > 1)) return;
    write_mesh_name(writer, to, body, own.mesh);
    if (!same_vec(own.scale, vec_splat(1))) put_vec(writer, to, "scale", own.scale);
}
