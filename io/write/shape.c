// Describes a body's shapes, with their materials and fields.
#include "io/write/describe.h"

enum { MAX_MATERIALS = UINT8_MAX + 1 };

// ---- Materials

// One below the sliding friction acts as that.
static float static_friction(const ed_material *material) {
    return max_float(material->static_friction, material->dynamic_friction);
}

static void offer_material_vec(writer_t *writer, json_object *to, const char *key, const float *value,
                               const float *usual) {
    if (!same_vec(vec_load(value), vec_load(usual))) put_vec(writer, to, key, vec_load(value));
}

// "friction" sets the static friction too, unless that is given.
static void offer_material(writer_t *writer, json_object *to, const ed_material *own,
                           const ed_material *usual) {
    const bool has_friction = own->dynamic_friction != usual->dynamic_friction;
    if (has_friction) put_float(writer, to, "friction", own->dynamic_friction);
    offer_float(writer, to, "static_friction", static_friction(own),
                has_friction ? own->dynamic_friction : static_friction(usual));
    offer_float(writer, to, "restitution", own->restitution, usual->restitution);
    offer_float(writer, to, "rolling_resistance", own->rolling_resistance, usual->rolling_resistance);
    offer_choice(writer, to, "friction_mix", mix_words, own->friction_mix, usual->friction_mix);
    if (!own->friction_mix && usual->friction_mix) put_null(writer, to, "friction_mix");
    offer_choice(writer, to, "restitution_mix", mix_words, own->restitution_mix, usual->restitution_mix);
    if (!own->restitution_mix && usual->restitution_mix) put_null(writer, to, "restitution_mix");
    offer_material_vec(writer, to, "surface_velocity", own->surface_velocity, usual->surface_velocity);
    offer_material_vec(writer, to, "one_way", own->one_way, usual->one_way);
}

void put_materials(writer_t *writer, json_object *to, const ed_material *materials, size_t count,
                   const ed_material *own) {
    json_object *list = count ? put_list(writer, to, "materials") : NULL;
    for (size_t i = 0; i < count; ++i)
        offer_material(writer, put_object(writer, list, NULL), &materials[i], own);
}

static bool same_material(const ed_material *a, const ed_material *b) {
    return a->dynamic_friction == b->dynamic_friction && static_friction(a) == static_friction(b) &&
           a->restitution == b->restitution && a->rolling_resistance == b->rolling_resistance &&
           a->friction_mix == b->friction_mix && a->restitution_mix == b->restitution_mix &&
           same_vec(vec_load(a->surface_velocity), vec_load(b->surface_velocity)) &&
           same_vec(vec_load(a->one_way), vec_load(b->one_way));
}

static void offer_facet_materials(writer_t *writer, json_object *to, const entry_t *body, edn_shape shape,
                                  const edn_shape_def *def) {
    ed_material materials[MAX_MATERIALS];
    const size_t count = edn_shape_get_materials(writer->world, shape, materials, MAX_MATERIALS);
    if (def->geometry.type == ED_GEOMETRY_MESH)
        put_materials(writer, to, materials, count, &def->material);
    else if (count)
        note_loss(writer, LOSS_IDLE_MATERIALS, body->name);
}

// ---- One shape

edn_shape_def describe_shape(const edn_world *world, edn_shape shape) {
    const transform_t transform = edn_shape_get_transform(world, shape);
    return (edn_shape_def){.geometry = edn_shape_get_geometry(world, shape),
                           .offset = transform.position,
                           .rotation = transform.rotation,
                           .density = edn_shape_get_density(world, shape),
                           .material = edn_shape_get_material(world, shape),
                           .filter = edn_shape_get_filter(world, shape),
                           .response = edn_shape_get_response(world, shape),
                           .calls_hook = edn_shape_get_calls_hook(world, shape),
                           .user_data = edn_shape_get_user_data(world, shape)};
}

bool is_shape_changed(const edn_world *world, edn_shape shape, const edn_shape_def *usual) {
    const edn_shape_def def = describe_shape(world, shape);
    return !same_material(&def.material, &usual->material) || def.response != usual->response ||
           def.calls_hook != usual->calls_hook || def.user_data != usual->user_data ||
           edn_shape_get_field(world, shape, NULL);
}

static void put_hull(writer_t *writer, json_object *to, const edn_hull *hull) {
    const size_t count = edn_hull_get_vertices(hull, NULL, 0);
    vec_t *points = writer_allocate(writer, count, sizeof *points);
    if (points) put_vecs(writer, to, "points", points, edn_hull_get_vertices(hull, points, count));
}

static void put_form(writer_t *writer, json_object *to, const entry_t *body, const edn_geometry *geometry) {
    static const char *const types[] = {
        [ED_GEOMETRY_SPHERE] = DIM == 3 ? "sphere" : "circle",
        [ED_GEOMETRY_CAPSULE] = "capsule",
        [ED_GEOMETRY_BOX] = "box",
        [ED_GEOMETRY_HULL] = "hull",
        [ED_GEOMETRY_CYLINDER] = "cylinder",
        [ED_GEOMETRY_CONE] = "cone",
        [ED_GEOMETRY_PLANE] = "plane",
        [ED_GEOMETRY_MESH] = "mesh",
    };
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
    case ED_GEOMETRY_HULL: put_hull(writer, to, geometry->hull); break;
    case ED_GEOMETRY_MESH: put_mesh_form(writer, to, body, geometry); break;
    case ED_GEOMETRY_PLANE: break;
    }
}

