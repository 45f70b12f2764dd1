/* What arena bots know before they play: the pack's numbers and the schema's layout. */
#pragma once

#include "clients/bot/brain.h"
#include "clients/c/prediction/layout.h"
#include "clients/c/prediction/rulebook.h"

typedef struct {
    int32_t range_max, energy_cost, health_cost;
    int32_t shot_speed, shot_gravity; /* 0 if it launches nothing */
} rp_weapon_lore;

typedef struct {
    int32_t health;
    int32_t weapon; /* -1 if it gives none */
    bool is_prize;  /* it is there once, for loot or for a trigger */
} rp_pickup_lore;

typedef struct {
    const rp_value *pack;
    rp_rulebook book;
    rp_layout at;
    int hit_kind, hit_attacker;
    RP_SLICE(rp_weapon_lore) weapons;
    RP_SLICE(rp_pickup_lore) pickups;
    bool is_workload, seeks_exit;
    rp_point exit;
    rp_pool tables;
} rp_arena_lore;

void *rp_arena_study(const rp_value *pack, const rp_value *rules, const rp_mirror *mirror,
                     rp_error *error);
void rp_arena_forget(void *lore);
