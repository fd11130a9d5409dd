#include "world/shapes.h"

#include "world/events.h"
#include "world/mass.h"
#include "world/materials.h"
#include "world/pairs.h"
#include "world/proxies.h"

#include <string.h>

// Reserves room for the shapes with indices below `count`.
static bool reserve_shape(world_t *world, tree_id_t tree, uint32_t count) {
    heap_t *heap = &world->heap;
    shape_store_t *shapes = &world->shapes;
    return pool_reserve(heap, &shapes->pool) && EXTEND(heap, shapes->collision, count) &&
           EXTEND(heap, shapes->proxies, count) && EXTEND(heap, shapes->infos, count) &&
           EXTEND(heap, shapes->siblings, count) && EXTEND(heap, shapes->assets, count) &&
           EXTEND(heap, shapes->material_tables, count) && bitset_extend(heap, &shapes->unpaired, count) &&
           tree_reserve(heap, &shapes->trees[tree], 1, count);
}

static bool reserve_shapes(world_t *world, tree_id_t tree, uint32_t count) {
    shape_store_t *shapes = &world->shapes;
    const uint32_t limit = shapes->pool.slots.count + count;
    return RESERVE(&world->heap, shapes->pool.slots, limit) && reserve_shape(world, tree, limit) &&
           tree_reserve(&world->heap, &shapes->trees[tree], count + SPARE_INSERTIONS, limit);
}

bool shapes_reserve(world_t *world, uint32_t body, ed_geometry_type type, uint32_t count) {
    return events_reserve_exits(world, body) &&
           reserve_shapes(world, tree_for(body_type(world, body), type), count);
}

bool shapes_reserve_dynamic(world_t *world, uint32_t count) {
    return reserve_shapes(world, TREE_DYNAMIC, count);
}

static void write_geometry(world_t *world, uint32_t shape, const edn_geometry *geometry) {
    edn_geometry *own = &edit_shape_info(world, shape)->geometry;
    *own = *geometry;
    if (own->type != ED_GEOMETRY_HULL) own->hull = NULL;
    if (own->type != ED_GEOMETRY_MESH) own->mesh = NULL;
    shape_collision_t *collision = edit_shape_collision(world, shape);
    const bool is_trimesh = geometry->type == ED_GEOMETRY_MESH && !body_is_dynamic(world, collision->body);
    collision->geometry = is_trimesh ? trimesh_from_public(geometry) : geometry_from_public(geometry);
    asset_set(&world->shapes.assets.data[shape], own->mesh ? (const void *)own->mesh : own->hull);
}

static void write_response(world_t *world, uint32_t shape, ed_response response) {
    uint8_t *own = &world->shapes.proxies.data[shape].response;
    ASSERT(*own != ED_RESPONSE_TRIGGER || world->settings.trigger_count > 0);
    if (*own == ED_RESPONSE_TRIGGER) --world->settings.trigger_count;
    if (response == ED_RESPONSE_TRIGGER) ++world->settings.trigger_count;
    *own = (uint8_t)response;
}

static void write_material(world_t *world, uint32_t shape, ed_material material) {
    shape_collision_t *collision = edit_shape_collision(world, shape);
    const material_table_t *material_table = shape_material_table(world, shape);
    edit_shape_info(world, shape)->material = material;
    world->settings.conveyor_count -= collision->conveys;
    collision->conveys = material_conveys(&material);
    collision->is_one_way = material_is_one_way(&material);
    collision->bounces = material.restitution > 0;
    for (uint32_t i = 0; material_table && i < material_table->count; ++i) {
        collision->conveys |= material_conveys(&material_table->materials[i]);
        collision->is_one_way |= material_is_one_way(&material_table->materials[i]);
    }
    world->settings.conveyor_count += collision->conveys;
}

// Updates a body after a change to a shape. Only on a dynamic body does that affect the other shapes, through
// the centre of mass.
static void update_body(world_t *world, uint32_t body) {
    if (!body_is_dynamic(world, body)) return;
    body_update_mass_in_motion(world, body, false);
    body_invalidate_contacts(world, body);
}

