/* NATS limits the size of what it carries, so each message goes as one or more fragments:
 *
 *     message id (8)  message size (4)  offset (4)  bytes
 *
 * The numbers are big-endian. A sender's fragments come in order or not at all, and a message that
 * lacks one is dropped whole. */
#pragma once

#include "base/buffer.h"

enum {
    RP_FRAGMENT_HEAD_BYTES = 16,
    RP_BUS_MESSAGE_BYTES_MAX = 128 << 20, /* twice the largest result that a match can have */
    RP_ASSEMBLER_BYTES_MAX = 2 * RP_BUS_MESSAGE_BYTES_MAX,
    RP_ASSEMBLER_MESSAGES_MAX = 1024,
    RP_ASSEMBLER_PATIENCE_MS = 3000, /* for the next fragment */
};

/* Replaces `out` with the fragment at `offset`, and returns the offset of the next. `size_max`
 * counts the head, and must be more than that. */
size_t rp_fragment_write(rp_buffer *out, uint64_t id, rp_bytes message, size_t offset,
                         size_t size_max);

/* The messages that have come in part. Zeroed, it has none. */
typedef struct {
    struct rp_assembly *assemblies;
    size_t bytes; /* when they are whole */
} rp_assembler;

/* Returns whether that completes a message, which is then the caller's to free. One that there is
 * no room for is dropped, so that those which have begun can finish. */
bool rp_assembler_take(rp_assembler *assembler, rp_bytes fragment, int64_t now_ms,
                       rp_buffer *message);
void rp_assembler_expire(rp_assembler *assembler, int64_t now_ms);
void rp_assembler_free(rp_assembler *assembler);
