// A scene's memory, from its creation to its destruction.
#pragma once

#include "io/scene/names.h"
#include "io/scene/scene.h"

// Returns an empty scene with the host's settings, checked. `call` names the caller in messages.
ed_scene *scene_create(const char *call, const ed_scene_def *def, const source_t *source);

// Returns zeroed memory that lasts as long as the scene.
void *scene_allocate(ed_scene *scene, const source_t *source, size_t count, size_t size);
const char *scene_copy_text(ed_scene *scene, const source_t *source, const char *text);
