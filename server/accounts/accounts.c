#include "server/accounts/task.h"

enum { SWEEP_MS = 3600 * 1000, SWEEP_AGAIN_MS = 100 };

const rp_accounts_config rp_accounts_defaults = {
    .token_days = 30,
    .guest_days = 365,
    .password_threads = 2,
    .password_mib = 64,
    .failures_per_address_hour_max = 60,
    .jwt.lifetime_s_max = 900,
};

static void on_sweep_due(uv_timer_t *timer);

static void on_swept(void *context, const rp_refusal *refusal, const rp_accounts_answer *answer)
{
    rp_accounts *accounts = context;
    if (!accounts->is_stopping)
        uv_timer_start(&accounts->sweep_timer, on_sweep_due,
                       !refusal && answer->next ? SWEEP_AGAIN_MS : SWEEP_MS, 0);
}

static void on_sweep_due(uv_timer_t *timer)
{
    rp_accounts_sweep(
        (rp_asker){.accounts = timer->data, .done = on_swept, .context = timer->data});
}

rp_accounts *rp_accounts_new(uv_loop_t *loop, rp_store *store, const rp_accounts_config *config,
                             rp_revoked_fn *on_revoked, void *context)
{
    rp_accounts *accounts = rp_alloc(sizeof *accounts);
    *accounts = (rp_accounts){loop, store, config, on_revoked, context};
    accounts->hasher = rp_hasher_open(loop, (size_t)config->password_threads);
    rp_throttle_init(&accounts->throttle, (int32_t)config->failures_per_address_hour_max);
    uv_timer_init(loop, &accounts->sweep_timer);
    accounts->sweep_timer.data = accounts;
    uv_timer_start(&accounts->sweep_timer, on_sweep_due, 0, 0);
    return accounts;
}

void rp_accounts_stop(rp_accounts *accounts)
{
    accounts->is_stopping = true;
    rp_hasher_close(accounts->hasher);
    uv_close((uv_handle_t *)&accounts->sweep_timer, NULL);
}

void rp_accounts_free(rp_accounts *accounts)
{
    rp_throttle_free(&accounts->throttle);
    free(accounts);
}
