#include "clients/c/pacer.h"

#include "base/clock.h"
#include "proto/motion/vector.h"

enum {
    AHEAD_AT_FIRST = 3,
    AHEAD_MAX = 45,
    /* Without updates the clock runs on this far. With AHEAD_MAX, that is within what a server
       takes. */
    COASTING_TICKS_MAX = 15,
    LEAD_WANTED_MIN = 1,
    LEAD_WANTED_MAX = 3,
    UPDATES_BEFORE_EASING = 60,
    INPUTS_PER_MESSAGE = 2,
    CATCH_UP_INPUTS_MAX = 8,
    /* More than the two ticks that fill a message, or a fast frame rate would send half of one. */
    HOLD_BACK_MS_MAX = 42,
    IDLE_MS = 100,
};

/* Quick to send earlier and slow to send later. A change shows in the lead only a round trip later,
 * and `ahead` is about that long. */
static void adjust(rp_pacer *pacer, int32_t lead)
{
    if (pacer->updates_since_change++ == 0 || lead < pacer->least_lead) pacer->least_lead = lead;
    int32_t change = 0;
    if (lead < LEAD_WANTED_MIN && pacer->updates_since_change > pacer->ahead)
        change = RP_MIN(LEAD_WANTED_MIN - lead, pacer->ahead);
    else if (pacer->updates_since_change < UPDATES_BEFORE_EASING)
        return;
    else if (pacer->least_lead > LEAD_WANTED_MAX)
        change = -(pacer->least_lead - LEAD_WANTED_MAX + 1) / 2;
    pacer->ahead = RP_CLAMP(pacer->ahead + change, 1, AHEAD_MAX);
    pacer->updates_since_change = 0;
}

rp_acknowledgement rp_pacer_note_update(rp_pacer *pacer, const rp_update_head *head, int64_t now_ns)
{
    if (pacer->seen_at_ns == 0) pacer->ahead = AHEAD_AT_FIRST;
    pacer->seen_tick = head->tick;
    pacer->seen_at_ns = now_ns;
    if (head->lead <= RP_LEAD_MIN || pacer->last_tick == 0) return (rp_acknowledgement){0};
    if (now_ns - pacer->sent_at_ns < IDLE_MS * RP_NS_PER_MS) adjust(pacer, head->lead);

    int32_t newest = head->tick + head->lead;
    rp_acknowledgement news = {
        .acknowledged = RP_MAX(newest + 1 - pacer->first_unacknowledged, 0),
        .lost = RP_MAX(pacer->acknowledged_tick - newest, 0),
    };
    pacer->first_unacknowledged += news.acknowledged;
    pacer->acknowledged_tick = newest;
    return news;
}

static void fill_ticks(rp_pacer *pacer, const rp_schema *schema, int64_t now_ns)
{
    int32_t coasted = (int32_t)RP_MIN((now_ns - pacer->seen_at_ns) * RP_TICK_HZ / RP_NS_PER_S,
                                      COASTING_TICKS_MAX);
    int32_t due = pacer->seen_tick + coasted + pacer->ahead;
    /* After a pause there is no use in filling ticks that have long run. */
    if (pacer->unsent.count == 0 &&
        (pacer->last_tick == 0 || due - pacer->last_tick > CATCH_UP_INPUTS_MAX)) {
        pacer->last_tick = due - 1;
        pacer->first_unacknowledged = due;
    }
    while (pacer->last_tick < due && pacer->unsent.count < CATCH_UP_INPUTS_MAX) {
        rp_input *input = &pacer->unsent.items[pacer->unsent.count++];
        *input = pacer->intent;
        input->tick = ++pacer->last_tick;
        input->seen_tick = RP_MIN(pacer->seen_tick, input->tick);
        for (size_t i = 0; i < schema->input.count; i++)
            if (schema->input.items[i].persistence == RP_INPUT_PRESS) pacer->intent.fields[i] = 0;
    }
}

bool rp_pacer_give(rp_pacer *pacer, const rp_schema *schema, const int32_t *fields, size_t count,
                   int64_t now_ns, rp_buffer *out)
{
    for (size_t i = 0; i < schema->input.count; i++) {
        int32_t kept =
            schema->input.items[i].persistence == RP_INPUT_PRESS ? pacer->intent.fields[i] : 0;
        pacer->intent.fields[i] = kept | (i < count ? fields[i] : 0);
    }
    if (pacer->seen_at_ns == 0) return false;
    fill_ticks(pacer, schema, now_ns);

    bool has_waited = now_ns - pacer->sent_at_ns >= HOLD_BACK_MS_MAX * RP_NS_PER_MS;
    if (pacer->unsent.count < (has_waited ? 1 : INPUTS_PER_MESSAGE)) return false;
    out->size = 0;
    rp_inputs_write(out, pacer->unsent.items, pacer->unsent.count);
    pacer->unsent.count = 0;
    pacer->sent_at_ns = now_ns;
    return true;
}
