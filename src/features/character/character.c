// The character controller's list of characters, the commands that they take, and their part in a step.
#include "features/character/character.h"

#include "features/character/mover.h"
#include "features/character/push.h"
#include "step/advance.h"
#include "step/solve.h"
#include "world/proxies.h"
#include "world/shapes.h"
#include "world/wake.h"

enum { CHARACTERS_PER_BLOCK = 32 };

#define SKIN 0.01F           // m; half of the speculative margin, within which the solver has contacts
#define MAX_DROP_TIME 0.25F  // s
#define SLOPE_TOLERANCE 1e-3 // radians, so that a slope right at the limit can be walked
#define LAUNCH_SPEED 0.01F   // m/s; an upward velocity from the user above this leaves the ground

// ---- The capsule

static edn_geometry capsule_of(const character_t *character, bool crouching) {
    return (edn_geometry){.type = ED_GEOMETRY_CAPSULE,
                          .radius = character->def.radius - character->skin,
                          .height = character_height(character, crouching) - 2 * character->skin};
}

static vec_t capsule_offset(const character_t *character, bool crouching) {
    return vec_scale(vec_axis(1), character_height(character, crouching) / 2);
}

static bool reshape(world_t *world, character_t *character, bool crouching) {
    const uint32_t shape = handle_index(character->shape.id);
    const edn_geometry capsule = capsule_of(character, crouching);
    if (!shape_set_geometry(world, shape, &capsule)) return false;
    shape_set_transform(world, shape, (transform_t){capsule_offset(character, crouching), rot_identity()});
    character->is_crouching = crouching;
    return true;
}

static bool has_headroom(const characters_t *characters, character_t *character) {
    const mover_t mover = mover_make(characters, character, 0);
    const float neck = character_height(character, true) - character->def.radius;
    return mover_fits(&mover, mover.feet, neck, character->def.height);
}

bool character_crouch(const characters_t *characters, character_t *character, bool crouch) {
    if (crouch != character->is_crouching && (crouch || has_headroom(characters, character)) &&
        !reshape(characters->world, character, crouch))
        return false;
    character->wants_to_crouch = crouch;
    return true;
}

// ---- The list

void character_follow_def(character_t *character) {
    character->skin = min_float(SKIN, character->def.radius / 8);
    character->min_ground_cosine =
        (float)sine_cosine((double)character->def.slope_limit + SLOPE_TOLERANCE).cosine;
}

static void leave_ground(world_t *world, character_t *character) {
    const uint32_t ground = character_ground(world, character);
    if (character->is_grounded && ground != NO_INDEX && body_is_dynamic(world, ground))
        body_wake(world, ground);
    character->is_grounded = character->is_wedged = false;
}

// Removes a body's character from the list, if it is there, and leaves its capsule.
static void remove_from_list(characters_t *characters, uint32_t body) {
    if (body >= characters->of_body.count || !characters->of_body.data[body]) return;
    const uint32_t index = characters->of_body.data[body] - 1;
    ASSERT(index < characters->list.count && characters->list.data[index].body == body);
    leave_ground(characters->world, &characters->list.data[index]);
    characters->list.data[index] = characters->list.data[--characters->list.count];
    characters->of_body.data[characters->list.data[index].body] = index + 1;
    characters->of_body.data[body] = 0;
}

static bool create(characters_t *characters, uint32_t body, const edn_character_def *def) {
    world_t *world = characters->world;
    if (!RESERVE_MORE(&world->heap, characters->list, 1) ||
        !EXTEND(&world->heap, characters->of_body, (size_t)body + 1))
        return false;
    character_t character = {.def = *def, .body = body};
    character_follow_def(&character);
    edn_shape_def capsule = shape_defaults;
    capsule.geometry = capsule_of(&character, false);
    capsule.offset = capsule_offset(&character, false);
    capsule.filter = def->filter;
    const uint32_t shape = shape_create(world, body, &capsule);
    if (shape == NO_INDEX) return false;
    character.shape = shape_handle(world, shape);
    character.position = character_feet(world, &character);
    remove_from_list(characters, body); // in case its last capsule has been destroyed since the last step
    PUSH(characters->list) = character;
    characters->of_body.data[body] = characters->list.count;
    body_wake(world, body);
    return true;
}

