// Calls the force generators, and solves each body's implicit Euler step.
#include "solver/external_forces.h"

#include "base/sort.h"

#include <string.h>

enum { CHUNK = 16 };

void external_forces_register(external_forces_t *forces, registry_t *scratch) {
    REGISTER(scratch, forces->requests);
    REGISTER(scratch, forces->order);
    REGISTER(scratch, forces->spare_keys);
}

bool external_forces_sort(heap_t *heap, external_forces_t *forces, const plan_t *plan,
                          const uint32_t *awake_of_body) {
    const uint32_t count = forces->requests.count;
    if (!RENEW(heap, forces->order, count) || !RENEW(heap, forces->spare_keys, count)) return false;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t awake = awake_of_body[forces->requests.data[i].body];
        ASSERT(forces->requests.data[i].generator < forces->generator_count);
        ASSERT(awake < plan->islands.of_body.count && plan->slot_of_body.data[awake] != STILL_SLOT);
        const plan_group_t *group =
            &plan->groups.data[plan->group_of_island.data[plan->islands.of_body.data[awake]]];
        PUSH(forces->order) = make_key(group->first_body + plan->slot_of_body.data[awake] - FIRST_SLOT, i);
    }
    sort_keys(forces->order.data, forces->spare_keys.data, count, 32);
    return true;
}

// ---- One body's implicit step

typedef struct spatial {
    float at[DOFS];
} spatial_t;

static spatial_t from_twist(twist_t twist) {
    spatial_t result;
    vec_store(result.at, twist.linear);
    angular_store(result.at + DIM, twist.angular);
    return result;
}

static twist_t to_twist(const float *parts) {
    return (twist_t){vec_load(parts), angular_load(parts + DIM)};
}

static spatial_t apply_inverse_mass(const slot_mass_t *mass, twist_t force) {
    return from_twist(acceleration_from_force(mass, force));
}

// Solves the system in the first columns for the last, by Gauss-Jordan elimination with partial pivoting.
static spatial_t solve_system(float m[DOFS][DOFS + 1]) {
    for (int column = 0; column < DOFS; ++column) {
        int pivot = column;
        for (int row = column + 1; row < DOFS; ++row)
            pivot = fabsf(m[row][column]) > fabsf(m[pivot][column]) ? row : pivot;
        const float scale = 1 / m[pivot][column];
        for (int k = 0; k <= DOFS; ++k) {
            const float scaled = m[pivot][k] * scale;
            m[pivot][k] = m[column][k];
            m[column][k] = scaled;
        }
        for (int row = 0; row < DOFS; ++row) {
            const float factor = row == column ? 0 : m[row][column];
            for (int k = column; k <= DOFS; ++k)
                m[row][k] -= factor * m[column][k];
        }
    }
    spatial_t result;
    for (int row = 0; row < DOFS; ++row)
        result.at[row] = m[row][DOFS];
    return result;
}

static twist_t free_acceleration(const group_view_t *view, const slot_mass_t *mass, uint32_t body) {
    spatial_t acceleration = apply_inverse_mass(mass, view->world.dynamics[body].force);
    for (int i = 0; i < DIM; ++i) {
        if (vec_at(mass->inverse_mass, i) > 0)
            acceleration.at[i] += vec_at(view->step.gravity, i) * mass->gravity_scale;
    }
    return to_twist(acceleration.at);
}

// With E = added_mass + h damping + h^2 stiffness and W = M^-1, which includes the axis locks, the force adds
// to the acceleration a the x of (1 + W E) x = W (force - h stiffness v - E a).
static twist_t added_acceleration(const body_sample_t *sample, const external_force_t *sum) {
    const float h = sample->sub_step;
    const slot_mass_t *mass = &sample->mass;
    const spatial_t acceleration = from_twist(sample->acceleration);
    const spatial_t velocity = from_twist(sample->velocity);
    spatial_t force = from_twist(sum->force);
    float system[DOFS][DOFS + 1];
    float diagonal[DOFS]; // of W, with which a slot_mass_t starts
    memcpy(diagonal, mass, sizeof diagonal);
    for (int j = 0; j < DOFS; ++j) {
        spatial_t column;
        for (int i = 0; i < DOFS; ++i) {
            column.at[i] = sum->added_mass[j][i] + h * (sum->damping[j][i] + h * sum->stiffness[j][i]);
            force.at[i] -= h * sum->stiffness[j][i] * velocity.at[j] + column.at[i] * acceleration.at[j];
        }
        // A locked axis has x = 0, so its column is left out, or pivoting would mix rounding into its row.
        column = diagonal[j] > 0 ? apply_inverse_mass(mass, to_twist(column.at)) : (spatial_t){0};
        for (int i = 0; i < DOFS; ++i)
            system[i][j] = column.at[i] + (i == j ? 1.0F : 0.0F);
    }
    force = apply_inverse_mass(mass, to_twist(force.at));
    for (int i = 0; i < DOFS; ++i)
        system[i][DOFS] = force.at[i];
    const spatial_t added = solve_system(system);
    return to_twist(added.at);
}

