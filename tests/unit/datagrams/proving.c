/* The server's end of a lane: where it will send, and when it gives up. */
#include "server/net/lane.h"
#include "tests/support/expect.h"

enum { HOME = 1, ELSEWHERE = 2, THIRD = 3 };

static rp_lane lane;
static rp_channel client;
static int64_t now_ms;
static size_t last_size;
static rp_packet answer;

static void begin(void)
{
    static const rp_lane_keys keys = {1, {{1}}, {{2}}};
    lane = (rp_lane){rp_channel_of_server(&keys)};
    client = rp_channel_of_client(&keys);
    now_ms = 1000;
}

SUITE(proving, .init = begin);

static rp_packet sealed(rp_datagram datagram)
{
    rp_packet packet;
    rp_channel_seal(&client, &datagram, &packet);
    return packet;
}

static bool deliver(rp_packet packet, uint16_t port)
{
    rp_udp_route route = {0};
    route.remote.v4.sin_port = port;
    last_size = packet.size;
    now_ms += 100;
    return rp_lane_receive(&lane, &packet, &route, now_ms, &(rp_bytes){0}, &answer);
}

/* Returns the proof that the challenge asks for. */
static rp_datagram knock(uint16_t port)
{
    cr_assert(deliver(sealed((rp_datagram){RP_DATAGRAM_PLAY}), port));
    cr_assert_leq(answer.size, last_size, "an unproved address got more than it sent");
    rp_datagram challenge;
    cr_assert(rp_channel_open(&client, &answer, &challenge));
    EXPECT_EQ(challenge.kind, RP_DATAGRAM_CHALLENGE);
    return (rp_datagram){RP_DATAGRAM_PROOF, .token = {challenge.token[0], challenge.token[1]}};
}

static int where_updates_go(void)
{
    return rp_lane_is_open(&lane, now_ms) ? lane.route.remote.v4.sin_port : 0;
}

Test(proving, an_address_gets_updates_only_once_it_has_answered_its_own_challenge)
{
    rp_datagram proof = knock(HOME);
    EXPECT_EQ(where_updates_go(), 0);
    deliver(sealed((rp_datagram){RP_DATAGRAM_PROOF, .token = {proof.token[0], ~proof.token[1]}}),
            HOME);
    deliver(sealed(proof), ELSEWHERE);
    EXPECT_EQ(where_updates_go(), 0);
    deliver(sealed(proof), HOME);
    EXPECT_EQ(where_updates_go(), HOME);
    deliver(sealed((rp_datagram){RP_DATAGRAM_PLAY}), HOME);
    EXPECT_EQ(answer.size, 0);
}

Test(proving, updates_go_to_the_old_address_until_the_new_is_proved)
{
    rp_datagram old_proof = knock(HOME);
    deliver(sealed(old_proof), HOME);
    rp_datagram proof = knock(ELSEWHERE);
    deliver(sealed(old_proof), ELSEWHERE);
    EXPECT_EQ(where_updates_go(), HOME);
    deliver(sealed(proof), ELSEWHERE);
    EXPECT_EQ(where_updates_go(), ELSEWHERE);

    knock(THIRD);
    deliver(sealed(proof), THIRD);
    EXPECT_EQ(where_updates_go(), ELSEWHERE);
}

Test(proving, a_repeated_or_overtaken_datagram_gets_no_answer_from_anywhere)
{
    deliver(sealed(knock(HOME)), HOME);
    rp_packet early = sealed((rp_datagram){RP_DATAGRAM_PLAY, .receipt = {1, 10}});
    rp_packet late = sealed((rp_datagram){RP_DATAGRAM_PLAY, .receipt = {1, 12}});
    deliver(late, HOME);
    cr_assert_not(deliver(late, ELSEWHERE));
    EXPECT_EQ(answer.size, 0);
    cr_assert(deliver(early, ELSEWHERE));
    EXPECT_EQ(answer.size, 0);
    EXPECT_EQ(lane.receipt.tick, 12);
}

Test(proving, challenges_are_at_most_ten_a_second)
{
    int challenges = 0;
    for (uint16_t port = 1; port <= 100; port++, now_ms -= 90) {
        deliver(sealed((rp_datagram){RP_DATAGRAM_PLAY}), port);
        challenges += answer.size > 0;
    }
    EXPECT_EQ(challenges, 10);
}

Test(proving, a_lane_that_passes_challenges_and_loses_updates_is_tried_ever_more_seldom)
{
    int tries = 0;
    for (int64_t end_ms = now_ms + 120000; now_ms < end_ms; tries++) {
        now_ms = lane.next_challenge_at_ms > now_ms ? lane.next_challenge_at_ms : now_ms;
        deliver(sealed(knock(HOME)), HOME);
        for (rp_packet lost; rp_lane_is_open(&lane, now_ms); now_ms += 33)
            rp_lane_post(&lane, 1, (rp_bytes){0}, now_ms, &lost);
    }
    EXPECT_NEAR(tries, 12, 1);
}
