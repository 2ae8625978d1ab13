/* The speed and shape of a fire in species with a `spread_speed`, against closed forms. */
#include "support/fronts.h"

#define NATURAL "'spread_speed': 'natural_grass'"

typedef struct Trial {
    double kmh, heading, rate;
    const char *species, *plants; /* their keys */
} Trial;

/* The head's speed in m/s, and the length over the breadth. */
typedef struct Burn {
    double head, shape;
} Burn;

/* Burns for as long as a head of `speed` takes to run 70 m, in a strip that has room for `shape`.
 */
static Burn burn(Trial trial, double speed, double shape) {
    double radians = trial.heading * M_PI / 180;
    sward_world *world = make_world(
        "{'rate': %g, 'world': {'min': [-160, -160], 'max': [160, 160]}, "
        "'wind': {'speed': %.9f, 'direction': %g}, 'species': {'s': {%s}}, "
        "'plants': [{'species': 's', %s, 'area': {'line': [[0, 0], [%g, %g]], 'width': %g}}], "
        "'fires': [{'position': [0, 0], 'radius': 0.7}]}",
        trial.rate, trial.kmh / 3.6, trial.heading, trial.species, trial.plants, 80 * cos(radians),
        -80 * sin(radians), 160 / (1 + eccentricity_of(shape)) / shape + 3);
    step_until(world, ceil(70 / speed));
    Burn result = {fire_extent(world, trial.heading) / sward_world_time(world),
                   fire_span(world, trial.heading) / fire_span(world, trial.heading + 90)};
    destroy_test_worlds();
    return result;
}

static void check_burn(Trial trial, double speed, double shape) {
    Burn result = burn(trial, speed, shape);
    assert_within_percent(result.head, speed, 10);
    assert_within_percent(result.shape, shape, 15);
}

/* It prints the manual's figures. */
STATISTICAL_TEST(the_head_and_the_shape_are_the_published_ones_at_any_heading_and_density) {
    const char *const fields[] = {"'density': 4", "'density': 16", "'grid': 0.5", "'grid': 0.25"};
    FOR_EACH_VALUE (kmh, 5, 10, 20, 40, 60) {
        double head = published_head(kmh), shape = published_shape(kmh);
        Burn low = {INFINITY, INFINITY}, high = {0, 0};
        FOR_EACH_VALUE (heading, 0, 22, 135, 260)
            for (size_t i = 0; i < COUNT_OF(fields); i++) {
                Burn result = burn((Trial){kmh, heading, 1, NATURAL, fields[i]}, head, shape);
                assert_within_percent(result.head, head, 10);
                assert_within_percent(result.shape, shape, 15);
                low = (Burn){fmin(low.head, result.head), fmin(low.shape, result.shape)};
                high = (Burn){fmax(high.head, result.head), fmax(high.shape, result.shape)};
            }
        printf("%g km/h: head %.2f to %.2f for %.2f, shape %.1f to %.1f for %.1f\n", kmh, low.head,
               high.head, head, low.shape, high.shape, shape);
    }
}

TEST(the_formulas_give_the_published_table) {
    assert_near(published_head(10), 0.68, 0.005);
    assert_near(published_head(40), 2.65, 0.005);
    assert_near(published_shape(20), 4.4, 0.05);
}

TEST(every_rate_from_1_to_60_gives_the_same_fire) {
    Trial trial = {40, 22, 1, NATURAL, "'density': 4"};
    Burn first = burn(trial, published_head(40), published_shape(40));
    FOR_EACH_VALUE (rate, 7, 60) {
        trial.rate = rate;
        Burn other = burn(trial, published_head(40), published_shape(40));
        assert_exactly(other.head, first.head);
        assert_exactly(other.shape, first.shape);
    }
}

static void check_species(double kmh, const char *species, double speed, double shape) {
    check_burn((Trial){kmh, 30, 1, species, "'density': 5"}, speed, shape);
}

TEST(a_number_or_a_curve_gives_the_speed_and_the_shape) {
    const char *curves =
        "'spread_speed': [[2, 1], [4, 3], [8, 4]], 'spread_shape': [[0, 1], [9, 4]]";
    check_species(0, "'spread_speed': 2", 2, 1);
    check_species(0, "'spread_speed': 2, 'spread_shape': 3", 2, 1);
    check_species(20, "'spread_speed': 2", 2, published_shape(20));
    check_species(20, "'spread_speed': 30, 'spread_shape': 2, 'ignition_chance': 0.001", 30, 2);
    check_species(3.6, curves, 1, 4.0 / 3);
    check_species(10.8, curves, 2, 2);
    check_species(72, curves, 4, 4);
}

