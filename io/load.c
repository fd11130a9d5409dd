// From a file to a scene: decodes, parses, and hands the tree to the builder of its dimension.
#include "io/reader.h"

#include <stdlib.h>
#include <string.h>

#define FORMAT_VERSION 1

static bool refuse_gltf(const source_t *source) {
    return fail_at(source, ED_ERROR_UNSUPPORTED, NULL,
                   "glTF files are not supported by this version of Eider");
}

// It comes before all else, since a later version's keys would look like mistakes.
static bool check_version(const reader_t *reader, const node_t *root) {
    if (!node_has(root, "version")) return true;
    const node_t node = node_member(root, "version");
    double version = 0;
    if (!read_double(reader, &node, -1e9, 1e9, &version)) return false;
    return version == FORMAT_VERSION ||
           fail_at(reader->source, ED_ERROR_UNSUPPORTED, &node, "is %g, but this Eider reads only version %d",
                   version, FORMAT_VERSION);
}

static bool choose_dimension(const reader_t *reader, const node_t *root) {
    if (!node_has(root, "dimensions"))
        return refuse(reader, root, "needs the key \"dimensions\", with 2 or 3");
    const node_t node = node_member(root, "dimensions");
    int64_t count = 0;
    if (!read_whole(reader, &node, 2, 3, &count)) return false;
    reader->scene->dimension = count == 2 ? &ed2__io_scene_dimension : &ed3__io_scene_dimension;
    return true;
}

static bool build_from_tree(ed_scene *scene, const source_t *source, const node_t *root) {
    const reader_t reader = {.source = source, .scene = scene};
    if (node_has(root, "asset")) return refuse_gltf(source);
    if (!check_version(&reader, root) || !choose_dimension(&reader, root)) return false;
    scene->is_calling = true;
    const bool built = scene->dimension->build(scene, source, root);
    scene->is_calling = false;
    return built;
}

static bool build_from_bytes(ed_scene *scene, source_t *source, const void *bytes, size_t size) {
    if (size >= 4 && memcmp(bytes, "glTF", 4) == 0) return refuse_gltf(source);
    const node_t root = {.json = text_decode(source, bytes, size) ? document_parse(source) : NULL};
    const bool built = root.json && build_from_tree(scene, source, &root);
    json_object_put(root.json);
    free(source->text);
    return built;
}

static ed_scene *load(const char *call, source_t source, const void *bytes, size_t size,
                      const ed_scene_def *def) {
    ed_scene *scene = scene_create(call, def, &source);
    if (!scene) return NULL;
    scene->name = scene_copy_text(scene, &source, source.name);
    if (!scene->name || !build_from_bytes(scene, &source, bytes, size)) {
        ed_scene_destroy(scene);
        return NULL;
    }
    *source.error = (ed_error){.status = ED_OK};
    return scene;
}

ed_scene *ed_scene_load(const char *path, const ed_scene_def *def, ed_error *error) {
    ed_error unwanted;
    const source_t source = {.name = path, .error = error ? error : &unwanted};
    if (!path) {
        report_error(source.error, ED_ERROR_NULL, "%s: path is null", __func__);
        return NULL;
    }
    size_t size = 0;
    void *bytes = text_read_file(&source, &size);
    ed_scene *scene = bytes ? load(__func__, source, bytes, size, def) : NULL;
    free(bytes);
    return scene;
}

ed_scene *ed_scene_load_memory(const void *bytes, size_t size, const char *name, const ed_scene_def *def,
                               ed_error *error) {
    ed_error unwanted;
    const source_t source = {.name = name ? name : "scene", .error = error ? error : &unwanted};
    if (!bytes) {
        report_error(source.error, ED_ERROR_NULL, "%s: bytes is null", __func__);
        return NULL;
    }
    return load(__func__, source, bytes, size, def);
}
