#include "proto/protocol.h"
#include "tests/e2e/support/peer.h"

E2E_SUITE(bad_input);

#define BYTES(literal) ((rp_bytes){(const uint8_t *)(literal), sizeof(literal) - 1})

static void write_to_socket(const peer *client, rp_bytes bytes)
{
    cr_assert_eq(send(client->link->socket, bytes.data, bytes.size, MSG_NOSIGNAL),
                 (ssize_t)bytes.size);
}

Test(bad_input, broken_messagepack_gets_a_named_error_and_the_connection_goes_on)
{
    const struct {
        rp_bytes message;
        const char *code, *cause;
    } cases[] = {
        {BYTES(""), "malformed", "cut short"},
        {BYTES("\x81\xa4type\xa4pi"), "malformed", "cut short"},
        {BYTES("\xdd\xff\xff\xff\xff"), "malformed", "cut short"},
        {BYTES("\xdf\xff\xff\xff\xff"), "malformed", "cut short"},
        {BYTES("\xc6\xff\xff\xff\xff"), "malformed", "cut short"},
        {BYTES("\x81\xa4type\xa4ping\x01"), "malformed", "more bytes follow"},
        {BYTES("\xc1"), "malformed", "not MessagePack"},
        {BYTES("\x81\xa4type\xa2\xff\xfe"), "malformed", "not UTF-8"},
        {BYTES("\x82\xa4type\xa4ping\xa4type\xa4ping"), "malformed", "same key twice"},
        {BYTES("\x81\x01\x02"), "malformed", "key is not a string"},
        {BYTES("\x92\x01\xca\x7f\xc0\0\0"), "malformed", "not finite"},
        {BYTES("\x92\x01\xcb\xff\xf0\0\0\0\0\0\0"), "malformed", "not finite"},
        {rp_bytes_of_text(repeated("\x91", 5000)), "too_deep", "nests"},
        {rp_bytes_of_text(formatted("\xdc\x10\x10%s", repeated("\x01", 0x1010))), "too_large",
         "too many values"},
    };
    server *host = server_start();
    for (transport over = TCP; over < TRANSPORTS; over++) {
        peer *client = peer_guest(host, over);
        for (size_t i = 0; i < RP_COUNT(cases); i++) {
            peer_send_bytes(client, cases[i].message);
            json_t *answer = peer_receive(client);
            ASSERT_REFUSED(answer, cases[i].code);
            ASSERT_CONTAINS(text_at(answer, "message"), cases[i].cause);
        }
        ASSERT_SERVED(client);
    }
}

Test(bad_input, a_mistyped_message_gets_an_error_that_names_the_fault)
{
    const struct {
        const char *message, *code, *cause;
    } cases[] = {
        {"7", "malformed", "'type'"},
        {"{}", "malformed", "'type'"},
        {"{'type': 7}", "malformed", "'type'"},
        {"[]", "unknown_type", "array"},
        {"{'type': 'dance'}", "unknown_type", "'dance'"},
        {formatted("{'type': '%s'}", repeated("€", 1000)), "unknown_type", "€"},
        {formatted("{'type': 'a%s'}", repeated("€", 1000)), "unknown_type", "€"},
        {"{'type': 'ping', 'id': 'one'}", "bad_field", "'id'"},
        {"{'type': 'ping', 'id': -1}", "bad_field", "'id'"},
        {"{'type': 'create'}", "bad_field", "'rules' is missing"},
        {"{'type': 'create', 'rules': ['pair']}", "bad_field", "'rules'"},
        {"{'type': 'join'}", "bad_field", "takes one of"},
        {"{'type': 'join', 'room': 1.5}", "bad_field", "'room'"},
        {"{'type': 'join', 'room': 1e300}", "bad_field", "'room'"},
        {"{'type': 'seat', 'ticket': 'text'}", "bad_field", "'ticket'"},
        {formatted("{'type': 'ping', 'pad': '%s'}", repeated("x", 300)), "too_large", "'ping'"},
    };
    server *host = server_start();
    for (transport over = TCP; over < TRANSPORTS; over++) {
        peer *client = peer_guest(host, over);
        for (size_t i = 0; i < RP_COUNT(cases); i++) {
            SEND(client, "%s", cases[i].message);
            json_t *answer = peer_receive(client);
            ASSERT_REFUSED(answer, cases[i].code);
            ASSERT_CONTAINS(text_at(answer, "message"), cases[i].cause);
        }
        ASSERT_MATCHES(ASK(client, "{'type': 'ping', 'from_the_future': 1}"), "{'type': 'reply'}");
    }
}

