#include "io/objects/view.h"

#include "io/json/values.h"
#include "io/objects/camera.h"
#include "io/objects/vectors.h"
#include "io/scene/export_warnings.h"
#include "io/scene/item_names.h"
#include "io/scene/name_table.h"
#include "io/scene/put.h"
#include "io/scene/storage.h"

#include <stdlib.h>
#include <string.h>

// ---- Reading

static bool read_kept_text(const reader_t *reader, const node_t *node, void *to) {
    const char **text = to;
    if (!read_text(reader, node, text)) return false;
    *text = scene_copy_text(reader->scene, reader->source, *text);
    return *text != NULL;
}

static bool read_followed_body(const reader_t *reader, const node_t *node, void *to) {
    const scene_item_t *body = NULL;
    if (!read_body_name(reader, node, &body)) return false;
    *(const char **)to = body->name;
    return true;
}

#define AT(member) offsetof(ed_scene_view, member)

static const json_key_t camera_keys[] = {
    {"target", read_view_point, AT(target), KEY_REQUIRED},
    {"follow", read_followed_body, AT(follow), KEY_OPTIONAL},
    {0},
};

static bool read_camera(const reader_t *reader, const node_t *node, void *to) {
    ed_scene_view *view = to;
    view->has_camera = true;
    return read_camera_keys(reader, node, camera_keys, view);
}

static const json_key_t view_keys[] = {
    {"title", read_kept_text, AT(title), KEY_OPTIONAL},
    {"description", read_kept_text, AT(description), KEY_OPTIONAL},
    {"demo", read_kept_text, AT(demo), KEY_OPTIONAL},
    {"camera", read_camera, 0, KEY_OPTIONAL},
    {0},
};

bool read_view(const reader_t *reader, const node_t *node, void *to) {
    (void)to;
    return read_object(reader, node, view_keys, NULL, &reader->scene->view);
}

// Leaves `to` alone if the object has no colour.
static bool read_color_of(const reader_t *reader, const node_t *object, uint32_t *to) {
    if (!node_has(object, "color")) return true;
    const node_t node = node_member(object, "color");
    const char *text = "";
    if (!read_text(reader, &node, &text)) return false;
    if (text[0] != '#' || strlen(text) != 7 || strspn(text + 1, "0123456789abcdefABCDEF") != 6)
        return refuse(reader, &node,
                      "must be # and six hexadecimal digits, such as \"#ffcc00\", not \"%.40s\"", text);
    *to = (uint32_t)strtoul(text + 1, NULL, 16) << 8 | 0xFFU;
    return true;
}

bool read_body_colors(const reader_t *reader, const node_t *node, void *to) {
    scene_item_t *body = to;
    if (!read_color_of(reader, node, &body->color)) return false;
    const node_t shapes = node_member(node, "shapes");
    for (size_t i = 0; i < node_length(&shapes); ++i) {
        const node_t shape = node_item(&shapes, i);
        if (!node_has(&shape, "color")) continue;
        if (!body->shape_colors) {
            body->shape_colors =
                scene_allocate(reader->scene, reader->source, node_length(&shapes), sizeof(uint32_t));
            if (!body->shape_colors) return false;
            body->shape_color_count = node_length(&shapes);
        }
        if (!read_color_of(reader, &shape, &body->shape_colors[i])) return false;
    }
    return true;
}

// ---- Writing

// The followed body is found by its handle, since it may have been renamed.
static void write_followed_body(writer_t *writer, json_object *camera, const ed_scene *scene) {
    const char *name = NULL;
    for (size_t i = 0; i < scene->body_count && !name; ++i)
        if (strcmp(scene->bodies[i].name, scene->view.follow) == 0)
            name = body_name(writer, scene->bodies[i].id);
    put_text(writer, camera, "follow", name);
    if (!name) add_export_warning(writer, WARN_FOLLOW, scene->view.follow);
}

static void write_camera(writer_t *writer, json_object *camera, const ed_scene *scene) {
    write_camera_keys(writer, camera, &scene->view);
    if (scene->view.follow) write_followed_body(writer, camera, scene);
}

void write_view(writer_t *writer, json_object *root, const ed_scene *scene) {
    json_object *view = put_object(writer, root, "view");
    put_text(writer, view, "title", scene->view.title);
    put_text(writer, view, "description", scene->view.description);
    put_text(writer, view, "demo", scene->view.demo);
    if (scene->view.has_camera) write_camera(writer, put_object(writer, view, "camera"), scene);
    drop_if_empty(root, "view");
}
