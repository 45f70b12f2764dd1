/* What arena bots know before they play: the pack's numbers and the schema's layout. */
#pragma once

#include "base/list.h"
#include "clients/bot/brain.h"
#include "proto/motion/world.h"

enum { RP_LORE_SLOTS = 4 };

typedef struct {
    int32_t range_max, energy_cost, health_cost;
    int32_t shot_speed, shot_gravity; /* 0 if it launches nothing */
} rp_weapon_lore;

typedef struct {
    int32_t health;
    int32_t weapon; /* -1 if it gives none */
} rp_pickup_lore;

typedef struct {
    struct {
        int kind, x, y, z, state, health, health_max, side, type, safe;
    } body;
    struct {
        int kind, available, type, x, y, z;
    } pickup;
    struct {
        int body, energy, slot, weapons[RP_LORE_SLOTS];
    } own;
    struct {
        int heading, pace, facing, held, pressed, aiming, aim_x, aim_y, aim_z;
    } input;
    struct {
        int kind, attacker;
    } hit;
} rp_arena_fields;

typedef struct {
    rp_arena_fields at;
    rp_world world;
    RP_SLICE(rp_weapon_lore) weapons;
    RP_SLICE(rp_size) bodies;
    RP_SLICE(rp_pickup_lore) pickups;
    bool is_workload, seeks_exit;
    rp_point exit;
    rp_pool tables;
} rp_arena_lore;

void *rp_arena_study(const rp_value *pack, const rp_value *rules, const rp_mirror *mirror,
                     rp_error *error);
void rp_arena_forget(void *lore);