TEST(moisture_and_curing_scale_only_the_named_curves) {
    double shape = published_shape(20), natural = (1.4 + 0.838 * pow(15, 0.844)) / 3.6;
    check_species(20, "'spread_speed': 'cut_grass'", (1.1 + 0.715 * pow(15, 0.844)) / 3.6 * 0.523,
                  shape);
    check_species(20, NATURAL ", 'fuel_moisture': 0.1", natural * 0.34, shape);
    check_species(20, NATURAL ", 'fuel_moisture': 0.18", natural * 0.137, shape);
    check_species(8, NATURAL ", 'fuel_moisture': 0.18", published_head(8) / 0.523 * 0.0684,
                  published_shape(8));
    check_species(20, NATURAL ", 'curing': 0.6", published_head(20) * 0.353, shape);
    check_species(2, NATURAL, published_head(2), published_shape(2));
    check_species(20, "'spread_speed': 2, 'curing': 0.1, 'fuel_moisture': 0.5", 2, shape);
    check_burn((Trial){20, 0, 1, "'spread_speed': 2", "'density': 5, 'moisture': 0.75"}, 0.5,
               shape);
}

TEST(slopes_of_10_and_20_degrees_double_and_quadruple_the_speed_and_downhill_halves_it) {
    FOR_EACH_VALUE (wind, 0, 6)
        FOR_EACH_VALUE (degrees, 10, 20, -5, -25) {
            double rise = 100 * tan(degrees * M_PI / 180), speed = fmax(pow(2, degrees / 10), 0.5);
            sward_world *world = make_world(
                "{'rate': 2, 'world': {'min': [-20, -20], 'max': [80, 20]}, 'wind': {'speed': %g}, "
                "'terrain': {'heights': [[0, %g], [0, %g]]}, 'species': {'s': {'spread_speed': "
                "1}}, "
                "'plants': [{'species': 's', 'density': 4}], 'fires': [{'position': [0, 0]}]}",
                wind, rise, rise);
            step_until(world, 60 / speed);
            double measured = fire_extent(world, 0) / sward_world_time(world);
            printf("wind %g, %g degrees: %.2f\n", wind, degrees, measured);
            assert_within_percent(measured, speed, 10);
        }
}

#define OPEN_FIELD                                                                           \
    "{'rate': 4, 'world': {'min': [-60, -60], 'max': [100, 15]}, 'species': {'s': {" NATURAL \
    "}}, "                                                                                   \
    "'plants': [{'species': 's', 'density': 4}], 'fires': [{'position': [0, 0], 'radius': 0.7}], "

/* By Huygens' principle, a fire's extent in each direction grows at the normal speed for it. */
TEST(when_the_wind_turns_the_flank_becomes_the_head) {
    double head = published_head(30), shape = published_shape(30);
    FOR_EACH_VALUE (turn, 45, 90, 180) {
        sward_world *world = make_world(
            OPEN_FIELD "'wind': {'speed': %.9f, 'changes': [{'time': 27, 'direction': %g}]}}",
            30 / 3.6, turn);
        FOR_EACH_VALUE (seconds, 4, 20) {
            step_until(world, 27 + seconds);
            for (int degrees = 0; degrees < 360; degrees += 45)
                assert_near(fire_extent(world, degrees),
                            27 * normal_speed(head, shape, degrees) +
                                seconds * normal_speed(head, shape, degrees - turn),
                            2.5);
        }
    }
}

/* Each small turn gives the front a chance to gain a little, and dense plants give it many. */
TEST(a_wind_that_turns_gradually_gives_the_fire_no_head_start) {
    double head = published_head(50), shape = published_shape(50);
    FOR_EACH_VALUE (turn, 45, 135) {
        sward_world *world = make_world(
            "{'rate': 5, 'world': {'min': [-30, -50], 'max': [110, 10]}, "
            "'wind': {'speed': %.9f, 'changes': [{'time': 18, 'fade': 5, 'direction': %g}]}, "
            "'species': {'s': {" NATURAL "}}, 'plants': [{'species': 's', 'density': 16}], "
            "'fires': [{'position': [0, 0], 'radius': 0.5}]}",
            50 / 3.6, turn);
        step_until(world, 28);
        for (int degrees = 0; degrees < 360; degrees += 30) {
            double extent = 0;
            for (int tenth = 0; tenth < 280; tenth++) {
                double s = fmin(fmax((tenth + 0.5 - 180) / 50, 0), 1);
                extent += 0.1 * normal_speed(head, shape, degrees - turn * s * s * (3 - 2 * s));
            }
            assert_near(fire_extent(world, degrees), extent, 2);
        }
    }
}

