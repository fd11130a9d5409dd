#include "io/objects/shape.h"

#include "fields/mesh.h"
#include "io/objects/fields.h"
#include "io/objects/force_field.h"
#include "io/objects/level.h"
#include "io/objects/mesh.h"
#include "io/objects/model_file.h"
#include "io/objects/rotation.h"
#include "io/objects/shape_settings.h"
#include "io/objects/tile_map.h"
#include "io/objects/vectors.h"
#include "io/scene/export_warnings.h"
#include "io/scene/name_table.h"
#include "io/scene/put.h"

#include DIM_HEADER(io/objects, format.h)

// ---- Reading

typedef struct parsed_shape {
    edn_shape_def def;
    bool trigger;
    edn_field_def field;
} parsed_shape_t;

typedef struct shape_type {
    kind_t kind;
    ed_geometry_type geometry;
    level_type_t level;
} shape_type_t;

static bool read_scale(const reader_t *reader, const node_t *node, void *to) {
    return read_vec(reader, node, to) && (vec_smallest(vec_abs(*(const vec_t *)to)) > 0 ||
                                          refuse(reader, node, "must have no part that is 0"));
}

#define AT(member) offsetof(parsed_shape_t, member)

static const json_key_t shape_keys[] = {
    {"type", read_nothing, 0, KEY_REQUIRED},
    {"trigger", read_bool, AT(trigger), KEY_OPTIONAL},
    {"color", read_nothing, 0, KEY_OPTIONAL},
    {"field", read_force_field, AT(field), KEY_OPTIONAL},
    {0},
};

static const json_key_t no_keys[] = {{0}};
static const json_key_t ball_keys[] = {{"radius", read_size, AT(def.geometry.radius), KEY_REQUIRED}, {0}};
static const json_key_t box_keys[] = {{"size", read_sizes, AT(def.geometry.size), KEY_REQUIRED}, {0}};

static const json_key_t upright_keys[] = {
    {"radius", read_size, AT(def.geometry.radius), KEY_REQUIRED},
    {"height", read_size, AT(def.geometry.height), KEY_REQUIRED},
    {0},
};

// A row for a key that is read once the others are known.
#define LATER(key, need)                                                                                     \
    { key, read_nothing, 0, need }
#define FACET_MATERIALS LATER("materials", KEY_OPTIONAL), LATER("material_indices", KEY_OPTIONAL)
#define FILE_KEYS LATER("file", KEY_OPTIONAL), LATER("object", KEY_OPTIONAL), LATER("scale", KEY_OPTIONAL)

static const json_key_t hull_keys[] = {
    {"points", read_hull, AT(def.geometry.hull), KEY_OPTIONAL}, FILE_KEYS, {0}};

static const json_key_t mesh_shape_keys[] = {
    {"mesh", read_mesh, AT(def.geometry.mesh), KEY_OPTIONAL},
    FILE_KEYS,
    LATER("vertices", KEY_OPTIONAL),
    LATER(FACETS_KEY, KEY_OPTIONAL),
    FACET_MATERIALS,
    {0},
};

static const json_key_t segment_keys[] = {LATER("points", KEY_REQUIRED), {0}};
static const json_key_t chain_keys[] = {LATER("points", KEY_REQUIRED), FACET_MATERIALS, {0}};
static const json_key_t polygon_keys[] = {
    LATER("points", KEY_REQUIRED), LATER("holes", KEY_OPTIONAL), FACET_MATERIALS, {0}};

static const json_key_t height_field_keys[] = {
    LATER("heights", KEY_REQUIRED),
    LATER("spacing", KEY_OPTIONAL),
    LATER("holes", KEY_OPTIONAL),
    FACET_MATERIALS,
    {0},
};

static const json_key_t tile_map_keys[] = {
    LATER("tiles", KEY_REQUIRED),
    LATER("legend", KEY_OPTIONAL),
    LATER("materials", KEY_OPTIONAL),
    {0},
};

