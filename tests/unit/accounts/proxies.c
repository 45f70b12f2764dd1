#include "server/net/proxies.h"
#include "tests/support/expect.h"

SUITE(proxies);

static rp_ip ip(const char *text)
{
    rp_ip parsed;
    cr_assert(rp_ip_parse(text, &parsed), "%s", text);
    return parsed;
}

static bool is_ip(rp_ip actual, const char *wanted)
{
    return memcmp(actual.bytes, ip(wanted).bytes, sizeof actual.bytes) == 0;
}

static rp_subnet subnet(const char *text)
{
    rp_subnet parsed;
    cr_assert(rp_subnet_parse(text, &parsed, &(rp_error){0}), "%s", text);
    return parsed;
}

/* With 10.0.0.0/8 trusted. */
static rp_remote remote_of(const char *peer, const char *headers)
{
    rp_http_head *head = rp_http_head_new(true);
    rp_bytes request = rp_bytes_of_text(format_text("GET /ws HTTP/1.1\r\n%s\r\n\r\n", headers));
    EXPECT_EQ(rp_http_head_read(head, &request), RP_HTTP_COMPLETE);
    rp_remote remote =
        rp_remote_of_request(head, ip(peer), &(rp_proxies){{subnet("10.0.0.0/8")}, 1});
    rp_http_head_free(head);
    return remote;
}

Test(proxies, a_range_holds_its_last_address_and_not_the_next)
{
    static const char *const cases[][3] = {
        {"192.0.2.7", "192.0.2.7", "192.0.2.8"},
        {"172.16.0.0/12", "172.31.255.255", "172.32.0.0"},
        {"10.9.9.9/8", "::ffff:10.0.0.1", "11.0.0.0"},
        {"0.0.0.0/0", "255.255.255.255", "2001:db8::1"},
        {"2001:db8::/33", "2001:db8:7fff::1", "2001:db8:8000::"},
        {"::1", "::1", "127.0.0.1"},
    };
    for (size_t i = 0; i < RP_COUNT(cases); i++) {
        rp_subnet range = subnet(cases[i][0]);
        cr_assert(rp_subnet_contains(&range, ip(cases[i][1])), "%s", cases[i][0]);
        cr_assert_not(rp_subnet_contains(&range, ip(cases[i][2])), "%s", cases[i][0]);
    }
    static const char *const wrong[] = {"localhost", "10.0.0/8", "10.0.0.0/33",
                                        "::/129",    "::/",      "/8"};
    for (size_t i = 0; i < RP_COUNT(wrong); i++)
        cr_assert_not(rp_subnet_parse(wrong[i], &(rp_subnet){0}, &(rp_error){0}), "%s", wrong[i]);
}

Test(proxies, the_client_is_the_last_hop_that_is_not_trusted)
{
    static const char *const cases[][2] = {
        {"192.0.2.1", "192.0.2.1"},
        {"198.51.100.9, 192.0.2.1", "192.0.2.1"},
        {"198.51.100.9,192.0.2.1, 10.0.0.2", "192.0.2.1"},
        {"198.51.100.9\r\nAccept: */*\r\nx-forwarded-for: 192.0.2.1", "192.0.2.1"},
        {"nonsense, 192.0.2.1:4711", "192.0.2.1"},
        {"[2001:db8::1]:4711", "2001:db8::1"},
        {"2001:db8::1", "2001:db8::1"},
        {"10.0.0.3, 10.0.0.2", "10.0.0.3"},
        {"198.51.100.9, unknown", "10.0.0.1"},
        {"", "10.0.0.1"},
    };
    for (size_t i = 0; i < RP_COUNT(cases); i++)
        cr_assert(is_ip(remote_of("10.0.0.1", format_text("X-Forwarded-For: %s", cases[i][0])).ip,
                        cases[i][1]),
                  "%s", cases[i][0]);
}

Test(proxies, nobody_else_is_believed)
{
    rp_remote remote =
        remote_of("192.0.2.1", "X-Forwarded-For: 127.0.0.1\r\nX-Forwarded-Proto: https");
    cr_assert(is_ip(remote.ip, "192.0.2.1") && !remote.has_tls && !remote.is_local);
}

Test(proxies, only_loopback_with_no_forwarding_header_is_local)
{
    cr_assert(remote_of("127.0.0.2", "Accept: */*").is_local);
    cr_assert(remote_of("::1", "Accept: */*").is_local);
    cr_assert_not(remote_of("192.0.2.1", "Accept: */*").is_local);
    cr_assert_not(remote_of("10.0.0.1", "X-Forwarded-For: 127.0.0.1").is_local);
    cr_assert_not(remote_of("127.0.0.1", "Forwarded: for=192.0.2.1").is_local);
    cr_assert_not(remote_of("127.0.0.1", "X-Real-IP: 192.0.2.1").is_local);
    cr_assert_not(remote_of("127.0.0.1", "X-Forwarded-Proto: http").is_local);
}

Test(proxies, it_was_tls_only_if_every_hop_says_so)
{
    cr_assert(remote_of("10.0.0.1", "X-Forwarded-Proto: HTTPS").has_tls);
    cr_assert(remote_of("10.0.0.1", "X-Forwarded-Proto: https, wss").has_tls);
    cr_assert_not(remote_of("10.0.0.1", "X-Forwarded-Proto: https, http").has_tls);
    cr_assert_not(
        remote_of("10.0.0.1", "X-Forwarded-Proto: https\r\nX-Forwarded-Proto: ws").has_tls);
    cr_assert_not(remote_of("10.0.0.1", "X-Forwarded-For: 192.0.2.1").has_tls);
}
