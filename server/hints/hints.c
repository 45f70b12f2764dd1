#include "server/hints/hints.h"

#include "base/heap.h"

#include <assert.h>
#include <uthash.h>
#include <utlist.h>

/* The largest pack has 32,768 set-ups, so only those of earlier packs are ever crowded out. */
enum { KEPT_MAX = 65536, QUEUED_MAX = 1024, WAITERS_MAX = 65536 };

/* Rule sets that share a level share its solution. */
typedef struct {
    uint8_t pack[RP_HASH_BYTES];
    const rp_mode *mode;
    rp_picks setup;
} key;

/* Each holds its own pack: a reload may have brought back one with an earlier hash. */
typedef struct {
    rp_riddle riddle;
    rp_hint_done *done;
    void *context;
} waiter;

struct rp_hint {
    key key;
    bool is_found;
    rp_solution solution;
    rp_riddle riddle; /* until it is found */
    RP_LIST(waiter) waiters;
    rp_hint *prev, *next;
    UT_hash_handle hh;
};

static_assert(sizeof(key) == RP_HASH_BYTES + sizeof(void *) + sizeof(rp_picks),
              "a key is compared as bytes, so it must have no padding");

static key key_of(const rp_riddle *riddle)
{
    key made = {.mode = riddle->rules->mode, .setup = riddle->setup};
    memcpy(made.pack, riddle->pack->hash, sizeof made.pack);
    return made;
}

static rp_hint *look_up(const rp_hints *hints, const rp_riddle *riddle)
{
    key wanted = key_of(riddle);
    rp_hint *hint;
    HASH_FIND(hh, hints->by_key, &wanted, sizeof wanted, hint);
    return hint;
}

static void free_hint(rp_hint *hint)
{
    free(hint->solution.choices.items);
    free(hint);
}

static void forget(rp_hints *hints, rp_hint *hint)
{
    assert((hint == hints->by_key) == !hint->hh.prev); /* as HASH_DEL takes it to be */
    HASH_DEL(hints->by_key, hint);
    free_hint(hint);
}

static void search_off_loop(uv_work_t *work)
{
    const rp_hints *hints = work->data;
    rp_hint *hint = hints->sought;
    rp_search_limits limits = {RP_SEARCH_POSITIONS, &hints->is_stopping};
    hint->key.mode->solve(hint->riddle.rules, &hint->riddle.setup, &limits, &hint->solution);
    rp_heap_trim();
}

static void answer(rp_hints *hints, rp_hint *hint)
{
    DL_DELETE(hints->queue, hint);
    hints->queued--;
    hints->waiters -= hint->waiters.count;
    RP_EACH (const waiter, each, &hint->waiters) {
        each->done(each->context, &each->riddle, hint->is_found ? &hint->solution : NULL);
        rp_pack_release(each->riddle.pack);
    }
    RP_LIST_FREE(&hint->waiters);
    rp_pack_release(hint->riddle.pack);
}

static void search_for_first(rp_hints *hints);

static void after_search(uv_work_t *work, int status)
{
    (void)status;
    rp_hints *hints = work->data;
    hints->sought->is_found = !hints->is_stopping;
    answer(hints, hints->sought);
    while (hints->is_stopping && hints->queue) answer(hints, hints->queue);
    hints->sought = NULL;
    search_for_first(hints);
}

static void search_for_first(rp_hints *hints)
{
    if (hints->sought || !hints->queue) return;
    hints->sought = hints->queue;
    hints->work.data = hints;
    uv_queue_work(hints->loop, &hints->work, search_off_loop, after_search);
}

static rp_hint *enqueue(rp_hints *hints, const rp_riddle *riddle)
{
    /* Searches end in the order in which they began, so the oldest of so many has ended. */
    if (HASH_COUNT(hints->by_key) == KEPT_MAX) forget(hints, hints->by_key);
    rp_hint *hint = rp_alloc(sizeof *hint);
    *hint = (rp_hint){.key = key_of(riddle), .riddle = *riddle};
    rp_pack_hold(riddle->pack);
    HASH_ADD(hh, hints->by_key, key, sizeof hint->key, hint);
    DL_APPEND(hints->queue, hint);
    hints->queued++;
    search_for_first(hints);
    return hint;
}

const rp_solution *rp_hints_find(const rp_hints *hints, const rp_riddle *riddle)
{
    const rp_hint *hint = look_up(hints, riddle);
    return hint && hint->is_found ? &hint->solution : NULL;
}

bool rp_hints_request(rp_hints *hints, const rp_riddle *riddle, rp_hint_done *done, void *context)
{
    rp_hint *hint = look_up(hints, riddle);
    if (hint && hint->is_found) {
        if (done) done(context, riddle, &hint->solution);
        return true;
    }
    if (hints->is_stopping || hints->waiters == WAITERS_MAX ||
        (!hint && hints->queued == QUEUED_MAX))
        return false;
    if (!hint) hint = enqueue(hints, riddle);
    if (!done) return true;
    *RP_LIST_ADD(&hint->waiters) = (waiter){*riddle, done, context};
    rp_pack_hold(riddle->pack);
    hints->waiters++;
    return true;
}

void rp_hints_keep_only(rp_hints *hints, const rp_pack *pack)
{
    for (rp_hint *hint = hints->by_key, *next; hint; hint = next) {
        next = hint->hh.next;
        if (hint->is_found && memcmp(hint->key.pack, pack->hash, RP_HASH_BYTES) != 0)
            forget(hints, hint);
    }
}

void rp_hints_stop(rp_hints *hints)
{
    hints->is_stopping = true;
}

void rp_hints_free(rp_hints *hints)
{
    rp_hint *hint = hints->by_key;
    HASH_CLEAR(hh, hints->by_key);
    for (rp_hint *next; hint; hint = next) {
        next = hint->hh.next;
        free_hint(hint);
    }
}
