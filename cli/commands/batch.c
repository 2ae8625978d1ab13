/* `sward batch` runs a scene for every combination of seeds, swept values and rows of --runs. */
#include "batch/manifest.h"
#include "batch/plan_parser.h"
#include "batch/scheduler.h"
#include "commands/command.h"
#include "console/messages.h"

#include <string.h>

static ExitStatus run_batch(const Options *given) {
    if (!given->out_dir)
        return FAIL(EXIT_BAD_INPUT, "batch needs a folder for its results: --out DIR");
    if (strcmp(given->operands.items[0], "-") == 0)
        return FAIL(EXIT_BAD_INPUT, "a batch reads its scene for every run; give it as a file");
    if ((given->resume && strcmp(given->resume, "-") == 0) ||
        (given->inputs && strcmp(given->inputs, "-") == 0))
        return FAIL(EXIT_BAD_INPUT,
                    "a batch reads its save and log for every run; give them as files");
    if (has_option(given, OPTION_SEED) && given->seeds)
        return FAIL(EXIT_BAD_INPUT, "--seed and --seeds both give the seed; keep one");

    /* Any snapshot option implies --snapshots, which by default keeps the first and last frame. */
    Options options = *given;
    options.given |=
        has_option(given, OPTION_EVERY | OPTION_FORMAT | OPTION_ONLY) ? OPTION_SNAPSHOTS : 0;
    options.given |= has_option(given, REPLAY_OPTIONS) ? OPTION_BRANCH : 0;
    options.every = has_option(given, OPTION_EVERY) ? options.every : MAX_FRAMES;

    BatchPlan plan;
    ExitStatus outcome = plan_from_options(&plan, &options);
    if (outcome == EXIT_OK)
        outcome = plan_build_manifest(&plan, &options);
    if (outcome == EXIT_OK)
        outcome = run_plan(&plan, &options);
    plan_free(&plan);
    return outcome;
}

const Command batch_command = {
    "batch",
    "SCENE",
    "run a scene over seeds, sweeps and rows of a table",
    "Runs a scene for every combination of seeds and swept values, in parallel. It\n"
    "writes results.csv, results.jsonl and maps into --out DIR. The maps show the\n"
    "chance to burn or break, and when the fire arrives. If it is interrupted, run\n"
    "the same command again to do only the missing runs.\n"
    "\n"
    "Each row of --runs is combined with every seed and swept value, and an empty\n"
    "cell changes nothing. With --resume, each run is another future of the save: it\n"
    "may change the seed and the wind, and add entries such as fires and rain.",
    OPTION_OUT | OPTION_SEEDS | OPTION_SWEEP | OPTION_RUNS | OPTION_SHARD | OPTION_JOBS |
        OPTION_MAP_SIZE | OPTION_TRACES | OPTION_SNAPSHOTS | OPTION_EVERY | OPTION_FORMAT |
        OPTION_ONLY | OPTION_JSON | RUN_OPTIONS,
    run_batch,
};
