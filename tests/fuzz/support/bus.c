#include "tests/fuzz/support/bus.h"

#include "server/cluster/bus.h"
#include "server/cluster/envelope.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/wrap.h"

#include <inttypes.h>
#include <stdio.h>

#define ANSWERS "answers."

typedef struct {
    char name[RP_BUS_SUBJECT_SIZE];
    rp_bus_listener *listener;
    void *context;
} topic;

/* No question expires, so an order that is never answered shows as a request that never is. */
struct rp_bus {
    bool is_open;
    RP_LIST(topic) topics;
    rp_questions questions;
    rp_mailbag incoming;
};

static rp_bus ends[2];
static fuzz_meddler *meddle;
static void *meddler_context;

void fuzz_bus_set_meddler(fuzz_meddler *meddler, void *context)
{
    meddle = meddler;
    meddler_context = context;
}

WRAP(rp_bus *, rp_bus_new, uv_loop_t *loop, const rp_bus_config *config, rp_error *error)
{
    (void)loop, (void)config, (void)error;
    rp_bus *bus = &ends[ends[0].is_open];
    *bus = (rp_bus){.is_open = true};
    return bus;
}

WRAP(void, rp_bus_listen, rp_bus *bus, const char *name, rp_bus_listener *listener, void *context)
{
    topic *added = RP_LIST_ADD(&bus->topics);
    *added = (topic){.listener = listener, .context = context};
    snprintf(added->name, sizeof added->name, "%s", name);
}

WRAP(void, rp_bus_start, rp_bus *bus)
{
    (void)bus;
}

WRAP(void, rp_bus_close, rp_bus *bus)
{
    bus->is_open = false;
    RP_LIST_FREE(&bus->topics);
    rp_letters_free(rp_mailbag_take_all(&bus->incoming));
    rp_questions_expire(&bus->questions, INT64_MAX);
}

WRAP(const char *, rp_bus_trouble, const rp_bus *bus)
{
    (void)bus;
    return NULL;
}

/* Sending */

static bool is_answer(const char *subject)
{
    return strncmp(subject, ANSWERS, strlen(ANSWERS)) == 0;
}

static fuzz_message_kind kind_of(const char *subject)
{
    if (strcmp(subject, RP_TOPIC_REPORTS) == 0) return FUZZ_REPORT;
    if (strcmp(subject, RP_TOPIC_RESULTS) == 0) return FUZZ_RESULT;
    return is_answer(subject) ? FUZZ_ANSWER : FUZZ_ORDER;
}

static void post(const rp_bus *from, const char *subject, const char *reply_to, rp_bytes message)
{
    rp_bus *to = &ends[from == ends];
    if (!from->is_open || !to->is_open) return;
    rp_buffer content = {0};
    rp_buffer_append(&content, message);
    if (meddle) meddle(meddler_context, kind_of(subject), &content);
    rp_mailbag_post(&to->incoming, rp_letter_new(NULL, subject, reply_to, content));
}

WRAP(void, rp_bus_publish, rp_bus *bus, const char *name, rp_bytes message)
{
    post(bus, name, NULL, message);
}

WRAP(void, rp_bus_reply, rp_bus *bus, const char *reply_to, rp_bytes message)
{
    if (reply_to[0]) post(bus, reply_to, NULL, message);
}

WRAP(void, rp_bus_request, rp_bus *bus, const char *name, rp_bytes message,
     rp_bus_answered *answered, void *context)
{
    if (!bus->is_open) {
        answered(context, (rp_bytes){0});
        return;
    }
    char reply_to[RP_BUS_SUBJECT_SIZE];
    snprintf(reply_to, sizeof reply_to, ANSWERS "%" PRId64,
             rp_questions_add(&bus->questions, message.size, 0, answered, context));
    post(bus, name, reply_to, message);
}

/* Receiving */

static void deliver(rp_bus *bus, const rp_letter *letter)
{
    /* In memory of its own, so that reading past it is caught. */
    size_t size = letter->content.size;
    rp_bytes message = {size ? memcpy(rp_alloc(size), letter->content.data, size) : NULL, size};
    if (is_answer(letter->subject))
        rp_questions_answer(&bus->questions, strtoll(letter->subject + strlen(ANSWERS), NULL, 10),
                            message);
    RP_EACH (const topic, each, &bus->topics)
        if (strcmp(each->name, letter->subject) == 0)
            each->listener(each->context, message, letter->reply_to);
    free((void *)message.data);
}

bool fuzz_bus_deliver(void)
{
    bool has_delivered = false;
    for (size_t i = 0; i < RP_COUNT(ends); i++) {
        rp_letter *letters = rp_mailbag_take_all(&ends[i].incoming);
        has_delivered |= letters != NULL;
        for (const rp_letter *each = letters; each; each = each->next) deliver(&ends[i], each);
        rp_letters_free(letters);
    }
    return has_delivered;
}
