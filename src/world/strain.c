#include "world/strain.h"

#include "world/contact_pool.h"

#include <string.h>

#define LEAST_STRESS 0.4F // in weights; less counts as none
#define MOST_STRESS 1e12F
#define HEADROOM 1.15F    // a stress is kept as this much more than was measured
#define FADING_RATE 6.0F  // per second, once it is less than half of that

#define MOST_LEVERAGE 3.0F // times all the weight and inertial force of its island
#define LIKE_MASSES 8.0F

// A sum of shares: each of a body's like neighbours adds a half, and scenery or a far heavier one adds 1.
#define SEVERAL_LOADS 3.6F
#define MANY_LOADS 10.0F

// In rad/s, for each factor. A sub-step that bends a path by an angle a takes a^2 / 2 of the speed, and one that
// turns a top far puts its torque on the wrong axis.
#define BEND_RATE 7.0F
#define SPIN_RATE 7.0F
#define MOST_HASTE 16.0F

#define LEAST_EXPECTED_RATIO 4.0F
#define BLOW_TIME 0.04F // s, over which a heavy body is expected to stop

// ---- Haste

// A blow takes speed as it turns a path, and a smooth bend does not.
static float bend_rate(const world_t *world, uint32_t body, float time_step) {
    const vec_t before = world->scratch.travels.data[body].first_velocity.linear;
    const vec_t now = world->bodies.dynamics.data[body].velocity.linear;
    const float speed_sq = vec_length_sq(before);
    if (speed_sq < LEAST_HASTY_SPEED * LEAST_HASTY_SPEED) return 0;
    const float bend_sq = vec_length_sq(vec_sub(now, before)) / speed_sq;
    return fabsf(vec_length_sq(now) / speed_sq - 1) < bend_sq / 2 ? sqrtf(bend_sq) / time_step : 0;
}

static uint32_t find_haste(const world_t *world, uint32_t body, float time_step) {
    if (!world->bodies.colors.data[body] || world->joints.graph.lists.data[body].count) return 0;
    const angular_t spin = world->scratch.travels.data[body].shift.angular;
    const bool is_top = ANGULAR_DIM > 1 && angular_length(spin) > LEAST_HASTY_SPIN * time_step &&
                        world->bodies.responses.data[body].gyroscopic > 0;
    const float factor = max_float(bend_rate(world, body, time_step) / BEND_RATE,
                                   is_top ? angular_length(spin) / (time_step * SPIN_RATE) : 0);
    return factor > 1 ? (uint32_t)min_float(factor + 1, MOST_HASTE) : 0;
}

void strain_update_haste(world_t *world, uint32_t body, float time_step) {
    strain_t *strain = &world->bodies.watches.data[body].strain;
    const uint32_t haste = max_u32(find_haste(world, body, time_step), max_u32(strain->haste, 1) - 1);
    if (haste == strain->haste) return;
    strain->haste = (uint8_t)haste;
    atomic_store_explicit(&world->scratch.strains_have_changed, true, memory_order_relaxed);
}

// ---- Stress

static void sum_island_loads(world_t *world, float time_step) {
    step_scratch_t *scratch = &world->scratch;
    const islands_t *islands = &world->solver.plan.islands;
    memset(scratch->island_loads.data, 0, islands->list.count * sizeof(island_load_t));
    for (uint32_t i = 0; i < scratch->awake_bodies.count; ++i) {
        if (islands->of_body.data[i] == NO_INDEX) continue;
        const uint32_t body = scratch->awake_bodies.data[i];
        const float mass = world->bodies.infos.data[body].mass;
        const float acceleration = vec_length(vec_sub(world->bodies.dynamics.data[body].velocity.linear,
                                                      scratch->travels.data[body].first_velocity.linear)) / time_step;
        island_load_t *load = &scratch->island_loads.data[islands->of_body.data[i]];
        load->mass += mass;
        load->force += mass * acceleration;
        load->moment += mass * acceleration * acceleration;
    }
}

