/* The native stream and WebSocket, fed in pieces of every size down to one byte. */
#include "base/memory.h"
#include "proto/http.h"
#include "proto/stream.h"
#include "proto/websocket.h"
#include "tests/support/expect.h"
#include "tests/support/hex.h"

enum { FRAME_PLAIN_BYTES = RP_NOISE_MESSAGE_BYTES_MAX - RP_NOISE_TAG_BYTES };

static const size_t piece_sizes[] = {1, 2, 7, 4096, SIZE_MAX};

typedef struct {
    rp_stream stream;
    rp_websocket *websocket; /* NULL for the native stream */
    rp_buffer output;
    rp_buffer received; /* every message, end to end */
} peer;

static peer client, server;
static rp_keypair server_keys;

static void release(peer *each)
{
    rp_stream_free(&each->stream);
    rp_websocket_free(each->websocket);
    rp_buffer_free(&each->output);
    rp_buffer_free(&each->received);
    *each = (peer){0};
}

static void tear_down(void)
{
    release(&client);
    release(&server);
}

static rp_read_status read_next(peer *to, rp_read *read)
{
    return to->websocket ? rp_websocket_read(to->websocket, read)
                         : rp_stream_read(&to->stream, read);
}

/* Says what came of it: "opened;", a message's size and ";", "closed", or a refusal. */
static const char *feed(peer *to, rp_bytes bytes, size_t piece_size)
{
    const char *story = "";
    while (bytes.size > 0) {
        rp_refusal fault;
        rp_read read = {rp_bytes_take(&bytes, piece_size), &to->output, .fault = &fault};
        for (rp_read_status status; (status = read_next(to, &read)) != RP_READ_MORE;) {
            if (status == RP_READ_CLOSED) return format_text("%sclosed", story);
            if (status == RP_READ_FAILED)
                return format_text("%s%s: %s", story, rp_refusal_name(fault.code), fault.why.text);
            if (status == RP_READ_MESSAGE) rp_buffer_append(&to->received, read.message);
            story = status == RP_READ_OPENED ? format_text("%sopened;", story)
                                             : format_text("%s%zu;", story, read.message.size);
        }
        if (read.input.size > 0) cr_assert_fail("%zu bytes were left unread", read.input.size);
    }
    return story;
}

static const char *deliver(peer *from, peer *to, size_t piece_size)
{
    const char *story = feed(to, rp_buffer_bytes(&from->output), piece_size);
    from->output.size = 0;
    return story;
}

static void send_from(peer *from, rp_bytes message)
{
    if (from->websocket)
        rp_websocket_write(from->websocket, message, &from->output);
    else
        rp_stream_write(&from->stream, message, &from->output);
}

static rp_bytes filler(size_t size)
{
    return (rp_bytes){(const uint8_t *)repeat_text("abcdefg", size / 7 + 1), size};
}

static void expect_to_cross(peer *from, peer *to, const size_t *sizes, size_t count,
                            size_t piece_size)
{
    rp_buffer sent = {0};
    const char *wanted = "";
    for (size_t i = 0; i < count; i++) {
        send_from(from, filler(sizes[i]));
        rp_buffer_append(&sent, filler(sizes[i]));
        wanted = format_text("%s%zu;", wanted, sizes[i]);
    }
    EXPECT_TEXT(deliver(from, to, piece_size), wanted);
    cr_assert(rp_bytes_equal(rp_buffer_bytes(&to->received), rp_buffer_bytes(&sent)));
    rp_buffer_free(&sent);
}

static void expect_messages_to_cross_both_ways(size_t piece_size)
{
    static const size_t small[] = {1, 0, 125, 126, RP_CLIENT_MESSAGE_BYTES_MAX, 3};
    static const size_t large[] = {FRAME_PLAIN_BYTES - 1, FRAME_PLAIN_BYTES, 65536, 0, 5};
    expect_to_cross(&client, &server, small, RP_COUNT(small), piece_size);
    expect_to_cross(&server, &client, large, RP_COUNT(large), piece_size);
}

SUITE(stream, .fini = tear_down);

static void begin_stream(void)
{
    tear_down();
    server_keys = rp_keypair_generate();
    rp_stream_accept(&server.stream, &server_keys);
    rp_stream_connect(&client.stream, &client.output);
}

static void open_stream(size_t piece_size)
{
    begin_stream();
    EXPECT_TEXT(deliver(&client, &server, piece_size), "opened;");
    EXPECT_TEXT(deliver(&server, &client, piece_size), "opened;");
}

Test(stream, the_client_learns_the_servers_key_and_messages_cross_in_any_pieces)
{
    for (size_t i = 0; i < RP_COUNT(piece_sizes); i++) {
        open_stream(piece_sizes[i]);
        cr_assert_arr_eq(&client.stream.server_key, &server_keys.public, RP_KEY_BYTES);
        expect_messages_to_cross_both_ways(piece_sizes[i]);
    }
}

