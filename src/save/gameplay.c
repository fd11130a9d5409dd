// Fields, boomerangs and grabs.
#include "save/sections.h"

// ---- Fields

static void pass_field_def(stream_t *stream, edn_field_def *def) {
    if (stream_reads(stream)) edn_field_def_init(def);
    PASS_BYTE(stream, "mode", def->mode, ED_ACCELERATION);
    PASS_FLOATS(stream, "push", def->push, WITHIN(1e25));
    PASS_FLOATS(stream, "pull", def->pull, WITHIN(1e25));
    PASS_FLOATS(stream, "center", def->center, OFFSETS);
    PASS_FLOATS(stream, "core_radius", def->core_radius, SIZES);
    PASS_BYTE(stream, "falloff", def->falloff, ED_FALLOFF_INVERSE_SQUARE);
    PASS_FLOATS(stream, "drag", def->drag, RATES);
    PASS_FLOATS(stream, "angular_drag", def->angular_drag, RATES);
}

void pass_fields(stream_t *stream, world_t *world) {
    fields_t *fields = &world->play->fields;
    for (uint32_t i = 0; PASS_ITEM(stream, "field", world, fields->list, i); ++i) {
        field_t *field = &fields->list.data[i];
        pass_handle(stream, "shape", &field->shape.id, &world->shapes.pool, world->settings.id);
        if (!stream_require(stream, field->shape.id, "has no shape")) return;
        const uint32_t shape = handle_index(field->shape.id);
        if (pool_holds(&world->shapes.pool, field->shape.id, world->settings.id))
            stream_on_body(stream, world->shapes.forms.data[shape].body);
        pass_field_def(stream, &field->def);
        if (stream_has_read(stream)) claim_place(stream, world, &fields->of_shape, shape, i);
    }
}

// ---- Boomerangs

static void pass_way_out(stream_t *stream, way_out_t *out) {
    PASS_FLOATS(stream, "direction", out->direction, UNIT_PARTS);
    PASS_FLOATS(stream, "curve", out->curve, WITHIN(1e7));
    PASS_FLOATS(stream, "speed", out->speed, FROM_TO(0, ED_MAX_SPEED));
    PASS_FLOATS(stream, "deceleration", out->deceleration, FROM_TO(0, 1e18));
    PASS_FLOATS(stream, "pulse", out->pulse, FROM_TO(0, ED_MAX_SPEED));
    PASS_FLOATS(stream, "pulse_interval", out->pulse_interval,
                FROM_TO(out->pulse > 0 ? ED_MIN_TIME_STEP : 0, 1e6));
    // Of these two, the one that is not used was not checked.
    PASS_FLOATS(stream, "range", out->range, ANY_VALUE);
    PASS_FLOATS(stream, "turn_speed", out->turn_speed, ANY_VALUE);
    pass_doubles(stream, "duration", &out->duration, 1, FROM_TO(0, 1e17));
}

static void launch(stream_t *stream, world_t *world, flight_t *flight) {
    body_watch_t *watches = world->bodies.watches.data;
    const bool can_fly = flight->body != flight->thrower && body_type(world, flight->body) != ED_STATIC &&
                         watches[flight->body].enabled && watches[flight->thrower].enabled &&
                         watches[flight->body].passes_through == WORLD_BODY;
    if (stream_require(stream, can_fly, "is of a body that cannot fly"))
        watches[flight->body].passes_through = flight->thrower;
}

static void pass_flight(stream_t *stream, world_t *world, flight_t *flight) {
    pass_owner(stream, "thrower", &flight->thrower, world);
    pass_owner(stream, "body", &flight->body, world);
    pass_way_out(stream, &flight->out);
    pass_doubles(stream, "time", &flight->time, 1, FROM_TO(0, 1e17));
    PASS_FLOATS(stream, "return_speed", flight->return_speed, FROM_TO(1e-4, ED_MAX_SPEED));
    PASS_FLOATS(stream, "patience", flight->patience, RATES);
    PASS_FLOATS(stream, "nearest", flight->nearest, NOT_NEGATIVE);
    PASS_FLOATS(stream, "last_distance", flight->last_distance, NOT_NEGATIVE);
    pass_u64(stream, "solid_layers", &flight->solid_layers);
    PASS_BOOL(stream, "disable_when_caught", flight->disable_when_caught);
    if (stream_has_read(stream)) launch(stream, world, flight);
}

static void pass_ending(stream_t *stream, edn_boomerang_event *report) {
    PASS_BYTE(stream, "ending", report->type, ED_BOOMERANG_LOST);
    pass_u64(stream, "boomerang", &report->boomerang.id);
    pass_u64(stream, "thrower", &report->thrower.id);
    pass_u64(stream, "boomerang_user_data", &report->boomerang_user_data);
    pass_u64(stream, "thrower_user_data", &report->thrower_user_data);
    pass_point(stream, "position", &report->position, POSITIONS);
}

void pass_flights(stream_t *stream, world_t *world) {
    boomerangs_t *boomerangs = &world->play->boomerangs;
    for (uint32_t i = 0; PASS_ITEM(stream, "boomerang", world, boomerangs->flights, i); ++i) {
        flight_t *flight = &boomerangs->flights.data[i];
        if (stream_reads(stream)) flight->obstacle = NO_INDEX;
        PASS_BYTE(stream, "phase", flight->phase, ED_BOOMERANG_RETURNING);
        if (flight->phase == ED_BOOMERANG_READY) {
            pass_ending(stream, &flight->report);
        } else {
            pass_flight(stream, world, flight);
        }
    }
}

// ---- Grabs

static void pass_grab(stream_t *stream, const world_t *world, grab_t *grab) {
    pass_owner(stream, "body", &grab->body, world);
    stream_require(stream,
                   body_is_dynamic(world, grab->body) && world->bodies.watches.data[grab->body].enabled,
                   "is of a body that cannot be grabbed");
    PASS_FLOATS(stream, "anchor", grab->anchor, WITHIN(20 * ED_MAX_SIZE));
    pass_point(stream, "target", &grab->target, POSITIONS);
    PASS_FLOATS(stream, "force", grab->force, ANY_VALUE);
    PASS_FLOATS(stream, "frequency", grab->frequency, FROM_TO(1e-3F, 1e4));
    PASS_FLOATS(stream, "damping_ratio", grab->damping_ratio, FROM_TO(0, 1e3));
    PASS_FLOATS(stream, "max_acceleration", grab->max_acceleration, FROM_TO(1e-6F, 1e6));
    PASS_FLOATS(stream, "drag", grab->drag, RATES);
}

void pass_grabs(stream_t *stream, world_t *world) {
    grabs_t *grabs = &world->play->grabs;
    FOR_EACH_SLOT(slot, stream, "grab", &grabs->pool, 0) {
        if (stream_reads(stream)) {
            const edn_grab_def blank = {0};
            if (!stream_had_room(stream, grab_create(grabs, world, WORLD_BODY, &blank) != NO_INDEX)) return;
            slot_settle(&grabs->pool, slot);
        }
        if (slot.is_live) pass_grab(stream, world, &grabs->list.data[slot.index]);
    }
}
