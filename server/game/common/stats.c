#include "server/game/common/stats.h"

#include "proto/protocol.h"

#define NAME(STAT, name) #name,
const char *const rp_stat_names[RP_STATS] = {RP_EACH_STAT(NAME)};

rp_stats rp_stats_of_match(const rp_result *result, const rp_standing *standing)
{
    const rp_tally *tally = &standing->tally;
    bool has_solved = result->feat.version && standing->outcome == RP_OUTCOME_WIN;
    return (rp_stats){{
        [RP_STAT_MATCHES] = 1,
        [RP_STAT_WINS] = standing->outcome == RP_OUTCOME_WIN,
        [RP_STAT_LOSSES] = standing->outcome == RP_OUTCOME_LOSS,
        [RP_STAT_DRAWS] = standing->outcome == RP_OUTCOME_DRAW,
        [RP_STAT_LEFT_EARLY] = standing->left_early,
        [RP_STAT_SCORE] = tally->score,
        [RP_STAT_KILLS] = tally->kills,
        [RP_STAT_DEATHS] = tally->deaths,
        [RP_STAT_DAMAGE_DEALT] = tally->damage_dealt,
        [RP_STAT_DAMAGE_TAKEN] = tally->damage_taken,
        [RP_STAT_LONGEST_COMBO] = tally->longest_combo,
        [RP_STAT_CRITICALS] = tally->criticals,
        [RP_STAT_REFLECTIONS] = tally->reflections,
        [RP_STAT_LEVELS_SOLVED] = has_solved,
        [RP_STAT_MOVES] = has_solved ? result->feat.moves : 0,
        [RP_STAT_UNDOS] = has_solved ? result->feat.undos : 0,
    }};
}

void rp_stats_add(rp_stats *sum, const rp_stats *more)
{
    for (rp_stat stat = 0; stat < RP_STATS; stat++) {
        int64_t had = sum->of[stat];
        int64_t added = more->of[stat];
        int64_t both = stat == RP_STAT_LONGEST_COMBO ? RP_MAX(had, added) : had + added;
        sum->of[stat] = RP_MIN(both, RP_ID_MAX);
    }
}
