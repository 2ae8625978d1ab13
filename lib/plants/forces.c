#include "plants/forces.h"

#define WEIGHTS .min = 0.001, .max = 1000

#define DESC sward_force_weights_desc
static const Field weight_fields[] = {
    {FIELD(wind, REAL), .initial = {1}, WEIGHTS, .help = "The weight of the wind's lean."},
    {FIELD(bending, REAL), .initial = {4}, WEIGHTS, .or_zero = true, .help = "Of a bender's."},
    {FIELD(shock, REAL), .initial = {8}, WEIGHTS, .or_zero = true, .help = "Of an explosion's."},
};
const FieldTable sward_force_weights_fields = {FIELD_TABLE("force_weights", weight_fields)};
#undef DESC

void sward_force_weights_init(sward_force_weights_desc *desc, size_t struct_size) {
    sward_desc_init(&sward_force_weights_fields, desc, struct_size);
}

static void weigh(Forces *forces, sward_force_weights_desc weights) {
    forces->weights = weights;
    forces->bending_weight = (float)(weights.bending / weights.wind);
    forces->shock_weight = (float)(weights.shock / weights.wind);
}

void sward_forces_open(Forces *forces, uint64_t seed) {
    *forces = (Forces){.benders.roster = sward_roster(&sward_bender_fields, seed),
                       .explosions.roster = sward_roster(&sward_explosion_fields, seed)};
    weigh(forces, sward_force_weights_defaults());
}

void sward_forces_release(Forces *forces, Memory *memory) {
    sward_benders_release(&forces->benders, memory);
    sward_explosions_release(&forces->explosions, memory);
}

sward_status sward_forces_weigh(Forces *forces, const sward_force_weights_desc *given,
                                sward_error *error) {
    sward_force_weights_desc weights;
    TRY(sward_desc_take(&sward_force_weights_fields, given, &weights, error));
    weigh(forces, weights);
    return SWARD_OK;
}
