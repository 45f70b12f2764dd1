#include "server/cluster/fragments.h"

#include "tests/support/expect.h"
#include "tests/support/hex.h"

static rp_assembler assembler;
static rp_buffer fragment, whole;

static void tear_down(void)
{
    rp_assembler_free(&assembler);
    rp_buffer_free(&fragment);
    rp_buffer_free(&whole);
}

SUITE(fragments, .fini = tear_down);

/* Passes on the three letters at `offset`. */
static bool carry(uint64_t id, const char *message, size_t offset)
{
    rp_buffer_free(&whole);
    rp_fragment_write(&fragment, id, rp_bytes_of_text(message), offset, RP_FRAGMENT_HEAD_BYTES + 3);
    return rp_assembler_take(&assembler, rp_buffer_bytes(&fragment), 0, &whole);
}

Test(fragments, have_these_bytes)
{
    rp_bytes message = rp_bytes_of_text("abcde");
    EXPECT_EQ(rp_fragment_write(&fragment, 0x0102030405060708, message, 0, 19), 3);
    EXPECT_BYTES(rp_buffer_bytes(&fragment), "0102030405060708 00000005 00000000 616263");
    EXPECT_EQ(rp_fragment_write(&fragment, 0x0102030405060708, message, 3, 19), 5);
    EXPECT_BYTES(rp_buffer_bytes(&fragment), "0102030405060708 00000005 00000003 6465");
}

Test(fragments, of_several_senders_may_be_mixed)
{
    cr_assert_not(carry(1, "abcde", 0));
    cr_assert_not(carry(2, "vwxyz", 0));
    cr_assert(carry(3, "123", 0));
    EXPECT_BYTES(rp_buffer_bytes(&whole), "313233");
    cr_assert(carry(1, "abcde", 3));
    EXPECT_BYTES(rp_buffer_bytes(&whole), "6162636465");
    cr_assert(carry(2, "vwxyz", 3));
    EXPECT_BYTES(rp_buffer_bytes(&whole), "767778797a");
    EXPECT_EQ(assembler.bytes, 0);
}

Test(fragments, make_no_message_if_one_is_lost)
{
    for (size_t lost = 0; lost < 9; lost += 3)
        for (size_t offset = 0; offset < 9; offset += 3)
            if (offset != lost) cr_assert_not(carry(lost, "abcdefghi", offset));
    cr_assert_not(carry(7, "abcdefghi", 6), "nor does the end of another stand in for it");
}
