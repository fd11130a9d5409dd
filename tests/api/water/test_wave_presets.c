// The duck pond against its formula, and the wind's sea against the Pierson-Moskowitz spectrum.
#include "support/errors.h"
#include "support/fixture.h"

#define TURN 6.283185307179586

typedef struct sea {
    edn_wave waves[ED_MAX_WAVES];
} sea_t;

static sea_t sea_under(vec_t wind, uint64_t seed, size_t count) {
    sea_t sea = {0};
    assert_int_equal(edn_waves_from_wind(wind, seed, sea.waves, count, NULL), ED_OK);
    return sea;
}

static double z_part(vec_t v) {
    return vec_dot(v, xyz(0, 0, 1));
}

static void the_duck_pond_has_its_formula(void **state) {
    (void)state;
    edn_wave waves[4];
    const size_t count = edn_waves_duck_pond(3, 1.5F, waves, COUNT_OF(waves), NULL);
    assert_int_equal(count, DIM == 3 ? 4 : 2);
    random_t random = {1};
    for (int trial = 0; trial < 100; ++trial) {
        const vec_t p = random_vec(&random, -10, 10);
        const double t = random_between(&random, 0, 10);
        double height = 0;
        for (size_t i = 0; i < count; ++i) {
            const edn_wave wave = waves[i];
            assert_true(wave.has_speed && wave.steepness == 0);
            const double along = vec_dot(wave.direction, p) - wave.speed * t;
            height += wave.amplitude * sin(TURN * along / wave.wavelength + wave.phase);
        }
        const double by_x = sin(p.x + 1.5 * t) + sin(p.x - 0.75 * t);
        const double by_z = sin(z_part(p) + 1.5 * t) + sin(z_part(p) - 0.75 * t);
        assert_near(height, 0.15 / 4 * (by_x + by_z * (DIM - 2) + by_x * (3 - DIM)), 1e-6);
    }
}

static void the_duck_pond_keeps_to_the_room_given(void **state) {
    (void)state;
    edn_wave waves[2] = {0};
    assert_int_equal(edn_waves_duck_pond(1, 1, NULL, 0, NULL), 2 * (DIM - 1));
    assert_int_equal(edn_waves_duck_pond(1, 1, waves, 1, NULL), 2 * (DIM - 1));
    assert_true(waves[0].amplitude > 0 && waves[1].amplitude == 0);
}

// The spectrum's integral up to a frequency, by the midpoint rule in its logarithm.
static double variance_below(double frequency, double wind_at_10_m) {
    const double g = 9.81;
    const double peak_scale = g / (1.075 * wind_at_10_m);
    const double first = 0.2 * peak_scale;
    const double step = log(frequency / first) / 2000;
    double sum = 0;
    for (int i = 0; i < 2000; ++i) {
        const double w = first * exp((i + 0.5) * step);
        sum += 0.0081 * g * g / pow(w, 5) * exp(-0.74 * pow(peak_scale / w, 4)) * w * step;
    }
    return sum;
}

static double variance_of(const edn_wave *waves, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; ++i)
        sum += 0.5 * waves[i].amplitude * waves[i].amplitude;
    return sum;
}

static const double wind_speeds[] = {1, 7, 25, 100};

static void any_count_has_the_variance_of_the_spectrum(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(wind_speeds); ++i) {
        const double speed = wind_speeds[i];
        const double right = variance_below(1e4, speed);
        assert_close(4 * sqrt(right), 0.025 * speed * speed, 0.02);
        for (size_t count = 1; count <= ED_MAX_WAVES; ++count) {
            const sea_t sea = sea_under(xyz(-speed, 0, 0), count, count);
            assert_close(variance_of(sea.waves, ED_MAX_WAVES), right, 1e-4);
        }
    }
}

static void the_variance_is_shared_among_frequencies_as_in_the_spectrum(void **state) {
    (void)state;
    const double total = variance_below(1e4, 12);
    for (size_t count = 1; count <= ED_MAX_WAVES; count *= 4) {
        const sea_t sea = sea_under(xyz(12, 0, 0), 3, count);
        for (size_t i = 0; i < count; ++i) {
            const double frequency = sqrt(9.81 * TURN / sea.waves[i].wavelength);
            const double slices_below = variance_below(frequency, 12) / total * (double)count;
            assert_near(slices_below, i + 0.5, 0.26);
            assert_false(sea.waves[i].has_speed);
        }
    }
}

// Under the density 2 / pi cos^2 a, the mean of cos a is 8 / (3 pi), and that of sin^2 a is 1/4.
static void the_waves_spread_about_the_wind(void **state) {
    (void)state;
    const vec_t ahead = DIM == 3 ? xyz(-0.6, 0, 0.8) : xyz(-1, 0, 0);
    const vec_t aside = DIM == 3 ? xyz(0.8, 0, 0.6) : xyz(0, 0, 0);
    const sea_t sea = sea_under(vec_scale(ahead, 9), 5, ED_MAX_WAVES);
    vec_t mean = {0};
    double mean_square = 0;
    for (size_t i = 0; i < ED_MAX_WAVES; ++i) {
        const vec_t direction = sea.waves[i].direction;
        assert_near(vec_length(direction), 1, 1e-6);
        assert_true(direction.y == 0 && vec_dot(direction, ahead) > 0);
        mean = vec_add_scaled(mean, direction, 1.0F / ED_MAX_WAVES);
        mean_square += pow(vec_dot(direction, aside), 2) / ED_MAX_WAVES;
    }
    assert_vec_near(mean, vec_scale(ahead, DIM == 3 ? 8 / (3 * PI) : 1), 0.01);
    assert_near(mean_square, DIM == 3 ? 0.25 : 0, 0.01);
}

