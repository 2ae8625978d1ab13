/* Random descriptions, shaped so that most are valid and act within a short run. */
#ifndef SWARD_TESTS_SUPPORT_RANDOM_DESCS_H
#define SWARD_TESTS_SUPPORT_RANDOM_DESCS_H

#include "support/random_fields.h"
#include "world/acts.h"

/* Makes a cloud of points about a centre that is not the origin. A mesh joins them at random, so
 * its triangles cross, repeat and are sometimes degenerate. */
void gen_geometry_desc(GenState *gen, sward_geometry_desc *desc);

void gen_act_call(GenState *gen, const sward_world *world, ActCall *call);
void gen_plants_desc(GenState *gen, sward_plants_desc *desc);

/* In a world with tiles, mostly turns generated plants into about as many tiled ones. */
void gen_tiling(GenState *gen, sward_plants_desc *desc);

const FieldTable *gen_field_table(GenState *gen);
void gen_desc(GenState *gen, const sward_world *world, const FieldTable *table, void *desc);

/* Returns a call of any kind, which may not be valid. `desc` has MAX_DESC_SIZE bytes for its
 * description. */
Call gen_call(GenState *gen, const sward_world *world, bool add_only, void *desc);

#endif