// More effort would only stiffen a body that is wedged, whose force no weight or blow in its island accounts
// for. And a blow among bodies of like mass does no harm, so only the part of it that is weight counts.
static float useful_stress(const world_t *world, uint32_t body, const island_load_t *load, float gravity) {
    const float measured = world->scratch.travels.data[body].stress;
    if (world->joints.graph.lists.data[body].count) return measured;
    const float most = MOST_LEVERAGE * (load->mass * gravity + load->force) / world->bodies.infos.data[body].mass;
    const float stress = measured > most ? most : measured;
    const float blow = gravity + load->moment / max_float(load->force, TINY);
    return stress < LIKE_MASSES * blow ? stress * (gravity / blow) : stress;
}

static uint8_t count_loads(float crowding) {
    return crowding >= MANY_LOADS ? LOADS_MANY : crowding >= SEVERAL_LOADS ? LOADS_SEVERAL : crowding > 0 ? LOADS_FEW : LOADS_NONE;
}

// `decay` is what the time since the last measurement leaves of a stress that has gone.
static bool take_in(strain_t *strain, float stress, float crowding, float least, float decay) {
    const strain_t old = *strain;
    stress = stress > least ? min_float(stress, MOST_STRESS) : 0;
    if (stress > strain->stress) {
        strain->stress = HEADROOM * stress;
    } else if (2 * stress < strain->stress) {
        strain->stress = decay * strain->stress > least ? decay * strain->stress : 0;
        strain->loads = strain->stress > 0 ? strain->loads : LOADS_NONE;
    }
    if (stress > 0) strain->loads = (uint8_t)max_u32(strain->loads, count_loads(crowding));
    return strain->stress != old.stress || strain->loads != old.loads;
}

void strains_measure(world_t *world, float time_step) {
    step_scratch_t *scratch = &world->scratch;
    const float least = LEAST_STRESS * strain_gravity(world);
    const float gravity = max_float(vec_length(world->settings.gravity), strain_gravity(world));
    const float decay = 1 / (1 + FADING_RATE * STRAIN_PERIOD * time_step);
    bool has_changed = false;
    if (scratch->constraints.count) sum_island_loads(world, time_step);
    for (uint32_t i = 0; i < scratch->awake_bodies.count; ++i) {
        const uint32_t island = world->solver.plan.islands.of_body.data[i];
        if (island == NO_INDEX) continue;
        const uint32_t body = scratch->awake_bodies.data[i];
        const body_travel_t *travel = &scratch->travels.data[body];
        const float stress = travel->stress > least ? useful_stress(world, body, &scratch->island_loads.data[island], gravity) : 0;
        has_changed |= take_in(&world->bodies.watches.data[body].strain, stress, travel->crowding, least, decay);
    }
    if (has_changed) atomic_store_explicit(&scratch->strains_have_changed, true, memory_order_relaxed);
}

// The lighter body feels it only if something is behind it.
void strain_expect(world_t *world, uint32_t pair) {
    const uint32_t *bodies = world->pairs.graph.links.data[pair].body;
    const float ratio = world->bodies.infos.data[bodies[0]].mass / world->bodies.infos.data[bodies[1]].mass;
    const uint32_t lighter = bodies[ratio > 1];
    const float excess = ratio > 1 ? ratio : 1 / ratio;
    if (!(excess >= LEAST_EXPECTED_RATIO) ||
        (world->pairs.graph.lists.data[lighter].count < 2 && !world->joints.graph.lists.data[lighter].count))
        return;
    const body_dynamics_t *dynamics = world->bodies.dynamics.data;
    const vec_t normal = rot_apply(world->bodies.places.data[bodies[0]].rotation, contact_of(world, pair)->surface.normal);
    const vec_t towards = ratio > 1 ? normal : vec_neg(normal);
    const vec_t heavier_velocity = dynamics[bodies[ratio <= 1]].velocity.linear;
    const float closing = min_float(vec_dot(towards, heavier_velocity),
                                    vec_dot(towards, vec_sub(heavier_velocity, dynamics[lighter].velocity.linear)));
    const float stress = excess * (max_float(closing, 0) / BLOW_TIME + max_float(vec_dot(towards, world->settings.gravity), 0));
    strain_t *strain = &world->bodies.watches.data[lighter].strain;
    if (!(stress > strain->stress)) return;
    strain->stress = min_float(stress, MOST_STRESS);
    strain->loads = (uint8_t)max_u32(strain->loads, LOADS_FEW);
}
