#include "support/rig.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <malloc.h>
#define aligned_alloc(alignment, size) _aligned_malloc(size, alignment)
#define aligned_free _aligned_free
#else
#define aligned_free free
#endif

// A block's size is kept in this many bytes before it.
enum { PREFIX = 64 };

static void *allocate(void *context, size_t size, size_t alignment) {
    rig_heap_t *heap = context;
    assert_true(size > 0 && PREFIX % alignment == 0);
    if (++heap->requests >= heap->first_refused && heap->requests <= heap->last_refused) {
        ++heap->refusals;
        return NULL;
    }
    char *block = aligned_alloc(PREFIX, PREFIX + round_up(size, PREFIX));
    if (!block) return NULL;
    memcpy(block, &size, sizeof size);
    memset(block + PREFIX, heap->poison, round_up(size, PREFIX));
    heap->bytes_held += size;
    return block + PREFIX;
}

static void release(void *context, void *memory, size_t size) {
    rig_heap_t *heap = context;
    char *block = (char *)memory - PREFIX;
    assert_memory_equal(block, &size, sizeof size);
    heap->bytes_held -= size;
    aligned_free(block);
}

ed_allocator rig_allocator(rig_heap_t *heap) {
    return (ed_allocator){allocate, release, heap};
}

static void note(void *context, const ed_error *error) {
    rig_log_t *log = context;
    log->last = *error;
    ++log->count;
}

edn_world_def rig_world_def(rig_heap_t *heap, rig_log_t *log) {
    edn_world_def def;
    edn_world_def_init(&def);
    if (heap) def.allocator = rig_allocator(heap);
    if (log) def.diagnostic = note;
    def.diagnostic_context = log;
    return def;
}

edn_body_def rig_body_def(ed_body_type type, point_t position) {
    edn_body_def def;
    edn_body_def_init(&def);
    def.type = type;
    def.position = position;
    return def;
}

edn_shape_def rig_shape_def(edn_geometry geometry) {
    edn_shape_def def;
    edn_shape_def_init(&def);
    def.geometry = geometry;
    return def;
}

edn_joint_def rig_joint_def(ed_joint_type type, edn_body a, edn_body b, point_t anchor) {
    edn_joint_def def;
    edn_joint_def_init(&def);
    def.type = type;
    def.body_a = a;
    def.body_b = b;
    def.anchor = anchor;
    return def;
}

edn_grab_def rig_grab_def(edn_body body, point_t point) {
    edn_grab_def def;
    edn_grab_def_init(&def);
    def.body = body;
    def.point = point;
    return def;
}

bool rig_hook(void *context, edn_contact_edit *contact) {
    (void)context;
    const uint64_t kind = (contact->a.shape_user_data + contact->b.shape_user_data) % 4;
    if (kind == 1) contact->static_friction = contact->dynamic_friction = 0.25F;
    if (kind == 2) contact->surface_velocity.x = 1;
    return kind != 3 && contact->normal.x < 0.5F;
}

edn_geometry rig_ball(float radius) {
    return (edn_geometry){.type = ED_GEOMETRY_SPHERE, .radius = radius};
}

edn_geometry rig_cube(float side) {
    return edn_geometry_box(vec_splat(side));
}

edn_hull *rig_hull(uint64_t seed, const ed_allocator *allocator, ed_error *error) {
    random_t random = {seed};
    vec_t points[14];
    for (size_t i = 0; i < COUNT_OF(points); ++i)
        points[i] = vec_scale(vec_normalize_or(random_vec(&random, -1, 1), vec_axis(0)), 0.5F);
    return edn_hull_create(points, COUNT_OF(points), allocator, error);
}

edn_geometry rig_form(uint32_t index, float size, const edn_hull *hull) {
    const uint32_t count = DIM == 3 ? ED_GEOMETRY_CONE : ED_GEOMETRY_HULL;
    const ed_geometry_type type = (ed_geometry_type)(ED_GEOMETRY_SPHERE + index % count);
    switch (type) {
    case ED_GEOMETRY_SPHERE: return rig_ball(size / 2);
    case ED_GEOMETRY_CAPSULE: return edn_geometry_capsule(size / 3, size);
    case ED_GEOMETRY_BOX: return rig_cube(size);
    case ED_GEOMETRY_HULL: return edn_geometry_hull(hull);
    default: return (edn_geometry){.type = type, .radius = size / 2, .height = size};
    }
}

edn_body rig_add(edn_world *world, ed_body_type type, point_t position, edn_geometry geometry) {
    const edn_body_def body_def = rig_body_def(type, position);
    const edn_shape_def shape_def = rig_shape_def(geometry);
    const edn_body body = edn_body_create(world, &body_def);
    assert_true(edn_shape_create(world, body, &shape_def).id);
    return body;
}

edn_shape rig_first_shape(const edn_world *world, edn_body body) {
    edn_shape shape = {0};
    edn_body_get_shapes(world, body, &shape, 1);
    return shape;
}

void rig_validate(const edn_world *world, const rig_log_t *log) {
    if (edn_world_validate(world) != ED_OK) fail_msg("%s", log->last.message);
}
