/* Applying a finished match: the match itself, and all that it earns, in one transaction. */
#include "server/progress/results.h"
#include "base/log.h"
#include "server/accounts/records.h"
#include "server/progress/career.h"
#include "server/progress/characters.h"
#include "server/progress/player.h"
#include "server/progress/ratings.h"
#include "server/progress/records.h"

#include <inttypes.h>

typedef struct {
    rp_job job;
    rp_pool pool;
    rp_pack *pack;
    rp_gains gains;
    void (*done)(void *context, bool is_stored, const rp_gains *gains);
    void *context;
} match_job;

static void reward(rp_career *career, const rp_finished_match *match, rp_gain *gain)
{
    rp_stats stats = rp_stats_of_match(match->result, gain->standing);
    if (stats.of[RP_STAT_LEVELS_SOLVED]) {
        rp_challenge challenge = rp_challenge_of(match);
        if (rp_records_has_level(career->database, career->account, &challenge))
            stats.of[RP_STAT_LEVELS_SOLVED] = 0;
        gain->record_rank = rp_records_submit(career->database, career->account, match);
    }
    rp_career_add_stats(career, match->mode, &stats);
    rp_career_unlock_earned(career, match, gain);
}

/* An account that was deleted during the match must not come back in its result. */
static void forget_deleted(rp_database *database, const rp_result *result)
{
    RP_EACH (const rp_standing, standing, &result->standings)
        if (!rp_account_is_ai(standing->account) && !rp_player_exists(database, standing->account))
            rp_records_erase(database, standing->account);
}

static bool counts(const rp_result *result)
{
    return !result->is_practice && strcmp(result->ending, "void") != 0;
}

static void apply(rp_job *job, rp_databases *databases)
{
    rp_gains *gains = &((match_job *)job)->gains;
    const rp_finished_match *match = gains->match;
    rp_database *database = &databases->main;
    if (!match || !rp_finished_match_insert(database, match)) return;
    forget_deleted(database, match->result);
    if (!counts(match->result)) return;

    rp_gains_clear(gains); /* of a run whose commit failed */
    RP_EACH (const rp_standing, standing, &match->result->standings) {
        rp_career *career = rp_career_load(database, gains->catalog, standing->account);
        if (!career) continue;
        rp_gain *gain = rp_gains_add(gains, standing->account);
        gain->standing = standing;
        reward(career, match, gain);
        rp_dealings_settle(database, match, gain);
        rp_career_free(career);
    }
    if (match->is_ranked) rp_ratings_apply(database, match, gains);
}

static void log_unstored(const rp_finished_match *match)
{
    RP_EACH (const rp_standing, standing, &match->result->standings)
        RP_LOG_WARNING("not stored: match %" PRId64 " (%s, %s), account %" PRId64
                       ": %s with a score of %" PRId64,
                       match->id, match->rules, match->result->ending, standing->account,
                       rp_outcome_name(standing->outcome), standing->tally.score);
}

static void finish(rp_job *job, bool is_stored)
{
    match_job *request = (match_job *)job;
    const rp_finished_match *match = request->gains.match;
    if (match && !is_stored) {
        log_unstored(match);
        rp_gains_clear(&request->gains);
    }
    if (request->done) request->done(request->context, match && is_stored, &request->gains);
    rp_gains_clear(&request->gains);
    rp_pack_release(request->pack);
    rp_pool_free(&request->pool);
    free(request);
}

void rp_store_match(rp_store *store, rp_pack *pack, rp_bytes encoded,
                    void (*done)(void *context, bool is_stored, const rp_gains *gains),
                    void *context)
{
    match_job *request = rp_alloc(sizeof *request);
    *request = (match_job){
        .job = {.run = apply, .done = finish, .is_vital = true},
        .pack = rp_pack_hold(pack),
        .gains.catalog = &pack->catalog,
        .done = done,
        .context = context,
    };
    rp_error error;
    request->gains.match = rp_finished_match_read(encoded, &request->pool, &error);
    if (!request->gains.match) RP_LOG_WARNING("cannot store a result: %s", error.text);
    rp_store_submit(store, &request->job);
}
