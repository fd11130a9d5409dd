#include "io/level.h"

typedef struct shape_keys {
    edn_shape_def def;
    bool trigger;
    edn_field_def field;
} shape_keys_t;

typedef struct shape_type {
    kind_t kind;
    ed_geometry_type geometry;
    level_type_t level;
} shape_type_t;

static bool read_scale(const reader_t *reader, const node_t *node, void *to) {
    return read_vec(reader, node, to) && (vec_smallest(vec_abs(*(const vec_t *)to)) > 0 ||
                                          refuse(reader, node, "must have no part that is 0"));
}

#define AT(member) offsetof(shape_keys_t, member)

static const field_t shape_fields[] = {
    {"type", read_nothing, 0, KEY_REQUIRED},
    {"offset", read_vec, AT(def.offset), KEY_OPTIONAL},
    {"rotation", read_rotation, AT(def.rotation), KEY_OPTIONAL},
    {"density", read_mass, AT(def.density), KEY_OPTIONAL},
    MATERIAL_FIELDS(AT(def.material)),
    {"belongs_to", read_layers, AT(def.filter.belongs_to), KEY_OPTIONAL},
    {"collides_with", read_layers, AT(def.filter.collides_with), KEY_OPTIONAL},
    {"group", read_group, AT(def.filter.group), KEY_OPTIONAL},
    {"response", read_response, AT(def.response), KEY_OPTIONAL},
    {"trigger", read_bool, AT(trigger), KEY_OPTIONAL},
    {"color", read_nothing, 0, KEY_OPTIONAL},
    {"field", read_force_field, AT(field), KEY_OPTIONAL},
    {0},
};

static const field_t no_fields[] = {{0}};
static const field_t ball_fields[] = {{"radius", read_size, AT(def.geometry.radius), KEY_REQUIRED}, {0}};
static const field_t box_fields[] = {{"size", read_sizes, AT(def.geometry.size), KEY_REQUIRED}, {0}};

static const field_t upright_fields[] = {
    {"radius", read_size, AT(def.geometry.radius), KEY_REQUIRED},
    {"height", read_size, AT(def.geometry.height), KEY_REQUIRED},
    {0},
};

// These keys are read once the rest are known.
#define LATER(key, need)                                                                                     \
    { key, read_nothing, 0, need }
#define FACET_MATERIALS LATER("materials", KEY_OPTIONAL), LATER("material_indices", KEY_OPTIONAL)
#define PIECE_KEYS LATER("max_pieces", KEY_OPTIONAL), LATER("piece_tolerance", KEY_OPTIONAL)
#define FILE_KEYS LATER("file", KEY_OPTIONAL), LATER("object", KEY_OPTIONAL), LATER("scale", KEY_OPTIONAL)

static const field_t hull_fields[] = {
    {"points", read_hull, AT(def.geometry.hull), KEY_OPTIONAL}, FILE_KEYS, {0}};

static const field_t mesh_fields[] = {
    {"mesh", read_mesh, AT(def.geometry.mesh), KEY_OPTIONAL},
    FILE_KEYS,
    LATER("vertices", KEY_OPTIONAL),
    LATER(FACETS_KEY, KEY_OPTIONAL),
    LATER("level_only", KEY_OPTIONAL),
    PIECE_KEYS,
    FACET_MATERIALS,
    {0},
};

static const field_t segment_fields[] = {LATER("points", KEY_REQUIRED), {0}};
static const field_t chain_fields[] = {
    LATER("points", KEY_REQUIRED), LATER("closed", KEY_OPTIONAL), FACET_MATERIALS, {0}};
static const field_t polygon_fields[] = {
    LATER("points", KEY_REQUIRED), LATER("holes", KEY_OPTIONAL), PIECE_KEYS, FACET_MATERIALS, {0}};

static const field_t height_field_fields[] = {
    LATER("heights", KEY_REQUIRED),
    LATER("spacing", KEY_OPTIONAL),
    LATER("holes", KEY_OPTIONAL),
    FACET_MATERIALS,
    {0},
};

static const field_t tile_map_fields[] = {
    LATER("tiles", KEY_REQUIRED),
    LATER("tile_size", KEY_OPTIONAL),
    LATER("legend", KEY_OPTIONAL),
    LATER("materials", KEY_OPTIONAL),
    {0},
};

static const shape_type_t shape_types[] = {
    {{"sphere", ball_fields, 0}, ED_GEOMETRY_SPHERE, NOT_LEVEL},
    {{"circle", ball_fields, 0}, ED_GEOMETRY_CIRCLE, NOT_LEVEL},
    {{"box", box_fields, 0}, ED_GEOMETRY_BOX, NOT_LEVEL},
    {{"capsule", upright_fields, 0}, ED_GEOMETRY_CAPSULE, NOT_LEVEL},
    {{"cylinder", upright_fields, KIND_ONLY_3D}, ED_GEOMETRY_CYLINDER, NOT_LEVEL},
    {{"cone", upright_fields, KIND_ONLY_3D}, ED_GEOMETRY_CONE, NOT_LEVEL},
    {{"hull", hull_fields, 0}, ED_GEOMETRY_HULL, NOT_LEVEL},
    {{"plane", no_fields, 0}, ED_GEOMETRY_PLANE, NOT_LEVEL},
    {{"mesh", mesh_fields, 0}, ED_GEOMETRY_MESH, NOT_LEVEL},
    {{"height_field", height_field_fields, KIND_ONLY_3D}, ED_GEOMETRY_MESH, LEVEL_HEIGHT_FIELD},
    {{"segment", segment_fields, KIND_ONLY_2D}, ED_GEOMETRY_MESH, LEVEL_SEGMENT},
    {{"chain", chain_fields, KIND_ONLY_2D}, ED_GEOMETRY_MESH, LEVEL_CHAIN},
    {{"polygon", polygon_fields, KIND_ONLY_2D}, ED_GEOMETRY_MESH, LEVEL_POLYGON},
    {{"tile_map", tile_map_fields, KIND_ONLY_2D}, ED_GEOMETRY_MESH, LEVEL_TILE_MAP},
    {.kind.name = NULL},
};

