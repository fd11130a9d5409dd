// The slide of collide and slide: pushing the capsule out of what a sub-step has moved it into, with stair
// stepping and the slope limit.
#include "features/character/mover.h"

#include DIM_HEADER(features/character, directions.h)

enum { MAX_SLIDE_ITERATIONS = 4, ESCAPE_RINGS = 40 };

#define RING_GROWTH 1.25F

// Returns the deepest penetration among the contacts whose priority is `weakest` or stronger.
static float max_penetration(const mover_t *mover, push_priority_t weakest) {
    float depth = 0;
    for (uint32_t i = 0; i < mover->contact_count; ++i) {
        if (mover->contacts[i].priority <= weakest) depth = max_float(depth, -mover->contacts[i].gap);
    }
    return depth;
}

static void add_blocker(mover_t *mover, const mover_contact_t *contact) {
    for (uint32_t i = 0; i < mover->blocker_count; ++i) {
        if (mover->blockers[i].shape == contact->shape && mover->blockers[i].facet == contact->facet) return;
    }
    if (mover->blocker_count < MAX_MOVER_CONTACTS) mover->blockers[mover->blocker_count++] = *contact;
}

// Moves the capsule by a solution. `steps` has a bit for each contact that is a stair step.
static void apply_solution(mover_t *mover, const plane_solution_t *solution, uint32_t steps) {
    ASSERT(solution->active_set >> mover->contact_count == 0);
    for (uint32_t bits = solution->active_set & ~steps; bits; bits &= bits - 1)
        add_blocker(mover, &mover->contacts[lowest_bit(bits)]);
    if (solution->active_set & steps) mover->climb += vec_dot(solution->push, mover->up);
    mover_translate(mover, solution->push);
}

static bool is_steep(const mover_t *mover, vec_t normal) {
    return vec_dot(normal, mover->up) > 0 && !mover_can_stand_on(mover, normal);
}

static vec_t away_from(const mover_t *mover, vec_t normal) {
    return vec_normalize_or(vec_horizontal(normal, mover->up), normal);
}

// Depenetrates under gravity. Walkable ground pushes straight up, so the character neither slips nor slows
// down on it. A steep slope pushes horizontally, so it cannot be climbed or clung to. A stair step lifts the
// character, by too much if anything, and it then snaps down.
static bool push_under_gravity(mover_t *mover, float max_push) {
    collision_plane_t planes[MAX_MOVER_CONTACTS];
    uint32_t steps = 0;
    for (uint32_t i = 0; i < mover->contact_count; ++i) {
        const mover_contact_t *contact = &mover->contacts[i];
        const float rise = vec_dot(contact->normal, mover->up);
        float top = 0;
        planes[i] = (collision_plane_t){contact->normal, contact->normal, contact->gap};
        if (mover_can_stand_on(mover, contact->normal)) {
            planes[i].push_direction = mover->up;
        } else if (mover->mode == MOVE_WALKING && contact->gap < -mover->slop &&
                   mover_find_step(mover, contact, &top) && top > 0) {
            planes[i] = (collision_plane_t){mover->up, mover->up,
                                            rise * top > -contact->gap ? contact->gap / rise : -top};
            max_push += top;
            steps |= 1U << i;
        } else if (rise > 0) {
            planes[i].push_direction = away_from(mover, contact->normal);
        }
    }
    plane_solution_t solution;
    if (!collision_planes_solve(planes, mover->contact_count, mover->slop, max_push, &solution)) return false;
    apply_solution(mover, &solution, steps);
    return true;
}

// Depenetrates along the contact normals, which works wherever there is room.
static bool push_along_normals(mover_t *mover, push_priority_t weakest, float max_push) {
    collision_plane_t planes[MAX_MOVER_CONTACTS];
    for (uint32_t i = 0; i < mover->contact_count; ++i) {
        const mover_contact_t *contact = &mover->contacts[i];
        planes[i] = (collision_plane_t){contact->normal, contact->normal,
                                        contact->priority <= weakest ? contact->gap : UNBOUNDED};
    }
    plane_solution_t solution;
    if (!collision_planes_solve(planes, mover->contact_count, mover->slop, max_push, &solution)) return false;
    apply_solution(mover, &solution, 0);
    return true;
}

