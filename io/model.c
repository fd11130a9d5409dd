// Hulls and meshes. Equal lists of vertices and facets share one, however often a file repeats them.
#include "io/level.h"

#include <stdlib.h>
#include <string.h>

// The lists as the file gives them, and what has been built from them so far.
typedef struct model {
    edn_hull *hull;
    edn_mesh *mesh;
    size_t vertex_count;
    size_t index_count;
    size_t material_count;
    bool is_level_only;
    piece_keys_t pieces;
    vec_t vertices[]; // and then the indices, and the material indices
} model_t;

static size_t content_size(const model_t *model) {
    return model->vertex_count * sizeof(vec_t) + model->index_count * sizeof(uint32_t) +
           model->material_count;
}

static uint32_t *indices_of(model_t *model) {
    return (uint32_t *)(model->vertices + model->vertex_count);
}

static uint8_t *materials_of(model_t *model) {
    return (uint8_t *)(indices_of(model) + model->index_count);
}

// FNV-1a.
static unsigned long hash_model(const void *key) {
    const model_t *model = key;
    const uint8_t *bytes = (const uint8_t *)model->vertices;
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < content_size(model); ++i)
        hash = (hash ^ bytes[i]) * 16777619U;
    return hash;
}

static int same_model(const void *left, const void *right) {
    const model_t *a = left;
    const model_t *b = right;
    return a->vertex_count == b->vertex_count && a->index_count == b->index_count &&
           a->material_count == b->material_count && a->is_level_only == b->is_level_only &&
           a->pieces.most == b->pieces.most && a->pieces.tolerance == b->pieces.tolerance &&
           memcmp(a->vertices, b->vertices, content_size(a)) == 0;
}

static void release_entry(struct lh_entry *entry) {
    model_t *model = lh_entry_v(entry);
    edn_hull_release(model->hull);
    edn_mesh_release(model->mesh);
    free(model);
}

struct lh_table *model_table_create(void) {
    return lh_table_new(16, release_entry, hash_model, same_model);
}

static bool read_facet(const reader_t *reader, const node_t *node, void *to) {
    model_t *model = to;
    if (node_length(node) != DIM)
        return refuse(reader, node, "must be a list of %d places in \"vertices\"", DIM);
    for (size_t i = 0; i < DIM; ++i) {
        const node_t corner = node_item(node, i);
        int64_t index = 0;
        if (!read_whole(reader, &corner, 0, (int64_t)model->vertex_count - 1, &index)) return false;
        indices_of(model)[DIM * node->index + i] = (uint32_t)index;
    }
    return true;
}

// An object's lists. Those that it lacks are null.
typedef struct model_nodes {
    const node_t *vertices, *facets, *materials;
    bool is_level_only;
    piece_keys_t pieces;
} model_nodes_t;

static size_t facet_count(const model_t *model) {
    if (model->index_count) return model->index_count / DIM;
    return DIM == 3 ? model->vertex_count / DIM : model->vertex_count;
}

static bool read_lists(const reader_t *reader, const model_nodes_t *nodes, model_t *model) {
    return read_each(reader, nodes->vertices, read_vec, model->vertices, sizeof(vec_t)) &&
           (!nodes->facets || read_each(reader, nodes->facets, read_facet, model, 0)) &&
           (!nodes->materials || read_material_indices(reader, nodes->materials, facet_count(model), "facet",
                                                       materials_of(model)));
}

// The table's model of these lists, which it gains if they are new.
static model_t *read_model(const reader_t *reader, const model_nodes_t *nodes) {
    const model_t head = {.vertex_count = node_length(nodes->vertices),
                          .index_count = nodes->facets ? DIM * node_length(nodes->facets) : 0,
                          .material_count = nodes->materials ? node_length(nodes->materials) : 0,
                          .is_level_only = nodes->is_level_only,
                          .pieces = nodes->pieces};
    model_t *model = calloc(1, sizeof *model + content_size(&head));
    if (!model) {
        fail_memory(reader->source);
        return NULL;
    }
    *model = head;

    void *known = NULL;
    if (read_lists(reader, nodes, model) && !lh_table_lookup_ex(reader->models, model, &known)) {
        if (lh_table_insert(reader->models, model, model) == 0) return model;
        fail_memory(reader->source);
    }
    free(model);
    return known;
}

