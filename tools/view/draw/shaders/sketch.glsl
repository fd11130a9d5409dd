// Loose points, lines and triangles.
VARYING vec4 color;
VARYING vec3 at;
uniform float opacity;
uniform bool is_shaded;

#ifdef VERTEX
layout(location = 0) in vec3 vertex_at;
layout(location = 1) in vec4 vertex_color;

// In 3D they come a little towards the eye, to show on the surfaces that they lie in.
void main() {
    at = vertex_at;
    color = vertex_color;
    gl_PointSize = 7.0 * forward.w;
    gl_Position = to_screen * vec4(forward.xyz == vec3(0.0) ? at : mix(at, eye.xyz, 0.003), 1.0);
}
#else
void main() {
    vec3 facing = cross(dFdx(at), dFdy(at));
    float light = is_shaded ? 0.7 + 0.3 * dot(normalize(facing), sun.xyz) : 1.0;
    pixel = vec4(color.rgb * light, color.a * opacity);
}
#endif