uint32_t shape_attach(world_t *world, uint32_t body, const edn_shape_def *def, const void *material_table) {
    ASSERT(pool_is_live(&world->bodies.pool, body));
    shape_store_t *shapes = &world->shapes;
    if (!reserve_shape(world, tree_for(body_type(world, body), def->geometry.type),
                       pool_next(&shapes->pool) + 1))
        return NO_INDEX;
    const uint32_t shape = pool_take(&shapes->pool);
    *edit_shape_collision(world, shape) =
        (shape_collision_t){.body = body,
                            .calls_hook = def->calls_hook,
                            .is_continuous = world->bodies.statuses.data[body].continuous};
    shapes->proxies.data[shape] = (shape_proxy_t){.body = body, .tree = NO_TREE, .filter = def->filter};
    *edit_shape_info(world, shape) = (shape_info_t){.user_data = def->user_data,
                                                    .transform = {def->offset, def->rotation},
                                                    SHAPE_KEPT_FIELDS(FIELD_FROM_DEF)};
    asset_set(&shapes->material_tables.data[shape], material_table);
    write_material(world, shape, def->material);
    write_geometry(world, shape, &def->geometry);
    write_response(world, shape, def->response);
    const edge_list_t *siblings = &world->bodies.infos.data[body].shapes;
    if (siblings->count)
        edit_shape_collision(world, siblings->first)->has_siblings =
            edit_shape_collision(world, shape)->has_siblings = true;
    list_append(shapes->siblings.data, &edit_body_info(world, body)->shapes, shape);
    return shape;
}

uint32_t shape_create(world_t *world, uint32_t body, const edn_shape_def *def) {
    const uint32_t shape = shape_attach(world, body, def, NULL);
    if (shape == NO_INDEX) return NO_INDEX;
    shape_update_collision(world, shape);
    update_body(world, body);
    proxy_add(world, shape);
    return shape;
}

void shape_discard(world_t *world, uint32_t shape) {
    ASSERT(pool_is_live(&world->shapes.pool, shape) && world->shapes.proxies.data[shape].tree == NO_TREE);
    shape_store_t *shapes = &world->shapes;
    const edn_geometry nothing = {.type = ED_GEOMETRY_PLANE};
    write_geometry(world, shape, &nothing);
    write_response(world, shape, ED_RESPONSE_NONE);
    asset_set(&shapes->material_tables.data[shape], NULL);
    write_material(world, shape, (ed_material){0});
    list_remove(shapes->siblings.data, &edit_body_info(world, shapes->collision.data[shape].body)->shapes,
                shape);
    const edge_list_t *rest = &world->bodies.infos.data[shapes->collision.data[shape].body].shapes;
    if (rest->count == 1) edit_shape_collision(world, rest->first)->has_siblings = false;
    pool_give(&shapes->pool, shape);
}

static void destroy_pairs(world_t *world, uint32_t shape) {
    FOR_EACH_END(end, &world->pairs.graph, world->shapes.collision.data[shape].body) {
        if (pair_shape_at(world, end) == shape) pair_destroy(world, end / 2, &world->pending);
    }
}

bool shape_destroy(world_t *world, uint32_t shape) {
    const uint32_t body = world->shapes.collision.data[shape].body;
    if (!events_reserve_exits(world, body)) return false;
    destroy_pairs(world, shape);
    proxy_remove(world, shape);
    shape_discard(world, shape);
    if (!body_is_dynamic(world, body)) return true;
    body_update_mass_in_motion(world, body, true);
    body_invalidate_contacts(world, body);
    return true;
}

static void update_after_reshape(world_t *world, uint32_t shape) {
    const uint32_t body = world->shapes.collision.data[shape].body;
    shape_update_collision(world, shape);
    body_update_mass_in_motion(world, body, false);
    shape_invalidate_contacts(world, shape);
    FOR_EACH_END(end, &world->pairs.graph, body) {
        if (pair_shape_at(world, end) == shape) world->pairs.caches.data[end / 2] = (collide_cache_t){0};
    }
}

