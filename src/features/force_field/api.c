// Force fields.
#include "check/fields.h"
#include "features/force_field/fields.h"
#include "features/force_field/force_field.h"

void edn_field_def_init_sized(edn_field_def *def, size_t size) {
    def_init(def, size, &force_field_defaults.header);
}

static bool check_def(call_t *call, edn_field_def *def) {
    if (def->mode == ED_ACCELERATION) {
        check_vec(call, def->push, MAX_ACCELERATION, "push");
        check_range(call, def->pull, -MAX_ACCELERATION, MAX_ACCELERATION, "pull");
    }
    return check_fields(call, force_field_fields(), def, NULL);
}

ed_status edn_shape_set_field(edn_world *world, edn_shape shape, const edn_field_def *def) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_shape(&call, world, shape);
    edn_field_def own = force_field_defaults;
    if (def && def_take(&call, force_field_fields(), def, &own) && check_def(&call, &own) &&
        world->shapes.proxies.data[index].response != ED_RESPONSE_TRIGGER) {
        call_fail(&call, ED_ERROR_NOT_A_TRIGGER, "shape must be a trigger to have a field");
    }
    if (call_ok(&call))
        check_memory(&call, force_field_set(world_force_fields(world), world, index, def ? &own : NULL));
    return call_end(&call);
}

bool edn_shape_get_field(const edn_world *world, edn_shape shape, edn_field_def *def) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_shape(&call, world, shape);
    edn_field_def given = force_field_defaults;
    if (def) def_take(&call, force_field_fields(), def, &given);
    const edn_field_def *field = call_ok(&call) ? force_field_get(world_force_fields(world), index) : NULL;
    if (field && def) def_give(force_field_fields(), def, field);
    call_end(&call);
    return field;
}
