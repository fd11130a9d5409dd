// Shapes.
#include "fields/shape.h"
#include "check/fields.h"
#include "state/describe.h"
#include "world/materials.h"
#include "world/shapes.h"

void edn_shape_def_init_sized(edn_shape_def *def, size_t size) {
    def_init(def, size, &shape_defaults.header);
}

static bool check_geometry_on(call_t *call, const world_t *world, uint32_t body,
                              const edn_geometry *geometry) {
    if (!call_ok(call)) return false;
    if (!body_is_dynamic(world, body)) return check_any_geometry(call, geometry, "geometry");
    if (!check_geometry(call, geometry, "geometry")) return false;
    return geometry->type != ED_GEOMETRY_PLANE ||
           call_fail(call, ED_ERROR_WRONG_BODY_TYPE, "a plane needs a static or kinematic body");
}

static bool check_shape_def(call_t *call, const world_t *world, uint32_t body, edn_shape_def *def) {
    return check_geometry_on(call, world, body, &def->geometry) &&
           check_fields(call, shape_fields(), def, NULL) && check_material_reserved(call, &def->material);
}

edn_shape edn_shape_create(edn_world *world, edn_body body, const edn_shape_def *def) {
    call_t call = call_on_world(__func__, world);
    const uint32_t owner = check_body(&call, world, body, "body");
    edn_shape_def own = shape_defaults;
    edn_shape shape = {0};
    if (def_take(&call, shape_fields(), def, &own) && check_shape_def(&call, world, owner, &own) &&
        check_room(&call, &world->shapes.pool, "shapes")) {
        const uint32_t index = shape_create(world, owner, &own);
        if (check_memory(&call, index != NO_INDEX)) shape = shape_handle(world, index);
    }
    call_end(&call);
    return shape;
}

ed_status edn_shape_destroy(edn_world *world, edn_shape shape) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_shape(&call, world, shape);
    if (call_ok(&call)) check_memory(&call, shape_destroy(world, index));
    return call_end(&call);
}

bool edn_shape_is_valid(const edn_world *world, edn_shape shape) {
    return world && pool_holds(&world->shapes.pool, shape.id, world->settings.id);
}

ed_status edn_shape_get_def(const edn_world *world, edn_shape shape, edn_shape_def *def) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_shape(&call, world, shape);
    edn_shape_def own = shape_defaults;
    if (def_take(&call, shape_fields(), def, &own)) {
        own = shape_describe(world, index);
        def_give(shape_fields(), def, &own);
    }
    return call_end(&call);
}

edn_body edn_shape_get_body(const edn_world *world, edn_shape shape) {
    const uint32_t index = find_shape(__func__, world, shape);
    return index == NO_INDEX ? (edn_body){0} : body_handle(world, world->shapes.proxies.data[index].body);
}

edn_geometry edn_shape_get_geometry(const edn_world *world, edn_shape shape) {
    const uint32_t index = find_shape(__func__, world, shape);
    return index == NO_INDEX ? (edn_geometry){0} : world->shapes.infos.data[index].geometry;
}

ed_status edn_shape_set_geometry(edn_world *world, edn_shape shape, const edn_geometry *geometry) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_shape(&call, world, shape);
    if (call_ok(&call) && check_geometry_on(&call, world, world->shapes.proxies.data[index].body, geometry))
        check_memory(&call, shape_set_geometry(world, index, geometry));
    return call_end(&call);
}

edn_transform edn_shape_get_transform(const edn_world *world, edn_shape shape) {
    const uint32_t index = find_shape(__func__, world, shape);
    return index == NO_INDEX ? (transform_t){.rotation = rot_identity()}
                             : world->shapes.infos.data[index].transform;
}

ed_status edn_shape_set_transform(edn_world *world, edn_shape shape, edn_transform transform) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_shape(&call, world, shape);
    if (check_vec(&call, transform.position, ED_MAX_SIZE, "transform.position") &&
        check_rot(&call, &transform.rotation, "transform.rotation"))
        shape_set_transform(world, index, transform);
    return call_end(&call);
}

