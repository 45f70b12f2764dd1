#include "server/content/rewards.h"

#include "server/content/json_schema.h"
#include "server/content/loader.h"
#include "server/content/spelling.h"
#include "server/game/common/rewards.h"
#include "server/game/puzzle/schema.h"

#include <inttypes.h>

enum { AMOUNT_MAX = 1000000000, FILTER_ITEMS_MAX = 256 };

/* Bounds: a map from stats to amounts. */

static bool read_stat(rp_loader *loader, rp_node *value, rp_stat *stat)
{
    const char *name = value->key->text;
    rp_spelling spelling = {.written = name};
    for (*stat = 0; *stat < RP_STATS; ++*stat) {
        if (strcmp(name, rp_stat_names[*stat]) == 0) return true;
        rp_spelling_consider(&spelling, rp_stat_names[*stat]);
    }
    if (!rp_loader_report_stray_key(loader, value))
        RP_FAULT(loader, value->key, "there is no stat '%.60s'%s", name,
                 rp_spelling_hint(&spelling));
    return false;
}

static void read_bounds(rp_loader *loader, const rp_property *property, rp_node *node, void *value)
{
    if (!node || !rp_loader_expect(loader, node, RP_NODE_MAP, "a map of stats to amounts")) return;
    rp_bound *bounds = rp_pool_alloc(loader->tables, node->count * sizeof *bounds);
    size_t count = 0;
    RP_NODE_EACH (child, node)
        if (read_stat(loader, child, &bounds[count].stat))
            rp_form_number.read(loader, property->item, child, &bounds[count++].amount);
    *(rp_bounds *)value = (rp_bounds){bounds, count};
}

static void publish_bounds(const rp_publisher *to, const rp_property *property, const void *value)
{
    (void)property;
    rp_map map = rp_map_begin(to->out);
    RP_EACH (const rp_bound, bound, (const rp_bounds *)value)
        rp_map_int(&map, rp_stat_names[bound->stat], bound->amount);
    rp_map_end(&map);
}

static json_t *describe_bounds(const rp_property *property)
{
    json_t *stats = json_object();
    for (rp_stat stat = 0; stat < RP_STATS; stat++)
        json_object_set_new(stats, rp_stat_names[stat], rp_property_describe(property->item));
    return json_pack("{s[ss] so sb}", "type", "object", "null", "properties", stats,
                     "additionalProperties", false);
}

static const rp_form bounds_form = {sizeof(rp_bounds), read_bounds, publish_bounds,
                                    describe_bounds};

#define BOUNDS_FROM(low)                                                                           \
    .form = &bounds_form, .item = &(const rp_property)                                             \
    {                                                                                              \
        RP_NUMBER(rp_whole, low, AMOUNT_MAX)                                                       \
    }

/* A difficulty is kept as its name, which is what a result carries. */

static const rp_property difficulty = {RP_CHOICE(rp_puzzle_difficulty_names)};

static void read_difficulty(rp_loader *loader, const rp_property *property, rp_node *node,
                            void *value)
{
    (void)property;
    unsigned choice;
    rp_form_choice.read(loader, &difficulty, node, &choice);
    *(const char **)value = difficulty.choices[choice];
}

static void publish_difficulty(const rp_publisher *to, const rp_property *property,
                               const void *value)
{
    rp_form_text.publish(to, property, value);
}

static json_t *describe_difficulty(const rp_property *property)
{
    (void)property;
    return rp_property_describe(&difficulty);
}

static const rp_form difficulty_form = {sizeof(const char *), read_difficulty, publish_difficulty,
                                        describe_difficulty};

/* Achievements */

static const char *const earning_names[] = {"over_time", "in_one_match", "by_grant", NULL};

static void check_keys_apply(rp_loader *loader, rp_node *node, const rp_achievement *achievement)
{
    static const struct {
        const char *name;
        bool applies_over_time;
    } keys[] = {{"at_least", true}, {"modes", true}, {"at_most"},
                {"rules"},          {"levels"},      {"difficulties"}};
    for (size_t i = 0; i < RP_COUNT(keys); i++) {
        rp_node *value = rp_node_get(node, keys[i].name);
        if (value && achievement->earned == RP_EARNED_BY_GRANT)
            RP_FAULT(loader, value,
                     "what is earned 'by_grant' has no conditions, so leave '%s' out",
                     keys[i].name);
        else if (value && achievement->earned == RP_EARNED_OVER_TIME && !keys[i].applies_over_time)
            RP_FAULT(loader, value, "'%s' needs 'earned: in_one_match'", keys[i].name);
    }
}

static int64_t most_to_be_had(const rp_loader *loader, rp_earning earned, rp_stat stat)
{
    int64_t most = INT64_MAX;
    if (stat == RP_STAT_LEVELS_SOLVED && !loader->is_incomplete)
        most = (int64_t)rp_catalog_section(loader->catalog, "levels")->entries.count;
    bool counts_matches = stat <= RP_STAT_LEFT_EARLY || stat == RP_STAT_LEVELS_SOLVED;
    return earned == RP_EARNED_IN_ONE_MATCH && counts_matches ? RP_MIN(most, 1) : most;
}

