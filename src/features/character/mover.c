// A character's move through one step: its velocity, its sub-steps, and swimming.
#include "features/character/mover.h"

enum { MAX_MOVE_SUBSTEPS = 256 };

// In seconds. The path over this time is nearly straight, so a cast can follow it.
#define MAX_MOVE_SUBSTEP_TIME 0.05F

#define WADING_DEPTH 0.75F // of the floating depth; swimming ends only in water shallower than this
#define RISING_SPEED 1.0F  // m/s, of a diver who stops steering
#define FLOATING_RATE 4.0F // 1/s, at which a swimmer approaches the floating depth

mover_t mover_make(const characters_t *characters, character_t *character, float time_step) {
    const world_t *world = characters->world;
    const float radius = character->def.radius;
    const point_t feet = character_feet(world, character);
    mover_t mover = {.world = world,
                     .characters = characters,
                     .character = character,
                     .time_step = time_step,
                     .capsule = {.type = ED_GEOMETRY_CAPSULE, .radius = radius - character->skin},
                     .rotation = world->bodies.transforms.data[character->body].rotation,
                     .up = character_up(world, character),
                     .slop = character->skin / 100,
                     .start = feet,
                     .from = feet,
                     .feet = feet};
    mover.capsule.half.y = max_float(character_height(character, character->is_crouching) / 2 - radius, 0);
    return mover;
}

// ---- Velocity

// Clips the velocity against walls and ceilings. Under gravity a steep slope counts as a vertical wall, which
// neither lifts the character nor brakes its fall. A movable body gives the character no speed here; push.c
// does that.
static void clip_velocity(mover_t *mover) {
    character_t *character = mover->character;
    const vec_t velocity = total_velocity(character);
    collision_plane_t planes[MAX_MOVER_CONTACTS];
    ASSERT(mover->blocker_count <= MAX_MOVER_CONTACTS);
    uint32_t count = 0;
    for (const mover_contact_t *blocker = mover->blockers; blocker < mover->blockers + mover->blocker_count;
         ++blocker) {
        if (mover_can_stand_on(mover, blocker->normal)) continue;
        mover_note_hit(mover, blocker);
        vec_t normal = blocker->normal;
        if (mover->mode == MOVE_WALKING || (mover->mode == MOVE_FALLING && vec_dot(normal, mover->up) > 0))
            normal = vec_normalize_or(vec_horizontal(normal, mover->up), vec_splat(0));
        float speed = vec_dot(mover_contact_velocity(mover, blocker, blocker->point), normal);
        if (blocker->priority == PRIORITY_MOVABLE)
            speed = min_float(character_of(mover->characters, mover_contact_body(mover, blocker))
                                  ? vec_dot(character->ground_velocity, normal)
                                  : speed,
                              max_float(vec_dot(character->ground_velocity, normal), 0));
        planes[count++] = (collision_plane_t){normal, normal, vec_dot(velocity, normal) - speed};
    }
    plane_solution_t solution;
    if (collision_planes_solve(planes, count, 1e-5F * (1 + vec_length(velocity)), FLT_MAX, &solution))
        character->relative_velocity = vec_add(character->relative_velocity, solution.push);
}

static float float_depth(const character_t *character) {
    return character->def.swim_depth * character->def.height;
}

static vec_t target_velocity(const mover_t *mover) {
    const character_t *character = mover->character;
    const vec_t horizontal = vec_horizontal(character->desired_velocity, mover->up);
    if (mover->mode != MOVE_FREE) return horizontal;
    const float rise = vec_dot(character->desired_velocity, mover->up);
    if (!character->is_swimming) return character->desired_velocity;
    const float to_surface =
        min_float(FLOATING_RATE, 0.5F / mover->time_step) * (character->water_depth - float_depth(character));
    return vec_add_scaled(horizontal, mover->up, min_float(rise != 0 ? rise : RISING_SPEED, to_surface));
}

typedef struct move_substep {
    vec_t translation;
    vec_t velocity; // at its end, relative to the ground
} move_substep_t;

