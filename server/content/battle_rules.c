/* The format of battle rule sets. */
#include "server/content/battle.h"
#include "server/content/loader.h"
#include "server/content/triggers.h"
#include "server/game/battle/content.h"

static void fix_player_count(rp_loader *loader, rp_node *node, const char *key, int32_t *count,
                             int32_t players)
{
    if (rp_node_get(node, key) && *count != players)
        RP_FAULT(loader, rp_node_get(node, key),
                 "a battle %s 'enemies' has %d player%s, so leave '%s' out",
                 players == 1 ? "with" : "without", players, players == 1 ? "" : "s", key);
    *count = players;
}

/* Whoever may come has a place in the line from the start, so that undo has nothing to remove. */
static void add_reserves(const rp_trigger_scope *scope, rp_node *node, const rp_trigger *trigger,
                         const rp_effect *effect)
{
    (void)trigger;
    rp_battle_rules *rules = scope->owner;
    if (effect->verb != RP_DO_SPAWN) return;
    RP_EACH (const rp_party *const, party, &rules->enemies) {
        size_t fighters = (*party)->fighters.count + rules->reserves.count + (size_t)effect->amount;
        if (fighters <= RP_PARTY_FIGHTERS_MAX) continue;
        RP_FAULT(scope->loader, node,
                 "with all that may be spawned, '%s' would be %zu, not at most %d",
                 (*party)->entry.id, fighters, RP_PARTY_FIGHTERS_MAX);
        return;
    }
    const rp_fighter_type **reserves = (const rp_fighter_type **)rules->reserves.items;
    for (int32_t i = 0; i < effect->amount; i++)
        reserves[rules->reserves.count++] = (const rp_fighter_type *)effect->entry;
}

static void bind_triggers(rp_loader *loader, rp_node *node, rp_battle_rules *rules)
{
    bool is_versus = rules->enemies.count == 0;
    rules->reserves.items = rp_pool_alloc(loader->tables, RP_PARTY_FIGHTERS_MAX * sizeof(void *));
    rp_trigger_scope scope = {
        .loader = loader,
        .owner = rules,
        .noun = is_versus ? "a battle between players" : "a battle",
        .kinds = "fighters",
        .occasions_lacked = 1U << RP_WHEN_ENTER | 1U << RP_WHEN_PRESS | 1U << RP_WHEN_RELEASE |
                            1U << RP_WHEN_PICKUP | (unsigned)is_versus << RP_WHEN_CLEARED,
        .verbs_lacked = 1U << RP_DO_OPEN | 1U << RP_DO_CLOSE | (unsigned)is_versus << RP_DO_SPAWN,
        .has_turns = true,
        .is_versus = is_versus,
        .ignores_characters = !rules->base.has_characters,
        .check_effect = add_reserves,
    };
    rp_triggers_bind(&scope, node, &rules->base.triggers);
}

static void finish_rules(rp_loader *loader, rp_node *node, void *record)
{
    rp_battle_rules *rules = record;
    if (!rp_key_is_sound(node, "enemies")) return;
    int32_t players = rules->enemies.count > 0 ? 1 : 2;
    fix_player_count(loader, node, "min_players", &rules->base.players_min, players);
    fix_player_count(loader, node, "max_players", &rules->base.players_max, players);
    if (players > 1) rules->base.teams = 0;
    bind_triggers(loader, node, rules);
    if (rules->is_practice && players > 1)
        RP_FAULT(loader, rp_node_about(node, "practice"),
                 "practice is against the AI, so it needs 'enemies'");
}

#define RULE(key, member, help) RP_KEY(key, rp_battle_rules, member, help)

static const rp_property rules_properties[] = {
    {RULE("parties", parties, "What a player may bring."),
     RP_LIST_OF(RP_REFERENCE("parties"), 1, RP_ENTRIES_MAX), .required = true},
    {RULE("enemies", enemies, "What the AI may bring. Without any, two players meet."),
     RP_LIST_OF(RP_REFERENCE("parties"), 0, RP_ENTRIES_MAX)},
    {RULE("practice", is_practice, "Turns can be undone, and the result counts towards nothing."),
     RP_BOOL},
    {RULE("max_turns", turns_max, "After this many, it is a draw."),
     RP_NUMBER(rp_whole, 1, RP_BATTLE_TURNS_MAX), .otherwise = 500},
    {RULE("turn_time", turn_ticks, "For each choice, when two players meet."),
     RP_NUMBER(rp_in_seconds, 0.1, 7 * 24 * 3600), .otherwise = 30},
    {RULE("max_absences", absences_max, "A player who misses this many turns in a row forfeits."),
     RP_NUMBER(rp_whole, 1, RP_BATTLE_TURNS_MAX), .otherwise = 3},
    {RULE("attack_when_absent", attacks_when_absent, "A missed turn is an attack, not a guard."),
     RP_BOOL},
    {RULE("tempo", tempo, "A fighter's delay is this divided by its speed, rounded up."),
     RP_NUMBER(rp_whole, 1, RP_TEMPO_MAX), .otherwise = 600},
    {RULE("normal_rank", normal_rank, "After an action, a fighter waits its delay times the rank."),
     RP_NUMBER(rp_whole, 1, RP_RANK_MAX), .otherwise = 3},
    {RULE("guard_rank", guard_rank, "The rank of guarding."), RP_NUMBER(rp_whole, 1, RP_RANK_MAX),
     .otherwise = 2},
    {RULE("forecast", forecast_length, "How many coming turns clients are shown."),
     RP_NUMBER(rp_whole, 1, RP_FORECAST_MAX), .otherwise = 10},
    {RULE("critical_damage", critical_percent, "Of a critical hit, against a normal one."),
     RP_NUMBER(rp_percent, 100, 1000), .otherwise = 150},
    {RULE("guard_damage", guard_percent, "What gets through a guard."),
     RP_NUMBER(rp_percent, 0, 100), .otherwise = 50},
    {RULE("heal_divisor", heal_divisor, "Stands in for defence when healing and restoring."),
     RP_NUMBER(rp_whole, 1, RP_ATTRIBUTE_MAX), .otherwise = 10},
    {RULE("flee_chance", flee_chance, "Fleeing loses the battle; at 0 it is not allowed."),
     RP_NUMBER(rp_percent, 0, 100)},
};

static const rp_record rules_record = {"a battle rule set", sizeof(rp_battle_rules),
                                       &rp_rules_record, RP_SLICE_OF(rules_properties),
                                       finish_rules};

static const rp_section_format sections[] = {
    {"statuses", &rp_status_record, RP_STATUSES_MAX},
    {"skills", &rp_skill_record, RP_ENTRIES_MAX},
    {"items", &rp_item_record, RP_ENTRIES_MAX},
    {"fighters", &rp_fighter_record, RP_ENTRIES_MAX},
    {"parties", &rp_party_record, RP_ENTRIES_MAX},
};

const rp_mode_format rp_battle_format = {&rp_battle_mode, RP_SLICE_OF(sections), &rules_record};
