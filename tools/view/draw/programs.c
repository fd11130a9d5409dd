// Compiles the shaders, which the build has made into strings.
#include "tools/view/draw/draw.h"

#include "shader_texts.h"

#include <stdio.h>

typedef struct recipe {
    const char *name;
    enum { ALONE, WITH_INSTANCES, WITH_WAVES } needs;
    const char *text;
} recipe_t;

static const recipe_t recipes[PROGRAM_COUNT] = {
    [PROGRAM_SKY] = {"sky", ALONE, sky_glsl},
    [PROGRAM_SHADOW] = {"shadow", WITH_INSTANCES, shadow_glsl},
    [PROGRAM_BODY] = {"body", WITH_INSTANCES, body_glsl},
    [PROGRAM_FLAT_BODY] = {"flat_body", WITH_INSTANCES, flat_body_glsl},
    [PROGRAM_WATER] = {"water", WITH_WAVES, water_glsl},
    [PROGRAM_FLAT_WATER] = {"flat_water", WITH_WAVES, flat_water_glsl},
    [PROGRAM_SKETCH] = {"sketch", ALONE, sketch_glsl},
};

enum { LOG_SIZE = 400 };

static bool attach(GLuint program, GLenum stage, const recipe_t *recipe, char *log) {
    const char *const helpers[] = {
        [ALONE] = "", [WITH_INSTANCES] = instance_glsl, [WITH_WAVES] = ed_water_shader(ED_SHADER_GLSL)};
    const char *const parts[] = {"#version 330 core\n", stage == GL_VERTEX_SHADER ? "#define VERTEX\n" : "",
                                 common_glsl,           helpers[recipe->needs],
                                 "#line 1\n",           recipe->text};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, COUNT_OF(parts), parts, NULL);
    glCompileShader(shader);
    GLint is_compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    glGetShaderInfoLog(shader, LOG_SIZE, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return is_compiled;
}

static bool build(GLuint program, const recipe_t *recipe, char *log) {
    if (!attach(program, GL_VERTEX_SHADER, recipe, log) || !attach(program, GL_FRAGMENT_SHADER, recipe, log))
        return false;
    glLinkProgram(program);
    GLint is_linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    glGetProgramInfoLog(program, LOG_SIZE, NULL, log);
    if (!is_linked) return false;
    glUseProgram(program);
    glUniformBlockBinding(program, glGetUniformBlockIndex(program, "Frame"), 0);
    glUniform1i(glGetUniformLocation(program, "shadow_map"), UNIT_SHADOW_MAP);
    glUniform1i(glGetUniformLocation(program, "scene_color"), UNIT_SCENE_COLOR);
    glUniform1i(glGetUniformLocation(program, "scene_depth"), UNIT_SCENE_DEPTH);
    return true;
}

bool programs_build(GLuint *programs, char *problem, size_t size) {
    for (int i = 0; i < PROGRAM_COUNT; ++i) {
        char log[LOG_SIZE] = "";
        programs[i] = glCreateProgram();
        if (build(programs[i], &recipes[i], log)) continue;
        (void)snprintf(problem, size, "OpenGL refused the shader \"%s\" (%s)", recipes[i].name, log);
        return false;
    }
    return true;
}
