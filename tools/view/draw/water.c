// Draws a water with the engine's own wave shader.
#include "math/math.h"
#include "tools/view/draw/draw.h"

enum { MIN_CELLS = 16, MAX_CELLS = 192, CELLS_IN_A_WAVE = 48, FLAT_COLUMNS = 1024 };

#define INTO_WALLS 0.005F // m, so that the water's sides do not flicker against those of its pool

static GLuint begin(renderer_t *renderer, program_t which, const water_facts_t *water, const frame_t *frame) {
    const GLuint program = renderer->programs[which];
    glUseProgram(program);
    glUniform4fv(glGetUniformLocation(program, "ed_water"), ED_WATER_UNIFORM_COUNT,
                 water->uniforms.vectors[0]);
    glUniform1f(glGetUniformLocation(program, "bottom"), water->size.y > 0
                                                             ? water->center.y - water->size.y
                                                             : min_float(water->center.y, 0) - frame->far);
    glBindVertexArray(renderer->empty_layout);
    ++renderer->draw_calls;
    return program;
}

// A range along one axis of a water's bounds, from the camera's target.
typedef struct span {
    float low, nearest, high;
} span_t;

static span_t span_of(float center, float length, float margin, float sight) {
    const float half = length > 0 ? length / 2 + margin : INFINITY;
    const float nearest = clamp_float(0, center - half, center + half);
    return (span_t){max_float(center - half, nearest - sight), nearest,
                    min_float(center + half, nearest + sight)};
}

// Cells widen away from the pivot: n on each side reach `extent` if the first is fine ln(1 + extent / fine) /
// n.
static int count_cells(float extent, float fine, float shortest_wave) {
    const float wanted = fine * log1pf(extent / fine) * CELLS_IN_A_WAVE / shortest_wave;
    return 2 * (int)clamp_float(wanted, MIN_CELLS / 2.0F, MAX_CELLS / 2.0F);
}

void water_draw(renderer_t *renderer, const water_facts_t *water, const frame_t *frame) {
    const GLuint program = begin(renderer, PROGRAM_WATER, water, frame);
    const rot_t heading = ed3_rot_from_axis_angle(vec_axis(1), water->heading);
    const vec_t center = rot_unapply(heading, water->center);
    const span_t x = span_of(center.x, water->size.x, INTO_WALLS, frame->far);
    const span_t z = span_of(center.z, water->size.z, INTO_WALLS, frame->far);
    const vec_t pivot = rot_apply(heading, (vec_t){x.nearest, 0, z.nearest});
    const vec_t along = rot_apply(heading, vec_axis(0));
    const float distance = vec_length(frame->eye.xyz);
    const float fine = max_float(2, distance / 3);
    const int cells = count_cells(max_float(x.high - x.low, z.high - z.low), fine, water->shortest_wave);
    glUniform1i(glGetUniformLocation(program, "cells"), cells);
    glUniform2f(glGetUniformLocation(program, "pivot"), pivot.x, pivot.z);
    glUniform2f(glGetUniformLocation(program, "along"), along.x, along.z);
    glUniform4f(glGetUniformLocation(program, "reach"), x.nearest - x.low, z.nearest - z.low,
                x.high - x.nearest, z.high - z.nearest);
    glUniform1f(glGetUniformLocation(program, "fine"), fine);
    glUniform1f(glGetUniformLocation(program, "calm"), max_float(40 + 2 * distance, 3 * water->longest_wave));
    glUniform1i(glGetUniformLocation(program, "is_bounded"), water->size.x > 0 || water->size.z > 0);
    glUniform2f(glGetUniformLocation(program, "drift"), water->flow.x * frame->anchor.w,
                water->flow.z * frame->anchor.w);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (cells + 3), cells + 2);
}

void water_draw_flat(renderer_t *renderer, const water_facts_t *water, const frame_t *frame) {
    const GLuint program = begin(renderer, PROGRAM_FLAT_WATER, water, frame);
    const span_t x = span_of(water->center.x, water->size.x, 0, frame->right.xyz.x);
    glUniform2f(glGetUniformLocation(program, "ends"), x.low, x.high);
    glUniform1i(glGetUniformLocation(program, "columns"), FLAT_COLUMNS);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 2 * (FLAT_COLUMNS + 1));
}
