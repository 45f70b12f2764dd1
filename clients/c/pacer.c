#include "clients/c/pacer.h"

#include "base/clock.h"
#include "proto/motion/vector.h"

/* All in ticks. */
enum {
    AHEAD_AT_FIRST = 5, /* beyond the expected round trip */
    EXPECTED_ROUND_TRIP_MAX = 40,
    DELAY_AT_FIRST = 3,
    SERVER_TAKES_AHEAD = 64,
    HEADROOM_MIN = 24, /* beyond the newest update and a round trip */
    LEAD_WANTED = 1,   /* for the tick between updates */
    FRAME_MAX = 2,
    JUMP_MIN = 16, /* a clock that is so late does not glide */
    IDLE = 6,
    INPUTS_PER_MESSAGE = 2,
    CATCH_UP_INPUTS_MAX = 8,
};

/* More than the two ticks that fill a message, or a fast frame rate would send half of one. */
static const double HOLD_BACK_TICKS_MAX = 2.5;
static const double AHEAD_SLACK_TICKS = 1;
static const double DELAY_SLACK_TICKS = 0.5;
static const double ROUND_TRIP_CREEP_TICKS = 0.5;

static double ticks_in(int64_t ns)
{
    return (double)ns * RP_TICK_HZ / RP_NS_PER_S;
}

static const rp_numbered_input *numbered(const rp_pacer *pacer, int32_t tick)
{
    const rp_numbered_input *slot = &pacer->inputs[(uint32_t)tick % RP_PACER_INPUTS];
    return tick > 0 && slot->input.tick == tick ? slot : NULL;
}

const rp_input *rp_pacer_input(const rp_pacer *pacer, int32_t tick)
{
    const rp_numbered_input *found = numbered(pacer, tick);
    return found ? &found->input : NULL;
}

/* The clocks */

static double first_ahead(const rp_pacer *pacer)
{
    return AHEAD_AT_FIRST +
           ceil(RP_MIN(ticks_in(pacer->expected_round_trip_ns), EXPECTED_ROUND_TRIP_MAX));
}

static void start(rp_pacer *pacer, int32_t tick, int64_t now_ns)
{
    double ahead = first_ahead(pacer);
    *pacer = (rp_pacer){
        .expected_round_trip_ns = pacer->expected_round_trip_ns,
        .repeats = pacer->repeats,
        .is_running = true,
        .origin_ns = now_ns,
        .origin_tick = tick,
        .newest_tick = tick,
        .local = tick,
        .woke_at = tick,
        .shown_at = tick,
        .ahead = {ahead, ahead},
        .delay = {DELAY_AT_FIRST, DELAY_AT_FIRST},
        .own_time = tick + ahead,
        .seen_time = tick - DELAY_AT_FIRST,
    };
}

/* Moves a clock on as far as it may, and returns by how much it fell short. */
static double wind(double *clock, double wanted, double limit)
{
    *clock = RP_MAX(*clock, RP_MIN(wanted, limit));
    return wanted > limit ? wanted - *clock : 0;
}

static void keep_time(rp_pacer *pacer, int64_t now_ns)
{
    double local = pacer->origin_tick + ticks_in(now_ns - pacer->origin_ns);
    double elapsed = local - pacer->local;
    pacer->local = local;
    if (elapsed > IDLE) pacer->woke_at = local;
    rp_margin_glide(&pacer->ahead, elapsed);
    rp_margin_glide(&pacer->delay, elapsed);
}

/* The server may have stalled at the newest update. Only a round trip that leaves no choice goes
 * beyond what it would take then. The newest input is up to a tick after the own time. */
static double own_time_limit(const rp_pacer *pacer)
{
    return pacer->newest_tick + RP_MAX(SERVER_TAKES_AHEAD - 1, pacer->round_trip + HEADROOM_MIN);
}

void rp_pacer_advance(rp_pacer *pacer, int64_t now_ns)
{
    if (!pacer->is_running) return;
    keep_time(pacer, now_ns);
    pacer->shown_at = pacer->local;
    rp_margin *ahead = &pacer->ahead;
    rp_margin *delay = &pacer->delay;
    if (ahead->aim - ahead->ticks >= (pacer->was_held ? 0 : JUMP_MIN)) ahead->ticks = ahead->aim;
    if (delay->ticks - delay->aim >= JUMP_MIN) delay->ticks = delay->aim;
    double shortfall = wind(&pacer->own_time, pacer->local + ahead->ticks, own_time_limit(pacer));
    ahead->ticks -= shortfall;
    pacer->was_held = shortfall > 0;
    delay->ticks += wind(&pacer->seen_time, pacer->local - delay->ticks,
                         pacer->newest_tick + RP_EXTRAPOLATION_TICKS_MAX);
}

/* The update before had to last until the latest frame, and no longer: the next has this one. */
static void learn_from_arrival(rp_pacer *pacer, int32_t previous_tick)
{
    /* What piled up while nobody was reading says nothing of when it came. */
    if (pacer->local - pacer->woke_at <= 1) return;
    double needed_until = RP_MAX(pacer->shown_at, pacer->local - FRAME_MAX);
    rp_margin_note(&pacer->delay, needed_until - previous_tick, DELAY_SLACK_TICKS);
}

/* Nothing after `newest` had reached the server in time for that update. The sample goes by the
 * margin that the input was made with, so a change that is still on its way is not made twice.
 * With the least lead that can be told, the need is at least this. */
