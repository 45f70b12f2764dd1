/* Requests that have gone out, and await their answers. */
#pragma once

#include "base/buffer.h"

/* A large one takes time to carry and to store, and asking again would only add to that. */
enum { RP_BUS_PATIENCE_MS = 3000, RP_BUS_PATIENCE_MS_PER_MIB = 1000 };

/* `answer` is empty if none came in time. */
typedef void rp_bus_answered(void *context, rp_bytes answer);

/* Zeroed, it has none. */
typedef struct {
    struct rp_question *open;
    int64_t last_serial;
} rp_questions;

/* Returns the serial number that its answer is to bear. `answered` is called exactly once. */
int64_t rp_questions_add(rp_questions *questions, size_t size, int64_t now_ms,
                         rp_bus_answered *answered, void *context);
/* Passes over an answer that nobody awaits. */
void rp_questions_answer(rp_questions *questions, int64_t serial, rp_bytes answer);
/* With INT64_MAX, it gives up all. */
void rp_questions_expire(rp_questions *questions, int64_t now_ms);
