#include "server/progress/career.h"

#include "server/progress/player.h"

#include <stdio.h>
#include <time.h>

#define COLUMN(STAT, name) ", " #name
#define PARAMETER(STAT, name) ", ?"
#define STAT_COLUMNS RP_EACH_STAT(COLUMN)

static rp_stats *stats_of_mode(rp_career *career, const char *mode)
{
    RP_EACH (rp_mode_stats, known, &career->modes)
        if (strcmp(known->mode, mode) == 0) return &known->stats;
    rp_mode_stats *added = RP_LIST_ADD(&career->modes);
    *added = (rp_mode_stats){{0}};
    snprintf(added->mode, sizeof added->mode, "%s", mode);
    return &added->stats;
}

rp_career *rp_career_load(rp_database *database, const rp_catalog *catalog, int64_t account)
{
    if (!rp_player_exists(database, account)) return NULL;
    rp_career *career = rp_alloc(sizeof *career);
    *career = (rp_career){database, catalog, account};

    RP_EACH_ROW (row, database, "SELECT mode" STAT_COLUMNS " FROM stats WHERE account_id = ?",
                 RP_SQL_INT(account)) {
        rp_stats *stats = stats_of_mode(career, rp_column_text(row, 0));
        for (int stat = 0; stat < RP_STATS; stat++)
            stats->of[stat] = sqlite3_column_int64(row, 1 + stat);
    }
    RP_EACH_ROW (row, database,
                 "SELECT achievement, strftime('%s', unlocked_at) FROM achievements "
                 "WHERE account_id = ?",
                 RP_SQL_INT(account)) {
        const rp_entry *entry = rp_catalog_find(catalog, "achievements", rp_column_bytes(row, 0));
        if (entry) career->unlocked_at[entry->index] = RP_MAX(sqlite3_column_int64(row, 1), 1);
    }
    return career;
}

void rp_career_free(rp_career *career)
{
    free(career->modes.items);
    free(career);
}

rp_stats rp_career_stats(const rp_career *career, const rp_achievement *achievement)
{
    rp_stats sum = {{0}};
    RP_EACH (const rp_mode_stats, each, &career->modes)
        if (!achievement || rp_achievement_counts_mode(achievement, each->mode))
            rp_stats_add(&sum, &each->stats);
    return sum;
}

void rp_career_add_stats(rp_career *career, const char *mode, const rp_stats *stats)
{
    rp_stats *sum = stats_of_mode(career, mode);
    rp_stats_add(sum, stats);
#define ARGUMENT(STAT, name) , RP_SQL_INT(sum->of[RP_STAT_##STAT])
    RP_SQL(career->database,
           "REPLACE INTO stats (account_id, mode" STAT_COLUMNS
           ") VALUES (?, ?" RP_EACH_STAT(PARAMETER) ")",
           RP_SQL_INT(career->account), RP_SQL_TEXT(mode) RP_EACH_STAT(ARGUMENT));
}

void rp_career_unlock(rp_career *career, const rp_achievement *achievement,
                      const rp_finished_match *match, rp_gain *gain)
{
    if (rp_career_has(career, achievement)) return;
    int64_t when = match ? RP_MAX(match->ended_at, 1) : time(NULL);
    career->unlocked_at[achievement->entry.index] = when;
    RP_SQL(career->database,
           "INSERT INTO achievements (account_id, achievement, unlocked_at, match_id) "
           "VALUES (?, ?, datetime(?, 'unixepoch'), ?)",
           RP_SQL_INT(career->account), RP_SQL_TEXT(achievement->entry.id), RP_SQL_INT(when),
           match ? RP_SQL_INT(match->id) : RP_SQL_NULL);
    *RP_LIST_ADD(&gain->achievements) = achievement;
}

void rp_career_unlock_earned(rp_career *career, const rp_finished_match *match, rp_gain *gain)
{
    const rp_achievement *achievement = NULL;
    while ((achievement = rp_achievement_after(career->catalog, achievement))) {
        if (rp_career_has(career, achievement)) continue;
        rp_stats stats = rp_career_stats(career, achievement);
        if (rp_achievement_is_reached(achievement, &stats) ||
            (match && rp_achievement_is_won(achievement, match->mode, match->rules, match->result,
                                            gain->standing)))
            rp_career_unlock(career, achievement, match, gain);
    }
}
