// What the files that call OpenGL share.
#pragma once

#include "tools/view/viewer.h"

#include <epoxy/gl.h>

enum { SHADOW_MAP_SIDE = 2048 };

// Each texture stays bound to its own unit.
enum { UNIT_SPARE, UNIT_SHADOW_MAP, UNIT_SCENE_COLOR, UNIT_SCENE_DEPTH };

typedef enum program {
    PROGRAM_SKY,
    PROGRAM_SHADOW,
    PROGRAM_BODY,
    PROGRAM_FLAT_BODY,
    PROGRAM_WATER,
    PROGRAM_FLAT_WATER,
    PROGRAM_SKETCH,
    PROGRAM_COUNT
} program_t;

// The uniform block of shaders/common.glsl.
typedef struct frame {
    float to_screen[4][4], to_sun[4][4];
    struct frame_vector {
        ed3_vec xyz;
        float w;
    } eye, right, up, forward;
    float width, height, near, far;
    struct frame_vector anchor, sun;
} frame_t;

// The scene is drawn with several samples to a pixel, and then resolved into textures.
typedef struct targets {
    int width, height;
    GLuint sampled, sampled_color, sampled_depth;
    GLuint resolved, resolved_color, resolved_depth;
} targets_t;

typedef struct model_buffers {
    GLuint layout, vertices, instances;
} model_buffers_t;

typedef struct renderer {
    int samples;
    GLuint programs[PROGRAM_COUNT];
    GLuint frame_buffer;
    targets_t targets;
    GLuint shadow_target, shadow_map;
    GLuint empty_layout; // for shaders that make their own vertices
    GLuint sketch_layout, sketch_vertices;
    GLuint inset;
    LIST(model_buffers_t) models;
    uint64_t load_count; // of the scene that those are for
    int draw_calls;
} renderer_t;

// ---- programs.c

bool programs_build(GLuint *programs, char *problem, size_t size);

// ---- frame.c

frame_t frame_for(const viewer_t *viewer, int width, int height);

// ---- targets.c

void targets_resize(targets_t *targets, int width, int height, int samples);
void targets_resolve(const targets_t *targets, GLbitfield buffers);
void shadow_map_create(renderer_t *renderer);

// ---- bodies.c

void bodies_upload(renderer_t *renderer, const viewer_t *viewer);
void bodies_draw(renderer_t *renderer, const models_t *models, program_t program, layer_t layer);

// ---- water.c

void water_draw(renderer_t *renderer, const water_facts_t *water, const frame_t *frame);
void water_draw_flat(renderer_t *renderer, const water_facts_t *water, const frame_t *frame);

// ---- strokes.c

void strokes_create(renderer_t *renderer);
void strokes_draw(renderer_t *renderer, const sketch_t *sketch, bool is_flat);

// Describes a vertex attribute in the bound buffer. Bytes are read as fractions if there are four.
static inline void describe_attribute(GLuint place, GLint count, GLenum type, size_t stride, size_t offset) {
    glEnableVertexAttribArray(place);
    glVertexAttribPointer(place, count, type, type == GL_UNSIGNED_BYTE && count == 4, (GLsizei)stride,
                          (const void *)offset); // NOLINT(performance-no-int-to-ptr): OpenGL asks for it
}
