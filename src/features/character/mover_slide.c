// Getting a character out of what a stride has put it in.
#include "features/character/mover.h"

enum { MAX_ROUNDS = 4, ESCAPE_RINGS = 40 };

#define RING_GROWTH 1.25F

static float deepest(const walker_t *walker, firmness_t loosest) {
    float depth = 0;
    for (uint32_t i = 0; i < walker->touch_count; ++i) {
        if (walker->touches[i].firmness <= loosest) depth = max_float(depth, -walker->touches[i].gap);
    }
    return depth;
}

static void note_block(walker_t *walker, const walker_touch_t *touch) {
    for (uint32_t i = 0; i < walker->block_count; ++i) {
        if (walker->blocks[i].shape == touch->shape && walker->blocks[i].facet == touch->facet) return;
    }
    if (walker->block_count < MAX_TOUCHES) walker->blocks[walker->block_count++] = *touch;
}

static void apply(walker_t *walker, const barrier_push_t *found, uint32_t steps) {
    for (uint32_t bits = found->pushers & ~steps; bits; bits &= bits - 1)
        note_block(walker, &walker->touches[lowest_bit(bits)]);
    if (found->pushers & steps) walker->climb += vec_dot(found->push, walker->up);
    walker_shift(walker, found->push);
}

static bool is_steep(const walker_t *walker, vec_t normal) {
    return vec_dot(normal, walker->up) > 0 && !walker_can_stand_on(walker, normal);
}

static vec_t away_from(const walker_t *walker, vec_t normal) {
    return vec_normalize_or(vec_level(normal, walker->up), normal);
}

// Ground pushes straight up, so it does not slip or slow down there. A steep slope pushes on the level, so it
// cannot be climbed or clung to. A step lifts it, by too much if anything, and it then snaps down.
static bool push_on_foot(walker_t *walker, float longest) {
    barrier_t barriers[MAX_TOUCHES];
    uint32_t steps = 0;
    for (uint32_t i = 0; i < walker->touch_count; ++i) {
        const walker_touch_t *touch = &walker->touches[i];
        const float rise = vec_dot(touch->normal, walker->up);
        float top = 0;
        barriers[i] = (barrier_t){touch->normal, touch->normal, touch->gap};
        if (walker_can_stand_on(walker, touch->normal)) {
            barriers[i].way = walker->up;
        } else if (walker->gait == GAIT_WALKING && touch->gap < -walker->slop &&
                   walker_find_step(walker, touch, &top) && top > 0) {
            barriers[i] =
                (barrier_t){walker->up, walker->up, rise * top > -touch->gap ? touch->gap / rise : -top};
            longest += top;
            steps |= 1U << i;
        } else if (rise > 0) {
            barriers[i].way = away_from(walker, touch->normal);
        }
    }
    barrier_push_t found;
    if (!barriers_solve(barriers, walker->touch_count, walker->slop, longest, &found)) return false;
    apply(walker, &found, steps);
    return true;
}

// Along the normals, which works wherever there is room.
static bool push_plainly(walker_t *walker, firmness_t loosest, float longest) {
    barrier_t barriers[MAX_TOUCHES];
    for (uint32_t i = 0; i < walker->touch_count; ++i) {
        const walker_touch_t *touch = &walker->touches[i];
        barriers[i] =
            (barrier_t){touch->normal, touch->normal, touch->firmness <= loosest ? touch->gap : UNBOUNDED};
    }
    barrier_push_t found;
    if (!barriers_solve(barriers, walker->touch_count, walker->slop, longest, &found)) return false;
    apply(walker, &found, 0);
    return true;
}

// A plain push would turn a stride into a steep slope into a climb, so that part of it is taken back.
static void retract(walker_t *walker, vec_t stride) {
    for (uint32_t i = 0; i < walker->touch_count; ++i) {
        const walker_touch_t *touch = &walker->touches[i];
        if (touch->gap >= 0 || !is_steep(walker, touch->normal)) continue;
        const vec_t away = away_from(walker, touch->normal);
        const vec_t back = vec_scale(away, max_float(-vec_dot(stride, away), 0));
        note_block(walker, touch);
        walker_shift(walker, back);
        stride = vec_add(stride, back);
    }
}

