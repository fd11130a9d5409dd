// What the viewer asks of a world, in 3D terms whatever its dimension. Bodies and grabs go by their handles'
// ids.
#pragma once

#include "tools/view/camera.h"
#include "tools/view/models.h"

typedef struct step_settings {
    ed3_vec gravity;
    int sub_steps, threads;
} step_settings_t;

typedef struct body_facts {
    const char *name, *tag;
    ed_body_type type;
    ed3_point position, center;
    ed3_vec velocity;
    float spin, mass, drag, angular_drag;
    float immersion;
    size_t shape_count, contact_count;
    bool is_asleep, is_enabled;
} body_facts_t;

// What to draw in one frame: the scene, the moment between two steps, and the place that it is seen from.
typedef struct draw_view {
    const ed_scene *scene;
    ed3_point origin;
    float range; // planes reach this far
    float blend;
    uint64_t picked_body;
} draw_view_t;

// A water, relative to the view's origin.
typedef struct water_facts {
    ed_water_uniforms uniforms;
    ed3_vec center, size, flow;
    float heading;
    float shortest_wave, longest_wave; // infinite and 0 if it has none
} water_facts_t;

typedef struct wave_scale {
    float height, length, speed;
} wave_scale_t;

typedef struct body_calls {
    uint64_t (*find)(const ed_scene *scene, const char *name);

    // False if there is no such body now.
    bool (*get_facts)(const ed_scene *scene, uint64_t body, float blend, body_facts_t *facts);
    void (*explain)(const ed_scene *scene, uint64_t a, uint64_t b, char *text, size_t size);

    // The body at a place on the screen, or 0.
    uint64_t (*pick)(const ed_scene *scene, const camera_t *camera, float x, float y, ed3_point *point);
    uint64_t (*grab)(ed_scene *scene, uint64_t body, ed3_point point);

    // Gives where the grabbed point is. False if the grab has ended.
    bool (*drag)(ed_scene *scene, uint64_t grab, ed3_point target, ed3_point *held);
    void (*release)(ed_scene *scene, uint64_t grab);
} body_calls_t;

typedef struct world_calls {
    step_settings_t (*get_settings)(const ed_scene *scene);
    void (*set_settings)(ed_scene *scene, const step_settings_t *settings);
    ed_status (*step)(ed_scene *scene, ed_profile *profile);
    ed_world_stats (*get_stats)(const ed_scene *scene);

    // Snapshots. `remember` makes one in place of null. They are false if memory has run out.
    bool (*remember)(const ed_scene *scene, void **snapshot);
    bool (*recall)(ed_scene *scene, const void *snapshot);
    void (*forget)(void *snapshot);

    // `index` is among the scene's waters. False if there is no such water now.
    bool (*get_water)(const draw_view_t *view, size_t index, water_facts_t *facts);
    bool (*is_under_water)(const ed_scene *scene, ed3_point point);

    // Multiplies the waves' figures as they are now.
    ed_status (*scale_waves)(ed_scene *scene, size_t index, wave_scale_t by);
} world_calls_t;

typedef struct drawing_calls {
    // Adds an instance for each shape.
    void (*place_shapes)(const draw_view_t *view, models_t *models);
    void (*sketch_world)(const draw_view_t *view, uint32_t switches, sketch_t *sketch);
} drawing_calls_t;

typedef struct stage {
    const body_calls_t *body;
    const world_calls_t *world;
    const drawing_calls_t *drawing;
} stage_t;

extern const body_calls_t ed2__view_body_calls, ed3__view_body_calls;
extern const world_calls_t ed2__view_world_calls, ed3__view_world_calls;
extern const drawing_calls_t ed2__view_drawing_calls, ed3__view_drawing_calls;

static inline stage_t stage_for(const ed_scene *scene) {
    return ed_scene_get_dimensions(scene) == 2
               ? (stage_t){&ed2__view_body_calls, &ed2__view_world_calls, &ed2__view_drawing_calls}
               : (stage_t){&ed3__view_body_calls, &ed3__view_world_calls, &ed3__view_drawing_calls};
}
