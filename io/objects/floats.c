#include "io/objects/floats.h"

#include "features/water/fields.h"
#include "io/json/values.h"
#include "io/objects/fields.h"
#include "io/objects/mesh.h"
#include "io/objects/model_file.h"
#include "io/objects/shape_settings.h"
#include "io/objects/vectors.h"
#include "io/scene/put.h"

#include <stdlib.h>

// ---- Reading

static const json_key_t floats_keys[] = {
    {"mesh", read_mesh, offsetof(edn_floats_def, mesh), KEY_OPTIONAL},
    {"points", read_nothing, 0, KEY_OPTIONAL},
    {0},
};

static bool set_floats(const reader_t *reader, const node_t *node, edn_body body, const edn_floats_def *def) {
    edn_body_set_floats(reader->scene->world, body, def);
    return world_accepted(reader, node);
}

static bool float_on_mesh(const reader_t *reader, const node_t *node, edn_body body, edn_floats_def *def) {
    const node_t mesh = node_member(node, "mesh");
    return close_float_mesh(reader, &mesh, &def->mesh) && set_floats(reader, &mesh, body, def);
}

static bool float_on_points(const reader_t *reader, const node_t *node, edn_body body, edn_floats_def *def) {
    const node_t list = node_member(node, "points");
    if (!expect_items(reader, &list)) return false;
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
    edn_floats_def def = floats_defaults;
    if (!read_definition(reader, node, &(object_keys_t){floats_fields(), &def, floats_keys, .to = &def}))
        return false;
    const edn_body body = *(const edn_body *)to;
    return node_has(node, "mesh") ? float_on_mesh(reader, node, body, &def)
                                  : float_on_points(reader, node, body, &def);
}

// ---- Writing

void write_floats(writer_t *writer, json_object *to, const entry_t *body) {
    edn_floats_def def = floats_defaults;
    if (!edn_body_get_floats(writer->world, body_of(body), &def)) return;
    json_object *floats = put_object(writer, to, "floats");
    if (def.mesh)
        write_mesh_name(writer, floats, body, def.mesh);
    else
        put_vecs(writer, floats, "points", def.points, def.point_count);
    write_fields(writer, floats, floats_fields(), &def, NULL);
}
