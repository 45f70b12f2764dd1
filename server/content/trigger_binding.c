/* Fitting triggers to the rule set or level that has them, and finding those that cannot work. */
#include "server/content/loader.h"
#include "server/content/triggers.h"
#include "server/game/common/script.h"

static void bind_name(const rp_trigger_scope *scope, rp_node *node, const char *key,
                      rp_name_of what, int32_t *thing)
{
    rp_node *name = rp_node_get(node, key);
    if (name && scope->find)
        *thing = scope->find(scope, what, name);
    else if (name)
        RP_FAULT(scope->loader, name->key, "%s has no use for '%s'", scope->noun, key);
}

static void bind_kind(const rp_trigger_scope *scope, rp_node *node, const char *key,
                      const rp_entry **kind)
{
    rp_node *name = rp_node_get(node, key);
    if (name) *kind = rp_loader_resolve(scope->loader, scope->kinds, name);
}

/* Whether an effect that ends a match between players will know whose side is meant. */
static bool names_a_player(const rp_trigger *trigger, const rp_effect *effect)
{
    if (effect->to != RP_TO_WHOEVER) return effect->to != RP_TO_PLAYERS;
    return trigger->occasion == RP_WHEN_ENTER || trigger->occasion == RP_WHEN_DEATH ||
           trigger->occasion == RP_WHEN_HEALTH || trigger->occasion == RP_WHEN_PICKUP ||
           rp_trigger_asks_character(trigger);
}

static void bind_effect(const rp_trigger_scope *scope, rp_node *node, const rp_trigger *trigger,
                        rp_effect *effect)
{
    rp_loader *loader = scope->loader;
    rp_verb verb = effect->verb;
    if (scope->verbs_lacked >> verb & 1) {
        RP_FAULT(loader, node, "%s has no use for '%s%s'", scope->noun, rp_verb_keys[verb],
                 verb == RP_DO_LOSE ? ": lose" : "");
        return;
    }
    if ((verb == RP_DO_GIVE || verb == RP_DO_ROLL) && scope->ignores_characters)
        RP_FAULT(loader, node, "this rule set ignores characters, so there is nobody to give to");
    if ((verb == RP_DO_WIN || verb == RP_DO_LOSE) && scope->is_versus &&
        !names_a_player(trigger, effect))
        RP_FAULT(loader, node, "between players, 'end' needs a subject or a killer to say whose");
    bind_kind(scope, node, "spawn", &effect->entry);
    bind_name(scope, node, "at", RP_NAME_OF_ZONE, &effect->thing);
    bind_name(scope, node, "open", RP_NAME_OF_DOOR, &effect->thing);
    bind_name(scope, node, "close", RP_NAME_OF_DOOR, &effect->thing);
    if (!node->is_faulty) scope->check_effect(scope, node, trigger, effect);
}

static void check_occasion(const rp_trigger_scope *scope, rp_node *node, const rp_trigger *trigger)
{
    rp_loader *loader = scope->loader;
    const char *unit = scope->has_turns ? "turns" : "seconds";
    rp_node *other_unit = rp_node_get(node, scope->has_turns ? "seconds" : "turns");
    if (other_unit)
        RP_FAULT(loader, other_unit->key, "in %s a timer counts '%s'", scope->noun, unit);
    else if (trigger->occasion == RP_WHEN_TIMER && !rp_node_get(node, unit))
        RP_FAULT(loader, node, "'when: timer' needs '%s'", unit);
    if (rp_node_get(node, "wave") && (size_t)trigger->thing > scope->waves)
        RP_FAULT(loader, rp_node_get(node, "wave"), "there is no wave %d: this has %zu",
                 trigger->thing, scope->waves);
    if (rp_trigger_asks_character(trigger) && scope->ignores_characters)
        RP_FAULT(loader, node, "this rule set ignores characters, so this would never fire");
}