static void learn_from_lead(rp_pacer *pacer, int32_t newest, int32_t lead)
{
    const rp_numbered_input *last = numbered(pacer, newest);
    if (!last || newest > pacer->last_sent_tick) return;
    const rp_numbered_input *next = numbered(pacer, newest + 1);
    double next_sent_at = next && newest < pacer->last_sent_tick ? next->sent_at : pacer->local;
    /* After a pause of our own, the link is not to blame. */
    double was_due_at = newest - 1 - last->ahead;
    if (next_sent_at - was_due_at > IDLE) return;
    double needed = last->ahead + LEAD_WANTED - lead;
    if (lead > RP_LEAD_MIN || needed > pacer->ahead.aim)
        rp_margin_note(&pacer->ahead, needed, AHEAD_SLACK_TICKS);
}

static rp_acknowledgement acknowledge(rp_pacer *pacer, int32_t newest)
{
    rp_acknowledgement news = {.lost = RP_MAX(pacer->acknowledged_tick - newest, 0)};
    for (int32_t tick = RP_MAX(pacer->acknowledged_tick, newest - RP_PACER_INPUTS) + 1;
         tick <= newest; tick++)
        news.acknowledged += numbered(pacer, tick) != NULL;
    pacer->acknowledged_tick = newest;

    /* It has only to be no longer than the truth, so it falls at once and rises slowly. */
    const rp_numbered_input *last = numbered(pacer, newest);
    if (last && news.acknowledged > 0)
        pacer->round_trip =
            RP_MIN(pacer->local - last->sent_at, pacer->round_trip + ROUND_TRIP_CREEP_TICKS);
    return news;
}

rp_acknowledgement rp_pacer_note_update(rp_pacer *pacer, const rp_update_head *head, int64_t now_ns)
{
    if (!pacer->is_running || head->tick < pacer->newest_tick) {
        start(pacer, head->tick, now_ns);
        return (rp_acknowledgement){0};
    }
    int32_t previous_tick = pacer->newest_tick;
    pacer->newest_tick = head->tick;
    keep_time(pacer, now_ns);
    learn_from_arrival(pacer, previous_tick);

    int32_t newest = head->tick + head->lead;
    learn_from_lead(pacer, newest, head->lead);
    /* After a freeze the inputs can be so late that no lead tells of them. */
    if (pacer->local + pacer->ahead.aim < head->tick) {
        double ahead = head->tick - pacer->local + first_ahead(pacer);
        pacer->ahead = (rp_margin){ahead, ahead};
    }
    return head->lead > RP_LEAD_MIN ? acknowledge(pacer, RP_MIN(newest, pacer->last_sent_tick))
                                    : (rp_acknowledgement){0};
}

/* The inputs */

bool rp_pacer_may_be_refused(const rp_pacer *pacer)
{
    return pacer->last_sent_tick - pacer->newest_tick > SERVER_TAKES_AHEAD;
}

static void make_input(rp_pacer *pacer, const rp_schema *schema)
{
    int32_t tick = ++pacer->last_tick;
    int32_t behind = rp_round(RP_CLAMP(pacer->own_time - pacer->seen_time, 0, tick));
    rp_numbered_input *made = &pacer->inputs[tick % RP_PACER_INPUTS];
    *made = (rp_numbered_input){{tick, tick - behind}, pacer->ahead.ticks};
    memcpy(made->input.fields, pacer->intent, sizeof pacer->intent);
    for (size_t i = 0; i < schema->input.count; i++)
        if (schema->input.items[i].persistence == RP_INPUT_PRESS) pacer->intent[i] = 0;
}

static void write_message(rp_pacer *pacer, rp_buffer *out)
{
    int32_t first = pacer->last_sent_tick + 1;
    for (int32_t tick = first; tick <= pacer->last_tick; tick++)
        pacer->inputs[tick % RP_PACER_INPUTS].sent_at = pacer->local;
    while (pacer->repeats && first - 1 > pacer->acknowledged_tick && numbered(pacer, first - 1) &&
           pacer->last_tick - first + 1 < RP_INPUTS_PER_MESSAGE_MAX)
        first--;

    rp_inputs run = {.count = 0};
    for (int32_t tick = first; tick <= pacer->last_tick; tick++)
        run.items[run.count++] = pacer->inputs[tick % RP_PACER_INPUTS].input;
    /* A message says once how far behind its inputs see, and the newest knows best. */
    run.items[0].seen_tick = RP_MAX(run.items[run.count - 1].seen_tick - (int32_t)run.count + 1, 0);
    out->size = 0;
    rp_inputs_write(out, run.items, run.count);
    pacer->last_sent_tick = pacer->last_tick;
    pacer->sent_at = pacer->local;
}

bool rp_pacer_give(rp_pacer *pacer, const rp_schema *schema, const int32_t *fields, size_t count,
                   int64_t now_ns, rp_buffer *out)
{
    for (size_t i = 0; i < schema->input.count; i++) {
        int32_t kept = schema->input.items[i].persistence == RP_INPUT_PRESS ? pacer->intent[i] : 0;
        pacer->intent[i] = kept | (i < count ? fields[i] : 0);
    }
    if (!pacer->is_running) return false;
    rp_pacer_advance(pacer, now_ns);

    int32_t due = (int32_t)RP_MIN(pacer->own_time + 1, RP_TICK_MAX);
    /* After a pause there is no use in filling ticks that have long run. */
    if (pacer->last_tick == 0 || due - pacer->last_tick > CATCH_UP_INPUTS_MAX) {
        if (pacer->last_tick > pacer->last_sent_tick) {
            write_message(pacer, out);
            return true;
        }
        pacer->last_tick = pacer->last_sent_tick = due - 1;
    }
    while (pacer->last_tick < due) make_input(pacer, schema);

    bool has_waited = pacer->local - pacer->sent_at >= HOLD_BACK_TICKS_MAX;
    if (pacer->last_tick - pacer->last_sent_tick < (has_waited ? 1 : INPUTS_PER_MESSAGE))
        return false;
    write_message(pacer, out);
    return true;
}
