/* The flags of all commands, in one table. */
#ifndef SWARD_CLI_OPTIONS_H
#define SWARD_CLI_OPTIONS_H

#include "list.h"
#include "messages.h"

typedef enum OptionSet {
    OPTION_OUT = 1 << 0,
    OPTION_EVERY = 1 << 1,
    OPTION_FORMAT = 1 << 2,
    OPTION_ONLY = 1 << 3,
    OPTION_TRACE = 1 << 4,
    OPTION_FRAMES = 1 << 5,
    OPTION_SEED = 1 << 6,
    OPTION_SET = 1 << 7,
    OPTION_THREADS = 1 << 8,
    OPTION_SIMD = 1 << 9,
    OPTION_JSON = 1 << 10,
    OPTION_QUIET = 1 << 11,
    OPTION_HELP = 1 << 12,
    OPTION_VERSION = 1 << 13,
    OPTION_EVENTS = 1 << 14,
    OPTION_UNTIL = 1 << 15,
    OPTION_OUTPUT = 1 << 16,
    OPTION_FRAME = 1 << 17,
    OPTION_SHOW = 1 << 18,
    OPTION_AREA = 1 << 19,
    OPTION_SIZE = 1 << 20,

    OPTIONS_OF_ALL = OPTION_QUIET | OPTION_HELP | OPTION_VERSION,
    OPTIONS_OF_A_SCENE = OPTION_SEED | OPTION_SET | OPTION_THREADS | OPTION_SIMD | OPTIONS_OF_ALL,
    OPTIONS_OF_A_RUN = OPTION_FRAMES | OPTION_UNTIL | OPTIONS_OF_A_SCENE
} OptionSet;

typedef struct Options {
    unsigned given; /* an OptionSet */
    List operands;
    List overrides; /* --set and --seed, in order */
    const char *out, *only, *trace, *events, *output;
    int64_t every, frames, threads, size;
    int64_t format, simd, until; /* indexes of their words */
    int64_t show;                /* a bit for each word */
    double area[4];
} Options;

static inline bool has(const Options *options, unsigned any_of) {
    return (options->given & any_of) != 0;
}

Exit parse_options(Options *options, const char *command, OptionSet allowed, char **arguments);
void free_options(Options *options);
void describe_options(OptionSet allowed);

#endif
