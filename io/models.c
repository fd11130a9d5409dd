#include "io/models.h"

#include "io/import/gltf/gltf.h"
#include "io/pond.h"

#include <string.h>

static bool has_ending(const char *name, const char *ending) {
    const size_t length = strlen(name);
    const size_t tail = strlen(ending);
    return length >= tail && word_is((word_t){name + length - tail, tail}, ending);
}

// Whether a text, in any encoding, starts as a JSON object does.
static bool starts_with_brace(span_t bytes) {
    size_t i = 0;
    while (i < bytes.size && (bytes.data[i] <= ' ' || bytes.data[i] >= 0x80))
        ++i;
    return i < bytes.size && bytes.data[i] == '{';
}

typedef enum model_format {
    FORMAT_UNKNOWN,
    FORMAT_GLTF,
    FORMAT_OBJ,
    FORMAT_STL,
    FORMAT_FOREIGN
} model_format_t;

// The endings of unsupported model formats, which would otherwise be refused as broken JSON or OBJ.
static const char *const foreign_endings[] = {".3ds",  ".3mf", ".blend", ".dae",  ".fbx", ".ply",
                                              ".step", ".usd", ".usda",  ".usdc", ".usdz"};

static bool refuse_foreign(const source_t *source) {
    return fail_at(source, ED_ERROR_UNSUPPORTED, NULL,
                   "this kind of model is not read; export it as glTF, OBJ or STL");
}

static model_format_t declared_format(const char *name, span_t bytes) {
    if (is_glb(bytes) || has_ending(name, ".gltf") || has_ending(name, ".glb")) return FORMAT_GLTF;
    if (has_ending(name, ".obj")) return FORMAT_OBJ;
    for (size_t i = 0; i < COUNT_OF(foreign_endings); ++i)
        if (has_ending(name, foreign_endings[i])) return FORMAT_FOREIGN;
    return has_ending(name, ".stl") ? FORMAT_STL : FORMAT_UNKNOWN;
}

static model_format_t guess_format(span_t bytes) {
    if (is_stl(bytes)) return FORMAT_STL;
    return starts_with_brace(bytes) ? FORMAT_GLTF : FORMAT_OBJ;
}

bool model_read(const reader_t *reader, source_t *source, const void *data, size_t size, soup_t *soup) {
    const span_t bytes = {data, size};
    model_format_t format = declared_format(source->name, bytes);
    if (format == FORMAT_UNKNOWN) format = guess_format(bytes);
    if (format == FORMAT_FOREIGN) return refuse_foreign(source);
    if (format == FORMAT_OBJ) return obj_read(reader, source, bytes, soup);
    if (format == FORMAT_STL) return stl_read(reader, source, bytes, soup);
    gltf_t gltf;
    const bool done = gltf_open(&gltf, reader, source, bytes) && gltf_read_visible_meshes(&gltf, soup);
    gltf_close(&gltf);
    return done;
}

bool is_model(const char *name, const void *bytes, size_t size) {
    return declared_format(name, (span_t){bytes, size}) != FORMAT_UNKNOWN;
}

static bool build_gltf(const reader_t *reader, source_t *source, span_t bytes, soup_t *soup) {
    gltf_t gltf;
    const bool built =
        gltf_open(&gltf, reader, source, bytes) &&
        (gltf_has_physics(&gltf) ? gltf_build_physics(&gltf)
                                 : gltf_read_visible_meshes(&gltf, soup) && drop_in_pond(reader, soup));
    gltf_close(&gltf);
    return built;
}

bool build_from_model(ed_scene *scene, source_t *source, const void *bytes, size_t size) {
    const reader_t reader = {.source = source, .scene = scene, .dimensions = DIM};
    const span_t span = {bytes, size};
    const model_format_t format = declared_format(source->name, span);
    soup_t soup = {0};

    scene->is_calling = true;
    const bool built = format != FORMAT_GLTF && format != FORMAT_UNKNOWN
                           ? model_read(&reader, source, bytes, size, &soup) && drop_in_pond(&reader, &soup)
                           : build_gltf(&reader, source, span, &soup);
    scene->is_calling = false;
    soup_release(&soup);
    return built;
}
