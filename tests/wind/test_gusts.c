/* The statistics of the gust field. */
#include "support/worlds.h"
#include "world/entity_type.h"

#define SAMPLES 20000

static sward_world *gusty(double gust, double size, double direction, int rate) {
    sward_vec2 downwind = sward_direction_from_yaw(direction);
    return make_world(
        "{'rate': %d, 'wind': {'speed': 8, 'gust': %g, 'gust_size': %g, 'direction': %g}, "
        "'probes': [{'position': [1.3, 2, 2.1]}, {'position': [%f, 2, %f]}, "
        "{'position': [0, 2, 0]}]}",
        rate, gust, size, direction, 1.3 + 20 * downwind.x, 2.1 + 20 * downwind.z);
}

typedef struct Series {
    double here[SAMPLES], downwind[SAMPLES];
    RunningStats at_point, at_node;
} Series;

static const Series *record(sward_world *world) {
    static Series series;
    series.at_point = series.at_node = (RunningStats){0};
    for (size_t i = 0; i < SAMPLES; i++, step(world, 1)) {
        stats_add(&series.at_point, series.here[i] = probed_speed(world, 0));
        series.downwind[i] = probed_speed(world, 1);
        stats_add(&series.at_node, probed_speed(world, 2));
    }
    return &series;
}

static double correlation(const double *first, const double *second, size_t lag) {
    RunningStats a = {0}, b = {0}, product = {0};
    for (size_t i = 0; i + lag < SAMPLES; i++) {
        stats_add(&a, first[i]);
        stats_add(&b, second[i + lag]);
        stats_add(&product, first[i] * second[i + lag]);
    }
    return (stats_mean(product) - stats_mean(a) * stats_mean(b)) /
           (stats_stddev(a) * stats_stddev(b));
}

STATISTICAL_TEST(gusts_have_the_asked_strength_and_keep_the_mean) {
    FOR_EACH_VALUE (gust, 0.05, 0.25, 1)
        FOR_EACH_VALUE (size, 2, 14, 27) {
            const Series *series = record(gusty(gust, size, size * 45, 1));
            assert_within_percent(stats_stddev(series->at_point) / stats_mean(series->at_point),
                                  gust, 15);
            assert_within_percent(stats_stddev(series->at_node) / stats_mean(series->at_node), gust,
                                  15);
            assert_within_percent(stats_mean(series->at_point), 8, 4);
        }
}

TEST(a_gust_reaches_a_probe_20_m_downwind_at_the_winds_speed) {
    FOR_EACH_VALUE (direction, 0, 30, 135, 250) {
        const Series *series = record(gusty(0.25, 16, direction, 20));
        size_t best = 0;
        double highest = -1;
        for (size_t lag = 0; lag < 120; lag++) {
            double coefficient = correlation(series->here, series->downwind, lag);
            best = coefficient > highest ? lag : best;
            highest = fmax(highest, coefficient);
        }
        assert_within_percent((double)best / 20, 20.0 / 8, 4);
        assert_between(highest, 0.95, 1);
    }
}

STATISTICAL_TEST(gusts_are_about_their_size_across_and_do_not_repeat) {
    /* The wind moves half a gust_size each frame, so this looks for repeats over 500 gust sizes. */
    FOR_EACH_VALUE (direction, 0, 17.3, 45) {
        const Series *series = record(gusty(0.25, 16, direction, 1));
        assert_between(correlation(series->here, series->here, 1), 0.3, 0.7);
        for (size_t lag = 6; lag < 1000; lag++)
            assert_near(correlation(series->here, series->here, lag), 0, 0.1);
    }
}

static double max_second_difference(sward_world *world) {
    const Series *series = record(world);
    assert_within_percent(stats_stddev(series->at_point), 2, 25);
    double largest = 0;
    for (size_t i = 2; i < SAMPLES; i++)
        largest =
            fmax(largest, fabs(series->here[i] - 2 * series->here[i - 1] + series->here[i - 2]));
    return largest;
}

TEST(the_field_is_as_smooth_after_30_days_and_far_away) {
    double at_first = max_second_difference(gusty(0.25, 16, 0, 60));

    /* Stepping for a month would take too long, so the clock and the drift are set directly. */
    const int64_t month = 30 * (int64_t)86400;
    sward_world *old = gusty(0.25, 16, 0, 60);
    old->clock.frame = month * 60;
    for (size_t i = 0; i < ENTITY_TYPE_COUNT; i++)
        sward_schedule_rebuild(entities_of(old, sward_entity_types[i]), old->clock);
    old->wind.global.tick = month * 32;
    old->wind.global.drift.x = 8 * (double)month;
    step(old, 1);
    assert_within_percent(max_second_difference(old), at_first, 30);

    sward_probe_desc far = sward_probe_defaults();
    far.position = (sward_vec3){99001.3, 2, -98997.9};
    assert_ok(sward_probe_update(old, (sward_probe_id){0}, &far, &last_error));
    assert_within_percent(max_second_difference(old), at_first, 30);
}

TEST(the_field_has_no_seams_and_the_query_reads_what_a_probe_reads) {
    sward_world *world = gusty(0.5, 16, 30, 60);
    step(world, 100);
    assert_exactly(sward_wind_at(world, (sward_vec3){1.3, 2, 2.1}).x,
                   cell_value(world, "probes.wind_x", 0));
    double before = sward_wind_at(world, (sward_vec3){-50, 0, -30}).x;
    RunningStats speeds = {0};
    for (int i = 1; i < 10000; i++) {
        double now = sward_wind_at(world, (sward_vec3){-50 + i * 0.01, 0, -30 + i * 0.007}).x;
        assert_near(now, before, 0.04);
        stats_add(&speeds, now);
        before = now;
    }
    assert_true(stats_stddev(speeds) > 1);
}
