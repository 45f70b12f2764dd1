/* The format of statuses, skills and items. */
#include "server/content/battle.h"
#include "server/content/characters.h"
#include "server/content/loader.h"
#include "server/game/battle/content.h"

enum { POWER_MAX = 100000, STATUSES_PER_SKILL_MAX = 16 };

static const char *const status_effect_names[] = {
    [RP_STATUS_PLAIN] = "none",      [RP_STATUS_STUN] = "stun",
    [RP_STATUS_SLEEP] = "sleep",     [RP_STATUS_SILENCE] = "silence",
    [RP_STATUS_POISON] = "poison",   [RP_STATUS_REGENERATION] = "regeneration",
    [RP_STATUS_HASTE] = "haste",     [RP_STATUS_SLOW] = "slow",
    [RP_STATUS_REFLECT] = "reflect", NULL,
};

#define SHARE RP_NUMBER(rp_percent, -100, 1000)
#define POINTS RP_NUMBER(rp_whole, -1000, 1000)

static const rp_property change_properties[] = {
    {RP_KEY("attack", rp_attributes, attack, "Percent more."), SHARE},
    {RP_KEY("defence", rp_attributes, defence, "Percent more."), SHARE},
    {RP_KEY("magic", rp_attributes, magic, "Percent more."), SHARE},
    {RP_KEY("speed", rp_attributes, speed, "Percent more."), SHARE},
    {RP_KEY("accuracy", rp_attributes, accuracy, "Points more."), POINTS},
    {RP_KEY("evasion", rp_attributes, evasion, "Points more."), POINTS},
    {RP_KEY("critical", rp_attributes, critical, "Points more."), POINTS},
};

static const rp_record change_record = {"'changes'", sizeof(rp_attributes), NULL,
                                        RP_SLICE_OF(change_properties), NULL};

/* A key that is missing would leave the entry doing nothing, and one too many would be ignored. */
static void expect_key(rp_loader *loader, rp_node *node, const char *key, bool is_needed,
                       const char *needed_by)
{
    rp_node *value = rp_node_get(node, key);
    if (is_needed && !value) RP_FAULT(loader, node, "%s needs '%s'", needed_by, key);
    if (!is_needed && value) RP_FAULT(loader, value->key, "'%s' is only for %s", key, needed_by);
}

static void finish_status(rp_loader *loader, rp_node *node, void *record)
{
    const rp_status *status = record;
    if (!rp_key_is_sound(node, "effect")) return;
    bool poisons = status->effect == RP_STATUS_POISON;
    expect_key(loader, node, "hp_percent", poisons || status->effect == RP_STATUS_REGENERATION,
               "poison or regeneration");
    expect_key(loader, node, "damage_type", poisons, "poison");
}

static const rp_property status_properties[] = {
    {RP_KEY("effect", rp_status, effect, "What it does, besides its 'changes'."),
     RP_CHOICE(status_effect_names)},
    {RP_KEY("turns", rp_status, turns,
            "How many of its bearer's turns it lasts; 0 is until cured."),
     RP_NUMBER(rp_whole, 0, RP_STATUS_TURNS_MAX), .required = true},
    {RP_KEY("hp_percent", rp_status, hp_percent, "Of full HP, taken or given each turn."),
     RP_NUMBER(rp_percent, 1, 100)},
    {RP_KEY("damage_type", rp_status, damage_type, "Of a poison."), RP_REFERENCE("damage_types")},
    {RP_KEY("changes", rp_status, changes,
            "To its bearer's attributes. Those of several statuses add."),
     RP_RECORD(change_record)},
};

const rp_record rp_status_record = {"a status", sizeof(rp_status), &rp_entry_record,
                                    RP_SLICE_OF(status_properties), finish_status};

static const rp_property affliction_properties[] = {
    {RP_KEY("status", rp_affliction, status, "What the target gets."), RP_REFERENCE("statuses"),
     .required = true},
    {RP_KEY("chance", rp_affliction, chance, "For each hit that lands."),
     RP_NUMBER(rp_percent, 1, 100), .otherwise = 100},
};

static const rp_record affliction_record = {"a status to give", sizeof(rp_affliction), NULL,
                                            RP_SLICE_OF(affliction_properties), NULL};

static const char *const effect_names[] = {
    [RP_SKILL_DAMAGES] = "damage", [RP_SKILL_HEALS] = "heal",
    [RP_SKILL_REVIVES] = "revive", [RP_SKILL_RESTORES_SP] = "restore_sp",
    [RP_SKILL_AFFECTS] = "status", NULL,
};

static const char *const reach_names[] = {
    [RP_AT_OPPONENT] = "opponent",
    [RP_AT_OPPONENTS] = "all_opponents",
    [RP_AT_RANDOM_OPPONENT] = "random_opponent",
    [RP_AT_USER] = "user",
    [RP_AT_ALLY] = "ally",
    [RP_AT_ALLIES] = "all_allies",
    [RP_AT_FALLEN_ALLY] = "fallen_ally",
    NULL,
};

static const char *const scaling_names[] = {
    [RP_WITH_ATTACK] = "attack", [RP_WITH_MAGIC] = "magic", [RP_WITH_NOTHING] = "nothing", NULL};

