/* Where one server's arena keeps each field, found by name in its schema. */
#pragma once

#include "clients/c/riposte.h"
#include "proto/motion/life.h"

typedef struct {
    int x, y, z;
} rp_xyz_fields;

typedef struct {
    struct {
        int kind, facing, state, health, health_max, weapon, life, safe, type, side;
        rp_xyz_fields feet;
    } body;
    struct {
        int kind, available, type;
        rp_xyz_fields at;
    } pickup;
    struct {
        int kind, launched_at, weapon;
        rp_xyz_fields origin, speed;
    } projectile;
    struct {
        int kind, open, box;
    } door;
    struct {
        int body, energy, energy_rest, rise, push_x, push_z, push_ticks;
        int attack_ready_at, attack_peak_at, combo_step, stunned_until;
        int dodge_heading, dodge_ends_at, dodge_ready_at;
        int slot, wanted_slot, weapons[RP_SLOTS_MAX];
        rp_xyz_fields rest;
    } own;
    int input[RP_IN_FIELDS];
} rp_layout;

/* Fails if the schema lacks any of them. */
bool rp_layout_find(rp_layout *layout, const rp_mirror *mirror);

/* A position on the views' grid, in position units. */
rp_point rp_layout_point(const int32_t *fields, rp_xyz_fields at);
