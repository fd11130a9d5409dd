// A character's move through one step: its velocity, its strides, and the water.
#include "features/character/mover.h"

enum { MAX_STRIDES = 256 };

#define LONGEST_STRIDE 0.05F // s; its path over that is nearly straight, so a cast can look along it

#define WADING 0.75F       // of the depth at which it floats; a swimmer does not stop until then
#define RISING_SPEED 1.0F  // m/s, of a diver who lets go
#define FLOATING_RATE 4.0F // 1/s, at which it closes on the depth at which it floats

walker_t walker_make(const characters_t *characters, character_t *character, float time_step) {
    const world_t *world = characters->world;
    const float radius = character->def.radius;
    const point_t feet = character_feet(world, character);
    walker_t walker = {.world = world,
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
    walker.capsule.half.y = max_float(character_height(character, character->is_crouching) / 2 - radius, 0);
    return walker;
}

// ---- Velocity

// It loses its speed into walls and ceilings. Under gravity a steep slope counts as an upright wall, which
// neither lifts it nor brakes its fall. A loose body gives it no speed here: see character_push.c.
static void stop_at_blocks(walker_t *walker) {
    character_t *character = walker->character;
    const vec_t velocity = total_velocity(character);
    barrier_t barriers[MAX_TOUCHES];
    uint32_t count = 0;
    for (const walker_touch_t *block = walker->blocks; block < walker->blocks + walker->block_count;
         ++block) {
        if (walker_can_stand_on(walker, block->normal)) continue;
        walker_note_hit(walker, block);
        vec_t normal = block->normal;
        if (walker->gait == GAIT_WALKING || (walker->gait == GAIT_FALLING && vec_dot(normal, walker->up) > 0))
            normal = vec_normalize_or(vec_level(normal, walker->up), vec_splat(0));
        float speed = vec_dot(walker_touch_velocity(walker, block, block->point), normal);
        if (block->firmness == FIRM_LOOSE)
            speed = min_float(character_of(walker->characters, touch_body(walker, block))
                                  ? vec_dot(character->carry, normal)
                                  : speed,
                              max_float(vec_dot(character->carry, normal), 0));
        barriers[count++] = (barrier_t){normal, normal, vec_dot(velocity, normal) - speed};
    }
    barrier_push_t found;
    if (barriers_solve(barriers, count, 1e-5F * (1 + vec_length(velocity)), FLT_MAX, &found))
        character->own = vec_add(character->own, found.push);
}

static float float_depth(const character_t *character) {
    return character->def.swim_depth * character->def.height;
}

static vec_t wanted_velocity(const walker_t *walker) {
    const character_t *character = walker->character;
    const vec_t level = vec_level(character->wish, walker->up);
    if (walker->gait != GAIT_FREE) return level;
    const float rise = vec_dot(character->wish, walker->up);
    if (!character->is_swimming) return character->wish;
    const float to_surface = min_float(FLOATING_RATE, 0.5F / walker->time_step) *
                             (character->water_depth - float_depth(character));
    return vec_add_scaled(level, walker->up, min_float(rise != 0 ? rise : RISING_SPEED, to_surface));
}

typedef struct stride {
    vec_t translation, own;
} stride_t;

// Exact for any length of time: an even acceleration until it has the velocity that it wants, and a parabola.
static stride_t plan_stride(const walker_t *walker, float time) {
    const character_t *character = walker->character;
    const vec_t up = walker->up;
    const vec_t steered = walker->gait == GAIT_FREE ? character->own : vec_level(character->own, up);
    const vec_t wanted = wanted_velocity(walker);
    const bool has_grip =
        walker->gait == GAIT_WALKING || (walker->gait == GAIT_FREE && !character->is_swimming);
    const float acceleration = has_grip ? character->def.acceleration : character->def.air_acceleration;
    const float lack = vec_length(vec_sub(wanted, steered));
    const bool arrives = lack <= acceleration * time;
    const float ramp = !arrives ? time : lack > 0 ? lack / acceleration : 0;
    const vec_t last = arrives ? wanted : vec_lerp(steered, wanted, acceleration * time / lack);
    stride_t stride = {vec_add_scaled(vec_scale(last, time), vec_sub(steered, last), ramp / 2), last};
    if (!walker->is_carried) stride.translation = vec_add_scaled(stride.translation, character->carry, time);
    if (walker->gait == GAIT_FALLING) {
        const float rise = vec_dot(character->own, up);
        const float loss = character_gravity(walker->world, character) * time;
        stride.translation = vec_add_scaled(stride.translation, up, (rise - loss / 2) * time);
        stride.own = vec_add_scaled(stride.own, up, rise - loss);
    } else if (walker->gait == GAIT_WALKING) {
        stride.translation = character_along_ground(character, vec_level(stride.translation, up), up);
    }
    return stride;
}

// Takes as long a stride as is safe within `time`, and returns the time that it took.
static float take_stride(walker_t *walker, float time) {
    character_t *character = walker->character;
    float longest = STRIDE * character->def.radius;
    stride_t stride = plan_stride(walker, time);
    float length = vec_length(stride.translation);
    if (length > 4 * longest)
        longest = max_float(longest, length * walker_cast(walker, stride.translation, 0, NO_INDEX));
    while (length > longest) {
        time *= min_float(0.99F * longest / length, 0.9F);
        stride = plan_stride(walker, time);
        length = vec_length(stride.translation);
    }
    character->own = stride.own;
    // Another character's half of the room is at most as wide as this one's way so far.
    const float way = vec_length(point_sub(walker->feet, walker->start)) + length;
    walker->reach = 2 * character->skin + min_float(way, character->def.radius);
    const bool is_held = walker_settle(walker, stride.translation);
    stop_at_blocks(walker);
    if (walker->gait == GAIT_WALKING) {
        walker_keep_to_ground(walker);
    } else {
        walker_look_for_landing(walker, is_held);
    }
    character->drop_time = max_float(character->drop_time - time, 0);
    return time;
}

// ---- Water

// Returns the water's velocity at the depth at which it floats.
static vec_t sense_water(const walker_t *walker) {
    character_t *character = walker->character;
    const waters_t *waters = &walker->characters->buoyancy->waters;
    character->water = (edn_water){0};
    character->water_depth = 0;
    if (!waters->order.count) return vec_splat(0);
    const uint64_t layers =
        walker->world->shapes.proxies.data[handle_index(character->shape.id)].filter.collides_with;
    const point_t chest = point_add(walker->feet, vec_scale(walker->up, float_depth(character)));
    uint32_t water =
        waters_find(waters, point_add(walker->feet, vec_scale(walker->up, character->skin)), layers);
    if (water == NO_INDEX) water = waters_find(waters, chest, layers);
    if (water == NO_INDEX) return vec_splat(0);
    edn_water_sample sample;
    water_samples(waters, water, &chest, 1, &sample);
    character->water = water_handle(waters, walker->world, water);
    character->water_depth = (float)(sample.height - walker->feet.y);
    return sample.velocity;
}

static void enter_or_leave_water(const walker_t *walker) {
    character_t *character = walker->character;
    const vec_t flow = sense_water(walker);
    const float share = character->is_swimming && !character->is_grounded ? WADING : 1;
    if (vec_dot(character->own, walker->up) <= 0) character->is_leaping = false;
    character->is_swimming =
        !character->is_leaping && character->water_depth > share * float_depth(character);
    if (character->is_swimming && !character->is_grounded) change_carrier(character, flow);
}

void character_walk(const characters_t *characters, character_t *character, float time_step) {
    walker_t walker = walker_make(characters, character, time_step);
    const bool is_free = character->is_swimming || character_gravity(walker.world, character) == 0;
    walker.gait = is_free ? GAIT_FREE : character->is_grounded ? GAIT_WALKING : GAIT_FALLING;
    walker.is_carried = character->is_grounded;
    character->is_squeezed = false;
    float left = time_step;
    for (int i = 0; i < MAX_STRIDES && left > 0; ++i)
        left -= take_stride(&walker, min_float(left, LONGEST_STRIDE));
    if (is_free && !character->is_swimming && !character->is_grounded)
        change_carrier(character, vec_splat(0));
    enter_or_leave_water(&walker);
    character->position = walker.feet;
}