// ---- A few bodies at a time, so that a generator can work across lanes

typedef struct chunk {
    const uint64_t *keys; // its requests
    uint32_t key_count, body_count;
    uint32_t slots[CHUNK];
    body_sample_t samples[CHUNK];
    external_force_t forces[CHUNK];
} chunk_t;

static body_sample_t sample_body(const group_view_t *view, uint32_t slot) {
    const uint32_t body = view->bodies[slot - FIRST_SLOT];
    const body_transform_t *transform = &view->world.transforms[body];
    const rot_t delta_rotation = view->rotations[slot].rotation;
    body_sample_t sample = {.center = {point_add(transform->center, view->translations[slot].linear),
                                       rot_mul(delta_rotation, transform->rotation)},
                            .velocity = view->velocities[slot],
                            .acceleration = free_acceleration(view, &view->masses[slot], body),
                            .mass = view->masses[slot],
                            .body = body,
                            .sub_step = view->step.h};
    // A boomerang rotates by a radian in a step, so its inertia has to rotate with it.
    if (view->world.masses[body].gyroscopic > 0)
        sample.mass.inverse_inertia = inertia_rotate(delta_rotation, sample.mass.inverse_inertia);
    return sample;
}

static bool starts_body(const uint64_t *keys, uint32_t i) {
    return i == 0 || key_high(keys[i]) != key_high(keys[i - 1]);
}

static void fill_chunk(chunk_t *chunk, const group_view_t *view, uint32_t first_body, uint32_t keys_left) {
    chunk->body_count = 0;
    for (chunk->key_count = 0; chunk->key_count < keys_left; ++chunk->key_count) {
        if (!starts_body(chunk->keys, chunk->key_count)) continue;
        if (chunk->body_count == CHUNK) break;
        const uint32_t slot = FIRST_SLOT + key_high(chunk->keys[chunk->key_count]) - first_body;
        ASSERT(slot - FIRST_SLOT < view->dynamic_count);
        chunk->slots[chunk->body_count] = slot;
        chunk->samples[chunk->body_count++] = sample_body(view, slot);
    }
    memset(chunk->forces, 0, chunk->body_count * sizeof *chunk->forces);
}

static void call_generator(const external_forces_t *forces, chunk_t *chunk, uint32_t generator, float time) {
    const force_generator_t *called = &forces->generators[generator];
    force_query_t queries[CHUNK];
    uint32_t count = 0;
    uint32_t body = 0;
    for (uint32_t i = 0; i < chunk->key_count; ++i) {
        const force_request_t *request = &forces->requests.data[key_low(chunk->keys[i])];
        if (i && starts_body(chunk->keys, i)) ++body;
        if (request->generator == generator)
            queries[count++] = (force_query_t){&chunk->samples[body], &chunk->forces[body], request->item};
        if (count == CHUNK || (count && i + 1 == chunk->key_count)) {
            called->evaluate(called->context, queries, count, time);
            count = 0;
        }
    }
}

void external_forces_evaluate(const external_forces_t *forces, const group_view_t *view,
                              const plan_group_t *group, uint32_t begin, uint32_t end, float time) {
    ASSERT(view->accelerations && view->rotations && begin <= end);
    memset(&view->accelerations[FIRST_SLOT + begin], 0, (end - begin) * sizeof *view->accelerations);
    const uint32_t last = external_forces_from(forces, group->first_body + end);
    chunk_t chunk;
    for (uint32_t next = external_forces_from(forces, group->first_body + begin); next < last;
         next += chunk.key_count) {
        chunk.keys = &forces->order.data[next];
        fill_chunk(&chunk, view, group->first_body, last - next);
        for (uint32_t generator = 0; generator < forces->generator_count; ++generator)
            call_generator(forces, &chunk, generator, time);
        for (uint32_t i = 0; i < chunk.body_count; ++i) {
            view->accelerations[chunk.slots[i]] = added_acceleration(&chunk.samples[i], &chunk.forces[i]);
        }
    }
}