bool character_set(characters_t *characters, uint32_t body, const edn_character_def *def) {
    ASSERT(body_type(characters->world, body) == ED_KINEMATIC);
    world_t *world = characters->world;
    character_t *character = character_of(characters, body);
    if (!character) return create(characters, body, def);
    character_t changed = *character;
    changed.def = *def;
    character_follow_def(&changed);
    if (!reshape(world, &changed, changed.is_crouching)) return false;
    *character = changed;
    // This cannot fail, as reshaping has reserved the memory that it needs.
    return shape_set_filter(world, handle_index(character->shape.id), def->filter);
}

bool character_remove(characters_t *characters, uint32_t body) {
    const character_t *character = character_of(characters, body);
    if (character && !shape_destroy(characters->world, handle_index(character->shape.id))) return false;
    remove_from_list(characters, body);
    return true;
}

// ---- Commands

// Writes the character's velocity to its body, where the user and the solver see it.
static void write_body_velocity(world_t *world, character_t *character) {
    const vec_t relative =
        character->is_grounded
            ? character_along_ground(character, character->relative_velocity, character_up(world, character))
            : character->relative_velocity;
    character->last_body_velocity = vec_add(relative, character->ground_velocity);
    world->bodies.dynamics.data[character->body].velocity.linear = character->last_body_velocity;
}

// Takes over any velocity or position that the user has given the character's body.
static void read_body_changes(world_t *world, character_t *character) {
    const vec_t velocity = world->bodies.dynamics.data[character->body].velocity.linear;
    if (vec_length_sq(vec_sub(velocity, character->last_body_velocity)) > 0) {
        const vec_t up = character_up(world, character);
        const bool is_raised = vec_dot(vec_sub(velocity, character->last_body_velocity), up) > 0;
        character->last_body_velocity = velocity;
        character->relative_velocity = vec_sub(velocity, character->ground_velocity);
        if (is_raised && vec_dot(character->relative_velocity, up) > LAUNCH_SPEED)
            leave_ground(world, character);
    }
    const point_t feet = character_feet(world, character);
    if (vec_length(point_sub(feet, character->position)) > character->skin) {
        leave_ground(world, character);
        change_ground_velocity(character, vec_splat(0));
        character->ground_impulse = 0;
    }
    character->position = feet;
    if (character_ground(world, character) == NO_INDEX) leave_ground(world, character);
}

void character_jump(world_t *world, character_t *character, float speed) {
    read_body_changes(world, character);
    const vec_t up = character_up(world, character);
    if (character->is_grounded) {
        character->ground_impulse += character->def.mass * speed;
    } else if (!character->is_swimming) {
        character->ground_velocity = vec_horizontal(character->ground_velocity, up);
    }
    leave_ground(world, character);
    character->relative_velocity =
        vec_add_scaled(vec_horizontal(character->relative_velocity, up), up, speed);
    character->is_leaping = true;
    character->is_swimming = false;
    write_body_velocity(world, character);
}

// One-way platforms are ignored for as long as a fall through four skins takes, from s = g t^2 / 2. The
// character is then inside the platform, which therefore no longer stops it.
void character_drop(world_t *world, character_t *character) {
    if (!character->is_grounded || !character->ground.is_one_way) return;
    const float gravity = max_float(character_gravity(world, character), TINY);
    character->drop_time = min_float(sqrtf(8 * character->skin / gravity), MAX_DROP_TIME);
    leave_ground(world, character);
}

// ---- The feature

#define FOR_EACH_ACTIVE(character, characters, begin, end)                                                   \
    for (character_t * (character) = (characters)->list.data + (begin);                                      \
         (character) < (characters)->list.data + (end); ++(character))                                       \
        if ((character)->is_active)

// In a step in which the user moves it to a position, a character is a plain kinematic body.
static bool moves_itself(const world_t *world, uint32_t body) {
    const uint32_t move = world->bodies.infos.data[body].move;
    return world->bodies.statuses.data[body].enabled &&
           (move == NO_INDEX || !world->bodies.moves.data[move].has_position);
}

static bool before_solve(void *context, world_t *world, uint32_t source, float time_step) {
    (void)source;
    characters_t *characters = context;
    for (uint32_t i = characters->list.count; i-- > 0;) {
        const uint32_t body = characters->list.data[i].body;
        if (!character_of(characters, body)) remove_from_list(characters, body);
    }
    for (uint32_t i = 0; i < characters->list.count; ++i) {
        character_t *character = &characters->list.data[i];
        character->hit_count = 0;
        character->is_active = moves_itself(world, character->body);
        if (!character->is_active) {
            leave_ground(world, character);
            continue;
        }
        body_wake(world, character->body);
        read_body_changes(world, character);
        if (!character_push_bodies(characters, character, time_step)) return false;
    }
    return true;
}

