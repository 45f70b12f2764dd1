#include "proto/datagram.h"
#include "tests/support/expect.h"

#include <sodium.h>

static const rp_lane_keys keys = {0x01020304, {{1}}, {{2}}};
static rp_channel client, server;

static void begin(void)
{
    client = rp_channel_of_client(&keys);
    server = rp_channel_of_server(&keys);
}

SUITE(channel, .init = begin);

static rp_packet numbered(uint32_t sequence)
{
    rp_packet packet;
    client.last_sent = sequence - 1;
    rp_channel_seal(&client, &(rp_datagram){RP_DATAGRAM_PLAY, .message = rp_bytes_of_text("hi")},
                    &packet);
    return packet;
}

static bool opens(rp_packet packet)
{
    return rp_channel_open(&server, &packet, &(rp_datagram){0});
}

Test(channel, a_datagram_is_laid_out_as_the_protocol_says)
{
    static const uint8_t nonce[] = {0, 0, 0, 0, 1, 2, 3, 4, 0, 0, 0, 1};
    static const uint8_t wanted[] = {0, 0, 0, 0, 7, 0, 0, 0, 3, 0, 0, 1, 0, 'h', 'i'};
    rp_packet packet;
    rp_channel_seal(
        &client, &(rp_datagram){RP_DATAGRAM_PLAY, 7, {3, 256}, .message = rp_bytes_of_text("hi")},
        &packet);
    EXPECT_EQ(packet.size, 8 + sizeof wanted + 16);
    cr_assert_arr_eq(packet.bytes, nonce + 4, 8);
    uint8_t plain[sizeof wanted];
    EXPECT_EQ(crypto_aead_chacha20poly1305_ietf_decrypt(plain, NULL, NULL, packet.bytes + 8,
                                                        packet.size - 8, NULL, 0, nonce,
                                                        keys.to_server.bytes),
              0);
    cr_assert_arr_eq(plain, wanted, sizeof wanted);

    rp_datagram read;
    cr_assert(rp_channel_open(&server, &packet, &read));
    cr_assert(read.heard == 7 && read.receipt.epoch == 3 && read.receipt.tick == 256);
    cr_assert(rp_bytes_equal(read.message, rp_bytes_of_text("hi")));
}

Test(channel, the_largest_messages_fill_a_datagram_exactly)
{
    static const uint8_t filler[RP_DATAGRAM_BYTES_MAX];
    rp_packet packet;
    rp_channel_seal(
        &server, &(rp_datagram){RP_DATAGRAM_UPDATE, .message = {filler, RP_LANE_UPDATE_BYTES_MAX}},
        &packet);
    EXPECT_EQ(packet.size, 1200);
    rp_channel_seal(&client,
                    &(rp_datagram){RP_DATAGRAM_PLAY, .message = {filler, RP_LANE_INPUT_BYTES_MAX}},
                    &packet);
    EXPECT_EQ(packet.size, 1200);
    cr_assert(opens(packet));
}

Test(channel, one_that_is_altered_or_cut_short_is_refused_and_leaves_no_trace)
{
    const rp_packet genuine = numbered(1);
    for (size_t bit = 0; bit < 8 * genuine.size; bit++) {
        rp_packet altered = genuine, cut = genuine;
        altered.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        cut.size = bit / 8;
        if (opens(altered) || opens(cut)) cr_assert_fail("bit %zu goes unnoticed", bit);
    }
    EXPECT_EQ(server.newest_received, 0);
    cr_assert(opens(genuine));
}

Test(channel, one_that_is_sent_back_is_refused)
{
    rp_packet packet = numbered(1);
    cr_assert_not(rp_channel_open(&client, &packet, &(rp_datagram){0}));
}

Test(channel, each_counts_once_in_any_order_unless_it_is_too_old_to_tell)
{
    static const struct {
        uint32_t sequence;
        bool is_taken;
    } arrivals[] = {{2, true},    {2, false},          {1, true},
                    {1, false},   {66, true},          {2, false},
                    {3, true},    {3, false},          {130, true},
                    {66, false},  {67, true},          {200, true},
                    {136, false}, {137, true},         {UINT32_MAX, true},
                    {131, false}, {UINT32_MAX, false}, {UINT32_MAX - 1, true}};
    for (size_t i = 0; i < sizeof arrivals / sizeof *arrivals; i++)
        cr_assert_eq(opens(numbered(arrivals[i].sequence)), arrivals[i].is_taken, "arrival %zu", i);
}

Test(channel, when_the_sequences_run_out_it_seals_no_more)
{
    rp_packet packet = numbered(UINT32_MAX);
    rp_channel_seal(&client, &(rp_datagram){RP_DATAGRAM_PLAY}, &packet);
    EXPECT_EQ(packet.size, 0);
}
