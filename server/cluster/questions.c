#include "server/cluster/questions.h"

#include "base/memory.h"

#include <uthash.h>

typedef struct rp_question {
    int64_t serial, expires_at_ms;
    rp_bus_answered *answered;
    void *context;
    UT_hash_handle hh;
} question;

int64_t rp_questions_add(rp_questions *questions, size_t size, int64_t now_ms,
                         rp_bus_answered *answered, void *context)
{
    int64_t patience_ms = RP_BUS_PATIENCE_MS + (int64_t)(size >> 20) * RP_BUS_PATIENCE_MS_PER_MIB;
    question *added = rp_alloc(sizeof *added);
    *added = (question){++questions->last_serial, now_ms + patience_ms, answered, context};
    HASH_ADD(hh, questions->open, serial, sizeof added->serial, added);
    return added->serial;
}

static void settle(rp_questions *questions, question *settled, rp_bytes answer)
{
    HASH_DEL(questions->open, settled); /* NOLINT(clang-analyzer-unix.Malloc): it moves the head */
    settled->answered(settled->context, answer);
    free(settled);
}

void rp_questions_answer(rp_questions *questions, int64_t serial, rp_bytes answer)
{
    question *found;
    HASH_FIND(hh, questions->open, &serial, sizeof serial, found);
    if (found) settle(questions, found, answer);
}

void rp_questions_expire(rp_questions *questions, int64_t now_ms)
{
    question *each;
    question *next;
    HASH_ITER (hh, questions->open, each, next)
        if (each->expires_at_ms <= now_ms) settle(questions, each, (rp_bytes){0});
}
