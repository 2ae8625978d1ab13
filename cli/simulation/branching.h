/* Applies --seed and --set to a world that came from a save, to give it another future. */
#ifndef SWARD_CLI_SIMULATION_BRANCHING_H
#define SWARD_CLI_SIMULATION_BRANCHING_H

#include "simulation/simulation.h"

/* Applies the overrides that the save was not already made with. `saved_hash` is the hash of the
 * save's scene, or 0 if it has none. If one of them cannot change a saved world, none is applied,
 * and the simulation's `branch_error` says why. */
ExitStatus branch_saved_world(Simulation *simulation, const char *path, uint64_t saved_hash);

#endif
