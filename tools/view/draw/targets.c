// The pictures that passes draw into.
#include "tools/view/draw/draw.h"

static GLuint attach_texture(GLenum attachment, GLenum unit, int width, int height, GLint filter) {
    const bool is_depth = attachment == GL_DEPTH_ATTACHMENT;
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, is_depth ? GL_DEPTH_COMPONENT24 : GL_RGBA8, width, height, 0,
                 is_depth ? GL_DEPTH_COMPONENT : GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    if (unit == UNIT_SHADOW_MAP)
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glActiveTexture(GL_TEXTURE0 + UNIT_SPARE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
    return texture;
}

static GLuint attach_samples(GLenum attachment, GLenum format, int width, int height, int samples) {
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

static GLuint begin_target(void) {
    GLuint target = 0;
    glGenFramebuffers(1, &target);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    return target;
}

void targets_resize(targets_t *targets, int width, int height, int samples) {
    if (width == targets->width && height == targets->height) return;
    glDeleteFramebuffers(2, (const GLuint[]){targets->sampled, targets->resolved});
    glDeleteRenderbuffers(2, (const GLuint[]){targets->sampled_color, targets->sampled_depth});
    glDeleteTextures(2, (const GLuint[]){targets->resolved_color, targets->resolved_depth});
    targets->width = width;
    targets->height = height;
    targets->sampled = begin_target();
    targets->sampled_color = attach_samples(GL_COLOR_ATTACHMENT0, GL_RGBA8, width, height, samples);
    targets->sampled_depth =
        attach_samples(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, width, height, samples);
    targets->resolved = begin_target();
    targets->resolved_color =
        attach_texture(GL_COLOR_ATTACHMENT0, UNIT_SCENE_COLOR, width, height, GL_LINEAR);
    targets->resolved_depth =
        attach_texture(GL_DEPTH_ATTACHMENT, UNIT_SCENE_DEPTH, width, height, GL_NEAREST);
}

void targets_resolve(const targets_t *targets, GLbitfield buffers) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, targets->resolved);
    glBlitFramebuffer(0, 0, targets->width, targets->height, 0, 0, targets->width, targets->height, buffers,
                      GL_NEAREST);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, targets->sampled);
}

void shadow_map_create(renderer_t *renderer) {
    renderer->shadow_target = begin_target();
    renderer->shadow_map =
        attach_texture(GL_DEPTH_ATTACHMENT, UNIT_SHADOW_MAP, SHADOW_MAP_SIDE, SHADOW_MAP_SIDE, GL_LINEAR);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}
