// Starting another program: see child.h.
#include "child.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

pid_t child_fork(Strings words, int output, int errors)
{
    fflush(NULL);
    pid_t child = fork();
    if (child < 0)
        stop(EXIT_FAILED, "cannot run %s: %s", words.items[0], strerror(errno));
    if (child == 0) {
        dup2(output, STDOUT_FILENO);
        dup2(errors, STDERR_FILENO);
    }
    return child;
}

void child_become(Strings words, const char *folder)
{
    if (!folder || chdir(folder) == 0)
        execvp(words.items[0], (char *const *)words.items);
    fprintf(stderr, "%scannot run %s: %s\n", stop_prefix, words.items[0], strerror(errno));
    _exit(127);
}

int child_exit_code(int status)
{
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

int child_wait(pid_t child)
{
    int status;
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR)
            return EXIT_FAILED;
    return child_exit_code(status);
}
