/* The format of weapons, bodies and pickups. */
#include "server/content/arena.h"
#include "server/content/characters.h"
#include "server/content/loader.h"
#include "server/game/arena/content.h"

/* clang-format off */
#define FORCE_KEYS(type)                                                      \
    {RP_KEY("damage", type, force.damage, "Before the target's resistance."), \
     RP_NUMBER(rp_whole, 0, RP_AMOUNT_MAX)},                                  \
    {RP_KEY("knockback", type, force.knockback, "How far a hit pushes."),     \
     RP_NUMBER(rp_in_metres, 0, 1000)},                                       \
    {RP_KEY("stun", type, force.stun_ticks, "How long a push stuns."),        \
     RP_NUMBER(rp_in_seconds, 0, 60)}
/* clang-format on */

static void check_force(rp_loader *loader, rp_node *node, const rp_force *force)
{
    if (force->stun_ticks > 0 && force->knockback == 0 && rp_key_is_sound(node, "knockback"))
        RP_FAULT(loader, rp_node_about(node, "stun"),
                 "'stun' comes with a push, so it needs 'knockback' above 0");
}

static void finish_projectile(rp_loader *loader, rp_node *node, void *record)
{
    check_force(loader, node, &((rp_projectile_type *)record)->force);
}

static const rp_property projectile_properties[] = {
    FORCE_KEYS(rp_projectile_type),
    {RP_KEY("speed", rp_projectile_type, speed, "At the launch."),
     RP_NUMBER(rp_in_speed, 0.1, 30000), .required = true},
    {RP_KEY("radius", rp_projectile_type, radius, "It is a sphere."),
     RP_NUMBER(rp_in_metres, 0, 10), .otherwise = 0.1},
    {RP_KEY("lifetime", rp_projectile_type, lifetime_ticks, "It vanishes after this."),
     RP_NUMBER(rp_in_seconds, 0.01, 60), .otherwise = 2},
    {RP_KEY("gravity", rp_projectile_type, gravity, "Its own, whatever the map's."),
     RP_NUMBER(rp_in_acceleration, 0, 1000)},
    {RP_KEY("chance", rp_projectile_type, chance_percent, "How often an attack launches it."),
     RP_NUMBER(rp_percent, 0, 100), .otherwise = 100},
    {RP_KEY("offset", rp_projectile_type, offset,
            "How far ahead of the attacker's centre it starts."),
     RP_NUMBER(rp_in_metres, 0, 20), .otherwise = 1},
    {RP_META(rp_projectile_type, meta)},
};

static const rp_record projectile_record = {"a projectile", sizeof(rp_projectile_type), NULL,
                                            RP_SLICE_OF(projectile_properties), finish_projectile};

/* Well inside what the weapon can do, since the target moves during the wind-up. */
static int32_t natural_range(const rp_weapon *weapon)
{
    enum { SHOOTING_RANGE_MAX = 15 * RP_METRE };
    if (weapon->force.damage > 0 || !weapon->projectile) return weapon->reach * 3 / 4;
    int64_t flight = (int64_t)weapon->projectile->speed * weapon->projectile->lifetime_ticks;
    return (int32_t)RP_MIN(flight / 2, SHOOTING_RANGE_MAX);
}

static void finish_weapon(rp_loader *loader, rp_node *node, void *record)
{
    rp_weapon *weapon = record;
    check_force(loader, node, &weapon->force);
    if (weapon->force.damage == 0 && !weapon->projectile && !node->is_faulty)
        RP_FAULT(loader, node, "a weapon needs 'damage' above 0, or a 'projectile'");

    if (!rp_node_get(node, "max_range"))
        weapon->range_max = RP_MAX(natural_range(weapon), weapon->range_min);
    if (!rp_node_get(node, "min_range") && weapon->force.damage == 0)
        weapon->range_min = weapon->range_max / 2;
    if (weapon->range_min > weapon->range_max && rp_key_is_sound(node, "max_range"))
        RP_FAULT(loader, rp_node_about(node, "min_range"), "'min_range' is more than 'max_range'");
}

