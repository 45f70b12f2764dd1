/* The format of puzzle levels, and the checks that each can be played. */
#include "server/content/characters.h"
#include "server/content/loader.h"
#include "server/content/puzzle.h"
#include "server/content/triggers.h"
#include "server/game/puzzle/behaviour.h"

enum { DRAWING_BYTES_MAX = 64 * 1024 };

typedef struct {
    rp_loader *loader;
    rp_node *node;
    rp_puzzle_level *level;
    rp_places places; /* one for each placement */
    bool are_triggers_sound;
} draft;

#define FAULT(d, placement, ...)                                                                   \
    (rp_faults_add((d)->loader->faults,                                                            \
                   (d)->places.items[(placement) - (d)->level->placements.items], __VA_ARGS__),    \
     rp_node_mark_faulty((d)->node))

static const rp_puzzle_behaviour *behaviour_of(const rp_puzzle_kind *kind)
{
    return rp_puzzle_behaviours[kind->behaviour];
}

static bool are_there_together(const rp_puzzle_placement *a, const rp_puzzle_placement *b)
{
    return !a->only || !b->only || a->only == b->only;
}

static bool can_start_on(const rp_puzzle_kind *piece, const rp_puzzle_kind *fixture)
{
    bool would_be_out =
        piece->behaviour == RP_PUZZLE_HUNTER && fixture->behaviour == RP_PUZZLE_EXIT;
    return !behaviour_of(piece)->is_fixture && behaviour_of(fixture)->is_fixture &&
           fixture->behaviour != RP_PUZZLE_DOOR && !would_be_out;
}

static void check_sharing(draft *d, const rp_puzzle_placement *placement)
{
    const rp_puzzle_placement *end = d->level->placements.items + d->level->placements.count;
    for (const rp_puzzle_placement *other = placement + 1;
         other < end && other->cell == placement->cell; other++)
        if (are_there_together(placement, other) && !can_start_on(placement->kind, other->kind) &&
            !can_start_on(other->kind, placement->kind))
            FAULT(d, placement, "'%s' and '%s' cannot start on the same cell",
                  placement->kind->entry.id, other->kind->entry.id);
}

static void trace_route(draft *d, rp_puzzle_placement *patroller)
{
    const char *id = patroller->kind->entry.id;
    if (patroller->route.count == 0)
        FAULT(d, patroller, "'%s' needs a route: in the 'legend', write {piece: %s, route: RRDD}",
              id, id);
    int32_t cell = patroller->cell;
    for (size_t i = 0; i < patroller->route.count; i++) {
        cell += d->level->steps[patroller->route.items[i]];
        if (d->level->cells.items[cell].tile == RP_PUZZLE_FLOOR) continue;
        FAULT(d, patroller, "step %zu of the route of this '%s' leaves the floor", i + 1, id);
        return;
    }
    patroller->route_is_loop = cell == patroller->cell;
}

static bool has_piece(const rp_puzzle_level *level, const rp_puzzle_kind *kind,
                      rp_puzzle_difficulty difficulty)
{
    RP_EACH (const rp_puzzle_placement, placement, &level->placements)
        if (placement->kind == kind && rp_puzzle_is_placed(placement, difficulty)) return true;
    return false;
}

static bool is_opened_by_trigger(const rp_puzzle_level *level, const rp_puzzle_kind *door)
{
    RP_EACH (const rp_trigger, trigger, &level->triggers)
        RP_EACH (const rp_effect, effect, &trigger->effects)
            if (effect->verb == RP_DO_OPEN && effect->thing == door->entry.index) return true;
    return false;
}

/* A piece may name one that is read after it, so such references are checked where it is used. */
static void check_door(draft *d, const rp_puzzle_placement *door)
{
    const rp_puzzle_kind *opener = door->kind->opened_by;
    if (!opener && d->are_triggers_sound && !is_opened_by_trigger(d->level, door->kind))
        FAULT(d, door, "'%s' has no 'opened_by', and no trigger of this level opens it",
              door->kind->entry.id);
    if (!opener || opener->behaviour == RP_PUZZLE_KEY) return;
    if (opener->behaviour != RP_PUZZLE_SWITCH) {
        FAULT(d, door, "'%s' is opened by '%s', which is neither a key nor a switch",
              door->kind->entry.id, opener->entry.id);
        return;
    }
    for (rp_puzzle_difficulty each = 0; each < RP_PUZZLE_DIFFICULTIES; each++) {
        if (!rp_puzzle_is_placed(door, each) || has_piece(d->level, opener, each)) continue;
        FAULT(d, door, "on %s there is no '%s' to work this door", rp_puzzle_difficulty_names[each],
              opener->entry.id);
        return;
    }
}

