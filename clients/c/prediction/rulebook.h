/* What moving and acting in one arena need to know of the public pack. */
#pragma once

#include "base/list.h"
#include "clients/c/prediction/layout.h"
#include "proto/motion/life.h"

typedef struct {
    rp_size size;
    rp_kit kit; /* without weapons */
} rp_body_rules;

typedef struct {
    rp_handling handling;
    int32_t shot_gravity;
} rp_weapon_rules;

typedef struct {
    rp_box box;
    bool is_open;
} rp_wall_rules;

typedef struct {
    rp_world world; /* of the walls that are not open */
    struct {
        rp_wall_rules *items;
        size_t count;
        bool has_doors;
        rp_box *standing;
        void *index;
    } walls;
    bool bodies_block;
    int32_t view_distance;
    RP_SLICE(rp_body_rules) bodies;
    RP_SLICE(rp_weapon_rules) weapons;
    rp_pool tables;
} rp_rulebook;

/* `rules` is an entry of the pack's. Fails, with nothing to free, unless it is an arena's and every
 * number is one that a pack may have. */
bool rp_rulebook_read(rp_rulebook *book, const rp_value *pack, const rp_value *rules);
void rp_rulebook_free(rp_rulebook *book);

/* Opens and shuts the world's doors to match the mirror's. */
void rp_rulebook_follow_doors(rp_rulebook *book, const rp_layout *at, const rp_mirror *mirror);

/* NULL if there is no such entry. */
const rp_body_rules *rp_rulebook_body(const rp_rulebook *book, int32_t index);
const rp_weapon_rules *rp_rulebook_weapon(const rp_rulebook *book, int32_t index);

/* Reads [x, y, z]. */
rp_point rp_value_point(const rp_value *xyz);
