// The sweep-line test of Shamos and Hoey. A line sweeps over the corners by x and then y, and two sides that
// intersect are neighbours on it before it passes the intersection. The side under a loop's first corner
// tells what contains the loop. Points are put on a 30-bit grid, where the predicates are exact.
#include "geometry/mesh/2d/polygon.h"

#include "base/registry.h"
#include "base/sort.h"
#include "geometry/mesh/2d/sweep_line.h"
#include "geometry/primitives/keyed_sort.h"
#include "geometry/primitives/precise.h"

// A corner of a loop. Its index also names the side that leaves it.
typedef struct corner {
    int32_t x, y;
    uint32_t point; // in the definition
    uint32_t loop, previous, next;
} corner_t;

// The winding that a loop needs so as to have the solid on its left.
enum { UNSEEN, AS_GIVEN, REVERSED };

typedef struct validator {
    const ed2_polygon_def *def;
    double grid_scale;
    ARRAY(corner_t) corners; // without those that the next one repeats
    ARRAY(keyed_t) order;
    ARRAY(line_item_t) items;
    bytes_t windings;  // by loop
    indices_t indices; // of the mesh
    sweep_line_t line;
    polygon_fault_t fault;
} validator_t;

// ---- Corners

static uint32_t loop_start(const ed2_polygon_def *def, uint32_t loop) {
    if (loop > def->hole_count) return (uint32_t)def->point_count;
    return loop ? (uint32_t)def->hole_starts[loop - 1] : 0;
}

static uint32_t point_after(const ed2_polygon_def *def, uint32_t loop, uint32_t point) {
    return point + 1 < loop_start(def, loop + 1) ? point + 1 : loop_start(def, loop);
}

// The scale is a power of two, so it rounds only the coordinates that are far smaller than the largest.
static double grid_scale(const ed2_polygon_def *def) {
    float reach = ED_MIN_SIZE;
    for (size_t i = 0; i < def->point_count; ++i)
        reach = max_float(reach, vec_largest(vec_abs(def->points[i])));
    double scale = 1;
    while (scale * (double)reach < 0x1p28)
        scale *= 2;
    return scale;
}

static corner_t corner_at(const validator_t *validator, uint32_t loop, uint32_t point) {
    const dvec_t at = dvec_scale(dvec_from(validator->def->points[point]), validator->grid_scale);
    const uint32_t index = validator->corners.count;
    return (corner_t){(int32_t)at.at[0], (int32_t)at.at[1], point, loop, index - 1, index + 1};
}

static uint64_t sweep_key(const corner_t *corner) {
    return make_key((uint32_t)(corner->x + (1 << 30)), (uint32_t)(corner->y + (1 << 30)));
}

static bool list_loop(validator_t *validator, uint32_t loop) {
    const uint32_t first = validator->corners.count;
    for (uint32_t point = loop_start(validator->def, loop); point < loop_start(validator->def, loop + 1);
         ++point) {
        const corner_t corner = corner_at(validator, loop, point);
        const corner_t next = corner_at(validator, loop, point_after(validator->def, loop, point));
        if (sweep_key(&corner) != sweep_key(&next)) PUSH(validator->corners) = corner;
    }
    if (validator->corners.count - first < 3) {
        validator->fault = (polygon_fault_t){LOOP_TOO_SHORT, {loop}, {0}};
        return false;
    }
    validator->corners.data[first].previous = validator->corners.count - 1;
    validator->corners.data[validator->corners.count - 1].next = first;
    return true;
}

// 1 if c is to the left of the line from a to b, -1 if to the right, and otherwise 0.
static int orientation(const corner_t *a, const corner_t *b, const corner_t *c) {
    const int64_t area = (int64_t)(b->x - a->x) * (c->y - a->y) - (int64_t)(b->y - a->y) * (c->x - a->x);
    return (area > 0) - (area < 0);
}

// ---- Sides. A function that returns false has found two that intersect.

// A side's ends, in the order of the sweep.
typedef struct ends {
    const corner_t *first, *last;
} ends_t;

static ends_t ends_of(const validator_t *validator, uint32_t side) {
    const corner_t *from = &validator->corners.data[side];
    const corner_t *to = &validator->corners.data[from->next];
    return sweep_key(from) < sweep_key(to) ? (ends_t){from, to} : (ends_t){to, from};
}

static bool report_intersection(validator_t *validator, uint32_t side_a, uint32_t side_b) {
    const corner_t *a = &validator->corners.data[min_u32(side_a, side_b)];
    const corner_t *b = &validator->corners.data[max_u32(side_a, side_b)];
    validator->fault = (polygon_fault_t){SIDES_MEET, {a->loop, b->loop}, {a->point, b->point}};
    return false;
}

static bool reaches_line_of(ends_t a, ends_t b) {
    return orientation(b.first, b.last, a.first) * orientation(b.first, b.last, a.last) <= 0;
}

// The sweep line cuts both sides, so if they are collinear they overlap. A side that doubles back on the one
// before it is found by add_side.
static bool check_apart(validator_t *validator, uint32_t side_a, uint32_t side_b) {
    if (side_a == NO_INDEX || side_b == NO_INDEX) return true;
    const corner_t *corners = validator->corners.data;
    if (corners[side_a].next == side_b || corners[side_b].next == side_a) return true;
    const ends_t a = ends_of(validator, side_a);
    const ends_t b = ends_of(validator, side_b);
    return !reaches_line_of(a, b) || !reaches_line_of(b, a) || report_intersection(validator, side_a, side_b);
}

