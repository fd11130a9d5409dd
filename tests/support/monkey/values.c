// The values that the monkey gives.
#include "support/monkey/tricks.h"

static float bad_number(monkey_t *monkey, float least, float most) {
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
    return numbers[below(monkey, COUNT_OF(numbers))];
}

// One of `parts` may be a slip.
static void spoil_one(monkey_t *monkey, float *parts, uint32_t count, float most) {
    if (!slips(monkey)) return;
    const uint32_t which = below(monkey, count);
    parts[which] = bad_number(monkey, -most, most);
}

static float good_amount(monkey_t *monkey, float usual, float least, float most) {
    if (!goes_far(monkey)) return usual * random_between(&monkey->random, 0.5, 2);
    if (one_in(monkey, 2)) return one_in(monkey, 2) ? least : most;
    return clamp_float(ldexpf(usual, (int)below(monkey, 60) - 30), least, most);
}

float some_amount(monkey_t *monkey, float usual, float least, float most) {
    return slips(monkey) ? bad_number(monkey, least, most) : good_amount(monkey, usual, least, most);
}

uint32_t some_choice(monkey_t *monkey, uint32_t count) {
    const uint32_t bad[] = {count, count + 1, 255, 256, INT32_MAX, UINT32_MAX};
    return slips(monkey) ? bad[below(monkey, COUNT_OF(bad))] : below(monkey, count);
}

vec_t some_vector(monkey_t *monkey, float usual, float most) {
    const float size = good_amount(monkey, usual, 1e-40F, most);
    float parts[DIM];
    vec_store(parts, vec_scale(random_vec(&monkey->random, -1, 1), size));
    spoil_one(monkey, parts, DIM, most);
    return vec_load(parts);
}

angular_t some_spin(monkey_t *monkey, float usual, float most) {
    const float size = good_amount(monkey, usual, 1e-40F, most);
    float parts[ANGULAR_DIM];
    angular_store(parts, random_angular(&monkey->random, size));
    spoil_one(monkey, parts, ANGULAR_DIM, most);
    return angular_load(parts);
}

point_t some_point(monkey_t *monkey) {
    return point_add(place(0, 0, 0), one_in(monkey, 10) ? vec_splat(0) : some_vector(monkey, 1.5F, 1e9F));
}

rot_t some_rotation(monkey_t *monkey) {
    float parts[ROT_SIZE];
    rot_store(parts, one_in(monkey, 3) ? rot_identity() : random_rot(&monkey->random));
    spoil_one(monkey, parts, ROT_SIZE, 1);
    return rot_load(parts);
}

pose_t some_pose(monkey_t *monkey) {
    const point_t position = some_point(monkey);
    return (pose_t){position, some_rotation(monkey)};
}

transform_t some_transform(monkey_t *monkey) {
    const vec_t position = some_vector(monkey, 0.5F, ED_MAX_SIZE);
    return (transform_t){position, some_rotation(monkey)};
}

ed_material some_material(monkey_t *monkey) {
    ed_material material = ed_material_make(some_amount(monkey, 0.4F, 0, 1e6F), 0);
    material.static_friction = some_amount(monkey, 0.5F, 0, 1e6F);
    material.restitution = (float)some_choice(monkey, 3) / 2;
    material.friction_mix = (ed_mix)some_choice(monkey, ED_MIX_MAXIMUM + 1);
    material.restitution_mix = (ed_mix)some_choice(monkey, ED_MIX_MAXIMUM + 1);
    if (one_in(monkey, 4)) vec_store(material.surface_velocity, some_vector(monkey, 2, ED_MAX_SPEED));
    if (one_in(monkey, 6)) vec_store(material.one_way, some_vector(monkey, 1, ED_MAX_SIZE));
    if (one_in(monkey, 6)) material.rolling_resistance = some_amount(monkey, 0.1F, 0, 1e6F);
    material.reserved[3] = slips(monkey);
    return material;
}

ed_filter some_filter(monkey_t *monkey) {
    const uint32_t bits = below(monkey, 64);
    return one_in(monkey, 2) ? (ed_filter){1, ED_ALL_LAYERS, 0}
                             : (ed_filter){bits & 3, bits >> 2 & 3, (int32_t)(bits >> 4) - 1};
}

edn_geometry some_solid(monkey_t *monkey) {
    const float size = some_amount(monkey, 0.8F, 3.1F * ED_MIN_SIZE, ED_MAX_SIZE);
    if (slips(monkey)) return (edn_geometry){.type = (ed_geometry_type)below(monkey, 10), .radius = size};
    vec_t sides = vec_splat(size);
    switch (below(monkey, 6)) {
    case 0: return edn_geometry_capsule(size / 3, size);
    case 1: return edn_geometry_hull(monkey->hull);
    case 2:
    case 3: sides.x = some_amount(monkey, 1, ED_MIN_SIZE, ED_MAX_SIZE); return edn_geometry_box(sides);
    default: return some_round_solid(monkey, size);
    }
}

// A handle holds a world's id, a generation and an index, of 16, 24 and 24 bits.
uint64_t some_handle(monkey_t *monkey, uint64_t handle) {
    if (!monkey->careless) return handle;
    uint64_t *recalled = &monkey->recalled[below(monkey, HANDLES_RECALLED)];
    if (handle && one_in(monkey, 8)) *recalled = handle;
    const uint64_t bad[] = {0,
                            *recalled,
                            *recalled,
                            handle - (2U << 24),
                            handle + (1U << 24),
                            handle ^ (uint64_t)1 << 48,
                            handle & ~(uint64_t)0xFFFFFF,
                            handle | 0xFFFFFF,
                            UINT64_MAX};
    return slips(monkey) ? bad[below(monkey, COUNT_OF(bad))] : handle;
}

edn_body some_body(monkey_t *monkey) {
    edn_body bodies[MOST_BODIES];
    const size_t count = min_u32(edn_world_get_bodies(monkey->world, bodies, MOST_BODIES), MOST_BODIES);
    return (edn_body){some_handle(monkey, count ? bodies[below(monkey, count)].id : 0)};
}

void *some_pointer(monkey_t *monkey, void *pointer) {
    return slips(monkey) ? NULL : pointer;
}

void *some_def(monkey_t *monkey, void *def) {
    ed_def_header *header = def;
    if (!slips(monkey)) return def;
    switch (below(monkey, 3)) {
    case 0: return NULL;
    case 1: header->kind ^= 1; break;
    default: header->size = one_in(monkey, 2) ? 0 : UINT32_MAX;
    }
    return def;
}

ed_allocator monkey_allocator(const monkey_t *monkey) {
    edn_world_def def;
    edn_world_def_init(&def);
    edn_world_get_def(monkey->world, &def);
    return def.allocator;
}