TEST(the_whole_flank_runs_and_not_only_its_widest_point) {
    sward_world *world =
        make_world(OPEN_FIELD "'wind': {'speed': 8, 'changes': [{'time': 30, 'direction': 90}]}}");
    step_until(world, 30);
    double before = metric(world, "ignited"), length = fire_span(world, 0);
    step_until(world, 40);
    assert_within_percent((metric(world, "ignited") - before) / 4,
                          length * 10 * published_head(8 * 3.6), 12);
}

TEST(gusts_and_the_height_profile_keep_the_mean_speed_and_shape) {
    const char *const winds[] = {"'gust': 0.3", "'gust': 0.3, 'gust_size': 4", "'roughness': 0.1"};
    for (size_t i = 0; i < COUNT_OF(winds); i++) {
        sward_world *world = make_world(OPEN_FIELD "'wind': {'speed': 10, %s}}", winds[i]);
        step_until(world, 35);
        assert_within_percent(fire_extent(world, 0), 35 * published_head(36), 10);
        assert_within_percent(fire_span(world, 0) / fire_span(world, 90), published_shape(36), 15);
    }
}

TEST(zones_and_shelters_change_the_fire_s_wind) {
    sward_world *fanned = make_world(
        OPEN_FIELD
        "'wind_zones': [{'type': 'directional', 'position': [0, 0], 'radius': 500, 'speed': 10}]}");
    sward_world *sheltered =
        make_world(OPEN_FIELD "'wind': {'speed': 20}, 'shelters': [{'shape': 'box', 'position': "
                              "[0, 0], 'size': [400, 4, 400], 'porosity': 0.5}]}");
    step_until(fanned, 30), step_until(sheltered, 30);
    assert_within_percent(fire_extent(fanned, 0), 30 * published_head(36), 10);
    assert_within_percent(fire_extent(sheltered, 0), 30 * published_head(36), 10);
}

/* A mixture must not let the front gain time by zigzagging between its species. */
TEST(a_mixture_burns_no_faster_than_its_fastest_species) {
    sward_world *world = make_world(
        "{'rate': 2, 'world': {'min': [-10, -20], 'max': [100, 20]}, 'wind': {'speed': 10}, "
        "'species': {'a': {'spread_speed': 2}, 'b': {'spread_speed': 0.5}}, "
        "'plants': [{'mix': {'a': 1, 'b': 1}, 'density': 12}], 'fires': [{'position': [0, 0]}]}");
    step_until(world, 40);
    assert_between(fire_extent(world, 0), 20, 82);
    assert_between(fire_span(world, 90), 3, 80 / published_shape(36) + 2);
}

static double travel_time(double kmh, double x, double z) {
    double e = eccentricity_of(published_shape(kmh));
    return (hypot(x, z) - e * x) / (1 - e) / published_head(kmh);
}

/* The fire runs down a lane, and must round its corner at (30, 0) to reach the field beside it. */
TEST(a_fire_goes_round_a_corner_and_cuts_it_by_about_two_reaches) {
    FOR_EACH_VALUE (density, 4, 16)
        FOR_EACH_VALUE (kmh, 0, 10, 40) {
            sward_world *world = make_world(
                "{'rate': 1, 'world': {'min': [-3, -6], 'max': [60, 15]}, 'wind': {'speed': %g}, "
                "'species': {'s': {" NATURAL "}}, 'fires': [{'position': [0, -1], 'radius': 0.7}], "
                "'plants': [{'species': 's', 'density': %g, 'exclude': [{'rect': [-3, 0, 30, "
                "15]}]}]}",
                kmh / 3.6, density);
            sward_event event = sward_event_defaults();
            int checked = 0;
            while (sward_world_fire_outlook(world) != SWARD_FIRE_OUT) {
                step(world, 1);
                for (size_t i = 0; sward_event_at(world, i, &event); i++) {
                    double x = event.position.x - 30, z = event.position.z;
                    if (event.type != SWARD_EVENT_IGNITE || z < 3)
                        continue;
                    double lane = travel_time(kmh, 30, 1);
                    assert_between(event.time, 0.95 * (0.9 * lane + travel_time(kmh, x, z - 2)),
                                   1.1 * lane + travel_time(kmh, x - 1, z + 2));
                    checked++;
                }
            }
            assert_between(checked, 0.9 * 360 * density, 1.1 * 360 * density);
        }
}

