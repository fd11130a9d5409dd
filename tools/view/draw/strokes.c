// Draws a sketch. In 3D its lines and points show faintly through what hides them.
#include "tools/view/draw/draw.h"

#define HIDDEN_OPACITY 0.3F

void strokes_create(renderer_t *renderer) {
    glGenVertexArrays(1, &renderer->sketch_layout);
    glBindVertexArray(renderer->sketch_layout);
    glGenBuffers(1, &renderer->sketch_vertices);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->sketch_vertices);
    describe_attribute(0, 3, GL_FLOAT, sizeof(sketch_vertex_t), offsetof(sketch_vertex_t, at));
    describe_attribute(1, 4, GL_UNSIGNED_BYTE, sizeof(sketch_vertex_t), offsetof(sketch_vertex_t, color));
}

static void draw_list(renderer_t *renderer, const sketch_list_t *list, GLenum kind, bool is_flat) {
    if (list->count == 0) return;
    const GLuint program = renderer->programs[PROGRAM_SKETCH];
    const int passes = is_flat || kind == GL_TRIANGLES ? 1 : 2;
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(list->count * sizeof *list->items), list->items,
                 GL_STREAM_DRAW);
    glUniform1i(glGetUniformLocation(program, "is_shaded"), !is_flat && kind == GL_TRIANGLES);
    glDepthMask(kind == GL_TRIANGLES);
    for (int pass = 0; pass < passes; ++pass) {
        glDepthFunc(pass == 0 ? GL_LEQUAL : GL_GREATER);
        glUniform1f(glGetUniformLocation(program, "opacity"), pass == 0 ? 1 : HIDDEN_OPACITY);
        glDrawArrays(kind, 0, (GLsizei)list->count);
        ++renderer->draw_calls;
    }
    glDepthFunc(GL_LESS);
    glDepthMask(GL_TRUE);
}

void strokes_draw(renderer_t *renderer, const sketch_t *sketch, bool is_flat) {
    glUseProgram(renderer->programs[PROGRAM_SKETCH]);
    glBindVertexArray(renderer->sketch_layout);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->sketch_vertices);
    draw_list(renderer, &sketch->triangles, GL_TRIANGLES, is_flat);
    draw_list(renderer, &sketch->lines, GL_LINES, is_flat);
    draw_list(renderer, &sketch->points, GL_POINTS, is_flat);
}
