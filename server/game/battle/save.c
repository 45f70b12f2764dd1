/* Every field that one turn leaves for the next. Changing this list changes the mode's version. */
#include "server/game/battle/save.h"

#include "server/game/battle/order.h"
#include "server/game/battle/statuses.h"
#include "server/game/battle/turns.h"

/* The most that a turn adds to the highest counter: the longest delay, at the top rank, slowed. */
static const int64_t WAIT_MAX = INT64_C(2) * RP_TEMPO_MAX * RP_RANK_MAX;

typedef struct {
    const rp_battle *battle;
    const rp_fighter_type *type;
} fighter_context;

static void archive_status(rp_archive *archive, const rp_battle *battle, rp_condition *condition,
                           int32_t index)
{
    condition->statuses |= (rp_status_set)1 << index;
    uint8_t *turns = &condition->status_turns[index];
    uint8_t *giver = &condition->status_givers[index];
    *turns = (uint8_t)rp_archive_choice(archive, *turns, RP_STATUS_TURNS_MAX + 1);
    *giver = (uint8_t)rp_archive_choice(archive, *giver, battle->fighter_count);
}

static void archive_statuses(rp_archive *archive, const rp_battle *battle, rp_condition *condition)
{
    int32_t known = (int32_t)battle->statuses->entries.count;
    rp_status_set unsaved = condition->statuses;
    int32_t count = rp_archive_choice(archive, __builtin_popcountll(unsaved), known + 1);
    for (; count > 0; count--, unsaved &= unsaved - 1)
        archive_status(archive, battle, condition,
                       rp_archive_choice(archive, unsaved ? __builtin_ctzll(unsaved) : 0, known));
}

static void archive_condition(rp_archive *archive, void *state, const void *context)
{
    rp_condition *condition = state;
    const fighter_context *of = context;
    rp_archive_int(archive, &condition->hp, 0, of->type->hp);
    rp_archive_int(archive, &condition->sp, 0, of->type->sp);
    rp_archive_int64(archive, &condition->counter, 0, WAIT_MAX * (RP_BATTLE_TURNS_MAX + 1));
    rp_archive_int(archive, &condition->turns_taken, 0, RP_BATTLE_TURNS_MAX);
    rp_archive_bool(archive, &condition->is_guarding);
    if (of->battle->rules->reserves.count > 0) rp_archive_bool(archive, &condition->is_absent);
    rp_archive_require(archive, !condition->is_absent || condition->hp == 0);
    condition->shown_skills = (uint32_t)rp_archive_choice(archive, (int32_t)condition->shown_skills,
                                                          1 << of->type->skills.count);
    archive_statuses(archive, of->battle, condition);
    condition->traits = rp_traits_of(of->battle, of->type, condition->statuses);
}

static void archive_world(rp_archive *archive, void *state, const void *context)
{
    rp_battle_world *world = state;
    const rp_battle *battle = context;
    rp_archive_random(archive, &world->random);
    rp_archive_int(archive, &world->turn, 0, battle->rules->turns_max);
    rp_archive_int(archive, &world->actor, RP_NO_ACTOR, battle->fighter_count - 1);
    for (int side = 0; side < RP_BATTLE_SIDES && battle->fighter_count > 0; side++) {
        const rp_party *party = battle->sides[side].party;
        for (size_t slot = 0; slot < party->items.count; slot++)
            rp_archive_int(archive, &world->stock[side][slot], 0, party->items.items[slot].count);
        rp_archive_tally(archive, &world->tallies[side]);
    }
}

static void archive_side(rp_archive *archive, const rp_battle *battle, rp_battle_side *side)
{
    side->party = rp_archive_entry(archive, "parties", side->party);
    rp_archive_int64(archive, &side->account, -INT64_MAX, INT64_MAX);
    rp_archive_bool(archive, &side->has_left);
    rp_archive_int(archive, &side->absences, 0, battle->rules->absences_max);
    bool is_due_to_start = battle->match.deadline.ticks != RP_NO_DEADLINE;
    rp_archive_require(archive, side->party ||
                                    (battle->match.stage == RP_STAGE_WAITING && !is_due_to_start));
}

