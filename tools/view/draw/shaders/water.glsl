// 3D water. Its shape is the engine's own; the fine ripples and the light on the bed only colour it.
uniform int cells;     // along the grid, which has one more ring of vertices for the water's sides
uniform vec2 pivot;    // where the grid is finest
uniform vec2 along;    // the direction of the bounds' x
uniform vec4 reach;    // from the pivot to the low x, low z, high x and high z
uniform float fine;    // the cells stay small for about this far
uniform float calm;    // the waves fade beyond this distance, where the cells are too large for them
uniform float bottom;
uniform bool is_bounded;
uniform vec2 drift;
VARYING vec3 at;
VARYING vec2 still;
VARYING float side;

float waviness(vec2 place) {
    return 1.0 - smoothstep(calm, 3.0 * calm, distance(place, pivot));
}

#ifdef VERTEX
// An instance is a row of the grid. Within bounds a vertex keeps to its vertical, so the water meets its walls.
void main() {
    ivec2 index = ivec2(gl_VertexID >> 1, gl_InstanceID + (gl_VertexID & 1)) - 1;
    ivec2 inner = clamp(index, 0, cells);
    vec2 share = 2.0 * vec2(inner) / float(cells) - 1.0;
    vec2 extent = mix(reach.xy, reach.zw, step(0.0, share));
    vec2 offset = sign(share) * fine * (pow(1.0 + extent / fine, abs(share)) - 1.0);
    still = pivot + offset.x * along + offset.y * vec2(-along.y, along.x);
    vec3 moved = is_bounded ? vec3(still.x, ed_water_height(still), still.y) : ed_water_position(still);
    at = mix(vec3(still.x, ed_water[0].x, still.y), moved, waviness(still));
    side = index == inner ? 0.0 : 1.0;
    if (index != inner) at.y = min(bottom, at.y);
    gl_Position = to_screen * vec4(at, 1.0);
}
#else
uniform sampler2D scene_color, scene_depth;

// Along the camera's axis, to what was drawn before the water.
float depth_behind(vec2 place) {
    return screen.z * screen.w / mix(screen.w, screen.z, texture(scene_depth, place).r);
}

// Whether nothing above the water is at a place or beside it, where its colour would be blended in.
bool is_clear(vec2 place, float own_depth) {
    vec3 beside = vec3(1.5 / screen.xy, -1.5 / screen.y);
    return own_depth < min(min(depth_behind(place + beside.xy), depth_behind(place - beside.xy)),
                           min(depth_behind(place + beside.xz), depth_behind(place - beside.xz)));
}

// The slope of a few short waves, each left out once it is smaller than some pixels.
vec2 ripples(vec2 place) {
    float blur = length(fwidth(place));
    vec2 slope = vec2(0.0);
    vec2 direction = vec2(0.8, 0.6);
    float number = 2.3;
    for (int i = 0; i < 8; ++i) {
        float angle = number * dot(direction, place + 0.9 * slope) - 0.9 * sqrt(number) * anchor.w;
        slope += 0.03 * direction * cos(angle) * (1.0 - smoothstep(0.3, 1.5, blur * number));
        direction = mat2(-0.737, 0.675, -0.675, -0.737) * direction;
        number *= 1.37;
    }
    return slope;
}

// A net of bright lines, where two warped sets of stripes cancel.
float caustics(vec2 place) {
    vec2 warped = 5.0 * place;
    warped += 0.9 * sin(0.83 * warped.yx + anchor.w * vec2(0.9, -1.1));
    warped += 0.5 * sin(1.71 * warped.yx - anchor.w * vec2(1.3, 0.7));
    return pow(1.0 - 0.5 * abs(sin(warped.x) + sin(warped.y)), 8.0);
}

// What is seen through the surface. `thickness` is that of the water in front of it.
vec3 refracted(vec3 normal, vec3 ray, out float thickness) {
    vec2 place = gl_FragCoord.xy / screen.xy;
    float own_depth = dot(at - eye.xyz, forward.xyz);
    float slant = 1.0 / dot(ray, forward.xyz);
    thickness = (depth_behind(place) - own_depth) * slant;
    vec2 bent = place + 0.45 * normal.xz * clamp(thickness, 0.0, 1.0) / max(own_depth, 2.0);
    if (is_clear(bent, own_depth)) place = bent;

    // At a body's edge the depth may be the body's, though this sample is beyond it.
    float path = (depth_behind(place) - own_depth) * slant;
    if (thickness < -0.05) path = thickness = 1.0;
    path = clamp(path, 0.0, (at.y - bottom + 0.1) / max(-ray.y, 1e-3));
    vec3 behind = to_linear(texture(scene_color, place).rgb);
    if (eye.w > 0.0) return behind;
    vec3 bed = at + path * ray;
    float focus = smoothstep(0.05, 0.6, at.y - bed.y) * sunshine(bed, vec3(0.0, 1.0, 0.0));
    behind *= 1.0 + 0.3 * focus * caustics(bed.xz + anchor.xz);
    vec3 glow = DEEP_WATER * (1.0 + 0.8 * sunshine(at, normal) * max(dot(normal, sun.xyz), 0.0));
    return mix(glow, behind, exp(-(path + 0.6) * vec3(0.75, 0.24, 0.17)));
}

void main() {
    vec3 ray = normalize(at - eye.xyz);
    vec3 swell = mix(vec3(0.0, 1.0, 0.0), ed_water_normal(still), waviness(still));
    vec2 slope = ripples(still + anchor.xz - drift);
    vec3 facet = normalize(cross(dFdx(at), dFdy(at)));
    vec3 normal = side > 0.0 ? facet : normalize(swell - vec3(slope.x, 0.0, slope.y));
    float thickness;
    vec3 color = refracted(normal, ray, thickness);
    if (eye.w == 0.0) {
        // Schlick's approximation of Fresnel's reflectance.
        float mirror = 0.03 + 0.97 * pow(1.0 - clamp(dot(normal, -ray), 0.0, 1.0), 5.0);
        vec3 bounce = reflect(ray, normal);
        float glint = pow(max(dot(bounce, sun.xyz), 0.0), 400.0) * sunshine(at, normal);
        color = mix(color, sky_color(vec3(bounce.x, abs(bounce.y), bounce.z)), 0.85 * mirror);
        color += 2.0 * glint * SUNLIGHT;
        color = mix(color, vec3(0.8, 0.9, 0.95), 0.35 * (1.0 - smoothstep(0.0, 0.04, thickness)));
    }
    pixel = vec4(to_display(through_haze(color, at)), 1.0);
}
#endif