// Holds the characters still while the other bodies advance.
static void after_solve(void *context, world_t *world, float time_step) {
    (void)time_step;
    const characters_t *characters = context;
    if (!characters->list.count) return;
    FOR_EACH_ACTIVE(character, characters, 0, characters->list.count) {
        twist_t *velocity = &world->bodies.dynamics.data[character->body].velocity;
        character->spin = velocity->angular;
        character->ground_yaw = angular_splat(0);
        character->ground_impulse = 0;
        *velocity = (twist_t){0};
    }
}

static void walk_task(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const characters_t *characters = context;
    FOR_EACH_ACTIVE(character, characters, begin, end) {
        character_walk(characters, character, characters->world->scratch.time_step);
    }
}

// Moves the body to the character's new position. The ride and the walk become one move, so that triggers and
// interpolated poses see all of it.
static void move_body(world_t *world, character_t *character, float time_step) {
    const uint32_t body = character->body;
    twist_t *velocity = &world->bodies.dynamics.data[body].velocity;
    world->bodies.transforms.data[body].center = world->bodies.previous.data[body].position;
    velocity->linear =
        vec_scale(point_sub(character->position, character_feet(world, character)), 1 / time_step);
    velocity->angular = angular_add(character->spin, angular_scale(character->ground_yaw, 1 / time_step));
    body_advance_again(world, body, time_step);
    velocity->angular = character->spin;
    write_body_velocity(world, character);
    character->position = character_feet(world, character);
    // A character never sleeps. It has no pairs with static or kinematic geometry, so nothing would wake it
    // when that changes.
    world->bodies.statuses.data[body].sleep_time = 0;
}

static void move_body_task(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const characters_t *characters = context;
    FOR_EACH_ACTIVE(character, characters, begin, end) {
        move_body(characters->world, character, characters->world->scratch.time_step);
    }
}

// All characters ride before any walks, and all walk before any body is moved, so no result depends on the
// threads.
static void after_advance(void *context, world_t *world, float time_step) {
    characters_t *characters = context;
    if (!characters->list.count) return;
    FOR_EACH_ACTIVE(character, characters, 0, characters->list.count) {
        if (!character_ride(characters, character, time_step)) continue;
        proxies_enlarge(world, character->body, vec_splat(0));
        world->bodies.statuses.data[character->body].aabb_margin_left = -1;
    }
    proxies_commit(world);
    world_for(world, characters->list.count, CHARACTERS_PER_BLOCK, walk_task, characters);
    world_for(world, characters->list.count, 4 * CHARACTERS_PER_BLOCK, move_body_task, characters);
    proxies_commit(world);
}

static void after_step(void *context, world_t *world, float time_step) {
    (void)time_step;
    const characters_t *characters = context;
    if (!characters->list.count) return;
    FOR_EACH_ACTIVE(character, characters, 0, characters->list.count) {
        world_note_allocation(world, character_crouch(characters, character, character->wants_to_crouch));
    }
}

static void body_changes(void *context, world_t *world, uint32_t body, body_change_t change) {
    character_t *character = character_of(context, body);
    if (change == BODY_DESTROYED || change == BODY_RETYPED) {
        remove_from_list(context, body);
    } else if (change == BODY_DISABLED && character) {
        leave_ground(world, character);
    }
}

static void install(void *context, world_t *world) {
    characters_t *characters = context;
    characters->world = world;
    characters->buoyancy = world_buoyancy(world);
    REGISTER(&world->state, characters->list);
    REGISTER(&world->state, characters->of_body);
}

static const char *explain(const void *context, uint32_t body) {
    return character_of(context, body) ? "is a character, which has hits in place of collision events" : NULL;
}

const feature_t character_feature = {
    .size = sizeof(characters_t),
    .install = install,
    .before_solve = before_solve,
    .after_solve = after_solve,
    .after_advance = after_advance,
    .after_step = after_step,
    .body_changes = body_changes,
    .sections = character_sections,
    .layers = character_layers,
    .explain = explain,
};
