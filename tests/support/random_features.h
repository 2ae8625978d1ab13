/* The land and the things of a random world that uses every feature. Random calls alone seldom
 * bring them all together, so these are put close to each other, and act within a few frames. */
#ifndef SWARD_TESTS_SUPPORT_RANDOM_FEATURES_H
#define SWARD_TESTS_SUPPORT_RANDOM_FEATURES_H

#include "support/random_fields.h"

#define HEIGHTMAP_SIDE 21

/* What a world's description points to. */
typedef struct RandomLand {
    float heights[HEIGHTMAP_SIDE][HEIGHTMAP_SIDE];
    sward_terrain_desc terrain;
    sward_river_desc river;
    sward_lake_desc lake;
} RandomLand;

/* Gives a description a heightmap with a lake, a river, and all that version 2 switches on. */
void gen_full_land(GenState *gen, RandomLand *land, sward_world_desc *desc);

/* Adds tiled and untiled fuel round a fire at `centre`, with solids, shots and rain. */
void add_every_feature(GenState *gen, sward_world *world, sward_vec3 centre, sward_vec2 lake);

#endif
