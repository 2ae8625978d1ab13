#include "fuzz.h"

FUZZ_TARGET {
    sward_error error;
    sward_trace *trace;
    if (!check_result(sward_trace_load(write_input_file("input", data, size), &limited_allocator,
                                       &trace, &error),
                      &error))
        return 0;
    const char *table;
    for (size_t i = 0; (table = sward_trace_table(trace, i)); i++)
        sward_trace_hash(trace, sward_trace_last_frame(trace), table);
    sward_trace_revised_model(trace);

    sward_world *world = create_empty_world();
    char tables[16];
    sward_trace_matches(trace, world, tables, sizeof tables);
    sward_world_destroy(world);
    sward_trace_destroy(trace);
    return 0;
}
