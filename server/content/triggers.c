/* The format of triggers, variables and signals, as far as it is the same in every mode. */
#include "server/content/triggers.h"

#include "proto/requests.h"
#include "server/content/characters.h"
#include "server/content/json_schema.h"
#include "server/content/loader.h"

enum { EFFECTS_MAX = 32, COMPARISONS_MAX = 32, SPAWNS_MAX = 256, DAY_SECONDS = 24 * 3600 };

#define VALUE RP_NUMBER(rp_whole, -RP_VARIABLE_MAX, RP_VARIABLE_MAX)

static const rp_property variable_properties[] = {
    {RP_KEY("start", rp_variable, start, "Its value when a match begins."), VALUE, .secret = true},
    {RP_KEY("shown", rp_variable, is_shown, "Clients are sent its value."), RP_BOOL},
};

static const rp_record variable_record = {"a variable", sizeof(rp_variable), &rp_entry_record,
                                          RP_SLICE_OF(variable_properties), NULL};
static const rp_record signal_record = {
    .name = "a signal", .size = sizeof(rp_entry), .base = &rp_entry_record};

const rp_section_format rp_variables_format = {"variables", &variable_record, RP_VARIABLES_MAX};
const rp_section_format rp_signals_format = {"signals", &signal_record, RP_ENTRIES_MAX};

/* Keys that share a member: only the one that is written fills it. */

static void read_shared(rp_loader *loader, const rp_property *property, rp_node *node, void *value)
{
    if (node) property->item->form->read(loader, property->item, node, value);
}

static void publish_shared(const rp_publisher *to, const rp_property *property, const void *value)
{
    property->item->form->publish(to, property->item, value);
}

static json_t *describe_shared(const rp_property *property)
{
    return rp_property_describe(property->item);
}

static const rp_form shared_form = {0, read_shared, publish_shared, describe_shared};

/* clang-format off */
#define SHARED(...) .form = &shared_form, .item = &(const rp_property){__VA_ARGS__}
/* clang-format on */

/* Names whose members are filled when they are bound: with a number, or with an entry. */

static void read_name(rp_loader *loader, const rp_property *property, rp_node *node, void *value)
{
    (void)property, (void)value;
    if (node) rp_loader_expect(loader, node, RP_NODE_SCALAR, "an id");
}

static void publish_thing(const rp_publisher *to, const rp_property *property, const void *value)
{
    rp_form_number.publish(to, property, value);
}

static void publish_kind(const rp_publisher *to, const rp_property *property, const void *value)
{
    rp_form_reference.publish(to, property, value);
}

static const rp_form thing_form = {0, read_name, publish_thing, rp_text_describe};
static const rp_form kind_form = {0, read_name, publish_kind, rp_text_describe};

/* A key that would be ignored is more likely a mistake than not. */
static void forbid_unless(rp_loader *loader, rp_node *node, const char *key, bool applies,
                          const char *with, const char *word)
{
    if (!applies && rp_node_get(node, key))
        RP_FAULT(loader, rp_node_get(node, key)->key, "'%s' does not go with '%s%s'", key, with,
                 word);
}

/* Effects */

const char *const rp_verb_keys[RP_VERBS] = {
    [RP_DO_SPAWN] = "spawn",   [RP_DO_OPEN] = "open", [RP_DO_CLOSE] = "close",
    [RP_DO_DAMAGE] = "damage", [RP_DO_HEAL] = "heal", [RP_DO_WIN] = "end",
    [RP_DO_LOSE] = "end",      [RP_DO_SET] = "set",   [RP_DO_ADD] = "add",
    [RP_DO_GIVE] = "give",     [RP_DO_ROLL] = "roll", [RP_DO_EMIT] = "emit",
};

static const char *const ending_names[] = {"win", "lose", NULL};
static const rp_property ending = {RP_CHOICE(ending_names), .required = true};

static void read_ending(rp_loader *loader, const rp_property *property, rp_node *node, void *value)
{
    (void)property;
    unsigned choice;
    rp_form_choice.read(loader, &ending, node, &choice);
    *(rp_verb *)value = RP_DO_WIN + choice;
}

static json_t *describe_ending(const rp_property *property)
{
    (void)property;
    return rp_property_describe(&ending);
}

static const rp_form ending_form = {0, read_ending, publish_thing, describe_ending};