static void check_effect(rp_loader *loader, rp_node *node, rp_skill *skill)
{
    bool revives = skill->effect == RP_SKILL_REVIVES;
    if (!rp_node_get(node, "target") && skill->effect != RP_SKILL_DAMAGES &&
        skill->effect != RP_SKILL_AFFECTS)
        skill->reach = revives ? RP_AT_FALLEN_ALLY : RP_AT_ALLY;
    if (revives != (skill->reach == RP_AT_FALLEN_ALLY) && rp_key_is_sound(node, "target"))
        RP_FAULT(loader, rp_node_about(node, "target"),
                 "'effect: revive' and 'target: fallen_ally' go together");
    if (revives && skill->power > 100)
        RP_FAULT(loader, rp_node_about(node, "power"),
                 "the 'power' of reviving is a percent of full HP, so at most 100");

    expect_key(loader, node, "power", skill->effect != RP_SKILL_AFFECTS,
               "an effect other than 'status'");
    expect_key(loader, node, "damage_type", skill->effect == RP_SKILL_DAMAGES, "'effect: damage'");
    if (skill->effect == RP_SKILL_AFFECTS && !rp_node_get(node, "gives") &&
        !rp_node_get(node, "cures"))
        RP_FAULT(loader, rp_node_about(node, "effect"),
                 "'effect: status' needs 'gives' or 'cures'");
}

static void finish_use(rp_loader *loader, rp_node *node, void *record)
{
    rp_skill *skill = record;
    if (rp_key_is_sound(node, "effect")) check_effect(loader, node, skill);
    if (!rp_node_get(node, "max_hits")) skill->hits_max = skill->hits_min;
    if (skill->hits_max < skill->hits_min && rp_key_is_sound(node, "max_hits"))
        RP_FAULT(loader, rp_node_about(node, "max_hits"), "'max_hits' is less than 'hits'");

    RP_EACH (const rp_affliction, affliction, &skill->gives)
        if (affliction->status) skill->given |= rp_status_bit(affliction->status);
    skill->cured = rp_status_set_of(&skill->cures);
}

#define USE(key, member, help) RP_KEY(key, rp_skill, member, help)

/* What skills and items have in common. */
static const rp_property use_properties[] = {
    {USE("effect", effect, "What a hit does."), RP_CHOICE(effect_names)},
    {USE("target", reach,
         "By default an ally for healing and restoring, a fallen one for reviving."),
     RP_CHOICE(reach_names)},
    {USE("power", power, "Of each hit; for reviving, the percent of full HP."),
     RP_NUMBER(rp_whole, 1, POWER_MAX)},
    {USE("variance", variance, "Each hit's amount is up to this much more or less."),
     RP_NUMBER(rp_percent, 0, 100)},
    {USE("damage_type", damage_type, "Of its damage."), RP_REFERENCE("damage_types")},
    {USE("penetration", penetration, "Points taken off a resistance."),
     RP_NUMBER(rp_percent, 0, 100)},
    {USE("accuracy", accuracy,
         "The chance to hit, before the user's accuracy and the target's evasion."),
     RP_NUMBER(rp_percent, 0, 1000), .otherwise = 100},
    {USE("hits", hits_min, "On each target, for one cost and one delay."),
     RP_NUMBER(rp_whole, 1, RP_HITS_MAX), .otherwise = 1},
    {USE("max_hits", hits_max, "With this, the count is rolled from 'hits' up to it."),
     RP_NUMBER(rp_whole, 1, RP_HITS_MAX)},
    {USE("rank", rank, "How long its user then waits; 0 is the rule set's normal rank."),
     RP_NUMBER(rp_whole, 0, RP_RANK_MAX)},
    {USE("reflectable", is_reflectable, "A target that reflects sends one hit back."), RP_BOOL},
    {USE("gives", gives, "Statuses that it may give."),
     RP_LIST_OF(RP_RECORD(affliction_record), 0, STATUSES_PER_SKILL_MAX)},
    {USE("cures", cures, "Statuses that it removes."),
     RP_LIST_OF(RP_REFERENCE("statuses"), 0, RP_STATUSES_MAX)},
};

static const rp_record use_record = {"a skill", sizeof(rp_skill), &rp_entry_record,
                                     RP_SLICE_OF(use_properties), finish_use};

static void finish_skill(rp_loader *loader, rp_node *node, void *record)
{
    (void)loader;
    rp_skill *skill = record;
    if (!skill->is_spell) return;
    if (!rp_node_get(node, "uses")) skill->scaling = RP_WITH_MAGIC;
    if (!rp_node_get(node, "reflectable")) skill->is_reflectable = true;
}

static const rp_property skill_properties[] = {
    {USE("sp_cost", sp_cost, "Paid once, whatever the hits."),
     RP_NUMBER(rp_whole, 0, RP_AMOUNT_MAX)},
    {USE("spell", is_spell, "Silence stops it. By default it then uses magic and is reflectable."),
     RP_BOOL},
    {USE("uses", scaling, "The attribute that multiplies its power."), RP_CHOICE(scaling_names)},
    {USE("critical", can_be_critical, "Its damage can be critical."), RP_BOOL, .otherwise = true},
    {RP_REQUIRES("What a character needs for its party to have it.")},
};

const rp_record rp_skill_record = {"a skill", sizeof(rp_skill), &use_record,
                                   RP_SLICE_OF(skill_properties), finish_skill};

static const rp_property item_properties[] = {
    {USE("uses", scaling, "The attribute that multiplies its power."), RP_CHOICE(scaling_names),
     .otherwise = RP_WITH_NOTHING},
    {USE("critical", can_be_critical, "Its damage can be critical."), RP_BOOL},
};

const rp_record rp_item_record = {"an item", sizeof(rp_skill), &use_record,
                                  RP_SLICE_OF(item_properties), NULL};
