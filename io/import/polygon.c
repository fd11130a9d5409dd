// Cuts a face into triangles: a convex one as a fan, and any other by clipping its ears.
#include "io/import/import.h"

#include <stdlib.h>
#include <string.h>

// The limit on ear tests in a whole load. Ear clipping takes time as the square of the corners, or at worst
// their cube.
#define MAX_EAR_TESTS 300000000

// A face projected along the axis nearest to its normal, so that it runs anticlockwise.
typedef struct face {
    const point_t *vertices;
    uint32_t *corners;
    size_t count;
    int u, v;
} face_t;

// Twice the signed area of a triangle of vertices.
static double turn(const face_t *face, uint32_t a, uint32_t b, uint32_t c) {
    const point_t *at = face->vertices;
    const double u = point_at(at[a], face->u);
    const double v = point_at(at[a], face->v);
    return (point_at(at[b], face->u) - u) * (point_at(at[c], face->v) - v) -
           (point_at(at[b], face->v) - v) * (point_at(at[c], face->u) - u);
}

static void choose_view(face_t *face) {
    face_t best = *face;
    double largest = -1;
    for (int axis = 0; axis < 3; ++axis) {
        face->u = (axis + 1) % 3;
        face->v = (axis + 2) % 3;
        double area = 0;
        for (size_t i = 2; i < face->count; ++i)
            area += turn(face, face->corners[0], face->corners[i - 1], face->corners[i]);
        if (fabs(area) <= largest) continue;
        largest = fabs(area);
        best.u = area < 0 ? face->v : face->u;
        best.v = area < 0 ? face->u : face->v;
    }
    *face = best;
}

// A corner with the one before it and the one after.
typedef struct ear {
    uint32_t a, b, c;
} ear_t;

static ear_t ear_at(const face_t *face, size_t i) {
    const uint32_t *corners = face->corners;
    return (ear_t){corners[(i + face->count - 1) % face->count], corners[i], corners[(i + 1) % face->count]};
}

static double turn_at(const face_t *face, size_t i) {
    const ear_t ear = ear_at(face, i);
    return turn(face, ear.a, ear.b, ear.c);
}

static bool is_convex(const face_t *face) {
    for (size_t i = 0; i < face->count; ++i)
        if (turn_at(face, i) <= 0) return false;
    return true;
}

static bool is_same_place(point_t a, point_t b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// Whether corner i is an ear. A face with a hole is written with a slit to it, so other corners may coincide
// with the ear's own.
static bool is_ear(const face_t *face, size_t i) {
    const ear_t ear = ear_at(face, i);
    const point_t *at = face->vertices;
    if (turn(face, ear.a, ear.b, ear.c) <= 0) return false;
    for (size_t k = 0; k < face->count; ++k) {
        const uint32_t other = face->corners[k];
        const bool is_within = turn(face, ear.c, ear.a, other) >= 0 && turn(face, ear.a, ear.b, other) >= 0 &&
                               turn(face, ear.b, ear.c, other) >= 0;
        if (is_within && !is_same_place(at[other], at[ear.a]) && !is_same_place(at[other], at[ear.b]) &&
            !is_same_place(at[other], at[ear.c]))
            return false;
    }
    return true;
}

// Returns the first ear from `start` on, or else a corner that has no area, or else the number of corners.
static size_t find_ear(const face_t *face, size_t start, uint64_t *tests) {
    for (size_t k = 0; k < face->count && *tests <= MAX_EAR_TESTS; ++k) {
        *tests += face->count;
        if (is_ear(face, (start + k) % face->count)) return (start + k) % face->count;
    }
    size_t flat = 0;
    while (flat < face->count && turn_at(face, flat) != 0)
        ++flat;
    return flat;
}

// Whether the last triangle runs clockwise by more than rounding, which shows that the face crosses itself.
static bool is_inverted(const face_t *face) {
    const ear_t ear = ear_at(face, 0);
    const point_t *at = face->vertices;
    const float size_sq =
        vec_length_sq(point_sub(at[ear.a], at[ear.b])) + vec_length_sq(point_sub(at[ear.c], at[ear.b]));
    return turn_at(face, 0) < -1e-3 * (double)size_sq;
}

static bool clip_ears(const reader_t *reader, size_t offset, soup_t *soup, face_t *face, bool *is_tangled) {
    uint64_t *tests = &reader->source->importer->ear_tests_used;
    const bool is_hopeless = (uint64_t)face->count * face->count / 2 > MAX_EAR_TESTS;
    for (size_t at = 0; face->count > 3; ++at) {
        if (is_hopeless || *tests > MAX_EAR_TESTS)
            return fail_at_offset(reader->source, offset,
                                  "concave faces have too many corners; export them as triangles");
        at = find_ear(face, at, tests);
        if (at == face->count) {
            *is_tangled = true;
            at = 0;
        }
        const ear_t ear = ear_at(face, at);
        if (!soup_add_triangle(reader, soup, ear.a, ear.b, ear.c)) return false;
        memmove(face->corners + at, face->corners + at + 1, (--face->count - at) * sizeof *face->corners);
    }
    if (is_inverted(face)) *is_tangled = true;
    return true;
}

bool soup_add_polygon(const reader_t *reader, size_t offset, soup_t *soup, uint32_t *corners, size_t count,
                      bool *is_tangled) {
    face_t face = {soup->vertices, corners, count, 0, 1};
    if (count > 3) {
        choose_view(&face);
        if (!is_convex(&face) && !clip_ears(reader, offset, soup, &face, is_tangled)) return false;
    }
    for (size_t i = 2; i < face.count; ++i)
        if (!soup_add_triangle(reader, soup, corners[0], corners[i - 1], corners[i])) return false;
    return true;
}
