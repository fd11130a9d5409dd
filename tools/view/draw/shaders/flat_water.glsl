// 2D water: a strip from the engine's own surface down to the bed.
uniform vec2 ends;
uniform float bottom;
uniform int columns;
VARYING float depth;

#ifdef VERTEX
void main() {
    float x = mix(ends.x, ends.y, float(gl_VertexID >> 1) / float(columns));
    float surface = ed_water_height(vec2(x, 0.0));
    float y = (gl_VertexID & 1) == 0 ? surface : min(bottom, surface);
    depth = surface - y;
    gl_Position = to_screen * vec4(x, y, 0.0, 1.0);
}
#else
void main() {
    vec4 water = mix(vec4(0.05, 0.27, 0.52, 0.72), vec4(0.16, 0.62, 0.85, 0.5), exp(-0.5 * depth));
    float crest = 1.0 - smoothstep(1.5, 3.0, depth * screen.y / (2.0 * up.y * forward.w));
    pixel = mix(water, vec4(0.08, 0.45, 0.72, 0.9), crest);
}
#endif