static bool find_verb(rp_loader *loader, rp_node *node, rp_effect *effect)
{
    const char *found = NULL;
    for (rp_verb verb = 0; verb < RP_VERBS; verb++) {
        rp_node *value = rp_node_get(node, rp_verb_keys[verb]);
        if (!value || verb == RP_DO_LOSE) continue;
        if (found)
            RP_FAULT(loader, value->key, "an effect does one thing; give '%s' an item of its own",
                     rp_verb_keys[verb]);
        else if (verb != RP_DO_WIN)
            effect->verb = verb;
        found = rp_verb_keys[verb];
    }
    if (!found && !node->is_faulty)
        RP_FAULT(loader, node,
                 "an effect needs one of spawn, open, close, damage, heal, end, set, add, give, "
                 "roll and emit");
    return !node->is_faulty;
}

static void finish_effect(rp_loader *loader, rp_node *node, void *record)
{
    rp_effect *effect = record;
    effect->thing = RP_ANYTHING;
    if (!find_verb(loader, node, effect)) return;
    rp_verb verb = effect->verb;
    const char *key = rp_verb_keys[verb];
    bool gives = verb == RP_DO_GIVE || verb == RP_DO_ROLL;
    bool touches = verb == RP_DO_DAMAGE || verb == RP_DO_HEAL;
    if (verb == RP_DO_SPAWN && effect->amount == 0) effect->amount = 1;
    forbid_unless(loader, node, "count", verb == RP_DO_SPAWN, key, "");
    forbid_unless(loader, node, "at", verb == RP_DO_SPAWN, key, "");
    forbid_unless(loader, node, "to", gives || touches || verb == RP_DO_WIN || verb == RP_DO_LOSE,
                  key, "");
    if (effect->to == RP_TO_ENEMIES && !touches)
        RP_FAULT(loader, rp_node_get(node, "to"), "'%s' is for players, not for enemies", key);
}

static const char *const to_names[] = {"whoever", "subject", "killer", "players", "enemies", NULL};

#define EFFECT(key, member, help) RP_KEY(key, rp_effect, member, help)
#define AMOUNT SHARED(RP_NUMBER(rp_whole, 1, RP_AMOUNT_MAX))
#define VARIABLES SHARED(RP_AMOUNTS("variables", -RP_VARIABLE_MAX, RP_VARIABLE_MAX))

static const rp_property effect_properties[] = {
    {EFFECT("spawn", entry, "A body, a fighter or a piece to bring in."), .form = &kind_form},
    {EFFECT("count", amount, "How many to spawn."), SHARED(RP_NUMBER(rp_whole, 1, SPAWNS_MAX))},
    {EFFECT("at", thing, "The zone to spawn in."), .form = &thing_form},
    {EFFECT("open", thing, "A door."), .form = &thing_form},
    {EFFECT("close", thing, "A door. It waits until nobody stands in it."), .form = &thing_form},
    {EFFECT("damage", amount, "Whatever the resistances."), AMOUNT},
    {EFFECT("heal", amount, "Of the living."), AMOUNT},
    {EFFECT("end", verb, "Ends the match."), .form = &ending_form},
    {EFFECT("set", amounts, "Variables, and their new values."), VARIABLES},
    {EFFECT("add", amounts, "Variables, and what is added to each."), VARIABLES},
    {EFFECT("give", amounts, "Goods."), SHARED(RP_GOODS)},
    {EFFECT("roll", entry, "Gives what a drop table has."), SHARED(RP_REFERENCE("drop_tables"))},
    {EFFECT("emit", entry, "Tells clients."), SHARED(RP_REFERENCE("signals"))},
    {EFFECT("to", to, "Whom it is for; by default whoever set it off, or else all players."),
     RP_CHOICE(to_names)},
};

static const rp_record effect_record = {"an effect", sizeof(rp_effect), NULL,
                                        RP_SLICE_OF(effect_properties), finish_effect};

/* Comparisons: a map from variables to a value, or to bounds. */

typedef RP_SLICE(rp_comparison) comparisons;

static void finish_bounds(rp_loader *loader, rp_node *node, void *record)
{
    const rp_comparison *comparison = record;
    if (comparison->least > comparison->most)
        RP_FAULT(loader, node, "'at_least' is more than 'at_most', so this would never hold");
}

