// What --json writes for each frame, so that a script can follow what the window shows.
#include "tools/view/gui/gui.h"
#include "tools/view/viewer.h"

#include <json.h>
#include <stdio.h>

enum { MAX_BODIES = 100 };

static json_object *numbers(const double *parts, size_t count) {
    json_object *list = json_object_new_array();
    for (size_t i = 0; list && i < count; ++i)
        json_object_array_add(list, json_object_new_double(parts[i]));
    return list;
}

static json_object *vector(ed3_point p) {
    return numbers((const double[]){p.x, p.y, p.z}, 3);
}

static json_object *place(float x, float y) {
    return numbers((const double[]){x, y}, 2);
}

// If memory has run out, the value is null or the whole object is.
static void put(json_object *object, const char *key, json_object *value) {
    if (!object || json_object_object_add(object, key, value) != 0) json_object_put(value);
}

static json_object *describe_bodies(const viewer_t *viewer) {
    const session_t *session = viewer->session;
    const ed_scene *scene = session->scene;
    json_object *bodies = json_object_new_object();
    for (size_t i = 0; i < ed_scene_get_body_count(scene) && i < MAX_BODIES; ++i) {
        const uint64_t id =
            viewer->camera.is_flat ? ed2_scene_get_body(scene, i).id : ed3_scene_get_body(scene, i).id;
        body_facts_t facts;
        if (!session->stage.body->get_facts(scene, id, 1, &facts)) continue;
        float x = 0;
        float y = 0;
        json_object *body = json_object_new_object();
        put(body, "position", vector(facts.position));
        put(body, "screen", camera_project(&viewer->camera, facts.center, &x, &y) ? place(x, y) : NULL);
        put(body, "asleep", json_object_new_boolean(facts.is_asleep));
        put(body, "picked", json_object_new_boolean(id == session->picked));
        put(bodies, facts.name, body);
    }
    return bodies;
}

static json_object *describe_controls(void) {
    size_t count = 0;
    const gui_control_t *list = gui_get_controls(&count);
    json_object *controls = json_object_new_object();
    for (size_t i = 0; i < count; ++i)
        put(controls, list[i].label, place(list[i].x, list[i].y));
    return controls;
}

static json_object *describe_news(const event_log_t *event_log, uint64_t lines_told) {
    json_object *lines = json_object_new_array();
    for (uint64_t line = SDL_max(lines_told, event_log_first(event_log)); lines && line < event_log->count;
         ++line)
        json_object_array_add(lines, json_object_new_string(event_log_line(event_log, line)));
    return lines;
}

void viewer_print_status(const viewer_t *viewer, uint64_t frame, uint64_t *lines_told) {
    const session_t *session = viewer->session;
    json_object *status = json_object_new_object();
    put(status, "frame", json_object_new_uint64(frame));
    put(status, "step", json_object_new_uint64(session->step));
    put(status, "paused", json_object_new_boolean(viewer->is_paused));
    put(status, "title", json_object_new_string(session->title));
    put(status, "message", json_object_new_string(session->message));
    put(status, "error", json_object_new_string(viewer->error));
    put(status, "eye", vector(camera_eye(&viewer->camera)));
    put(status, "target", vector(viewer->camera.target));
    put(status, "draw_calls", json_object_new_int(viewer->draw_calls));
    put(status, "bodies", describe_bodies(viewer));
    put(status, "controls", describe_controls());
    put(status, "log", describe_news(&viewer->event_log, *lines_told));
    *lines_told = viewer->event_log.count;
    const char *text = json_object_to_json_string_ext(status, JSON_C_TO_STRING_PLAIN);
    puts(text ? text : "null");
    fflush(stdout);
    json_object_put(status);
}
