/* The format of arena rule sets. */
#include "server/content/arena.h"
#include "server/content/loader.h"
#include "server/game/arena/content.h"

enum {
    NPCS_MAX = RP_ARENA_BODIES_MAX - RP_SEATS_MAX,
    GROUPS_MAX = 64,
    WAVES_MAX = 1000,
    DAY_SECONDS = 24 * 3600
};

static const char *const sides_names[] = {[RP_SIDES_FREE_FOR_ALL] = "free_for_all",
                                          [RP_SIDES_TEAMS] = "teams",
                                          [RP_SIDES_COOP] = "coop",
                                          NULL};
static const char *const goal_names[] = {
    [RP_GOAL_NONE] = "none", [RP_GOAL_WAVES] = "waves",     [RP_GOAL_BOSS] = "boss",
    [RP_GOAL_EXIT] = "exit", [RP_GOAL_TRIGGER] = "trigger", NULL};

static const rp_property group_properties[] = {
    {RP_KEY("body", rp_npc_group, body, "Their kind."), RP_REFERENCE("bodies"), .required = true},
    {RP_KEY("count", rp_npc_group, count, "How many, for one player."),
     RP_NUMBER(rp_whole, 1, NPCS_MAX), .otherwise = 1},
};

static const rp_record group_record = {"a group of NPCs", sizeof(rp_npc_group), NULL,
                                       RP_SLICE_OF(group_properties), NULL};

static const rp_property wave_properties[] = {
    {RP_KEY("delay", rp_wave, delay_ticks, "After the wave before it is cleared."),
     RP_NUMBER(rp_in_seconds, 0, RP_SECONDS_MAX), .otherwise = 3},
    {RP_KEY("npcs", rp_wave, npcs, "Who comes."),
     RP_LIST_OF(RP_RECORD(group_record), 1, GROUPS_MAX), .required = true},
};

static const rp_record wave_record = {"a wave", sizeof(rp_wave), NULL, RP_SLICE_OF(wave_properties),
                                      NULL};

static const rp_property scaling_properties[] = {
    {RP_KEY("count", rp_scaling, count_percent, "More NPCs, other than the boss."),
     RP_NUMBER(rp_percent, 0, 200)},
    {RP_KEY("health", rp_scaling, health_percent, "More health for each NPC."),
     RP_NUMBER(rp_percent, 0, 200)},
    {RP_KEY("lives", rp_scaling, lives, "More lives."), RP_NUMBER(rp_whole, 0, 1000)},
};

static const rp_record scaling_record = {"'scaling'", sizeof(rp_scaling), NULL,
                                         RP_SLICE_OF(scaling_properties), NULL};

static const rp_property friendly_fire_properties[] = {
    {RP_KEY("players", rp_friendly_fire, players, "Players hurt their own side."), RP_BOOL},
    {RP_KEY("npcs", rp_friendly_fire, npcs, "NPCs hurt each other."), RP_BOOL, .otherwise = true},
};

static const rp_record friendly_fire_record = {"'friendly_fire'", sizeof(rp_friendly_fire), NULL,
                                               RP_SLICE_OF(friendly_fire_properties), NULL};

void rp_spawns_check_fit(rp_loader *loader, rp_node *node, const rp_arena_map *map,
                         const rp_spawns *spawns, const rp_body_type *body)
{
    RP_EACH (const rp_spawn, spawn, spawns) {
        if (rp_world_has_room(&map->world, spawn->at, body->size)) continue;
        rp_vec at = rp_vec_of(spawn->at);
        RP_FAULT(loader, node, "'%s' does not fit at the spawn [%.4g, %.4g, %.4g] of the map '%s'",
                 body->entry.id, at.x, at.y, at.z, map->entry.id);
        return;
    }
}

/* Returns how many NPCs the groups make in a full room. */
static int64_t check_groups(rp_loader *loader, const rp_arena_rules *rules,
                            const rp_npc_groups *groups, rp_node *list, bool *has_boss)
{
    const rp_arena_map *map = rules->map;
    int64_t count = 0;
    for (size_t i = 0; i < groups->count; i++) {
        const rp_npc_group *group = &groups->items[i];
        if (map && group->body)
            rp_spawns_check_fit(loader, rp_node_about(rp_node_at(list, i), "body"), map,
                                map->npc_spawns.count ? &map->npc_spawns : &map->spawns,
                                group->body);
        *has_boss |= group->body == rules->boss;
        count += rp_scaled(group->count, rules->scaling.count_percent, rules->base.players_max);
    }
    return count;
}

