/* Neighbouring rows are neighbouring plants, which sway almost alike. So each plant's bend and
 * velocity are stored as their differences from those of the row before. */
#include "plants/tiles/sway_serialize.h"

#include "math/elementary.h"
#include "state/delta_coder.h"

#define MAX_VELOCITY 1e12

/* A bend that is steeper than this, as z over x, says little about z. */
#define MAX_SLOPE 1000

/* A pair of columns, and the values of the row before. */
typedef struct VectorSeries {
    float *x, *z;
    double limit;
    float last_x, last_z;
    DeltaCoder x_coder, z_coder;
} VectorSeries;

/* Plants swing mostly along the line of their bend, so a change of x tells the change of z. */
static void serialize_vector(Serializer *serializer, VectorSeries *series, size_t row,
                             double slope) {
    float *x = &series->x[row], *z = &series->z[row];
    sward_serialize_float_delta(serializer, &series->x_coder, x, series->last_x, series->limit);
    float likely_z = to_float(series->last_z + slope * ((double)*x - series->last_x));
    sward_serialize_float_delta(serializer, &series->z_coder, z, likely_z, series->limit);
    series->last_x = *x;
    series->last_z = *z;
}

static void serialize_motion(Serializer *serializer, PlantColumns *rows, size_t first,
                             size_t count) {
    VectorSeries bends = {rows->bend_x, rows->bend_z, .limit = 1},
                 velocities = {rows->velocity_x, rows->velocity_z, .limit = MAX_VELOCITY};
    for (size_t row = first; row < first + count && serializer_ok(serializer); row++) {
        double x = bends.last_x, z = bends.last_z;
        double slope = absd(z) < MAX_SLOPE * absd(x) ? z / x : 0;
        serialize_vector(serializer, &bends, row, slope);
        serialize_vector(serializer, &velocities, row, slope);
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
