#include "support/oracles/clipper.h"

#include <stdlib.h>

#define TURN 6.283185307179586

// ---- The waves

plain_sea_t plain_sea_of(const edn_world *world, edn_water water) {
    edn_water_def def;
    edn_water_def_init(&def);
    edn_water_get_def(world, water, &def);
    const double gravity = -(double)edn_world_get_gravity(world).y;
    plain_sea_t sea = {.level = def.position.y, .count = def.wave_count};
    for (size_t i = 0; i < sea.count; ++i) {
        const edn_wave *given = &def.waves[i];
        const double x = (double)given->direction.x;
        const double z = DIM == 3 ? (double)vec_at(given->direction, DIM - 1) : 0;
        const double number = TURN / (double)given->wavelength;
        const double frequency = given->has_speed ? number * (double)given->speed : sqrt(gravity * number);
        const double sway = (double)given->steepness * (double)given->amplitude;
        const double length = hypot(x, z);
        sea.waves[i] = (struct plain_wave){(double)given->amplitude,
                                           (double)given->phase - frequency * edn_world_get_water_time(world),
                                           frequency,
                                           {number * x / length, number * z / length},
                                           {sway * x / length, sway * z / length}};
        sea.is_steep |= sway > 0;
    }
    return sea;
}

static double z_of(point_t point) {
    return DIM == 3 ? point_at(point, DIM - 1) : 0;
}

static double angle_at(const struct plain_wave *wave, double x, double z) {
    return wave->number[0] * x + wave->number[1] * z + wave->phase;
}

static double lift_at(const plain_sea_t *sea, double x, double z) {
    double height = sea->level;
    for (size_t i = 0; i < sea->count; ++i)
        height += sea->waves[i].amplitude * sin(angle_at(&sea->waves[i], x, z));
    return height;
}

static void sway_at(const plain_sea_t *sea, double x, double z, double sway[2]) {
    sway[0] = sway[1] = 0;
    for (size_t i = 0; i < sea->count; ++i) {
        const double cosine = cos(angle_at(&sea->waves[i], x, z));
        sway[0] += sea->waves[i].sway[0] * cosine;
        sway[1] += sea->waves[i].sway[1] * cosine;
    }
}

point_t plain_sea_move(const plain_sea_t *sea, point_t still) {
    double sway[2];
    sway_at(sea, still.x, z_of(still), sway);
    const double parts[3] = {still.x + sway[0], lift_at(sea, still.x, z_of(still)), z_of(still) + sway[1]};
    return point_load(parts);
}

// The still point s solves s = p - sway(s), which is a contraction for waves that do not loop.
static double height_at(const plain_sea_t *sea, double x, double z) {
    double sway[2] = {0, 0};
    for (int tries = 0; sea->is_steep && tries < 1000; ++tries) {
        const double last[2] = {sway[0], sway[1]};
        sway_at(sea, x - last[0], z - last[1], sway);
        if (hypot(sway[0] - last[0], sway[1] - last[1]) < 1e-7) break;
    }
    return lift_at(sea, x - sway[0], z - sway[1]);
}

double plain_sea_height(const plain_sea_t *sea, point_t point) {
    return height_at(sea, point.x, z_of(point));
}

// ---- Clipping

// A facet's corner, relative to the mesh's origin and in the world's axes.
typedef struct corner {
    double at[3], depth;
} corner_t;

typedef struct sums {
    double volume, moment[3];
} sums_t;

static corner_t at_surface(const corner_t *a, const corner_t *b) {
    const double share = a->depth / (a->depth - b->depth);
    corner_t cut = {.depth = 0};
    for (int axis = 0; axis < DIM; ++axis)
        cut.at[axis] = a->at[axis] + share * (b->at[axis] - a->at[axis]);
    return cut;
}

