/* The entry point of the sward program. It finds the command, parses its options and runs it. */
#include "commands/command.h"
#include "console/messages.h"
#include "platform/signals.h"
#include "platform/streams.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const Command *const commands[] = {&run_command,    &check_command, &record_command,
                                          &verify_command, &diff_command,  &batch_command,
                                          &merge_command,  &draw_command,  &plant_command,
                                          &export_command, &schema_command};

static void print_usage(FILE *stream) {
    fputs("sward: a deterministic simulation of a game world's living environment\n\n"
          "Usage: sward COMMAND [OPTIONS]\n\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(stream, "  %-7s %-10s %s\n", commands[i]->name, commands[i]->operands,
                commands[i]->summary);
    fputs("\nSee sward COMMAND --help for its options. Defaults are shown in brackets.\nA SCENE is "
          "a JSON file, or - for standard "
          "input.\nExit status: 0 success, 1 a mismatch, 2 bad input or usage, 3 a disk or memory "
          "failure.\n",
          stream);
}

static void print_command_help(const Command *command) {
    printf("Usage: sward %s %s [OPTIONS]\n\n%s\n\n", command->name, command->operands,
           command->details);
    print_options_help(command->options);
}

static void print_version(void) {
    printf("sward %s\n", sward_version());
}

/* Returns how many operands a command needs, from its usage text: "" needs none, "SCENE" one and
 * "A B" two. */
static size_t min_operands(const Command *command) {
    return (size_t)(command->operands[0] != '\0') + (strchr(command->operands, ' ') != NULL);
}

static ExitStatus execute_command(const Command *command, const Options *options) {
    if (has_option(options, OPTION_HELP))
        print_command_help(command);
    else if (has_option(options, OPTION_VERSION))
        print_version();
    else if (options->operands.count < min_operands(command))
        return FAIL(EXIT_BAD_INPUT, "%s needs %s; see sward %s --help", command->name,
                    command->operands, command->name);
    else if (options->operands.count > min_operands(command) && !strstr(command->operands, "..."))
        return FAIL(EXIT_BAD_INPUT, "%s takes %s, and \"%s\" is one too many", command->name,
                    command->operands[0] ? command->operands : "only options",
                    options->operands.items[min_operands(command)]);
    else
        return command->run(options);
    return EXIT_OK;
}

static const Command *find_command(const char *name) {
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(name, commands[i]->name) == 0)
            return commands[i];
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (sward_text_resembles(name, commands[i]->name)) {
            print_stderr("sward: unknown command \"%s\"; did you mean \"%s\"?", name,
                         commands[i]->name);
            return NULL;
        }
    print_stderr("sward: unknown command \"%s\"; see sward --help", name);
    return NULL;
}

static ExitStatus dispatch(char **arguments) {
    const char *first = arguments[0];
    if (!first) {
        print_usage(stderr);
        return EXIT_BAD_INPUT;
    }
    if (strcmp(first, "--version") == 0) {
        print_version();
        return EXIT_OK;
    }
    bool wants_help = !strcmp(first, "--help") || !strcmp(first, "-h") || !strcmp(first, "help");
    if (wants_help && !arguments[1]) {
        print_usage(stdout);
        return EXIT_OK;
    }

    const Command *command = find_command(wants_help ? arguments[1] : first);
    if (!command)
        return EXIT_BAD_INPUT;
    if (wants_help) {
        print_command_help(command);
        return EXIT_OK;
    }
    Options options;
    ExitStatus outcome = parse_options(&options, command->name, command->options, arguments + 1);
    if (outcome == EXIT_OK)
        outcome = execute_command(command, &options);
    free_options(&options);
    return outcome;
}

int main(int argc, char **argv) {
    install_signal_handlers();
    prepare_streams();
    ExitStatus outcome = dispatch(argv + (argc > 0));
    if ((fflush(stdout) != 0 || ferror(stdout)) && outcome < EXIT_FAULT)
        outcome = FAIL(EXIT_FAULT, "standard output: cannot be written: %s", strerror(errno));
    return (int)outcome;
}
