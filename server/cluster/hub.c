#include "server/cluster/hub.h"

#include "base/log.h"
#include "proto/write.h"
#include "server/cluster/envelope.h"

#include <inttypes.h>
#include <stdio.h>

enum { REPORT_VALUES_MAX = 8192 };

static void carry_order(void *context, const rp_site *site, rp_bytes order,
                        rp_bus_answered *answered, void *asker)
{
    const rp_hub *hub = context;
    if (hub->bus && !rp_bus_trouble(hub->bus))
        rp_bus_request(hub->bus, rp_node_topic_of(&site->identity).text, order, answered, asker);
    else
        answered(asker, (rp_bytes){0});
}

static void on_report(void *context, rp_bytes message, const char *reply_to)
{
    (void)reply_to;
    rp_hub *hub = context;
    rp_key identity;
    const rp_object *report =
        rp_envelope_open(&message, &identity)
            ? rp_decode(&hub->decoder, message, REPORT_VALUES_MAX, &(rp_refusal){0})
            : NULL;
    if (report) rp_sites_note_report(hub->sites, &identity, report);
}

/* Results */

typedef struct {
    rp_hub *hub;
    char reply_to[RP_BUS_SUBJECT_SIZE];
} receipt;

static void answer(const rp_hub *hub, const char *reply_to, const rp_refusal *refusal)
{
    rp_buffer out = {0};
    if (refusal) {
        rp_refusal_write(&out, 0, refusal);
    } else {
        rp_map reply = rp_message_begin(&out, "reply", 0);
        rp_map_end(&reply);
    }
    if (hub->bus) rp_bus_reply(hub->bus, reply_to, rp_buffer_bytes(&out));
    rp_buffer_free(&out);
}

static void on_recorded(void *context, bool is_stored)
{
    receipt *r = context;
    if (is_stored) answer(r->hub, r->reply_to, NULL);
    free(r);
}

static bool is_theirs(const rp_hub *hub, rp_bytes message, rp_bytes *result, rp_refusal *refusal)
{
    rp_key identity;
    if (!rp_envelope_open(&message, &identity))
        return RP_REFUSE(refusal, RP_FORBIDDEN, "its signature is wrong");
    rp_pool pool = {0};
    const rp_finished_match *match = rp_finished_match_read(message, &pool, &refusal->why);
    int64_t id = match ? match->id : 0;
    rp_pool_free(&pool);
    refusal->code = RP_MALFORMED;
    if (!id) return false;
    const rp_site *site = rp_sites_find_by_match(hub->sites, id);
    *result = message;
    return (site && memcmp(site->identity.bytes, identity.bytes, sizeof identity.bytes) == 0) ||
           RP_REFUSE(refusal, RP_FORBIDDEN, "match %" PRId64 " was not given to that node", id);
}

/* Silence makes the node try again later. */
static void on_result(void *context, rp_bytes message, const char *reply_to)
{
    rp_hub *hub = context;
    if (hub->results.backlog(hub->results.context) >= RP_STORE_QUEUE_MAX / 2) return;
    rp_bytes result;
    rp_refusal refusal;
    if (!is_theirs(hub, message, &result, &refusal)) {
        RP_LOG_WARNING("a result was refused: %s", refusal.why.text);
        answer(hub, reply_to, &refusal);
        return;
    }
    receipt *r = rp_alloc(sizeof *r);
    r->hub = hub;
    snprintf(r->reply_to, sizeof r->reply_to, "%s", reply_to);
    hub->results.deliver(hub->results.context, NULL, result, on_recorded, r);
}

void rp_hub_open(rp_hub *hub)
{
    rp_decoder_init(&hub->decoder, REPORT_VALUES_MAX);
    hub->sites->carrier = (rp_carrier){carry_order, hub};
    rp_bus_listen(hub->bus, RP_TOPIC_REPORTS, on_report, hub);
    rp_bus_listen(hub->bus, RP_TOPIC_RESULTS, on_result, hub);
}

void rp_hub_close(rp_hub *hub)
{
    hub->bus = NULL;
    rp_decoder_free(&hub->decoder);
}
