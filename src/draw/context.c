#include "draw/context.h"

// Bit i of `corner` picks the high side along axis i.
static vec_t box_corner(aabb_t box, uint32_t corner) {
    ASSERT(corner < 1U << DIM);
    float parts[DIM];
    for (int axis = 0; axis < DIM; ++axis)
        parts[axis] = vec_at(corner >> axis & 1U ? box.high : box.low, axis);
    return vec_load(parts);
}

void draw_box_edges(const draw_context_t *draw, aabb_t box) {
    for (uint32_t corner = 0; corner < 1U << DIM; ++corner) {
        for (uint32_t bit = 1; bit < 1U << DIM; bit *= 2) {
            if (!(corner & bit)) draw_line(draw, box_corner(box, corner), box_corner(box, corner | bit));
        }
    }
}

void draw_circle_outline(const draw_context_t *draw, float radius) {
    for (uint32_t i = 0; i < CIRCLE_SIDES; ++i)
        draw_line(draw, vec_scale(circle_corner(i), radius), vec_scale(circle_corner(i + 1), radius));
}

void draw_cross(const draw_context_t *draw, float radius) {
    for (int axis = 0; axis < DIM; ++axis)
        draw_line(draw, vec_scale(vec_axis(axis), -radius), vec_scale(vec_axis(axis), radius));
}

// A table makes the corners on the axes exact, so that round shapes close.
static float corner_cosine(uint32_t corner) {
    static const float quarter[CIRCLE_SIDES / 4 + 1] = {
        1, 0.98078528F, 0.92387953F, 0.83146961F, 0.70710678F, 0.55557023F, 0.38268343F, 0.19509032F, 0};
    const uint32_t from_x = min_u32(corner % CIRCLE_SIDES, CIRCLE_SIDES - corner % CIRCLE_SIDES);
    return from_x <= CIRCLE_SIDES / 4 ? quarter[from_x] : -quarter[CIRCLE_SIDES / 2 - from_x];
}

vec_t circle_corner(uint32_t corner) {
    return (vec_t){.x = corner_cosine(corner), .y = corner_cosine(corner + 3 * CIRCLE_SIDES / 4)};
}
