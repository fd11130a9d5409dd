#include "features/force_field/force_field.h"

#include "base/sort.h"
#include "step/solve.h"
#include "world/mass.h"
#include "world/pairs.h"
#include "world/shapes.h"
#include "world/wake.h"

// Returns the record for a shape's index, or null. It may be that of a destroyed shape that had the same
// index.
static force_field_t *field_of_shape(const force_fields_t *fields, uint32_t shape) {
    const uint32_t slot = shape < fields->of_shape.count ? fields->of_shape.data[shape] : 0;
    ASSERT(slot <= fields->list.count);
    return slot ? &fields->list.data[slot - 1] : NULL;
}

const edn_field_def *force_field_get(const force_fields_t *fields, uint32_t shape) {
    const force_field_t *field = field_of_shape(fields, shape);
    return field && field->shape.id == shape_handle(fields->world, shape).id ? &field->def : NULL;
}

static void remove_from_list(force_fields_t *fields, force_field_t *field) {
    ASSERT(field >= fields->list.data && field < fields->list.data + fields->list.count);
    const uint32_t shape = handle_index(field->shape.id);
    *field = fields->list.data[--fields->list.count];
    fields->of_shape.data[handle_index(field->shape.id)] = fields->of_shape.data[shape];
    fields->of_shape.data[shape] = 0;
}

// Returns the dynamic body at the other end of a trigger pair of this shape, or NO_INDEX. That body's own
// triggers count only if it has no solid shape.
static uint32_t visitor_at(const world_t *world, uint32_t shape, uint32_t end) {
    const uint32_t other = graph_other_body(&world->pairs.graph, end);
    if (pair_shape_at(world, end) != shape || !pair_is_trigger(world, end / 2) ||
        !body_is_dynamic(world, other))
        return NO_INDEX;
    return shape_is_solid(world, pair_shape_at(world, end ^ 1U)) || !body_has_solid_shape(world, other)
               ? other
               : NO_INDEX;
}

bool force_field_set(force_fields_t *fields, world_t *world, uint32_t shape, const edn_field_def *def) {
    // A destroyed shape's record stays until the step has woken the bodies that were in the field.
    if (!def && !force_field_get(fields, shape)) return true;
    if (!field_of_shape(fields, shape)) {
        if (!EXTEND(&world->heap, fields->of_shape, (size_t)shape + 1) ||
            !RESERVE_MORE(&world->heap, fields->list, 1))
            return false;
        fields->of_shape.data[shape] = ++fields->list.count;
    }
    force_field_t *field = field_of_shape(fields, shape);
    if (def) {
        *field = (force_field_t){.shape = shape_handle(world, shape), .def = *def};
    } else {
        remove_from_list(fields, field);
    }
    FOR_EACH_END(end, &world->pairs.graph, world->shapes.collision.data[shape].body) {
        const uint32_t visitor = visitor_at(world, shape, end);
        if (visitor != NO_INDEX && pair_is_touching(world, end / 2)) body_wake(world, visitor);
    }
    return true;
}

// ---- Finding the bodies in each field

// Wakes the bodies that have entered or left a field, as they may have been at rest without it, or on it.
static void wake_entered_and_left(void *context, world_t *world, float time_step) {
    (void)time_step;
    const force_fields_t *fields = context;
    for (uint32_t i = 0; fields->list.count && i < world->events.triggers.count; ++i) {
        const edn_trigger_event *event = &world->events.triggers.data[i];
        const uint64_t visitor = event->overlap.visitor.body.id;
        if (field_of_shape(fields, handle_index(event->overlap.trigger.shape.id)) &&
            pool_holds(&world->bodies.pool, visitor, world->settings.id) &&
            body_is_dynamic(world, handle_index(visitor))) {
            body_wake(world, handle_index(visitor));
        }
    }
}