static void check_summons(draft *d, const rp_puzzle_placement *boss)
{
    RP_EACH (const rp_puzzle_phase, phase, &boss->kind->phases) {
        if (!phase->summons) continue;
        d->level->pieces_max = RP_PUZZLE_PIECES_MAX;
        if (!behaviour_of(phase->summons)->can_be_summoned)
            FAULT(d, boss, "'%s' summons '%s', which is not a rat, a block or dynamite",
                  boss->kind->entry.id, phase->summons->entry.id);
    }
}

static void check_placement(draft *d, rp_puzzle_placement *placement)
{
    rp_puzzle_level *level = d->level;
    const rp_puzzle_kind *kind = placement->kind;
    if (behaviour_of(kind)->is_fixture)
        ((rp_puzzle_cell *)level->cells.items)[placement->cell].has_fixture = true;
    check_sharing(d, placement);
    check_summons(d, placement);
    if (kind->behaviour == RP_PUZZLE_PATROLLER) trace_route(d, placement);
    if (kind->behaviour == RP_PUZZLE_DOOR) check_door(d, placement);
    if (kind->behaviour == RP_PUZZLE_HUNTER && ++level->hunters_max > RP_PUZZLE_HUNTERS_MAX)
        FAULT(d, placement, "a level has at most %d hunters", RP_PUZZLE_HUNTERS_MAX);
    if (kind->behaviour == RP_PUZZLE_EXIT && !(level->tasks & RP_PUZZLE_TASK_ESCAPE))
        FAULT(d, placement, "an exit needs 'goal: exit' or 'goal: both'");
}

static bool starts_pressed(const rp_puzzle_level *level, const rp_puzzle_placement *plate,
                           rp_puzzle_difficulty difficulty)
{
    RP_EACH (const rp_puzzle_placement, other, &level->placements)
        if (other != plate && other->cell == plate->cell &&
            rp_puzzle_is_placed(other, difficulty) && rp_puzzle_presses(other->kind, plate->kind))
            return true;
    return false;
}

/* What the goal needs and the drawing lacks, or NULL. */
static const char *find_lack(const rp_puzzle_level *level, rp_puzzle_difficulty difficulty)
{
    unsigned lacking = level->tasks & ~(unsigned)RP_PUZZLE_TASK_TRIGGER;
    RP_EACH (const rp_puzzle_placement, placement, &level->placements) {
        const rp_puzzle_kind *kind = placement->kind;
        if (!rp_puzzle_is_placed(placement, difficulty)) continue;
        if (behaviour_of(kind)->is_monster) lacking &= ~(unsigned)RP_PUZZLE_TASK_KILL;
        if (kind->behaviour == RP_PUZZLE_EXIT) lacking &= ~(unsigned)RP_PUZZLE_TASK_ESCAPE;
        if (kind->behaviour == RP_PUZZLE_SWITCH && !starts_pressed(level, placement, difficulty))
            lacking &= ~(unsigned)RP_PUZZLE_TASK_PRESS;
    }
    if (lacking & RP_PUZZLE_TASK_ESCAPE) return "an exit";
    if (lacking & RP_PUZZLE_TASK_KILL) return "a monster";
    return lacking ? "a switch that is not pressed already" : NULL;
}

static void check_whole(draft *d)
{
    const rp_puzzle_level *level = d->level;
    if (level->hunters_max == 0)
        RP_FAULT(d->loader, rp_node_get(d->node, "drawing"), "the drawing has no hunter");
    else if (level->hunters_min > level->hunters_max)
        RP_FAULT(d->loader, rp_node_about(d->node, "min_hunters"),
                 "'min_hunters' is more than the %d in the drawing", level->hunters_max);
    if (level->goal == RP_PUZZLE_GOAL_TRIGGER && d->are_triggers_sound &&
        !rp_triggers_do(&level->triggers, RP_DO_WIN))
        RP_FAULT(d->loader, rp_node_get(d->node, "goal"),
                 "this goal needs a trigger with 'end: win'");
    for (rp_puzzle_difficulty each = 0; each < RP_PUZZLE_DIFFICULTIES; each++)
        if (find_lack(level, each))
            RP_FAULT(d->loader, rp_node_get(d->node, "goal"),
                     "this goal needs %s, and on %s the drawing has none", find_lack(level, each),
                     rp_puzzle_difficulty_names[each]);
}

