/* A scene being run, as the command line asked for it. */
#ifndef SWARD_CLI_SIMULATION_H
#define SWARD_CLI_SIMULATION_H

#include "options.h"

typedef struct Simulation {
    sward_scene *scene;
    sward_world *world;
    List overrides;
    sward_trace_desc inputs;
    int64_t last_frame; /* INT64_MAX if only the fire will tell */
    double load_seconds, step_seconds;
} Simulation;

/* Called at frame 0 and after every step. Anything but EXIT_OK ends the run. */
typedef Exit FrameVisitor(Simulation *simulation, void *context);

/* Makes Ctrl-C end a run between two frames, and a closed pipe or a size limit a failed write. */
void catch_signals(void);

/* From here on, Ctrl-C is only noted, for the work to end where it leaves no half file. */
void defer_signals(void);
bool is_interrupted(void);

/* `recorded`, which may be NULL, is applied before the options. Close it even if this fails. */
Exit simulation_open(Simulation *simulation, const char *path, const Options *options,
                     const sward_trace_desc *recorded);
void simulation_close(Simulation *simulation);

bool simulation_is_over(const Simulation *simulation);

/* Whether this frame is one of 0, N, 2N, ... or the last. */
bool simulation_is_due(const Simulation *simulation, int64_t every);

/* How many those are, as far as is known beforehand. */
int64_t simulation_due_frames(const Simulation *simulation, int64_t every);

/* The file that -o and --every ask for in this frame, or NULL. Free it. */
char *simulation_picture_path(const Simulation *simulation, const Options *options);

Exit simulation_play(Simulation *simulation, const Options *options, FrameVisitor *visit,
                     void *context);

#endif
