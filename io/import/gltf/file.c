// Opens a .gltf or .glb file: its chunks, its version, and the extensions that it asks for.
#include "io/import/gltf/gltf.h"
#include "io/json/document.h"

#include <stdlib.h>
#include <string.h>

enum { GLB_HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8 };

bool is_glb(span_t bytes) {
    return bytes.size >= 4 && memcmp(bytes.data, "glTF", 4) == 0;
}

static bool find_chunks(gltf_t *gltf, span_t bytes, span_t *json) {
    const reader_t *reader = gltf->reader;
    if (bytes.size < GLB_HEADER_SIZE) return refuse(reader, NULL, "is cut short in its header");
    if (load_u32(bytes.data + 4) != 2)
        return fail_at(reader->source, ED_ERROR_UNSUPPORTED, NULL,
                       "is GLB of version %lu, but only 2 is read", (unsigned long)load_u32(bytes.data + 4));
    const size_t end = load_u32(bytes.data + 8);
    if (end > bytes.size)
        return refuse(reader, NULL, "is cut short: its header counts %zu bytes, but it has %zu", end,
                      bytes.size);
    *json = (span_t){0};
    for (size_t at = GLB_HEADER_SIZE; at + CHUNK_HEADER_SIZE <= end;) {
        const span_t chunk = {bytes.data + at + CHUNK_HEADER_SIZE, load_u32(bytes.data + at)};
        if (chunk.size > end - at - CHUNK_HEADER_SIZE)
            return refuse(reader, NULL, "the chunk at byte %zu runs past the end of the file", at);
        if (!json->data && memcmp(bytes.data + at + 4, "JSON", 4) == 0) *json = chunk;
        if (!gltf->binary_chunk.data && memcmp(bytes.data + at + 4, "BIN", 4) == 0)
            gltf->binary_chunk = chunk;
        at += CHUNK_HEADER_SIZE + chunk.size;
    }
    if (!json->data) return refuse(reader, NULL, "has no JSON chunk");
    // Some writers pad the JSON chunk with zeros in place of spaces.
    while (json->size > 0 && json->data[json->size - 1] == 0)
        --json->size;
    return true;
}

static bool check_version(const gltf_t *gltf) {
    const reader_t *reader = gltf->reader;
    if (!key_given(&gltf->root, "asset"))
        return refuse(reader, NULL, "is not glTF: it needs the key \"asset\"");
    const node_t asset = node_member(&gltf->root, "asset");
    const node_t version = node_member(&asset, "version");
    if (!expect_type(reader, &asset, json_type_object) || !need_key(gltf, &asset, "version")) return false;
    const char *text = json_object_get_string(version.json);
    if (!text) return fail_memory(reader->source);
    return (text[0] == '2' && (text[1] == '.' || !text[1])) ||
           fail_at(reader->source, ED_ERROR_UNSUPPORTED, &version, "is %.20s, but only glTF 2 is read", text);
}

// ---- Extensions

static const char *const supported[] = {
    "KHR_physics_rigid_bodies", "KHR_implicit_shapes", "OMI_physics_body",      "OMI_physics_shape",
    "OMI_physics_joint",        "OMI_physics_gravity", "KHR_mesh_quantization", NULL};

// Substrings of the names of extensions that change only looks, sounds or labels.
static const char *const harmless[] = {"_material",   "_texture",      "_light",         "_audio",
                                       "_xmp",        "_image",        "_technique",     "_webgl",
                                       "_visibility", "_hoverability", "_selectability", NULL};

// Substrings of the names of extensions that would move or shape something.
static const char *const physical[] = {"physics", "rigid", "colli", "_shapes", "vehicle", "instancing", NULL};

static bool is_among(const char *name, const char *const *names) {
    while (*names && strcmp(name, *names) != 0)
        ++names;
    return *names != NULL;
}

static bool has_any_part(const char *name, const char *const *parts) {
    while (*parts && !strstr(name, *parts))
        ++parts;
    return *parts != NULL;
}

