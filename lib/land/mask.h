/* A mask laid over the ground. Its coverage is a pure function of position. */
#ifndef SWARD_LAND_MASK_H
#define SWARD_LAND_MASK_H

#include "land/envelope.h"
#include "state/fields.h"

#include <sward/areas.h>

#define MAX_MASK_CELLS ((size_t)8193 * 8193)
#define MAX_MASK_VALUES 256

extern const FieldTable sward_mask_fields;

typedef struct Mask {
    const sward_mask_desc *desc; /* borrowed */
    size_t columns, rows;
    sward_vec2 origin;    /* the centre of the north-west cell */
    sward_vec2 cell_size; /* metres */
    Rect bounds;          /* of the part that is inside the world; inverted if there is none */
} Mask;

/* Lays a valid description over a world with these bounds. */
Mask sward_mask_place(const sward_mask_desc *desc, Rect world);

/* Returns how much of the ground the mask covers at a point, from 0 to 1. */
double sward_mask_coverage(const Mask *mask, sward_vec2 point);

/* Returns false only if the mask covers nothing in a rectangle. It gives up, and returns true, if
 * it would have to read more than `max_cells` cells. */
bool sward_mask_may_overlap(const Mask *mask, Rect rect, size_t max_cells);

/* Fills in an empty envelope. Returns false if out of memory. */
bool sward_mask_build_envelope(const Mask *mask, Memory *memory, Envelope *envelope);

#endif
