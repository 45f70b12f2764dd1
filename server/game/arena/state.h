/* The state of one arena match. Times are the tick at which something happens, never countdowns,
 * so that a field changes, and is sent, only when something new happens. */
#pragma once

#include "proto/motion/crowd.h"
#include "proto/motion/route.h"
#include "server/game/arena/content.h"
#include "server/game/arena/grid.h"
#include "server/game/arena/history.h"
#include "server/game/arena/schema.h"

enum {
    RP_NEVER = INT32_MAX,
    RP_NO_PLAYER = -1,
    RP_NO_SLOT = -1,
    RP_NPC_SIDE = 0,
    RP_NO_WINNER = -1,
    RP_ARENA_PLAYERS_MAX = 1024, /* over a match's life, counting those who left */
    RP_ARENA_ID_MAX = 2000000000,
};

/* An account's part in the match, which outlasts its body and its seat. */
typedef struct {
    int64_t account;
    int32_t seat; /* RP_NO_SEAT after leaving */
    int32_t side;
    int32_t first_slot; /* among its body's weapons: in hand at the start of each life */
    bool has_played;
    rp_tally tally;
    const rp_character *character; /* the script's, or NULL */
} rp_arena_player;

/* Who gets the credit. It is a copy, because a projectile may outlive its owner. */
typedef struct {
    int32_t id;
    int32_t side;
    int32_t player; /* an index into `players`, or RP_NO_PLAYER */
} rp_identity;

typedef struct {
    int32_t target, target_life; /* a body's id, or 0; and which of its lives */
    int32_t think_at, route_at, rests_until;
    rp_route route;
} rp_brain;

typedef struct rp_blow rp_blow;

typedef struct {
    rp_identity who;
    const rp_body_type *type;
    int32_t health_max;
    bool from_wave;
    bool alive;
    int32_t lives_lived;
    int32_t respawn_at; /* while dead */
    int32_t intent[RP_IN_FIELDS];
    int32_t rewind_ticks; /* how far in the past its player sees the others */

    /* These start afresh at each spawn. */
    rp_life life;
    const rp_weapon *weapons[RP_SLOTS_MAX];
    const rp_weapon *last_swung;
    rp_brain brain;

    /* Used within a step only. */
    rp_plan plan;
    const rp_blow *killing_blow;
    int32_t equal_blows;
} rp_body;

typedef struct {
    int32_t id;
    rp_identity owner;
    const rp_weapon *weapon;
    int32_t launched_at;
    rp_point origin, velocity;
    rp_point launcher; /* the owner's centre at the launch */
} rp_projectile;

/* A contact that has been found and not yet applied. */
struct rp_blow {
    rp_identity attacker;
    rp_body *target;
    const rp_weapon *weapon;
    const rp_force *force;
    int32_t projectile; /* its id, or 0 for a sweep */
    rp_vec direction;
    rp_contact contact;
    double distance; /* from where the attack was made to the target */
    int32_t dealt;
    bool landed;
};

typedef struct {
    rp_walker walker;
    int32_t climb;
    uint32_t body; /* an index into `bodies` */
} rp_body_walker;

typedef RP_LIST(rp_body *) rp_body_list;

/* Sets have a bit for each of the map's doors. */
typedef struct {
    int32_t open;
    int32_t closing; /* of those: to be shut once nobody stands in them */
    rp_world world;  /* the map's, without them */
    rp_box *boxes;
    rp_box_index *index;
} rp_doors;

typedef struct {
    rp_match match;
    const rp_arena_rules *rules;
    const rp_world *world;
    rp_random random;
    int32_t next_id;

    RP_LIST(rp_body) bodies;            /* in order of id */
    RP_LIST(rp_projectile) projectiles; /* in order of id */
    RP_LIST(rp_arena_player) players;
    RP_LIST(int32_t) seat_bodies;     /* a body's id for each seat; 0 if it is free */
    RP_LIST(int32_t) pickups_back_at; /* for each of the map's pickups */
    int64_t team_scores[RP_TEAMS_MAX + 1];
    rp_history history;
    rp_doors doors;

    int32_t deadline; /* of the countdown, then of the time limit; 0 if there is none */
    int32_t started_at;
    rp_ending ending;
    int32_t winner; /* a side, or RP_NO_WINNER */

    int32_t waves_sent, next_wave_at;
    int32_t lives, players_peak;
    bool boss_is_slain;
    int32_t route_turn; /* the NPC that is first in line for a path search */

    /* Used within a step only. */
    rp_spatial_grid body_grid, player_grid, walker_grid;
    bool body_grid_is_current, player_grid_is_current;
    int32_t radius_max, rewind_max;
    RP_LIST(rp_blow) blows;
    RP_LIST(rp_body_walker) walkers, sorted_walkers;
    rp_body_list chosen;
    bool has_wave_thinned;
} rp_arena;

/* Ids below the first body's belong to what exists from the start. */
enum {
    RP_MATCH_ID = 1,
    RP_FIRST_TEAM_ID = 2,
    RP_FIRST_PICKUP_ID = RP_FIRST_TEAM_ID + RP_TEAMS_MAX
};

static inline int32_t rp_first_door_id(const rp_arena_map *map)
{
    return RP_FIRST_PICKUP_ID + (int32_t)map->pickups.count;
}

static inline int32_t rp_first_body_id(const rp_arena_map *map)
{
    return rp_first_door_id(map) + (int32_t)map->doors.count;
}

/* The fields x, y and z of an event. */
#define RP_GRID_XYZ(point) rp_grid((point).x), rp_grid((point).y), rp_grid((point).z)
