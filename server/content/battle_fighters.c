/* The format of fighters, their AI, and parties. */
#include "server/content/battle.h"
#include "server/content/characters.h"
#include "server/content/loader.h"
#include "server/game/battle/schema.h"

static const char *const prey_names[] = {[RP_PREY_ANY] = "random",
                                         [RP_PREY_WEAKEST] = "weakest",
                                         [RP_PREY_STRONGEST] = "strongest",
                                         NULL};

static void finish_tactic(rp_loader *loader, rp_node *node, void *record)
{
    rp_tactic *tactic = record;
    bool has_skill = rp_node_get(node, "skill");
    bool has_item = rp_node_get(node, "item");
    if (!rp_node_get(node, "action") && has_skill != has_item)
        tactic->action = has_skill ? RP_ACTION_SKILL : RP_ACTION_ITEM;
    if (rp_key_is_sound(node, "action") && (has_skill != (tactic->action == RP_ACTION_SKILL) ||
                                            has_item != (tactic->action == RP_ACTION_ITEM)))
        RP_FAULT(loader, node,
                 "a tactic names one 'skill', one 'item', or an 'action' that needs neither");
    if (tactic->hp_below > 0 && tactic->hp_above >= tactic->hp_below &&
        rp_key_is_sound(node, "hp_below") && rp_key_is_sound(node, "hp_above"))
        RP_FAULT(loader, rp_node_about(node, "hp_above"),
                 "'hp_above' is not less than 'hp_below', so the tactic would never apply");
    tactic->barred_by = rp_status_set_of(&tactic->unless);
    tactic->target_barred_by = rp_status_set_of(&tactic->unless_target);
}

#define STATUSES RP_LIST_OF(RP_REFERENCE("statuses"), 0, RP_STATUSES_MAX)
#define TACTIC(key, member, help) RP_KEY(key, rp_tactic, member, help)

static const rp_property tactic_properties[] = {
    {TACTIC("action", action, "It goes without saying beside 'skill' or 'item'."),
     RP_CHOICE(rp_action_names)},
    {TACTIC("skill", skill, "One of the fighter's skills."), RP_REFERENCE("skills")},
    {TACTIC("item", item, "Used while the party has one."), RP_REFERENCE("items")},
    {TACTIC("weight", weight, "Its share of the draw among the tactics that apply."),
     RP_NUMBER(rp_whole, 1, RP_AMOUNT_MAX), .otherwise = 1},
    {TACTIC("target", prey, "Whom it picks, by present HP."), RP_CHOICE(prey_names)},
    {TACTIC("hp_below", hp_below, "Only while its own HP is below this; 0 is always."),
     RP_NUMBER(rp_percent, 0, 100)},
    {TACTIC("hp_above", hp_above, "Only while its own HP is above this."),
     RP_NUMBER(rp_percent, 0, 99)},
    {TACTIC("target_hp_below", target_hp_below, "Only for a target below this; 0 is any."),
     RP_NUMBER(rp_percent, 0, 100)},
    {TACTIC("every", every, "Only on every so many of its own turns; 0 is all."),
     RP_NUMBER(rp_whole, 0, RP_BATTLE_TURNS_MAX)},
    {TACTIC("unless", unless, "Not while it has any of these statuses."), STATUSES},
    {TACTIC("unless_target", unless_target, "Not for a target that has any of these."), STATUSES},
};

static const rp_record tactic_record = {"a tactic", sizeof(rp_tactic), NULL,
                                        RP_SLICE_OF(tactic_properties), finish_tactic};

/* The attack and each skill, all equally likely, with healing kept for those who need it. */
static void invent_tactics(rp_loader *loader, rp_fighter_type *fighter)
{
    enum { WOUNDED_PERCENT = 50 };
    rp_tactic *tactics =
        rp_pool_alloc(loader->tables, (fighter->skills.count + 1) * sizeof *tactics);
    fighter->tactics.items = tactics;
    fighter->tactics.count = fighter->skills.count + 1;
    *tactics++ = (rp_tactic){.action = RP_ACTION_ATTACK, .weight = 1};
    RP_EACH (const rp_skill *const, skill, &fighter->skills) {
        bool heals = *skill && (*skill)->effect == RP_SKILL_HEALS;
        *tactics++ = (rp_tactic){.action = RP_ACTION_SKILL,
                                 .skill = *skill,
                                 .weight = 1,
                                 .target_hp_below = heals ? WOUNDED_PERCENT : 0};
    }
}

static size_t count_skill(const rp_fighter_type *fighter, const rp_skill *skill, size_t end)
{
    size_t count = 0;
    for (size_t i = 0; i < end; i++) count += fighter->skills.items[i] == skill;
    return count;
}

static void check_skills(rp_loader *loader, rp_node *node, const rp_fighter_type *fighter)
{
    if (!rp_key_is_sound(node, "skills")) return;
    for (size_t i = 0; i < fighter->skills.count; i++)
        if (count_skill(fighter, fighter->skills.items[i], i) > 0)
            RP_FAULT(loader, rp_node_at(rp_node_get(node, "skills"), i), "'%s' is listed twice",
                     fighter->skills.items[i]->entry.id);
    for (size_t i = 0; i < fighter->tactics.count; i++) {
        const rp_skill *skill = fighter->tactics.items[i].skill;
        if (skill && count_skill(fighter, skill, fighter->skills.count) == 0)
            RP_FAULT(loader, rp_node_about(rp_node_at(rp_node_get(node, "ai"), i), "skill"),
                     "'%s' is not among this fighter's 'skills'", skill->entry.id);
    }
}

