#include "fuzz.h"

#include <string.h>

static bool fuzz_run_table(const void *data, size_t size) {
    sward_run_table *table;
    sward_error error;
    const char *path = write_input_file("input", data, size), *value;
    if (!check_result(sward_run_table_load(path, &limited_allocator, &table, &error), &error))
        return false;
    require(sward_run_table_value(table, 0, 0), "a table has no rows");
    for (size_t column = 0; (path = sward_run_table_path(table, column)); column++) {
        require(path[0] && !strpbrk(path, "=\t\r\n"), "a heading cannot start an override");
        for (size_t row = 0; (value = sward_run_table_value(table, row, column)); row++)
            require(!strpbrk(value, "\t\r\n"), "a value is not one line");
    }
    error = (sward_error){SWARD_BAD_INPUT, .message = "--set seed=-1: is negative"};
    sward_run_table_locate(table, 0, &error);
    check_result(error.status, &error);
    sward_run_table_destroy(table);
    return true;
}

FUZZ_INITIALIZE {
    const char *valid = "seed,wind.speed\n1,2.5\n";
    require(fuzz_run_table(valid, strlen(valid)), "a valid table is refused");
    return 0;
}

FUZZ_TARGET {
    fuzz_run_table(data, size);
    return 0;
}
