// Turns colliders and triggers into shapes.
#include "io/import/gltf/physics.h"

// The geometry that a collider or a trigger names. At most one of the indices is not NO_INDEX.
typedef struct geometry_keys {
    uint32_t shape, mesh, node;
    bool is_hull;
} geometry_keys_t;

static bool is_identity(const affine_t *affine) {
    for (int i = 0; i < 12; ++i)
        if (fabs(affine->rows[i / 4][i % 4] - (i / 4 == i % 4)) > 1e-6) return false;
    return true;
}

// OMI, and early drafts of KHR, name the shape in the collider itself.
static bool read_geometry_keys(const physics_t *physics, const node_physics_t *node_physics,
                               const node_t *part, geometry_keys_t *to) {
    const gltf_t *gltf = physics->gltf;
    const node_t geometry = node_member(part, "geometry");
    const node_t *shapes = &node_physics->library->shape_list;
    *to = (geometry_keys_t){NO_INDEX, NO_INDEX, NO_INDEX, false};
    if (!geometry.json) return get_index(gltf, part, "shape", shapes, &to->shape);
    if (!check_keys_known(gltf, &geometry, "shape mesh node convexHull") ||
        !get_index(gltf, &geometry, "shape", shapes, &to->shape) ||
        !get_index(gltf, &geometry, "mesh", &gltf->meshes, &to->mesh) ||
        !get_index(gltf, &geometry, "node", &gltf->nodes, &to->node) ||
        !get_flag(gltf, &geometry, "convexHull", &to->is_hull))
        return false;
    if ((to->shape != NO_INDEX) + (to->mesh != NO_INDEX) + (to->node != NO_INDEX) != 1)
        return refuse(physics->reader, &geometry,
                      "needs just one of the keys \"shape\", \"mesh\" and \"node\"");
    return to->node == NO_INDEX || to->node == node_physics->index ||
           is_identity(&gltf->tree[to->node].local) ||
           add_warning(physics->reader, &geometry,
                       "takes the meshes of node %lu, but not that node's own transform",
                       (unsigned long)to->node);
}

// Gets a collider's or a trigger's collision filter, and leaves `to` alone if it names none.
static bool get_filter(const physics_t *physics, const node_physics_t *node_physics, const node_t *part,
                       ed_filter *to) {
    uint32_t index = NO_INDEX;
    if (!get_index(physics->gltf, part, "collisionFilter", &node_physics->library->filter_list, &index))
        return false;
    if (index != NO_INDEX) *to = node_physics->library->filters[index];
    return true;
}

static bool get_surface(const physics_t *physics, const node_physics_t *node_physics, const node_t *part,
                        ed3_shape_def *def) {
    uint32_t index = NO_INDEX;
    if (!get_index(physics->gltf, part, "physicsMaterial", &node_physics->library->material_list, &index))
        return false;
    if (index != NO_INDEX) def->material = node_physics->library->materials[index];
    return get_filter(physics, node_physics, part, &def->filter);
}

static bool is_scaled_away(const affine_t *stretch) {
    return affine_column_length(stretch, 0) + affine_column_length(stretch, 1) +
               affine_column_length(stretch, 2) ==
           0;
}

// Creates the shape of a collider or a trigger. `shape` is null if that has no geometry.
static bool add_shape(const physics_t *physics, const node_physics_t *node_physics, const node_t *part,
                      ed3_shape_def *def, ed3_shape *shape) {
    const ed3_body body = body_of(physics, node_physics->own);
    const transform_t place = place_in_body(physics, node_physics->own);
    const shape_target_t target = {physics,
                                   part,
                                   find_stretch(&node_physics->own->place),
                                   node_physics->own->place.signs,
                                   ed3_body_get_type(physics->world, body),
                                   def};
    geometry_keys_t keys;
    if (!read_geometry_keys(physics, node_physics, part, &keys) ||
        !get_surface(physics, node_physics, part, def))
        return false;
    const implicit_shape_t *implicit =
        keys.shape == NO_INDEX ? NULL : &node_physics->library->shapes[keys.shape];
    if (implicit ? implicit->type == SHAPE_UNKNOWN : keys.mesh == NO_INDEX && keys.node == NO_INDEX)
        return implicit || node_physics->own->end_rank > node_physics->own->rank + 1 ||
               add_warning(physics->reader, part, "has no geometry");
    if (is_scaled_away(&target.stretch))
        return add_warning(physics->reader, part, "is left out, since its scale is zero");

    def->offset = place.position;
    def->rotation = place.rotation;
    def->user_data = ++physics->shape_counts[node_physics->own->body];
    if (!(implicit ? fit_implicit_shape(&target, implicit)
                   : fit_triangles(&target, keys.mesh, keys.node, keys.is_hull)))
        return false;
    *shape = ed3_shape_create(physics->world, body, def);
    return world_accepted(physics->reader, part);
}

static bool add_collider(const physics_t *physics, const node_physics_t *node_physics) {
    ed3_shape_def def;
    ed3_shape_def_init(&def);
    ed3_shape shape = {0};
    return check_keys_known(physics->gltf, &node_physics->collider,
                            "geometry shape physicsMaterial collisionFilter") &&
           add_shape(physics, node_physics, &node_physics->collider, &def, &shape);
}

// A part of a compound takes the filter and the gravity of the whole, unless it has its own.
static bool add_trigger(physics_t *physics, const node_physics_t *node_physics) {
    ed3_shape_def def;
    ed3_shape_def_init(&def);
    def.response = ED_RESPONSE_TRIGGER;
    ed3_shape shape = {0};
    node_physics_t whole;
    get_node_physics(
        physics, node_physics->own->compound == NO_INDEX ? node_physics->index : node_physics->own->compound,
        &whole);
    if (!check_keys_known(physics->gltf, &node_physics->trigger, "geometry shape nodes collisionFilter") ||
        !get_filter(physics, &whole, &whole.trigger, &def.filter) ||
        !add_shape(physics, node_physics, &node_physics->trigger, &def, &shape))
        return false;
    const node_physics_t *volume = node_physics->gravity.json ? node_physics : &whole;
    return !shape.id || !volume->gravity.json || add_gravity_field(physics, volume, shape);
}

bool add_colliders(physics_t *physics, const node_physics_t *node_physics) {
    return (!node_physics->collider.json || add_collider(physics, node_physics)) &&
           (!node_physics->trigger.json || add_trigger(physics, node_physics));
}
