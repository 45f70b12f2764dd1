/* A client's pacer against a seat's inbox, over a line with a set delay and a made-up clock. */
#include "clients/c/pacer.h"
#include "base/clock.h"
#include "proto/motion/vector.h"
#include "server/game/arena/schema.h"
#include "server/room/inbox.h"
#include "tests/support/decode.h"
#include "tests/support/expect.h"

enum { DELAY_TICKS_MAX = 16, LINE_SLOTS = DELAY_TICKS_MAX + 1, PRESS_EVERY = 10 };

typedef struct {
    rp_inputs inputs[8];
    size_t input_messages;
    rp_update_head update; /* none if its tick is 0 */
} arrivals;

typedef struct {
    rp_pacer pacer;
    rp_inbox inbox;
    arrivals line[LINE_SLOTS];
    int32_t tick;
} session;

typedef struct {
    int on_time, late, messages, presses_given, presses_applied, lost;
} outcome;

SUITE(pacer);

static void run_server(session *s, const arrivals *arrived, arrivals *sent, outcome *counts)
{
    for (size_t i = 0; i < arrived->input_messages; i++) {
        RP_EACH (const rp_input, input, &arrived->inputs[i]) {
            if (!rp_inbox_put(&s->inbox, &rp_arena_schema, input, s->tick))
                cr_assert_fail("at tick %d, an input for tick %d", s->tick, input->tick);
            ++*(input->tick > s->tick ? &counts->on_time : &counts->late);
        }
    }
    rp_input taken;
    if (rp_inbox_take(&s->inbox, &rp_arena_schema, ++s->tick, &taken))
        counts->presses_applied += taken.fields[RP_IN_PRESSED];
    int32_t lead =
        s->inbox.newest_tick ? RP_MAX(s->inbox.newest_tick - s->tick, RP_LEAD_MIN) : RP_LEAD_MIN;
    if (s->tick % 2 == 0) sent->update = (rp_update_head){.tick = s->tick, .lead = lead};
}

static void run_frame(session *s, int64_t now_ns, bool presses, arrivals *sent, outcome *counts)
{
    int32_t fields[RP_IN_FIELDS] = {[RP_IN_PRESSED] = presses};
    rp_buffer message = {0};
    counts->presses_given += presses;
    if (rp_pacer_give(&s->pacer, &rp_arena_schema, fields, RP_IN_FIELDS, now_ns, &message)) {
        rp_refusal refusal;
        if (!rp_inputs_read(decode(rp_buffer_bytes(&message)), &rp_arena_schema,
                            &sent->inputs[sent->input_messages++], &refusal))
            cr_assert_fail("%s", refusal.why.text);
        counts->messages++;
    }
    rp_buffer_free(&message);
}

/* `delay_ticks` is each way. */
static outcome play(session *s, int seconds, int delay_ticks, int frames_per_tick)
{
    outcome counts = {0};
    for (int left = seconds * RP_TICK_HZ; left > 0; left--) {
        arrivals *arrived = &s->line[s->tick % LINE_SLOTS];
        arrivals *sent = &s->line[(s->tick + delay_ticks) % LINE_SLOTS];
        run_server(s, arrived, sent, &counts);
        int64_t now_ns = s->tick * RP_NS_PER_S / RP_TICK_HZ;
        if (arrived->update.tick)
            counts.lost += rp_pacer_note_update(&s->pacer, &arrived->update, now_ns).lost;
        *arrived = (arrivals){0};
        for (int frame = 0; frame < frames_per_tick; frame++) {
            bool presses = frame == 0 && left % PRESS_EVERY == 0 && left > RP_TICK_HZ / 2;
            run_frame(s, now_ns + (2 * frame + 1) * RP_NS_PER_S / RP_TICK_HZ / 2 / frames_per_tick,
                      presses, sent, &counts);
        }
    }
    return counts;
}

static void expect_steady(outcome counts, int seconds)
{
    EXPECT_EQ(counts.late, 0);
    EXPECT_EQ(counts.lost, 0);
    EXPECT_NEAR(counts.on_time, seconds * RP_TICK_HZ, 2);
    EXPECT_NEAR(counts.messages, seconds * RP_TICK_HZ / 2.0, 2);
    EXPECT_EQ(counts.presses_applied, counts.presses_given);
}

Test(pacer, it_sends_nothing_before_the_first_update)
{
    rp_buffer out = {0};
    cr_assert_not(rp_pacer_give(&(rp_pacer){0}, &rp_arena_schema, NULL, 0, RP_NS_PER_S, &out));
}

Test(pacer, at_any_delay_and_frame_rate_each_tick_gets_one_input_in_time_and_each_press_once)
{
    for (int delay_ticks = 1; delay_ticks <= DELAY_TICKS_MAX; delay_ticks *= 2) {
        for (int frames_per_tick = 1; frames_per_tick <= 4; frames_per_tick *= 4) {
            session *s = rp_alloc(sizeof *s);
            play(s, 15, delay_ticks, frames_per_tick);
            expect_steady(play(s, 5, delay_ticks, frames_per_tick), 5);
            free(s);
        }
    }
}

Test(pacer, it_follows_a_delay_that_grows_and_then_shrinks)
{
    session *s = rp_alloc(sizeof *s);
    play(s, 5, 1, 1);
    int32_t ahead = s->pacer.ahead;
    outcome counts = play(s, 15, 8, 1);
    EXPECT_EQ(counts.presses_applied, counts.presses_given);
    expect_steady(play(s, 5, 8, 1), 5);
    play(s, 20, 1, 1);
    expect_steady(play(s, 5, 1, 1), 5);
    EXPECT_NEAR(s->pacer.ahead, ahead, 3);
    free(s);
}
