#include "server/admin/worker.h"

#include "base/clock.h"
#include "base/memory.h"
#include "server/admin/copy.h"
#include "server/admin/query.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NICENESS = 10, WATCH_MS = 100, READ_BYTES = 64 * 1024 };
enum { OURS, THEIRS };
enum { FAILED = 'F', SUCCEEDED = 'S' }; /* the last byte of an answer */

static const struct {
    const char *noun, *process_name;
    rp_work *work;
} kinds[RP_WORK_KINDS] = {
    [RP_WORK_QUERY] = {"query", "riposte: query", rp_query_work},
    [RP_WORK_BACKUP] = {"backup", "riposte: backup", rp_copy_work},
};

void rp_part_add(rp_buffer *request, rp_bytes part)
{
    rp_buffer_append(request, (rp_bytes){(const uint8_t *)&part.size, sizeof part.size});
    rp_buffer_append(request, part);
    *rp_buffer_extend(request, 1) = '\0';
}

rp_bytes rp_part_take(rp_bytes *request)
{
    size_t size;
    if (request->size < sizeof size) return rp_bytes_of_text("");
    memcpy(&size, rp_bytes_take(request, sizeof size).data, sizeof size);
    return (rp_bytes){rp_bytes_take(request, size + 1).data, size};
}

static ssize_t receive(int socket, rp_buffer *into)
{
    ssize_t size = recv(socket, rp_buffer_extend(into, READ_BYTES), READ_BYTES, 0);
    into->size -= READ_BYTES - (size_t)RP_MAX(size, 0);
    return size;
}

/* In the worker's process */

/* It takes over before main, when the process has been given the name of a kind of work. */
__attribute__((constructor)) static void work_if_called_to(void)
{
    for (size_t i = 0; i < RP_WORK_KINDS; i++) {
        if (strcmp(program_invocation_name, kinds[i].process_name) != 0) continue;
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        closefrom(STDERR_FILENO + 1);
        rp_buffer input = {0};
        while (receive(STDIN_FILENO, &input) > 0) continue;

        rp_buffer answer = {0};
        rp_error error;
        bool has_succeeded = kinds[i].work(rp_buffer_bytes(&input), &answer, &error);
        if (!has_succeeded) {
            answer.size = 0;
            rp_buffer_printf(&answer, "%s", error.text);
        }
        *rp_buffer_extend(&answer, 1) = has_succeeded ? SUCCEEDED : FAILED;
        send(STDIN_FILENO, answer.data, answer.size, MSG_NOSIGNAL);
        close(STDIN_FILENO);
        _exit(EXIT_SUCCESS);
    }
}

/* On the thread that watches it */

static int64_t largest_wal_bytes(const char *folder)
{
    int64_t largest = 0;
    for (size_t i = 0; i < RP_COUNT(rp_database_files); i++) {
        char name[64];
        struct stat about;
        snprintf(name, sizeof name, "%s-wal", rp_database_files[i]);
        if (stat(rp_path_join(folder, name).text, &about) == 0)
            largest = RP_MAX(largest, about.st_size);
    }
    return largest;
}

