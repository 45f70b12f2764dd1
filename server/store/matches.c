#include "server/store/matches.h"

#include <sodium.h>

static void insert_player(rp_database *database, const rp_finished_match *match,
                          const rp_standing *standing)
{
    const rp_tally *tally = &standing->tally;
    RP_SQL(database,
           "INSERT INTO match_players (match_id, account_id, ended_at, side, outcome, left_early, "
           "score, kills, deaths, damage_dealt, damage_taken, longest_combo, criticals, "
           "reflections) "
           "VALUES (?, ?, datetime(?, 'unixepoch'), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
           RP_SQL_INT(match->id), RP_SQL_INT(standing->account), RP_SQL_INT(match->ended_at),
           RP_SQL_INT(standing->side), RP_SQL_TEXT(rp_outcome_name(standing->outcome)),
           RP_SQL_INT(standing->left_early), RP_SQL_INT(tally->score), RP_SQL_INT(tally->kills),
           RP_SQL_INT(tally->deaths), RP_SQL_INT(tally->damage_dealt),
           RP_SQL_INT(tally->damage_taken), RP_SQL_INT(tally->longest_combo),
           RP_SQL_INT(tally->criticals), RP_SQL_INT(tally->reflections));
}

/* These two pass over anyone who has no standing, and a repeat. */

#define IF_PLAYER " FROM match_players WHERE account_id = ?1 AND match_id = ?2"

static void insert_usage(rp_database *database, int64_t match, const rp_usage *usage)
{
    RP_SQL(database,
           "INSERT OR IGNORE INTO match_usage "
           "(account_id, match_id, kind, thing, uses, hits, damage, kills) "
           "SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8" IF_PLAYER,
           RP_SQL_INT(usage->account), RP_SQL_INT(match), RP_SQL_TEXT(usage->kind),
           RP_SQL_TEXT(usage->thing), RP_SQL_INT(usage->uses), RP_SQL_INT(usage->hits),
           RP_SQL_INT(usage->damage), RP_SQL_INT(usage->kills));
}

static void insert_conduct(rp_database *database, int64_t match, const rp_conduct *conduct)
{
    bool has_samples = conduct->samples > 0;
    RP_SQL(database,
           "INSERT OR IGNORE INTO match_conduct "
           "(account_id, match_id, refusals, rewind_ms, overclaimed_percent) "
           "SELECT ?1, ?2, ?3, ?4, ?5" IF_PLAYER,
           RP_SQL_INT(conduct->account), RP_SQL_INT(match), RP_SQL_INT(conduct->refusals),
           has_samples ? RP_SQL_INT(rp_conduct_rewind_ms(conduct)) : RP_SQL_NULL,
           has_samples ? RP_SQL_INT(rp_conduct_overclaimed_percent(conduct)) : RP_SQL_NULL);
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
           "ending, winning_side, top_score, is_practice, is_ranked, is_recorded, mode_version, "
           "pack, sequence) "
           "VALUES (?, ?, ?, ?, datetime(?, 'unixepoch'), datetime(?, 'unixepoch'), ?, ?, ?, ?, ?, "
           "?, ?, ?, ?, ?, (SELECT coalesce(max(sequence), 0) + 1 FROM matches))",
           RP_SQL_INT(match->id), RP_SQL_TEXT(match->mode), RP_SQL_TEXT(match->rules),
           result->map ? RP_SQL_TEXT(result->map) : RP_SQL_NULL, RP_SQL_INT(match->started_at),
           RP_SQL_INT(match->ended_at), RP_SQL_INT(result->ticks),
           RP_SQL_INT(result->standings.count), RP_SQL_TEXT(result->ending), winning_side,
           RP_SQL_INT(top_score), RP_SQL_INT(result->is_practice), RP_SQL_INT(match->is_ranked),
           RP_SQL_INT(match->is_recorded), RP_SQL_INT(match->mode_version), RP_SQL_TEXT(pack));

    const rp_feat *feat = &result->feat;
    if (feat->version)
        RP_SQL(database, "UPDATE matches SET difficulty = ?, moves = ?, undos = ? WHERE id = ?",
               RP_SQL_TEXT(feat->difficulty), RP_SQL_INT(feat->moves), RP_SQL_INT(feat->undos),
               RP_SQL_INT(match->id));
}

bool rp_finished_match_insert(rp_database *database, const rp_finished_match *match)
{
    if (RP_SQL(database, "SELECT 1 FROM matches WHERE id = ?", RP_SQL_INT(match->id))) return false;
    insert_match(database, match);
    RP_EACH (const rp_standing, standing, &match->result->standings)
        insert_player(database, match, standing);
    RP_EACH (const rp_usage, usage, &match->usages) insert_usage(database, match->id, usage);
    RP_EACH (const rp_conduct, conduct, &match->conducts)
        insert_conduct(database, match->id, conduct);
    return !database->failed;
}