static void over_many_seeds_a_wave_favours_no_phase_and_neither_side(void **state) {
    (void)state;
    enum { SEEDS = 1000, COUNT = 4 };
    for (size_t i = 0; i < COUNT; ++i) {
        double cosine = 0;
        double sine = 0;
        double side = 0;
        for (uint64_t seed = 0; seed < SEEDS; ++seed) {
            const edn_wave wave = sea_under(xyz(9, 0, 0), seed, COUNT).waves[i];
            cosine += cosf(wave.phase) / SEEDS;
            sine += sinf(wave.phase) / SEEDS;
            side += z_part(wave.direction) / SEEDS;
        }
        assert_at_most(hypot(cosine, sine), 0.08);
        assert_near(side, 0, 0.06);
    }
}

static void crests_are_as_sharp_as_is_safe(void **state) {
    (void)state;
    int blunted = 0;
    for (size_t count = 1; count <= ED_MAX_WAVES; ++count) {
        const sea_t sea = sea_under(xyz(15, 0, 0), 7 * count, count);
        double pinch = 0;
        for (size_t i = 0; i < count; ++i)
            pinch += sea.waves[i].steepness * sea.waves[i].amplitude * TURN / sea.waves[i].wavelength;
        assert_between(sea.waves[0].steepness, 0.8, 1);
        assert_between(pinch, sea.waves[0].steepness < 1 ? 0.78 : 0, 0.795);
        blunted += sea.waves[0].steepness < 1;
    }
    assert_between(blunted, 1, 16);
}

static void a_seed_gives_one_sea_and_another_gives_another(void **state) {
    (void)state;
    const sea_t first = sea_under(xyz(8, 0, 3), 1, 16);
    const sea_t again = sea_under(xyz(8, 0, 3), 1, 16);
    const sea_t other = sea_under(xyz(8, 0, 3), 1 + ((uint64_t)1 << 63), 16);
    for (size_t i = 0; i < 16; ++i) {
        assert_vec_near(again.waves[i].direction, first.waves[i].direction, 0);
        assert_true(again.waves[i].wavelength == first.waves[i].wavelength);
        assert_true(again.waves[i].phase == first.waves[i].phase);
        assert_true(other.waves[i].wavelength != first.waves[i].wavelength);
        assert_true(other.waves[i].phase != first.waves[i].phase);
    }
}

static void every_wind_from_none_to_the_most_gives_valid_waves(void **state) {
    (void)state;
    const double speeds[] = {0, 1e-42, 1e-20, 1e-3, 0.1, 0.3, 100};
    for (size_t i = 0; i < COUNT_OF(speeds); ++i) {
        const sea_t sea = sea_under(xyz(speeds[i], 0, 0), i, ED_MAX_WAVES);
        for (size_t j = 0; j < ED_MAX_WAVES; ++j) {
            assert_between(sea.waves[j].wavelength, 0.01, 1e5);
            assert_between(sea.waves[j].amplitude, 0, 0.01 * speeds[i] * speeds[i]);
            assert_between(sea.waves[j].steepness, 0, 1);
            assert_near(vec_length(sea.waves[j].direction), 1, 1e-6);
        }
    }
}

static void check_sea_refused(vec_t wind, size_t count, ed_status status, const char *cause) {
    sea_t sea = {0};
    ed_error error;
    assert_int_equal(edn_waves_from_wind(wind, 0, sea.waves, count, &error), status);
    assert_error(error, status, cause);
    assert_true(sea.waves[0].wavelength == 0);
}

static void bad_arguments_are_refused(void **state) {
    (void)state;
    check_sea_refused(xyz(5, 1, 0), 8, ED_ERROR_OUT_OF_RANGE, "wind must be level");
    check_sea_refused(xyz(0, -1, 0), 8, ED_ERROR_OUT_OF_RANGE, "wind must be level");
    check_sea_refused(DIM == 3 ? xyz(80, 0, 80) : xyz(-101, 0, 0), 8, ED_ERROR_OUT_OF_RANGE, "100 m/s");
    check_sea_refused(xyz(NAN, 0, 0), 8, ED_ERROR_NOT_FINITE, "wind.x");
    check_sea_refused(xyz(5, 0, 0), 0, ED_ERROR_OUT_OF_RANGE, "count");
    check_sea_refused(xyz(5, 0, 0), ED_MAX_WAVES + 1, ED_ERROR_OUT_OF_RANGE, "count");
    assert_int_equal(edn_waves_from_wind(xyz(5, 0, 0), 0, NULL, 1, NULL), ED_ERROR_NULL);

    ed_error error;
    assert_int_equal(edn_waves_duck_pond(-1, 1, NULL, 0, &error), 0);
    assert_error(error, ED_ERROR_OUT_OF_RANGE, "strength");
    assert_int_equal(edn_waves_duck_pond(1, INFINITY, NULL, 0, &error), 0);
    assert_error(error, ED_ERROR_NOT_FINITE, "rate");
    assert_int_equal(edn_waves_duck_pond(1, 1, NULL, 4, &error), 0);
    assert_error(error, ED_ERROR_NULL, "waves");
}

int test_wave_presets(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(the_duck_pond_has_its_formula),
        fixture_test(the_duck_pond_keeps_to_the_room_given),
        fixture_test(any_count_has_the_variance_of_the_spectrum),
        fixture_test(the_variance_is_shared_among_frequencies_as_in_the_spectrum),
        fixture_test(the_waves_spread_about_the_wind),
        fixture_test(over_many_seeds_a_wave_favours_no_phase_and_neither_side),
        fixture_test(crests_are_as_sharp_as_is_safe),
        fixture_test(a_seed_gives_one_sea_and_another_gives_another),
        fixture_test(every_wind_from_none_to_the_most_gives_valid_waves),
        fixture_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
