#include "world/shape_geometry.h"

#include "geometry/decompose/concave.h"

// The distance for contact recycling, as a fraction of the margin. A flat face keeps its contact points as
// the pair moves, and a curved surface does not.
#define FLAT_TOLERANCE 0.5F
#define CURVED_TOLERANCE 0.1F

geometry_t geometry_from_public(const edn_geometry *geometry) {
    geometry_t result = {.type = geometry->type};
    const float radius = geometry->radius;
    const float half_height = geometry->height / 2;
    switch (geometry->type) {
    case ED_GEOMETRY_SPHERE: result.radius = radius; break;
    case ED_GEOMETRY_CAPSULE:
        result.radius = radius;
        result.half.y = max_float(half_height - radius, 0);
        break;
    case ED_GEOMETRY_BOX: result.half = vec_scale(geometry->size, 0.5F); break;
    case ED_GEOMETRY_HULL: result.hull = geometry->hull; break;
    case ED_GEOMETRY_CYLINDER:
    case ED_GEOMETRY_CONE:
        result.half = vec_splat(radius);
        result.half.y = half_height;
        break;
    case ED_GEOMETRY_PLANE: break;
    case ED_GEOMETRY_MESH: return mesh_geometry(geometry->mesh);
    }
    return result;
}

geometry_t trimesh_from_public(const edn_geometry *geometry) {
    const vec_t scale = vec_length_sq(geometry->scale) > 0 ? geometry->scale : vec_splat(1);
    return (geometry_t){.type = ED_GEOMETRY_MESH, .half = scale, .mesh = geometry->mesh};
}

static bool is_curved(ed_geometry_type type) {
    return type != ED_GEOMETRY_BOX && type != ED_GEOMETRY_HULL && type != ED_GEOMETRY_PLANE &&
           type != ED_GEOMETRY_MESH;
}

void shape_update_collision(world_t *world, uint32_t shape) {
    shape_collision_t *collision = edit_shape_collision(world, shape);
    shape_info_t *info = edit_shape_info(world, shape);
    const rot_t rotation = info->transform.rotation;
    collision->local = (transform_t){
        vec_sub(info->transform.position, world->bodies.infos.data[collision->body].center), rotation};
    collision->is_rotated = angular_length(rot_to_angular(rotation)) > 0;
    info->extent = geometry_extent(&collision->geometry, transform_inverse(collision->local).position);
    // A concave solid takes its margin from its hull, since early contacts make thin walls all the safer.
    const float bulk =
        concave_of(&collision->geometry) ? collision->geometry.hull->inner_radius : info->extent.inner_radius;
    collision->margin = min_float(MAX_MARGIN, bulk / 2);
    collision->tolerance =
        collision->margin * (is_curved(collision->geometry.type) ? CURVED_TOLERANCE : FLAT_TOLERANCE);

    body_status_t *status = &world->bodies.statuses.data[collision->body];
    float *reach = &world->bodies.transforms.data[collision->body].reach;
    *reach = max_float(*reach, info->extent.core_reach);
    status->extent = max_float(status->extent, info->extent.core_reach + collision->geometry.radius);
    status->inner_radius = min_float(status->inner_radius, info->extent.inner_radius);
    if (status->type == ED_DYNAMIC)
        world->settings.least_radius = min_float(world->settings.least_radius, status->inner_radius);
}

float shapes_distance(const world_t *world, uint32_t shape_a, uint32_t shape_b) {
    const shape_collision_t *collision = world->shapes.collision.data;
    const transform_t b_in_a = pose_relative(shape_pose(world, shape_a), shape_pose(world, shape_b));
    return geometry_distance(&collision[shape_a].geometry, &collision[shape_b].geometry, b_in_a).distance;
}