/* Hills on a grid of plants 0.5 m apart, with the earliest time at which a fire reaches each. */
enum {
    COLUMNS = 120,
    ROWS = 50,
    CELLS = COLUMNS * ROWS
};
typedef struct Hills {
    double height[CELLS], time[CELLS];
    bool is_done[CELLS];
} Hills;

static int cell_at(double x, double z) {
    return (int)(2 * z) * COLUMNS + (int)(2 * x);
}

/* Returns the mean of the slope's factor on the time, along a line between two cells. */
static double mean_slowness(const Hills *hills, int from, int dx, int dz) {
    int parts = 1 + (int)(hypot(dx, dz) / 3);
    double sum = 0, previous = hills->height[from];
    for (int i = 1; i <= parts; i++) {
        double x = (double)(dx * i) / parts, z = (double)(dz * i) / parts;
        const double *corner = &hills->height[from + (int)floor(z) * COLUMNS + (int)floor(x)];
        double u = x - floor(x), v = z - floor(z), height = 0;
        for (int k = 0; k < 4; k++) {
            double weight = (k % 2 ? u : 1 - u) * (k / 2 ? v : 1 - v);
            height += weight > 0 ? weight * corner[k / 2 * COLUMNS + k % 2] : 0;
        }
        double degrees = atan((height - previous) * parts / (hypot(dx, dz) / 2)) * 180 / M_PI;
        sum += pow(2, -fmin(fmax(degrees, -10), 40) / 10);
        previous = height;
    }
    return sum / parts;
}

/* Dijkstra's algorithm, with edges long enough to follow nearly any direction. */
static void find_earliest_times(Hills *hills, double kmh) {
    for (int visited = 0; visited < CELLS; visited++) {
        int from = -1;
        for (int cell = 0; cell < CELLS; cell++)
            if (!hills->is_done[cell] && (from < 0 || hills->time[cell] < hills->time[from]))
                from = cell;
        hills->is_done[from] = true;
        for (int dz = -4; dz <= 4; dz++)
            for (int dx = -4; dx <= 16; dx++) {
                int x = from % COLUMNS + dx, z = from / COLUMNS + dz, to = z * COLUMNS + x;
                if (x < 0 || x >= COLUMNS || z < 0 || z >= ROWS || hills->is_done[to])
                    continue;
                double time =
                    travel_time(kmh, dx / 2.0, dz / 2.0) * mean_slowness(hills, from, dx, dz);
                hills->time[to] = fmin(hills->time[to], hills->time[from] + time);
            }
    }
}

/* It prints the geometric mean of the times of ignition over the earliest possible ones. */
TEST(on_hills_the_fire_takes_about_as_long_as_the_fastest_path) {
    static Hills hills;
    FOR_EACH_VALUE (kmh, 0, 20)
        FOR_EACH_VALUE (height, 5, 15) {
            sward_world *world = make_world(
                "{'rate': 1, 'world': {'max': [60, 25]}, 'terrain': {'hills': {'height': %g}}, "
                "'wind': {'speed': %.9f}, 'species': {'s': {" NATURAL "}}, "
                "'plants': [{'species': 's', 'grid': 0.5}], "
                "'fires': [{'position': [0.25, 12.25], 'radius': 0.1}]}",
                height, kmh / 3.6);
            for (size_t row = 0; row < CELLS; row++) {
                int cell =
                    cell_at(cell_value(world, "plants.x", row), cell_value(world, "plants.z", row));
                hills.height[cell] = cell_value(world, "plants.y", row);
                hills.time[cell] = cell == cell_at(0.25, 12.25) ? 0 : INFINITY;
                hills.is_done[cell] = false;
            }
            find_earliest_times(&hills, kmh);
            double sum = 0, count = 0;
            sward_event event = sward_event_defaults();
            while (sward_world_fire_outlook(world) != SWARD_FIRE_OUT) {
                step(world, 1);
                for (size_t i = 0; sward_event_at(world, i, &event); i++)
                    if (event.type == SWARD_EVENT_IGNITE && event.position.x > 20) {
                        sum += log(event.time /
                                   hills.time[cell_at(event.position.x, event.position.z)]);
                        count++;
                    }
            }
            printf("%g km/h, hills of %g m: %.2f\n", kmh, height, exp(sum / count));
            assert_between(exp(sum / count), 0.85, 1.2);
        }
}
