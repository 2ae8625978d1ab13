/* Parses the values of --seeds, --runs, --sweep and --shard into a batch plan. A manifest stores
 * them in the same syntax. */
#ifndef SWARD_CLI_BATCH_PLAN_PARSER_H
#define SWARD_CLI_BATCH_PLAN_PARSER_H

#include "batch/plan.h"

/* Initializes a plan from the command line, except for its manifest. Call plan_free() even if this
 * fails. */
ExitStatus plan_from_options(BatchPlan *plan, const Options *options);

/* Adds seeds and inclusive ranges of seeds, such as "1..100,250". */
ExitStatus parse_seeds(BatchPlan *plan, const char *text);

/* Adds one sweep, such as "wind.speed=2,5,[4,9]". */
ExitStatus parse_sweep(BatchPlan *plan, const char *text);

/* Adds a column of --runs as a manifest has it: its path, and a tab before each value. Columns must
 * come before sweeps. It prints nothing if it fails. */
ExitStatus parse_column(BatchPlan *plan, const char *text);

/* Sets the shard from "I/N". */
ExitStatus parse_shard(BatchPlan *plan, const char *text);

/* Fails if the batch has too many runs, counting all of its shards. */
ExitStatus check_run_limit(const BatchPlan *plan);

#endif
