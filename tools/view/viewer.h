// The viewer's state, apart from its window and OpenGL's objects.
#pragma once

#include "tools/view/catalog.h"
#include "tools/view/event_log.h"
#include "tools/view/stage.h"

#include <SDL.h>
#include <sys/stat.h>

enum { MAX_POINTERS = 11, TRAIL_LENGTH = 480, HISTORY_LENGTH = 600 };

#define MOUSE_POINTER INT64_MIN // a finger has its own id

// The mouse's left button, or a finger.
typedef struct pointer {
    enum { POINTER_UP, POINTER_IDLE, POINTER_GRABBING, POINTER_PLAYING } role;
    int64_t id;
    float x, y;
    float depth;
    uint64_t grab;
    ed3_point held; // where the grabbed point is
} pointer_t;

// The state after one step, for rewinding.
typedef struct moment {
    void *snapshot;
    void *game;
    wave_scale_t *wave_scales;
    uint64_t grabs[MAX_POINTERS];
} moment_t;

typedef struct history {
    moment_t moments[HISTORY_LENGTH]; // a ring, by step
    uint64_t first, end;              // the steps that it has
} history_t;

// The state that lasts as long as one loading of a scene.
typedef struct session {
    ed_scene *scene;
    stage_t stage;
    ed_scene_view view;
    char title[TITLE_SIZE];
    ed_stepper stepper;
    uint64_t step; // how many have been taken
    float blend;
    ed_profile profile;        // a running mean
    wave_scale_t *wave_scales; // for each water
    pointer_t pointers[MAX_POINTERS];
    uint64_t picked, picked_before, followed; // bodies, or 0
    ed3_point followed_start;
    ed3_point trail[TRAIL_LENGTH]; // a ring of the followed body's places
    size_t trail_count;
    const struct demo *demo; // never null
    void *game;              // the demo's own state
    char message[128];       // the demo's
    models_t models;
    history_t history;
} session_t;

typedef struct viewer {
    session_t *session;
    uint64_t load_count;
    char path[PATH_SIZE];
    struct stat stamp; // of the file when it was last read
    char error[sizeof(ed_error) + 64];
    catalog_t catalog;
    event_log_t event_log;
    camera_t camera;
    ed3_point anchor; // where the camera takes the followed body to be
    sketch_t sketch;

    // The user's choices, which outlast a scene.
    int threads;
    uint32_t switches;
    trace_options_t tracing;
    bool is_paused, shows_panel, shows_keys, shows_inset, shows_bodies, is_closing;

    // What is held down.
    bool is_looking, is_panning, is_shifted;
    float mouse_x, mouse_y;
    ed3_vec keys; // from -1 to 1: right, up (E and Q) and forwards

    float frame_seconds; // a running mean
    int draw_calls;      // of the last frame, without the panel's
} viewer_t;

// ---- session.c

// A failure sets `error` and leaves the running scene alone. The status says why.
ed_status viewer_open(viewer_t *viewer, const char *path);
void viewer_restart(viewer_t *viewer);
void viewer_reload_if_changed(viewer_t *viewer);
void viewer_release(viewer_t *viewer);
void viewer_report(viewer_t *viewer, const char *format, ...) PRINTF_LIKE(2, 3);

// ---- pace.c

void viewer_step(viewer_t *viewer);

// Takes the steps that are due after this much time.
void viewer_advance(viewer_t *viewer, double seconds);

// ---- history.c

// Keeps the present step, and forgets any after it.
void history_record(session_t *session);
void history_release(session_t *session);

// Pauses, and goes to that step if the history has it.
void viewer_rewind(viewer_t *viewer, uint64_t step);

// ---- follow.c

void viewer_reset_camera(viewer_t *viewer);
void viewer_follow(viewer_t *viewer, float seconds);
void viewer_extend_trail(viewer_t *viewer);
void viewer_sketch_trail(viewer_t *viewer);

// ---- pointers.c

// Returns the mouse button or finger with this id, or null if it is not down.
pointer_t *pointer_find(viewer_t *viewer, int64_t id);
void pointer_press(viewer_t *viewer, int64_t id, float x, float y);
void pointer_release(viewer_t *viewer, int64_t id);

// Moves what the pointers hold to where they are now.
void pointers_pull(viewer_t *viewer);
void pointers_sketch(viewer_t *viewer);
bool pointers_are_grabbing(const viewer_t *viewer);

// ---- input.c and touch.c. The sizes are the window's.

void viewer_take_event(viewer_t *viewer, const SDL_Event *event);
void viewer_take_finger(viewer_t *viewer, const SDL_TouchFingerEvent *finger, float width, float height);
void viewer_take_held_keys(viewer_t *viewer, const uint8_t *keys, float seconds);

// ---- status.c

// Writes one line of JSON. `lines_told` counts the journal's lines that have been written.
void viewer_print_status(const viewer_t *viewer, uint64_t frame, uint64_t *lines_told);
