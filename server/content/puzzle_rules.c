/* The format of puzzle rule sets. */
#include "server/content/loader.h"
#include "server/content/puzzle.h"

static bool fits_rules(const rp_puzzle_level *level, const rp_rules *rules)
{
    return level->hunters_min <= rules->players_max && level->hunters_max >= rules->players_min;
}

/* Returns false if a level has faults of its own, which may be why it does not fit. */
static bool take_every_level(rp_loader *loader, rp_puzzle_rules *rules)
{
    const rp_section *section = rp_catalog_section(loader->catalog, "levels");
    const rp_puzzle_level **levels =
        rp_pool_alloc(loader->tables, section->entries.count * sizeof(void *));
    bool are_sound = !loader->is_incomplete;
    rules->levels.items = levels;
    RP_EACH (const rp_entry *const, entry, &section->entries) {
        const rp_puzzle_level *level = (const rp_puzzle_level *)*entry;
        are_sound &= rp_loader_is_sound(loader, "levels", *entry);
        if (fits_rules(level, &rules->base)) levels[rules->levels.count++] = level;
    }
    return are_sound;
}

static void check_listed_levels(rp_loader *loader, rp_node *list, const rp_puzzle_rules *rules)
{
    rp_node *item = list->first;
    RP_EACH (const rp_puzzle_level *const, level, &rules->levels) {
        if (*level && !fits_rules(*level, &rules->base))
            RP_FAULT(loader, item, "'%s' is for %d to %d hunters, and this rule set for %d to %d",
                     (*level)->entry.id, (*level)->hunters_min, (*level)->hunters_max,
                     rules->base.players_min, rules->base.players_max);
        for (const rp_puzzle_level *const *earlier = rules->levels.items; earlier < level;
             earlier++)
            if (*level && *earlier == *level)
                RP_FAULT(loader, item, "'%s' is listed twice", (*level)->entry.id);
        item = item->next;
    }
}

static bool has_level_for_fewest(const rp_puzzle_rules *rules)
{
    RP_EACH (const rp_puzzle_level *const, level, &rules->levels)
        if (*level && rp_puzzle_seats_fit(*level, rules->base.players_min)) return true;
    return false;
}

static void finish_rules(rp_loader *loader, rp_node *node, void *record)
{
    rp_puzzle_rules *rules = record;
    rp_node *list = rp_node_get(node, "levels");
    rp_puzzle_rules_bind_triggers(loader, node, &rules->base);
    if (!rp_node_get(node, "max_players")) rules->base.players_max = RP_PUZZLE_HUNTERS_MAX;
    if (!rp_key_is_sound(node, "min_players") || !rp_key_is_sound(node, "max_players")) return;
    if (RP_MAX(rules->base.players_min, rules->base.players_max) > RP_PUZZLE_HUNTERS_MAX) {
        bool is_min = rules->base.players_min > RP_PUZZLE_HUNTERS_MAX;
        RP_FAULT(loader, rp_node_about(node, is_min ? "min_players" : "max_players"),
                 "a puzzle has at most %d players", RP_PUZZLE_HUNTERS_MAX);
        return;
    }
    if (list) check_listed_levels(loader, list, rules);
    bool are_sound = list ? !list->is_faulty : take_every_level(loader, rules);
    if (are_sound && !has_level_for_fewest(rules))
        RP_FAULT(loader, list ? list : node, "this rule set has no level for %d hunter%s",
                 rules->base.players_min, rules->base.players_min == 1 ? "" : "s");
}

#define RULE(key, member, help) RP_KEY(key, rp_puzzle_rules, member, help)

static const rp_property rules_properties[] = {
    {RULE("levels", levels, "In order; by default, all that suit the number of players."),
     RP_LIST_OF(RP_REFERENCE("levels"), 1, RP_ENTRIES_MAX)},
    {RULE("in_order", is_in_order, "Each level leads to the next, as a campaign."), RP_BOOL},
    {RULE("turn_time", turn_ticks, "How long a hunter has to move, in co-op."),
     RP_NUMBER(rp_in_seconds, 0.1, 3600), .otherwise = 30},
    {RULE("max_absences", absences_max, "A hunter who misses this many turns in a row forfeits."),
     RP_NUMBER(rp_whole, 1, 1000), .otherwise = 3},
    {RULE("hints", base.gives_hints, "Players may ask the server for a level's solution."),
     RP_BOOL},
};

static const rp_record rules_record = {"a puzzle rule set", sizeof(rp_puzzle_rules),
                                       &rp_rules_record, RP_SLICE_OF(rules_properties),
                                       finish_rules};

static const rp_section_format sections[] = {
    {"pieces", &rp_puzzle_kind_record, RP_ENTRIES_MAX},
    {"levels", &rp_puzzle_level_record, RP_ENTRIES_MAX},
};

const rp_mode_format rp_puzzle_format = {&rp_puzzle_mode, RP_SLICE_OF(sections), &rules_record};
