#include "proto/websocket.h"

#include "base/memory.h"
#include "proto/protocol.h"

#include <sha1.h>
#include <sodium.h>
#include <wslay/wslay.h>

enum { CONTROL_BYTES_MAX = 125 };

struct rp_websocket {
    /* It has a buffer of 4 KiB, so it is kept only while part of a frame is in it. */
    wslay_frame_context_ptr reader;
    uint64_t bytes_taken; /* by the reader, of frames that are not yet whole */
    bool is_server;
    rp_bytes *input; /* what wslay's callbacks work on during a call */
    rp_buffer *output;
    uint64_t frame_bytes_read;
    bool in_message; /* a message has begun and not ended */
    rp_assembly assembly;
    uint8_t control[CONTROL_BYTES_MAX];
};

rp_websocket_token rp_websocket_new_key(void)
{
    uint8_t nonce[16];
    randombytes_buf(nonce, sizeof nonce);
    rp_websocket_token key;
    sodium_bin2base64(key.text, sizeof key.text, nonce, sizeof nonce,
                      sodium_base64_VARIANT_ORIGINAL);
    return key;
}

rp_websocket_token rp_websocket_accept_key(const char *key)
{
    static const char guid[] = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
    SHA1_CTX sha1;
    uint8_t digest[SHA1_DIGEST_LENGTH];
    SHA1Init(&sha1);
    SHA1Update(&sha1, (const uint8_t *)key, strlen(key));
    SHA1Update(&sha1, (const uint8_t *)guid, sizeof guid - 1);
    SHA1Final(digest, &sha1);
    rp_websocket_token accept;
    sodium_bin2base64(accept.text, sizeof accept.text, digest, sizeof digest,
                      sodium_base64_VARIANT_ORIGINAL);
    return accept;
}

static ssize_t on_send(const uint8_t *data, size_t size, int flags, void *context)
{
    (void)flags;
    rp_buffer_append(((rp_websocket *)context)->output, (rp_bytes){data, size});
    return (ssize_t)size;
}

static ssize_t on_receive(uint8_t *buffer, size_t size, int flags, void *context)
{
    (void)flags;
    rp_websocket *websocket = context;
    rp_bytes taken = rp_bytes_take(websocket->input, size);
    websocket->bytes_taken += taken.size;
    if (taken.size == 0) return -1;
    memcpy(buffer, taken.data, taken.size);
    return (ssize_t)taken.size;
}

static int on_mask(uint8_t *mask, size_t size, void *context)
{
    (void)context;
    randombytes_buf(mask, size);
    return 0;
}

static wslay_frame_context_ptr new_context(rp_websocket *websocket)
{
    static const struct wslay_frame_callbacks callbacks = {on_send, on_receive, on_mask};
    wslay_frame_context_ptr context;
    if (wslay_frame_context_init(&context, &callbacks, websocket) != 0) abort();
    return context;
}

static void drop_reader(rp_websocket *websocket)
{
    if (websocket->reader) wslay_frame_context_free(websocket->reader);
    websocket->reader = NULL;
}

rp_websocket *rp_websocket_new(bool is_server)
{
    rp_websocket *websocket = rp_alloc(sizeof *websocket);
    websocket->is_server = is_server;
    return websocket;
}

void rp_websocket_free(rp_websocket *websocket)
{
    if (!websocket) return;
    drop_reader(websocket);
    rp_buffer_free(&websocket->assembly.bytes);
    free(websocket);
}

static void write_frame(rp_websocket *websocket, uint8_t opcode, rp_bytes payload,
                        rp_buffer *output)
{
    struct wslay_frame_iocb frame = {
        .fin = 1,
        .opcode = opcode,
        .payload_length = payload.size,
        .mask = !websocket->is_server,
        .data = payload.data,
        .data_length = payload.size,
    };
    websocket->output = output;
    wslay_frame_context_ptr writer = new_context(websocket);
    wslay_frame_send(writer, &frame);
    wslay_frame_context_free(writer);
}

void rp_websocket_write(rp_websocket *websocket, rp_bytes message, rp_buffer *output)
{
    write_frame(websocket, WSLAY_BINARY_FRAME, message, output);
}

