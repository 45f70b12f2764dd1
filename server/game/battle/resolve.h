/* Resolving a skill: every roll is made and every hit is queued, before anything is changed. */
#pragma once

#include "server/game/battle/fighters.h"

typedef struct {
    rp_fighter *source, *target;
    bool is_returned, lands, is_critical, is_guarded;
    int32_t amount;
    int32_t hp; /* that it leaves the target */
} rp_strike;

typedef enum { RP_FATE_UNROLLED, RP_FATE_HIT, RP_FATE_MISSED, RP_FATE_REFLECTS } rp_fate;

/* What the action has in store for one fighter. */
typedef struct {
    rp_fate fate;
    int32_t hp;
    int32_t hits; /* that land on it */
    bool is_hurt;
    rp_status_set statuses;
    const rp_fighter *giver;
} rp_prospect;

/* It lasts for one turn, and so does all that it remembers. */
typedef struct {
    const rp_skill *skill;
    rp_fighter *user;
    rp_prospect prospects[RP_FIGHTERS_MAX];
    rp_fighter_set reflectors;
    size_t strike_count;
    rp_strike strikes[RP_PARTY_FIGHTERS_MAX * (RP_HITS_MAX + 1)];
} rp_resolution;

void rp_resolve(rp_battle *battle, rp_fighter *user, const rp_action *action,
                rp_resolution *resolution);
