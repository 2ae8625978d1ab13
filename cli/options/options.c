#include "options/options.h"

#include "console/messages.h"
#include "platform/workers.h"
#include "util/string_utils.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum ArgType {
    ARG_NONE,
    ARG_STRING,
    ARG_INTEGER,
    ARG_REAL,
    ARG_CHOICE,     /* one of the placeholder's choices, which are separated by '|' */
    ARG_CHOICE_SET, /* any of the placeholder's choices, which are separated by ',' */
    ARG_RECTANGLE,
    ARG_OVERRIDE /* a change to the scene, added to `overrides` or `sweeps` */
} ArgType;

typedef struct Option {
    OptionSet flag;
    const char *name;
    const char *placeholder; /* how --help shows the value */
    const char *help;        /* ends with the default in brackets, if there is one */
    ArgType type;
    size_t offset;   /* of the member of Options that receives the value */
    double min, max; /* the inclusive range of a number */
} Option;

#define OFFSET(member) offsetof(Options, member)

/* --help lists options in this order. */
static const Option option_table[] = {
    {OPTION_OUT, "--out", "DIR", "the folder to write into", ARG_STRING, .offset = OFFSET(out_dir)},
    {OPTION_OUTPUT, "-o", "FILE", "the file to write", ARG_STRING, .offset = OFFSET(output_file)},
    {OPTION_FRAME, "--frame", "N", "the frame to write [the last]", ARG_INTEGER, OFFSET(frames), 0,
     MAX_FRAMES},
    {OPTION_SHOW, "--show",
     "wind,benders,zones,shelters,shocks,fire,forests,cutters,arrival,views,tiles",
     "overlays to draw, separated by commas", ARG_CHOICE_SET, .offset = OFFSET(show)},
    {OPTION_AREA, "--area", "X0,Z0,X1,Z1", "the area to include, in metres [the whole world]",
     ARG_RECTANGLE, .offset = OFFSET(area)},
    {OPTION_SIZE, "--size", "N", "pixels along the map's longer side [1024]", ARG_INTEGER,
     OFFSET(size), 16, 8192},
    {OPTION_LIST, "--list", NULL, "list the plant's parameters instead of writing a mesh",
     .type = ARG_NONE},
    {OPTION_COUNT, "--count", "N", "write N plants with consecutive seeds, as NAME_000 and so on",
     ARG_INTEGER, OFFSET(count), 1, 100000},
    {OPTION_HEIGHT, "--height", "METRES", "scale the plant to this height", ARG_REAL,
     OFFSET(height), 0.001, 1000},
    {OPTION_LOD, "--lod", "0..2", "level of detail; 0 is finest [0 for a plant, 1 for a scene]",
     ARG_INTEGER, OFFSET(lod), 0, 2},
    {OPTION_TRIANGLES, "--triangles", "N", "simplify the plant to at most N triangles", ARG_INTEGER,
     OFFSET(triangles), 1, INT32_MAX},
    {OPTION_LODS, "--lods", NULL, "write every level, as NAME_LOD0 and so on, and last a billboard",
     .type = ARG_NONE},
    {OPTION_BILLBOARD, "--billboard", NULL, "write crossed pictures of the plant in its place",
     .type = ARG_NONE},
    {OPTION_TEXTURES, "--textures", NULL, "give stems bark, and make leaves textured cards",
     .type = ARG_NONE},
    {OPTION_TEXTURE_SIZE, "--texture-size", "N", "pixels along a texture, a power of two [256]",
     ARG_INTEGER, OFFSET(texture_size), 32, 2048},
    {OPTION_DOUBLE_SIDED, "--double-sided", NULL, "add back faces to leaves and petals",
     .type = ARG_NONE},
    {OPTION_POSED, "--posed", NULL, "bend, fell and burn a GLB's plants, as in an OBJ",
     .type = ARG_NONE},
    {OPTION_UP, "--up", "y|z", "the up axis of an OBJ file [y]", ARG_CHOICE, .offset = OFFSET(up)},
    {OPTION_SCALE, "--scale", "FACTOR", "units per metre in an OBJ file [1]", ARG_REAL,
     OFFSET(scale), 1e-6, 1e6},
    {OPTION_SEEDS, "--seeds", "1..1000", "seeds and ranges, separated by commas [the scene's]",
     ARG_STRING, .offset = OFFSET(seeds)},
    {OPTION_SWEEP, "--sweep", "PATH=A,B,...",
     "run each value, as in wind.speed=2,5,[4,9]; may be repeated", .type = ARG_OVERRIDE},
    {OPTION_RUNS, "--runs", "FILE", "run each row of a CSV file whose header holds --set paths",
     ARG_STRING, .offset = OFFSET(runs)},
    {OPTION_SHARD, "--shard", "I/N", "run only shard I of N, counting from 0", ARG_STRING,
     .offset = OFFSET(shard)},
    {OPTION_JOBS, "--jobs", "N", "parallel jobs; 0 means one per core [0]", ARG_INTEGER,
     OFFSET(jobs), 0, MAX_JOBS},
    {OPTION_MAP_SIZE, "--map-size", "N", "cells along a map's longer side; 0 disables maps [128]",
     ARG_INTEGER, OFFSET(map_size), 0, MAX_MAP_SIZE},
    {OPTION_TRACES, "--traces", NULL, "write each run's trace", .type = ARG_NONE},
    {OPTION_SNAPSHOTS, "--snapshots", NULL,
     "write each run's first and last frame, or those of --every", .type = ARG_NONE},
    {OPTION_JUNIT, "--junit", "FILE", "also write the results as JUnit XML", ARG_STRING,
     .offset = OFFSET(junit)},
    {OPTION_AGAINST, "--against", "OTHER_SWARD",
     "on a mismatch, compare the frame's values with another build's", ARG_STRING,
     .offset = OFFSET(against)},
    {OPTION_TOLERANCE, "--tolerance", "X", "ignore absolute differences up to X [compare bits]",
     ARG_REAL, OFFSET(tolerance), 0, 1e30},
    {OPTION_EVERY, "--every", "N", "write only frames 0, N, 2N, ... and the last", ARG_INTEGER,
     OFFSET(every), 1, MAX_FRAMES},
    {OPTION_FORMAT, "--format", "npz|json|csv", "the format of snapshots [npz]", ARG_CHOICE,
     .offset = OFFSET(format)},
    {OPTION_ONLY, "--only", "LIST", "write only these tables and columns, as in plants.fire,probes",
     ARG_STRING, .offset = OFFSET(only)},
    {OPTION_TRACE, "--trace", "FILE", "write a trace of every frame's hashes", ARG_STRING,
     .offset = OFFSET(trace)},
    {OPTION_EVENTS, "--events", "FILE", "write every event, as JSON Lines", ARG_STRING,
     .offset = OFFSET(events)},
    {OPTION_SAVE, "--save", "FILE", "save the world at the last frame", ARG_STRING,
     .offset = OFFSET(save)},
    {OPTION_RESUME, "--resume", "FILE", "continue from a save", ARG_STRING,
     .offset = OFFSET(resume)},
    {OPTION_INPUTS, "--inputs", "FILE", "replay an input log that a host recorded", ARG_STRING,
     .offset = OFFSET(inputs)},
    {OPTION_BRANCH, "--branch", NULL, "let --seed and --set change a saved world",
     .type = ARG_NONE},
    {OPTION_ROLLBACK, "--rollback", NULL, "also roll back every step and repeat it",
     .type = ARG_NONE},
    {OPTION_FRAMES, "--frames", "N", "stop at this frame, ignoring the scene's duration",
     ARG_INTEGER, OFFSET(frames), 0, MAX_FRAMES},
    {OPTION_UNTIL, "--until", "fire-out",
     "stop when the fire is out, ignoring the scene's duration", ARG_CHOICE,
     .offset = OFFSET(until)},
    {OPTION_SEED, "--seed", "N", "override the seed", .type = ARG_OVERRIDE},
    {OPTION_SET, "--set", "PATH=VALUE", "override a value, as in wind.speed=12; may be repeated",
     .type = ARG_OVERRIDE},
    {OPTION_THREADS, "--threads", "N", "threads per simulation; 0 means one per core [0]",
     ARG_INTEGER, OFFSET(threads), 0, 256},
    {OPTION_SIMD, "--simd", "auto|scalar|sse2|avx2|neon|wasm", "the SIMD instruction set [auto]",
     ARG_CHOICE, .offset = OFFSET(simd)},
    {OPTION_JSON, "--json", NULL, "print the result as JSON", .type = ARG_NONE},
    {OPTION_QUIET, "--quiet", NULL, "print only failures and --json output", .type = ARG_NONE},
    {OPTION_HELP, "--help", NULL, "show this help", .type = ARG_NONE},
    {OPTION_VERSION, "--version", NULL, "show the version", .type = ARG_NONE},
};

