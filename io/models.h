// Chooses the importer for a model file, and loads one as a whole scene.
#pragma once

#include "io/json/reader.h"
#include "io/names.h"

struct soup;

// Whether the name or the first bytes are those of a model.
bool is_model(const char *name, const void *bytes, size_t size);

// Reads the triangles of a file in any of the formats. `source` is the reader's, and has no text yet.
bool model_read(const reader_t *reader, source_t *source, const void *data, size_t size, struct soup *soup);

// Builds a 3D scene, and sets the source's text. Bytes that are not named as another format are taken for
// glTF.
bool build_from_model(ed_scene *scene, source_t *source, const void *bytes, size_t size);