static bool add_side(validator_t *validator, uint32_t side) {
    const line_item_t *items = validator->items.data;
    const ends_t own = ends_of(validator, side);
    uint32_t parent = NO_INDEX;
    int direction = BELOW;
    for (uint32_t at = validator->line.root; at != NO_INDEX; at = items[at].children[direction]) {
        const ends_t other = ends_of(validator, at);
        const int height =
            orientation(other.first, other.last, other.first == own.first ? own.last : own.first);
        if (!height) return report_intersection(validator, side, at);
        parent = at;
        direction = height > 0 ? ABOVE : BELOW;
    }
    line_insert(&validator->line, side, parent, direction);
    return check_apart(validator, side, items[side].neighbours[BELOW]) &&
           check_apart(validator, side, items[side].neighbours[ABOVE]);
}

static bool remove_side(validator_t *validator, uint32_t side) {
    line_remove(&validator->line, side);
    const uint32_t *neighbours = validator->items.data[side].neighbours;
    return check_apart(validator, neighbours[BELOW], neighbours[ABOVE]);
}

// ---- The sweep

static bool has_solid_above(const validator_t *validator, uint32_t side) {
    const corner_t *from = &validator->corners.data[side];
    return (ends_of(validator, side).first == from) == (validator->windings.data[from->loop] == AS_GIVEN);
}

// Finds a loop's winding and what contains it, from its first corner, which is convex. A misplaced hole does
// not end the sweep, since an intersection may be the cause.
static void classify_loop(validator_t *validator, uint32_t index) {
    const corner_t *corners = validator->corners.data;
    const corner_t *first = &corners[index];
    const bool is_anticlockwise = orientation(&corners[first->previous], first, &corners[first->next]) > 0;
    validator->windings.data[first->loop] = is_anticlockwise == (first->loop == 0) ? AS_GIVEN : REVERSED;
    const uint32_t under =
        validator->items.data[is_anticlockwise ? index : first->previous].neighbours[BELOW];
    if (!first->loop || validator->fault.type || (under != NO_INDEX && has_solid_above(validator, under)))
        return;
    const uint32_t parent = under == NO_INDEX ? 0 : corners[under].loop;
    validator->fault = (polygon_fault_t){parent ? HOLE_IN_HOLE : HOLE_OUTSIDE, {first->loop, parent}, {0}};
}

static bool sweep_corner(validator_t *validator, uint32_t index) {
    const corner_t *corner = &validator->corners.data[index];
    const uint32_t sides[2] = {corner->previous, index};
    for (int i = 0; i < 2; ++i) {
        if (ends_of(validator, sides[i]).last == corner && !remove_side(validator, sides[i])) return false;
    }
    for (int i = 0; i < 2; ++i) {
        if (ends_of(validator, sides[i]).first == corner && !add_side(validator, sides[i])) return false;
    }
    if (validator->windings.data[corner->loop] == UNSEEN) classify_loop(validator, index);
    return true;
}

static bool is_valid(validator_t *validator) {
    for (uint32_t loop = 0; loop <= validator->def->hole_count; ++loop) {
        if (!list_loop(validator, loop)) return false;
    }
    const uint32_t count = validator->corners.count;
    keyed_t *order = validator->order.data;
    for (uint32_t i = 0; i < count; ++i)
        order[i] = (keyed_t){sweep_key(&validator->corners.data[i]), i};
    sort_keyed(order, count);
    for (uint32_t i = 1; i < count; ++i) {
        if (order[i - 1].key == order[i].key)
            return report_intersection(validator, order[i - 1].index, order[i].index);
    }
    validator->line = (sweep_line_t){validator->items.data, NO_INDEX};
    for (uint32_t i = 0; i < count; ++i) {
        if (!sweep_corner(validator, order[i].index)) return false;
    }
    ASSERT(validator->line.root == NO_INDEX);
    return validator->fault.type == POLYGON_SOUND;
}

static ed_status build(validator_t *validator, heap_t *heap, mesh_t **mesh) {
    const ed2_polygon_def *def = validator->def;
    const uint32_t count = (uint32_t)def->point_count;
    if (!RESERVE(heap, validator->corners, count) || !RESERVE(heap, validator->order, count) ||
        !RESERVE(heap, validator->items, count) || !EXTEND(heap, validator->windings, def->hole_count + 1) ||
        !RESERVE(heap, validator->indices, 2 * (size_t)count))
        return ED_ERROR_OUT_OF_MEMORY;
    if (!is_valid(validator)) return ED_ERROR_BAD_POLYGON;
    for (uint32_t loop = 0; loop <= def->hole_count; ++loop) {
        const bool is_reversed = validator->windings.data[loop] == REVERSED;
        for (uint32_t point = loop_start(def, loop); point < loop_start(def, loop + 1); ++point) {
            PUSH(validator->indices) = is_reversed ? point_after(def, loop, point) : point;
            PUSH(validator->indices) = is_reversed ? point : point_after(def, loop, point);
        }
    }
    const mesh_source_t source = {def->points,
                                  validator->indices.data,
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
    validator_t validator = {.def = def, .grid_scale = grid_scale(def)};
    registry_t arrays = LOCAL_REGISTRY(5);
    REGISTER(&arrays, validator.corners);
    REGISTER(&arrays, validator.order);
    REGISTER(&arrays, validator.items);
    REGISTER(&arrays, validator.windings);
    REGISTER(&arrays, validator.indices);
    const ed_status status = build(&validator, &heap, mesh);
    registry_release(&heap, &arrays);
    *fault = validator.fault;
    return status;
}
