#include "support/builders.h"

edn_world_def make_world_def(test_heap_t *heap, error_log_t *log) {
    edn_world_def def;
    edn_world_def_init(&def);
    if (heap) def.allocator = heap_allocator(heap);
    if (log) def.diagnostic = error_log_record;
    def.diagnostic_context = log;
    return def;
}

edn_body_def make_body_def(ed_body_type type, point_t position) {
    edn_body_def def;
    edn_body_def_init(&def);
    def.type = type;
    def.position = position;
    return def;
}

edn_shape_def make_shape_def(edn_geometry geometry) {
    edn_shape_def def;
    edn_shape_def_init(&def);
    def.geometry = geometry;
    return def;
}

edn_joint_def make_joint_def(ed_joint_type type, edn_body a, edn_body b, point_t anchor) {
    edn_joint_def def;
    edn_joint_def_init(&def);
    def.type = type;
    def.body_a = a;
    def.body_b = b;
    def.anchor = anchor;
    return def;
}

edn_grab_def make_grab_def(edn_body body, point_t point) {
    edn_grab_def def;
    edn_grab_def_init(&def);
    def.body = body;
    def.point = point;
    return def;
}

edn_hull *lumpy_hull(uint64_t seed, const ed_allocator *allocator, ed_error *error) {
    random_t random = {seed};
    vec_t points[14];
    for (size_t i = 0; i < COUNT_OF(points); ++i)
        points[i] = vec_scale(vec_normalize_or(random_vec(&random, -1, 1), vec_axis(0)), 0.5F);
    return edn_hull_create(points, COUNT_OF(points), allocator, error);
}

edn_geometry nth_geometry(uint32_t index, float size, const edn_hull *hull) {
    const ed_geometry_type type = (ed_geometry_type)(ED_GEOMETRY_SPHERE + index % LAST_SOLID_TYPE);
    switch (type) {
    case ED_GEOMETRY_SPHERE: return ball(size / 2);
    case ED_GEOMETRY_CAPSULE: return edn_geometry_capsule(size / 3, size);
    case ED_GEOMETRY_BOX: return cube(size);
    case ED_GEOMETRY_HULL: return edn_geometry_hull(hull);
    default: return (edn_geometry){.type = type, .radius = size / 2, .height = size};
    }
}

edn_body add_body_with(edn_world *world, edn_body_def def, edn_geometry geometry) {
    const edn_body body = edn_body_create(world, &def);
    assert_true(add_shape(world, body, geometry, vec_splat(0)).id);
    return body;
}

static edn_body_def def_without_drag(ed_body_type type, point_t position) {
    edn_body_def def = make_body_def(type, position);
    def.angular_drag = 0;
    return def;
}

edn_body add_body(edn_world *world, ed_body_type type, edn_geometry geometry, point_t position) {
    return add_body_with(world, def_without_drag(type, position), geometry);
}

edn_body add_empty_body(edn_world *world, ed_body_type type, point_t position) {
    const edn_body_def def = def_without_drag(type, position);
    return edn_body_create(world, &def);
}

edn_body add_floor(edn_world *world) {
    return add_body(world, ED_STATIC, box(200, 1, 200), place(0, -0.5, 0));
}

edn_body add_trigger(edn_world *world, edn_geometry geometry, point_t position) {
    const edn_body zone = add_body(world, ED_STATIC, geometry, position);
    edn_shape_set_response(world, first_shape(world, zone), ED_RESPONSE_TRIGGER);
    return zone;
}

edn_shape add_shape(edn_world *world, edn_body body, edn_geometry geometry, vec_t offset) {
    edn_shape_def def = make_shape_def(geometry);
    def.offset = offset;
    return edn_shape_create(world, body, &def);
}

edn_shape first_shape(const edn_world *world, edn_body body) {
    edn_shape shape = {0};
    assert_at_least(edn_body_get_shapes(world, body, &shape, 1), 1);
    return shape;
}

edn_joint add_pin(edn_world *world, edn_body a, edn_body b, point_t anchor) {
    const edn_joint_def def = make_joint_def(ED_JOINT_BALL, a, b, anchor);
    return edn_joint_create(world, &def);
}

edn_joint add_hinge(edn_world *world, edn_body a, edn_body b, point_t anchor, angular_t axis) {
    edn_joint_def def = make_joint_def(ED_JOINT_HINGE, a, b, anchor);
    set_joint_axis(&def, axis);
    return edn_joint_create(world, &def);
}

bool sample_contact_hook(void *context, edn_contact_edit *contact) {
    (void)context;
    const uint64_t kind = (contact->a.shape_user_data + contact->b.shape_user_data) % 4;
    if (kind == 1) contact->static_friction = contact->dynamic_friction = 0.25F;
    if (kind == 2) contact->surface_velocity.x = 1;
    return kind != 3 && contact->normal.x < 0.5F;
}
