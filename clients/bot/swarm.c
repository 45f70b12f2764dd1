#include "clients/bot/swarm.h"

#include "base/clock.h"
#include "base/log.h"

#include <inttypes.h>
#include <signal.h>
#include <sodium.h>
#include <string.h>
#include <unistd.h>

enum {
    TURNS_PER_SECOND = 30,
    SLICE_MS = 2,
    JOINING_AT_ONCE_MAX = 64,
    LEAVING_SECONDS_MAX = 5,
    PROGRESS_MS = 250,
    COMPLAINTS_SHOWN_MAX = 5,
    SPARE_DESCRIPTORS = 32,
};

bool rp_plan_has_descriptors(const rp_plan *plan, size_t sockets_each, rp_error *error)
{
    size_t needed = (size_t)plan->bots * sockets_each + SPARE_DESCRIPTORS;
    return needed <= plan->descriptors_max ||
           RP_FAIL(error,
                   "%" PRId64
                   " bots need %zu open files, which is more than the %zu allowed; raise "
                   "that with 'ulimit -n'",
                   plan->bots, needed, plan->descriptors_max);
}

void rp_swarm_complain(rp_swarm *swarm, const char *message)
{
    int64_t earlier = swarm->report.errors++;
    if (earlier > COMPLAINTS_SHOWN_MAX) return;
    if (swarm->shows_progress) rp_report_clear_progress();
    rp_complain("riposte-bot", "%s",
                earlier < COMPLAINTS_SHOWN_MAX ? message : "further errors are only counted");
}

static int64_t length_of(const rp_value *rules)
{
    int64_t limit = rp_value_int(rp_value_get(rules, "time_limit"));
    return limit > 0 ? limit : INT64_MAX;
}

static const rp_value *choose_rules(const rp_plan *plan, const rp_value *all, rp_error *error)
{
    if (plan->follows_campaign && !plan->rules) {
        if (!rp_quest_beginning(all))
            rp_error_set(error, "the server's pack has no campaign: no 'next' and no 'in_order'");
        return rp_quest_beginning(all);
    }
    const rp_value *chosen = NULL;
    char others[300] = "";
    for (size_t i = 0; i < rp_value_count(all); i++) {
        const rp_value *rules = rp_value_at(all, i);
        const rp_value *id = rp_value_get(rules, "id");
        if (plan->mode && !rp_value_is_text(rp_value_get(rules, "mode"), plan->mode)) continue;
        if (plan->rules ? rp_value_is_text(id, plan->rules)
                        : !chosen || length_of(rules) < length_of(chosen))
            chosen = rules;
        size_t used = strlen(others);
        used += (size_t)snprintf(others + used, sizeof others - used, "%s", used ? ", " : "");
        if (used < sizeof others) rp_value_copy(id, others + used, sizeof others - used);
    }
    const char *mode = plan->mode ? plan->mode : "", *gap = plan->mode ? " " : "";
    if (!others[0])
        rp_error_set(error, "the server's pack has no %s%srule set", mode, gap);
    else if (!chosen)
        rp_error_set(error, "the server's pack has no %s%srule set '%s'; it has %s", mode, gap,
                     plan->rules, others);
    return chosen;
}

rp_edition *rp_swarm_edition(const rp_swarm *swarm, const char *hash)
{
    RP_EACH (rp_edition, edition, &swarm->editions)
        if (strcmp(edition->hash, hash) == 0) return edition;
    return NULL;
}

bool rp_swarm_learn(rp_swarm *swarm, const rp_client *scout, const rp_notice *pack)
{
    rp_edition edition = {0};
    uint8_t hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(hash, pack->data, pack->size);
    sodium_bin2hex(edition.hash, sizeof edition.hash, hash, sizeof hash);
    if (rp_swarm_edition(swarm, edition.hash)) return true;

    rp_error error;
    edition.pack = rp_value_decode(pack->data, pack->size);
    const rp_value *all = rp_value_get(edition.pack, "rules");
    const rp_value *rules = choose_rules(&swarm->plan, all, &error);
    if (!rules) {
        rp_swarm_complain(swarm, error.text);
        rp_value_free(edition.pack);
        return false;
    }
    edition.lore = (void **)rp_alloc(rp_value_count(all) * sizeof *edition.lore);
    *RP_LIST_ADD(&swarm->editions) = edition;
    snprintf(swarm->key, sizeof swarm->key, "%s", rp_client_server_key(scout));
    /* The first pack settles what is played, whatever a later one may offer. */
    rp_value_copy(rp_value_get(rules, "id"), swarm->rules_id, sizeof swarm->rules_id);
    swarm->plan.rules = swarm->rules_id;
    const rp_brain *brain = rp_brain_for_rules(rules);
    if (brain && !swarm->plan.follows_campaign) swarm->plan.mode = brain->mode;
    return true;
}

