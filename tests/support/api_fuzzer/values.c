// The random arguments of the API fuzzer: ordinary, extreme and invalid ones.
#include "support/api_fuzzer/operations.h"

static float bad_number(api_fuzzer_t *fuzzer, float least, float most) {
    const float numbers[] = {NAN,
                             NAN,
                             INFINITY,
                             -INFINITY,
                             FLT_MAX,
                             -FLT_MAX,
                             0,
                             -1,
                             1e-42F,
                             1e20F,
                             nextafterf(least, -INFINITY),
                             nextafterf(most, INFINITY)};
    return numbers[below(fuzzer, COUNT_OF(numbers))];
}

// May inject a fault into one of `parts`.
static void spoil_one(api_fuzzer_t *fuzzer, float *parts, uint32_t count, float most) {
    if (!injects_fault(fuzzer)) return;
    const uint32_t which = below(fuzzer, count);
    parts[which] = bad_number(fuzzer, -most, most);
}

static float good_amount(api_fuzzer_t *fuzzer, float usual, float least, float most) {
    if (!goes_extreme(fuzzer)) return usual * random_between(&fuzzer->random, 0.5, 2);
    if (one_in(fuzzer, 2)) return one_in(fuzzer, 2) ? least : most;
    return clamp_float(ldexpf(usual, (int)below(fuzzer, 60) - 30), least, most);
}

float some_amount(api_fuzzer_t *fuzzer, float usual, float least, float most) {
    return injects_fault(fuzzer) ? bad_number(fuzzer, least, most) : good_amount(fuzzer, usual, least, most);
}

uint32_t some_choice(api_fuzzer_t *fuzzer, uint32_t count) {
    const uint32_t bad[] = {count, count + 1, 255, 256, INT32_MAX, UINT32_MAX};
    return injects_fault(fuzzer) ? bad[below(fuzzer, COUNT_OF(bad))] : below(fuzzer, count);
}

vec_t some_vector(api_fuzzer_t *fuzzer, float usual, float most) {
    const float size = good_amount(fuzzer, usual, 1e-40F, most);
    float parts[DIM];
    vec_store(parts, vec_scale(random_vec(&fuzzer->random, -1, 1), size));
    spoil_one(fuzzer, parts, DIM, most);
    return vec_load(parts);
}

angular_t some_spin(api_fuzzer_t *fuzzer, float usual, float most) {
    const float size = good_amount(fuzzer, usual, 1e-40F, most);
    float parts[ANGULAR_DIM];
    angular_store(parts, random_angular(&fuzzer->random, size));
    spoil_one(fuzzer, parts, ANGULAR_DIM, most);
    return angular_load(parts);
}

point_t some_point(api_fuzzer_t *fuzzer) {
    return point_add(place(0, 0, 0), one_in(fuzzer, 10) ? vec_splat(0) : some_vector(fuzzer, 1.5F, 1e9F));
}

rot_t some_rotation(api_fuzzer_t *fuzzer) {
    float parts[ROT_SIZE];
    rot_store(parts, one_in(fuzzer, 3) ? rot_identity() : random_rot(&fuzzer->random));
    spoil_one(fuzzer, parts, ROT_SIZE, 1);
    return rot_load(parts);
}

pose_t some_pose(api_fuzzer_t *fuzzer) {
    const point_t position = some_point(fuzzer);
    return (pose_t){position, some_rotation(fuzzer)};
}

transform_t some_transform(api_fuzzer_t *fuzzer) {
    const vec_t position = some_vector(fuzzer, 0.5F, ED_MAX_SIZE);
    return (transform_t){position, some_rotation(fuzzer)};
}

