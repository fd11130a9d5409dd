// The save's section of boomerangs in flight.
#include "features/boomerang/boomerang.h"
#include "features/boomerang/fields.h"
#include "state/sections.h"

static void serialize_outbound_path(stream_t *stream, outbound_path_t *out) {
    SERIALIZE_FLOATS(stream, "direction", out->direction, UNIT_PARTS);
    SERIALIZE_FLOATS(stream, "curve", out->curve, WITHIN(1e7));
    SERIALIZE_FLOATS(stream, "speed", out->speed, FROM_TO(0, ED_MAX_SPEED));
    SERIALIZE_FLOATS(stream, "deceleration", out->deceleration, FROM_TO(0, 1e18));
    SERIALIZE_FLOATS(stream, "pulse", out->pulse, FROM_TO(0, ED_MAX_SPEED));
    SERIALIZE_FLOATS(stream, "pulse_interval", out->pulse_interval,
                     FROM_TO(out->pulse > 0 ? ED_MIN_TIME_STEP : 0, 1e6));
    // A throw uses only one of these two, and the other may hold anything.
    SERIALIZE_FLOATS(stream, "range", out->range, ANY_VALUE);
    SERIALIZE_FLOATS(stream, "turn_speed", out->turn_speed, ANY_VALUE);
    serialize_doubles(stream, "duration", &out->duration, 1, FROM_TO(0, 1e17));
}

static void launch(stream_t *stream, world_t *world, flight_t *flight) {
    body_status_t *statuses = world->bodies.statuses.data;
    const bool can_fly = flight->body != flight->thrower && body_type(world, flight->body) != ED_STATIC &&
                         statuses[flight->body].enabled && statuses[flight->thrower].enabled &&
                         statuses[flight->body].ignored_body == WORLD_BODY;
    if (stream_require(stream, can_fly, "is of a body that cannot fly"))
        statuses[flight->body].ignored_body = flight->thrower;
}

static void serialize_flight(stream_t *stream, world_t *world, flight_t *flight) {
    serialize_owner(stream, "thrower", &flight->thrower, world);
    serialize_owner(stream, "body", &flight->body, world);
    serialize_outbound_path(stream, &flight->out);
    serialize_doubles(stream, "time", &flight->time, 1, FROM_TO(0, 1e17));
    serialize_field_span(stream, boomerang_fields(), &flight->def, FIRST_FIELD,
                         offsetof(edn_boomerang_def, solid_layers));
    SERIALIZE_FLOATS(stream, "nearest", flight->nearest, NOT_NEGATIVE);
    SERIALIZE_FLOATS(stream, "last_distance", flight->last_distance, NOT_NEGATIVE);
    serialize_field_span(stream, boomerang_fields(), &flight->def, offsetof(edn_boomerang_def, solid_layers),
                         LAST_FIELD);
    if (stream_has_read(stream)) launch(stream, world, flight);
}

static void serialize_ending(stream_t *stream, edn_boomerang_event *report) {
    SERIALIZE_BYTE(stream, "ending", report->type, ED_BOOMERANG_LOST);
    serialize_u64(stream, "boomerang", &report->boomerang.id);
    serialize_u64(stream, "thrower", &report->thrower.id);
    serialize_u64(stream, "boomerang_user_data", &report->boomerang_user_data);
    serialize_u64(stream, "thrower_user_data", &report->thrower_user_data);
    serialize_point(stream, "position", &report->position, POSITIONS);
}

static void serialize_flights(stream_t *stream, world_t *world) {
    boomerangs_t *boomerangs = world_boomerangs(world);
    for (uint32_t i = 0; SERIALIZE_ITEM(stream, "boomerang", world, boomerangs->flights, i); ++i) {
        flight_t *flight = &boomerangs->flights.data[i];
        if (stream_reads(stream)) flight->obstacle = NO_INDEX;
        SERIALIZE_BYTE(stream, "phase", flight->phase, ED_BOOMERANG_RETURNING);
        if (flight->phase == ED_BOOMERANG_READY) {
            serialize_ending(stream, &flight->report);
        } else {
            serialize_flight(stream, world, flight);
        }
    }
}

const section_t boomerang_sections[] = {
    {{"BOOM", SECTION_STATE, .since = 1, .order = 6, SECTION_TABLES(boomerang_fields)}, serialize_flights},
    {.serialize = NULL},
};
