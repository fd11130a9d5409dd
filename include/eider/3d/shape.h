// Shapes, also called colliders or fixtures. A shape attaches a geometry to a body. A body with several
// shapes is a compound, and its shapes never collide with each other.
#ifndef EIDER_3D_SHAPE_H
#define EIDER_3D_SHAPE_H

#include "geometry.h"

ED_BEGIN_DECLS

typedef struct ed3_shape_def {
    ed_def_header header;
    ed3_geometry geometry; // must be set
    ed3_vec offset;        // in the body's frame
    ed3_rot rotation;      // in the body's frame
    float density;         // 1000 kg/m^3
    ed_material material;  // friction 0.6, no bounce
    ed_filter filter;      // on layer 0 (bit 0), colliding with all layers
    ed_response response;  // ED_RESPONSE_TRIGGER makes a sensor; ED_RESPONSE_COLLIDE_WITH_EVENTS
    bool calls_hook;       // the shape's contacts go to the contact hook (pre-solve callback); false
    uint64_t user_data;
} ed3_shape_def;

ED_API void ed3_shape_def_init_sized(ed3_shape_def *def, size_t size);

static inline void ed3_shape_def_init(ed3_shape_def *def) {
    ed3_shape_def_init_sized(def, sizeof *def);
}

// Attaches a new shape to a body. A failure gives the null handle.
ED_API ed3_shape ed3_shape_create(ed3_world *world, ed3_body body, const ed3_shape_def *def);

// Destroys the shape. The rest of its body moves on as it did, so the velocity of the centre of mass may
// change.
ED_API ed_status ed3_shape_destroy(ed3_world *world, ed3_shape shape);

// Returns whether the handle names a shape of this world, and reports no error.
ED_API bool ed3_shape_is_valid(const ed3_world *world, ed3_shape shape);

// Fills `def`, which must have been through its init function, with a definition that makes the shape as it
// is now, without its material table or its force field. Its hull or mesh lasts as long as the shape has it.
ED_API ed_status ed3_shape_get_def(const ed3_world *world, ed3_shape shape, ed3_shape_def *def);

ED_API ed3_body ed3_shape_get_body(const ed3_world *world, ed3_shape shape);

// The shape's geometry. A hull or a mesh that the getter returns lasts as long as the shape has it.
ED_API ed3_geometry ed3_shape_get_geometry(const ed3_world *world, ed3_shape shape);
ED_API ed_status ed3_shape_set_geometry(ed3_world *world, ed3_shape shape, const ed3_geometry *geometry);

// The shape's local transform, in the body's frame.
ED_API ed3_transform ed3_shape_get_transform(const ed3_world *world, ed3_shape shape);
ED_API ed_status ed3_shape_set_transform(ed3_world *world, ed3_shape shape, ed3_transform transform);

// Returns the shape's pose in the world.
ED_API ed3_pose ed3_shape_get_pose(const ed3_world *world, ed3_shape shape);

ED_API float ed3_shape_get_density(const ed3_world *world, ed3_shape shape);
ED_API ed_status ed3_shape_set_density(ed3_world *world, ed3_shape shape, float density);
ED_API ed_material ed3_shape_get_material(const ed3_world *world, ed3_shape shape);
ED_API ed_status ed3_shape_set_material(ed3_world *world, ed3_shape shape, ed_material material);

// Sets the material table of level geometry (a static mesh). A facet (triangle) with the material index i has
// `materials[i]`, or the shape's own material if i is not below `count`. There are at most 256 materials, and
// they are copied.
ED_API ed_status ed3_shape_set_materials(ed3_world *world, ed3_shape shape, const ed_material *materials,
                                         size_t count);

// Copies up to `capacity` materials of the shape's table, and returns how many there are.
ED_API size_t ed3_shape_get_materials(const ed3_world *world, ed3_shape shape, ed_material *materials,
                                      size_t capacity);

// A shape that calls the hook has pre-solve events: its contacts go to the world's contact hook.
ED_API bool ed3_shape_get_calls_hook(const ed3_world *world, ed3_shape shape);
ED_API ed_status ed3_shape_set_calls_hook(ed3_world *world, ed3_shape shape, bool calls_hook);

// The collision filter chooses the shapes that this one collides with.
ED_API ed_filter ed3_shape_get_filter(const ed3_world *world, ed3_shape shape);
ED_API ed_status ed3_shape_set_filter(ed3_world *world, ed3_shape shape, ed_filter filter);

// The response says whether the shape collides, is a trigger (sensor), or is seen only by queries.
ED_API ed_response ed3_shape_get_response(const ed3_world *world, ed3_shape shape);
ED_API ed_status ed3_shape_set_response(ed3_world *world, ed3_shape shape, ed_response response);

// The user data comes back in events and hits.
ED_API uint64_t ed3_shape_get_user_data(const ed3_world *world, ed3_shape shape);
ED_API ed_status ed3_shape_set_user_data(ed3_world *world, ed3_shape shape, uint64_t user_data);

ED_END_DECLS

#endif
