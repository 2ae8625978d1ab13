/* Neighbouring rows are neighbouring plants, which sway almost alike. So each plant's bend and
 * velocity are stored as their differences from a prediction that starts from the row before.
 *
 * Flutter adds to each value a weighted sum of the sines and cosines of the plant's two phases. The
 * weights change slowly from place to place, and a normalised least mean squares filter tracks
 * them. */
#include "plants/tiles/sway_serialize.h"

#include "plants/flutter.h"
#include "state/delta_coder.h"

#define MAX_VELOCITY 1e12

/* A bend that is steeper than this, as z over x, says little about z. */
#define MAX_SLOPE 1000

#define WAVE_COUNT 4
#define LEARNING_RATE 0.3

/* The sines and cosines of a row's phases, and how they differ from those of the row before. */
typedef struct Waves {
    float values[WAVE_COUNT];
    double changes[WAVE_COUNT];
    double learning_step;
} Waves;

typedef struct Series {
    float *column;
    double limit;
    float last; /* the value of the row before */
    float weights[WAVE_COUNT];
    DeltaCoder coder;
} Series;

static void advance_waves(Waves *waves, Vec2W position) {
    const uint32_t quarter_turn = 1u << 30;
    FlutterPhases phases = flutter_phases(position);
    uint32_t angles[WAVE_COUNT] = {phases.along, phases.along + quarter_turn, phases.across,
                                   phases.across + quarter_turn};
    double power = 0.5; /* This much keeps the step small when the phases barely differ. */
    for (size_t i = 0; i < WAVE_COUNT; i++) {
        float value = flutter_sine(angles[i], 1);
        waves->changes[i] = (double)value - waves->values[i];
        waves->values[i] = value;
        power += waves->changes[i] * waves->changes[i];
    }
    waves->learning_step = LEARNING_RATE / power;
}

/* `expected_error` corrects the filter's prediction. Returns the filter's real error. */
static double serialize_value(Serializer *serializer, Series *series, size_t row,
                              const Waves *waves, double expected_error) {
    double predicted = series->last;
    for (size_t i = 0; i < WAVE_COUNT; i++)
        predicted += series->weights[i] * waves->changes[i];
    sward_serialize_float_delta(serializer, &series->coder, &series->column[row],
                                to_float(predicted + expected_error), series->limit);
    series->last = series->column[row];
    double error = series->last - predicted;
    for (size_t i = 0; i < WAVE_COUNT; i++)
        series->weights[i] =
            to_float(series->weights[i] + waves->learning_step * error * waves->changes[i]);
    return error;
}

static void serialize_motion(Serializer *serializer, PlantColumns *rows, size_t first,
                             size_t count) {
    Series bend_x = {rows->bend_x, .limit = 1}, bend_z = {rows->bend_z, .limit = 1},
           velocity_x = {rows->velocity_x, .limit = MAX_VELOCITY},
           velocity_z = {rows->velocity_z, .limit = MAX_VELOCITY};
    Waves waves = {0};
    for (size_t row = first; row < first + count && serializer_ok(serializer); row++) {
        advance_waves(&waves, (Vec2W){rows->x[row], rows->z[row]});
        /* Gusts push plants mostly along their bend, so the error in x predicts the error in z. */
        double x = bend_x.last, z = bend_z.last;
        double slope = absd(z) < MAX_SLOPE * absd(x) ? z / x : 0;
        double error = serialize_value(serializer, &bend_x, row, &waves, 0);
        serialize_value(serializer, &bend_z, row, &waves, slope * error);
        error = serialize_value(serializer, &velocity_x, row, &waves, 0);
        serialize_value(serializer, &velocity_z, row, &waves, slope * error);
    }
}

void sward_sway_serialize(Serializer *serializer, PlantColumns *rows, size_t first, size_t count) {
    serialize_motion(serializer, rows, first, count);
    const void *const members[] = {&rows->state, &rows->fall, &rows->recovery_steps,
                                   &rows->held_press};
    TablePart rest = {&rows->table, first, count, .coding = CELLS_SPARSE};
    for (size_t i = 0; i < COUNT_OF(members); i++)
        rest.columns |= sward_table_member(&rows->table, members[i]);
    sward_serialize_table_part(serializer, rest);
    for (size_t row = first; serializer->reading && row < first + count; row++)
        serializer_require(serializer, rows->fall[row] >= 0);
}
