/* The programs that a test starts. None outlives it. */
#pragma once

#include "tests/e2e/support/sandbox.h"

#include <signal.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    const char *const *words; /* the program's path, then its arguments */
    const char *const *more;  /* further arguments, or NULL */
    const char *input;        /* all of its standard input, or NULL */
    bool is_unprivileged;     /* so that permissions hold even if the tests run as root */
    unsigned descriptors_max; /* its limit on open files, or 0 for ours */
} launch;

typedef struct {
    pid_t pid; /* 0 once it has ended */
    const char *out_path, *err_path;
    int ending; /* as waitpid gives it */

    /* Set by process_finish. */
    int status;
    const char *out, *err;
} process;

process *process_start(launch how);
bool process_has_ended(process *child);
/* Waits for it to exit. A crash, which is how a sanitiser ends it, fails the test. */
process *process_finish(process *child);
process *process_stop(process *child, int signal_number);
/* With SIGKILL, as a crash or a power cut would. */
void process_kill(process *child);
/* Returns once all its threads stand still. */
void process_freeze(const process *child);
void process_thaw(const process *child);

#define RUN(...) process_finish(process_start((launch){WORDS(__VA_ARGS__)}))

/* Returns its standard output. */
#define ASSERT_SUCCEEDS(child) assert_succeeds(child, __FILE__, __LINE__)
const char *assert_succeeds(const process *child, const char *file, int line);

/* It printed no result, and one line of complaint that contains `cause`. */
#define ASSERT_FAILS(child, status, cause) assert_fails(child, status, cause, __FILE__, __LINE__)
void assert_fails(const process *child, int status, const char *cause, const char *file, int line);
