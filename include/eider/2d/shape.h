// A shape gives a body a form to collide with. A body may have any number, and they never meet each other.
#ifndef EIDER_2D_SHAPE_H
#define EIDER_2D_SHAPE_H

#include "geometry.h"

ED_BEGIN_DECLS

typedef struct ed2_shape_def {
    ed_def_header header;
    ed2_geometry geometry; // must be set
    ed2_vec offset;        // in the body's frame
    ed2_rot rotation;      // likewise
    float density;         // 1000 kg/m^2
    ed_material material;  // friction 0.6, no bounce
    ed_filter filter;      // on layer 0 (bit 0), meeting all layers
    ed_response response;  // ED_RESPONSE_COLLIDE_WITH_EVENTS
    bool calls_hook;       // its contacts go to the world's contact hook; false
    uint64_t user_data;
} ed2_shape_def;

ED_API void ed2_shape_def_init_sized(ed2_shape_def *def, size_t size);

static inline void ed2_shape_def_init(ed2_shape_def *def) {
    ed2_shape_def_init_sized(def, sizeof *def);
}

ED_API ed2_shape ed2_shape_create(ed2_world *world, ed2_body body, const ed2_shape_def *def);

// The rest of its body moves on as it did, so the velocity of the centre of mass may change.
ED_API ed_status ed2_shape_destroy(ed2_world *world, ed2_shape shape);

// Whether the handle names a shape of this world. It reports nothing.
ED_API bool ed2_shape_is_valid(const ed2_world *world, ed2_shape shape);

ED_API ed2_body ed2_shape_get_body(const ed2_world *world, ed2_shape shape);

// A hull in the result lasts as long as the shape has it.
ED_API ed2_geometry ed2_shape_get_geometry(const ed2_world *world, ed2_shape shape);
ED_API ed_status ed2_shape_set_geometry(ed2_world *world, ed2_shape shape, const ed2_geometry *geometry);

// In the body's frame.
ED_API ed2_transform ed2_shape_get_transform(const ed2_world *world, ed2_shape shape);
ED_API ed_status ed2_shape_set_transform(ed2_world *world, ed2_shape shape, ed2_transform transform);

// In the world.
ED_API ed2_pose ed2_shape_get_pose(const ed2_world *world, ed2_shape shape);

ED_API float ed2_shape_get_density(const ed2_world *world, ed2_shape shape);
ED_API ed_status ed2_shape_set_density(ed2_world *world, ed2_shape shape, float density);
ED_API ed_material ed2_shape_get_material(const ed2_world *world, ed2_shape shape);
ED_API ed_status ed2_shape_set_material(ed2_world *world, ed2_shape shape, ed_material material);

// For level geometry: a facet with the material index i has `materials[i]`, or the shape's own material if i
// is not below `count`. There are at most 256, and they are copied.
ED_API ed_status ed2_shape_set_materials(ed2_world *world, ed2_shape shape, const ed_material *materials,
                                         size_t count);

// Copies up to `capacity` of them, and returns how many there are.
ED_API size_t ed2_shape_get_materials(const ed2_world *world, ed2_shape shape, ed_material *materials,
                                      size_t capacity);

ED_API bool ed2_shape_get_calls_hook(const ed2_world *world, ed2_shape shape);
ED_API ed_status ed2_shape_set_calls_hook(ed2_world *world, ed2_shape shape, bool calls_hook);
ED_API ed_filter ed2_shape_get_filter(const ed2_world *world, ed2_shape shape);
ED_API ed_status ed2_shape_set_filter(ed2_world *world, ed2_shape shape, ed_filter filter);
ED_API ed_response ed2_shape_get_response(const ed2_world *world, ed2_shape shape);
ED_API ed_status ed2_shape_set_response(ed2_world *world, ed2_shape shape, ed_response response);
ED_API uint64_t ed2_shape_get_user_data(const ed2_world *world, ed2_shape shape);
ED_API ed_status ed2_shape_set_user_data(ed2_world *world, ed2_shape shape, uint64_t user_data);

ED_END_DECLS

#endif
