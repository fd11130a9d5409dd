// A 2D body, with an outline of constant width on the screen.
VARYING vec2 shape_at;
VARYING float rise;
flat VARYING vec4 color;
flat VARYING float tiling;

#ifdef VERTEX
void main() {
    bool is_outline = vertex_normal.z == 0.0;
    bool is_picked = tiled_and_picked.y > 0.0;
    vec3 at = in_world();
    shape_at = in_shape().xy;
    rise = rotated(in_shape()).y / max(length(shape_at), 1e-6);
    color = instance_color;
    tiling = tiled_and_picked.x;
    if (is_outline) {
        vec2 along = normalize(rotated(vertex_normal * scale).xy);
        at.xy += vec2(-along.y, along.x) * (is_picked ? 1.3 : 0.9) * forward.w * 2.0 * up.y / screen.y;
        color = vec4(is_picked ? vec3(1.0) : 0.55 * color.rgb, 1.0);
        tiling = 0.0;
    }
    if (is_outline || tiling > 0.0) rise = 0.0;
    gl_Position = to_screen * vec4(at, 1.0);
}
#else
void main() {
    pixel = vec4(color.rgb * (1.0 + 0.07 * rise + 0.025 * tiling * tiles(shape_at)), color.a);
}
#endif