// The convex types come before the plane.
static const shape_type_t shape_types[] = {
    {{"sphere", ball_keys, 0}, ED_GEOMETRY_SPHERE, NOT_LEVEL},
    {{"circle", ball_keys, 0}, ED_GEOMETRY_CIRCLE, NOT_LEVEL},
    {{"box", box_keys, 0}, ED_GEOMETRY_BOX, NOT_LEVEL},
    {{"capsule", upright_keys, 0}, ED_GEOMETRY_CAPSULE, NOT_LEVEL},
    {{"cylinder", upright_keys, KIND_ONLY_3D}, ED_GEOMETRY_CYLINDER, NOT_LEVEL},
    {{"cone", upright_keys, KIND_ONLY_3D}, ED_GEOMETRY_CONE, NOT_LEVEL},
    {{"hull", hull_keys, 0}, ED_GEOMETRY_HULL, NOT_LEVEL},
    {{"plane", no_keys, 0}, ED_GEOMETRY_PLANE, NOT_LEVEL},
    {{"mesh", mesh_shape_keys, 0}, ED_GEOMETRY_MESH, NOT_LEVEL},
    {{"height_field", height_field_keys, KIND_ONLY_3D}, ED_GEOMETRY_MESH, LEVEL_HEIGHT_FIELD},
    {{"segment", segment_keys, KIND_ONLY_2D}, ED_GEOMETRY_MESH, LEVEL_SEGMENT},
    {{"chain", chain_keys, KIND_ONLY_2D}, ED_GEOMETRY_MESH, LEVEL_CHAIN},
    {{"polygon", polygon_keys, KIND_ONLY_2D}, ED_GEOMETRY_MESH, LEVEL_POLYGON},
    {{"tile_map", tile_map_keys, KIND_ONLY_2D}, ED_GEOMETRY_MESH, LEVEL_TILE_MAP},
    {.kind.name = NULL},
};

static bool finish_hull(const reader_t *reader, const node_t *node, edn_geometry *geometry) {
    return expect_one_key(reader, node, "points", "file") && check_file_keys(reader, node, false) &&
           (geometry->hull || read_hull_file(reader, node, &geometry->hull));
}

// A mesh shape either names its mesh, or has the keys of one itself.
static bool find_mesh(const reader_t *reader, const node_t *node, edn_geometry *geometry) {
    if (!expect_one_key(reader, node, node_has(node, "file") ? "file" : "vertices", "mesh")) return false;
    if (!geometry->mesh) return read_mesh_lists(reader, node, &geometry->mesh);
    const char *const list_keys[] = {FACETS_KEY, "material_indices"};
    for (size_t i = 0; i < COUNT_OF(list_keys); ++i) {
        const node_t member = node_member(node, list_keys[i]);
        if (node_has(node, list_keys[i])) return refuse(reader, &member, "applies only with \"vertices\"");
    }
    return forbid_fields(reader, node, mesh_fields(), "vertices");
}

// A model file's scale is baked into its vertices, so that a dynamic body can have it.
static bool finish_mesh(const reader_t *reader, const node_t *node, edn_body body, edn_geometry *geometry) {
    const node_t scale = node_member(node, "scale");
    if (!check_file_keys(reader, node, true) || !find_mesh(reader, node, geometry)) return false;
    if (node_has(node, "scale") && !node_has(node, "file"))
        return read_scale(reader, &scale, &geometry->scale);
    return edn_body_get_type(reader->scene->world, body) != ED_DYNAMIC ||
           close_mesh_shape(reader, node, geometry);
}

// Applies the rules between keys whose meanings depend on each other.
static bool combine_keys(const reader_t *reader, const node_t *node, parsed_shape_t *parsed) {
    if (!finish_material(reader, node, &parsed->def.material)) return false;
    const bool says_both = node_has(node, "trigger") && node_has(node, "response");
    if (says_both && parsed->trigger != (parsed->def.response == ED_RESPONSE_TRIGGER))
        return refuse(reader, node, "\"trigger\" and \"response\" disagree");
    if (parsed->trigger) parsed->def.response = ED_RESPONSE_TRIGGER;
    return true;
}

static bool add_field(const reader_t *reader, const node_t *node, const parsed_shape_t *parsed,
                      edn_shape shape) {
    if (!node_has(node, "field")) return true;
    const node_t field = node_member(node, "field");
    if (parsed->def.response != ED_RESPONSE_TRIGGER)
        return refuse(reader, &field, "only a trigger can have a field; add \"trigger\": true");
    edn_shape_set_field(reader->scene->world, shape, &parsed->field);
    return world_accepted(reader, &field);
}