Test(stream, it_begins_with_the_magic_the_version_and_a_frame_of_one_key)
{
    begin_stream();
    EXPECT_EQ(client.output.size, 6 + RP_KEY_BYTES);
    EXPECT_BYTES(((rp_bytes){client.output.data, 6}), "89 52 50 01 0020");
}

Test(stream, another_protocol_is_refused_without_an_answer)
{
    begin_stream();
    EXPECT_CONTAINS(feed(&server, from_hex("89 50 4e 47"), 1), "does not speak");
    EXPECT_EQ(server.output.size, 0);
}

Test(stream, another_version_is_told_which_the_server_has)
{
    begin_stream();
    EXPECT_CONTAINS(feed(&server, from_hex("89 52 50 63"), 1), "version 99");
    EXPECT_BYTES(rp_buffer_bytes(&server.output), "89 52 50 01");
}

Test(stream, a_short_or_worthless_key_fails_the_handshake)
{
    for (size_t size = RP_KEY_BYTES - 1; size <= RP_KEY_BYTES; size++) {
        begin_stream();
        rp_bytes hello = from_hex(format_text("89525001 %04zx %s", size, repeat_text("00", size)));
        EXPECT_TEXT(feed(&server, hello, 1), "malformed: the handshake failed");
    }
}

Test(stream, an_altered_answer_fails_the_handshake)
{
    for (size_t at = 6; at < 6 + 96; at += 19) {
        begin_stream();
        deliver(&client, &server, SIZE_MAX);
        server.output.data[at] ^= 1;
        EXPECT_TEXT(deliver(&server, &client, 1), "malformed: the handshake failed");
    }
}

Test(stream, an_oversized_frame_is_refused_on_its_length_alone)
{
    begin_stream();
    EXPECT_CONTAINS(feed(&server, from_hex("89525001 1000"), 1), "too_large");
    open_stream(SIZE_MAX);
    send_from(&client, filler(RP_CLIENT_MESSAGE_BYTES_MAX + 1));
    EXPECT_CONTAINS(feed(&server, (rp_bytes){client.output.data, 2}, 1), "too_large");
}

Test(stream, a_handshake_frame_may_have_a_payload_up_to_its_limit)
{
    for (size_t size = 272; size <= 273; size++) {
        begin_stream();
        rp_buffer_append(&client.output, filler(size - RP_KEY_BYTES));
        client.output.data[4] = (uint8_t)(size >> 8);
        client.output.data[5] = (uint8_t)size;
        EXPECT_CONTAINS(deliver(&client, &server, 1), size == 272 ? "opened;" : "too_large");
    }
}

static void expect_the_servers_largest_message_and_no_larger(void)
{
    rp_bytes too_large = filler((8 << 20) + 1);
    send_from(&server, (rp_bytes){too_large.data, too_large.size - 1});
    EXPECT_TEXT(deliver(&server, &client, SIZE_MAX), "8388608;");
    send_from(&server, too_large);
    EXPECT_CONTAINS(deliver(&server, &client, SIZE_MAX), "too_large");
}

Test(stream, a_client_limits_the_servers_messages)
{
    open_stream(SIZE_MAX);
    expect_the_servers_largest_message_and_no_larger();
}

Test(stream, a_message_is_not_sent_in_the_clear)
{
    open_stream(SIZE_MAX);
    send_from(&client, filler(70));
    cr_assert_null(memmem(client.output.data, client.output.size, "abcdefg", 7));
}

Test(stream, an_altered_repeated_or_empty_frame_is_refused)
{
    static const char refused[] = "malformed: a frame failed authentication";
    open_stream(SIZE_MAX);
    send_from(&client, filler(10));
    client.output.data[5] ^= 1;
    EXPECT_TEXT(deliver(&client, &server, 1), refused);

    open_stream(SIZE_MAX);
    send_from(&client, filler(10));
    EXPECT_TEXT(feed(&server, rp_buffer_bytes(&client.output), 1), "10;");
    EXPECT_TEXT(deliver(&client, &server, 1), refused);

    open_stream(SIZE_MAX);
    EXPECT_TEXT(feed(&server, from_hex("0000"), 1), refused);
}

SUITE(websocket, .fini = tear_down);

static void open_websocket(void)
{
    tear_down();
    client.websocket = rp_websocket_new(false);
    server.websocket = rp_websocket_new(true);
}

static const char *server_reads(const char *hex, size_t piece_size)
{
    open_websocket();
    return feed(&server, from_hex(hex), piece_size);
}

Test(websocket, the_accept_key_is_that_of_the_standards_example)
{
    rp_websocket_token accept = rp_websocket_accept_key("dGhlIHNhbXBsZSBub25jZQ==");
    EXPECT_TEXT(accept.text, "s3pPLMBiTxaQ9kYGzzhZRbK+xOo=");
}

