#include "server/store/matches.h"

#include "base/log.h"

#include <inttypes.h>
#include <sodium.h>

typedef struct {
    rp_job job;
    int64_t id, started_at, ended_at;
    const rp_mode *mode;
    char *rules, *map;
    char pack[2 * RP_HASH_BYTES + 1];
    const char *ending;
    int32_t ticks;
    bool is_practice;
    RP_LIST(rp_standing) standings;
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

static void insert_match(rp_job *job, rp_databases *databases)
{
    const match_job *match = (match_job *)job;
    rp_database *database = &databases->main;
    if (RP_SQL(database, "SELECT 1 FROM matches WHERE id = ?", RP_SQL_INT(match->id))) return;

    rp_argument winning_side = RP_SQL_NULL;
    int64_t top_score = 0;
    RP_EACH (const rp_standing, standing, &match->standings) {
        if (standing->outcome == RP_OUTCOME_WIN) winning_side = RP_SQL_INT(standing->side);
        top_score = RP_MAX(top_score, standing->tally.score);
    }
    RP_SQL(database,
           "INSERT INTO matches (id, mode, rules, map, started_at, ended_at, ticks, players, "
           "ending, winning_side, top_score, is_practice, mode_version, pack) "
           "VALUES (?, ?, ?, nullif(?, ''), datetime(?, 'unixepoch'), datetime(?, 'unixepoch'), ?, "
           "?, ?, ?, ?, ?, ?, ?)",
           RP_SQL_INT(match->id), RP_SQL_TEXT(match->mode->name), RP_SQL_TEXT(match->rules),
           RP_SQL_TEXT(match->map), RP_SQL_INT(match->started_at), RP_SQL_INT(match->ended_at),
           RP_SQL_INT(match->ticks), RP_SQL_INT(match->standings.count), RP_SQL_TEXT(match->ending),
           winning_side, RP_SQL_INT(top_score), RP_SQL_INT(match->is_practice),
           RP_SQL_INT(match->mode->version), RP_SQL_TEXT(match->pack));
    RP_EACH (const rp_standing, standing, &match->standings)
        insert_player(database, match->id, standing);
}

static void finish(rp_job *job, bool is_stored)
{
    match_job *match = (match_job *)job;
    /* The log is the last place left to keep it. */
    for (size_t i = 0; !is_stored && i < match->standings.count; i++) {
        const rp_standing *standing = &match->standings.items[i];
        RP_LOG_WARNING("not stored: match %" PRId64 " (%s, %s), account %" PRId64
                       ": %s with a score of %" PRId64,
                       match->id, match->rules, match->ending, standing->account,
                       rp_outcome_name(standing->outcome), standing->tally.score);
    }
    free(match->rules);
    free(match->map);
    free(match->standings.items);
    free(match);
}

void rp_store_match(rp_store *store, const rp_finished_match *match)
{
    const rp_result *result = match->result;
    match_job *copy = rp_alloc(sizeof *copy);
    *copy = (match_job){
        .job = {.run = insert_match, .done = finish, .is_vital = true},
        .id = match->id,
        .started_at = match->started_at,
        .ended_at = match->ended_at,
        .mode = match->rules->mode,
        .rules = rp_strdup(match->rules->entry.id),
        .map = rp_strdup(result->map ? result->map : ""),
        .ending = result->ending,
        .ticks = result->ticks,
        .is_practice = result->is_practice,
    };
    sodium_bin2hex(copy->pack, sizeof copy->pack, match->pack_hash, RP_HASH_BYTES);
    RP_EACH (const rp_standing, standing, &result->standings)
        *RP_LIST_ADD(&copy->standings) = *standing;
    rp_store_submit(store, &copy->job);
}