static bool add_shape(const reader_t *reader, const node_t *node, edn_body body, const parsed_shape_t *parsed,
                      const material_list_t *materials) {
    edn_world *world = reader->scene->world;
    const edn_shape shape = edn_shape_create(world, body, &parsed->def);
    if (shape.id && materials->count)
        edn_shape_set_materials(world, shape, materials->items, materials->count);
    return world_accepted(reader, node) && add_field(reader, node, parsed, shape);
}

static bool add_level(const reader_t *reader, const node_t *node, edn_body body, level_type_t type,
                      parsed_shape_t *parsed, const material_list_t *materials) {
    if (type == LEVEL_TILE_MAP) {
        const node_t field = node_member(node, "field");
        if (node_has(node, "field")) return refuse(reader, &field, "a tile map cannot have a field");
        return add_tile_map(reader, node, body, &parsed->def, materials);
    }
    edn_mesh *mesh = read_level_mesh(reader, node, type);
    parsed->def.geometry.mesh = mesh;
    const bool is_added = mesh && add_shape(reader, node, body, parsed, materials);
    edn_mesh_release(mesh);
    return is_added;
}

// The table of the settings with which a shape's mesh or tile map is made, or null.
static const field_table_t *geometry_fields(const shape_type_t *type) {
    if (type->level != NOT_LEVEL) return level_fields(type->level);
    return type->geometry == ED_GEOMETRY_MESH ? mesh_fields() : NULL;
}

bool read_shape(const reader_t *reader, const node_t *node, void *to) {
    const shape_type_t *type = read_kind(reader, node, "type", "shape type", WORDS(shape_types));
    if (!type) return false;
    parsed_shape_t parsed = {0};
    edn_shape_def_init(&parsed.def);
    parsed.def.user_data = node->index + 1;
    parsed.def.geometry = (edn_geometry){.type = type->geometry};
    const object_keys_t keys = {shape_fields(),  &parsed.def, shape_keys,
                                type->kind.keys, &parsed,     geometry_fields(type)};
    if (!read_definition(reader, node, &keys)) return false;
    material_list_t materials;
    if (!combine_keys(reader, node, &parsed) ||
        !read_materials(reader, node, &parsed.def.material, &materials))
        return false;
    const edn_body body = *(const edn_body *)to;
    if (type->level != NOT_LEVEL) return add_level(reader, node, body, type->level, &parsed, &materials);
    return (type->geometry != ED_GEOMETRY_HULL || finish_hull(reader, node, &parsed.def.geometry)) &&
           (type->geometry != ED_GEOMETRY_MESH || finish_mesh(reader, node, body, &parsed.def.geometry)) &&
           add_shape(reader, node, body, &parsed, &materials);
}

bool read_convex_shape(const reader_t *reader, const node_t *node, void *to) {
    static const json_key_t keys[] = {
        {"type", read_nothing, 0, KEY_REQUIRED},
        {"offset", read_vec, AT(def.offset), KEY_OPTIONAL},
        {"rotation", read_rotation, AT(def.rotation), KEY_OPTIONAL},
        {0},
    };
    shape_type_t convex_types[COUNT_OF(shape_types)] = {0};
    for (size_t i = 0; shape_types[i].geometry != ED_GEOMETRY_PLANE; ++i)
        convex_types[i] = shape_types[i];
    const shape_type_t *type = read_kind(reader, node, "type", "type of a convex shape", WORDS(convex_types));
    if (!type) return false;
    parsed_shape_t parsed = {.def = shape_defaults};
    parsed.def.geometry.type = type->geometry;
    if (!read_object(reader, node, keys, type->kind.keys, &parsed) ||
        (type->geometry == ED_GEOMETRY_HULL && !finish_hull(reader, node, &parsed.def.geometry)))
        return false;
    *(edn_shape_def *)to = parsed.def;
    return true;
}

// ---- Writing