static const rp_property weapon_properties[] = {
    {RP_KEY("attack_time", rp_weapon, attack_ticks, "From start to end; the blow lands halfway."),
     RP_NUMBER(rp_in_seconds, 0.03, 60), .required = true},
    {RP_KEY("damage_type", rp_weapon, damage_type, "Of the sweep and the projectile."),
     RP_REFERENCE("damage_types"), .required = true},
    FORCE_KEYS(rp_weapon),
    {RP_KEY("penetration", rp_weapon, penetration, "Points taken off a resistance."),
     RP_NUMBER(rp_percent, 0, 100)},
    {RP_KEY("reach", rp_weapon, reach, "The widest gap between two bodies that the sweep crosses."),
     RP_NUMBER(rp_in_metres, 0, 100), .otherwise = 1},
    {RP_KEY("combo", rp_weapon, combo_length, "Steps in a combo."), RP_NUMBER(rp_whole, 1, 100),
     .otherwise = 1},
    {RP_KEY("energy_cost", rp_weapon, energy_cost, "Paid by a player at the start."),
     RP_NUMBER(rp_whole, 0, RP_AMOUNT_MAX)},
    {RP_KEY("health_cost", rp_weapon, health_cost, "Paid by a player at the start."),
     RP_NUMBER(rp_whole, 0, RP_AMOUNT_MAX)},
    {RP_KEY("min_range", rp_weapon, range_min, "An NPC backs off from a smaller gap."),
     RP_NUMBER(rp_in_metres, 0, 1000)},
    {RP_KEY("max_range", rp_weapon, range_max, "An NPC closes in on a wider gap."),
     RP_NUMBER(rp_in_metres, 0, 1000)},
    {RP_KEY("projectile", rp_weapon, projectile, "Launched at the peak."),
     RP_OPTIONAL(projectile_record)},
    {RP_REQUIRES("What a character needs to wield it.")},
};

const rp_record rp_weapon_record = {"a weapon", sizeof(rp_weapon), &rp_entry_record,
                                    RP_SLICE_OF(weapon_properties), finish_weapon};

static const rp_property dodge_properties[] = {
    {RP_KEY("distance", rp_dodge, distance, "How far it goes."), RP_NUMBER(rp_in_metres, 0, 100),
     .required = true},
    {RP_KEY("time", rp_dodge, ticks, "How long it takes."), RP_NUMBER(rp_in_seconds, 0.01, 10),
     .required = true},
    {RP_KEY("safe_time", rp_dodge, safe_ticks, "From its start, blows pass through for this long."),
     RP_NUMBER(rp_in_seconds, 0, 10)},
    {RP_KEY("cooldown", rp_dodge, cooldown_ticks, "From its end to the next."),
     RP_NUMBER(rp_in_seconds, 0, RP_SECONDS_MAX)},
    {RP_KEY("energy_cost", rp_dodge, energy_cost, "Paid at the start."),
     RP_NUMBER(rp_whole, 0, RP_AMOUNT_MAX)},
};

static const rp_record dodge_record = {"a dodge", sizeof(rp_dodge), NULL,
                                       RP_SLICE_OF(dodge_properties), NULL};

static const rp_property temper_properties[] = {
    {RP_KEY("sight", rp_temper, sight, "It ignores players farther off."),
     RP_NUMBER(rp_in_metres, 0, 2000), .otherwise = 2000},
    {RP_KEY("think_time", rp_temper, think_ticks, "Between choices of target and route."),
     RP_NUMBER(rp_in_seconds, 0.1, 60), .otherwise = 0.5},
    {RP_KEY("pause", rp_temper, pause_ticks, "Between combos."), RP_NUMBER(rp_in_seconds, 0, 60),
     .otherwise = 0.5},
};

static const rp_record temper_record = {"'ai'", sizeof(rp_temper), NULL,
                                        RP_SLICE_OF(temper_properties), NULL};

static void finish_body(rp_loader *loader, rp_node *node, void *record)
{
    rp_body_type *body = record;
    /* Rounding to position units can leave a sphere's height one short of twice its radius. */
    if (body->size.height + 1 < 2 * body->size.radius && rp_key_is_sound(node, "height") &&
        rp_key_is_sound(node, "radius"))
        RP_FAULT(loader, rp_node_about(node, "height"),
                 "a body is a capsule, so 'height' must be at least twice 'radius'");

    if (!rp_node_get(node, "slots")) body->slots = (int32_t)body->weapons.count;
    if ((size_t)body->slots < body->weapons.count)
        RP_FAULT(loader, rp_node_about(node, "slots"),
                 "'slots' is less than the %zu weapons that the body carries", body->weapons.count);
}

