// Draws all the instances of a model in one call.
#include "tools/view/draw/draw.h"

enum { FIRST_INSTANCE_ATTRIBUTE = 2 };

static const struct {
    GLint count;
    GLenum type;
    size_t offset;
} instance_attributes[] = {
    {4, GL_FLOAT, offsetof(instance_t, position)},
    {4, GL_FLOAT, offsetof(instance_t, rotation)},
    {3, GL_FLOAT, offsetof(instance_t, scale)},
    {4, GL_UNSIGNED_BYTE, offsetof(instance_t, color)},
    {2, GL_UNSIGNED_BYTE, offsetof(instance_t, is_tiled)},
};

static model_buffers_t create_buffers(const model_t *model) {
    model_buffers_t buffers;
    glGenVertexArrays(1, &buffers.layout);
    glBindVertexArray(buffers.layout);
    glGenBuffers(1, &buffers.vertices);
    glBindBuffer(GL_ARRAY_BUFFER, buffers.vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(model->vertices.count * sizeof(model_vertex_t)),
                 model->vertices.items, GL_STATIC_DRAW);
    describe_attribute(0, 3, GL_FLOAT, sizeof(model_vertex_t), offsetof(model_vertex_t, at));
    describe_attribute(1, 3, GL_FLOAT, sizeof(model_vertex_t), offsetof(model_vertex_t, normal));
    glGenBuffers(1, &buffers.instances);
    glBindBuffer(GL_ARRAY_BUFFER, buffers.instances);
    for (GLuint i = 0; i < COUNT_OF(instance_attributes); ++i) {
        describe_attribute(FIRST_INSTANCE_ATTRIBUTE + i, instance_attributes[i].count,
                           instance_attributes[i].type, sizeof(instance_t), instance_attributes[i].offset);
        glVertexAttribDivisor(FIRST_INSTANCE_ATTRIBUTE + i, 1);
    }
    return buffers;
}

static void forget_models(renderer_t *renderer) {
    for (size_t i = 0; i < renderer->models.count; ++i) {
        const model_buffers_t *buffers = &renderer->models.items[i];
        glDeleteVertexArrays(1, &buffers->layout);
        glDeleteBuffers(2, (const GLuint[]){buffers->vertices, buffers->instances});
    }
    renderer->models.count = 0;
}

void bodies_upload(renderer_t *renderer, const viewer_t *viewer) {
    const models_t *models = &viewer->session->models;
    if (renderer->load_count != viewer->load_count) forget_models(renderer);
    renderer->load_count = viewer->load_count;
    for (size_t i = renderer->models.count; i < models->all.count; ++i)
        *list_add(&renderer->models) = create_buffers(&models->all.items[i]);
}

void bodies_draw(renderer_t *renderer, const models_t *models, program_t program, layer_t layer) {
    glUseProgram(renderer->programs[program]);
    for (size_t i = 0; i < models->all.count; ++i) {
        const model_t *model = &models->all.items[i];
        const size_t count = model->instances[layer].count;
        if (count == 0) continue;
        glBindVertexArray(renderer->models.items[i].layout);
        glBindBuffer(GL_ARRAY_BUFFER, renderer->models.items[i].instances);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(instance_t)), model->instances[layer].items,
                     GL_STREAM_DRAW);
        glDrawArraysInstanced(GL_TRIANGLES, 0, (GLsizei)model->vertices.count, (GLsizei)count);
        ++renderer->draw_calls;
    }
}
