#include "gpu.h"

#include "support/check.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>
#include <string.h>

static const char vertex_main[] = "layout(location = 0) in vec2 point;\n"
                                  "out vec3 position;\n"
                                  "out vec3 normal;\n"
                                  "out float height;\n"
                                  "void main() {\n"
                                  "    position = ed_water_position(point);\n"
                                  "    normal = ed_water_normal(point);\n"
                                  "    height = ed_water_height(point);\n"
                                  "    gl_Position = vec4(0.0);\n"
                                  "}\n";

static EGLDisplay display;
static EGLContext context;
static GLuint program;

bool gpu_open(void) {
    if (!epoxy_has_egl() || !epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless"))
        return false;
    display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    return display != EGL_NO_DISPLAY && eglInitialize(display, NULL, NULL);
}

void gpu_close(void) {
    eglTerminate(display);
}

static void attach_shader(GLenum stage, const char *version, const char *main_text) {
    const char *const parts[] = {version, ed_water_shader(ED_SHADER_GLSL), main_text};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, COUNT_OF(parts), parts, NULL);
    glCompileShader(shader);
    char log[2048] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    assert_string_equal(log, "");
    glAttachShader(program, shader);
}

static void use_program(const char *version) {
    const char *const outputs[] = {"position", "normal", "height"};
    program = glCreateProgram();
    attach_shader(GL_VERTEX_SHADER, version, vertex_main);
    attach_shader(GL_FRAGMENT_SHADER, version, "void main() {}\n");
    glTransformFeedbackVaryings(program, COUNT_OF(outputs), outputs, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    glUseProgram(program);
}

// Nothing is drawn, but a draw call needs somewhere to draw.
static void bind_target(void) {
    GLuint pixels = 0;
    GLuint frame = 0;
    glGenRenderbuffers(1, &pixels);
    glBindRenderbuffer(GL_RENDERBUFFER, pixels);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 1, 1);
    glGenFramebuffers(1, &frame);
    glBindFramebuffer(GL_FRAMEBUFFER, frame);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels);
    glEnable(GL_RASTERIZER_DISCARD);
}

static void bind_buffers(void) {
    GLuint layout = 0;
    GLuint buffers[2];
    glGenVertexArrays(1, &layout);
    glBindVertexArray(layout);
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffers[1]);
}

static int begin(EGLenum api, EGLint minor, const char *version) {
    const EGLint wishes[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, minor, EGL_NONE};
    assert_true(eglBindAPI(api));
    context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wishes);
    assert_non_null(context);
    assert_true(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
    use_program(version);
    bind_target();
    bind_buffers();
    return glGetError() != GL_NO_ERROR;
}

int gpu_begin_desktop(void **state) {
    (void)state;
    return begin(EGL_OPENGL_API, 3, "#version 330 core\n");
}

int gpu_begin_embedded(void **state) {
    (void)state;
    return begin(EGL_OPENGL_ES_API, 0, "#version 300 es\n");
}

int gpu_end(void **state) {
    (void)state;
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    return !eglDestroyContext(display, context);
}

void gpu_run(const ed_water_uniforms *uniforms, const gpu_point_t *points, size_t count,
             gpu_answer_t *answers) {
    const GLsizeiptr answers_size = (GLsizeiptr)(count * sizeof *answers);
    glUniform4fv(glGetUniformLocation(program, "ed_water"), ED_WATER_UNIFORM_COUNT, uniforms->vectors[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *points), points, GL_STREAM_DRAW);
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, answers_size, NULL, GL_STREAM_READ);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, (GLsizei)count);
    glEndTransformFeedback();
    const void *written = glMapBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, answers_size, GL_MAP_READ_BIT);
    assert_non_null(written);
    memcpy(answers, written, count * sizeof *answers);
    glUnmapBuffer(GL_TRANSFORM_FEEDBACK_BUFFER);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}
