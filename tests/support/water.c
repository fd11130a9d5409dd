#include "support/water.h"

#include "support/builders.h"

edn_body add_float(edn_world *world, edn_geometry geometry, double density, point_t position) {
    const edn_body body = add_empty_body(world, ED_DYNAMIC, position);
    edn_shape_def def = make_shape_def(geometry);
    def.density = (float)density;
    assert_true(edn_shape_create(world, body, &def).id);
    return body;
}
