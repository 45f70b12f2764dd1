#include "server/content/sections.h"

#include "server/content/arena.h"
#include "server/content/battle.h"
#include "server/content/characters.h"
#include "server/content/json_schema.h"
#include "server/content/loader.h"
#include "server/content/puzzle.h"
#include "server/content/rewards.h"
#include "server/content/triggers.h"
#include "server/game/common/damage.h"

#include <assert.h>

/* A new mode is a folder in game/, a format here in content/, and one more item in this list. */
static const rp_mode_format *const modes[] = {&rp_arena_format, &rp_battle_format,
                                              &rp_puzzle_format};

rp_mode_formats rp_modes_list(void)
{
    return (rp_mode_formats)RP_SLICE_OF(modes);
}

static void finish_entry(rp_loader *loader, rp_node *node, void *record)
{
    (void)loader, (void)node;
    rp_entry *entry = record;
    if (!entry->name[0]) entry->name = entry->id;
}

static const rp_property entry_properties[] = {
    {RP_KEY("name", rp_entry, name, "What players see; by default the id."), RP_TEXT(256)},
    {RP_META(rp_entry, meta)},
};

const rp_record rp_entry_record = {"an entry", sizeof(rp_entry), NULL,
                                   RP_SLICE_OF(entry_properties), finish_entry};

static const rp_record damage_type_record = {
    .name = "a damage type", .size = sizeof(rp_damage_type), .base = &rp_entry_record};

static const rp_mode_format *read_mode_format(rp_loader *loader, rp_node *node)
{
    const char *names[RP_COUNT(modes) + 1] = {0};
    for (size_t i = 0; i < RP_COUNT(modes); i++) names[i] = modes[i]->mode->name;
    unsigned choice;
    rp_form_choice.read(loader, &(rp_property){RP_CHOICE(names)}, node, &choice);
    return node->is_faulty ? NULL : modes[choice];
}

static void read_mode(rp_loader *loader, const rp_property *property, rp_node *node, void *value)
{
    (void)property;
    const rp_mode_format *format = read_mode_format(loader, node);
    *(const rp_mode **)value = format ? format->mode : NULL;
}

static void publish_mode(const rp_publisher *to, const rp_property *property, const void *value)
{
    (void)property;
    rp_write_text(to->out, (*(const rp_mode *const *)value)->name);
}

static json_t *describe_mode(const rp_property *property)
{
    (void)property;
    json_t *names = json_array();
    for (size_t i = 0; i < RP_COUNT(modes); i++)
        json_array_append_new(names, json_string(modes[i]->mode->name));
    return json_pack("{so}", "enum", names);
}

const rp_form rp_form_mode = {sizeof(void *), read_mode, publish_mode, describe_mode};

static void finish_rules(rp_loader *loader, rp_node *node, void *record)
{
    rp_rules *rules = record;
    rules->catalog = loader->catalog;
    rules->teams = 1;
    bool has_goods = rp_catalog_has_goods(loader->catalog);
    if (!rp_node_get(node, "characters"))
        rules->has_characters =
            has_goods && !rules->ranked_players && rules->mode && rules->mode->enact;
    else if (rules->has_characters && !has_goods && !loader->is_incomplete)
        RP_FAULT(loader, rp_node_get(node, "characters"), "characters need a section of 'goods'");
    if (rules->players_min > rules->players_max && rp_key_is_sound(node, "max_players"))
        RP_FAULT(loader, rp_node_about(node, "min_players"),
                 "'min_players' is more than 'max_players', which is %d", rules->players_max);
}