bool shape_set_geometry(world_t *world, uint32_t shape, const edn_geometry *geometry) {
    const uint32_t body = world->shapes.collision.data[shape].body;
    tree_t *tree = &world->shapes.trees[tree_for(body_type(world, body), geometry->type)];
    if (!events_reserve_exits(world, body) || !tree_reserve(&world->heap, tree, 1, shape + 1)) return false;
    proxy_remove(world, shape);
    const bool was_trimesh = shape_is_trimesh(world, shape);
    write_geometry(world, shape, geometry);
    if (was_trimesh != shape_is_trimesh(world, shape)) destroy_pairs(world, shape);
    pairs_refilter(world, body);
    update_after_reshape(world, shape);
    proxy_add(world, shape);
    return true;
}

void shape_follow_type(world_t *world, uint32_t shape) {
    const edn_geometry geometry = world->shapes.infos.data[shape].geometry;
    if (!geometry.mesh ||
        shape_is_trimesh(world, shape) != body_is_dynamic(world, world->shapes.collision.data[shape].body))
        return;
    destroy_pairs(world, shape);
    write_geometry(world, shape, &geometry);
    shape_update_collision(world, shape);
}

void shape_set_transform(world_t *world, uint32_t shape, transform_t transform) {
    edit_shape_info(world, shape)->transform = transform;
    update_after_reshape(world, shape);
    proxy_update(world, shape);
}

void shape_set_density(world_t *world, uint32_t shape, float density) {
    edit_shape_info(world, shape)->density = density;
    update_body(world, world->shapes.collision.data[shape].body);
}

// A record on a facet with its own material is mixed again by the narrow phase, which the change forces.
void shape_set_material(world_t *world, uint32_t shape, ed_material material) {
    const uint32_t body = world->shapes.collision.data[shape].body;
    write_material(world, shape, material);
    FOR_EACH_END(end, &world->pairs.graph, body) {
        if (pair_shape_at(world, end) == shape) pair_mix_materials(world, end / 2, NO_INDEX);
    }
    shape_invalidate_contacts(world, shape);
}

bool material_table_store(asset_t *asset, const heap_t *heap, const ed_material *materials, uint32_t count) {
    material_table_t *material_table = NULL;
    if (count) {
        material_table = shared_allocate(&heap->allocator, sizeof *material_table,
                                         sizeof *material_table + count * sizeof *materials);
        if (!material_table) return false;
        material_table->count = count;
        memcpy(material_table->materials, materials, count * sizeof *materials);
    }
    asset_set(asset, material_table);
    shared_release(material_table);
    return true;
}

bool shape_set_materials(world_t *world, uint32_t shape, const ed_material *materials, uint32_t count) {
    if (!material_table_store(&world->shapes.material_tables.data[shape], &world->heap, materials, count))
        return false;
    shape_set_material(world, shape, world->shapes.infos.data[shape].material);
    return true;
}

void shape_set_calls_hook(world_t *world, uint32_t shape, bool calls_hook) {
    edit_shape_collision(world, shape)->calls_hook = calls_hook;
    shape_set_material(world, shape, world->shapes.infos.data[shape].material);
}

bool shape_set_filter(world_t *world, uint32_t shape, ed_filter filter) {
    const uint32_t body = world->shapes.collision.data[shape].body;
    if (!events_reserve_exits(world, body)) return false;
    world->shapes.proxies.data[shape].filter = filter;
    world_tell_features(world, body, BODY_RESHAPED);
    pairs_refilter(world, body);
    proxy_mark_unpaired(world, shape);
    return true;
}

bool shape_set_response(world_t *world, uint32_t shape, ed_response response) {
    const uint32_t body = world->shapes.collision.data[shape].body;
    if (world->shapes.proxies.data[shape].response == response) return true;
    if (!events_reserve_exits(world, body)) return false;
    // A trigger pair's exit event depends on which of its shapes are triggers, so it must come before the
    // change.
    FOR_EACH_END(end, &world->pairs.graph, body) {
        const bool changes_role = response == ED_RESPONSE_TRIGGER ||
                                  world->shapes.proxies.data[shape].response == ED_RESPONSE_TRIGGER;
        if (changes_role && pair_shape_at(world, end) == shape) pair_destroy(world, end / 2, &world->pending);
    }
    write_response(world, shape, response);
    pairs_refilter(world, body);
    proxy_mark_unpaired(world, shape);
    update_body(world, body);
    return true;
}
