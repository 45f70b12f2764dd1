/* Mark Glickman's Glicko-2 rating system. */
#pragma once

#include <math.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    double rating, deviation, volatility;
} rp_glicko;

#define RP_GLICKO_UNRATED ((rp_glicko){1500, 350, 0.06})

typedef struct {
    double rating, deviation; /* the opponent's */
    double score;             /* 1 for a win, 0.5 for a draw, 0 for a loss */
    double weight;            /* 1 for a whole game */
} rp_glicko_game;

/* After a rating period with these games, of which there is at least one. */
rp_glicko rp_glicko_play(rp_glicko player, const rp_glicko_game *games, size_t count);

/* After so many periods without a game. */
rp_glicko rp_glicko_rest(rp_glicko player, double periods);

/* A rating or a deviation as players see it, and are ranked by it. */
static inline int64_t rp_glicko_points(double value)
{
    return llround(value);
}
