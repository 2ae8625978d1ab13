#include "mesh/blade_outline.h"

#define PETAL_OUTLINE (SWARD_LEAF_FROND + 1)

/* clang-format off */
static const BladeOutline outlines[] = {
    [SWARD_LEAF_OVAL] = {LOD0 | LOD1, 0.7, {
        {0, 0, 0, ALL_LODS}, {0.09, 0.07, 0.48, LOD0}, {0.25, 0.22, 0.9, LOD0 | LOD1},
        {0.42, 0.42, 1, LOD0 | LOD2}, {0.6, 0.64, 0.82, LOD0 | LOD1}, {0.82, 0.85, 0.38, LOD0},
        {1, 1, 0, ALL_LODS}}},
    [SWARD_LEAF_LANCE] = {LOD0, 0.7, {
        {0, 0, 0, ALL_LODS}, {0.12, 0.12, 0.66, LOD0}, {0.25, 0.25, 1, LOD1},
        {0.32, 0.32, 1, LOD0 | LOD2}, {0.56, 0.56, 0.84, LOD0}, {0.65, 0.65, 0.72, LOD1},
        {0.8, 0.8, 0.44, LOD0}, {1, 1, 0, ALL_LODS}}},
    [SWARD_LEAF_HEART] = {LOD0 | LOD1, 0.75, {
        {0, 0, 0, ALL_LODS}, {0.04, -0.13, 0.3, LOD0}, {0.09, -0.12, 0.68, LOD0 | LOD1},
        {0.16, 0.03, 0.95, LOD0}, {0.28, 0.24, 1, ALL_LODS}, {0.48, 0.5, 0.76, LOD0},
        {0.68, 0.72, 0.4, LOD0 | LOD1}, {0.85, 0.87, 0.13, LOD0}, {1, 1, 0, ALL_LODS}}},
    [SWARD_LEAF_LOBED] = {LOD0 | LOD1, 0.75, {
        {0, 0, 0, ALL_LODS}, {0.06, -0.1, 0.36, LOD0}, {0.1, -0.03, 0.82, LOD0 | LOD1},
        {0.18, 0.2, 0.62, LOD0}, {0.28, 0.52, 1, ALL_LODS}, {0.5, 0.56, 0.36, LOD0 | LOD1},
        {0.72, 0.76, 0.28, LOD0}, {1, 1, 0, ALL_LODS}}},
    [SWARD_LEAF_BLADE] = {LOD0, 0.3, {
        {0, 0, 0.6, ALL_LODS}, {0.25, 0.25, 0.95, LOD0}, {0.45, 0.45, 1, LOD0 | LOD1},
        {0.62, 0.62, 0.86, LOD0 | LOD2}, {0.77, 0.77, 0.64, LOD0 | LOD1},
        {0.9, 0.9, 0.34, LOD0}, {1, 1, 0, ALL_LODS}}},
    [SWARD_LEAF_FROND] = {LOD0 | LOD1, 0.5, {
        {0, 0, 0, ALL_LODS}, {0.06, 0.24, 0.85, LOD0}, {0.16, 0.22, 0.25, LOD0},
        {0.2, 0.42, 1, ALL_LODS}, {0.33, 0.39, 0.25, LOD0 | LOD1}, {0.38, 0.59, 0.9, LOD0},
        {0.5, 0.56, 0.22, LOD0}, {0.54, 0.75, 0.7, LOD0 | LOD1},
        {0.67, 0.72, 0.18, LOD0 | LOD1}, {0.72, 0.88, 0.42, LOD0}, {0.83, 0.86, 0.1, LOD0},
        {1, 1, 0, ALL_LODS}}},
    [PETAL_OUTLINE] = {LOD0 | LOD1, 0.55, {
        {0, 0, 0.28, LOD0 | LOD1}, {0, 0, 0, LOD2}, {0.22, 0.22, 0.62, LOD0},
        {0.46, 0.46, 0.93, LOD0 | LOD1}, {0.68, 0.68, 1, LOD0 | LOD2},
        {0.84, 0.86, 0.8, LOD0 | LOD1}, {0.94, 0.965, 0.42, LOD0}, {1, 1, 0, ALL_LODS}}},
};
/* clang-format on */

const BladeOutline *sward_blade_outline(const sward_mesh_desc *desc, PartKind kind) {
    return &outlines[kind == PART_PETAL ? PETAL_OUTLINE : desc->leaf_shape];
}
