// A wing's lift and drag by strip theory (blade elements): each station along the span is a section of an
// infinite wing, in the air that passes it. Flow along the span does nothing.
#include "features/wing/3d/wings.h"

// Gauss-Legendre points and weights over a span of 1. The moment of a spinning wing is cubic along its span,
// and they sum that exactly.
enum { STATION_COUNT = 4 };
static const float stations[STATION_COUNT] = {-0.43056816F, -0.16999052F, 0.16999052F, 0.43056816F};
static const float station_widths[STATION_COUNT] = {0.17392742F, 0.32607258F, 0.32607258F, 0.17392742F};

enum { MAX_SLICES = 64 };

// The coefficient of the force on a long flat plate, square to the flow.
#define PLATE_DRAG 1.3F

// Coefficients along the wing's own x and y.
typedef struct section_force {
    float along, up;
    float pitching; // the moment about z, over the chord
} section_force_t;

// Returns the coefficients of a section that moves through the air along the unit vector (forward, rising).
// The lift from the angle of attack acts a quarter of the chord from the leading edge, and everything else in
// the middle.
static section_force_t section_force(const wing_t *wing, float forward, float rising) {
    const float cosine = fabsf(forward);
    const float sine = -rising;
    const float sign = forward < 0 ? -1.0F : 1.0F;
    const float t = clamp_float(
        (fabsf(sine) - wing->stall_sines[0]) / (wing->stall_sines[1] - wing->stall_sines[0]), 0, 1);
    const float stalled = t * t * (3 - 2 * t);
    const float attack_lift = wing->def.lift_slope * sine * cosine;
    const float lift = (1 - stalled) * (wing->def.camber_lift + attack_lift);
    const float drag = wing->def.base_drag + (1 - stalled) * wing->def.induced_drag *
                                                 (wing->def.camber_lift + attack_lift) *
                                                 (wing->def.camber_lift + attack_lift);
    return (section_force_t){.along = sign * (lift * sine - drag * cosine),
                             .up = lift * cosine + (drag + stalled * PLATE_DRAG) * sine,
                             .pitching = sign * (1 - stalled) * attack_lift * cosine / 4};
}

// The force on a body, and a bound on how quickly it changes the motion that causes it, in 1/s.
typedef struct air_force {
    twist_t force;
    float max_rate;
} air_force_t;

static void add_wing(air_force_t *total, const air_t *air, const wing_t *wing, const body_sample_t *sample,
                     twist_t velocity) {
    const vec_t center = air->world->bodies.infos.data[sample->body].center;
    const basis_t axes = rot_to_basis(rot_mul(sample->center.rotation, wing->def.rotation));
    const vec_t middle = rot_apply(sample->center.rotation, vec_sub(wing->def.offset, center));
    const vec_t airspeed = vec_sub(velocity.linear, air->atmosphere.wind);
    const float max_slope =
        wing->def.lift_slope + fabsf(wing->def.camber_lift) + 2 * (PLATE_DRAG + wing->def.base_drag);
    for (int i = 0; i < STATION_COUNT; ++i) {
        const vec_t arm = vec_add_scaled(middle, axes.axis[2], stations[i] * wing->def.span);
        const vec_t motion = basis_unapply(&axes, vec_add(airspeed, vec_cross(velocity.angular, arm)));
        const float speed = sqrtf(motion.x * motion.x + motion.y * motion.y);
        if (speed < 1e-6F) continue;
        const section_force_t section = section_force(wing, motion.x / speed, motion.y / speed);
        // The force is rho A v^2 / 2 times a coefficient, and this is that over one v.
        const float rate =
            air->atmosphere.density * wing->def.chord * wing->def.span * station_widths[i] * speed / 2;
        const vec_t force =
            basis_apply(&axes, (vec_t){section.along * rate * speed, section.up * rate * speed, 0});
        const vec_t moment = vec_add_scaled(vec_cross(arm, force), axes.axis[2],
                                            section.pitching * wing->def.chord * rate * speed);
        total->force = twist_add_scaled(total->force, (twist_t){force, moment}, 1);

        const vec_t angular = vec_cross(arm, axes.axis[1]);
        const vec_t pitch_angular = vec_scale(axes.axis[2], wing->def.chord / 4);
        const inertia_t inverse = sample->mass.inverse_inertia;
        total->max_rate +=
            rate * max_slope *
            (vec_largest(sample->mass.inverse_mass) + vec_dot(angular, inertia_apply(inverse, angular)) +
             vec_dot(pitch_angular, inertia_apply(inverse, pitch_angular)));
    }
}

static air_force_t air_force_at(const air_t *air, const body_sample_t *sample, twist_t velocity) {
    air_force_t total = {.max_rate = 0};
    FOR_EACH_END(end, &air->graph, sample->body)
    add_wing(&total, air, &air->wings.data[end / 2], sample, velocity);
    return total;
}

// Returns the velocity after `time` under a force, with the gyroscopic torque L x w that the solver will add.
static twist_t velocity_after(const air_t *air, const body_sample_t *sample, twist_t velocity, twist_t force,
                              float time) {
    const body_store_t *bodies = &air->world->bodies;
    if (bodies->masses.data[sample->body].gyroscopic > 0) {
        const vec_t spin = rot_unapply(sample->center.rotation, velocity.angular);
        const vec_t momentum = inertia_apply(bodies->infos.data[sample->body].inertia, spin);
        force.angular = vec_add(force.angular, rot_apply(sample->center.rotation, vec_cross(momentum, spin)));
    }
    return twist_add_scaled(
        velocity, twist_add_scaled(sample->acceleration, acceleration_from_force(&sample->mass, force), 1),
        time);
}

// Air can turn paper round in a fraction of a sub-step, and lift is too far from linear for a force
// generator's implicit damping, which gives a tumbling glider energy. So the velocity is integrated through
// the sub-step by the midpoint rule, in as many slices as it needs. Beyond MAX_SLICES, the air acts for only
// a part of the time.
twist_t air_force_on(const air_t *air, const body_sample_t *sample) {
    ASSERT(sample->body < air->graph.lists.count);
    twist_t velocity = sample->velocity;
    twist_t mean = {0};
    float left = sample->sub_step;
    for (int i = 0; i < MAX_SLICES && left > 0; ++i) {
        const air_force_t total = air_force_at(air, sample, velocity);
        const float slice = total.max_rate * left > 1 ? 1 / total.max_rate : left;
        const twist_t force =
            air_force_at(air, sample, velocity_after(air, sample, velocity, total.force, slice / 2)).force;
        velocity = velocity_after(air, sample, velocity, force, slice);
        mean = twist_add_scaled(mean, force, slice / sample->sub_step);
        left -= slice;
    }
    return mean;
}