static const rp_property body_properties[] = {
    {RP_KEY("radius", rp_body_type, size.radius, "Of its capsule."),
     RP_NUMBER(rp_in_metres, 0.05, 20), .otherwise = 0.5},
    {RP_KEY("height", rp_body_type, size.height, "From its feet to the top of its head."),
     RP_NUMBER(rp_in_metres, 0.1, 100), .otherwise = 1.8},
    {RP_KEY("health", rp_body_type, health, "At spawning, and the most."),
     RP_NUMBER(rp_whole, 1, RP_AMOUNT_MAX), .required = true},
    {RP_KEY("energy", rp_body_type, energy, "At spawning, and the most."),
     RP_NUMBER(rp_whole, 0, RP_AMOUNT_MAX)},
    {RP_KEY("energy_regen", rp_body_type, energy_per_second, "Energy regained each second."),
     RP_NUMBER(rp_whole, 0, RP_AMOUNT_MAX)},
    {RP_KEY("speed", rp_body_type, speed, "Of walking."), RP_NUMBER(rp_in_speed, 0, 100),
     .otherwise = 4},
    {RP_KEY("jump", rp_body_type, jump_height, "How high it jumps."),
     RP_NUMBER(rp_in_metres, 0, 100)},
    {RP_KEY("resistances", rp_body_type, resistances,
            "Percent by damage type; below 0 is a weakness."),
     RP_RESISTANCES},
    {RP_KEY("knockback_resistance", rp_body_type, knockback_resistance,
            "Taken off a push's distance."),
     RP_NUMBER(rp_percent, 0, 100)},
    {RP_KEY("weapons", rp_body_type, weapons, "What it spawns with; it holds the first."),
     RP_LIST_OF(RP_REFERENCE("weapons"), 0, RP_SLOTS_MAX)},
    {RP_KEY("slots", rp_body_type, slots,
            "Weapons that it can carry; by default those it spawns with."),
     RP_NUMBER(rp_whole, 0, RP_SLOTS_MAX)},
    {RP_KEY("bounty", rp_body_type, bounty, "The score for killing it."),
     RP_NUMBER(rp_whole, 0, RP_AMOUNT_MAX), .otherwise = 1},
    {RP_KEY("dodge", rp_body_type, dodge, "A short dash."), RP_OPTIONAL(dodge_record)},
    {RP_KEY("ai", rp_body_type, ai, "How it behaves as an NPC."), RP_RECORD(temper_record),
     .secret = true},
    {RP_DROPS(rp_body_type, "What is had for killing it.")},
};

const rp_record rp_body_record = {"a body", sizeof(rp_body_type), &rp_entry_record,
                                  RP_SLICE_OF(body_properties), finish_body};

static const rp_property pickup_properties[] = {
    {RP_KEY("health", rp_pickup_type, health, "Restored."), RP_NUMBER(rp_whole, 0, RP_AMOUNT_MAX)},
    {RP_KEY("energy", rp_pickup_type, energy, "Restored."), RP_NUMBER(rp_whole, 0, RP_AMOUNT_MAX)},
    {RP_KEY("weapon", rp_pickup_type, weapon,
            "Put in a free slot, or in place of the one in hand."),
     RP_REFERENCE("weapons")},
    {RP_KEY("radius", rp_pickup_type, radius, "Of the sphere that a player must touch."),
     RP_NUMBER(rp_in_metres, 0.05, 20), .otherwise = 0.6},
    {RP_KEY("respawn", rp_pickup_type, respawn_ticks, "Until it is back; 0 is never."),
     RP_NUMBER(rp_in_seconds, 0, RP_SECONDS_MAX)},
    {RP_DROPS(rp_pickup_type, "What is had for taking it.")},
};

const rp_record rp_pickup_record = {"a pickup", sizeof(rp_pickup_type), &rp_entry_record,
                                    RP_SLICE_OF(pickup_properties), NULL};
