/* Cards: strips of quads whose texture shows a leaf or a petal.
 *
 * A picture has the leaf's base at the bottom (v = 0). The leaves of trees, bamboo and grass have a
 * second picture to its right, of a spray of several leaves. It is shown where one enlarged leaf
 * stands for many. */
#ifndef SWARD_MESH_CARD_H
#define SWARD_MESH_CARD_H

#include "mesh/blade_outline.h"
#include "mesh/texture.h"

/* The transparent margin on each side of a leaf's picture, as a fraction of the leaf's size. */
#define CARD_MARGIN 0.04

/* A stalk takes its colour from this far along the leaf's midrib. */
#define STALK_T 0.15

/* Returns the span of a leaf's picture along the midrib, in lengths of the leaf. Lobes may reach
 * back beyond the base. */
static inline sward_range card_span(const BladeOutline *outline) {
    double lowest = 0;
    for (const Rib *rib = outline->ribs; rib->lod_mask; rib++)
        lowest = mind(lowest, rib->edge_t);
    return (sward_range){lowest - CARD_MARGIN / 2, 1 + CARD_MARGIN / 2};
}

static inline bool has_spray(const sward_mesh_desc *desc, PartKind kind) {
    return kind == PART_LEAF && desc->type != SWARD_MESH_FLOWER && desc->type != SWARD_MESH_VINE;
}

/* Returns a blade's width over its length, within the limits that its painting can follow. */
static inline double card_aspect(const sward_mesh_desc *desc, PartKind kind) {
    return clamp(kind == PART_PETAL ? desc->petal_width / desc->petal_length
                                    : desc->leaf_width / desc->leaf_length,
                 0.12, 1.2);
}

/* Paints one leaf or petal on a transparent canvas. */
void sward_paint_blade(Canvas canvas, const sward_mesh_desc *desc, PartKind kind);

/* Paints the right half of the canvas with a spray of copies of the leaf in its left half. Returns
 * false if out of memory. */
bool sward_paint_spray(Canvas canvas, const sward_mesh_desc *desc, Memory *memory);

/* Returns the length times the width of a leaf that is as opaque as a spray of one square metre. */
double sward_spray_density(const sward_mesh_desc *desc);

#endif