static void archive_fighters(rp_archive *archive, rp_battle *battle)
{
    uint32_t lots = 0;
    for (rp_fighter *fighter = battle->fighters; fighter < battle->fighters + battle->fighter_count;
         fighter++) {
        rp_archive_int(archive, &fighter->lot, 0, battle->fighter_count - 1);
        lots |= 1U << fighter->lot;
        rp_state_format format = {sizeof fighter->now, archive_condition,
                                  &(fighter_context){battle, fighter->type}};
        rp_archive_with_past(archive, &format, &fighter->now, &fighter->past, battle->moves);
    }
    rp_archive_require(archive, __builtin_popcount(lots) == battle->fighter_count);
}

/* Whatever grows with each turn must be no further on than the turns, or it would outgrow its range
 * before they reach their cap. */
static bool keeps_pace(const rp_battle *battle)
{
    int32_t turn = battle->world.turn;
    for (int32_t i = 0; i < battle->fighter_count; i++) {
        const rp_condition *now = &battle->fighters[i].now;
        if (now->turns_taken >= turn || now->counter > WAIT_MAX * turn) return false;
    }
    return battle->moves < turn;
}

/* Only a defeat in practice leaves a battle that goes on without an actor. */
static bool is_playable(const rp_battle *battle)
{
    if (rp_turn_patience(battle) != battle->match.deadline.ticks) return false;
    if (battle->world.actor == RP_NO_ACTOR) return battle->moves > 0;
    return battle->fighters[battle->world.actor].now.hp > 0 && !rp_battle_is_decided(battle) &&
           keeps_pace(battle);
}

/* So must every state be that undo can bring back. Rewinding a copy leaves the stacks alone. */
static bool is_playable_throughout(const rp_battle *battle)
{
    rp_battle earlier = *battle;
    while (is_playable(&earlier)) {
        if (earlier.moves == 0) return true;
        rp_battle_rewind(&earlier);
        if (earlier.world.actor == RP_NO_ACTOR) break;
    }
    return false;
}

static bool is_coherent(const rp_battle *battle)
{
    const rp_battle_side *sides = battle->sides;
    if (battle->rules->enemies.count > 0 && (!sides[1].party || sides[1].account != 0))
        return false;
    if (battle->match.stage == RP_STAGE_OVER) return battle->world.actor == RP_NO_ACTOR;
    if (RP_MAX(sides[0].absences, sides[1].absences) == battle->rules->absences_max) return false;
    return battle->match.stage == RP_STAGE_WAITING ? battle->world.turn == 0 && battle->moves == 0
                                                   : is_playable_throughout(battle);
}

void rp_battle_archive(rp_match *match, rp_archive *archive)
{
    rp_battle *battle = (rp_battle *)match;
    for (int side = 0; side < RP_BATTLE_SIDES; side++)
        archive_side(archive, battle, &battle->sides[side]);
    rp_archive_int(archive, &battle->moves, 0,
                   battle->rules->is_practice ? battle->rules->turns_max : 0);
    if (archive->with_history) rp_archive_int(archive, &battle->undos, 0, RP_BATTLE_UNDOS_MAX);
    battle->ending =
        (rp_battle_ending)rp_archive_choice(archive, (int32_t)battle->ending, RP_BATTLE_ENDINGS);
    rp_archive_int(archive, &battle->winner, RP_NO_SIDE, RP_BATTLE_SIDES);

    bool is_loading = rp_archive_is_loading(archive);
    if (is_loading && !archive->failed && match->stage != RP_STAGE_WAITING)
        rp_fighters_line_up(battle);
    archive_fighters(archive, battle);
    rp_archive_with_past(archive, &(rp_state_format){sizeof battle->world, archive_world, battle},
                         &battle->world, &battle->world_past, battle->moves);

    if (!is_loading || archive->failed) return;
    rp_archive_require(archive, is_coherent(battle));
    if (!archive->failed && battle->world.actor != RP_NO_ACTOR) rp_order_forecast(battle);
}
