/* How bots play one mode. A brain sees what any client sees: the public pack and its mirror. */
#pragma once

#include "base/error.h"
#include "clients/c/riposte.h"

#include <stdlib.h>

typedef struct {
    unsigned short state[3];
} rp_dice;

/* From 0 to `sides` - 1. */
static inline int32_t rp_dice_roll(rp_dice *dice, int32_t sides)
{
    return (int32_t)(nrand48(dice->state) % sides);
}

/* Passes on the index of a kind or a field, noting if the schema lacks it. */
static inline int rp_require(int index, bool *is_complete)
{
    *is_complete &= index >= 0;
    return index;
}

/* One bot's side of a match. */
typedef struct {
    rp_client *client;
    int32_t seat;
    void *lore; /* from study() */
    void *mind; /* mind_size bytes, zeroed for each match */
    rp_dice dice;
} rp_player;

typedef struct {
    const char *mode;
    size_t mind_size;
    /* Once for a rule set, at the first seat: reads what all bots need from the pack and the
     * schema. */
    void *(*study)(const rp_value *pack, const rp_value *rules, const rp_mirror *mirror,
                   rp_error *error);
    void (*forget)(void *lore);
    /* In real time, 30 times a second. */
    void (*act)(rp_player *player);
    /* In turns, whenever there is news and the last request has been answered. Returns the request
     * that it made, or 0 to wait for more news. */
    int64_t (*choose)(rp_player *player);
    /* May be NULL: the reply to that request. */
    void (*hear)(rp_player *player, const rp_value *reply);
    /* Whether the event is a blow that this player landed. */
    bool (*is_own_hit)(const rp_player *player, const rp_notice *event);
} rp_brain;

extern const rp_brain rp_arena_brain, rp_battle_brain, rp_puzzle_brain;

/* NULL if bots cannot play it. */
const rp_brain *rp_brain_for(const char *mode);
const rp_brain *rp_brain_for_rules(const rp_value *rules);