static bool is_boss_spawned(const rp_arena_rules *rules)
{
    RP_EACH (const rp_trigger, trigger, &rules->base.triggers)
        RP_EACH (const rp_effect, effect, &trigger->effects)
            if (effect->verb == RP_DO_SPAWN && effect->entry == (const rp_entry *)rules->boss)
                return true;
    return false;
}

static void check_npcs(rp_loader *loader, rp_node *node, const rp_arena_rules *rules,
                       bool are_triggers_sound)
{
    bool has_boss =
        is_boss_spawned(rules) || (rp_node_get(node, "triggers") && !are_triggers_sound);
    int64_t residents =
        check_groups(loader, rules, &rules->npcs, rp_node_get(node, "npcs"), &has_boss);
    int64_t largest_wave = 0;
    for (size_t i = 0; i < rules->waves.count; i++) {
        rp_node *list = rp_node_get(rp_node_at(rp_node_get(node, "waves"), i), "npcs");
        int64_t count = check_groups(loader, rules, &rules->waves.items[i].npcs, list, &has_boss);
        largest_wave = RP_MAX(largest_wave, count);
    }
    if (residents + largest_wave > NPCS_MAX)
        RP_FAULT(loader, node, "a full room would have more than %d NPCs at once", NPCS_MAX);
    if (rules->boss && !has_boss && rp_key_is_sound(node, "npcs") && rp_key_is_sound(node, "waves"))
        RP_FAULT(loader, rp_node_about(node, "boss"),
                 "the boss '%s' is in neither 'npcs' nor 'waves', and no trigger spawns it",
                 rules->boss->entry.id);
}

static void check_team_spawns(rp_loader *loader, rp_node *node, const rp_arena_rules *rules)
{
    for (int32_t team = 1; team <= rules->teams; team++) {
        bool has_spawn = false;
        RP_EACH (const rp_spawn, spawn, &rules->map->spawns)
            has_spawn |= spawn->team == 0 || spawn->team == team;
        if (!has_spawn)
            RP_FAULT(loader, rp_node_about(node, "map"), "the map '%s' has no spawn for team %d",
                     rules->map->entry.id, team);
    }
}

static void check_goal(rp_loader *loader, rp_node *node, const rp_arena_rules *rules)
{
    rp_node *goal = rp_node_about(node, "goal");
    if (rules->goal == RP_GOAL_NONE)
        RP_FAULT(loader, goal, "a co-op rule set needs a 'goal': waves, boss, exit or trigger");
    if (rules->goal == RP_GOAL_WAVES && rules->waves.count == 0 && rp_key_is_sound(node, "waves"))
        RP_FAULT(loader, goal, "this goal needs 'waves'");
    if (rules->goal == RP_GOAL_BOSS && !rp_node_get(node, "boss"))
        RP_FAULT(loader, goal, "this goal needs 'boss'");
    if (rules->goal == RP_GOAL_TRIGGER && !rp_triggers_do(&rules->base.triggers, RP_DO_WIN) &&
        rp_key_is_sound(node, "triggers"))
        RP_FAULT(loader, goal, "this goal needs a trigger with 'end: win'");
    if (rules->goal == RP_GOAL_EXIT && rules->map && !rules->map->exit)
        RP_FAULT(loader, goal, "the map '%s' has no 'exit'", rules->map->entry.id);
}

/* A key that would be ignored is more likely a mistake than not. */
static void forbid(rp_loader *loader, rp_node *node, const char *key, const char *needs)
{
    if (rp_node_get(node, key))
        RP_FAULT(loader, rp_node_get(node, key)->key, "'%s' needs 'sides: %s'", key, needs);
}

static void finish_rules(rp_loader *loader, rp_node *node, void *record)
{
    static const char *const coop_keys[] = {"goal", "boss", "waves", "lives", "scaling"};
    rp_arena_rules *rules = record;
    if (rules->sides != RP_SIDES_COOP)
        rules->base.teams = rules->sides == RP_SIDES_TEAMS ? rules->teams : 0;
    if (rules->map && rules->body)
        rp_spawns_check_fit(loader, rp_node_about(node, "body"), rules->map, &rules->map->spawns,
                            rules->body);
    rules->base.venue = (const rp_entry *)rules->map;
    check_npcs(loader, node, rules, rp_arena_triggers_bind(loader, node, rules));
    if (!rp_node_get(node, "sides") || !rp_key_is_sound(node, "sides")) return;

    if (rules->sides != RP_SIDES_TEAMS)
        forbid(loader, node, "teams", "teams");
    else if (rules->map)
        check_team_spawns(loader, node, rules);
    if (rules->sides == RP_SIDES_COOP) {
        forbid(loader, node, "score_limit", "free_for_all' or 'sides: teams");
        check_goal(loader, node, rules);
        return;
    }
    for (size_t i = 0; i < RP_COUNT(coop_keys); i++) forbid(loader, node, coop_keys[i], "coop");
}

