// A crate and a buoy fall into a sea. The crate floats on its own volume, and the buoy on four float points.
#include <eider/eider.h>
#include <stdio.h>

static ed3_water add_sea(ed3_world *world) {
    ed3_wave waves[16];
    ed3_waves_from_wind((ed3_vec){5, 0, 0}, 1, waves, 16, NULL);

    ed3_water_def def;
    ed3_water_def_init(&def);
    def.waves = waves;
    def.wave_count = 16;
    return ed3_water_create(world, &def);
}

static ed3_body add_body(ed3_world *world, const char *name, ed3_point position, ed3_geometry geometry) {
    ed3_body_def body_def;
    ed3_body_def_init(&body_def);
    body_def.name = name;
    body_def.position = position;
    const ed3_body body = ed3_body_create(world, &body_def);

    ed3_shape_def def;
    ed3_shape_def_init(&def);
    def.geometry = geometry;
    def.density = 400;
    ed3_shape_create(world, body, &def);
    return body;
}

// Points below the centre of mass would turn it over in a deep plunge.
static void add_float_points(ed3_world *world, ed3_body body) {
    const ed3_vec points[] = {{0.4F, 0, 0}, {-0.4F, 0, 0}, {0, 0, 0.4F}, {0, 0, -0.4F}};
    ed3_floats_def def;
    ed3_floats_def_init(&def);
    def.points = points;
    def.point_count = 4;
    def.stiffness = ed3_body_get_mass(world, body) * 9.81F / (4 * 0.1F); // so that they rest 0.1 m deep
    def.water_drag = 8;
    ed3_body_set_floats(world, body, &def);
}

static void report_splashes(const ed3_world *world) {
    size_t count = 0;
    const ed3_water_event *events = ed3_world_get_water_events(world, &count);
    for (size_t i = 0; i < count; ++i)
        if (events[i].type == ED_EVENT_ENTER && events[i].speed > 2)
            printf("The %s splashes down at %.0f m/s.\n", ed3_body_get_name(world, events[i].body),
                   events[i].speed);
}

static void run(ed3_world *world, int steps) {
    for (int step = 0; step < steps; ++step) {
        ed3_world_step(world, 1.0F / 60);
        report_splashes(world);
    }
}

int main(void) {
    ed3_world *world = ed3_world_create(NULL, NULL);
    if (!world) return 1;
    const ed3_water sea = add_sea(world);
    const ed3_body crate =
        add_body(world, "crate", (ed3_point){0, 1.5, 0}, ed3_geometry_box((ed3_vec){1, 0.5F, 1}));
    const ed3_body buoy = add_body(world, "buoy", (ed3_point){0, 3.5, 8}, ed3_geometry_cylinder(0.4F, 0.4F));
    add_float_points(world, buoy);
    run(world, 300);

    // Both bob on the waves, so take means over 20 seconds.
    double wet_share = 0;
    double buoy_top = 0;
    for (int step = 0; step < 1200; ++step) {
        run(world, 1);
        wet_share += ed3_body_get_immersion(world, crate).fraction / 1200;
        const ed3_point middle = ed3_body_get_position(world, buoy);
        buoy_top += (middle.y + 0.2 - ed3_water_get_height(world, sea, middle)) / 1200;
    }
    printf("The crate floats with %.1f of its volume under water.\n", wet_share);
    printf("The buoy's top rides %.1f m above the waves.\n", buoy_top);
    ed3_world_destroy(world);
    return 0;
}