static const rp_property rules_properties[] = {
    {RP_KEY("mode", rp_rules, mode, "The kind of game."), RP_MODE, .required = true},
    {RP_KEY("min_players", rp_rules, players_min, "The match waits for this many."),
     RP_NUMBER(rp_whole, 1, RP_SEATS_MAX), .otherwise = 1},
    {RP_KEY("max_players", rp_rules, players_max, "The room's seats."),
     RP_NUMBER(rp_whole, 1, RP_SEATS_MAX), .otherwise = 8},
    {RP_KEY("ranked_players", rp_rules, ranked_players,
            "Opens a ranked queue, for matches of this many."),
     RP_NUMBER(rp_whole, 0, RP_SEATS_MAX)},
    {RP_KEY("replay", rp_rules, is_recorded,
            "Whether its matches are recorded, to be watched again."),
     RP_BOOL, .otherwise = true},
    {RP_KEY(
         "characters", rp_rules, has_characters,
         "Players bring their characters; by default if the pack has goods and this is unranked."),
     RP_BOOL},
    {RP_REQUIRES("What a character needs to play it.")},
    {RP_KEY("next", rp_rules, next, "What its winners go on to, together."), RP_REFERENCE("rules")},
    {RP_TRIGGERS(rp_rules, triggers)},
};

const rp_record rp_rules_record = {"a rule set", sizeof(rp_rules), &rp_entry_record,
                                   RP_SLICE_OF(rules_properties), finish_rules};

static void check_ranking(rp_loader *loader, rp_node *node, const rp_rules *rules)
{
    int32_t players = rules->ranked_players;
    if (players == 0 || node->is_faulty) return;
    rp_node *key = rp_node_about(node, "ranked_players");
    int32_t fewest = RP_MAX(rules->players_min, 2);
    if (rules->teams == 1)
        RP_FAULT(loader, key, "only players who play against each other can be ranked");
    else if (players < fewest || players > rules->players_max)
        RP_FAULT(loader, key, "'ranked_players' must be from %d to 'max_players', which is %d",
                 fewest, rules->players_max);
    else if (rules->teams && players % rules->teams != 0)
        RP_FAULT(loader, key, "%d players do not make %d equal teams", players, rules->teams);
    else if (rules->has_characters &&
             (rules->entry.requirement || (rules->venue && rules->venue->requirement)))
        RP_FAULT(loader, key, "a ranked queue is open to all, so it cannot go with 'requires'");
}

void rp_rules_check(rp_loader *loader, rp_node *node, const rp_rules *rules)
{
    check_ranking(loader, node, rules);
    if (!rules->mode->enact && (rules->has_characters || rules->triggers.count > 0))
        RP_FAULT(loader, node, "the mode '%s' has neither triggers nor characters",
                 rules->mode->name);
    if (rules->entry.requirement && !rules->has_characters && !node->is_faulty)
        RP_FAULT(loader, rp_node_get(node, "requires")->key,
                 "this rule set ignores characters, so 'requires' would keep nobody out");
}

static void add_section(rp_section_formats *all, rp_section_format section)
{
    assert(all->count < RP_SECTIONS_MAX);
    all->items[all->count++] = section;
}

rp_section_formats rp_sections_list(void)
{
    rp_section_formats all = {{{"damage_types", &damage_type_record, RP_DAMAGE_TYPES_MAX}}, 1};
    const rp_section_format *common[] = {&rp_goods_format,       &rp_experience_levels_format,
                                         &rp_drop_tables_format, &rp_shop_format,
                                         &rp_variables_format,   &rp_signals_format};
    for (size_t i = 0; i < RP_COUNT(common); i++) add_section(&all, *common[i]);
    for (size_t i = 0; i < RP_COUNT(modes); i++)
        RP_EACH (const rp_section_format, section, &modes[i]->sections) add_section(&all, *section);
    add_section(&all, (rp_section_format){"rules", &rp_rules_record, RP_ENTRIES_MAX});
    add_section(&all, rp_achievements_format);
    add_section(&all, rp_costumes_format);
    return all;
}

const rp_record *rp_section_record(rp_loader *loader, const rp_section_format *section,
                                   rp_node *entry)
{
    if (section->record != &rp_rules_record) return section->record;
    rp_node *mode = rp_node_get(entry, "mode");
    if (!mode) {
        RP_FAULT(loader, entry, "a rule set needs 'mode'");
        return NULL;
    }
    const rp_mode_format *format = read_mode_format(loader, mode);
    return format ? format->rules : NULL;
}