#define RULE(key, member, help) RP_KEY(key, rp_arena_rules, member, help)
#define DELAY RP_NUMBER(rp_in_seconds, 0, RP_SECONDS_MAX)

static const rp_property rules_properties[] = {
    {RULE("map", map, "Where it is played."), RP_REFERENCE("maps"), .required = true},
    {RULE("body", body, "What players play as."), RP_REFERENCE("bodies"), .required = true},
    {RULE("sides", sides, "Who fights whom."), RP_CHOICE(sides_names), .required = true},
    {RULE("teams", teams, "How many teams."), RP_NUMBER(rp_whole, 2, RP_TEAMS_MAX), .otherwise = 2},
    {RULE("friendly_fire", friendly_fire, "Whether a side hurts itself."),
     RP_RECORD(friendly_fire_record)},
    {RULE("bodies_block", bodies_block, "The living cannot walk through each other."), RP_BOOL,
     .otherwise = true},
    {RULE("late_join", late_join, "Players may join once play has begun."), RP_BOOL,
     .otherwise = true},
    {RULE("safe_spawns", safe_spawns, "Players spawn away from enemies."), RP_BOOL,
     .otherwise = true},
    {RULE("view_distance", base.view_distance,
          "Players are sent only what is this near; 0 is all."),
     RP_NUMBER(rp_in_metres, 0, 1000)},
    {RULE("start_delay", start_delay_ticks, "The countdown once enough players are in."), DELAY},
    {RULE("time_limit", time_limit_ticks, "0 is none."), RP_NUMBER(rp_in_seconds, 0, DAY_SECONDS)},
    {RULE("score_limit", score_limit, "The score that wins; 0 is none."),
     RP_NUMBER(rp_whole, 0, RP_AMOUNT_MAX)},
    {RULE("respawn", respawn_ticks, "How long a player stays dead."), DELAY, .otherwise = 3},
    {RULE("spawn_protection", spawn_protection_ticks,
          "A player is safe for this long, or until attacking."),
     DELAY},
    {RULE("knockback_time", knockback_ticks, "A push is covered in this time."),
     RP_NUMBER(rp_in_seconds, 0.01, 10), .otherwise = 0.15},
    {RULE("stun_immunity", stun_immunity_ticks, "After a stun, no other for this long."), DELAY},
    {RULE("npcs", npcs, "NPCs that are there from the start."),
     RP_LIST_OF(RP_RECORD(group_record), 0, GROUPS_MAX), .secret = true},
    {RULE("npc_respawn", npc_respawn_ticks, "How long those stay dead; 0 is for good."), DELAY,
     .secret = true},
    {RULE("goal", goal, "What wins a co-op match."), RP_CHOICE(goal_names)},
    {RULE("boss", boss, "The body whose death meets the boss goal."), RP_REFERENCE("bodies")},
    {RULE("waves", waves, "NPCs that come in turn."),
     RP_LIST_OF(RP_RECORD(wave_record), 0, WAVES_MAX), .secret = true},
    {RULE("lives", lives, "Respawns that the players share."),
     RP_NUMBER(rp_whole, 0, RP_AMOUNT_MAX)},
    {RULE("scaling", scaling, "What each player after the first adds."), RP_RECORD(scaling_record),
     .secret = true},
};

static const rp_record rules_record = {"an arena rule set", sizeof(rp_arena_rules),
                                       &rp_rules_record, RP_SLICE_OF(rules_properties),
                                       finish_rules};

static const rp_section_format sections[] = {
    {"weapons", &rp_weapon_record, RP_ENTRIES_MAX},
    {"bodies", &rp_body_record, RP_ENTRIES_MAX},
    {"pickups", &rp_pickup_record, RP_ENTRIES_MAX},
    {"maps", &rp_map_record, RP_ENTRIES_MAX},
};

const rp_mode_format rp_arena_format = {&rp_arena_mode, RP_SLICE_OF(sections), &rules_record};