static bool is_digits(const char *text) {
    return text[0] && text[strspn(text, "0123456789")] == '\0';
}

static ExitStatus parse_integer(const Option *option, const char *text, int64_t *value) {
    errno = 0;
    *value = strtoll(text, NULL, 10);
    if (is_digits(text) && errno == 0 && (double)*value >= option->min &&
        (double)*value <= option->max)
        return EXIT_OK;
    return FAIL(EXIT_BAD_INPUT, "%s %s: use a whole number from %.0f to %.0f", option->name, text,
                option->min, option->max);
}

static ExitStatus parse_real(const Option *option, const char *text, double *value) {
    char *end;
    *value = strtod(text, &end);
    if (!*end && *value >= option->min && *value <= option->max)
        return EXIT_OK;
    return FAIL(EXIT_BAD_INPUT, "%s %s: use a number from %s to %s", option->name, text,
                sward_text_of(option->min).text, sward_text_of(option->max).text);
}

/* Returns the index of `text` among the option's choices, ignoring case, or -1 if it is not one. */
static int64_t find_choice(const Option *option, const char *text, size_t text_length) {
    const char *choice = option->placeholder;
    for (int64_t index = 0; *choice; choice += strspn(choice, "|,"), index++) {
        size_t length = strcspn(choice, "|,");
        if (text_length == length && equals_ignoring_case(text, choice, length))
            return index;
        choice += length;
    }
    return -1;
}

