#include "clients/admin/server.h"

#include "base/cli.h"
#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "proto/requests.h"
#include "proto/write.h"

#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <sodium.h>

/* A command may take as long as it likes: a backup does. */
enum { GREETING_MS_MAX = 30000, GOODBYE_MS_MAX = 2000, POLL_MS = 250, FOR_EVER = -1 };

static volatile sig_atomic_t is_interrupted;

static void note_interrupt(int number)
{
    (void)number;
    is_interrupted = true;
}

void rp_interrupts_catch(void)
{
    sigaction(SIGINT, &(struct sigaction){.sa_handler = note_interrupt, .sa_flags = SA_RESTART},
              NULL);
}

bool rp_interrupt_take(void)
{
    bool was_interrupted = is_interrupted;
    is_interrupted = false;
    return was_interrupted;
}

/* Waiting */

typedef struct {
    int64_t request; /* whose answer is awaited, or 0 */
    int descriptor;
    int milliseconds;
} awaited;

typedef enum { CAME, TIMED_OUT, BROKEN_OFF } outcome;

static outcome await(rp_server *server, awaited what, const rp_object **answer)
{
    rp_link *link = server->link;
    int64_t deadline_ms =
        what.milliseconds == FOR_EVER ? INT64_MAX : rp_clock_ms() + what.milliseconds;
    while (!is_interrupted) {
        rp_link_news news = rp_link_poll(link, answer);
        if (news == RP_LINK_FAILED) {
            rp_complain(RP_ADMIN_PROGRAM, "%s", link->failure.why.text);
            break;
        }
        if (news == RP_LINK_OPENED ||
            (news == RP_LINK_MESSAGE && what.request &&
             rp_object_int_or(rp_object_get(*answer, "id"), 0) == what.request))
            return CAME;
        if (news == RP_LINK_MESSAGE) continue;

        int64_t left_ms = deadline_ms - rp_clock_ms();
        if (left_ms <= 0) return TIMED_OUT;
        struct pollfd watched[] = {
            {link->socket, rp_link_wants_write(link) ? POLLIN | POLLOUT : POLLIN},
            {what.descriptor, POLLIN},
        };
        if (poll(watched, RP_COUNT(watched), (int)RP_MIN(left_ms, (int64_t)POLL_MS)) > 0 &&
            watched[1].revents)
            return CAME;
    }
    return BROKEN_OFF;
}

bool rp_server_idle(rp_server *server, int descriptor, int milliseconds)
{
    return !rp_server_is_gone(server) && await(server, (awaited){0, descriptor, milliseconds},
                                               &(const rp_object *){NULL}) != BROKEN_OFF;
}

/* Requests */

static rp_map begin_request(rp_server *server, rp_buffer *out, rp_request_type type)
{
    return rp_message_begin(out, rp_request_rules[type].name, ++server->last_request);
}

/* Wipes and frees the request, which may hold a password. */
static const rp_object *exchange(rp_server *server, rp_map *request, int milliseconds)
{
    rp_buffer *out = request->pairs.out;
    rp_link_send(server->link, rp_message_end(request));
    sodium_memzero(out->data, out->size);
    rp_buffer_free(out);
    const rp_object *answer;
    return await(server, (awaited){server->last_request, -1, milliseconds}, &answer) == CAME
               ? answer
               : NULL;
}

static bool is_fit_to_send(const char *const *words, size_t count)
{
    enum { ENVELOPE_BYTES = 64, WORD_HEAD_BYTES = 3 };
    size_t size = ENVELOPE_BYTES;
    for (size_t i = 0; i < count; i++) {
        size += WORD_HEAD_BYTES + strlen(words[i]);
        if (rp_text_is_valid(rp_bytes_of_text(words[i]))) continue;
        rp_complain(RP_ADMIN_PROGRAM, "the command is not UTF-8");
        return false;
    }
    if (size <= RP_CLIENT_MESSAGE_BYTES_MAX && count <= RP_COMMAND_WORDS_MAX) return true;
    rp_complain(RP_ADMIN_PROGRAM, "a command may have at most %d bytes and %d words",
                RP_CLIENT_MESSAGE_BYTES_MAX, RP_COMMAND_WORDS_MAX);
    return false;
}

/* Stands for the answer to a command that could not be sent. */
static const rp_object unfit = {MSGPACK_OBJECT_NIL};

static const rp_object *ask_for_page(rp_server *server, const char *const *words, size_t count)
{
    rp_buffer out = {0};
    rp_map request = begin_request(server, &out, RP_REQUEST_ADMIN);
    rp_write_array(rp_map_key(&request, "words"), count);
    for (size_t i = 0; i < count; i++) rp_write_text(&out, words[i]);
    return exchange(server, &request, FOR_EVER);
}

static bool has_more(const rp_object *answer)
{
    return rp_object_is_true(rp_object_get(answer, "more"));
}

