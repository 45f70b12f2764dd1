#include "server/game/common/rewards.h"

const rp_achievement *rp_achievement_after(const rp_catalog *catalog, const rp_achievement *last)
{
    return rp_catalog_at(catalog, "achievements", rp_index_of(last) + 1);
}

const rp_costume *rp_costume_after(const rp_catalog *catalog, const rp_costume *last)
{
    return rp_catalog_at(catalog, "costumes", rp_index_of(last) + 1);
}

bool rp_achievement_counts_mode(const rp_achievement *achievement, const char *mode)
{
    RP_EACH (const rp_mode *const, counted, &achievement->modes)
        if (strcmp((*counted)->name, mode) == 0) return true;
    return achievement->modes.count == 0;
}

static bool counts_entry(const rp_entry_set *entries, const char *id)
{
    RP_EACH (const rp_entry *const, counted, entries)
        if (id && strcmp((*counted)->id, id) == 0) return true;
    return entries->count == 0;
}

static bool counts_difficulty(const rp_achievement *achievement, const char *difficulty)
{
    RP_EACH (const char *const, counted, &achievement->difficulties)
        if (difficulty && strcmp(*counted, difficulty) == 0) return true;
    return achievement->difficulties.count == 0;
}

static bool is_within_bounds(const rp_achievement *achievement, const rp_stats *stats)
{
    RP_EACH (const rp_bound, bound, &achievement->at_least)
        if (stats->of[bound->stat] < bound->amount) return false;
    RP_EACH (const rp_bound, bound, &achievement->at_most)
        if (stats->of[bound->stat] > bound->amount) return false;
    return true;
}

bool rp_achievement_is_reached(const rp_achievement *achievement, const rp_stats *stats)
{
    return achievement->earned == RP_EARNED_OVER_TIME && is_within_bounds(achievement, stats);
}

bool rp_achievement_is_won(const rp_achievement *achievement, const char *mode, const char *rules,
                           const rp_result *result, const rp_standing *standing)
{
    if (achievement->earned != RP_EARNED_IN_ONE_MATCH) return false;
    /* Walking out at once would be the easy way never to die. */
    bool saw_it_through = !standing->left_early && standing->outcome != RP_OUTCOME_NONE;
    if (achievement->at_most.count > 0 && !saw_it_through) return false;

    rp_stats stats = rp_stats_of_match(result, standing);
    const char *solved_level = stats.of[RP_STAT_LEVELS_SOLVED] ? result->map : NULL;
    return rp_achievement_counts_mode(achievement, mode) &&
           counts_entry(&achievement->rules, rules) &&
           counts_entry(&achievement->levels, solved_level) &&
           counts_difficulty(achievement, result->feat.difficulty) &&
           is_within_bounds(achievement, &stats);
}