static ExitStatus parse_choice(const Option *option, const char *text, int64_t *index) {
    *index = find_choice(option, text, strlen(text));
    if (*index < 0)
        return FAIL(EXIT_BAD_INPUT, "%s %s: use one of %s", option->name, text,
                    option->placeholder);
    return EXIT_OK;
}

static ExitStatus parse_choice_set(const Option *option, const char *text, int64_t *mask) {
    for (const char *choice = text; *choice; choice += strspn(choice, ", ")) {
        size_t length = strcspn(choice, ", ");
        int64_t index = find_choice(option, choice, length);
        if (index < 0)
            return FAIL(EXIT_BAD_INPUT, "%s %s: use any of %s", option->name, text,
                        option->placeholder);
        *mask |= (int64_t)1 << index;
        choice += length;
    }
    return EXIT_OK;
}

static ExitStatus parse_rectangle(const Option *option, const char *text, double *corners) {
    bool ok = true;
    const char *cursor = text;
    for (size_t i = 0; i < 4 && ok; i++) {
        char *end;
        corners[i] = strtod(cursor, &end);
        ok =
            end > cursor && *end == (i < 3 ? ',' : '\0') && corners[i] >= -1e6 && corners[i] <= 1e6;
        cursor = end + 1;
    }
    if (ok && corners[2] - corners[0] >= 0.001 && corners[3] - corners[1] >= 0.001)
        return EXIT_OK;
    return FAIL(EXIT_BAD_INPUT, "%s %s: use %s in metres, with X0 < X1 and Z0 < Z1", option->name,
                text, option->placeholder);
}

static ExitStatus add_override(Options *options, const Option *option, const char *text) {
    if (option->flag != OPTION_SEED) {
        string_list_push_copy(option->flag == OPTION_SWEEP ? &options->sweeps : &options->overrides,
                              text);
        return EXIT_OK;
    }
    errno = 0;
    unsigned long long seed = strtoull(text, NULL, 10);
    if (!is_digits(text) || errno != 0)
        return FAIL(EXIT_BAD_INPUT, "--seed %s: use a whole number from 0 to %" PRIu64, text,
                    UINT64_MAX);
    /* The seed is quoted because a JSON number cannot hold every 64-bit integer. */
    string_list_push(&options->overrides, xasprintf("seed=\"%llu\"", seed));
    return EXIT_OK;
}

