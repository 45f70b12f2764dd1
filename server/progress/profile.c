#include "server/progress/profile.h"

#include "server/progress/player.h"
#include "server/progress/ratings.h"

static void write_stats(rp_buffer *out, const rp_stats *stats)
{
    rp_map map = rp_map_begin(out);
    for (rp_stat stat = 0; stat < RP_STATS; stat++)
        rp_map_int(&map, rp_stat_names[stat], stats->of[stat]);
    rp_map_end(&map);
}

static void write_identity(const rp_career *career, rp_map *reply)
{
    sqlite3_stmt *row = RP_SQL(career->database,
                               "SELECT id, name, costume, is_guest, strftime('%s', created_at) "
                               "FROM accounts WHERE id = ?",
                               RP_SQL_INT(career->account));
    if (!row) return;
    rp_player_write(row, 0, reply);
    rp_map_bool(reply, "guest", sqlite3_column_int(row, RP_PLAYER_COLUMNS));
    rp_map_int(reply, "created_at", sqlite3_column_int64(row, RP_PLAYER_COLUMNS + 1));
}

static void write_unlocked(const rp_career *career, rp_buffer *out)
{
    rp_array unlocked = rp_array_begin(out);
    const rp_achievement *achievement = NULL;
    while ((achievement = rp_achievement_after(career->catalog, achievement))) {
        if (!rp_career_has(career, achievement)) continue;
        rp_map map = rp_map_begin(rp_array_item(&unlocked));
        rp_map_text(&map, "id", achievement->entry.id);
        rp_map_int(&map, "unlocked_at", career->unlocked_at[achievement->entry.index]);
        rp_map_end(&map);
    }
    rp_array_end(&unlocked);
}

void rp_profile_write(const rp_career *career, rp_map *reply)
{
    write_identity(career, reply);

    rp_stats total = rp_career_stats(career, NULL);
    write_stats(rp_map_key(reply, "stats"), &total);
    rp_map modes = rp_map_begin(rp_map_key(reply, "modes"));
    RP_EACH (const rp_mode_stats, each, &career->modes)
        write_stats(rp_map_key(&modes, each->mode), &each->stats);
    rp_map_end(&modes);

    rp_ratings_write(career->database, career->catalog, career->account,
                     rp_map_key(reply, "ratings"));
    write_unlocked(career, rp_map_key(reply, "achievements"));
}

/* Returns the mean of how near each goal is, in percent. It rounds down, so 100 means all met. */
static int64_t write_goals(const rp_career *career, const rp_achievement *achievement,
                           rp_buffer *out)
{
    rp_stats stats = rp_career_stats(career, achievement);
    int64_t percent_sum = 0;
    rp_write_array(out, achievement->at_least.count);
    RP_EACH (const rp_bound, goal, &achievement->at_least) {
        int64_t have = rp_career_has(career, achievement)
                           ? goal->amount
                           : RP_MIN(stats.of[goal->stat], goal->amount);
        percent_sum += have * 100 / goal->amount;
        rp_map map = rp_map_begin(out);
        rp_map_text(&map, "stat", rp_stat_names[goal->stat]);
        rp_map_int(&map, "have", have);
        rp_map_int(&map, "need", goal->amount);
        rp_map_end(&map);
    }
    return percent_sum / (int64_t)RP_MAX(achievement->at_least.count, 1);
}

/* NULL is the achievement of a costume that needs none. */
static void write_progress(const rp_career *career, const rp_achievement *achievement, rp_map *map)
{
    bool is_unlocked = !achievement || rp_career_has(career, achievement);
    int64_t percent = is_unlocked ? 100 : 0;
    rp_map_bool(map, "unlocked", is_unlocked);
    if (achievement && is_unlocked)
        rp_map_int(map, "unlocked_at", career->unlocked_at[achievement->entry.index]);
    if (achievement && achievement->earned == RP_EARNED_OVER_TIME)
        percent = write_goals(career, achievement, rp_map_key(map, "goals"));
    rp_map_int(map, "percent", percent);
}

void rp_profile_write_achievements(const rp_career *career, rp_map *reply)
{
    rp_array all = rp_array_begin(rp_map_key(reply, "achievements"));
    const rp_achievement *achievement = NULL;
    while ((achievement = rp_achievement_after(career->catalog, achievement))) {
        rp_map map = rp_map_begin(rp_array_item(&all));
        rp_map_text(&map, "id", achievement->entry.id);
        write_progress(career, achievement, &map);
        rp_map_end(&map);
    }
    rp_array_end(&all);
}

void rp_profile_write_costumes(const rp_career *career, rp_map *reply)
{
    sqlite3_stmt *worn =
        RP_SQL(career->database, "SELECT costume FROM accounts WHERE id = ? AND costume != ''",
               RP_SQL_INT(career->account));
    if (worn) rp_map_text(reply, "wearing", rp_column_text(worn, 0));

    rp_array all = rp_array_begin(rp_map_key(reply, "costumes"));
    const rp_costume *costume = NULL;
    while ((costume = rp_costume_after(career->catalog, costume))) {
        rp_map map = rp_map_begin(rp_array_item(&all));
        rp_map_text(&map, "id", costume->entry.id);
        if (costume->achievement) rp_map_text(&map, "achievement", costume->achievement->entry.id);
        write_progress(career, costume->achievement, &map);
        rp_map_end(&map);
    }
    rp_array_end(&all);
}