static const rp_property bounds_properties[] = {
    {RP_KEY("at_least", rp_comparison, least, "This or more."), VALUE,
     .otherwise = -RP_VARIABLE_MAX},
    {RP_KEY("at_most", rp_comparison, most, "This or less."), VALUE, .otherwise = RP_VARIABLE_MAX},
};

static const rp_record bounds_record = {"a comparison", sizeof(rp_comparison), NULL,
                                        RP_SLICE_OF(bounds_properties), finish_bounds};
static const rp_property exactly = {VALUE};

static void read_comparisons(rp_loader *loader, const rp_property *property, rp_node *node,
                             void *value)
{
    (void)property;
    if (!node || !rp_loader_expect(loader, node, RP_NODE_MAP, "a map from variables to values"))
        return;
    if (node->count > COMPARISONS_MAX) {
        RP_FAULT(loader, node, "'if' may name at most %d variables", COMPARISONS_MAX);
        return;
    }
    rp_comparison *all = rp_pool_alloc(loader->tables, node->count * sizeof *all);
    rp_comparison *next = all;
    RP_NODE_EACH (child, node) {
        if (child->kind == RP_NODE_MAP) {
            rp_record_read(loader, &bounds_record, child, next);
        } else {
            rp_form_number.read(loader, &exactly, child, &next->least);
            next->most = next->least;
        }
        next->variable = rp_loader_resolve(loader, "variables", child->key);
        if (next->variable) next++;
    }
    *(comparisons *)value = (comparisons){all, (size_t)(next - all)};
}

static void publish_comparisons(const rp_publisher *to, const rp_property *property,
                                const void *value)
{
    (void)property;
    rp_write_array(to->out, 3 * ((const comparisons *)value)->count);
    RP_EACH (const rp_comparison, comparison, (const comparisons *)value) {
        rp_write_int(to->out, comparison->variable->entry.index);
        rp_write_int(to->out, comparison->least);
        rp_write_int(to->out, comparison->most);
    }
}

static json_t *describe_comparisons(const rp_property *property)
{
    (void)property;
    return rp_map_describe(json_pack("{s[oo]}", "anyOf", rp_property_describe(&exactly),
                                     rp_record_describe(&bounds_record)));
}

static const rp_form comparisons_form = {0, read_comparisons, publish_comparisons,
                                         describe_comparisons};

/* Triggers */

const char *const rp_occasion_names[RP_OCCASIONS + 1] = {
    [RP_WHEN_START] = "start",     [RP_WHEN_ENTER] = "enter",     [RP_WHEN_DEATH] = "death",
    [RP_WHEN_HEALTH] = "health",   [RP_WHEN_CLEARED] = "cleared", [RP_WHEN_PRESS] = "press",
    [RP_WHEN_RELEASE] = "release", [RP_WHEN_PICKUP] = "pickup",   [RP_WHEN_TIMER] = "timer",
    [RP_WHEN_CHANGE] = "change",   [RP_WHEN_WIN] = "win",
};

enum {
    HAVE_SUBJECTS = 1 << RP_WHEN_ENTER | 1 << RP_WHEN_DEATH | 1 << RP_WHEN_HEALTH |
                    1 << RP_WHEN_PRESS | 1 << RP_WHEN_PICKUP,
};

static void check_occasion_keys(rp_loader *loader, rp_node *node, rp_trigger *trigger)
{
    static const struct {
        const char *name;
        unsigned occasions;
        bool is_needed;
    } keys[] = {
        {"zone", 1 << RP_WHEN_ENTER, true},
        {"below", 1 << RP_WHEN_HEALTH, true},
        {"variable", 1 << RP_WHEN_CHANGE, true},
        {"wave", 1 << RP_WHEN_CLEARED},
        {"switch", 1 << RP_WHEN_PRESS | 1 << RP_WHEN_RELEASE},
        {"pickup", 1 << RP_WHEN_PICKUP},
        {"seconds", 1 << RP_WHEN_TIMER},
        {"turns", 1 << RP_WHEN_TIMER},
    };
    const char *when = rp_occasion_names[trigger->occasion];
    bool has_thing = false;
    for (size_t i = 0; i < RP_COUNT(keys); i++) {
        bool applies = keys[i].occasions >> trigger->occasion & 1;
        has_thing |= rp_node_get(node, keys[i].name) != NULL;
        forbid_unless(loader, node, keys[i].name, applies, "when: ", when);
        if (applies && keys[i].is_needed && !rp_node_get(node, keys[i].name))
            RP_FAULT(loader, node, "'when: %s' needs '%s'", when, keys[i].name);
    }
    if (!has_thing) trigger->thing = RP_ANYTHING;
}

