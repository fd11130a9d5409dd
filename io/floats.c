// A body's "floats": a mesh or points, in place of its shapes.
#include "io/build.h"

#include <stdlib.h>

#define AT(member) offsetof(edn_floats_def, member)

static bool read_stiffness(const reader_t *reader, const node_t *node, void *to) {
    return read_positive(reader, node, FLT_MIN, FLT_MAX, to);
}

static const field_t floats_fields[] = {
    {"mesh", read_mesh, AT(mesh), KEY_OPTIONAL},
    {"points", read_nothing, 0, KEY_OPTIONAL},
    {0},
};

static const field_t spring_fields[] = {
    {"stiffness", read_stiffness, AT(stiffness), KEY_REQUIRED},
    {"along_body_up", read_bool, AT(along_body_up), KEY_OPTIONAL},
    {"water_drag", read_not_negative, AT(water_drag), KEY_OPTIONAL},
    {"water_angular_drag", read_not_negative, AT(water_angular_drag), KEY_OPTIONAL},
    {0},
};

static bool set_floats(const reader_t *reader, const node_t *node, edn_body body, const edn_floats_def *def) {
    edn_body_set_floats(reader->scene->world, body, def);
    return world_accepted(reader, node);
}

static bool float_on_mesh(const reader_t *reader, const node_t *node, edn_body body, edn_floats_def *def) {
    for (const field_t *field = spring_fields; field->key; ++field) {
        const node_t member = node_member(node, field->key);
        if (node_has(node, field->key)) return refuse(reader, &member, "applies only with \"points\"");
    }
    const node_t mesh = node_member(node, "mesh");
    return read_object(reader, node, floats_fields, NULL, def) &&
           close_float_mesh(reader, &mesh, &def->mesh) && set_floats(reader, &mesh, body, def);
}

static bool float_on_points(const reader_t *reader, const node_t *node, edn_body body, edn_floats_def *def) {
    const node_t list = node_member(node, "points");
    if (!read_object(reader, node, floats_fields, spring_fields, def) || !expect_items(reader, &list))
        return false;
    def->point_count = node_length(&list);
    vec_t *points = calloc(def->point_count, sizeof *points);
    if (!points) return fail_memory(reader->source);
    def->points = points;
    const bool done =
        read_each(reader, &list, read_vec, points, sizeof *points) && set_floats(reader, node, body, def);
    free(points);
    return done;
}

bool read_body_floats(const reader_t *reader, const node_t *node, void *to) {
    if (!expect_type(reader, node, json_type_object)) return false;
    if (!node_has(node, "points") && !node_has(node, "mesh"))
        return refuse_missing_key(reader, node, "points", " or \"mesh\"");
    if (!expect_one_key(reader, node, "points", "mesh")) return false;
    edn_floats_def def;
    edn_floats_def_init(&def);
    const edn_body body = *(const edn_body *)to;
    return node_has(node, "mesh") ? float_on_mesh(reader, node, body, &def)
                                  : float_on_points(reader, node, body, &def);
}
