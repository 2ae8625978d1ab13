/* The five kinds of plant. */
#ifndef SWARD_MESH_GENERATORS_H
#define SWARD_MESH_GENERATORS_H

#include "mesh/skeleton.h"

/* At least as many as will grow. */
typedef struct Census {
    double tubes, blades;
    const char *key; /* that multiplies them most */
} Census;

typedef struct Generator {
    Census (*count)(const sward_mesh_desc *desc);
    void (*grow)(Skeleton *skeleton, Dice dice);
} Generator;

extern const Generator sward_flower, sward_vine, sward_bamboo, sward_grass, sward_tree;

static inline const Generator *generator_of(sward_mesh_type type) {
    const Generator *all[] = {&sward_flower, &sward_vine, &sward_bamboo, &sward_grass, &sward_tree};
    return all[type];
}

#endif