// Integrates the motion over `time`, exactly for any length of it: a constant acceleration until the target
// velocity is reached, and a parabola under gravity.
static move_substep_t plan_substep(const mover_t *mover, float time) {
    const character_t *character = mover->character;
    const vec_t up = mover->up;
    const vec_t steered = mover->mode == MOVE_FREE ? character->relative_velocity
                                                   : vec_horizontal(character->relative_velocity, up);
    const vec_t target = target_velocity(mover);
    const bool has_grip =
        mover->mode == MOVE_WALKING || (mover->mode == MOVE_FREE && !character->is_swimming);
    const float acceleration = has_grip ? character->def.acceleration : character->def.air_acceleration;
    const float shortfall = vec_length(vec_sub(target, steered));
    const bool arrives = shortfall <= acceleration * time;
    const float ramp = !arrives ? time : shortfall > 0 ? shortfall / acceleration : 0;
    const vec_t last = arrives ? target : vec_lerp(steered, target, acceleration * time / shortfall);
    move_substep_t substep = {vec_add_scaled(vec_scale(last, time), vec_sub(steered, last), ramp / 2), last};
    if (!mover->is_carried)
        substep.translation = vec_add_scaled(substep.translation, character->ground_velocity, time);
    if (mover->mode == MOVE_FALLING) {
        const float rise = vec_dot(character->relative_velocity, up);
        const float loss = character_gravity(mover->world, character) * time;
        substep.translation = vec_add_scaled(substep.translation, up, (rise - loss / 2) * time);
        substep.velocity = vec_add_scaled(substep.velocity, up, rise - loss);
    } else if (mover->mode == MOVE_WALKING) {
        substep.translation = character_along_ground(character, vec_horizontal(substep.translation, up), up);
    }
    return substep;
}

// Takes the longest safe sub-step within `time`, and returns the time that it took.
static float take_substep(mover_t *mover, float time) {
    character_t *character = mover->character;
    float max_length = MOVE_SUBSTEP_LENGTH * character->def.radius;
    move_substep_t substep = plan_substep(mover, time);
    float length = vec_length(substep.translation);
    if (length > 4 * max_length)
        max_length = max_float(max_length, length * mover_cast(mover, substep.translation, 0, NO_INDEX));
    while (length > max_length) {
        time *= min_float(0.99F * max_length / length, 0.9F);
        substep = plan_substep(mover, time);
        length = vec_length(substep.translation);
    }
    character->relative_velocity = substep.velocity;
    // The plane shared with another character is half way to it, so the reach must grow with the distance
    // that this one has come.
    const float travelled = vec_length(point_sub(mover->feet, mover->start)) + length;
    mover->reach = 2 * character->skin + min_float(travelled, character->def.radius);
    const bool is_held = mover_slide(mover, substep.translation);
    clip_velocity(mover);
    if (mover->mode == MOVE_WALKING) {
        mover_stick_to_ground(mover);
    } else {
        mover_try_landing(mover, is_held);
    }
    character->drop_time = max_float(character->drop_time - time, 0);
    return time;
}

// ---- Water

// Finds the character's water and its depth there. Returns the water's velocity at the floating depth.
static vec_t sample_water(const mover_t *mover) {
    character_t *character = mover->character;
    const waters_t *waters = &mover->characters->buoyancy->waters;
    character->water = (edn_water){0};
    character->water_depth = 0;
    if (!waters->order.count) return vec_splat(0);
    const uint64_t layers =
        mover->world->shapes.proxies.data[handle_index(character->shape.id)].filter.collides_with;
    const point_t chest = point_add(mover->feet, vec_scale(mover->up, float_depth(character)));
    uint32_t water =
        waters_find(waters, point_add(mover->feet, vec_scale(mover->up, character->skin)), layers);
    if (water == NO_INDEX) water = waters_find(waters, chest, layers);
    if (water == NO_INDEX) return vec_splat(0);
    edn_water_sample sample;
    water_samples(waters, water, &chest, 1, &sample);
    character->water = water_handle(waters, mover->world, water);
    character->water_depth = (float)(sample.height - mover->feet.y);
    return sample.velocity;
}

static void enter_or_leave_water(const mover_t *mover) {
    character_t *character = mover->character;
    const vec_t flow = sample_water(mover);
    const float fraction = character->is_swimming && !character->is_grounded ? WADING_DEPTH : 1;
    if (vec_dot(character->relative_velocity, mover->up) <= 0) character->is_leaping = false;
    character->is_swimming =
        !character->is_leaping && character->water_depth > fraction * float_depth(character);
    if (character->is_swimming && !character->is_grounded) change_ground_velocity(character, flow);
}

void character_walk(const characters_t *characters, character_t *character, float time_step) {
    mover_t mover = mover_make(characters, character, time_step);
    const bool is_free = character->is_swimming || character_gravity(mover.world, character) == 0;
    mover.mode = is_free ? MOVE_FREE : character->is_grounded ? MOVE_WALKING : MOVE_FALLING;
    mover.is_carried = character->is_grounded;
    character->is_squeezed = false;
    float left = time_step;
    for (int i = 0; i < MAX_MOVE_SUBSTEPS && left > 0; ++i)
        left -= take_substep(&mover, min_float(left, MAX_MOVE_SUBSTEP_TIME));
    if (is_free && !character->is_swimming && !character->is_grounded)
        change_ground_velocity(character, vec_splat(0));
    enter_or_leave_water(&mover);
    character->position = mover.feet;
}
