// Shader source that draws the very surface that bodies float on.
#ifndef EIDER_SHADERS_H
#define EIDER_SHADERS_H

#include "status.h"

ED_BEGIN_DECLS

#define ED_MAX_WAVES 64
#define ED_WATER_UNIFORM_COUNT (1 + 2 * ED_MAX_WAVES)

// A water's waves, for the shader. Upload the struct whole, as the array of four-float vectors `ed_water`.
typedef struct ed_water_uniforms {
    float vectors[ED_WATER_UNIFORM_COUNT][4];
} ed_water_uniforms;

typedef enum ed_shader_language {
    ED_SHADER_GLSL, // 3.30 or ES 3.00, and later; it goes after your #version line
    ED_SHADER_HLSL  // shader model 4 and later
} ed_shader_language;

// Returns shader source to put before your own, or null for an unknown language. The source declares
// `ed_water` and these functions, in which a point of the still surface is (x, z). In 2D, z is 0.
//
//     vec3 ed_water_position(vec2 still)   where the waves have taken that point
//     vec3 ed_water_normal(vec2 still)     the normal there
//     float ed_water_height(vec2 at)       the y of the surface straight above or below (x, z)
ED_API const char *ed_water_shader(ed_shader_language language);

ED_END_DECLS

#endif
