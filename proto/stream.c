#include "proto/stream.h"

#include "base/memory.h"

#include <sodium.h>

enum {
    LENGTH_BYTES = 2,
    MAGIC_BYTES = 3,
    HANDSHAKE_BYTES_MAX = 256,
    PLAIN_BYTES_MAX = RP_NOISE_MESSAGE_BYTES_MAX - RP_NOISE_TAG_BYTES,
};

/* Also the Noise prologue, so that nobody in between can change the version. */
static const uint8_t greeting_bytes[] = {RP_STREAM_FIRST_BYTE, 'R', 'P', RP_PROTOCOL_VERSION};
static const rp_bytes greeting = {greeting_bytes, sizeof greeting_bytes};

static size_t begin_frame(rp_buffer *output)
{
    rp_buffer_extend(output, LENGTH_BYTES);
    return output->size;
}

static void end_frame(rp_buffer *output, size_t start)
{
    size_t length = output->size - start;
    output->data[start - 2] = (uint8_t)(length >> 8);
    output->data[start - 1] = (uint8_t)length;
}

static void begin_handshake(rp_handshake *handshake)
{
    rp_keypair ephemeral = rp_keypair_generate();
    rp_handshake_init(handshake, greeting, &ephemeral);
    sodium_memzero(&ephemeral, sizeof ephemeral);
}

void rp_stream_connect(rp_stream *stream, rp_buffer *output)
{
    *stream = (rp_stream){.handshake = rp_alloc(sizeof(rp_handshake))};
    begin_handshake(stream->handshake);
    rp_buffer_append(output, greeting);
    size_t start = begin_frame(output);
    rp_handshake_write_hello(stream->handshake, (rp_bytes){0}, output);
    end_frame(output, start);
}

void rp_stream_accept(rp_stream *stream, const rp_keypair *server)
{
    *stream = (rp_stream){.server = server};
}

void rp_stream_free(rp_stream *stream)
{
    if (stream->handshake) sodium_memzero(stream->handshake, sizeof *stream->handshake);
    free(stream->handshake);
    rp_buffer_free(&stream->partial);
    rp_buffer_free(&stream->assembly.bytes);
    sodium_memzero(stream, sizeof *stream);
}

/* Shows the next `size` bytes without consuming them, copying only if they came in pieces. */
static const uint8_t *peek(rp_stream *stream, rp_read *read, size_t size)
{
    if (stream->partial.size == 0 && read->input.size >= size) return read->input.data;
    if (stream->partial.size < size)
        rp_buffer_append(&stream->partial,
                         rp_bytes_take(&read->input, size - stream->partial.size));
    return stream->partial.size >= size ? stream->partial.data : NULL;
}

static void consume(rp_stream *stream, rp_read *read, size_t size)
{
    if (stream->partial.size > 0)
        rp_buffer_free(&stream->partial);
    else
        rp_bytes_take(&read->input, size);
}

static rp_read_status read_greeting(rp_stream *stream, rp_read *read, const uint8_t *theirs)
{
    if (memcmp(theirs, greeting.data, MAGIC_BYTES) != 0)
        return RP_READ_FAIL(read, RP_MALFORMED, "the peer does not speak Riposte's protocol");
    /* Also when the versions differ, so that the client can say which one the server has. */
    if (stream->server) rp_buffer_append(read->output, greeting);
    if (theirs[MAGIC_BYTES] != RP_PROTOCOL_VERSION)
        return RP_READ_FAIL(read, RP_MALFORMED,
                            "the peer speaks version %u of the protocol, not %d",
                            theirs[MAGIC_BYTES], RP_PROTOCOL_VERSION);
    stream->stage = RP_STREAM_HANDSHAKE;
    return RP_READ_MORE;
}

static bool answer_hello(rp_stream *stream, rp_bytes hello, rp_buffer *output)
{
    rp_handshake handshake;
    begin_handshake(&handshake);
    size_t start = begin_frame(output);
    bool answered = rp_handshake_read_hello(&handshake, hello, &stream->assembly.bytes) &&
                    rp_handshake_write_answer(&handshake, stream->server, (rp_bytes){0}, output);
    if (answered)
        end_frame(output, start);
    else
        output->size = start - LENGTH_BYTES;
    rp_handshake_finish(&handshake, &stream->receiving, &stream->sending);
    return answered;
}

static bool take_answer(rp_stream *stream, rp_bytes answer)
{
    bool taken = rp_handshake_read_answer(stream->handshake, answer, &stream->server_key,
                                          &stream->assembly.bytes);
    rp_handshake_finish(stream->handshake, &stream->sending, &stream->receiving);
    free(stream->handshake);
    stream->handshake = NULL;
    return taken;
}

static rp_read_status read_frame(rp_stream *stream, rp_read *read, rp_bytes frame)
{
    if (stream->stage == RP_STREAM_HANDSHAKE) {
        if (!(stream->server ? answer_hello(stream, frame, read->output)
                             : take_answer(stream, frame)))
            return RP_READ_FAIL(read, RP_MALFORMED, "the handshake failed");
        stream->assembly.bytes.size = 0; /* a handshake's payload is room for later versions */
        stream->stage = RP_STREAM_OPEN;
        return RP_READ_OPENED;
    }
    if (!rp_cipher_open(&stream->receiving, frame, &stream->assembly.bytes))
        return RP_READ_FAIL(read, RP_MALFORMED, "a frame failed authentication");
    return frame.size == RP_NOISE_MESSAGE_BYTES_MAX ? RP_READ_MORE
                                                    : rp_assembly_deliver(&stream->assembly, read);
}

static size_t message_bytes_max(const rp_stream *stream)
{
    if (stream->stage != RP_STREAM_OPEN) return HANDSHAKE_BYTES_MAX;
    return stream->server ? RP_CLIENT_MESSAGE_BYTES_MAX : RP_SERVER_MESSAGE_BYTES_MAX;
}

rp_read_status rp_stream_read(rp_stream *stream, rp_read *read)
{
    rp_assembly_resume(&stream->assembly);
    rp_read_status status = RP_READ_MORE;
    const uint8_t *next;
    if (stream->stage == RP_STREAM_GREETING) {
        if (!(next = peek(stream, read, greeting.size))) return RP_READ_MORE;
        status = read_greeting(stream, read, next);
        consume(stream, read, greeting.size);
    }
    while (status == RP_READ_MORE && (next = peek(stream, read, LENGTH_BYTES))) {
        size_t length = (size_t)next[0] << 8 | next[1];
        if (stream->assembly.bytes.size + length > message_bytes_max(stream) + RP_NOISE_TAG_BYTES)
            return RP_READ_FAIL(read, RP_TOO_LARGE, "a message may be at most %zu bytes",
                                message_bytes_max(stream));
        if (!(next = peek(stream, read, LENGTH_BYTES + length))) break;
        status = read_frame(stream, read, (rp_bytes){next + LENGTH_BYTES, length});
        consume(stream, read, LENGTH_BYTES + length);
    }
    return status;
}

void rp_stream_write(rp_stream *stream, rp_bytes message, rp_buffer *output)
{
    rp_bytes part;
    do {
        part = rp_bytes_take(&message, PLAIN_BYTES_MAX);
        size_t start = begin_frame(output);
        rp_cipher_seal(&stream->sending, part, output);
        end_frame(output, start);
    } while (part.size == PLAIN_BYTES_MAX);
}
