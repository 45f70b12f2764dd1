#include "server/store/matches.h"

#include "base/log.h"

#include <inttypes.h>
#include <sodium.h>

typedef struct {
    rp_job job;
    rp_pool pool;
    rp_pack *pack;
    rp_gains gains;
    void (*done)(void *context, bool is_stored, const rp_gains *gains);
    void *context;
} match_job;

static void insert_player(rp_database *database, int64_t match_id, const rp_standing *standing)
{
    const rp_tally *tally = &standing->tally;
    RP_SQL(database,
           "INSERT INTO match_players (match_id, account_id, side, outcome, left_early, score, "
           "kills, deaths, damage_dealt, damage_taken) "
           "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
           RP_SQL_INT(match_id), RP_SQL_INT(standing->account), RP_SQL_INT(standing->side),
           RP_SQL_TEXT(rp_outcome_name(standing->outcome)), RP_SQL_INT(standing->left_early),
           RP_SQL_INT(tally->score), RP_SQL_INT(tally->kills), RP_SQL_INT(tally->deaths),
           RP_SQL_INT(tally->damage_dealt), RP_SQL_INT(tally->damage_taken));
}

static void insert_match(rp_database *database, const rp_finished_match *match)
{
    const rp_result *result = match->result;
    rp_argument winning_side = RP_SQL_NULL;
    int64_t top_score = 0;
    RP_EACH (const rp_standing, standing, &result->standings) {
        if (standing->outcome == RP_OUTCOME_WIN) winning_side = RP_SQL_INT(standing->side);
        top_score = RP_MAX(top_score, standing->tally.score);
    }
    char pack[2 * RP_HASH_BYTES + 1];
    sodium_bin2hex(pack, sizeof pack, match->pack_hash, RP_HASH_BYTES);
    RP_SQL(database,
           "INSERT INTO matches (id, mode, rules, map, started_at, ended_at, ticks, players, "
           "ending, winning_side, top_score, is_practice, mode_version, pack) "
           "VALUES (?, ?, ?, ?, datetime(?, 'unixepoch'), datetime(?, 'unixepoch'), ?, ?, ?, ?, ?, "
           "?, ?, ?)",
           RP_SQL_INT(match->id), RP_SQL_TEXT(match->mode), RP_SQL_TEXT(match->rules),
           result->map ? RP_SQL_TEXT(result->map) : RP_SQL_NULL, RP_SQL_INT(match->started_at),
           RP_SQL_INT(match->ended_at), RP_SQL_INT(result->ticks),
           RP_SQL_INT(result->standings.count), RP_SQL_TEXT(result->ending), winning_side,
           RP_SQL_INT(top_score), RP_SQL_INT(result->is_practice), RP_SQL_INT(match->mode_version),
           RP_SQL_TEXT(pack));
    RP_EACH (const rp_standing, standing, &result->standings)
        insert_player(database, match->id, standing);
}

static void apply(rp_job *job, rp_databases *databases)
{
    const rp_finished_match *match = ((match_job *)job)->gains.match;
    rp_database *database = &databases->main;
    if (!match || RP_SQL(database, "SELECT 1 FROM matches WHERE id = ?", RP_SQL_INT(match->id)))
        return;
    insert_match(database, match);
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
    if (match && !is_stored) log_unstored(match);
    if (request->done) request->done(request->context, match && is_stored, &request->gains);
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
