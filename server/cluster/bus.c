#include "server/cluster/bus.h"

#include "base/clock.h"
#include "base/log.h"
#include "server/cluster/bus_options.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <utlist.h>

/* It is a part of every subject, so that processes that would misread each other never meet. */
#define FORMAT_VERSION "1"

enum {
    FRAGMENT_BYTES_MIN = 64,
    FRAGMENT_BYTES_MAX = 512 * 1024,
    CHECK_MS = 250,
    THREADS_END_MS = 2000
};

typedef struct {
    rp_bus *bus;
    char subject[RP_BUS_SUBJECT_SIZE];
    rp_bus_listener *listener;
    void *context;
    natsSubscription *subscription;
} topic;

struct rp_bus {
    natsOptions *options;
    char prefix[64], inbox[128];
    RP_LIST(topic) topics;
    uv_thread_t thread;
    bool has_started;
    uint64_t last_message; /* our thread's own; it begins at random, so no two senders share one */

    /* The loop's own. */
    uv_async_t signal;
    uv_timer_t timer;
    rp_questions questions;
    rp_error reported_trouble;

    uv_mutex_t mutex; /* guards the rest */
    uv_cond_t wake;
    rp_assembler assembler;
    rp_mailbag incoming, outgoing;
    rp_error trouble;
    bool is_closing;
};

/* The library's threads, and ours */

static void on_message(natsConnection *connection, natsSubscription *subscription, natsMsg *message,
                       void *context)
{
    (void)connection, (void)subscription;
    const topic *about = context;
    rp_bus *bus = about->bus;
    rp_bytes fragment = {(const uint8_t *)natsMsg_GetData(message),
                         (size_t)natsMsg_GetDataLength(message)};
    rp_buffer whole = {0};
    uv_mutex_lock(&bus->mutex);
    /* NATS itself answers with nothing, if nobody listens for a request. */
    if (!bus->is_closing && (fragment.size == 0 ||
                             rp_assembler_take(&bus->assembler, fragment, rp_clock_ms(), &whole))) {
        rp_mailbag_post(&bus->incoming, rp_letter_new(about, natsMsg_GetSubject(message),
                                                      natsMsg_GetReply(message), whole));
        uv_async_send(&bus->signal);
    }
    uv_mutex_unlock(&bus->mutex);
    natsMsg_Destroy(message);
}

static void hang_up(rp_bus *bus, natsConnection **connection)
{
    RP_EACH (topic, each, &bus->topics) {
        natsSubscription_Destroy(each->subscription);
        each->subscription = NULL;
    }
    natsConnection_Destroy(*connection);
    *connection = NULL;
}

/* The library reconnects by itself, but gives up for good on some errors, and never begins. */
static void keep_connected(rp_bus *bus, natsConnection **connection, rp_error *trouble)
{
    if (*connection && natsConnection_IsClosed(*connection)) hang_up(bus, connection);
    natsStatus status = NATS_OK;
    if (!*connection) {
        status = natsConnection_Connect(connection, bus->options);
        RP_EACH (topic, each, &bus->topics)
            if (status == NATS_OK)
                status = natsConnection_Subscribe(&each->subscription, *connection, each->subject,
                                                  on_message, each);
        if (status != NATS_OK) hang_up(bus, connection);
    }
    trouble->text[0] = '\0';
    if (status != NATS_OK)
        rp_error_set(trouble, "NATS cannot be reached: %s", natsStatus_GetText(status));
    else if (natsConnection_Status(*connection) != NATS_CONN_STATUS_CONNECTED)
        rp_error_set(trouble, "NATS cannot be reached: the connection was lost");
}

static natsStatus publish(natsConnection *connection, const rp_letter *letter, rp_bytes fragment)
{
    int size = (int)fragment.size;
    return letter->reply_to[0]
               ? natsConnection_PublishRequest(connection, letter->subject, letter->reply_to,
                                               fragment.data, size)
               : natsConnection_Publish(connection, letter->subject, fragment.data, size);
}

