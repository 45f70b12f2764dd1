#include "tests/e2e/support/process.h"

#include "base/list.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <stdio.h>
#include <stdnoreturn.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NOBODY = 65534, CANNOT_EXECUTE = 127 };

static bool redirect(int descriptor, const char *path, int access)
{
    int file = open(path, access | O_CLOEXEC);
    return file >= 0 && dup2(file, descriptor) >= 0;
}

static bool drop_privileges(void)
{
    return geteuid() != 0 ||
           (setgroups(0, NULL) == 0 && setgid(NOBODY) == 0 && setuid(NOBODY) == 0);
}

static bool limit_descriptors(rlim_t most)
{
    return most == 0 || setrlimit(RLIMIT_NOFILE, &(struct rlimit){most, most}) == 0;
}

static noreturn void become(const char **words, const char *in_path, const process *child,
                            const launch *how)
{
    /* Opened first, because another user may be unable to reach the build folder. */
    int program = open(words[0], O_RDONLY | O_CLOEXEC);
    if (program >= 0 && redirect(STDIN_FILENO, in_path, O_RDONLY) &&
        redirect(STDOUT_FILENO, child->out_path, O_WRONLY) &&
        redirect(STDERR_FILENO, child->err_path, O_WRONLY) &&
        (!how->is_unprivileged || drop_privileges()) && limit_descriptors(how->descriptors_max) &&
        /* A test that crashes or runs out of time gets no teardown. */
        prctl(PR_SET_PDEATHSIG, SIGKILL) == 0)
        fexecve(program, (char *const *)words, environ);
    perror(words[0]);
    _exit(CANNOT_EXECUTE);
}

static const char *new_file(const char *content)
{
    static int files;
    const char *path = formatted("streams/%d", ++files);
    write_file(path, content);
    return path;
}

static void release(void *child)
{
    process_kill(child);
    free(child);
}

/* Criterion crashes under ThreadSanitizer, so `./dev races` names another build's server. */
static const char *path_of(const char *program)
{
    const char *other = getenv("RIPOSTE_TESTED_SERVER");
    return other && strcmp(program, SERVER_PROGRAM) == 0 ? other : program;
}

process *process_start(launch how)
{
    RP_LIST(const char *) words = {0};
    *RP_LIST_ADD(&words) = path_of(*how.words++);
    while (*how.words) *RP_LIST_ADD(&words) = *how.words++;
    while (how.more && *how.more) *RP_LIST_ADD(&words) = *how.more++;
    *RP_LIST_ADD(&words) = NULL;
    keep(words.items, free);

    const char *in_path = new_file(how.input ? how.input : "");
    process *child = keep(rp_alloc(sizeof *child), release);
    *child = (process){.out_path = new_file(""), .err_path = new_file("")};
    pid_t pid = fork();
    if (pid == 0) become(words.items, in_path, child, &how);
    REQUIRE(pid > 0, "cannot fork: %s", strerror(errno));
    child->pid = pid;
    return child;
}

bool process_has_ended(process *child)
{
    if (child->pid && waitpid(child->pid, &child->ending, WNOHANG) == child->pid) child->pid = 0;
    return child->pid == 0;
}

process *process_finish(process *child)
{
    WAIT_UNTIL(process_has_ended(child));
    child->out = read_file(child->out_path);
    child->err = read_file(child->err_path);
    REQUIRE(WIFEXITED(child->ending), "a program died of signal %d:\n%s", WTERMSIG(child->ending),
            child->err);
    child->status = WEXITSTATUS(child->ending);
    return child;
}

process *process_stop(process *child, int signal_number)
{
    if (child->pid) kill(child->pid, signal_number);
    return process_finish(child);
}

void process_kill(process *child)
{
    if (!child->pid) return;
    kill(child->pid, SIGKILL);
    waitpid(child->pid, &child->ending, 0);
    child->pid = 0;
}

const char *assert_succeeds(const process *child, const char *file, int line)
{
    cr_assert_eq(child->status, 0, "%s:%d: exit status %d:\n%s%s", file, line, child->status,
                 child->out, child->err);
    return child->out;
}

void assert_fails(const process *child, int status, const char *cause, const char *file, int line)
{
    const char *line_end = strchr(child->err, '\n');
    cr_assert(child->status == status && !child->out[0] && line_end && !line_end[1] &&
                  strstr(child->err, cause),
              "%s:%d: expected exit status %d and one line with \"%s\", but got %d:\n%s%s", file,
              line, status, cause, child->status, child->out, child->err);
}

void process_freeze(const process *child)
{
    int change;
    kill(child->pid, SIGSTOP);
    cr_assert(waitpid(child->pid, &change, WUNTRACED) == child->pid && WIFSTOPPED(change));
}

void process_thaw(const process *child)
{
    kill(child->pid, SIGCONT);
}
