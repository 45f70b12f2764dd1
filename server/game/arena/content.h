/* The arena's tables. Lengths are position units, times are ticks, and speeds are per tick. */
#pragma once

#include "proto/motion/life.h"
#include "server/game/common/damage.h"
#include "server/game/common/mode.h"

enum {
    RP_TEAMS_MAX = 8,
    RP_ARENA_BODIES_MAX = 32768,
    RP_ARENA_PROJECTILES_MAX = 32768, /* in flight; with the bodies, they fit in one update */
    RP_SUMMONS_CROWD_MAX = 2048,      /* triggers add no NPC to so many bodies */
    RP_DOORS_MAX = 30,                /* boxes; a set of them is an int32_t */
    RP_ZONES_MAX = 64,
};

/* What a sweep or a projectile does to the body that it hits. */
typedef struct {
    int32_t damage;
    int32_t knockback;
    int32_t stun_ticks;
} rp_force;

typedef struct {
    rp_force force;
    int32_t speed, radius, lifetime_ticks, gravity;
    int32_t chance_percent;
    int32_t offset; /* from the attacker's centre to where it starts */
    rp_bytes meta;
} rp_projectile_type;

typedef struct {
    rp_entry entry;
    int32_t attack_ticks;
    rp_force force;
    const rp_damage_type *damage_type;
    int32_t penetration;
    int32_t reach;
    int32_t combo_length;
    int32_t energy_cost, health_cost;
    int32_t range_min, range_max;         /* the gap to its target that an NPC keeps */
    const rp_projectile_type *projectile; /* or NULL */
} rp_weapon;

typedef struct {
    int32_t sight;
    int32_t think_ticks; /* between choices of target and route */
    int32_t pause_ticks; /* between combos */
} rp_temper;

typedef struct {
    rp_entry entry;
    rp_size size;
    int32_t health, energy, energy_per_second;
    int32_t speed, jump_height;
    rp_resistances resistances;
    int32_t knockback_resistance;
    RP_SLICE(const rp_weapon *) weapons;
    int32_t slots;
    int32_t bounty;
    const rp_dodge *dodge; /* or NULL */
    rp_temper ai;
    const rp_drop_table *drops; /* or NULL */
} rp_body_type;

typedef struct {
    rp_entry entry;
    int32_t health, energy;
    const rp_weapon *weapon; /* or NULL */
    int32_t radius;
    int32_t respawn_ticks;      /* 0: never */
    const rp_drop_table *drops; /* or NULL */
} rp_pickup_type;

/* It has loot, or is there only for a trigger's sake; so it is taken whether or not it helps. */
static inline bool rp_pickup_is_for_anyone(const rp_pickup_type *type)
{
    return type->drops || (!type->health && !type->energy && !type->weapon);
}

typedef struct {
    rp_box box;
    rp_bytes meta;
    const char *door; /* the name by which triggers open it, or "" */
    bool starts_open;
} rp_wall;

typedef struct {
    rp_box box;
    const char *id;
    rp_bytes meta;
} rp_zone;

typedef struct {
    rp_point at;
    int32_t spread;
    int32_t team; /* 0: any */
} rp_spawn;

typedef RP_SLICE(rp_spawn) rp_spawns;

typedef struct {
    const rp_pickup_type *type;
    rp_point at;
} rp_pickup_place;

typedef struct {
    rp_point at;
    int32_t radius;
} rp_exit;

typedef struct {
    rp_entry entry;
    rp_world world;
    RP_SLICE(rp_wall) walls;
    rp_spawns spawns, npc_spawns;
    RP_SLICE(rp_pickup_place) pickups;
    const rp_exit *exit; /* or NULL */
    RP_SLICE(rp_zone) zones;
    RP_SLICE(const rp_wall *) doors; /* `world` has them all shut */
} rp_arena_map;

/* The middle of its floor, and as far around as stays within it. */
static inline rp_spawn rp_zone_spawn(const rp_arena_map *map, const rp_zone *zone)
{
    rp_point extent = rp_point_sub(zone->box.max, zone->box.min);
    if (map->world.plane)
        return (rp_spawn){{zone->box.min.x + extent.x / 2, zone->box.min.y, 0}, extent.x / 2};
    return (rp_spawn){rp_point_add(zone->box.min, (rp_point){extent.x / 2, 0, extent.z / 2}),
                      RP_MIN(extent.x, extent.z) / 2};
}

typedef struct {
    const rp_body_type *body;
    int32_t count;
} rp_npc_group;

typedef RP_SLICE(rp_npc_group) rp_npc_groups;

typedef struct {
    int32_t delay_ticks;
    rp_npc_groups npcs;
} rp_wave;

typedef enum { RP_SIDES_FREE_FOR_ALL, RP_SIDES_TEAMS, RP_SIDES_COOP } rp_sides;
typedef enum { RP_GOAL_NONE, RP_GOAL_WAVES, RP_GOAL_BOSS, RP_GOAL_EXIT, RP_GOAL_TRIGGER } rp_goal;

typedef struct {
    bool players, npcs;
} rp_friendly_fire;

/* What each player after the first adds to a co-op match. */
typedef struct {
    int32_t count_percent, health_percent, lives;
} rp_scaling;

typedef struct {
    rp_rules base;
    const rp_arena_map *map;
    const rp_body_type *body;
    rp_sides sides;
    int32_t teams;
    rp_friendly_fire friendly_fire;
    bool bodies_block, late_join, safe_spawns;
    int32_t start_delay_ticks;
    int32_t time_limit_ticks, score_limit; /* 0: none */
    int32_t respawn_ticks, spawn_protection_ticks;
    int32_t knockback_ticks, stun_immunity_ticks;
    rp_npc_groups npcs;
    int32_t npc_respawn_ticks; /* 0: never */

    rp_goal goal;
    const rp_body_type *boss;
    RP_SLICE(rp_wave) waves;
    int32_t lives;
    rp_scaling scaling;
} rp_arena_rules;

extern const rp_mode rp_arena_mode;

static inline int32_t rp_scaled(int32_t amount, int32_t percent_per_player, int32_t players)
{
    return (int32_t)(((int64_t)amount * (100 + percent_per_player * (players - 1)) + 50) / 100);
}