static void write_facet_materials(writer_t *writer, json_object *to, const entry_t *body, edn_shape shape,
                                  const edn_shape_def *def) {
    ed_material materials[MAX_MATERIALS];
    const size_t count = edn_shape_get_materials(writer->world, shape, materials, MAX_MATERIALS);
    if (def->geometry.type == ED_GEOMETRY_MESH)
        write_materials(writer, to, materials, count, &def->material);
    else if (count)
        add_export_warning(writer, WARN_IDLE_MATERIALS, body->name);
}

static void write_hull(writer_t *writer, json_object *to, const edn_hull *hull) {
    const size_t count = edn_hull_get_vertices(hull, NULL, 0);
    vec_t *points = writer_allocate(writer, count, sizeof *points);
    if (points) put_vecs(writer, to, "points", points, edn_hull_get_vertices(hull, points, count));
}

static void write_geometry(writer_t *writer, json_object *to, const entry_t *body,
                           const edn_geometry *geometry) {
    static const char *const types[] = {
        [ED_GEOMETRY_SPHERE] = SPHERE_TYPE_NAME,
        [ED_GEOMETRY_CAPSULE] = "capsule",
        [ED_GEOMETRY_BOX] = "box",
        [ED_GEOMETRY_HULL] = "hull",
        [ED_GEOMETRY_CYLINDER] = "cylinder",
        [ED_GEOMETRY_CONE] = "cone",
        [ED_GEOMETRY_PLANE] = "plane",
        [ED_GEOMETRY_MESH] = "mesh",
    };
    ASSERT((size_t)geometry->type < COUNT_OF(types));
    put_text(writer, to, "type", types[geometry->type]);
    switch (geometry->type) {
    case ED_GEOMETRY_SPHERE: put_float(writer, to, "radius", geometry->radius); break;
    case ED_GEOMETRY_CAPSULE:
    case ED_GEOMETRY_CYLINDER:
    case ED_GEOMETRY_CONE:
        put_float(writer, to, "radius", geometry->radius);
        put_float(writer, to, "height", geometry->height);
        break;
    case ED_GEOMETRY_BOX: put_vec(writer, to, "size", geometry->size); break;
    case ED_GEOMETRY_HULL: write_hull(writer, to, geometry->hull); break;
    case ED_GEOMETRY_MESH: write_mesh_geometry(writer, to, body, geometry); break;
    case ED_GEOMETRY_PLANE: break;
    }
}

static void write_shape(writer_t *writer, json_object *list, const entry_t *body, edn_shape shape) {
    const edn_shape_def def = get_shape_def(writer->world, shape);
    entry_t *entry = name_table_add(writer, &writer->tables[SHAPES], shape.id);
    if (!entry) return;
    entry->index = json_object_array_length(list);
    json_object *to = put_object(writer, list, NULL);
    write_geometry(writer, to, body, &def.geometry);
    write_shape_settings(writer, to, body, entry->index, &def);
    write_facet_materials(writer, to, body, shape, &def);
    write_force_field(writer, to, body, shape);
}

// Returns a character's capsule, or the null handle for any other body. It is not written, since "character"
// makes it again.
static edn_shape find_capsule(writer_t *writer, const entry_t *body) {
    if (!edn_body_get_character(writer->world, body_of(body), NULL)) return (edn_shape){0};
    const edn_shape capsule = edn_character_get_state(writer->world, body_of(body)).capsule;
    if (is_shape_changed(writer->world, capsule, &shape_defaults))
        add_export_warning(writer, WARN_CAPSULE, body->name);
    return capsule;
}

// A tile map takes the place of its first patch.
void write_shapes(writer_t *writer, json_object *list, const entry_t *body) {
    if (!list) return;
    const edn_shape capsule = find_capsule(writer, body);
    size_t count = 0;
    const edn_shape *shapes = list_shapes(writer, body_of(body), &count);
    list_tile_maps(writer, body);
    for (size_t i = 0; i < count; ++i) {
        const entry_t *patch = name_table_find(&writer->tables[SHAPES], shapes[i].id);
        if (patch)
            write_tile_maps(writer, list, body, patch->map);
        else if (shapes[i].id != capsule.id)
            write_shape(writer, list, body, shapes[i]);
    }
    write_tile_maps(writer, list, body, NULL);
}