static bool settle_hull(const reader_t *reader, const node_t *node, edn_geometry *geometry) {
    return expect_one_key(reader, node, "points", "file") && check_file_keys(reader, node, false) &&
           (geometry->hull || read_hull_file(reader, node, &geometry->hull));
}

// A mesh shape either names its mesh, or has the keys of one itself.
static bool find_mesh(const reader_t *reader, const node_t *node, edn_geometry *geometry) {
    if (!expect_one_key(reader, node, node_has(node, "file") ? "file" : "vertices", "mesh")) return false;
    if (!geometry->mesh) return read_mesh_lists(reader, node, &geometry->mesh);
    const char *const list_keys[] = {FACETS_KEY, "material_indices", "level_only", "max_pieces",
                                     "piece_tolerance"};
    for (size_t i = 0; i < COUNT_OF(list_keys); ++i) {
        const node_t member = node_member(node, list_keys[i]);
        if (node_has(node, list_keys[i])) return refuse(reader, &member, "applies only with \"vertices\"");
    }
    return true;
}

// A file's scale goes into its vertices, so that a dynamic body can have it.
static bool settle_mesh(const reader_t *reader, const node_t *node, edn_body body, edn_geometry *geometry) {
    const node_t scale = node_member(node, "scale");
    if (!check_file_keys(reader, node, true) || !find_mesh(reader, node, geometry)) return false;
    if (node_has(node, "scale") && !node_has(node, "file"))
        return read_scale(reader, &scale, &geometry->scale);
    return edn_body_get_type(reader->scene->world, body) != ED_DYNAMIC ||
           close_mesh_shape(reader, node, geometry);
}

// Settles the keys whose meanings depend on each other.
static bool combine_keys(const reader_t *reader, const node_t *node, shape_keys_t *keys) {
    if (!settle_material(reader, node, &keys->def.material)) return false;
    const bool says_both = node_has(node, "trigger") && node_has(node, "response");
    if (says_both && keys->trigger != (keys->def.response == ED_RESPONSE_TRIGGER))
        return refuse(reader, node, "\"trigger\" and \"response\" disagree");
    if (keys->trigger) keys->def.response = ED_RESPONSE_TRIGGER;
    return true;
}

static bool add_field(const reader_t *reader, const node_t *node, const shape_keys_t *keys, edn_shape shape) {
    if (!node_has(node, "field")) return true;
    const node_t field = node_member(node, "field");
    if (keys->def.response != ED_RESPONSE_TRIGGER)
        return refuse(reader, &field, "only a trigger can have a field; add \"trigger\": true");
    edn_shape_set_field(reader->scene->world, shape, &keys->field);
    return world_accepted(reader, &field);
}

static bool add_shape(const reader_t *reader, const node_t *node, edn_body body, const shape_keys_t *keys,
                      const material_list_t *materials) {
    edn_world *world = reader->scene->world;
    const edn_shape shape = edn_shape_create(world, body, &keys->def);
    if (shape.id && materials->count)
        edn_shape_set_materials(world, shape, materials->items, materials->count);
    return world_accepted(reader, node) && add_field(reader, node, keys, shape);
}

static bool add_level(const reader_t *reader, const node_t *node, edn_body body, level_type_t type,
                      shape_keys_t *keys, const material_list_t *materials) {
    if (type == LEVEL_TILE_MAP) {
        const node_t field = node_member(node, "field");
        if (node_has(node, "field")) return refuse(reader, &field, "a tile map cannot have a field");
        return add_tile_map(reader, node, body, &keys->def, materials);
    }
    edn_mesh *mesh = read_level_mesh(reader, node, type);
    keys->def.geometry.mesh = mesh;
    const bool is_added = mesh && add_shape(reader, node, body, keys, materials);
    edn_mesh_release(mesh);
    return is_added;
}

bool read_shape(const reader_t *reader, const node_t *node, void *to) {
    const shape_type_t *type = read_kind(reader, node, "type", "shape type", WORDS(shape_types));
    if (!type) return false;
    shape_keys_t keys = {0};
    edn_shape_def_init(&keys.def);
    keys.def.user_data = node->index + 1;
    keys.def.geometry = (edn_geometry){.type = type->geometry};
    if (!read_object(reader, node, shape_fields, type->kind.fields, &keys)) return false;
    material_list_t materials;
    if (!combine_keys(reader, node, &keys) || !read_materials(reader, node, &keys.def.material, &materials))
        return false;
    const edn_body body = *(const edn_body *)to;
    if (type->level != NOT_LEVEL) return add_level(reader, node, body, type->level, &keys, &materials);
    return (type->geometry != ED_GEOMETRY_HULL || settle_hull(reader, node, &keys.def.geometry)) &&
           (type->geometry != ED_GEOMETRY_MESH || settle_mesh(reader, node, body, &keys.def.geometry)) &&
           add_shape(reader, node, body, &keys, &materials);
}