Test(bad_input, a_bad_input_is_refused_and_the_player_keeps_the_seat)
{
    const struct {
        const char *message, *cause;
    } cases[] = {
        {"[1]", "tick"},
        {"[1, 0, 0, [[]]]", "tick"},
        {"[1, 5, 6, [[]]]", "'behind'"},
        {"[1, 5, 0, []]", "1 to 32 inputs"},
        {"[1, 5, 0, [7]]", "array of integers"},
        {"[1, 5, 0, [[0, 101]]]", "'pace'"},
        {"[1, 5, 0, [['north']]]", "'heading'"},
        {"[1, 2000000000, 0, [[], []]]", "ahead of the match"},
    };
    peer *player = peer_player(server_start(), TCP, "pair");
    for (size_t i = 0; i < RP_COUNT(cases); i++) {
        SEND(player, "%s", cases[i].message);
        json_t *answer = peer_await(player, "error");
        ASSERT_REFUSED(answer, "bad_field");
        ASSERT_CONTAINS(text_at(answer, "message"), cases[i].cause);
    }
    ASSERT_MATCHES(ASK(player, "{'type': 'leave'}"), "{'type': 'reply'}");
}

static void assert_out_of_phase(peer *client, const char *const *types)
{
    for (; *types; types++) ASSERT_REFUSED(ASK(client, "{'type': '%s'}", *types), "out_of_phase");
}

Test(bad_input, each_phase_allows_only_its_own_messages)
{
    server *host = server_start();
    assert_out_of_phase(peer_connect(host, TCP),
                        WORDS("pack", "list", "create", "join", "resync", "leave", "admin"));
    assert_out_of_phase(peer_player(host, TCP, "pair"),
                        WORDS("login", "create", "join", "seat", "admin"));
    peer *guest = peer_guest(host, WS);
    assert_out_of_phase(guest, WORDS("login", "resync", "leave", "admin"));
    SEND(guest, "[1, 5, 0, [[]]]");
    ASSERT_REFUSED(peer_receive(guest), "out_of_phase");
}

Test(bad_input, a_burst_of_requests_is_limited_for_that_client_alone)
{
    server *host = server_start();
    peer *hasty = peer_guest(host, TCP);
    for (int id = 100; id < 600; id++) SEND(hasty, "{'type': 'ping', 'id': %d}", id);
    ASSERT_REFUSED(peer_await(hasty, "error"), "rate_limited");
    ASSERT_SERVED(peer_guest(host, TCP));
}

Test(bad_input, an_oversized_message_closes_only_its_connection)
{
    server *host = server_start();
    peer *bystander = peer_player(host, TCP, "pair");
    for (transport over = TCP; over < TRANSPORTS; over++) {
        peer *client = peer_player(host, over, "scuffle");
        peer_send_bytes(client, rp_bytes_of_text(repeated("x", RP_CLIENT_MESSAGE_BYTES_MAX)));
        ASSERT_REFUSED(peer_await(client, "error"), "malformed");
        peer_send_bytes(client, rp_bytes_of_text(repeated("x", RP_CLIENT_MESSAGE_BYTES_MAX + 1)));
        ASSERT_REFUSED(peer_last_words(client), "too_large");
    }
    ASSERT_SERVED(bystander);
    WAIT_UNTIL(server_figure(host, "players") == 1);
}

Test(bad_input, a_broken_frame_closes_only_its_connection)
{
    const struct {
        transport over;
        rp_bytes frame;
        const char *code;
    } cases[] = {
        {TCP, BYTES("\0\x14not sealed by anyone"), "malformed"},
        {TCP, BYTES("\0\0"), "malformed"},
        {TCP, BYTES("\xff\xff"), "too_large"},
        {WS, BYTES("\x82\x01\x80"), "malformed"},                        /* not masked */
        {WS, BYTES("\x81\x81\0\0\0\0x"), "malformed"},                   /* text */
        {WS, BYTES("\x80\x81\0\0\0\0x"), "malformed"},                   /* continues nothing */
        {WS, BYTES("\x82\xff\0\0\x01\0\0\0\0\0\0\0\0\0x"), "too_large"}, /* claims a terabyte */
    };
    server *host = server_start();
    peer *bystander = peer_player(host, TCP, "pair");
    for (size_t i = 0; i < RP_COUNT(cases); i++) {
        peer *client = peer_guest(host, cases[i].over);
        write_to_socket(client, cases[i].frame);
        ASSERT_REFUSED(peer_last_words(client), cases[i].code);
    }
    ASSERT_SERVED(bystander);
}

Test(bad_input, hanging_up_within_a_frame_frees_the_seat)
{
    const rp_bytes beginnings[] = {[TCP] = BYTES("\0\x40xy"), [WS] = BYTES("\x82\xc0\0\0\0\0xy")};
    server *host = SERVER_START("--pack", SMALL_PACK, "--grace", "0");
    for (transport over = TCP; over < TRANSPORTS; over++) {
        peer *client = peer_player(host, over, "pair");
        write_to_socket(client, beginnings[over]);
        peer_hang_up(client);
        WAIT_UNTIL(server_figure(host, "rooms") == 0);
    }
}

Test(bad_input, another_protocol_or_version_is_turned_away)
{
    server *host = server_start();
    ASSERT_CONTAINS(server_exchange(host, "\x16\x03\x01\x02"), "For TLS, use a reverse proxy");
    cr_assert_str_empty(server_exchange(host, "\x89PNG"));
    cr_assert_str_eq(server_exchange(host, "\x89RP\x7f"), "\x89RP\x01");
    ASSERT_SERVED(peer_guest(host, TCP));
}