/* Those that it names were read later, and may have had faults that left them half made. */
static bool are_kinds_sound(const draft *d)
{
    RP_EACH (const rp_puzzle_placement, placement, &d->level->placements) {
        const rp_puzzle_kind *kind = placement->kind;
        if (kind->opened_by && !rp_loader_is_sound(d->loader, "pieces", &kind->opened_by->entry))
            return false;
        RP_EACH (const rp_puzzle_phase, phase, &kind->phases)
            if (phase->summons && !rp_loader_is_sound(d->loader, "pieces", &phase->summons->entry))
                return false;
    }
    return true;
}

static void check_level(draft *d)
{
    rp_puzzle_level *level = d->level;
    if (level->placements.count > RP_PUZZLE_PIECES_MAX) {
        FAULT(d, level->placements.items + RP_PUZZLE_PIECES_MAX,
              "a level may have at most %d pieces", RP_PUZZLE_PIECES_MAX);
        return;
    }
    level->pieces_max = level->placements.count;
    d->are_triggers_sound = rp_puzzle_level_bind_triggers(d->loader, d->node, level);
    RP_EACH (const rp_puzzle_placement, placement, &level->placements)
        check_placement(d, (rp_puzzle_placement *)placement);
    check_whole(d);
    if (!d->node->is_faulty) rp_puzzle_level_stamp(level, d->loader->catalog);
}

static void finish_level(rp_loader *loader, rp_node *node, void *record)
{
    static const unsigned tasks_of[] = {
        [RP_PUZZLE_GOAL_EXIT] = RP_PUZZLE_TASK_ESCAPE,
        [RP_PUZZLE_GOAL_MONSTERS] = RP_PUZZLE_TASK_KILL,
        [RP_PUZZLE_GOAL_BOTH] = RP_PUZZLE_TASK_KILL | RP_PUZZLE_TASK_ESCAPE,
        [RP_PUZZLE_GOAL_SWITCHES] = RP_PUZZLE_TASK_PRESS,
        [RP_PUZZLE_GOAL_TRIGGER] = RP_PUZZLE_TASK_TRIGGER,
    };
    draft d = {loader, node, record};
    rp_node *drawing = rp_node_get(node, "drawing");
    if (!drawing || drawing->is_faulty || !rp_key_is_sound(node, "legend")) return;
    d.level->tasks = tasks_of[d.level->goal];
    bool is_drawn = rp_puzzle_drawing_read(loader, drawing, d.level, &d.places);
    if (is_drawn && are_kinds_sound(&d) && rp_node_get(node, "goal") &&
        rp_key_is_sound(node, "goal"))
        check_level(&d);
    else
        rp_node_mark_faulty(node);
    free(d.places.items);
}

static const char *const goal_names[] = {"exit", "monsters", "both", "switches", "trigger", NULL};

#define LEVEL(key, member, help) RP_KEY(key, rp_puzzle_level, member, help)

static const rp_property level_properties[] = {
    {LEVEL("goal", goal, "What solves it; 'both' is the monsters and then the exit."),
     RP_CHOICE(goal_names), .required = true},
    {LEVEL("seed", seed, "Fixes where the summoned appear."), RP_NUMBER(rp_whole, 0, INT32_MAX),
     .secret = true},
    {LEVEL("min_hunters", hunters_min, "It needs this many; the drawing gives the most."),
     RP_NUMBER(rp_whole, 1, RP_PUZZLE_HUNTERS_MAX)},
    {LEVEL("legend", legend, "What symbols stand for in this level."),
     .form = &rp_puzzle_legend_form},
    {LEVEL("drawing", drawing, "A line for each row: '#' is wall and '.' is floor."),
     RP_TEXT(DRAWING_BYTES_MAX), .required = true},
    {RP_TRIGGERS(rp_puzzle_level, triggers)},
    {RP_REQUIRES("What a character needs to play it.")},
};

const rp_record rp_puzzle_level_record = {"a level", sizeof(rp_puzzle_level), &rp_entry_record,
                                          RP_SLICE_OF(level_properties), finish_level};