static void finish_fighter(rp_loader *loader, rp_node *node, void *record)
{
    rp_fighter_type *fighter = record;
    const rp_skill *attack = fighter->basic_attack;
    if (attack && (attack->sp_cost > 0 || !rp_skill_is_hostile(attack)))
        RP_FAULT(loader, rp_node_about(node, "basic_attack"),
                 "a basic attack must always be possible, so it costs no SP and targets opponents");
    if (attack && attack->entry.requirement)
        RP_FAULT(loader, rp_node_about(node, "basic_attack"),
                 "a basic attack must always be possible, so it cannot have 'requires'");
    check_skills(loader, node, fighter);
    if (fighter->tactics.count == 0) invent_tactics(loader, fighter);
    fighter->immune_to = rp_status_set_of(&fighter->immunities);
}

#define FIGHTER(key, member, help) RP_KEY(key, rp_fighter_type, member, help)
#define ATTRIBUTE RP_NUMBER(rp_whole, 1, RP_ATTRIBUTE_MAX), .otherwise = 10

static const rp_property fighter_properties[] = {
    {FIGHTER("hp", hp, "At the start, and the most."), RP_NUMBER(rp_whole, 1, RP_AMOUNT_MAX),
     .required = true},
    {FIGHTER("sp", sp, "At the start, and the most."), RP_NUMBER(rp_whole, 0, RP_AMOUNT_MAX),
     .secret = true},
    {FIGHTER("attack", attributes.attack, "Multiplies the power of skills that use it."),
     ATTRIBUTE},
    {FIGHTER("defence", attributes.defence, "Divides the damage that it takes."), ATTRIBUTE},
    {FIGHTER("magic", attributes.magic, "Multiplies the power of skills that use it."), ATTRIBUTE},
    {FIGHTER("speed", attributes.speed, "Twice the speed is twice the turns."), ATTRIBUTE},
    {FIGHTER("accuracy", attributes.accuracy, "Points added to its chance to hit."),
     RP_NUMBER(rp_percent, 0, 1000)},
    {FIGHTER("evasion", attributes.evasion, "Points taken off the chance to hit it."),
     RP_NUMBER(rp_percent, 0, 1000)},
    {FIGHTER("critical", attributes.critical, "The chance that a hit of its own is critical."),
     RP_NUMBER(rp_percent, 0, 100)},
    {FIGHTER("resistances", resistances, "Percent by damage type; below 0 is a weakness."),
     RP_RESISTANCES},
    {FIGHTER("immunities", immunities, "Statuses that it never gets."), STATUSES},
    {FIGHTER("statuses", statuses, "Those that it starts with."), STATUSES},
    {FIGHTER("basic_attack", basic_attack, "The skill behind its attack."), RP_REFERENCE("skills"),
     .required = true},
    {FIGHTER("skills", skills, "What else it can do."),
     RP_LIST_OF(RP_REFERENCE("skills"), 0, RP_FIGHTER_SKILLS_MAX), .secret = true},
    {FIGHTER("ai", tactics, "How the AI plays it; by default with the attack and every skill."),
     RP_LIST_OF(RP_RECORD(tactic_record), 0, RP_FIGHTER_TACTICS_MAX), .secret = true},
    {FIGHTER("bounty", bounty, "The score for knocking it out."),
     RP_NUMBER(rp_whole, 0, RP_AMOUNT_MAX), .otherwise = 1},
    {RP_DROPS(rp_fighter_type, "What is had for knocking it out.")},
};

const rp_record rp_fighter_record = {"a fighter", sizeof(rp_fighter_type), &rp_entry_record,
                                     RP_SLICE_OF(fighter_properties), finish_fighter};

static const rp_property stock_properties[] = {
    {RP_KEY("item", rp_stock, item, "Which."), RP_REFERENCE("items"), .required = true},
    {RP_KEY("count", rp_stock, count, "How many."), RP_NUMBER(rp_whole, 1, 999), .otherwise = 1},
};

static const rp_record stock_record = {"a party's item", sizeof(rp_stock), NULL,
                                       RP_SLICE_OF(stock_properties), NULL};

static void finish_party(rp_loader *loader, rp_node *node, void *record)
{
    const rp_party *party = record;
    for (size_t i = 0; i < party->items.count; i++) {
        const rp_stock *stock = party->items.items;
        size_t first = 0;
        while (stock[first].item != stock[i].item) first++;
        if (first < i && stock[i].item)
            RP_FAULT(loader, rp_node_at(rp_node_get(node, "items"), i),
                     "'%s' is listed twice; give it a 'count'", stock[i].item->entry.id);
    }
}

static const rp_property party_properties[] = {
    {RP_KEY("fighters", rp_party, fighters, "Its members; a kind may come more than once."),
     RP_LIST_OF(RP_REFERENCE("fighters"), 1, RP_PARTY_FIGHTERS_MAX), .required = true},
    {RP_KEY("items", rp_party, items, "What they share."),
     RP_LIST_OF(RP_RECORD(stock_record), 0, RP_PARTY_ITEMS_MAX), .secret = true},
};

const rp_record rp_party_record = {"a party", sizeof(rp_party), &rp_entry_record,
                                   RP_SLICE_OF(party_properties), finish_party};
