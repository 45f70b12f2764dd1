#include "server/progress/ledger.h"

#include "server/progress/results.h"

typedef struct {
    const rp_ledger *ledger;
    rp_result_delivered *delivered;
    void *sender;
} delivery;

static void on_stored(void *context, bool is_stored, const rp_gains *gains)
{
    delivery *d = context;
    if (is_stored && d->ledger->on_gains) d->ledger->on_gains(d->ledger->context, gains);
    d->delivered(d->sender, is_stored);
    free(d);
}

static void deliver(void *context, rp_pack *pack, rp_bytes result, rp_result_delivered *delivered,
                    void *sender)
{
    const rp_ledger *ledger = context;
    delivery *d = rp_alloc(sizeof *d);
    *d = (delivery){ledger, delivered, sender};
    rp_store_match(ledger->store, pack ? pack : *ledger->pack, result, on_stored, d);
}

static size_t backlog(const void *ledger)
{
    return rp_store_backlog(((const rp_ledger *)ledger)->store);
}

rp_result_sink rp_ledger_sink(rp_ledger *ledger)
{
    return (rp_result_sink){deliver, backlog, ledger};
}
