/* One player strafes, and the other swings at what they see. Both have radii of 0.5 m, and the
 * sword reaches 1.5 m in half a second. The attacker keeps to x = 0. */
#pragma once

#include "base/list.h"
#include "clients/c/riposte.h"
#include "server/game/common/random.h"

typedef struct {
    int32_t peak_at;
    bool connects; /* in the frame nearest to its peak */
    bool has_landed;
} duel_swing;

/* Set `target` and `whims`, and zero the rest. */
typedef struct {
    int32_t target; /* the strafer's body */
    rp_random whims;
    double next_swing_at, next_turn_at;
    RP_LIST(duel_swing) swings;
} duel;

/* Zeroed, it is of no duel yet. */
typedef struct {
    int seen_to_connect, landed;
    int seen_to_miss, landed_unseen;
} duel_score;

/* Each fills in a player's intent from the scene that they last saw. */
void duel_strafe(duel *fight, const rp_scene *scene, int32_t *intent);
void duel_hunt(duel *fight, const rp_scene *scene, int32_t *intent);

/* Takes each of the attacker's scenes, and the tick of each `hit` event. */
void duel_watch(duel *fight, const rp_scene *scene, int frames_per_second);
void duel_note_hit(duel *fight, int32_t tick);

/* Adds it to the score, and frees it. */
void duel_end(duel *fight, duel_score *score);
double duel_percent_landed(const duel_score *score);