Test(websocket, messages_cross_in_any_pieces)
{
    for (size_t i = 0; i < RP_COUNT(piece_sizes); i++) {
        open_websocket();
        expect_messages_to_cross_both_ways(piece_sizes[i]);
    }
}

Test(websocket, fragments_are_joined_and_a_ping_between_them_is_answered)
{
    for (size_t i = 0; i < RP_COUNT(piece_sizes); i++) {
        EXPECT_TEXT(server_reads("02 82 01020304 abb9  89 82 00000000 1122  00 80 00000000"
                                 "80 81 ff000000 33",
                                 piece_sizes[i]),
                    "3;");
        EXPECT_BYTES(rp_buffer_bytes(&server.received), "aabbcc");
        EXPECT_BYTES(rp_buffer_bytes(&server.output), "8a 02 1122");
    }
}

Test(websocket, a_close_frame_ends_it)
{
    open_websocket();
    rp_websocket_write_close(server.websocket, RP_WEBSOCKET_GOING_AWAY, &server.output);
    EXPECT_BYTES(rp_buffer_bytes(&server.output), "88 02 03e9");
    EXPECT_TEXT(deliver(&server, &client, 1), "closed");
}

Test(websocket, a_frame_that_breaks_the_protocol_is_refused)
{
    static const char *const frames[] = {
        "82 01 00",                             /* unmasked */
        "81 81 00000000 61",                    /* text */
        "c2 81 00000000 00",                    /* compressed, unasked */
        "83 80 00000000",                       /* unknown data */
        "8b 80 00000000",                       /* unknown control */
        "80 81 00000000 00",                    /* continues nothing */
        "02 81 00000000 00  82 81 00000000 00", /* begins within a message */
        "09 80 00000000",                       /* a ping in fragments */
        "89 fe 007e 00000000 00",               /* a long ping */
    };
    for (size_t i = 0; i < RP_COUNT(frames); i++) {
        EXPECT_CONTAINS(server_reads(frames[i], 1), "malformed");
        EXPECT_CONTAINS(server_reads(frames[i], SIZE_MAX), "malformed");
    }
}

Test(websocket, an_oversized_message_is_refused_at_its_first_byte_even_in_fragments)
{
    EXPECT_CONTAINS(server_reads("82 fe 4001 00000000 00", 1), "too_large");
    EXPECT_CONTAINS(server_reads("82 ff 7fffffffffffffff 00000000 00", 1), "too_large");
    EXPECT_CONTAINS(server_reads("02 81 00000000 00  80 fe 4000 00000000 00", 1), "too_large");
}

Test(websocket, a_client_limits_the_servers_messages)
{
    open_websocket();
    expect_the_servers_largest_message_and_no_larger();
}

SUITE(http);

static rp_http_status read_head(rp_http_head *head, rp_bytes *rest, size_t piece_size)
{
    rp_http_status status = RP_HTTP_MORE;
    while (status == RP_HTTP_MORE && rest->size > 0) {
        rp_bytes piece = {rest->data, RP_MIN(piece_size, rest->size)};
        size_t offered = piece.size;
        status = rp_http_head_read(head, &piece);
        rp_bytes_take(rest, offered - piece.size);
    }
    return status;
}

Test(http, a_head_is_read_in_any_pieces_and_no_further)
{
    for (size_t i = 0; i < RP_COUNT(piece_sizes); i++) {
        rp_bytes input = rp_bytes_of_text("GET /ws?a=1 HTTP/1.1\r\nEmpty:\r\nHOST: here\r\n"
                                          "Connection: keep-alive, Upgrade\r\n\r\nrest");
        rp_http_head *head = rp_http_head_new(true);
        EXPECT_EQ(read_head(head, &input, piece_sizes[i]), RP_HTTP_COMPLETE);
        EXPECT_EQ(input.size, 4);
        EXPECT_TEXT(rp_http_target(head), "/ws?a=1");
        EXPECT_TEXT(rp_http_header(head, "Host"), "here");
        cr_assert(rp_http_header_lists(head, "connection", "upgrade"));
        cr_assert_not(rp_http_header_lists(head, "connection", "keep"));
        rp_http_head_free(head);
    }
}

static rp_http_status status_of(const char *text)
{
    rp_bytes input = rp_bytes_of_text(text);
    rp_http_head *head = rp_http_head_new(true);
    rp_http_status status = read_head(head, &input, 100);
    rp_http_head_free(head);
    return status;
}

Test(http, an_endless_or_malformed_head_is_refused)
{
    EXPECT_EQ(status_of(format_text("GET /%s", repeat_text("a", RP_HTTP_HEAD_BYTES_MAX))),
              RP_HTTP_TOO_LARGE);
    EXPECT_EQ(status_of("HELLO THERE\r\n\r\n"), RP_HTTP_MALFORMED);
}
