// What is behind everything: the sky in 3D, and in 2D a backdrop with a line every metre.
VARYING vec2 place;

#ifdef VERTEX
void main() {
    place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    gl_Position = vec4(place, 1.0, 1.0);
}
#else
float grid(vec2 at) {
    vec2 width = fwidth(at);
    vec2 pixels = abs(fract(at + 0.5) - 0.5) / width;
    return (1.0 - min(min(pixels.x, pixels.y), 1.0)) * (1.0 - smoothstep(0.05, 0.2, width.x));
}

void main() {
    vec3 across = place.x * right.xyz + place.y * up.xyz;
    if (forward.xyz == vec3(0.0)) {
        vec3 backdrop = mix(vec3(0.84, 0.88, 0.9), vec3(0.42, 0.62, 0.86), 0.5 + 0.5 * place.y);
        pixel = vec4(to_display(mix(backdrop, vec3(1.0), 0.25 * grid(anchor.xy + across.xy))), 1.0);
    } else {
        vec3 ray = normalize(forward.xyz + across);
        float murk = eye.w * (1.0 - smoothstep(0.0, 0.1, ray.y));
        pixel = vec4(to_display(mix(sky_color(ray), 2.0 * DEEP_WATER, murk)), 1.0);
    }
}
#endif
