/* Parses the command line. One table in options.c defines every option's syntax, range and help. */
#ifndef SWARD_CLI_OPTIONS_OPTIONS_H
#define SWARD_CLI_OPTIONS_OPTIONS_H

#include "util/exit_status.h"
#include "util/string_list.h"

#include <sward/storage.h>

#include <stdbool.h>
#include <stdint.h>

/* A bit mask of OPTION_ flags. */
typedef uint64_t OptionSet;

#define OPTION_OUT ((OptionSet)1 << 0)
#define OPTION_EVERY ((OptionSet)1 << 1)
#define OPTION_FORMAT ((OptionSet)1 << 2)
#define OPTION_ONLY ((OptionSet)1 << 3)
#define OPTION_TRACE ((OptionSet)1 << 4)
#define OPTION_FRAMES ((OptionSet)1 << 5)
#define OPTION_SEED ((OptionSet)1 << 6)
#define OPTION_SET ((OptionSet)1 << 7)
#define OPTION_THREADS ((OptionSet)1 << 8)
#define OPTION_SIMD ((OptionSet)1 << 9)
#define OPTION_JSON ((OptionSet)1 << 10)
#define OPTION_QUIET ((OptionSet)1 << 11)
#define OPTION_HELP ((OptionSet)1 << 12)
#define OPTION_VERSION ((OptionSet)1 << 13)
#define OPTION_EVENTS ((OptionSet)1 << 14)
#define OPTION_UNTIL ((OptionSet)1 << 15)
#define OPTION_OUTPUT ((OptionSet)1 << 16)
#define OPTION_FRAME ((OptionSet)1 << 17)
#define OPTION_SHOW ((OptionSet)1 << 18)
#define OPTION_AREA ((OptionSet)1 << 19)
#define OPTION_SIZE ((OptionSet)1 << 20)
#define OPTION_LIST ((OptionSet)1 << 21)
#define OPTION_COUNT ((OptionSet)1 << 22)
#define OPTION_LOD ((OptionSet)1 << 23)
#define OPTION_DOUBLE_SIDED ((OptionSet)1 << 24)
#define OPTION_UP ((OptionSet)1 << 25)
#define OPTION_SCALE ((OptionSet)1 << 26)
#define OPTION_HEIGHT ((OptionSet)1 << 27)
#define OPTION_SAVE ((OptionSet)1 << 28)
#define OPTION_RESUME ((OptionSet)1 << 29)
#define OPTION_INPUTS ((OptionSet)1 << 30)
#define OPTION_ROLLBACK ((OptionSet)1 << 31)
#define OPTION_JOBS ((OptionSet)1 << 32)
#define OPTION_JUNIT ((OptionSet)1 << 33)
#define OPTION_AGAINST ((OptionSet)1 << 34)
#define OPTION_TOLERANCE ((OptionSet)1 << 35)
#define OPTION_SEEDS ((OptionSet)1 << 36)
#define OPTION_SWEEP ((OptionSet)1 << 37)
#define OPTION_SHARD ((OptionSet)1 << 38)
#define OPTION_TRACES ((OptionSet)1 << 39)
#define OPTION_SNAPSHOTS ((OptionSet)1 << 40)
#define OPTION_MAP_SIZE ((OptionSet)1 << 41)
#define OPTION_RUNS ((OptionSet)1 << 42)
#define OPTION_BRANCH ((OptionSet)1 << 43)
#define OPTION_TRIANGLES ((OptionSet)1 << 44)
#define OPTION_LODS ((OptionSet)1 << 45)
#define OPTION_BILLBOARD ((OptionSet)1 << 46)
#define OPTION_TEXTURES ((OptionSet)1 << 47)
#define OPTION_TEXTURE_SIZE ((OptionSet)1 << 48)
#define OPTION_POSED ((OptionSet)1 << 49)

#define COMMON_OPTIONS (OPTION_QUIET | OPTION_HELP | OPTION_VERSION)
#define SCENE_OPTIONS (OPTION_SEED | OPTION_SET | OPTION_THREADS | OPTION_SIMD | COMMON_OPTIONS)
#define REPLAY_OPTIONS (OPTION_RESUME | OPTION_INPUTS | OPTION_BRANCH)
#define RUN_OPTIONS (OPTION_FRAMES | OPTION_UNTIL | REPLAY_OPTIONS | SCENE_OPTIONS)

#define MAX_FRAMES 1000000000000
#define MAX_MAP_SIZE 2048

typedef struct Options {
    OptionSet given; /* the options that appear on the command line */
    StringList operands;
    StringList overrides; /* PATH=VALUE for each --set and --seed, in order */
    StringList sweeps;
    const char *out_dir, *only, *trace, *events, *output_file, *save, *resume, *inputs;
    const char *junit, *against, *seeds, *runs, *shard;
    int64_t every, frames, threads, size, count, lod, triangles, texture_size, jobs, map_size;
    int64_t format, simd, until, up; /* indexes into each option's list of choices */
    int64_t show;                    /* one bit for each choice */
    double area[4], scale, height, tolerance;
    const sward_storage *storage; /* holds `resume` and `inputs`; NULL is the disk */
} Options;

/* Returns true if any of the options in `mask` was given. */
static inline bool has_option(const Options *options, OptionSet mask) {
    return (options->given & mask) != 0;
}

/* Parses the NULL-terminated arguments that follow a command's name, and rejects options that
 * are not in `allowed`. Call free_options() even if this fails. */
ExitStatus parse_options(Options *options, const char *command, OptionSet allowed,
                         char **arguments);
void free_options(Options *options);
void print_options_help(OptionSet allowed);

#endif
