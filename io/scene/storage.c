#include "io/scene/storage.h"

#include "io/scene/definition.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#define SCENE_DEF_KIND 0x45445343U

typedef struct block {
    struct block *next;
    size_t size;
    double content[]; // nothing that a scene keeps needs more alignment
} block_t;

static ed_scene_def default_def(void) {
    ed3_world_def world;
    ed3_world_def_init(&world);
    return (ed_scene_def){.header = {sizeof(ed_scene_def), SCENE_DEF_KIND},
                          .world_id = world.id,
                          .thread_count = world.thread_count,
                          .simd = world.simd,
                          .diagnostic = world.diagnostic,
                          .diagnostic_context = world.diagnostic_context};
}

void ed_scene_def_init_sized(ed_scene_def *def, size_t size) {
    const ed_scene_def defaults = default_def();
    definition_init(def, size, &defaults.header);
}

// The world checks the other fields.
static bool complete_def(const char *call, const ed_scene_def *given, ed_scene_def *def, ed_error *error) {
    *def = default_def();
    if (!definition_read(call, "ed_scene_def_init", (const ed_def_header *)given, &def->header, error))
        return false;
    if (!def->allocator.allocate != !def->allocator.release)
        return report_error(error, ED_ERROR_NULL, "%s: def.allocator needs both functions or neither", call);
    return true;
}

static void *allocate_zeroed(const ed_allocator *allocator, size_t size) {
    if (!allocator->allocate) return calloc(1, size);
    void *memory = allocator->allocate(allocator->context, size, alignof(ed_scene));
    return memory ? memset(memory, 0, size) : NULL;
}

static void release(ed_allocator allocator, void *memory, size_t size) {
    if (allocator.release)
        allocator.release(allocator.context, memory, size);
    else
        free(memory);
}

ed_scene *scene_create(const char *call, const ed_scene_def *def, const source_t *source) {
    ed_scene_def complete;
    if (!complete_def(call, def, &complete, source->error)) return NULL;
    ed_scene *scene = allocate_zeroed(&complete.allocator, sizeof *scene);
    if (scene)
        scene->def = complete;
    else
        fail_memory(source);
    return scene;
}

void *scene_allocate(ed_scene *scene, const source_t *source, size_t count, size_t size) {
    const bool fits = count <= (SIZE_MAX - sizeof(block_t)) / size;
    const size_t total = sizeof(block_t) + count * size;
    block_t *block = fits ? allocate_zeroed(&scene->def.allocator, total) : NULL;
    if (!block) {
        fail_memory(source);
        return NULL;
    }
    block->next = scene->blocks;
    block->size = total;
    scene->blocks = block;
    return block->content;
}

const char *scene_copy_text(ed_scene *scene, const source_t *source, const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = scene_allocate(scene, source, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

void ed_scene_destroy(ed_scene *scene) {
    if (!scene) return;
    if (scene->dimension) scene->dimension->release(scene);
    while (scene->blocks) {
        block_t *block = scene->blocks;
        scene->blocks = block->next;
        release(scene->def.allocator, block, block->size);
    }
    release(scene->def.allocator, scene, sizeof *scene);
}
