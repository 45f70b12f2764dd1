/* In place of NATS: what a hub and a node in this process send each other, in memory. */
#pragma once

#include "base/buffer.h"

typedef enum {
    FUZZ_ORDER,
    FUZZ_REPORT,
    FUZZ_RESULT,
    FUZZ_ANSWER,
    FUZZ_MESSAGE_KINDS
} fuzz_message_kind;

/* It may change each message as it is sent. */
typedef void fuzz_meddler(void *context, fuzz_message_kind kind, rp_buffer *message);

/* NULL for none. */
void fuzz_bus_set_meddler(fuzz_meddler *meddler, void *context);

/* Returns whether anything was waiting. */
bool fuzz_bus_deliver(void);
