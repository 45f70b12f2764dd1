/* The native stream, at either end: before the handshake, and after it with a peer who has the
 * keys.
 */
#include "proto/stream.h"
#include "tests/fuzz/fuzz.h"

/* The rest of a piece's first byte is the size of the chunks that it arrives in. */
enum { RAW, MESSAGE, FULL_FRAME, LONG_MESSAGE, ACTIONS };

typedef struct {
    rp_stream stream;
    rp_buffer output, received;
    int messages;
    bool has_failed;
} end;

static void feed(end *to, rp_bytes bytes, size_t chunk_size)
{
    while (bytes.size > 0 && !to->has_failed) {
        rp_refusal fault;
        rp_read read = {rp_bytes_take(&bytes, chunk_size), &to->output, .fault = &fault};
        for (rp_read_status status;
             !to->has_failed && (status = rp_stream_read(&to->stream, &read)) != RP_READ_MORE;) {
            to->has_failed = status == RP_READ_FAILED;
            if (status != RP_READ_MESSAGE) continue;
            FUZZ_REQUIRE(!to->stream.server || read.message.size <= RP_CLIENT_MESSAGE_BYTES_MAX);
            to->messages++;
            to->received.size = 0;
            rp_buffer_append(&to->received, read.message);
        }
        FUZZ_REQUIRE(to->has_failed || read.input.size == 0);
    }
}

static void pass_on(end *from, end *to, size_t chunk_size)
{
    feed(to, rp_buffer_bytes(&from->output), chunk_size);
    from->output.size = 0;
}

static void begin(end *server, end *client)
{
    static rp_keypair key;
    if (!key.secret.bytes[0]) key = rp_keypair_from_secret((rp_key){{1}});
    *server = *client = (end){0};
    rp_stream_accept(&server->stream, &key);
    rp_stream_connect(&client->stream, &client->output);
}

static void free_end(end *e)
{
    rp_stream_free(&e->stream);
    rp_buffer_free(&e->output);
    rp_buffer_free(&e->received);
}

static size_t chunk_size_of(const fuzz_piece *piece)
{
    return piece->action < ACTIONS ? SIZE_MAX : piece->action / ACTIONS;
}

static bool is_for_server(const fuzz_input *input)
{
    return strcmp(input->arguments[0], "server") == 0;
}

static bool run_handshake(const fuzz_input *input)
{
    end server, client;
    begin(&server, &client);
    end *reader = is_for_server(input) ? &server : &client;
    rp_bytes body = input->body;
    for (fuzz_piece piece = {0}; fuzz_piece_take(&body, &piece);)
        feed(reader, piece.bytes, chunk_size_of(&piece));
    FUZZ_REQUIRE(reader->messages == 0);
    bool is_open = reader->stream.stage == RP_STREAM_OPEN;
    free_end(&server);
    free_end(&client);
    return is_open;
}

/* Returns whether it is a whole message, which is then in `message`. */
static bool send_piece(end *peer, const fuzz_piece *piece, rp_buffer *message)
{
    enum { FULL = RP_NOISE_MESSAGE_BYTES_MAX - RP_NOISE_TAG_BYTES, LENGTH_STEP = 1024 };
    int action = piece->action % ACTIONS;
    message->size = 0;
    rp_buffer_append(action == RAW ? &peer->output : message, piece->bytes);
    size_t padding = action == FULL_FRAME ? FULL : 0;
    if (action == LONG_MESSAGE && message->size > 0) padding = message->data[0] * LENGTH_STEP;
    if (padding > 0) memset(rp_buffer_extend(message, padding), 'x', padding);
    if (action != RAW) rp_stream_write(&peer->stream, rp_buffer_bytes(message), &peer->output);
    return action != RAW;
}

static bool run_opened(const fuzz_input *input)
{
    enum { LONG_BYTES = 4096, BYTES_MAX = 512 * 1024 };
    end server, client;
    begin(&server, &client);
    pass_on(&client, &server, SIZE_MAX);
    pass_on(&server, &client, SIZE_MAX);
    end *reader = is_for_server(input) ? &server : &client;
    end *peer = is_for_server(input) ? &client : &server;
    size_t bytes_max = is_for_server(input) ? RP_CLIENT_MESSAGE_BYTES_MAX : SIZE_MAX;

    rp_buffer message = {0};
    bool is_sound = true;
    size_t bytes_sent = 0;
    rp_bytes body = input->body;
    for (fuzz_piece piece = {0}; fuzz_piece_take(&body, &piece);) {
        if (bytes_sent > BYTES_MAX) continue;
        int messages = reader->messages;
        is_sound &= send_piece(peer, &piece, &message) && message.size <= bytes_max;
        bytes_sent += message.size;
        pass_on(peer, reader, message.size > LONG_BYTES ? LONG_BYTES : chunk_size_of(&piece));
        if (!is_sound) continue;
        FUZZ_REQUIRE(reader->messages == messages + 1);
        FUZZ_REQUIRE(rp_bytes_equal(rp_buffer_bytes(&reader->received), rp_buffer_bytes(&message)));
    }
    rp_buffer_free(&message);
    free_end(&server);
    free_end(&client);
    return is_sound;
}

static void sow(fuzz_seeds *seeds)
{
    /* A target draws the same keys as this does, so the answer fits its client's hello. */
    end server, client;
    begin(&server, &client);
    rp_buffer body = {0};
    fuzz_piece_write(&body, RAW, rp_buffer_bytes(&client.output));
    fuzz_seed(seeds, &body, "handshake server");
    pass_on(&client, &server, SIZE_MAX);
    fuzz_piece_write(&body, RAW + ACTIONS, rp_buffer_bytes(&server.output));
    fuzz_seed(seeds, &body, "handshake client");
    fuzz_word(seeds, (rp_bytes){server.output.data, 4});
    free_end(&server);
    free_end(&client);

    for (int is_server = 0; is_server <= 1; is_server++) {
        fuzz_piece_write(&body, MESSAGE + ACTIONS, rp_bytes_of_text("short"));
        fuzz_piece_write(&body, LONG_MESSAGE, rp_bytes_of_text("\x0f"));
        fuzz_piece_write(&body, is_server ? MESSAGE : FULL_FRAME, rp_bytes_of_text(""));
        fuzz_seed(seeds, &body, "opened %s", is_server ? "server" : "client");
    }
}

static const fuzz_form forms[] = {
    {"handshake", FUZZ_BYTES, run_handshake},
    {"opened", FUZZ_BYTES, run_opened},
};

const fuzz_target fuzz_stream = {"stream", RP_SLICE_OF(forms), sow};