static void bind_trigger(const rp_trigger_scope *scope, rp_node *node, rp_trigger *trigger)
{
    if (scope->occasions_lacked >> trigger->occasion & 1) {
        RP_FAULT(scope->loader, rp_node_get(node, "when"), "%s has no '%s' to wait for",
                 scope->noun, rp_occasion_names[trigger->occasion]);
        return;
    }
    check_occasion(scope, node, trigger);
    bind_kind(scope, node, "of", &trigger->kind);
    bind_name(scope, node, "zone", RP_NAME_OF_ZONE, &trigger->thing);
    bind_name(scope, node, "switch", RP_NAME_OF_SWITCH, &trigger->thing);
    bind_name(scope, node, "pickup", RP_NAME_OF_PICKUP, &trigger->thing);
    if (trigger->occasion == RP_WHEN_CHANGE)
        trigger->thing = rp_index_of(
            rp_loader_resolve(scope->loader, "variables", rp_node_get(node, "variable")));

    rp_node *item = rp_node_get(node, "do")->first;
    RP_EACH (const rp_effect, effect, &trigger->effects) {
        bind_effect(scope, item, trigger, (rp_effect *)effect);
        item = item->next;
    }
}

/* What shows only in the whole list */

static bool is_sure_to_change(const rp_trigger *trigger, int32_t variable)
{
    RP_EACH (const rp_effect, effect, &trigger->effects) {
        if (effect->verb != RP_DO_ADD) continue;
        RP_EACH (const rp_amount, amount, &effect->amounts)
            if (amount->of->index == variable && amount->count != 0) return true;
    }
    return false;
}

static void check_is_changed(rp_loader *loader, rp_node *name, const rp_triggers *triggers,
                             int32_t variable)
{
    RP_EACH (const rp_trigger, trigger, triggers)
        if (rp_trigger_may_change(trigger, variable)) return;
    RP_FAULT(loader, name, "no trigger here ever changes '%s'", name->text);
}

static void check_variables(rp_loader *loader, rp_node *node, const rp_triggers *triggers,
                            const rp_trigger *trigger)
{
    if (trigger->occasion == RP_WHEN_CHANGE)
        check_is_changed(loader, rp_node_get(node, "variable"), triggers, trigger->thing);
    RP_EACH (const rp_comparison, comparison, &trigger->comparisons) {
        const rp_entry *variable = &comparison->variable->entry;
        check_is_changed(loader, rp_node_get(rp_node_get(node, "if"), variable->id)->key, triggers,
                         variable->index);
    }
}

static bool follows_every_change(const rp_trigger *trigger)
{
    return trigger->occasion == RP_WHEN_CHANGE && !trigger->is_once &&
           trigger->comparisons.count == 0 && !rp_trigger_asks_character(trigger);
}

/* Whether `from` is sure to set off `goal`, by way of any others. */
static bool sets_off(const rp_triggers *triggers, const rp_trigger *from, const rp_trigger *goal,
                     bool *is_visited)
{
    RP_EACH (const rp_trigger, next, triggers) {
        bool *mark = &is_visited[next - triggers->items];
        if (*mark || !follows_every_change(next) || !is_sure_to_change(from, next->thing)) continue;
        *mark = true;
        if (next == goal || sets_off(triggers, next, goal, is_visited)) return true;
    }
    return false;
}

bool rp_triggers_bind(const rp_trigger_scope *scope, rp_node *holder, const rp_triggers *triggers)
{
    rp_node *list = rp_node_get(holder, "triggers");
    if (!list) return true;
    rp_node *node = list->first;
    RP_EACH (const rp_trigger, trigger, triggers) {
        if (!node->is_faulty) bind_trigger(scope, node, (rp_trigger *)trigger);
        node = node->next;
    }
    if (list->is_faulty) return false;

    node = list->first;
    RP_EACH (const rp_trigger, trigger, triggers) {
        if (!scope->shares_variables) check_variables(scope->loader, node, triggers, trigger);
        if (follows_every_change(trigger) &&
            sets_off(triggers, trigger, trigger, (bool[RP_TRIGGERS_MAX]){0}))
            RP_FAULT(scope->loader, node,
                     "this trigger sets itself off without end; give it an 'if', or 'once'");
        node = node->next;
    }
    return !list->is_faulty;
}
