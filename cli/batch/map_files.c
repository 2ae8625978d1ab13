#include "batch/map_files.h"

#include "console/messages.h"
#include "picture/ascii_grid.h"
#include "picture/picture.h"
#include "platform/filesystem.h"
#include "util/memory.h"
#include "util/string_utils.h"

#include <math.h>
#include <stdlib.h>

#define PICTURE_SIZE 512 /* pixels; smaller maps are enlarged by an integer factor */
#define MIN_WIDTH 380    /* pixels that the legend needs */

/* The rasters of an .npz file. Those that need arrivals come last. */
typedef enum Layer {
    LAYER_BURN,
    LAYER_BREAK,
    LAYER_PLANTS,
    LAYER_ARRIVAL,
    LAYER_REACHED,
    LAYER_COUNT
} Layer;

static const char *const layer_names[] = {"burn", "break", "plants", "arrival", "reached"};

typedef struct Maps {
    const Accumulator *accumulator;
    const char *stem;
    size_t cell_count;
    float *layers[LAYER_COUNT];
} Maps;

static float ratio(uint64_t sum, uint64_t count) {
    return count > 0 ? (float)((double)sum / (double)count) : NAN;
}

static void compute_layers(Maps *maps) {
    uint64_t runs = maps->accumulator->run_count;
    for (size_t cell = 0; cell < maps->cell_count; cell++) {
        const uint64_t *counters = maps->accumulator->counters + cell * COUNTERS_PER_CELL;
        uint64_t plants = counters[COUNTER_PLANTS], reached = counters[COUNTER_REACHED];
        maps->layers[LAYER_BURN][cell] = ratio(counters[COUNTER_IGNITED], plants);
        maps->layers[LAYER_BREAK][cell] = ratio(counters[COUNTER_BROKEN], plants);
        maps->layers[LAYER_PLANTS][cell] = ratio(plants, runs);
        maps->layers[LAYER_ARRIVAL][cell] =
            ratio(counters[COUNTER_ARRIVAL], reached * ARRIVAL_TICKS_PER_SECOND);
        maps->layers[LAYER_REACHED][cell] = ratio(reached, runs);
    }
}

/* How a picture shows a layer: `colour_of` runs over the values from `low` to `high`. */
typedef struct Ramp {
    Label label;
    double low, high;
    Colour (*colour_of)(double share);
} Ramp;

/* Fits the ramp to the values, since the chances from scattered ignitions are all small. */
static Ramp fit_ramp(const Maps *maps, Layer layer) {
    float low = NAN, high = 0;
    for (size_t cell = 0; cell < maps->cell_count; cell++) {
        low = fminf(low, maps->layers[layer][cell]);
        high = fmaxf(high, maps->layers[layer][cell]);
    }
    if (layer == LAYER_ARRIVAL) {
        TimeScale scale = time_scale_between(fminf(low, high), high);
        return (Ramp){time_scale_label(scale), scale.start,
                      scale.start + scale.band_count * scale.interval, arrival_colour};
    }
    /* As a float, a round chance such as 0.05 may be a little more than that. */
    Ramp ramp = {.high = high > 0 ? round_number_above(high * (1 - 1e-6)) : 1,
                 .colour_of = chance_colour};
    snprintf(ramp.label.text, sizeof ramp.label.text, "chance to %s 0-%g", layer_names[layer],
             ramp.high);
    return ramp;
}

/* A cell without a value has the colour of no chance if it has plants, and is otherwise black. */
static Colour cell_colour(const Maps *maps, Layer layer, const Ramp *ramp, int cell) {
    float value = maps->layers[layer][cell];
    if (!isnan(value))
        return ramp->colour_of(fmin(fmax((value - ramp->low) / (ramp->high - ramp->low), 0), 1));
    return maps->layers[LAYER_PLANTS][cell] > 0 ? chance_colour(0) : (Colour){12, 12, 14};
}