void rp_websocket_write_close(rp_websocket *websocket, rp_websocket_status status,
                              rp_buffer *output)
{
    const uint8_t payload[] = {(uint8_t)(status >> 8), (uint8_t)status};
    write_frame(websocket, WSLAY_CONNECTION_CLOSE, (rp_bytes){payload, sizeof payload}, output);
}

static rp_read_status read_control(rp_websocket *websocket, rp_read *read,
                                   const struct wslay_frame_iocb *frame, uint64_t offset)
{
    if (frame->opcode > WSLAY_PONG)
        return RP_READ_FAIL(read, RP_MALFORMED, "a WebSocket frame has an unknown opcode");
    /* wslay has already refused a control frame that is longer than this buffer. */
    if (frame->data_length > 0)
        memcpy(websocket->control + offset, frame->data, frame->data_length);
    if (offset + frame->data_length < frame->payload_length) return RP_READ_MORE;
    if (frame->opcode == WSLAY_PING)
        write_frame(websocket, WSLAY_PONG, (rp_bytes){websocket->control, frame->payload_length},
                    read->output);
    return frame->opcode == WSLAY_CONNECTION_CLOSE ? RP_READ_CLOSED : RP_READ_MORE;
}

static rp_read_status read_data(rp_websocket *websocket, rp_read *read,
                                const struct wslay_frame_iocb *frame, uint64_t offset)
{
    size_t bytes_max =
        websocket->is_server ? RP_CLIENT_MESSAGE_BYTES_MAX : RP_SERVER_MESSAGE_BYTES_MAX;
    if (frame->opcode == WSLAY_TEXT_FRAME)
        return RP_READ_FAIL(read, RP_MALFORMED, "messages must be binary MessagePack, not text");
    if (frame->opcode != (websocket->in_message ? WSLAY_CONTINUATION_FRAME : WSLAY_BINARY_FRAME))
        return RP_READ_FAIL(read, RP_MALFORMED, "a WebSocket frame is out of sequence");
    if (frame->payload_length - offset > bytes_max - websocket->assembly.bytes.size)
        return RP_READ_FAIL(read, RP_TOO_LARGE, "a message may be at most %zu bytes", bytes_max);

    rp_buffer_append(&websocket->assembly.bytes, (rp_bytes){frame->data, frame->data_length});
    if (offset + frame->data_length < frame->payload_length) return RP_READ_MORE;
    websocket->in_message = !frame->fin;
    return frame->fin ? rp_assembly_deliver(&websocket->assembly, read) : RP_READ_MORE;
}

/* wslay refuses a length that is not in its shortest form. */
static uint64_t size_of(const struct wslay_frame_iocb *frame)
{
    enum { HEAD_BYTES = 2, MASK_BYTES = 4 };
    uint64_t length = frame->payload_length;
    uint64_t length_bytes = length > UINT16_MAX ? 8 : length > CONTROL_BYTES_MAX ? 2 : 0;
    return HEAD_BYTES + length_bytes + (frame->mask ? MASK_BYTES : 0U) + length;
}

rp_read_status rp_websocket_read(rp_websocket *websocket, rp_read *read)
{
    rp_assembly_resume(&websocket->assembly);
    websocket->input = &read->input;
    rp_read_status status = RP_READ_MORE;
    while (status == RP_READ_MORE && (read->input.size > 0 || websocket->reader)) {
        if (!websocket->reader) websocket->reader = new_context(websocket);
        struct wslay_frame_iocb frame;
        ssize_t result = wslay_frame_recv(websocket->reader, &frame);
        if (result == WSLAY_ERR_WANT_READ && read->input.size == 0) break;
        if (result == WSLAY_ERR_WANT_READ) continue;
        if (result < 0 || frame.rsv != 0 || frame.mask != websocket->is_server)
            return RP_READ_FAIL(read, RP_MALFORMED, "a WebSocket frame is malformed");

        uint64_t offset = websocket->frame_bytes_read;
        websocket->frame_bytes_read += frame.data_length;
        if (websocket->frame_bytes_read == frame.payload_length) {
            websocket->frame_bytes_read = 0;
            websocket->bytes_taken -= size_of(&frame);
        }
        status = wslay_is_ctrl_frame(frame.opcode) ? read_control(websocket, read, &frame, offset)
                                                   : read_data(websocket, read, &frame, offset);
        if (websocket->bytes_taken == 0) drop_reader(websocket);
    }
    return status;
}
