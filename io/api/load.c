// Loads a scene: decodes and parses the file, and hands the tree to the code of its dimension.
#include "io/import/importer.h"
#include "io/json/document.h"
#include "io/json/text.h"
#include "io/json/values.h"
#include "io/json/words.h"
#include "io/models.h"
#include "io/root/dimension.h"
#include "io/scene/storage.h"

#include <stdlib.h>

// Checks the file's "version". This comes first, since a later version's keys would look like mistakes.
static bool check_version(const reader_t *reader, const node_t *root) {
    if (!node_has(root, "version")) return true;
    const node_t node = node_member(root, "version");
    int64_t version = 0;
    if (json_object_get_double(node.json) > FORMAT_VERSION)
        return fail_at(reader->source, ED_ERROR_UNSUPPORTED, &node,
                       "is %.40s, but Eider %s reads only up to version %d; the file needs a later Eider",
                       json_object_get_string(node.json), ed_version(), FORMAT_VERSION);
    return read_whole(reader, &node, 1, FORMAT_VERSION, &version);
}

static bool choose_dimension(const reader_t *reader, const node_t *root) {
    if (!node_has(root, "dimensions")) return refuse_missing_key(reader, root, "dimensions", ", with 2 or 3");
    const node_t node = node_member(root, "dimensions");
    int64_t count = 0;
    if (!read_whole(reader, &node, 2, 3, &count)) return false;
    reader->scene->dimension = count == 2 ? &ed2__io_scene_dimension : &ed3__io_scene_dimension;
    return true;
}

static bool build_from_tree(ed_scene *scene, const source_t *source, const node_t *root) {
    const reader_t reader = {.source = source, .scene = scene};
    if (!check_version(&reader, root) || !choose_dimension(&reader, root)) return false;
    scene->is_calling = true;
    const bool built = scene->dimension->build(scene, source, root);
    scene->is_calling = false;
    return built;
}

static bool import_model(ed_scene *scene, source_t *source, const void *bytes, size_t size) {
    scene->dimension = &ed3__io_scene_dimension;
    return build_from_model(scene, source, bytes, size);
}

// A document with an "asset" is glTF, whatever its name.
static bool build_from_json(ed_scene *scene, source_t *source, const void *bytes, size_t size) {
    const node_t root = {.json = text_decode(source, bytes, size) ? document_parse(source) : NULL};
    const bool is_gltf = node_has(&root, "asset");
    const bool built = root.json && !is_gltf && build_from_tree(scene, source, &root);
    json_object_put(root.json);
    if (!is_gltf) return built;
    free(source->text);
    source->text = NULL;
    return import_model(scene, source, bytes, size);
}

static bool build_from_bytes(ed_scene *scene, source_t *source, const void *bytes, size_t size) {
    source->importer = importer_create();
    if (!source->importer) return fail_memory(source);
    const bool built = is_model(source->name, bytes, size) ? import_model(scene, source, bytes, size)
                                                           : build_from_json(scene, source, bytes, size);
    importer_destroy(source->importer);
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
    const source_t source = {.name = path, .error = error ? error : &unwanted, .is_file = true};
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