static void check_targets(rp_loader *loader, rp_node *node, const rp_trigger *trigger)
{
    const char *when = rp_occasion_names[trigger->occasion];
    rp_node *item = rp_node_at(rp_node_get(node, "do"), 0);
    RP_EACH (const rp_effect, effect, &trigger->effects) {
        if ((effect->to == RP_TO_SUBJECT && !(HAVE_SUBJECTS >> trigger->occasion & 1)) ||
            (effect->to == RP_TO_KILLER && trigger->occasion != RP_WHEN_DEATH))
            RP_FAULT(loader, rp_node_get(item, "to"), "'when: %s' has no %s", when,
                     to_names[effect->to]);
        if (trigger->occasion == RP_WHEN_WIN && effect->verb < RP_DO_SET && !item->is_faulty)
            RP_FAULT(loader, item, "after a win the match is over, so '%s' comes too late",
                     rp_verb_keys[effect->verb]);
        item = item->next;
    }
}

static void finish_trigger(rp_loader *loader, rp_node *node, void *record)
{
    rp_trigger *trigger = record;
    if (!rp_node_get(node, "when") || !rp_key_is_sound(node, "when")) return;
    const char *when = rp_occasion_names[trigger->occasion];
    bool has_subject = HAVE_SUBJECTS >> trigger->occasion & 1;
    check_occasion_keys(loader, node, trigger);
    forbid_unless(loader, node, "of", has_subject, "when: ", when);
    forbid_unless(loader, node, "who", has_subject, "when: ", when);
    check_targets(loader, node, trigger);
    /* A monster that strays in is seldom what a zone is waiting for. */
    if (trigger->occasion == RP_WHEN_ENTER && !rp_node_get(node, "of") && !rp_node_get(node, "who"))
        trigger->who = RP_WHO_PLAYERS;
}

static const char *const who_names[] = {"anyone", "players", "others", NULL};

#define TRIGGER(key, member, help) RP_KEY(key, rp_trigger, member, help)

static const rp_property trigger_properties[] = {
    {TRIGGER("when", occasion, "What sets it off."), RP_CHOICE(rp_occasion_names),
     .required = true},
    {TRIGGER("of", kind, "Only for this body, fighter or piece."), .form = &kind_form},
    {TRIGGER("who", who, "Only for players, or only for others."), RP_CHOICE(who_names)},
    {TRIGGER("zone", thing, "That is entered."), .form = &thing_form},
    {TRIGGER("switch", thing, "That is pressed or released; by default any."), .form = &thing_form},
    {TRIGGER("pickup", thing, "The pickup or key that is taken; by default any."),
     .form = &thing_form},
    {TRIGGER("variable", thing, "That changes."), .form = &thing_form},
    {TRIGGER("below", thing, "Health falls below this."), SHARED(RP_NUMBER(rp_percent, 1, 100))},
    {TRIGGER("wave", thing, "That is cleared, from 1; by default any."),
     SHARED(RP_NUMBER(rp_whole, 1, RP_AMOUNT_MAX))},
    {TRIGGER("seconds", thing, "A timer's length in the arena."),
     SHARED(RP_NUMBER(rp_in_seconds, 0.01, DAY_SECONDS))},
    {TRIGGER("turns", thing, "A timer's length in a battle or a puzzle."),
     SHARED(RP_NUMBER(rp_whole, 1, RP_AMOUNT_MAX))},
    {TRIGGER("if", comparisons, "Variables, each with a value or with bounds."),
     .form = &comparisons_form},
    {TRIGGER("has", has, "The player has these goods, and this 'level'."),
     .form = &rp_form_requirement},
    {TRIGGER("lacks", lacks, "The player has fewer than so many of each."), RP_GOODS},
    {TRIGGER("costs", costs, "The player has these goods, and pays them."), RP_GOODS},
    {TRIGGER("once", is_once, "It fires at most once in a match."), RP_BOOL},
    {TRIGGER("do", effects, "In this order."), RP_LIST_OF(RP_RECORD(effect_record), 1, EFFECTS_MAX),
     .required = true},
};

const rp_record rp_trigger_record = {"a trigger", sizeof(rp_trigger), NULL,
                                     RP_SLICE_OF(trigger_properties), finish_trigger};
