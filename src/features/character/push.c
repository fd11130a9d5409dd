// What a character and dynamic bodies do to each other.
//
// To the solver a kinematic body has no end of mass. So the character's body is given a velocity with which
// it runs into nothing, and yields to a blow just as its mass would. It pushes with rows, whose force is
// limited.
#include "features/character/character.h"

#include "step/solve.h"
#include "world/events.h"
#include "world/mass.h"
#include "world/motion.h"
#include "world/pairs.h"
#include "world/wake.h"

enum { MAX_NEIGHBOURS = 16 };

// No body gets more than its mass times this, which would press it through its soft contacts. In m/s^2.
#define MOST_ACCELERATION 400.0F

#define SOFTEST_BLOW 0.05F // m/s; what merely leans on it is slower

// A row with so slow a spring is a plain damper. In Hz.
#define DAMPER_FREQUENCY 1e-3F

typedef struct neighbour {
    uint32_t body, end; // its end of the pair
    vec_t arm;          // from that body's centre
    vec_t normal;       // towards the character
    float gap;
} neighbour_t;

static float speed_along(const world_t *world, uint32_t body, vec_t arm, vec_t axis) {
    const twist_t *velocity = &world->bodies.dynamics.data[body].velocity;
    return vec_dot(vec_add(velocity->linear, angular_cross(velocity->angular, arm)), axis);
}

// The inverse of the mass that a push there feels.
static float mobility(const world_t *world, uint32_t body, vec_t arm, vec_t axis) {
    const twist_t change = body_respond(world, body, (twist_t){axis, vec_cross(arm, axis)});
    return vec_dot(vec_add(change.linear, angular_cross(change.angular, arm)), axis);
}

static float most_force(const world_t *world, uint32_t body) {
    return MOST_ACCELERATION * world->bodies.infos.data[body].mass;
}

static neighbour_t neighbour_at(const world_t *world, uint32_t end) {
    const link_t *link = &world->pairs.graph.links.data[end / 2];
    const contact_t *contact = contact_of(world, end / 2);
    const pose_t base = {world->bodies.transforms.data[link->body[1]].center,
                         world->bodies.transforms.data[link->body[0]].rotation};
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
        if (count < MAX_NEIGHBOURS && world->pairs.graph.links.data[end / 2].kind != KIND_NONE)
            neighbours[count++] = neighbour_at(world, end);
    }
    return count;
}

// ---- Blows

// Takes away its own motion towards a neighbour, but not what both have from the ground.
static vec_t hold_back(const world_t *world, const character_t *character, const neighbour_t *neighbour,
                       vec_t velocity) {
    const vec_t normal = neighbour->normal;
    const float theirs = speed_along(world, neighbour->body, neighbour->arm, normal);
    const float least =
        clamp_float(vec_dot(character->carry, normal), min_float(theirs, 0), max_float(theirs, 0));
    return vec_add_scaled(velocity, normal, max_float(least - vec_dot(velocity, normal), 0));
}

// Its change of velocity in a collision with no bounce. The ground takes any part that is downwards. The
// solver slows the neighbour if the two still meet in this step, and otherwise that is done here.
static vec_t take_blow(world_t *world, character_t *character, const neighbour_t *neighbour, vec_t velocity,
                       float time_step) {
    const uint32_t body = neighbour->body;
    const vec_t normal = neighbour->normal;
    const vec_t up = character_up(world, character);
    const float closing = speed_along(world, body, neighbour->arm, normal) - vec_dot(velocity, normal);
    const float excess = closing - max_float(neighbour->gap, 0) / time_step;
    const vec_t way = character->is_grounded && vec_dot(normal, up) < 0 ? vec_level(normal, up) : normal;
    const float give = vec_dot(way, normal);
    const float shared = character->def.mass * mobility(world, body, neighbour->arm, normal) + give;
    if (excess <= 0 || closing < SOFTEST_BLOW || shared < 1e-3F) return vec_splat(0);
    const float change = closing / shared;
    if (change * give > excess && body_takes_pushes(world, body)) {
        const vec_t impulse = vec_scale(normal, -character->def.mass * change);
        body_push(world, body,
                  body_respond(world, body, (twist_t){impulse, vec_cross(neighbour->arm, impulse)}),
                  ED_IMPULSE);
    }
    character_note_hit(
        character,
        &(edn_character_hit){.collider = pair_collider(world, neighbour->end),
                             .point = point_add(world->bodies.transforms.data[body].center, neighbour->arm),
                             .normal = normal,
                             .speed = closing});
    return vec_scale(way, change);
}

static void yield_to_neighbours(world_t *world, character_t *character, const neighbour_t *neighbours,
                                uint32_t count, float time_step) {
    vec_t velocity = character->shown;
    for (uint32_t i = 0; i < 2 * count; ++i)
        velocity = hold_back(world, character, &neighbours[i % count], velocity);
    for (uint32_t i = 0; i < count; ++i) {
        const vec_t change = take_blow(world, character, &neighbours[i], velocity, time_step);
        velocity = vec_add(velocity, change);
        if (!character->is_grounded || neighbours[i].body != character_ground(world, character))
            character->own = vec_add(character->own, change);
    }
    world->bodies.dynamics.data[character->body].velocity.linear = character->shown = velocity;
}