static ExitStatus parse_value(Options *options, const Option *option, const char *text) {
    void *target = (char *)options + option->offset;
    switch (option->type) {
    case ARG_INTEGER:
        return parse_integer(option, text, target);
    case ARG_REAL:
        return parse_real(option, text, target);
    case ARG_CHOICE:
        return parse_choice(option, text, target);
    case ARG_CHOICE_SET:
        return parse_choice_set(option, text, target);
    case ARG_RECTANGLE:
        return parse_rectangle(option, text, target);
    case ARG_OVERRIDE:
        return add_override(options, option, text);
    default:
        *(const char **)target = text;
        return EXIT_OK;
    }
}

/* Looks up an allowed option by name. If there is none, it prints an error and returns NULL. */
static const Option *find_option(const char *command, OptionSet allowed, const char *name) {
    const Option *suggestion = NULL;
    for (const Option *option = option_table; option < option_table + COUNT_OF(option_table);
         option++) {
        if (!(option->flag & allowed))
            continue;
        if (strcmp(name, option->name) == 0 || (option->flag == OPTION_HELP && !strcmp(name, "-h")))
            return option;
        if (!suggestion && sward_text_resembles(name, option->name))
            suggestion = option;
    }
    if (suggestion)
        print_stderr("sward: %s has no option %s; did you mean %s?", command, name,
                     suggestion->name);
    else
        print_stderr("sward: %s has no option %s; see sward %s --help", command, name, command);
    return NULL;
}

/* Parses "--name", "--name=value" or "--name value". In the last form it advances `*arguments`
 * to the value. */
static ExitStatus parse_option(Options *options, const char *command, OptionSet allowed,
                               char ***arguments) {
    const char *argument = **arguments, *equals = strchr(argument, '=');
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
    const Option *option = find_option(command, allowed, name);
    if (!option)
        return EXIT_BAD_INPUT;
    if (has_option(options, option->flag) && !(option->flag & (OPTION_SET | OPTION_SWEEP)) &&
        option->type != ARG_NONE)
        return FAIL(EXIT_BAD_INPUT, "%s is given twice; keep one", name);
    options->given |= option->flag;

    if (option->type == ARG_NONE)
        return equals ? FAIL(EXIT_BAD_INPUT, "%s takes no value", name) : EXIT_OK;
    const char *value = equals ? equals + 1 : *++*arguments;
    if (!value || !value[0] || (!equals && strncmp(value, "--", 2) == 0))
        return FAIL(EXIT_BAD_INPUT, "%s needs a value: %s %s", name, name, option->placeholder);
    return parse_value(options, option, value);
}

ExitStatus parse_options(Options *options, const char *command, OptionSet allowed,
                         char **arguments) {
    *options = (Options){.every = 1, .frames = -1, .size = 1024, .count = 1, .map_size = 128};
    for (bool only_operands = false; *arguments; arguments++) {
        const char *argument = *arguments;
        if (only_operands || argument[0] != '-' || !argument[1])
            string_list_push_copy(&options->operands, argument);
        else if (strcmp(argument, "--") == 0)
            only_operands = true;
        else
            TRY(parse_option(options, command, allowed, &arguments));
    }
    if (has_option(options, OPTION_FRAME) && has_option(options, OPTION_FRAMES))
        return FAIL(EXIT_BAD_INPUT, "--frame and --frames both set the last frame; keep one");
    if (!sward_simd_available((sward_simd)options->simd))
        return FAIL(EXIT_BAD_INPUT, "--simd %s: this machine cannot run it; use auto",
                    sward_simd_name((sward_simd)options->simd));
    return EXIT_OK;
}

void free_options(Options *options) {
    string_list_free(&options->operands);
    string_list_free(&options->overrides);
    string_list_free(&options->sweeps);
}

void print_options_help(OptionSet allowed) {
    for (const Option *option = option_table; option < option_table + COUNT_OF(option_table);
         option++) {
        if (!(option->flag & allowed))
            continue;
        int width = printf("  %s %s", option->name, option->placeholder ? option->placeholder : "");
        printf("%s%*s%s\n", width < 25 ? "" : "\n", width < 25 ? 26 - width : 26, "", option->help);
    }
}
