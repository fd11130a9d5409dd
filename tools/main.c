// The eider command: picks a subcommand.
#include "tools/command.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

static const command_t *const commands[] = {&run_command,    &check_command, &convert_command,
                                            &render_command, &view_command,  &demos_command};

static void print_help(FILE *to) {
    fputs("Usage: eider COMMAND [ARGUMENTS]\n"
          "       eider --help | --version\n\n"
          "Commands:\n",
          to);
    for (size_t i = 0; i < COUNT_OF(commands); ++i)
        fprintf(to, "  %-8s %s\n", commands[i]->name, commands[i]->purpose);
    for (size_t i = 0; i < COUNT_OF(commands); ++i)
        fprintf(to, "\n%s", commands[i]->help);
    fputs("\nExit status: 0 done, 2 bad input or usage, 1 anything else.\n", to);
}

static bool asks_for_help(const char *argument) {
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

static exit_status_t start(const command_t *command, int count, char **arguments) {
    for (int i = 0; i < count && strcmp(arguments[i], "--") != 0; ++i)
        if (asks_for_help(arguments[i])) {
            fputs(command->help, stdout);
            return STATUS_DONE;
        }
    return command->run(count, arguments);
}

static exit_status_t dispatch(int count, char **arguments) {
    if (count < 1) return complain_of_usage("a command is needed, as in: eider run SCENE");
    if (asks_for_help(arguments[0])) {
        print_help(stdout);
        return STATUS_DONE;
    }
    if (strcmp(arguments[0], "--version") == 0) {
        printf("eider %s\n", ed_version());
        return STATUS_DONE;
    }
    for (size_t i = 0; i < COUNT_OF(commands); ++i)
        if (strcmp(arguments[0], commands[i]->name) == 0) return start(commands[i], count - 1, arguments + 1);
    return complain_of_usage("unknown command \"%s\"", arguments[0]);
}

int main(int argc, char **argv) {
    // A closed pipe is then a failed write like any other.
    (void)signal(SIGPIPE, SIG_IGN);
    const exit_status_t status = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) == 0 && !ferror(stdout)) return (int)status;
    perror("eider: cannot write to standard output");
    return STATUS_FAILED;
}
