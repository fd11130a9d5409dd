// A line sweeps over the corners by x and then y, as by Shamos and Hoey: two sides that meet are neighbours
// on it before it passes that place. The side under a loop's first corner tells what the loop lies in. Points
// are put on a 30-bit grid, where the tests are exact.
#include "geometry/mesh/2d/polygon.h"

#include "base/registry.h"
#include "base/sort.h"
#include "geometry/mesh/2d/sweep_line.h"
#include "geometry/primitives/keyed_sort.h"
#include "geometry/primitives/precise.h"

// It stands for the side that leaves it, too.
typedef struct corner {
    int32_t x, y;
    uint32_t point; // in the definition
    uint32_t loop, previous, next;
} corner_t;

// What a loop needs so as to have the solid on its left.
enum { UNSEEN, AS_GIVEN, REVERSED };

typedef struct survey {
    const ed2_polygon_def *def;
    double grid_scale;
    ARRAY(corner_t) corners; // without those that the next one repeats
    ARRAY(keyed_t) order;
    ARRAY(line_item_t) items;
    bytes_t windings;  // by loop
    indices_t indices; // of the mesh
    sweep_line_t line;
    polygon_fault_t fault;
} survey_t;

// ---- Corners

static uint32_t loop_start(const ed2_polygon_def *def, uint32_t loop) {
    if (loop > def->hole_count) return (uint32_t)def->point_count;
    return loop ? (uint32_t)def->hole_starts[loop - 1] : 0;
}

static uint32_t point_after(const ed2_polygon_def *def, uint32_t loop, uint32_t point) {
    return point + 1 < loop_start(def, loop + 1) ? point + 1 : loop_start(def, loop);
}

// A power of two, so that it rounds only the coordinates that are far smaller than the largest.
static double grid_scale(const ed2_polygon_def *def) {
    float reach = ED_MIN_SIZE;
    for (size_t i = 0; i < def->point_count; ++i)
        reach = max_float(reach, vec_largest(vec_abs(def->points[i])));
    double scale = 1;
    while (scale * (double)reach < 0x1p28)
        scale *= 2;
    return scale;
}

static corner_t corner_at(const survey_t *survey, uint32_t loop, uint32_t point) {
    const dvec_t at = dvec_scale(dvec_from(survey->def->points[point]), survey->grid_scale);
    const uint32_t index = survey->corners.count;
    return (corner_t){(int32_t)at.at[0], (int32_t)at.at[1], point, loop, index - 1, index + 1};
}

static uint64_t sweep_key(const corner_t *corner) {
    return make_key((uint32_t)(corner->x + (1 << 30)), (uint32_t)(corner->y + (1 << 30)));
}

static bool list_loop(survey_t *survey, uint32_t loop) {
    const uint32_t first = survey->corners.count;
    for (uint32_t point = loop_start(survey->def, loop); point < loop_start(survey->def, loop + 1); ++point) {
        const corner_t corner = corner_at(survey, loop, point);
        const corner_t next = corner_at(survey, loop, point_after(survey->def, loop, point));
        if (sweep_key(&corner) != sweep_key(&next)) PUSH(survey->corners) = corner;
    }
    if (survey->corners.count - first < 3) {
        survey->fault = (polygon_fault_t){LOOP_TOO_SHORT, {loop}, {0}};
        return false;
    }
    survey->corners.data[first].previous = survey->corners.count - 1;
    survey->corners.data[survey->corners.count - 1].next = first;
    return true;
}

// 1 if c is to the left of the way from a to b, -1 if to the right, and otherwise 0.
static int turn(const corner_t *a, const corner_t *b, const corner_t *c) {
    const int64_t area = (int64_t)(b->x - a->x) * (c->y - a->y) - (int64_t)(b->y - a->y) * (c->x - a->x);
    return (area > 0) - (area < 0);
}

// ---- Sides. A function that returns false has found two that meet.

// In the order of the sweep.
typedef struct ends {
    const corner_t *first, *last;
} ends_t;

static ends_t ends_of(const survey_t *survey, uint32_t side) {
    const corner_t *from = &survey->corners.data[side];
    const corner_t *to = &survey->corners.data[from->next];
    return sweep_key(from) < sweep_key(to) ? (ends_t){from, to} : (ends_t){to, from};
}

static bool blame_sides(survey_t *survey, uint32_t side_a, uint32_t side_b) {
    const corner_t *a = &survey->corners.data[min_u32(side_a, side_b)];
    const corner_t *b = &survey->corners.data[max_u32(side_a, side_b)];
    survey->fault = (polygon_fault_t){SIDES_MEET, {a->loop, b->loop}, {a->point, b->point}};
    return false;
}

static bool reaches_line_of(ends_t a, ends_t b) {
    return turn(b.first, b.last, a.first) * turn(b.first, b.last, a.last) <= 0;
}

// The sweep line cuts both, so if they are in line they overlap. A side that folds back on the one before it
// is found as it is added.
static bool check_apart(survey_t *survey, uint32_t side_a, uint32_t side_b) {
    if (side_a == NO_INDEX || side_b == NO_INDEX) return true;
    const corner_t *corners = survey->corners.data;
    if (corners[side_a].next == side_b || corners[side_b].next == side_a) return true;
    const ends_t a = ends_of(survey, side_a);
    const ends_t b = ends_of(survey, side_b);
    return !reaches_line_of(a, b) || !reaches_line_of(b, a) || blame_sides(survey, side_a, side_b);
}

