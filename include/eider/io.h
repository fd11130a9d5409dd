// libeider-io: loads a scene file into a new world and plays its actions, or writes a world as a scene file.
// docs/scenes.md has the format.
//
//     ed_scene *scene = ed_scene_load("pond.json", NULL, &error);
//     for (uint64_t step = 1; ed_scene_play(scene, step, &error) == ED_OK; ++step)
//         ed3_world_step(ed3_scene_get_world(scene), ed_scene_get_time_step(scene));
//
// Given a null scene, or an index beyond the last, a getter returns null or zero. Paths are in UTF-8.
#ifndef EIDER_IO_H
#define EIDER_IO_H

#include "eider.h"

ED_BEGIN_DECLS

// A world, with the names of its bodies and waters, and the actions that its file lists.
typedef struct ed_scene ed_scene;

// The settings that the host chooses; the file chooses the rest. Each field is as in a world's definition.
typedef struct ed_scene_def {
    ed_def_header header;
    uint32_t world_id; // the world's `id`
    int thread_count;
    ed_simd simd;
    ed_allocator allocator; // for all that a scene keeps; parsing borrows from the C library's
    ed_job_system job_system;
    ed_diagnostic_fn *diagnostic; // hears of the host's own calls on the world, not of this header's
    void *diagnostic_context;
} ed_scene_def;

ED_API void ed_scene_def_init_sized(ed_scene_def *def, size_t size);

static inline void ed_scene_def_init(ed_scene_def *def) {
    ed_scene_def_init_sized(def, sizeof *def);
}

// Loads a scene file, or a model as docs/importing.md says: glTF, GLB, OBJ or STL.
// Returns null on failure: ED_ERROR_FILE if the file cannot be read, ED_ERROR_FORMAT for a mistake in it, and
// ED_ERROR_UNSUPPORTED if it needs a later version. `def` and `error` may be null.
ED_API ed_scene *ed_scene_load(const char *path, const ed_scene_def *def, ed_error *error);

// Loads a scene or a model from a file's bytes, as ed_scene_load does. The bytes are not kept, and may name
// no other file. `name` stands for the path in messages, and may be null; OBJ and STL are known by its
// ending.
ED_API ed_scene *ed_scene_load_memory(const void *bytes, size_t size, const char *name,
                                      const ed_scene_def *def, ed_error *error);

// Destroys the scene and its world. Null is ignored.
ED_API void ed_scene_destroy(ed_scene *scene);

// The warnings say what loading changed or left out, such as an open mesh that became its hull. Each is a
// line of UTF-8 that names its place, and lasts as long as the scene. After 100 warnings, one more counts the
// rest.
ED_API size_t ed_scene_get_warning_count(const ed_scene *scene);
ED_API const char *ed_scene_get_warning(const ed_scene *scene, size_t index);

// Returns 2 or 3.
ED_API int ed_scene_get_dimensions(const ed_scene *scene);

// Returns the file's time step, in seconds.
ED_API float ed_scene_get_time_step(const ed_scene *scene);

// Returns the world, which the scene owns. The getter of the other dimension returns null.
ED_API ed2_world *ed2_scene_get_world(const ed_scene *scene);
ED_API ed3_world *ed3_scene_get_world(const ed_scene *scene);

// The file's bodies, in the file's order, destroyed or not. Each body starts with its index plus one as its
// user data, so an event can be traced to a body that is gone. A name lasts as long as the scene.
ED_API size_t ed_scene_get_body_count(const ed_scene *scene);
ED_API const char *ed_scene_get_body_name(const ed_scene *scene, size_t index);
ED_API ed2_body ed2_scene_get_body(const ed_scene *scene, size_t index);
ED_API ed3_body ed3_scene_get_body(const ed_scene *scene, size_t index);

// The file's waters, in the file's order. A name lasts as long as the scene.
ED_API size_t ed_scene_get_water_count(const ed_scene *scene);
ED_API const char *ed_scene_get_water_name(const ed_scene *scene, size_t index);
ED_API ed2_water ed2_scene_get_water(const ed_scene *scene, size_t index);
ED_API ed3_water ed3_scene_get_water(const ed_scene *scene, size_t index);

// The file's joints, in the file's order, broken or not. A name lasts as long as the scene.
ED_API size_t ed_scene_get_joint_count(const ed_scene *scene);
ED_API const char *ed_scene_get_joint_name(const ed_scene *scene, size_t index);
ED_API ed2_joint ed2_scene_get_joint(const ed_scene *scene, size_t index);
ED_API ed3_joint ed3_scene_get_joint(const ed_scene *scene, size_t index);

