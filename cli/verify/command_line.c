#include "verify/command_line.h"

#include "util/string_utils.h"

static void push_option(StringList *args, const char *name, const char *value) {
    if (!value)
        return;
    string_list_push_copy(args, name);
    string_list_push_copy(args, value);
}

void push_config_args(StringList *args, const sward_trace_desc *config) {
    for (size_t i = 0; i < config->override_count; i++)
        push_option(args, "--set", config->overrides[i]);
    push_option(args, "--resume", config->resume);
    push_option(args, "--inputs", config->inputs);
    if (config->branch)
        string_list_push_copy(args, "--branch");
}

char *format_command(const char *name, const char *path, const sward_trace_desc *config,
                     int64_t last_frame) {
    StringList args = {0};
    string_list_push_copy(&args, path);
    push_config_args(&args, config);
    push_option(&args, "--frames", last_frame >= 0 ? sward_text_of((double)last_frame).text : NULL);
    char *line = xasprintf("sward %s", name);
    for (size_t i = 0; i < args.count; i++)
        append_shell_word(&line, args.items[i]);
    string_list_free(&args);
    return line;
}