static bool check_required(const reader_t *reader, const node_t *node, void *to) {
    (void)to;
    const char *name = "";
    if (!read_text(reader, node, &name)) return false;
    if (is_among(name, supported) || (has_any_part(name, harmless) && !has_any_part(name, physical)))
        return true;
    return fail_at(reader->source, ED_ERROR_UNSUPPORTED, node, "the extension %.100s is not supported%s",
                   name, strstr(name, "compression") ? "; export the file without compression" : "");
}

static bool check_used(const reader_t *reader, const node_t *node, void *to) {
    (void)to;
    const char *name = "";
    if (!read_text(reader, node, &name)) return false;
    return is_among(name, supported) || !has_any_part(name, physical) ||
           add_warning(reader, node, "the extension %.100s is not supported, and is left out", name);
}

static bool check_extensions(const gltf_t *gltf) {
    node_t required;
    node_t used;
    return get_list(gltf, &gltf->root, "extensionsRequired", &required) &&
           get_list(gltf, &gltf->root, "extensionsUsed", &used) &&
           (!required.json || read_each(gltf->reader, &required, check_required, NULL, 0)) &&
           (!used.json || read_each(gltf->reader, &used, check_used, NULL, 0));
}

// Warns of a node's extension that is misplaced or misspelt. Any other that is not supported has been named
// in "extensionsUsed".
static bool check_node_extension(const reader_t *reader, const node_t *node, void *to) {
    (void)to;
    static const char *const of_nodes[] = {"KHR_physics_rigid_bodies", "OMI_physics_body",
                                           "OMI_physics_joint", "OMI_physics_gravity", NULL};
    if (is_among(node->key, of_nodes)) return true;
    if (is_among(node->key, supported))
        return add_warning(reader, node, "is not read on a node, and is left out");
    const char *nearest = nearest_word(node->key, &WORDS(of_nodes), 1);
    return !nearest ||
           add_warning(reader, node, "is unknown, and is left out; did you mean \"%s\"?", nearest);
}

static bool check_node_extensions(const reader_t *reader, const node_t *node, void *to) {
    const node_t extensions = node_member(node, "extensions");
    return !extensions.json || read_members(reader, &extensions, check_node_extension, to);
}

static bool find_lists(gltf_t *gltf) {
    const node_t *root = &gltf->root;
    gltf->extensions = node_member(root, "extensions");
    if (!get_list(gltf, root, "nodes", &gltf->nodes) || !get_list(gltf, root, "meshes", &gltf->meshes) ||
        !get_list(gltf, root, "accessors", &gltf->accessors) ||
        !get_list(gltf, root, "bufferViews", &gltf->views) ||
        !get_list(gltf, root, "buffers", &gltf->buffers))
        return false;
    gltf->buffer_contents = calloc(node_length(&gltf->buffers) + 1, sizeof *gltf->buffer_contents);
    return gltf->buffer_contents || fail_memory(gltf->reader->source);
}

bool gltf_open(gltf_t *gltf, const reader_t *reader, source_t *source, span_t bytes) {
    *gltf = (gltf_t){.reader = reader};
    span_t json = bytes;
    if (is_glb(bytes) && !find_chunks(gltf, bytes, &json)) return false;
    gltf->root.json = text_decode(source, json.data, json.size) ? document_parse(source) : NULL;
    return gltf->root.json && check_version(gltf) && check_extensions(gltf) && find_lists(gltf) &&
           gltf_read_tree(gltf) &&
           (!gltf->nodes.json || read_each(reader, &gltf->nodes, check_node_extensions, NULL, 0));
}

void gltf_close(gltf_t *gltf) {
    for (size_t i = 0; gltf->buffer_contents && i < node_length(&gltf->buffers); ++i)
        free(gltf->buffer_contents[i].data);
    free(gltf->buffer_contents);
    free(gltf->tree);
    free(gltf->order);
    json_object_put(gltf->root.json);
}