static void publish_all(rp_bus *bus, natsConnection *connection, const rp_letter *letters)
{
    int64_t allowed = natsConnection_GetMaxPayload(connection);
    size_t size_max = (size_t)RP_CLAMP(allowed, FRAGMENT_BYTES_MIN, FRAGMENT_BYTES_MAX);
    rp_buffer fragment = {0};
    const rp_letter *each;
    DL_FOREACH (letters, each) {
        rp_bytes message = rp_buffer_bytes(&each->content);
        uint64_t id = ++bus->last_message;
        for (size_t offset = 0; offset < message.size;) {
            offset = rp_fragment_write(&fragment, id, message, offset, size_max);
            if (publish(connection, each, rp_buffer_bytes(&fragment)) != NATS_OK) break;
        }
    }
    rp_buffer_free(&fragment);
}

static void work(void *context)
{
    rp_bus *bus = context;
    natsConnection *connection = NULL;
    rp_error trouble;
    for (bool is_closing = false; !is_closing;) {
        keep_connected(bus, &connection, &trouble);
        uv_mutex_lock(&bus->mutex);
        bus->trouble = trouble;
        rp_assembler_expire(&bus->assembler, rp_clock_ms());
        if ((trouble.text[0] || !bus->outgoing.letters) && !bus->is_closing)
            uv_cond_timedwait(&bus->wake, &bus->mutex, CHECK_MS * RP_NS_PER_MS);
        rp_letter *letters = rp_mailbag_take_all(&bus->outgoing);
        is_closing = bus->is_closing;
        uv_mutex_unlock(&bus->mutex);
        if (!trouble.text[0]) publish_all(bus, connection, letters);
        rp_letters_free(letters);
    }
    hang_up(bus, &connection);
    nats_ReleaseThreadMemory();
}

/* The loop */

static void on_signal(uv_async_t *signal)
{
    rp_bus *bus = signal->data;
    uv_mutex_lock(&bus->mutex);
    rp_letter *letters = rp_mailbag_take_all(&bus->incoming);
    uv_mutex_unlock(&bus->mutex);
    const rp_letter *each;
    DL_FOREACH (letters, each) {
        const topic *about = each->topic;
        /* An answer asks for none, so its own subject takes that place. */
        bool is_answer = about == bus->topics.items;
        about->listener(about->context, rp_buffer_bytes(&each->content),
                        is_answer ? each->subject : each->reply_to);
    }
    rp_letters_free(letters);
}

static void on_answer(void *context, rp_bytes answer, const char *subject)
{
    rp_bus *bus = context;
    rp_questions_answer(&bus->questions, strtoll(subject + strlen(bus->inbox), NULL, 10), answer);
}

static void on_timer(uv_timer_t *timer)
{
    rp_bus *bus = timer->data;
    uv_mutex_lock(&bus->mutex);
    rp_error trouble = bus->trouble;
    uv_mutex_unlock(&bus->mutex);
    if (strcmp(trouble.text, bus->reported_trouble.text) != 0) {
        if (trouble.text[0])
            RP_LOG_WARNING("%s; matches go on, and it is tried again", trouble.text);
        else
            RP_LOG_INFO("connected to NATS");
        bus->reported_trouble = trouble;
    }
    rp_questions_expire(&bus->questions, (int64_t)uv_now(timer->loop));
}

static topic *add_topic(rp_bus *bus, rp_bus_listener *listener, void *context)
{
    topic *added = RP_LIST_ADD(&bus->topics);
    *added = (topic){bus, .listener = listener, .context = context};
    return added;
}

rp_bus *rp_bus_new(uv_loop_t *loop, const rp_bus_config *config, rp_error *error)
{
    natsOptions *options = rp_bus_options_new(config, error);
    if (!options) {
        nats_CloseAndWait(THREADS_END_MS);
        return NULL;
    }
    rp_bus *bus = rp_alloc(sizeof *bus);
    bus->options = options;
    randombytes_buf(&bus->last_message, sizeof bus->last_message);
    snprintf(bus->prefix, sizeof bus->prefix, "riposte." FORMAT_VERSION ".%s.", config->cluster);
    snprintf(bus->inbox, sizeof bus->inbox, "%sanswers.%08x%08x.", bus->prefix,
             randombytes_random(), randombytes_random());
    snprintf(add_topic(bus, on_answer, bus)->subject, RP_BUS_SUBJECT_SIZE, "%s*", bus->inbox);
    rp_error_set(&bus->trouble, "NATS has not answered yet");
    bus->reported_trouble = bus->trouble;
    bus->signal.data = bus->timer.data = bus;
    if (uv_mutex_init(&bus->mutex) || uv_cond_init(&bus->wake) ||
        uv_async_init(loop, &bus->signal, on_signal) || uv_timer_init(loop, &bus->timer))
        abort();
    return bus;
}

