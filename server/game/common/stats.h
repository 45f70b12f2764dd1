/* What is counted of a player, in one match or over many. */
#pragma once

#include "server/game/common/result.h"

/* Packs, clients and the columns of the `stats` table all use these names. */
#define RP_EACH_STAT(X)                                                                            \
    X(MATCHES, matches)                                                                            \
    X(WINS, wins)                                                                                  \
    X(LOSSES, losses)                                                                              \
    X(DRAWS, draws)                                                                                \
    X(LEFT_EARLY, left_early)                                                                      \
    X(SCORE, score)                                                                                \
    X(KILLS, kills)                                                                                \
    X(DEATHS, deaths)                                                                              \
    X(DAMAGE_DEALT, damage_dealt)                                                                  \
    X(DAMAGE_TAKEN, damage_taken)                                                                  \
    X(LONGEST_COMBO, longest_combo)                                                                \
    X(CRITICALS, criticals)                                                                        \
    X(REFLECTIONS, reflections)                                                                    \
    X(LEVELS_SOLVED, levels_solved)                                                                \
    X(MOVES, moves)                                                                                \
    X(UNDOS, undos)

#define RP_STAT_CONSTANT(STAT, name) RP_STAT_##STAT,
typedef enum { RP_EACH_STAT(RP_STAT_CONSTANT) RP_STATS } rp_stat;

extern const char *const rp_stat_names[RP_STATS];

typedef struct {
    int64_t of[RP_STATS];
} rp_stats;

rp_stats rp_stats_of_match(const rp_result *result, const rp_standing *standing);

/* Sums, but keeps the longer combo. A sum stops at the largest number that every client can read.
 */
void rp_stats_add(rp_stats *sum, const rp_stats *more);
