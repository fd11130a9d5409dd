// The water's surface as shader source. One text serves both languages, which differ only in four words.
//
//     ed_water[0]         = (level, wave count, 0, 0)
//     ed_water[1 + 2 i]   = (kx, kz, phase, amplitude)
//     ed_water[2 + 2 i]   = (shift x, shift z, 0, 0)
//
// With a = k . still + phase, a wave lifts a point by amplitude sin a, and moves it by shift cos a.
//
// The height above `at` needs the root of miss(offset) = offset + the move of (at + offset). Its Jacobian is
// never singular while the waves do not loop, so a Newton step that is halved often enough always shrinks the
// miss. Angles are reduced before the offset is added: a GPU's sine is poor for large ones, and the rounding
// of k . at then stays the same from one step to the next.
#include <eider/shaders.h>

_Static_assert(ED_WATER_UNIFORM_COUNT == 129, "the text below declares the array's length");

// clang-format off
#define WATER_SOURCE(VEC2, VEC3, VEC4, FRACT)                                                                \
    "uniform " VEC4 " ed_water[129];\n"                                                                      \
    "\n"                                                                                                     \
    "// The move of the still point at + offset, and the surface's tangents there.\n"                        \
    "void ed_water_sum(" VEC2 " at, " VEC2 " offset,\n"                                                      \
    "                  out " VEC3 " move, out " VEC3 " along_x, out " VEC3 " along_z) {\n"                   \
    "    move = " VEC3 "(0.0, ed_water[0].x, 0.0);\n"                                                        \
    "    along_x = " VEC3 "(1.0, 0.0, 0.0);\n"                                                               \
    "    along_z = " VEC3 "(0.0, 0.0, 1.0);\n"                                                               \
    "    int count = int(ed_water[0].y);\n"                                                                  \
    "    for (int i = 0; i < count; ++i) {\n"                                                                \
    "        " VEC4 " wave = ed_water[1 + 2 * i];\n"                                                         \
    "        " VEC2 " shift = ed_water[2 + 2 * i].xy;\n"                                                     \
    "        float turns = " FRACT "((dot(wave.xy, at) + wave.z) * 0.159154943);\n"                          \
    "        turns += dot(wave.xy, offset) * 0.159154943;\n"                                                 \
    "        float angle = (" FRACT "(turns + 0.5) - 0.5) * 6.28318531;\n"                                   \
    "        float sine = sin(angle);\n"                                                                     \
    "        float cosine = cos(angle);\n"                                                                   \
    "        move += " VEC3 "(shift.x * cosine, wave.w * sine, shift.y * cosine);\n"                         \
    "        " VEC3 " slope = " VEC3 "(-shift.x * sine, wave.w * cosine, -shift.y * sine);\n"                \
    "        along_x += slope * wave.x;\n"                                                                   \
    "        along_z += slope * wave.y;\n"                                                                   \
    "    }\n"                                                                                                \
    "}\n"                                                                                                    \
    "\n"                                                                                                     \
    VEC3 " ed_water_position(" VEC2 " still) {\n"                                                            \
    "    " VEC3 " move, along_x, along_z;\n"                                                                 \
    "    ed_water_sum(still, " VEC2 "(0.0, 0.0), move, along_x, along_z);\n"                                 \
    "    return " VEC3 "(still.x, 0.0, still.y) + move;\n"                                                   \
    "}\n"                                                                                                    \
    "\n"                                                                                                     \
    VEC3 " ed_water_normal(" VEC2 " still) {\n"                                                              \
    "    " VEC3 " move, along_x, along_z;\n"                                                                 \
    "    ed_water_sum(still, " VEC2 "(0.0, 0.0), move, along_x, along_z);\n"                                 \
    "    return normalize(cross(along_z, along_x));\n"                                                       \
    "}\n"                                                                                                    \
    "\n"                                                                                                     \
    "// Newton's method. A step that does not shrink the miss enough is halved.\n"                           \
    "float ed_water_height(" VEC2 " at) {\n"                                                                 \
    "    " VEC2 " best = " VEC2 "(0.0, 0.0);\n"                                                              \
    "    " VEC2 " newton = best;\n"                                                                          \
    "    float least_miss = 1e30;\n"                                                                         \
    "    float share = 1.0;\n"                                                                               \
    "    float height = 0.0;\n"                                                                              \
    "    for (int attempt = 0; attempt < 24 && least_miss > 1e-5 && share > 0.003; ++attempt) {\n"           \
    "        " VEC2 " offset = best - share * newton;\n"                                                     \
    "        " VEC3 " move, along_x, along_z;\n"                                                             \
    "        ed_water_sum(at, offset, move, along_x, along_z);\n"                                            \
    "        " VEC2 " miss = offset + move.xz;\n"                                                            \
    "        if (length(miss) < (1.0 - 0.25 * share) * least_miss) {\n"                                      \
    "            float area = max(along_x.x * along_z.z - along_z.x * along_x.z, 1e-6);\n"                   \
    "            newton = " VEC2 "(along_z.z * miss.x - along_z.x * miss.y,\n"                               \
    "                          along_x.x * miss.y - along_x.z * miss.x) / area;\n"                           \
    "            best = offset;\n"                                                                           \
    "            least_miss = length(miss);\n"                                                               \
    "            share = 1.0;\n"                                                                             \
    "            height = move.y;\n"                                                                         \
    "        } else {\n"                                                                                     \
    "            share *= 0.5;\n"                                                                            \
    "        }\n"                                                                                            \
    "    }\n"                                                                                                \
    "    return height;\n"                                                                                   \
    "}\n"
// clang-format on

const char *ed_water_shader(ed_shader_language language) {
    switch (language) {
    case ED_SHADER_GLSL: return "precision highp float;\n" WATER_SOURCE("vec2", "vec3", "vec4", "fract");
    case ED_SHADER_HLSL: return WATER_SOURCE("float2", "float3", "float4", "frac");
    default: return NULL;
    }
}
