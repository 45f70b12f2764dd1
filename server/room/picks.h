/* Set-ups, loadouts and choices on the wire: maps from a field's name to a number, or to the id or
 * name that the number stands for. */
#pragma once

#include "proto/read.h"
#include "server/content/pack.h"

const rp_rules *rp_rules_read(const rp_object *id, const rp_pack *pack, rp_refusal *refusal);

/* Each of these takes NULL for a map that was left out. */
bool rp_setup_read(const rp_object *map, const rp_rules *rules, rp_picks *setup,
                   rp_refusal *refusal);
bool rp_loadout_read(const rp_object *map, const rp_rules *rules, rp_picks *loadout,
                     rp_refusal *refusal);
bool rp_choice_read(const rp_object *name, const rp_object *map, const rp_rules *rules,
                    rp_choice *choice, rp_refusal *refusal);

/* Writes ids and names where it can, and leaves out what is not picked. */
void rp_picks_write(rp_buffer *out, const rp_kind *kind, const rp_catalog *catalog,
                    const rp_picks *picks);

/* As an array of numbers, for a reader that has the same pack. */
void rp_picks_pack(rp_buffer *out, const rp_picks *picks);
rp_picks rp_picks_unpack(const rp_object *array);

/* Turns an objection into a refusal. */
bool rp_verdict_accepts(rp_verdict verdict, rp_refusal *refusal);
