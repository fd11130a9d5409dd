// Reads what only a renderer needs: the scene's "view", and colours.
#include "io/build.h"

#include <stdlib.h>
#include <string.h>

static bool read_kept_text(const reader_t *reader, const node_t *node, void *to) {
    const char **text = to;
    if (!read_text(reader, node, text)) return false;
    *text = scene_copy_text(reader->scene, reader->source, *text);
    return *text != NULL;
}

static bool read_place(const reader_t *reader, const node_t *node, void *to) {
    double parts[3] = {0};
    if (!read_numbers(reader, node, DIM, ED_MAX_COORDINATE, parts)) return false;
    *(ed3_point *)to = (ed3_point){parts[0], parts[1], parts[2]};
    return true;
}

static bool read_field_of_view(const reader_t *reader, const node_t *node, void *to) {
    return read_float(reader, node, 0.01, 3, to);
}

static bool read_followed_body(const reader_t *reader, const node_t *node, void *to) {
    const scene_item_t *body = NULL;
    if (!read_body_name(reader, node, &body)) return false;
    *(const char **)to = body->name;
    return true;
}

#define AT(member) offsetof(ed_scene_view, member)

static const field_t camera_fields[] = {
    {"target", read_place, AT(target), KEY_REQUIRED},
    {"follow", read_followed_body, AT(follow), KEY_OPTIONAL},
    {0},
};

static const field_t flat_camera_fields[] = {
    {"view_height", read_size, AT(view_height), KEY_REQUIRED},
    {"eye", read_only_3d, 0, KEY_OPTIONAL},
    {"field_of_view", read_only_3d, 0, KEY_OPTIONAL},
    {0},
};

static const field_t deep_camera_fields[] = {
    {"eye", read_place, AT(eye), KEY_REQUIRED},
    {"field_of_view", read_field_of_view, AT(field_of_view), KEY_OPTIONAL},
    {0},
};

static bool read_camera(const reader_t *reader, const node_t *node, void *to) {
    ed_scene_view *view = to;
    view->has_camera = true;
    if (DIM == 2) return read_object(reader, node, camera_fields, flat_camera_fields, view);
    view->field_of_view = DEFAULT_FIELD_OF_VIEW;
    if (!read_object(reader, node, camera_fields, deep_camera_fields, view)) return false;
    const double x = view->eye.x - view->target.x;
    const double y = view->eye.y - view->target.y;
    const double z = view->eye.z - view->target.z;
    return sqrt(x * x + y * y + z * z) >= (double)ED_MIN_SIZE ||
           refuse(reader, node, "\"eye\" and \"target\" must be apart");
}

static const field_t view_fields[] = {
    {"title", read_kept_text, AT(title), KEY_OPTIONAL},
    {"description", read_kept_text, AT(description), KEY_OPTIONAL},
    {"demo", read_kept_text, AT(demo), KEY_OPTIONAL},
    {"camera", read_camera, 0, KEY_OPTIONAL},
    {0},
};

bool read_view(const reader_t *reader, const node_t *node, void *to) {
    (void)to;
    return read_object(reader, node, view_fields, NULL, &reader->scene->view);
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
