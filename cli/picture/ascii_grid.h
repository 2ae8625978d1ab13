/* Writes rasters as ESRI ASCII grids (.asc), which every GIS reads. */
#ifndef SWARD_CLI_PICTURE_ASCII_GRID_H
#define SWARD_CLI_PICTURE_ASCII_GRID_H

#include "picture/world_file.h"
#include "util/grid.h"

/* `values` has one for each cell of the grid, and NaN means no data. If `bounds` is not on a map,
 * the file's coordinates are x and -z, so that north is still up. */
ExitStatus write_ascii_grid(const char *path, const Grid *grid, MapBounds bounds,
                            const float *values);

#endif
