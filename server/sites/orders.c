/* Asking a site, and reading what it says. */
#include "server/sites/sites.h"

#include "proto/protocol.h"

#include <math.h>

enum { VALUES_EXPECTED = 32, ANSWER_DEPTH_MAX = 8 };

typedef struct {
    rp_site *site;
    rp_site_answered *answered;
    void *context;
} question;

/* Its numbers are added up, and its values are passed on within other messages. */
static bool is_modest(const rp_object *value, int depth)
{
    if (depth > ANSWER_DEPTH_MAX) return false;
    switch (value->type) {
    case MSGPACK_OBJECT_POSITIVE_INTEGER: return value->via.u64 <= RP_ID_MAX;
    case MSGPACK_OBJECT_NEGATIVE_INTEGER: return value->via.i64 >= -RP_ID_MAX;
    case MSGPACK_OBJECT_FLOAT32:
    case MSGPACK_OBJECT_FLOAT64: return fabs(value->via.f64) <= (double)RP_ID_MAX;
    case MSGPACK_OBJECT_MAP:
        for (uint32_t i = 0; i < value->via.map.size; i++)
            if (!is_modest(&value->via.map.ptr[i].val, depth + 1)) return false;
        return true;
    default:
        for (size_t i = 0; i < rp_object_count(value); i++)
            if (!is_modest(rp_object_at(value, i), depth + 1)) return false;
        return true;
    }
}

static void on_answer(void *context, rp_bytes bytes)
{
    question *q = context;
    rp_decoder decoder;
    rp_decoder_init(&decoder, VALUES_EXPECTED);
    rp_refusal refusal;
    const rp_object *answer = bytes.size ? rp_decode(&decoder, bytes, bytes.size, &refusal) : NULL;
    if (answer && !is_modest(answer, 1)) answer = NULL;
    if (!answer) {
        /* So that nothing more is lost on it before its next report. */
        q->site->takes_rooms = false;
        RP_REFUSAL_SET(&refusal, RP_UNAVAILABLE,
                       "the server that has those rooms does not answer; try again soon");
    }
    bool is_refused = !answer || rp_refusal_read(answer, &refusal);
    q->answered(q->context, q->site, is_refused ? NULL : answer, is_refused ? &refusal : NULL);
    rp_decoder_free(&decoder);
    free(q);
}

void rp_site_ask(rp_site *site, rp_bytes order, rp_site_answered *answered, void *context)
{
    question *q = rp_alloc(sizeof *q);
    *q = (question){site, answered, context};
    const rp_carrier *carrier = &site->sites->carrier;
    if (rp_site_is_there(site))
        carrier->carry(carrier->context, site, order, on_answer, q);
    else
        on_answer(q, (rp_bytes){0});
}

typedef struct {
    size_t awaited;
    rp_site_answered *answered;
    void (*finished)(void *context);
    void *context;
} survey;

static void count_down(survey *s)
{
    if (--s->awaited > 0) return;
    s->finished(s->context);
    free(s);
}

static void on_one_answered(void *context, rp_site *site, const rp_object *answer,
                            const rp_refusal *refusal)
{
    survey *s = context;
    s->answered(s->context, site, answer, refusal);
    count_down(s);
}

void rp_sites_ask_all(rp_sites *sites, rp_bytes order, rp_site_answered *answered,
                      void (*finished)(void *context), void *context)
{
    survey *s = rp_alloc(sizeof *s);
    /* One for this call, since an answer may come before the next site has been asked. */
    *s = (survey){1, answered, finished, context};
    RP_EACH (rp_site *const, site, &sites->all) {
        if (!rp_site_is_there(*site)) continue;
        s->awaited++; /* NOLINT(clang-analyzer-unix.Malloc): as below */
        rp_site_ask(*site, order, on_one_answered, s);
    }
    count_down(s); /* NOLINT(clang-analyzer-unix.Malloc): this call's own count has kept it */
}
