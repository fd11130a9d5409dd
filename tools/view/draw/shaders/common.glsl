// Comes before every shader. Positions are relative to the camera's target, and light is linear until output.
layout(std140) uniform Frame {
    mat4 to_screen;
    mat4 to_sun;
    vec4 eye;     // w is 1 under water
    vec4 right;   // from the screen's middle to its edge, at a depth of 1 in 3D
    vec4 up;      // likewise
    vec4 forward; // zero in 2D; w is the size of a line's pixel
    vec4 screen;  // width, height, near and far
    vec4 anchor;  // the target, modulo the period of the patterns; w is the time
    vec4 sun;     // towards it; w is the width of a texel of the shadow map
};

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
layout(location = 0) out vec4 pixel;
#endif

const vec3 SUNLIGHT = vec3(1.0, 0.93, 0.8);
const vec3 HORIZON = vec3(0.7, 0.8, 0.9);
const vec3 DEEP_WATER = vec3(0.004, 0.07, 0.14);

vec3 to_linear(vec3 color) {
    return pow(color, vec3(2.2));
}

vec3 to_display(vec3 color) {
    return pow(clamp(color, 0.0, 1.0), vec3(1.0 / 2.2));
}

vec3 sky_color(vec3 direction) {
    vec3 beyond = direction.y > 0.0 ? vec3(0.13, 0.33, 0.72) : vec3(0.24, 0.33, 0.46);
    float glow = pow(max(dot(direction, sun.xyz), 0.0), 48.0);
    return mix(beyond, HORIZON, exp(-4.0 * abs(direction.y))) + 0.5 * glow * SUNLIGHT;
}

// What the air, or the water, leaves of a colour on its way to the eye.
vec3 through_haze(vec3 color, vec3 at) {
    float range = distance(at, eye.xyz);
    if (eye.w > 0.0) return mix(2.0 * DEEP_WATER, color, exp(-range * vec3(0.5, 0.16, 0.12)));
    return mix(HORIZON, color, exp(-pow(range * 5.0 / screen.w, 1.5)));
}

#ifndef VERTEX
uniform sampler2DShadow shadow_map;

// How much of the sun reaches a point. Shadows fade towards the edge of their map.
float sunshine(vec3 at, vec3 normal) {
    vec3 seen = (to_sun * vec4(at + (2.0 * normal + sun.xyz) * sun.w, 1.0)).xyz;
    float beyond = smoothstep(0.85, 1.0, max(max(abs(seen.x), abs(seen.y)), seen.z));
    vec2 texel = 1.0 / vec2(textureSize(shadow_map, 0));
    float lit = 0.0;
    for (int x = -1; x <= 1; ++x)
        for (int y = -1; y <= 1; ++y)
            lit += texture(shadow_map, 0.5 * seen + 0.5 + vec3(vec2(x, y) * texel, 0.0));
    return mix(lit / 9.0, 1.0, beyond);
}
#endif