bool rp_edition_prepare(rp_edition *edition, const char *rules, rp_bot *bot, rp_error *error)
{
    const rp_value *all = rp_value_get(edition->pack, "rules");
    size_t index = 0;
    while (index < rp_value_count(all) &&
           !rp_value_is_text(rp_value_get(rp_value_at(all, index), "id"), rules))
        index++;
    const rp_brain *brain = rp_brain_for_rules(rp_value_at(all, index));
    if (!brain) return RP_FAIL(error, "bots cannot play the mode of '%s'", rules);
    void **lore = &edition->lore[index];
    if (!*lore)
        *lore = brain->study(edition->pack, rp_value_at(all, index),
                             rp_client_mirror(bot->player.client), error);
    bot->brain = brain;
    bot->player.lore = *lore;
    free(bot->player.mind);
    bot->player.mind = rp_alloc(brain->mind_size);
    return *lore != NULL;
}

static int64_t total_of(const rp_swarm *swarm, rp_counter counter)
{
    uint64_t total = 0;
    for (int64_t i = 0; i < swarm->started; i++)
        total += rp_client_counter(swarm->bots[i].player.client, counter);
    return (int64_t)total;
}

static void enter(rp_swarm *swarm, rp_swarm_stage stage)
{
    swarm->stage = stage;
    swarm->stage_began_ns = rp_clock_ns();
}

static void begin_leaving(rp_swarm *swarm)
{
    if (swarm->stage == RP_SWARM_MEASURING)
        swarm->report.payload_bytes =
            total_of(swarm, RP_COUNTER_PAYLOAD_BYTES) - swarm->payload_before;
    enter(swarm, RP_SWARM_LEAVING);
    for (int64_t i = 0; i < swarm->started; i++) rp_bot_leave(&swarm->bots[i]);
}

static void finish(rp_swarm *swarm)
{
    enter(swarm, RP_SWARM_DONE);
    swarm->report.checksums = total_of(swarm, RP_COUNTER_CHECKSUMS);
    swarm->report.udp_updates = total_of(swarm, RP_COUNTER_UDP_UPDATES);
    swarm->report.actions_acknowledged = total_of(swarm, RP_COUNTER_INPUTS_ACKNOWLEDGED);
    swarm->report.actions_lost = total_of(swarm, RP_COUNTER_INPUTS_LOST);
    for (int64_t i = 0; i < swarm->started; i++) rp_bot_stop(&swarm->bots[i]);
    uv_close((uv_handle_t *)&swarm->timer, NULL);
    for (size_t i = 0; i < RP_COUNT(swarm->signals); i++)
        uv_close((uv_handle_t *)&swarm->signals[i], NULL);
    if (swarm->shows_progress) rp_report_clear_progress();
}

/* Only a ticket can tell that rooms have an address of their own, which takes another socket. */
static void end_scouting(rp_swarm *swarm)
{
    rp_error error;
    if (swarm->report.joined == 0) {
        enter(swarm, RP_SWARM_LEAVING);
    } else if (rp_plan_has_descriptors(&swarm->plan, rp_bot_sockets(swarm->bots), &error)) {
        enter(swarm, RP_SWARM_JOINING);
    } else {
        rp_swarm_complain(swarm, error.text);
        begin_leaving(swarm);
    }
}

static void advance(rp_swarm *swarm, int64_t now_ns)
{
    double seconds = (double)(now_ns - swarm->stage_began_ns) / RP_NS_PER_S;
    switch (swarm->stage) {
    case RP_SWARM_SCOUTING:
        if (swarm->settled > 0) end_scouting(swarm);
        break;
    case RP_SWARM_JOINING:
        while (swarm->started < swarm->plan.bots &&
               swarm->started - swarm->settled < JOINING_AT_ONCE_MAX)
            rp_bot_start(&swarm->bots[swarm->started++]);
        if (swarm->settled < swarm->plan.bots) break;
        swarm->payload_before = total_of(swarm, RP_COUNTER_PAYLOAD_BYTES);
        enter(swarm, RP_SWARM_MEASURING);
        break;
    case RP_SWARM_MEASURING:
        swarm->report.seconds = seconds;
        if (seconds >= (double)swarm->plan.seconds || swarm->done == swarm->started)
            begin_leaving(swarm);
        break;
    case RP_SWARM_LEAVING:
        if (seconds >= LEAVING_SECONDS_MAX || swarm->done == swarm->started) finish(swarm);
        break;
    case RP_SWARM_DONE: break;
    }
}