// Overlaps are found at the end of a step, so a pair that the user has made or changed since is measured
// here.
static bool is_inside(const world_t *world, uint32_t pair, bool *is_fresh) {
    *is_fresh = !(world->pairs.poses.data[pair].recycle_distance > 0);
    if (!*is_fresh) return pair_is_touching(world, pair);
    const uint32_t *shapes = world->pairs.shapes.data[pair].shape;
    return shapes_distance(world, shapes[0], shapes[1]) < 0;
}

// Adds a key to `overlaps` for each body that is in one of the fields on `owner`.
static bool list_overlaps(force_fields_t *fields, world_t *world, uint32_t owner) {
    if (!RESERVE_MORE(&world->heap, fields->overlaps, world->pairs.graph.lists.data[owner].count))
        return false;
    const bool field_moves =
        world->bodies.statuses.data[owner].sleep_time == 0 && body_has_velocity(world, owner);
    FOR_EACH_END(end, &world->pairs.graph, owner) {
        const uint32_t shape = pair_shape_at(world, end);
        if (!field_of_shape(fields, shape) ||
            world->shapes.proxies.data[shape].response != ED_RESPONSE_TRIGGER)
            continue;
        const uint32_t visitor = visitor_at(world, shape, end);
        bool is_fresh = false;
        if (visitor == NO_INDEX || !is_inside(world, end / 2, &is_fresh)) continue;
        if (is_fresh || field_moves) body_wake(world, visitor);
        PUSH(fields->overlaps) = make_key(fields->of_shape.data[shape] - 1, visitor);
    }
    return true;
}

// Sorts the keys, and drops repeats.
static bool make_distinct(world_t *world, keys_t *keys) {
    if (!RENEW(&world->heap, world->scratch.spare_keys, keys->count)) return false;
    sort_keys(keys->data, world->scratch.spare_keys.data, keys->count, 0);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < keys->count; ++i) {
        if (!kept || keys->data[i] != keys->data[kept - 1]) keys->data[kept++] = keys->data[i];
    }
    keys->count = kept;
    return true;
}

// Fills `overlaps`. One body may have thousands of fields, so each body's pairs are gone through only once.
static bool find_overlaps(force_fields_t *fields, world_t *world) {
    keys_t *owners = &world->scratch.keys;
    if (!RENEW(&world->heap, *owners, fields->list.count)) return false;
    for (uint32_t i = 0; i < fields->list.count; ++i) {
        const uint32_t owner = world->shapes.collision.data[handle_index(fields->list.data[i].shape.id)].body;
        fields->list.data[i].owner_velocity = world->bodies.dynamics.data[owner].velocity;
        PUSH(*owners) = owner;
    }
    if (!make_distinct(world, owners)) return false;
    fields->overlaps.count = 0;
    for (uint32_t i = 0; i < owners->count; ++i) {
        if (!list_overlaps(fields, world, key_low(owners->data[i]))) return false;
    }
    return make_distinct(world, &fields->overlaps);
}

static bool before_solve(void *context, world_t *world, uint32_t source, float time_step) {
    force_fields_t *fields = context;
    wake_entered_and_left(fields, world, time_step);
    for (uint32_t i = fields->list.count; i-- > 0;) {
        if (!pool_holds(&world->shapes.pool, fields->list.data[i].shape.id, world->settings.id))
            remove_from_list(fields, &fields->list.data[i]);
    }
    if (!find_overlaps(fields, world)) return false;
    for (uint32_t i = 0; i < fields->overlaps.count; ++i) {
        if (!solve_request_force(world, source, key_low(fields->overlaps.data[i]),
                                 key_high(fields->overlaps.data[i])))
            return false;
    }
    return true;
}

// ---- The forces

