#include "server/cluster/node.h"

#include "base/log.h"

#include <stdio.h>
#include <utlist.h>

enum {
    FIRST_REPORT_MS = 300,
    REPORT_MS = 1000,
    RESULTS_UNDER_WAY_MAX = 256,
    /* No more are sent beyond this, which leaves room in the queue for reports and answers. */
    BYTES_UNDER_WAY_ENOUGH = RP_MAILBAG_FULL_BYTES / 4,
    ANSWER_VALUES_MAX = 16
};

/* Results */

typedef struct rp_parcel {
    rp_cluster_node *node;
    rp_buffer envelope;
    rp_result_delivered *delivered;
    void *context;
    struct rp_parcel *prev, *next;
} parcel;

static void send_results(rp_cluster_node *node);

static void settle(parcel *p, bool is_stored)
{
    p->node->results_waiting--;
    p->delivered(p->context, is_stored);
    rp_buffer_free(&p->envelope);
    free(p);
}

static bool is_acceptance(rp_bytes answer)
{
    rp_decoder decoder;
    rp_decoder_init(&decoder, ANSWER_VALUES_MAX);
    rp_refusal refusal;
    const rp_object *message = rp_decode(&decoder, answer, ANSWER_VALUES_MAX, &refusal);
    bool is_accepted = message && !rp_refusal_read(message, &refusal);
    if (!is_accepted)
        RP_LOG_WARNING("the hub refused a result, which is kept for the next start: %s",
                       refusal.why.text);
    rp_decoder_free(&decoder);
    return is_accepted;
}

static void on_receipt(void *context, rp_bytes answer)
{
    parcel *p = context;
    rp_cluster_node *node = p->node;
    node->results_under_way--;
    node->bytes_under_way -= p->envelope.size;
    node->is_hub_silent = answer.size == 0;
    if (node->is_hub_silent) {
        DL_PREPEND(node->outbox, p);
        return;
    }
    settle(p, is_acceptance(answer));
    send_results(node);
}

/* While the hub is silent, one result at a time finds out whether it is back. */
static void send_results(rp_cluster_node *node)
{
    size_t allowed = node->is_hub_silent ? 1 : RESULTS_UNDER_WAY_MAX;
    while (node->outbox && node->results_under_way < allowed &&
           node->bytes_under_way < BYTES_UNDER_WAY_ENOUGH && node->bus &&
           !rp_bus_trouble(node->bus)) {
        parcel *p = node->outbox;
        DL_DELETE(node->outbox, p);
        node->results_under_way++;
        node->bytes_under_way += p->envelope.size;
        rp_bus_request(node->bus, RP_TOPIC_RESULTS, rp_buffer_bytes(&p->envelope), on_receipt, p);
    }
}

static void deliver(void *context, rp_pack *pack, rp_bytes result, rp_result_delivered *delivered,
                    void *sender)
{
    (void)pack;
    rp_cluster_node *node = context;
    parcel *p = rp_alloc(sizeof *p);
    *p = (parcel){node, .delivered = delivered, .context = sender};
    rp_buffer_append(&p->envelope, result);
    rp_envelope_seal(&p->envelope, &node->signer);
    node->results_waiting++;
    if (p->envelope.size > RP_BUS_MESSAGE_BYTES_MAX) {
        /* No mode of ours has such a result. It would hold up all that come after it. */
        RP_LOG_ERROR("a result of %zu bytes is too large to send, and stays in rooms.db",
                     p->envelope.size);
        settle(p, false);
        return;
    }
    DL_APPEND(node->outbox, p);
    if (!node->is_hub_silent) send_results(node);
}

static size_t count_waiting(const void *node)
{
    return ((const rp_cluster_node *)node)->results_waiting;
}

rp_result_sink rp_node_sink(rp_cluster_node *node)
{
    return (rp_result_sink){deliver, count_waiting, node};
}

/* Orders */

typedef struct {
    rp_cluster_node *node;
    char reply_to[RP_BUS_SUBJECT_SIZE];
} return_address;

static void on_order_done(void *context, rp_bytes answer)
{
    return_address *to = context;
    rp_buffer excuse = {0};
    if (answer.size > RP_BUS_MESSAGE_BYTES_MAX) {
        rp_refusal refusal;
        RP_REFUSAL_SET(&refusal, RP_TOO_LARGE, "a node's answer may be at most %d bytes",
                       RP_BUS_MESSAGE_BYTES_MAX);
        rp_refusal_write(&excuse, 0, &refusal);
        answer = rp_buffer_bytes(&excuse);
    }
    if (to->node->bus) rp_bus_reply(to->node->bus, to->reply_to, answer);
    rp_buffer_free(&excuse);
    free(to);
}

static void on_order(void *context, rp_bytes order, const char *reply_to)
{
    return_address *to = rp_alloc(sizeof *to);
    to->node = context;
    snprintf(to->reply_to, sizeof to->reply_to, "%s", reply_to);
    rp_desk_take(to->node->desk, order, on_order_done, to);
}

static void report(uv_timer_t *timer)
{
    rp_cluster_node *node = timer->data;
    rp_buffer out = {0};
    rp_desk_report(node->desk, &out);
    rp_envelope_seal(&out, &node->signer);
    rp_bus_publish(node->bus, RP_TOPIC_REPORTS, rp_buffer_bytes(&out));
    rp_buffer_free(&out);
    send_results(node);
}

void rp_node_open(rp_cluster_node *node, uv_loop_t *loop)
{
    rp_bus_listen(node->bus, rp_node_topic_of(&node->signer.identity).text, on_order, node);
    uv_timer_init(loop, &node->timer);
    node->timer.data = node;
    uv_timer_start(&node->timer, report, FIRST_REPORT_MS, REPORT_MS);
}

void rp_node_close(rp_cluster_node *node)
{
    node->bus = NULL;
    uv_close((uv_handle_t *)&node->timer, NULL);
    while (node->outbox) {
        parcel *p = node->outbox;
        DL_DELETE(node->outbox, p);
        settle(p, false);
    }
}