// Adds the column of water that stands on a wet facet, or takes it away if the facet faces up. For linear f
// and g, the mean of f g over a simplex is (sum of f g + sum of f times sum of g) / (DIM (DIM + 1)).
static void add_column(sums_t *sums, const corner_t *const corners[3]) {
    const double *a = corners[0]->at;
    const double *b = corners[1]->at;
    const double *c = corners[DIM - 1]->at;
    const double shadows[] = {
        [2] = b[0] - a[0], [3] = ((b[0] - a[0]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[0] - a[0])) / 2};
    const double shadow = shadows[DIM];
    double depths = 0;
    for (int i = 0; i < DIM; ++i)
        depths += corners[i]->depth;
    sums->volume += shadow * depths / DIM;
    for (int axis = 0; axis < DIM; ++axis) {
        double sum = 0;
        for (int i = 0; i < DIM; ++i) {
            const double middle = corners[i]->at[axis] + (axis == 1 ? corners[i]->depth / 2 : 0);
            sum += middle * (corners[i]->depth + depths);
        }
        sums->moment[axis] += shadow * sum / (DIM * (DIM + 1));
    }
}

static void clip_facet(sums_t *sums, const corner_t *corners, const uint32_t *indices) {
    corner_t wet[4];
    int count = 0;
    for (int i = 0; i < DIM; ++i) {
        const corner_t *from = &corners[indices[i]];
        const corner_t *to = &corners[indices[(i + 1) % DIM]];
        const bool is_edge = DIM == 3 || i == 0;
        if (from->depth > 0) wet[count++] = *from;
        if (is_edge && (from->depth > 0) != (to->depth > 0)) wet[count++] = at_surface(from, to);
    }
    for (int fan = 0; fan + DIM <= count; ++fan)
        add_column(sums, (const corner_t *[]){&wet[0], &wet[fan + 1], &wet[fan + DIM - 1]});
}

wet_part_t clip_mesh(const plain_sea_t *sea, const edn_mesh *mesh, pose_t pose) {
    const edn_mesh_info info = edn_mesh_get_info(mesh);
    corner_t *corners = malloc(info.vertex_count * sizeof *corners);
    if (!corners) abort();
    for (size_t i = 0; i < info.vertex_count; ++i) {
        const vec_t arm = rot_apply(pose.rotation, info.vertices[i]);
        const point_t point = point_add(pose.position, arm);
        corners[i] = (corner_t){.depth = plain_sea_height(sea, point) - point.y};
        for (int axis = 0; axis < DIM; ++axis)
            corners[i].at[axis] = (double)vec_at(arm, axis);
    }
    sums_t sums = {0};
    for (size_t i = 0; i < info.index_count; i += DIM)
        clip_facet(&sums, corners, &info.indices[i]);
    free(corners);
    double center[DIM];
    for (int axis = 0; axis < DIM; ++axis)
        center[axis] =
            point_at(pose.position, axis) + (sums.volume > 0 ? sums.moment[axis] / sums.volume : 0);
    return (wet_part_t){sums.volume, point_load(center)};
}

// ---- Finer meshes

// Each corner of each part is the middle of two of the facet's. A segment has two parts, and a triangle four.
edn_mesh *refine_mesh(const edn_mesh *mesh) {
    static const uint8_t parts[4][3][2] = {{{0, 0}, {0, 1}, {0, 2}},
                                           {{0, 1}, {1, 1}, {1, 2}},
                                           {{0, 2}, {1, 2}, {2, 2}},
                                           {{0, 1}, {1, 2}, {0, 2}}};
    enum { PART_COUNT = 1 << (DIM - 1) };
    const edn_mesh_info info = edn_mesh_get_info(mesh);
    vec_t *vertices = malloc(PART_COUNT * info.index_count * sizeof *vertices);
    uint32_t *indices = malloc(PART_COUNT * info.index_count * sizeof *indices);
    uint32_t count = 0;
    for (size_t first = 0; vertices && indices && first < info.index_count; first += DIM) {
        for (int i = 0; i < PART_COUNT * DIM; ++i, ++count) {
            const uint8_t *ends = parts[i / DIM][i % DIM];
            vertices[count] = vec_scale(vec_add(info.vertices[info.indices[first + ends[0]]],
                                                info.vertices[info.indices[first + ends[1]]]),
                                        0.5F);
            indices[count] = count;
        }
    }
    edn_mesh_def def;
    edn_mesh_def_init(&def);
    def.vertices = vertices;
    def.indices = indices;
    def.vertex_count = def.index_count = count;
    edn_mesh *finer = edn_mesh_create(&def, NULL);
    free(vertices);
    free(indices);
    return finer;
}
