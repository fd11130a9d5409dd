// libeider-io: loads a scene file into a new world, and plays its actions. docs/scenes.md has the format.
//
//     ed_scene *scene = ed_scene_load("pond.json", NULL, &error);
//     for (uint64_t step = 1; ed_scene_play(scene, step, &error) == ED_OK; ++step)
//         ed3_world_step(ed3_scene_get_world(scene), ed_scene_get_time_step(scene));
//
// Given a null scene, or an index beyond the last, a getter returns null or zero.
#ifndef EIDER_IO_H
#define EIDER_IO_H

#include "eider.h"

ED_BEGIN_DECLS

// A world, with the names of its bodies and the actions that its file lists.
typedef struct ed_scene ed_scene;

// What the host chooses; the file chooses the rest. Each field is as in a world's definition.
typedef struct ed_scene_def {
    ed_def_header header;
    uint32_t world_id;
    int thread_count;
    ed_simd simd;
    ed_allocator allocator; // for all that a scene keeps; parsing borrows from the C library's
    ed_job_system job_system;
    ed_diagnostic_fn *diagnostic; // hears of the host's own calls on the world, not of those below
    void *diagnostic_context;
} ed_scene_def;

ED_API void ed_scene_def_init_sized(ed_scene_def *def, size_t size);

static inline void ed_scene_def_init(ed_scene_def *def) {
    ed_scene_def_init_sized(def, sizeof *def);
}

// Returns null on failure: ED_ERROR_FILE if the file cannot be read, ED_ERROR_FORMAT for a mistake in it, and
// ED_ERROR_UNSUPPORTED if it needs a later version. `def` and `error` may be null.
ED_API ed_scene *ed_scene_load(const char *path, const ed_scene_def *def, ed_error *error);

// The same for a file's bytes, which are not kept. `name` stands for the path in messages, and may be null.
ED_API ed_scene *ed_scene_load_memory(const void *bytes, size_t size, const char *name,
                                      const ed_scene_def *def, ed_error *error);

// Destroys its world too. Null is ignored.
ED_API void ed_scene_destroy(ed_scene *scene);

// 2 or 3.
ED_API int ed_scene_get_dimensions(const ed_scene *scene);

// In seconds.
ED_API float ed_scene_get_time_step(const ed_scene *scene);

// The scene owns its world. The getter of the other dimension returns null.
ED_API ed2_world *ed2_scene_get_world(const ed_scene *scene);
ED_API ed3_world *ed3_scene_get_world(const ed_scene *scene);

// The file's bodies, in its order, destroyed or not. Each starts with its index plus one as its user data, so
// an event can be traced to a body that is gone. A name lasts as long as the scene.
ED_API size_t ed_scene_get_body_count(const ed_scene *scene);
ED_API const char *ed_scene_get_body_name(const ed_scene *scene, size_t index);
ED_API ed2_body ed2_scene_get_body(const ed_scene *scene, size_t index);
ED_API ed3_body ed3_scene_get_body(const ed_scene *scene, size_t index);

// Does the actions that come before step number `step`; the first step is 1. It does not step the world.
// An action that cannot be done, such as one on a destroyed body, gives ED_ERROR_FORMAT: those before it stay
// done, and the rest are skipped.
ED_API ed_status ed_scene_play(ed_scene *scene, uint64_t step, ed_error *error);

// Later versions add types, so skip those that you do not know.
typedef enum ed_scene_query_type { ED_SCENE_QUERY_RAYCAST } ed_scene_query_type;

// The answer to an action that asks something.
typedef struct ed_scene_query {
    ed_scene_query_type type;
    size_t count;           // of rays
    const float *fractions; // of each ray's closest hit; negative for a miss
    double seconds;         // the wall time that the engine took
    uint64_t reserved[8];
} ed_scene_query;

// The answers from the last ed_scene_play, in order. They last until the next.
ED_API const ed_scene_query *ed_scene_get_queries(const ed_scene *scene, size_t *count);

ED_END_DECLS

#endif