// With no room, it goes half way to where the loose bodies together would push it, so a crowd evens out.
static void squeeze(walker_t *walker, float longest) {
    vec_t sum = vec_splat(0);
    for (const walker_touch_t *touch = walker->touches; touch < walker->touches + walker->touch_count;
         ++touch) {
        if (touch->firmness != FIRM_LOOSE || touch->gap >= 0) continue;
        sum = vec_add_scaled(sum, touch->normal, -touch->gap / 2);
        note_block(walker, touch);
    }
    const float most = walker->character->def.radius / 4;
    walker_shift(walker, vec_scale(sum, most / max_float(vec_length(sum), most)));
    if (!push_plainly(walker, FIRM_KINEMATIC, longest + most))
        push_plainly(walker, FIRM_STATIC, longest + most);
}

// The parts of a wall may each push it into the next. It then goes to the nearest free place that it finds on
// growing rings, to the sides and above.
static void escape(walker_t *walker) {
    static const float ways[][3] = {{0, 1, 0},  {1, 0, 0},  {-1, 0, 0}, {0, 0, 1},  {0, 0, -1},
                                    {1, 1, 0},  {-1, 1, 0}, {0, 1, 1},  {0, 1, -1}, {1, 0, 1},
                                    {1, 0, -1}, {-1, 0, 1}, {-1, 0, -1}};
    const character_t *character = walker->character;
    const float height = character_height(character, character->is_crouching);
    float distance = character->def.radius / 2;
    for (int ring = 0; ring < ESCAPE_RINGS; ++ring) {
        for (size_t i = 0; i < COUNT_OF(ways); ++i) {
            if (DIM == 2 && ways[i][2] != 0) continue;
            const vec_t way = rot_apply(walker->rotation, vec_normalize_or(vec_load(ways[i]), vec_axis(1)));
            const point_t feet = point_add(walker->feet, vec_scale(way, distance));
            if (!walker_fits(walker, feet, 0, height)) continue;
            walker->from = walker->feet = feet;
            walker->block_count = 0;
            walker_sense(walker);
            return;
        }
        distance *= RING_GROWTH;
    }
}

static void give_up(walker_t *walker) {
    walker->character->is_squeezed = true;
    walker->feet = walker->from;
    walker_sense(walker);
    if (deepest(walker, FIRM_KINEMATIC) > walker->character->def.radius / 4) escape(walker);
}

bool walker_settle(walker_t *walker, vec_t stride) {
    const character_t *character = walker->character;
    const float fall = -vec_dot(stride, walker->up);
    bool is_held = false;
    walker->from = walker->feet;
    walker->feet = point_add(walker->feet, stride);
    walker->block_count = 0;
    walker->climb = 0;
    walker_sense(walker);
    for (int round = 0; round < MAX_ROUNDS && deepest(walker, FIRM_LOOSE) > walker->slop; ++round) {
        const point_t before = walker->feet;
        const float longest = 1.5F * vec_length(stride) + 3 * deepest(walker, FIRM_LOOSE);
        if (walker->gait == GAIT_FREE || !push_on_foot(walker, longest)) {
            if (walker->gait != GAIT_FREE && round == 0) retract(walker, stride);
            if (!push_plainly(walker, FIRM_LOOSE, longest)) {
                squeeze(walker, longest);
                walker_sense(walker);
                break;
            }
            // One slope that can be stood on would stop cos^2 of a fall.
            is_held |= fall > 0 && vec_dot(point_sub(walker->feet, before), walker->up) >
                                       fall * character->least_up * character->least_up;
        }
        if (vec_length(point_sub(walker->feet, before)) > character->skin / 2) walker_sense(walker);
    }
    walker->character->is_squeezed |= deepest(walker, FIRM_LOOSE) > character->skin;
    if (deepest(walker, FIRM_STATIC) > character->skin ||
        deepest(walker, FIRM_KINEMATIC) > character->def.radius / 2)
        give_up(walker);
    return is_held && walker->block_count > 1;
}
