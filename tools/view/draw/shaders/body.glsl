// A 3D body, lit by the sun and the sky.
VARYING vec3 at, normal, shape_at, shape_normal;
flat VARYING vec4 color;
flat VARYING vec2 marks;

#ifdef VERTEX
void main() {
    at = in_world();
    shape_at = in_shape();
    shape_normal = normalize(vertex_normal / scale);
    normal = rotated(shape_normal);
    color = vec4(to_linear(instance_color.rgb), instance_color.a);
    marks = tiled_and_picked;
    gl_Position = to_screen * vec4(at, 1.0);
}
#else
void main() {
    vec3 n = normalize(normal);
    vec3 to_eye = normalize(eye.xyz - at);
    vec3 facing = abs(shape_normal);
    vec2 across = facing.x > facing.z ? shape_at.yz : shape_at.xy;
    if (facing.y >= max(facing.x, facing.z)) across = shape_at.xz;
    vec3 paint = color.rgb * (1.0 + 0.07 * marks.x * tiles(across));

    float sunlit = max(dot(n, sun.xyz), 0.0) * sunshine(at, n);
    vec3 ambient = mix(vec3(0.26, 0.23, 0.21), vec3(0.33, 0.39, 0.5), 0.5 + 0.5 * n.y);
    float gloss = 1.0 - 0.9 * marks.x;
    float highlight = pow(max(dot(n, normalize(sun.xyz + to_eye)), 0.0), 60.0);
    float rim = pow(1.0 - clamp(dot(n, to_eye), 0.0, 1.0), 4.0);
    vec3 lit = paint * (ambient + 0.85 * sunlit * SUNLIGHT);
    lit += gloss * (0.4 * highlight * sunlit * SUNLIGHT + 0.12 * rim * HORIZON);
    lit += marks.y * (0.18 * paint + 0.02 + 0.25 * rim);
    pixel = vec4(to_display(through_haze(lit, at)), mix(color.a, 1.0, rim));
}
#endif