static bool add_side(survey_t *survey, uint32_t side) {
    const line_item_t *items = survey->items.data;
    const ends_t own = ends_of(survey, side);
    uint32_t parent = NO_INDEX;
    int way = BELOW;
    for (uint32_t at = survey->line.root; at != NO_INDEX; at = items[at].children[way]) {
        const ends_t other = ends_of(survey, at);
        const int height = turn(other.first, other.last, other.first == own.first ? own.last : own.first);
        if (!height) return blame_sides(survey, side, at);
        parent = at;
        way = height > 0 ? ABOVE : BELOW;
    }
    line_insert(&survey->line, side, parent, way);
    return check_apart(survey, side, items[side].neighbours[BELOW]) &&
           check_apart(survey, side, items[side].neighbours[ABOVE]);
}

static bool remove_side(survey_t *survey, uint32_t side) {
    line_remove(&survey->line, side);
    const uint32_t *neighbours = survey->items.data[side].neighbours;
    return check_apart(survey, neighbours[BELOW], neighbours[ABOVE]);
}

// ---- The sweep

static bool has_solid_above(const survey_t *survey, uint32_t side) {
    const corner_t *from = &survey->corners.data[side];
    return (ends_of(survey, side).first == from) == (survey->windings.data[from->loop] == AS_GIVEN);
}

// A loop's first corner is convex. A misplaced hole does not end the sweep, as a crossing may be the cause.
static void place_loop(survey_t *survey, uint32_t index) {
    const corner_t *corners = survey->corners.data;
    const corner_t *first = &corners[index];
    const bool is_anticlockwise = turn(&corners[first->previous], first, &corners[first->next]) > 0;
    survey->windings.data[first->loop] = is_anticlockwise == (first->loop == 0) ? AS_GIVEN : REVERSED;
    const uint32_t under = survey->items.data[is_anticlockwise ? index : first->previous].neighbours[BELOW];
    if (!first->loop || survey->fault.type || (under != NO_INDEX && has_solid_above(survey, under))) return;
    const uint32_t holder = under == NO_INDEX ? 0 : corners[under].loop;
    survey->fault = (polygon_fault_t){holder ? HOLE_IN_HOLE : HOLE_OUTSIDE, {first->loop, holder}, {0}};
}

static bool pass_corner(survey_t *survey, uint32_t index) {
    const corner_t *corner = &survey->corners.data[index];
    const uint32_t sides[2] = {corner->previous, index};
    for (int i = 0; i < 2; ++i) {
        if (ends_of(survey, sides[i]).last == corner && !remove_side(survey, sides[i])) return false;
    }
    for (int i = 0; i < 2; ++i) {
        if (ends_of(survey, sides[i]).first == corner && !add_side(survey, sides[i])) return false;
    }
    if (survey->windings.data[corner->loop] == UNSEEN) place_loop(survey, index);
    return true;
}

static bool is_sound(survey_t *survey) {
    for (uint32_t loop = 0; loop <= survey->def->hole_count; ++loop) {
        if (!list_loop(survey, loop)) return false;
    }
    const uint32_t count = survey->corners.count;
    keyed_t *order = survey->order.data;
    for (uint32_t i = 0; i < count; ++i)
        order[i] = (keyed_t){sweep_key(&survey->corners.data[i]), i};
    sort_keyed(order, count);
    for (uint32_t i = 1; i < count; ++i) {
        if (order[i - 1].key == order[i].key) return blame_sides(survey, order[i - 1].index, order[i].index);
    }
    survey->line = (sweep_line_t){survey->items.data, NO_INDEX};
    for (uint32_t i = 0; i < count; ++i) {
        if (!pass_corner(survey, order[i].index)) return false;
    }
    return survey->fault.type == POLYGON_SOUND;
}

static ed_status build(survey_t *survey, heap_t *heap, mesh_t **mesh) {
    const ed2_polygon_def *def = survey->def;
    const uint32_t count = (uint32_t)def->point_count;
    if (!RESERVE(heap, survey->corners, count) || !RESERVE(heap, survey->order, count) ||
        !RESERVE(heap, survey->items, count) || !EXTEND(heap, survey->windings, def->hole_count + 1) ||
        !RESERVE(heap, survey->indices, 2 * (size_t)count))
        return ED_ERROR_OUT_OF_MEMORY;
    if (!is_sound(survey)) return ED_ERROR_BAD_POLYGON;
    for (uint32_t loop = 0; loop <= def->hole_count; ++loop) {
        const bool is_reversed = survey->windings.data[loop] == REVERSED;
        for (uint32_t point = loop_start(def, loop); point < loop_start(def, loop + 1); ++point) {
            PUSH(survey->indices) = is_reversed ? point_after(def, loop, point) : point;
            PUSH(survey->indices) = is_reversed ? point : point_after(def, loop, point);
        }
    }
    const mesh_source_t source = {def->points,
                                  survey->indices.data,
                                  count,
                                  count,
                                  .materials = def->materials,
                                  .inside = INSIDE_AS_WOUND,
                                  .piece_settings = {def->max_pieces, def->piece_tolerance}};
    return mesh_build(&source, &def->allocator, mesh);
}

ed_status polygon_build(const ed2_polygon_def *def, polygon_fault_t *fault, mesh_t **mesh) {
    heap_t heap;
    heap_init(&heap, &def->allocator);
    survey_t survey = {.def = def, .grid_scale = grid_scale(def)};
    registry_t arrays = LOCAL_REGISTRY(5);
    REGISTER(&arrays, survey.corners);
    REGISTER(&arrays, survey.order);
    REGISTER(&arrays, survey.items);
    REGISTER(&arrays, survey.windings);
    REGISTER(&arrays, survey.indices);
    const ed_status status = build(&survey, &heap, mesh);
    registry_release(&heap, &arrays);
    *fault = survey.fault;
    return status;
}
