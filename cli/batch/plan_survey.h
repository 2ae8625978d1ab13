/* Loads the scene at every point of a plan, to check the points and to learn what the batch's
 * results depend on. */
#ifndef SWARD_CLI_BATCH_PLAN_SURVEY_H
#define SWARD_CLI_BATCH_PLAN_SURVEY_H

#include "batch/plan.h"
#include "simulation/simulation.h"

#define MAX_MODELS 32

typedef struct Survey {
    uint64_t hash;                  /* of the scenes at all the points */
    uint32_t revisions[MAX_MODELS]; /* of each model that some point depends on */
} Survey;

/* Fills in `survey`, and reads any save and log into the plan. An invalid point is tolerated, and
 * its runs fail later. It is an error if every point is invalid, or with --runs every point of one
 * row. */
ExitStatus plan_survey(BatchPlan *plan, const Options *options, Survey *survey);

/* Opens a run whose options hold the overrides of `point`, as simulation_open() does. It also fails
 * if an override cannot be applied to the saved world. */
ExitStatus plan_open_run(const BatchPlan *plan, const Options *given, uint64_t point,
                         Simulation *simulation);

#endif
