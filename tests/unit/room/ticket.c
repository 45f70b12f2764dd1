#include "server/room/ticket.h"
#include "tests/support/expect.h"

static const rp_ticket issued = {
    .room = 12,
    .account = {RP_ID_MAX, "Zo\u00eb"},
    .reservation = 345,
    .expires_at = 1000,
    .loadout = {{2, 0, RP_UNPICKED, RP_UNPICKED, RP_UNPICKED, 7}},
};

static rp_ticket_keys keys;
static rp_buffer written;
static rp_ticket shown;

static void set_up(void)
{
    keys = rp_ticket_keys_derive(&(rp_key){{1}});
    rp_ticket_write(&written, &issued, &keys);
}

static void tear_down(void)
{
    rp_buffer_free(&written);
}

SUITE(ticket, .init = set_up, .fini = tear_down);

static const char *verdict_at(int64_t now)
{
    rp_refusal refusal;
    if (rp_ticket_read(rp_buffer_bytes(&written), &keys.public, now, &shown, &refusal))
        return "accepted";
    EXPECT_EQ(refusal.code, RP_BAD_TICKET);
    return format_text("%s", refusal.why.text);
}

Test(ticket, any_holder_of_the_servers_secret_reads_all_that_it_says)
{
    keys = rp_ticket_keys_derive(&(rp_key){{1}});
    EXPECT_TEXT(verdict_at(0), "accepted");
    EXPECT_EQ(shown.room, issued.room);
    EXPECT_EQ(shown.account.id, issued.account.id);
    EXPECT_TEXT(shown.account.name, issued.account.name);
    EXPECT_EQ(shown.reservation, issued.reservation);
    cr_assert_arr_eq(&shown.loadout, &issued.loadout, sizeof issued.loadout);
}

Test(ticket, it_expires)
{
    EXPECT_TEXT(verdict_at(1000), "accepted");
    EXPECT_CONTAINS(verdict_at(1001), "expired");
}

Test(ticket, another_server_refuses_it)
{
    keys = rp_ticket_keys_derive(&(rp_key){{2}});
    EXPECT_CONTAINS(verdict_at(0), "did not issue");
}

Test(ticket, no_byte_can_be_changed)
{
    for (size_t i = 0; i < written.size; i++) {
        written.data[i] ^= 1;
        EXPECT_CONTAINS(verdict_at(0), "did not issue");
        written.data[i] ^= 1;
    }
}

Test(ticket, it_cannot_be_lengthened_or_cut_short)
{
    *rp_buffer_extend(&written, 1) = 0;
    EXPECT_CONTAINS(verdict_at(0), "did not issue");
    for (written.size--; written.size > 0;) {
        written.size--;
        EXPECT_CONTAINS(verdict_at(0), "did not issue");
    }
}
