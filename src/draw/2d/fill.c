// The inside is on each side's left, so a roof runs towards -x and a floor towards +x. Under each roof goes a
// row of trapezoids down to the nearest floors, which the mesh's BVH finds. That takes no memory.
#include "draw/2d/fill.h"

// A side of the mesh, ordered from left to right.
typedef struct side {
    vec_t left, right;
} side_t;

// The state of a fill, in the mesh's own unscaled frame.
typedef struct filler {
    const draw_context_t *draw;
    vec_t scale;
    geometry_t trimesh;
    aabb_t window;
    side_t roof, floor;
    bool has_floor;
    float left, right; // of the trapezoid
    float reach;       // of the search under way
} filler_t;

static vec_t side_at(side_t side, float x) {
    const double share = ((double)x - side.left.x) / ((double)side.right.x - side.left.x);
    return (vec_t){x, (float)(side.left.y * (1 - share) + side.right.y * share)};
}

// Returns whether side a is below side b just to the right of x.
static bool is_below(side_t a, side_t b, float x) {
    if (side_at(a, x).y == side_at(b, x).y) x = min_float(a.right.x, b.right.x);
    return side_at(a, x).y < side_at(b, x).y;
}

static float find_floor(void *context, trimesh_facet_t *facet) {
    filler_t *filler = context;
    const side_t side = {facet->corners[0], facet->corners[1]};
    const float x = filler->left;
    if (side.left.x <= x && side.right.x > x && is_below(side, filler->roof, x) &&
        (!filler->has_floor || is_below(filler->floor, side, x))) {
        filler->floor = side;
        filler->has_floor = true;
    }
    if (!filler->has_floor) return 1;
    return max_float((side_at(filler->roof, x).y - side_at(filler->floor, x).y) / filler->reach, 0);
}

// A floor that starts within the trapezoid ends it.
static float find_next_floor(void *context, trimesh_facet_t *facet) {
    filler_t *filler = context;
    const vec_t start = facet->corners[0];
    if (start.x < facet->corners[1].x && start.x > filler->left && start.x < filler->right &&
        start.y >= side_at(filler->floor, start.x).y && start.y <= side_at(filler->roof, start.x).y)
        filler->right = start.x;
    return (filler->right - filler->left) / filler->reach;
}

// The searches are a little wider than they need be, for rounding.
static void search(filler_t *filler, aabb_t box, vec_t translation, facet_fn *visit) {
    const aabb_t bounds = filler->trimesh.mesh->bounds;
    const float slack = 4 * FLT_EPSILON * vec_largest(vec_max(vec_abs(bounds.low), vec_abs(bounds.high)));
    filler->reach = vec_largest(vec_abs(translation));
    trimesh_cast(&filler->trimesh, aabb_inflate(box, slack), translation, 1, visit, filler);
}

static void fill_triangle(const filler_t *filler, vec_t a, vec_t b, vec_t c) {
    const vec_t scale = filler->scale;
    const bool is_mirrored = (scale.x < 0) != (scale.y < 0);
    draw_triangle(filler->draw, vec_mul(a, scale), vec_mul(is_mirrored ? c : b, scale),
                  vec_mul(is_mirrored ? b : c, scale));
}

// Fills one trapezoid from `left`, as far as it can go towards `right`, and lowers `right` to where it ends.
static void fill_trapezoid(filler_t *filler) {
    const aabb_t bounds = filler->trimesh.mesh->bounds;
    const vec_t top = side_at(filler->roof, filler->left);
    filler->has_floor = false;
    search(filler, (aabb_t){top, top}, (vec_t){0, bounds.low.y - bounds.high.y}, find_floor);
    if (!filler->has_floor) return;

    const vec_t bottom = side_at(filler->floor, filler->left);
    filler->right = min_float(filler->right, filler->floor.right.x);
    const aabb_t wall = {{top.x, min_float(bottom.y, side_at(filler->floor, filler->right).y)},
                         {top.x, max_float(top.y, side_at(filler->roof, filler->right).y)}};
    search(filler, wall, (vec_t){filler->right - filler->left, 0}, find_next_floor);
    if (wall.low.y > filler->window.high.y) return;

    const vec_t far_top = side_at(filler->roof, filler->right);
    const vec_t far_bottom = side_at(filler->floor, filler->right);
    if (far_top.y > far_bottom.y) fill_triangle(filler, bottom, far_bottom, far_top);
    if (top.y > bottom.y) fill_triangle(filler, bottom, far_top, top);
}

static float fill_under(void *context, trimesh_facet_t *facet) {
    filler_t *filler = context;
    filler->roof = (side_t){facet->corners[1], facet->corners[0]};
    const float end = min_float(filler->roof.right.x, filler->window.high.x);
    filler->left = max_float(filler->roof.left.x, filler->window.low.x);
    while (filler->left < end) {
        filler->right = end;
        fill_trapezoid(filler);
        filler->left = filler->right;
    }
    return 1;
}

void fill_outline(const draw_context_t *draw, const geometry_t *trimesh, aabb_t window) {
    const vec_t inverse = {1 / trimesh->half.x, 1 / trimesh->half.y};
    const vec_t ends[2] = {vec_mul(window.low, inverse), vec_mul(window.high, inverse)};
    filler_t filler = {.draw = draw,
                       .scale = trimesh->half,
                       .trimesh = {.type = ED_GEOMETRY_MESH, .half = vec_splat(1), .mesh = trimesh->mesh},
                       .window = {vec_min(ends[0], ends[1]), vec_max(ends[0], ends[1])}};
    aabb_t roofs = filler.window;
    roofs.high.y = max_float(roofs.high.y, trimesh->mesh->bounds.high.y);
    trimesh_overlap(&filler.trimesh, roofs, fill_under, &filler);
}
