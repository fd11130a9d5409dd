// The games that a scene's "demo" can name. Each has one file, and one row in demos.c.
#pragma once

#include "tools/view/viewer.h"

// Any function may be null.
typedef struct demo {
    const char *name;
    int dimensions;
    const char *const *keys; // pairs of a key and what it does, up to a null
    size_t game_size;        // of its state, which starts as zeros at `session->game`
    bool replaces_actions;   // the player acts in place of the file's actions
    bool shows_inset;

    // Returns what the scene lacks, or null if it can be played.
    const char *(*start)(viewer_t *viewer);
    void (*before_step)(viewer_t *viewer);
    void (*after_step)(viewer_t *viewer);

    // Returns whether it takes the pointer, which otherwise grabs. `drag` is then called in each frame.
    bool (*press)(viewer_t *viewer, pointer_t *pointer);
    void (*drag)(viewer_t *viewer, const pointer_t *pointer);
    void (*press_key)(viewer_t *viewer, SDL_Keycode key);

    // Once in each frame, paused or not. It may add to the viewer's sketch and set the session's message.
    void (*show)(viewer_t *viewer, float seconds);
    void (*fill_panel)(viewer_t *viewer);
} demo_t;

extern const demo_t boomerang_demo, car_demo, crane_demo, duck_pond_demo, explosion_demo, spheres_demo;
extern const demo_t platformer_demo, obstacle_course_demo, walker_2d_demo, walker_3d_demo;

// Returns the null handle if a 3D scene has no joint of that name.
ed3_joint demo_find_joint(const ed_scene *scene, const char *name);

// Sets the session's demo. If its scene cannot be played, it gets one that does nothing, and an error is
// shown.
void demo_start(viewer_t *viewer);
