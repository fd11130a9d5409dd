// A wing's lift and drag by strip theory: each station along the span is a section of an endless wing, in the
// air that passes it. Flow along the span does nothing.
#include "play/3d/wings.h"

// Gauss-Legendre points and weights over a span of 1. The moment of a spinning wing is cubic along its span,
// and they sum that exactly.
enum { STATION_COUNT = 4 };
static const float stations[STATION_COUNT] = {-0.43056816F, -0.16999052F, 0.16999052F, 0.43056816F};
static const float station_widths[STATION_COUNT] = {0.17392742F, 0.32607258F, 0.32607258F, 0.17392742F};

// The coefficient of the force on a long flat plate, square to the flow.
#define PLATE_DRAG 1.3F

// Coefficients along the wing's own x and y.
typedef struct section_force {
    float along, up;
    float pitching; // the moment about z, over the chord
    float slope;    // how fast `up` rises with the angle of attack
} section_force_t;

// For a section that moves through the air along the unit vector (ahead, rising). The lift from the angle of
// attack acts a quarter of the chord from the leading edge, and everything else in the middle.
static section_force_t section_force(const wing_t *wing, float ahead, float rising) {
    const float cosine = fabsf(ahead);
    const float sine = -rising;
    const float forwards = ahead < 0 ? -1.0F : 1.0F;
    const float t = clamp_float(
        (fabsf(sine) - wing->stall_sines[0]) / (wing->stall_sines[1] - wing->stall_sines[0]), 0, 1);
    const float stalled = t * t * (3 - 2 * t);
    const float attack_lift = wing->lift_slope * sine * cosine;
    const float lift = (1 - stalled) * (wing->camber_lift + attack_lift);
    const float drag = wing->base_drag + (1 - stalled) * wing->induced_drag *
                                             (wing->camber_lift + attack_lift) *
                                             (wing->camber_lift + attack_lift);
    return (section_force_t){.along = forwards * (lift * sine - drag * cosine),
                             .up = lift * cosine + (drag + stalled * PLATE_DRAG) * sine,
                             .pitching = forwards * (1 - stalled) * attack_lift * cosine / 4,
                             .slope = (1 - stalled) * wing->lift_slope + 2 * (stalled * PLATE_DRAG + drag)};
}

// A damper of this rate on the speed of the point at `arm`, along an axis.
static void add_damper(body_load_t *load, vec_t arm, vec_t axis, float rate) {
    float row[FREEDOMS];
    vec_store(row, axis);
    vec_store(row + DIM, vec_cross(arm, axis));
    for (int i = 0; i < FREEDOMS; ++i) {
        for (int j = 0; j < FREEDOMS; ++j)
            load->damping[i][j] += rate * row[i] * row[j];
    }
}

void wing_add_load(const wing_t *wing, const weather_t *weather, vec_t center, const body_sample_t *sample,
                   body_load_t *load) {
    const basis_t axes = rot_to_basis(rot_mul(sample->center.rotation, wing->transform.rotation));
    const vec_t middle = rot_apply(sample->center.rotation, vec_sub(wing->transform.position, center));
    const vec_t airspeed = vec_sub(sample->velocity.linear, weather->wind);
    for (int i = 0; i < STATION_COUNT; ++i) {
        const vec_t arm = vec_add_scaled(middle, axes.axis[2], stations[i] * wing->span);
        const vec_t motion =
            basis_unapply(&axes, vec_add(airspeed, vec_cross(sample->velocity.angular, arm)));
        const float speed = sqrtf(motion.x * motion.x + motion.y * motion.y);
        if (speed < 1e-6F) continue;
        const section_force_t section = section_force(wing, motion.x / speed, motion.y / speed);
        // The force is rho A v^2 / 2 times a coefficient, and this is that over one v.
        const float rate = weather->density * wing->chord * wing->span * station_widths[i] * speed / 2;
        const vec_t force =
            basis_apply(&axes, (vec_t){section.along * rate * speed, section.up * rate * speed, 0});
        const vec_t moment = vec_add_scaled(vec_cross(arm, force), axes.axis[2],
                                            section.pitching * wing->chord * rate * speed);
        load->force = (twist_t){vec_add(load->force.linear, force), vec_add(load->force.angular, moment)};
        add_damper(load, arm, axes.axis[1], rate * section.slope);
        add_damper(load, arm, axes.axis[0], rate * 2 * wing->base_drag);
    }
}