static int32_t least_of(const rp_achievement *achievement, rp_stat stat)
{
    RP_EACH (const rp_bound, bound, &achievement->at_least)
        if (bound->stat == stat) return bound->amount;
    return 0;
}

static void check_bounds(rp_loader *loader, rp_node *node, const rp_achievement *achievement)
{
    RP_EACH (const rp_bound, bound, &achievement->at_least) {
        const char *name = rp_stat_names[bound->stat];
        int64_t most = most_to_be_had(loader, achievement->earned, bound->stat);
        if (bound->amount > most)
            RP_FAULT(loader, rp_node_get(rp_node_get(node, "at_least"), name),
                     "nobody could earn this: '%s' is never more than %" PRId64 " here", name,
                     most);
    }
    RP_EACH (const rp_bound, bound, &achievement->at_most) {
        const char *name = rp_stat_names[bound->stat];
        rp_node *written = rp_node_get(rp_node_get(node, "at_most"), name);
        bool is_of_solution = bound->stat == RP_STAT_MOVES || bound->stat == RP_STAT_UNDOS;
        if (bound->amount < least_of(achievement, bound->stat))
            RP_FAULT(loader, written, "nobody could earn this: '%s' must also be at least %d", name,
                     least_of(achievement, bound->stat));
        else if (is_of_solution && !least_of(achievement, RP_STAT_LEVELS_SOLVED))
            RP_FAULT(loader, written,
                     "'%s' is 0 in any match that solves no level; add 'levels_solved: 1' to "
                     "'at_least'",
                     name);
    }
}

static void check_rules(rp_loader *loader, rp_node *node, const rp_achievement *achievement)
{
    for (size_t i = 0; i < achievement->rules.count; i++) {
        const rp_rules *rules = (const rp_rules *)achievement->rules.items[i];
        if (!rp_achievement_counts_mode(achievement, rules->mode->name))
            RP_FAULT(loader, rp_node_at(rp_node_get(node, "rules"), i),
                     "the mode of '%s' is %s, which is not among 'modes'", rules->entry.id,
                     rules->mode->name);
    }
}

static void finish_achievement(rp_loader *loader, rp_node *node, void *record)
{
    const rp_achievement *achievement = record;
    if (rp_key_is_sound(node, "earned")) check_keys_apply(loader, node, achievement);
    if (node->is_faulty || achievement->earned == RP_EARNED_BY_GRANT) return;
    if (achievement->at_least.count == 0)
        RP_FAULT(loader, rp_node_about(node, "at_least"),
                 "an achievement needs a stat in 'at_least', or 'earned: by_grant'");
    check_bounds(loader, node, achievement);
    check_rules(loader, node, achievement);
}

#define KEY(key, member, help) RP_KEY(key, rp_achievement, member, help)

static const rp_property achievement_properties[] = {
    {KEY("description", description, "What players are told to do."), RP_TEXT(1024)},
    {KEY("earned", earned, "By an account's stats, by those of one match, or as a gift."),
     RP_CHOICE(earning_names)},
    {KEY("at_least", at_least, "Stats, each of which must reach its amount."), BOUNDS_FROM(1)},
    {KEY("at_most", at_most, "In one match: stats, none of which may pass its amount."),
     BOUNDS_FROM(0)},
    {KEY("modes", modes, "Only matches of these modes count."),
     RP_LIST_OF(RP_MODE, 1, FILTER_ITEMS_MAX)},
    {KEY("rules", rules, "In one match: it must be of one of these rule sets."),
     RP_LIST_OF(RP_REFERENCE("rules"), 1, FILTER_ITEMS_MAX)},
    {KEY("levels", levels, "In one match: it must solve one of these levels."),
     RP_LIST_OF(RP_REFERENCE("levels"), 1, FILTER_ITEMS_MAX)},
    {KEY("difficulties", difficulties, "In one match: it must solve a level on one of these."),
     RP_LIST_OF(.form = &difficulty_form, 1, FILTER_ITEMS_MAX)},
};

static const rp_record achievement_record = {"an achievement", sizeof(rp_achievement),
                                             &rp_entry_record, RP_SLICE_OF(achievement_properties),
                                             finish_achievement};

const rp_section_format rp_achievements_format = {"achievements", &achievement_record,
                                                  RP_ACHIEVEMENTS_MAX};

/* Costumes */

static const rp_property costume_properties[] = {
    {RP_KEY("achievement", rp_costume, achievement, "What unlocks it; without one, anyone has it."),
     RP_REFERENCE("achievements")},
};

static const rp_record costume_record = {"a costume", sizeof(rp_costume), &rp_entry_record,
                                         RP_SLICE_OF(costume_properties)};

const rp_section_format rp_costumes_format = {"costumes", &costume_record, RP_COSTUMES_MAX};