/* Bots take turns spread evenly over time, as independent players would. */
static void give_turns(rp_swarm *swarm, int64_t now_ns)
{
    int64_t bots = swarm->plan.bots;
    int64_t due = (int64_t)((double)(now_ns - swarm->began_ns) / RP_NS_PER_S * TURNS_PER_SECOND *
                            (double)bots);
    /* After a stall, one round makes up for all that were missed. */
    swarm->turns_given = RP_MAX(swarm->turns_given, due - bots);
    if (swarm->stage == RP_SWARM_MEASURING) swarm->report.turns += due - swarm->turns_given;
    for (; swarm->turns_given < due; swarm->turns_given++) {
        int64_t index = swarm->turns_given % bots;
        bool checks_for_silence = (swarm->turns_given / bots + index) % TURNS_PER_SECOND == 0;
        rp_bot_take_turn(&swarm->bots[index], checks_for_silence);
    }
}

static void on_slice(uv_timer_t *timer)
{
    rp_swarm *swarm = timer->data;
    int64_t now_ns = rp_clock_ns();
    for (int64_t i = 0; rp_plan_impairs(&swarm->plan) && i < swarm->started; i++)
        if (swarm->bots[i].wakes_at_ns <= now_ns) rp_bot_wake(&swarm->bots[i]);
    give_turns(swarm, now_ns);
    if (swarm->shows_progress && now_ns - swarm->progress_at_ns >= PROGRESS_MS * RP_NS_PER_MS) {
        swarm->progress_at_ns = now_ns;
        rp_report_progress(&swarm->report, swarm->plan.seconds);
    }
    advance(swarm, now_ns);
}

/* An interrupted run still leaves its seats and gives its summary. */
static void on_signal(uv_signal_t *signal, int number)
{
    (void)number;
    rp_swarm *swarm = signal->data;
    if (swarm->stage < RP_SWARM_LEAVING) begin_leaving(swarm);
}

void rp_swarm_run(rp_swarm *swarm)
{
    static const int stop_signals[RP_COUNT(swarm->signals)] = {SIGINT, SIGTERM};
    if (uv_loop_init(&swarm->loop) != 0) abort();
    swarm->shows_progress = isatty(STDERR_FILENO);
    swarm->report.bots = swarm->plan.bots;
    swarm->report.is_of_campaign = swarm->plan.follows_campaign;
    swarm->bots = rp_alloc((size_t)swarm->plan.bots * sizeof *swarm->bots);
    for (int64_t i = 0; i < swarm->plan.bots; i++) swarm->bots[i].swarm = swarm;
    for (size_t i = 0; i < RP_COUNT(swarm->signals); i++) {
        uv_signal_init(&swarm->loop, &swarm->signals[i]);
        swarm->signals[i].data = swarm;
        uv_signal_start(&swarm->signals[i], on_signal, stop_signals[i]);
    }
    uv_timer_init(&swarm->loop, &swarm->timer);
    swarm->timer.data = swarm;
    uv_timer_start(&swarm->timer, on_slice, SLICE_MS, SLICE_MS);

    swarm->began_ns = rp_clock_ns();
    rp_bot_start(&swarm->bots[swarm->started++]);
    while (uv_run(&swarm->loop, swarm->plan.spins ? UV_RUN_NOWAIT : UV_RUN_DEFAULT) != 0) continue;
    uv_loop_close(&swarm->loop);
}

void rp_swarm_free(rp_swarm *swarm)
{
    RP_EACH (rp_edition, edition, &swarm->editions) {
        const rp_value *all = rp_value_get(edition->pack, "rules");
        for (size_t i = 0; i < rp_value_count(all); i++)
            if (edition->lore[i]) rp_brain_for_rules(rp_value_at(all, i))->forget(edition->lore[i]);
        free((void *)edition->lore);
        rp_value_free(edition->pack);
    }
    free(swarm->editions.items);
    free(swarm->report.matches_finished.items);
    free(swarm->bots);
    free(swarm);
}
