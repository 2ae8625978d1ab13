/* The meadow in WebAssembly, through the JavaScript package under Node, beside the native build. */
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define MEADOW "fixtures/meadow.json"
#define ROUNDS 15
/* Node takes this many steps for one request, so that the round trip is not counted as theirs. */
#define STEPS 10

/* Starts web.mjs, and returns a socket that is its standard input and output. */
static FILE *start_node(void) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        exit(1);
    fflush(stdout);
    if (fork() == 0) {
        close(ends[0]);
        dup2(ends[1], STDIN_FILENO);
        dup2(ends[1], STDOUT_FILENO);
        execlp("node", "node", "tests/bench/web.mjs", build_folder, MEADOW, NULL);
        _exit(127);
    }
    close(ends[1]);
    return fdopen(ends[0], "r");
}

/* Has Node call a method of its world `count` times, and returns the last result. */
static uint64_t ask_node(FILE *node, const char *method, int count) {
    char answer[32];
    if (dprintf(fileno(node), "%s %d\n", method, count) < 0 ||
        !fgets(answer, sizeof answer, node)) {
        fprintf(stderr, "tests/bench/web.mjs failed\n");
        exit(1);
    }
    return strtoull(answer, NULL, 10);
}

static void step_in_node(void *node) {
    ask_node(node, "step", STEPS);
}

static void step_natively(void *world) {
    for (int i = 0; i < STEPS; i++)
        step_world(world);
}

void bench_web(void) {
    print_heading("meadow.json in WebAssembly");
    FILE *node = start_node();
    sward_world *world = load_world_or_exit(MEADOW, NULL, 1);
    double seconds[2];
    measure_interleaved((Benchmark[]){{step_natively, world, 2}, {step_in_node, node, 2}}, 2,
                        ROUNDS, seconds);
    if (ask_node(node, "hash", 1) != sward_world_hash(world)) {
        fprintf(stderr, "WebAssembly ended on another hash\n");
        exit(1);
    }
    print_result("a step under Node", seconds[1] / seconds[0], "native steps", "at most 2.5");
    sward_world_destroy(world);
    fclose(node);
    wait(NULL);
}