edn_pose edn_shape_get_pose(const edn_world *world, edn_shape shape) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_shape(&call, world, shape);
    const edn_pose result =
        call_ok(&call) ? shape_pose(world, index) : (edn_pose){.rotation = rot_identity()};
    call_end(&call);
    return result;
}

float edn_shape_get_density(const edn_world *world, edn_shape shape) {
    const uint32_t index = find_shape(__func__, world, shape);
    return index == NO_INDEX ? 0 : world->shapes.infos.data[index].density;
}

ed_status edn_shape_set_density(edn_world *world, edn_shape shape, float density) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_shape(&call, world, shape);
    if (CHECK_SETTING(&call, shape, density, density)) shape_set_density(world, index, density);
    return call_end(&call);
}

ed_material edn_shape_get_material(const edn_world *world, edn_shape shape) {
    const uint32_t index = find_shape(__func__, world, shape);
    return index == NO_INDEX ? (ed_material){0} : world->shapes.infos.data[index].material;
}

ed_status edn_shape_set_material(edn_world *world, edn_shape shape, ed_material material) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_shape(&call, world, shape);
    if (check_material(&call, &material)) shape_set_material(world, index, material);
    return call_end(&call);
}

ed_status edn_shape_set_materials(edn_world *world, edn_shape shape, const ed_material *materials,
                                  size_t count) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_shape(&call, world, shape);
    check_range(&call, (double)count, 0, UINT8_MAX + 1, "count");
    check_buffer(&call, materials, count, "materials");
    for (size_t i = 0; i < count && call_ok(&call); ++i)
        check_material(&call, &materials[i]);
    if (call_ok(&call)) check_memory(&call, shape_set_materials(world, index, materials, (uint32_t)count));
    return call_end(&call);
}

size_t edn_shape_get_materials(const edn_world *world, edn_shape shape, ed_material *materials,
                               size_t capacity) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_shape(&call, world, shape);
    const material_table_t *material_table =
        check_buffer(&call, materials, capacity, "materials") ? shape_material_table(world, index) : NULL;
    const size_t count = material_table ? material_table->count : 0;
    for (size_t i = 0; i < count && i < capacity; ++i)
        materials[i] = material_table->materials[i];
    call_end(&call);
    return count;
}

bool edn_shape_get_calls_hook(const edn_world *world, edn_shape shape) {
    const uint32_t index = find_shape(__func__, world, shape);
    return index != NO_INDEX && world->shapes.collision.data[index].calls_hook;
}

ed_status edn_shape_set_calls_hook(edn_world *world, edn_shape shape, bool calls_hook) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_shape(&call, world, shape);
    if (call_ok(&call)) shape_set_calls_hook(world, index, calls_hook);
    return call_end(&call);
}

ed_filter edn_shape_get_filter(const edn_world *world, edn_shape shape) {
    const uint32_t index = find_shape(__func__, world, shape);
    return index == NO_INDEX ? (ed_filter){0} : world->shapes.proxies.data[index].filter;
}

ed_status edn_shape_set_filter(edn_world *world, edn_shape shape, ed_filter filter) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_shape(&call, world, shape);
    if (call_ok(&call)) check_memory(&call, shape_set_filter(world, index, filter));
    return call_end(&call);
}

ed_response edn_shape_get_response(const edn_world *world, edn_shape shape) {
    const uint32_t index = find_shape(__func__, world, shape);
    return index == NO_INDEX ? ED_RESPONSE_COLLIDE : (ed_response)world->shapes.proxies.data[index].response;
}

ed_status edn_shape_set_response(edn_world *world, edn_shape shape, ed_response response) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_shape(&call, world, shape);
    if (CHECK_SETTING(&call, shape, response, response))
        check_memory(&call, shape_set_response(world, index, response));
    return call_end(&call);
}

uint64_t edn_shape_get_user_data(const edn_world *world, edn_shape shape) {
    const uint32_t index = find_shape(__func__, world, shape);
    return index == NO_INDEX ? 0 : world->shapes.infos.data[index].user_data;
}

ed_status edn_shape_set_user_data(edn_world *world, edn_shape shape, uint64_t user_data) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_shape(&call, world, shape);
    if (call_ok(&call)) edit_shape_info(world, index)->user_data = user_data;
    return call_end(&call);
}
