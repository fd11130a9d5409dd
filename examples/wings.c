// Throws a real boomerang, with spin and without. Nothing steers it: it has a wing on each arm.
#include <eider/eider.h>
#include <math.h>
#include <stdio.h>

static const float degree = 3.14159265F / 180;
static const ed3_point hand = {0, 1.7, 0};

// `side` is 1 or -1. The arms lie in the body's xz plane, 120 degrees apart.
static void add_arm(ed3_world *world, ed3_body body, float side) {
    ed3_wing_def wing;
    ed3_wing_def_init(&wing);
    wing.offset.x = side * 0.13F;
    wing.rotation = ed3_rot_from_axis_angle((ed3_vec){0, 1, 0}, side * 60 * degree);
    wing.span = 0.3F;
    wing.chord = 0.0488F;
    wing.camber_lift = 0.8F;
    wing.lift_slope = 3.5F;
    wing.base_drag = 0.04F;
    wing.induced_drag = 0.08F;
    ed3_wing_create(world, body, &wing);

    ed3_shape_def shape;
    ed3_shape_def_init(&shape);
    shape.geometry = ed3_geometry_box((ed3_vec){wing.chord, 0.008F, wing.span});
    shape.offset = wing.offset;
    shape.rotation = wing.rotation;
    ed3_shape_create(world, body, &shape);
}

// At 25 m/s along its own x, 15 degrees upwards and banked 70 degrees. It spins about its own y.
static ed3_body throw_boomerang(ed3_world *world, float turns_a_second) {
    ed3_body_def def;
    ed3_body_def_init(&def);
    def.position = hand;
    def.rotation = ed3_rot_multiply(ed3_rot_from_axis_angle((ed3_vec){0, 0, 1}, 15 * degree),
                                    ed3_rot_from_axis_angle((ed3_vec){1, 0, 0}, -70 * degree));
    def.velocity = ed3_rotate(def.rotation, (ed3_vec){25, 0, 0});
    def.angular_velocity = ed3_rotate(def.rotation, (ed3_vec){0, turns_a_second * 360 * degree, 0});
    def.angular_drag = 0;
    ed3_body body = ed3_body_create(world, &def);
    add_arm(world, body, 1);
    add_arm(world, body, -1);
    ed3_body_set_mass(world, body, 0.13F);
    return body;
}

static void follow(ed3_world *world, ed3_body boomerang) {
    double furthest = 0;
    for (ed3_point at = hand; at.y > 0; at = ed3_body_get_position(world, boomerang)) {
        const double distance = hypot(at.x, at.z);
        furthest = fmax(furthest, distance);
        if (furthest > 10 && hypot(distance, at.y - hand.y) < 1) {
            printf("it goes %.0f m out and comes back.\n", furthest);
            return;
        }
        ed3_world_step(world, 1.0F / 60);
    }
    puts("it does not come back.");
}

int main(void) {
    ed3_world *world = ed3_world_create(NULL, NULL);
    if (!world) return 1;
    fputs("With spin, ", stdout);
    follow(world, throw_boomerang(world, 10));
    fputs("With none, ", stdout);
    follow(world, throw_boomerang(world, 0));
    ed3_world_destroy(world);
    return 0;
}
