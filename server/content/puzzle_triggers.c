/* What the names in a puzzle's triggers stand for: kinds of piece.
 *
 * A level must be the same puzzle for everyone and under every rule set, or its par, its hints and
 * its records would mean nothing. So only a level's own triggers touch the board, and never on
 * account of a character. */
#include "server/content/loader.h"
#include "server/content/puzzle.h"
#include "server/content/triggers.h"
#include "server/game/puzzle/behaviour.h"

static const char *objection_to(const rp_puzzle_kind *kind, rp_name_of what)
{
    switch (what) {
    case RP_NAME_OF_ZONE:
        return rp_puzzle_behaviours[kind->behaviour]->is_fixture
                   ? NULL
                   : "a marker, a switch, a key, a door or an exit";
    case RP_NAME_OF_DOOR:
        return kind->behaviour == RP_PUZZLE_DOOR &&
                       (!kind->opened_by || kind->opened_by->behaviour != RP_PUZZLE_KEY)
                   ? NULL
                   : "a door without a keyhole";
    case RP_NAME_OF_SWITCH: return kind->behaviour == RP_PUZZLE_SWITCH ? NULL : "a switch";
    case RP_NAME_OF_PICKUP: break;
    }
    return kind->behaviour == RP_PUZZLE_KEY ? NULL : "a key";
}

static bool is_drawn(const rp_puzzle_level *level, const rp_puzzle_kind *kind)
{
    RP_EACH (const rp_puzzle_placement, placement, &level->placements)
        if (placement->kind == kind) return true;
    return false;
}

static int32_t find(const rp_trigger_scope *scope, rp_name_of what, rp_node *name)
{
    const rp_puzzle_level *level = scope->owner;
    const rp_puzzle_kind *kind = rp_loader_resolve(scope->loader, "pieces", name);
    if (kind && objection_to(kind, what))
        RP_FAULT(scope->loader, name, "'%s' is not %s", kind->entry.id, objection_to(kind, what));
    else if (kind && level && !is_drawn(level, kind))
        RP_FAULT(scope->loader, name, "the drawing has no '%s'", kind->entry.id);
    return rp_index_of(kind);
}

static void check_spawn(const rp_trigger_scope *scope, rp_node *node, const rp_effect *effect)
{
    const rp_puzzle_kind *kind = (const rp_puzzle_kind *)effect->entry;
    ((rp_puzzle_level *)scope->owner)->pieces_max = RP_PUZZLE_PIECES_MAX;
    if (!rp_puzzle_behaviours[kind->behaviour]->can_be_summoned)
        RP_FAULT(scope->loader, rp_node_get(node, "spawn"),
                 "'%s' is not a rat, a block or dynamite", kind->entry.id);
    if (effect->thing == RP_ANYTHING)
        RP_FAULT(scope->loader, node, "in a puzzle, 'spawn' needs 'at'");
}

static void check_effect(const rp_trigger_scope *scope, rp_node *node, const rp_trigger *trigger,
                         const rp_effect *effect)
{
    const char *key = rp_verb_keys[effect->verb];
    if (effect->verb >= RP_DO_GIVE) return;
    if (!scope->owner)
        RP_FAULT(scope->loader, node, "'%s' would change the puzzle, so it belongs in a level",
                 key);
    else if (rp_trigger_asks_character(trigger))
        RP_FAULT(scope->loader, node,
                 "a level is the same for every character, so '%s' cannot depend on one", key);
    else if (trigger->occasion == RP_WHEN_START)
        RP_FAULT(scope->loader, node,
                 "a level starts as it is drawn, and a variable at its 'start', so '%s' cannot "
                 "come with 'when: start'",
                 key);
    else if (effect->verb == RP_DO_SPAWN)
        check_spawn(scope, node, effect);
}

static rp_trigger_scope scope_of(rp_loader *loader, rp_puzzle_level *level)
{
    return (rp_trigger_scope){
        .loader = loader,
        .owner = level,
        .noun = "a puzzle",
        .kinds = "pieces",
        .has_turns = true,
        .shares_variables = !level,
        .find = find,
        .check_effect = check_effect,
    };
}

bool rp_puzzle_level_bind_triggers(rp_loader *loader, rp_node *node, rp_puzzle_level *level)
{
    rp_trigger_scope scope = scope_of(loader, level);
    return rp_triggers_bind(&scope, node, &level->triggers);
}

void rp_puzzle_rules_bind_triggers(rp_loader *loader, rp_node *node, const rp_rules *rules)
{
    rp_trigger_scope scope = scope_of(loader, NULL);
    scope.ignores_characters = !rules->has_characters;
    rp_triggers_bind(&scope, node, &rules->triggers);
}
