/* The shares of the loop's time. Here work takes exactly as long as a test says. */
#include "proto/motion/vector.h"
#include "server/replays/projector.h"
#include "tests/e2e/replays/films.h"
#include "tests/limits/support/rig.h"
#include "tests/support/wrap.h"

E2E_SUITE(loop_limits);

#define STRANGER "X-Forwarded-For: 192.0.2.1"

static int64_t work_ns;
static int works;

static void work(void)
{
    clock_pass_ns(work_ns);
    works++;
}

/* Accepting */

Test(loop_limits, of_new_connections)
{
    const server *host = rig_start();
    const rp_net *net = rig.parts.net;
    for (int i = 0; i < 30; i++) server_socket(host);
    for (size_t accepted = 8; accepted < 30; accepted += 4) {
        WAIT_UNTIL(net->held_listeners.count == 1);
        cr_assert_eq(net->stats.connections, accepted);
        rig_pass_ms(1);
    }
    WAIT_UNTIL(net->stats.connections == 30);
}

/* Input */

static void receive_slowly(void *session, rp_bytes message)
{
    (void)session, (void)message;
    work();
}

/* Returns how long the server kept it waiting. */
static int64_t send_work(peer *client, int64_t cost_us)
{
    rig.handler.received = receive_slowly;
    work_ns = cost_us * 1000;
    int before = works;
    SEND(client, "{}");
    WAIT_UNTIL(works > before || rig.parts.net->waiting);
    int64_t waited_ms = 0;
    for (; works == before; waited_ms++) rig_pass_ms(1);
    return waited_ms;
}

static void assert_share(peer *client, int percent)
{
    enum { WORK_MS = 200, SLACK_MS = 20 }; /* for what it may have at once, and a turn's wait */
    int64_t total_ms = WORK_MS;
    for (int i = 0; i < WORK_MS; i++) total_ms += send_work(client, 1000);
    cr_assert_leq(total_ms, WORK_MS * 100 / percent);
    cr_assert_geq(total_ms, WORK_MS * 100 / percent - SLACK_MS);
}

Test(loop_limits, of_an_addresss_input_at_once)
{
    peer *client = peer_open(rig_start(), WS, STRANGER);
    for (int i = 0; i < 17; i++) cr_assert_eq(send_work(client, 100), 0);
    cr_assert_gt(send_work(client, 100), 0);
}

Test(loop_limits, of_an_addresss_share)
{
    assert_share(peer_open(rig_start(), WS, STRANGER), 10);
}

Test(loop_limits, of_an_addresss_share_grow_with_its_connections)
{
    assert_share(peer_open(RIG_START("--max-per-address=128"), WS, STRANGER), 20);
}

static peer *refused(int times)
{
    peer *client = peer_connect(&rig.host, TCP);
    while (times-- > 0) ASSERT_REFUSED(ASK(client, "{'type': 'teleport'}"), "unknown_type");
    return client;
}

Test(loop_limits, of_loopback_hold_only_for_those_who_are_often_refused)
{
    rig_start();
    peer *within = refused(20), *beyond = refused(21);
    assert_share(beyond, 10);
    assert_share(within, 100);
}

/* Replays */

WRAP(void, rp_projector_show, rp_projector *projector, const rp_outlet *outlet, void *viewer)
{
    work();
    REAL(rp_projector_show)(projector, outlet, viewer);
}

static int64_t seek(peer *viewer)
{
    int before = works;
    ASSERT_DONE(ASK(viewer, "{'type': 'playback', 'tick': 1}"));
    int64_t waited_ms = 0;
    for (rig_settle(); works == before; rig_settle(), waited_ms++) rig_pass_ms(1);
    return waited_ms;
}

Test(loop_limits, of_all_who_watch_replays)
{
    const server *host = rig_start();
    player solver = sit_down(host, "solo");
    walk(solver.client, STEPS_TO_EXIT);
    peer_await(solver.client, "result");
    peer *viewers[] = {solver.client, peer_guest(host, TCP)};
    for (size_t i = 0; i < RP_COUNT(viewers); i++)
        ASSERT_DONE(ask_to_watch(viewers[i], room_of(&solver), ", 'paused': true"));
    rig_settle();

    enum { AT_ONCE_MS = 6, LATER_MS = 32 };
    work_ns = RP_NS_PER_MS;
    for (int i = 0; i < AT_ONCE_MS; i++) cr_assert_eq(seek(viewers[i % 2]), 0);
    int64_t waited_ms = seek(viewers[0]);
    cr_assert_gt(waited_ms, 0);
    for (int i = 1; i < LATER_MS; i++) waited_ms += seek(viewers[i % 2]);
    cr_assert_leq(llabs(waited_ms - INT64_C(3) * LATER_MS), 16, "it waited %d ms", (int)waited_ms);
}

/* Ticks */

static rp_tick_stats stall_for(int ticks)
{
    rp_ticker *ticker = &rig.parts.rooms.ticker;
    rp_tick_stats before = ticker->stats;
    int64_t due_ns =
        ticker->origin_ns + (ticker->ticks_since_origin + 1 + ticks) * RP_NS_PER_S / RP_TICK_HZ;
    clock_pass_ns(due_ns + RP_NS_PER_MS - rp_clock_ns());
    for (int i = 0; i < 20; i++) rig_pass_ms(0);
    return (rp_tick_stats){ticker->stats.ticks - before.ticks,
                           ticker->stats.dropped - before.dropped};
}

Test(loop_limits, of_ticks_that_are_caught_up)
{
    peer_player(rig_start(), TCP, "pair");
    rp_tick_stats within = stall_for(6), beyond = stall_for(7);
    cr_assert_eq(within.dropped, 0);
    cr_assert_eq(beyond.dropped, 1);
    cr_assert_eq(beyond.ticks, within.ticks);
}