// Takes back the part of a sub-step that goes into steep slopes, which a push along the normals would turn
// into a climb.
static void retract(mover_t *mover, vec_t translation) {
    for (uint32_t i = 0; i < mover->contact_count; ++i) {
        const mover_contact_t *contact = &mover->contacts[i];
        if (contact->gap >= 0 || !is_steep(mover, contact->normal)) continue;
        const vec_t away = away_from(mover, contact->normal);
        const vec_t back = vec_scale(away, max_float(-vec_dot(translation, away), 0));
        add_blocker(mover, contact);
        mover_translate(mover, back);
        translation = vec_add(translation, back);
    }
}

// With no room, the character goes half way to where the movable bodies together would push it, so that a
// crowd evens out.
static void squeeze(mover_t *mover, float max_push) {
    vec_t sum = vec_splat(0);
    for (const mover_contact_t *contact = mover->contacts; contact < mover->contacts + mover->contact_count;
         ++contact) {
        if (contact->priority != PRIORITY_MOVABLE || contact->gap >= 0) continue;
        sum = vec_add_scaled(sum, contact->normal, -contact->gap / 2);
        add_blocker(mover, contact);
    }
    const float max_translation = mover->character->def.radius / 4;
    mover_translate(mover, vec_scale(sum, max_translation / max_float(vec_length(sum), max_translation)));
    if (!push_along_normals(mover, PRIORITY_KINEMATIC, max_push + max_translation))
        push_along_normals(mover, PRIORITY_STATIC, max_push + max_translation);
}

// Frees a character that is stuck inside a wall, whose parts may each push it into the next. It goes to the
// first free position on growing rings, to the sides and above.
static void escape(mover_t *mover) {
    const character_t *character = mover->character;
    const float height = character_height(character, character->is_crouching);
    float distance = character->def.radius / 2;
    for (int ring = 0; ring < ESCAPE_RINGS; ++ring) {
        for (size_t i = 0; i < COUNT_OF(escape_directions); ++i) {
            const vec_t direction =
                rot_apply(mover->rotation, vec_normalize_or(escape_directions[i], vec_axis(1)));
            const point_t feet = point_add(mover->feet, vec_scale(direction, distance));
            if (!mover_fits(mover, feet, 0, height)) continue;
            mover->from = mover->feet = feet;
            mover->blocker_count = 0;
            mover_collect_contacts(mover);
            return;
        }
        distance *= RING_GROWTH;
    }
}

// Undoes a sub-step that could not be resolved.
static void undo_substep(mover_t *mover) {
    mover->character->is_squeezed = true;
    mover->feet = mover->from;
    mover_collect_contacts(mover);
    if (max_penetration(mover, PRIORITY_KINEMATIC) > mover->character->def.radius / 4) escape(mover);
}

bool mover_slide(mover_t *mover, vec_t translation) {
    const character_t *character = mover->character;
    const float fall = -vec_dot(translation, mover->up);
    bool is_held = false;
    mover->from = mover->feet;
    mover->feet = point_add(mover->feet, translation);
    mover->blocker_count = 0;
    mover->climb = 0;
    mover_collect_contacts(mover);
    for (int iteration = 0;
         iteration < MAX_SLIDE_ITERATIONS && max_penetration(mover, PRIORITY_MOVABLE) > mover->slop;
         ++iteration) {
        const point_t before = mover->feet;
        const float max_push = 1.5F * vec_length(translation) + 3 * max_penetration(mover, PRIORITY_MOVABLE);
        if (mover->mode == MOVE_FREE || !push_under_gravity(mover, max_push)) {
            if (mover->mode != MOVE_FREE && iteration == 0) retract(mover, translation);
            if (!push_along_normals(mover, PRIORITY_MOVABLE, max_push)) {
                squeeze(mover, max_push);
                mover_collect_contacts(mover);
                break;
            }
            // One walkable slope would stop at least cos^2 of a fall, so steep slopes that do as much hold
            // the character.
            is_held |= fall > 0 && vec_dot(point_sub(mover->feet, before), mover->up) >
                                       fall * character->min_ground_cosine * character->min_ground_cosine;
        }
        if (vec_length(point_sub(mover->feet, before)) > character->skin / 2) mover_collect_contacts(mover);
    }
    mover->character->is_squeezed |= max_penetration(mover, PRIORITY_MOVABLE) > character->skin;
    if (max_penetration(mover, PRIORITY_STATIC) > character->skin ||
        max_penetration(mover, PRIORITY_KINEMATIC) > character->def.radius / 2)
        undo_substep(mover);
    return is_held && mover->blocker_count > 1;
}
