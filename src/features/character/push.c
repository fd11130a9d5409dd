// Two-way interaction between a character and dynamic bodies: impacts, pushing and weight.
//
// To the solver a kinematic body has infinite mass. So the character's body is given a velocity with which it
// runs into nothing, and which yields to an impact as the character's mass would. The character pushes with
// constraint rows, whose force is limited.
#include "features/character/push.h"

#include "step/solve.h"
#include "world/events.h"
#include "world/mass.h"
#include "world/motion.h"
#include "world/pairs.h"
#include "world/wake.h"

enum { MAX_NEIGHBOURS = 16 };

// In m/s^2. No body gets a force above its mass times this, which would press it through its soft contacts.
#define MAX_PUSH_ACCELERATION 400.0F

#define MIN_IMPACT_SPEED 0.05F // m/s; a body that merely leans on a character is slower

// In Hz. A soft constraint with so slow a spring is a plain damper.
#define DAMPER_FREQUENCY 1e-3F

// A dynamic body that has a contact with the character's capsule.
typedef struct neighbour {
    uint32_t body, end; // the body's end of the pair
    vec_t arm;          // from the body's centre of mass to the nearest contact point
    vec_t normal;       // towards the character
    float gap;
} neighbour_t;

static float speed_along(const world_t *world, uint32_t body, vec_t arm, vec_t axis) {
    const twist_t *velocity = &world->bodies.dynamics.data[body].velocity;
    return vec_dot(vec_add(velocity->linear, angular_cross(velocity->angular, arm)), axis);
}

// Returns the inverse effective mass J M^-1 J^T, with J = (axis, arm x axis).
static float inverse_mass_along(const world_t *world, uint32_t body, vec_t arm, vec_t axis) {
    const twist_t change = body_impulse_response(world, body, (twist_t){axis, vec_cross(arm, axis)});
    return vec_dot(vec_add(change.linear, angular_cross(change.angular, arm)), axis);
}

static float max_force_on(const world_t *world, uint32_t body) {
    return MAX_PUSH_ACCELERATION * world->bodies.infos.data[body].mass;
}

static neighbour_t neighbour_at(const world_t *world, uint32_t end) {
    const graph_edge_t *edge = &world->pairs.graph.edges.data[end / 2];
    const contact_t *contact = contact_of(world, end / 2);
    const pose_t base = {world->bodies.transforms.data[edge->body[1]].center,
                         world->bodies.transforms.data[edge->body[0]].rotation};
    const vec_t normal = rot_apply(base.rotation, contact->surface.normal);
    const contact_point_t *nearest = contact->points;
    for (uint32_t i = 1; i < contact->point_count; ++i) {
        if (contact->points[i].separation < nearest->separation) nearest = &contact->points[i];
    }
    const uint32_t body = graph_other_body(&world->pairs.graph, end);
    return (neighbour_t){
        body, end ^ 1U,
        point_sub(pose_apply(base, nearest->anchor), world->bodies.transforms.data[body].center),
        end % 2 ? normal : vec_neg(normal), nearest->separation};
}

static uint32_t list_neighbours(const world_t *world, uint32_t body, neighbour_t *neighbours) {
    uint32_t count = 0;
    FOR_EACH_END(end, &world->pairs.graph, body) {
        if (count < MAX_NEIGHBOURS && world->pairs.graph.edges.data[end / 2].kind != KIND_NONE)
            neighbours[count++] = neighbour_at(world, end);
    }
    return count;
}

// ---- Impacts

// Removes from `velocity` the character's own motion towards a neighbour, but not what both have from the
// ground.
static vec_t clip_approach(const world_t *world, const character_t *character, const neighbour_t *neighbour,
                           vec_t velocity) {
    const vec_t normal = neighbour->normal;
    const float other_speed = speed_along(world, neighbour->body, neighbour->arm, normal);
    const float min_speed = clamp_float(vec_dot(character->ground_velocity, normal),
                                        min_float(other_speed, 0), max_float(other_speed, 0));
    return vec_add_scaled(velocity, normal, max_float(min_speed - vec_dot(velocity, normal), 0));
}