ed_material some_material(api_fuzzer_t *fuzzer) {
    ed_material material = ed_material_make(some_amount(fuzzer, 0.4F, 0, 1e6F), 0);
    material.static_friction = some_amount(fuzzer, 0.5F, 0, 1e6F);
    material.restitution = (float)some_choice(fuzzer, 3) / 2;
    material.friction_mix = (ed_mix)some_choice(fuzzer, ED_MIX_MAXIMUM + 1);
    material.restitution_mix = (ed_mix)some_choice(fuzzer, ED_MIX_MAXIMUM + 1);
    if (one_in(fuzzer, 4)) vec_store(material.surface_velocity, some_vector(fuzzer, 2, ED_MAX_SPEED));
    if (one_in(fuzzer, 6)) vec_store(material.one_way, some_vector(fuzzer, 1, ED_MAX_SIZE));
    if (one_in(fuzzer, 6)) material.rolling_resistance = some_amount(fuzzer, 0.1F, 0, 1e6F);
    material.reserved[3] = injects_fault(fuzzer);
    return material;
}

ed_filter some_filter(api_fuzzer_t *fuzzer) {
    const uint32_t bits = below(fuzzer, 64);
    return one_in(fuzzer, 2) ? (ed_filter){1, ED_ALL_LAYERS, 0}
                             : (ed_filter){bits & 3, bits >> 2 & 3, (int32_t)(bits >> 4) - 1};
}

edn_geometry some_solid(api_fuzzer_t *fuzzer) {
    const float size = some_amount(fuzzer, 0.8F, 3.1F * ED_MIN_SIZE, ED_MAX_SIZE);
    if (injects_fault(fuzzer))
        return (edn_geometry){.type = (ed_geometry_type)below(fuzzer, 10), .radius = size};
    vec_t sides = vec_splat(size);
    switch (below(fuzzer, 6)) {
    case 0: return edn_geometry_capsule(size / 3, size);
    case 1: return edn_geometry_hull(fuzzer->hull);
    case 2:
    case 3: sides.x = some_amount(fuzzer, 1, ED_MIN_SIZE, ED_MAX_SIZE); return edn_geometry_box(sides);
    default: return some_round_solid(fuzzer, size);
    }
}

// A handle holds a world's id, a generation and an index, of 16, 24 and 24 bits.
uint64_t some_handle(api_fuzzer_t *fuzzer, uint64_t handle) {
    if (!fuzzer->careless) return handle;
    uint64_t *recalled = &fuzzer->recalled[below(fuzzer, HANDLES_RECALLED)];
    if (handle && one_in(fuzzer, 8)) *recalled = handle;
    const uint64_t bad[] = {0,
                            *recalled,
                            *recalled,
                            handle - (2U << 24),
                            handle + (1U << 24),
                            handle ^ (uint64_t)1 << 48,
                            handle & ~(uint64_t)0xFFFFFF,
                            handle | 0xFFFFFF,
                            UINT64_MAX};
    return injects_fault(fuzzer) ? bad[below(fuzzer, COUNT_OF(bad))] : handle;
}

edn_body some_body(api_fuzzer_t *fuzzer) {
    edn_body bodies[MOST_BODIES];
    const size_t count = min_u32(edn_world_get_bodies(fuzzer->world, bodies, MOST_BODIES), MOST_BODIES);
    return (edn_body){some_handle(fuzzer, count ? bodies[below(fuzzer, count)].id : 0)};
}

void *some_pointer(api_fuzzer_t *fuzzer, void *pointer) {
    return injects_fault(fuzzer) ? NULL : pointer;
}

void *some_def(api_fuzzer_t *fuzzer, void *def) {
    ed_def_header *header = def;
    if (!injects_fault(fuzzer)) return def;
    switch (below(fuzzer, 3)) {
    case 0: return NULL;
    case 1: header->kind ^= 1; break;
    default: header->size = one_in(fuzzer, 2) ? 0 : UINT32_MAX;
    }
    return def;
}

ed_allocator fuzzer_allocator(const api_fuzzer_t *fuzzer) {
    edn_world_def def;
    edn_world_def_init(&def);
    edn_world_get_def(fuzzer->world, &def);
    return def.allocator;
}
