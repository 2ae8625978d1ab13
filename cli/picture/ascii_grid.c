#include "picture/ascii_grid.h"

#include "console/messages.h"

#include <math.h>

#define NO_DATA "-9999"

static void write_key(sward_writer *writer, const char *key, double value) {
    sward_write_text(writer, key);
    sward_write_text(writer, " ");
    sward_write_text(writer, sward_text_of(value).text);
    sward_write_text(writer, "\n");
}

/* A georeference may stretch one axis. The cells then need `dx` and `dy`, which GDAL reads. */
static void write_header(sward_writer *writer, const Grid *grid, MapBounds bounds) {
    double width = (bounds.east - bounds.west) / (double)grid->columns,
           height = (bounds.north - bounds.south) / (double)grid->rows;
    write_key(writer, "ncols", (double)grid->columns);
    write_key(writer, "nrows", (double)grid->rows);
    write_key(writer, "xllcorner", bounds.west);
    write_key(writer, "yllcorner", bounds.south);
    bool is_square = fabs(width - height) < 1e-7 * width;
    write_key(writer, is_square ? "cellsize" : "dx", width);
    if (!is_square)
        write_key(writer, "dy", height);
    sward_write_text(writer, "NODATA_value " NO_DATA "\n");
}

ExitStatus write_ascii_grid(const char *path, const Grid *grid, MapBounds bounds,
                            const float *values) {
    if (!is_on_map(bounds))
        bounds = (MapBounds){grid->min.x, -grid_max(grid).z, grid_max(grid).x, -grid->min.z};
    sward_error error;
    sward_writer *writer;
    TRY(check_status(sward_writer_open(path, NULL, &writer, &error), &error));
    write_header(writer, grid, bounds);
    for (size_t cell = 0; cell < grid_cell_count(grid); cell++) {
        sward_write_text(writer,
                         isnan(values[cell]) ? NO_DATA : sward_text_of_float(values[cell]).text);
        sward_write_text(writer, (cell + 1) % grid->columns == 0 ? "\n" : " ");
    }
    return check_status(sward_writer_finish(writer, &error), &error);
}