// The file's ragdolls, in the file's order, destroyed or not. A name lasts as long as the scene. The bodies
// and the joints that they make follow the file's own in the lists above, and are named "ragdoll.bone".
ED_API size_t ed_scene_get_ragdoll_count(const ed_scene *scene);
ED_API const char *ed_scene_get_ragdoll_name(const ed_scene *scene, size_t index);
ED_API ed2_ragdoll ed2_scene_get_ragdoll(const ed_scene *scene, size_t index);
ED_API ed3_ragdoll ed3_scene_get_ragdoll(const ed_scene *scene, size_t index);

// How the file asks to be shown. A text is null if the file leaves it out, and lasts as long as the scene.
typedef struct ed_scene_view {
    const char *title;
    const char *description;
    const char *demo; // names the game that a viewer may offer

    bool has_camera;     // if false, the fields below are zero
    ed3_point eye;       // in 3D
    ed3_point target;    // seen in the middle, with y up the screen; z is 0 in 2D
    float field_of_view; // in 3D: from top to bottom, in radians
    float view_height;   // in 2D: m from top to bottom
    const char *follow;  // the name of a body that the camera moves with
    uint64_t reserved[8];
} ed_scene_view;

ED_API ed_scene_view ed_scene_get_view(const ed_scene *scene);

// Returns the colour of a body's shape as 0xRRGGBBAA in sRGB: the shape's own, or else the body's, or else 0.
// A shape starts with its index in its body's list, plus one, as its user data.
ED_API uint32_t ed_scene_get_color(const ed_scene *scene, size_t body, size_t shape);

// Does the actions that come before step number `step`, without stepping the world; the first step is 1. An
// action that cannot be done, such as one on a destroyed body, gives ED_ERROR_FORMAT: the actions before it
// stay done, and the rest are skipped.
ED_API ed_status ed_scene_play(ed_scene *scene, uint64_t step, ed_error *error);

// The kinds of query that a scene's actions can make. Later versions add types, so skip those that you do not
// know.
typedef enum ed_scene_query_type { ED_SCENE_QUERY_RAYCAST, ED_SCENE_QUERY_WATER_HEIGHT } ed_scene_query_type;

// The result of an action that makes a query.
typedef struct ed_scene_query {
    ed_scene_query_type type;
    size_t count;           // of rays or points
    const float *fractions; // of each ray's closest hit; negative for a miss; null for other types
    double seconds;         // the wall time that the engine took
    const double *heights;  // of the water at each point; null for other types
    uint64_t reserved[7];
} ed_scene_query;

// Returns the results from the last ed_scene_play, in order. The array lasts until the next ed_scene_play.
ED_API const ed_scene_query *ed_scene_get_queries(const ed_scene *scene, size_t *count);

// ---- Writing

// A callback that is told, in a line of UTF-8, of each thing in a world that a scene file cannot hold.
typedef void ed_warning_fn(void *context, const char *text);

typedef struct ed_scene_write_def {
    ed_def_header header;
    float time_step; // 0, which is the scene's own, or 1/60 s for a bare world

    // The callback runs once the file is written. The default prints to standard error, and null is silent.
    ed_warning_fn *warn;
    void *warn_context;
} ed_scene_write_def;

ED_API void ed_scene_write_def_init_sized(ed_scene_write_def *def, size_t size);

static inline void ed_scene_write_def_init(ed_scene_write_def *def) {
    ed_scene_write_def_init_sized(def, sizeof *def);
}

// Writes any world, as it is now, as a scene file that needs no other file. On failure, such as
// ED_ERROR_FILE, an old file at `path` stays as it was. The writer borrows memory from the C library. `def`
// and `error` may be null.
ED_API ed_status ed2_world_write_scene(const ed2_world *world, const char *path,
                                       const ed_scene_write_def *def, ed_error *error);
ED_API ed_status ed3_world_write_scene(const ed3_world *world, const char *path,
                                       const ed_scene_write_def *def, ed_error *error);

// Writes a scene's world as ed3_world_write_scene does, and adds what only the scene knows: its view, its
// colours, the names of its joints and waters, and the actions that come after the last step played, which
// the new file counts from 1.
ED_API ed_status ed_scene_write(const ed_scene *scene, const char *path, const ed_scene_write_def *def,
                                ed_error *error);

ED_END_DECLS

#endif