// Within the core the pull is a spring, which lets a body settle at the centre. The solver takes a spring
// implicitly, at the end of the sub-step, by when the centre has moved by `center_translation`.
static void add_pull(external_force_t *external, const edn_field_def *def, vec_t to_center,
                     vec_t center_translation, float scale) {
    const float distance = vec_length(to_center);
    const float reach = max_float(distance, def->core_radius);
    const float near = def->core_radius / reach;
    const float per_metre =
        scale * def->pull / reach * (def->falloff == ED_FALLOFF_INVERSE_SQUARE ? near * near : 1);
    external->force.linear = vec_add_scaled(external->force.linear, to_center, per_metre);
    if (distance >= def->core_radius || per_metre <= 0) return;

    external->force.linear = vec_add_scaled(external->force.linear, center_translation, per_metre);
    for (int i = 0; i < DIM; ++i)
        external->stiffness[i][i] += per_metre;
}

static void add_drag(external_force_t *external, const edn_field_def *def, twist_t relative_velocity,
                     float mass, inertia_t inertia) {
    external->force.linear =
        vec_add_scaled(external->force.linear, relative_velocity.linear, -def->drag * mass);
    external->force.angular =
        angular_sub(external->force.angular,
                    angular_scale(inertia_apply(inertia, relative_velocity.angular), def->angular_drag));
    for (int i = 0; i < DIM; ++i)
        external->damping[i][i] += def->drag * mass;
    for (int i = 0; i < ANGULAR_DIM; ++i) {
        float row[ANGULAR_DIM] = {0};
        row[i] = def->angular_drag;
        angular_store(row, inertia_apply(inertia, angular_load(row)));
        for (int j = 0; j < ANGULAR_DIM; ++j)
            external->damping[DIM + i][DIM + j] += row[j];
    }
}

static void evaluate_one(const force_fields_t *fields, const force_query_t *query, float time) {
    const world_t *world = fields->world;
    const force_field_t *field = &fields->list.data[query->item];
    const edn_field_def *def = &field->def;
    const body_sample_t *sample = query->sample;
    const body_info_t *info = &world->bodies.infos.data[sample->body];
    const uint32_t shape = handle_index(field->shape.id);
    const uint32_t owner = world->shapes.collision.data[shape].body;
    const twist_t owner_velocity = field->owner_velocity;
    const pose_t pose = shape_pose(world, shape);
    const float scale = def->mode == ED_ACCELERATION ? info->mass : 1;
    query->sum->force.linear =
        vec_add_scaled(query->sum->force.linear, rot_apply(pose.rotation, def->push), scale);
    if (def->pull != 0)
        add_pull(query->sum, def,
                 vec_add_scaled(point_sub(pose_apply(pose, def->center), sample->center.position),
                                owner_velocity.linear, time),
                 vec_scale(owner_velocity.linear, sample->sub_step), scale);
    if (def->drag == 0 && def->angular_drag == 0) return;
    const vec_t arm =
        vec_add_scaled(point_sub(sample->center.position, world->bodies.transforms.data[owner].center),
                       owner_velocity.linear, -time);
    const twist_t relative_velocity = {
        vec_sub(sample->velocity.linear,
                vec_add(owner_velocity.linear, angular_cross(owner_velocity.angular, arm))),
        angular_sub(sample->velocity.angular, owner_velocity.angular)};
    add_drag(query->sum, def, relative_velocity, info->mass,
             inertia_rotate(sample->center.rotation, info->inertia));
}

static void evaluate(void *context, const force_query_t *queries, uint32_t count, float time) {
    const force_fields_t *fields = context;
    for (uint32_t i = 0; i < count; ++i)
        evaluate_one(fields, &queries[i], time);
}

static void install(void *context, world_t *world) {
    force_fields_t *fields = context;
    fields->world = world;
    REGISTER(&world->state, fields->list);
    REGISTER(&world->state, fields->of_shape);
    REGISTER(&world->scratch_arrays, fields->overlaps);
}

const feature_t force_field_feature = {
    .size = sizeof(force_fields_t),
    .install = install,
    .before_solve = before_solve,
    .evaluate_forces = evaluate,
    .after_step = wake_entered_and_left,
    .sections = force_field_sections,
};
