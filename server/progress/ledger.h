/* Takes results from wherever rooms are, and passes on what they have earned. */
#pragma once

#include "server/store/matches.h"

typedef struct {
    rp_store *store;
    rp_pack *const *pack; /* whose achievements apply, if a result comes without its own */
    void (*on_gains)(void *context, const rp_gains *gains);
    void *context;
} rp_ledger;

rp_result_sink rp_ledger_sink(rp_ledger *ledger);