// Returns the character's change of velocity in an inelastic collision with a neighbour. The ground absorbs
// any downward part. The solver slows the neighbour if the two still meet in this step, and otherwise that is
// done here.
static vec_t resolve_impact(world_t *world, character_t *character, const neighbour_t *neighbour,
                            vec_t velocity, float time_step) {
    const uint32_t body = neighbour->body;
    const vec_t normal = neighbour->normal;
    const vec_t up = character_up(world, character);
    const float closing = speed_along(world, body, neighbour->arm, normal) - vec_dot(velocity, normal);
    const float excess = closing - max_float(neighbour->gap, 0) / time_step;
    const vec_t direction =
        character->is_grounded && vec_dot(normal, up) < 0 ? vec_horizontal(normal, up) : normal;
    const float response = vec_dot(direction, normal);
    const float shared =
        character->def.mass * inverse_mass_along(world, body, neighbour->arm, normal) + response;
    if (excess <= 0 || closing < MIN_IMPACT_SPEED || shared < 1e-3F) return vec_splat(0);
    const float change = closing / shared;
    if (change * response > excess && body_takes_pushes(world, body)) {
        const vec_t impulse = vec_scale(normal, -character->def.mass * change);
        body_push(world, body,
                  body_impulse_response(world, body, (twist_t){impulse, vec_cross(neighbour->arm, impulse)}),
                  ED_IMPULSE);
    }
    character_note_hit(
        character,
        &(edn_character_hit){.collider = pair_collider(world, neighbour->end),
                             .point = point_add(world->bodies.transforms.data[body].center, neighbour->arm),
                             .normal = normal,
                             .speed = closing});
    return vec_scale(direction, change);
}

static void yield_to_neighbours(world_t *world, character_t *character, const neighbour_t *neighbours,
                                uint32_t count, float time_step) {
    vec_t velocity = character->last_body_velocity;
    for (uint32_t i = 0; i < 2 * count; ++i)
        velocity = clip_approach(world, character, &neighbours[i % count], velocity);
    for (uint32_t i = 0; i < count; ++i) {
        const vec_t change = resolve_impact(world, character, &neighbours[i], velocity, time_step);
        velocity = vec_add(velocity, change);
        if (!character->is_grounded || neighbours[i].body != character_ground(world, character))
            character->relative_velocity = vec_add(character->relative_velocity, change);
    }
    world->bodies.dynamics.data[character->body].velocity.linear = character->last_body_velocity = velocity;
}

// ---- Pushing

// Returns the direction of the push on a neighbour, which under gravity is horizontal. It is zero unless the
// character is walking into the neighbour.
static vec_t push_axis(const world_t *world, const character_t *character, const neighbour_t *neighbour) {
    const vec_t up = character_up(world, character);
    const bool is_weightless = character_gravity(world, character) == 0;
    const vec_t axis = vec_neg(is_weightless ? neighbour->normal : vec_horizontal(neighbour->normal, up));
    const bool pushes =
        vec_dot(axis, character->desired_velocity) > 0 && body_takes_pushes(world, neighbour->body) &&
        (is_weightless || fabsf(vec_dot(neighbour->normal, up)) < character->min_ground_cosine) &&
        !(character->is_grounded && neighbour->body == character_ground(world, character));
    return pushes ? vec_normalize_or(axis, vec_splat(0)) : vec_splat(0);
}

// Adds a motor row that keeps the neighbour just ahead: Cdot = axis . v - speed, with J = (axis, arm x axis).
// The arm is made horizontal, so the push acts at the height of the centre of mass, and a crate slides
// without toppling.
static bool add_push_row(world_t *world, const character_t *character, const neighbour_t *neighbour,
                         vec_t axis, float force, float time_step) {
    const float speed = min_float(vec_dot(character->desired_velocity, axis),
                                  max_float(vec_dot(character->relative_velocity, axis), 0) +
                                      character->def.acceleration * time_step / 2);
    const float ahead = max_float(neighbour->gap - character->skin, 0);
    const row_t row = {.axis = axis,
                       .angular_b =
                           vec_cross(vec_horizontal(neighbour->arm, character_up(world, character)), axis),
                       .speed = speed + vec_dot(character->ground_velocity, axis) - ahead / (2 * time_step),
                       .max_force = min_float(force, max_force_on(world, neighbour->body))};
    return solve_add_row(world, WORLD_BODY, neighbour->body, &row) != NO_INDEX;
}

