// Force fields.
#include "check/check.h"
#include "features/force_field/force_field.h"

static edn_field_def default_def(void) {
    return (edn_field_def){.header = DEF_HEADER(edn_field_def, DEF_FIELD),
                           .mode = ED_ACCELERATION,
                           .core_radius = 0.1F,
                           .falloff = ED_FALLOFF_NONE};
}

void edn_field_def_init_sized(edn_field_def *def, size_t size) {
    const edn_field_def defaults = default_def();
    def_init(def, size, &defaults.header);
}

static bool check_def(call_t *call, const edn_field_def *def) {
    if (def->mode != ED_FORCE && def->mode != ED_ACCELERATION)
        return call_fail(call, ED_ERROR_OUT_OF_RANGE, "mode must be ED_FORCE or ED_ACCELERATION");
    const double strongest = def->mode == ED_FORCE ? MAX_FORCE : MAX_GRAVITY;
    return check_vec(call, def->push, strongest, "push") &&
           check_range(call, def->pull, -strongest, strongest, "pull") &&
           check_vec(call, def->center, ED_MAX_SIZE, "center") &&
           check_positive(call, def->core_radius, ED_MIN_SIZE, ED_MAX_SIZE, "core_radius") &&
           check_choice(call, def->falloff, ED_FALLOFF_NONE, ED_FALLOFF_INVERSE_SQUARE, "falloff") &&
           check_range(call, def->drag, 0, MAX_RATE, "drag") &&
           check_range(call, def->angular_drag, 0, MAX_RATE, "angular_drag");
}

ed_status edn_shape_set_field(edn_world *world, edn_shape shape, const edn_field_def *def) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_shape(&call, world, shape);
    edn_field_def own = default_def();
    if (def && def_read(&call, def, &own.header, PUBLIC_NAME(edn_field_def_init)) && check_def(&call, &own) &&
        world->shapes.proxies.data[index].response != ED_RESPONSE_TRIGGER) {
        call_fail(&call, ED_ERROR_NOT_A_TRIGGER, "shape must be a trigger to have a field");
    }
    own.header = default_def().header;
    if (call_ok(&call))
        check_memory(&call, force_field_set(world_force_fields(world), world, index, def ? &own : NULL));
    return call_end(&call);
}

bool edn_shape_get_field(const edn_world *world, edn_shape shape, edn_field_def *def) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_shape(&call, world, shape);
    edn_field_def given = default_def();
    if (def) def_read(&call, def, &given.header, PUBLIC_NAME(edn_field_def_init));
    const edn_field_def *field = call_ok(&call) ? force_field_get(world_force_fields(world), index) : NULL;
    if (field && def) def_init(def, given.header.size, &field->header);
    call_end(&call);
    return field;
}