static ExitStatus draw_layer(const Maps *maps, Layer layer, const char *path) {
    const Accumulator *accumulator = maps->accumulator;
    int columns = (int)accumulator->grid.columns, rows = (int)accumulator->grid.rows,
        longer_side = columns > rows ? columns : rows;
    int zoom = longer_side < PICTURE_SIZE ? PICTURE_SIZE / longer_side : 1,
        width = columns * zoom > MIN_WIDTH ? columns * zoom : MIN_WIDTH;
    double scale = zoom / accumulator->grid.cell_size;
    Ramp ramp = fit_ramp(maps, layer);
    Canvas canvas = canvas_create(
        width, paint_ramp_legend(NULL, width, rows * zoom, scale, ramp.label.text, ramp.colour_of));
    for (int cell = 0; cell < columns * rows; cell++) {
        int left = cell % columns * zoom, top = cell / columns * zoom;
        canvas_fill(&canvas, (PixelRect){left, top, left + zoom, top + zoom},
                    cell_colour(maps, layer, &ramp, cell), 1);
    }
    paint_ramp_legend(&canvas, width, rows * zoom, scale, ramp.label.text, ramp.colour_of);
    ExitStatus outcome = canvas_save_png(&canvas, path);
    if (outcome == EXIT_OK && is_on_map(accumulator->map_bounds))
        outcome = write_world_file(path, accumulator->map_bounds, columns * zoom, rows * zoom);
    canvas_free(&canvas);
    return outcome;
}

static ExitStatus write_layer(const Maps *maps, Layer layer) {
    char *path = xasprintf("%s_%s.asc", maps->stem, layer_names[layer]);
    ExitStatus outcome = write_ascii_grid(path, &maps->accumulator->grid,
                                          maps->accumulator->map_bounds, maps->layers[layer]);
    replace_string(&path, xasprintf("%s_%s.png", maps->stem, layer_names[layer]));
    if (outcome == EXIT_OK && can_save_png)
        outcome = draw_layer(maps, layer, path);
    free(path);
    return outcome;
}

static ExitStatus write_arrays(const Maps *maps) {
    const Accumulator *accumulator = maps->accumulator;
    const Grid *grid = &accumulator->grid;
    const double extent[] = {grid->min.x, grid->min.z, grid_max(grid).x, grid_max(grid).z};
    uint32_t runs = (uint32_t)accumulator->run_count;
    sward_array arrays[LAYER_COUNT + 3];
    size_t count = 0;
    for (; count < (accumulator->lacks_arrivals ? LAYER_ARRIVAL : LAYER_COUNT); count++)
        arrays[count] = (sward_array){layer_names[count], SWARD_FLOAT32, maps->layers[count],
                                      (size_t)grid->rows, (size_t)grid->columns};
    arrays[count++] = (sward_array){"extent", SWARD_FLOAT64, extent, 4, 0};
    arrays[count++] = (sward_array){"runs", SWARD_UINT32, &runs, 1, 0};
    if (is_on_map(accumulator->map_bounds))
        arrays[count++] =
            (sward_array){"georeference", SWARD_FLOAT64, &accumulator->map_bounds, 4, 0};
    sward_error error;
    char *path = xasprintf("%s.npz", maps->stem);
    sward_status status = sward_arrays_write(path, arrays, count, &error);
    free(path);
    return check_status(status, &error);
}

/* The .npz comes last, so that its presence marks the set as complete. */
static ExitStatus write_layers(const Maps *maps) {
    TRY(write_layer(maps, LAYER_BREAK));
    if (!maps->accumulator->lacks_arrivals)
        TRY(write_layer(maps, LAYER_ARRIVAL));
    TRY(write_layer(maps, LAYER_BURN));
    return write_arrays(maps);
}

ExitStatus write_map_files(const Accumulator *accumulator, const char *stem) {
    Maps maps = {accumulator, stem, .cell_count = grid_cell_count(&accumulator->grid)};
    float *values = xcalloc(LAYER_COUNT * maps.cell_count, sizeof *values);
    for (size_t layer = 0; layer < LAYER_COUNT; layer++)
        maps.layers[layer] = values + layer * maps.cell_count;
    compute_layers(&maps);
    ExitStatus outcome = write_layers(&maps);
    free(values);
    return outcome;
}

/* Release 1.0 wrote the .npz, but no .asc. */
bool has_map_files(const char *stem) {
    char *arrays = xasprintf("%s.npz", stem), *grid = xasprintf("%s_burn.asc", stem);
    bool has_both = file_exists(arrays) && file_exists(grid);
    free(arrays);
    free(grid);
    return has_both;
}