/* Unlike fork, this copies nothing of the server, and holds up only the calling thread. */
static int spawn(const rp_worker *worker, pid_t *child)
{
    char *const arguments[] = {(char *)kinds[worker->kind].process_name, NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, worker->sockets[THEIRS], STDIN_FILENO);
    int cause = posix_spawn(child, "/proc/self/exe", &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

static bool read_verdict(rp_worker *worker, bool is_whole)
{
    rp_buffer *answer = &worker->answer;
    int verdict = is_whole && answer->size ? answer->data[--answer->size] : 0;
    if (verdict == FAILED)
        return RP_FAIL(&worker->error, "%.*s", (int)answer->size, (const char *)answer->data);
    return verdict == SUCCEEDED ||
           RP_FAIL(&worker->error, "the %s was cut short", kinds[worker->kind].noun);
}

static bool converse(rp_worker *worker)
{
    const char *noun = kinds[worker->kind].noun;
    int socket = worker->sockets[OURS];
    int64_t deadline_ms = rp_clock_ms() + worker->seconds_max * INT64_C(1000);
    int64_t wal_bytes_max = worker->wal_bytes + RP_WAL_GROWTH_BYTES_MAX;
    rp_bytes unsent = rp_buffer_bytes(&worker->request);
    for (;;) {
        struct pollfd watched = {socket, unsent.size ? POLLIN | POLLOUT : POLLIN};
        poll(&watched, 1, WATCH_MS);
        if (watched.revents & (POLLIN | POLLHUP | POLLERR)) {
            ssize_t size = receive(socket, &worker->answer);
            if (size <= 0) return read_verdict(worker, size == 0);
        } else if (watched.revents & POLLOUT) {
            ssize_t size = send(socket, unsent.data, unsent.size, MSG_NOSIGNAL | MSG_DONTWAIT);
            rp_bytes_take(&unsent, (size_t)RP_MAX(size, 0));
            if (unsent.size == 0) shutdown(socket, SHUT_WR);
        } else if (largest_wal_bytes(worker->data_folder) > wal_bytes_max) {
            return RP_FAIL(&worker->error,
                           "the %s was stopped, because the WAL has grown by 1 GiB meanwhile",
                           noun);
        }
        if (rp_clock_ms() >= deadline_ms)
            return RP_FAIL(&worker->error, "the %s was stopped after %d s", noun,
                           worker->seconds_max);
    }
}

static void *watch(void *context)
{
    rp_worker *worker = context;
    /* Before the reader exists, so that all growth in its time counts. */
    worker->wal_bytes = largest_wal_bytes(worker->data_folder);
    setpriority(PRIO_PROCESS, 0, NICENESS); /* in Linux, of this thread and what it starts */
    pid_t child;
    int cause = spawn(worker, &child);
    close(worker->sockets[THEIRS]);
    if (cause) {
        rp_error_set(&worker->error, "cannot start a process: %s", strerror(cause));
    } else {
        worker->has_succeeded = converse(worker);
        kill(child, SIGKILL);
    }
    rp_buffer_free(&worker->request);
    worker->wal_bytes = largest_wal_bytes(worker->data_folder);
    atomic_store(&worker->is_over, true);
    /* Nobody waits for the rest: on a busy machine, a process of low priority is slow to die. */
    uv_async_send(&worker->finished);
    if (!cause) waitpid(child, NULL, 0);
    return NULL;
}

/* On the loop */

static void on_closed(uv_handle_t *finished)
{
    rp_worker *worker = finished->data;
    if (worker->sockets[OURS] >= 0) close(worker->sockets[OURS]);
    rp_buffer_free(&worker->request);
    worker->done(worker);
}

static void on_finished(uv_async_t *finished)
{
    rp_worker *worker = finished->data;
    if (atomic_load(&worker->is_over)) uv_close((uv_handle_t *)finished, on_closed);
}

void rp_worker_start(rp_worker *worker, uv_loop_t *loop)
{
    if (uv_async_init(loop, &worker->finished, on_finished) != 0) abort();
    worker->finished.data = worker;
    worker->sockets[OURS] = -1;
    pthread_t thread;
    int cause = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, worker->sockets) ? errno : 0;
    if (!cause && (cause = pthread_create(&thread, NULL, watch, worker)))
        close(worker->sockets[THEIRS]);
    if (!cause) {
        pthread_detach(thread);
        return;
    }
    rp_error_set(&worker->error, "cannot start a process: %s", strerror(cause));
    uv_close((uv_handle_t *)&worker->finished, on_closed);
}

void rp_worker_cancel(rp_worker *worker)
{
    shutdown(worker->sockets[OURS], SHUT_RDWR);
}