// A loaded shape's user data says which of the file's it is.
static uint32_t color_of(const scene_item_t *body, uint64_t user_data) {
    return body && user_data - 1 < body->shape_color_count ? body->shape_colors[user_data - 1] : 0;
}

void put_surface(writer_t *writer, json_object *to, const entry_t *body, size_t place,
                 const edn_shape_def *def) {
    edn_shape_def usual;
    edn_shape_def_init(&usual);
    offer_vec(writer, to, "offset", def->offset);
    offer_rotation(writer, to, "rotation", def->rotation);
    offer_material(writer, to, &def->material, &usual.material);
    offer_filter(writer, to, def->filter, usual.filter);
    if (def->response == ED_RESPONSE_TRIGGER)
        offer_bool(writer, to, "trigger", true, false);
    else
        offer_choice(writer, to, "response", response_words, def->response, usual.response);
    offer_color(writer, to, color_of(body->item, def->user_data));
    if (def->calls_hook) note_loss(writer, LOSS_HOOK, body->name);
    if (def->user_data && def->user_data != place + 1) note_loss(writer, LOSS_USER_DATA, body->name);
}

static void offer_field(writer_t *writer, json_object *to, const entry_t *body, edn_shape shape) {
    edn_field_def usual;
    edn_field_def_init(&usual);
    edn_field_def def = usual;
    if (!edn_shape_get_field(writer->world, shape, &def)) return;
    if (edn_shape_get_response(writer->world, shape) != ED_RESPONSE_TRIGGER) {
        note_loss(writer, LOSS_IDLE_FIELD, body->name);
        return;
    }
    json_object *field = put_object(writer, to, "field");
    offer_choice(writer, field, "mode", force_mode_words, def.mode, usual.mode);
    offer_vec(writer, field, "push", def.push);
    offer_float(writer, field, "pull", def.pull, usual.pull);
    offer_vec(writer, field, "center", def.center);
    offer_float(writer, field, "core_radius", def.core_radius, usual.core_radius);
    offer_choice(writer, field, "falloff", falloff_words, def.falloff, usual.falloff);
    offer_float(writer, field, "drag", def.drag, usual.drag);
    offer_float(writer, field, "angular_drag", def.angular_drag, usual.angular_drag);
}

static void put_shape(writer_t *writer, json_object *list, const entry_t *body, edn_shape shape) {
    edn_shape_def usual;
    edn_shape_def_init(&usual);
    const edn_shape_def def = describe_shape(writer->world, shape);
    entry_t *entry = roster_enter(writer, &writer->rosters[SHAPES], shape.id);
    if (!entry) return;
    entry->place = json_object_array_length(list);
    json_object *to = put_object(writer, list, NULL);
    put_form(writer, to, body, &def.geometry);
    offer_float(writer, to, "density", def.density, usual.density);
    put_surface(writer, to, body, entry->place, &def);
    offer_facet_materials(writer, to, body, shape, &def);
    offer_field(writer, to, body, shape);
}

// ---- A body's

edn_shape *list_shapes(writer_t *writer, edn_body body, size_t *count) {
    *count = edn_body_get_shapes(writer->world, body, NULL, 0);
    edn_shape *shapes = writer_allocate(writer, *count, sizeof *shapes);
    *count = shapes ? edn_body_get_shapes(writer->world, body, shapes, *count) : 0;
    return shapes;
}

// The null handle if the body is no character. The key "character" makes the capsule again.
static edn_shape find_capsule(writer_t *writer, const entry_t *body) {
    if (!edn_body_get_character(writer->world, body_of(body), NULL)) return (edn_shape){0};
    const edn_shape capsule = edn_character_get_state(writer->world, body_of(body)).capsule;
    edn_shape_def usual;
    edn_shape_def_init(&usual);
    if (is_shape_changed(writer->world, capsule, &usual)) note_loss(writer, LOSS_CAPSULE, body->name);
    return capsule;
}

// A tile map takes the place of its first patch.
void put_shapes(writer_t *writer, json_object *list, const entry_t *body) {
    if (!list) return;
    const edn_shape capsule = find_capsule(writer, body);
    size_t count = 0;
    const edn_shape *shapes = list_shapes(writer, body_of(body), &count);
    enter_tile_maps(writer, body);
    for (size_t i = 0; i < count; ++i) {
        const entry_t *patch = roster_find(&writer->rosters[SHAPES], shapes[i].id);
        if (patch)
            put_tile_maps(writer, list, body, patch->map);
        else if (shapes[i].id != capsule.id)
            put_shape(writer, list, body, shapes[i]);
    }
    put_tile_maps(writer, list, body, NULL);
}
