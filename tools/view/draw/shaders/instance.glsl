// Puts a model's vertex where its instance is. models.h has the layout.
#ifdef VERTEX
layout(location = 0) in vec3 vertex_at;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec4 position_and_stretch;
layout(location = 3) in vec4 rotation;
layout(location = 4) in vec3 scale;
layout(location = 5) in vec4 instance_color;
layout(location = 6) in vec2 tiled_and_picked;

vec3 rotated(vec3 v) {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

vec3 in_shape() {
    return vertex_at * scale + vec3(0.0, sign(vertex_at.y) * position_and_stretch.w, 0.0);
}

vec3 in_world() {
    return position_and_stretch.xyz + rotated(in_shape());
}
#else
// Squares of 1 m, from -1 to 1: a square wave's mean over a pixel, from its integral, a triangle wave.
float tiles(vec2 at) {
    vec2 width = fwidth(at) + 1e-4;
    vec2 rise = abs(fract(0.5 * at + 0.25 * width) - 0.5) - abs(fract(0.5 * at - 0.25 * width) - 0.5);
    vec2 wave = 2.0 * rise / width;
    return wave.x * wave.y;
}
#endif
