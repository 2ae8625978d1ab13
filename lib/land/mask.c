/* Samples a mask: by the nearest cell if it holds codes, and bilinearly if it holds coverage. */
#include "land/mask.h"

#include "math/vec2.h"

/* Each rectangle of a mask's envelope covers up to this many pieces a side. */
#define BLOCK_PIECES 8

static bool has_codes(const Mask *mask) {
    return mask->desc->value_count > 0;
}

Mask sward_mask_place(const sward_mask_desc *desc, Rect world) {
    size_t columns = (size_t)desc->columns, rows = (desc->float_count + desc->byte_count) / columns;
    Rect centres = desc->min.x == SWARD_AUTO ? world : (Rect){desc->min, desc->max};
    sward_vec2 cell_size = {(centres.max.x - centres.min.x) / (double)(columns - 1),
                            (centres.max.z - centres.min.z) / (double)(rows - 1)};
    Rect edges = {vec2_mul_add(centres.min, cell_size, -0.5),
                  vec2_mul_add(centres.max, cell_size, 0.5)};
    return (Mask){desc, columns, rows, centres.min, cell_size, rect_intersection(edges, world)};
}

/* Returns the coverage at a cell's centre. Past the last column or row, the last one repeats. */
static double cell_coverage(const Mask *mask, size_t column, size_t row) {
    const sward_mask_desc *desc = mask->desc;
    size_t index =
        min_size(row, mask->rows - 1) * mask->columns + min_size(column, mask->columns - 1);
    bool has_floats = desc->float_count > 0;
    float cell = has_floats ? desc->floats[index] : (float)desc->bytes[index];
    if (!has_codes(mask))
        return has_floats ? cell : cell / 255;
    for (size_t i = 0; i < desc->value_count; i++)
        if (cell == desc->values[i])
            return 1;
    return 0;
}

double sward_mask_coverage(const Mask *mask, sward_vec2 point) {
    if (!rect_contains(mask->bounds, point))
        return 0;
    double u = maxd((point.x - mask->origin.x) / mask->cell_size.x, 0),
           v = maxd((point.z - mask->origin.z) / mask->cell_size.z, 0);
    if (has_codes(mask))
        return cell_coverage(mask, (size_t)(u + 0.5), (size_t)(v + 0.5));
    size_t column = (size_t)u, row = (size_t)v;
    u -= (double)column;
    v -= (double)row;
    return lerp(
        lerp(cell_coverage(mask, column, row), cell_coverage(mask, column + 1, row), u),
        lerp(cell_coverage(mask, column, row + 1), cell_coverage(mask, column + 1, row + 1), u), v);
}

bool sward_mask_may_overlap(const Mask *mask, Rect rect, size_t max_cells) {
    rect = rect_intersection(rect, mask->bounds);
    if (rect.min.x > rect.max.x || rect.min.z > rect.max.z)
        return false;
    size_t west = (size_t)maxd((rect.min.x - mask->origin.x) / mask->cell_size.x, 0),
           east = (size_t)((rect.max.x - mask->origin.x) / mask->cell_size.x + 1),
           north = (size_t)maxd((rect.min.z - mask->origin.z) / mask->cell_size.z, 0),
           south = (size_t)((rect.max.z - mask->origin.z) / mask->cell_size.z + 1);
    if ((east + 1 - west) * (south + 1 - north) > max_cells)
        return true;
    for (size_t row = north; row <= south; row++)
        for (size_t column = west; column <= east; column++)
            if (cell_coverage(mask, column, row) > 0)
                return true;
    return false;
}

/* A piece is a rectangle within which the coverage is smooth. With codes it is a cell, and without
 * it lies between the centres of four cells, of which (column, row) is the south-east one. */
static Rect piece_rect(const Mask *mask, size_t column, size_t row) {
    double shift = has_codes(mask) ? 0.5 : 1, u = (double)column - shift, v = (double)row - shift;
    sward_vec2 origin = mask->origin, size = mask->cell_size;
    return rect_intersection((Rect){{origin.x + u * size.x, origin.z + v * size.z},
                                    {origin.x + (u + 1) * size.x, origin.z + (v + 1) * size.z}},
                             mask->bounds);
}

static double piece_max_coverage(const Mask *mask, size_t column, size_t row) {
    if (has_codes(mask))
        return cell_coverage(mask, column, row);
    size_t west = column - (column > 0), north = row - (row > 0);
    return maxd(maxd(cell_coverage(mask, west, north), cell_coverage(mask, column, north)),
                maxd(cell_coverage(mask, west, row), cell_coverage(mask, column, row)));
}

/* Adds the bounds of a block's covered pieces, if it has any. Returns false if out of memory. */
static bool add_block(const Mask *mask, Memory *memory, Envelope *envelope, size_t first_column,
                      size_t first_row) {
    Rect bounds = EMPTY_RECT;
    double block_max = 0;
    for (size_t row = first_row; row < first_row + BLOCK_PIECES; row++)
        for (size_t column = first_column; column < first_column + BLOCK_PIECES; column++) {
            double piece_max = piece_max_coverage(mask, column, row);
            Rect piece = piece_max > 0 ? piece_rect(mask, column, row) : EMPTY_RECT;
            if (rect_area(piece) == 0)
                continue;
            /* The mean of a bilinear function over a rectangle is its value at the centre. */
            sward_vec2 centre = rect_point(piece, (sward_vec2){0.5, 0.5});
            envelope->covered_area +=
                rect_area(piece) * (has_codes(mask) ? 1 : sward_mask_coverage(mask, centre));
            bounds = rect_union(bounds, piece);
            block_max = maxd(block_max, piece_max);
        }
    return block_max == 0 || envelope_add(envelope, memory, bounds, block_max);
}

bool sward_mask_build_envelope(const Mask *mask, Memory *memory, Envelope *envelope) {
    for (size_t row = 0; row <= mask->rows; row += BLOCK_PIECES)
        for (size_t column = 0; column <= mask->columns; column += BLOCK_PIECES)
            if (!add_block(mask, memory, envelope, column, row))
                return false;
    return true;
}
