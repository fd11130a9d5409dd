// Describes a water and its waves.
#include "io/write/describe.h"

#define TURN 6.283185307179586

// The engine's limit for a speed that is given. Gravity may make a greater one.
#define MAX_WAVE_SPEED 1e4

// A wave keeps the speed that gravity gave it when its water was set, and gravity may have changed since.
static bool has_usual_speed(const edn_world *world, const edn_wave *wave, float speed) {
    const double gravity = (double)max_float(-edn_world_get_gravity(world).y, 0);
    const double usual = sqrt(gravity * (double)wave->wavelength / TURN);
    return !wave->has_speed && fabs((double)speed - usual) <= (double)FLT_EPSILON * usual;
}

static void put_wave(writer_t *writer, json_object *to, const char *water, const edn_wave *wave,
                     float speed) {
    const float direction[2] = {wave->direction.x, vec_at(wave->direction, DIM - 1)};
    put_text(writer, to, "type", wave->steepness == 0 ? "sine" : "gerstner");
    put_float(writer, to, "amplitude", wave->amplitude);
    put_float(writer, to, "wavelength", wave->wavelength);
    if (!same_vec(wave->direction, vec_axis(0))) put_floats(writer, to, "direction", direction, DIM - 1);
    if (!has_usual_speed(writer->world, wave, speed))
        put_float(writer, to, "speed",
                  wave->has_speed ? wave->speed
                                  : (float)within_limit(writer, water, (double)speed, MAX_WAVE_SPEED));
    offer_float(writer, to, "phase", wave->phase, 0);
    if (wave->steepness != 0) offer_float(writer, to, "steepness", wave->steepness, 1);
}

static void offer_place(writer_t *writer, json_object *to, point_t position) {
    if (position.x != 0 || (DIM == 3 && point_at(position, DIM - 1) != 0))
        put_point(writer, to, "position", position, 0);
    else if (position.y != 0)
        put_double(writer, to, "level", position.y);
}

void put_water(writer_t *writer, json_object *list, const entry_t *water) {
    const edn_water handle = {water->id};
    edn_water_def usual;
    edn_water_def_init(&usual);
    edn_water_def def = usual;
    edn_water_get_def(writer->world, handle, &def);
    json_object *to = put_object(writer, list, NULL);
    put_name(writer, to, water, "water");
    offer_place(writer, to, def.position);
    offer_vec(writer, to, "size", def.size);
    offer_heading(writer, to, &def);
    offer_float(writer, to, "density", def.density, usual.density);
    offer_vec(writer, to, "flow", def.flow);
    offer_float(writer, to, "drag", def.drag, usual.drag);
    offer_filter(writer, to, def.filter, usual.filter);
    json_object *waves = def.wave_count ? put_list(writer, to, "waves") : NULL;
    for (size_t i = 0; i < def.wave_count; ++i)
        put_wave(writer, put_object(writer, waves, NULL), water->name, &def.waves[i],
                 edn_water_get_wave_speed(writer->world, handle, i));
    note_user_data(writer, water, writer->scene ? writer->scene->waters : NULL, def.user_data);
}
