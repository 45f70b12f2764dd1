#include "base/text.h"
#include "base/address.h"
#include "base/memory.h"
#include "tests/support/expect.h"

SUITE(text);

static void expect_shown(const char *text, const char *wanted, size_t columns)
{
    rp_buffer out = {0};
    EXPECT_EQ(rp_text_append_printable(&out, rp_bytes_of_text(text)), columns);
    *rp_buffer_extend(&out, 1) = '\0';
    EXPECT_TEXT((const char *)out.data, wanted);
    rp_buffer_free(&out);
}

Test(text, any_script_is_shown_as_it_is_and_measured_in_columns)
{
    expect_shown("e\u0301p\u00e9e", "e\u0301p\u00e9e", 4);
    expect_shown("\u5263\u58eb", "\u5263\u58eb", 4);
}

Test(text, whatever_could_steer_a_terminal_is_shown_as_an_escape)
{
    expect_shown("a\x1b[2J\r\n", "a\\x1b[2J\\x0d\\n", 14);
    expect_shown("\xc2\x9b", "\\u009b", 6);
    expect_shown("\xe2\x80\xa8", "\\u2028", 6);
    expect_shown("\xe2\x80\x8f", "\\u200f", 6);
    expect_shown("\xff!", "\\xff!", 5);
}

Test(text, an_error_that_is_too_long_is_cut_between_characters)
{
    rp_error error;
    rp_error_set(&error, "%s", repeat_text("\u20ac", sizeof error.text));
    EXPECT_TEXT(error.text, repeat_text("\u20ac", (sizeof error.text - 1) / 3));
}

Test(text, only_a_whole_decimal_number_in_range_is_an_integer)
{
    static const char *const wrong[] = {"",    "-",   " 1", "1 ",  "+1",
                                        "1.0", "0x1", "11", "-11", "99999999999999999999"};
    int64_t value;
    for (size_t i = 0; i < RP_COUNT(wrong); i++)
        cr_assert_not(rp_text_to_integer(wrong[i], -10, 10, &value), "'%s'", wrong[i]);
    cr_assert(rp_text_to_integer("-010", -10, 10, &value));
    EXPECT_EQ(value, -10);
}

SUITE(address);

static const char *reformat(const char *text)
{
    rp_address address;
    rp_error error;
    if (!rp_address_parse(text, 7780, &address, &error)) return format_text("%s", error.text);
    rp_address_text formatted = rp_address_format(&address);
    return format_text("%s", formatted.text);
}

Test(address, the_port_may_be_left_out_and_an_ipv6_host_stands_in_brackets)
{
    EXPECT_TEXT(reformat("localhost"), "localhost:7780");
    EXPECT_TEXT(reformat("127.0.0.1:65535"), "127.0.0.1:65535");
    EXPECT_TEXT(reformat("[::1]"), "[::1]:7780");
    EXPECT_TEXT(reformat("[::1]:0"), "[::1]:0");
}

Test(address, a_mistake_is_named)
{
    static const char *const wrong[] = {"", ":80", "::1", "[::1", "[::1]80", "ws://localhost"};
    for (size_t i = 0; i < RP_COUNT(wrong); i++)
        EXPECT_CONTAINS(reformat(wrong[i]), "is not HOST:PORT");
    EXPECT_CONTAINS(reformat(repeat_text("a", 256)), "is not HOST:PORT");
    EXPECT_CONTAINS(reformat("localhost:65536"), "0 to 65535");
    EXPECT_CONTAINS(reformat("localhost:"), "0 to 65535");
}

Test(address, a_name_that_only_looks_like_loopback_is_not)
{
    cr_assert(rp_address_is_loopback(&(rp_address){"127.0.0.2"}));
    cr_assert(rp_address_is_loopback(&(rp_address){"::1"}));
    cr_assert_not(rp_address_is_loopback(&(rp_address){"127.0.0.1.invalid"}));
    cr_assert_not(rp_address_is_loopback(&(rp_address){"0.0.0.0"}));
}