/* Makes one reply of this page and those that follow. */
static const rp_object *join_pages(rp_server *server, const rp_object *page)
{
    char id[24];
    snprintf(id, sizeof id, "%" PRId64, server->last_request);
    rp_buffer *out = &server->joined;
    rp_map whole = rp_message_begin(out, "reply", 0);
    rp_object_write(rp_map_key(&whole, "columns"), rp_object_get(page, "columns"));
    if (rp_object_get(page, "failure"))
        rp_object_write(rp_map_key(&whole, "failure"), rp_object_get(page, "failure"));
    rp_array rows = rp_array_begin(rp_map_key(&whole, "rows"));
    for (;; page = ask_for_page(server, (const char *[]){"more", id}, 2)) {
        const rp_object *its_rows = rp_object_get(page, "rows");
        if (!its_rows) return page;
        for (size_t i = 0; i < rp_object_count(its_rows); i++)
            rp_object_write(rp_array_item(&rows), rp_object_at(its_rows, i));
        if (!has_more(page)) break;
    }
    rp_array_end(&rows);
    rp_bytes message = rp_message_end(&whole);
    return rp_decode(&server->link->decoder, message, message.size, &(rp_refusal){0});
}

const rp_object *rp_server_ask(rp_server *server, const char *const *words, size_t count)
{
    if (!is_fit_to_send(words, count)) return &unfit;
    const rp_object *answer = ask_for_page(server, words, count);
    return has_more(answer) ? join_pages(server, answer) : answer;
}

int rp_answer_judge(const rp_object *answer)
{
    if (!answer) return EXIT_FAILURE;
    if (answer == &unfit) return RP_EXIT_USAGE;
    bool is_error = rp_object_is_text(rp_object_get(answer, "type"), "error");
    rp_bytes why = rp_object_bytes(rp_object_get(answer, is_error ? "message" : "failure"));
    if (!is_error && why.size == 0) return EXIT_SUCCESS;
    rp_complain(RP_ADMIN_PROGRAM, "%.*s", (int)why.size, why.size ? (const char *)why.data : "");
    return rp_object_is_text(rp_object_get(answer, "code"), rp_refusal_name(RP_BAD_COMMAND))
               ? RP_EXIT_USAGE
               : EXIT_FAILURE;
}

/* Coming and going */

static bool await_greeting(rp_server *server)
{
    outcome end = await(server, (awaited){0, -1, GREETING_MS_MAX}, &(const rp_object *){NULL});
    if (end == TIMED_OUT)
        rp_complain(RP_ADMIN_PROGRAM, "the server did not answer within %d s",
                    GREETING_MS_MAX / 1000);
    return end == CAME;
}

/* Only the folder's owner can reach or replace its socket, so there is no key to check. */
bool rp_server_reach_locally(rp_server *server, const char *data_folder)
{
    server->link = rp_link_connect_admin(data_folder);
    return await_greeting(server);
}

bool rp_server_reach(rp_server *server, const rp_address *address, const rp_key *key)
{
    server->link = rp_link_connect(address, false);
    if (!await_greeting(server)) return false;
    const rp_key *proven = &server->link->native.server_key;
    if (memcmp(proven, key, sizeof *key) == 0) return true;
    rp_complain(RP_ADMIN_PROGRAM, "%s has the key %s, not the one given; nothing was sent to it",
                server->link->address.text, rp_key_format(proven).text);
    return false;
}

bool rp_server_log_in(rp_server *server, const char *name, const char *password)
{
    rp_buffer out = {0};
    rp_map request = begin_request(server, &out, RP_REQUEST_LOGIN);
    rp_map_text(&request, "name", name);
    rp_map_text(&request, "password", password);
    server->is_logged_in = rp_answer_judge(exchange(server, &request, FOR_EVER)) == EXIT_SUCCESS;
    return server->is_logged_in;
}

bool rp_server_change_password(rp_server *server, const char *password, const char *new_password)
{
    rp_buffer out = {0};
    rp_map request = begin_request(server, &out, RP_REQUEST_CHANGE_PASSWORD);
    rp_map_text(&request, "password", password);
    rp_map_text(&request, "new_password", new_password);
    return rp_answer_judge(exchange(server, &request, FOR_EVER)) == EXIT_SUCCESS;
}

/* Each login makes a token. Left behind, those of a script would crowd out the account's others. */
void rp_server_leave(rp_server *server)
{
    rp_interrupt_take();
    if (server->is_logged_in && !rp_server_is_gone(server)) {
        rp_buffer out = {0};
        rp_map request = begin_request(server, &out, RP_REQUEST_LOGOUT);
        exchange(server, &request, GOODBYE_MS_MAX);
    }
    rp_link_free(server->link);
    rp_buffer_free(&server->joined);
}
