// Shapes, and what follows from them: their bodies' masses, and the trees.
#include "world/shapes.h"
#include "fields/shape.h"
#include "geometry/decompose/concave.h"
#include "state/describe.h"
#include "state/sections.h"
#include "world/mass.h"
#include "world/materials.h"
#include "world/proxies.h"

#include DIM_HEADER(geometry/primitives, geometry_types.h)

// A scale of zero means none.
static bool scale_fits(const edn_geometry *geometry) {
    const vec_t scale = vec_abs(geometry->scale);
    const vec_t reach = vec_max(geometry->mesh->bounds.high, vec_neg(geometry->mesh->bounds.low));
    return vec_largest(scale) == 0 ||
           (vec_smallest(scale) >= ED_MIN_SIZE && vec_largest(vec_mul(scale, reach)) <= 2 * ED_MAX_SIZE);
}

static void serialize_mesh_geometry(stream_t *stream, edn_geometry *geometry, bool is_dynamic) {
    geometry->mesh = serialize_asset(stream, "mesh", serialize_mesh, geometry->mesh);
    SERIALIZE_FLOATS(stream, "scale", geometry->scale, OFFSETS);
    if (!stream_require(stream, geometry->mesh, "has no mesh") || !stream_reads(stream) || !geometry->mesh)
        return;
    stream_require(stream, scale_fits(geometry), "has a scale that is out of range");
    if (is_dynamic && stream_require(stream, geometry->mesh->hull, "is level geometry on a dynamic body"))
        stream_allocated(stream, mesh_decompose(geometry->mesh));
}

static void serialize_geometry(stream_t *stream, edn_geometry *geometry, bool is_dynamic) {
    SERIALIZE_BYTE(stream, "geometry", geometry->type, ED_GEOMETRY_MESH);
    switch (geometry->type) {
    case ED_GEOMETRY_SPHERE: SERIALIZE_FLOATS(stream, "radius", geometry->radius, SIZES); return;
    case ED_GEOMETRY_CAPSULE:
    case ED_GEOMETRY_CYLINDER:
    case ED_GEOMETRY_CONE:
        stream_require(stream, HAS_CYLINDERS_AND_CONES || geometry->type == ED_GEOMETRY_CAPSULE,
                       "has a 3D geometry");
        SERIALIZE_FLOATS(stream, "radius", geometry->radius, SIZES);
        SERIALIZE_FLOATS(stream, "height", geometry->height, SIZES);
        return;
    case ED_GEOMETRY_BOX: SERIALIZE_FLOATS(stream, "size", geometry->size, SIZES); return;
    case ED_GEOMETRY_HULL:
        geometry->hull = serialize_asset(stream, "hull", serialize_hull, geometry->hull);
        stream_require(stream, geometry->hull, "has no hull");
        return;
    case ED_GEOMETRY_PLANE: stream_require(stream, !is_dynamic, "is a plane on a dynamic body"); return;
    case ED_GEOMETRY_MESH: serialize_mesh_geometry(stream, geometry, is_dynamic); return;
    }
    stream_require(stream, false, "has no geometry");
}

typedef struct shape_record {
    uint32_t body;
    edn_shape_def def;
    const material_table_t *material_table;
} shape_record_t;

static void serialize_shape(stream_t *stream, const world_t *world, shape_record_t *record) {
    edn_shape_def *def = &record->def;
    serialize_owner(stream, "body", &record->body, world);
    serialize_geometry(stream, &def->geometry, body_is_dynamic(world, record->body));
    serialize_field_span(stream, shape_fields(), def, FIRST_FIELD, offsetof(edn_shape_def, filter));
    record->material_table =
        serialize_asset(stream, "materials", serialize_material_table, record->material_table);
    serialize_field_span(stream, shape_fields(), def, offsetof(edn_shape_def, filter), LAST_FIELD);
}

static void read_shape(stream_t *stream, world_t *world, slot_t slot) {
    shape_record_t record = {.def = {.geometry.type = ED_GEOMETRY_PLANE, .rotation = rot_identity()}};
    if (slot.is_live) serialize_shape(stream, world, &record);
    if (!stream_ok(stream) || !stream_allocated(stream, shape_attach(world, record.body, &record.def,
                                                                     record.material_table) != NO_INDEX))
        return;
    if (slot.is_live) {
        shape_update_collision(world, slot.index);
    } else {
        shape_discard(world, slot.index);
    }
    slot_restore(&world->shapes.pool, slot);
}

// Updating the mass adds zeros and multiplies by them, which would lose a zero's sign.
static bool complete_body(world_t *world, uint32_t body) {
    body_store_t *bodies = &world->bodies;
    const vec_t center = bodies->infos.data[body].center;
    const point_t positions[2] = {bodies->transforms.data[body].center, bodies->previous.data[body].position};
    const twist_t velocity = bodies->dynamics.data[body].velocity;
    body_update_mass(world, body);
    bodies->dynamics.data[body].velocity = velocity;
    if (vec_largest(vec_abs(vec_sub(center, bodies->infos.data[body].center))) == 0) {
        bodies->transforms.data[body].center = positions[0];
        bodies->previous.data[body].position = positions[1];
    }
    if (!proxies_reserve(world, body, body_type(world, body))) return false;
    FOR_EACH_SHAPE(shape, world, body) proxy_add(world, shape);
    return true;
}

static uint32_t body_of_shape(const void *context, uint32_t shape) {
    const shape_store_t *shapes = context;
    return pool_is_live(&shapes->pool, shape) ? shapes->collision.data[shape].body : NO_INDEX;
}

static bool has_usable_mass(const body_info_t *info) {
    return info->mass > 0 && isfinite(info->mass) && vec_length(info->center) <= 20 * ED_MAX_SIZE;
}

void serialize_shapes(stream_t *stream, world_t *world) {
    shape_store_t *shapes = &world->shapes;
    FOR_EACH_SLOT(slot, stream, "shape", &shapes->pool, 0) {
        if (stream_reads(stream)) {
            read_shape(stream, world, slot);
        } else if (slot.is_live) {
            shape_record_t record = {shapes->collision.data[slot.index].body,
                                     shape_describe(world, slot.index),
                                     shape_material_table(world, slot.index)};
            serialize_shape(stream, world, &record);
        }
    }
    for (uint32_t body = WORLD_BODY + 1; body < world->bodies.pool.slots.count && stream_ok(stream); ++body) {
        if (!pool_is_live(&world->bodies.pool, body)) continue;
        body_info_t *info = body_info_for_stream(stream, world, body);
        stream_enter(stream, "shapes", NO_INDEX, body);
        serialize_order(stream, shapes->siblings.data, &info->shapes, body_of_shape, shapes);
        if (stream_has_read(stream) && stream_allocated(stream, complete_body(world, body)))
            stream_require(stream, has_usable_mass(info), "give a mass or a centre that is out of range");
    }
}
