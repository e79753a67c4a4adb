// The steps of starting another program. No shell is involved, so no word is ever reread.
#pragma once

#include <sys/types.h>

#include "text.h"

// As fork, but it cannot fail. The child, which gets 0, prints to `output` and `errors`.
pid_t child_fork(Strings words, int output, int errors);

// Becomes the program, in `folder` unless that is NULL. If it cannot, it says why and exits 127.
_Noreturn void child_become(Strings words, const char *folder);

// The exit code in a status from waitpid: 128 + N after signal N.
int child_exit_code(int status);

// Waits for the child to end, and returns its exit code.
int child_wait(pid_t child);