static bool push_neighbours(world_t *world, const character_t *character, const neighbour_t *neighbours,
                            uint32_t count, float time_step) {
    vec_t axes[MAX_NEIGHBOURS];
    ASSERT(count <= MAX_NEIGHBOURS);
    float push_count = 0;
    for (uint32_t i = 0; i < count; ++i) {
        axes[i] = push_axis(world, character, &neighbours[i]);
        if (vec_length_sq(axes[i]) > 0) ++push_count;
    }
    for (uint32_t i = 0; i < count && character->def.push_force > 0; ++i) {
        if (vec_length_sq(axes[i]) > 0 && !add_push_row(world, character, &neighbours[i], axes[i],
                                                        character->def.push_force / push_count, time_step))
            return false;
    }
    return true;
}

// ---- Weight

// Adds the character's inertia to its ground. The mass m resists a change of the ground's upward speed with m
// dv / dt, which is a damper of m / dt towards the speed that the step starts with. Without it, the weight
// would hurl a light plank down.
static bool add_inertia(world_t *world, const character_t *character, uint32_t ground, vec_t arm,
                        float impulse, float time_step) {
    const vec_t up = character_up(world, character);
    const float inverse_mass = inverse_mass_along(world, ground, arm, up);
    const row_t row = {.axis = up,
                       .angular_b = vec_cross(arm, up),
                       .speed = speed_along(world, ground, arm, up) - impulse * inverse_mass,
                       .frequency = DAMPER_FREQUENCY,
                       .damping_ratio =
                           character->def.mass * inverse_mass / (4 * PI * DAMPER_FREQUENCY * time_step),
                       .min_force = -max_force_on(world, ground),
                       .max_force = max_force_on(world, ground)};
    return solve_add_row(world, WORLD_BODY, ground, &row) != NO_INDEX;
}

// Applies the character's weight, and the impulse of a landing or a jump, to dynamic ground. The weight is a
// force, which does not wake the ground. A row would, so the inertia is left out once the ground is still. It
// is also left out on a floating body, whose added mass is far greater.
static bool apply_weight(const characters_t *characters, const character_t *character, float time_step) {
    world_t *world = characters->world;
    const uint32_t ground = character_ground(world, character);
    if (ground == NO_INDEX || !body_takes_pushes(world, ground) ||
        (!character->is_grounded && character->ground_impulse == 0))
        return true;
    const vec_t up = character_up(world, character);
    const vec_t arm = point_sub(character->ground.point, world->bodies.transforms.data[ground].center);
    const float mass = character->def.mass;
    const float max_force = max_force_on(world, ground);
    const float weight = character->is_grounded && !character->is_swimming
                             ? clamp_float(mass * character_gravity(world, character), 0, max_force)
                             : 0;
    const float impulse =
        min_float(character->ground_impulse / (1 + mass * inverse_mass_along(world, ground, arm, up)),
                  max_force * time_step);
    if (impulse > 0) body_wake(world, ground);
    if (!body_is_awake(world, ground)) return true;
    const vec_t force = vec_scale(up, -weight - impulse / time_step);
    world->bodies.dynamics.data[ground].force =
        body_pushed(world, ground, (twist_t){force, vec_cross(arm, force)}, ED_FORCE);
    return weight == 0 || world->bodies.statuses.data[ground].sleep_time > 0 ||
           buoyancy_immersion(characters->buoyancy, world, ground).water.id ||
           add_inertia(world, character, ground, arm, impulse, time_step);
}

bool character_push_bodies(const characters_t *characters, character_t *character, float time_step) {
    world_t *world = characters->world;
    neighbour_t neighbours[MAX_NEIGHBOURS];
    const uint32_t count = list_neighbours(world, character->body, neighbours);
    yield_to_neighbours(world, character, neighbours, count, time_step);
    return push_neighbours(world, character, neighbours, count, time_step) &&
           apply_weight(characters, character, time_step);
}