bool read_hull(const reader_t *reader, const node_t *node, void *to) {
    model_t *model = read_model(reader, &(model_nodes_t){.vertices = node});
    if (!model) return false;
    ed_error verdict = {.status = ED_OK};
    if (!model->hull)
        model->hull =
            edn_hull_create(model->vertices, model->vertex_count, &reader->scene->def.allocator, &verdict);
    if (verdict.status == ED_ERROR_FLAT_HULL)
        return refuse(reader, node, "the hull is flat: its points enclose nothing");
    *(const edn_hull **)to = model->hull;
    return engine_accepted(reader->source, node, &verdict);
}

static bool build_mesh(const reader_t *reader, const node_t *node, model_t *model) {
    edn_mesh_def def;
    edn_mesh_def_init(&def);
    def.vertices = model->vertices;
    def.vertex_count = model->vertex_count;
    def.indices = model->index_count ? indices_of(model) : NULL;
    def.index_count = model->index_count;
    def.materials = model->material_count ? materials_of(model) : NULL;
    def.level_only = model->is_level_only;
    def.max_pieces = model->pieces.most;
    def.piece_tolerance = model->pieces.tolerance;
    def.allocator = reader->scene->def.allocator;
    ed_error verdict;
    model->mesh = edn_mesh_create(&def, &verdict);
    return engine_accepted(reader->source, node, &verdict);
}

bool read_piece_keys(const reader_t *reader, const node_t *node, piece_keys_t *to) {
    const node_t most = node_member(node, "max_pieces");
    const node_t tolerance = node_member(node, "piece_tolerance");
    edn_mesh_def def;
    edn_mesh_def_init(&def);
    int64_t count = def.max_pieces;
    if ((node_has(node, "max_pieces") && !read_whole(reader, &most, 1, 256, &count)) ||
        (node_has(node, "piece_tolerance") &&
         !read_float(reader, &tolerance, 0, ED_MAX_SIZE, &def.piece_tolerance)))
        return false;
    *to = (piece_keys_t){(uint32_t)count, def.piece_tolerance};
    return true;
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
    const node_t level_only = node_member(node, "level_only");
    model_nodes_t nodes = {&vertices,
                           node_has(node, FACETS_KEY) ? &facets : NULL,
                           node_has(node, "material_indices") ? &materials : NULL,
                           false,
                           {0}};
    if (!expect_items(reader, &vertices) || (nodes.facets && !expect_items(reader, &facets)) ||
        (node_has(node, "level_only") && !read_bool(reader, &level_only, &nodes.is_level_only)) ||
        !read_piece_keys(reader, node, &nodes.pieces))
        return false;
    model_t *model = read_model(reader, &nodes);
    if (!model || (!model->mesh && !build_mesh(reader, node, model))) return false;
    *(const edn_mesh **)to = model->mesh;
    return true;
}

static const field_t mesh_fields[] = {
    {"vertices", read_nothing, 0, KEY_OPTIONAL},
    {FACETS_KEY, read_nothing, 0, KEY_OPTIONAL},
    {"material_indices", read_nothing, 0, KEY_OPTIONAL},
    {"level_only", read_nothing, 0, KEY_OPTIONAL},
    {"max_pieces", read_nothing, 0, KEY_OPTIONAL},
    {"piece_tolerance", read_nothing, 0, KEY_OPTIONAL},
    {"file", read_nothing, 0, KEY_OPTIONAL},
    {"object", read_nothing, 0, KEY_OPTIONAL},
    {"scale", read_nothing, 0, KEY_OPTIONAL},
    {0},
};

static bool read_mesh_object(const reader_t *reader, const node_t *node, void *to) {
    return read_object(reader, node, mesh_fields, NULL, to) && check_file_keys(reader, node, false) &&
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