// ---- Pushing

// Level, and zero if it is not walking into the neighbour.
static vec_t push_axis(const world_t *world, const character_t *character, const neighbour_t *neighbour) {
    const vec_t up = character_up(world, character);
    const bool is_weightless = character_gravity(world, character) == 0;
    const vec_t axis = vec_neg(is_weightless ? neighbour->normal : vec_level(neighbour->normal, up));
    const bool pushes = vec_dot(axis, character->wish) > 0 && body_takes_pushes(world, neighbour->body) &&
                        (is_weightless || fabsf(vec_dot(neighbour->normal, up)) < character->least_up) &&
                        !(character->is_grounded && neighbour->body == character_ground(world, character));
    return pushes ? vec_normalize_or(axis, vec_splat(0)) : vec_splat(0);
}

// A motor that keeps the neighbour just ahead. It acts at the height of the centre of mass, so a crate slides
// and does not topple.
static bool push(world_t *world, const character_t *character, const neighbour_t *neighbour, vec_t axis,
                 float force, float time_step) {
    const float own =
        min_float(vec_dot(character->wish, axis),
                  max_float(vec_dot(character->own, axis), 0) + character->def.acceleration * time_step / 2);
    const float ahead = max_float(neighbour->gap - character->skin, 0);
    const row_t row = {.axis = axis,
                       .angular_b =
                           vec_cross(vec_level(neighbour->arm, character_up(world, character)), axis),
                       .speed = own + vec_dot(character->carry, axis) - ahead / (2 * time_step),
                       .max_force = min_float(force, most_force(world, neighbour->body))};
    return solve_add_row(world, WORLD_BODY, neighbour->body, &row) != NO_INDEX;
}

static bool push_neighbours(world_t *world, const character_t *character, const neighbour_t *neighbours,
                            uint32_t count, float time_step) {
    vec_t axes[MAX_NEIGHBOURS];
    float shares = 0;
    for (uint32_t i = 0; i < count; ++i) {
        axes[i] = push_axis(world, character, &neighbours[i]);
        if (vec_length_sq(axes[i]) > 0) ++shares;
    }
    for (uint32_t i = 0; i < count && character->def.push_force > 0; ++i) {
        if (vec_length_sq(axes[i]) > 0 &&
            !push(world, character, &neighbours[i], axes[i], character->def.push_force / shares, time_step))
            return false;
    }
    return true;
}

// ---- Weight

// Its mass m resists a change of the ground's upward speed with m dv / dt: a damper of m / dt towards the
// speed that the step starts with. Without that, its weight would hurl a light plank down.
static bool add_inertia(world_t *world, const character_t *character, uint32_t ground, vec_t arm, float stamp,
                        float time_step) {
    const vec_t up = character_up(world, character);
    const float give = mobility(world, ground, arm, up);
    const row_t row = {.axis = up,
                       .angular_b = vec_cross(arm, up),
                       .speed = speed_along(world, ground, arm, up) - stamp * give,
                       .frequency = DAMPER_FREQUENCY,
                       .damping_ratio = character->def.mass * give / (4 * PI * DAMPER_FREQUENCY * time_step),
                       .min_force = -most_force(world, ground),
                       .max_force = most_force(world, ground)};
    return solve_add_row(world, WORLD_BODY, ground, &row) != NO_INDEX;
}

// The weight is a force that does not wake the ground. A row would, so the inertia is left out once the
// ground is still. It is left out afloat too, where the water that moves with the body has far more.
static bool weigh(const characters_t *characters, const character_t *character, float time_step) {
    world_t *world = characters->world;
    const uint32_t ground = character_ground(world, character);
    if (ground == NO_INDEX || !body_takes_pushes(world, ground) ||
        (!character->is_grounded && character->stamp == 0))
        return true;
    const vec_t up = character_up(world, character);
    const vec_t arm = point_sub(character->ground.point, world->bodies.transforms.data[ground].center);
    const float mass = character->def.mass;
    const float most = most_force(world, ground);
    const float weight = character->is_grounded && !character->is_swimming
                             ? clamp_float(mass * character_gravity(world, character), 0, most)
                             : 0;
    const float stamp =
        min_float(character->stamp / (1 + mass * mobility(world, ground, arm, up)), most * time_step);
    if (stamp > 0) body_wake(world, ground);
    if (!body_is_awake(world, ground)) return true;
    const vec_t force = vec_scale(up, -weight - stamp / time_step);
    world->bodies.dynamics.data[ground].force =
        body_pushed(world, ground, (twist_t){force, vec_cross(arm, force)}, ED_FORCE);
    return weight == 0 || world->bodies.statuses.data[ground].sleep_time > 0 ||
           buoyancy_immersion(characters->buoyancy, world, ground).water.id ||
           add_inertia(world, character, ground, arm, stamp, time_step);
}

bool character_meet_bodies(const characters_t *characters, character_t *character, float time_step) {
    world_t *world = characters->world;
    neighbour_t neighbours[MAX_NEIGHBOURS];
    const uint32_t count = list_neighbours(world, character->body, neighbours);
    yield_to_neighbours(world, character, neighbours, count, time_step);
    return push_neighbours(world, character, neighbours, count, time_step) &&
           weigh(characters, character, time_step);
}
