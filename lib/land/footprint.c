#include "land/footprint.h"

void sward_footprint_take(Footprint *footprint, const BoxTree *tree) {
    Box all = NO_BOX;
    for (size_t i = 0; i < tree->boxes.count; i++)
        all = box_joined(all, tree->boxes.items[i]);
    *footprint = (Footprint){.x = 0};
    if (tree->boxes.count == 0)
        return;

    /* With a clear square all round. */
    const float margin = 0.01f;
    float width = all.max[AXIS_X] - all.min[AXIS_X], depth = all.max[AXIS_Z] - all.min[AXIS_Z];
    footprint->x = all.min[AXIS_X] - margin * width;
    footprint->z = all.min[AXIS_Z] - margin * depth;
    footprint->per_x = FOOTPRINT_SIDE / ((1 + 2 * margin) * width);
    footprint->per_z = FOOTPRINT_SIDE / ((1 + 2 * margin) * depth);

    for (const Box *box = tree->boxes.items; box < tree->boxes.items + tree->boxes.count; box++) {
        size_t west = footprint_line(box->min[AXIS_X], footprint->x, footprint->per_x),
               east = footprint_line(box->max[AXIS_X], footprint->x, footprint->per_x);
        size_t south = footprint_line(box->max[AXIS_Z], footprint->z, footprint->per_z);
        for (size_t row = footprint_line(box->min[AXIS_Z], footprint->z, footprint->per_z);
             row <= south; row++)
            for (size_t column = west; column <= east; column++)
                footprint->rows[row][column / 32] |= 1u << column % 32;
    }
}