void rp_bus_listen(rp_bus *bus, const char *name, rp_bus_listener *listener, void *context)
{
    snprintf(add_topic(bus, listener, context)->subject, RP_BUS_SUBJECT_SIZE, "%s%s", bus->prefix,
             name);
}

void rp_bus_start(rp_bus *bus)
{
    bus->has_started = true;
    uv_timer_start(&bus->timer, on_timer, CHECK_MS, CHECK_MS);
    if (uv_thread_create(&bus->thread, work, bus)) abort();
}

static void on_timer_closed(uv_handle_t *timer)
{
    rp_bus *bus = timer->data;
    uv_cond_destroy(&bus->wake);
    uv_mutex_destroy(&bus->mutex);
    free(bus->topics.items);
    free(bus);
}

static void on_signal_closed(uv_handle_t *signal)
{
    uv_timer_t *timer = &((rp_bus *)signal->data)->timer;
    uv_close((uv_handle_t *)timer, on_timer_closed);
}

void rp_bus_close(rp_bus *bus)
{
    uv_mutex_lock(&bus->mutex);
    bus->is_closing = true;
    uv_cond_signal(&bus->wake);
    uv_mutex_unlock(&bus->mutex);
    if (bus->has_started) uv_thread_join(&bus->thread);
    natsOptions_Destroy(bus->options);
    nats_CloseAndWait(THREADS_END_MS);

    rp_letters_free(rp_mailbag_take_all(&bus->incoming));
    rp_letters_free(rp_mailbag_take_all(&bus->outgoing));
    rp_assembler_free(&bus->assembler);
    rp_questions_expire(&bus->questions, INT64_MAX);
    uv_timer_stop(&bus->timer);
    uv_close((uv_handle_t *)&bus->signal, on_signal_closed);
}

const char *rp_bus_trouble(const rp_bus *bus)
{
    return bus->reported_trouble.text[0] ? bus->reported_trouble.text : NULL;
}

static void send_letter(rp_bus *bus, const char *prefix, const char *name, const char *reply_to,
                        rp_bytes message)
{
    char subject[RP_BUS_SUBJECT_SIZE];
    snprintf(subject, sizeof subject, "%s%s", prefix, name);
    uv_mutex_lock(&bus->mutex);
    if (!bus->is_closing && !bus->trouble.text[0]) {
        rp_buffer copy = {0};
        rp_buffer_append(&copy, message);
        rp_mailbag_post(&bus->outgoing, rp_letter_new(NULL, subject, reply_to, copy));
        uv_cond_signal(&bus->wake);
    }
    uv_mutex_unlock(&bus->mutex);
}

void rp_bus_publish(rp_bus *bus, const char *name, rp_bytes message)
{
    send_letter(bus, bus->prefix, name, NULL, message);
}

void rp_bus_reply(rp_bus *bus, const char *reply_to, rp_bytes message)
{
    if (reply_to[0]) send_letter(bus, "", reply_to, NULL, message);
}

void rp_bus_request(rp_bus *bus, const char *name, rp_bytes message, rp_bus_answered *answered,
                    void *context)
{
    if (bus->is_closing) {
        answered(context, (rp_bytes){0});
        return;
    }
    int64_t serial = rp_questions_add(&bus->questions, message.size,
                                      (int64_t)uv_now(bus->timer.loop), answered, context);
    char reply_to[RP_BUS_SUBJECT_SIZE];
    snprintf(reply_to, sizeof reply_to, "%s%" PRId64, bus->inbox, serial);
    send_letter(bus, bus->prefix, name, reply_to, message);
}
