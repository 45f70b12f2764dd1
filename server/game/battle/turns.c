#include "server/game/battle/turns.h"

#include "server/game/battle/action.h"
#include "server/game/battle/ai.h"
#include "server/game/battle/order.h"
#include "server/game/battle/statuses.h"
#include "server/game/battle/triggers.h"

/* Turns that need no player are all played in one go, while every other room waits. This is in
 * events and the like, of which a plain turn has about ten. */
enum { UNATTENDED_WORK_MAX = 250000 };

void rp_battle_end(rp_battle *battle, rp_battle_ending ending, int32_t winner)
{
    battle->match.stage = RP_STAGE_OVER;
    battle->world.actor = RP_NO_ACTOR;
    battle->ending = ending;
    battle->winner = winner;
    RP_EMIT(&battle->match, RP_BATTLE_EVENT_END, (int32_t)ending, winner);
}

static int32_t last_side_standing(const rp_battle *battle)
{
    if (rp_fighters_standing(battle, 1)) return 1;
    return rp_fighters_standing(battle, 2) ? 2 : RP_NO_SIDE;
}

void rp_battle_concede(rp_battle *battle, int32_t side)
{
    if (rp_battle_is_decided(battle))
        rp_battle_end(battle, RP_BATTLE_KNOCKOUT, last_side_standing(battle));
    else
        rp_battle_end(battle, RP_BATTLE_FORFEIT, rp_other_side(side));
}

int32_t rp_turn_patience(const rp_battle *battle)
{
    if (battle->world.actor == RP_NO_ACTOR) return RP_NO_DEADLINE;
    const rp_fighter *actor = &battle->fighters[battle->world.actor];
    if (!rp_side_is_human(battle, actor->side) ||
        rp_inhibition_of(battle, actor, NULL) != RP_NO_ENTRY)
        return 0;
    bool keeps_another_waiting = rp_side_is_human(battle, rp_other_side(actor->side));
    return keeps_another_waiting ? battle->rules->turn_ticks : RP_NO_DEADLINE;
}

static void begin_turn(rp_battle *battle)
{
    rp_order_forecast(battle);
    rp_fighter *actor = &battle->fighters[battle->order[0]];
    battle->world.actor = actor->index;
    battle->world.turn++;
    rp_fighter_change(battle, actor)->is_guarding = false;
    RP_EMIT(&battle->match, RP_BATTLE_EVENT_TURN, rp_fighter_id(actor), battle->world.turn);
    rp_match_wait(&battle->match, rp_turn_patience(battle));
}

/* In practice, a defeat waits to be undone or accepted. */
static void judge_knock_out(rp_battle *battle)
{
    int32_t winner = last_side_standing(battle);
    if (rp_battle_undoable(battle) == 0 || winner == 1)
        rp_battle_end(battle, RP_BATTLE_KNOCKOUT, winner);
    else
        rp_match_wait(&battle->match, RP_NO_DEADLINE);
}

static void go_on(rp_battle *battle)
{
    if (battle->match.script) {
        rp_battle_react(&battle->match);
        rp_script_run(battle->match.script);
        if (battle->match.stage == RP_STAGE_OVER) return;
    }
    if (rp_battle_is_decided(battle))
        judge_knock_out(battle);
    else if (battle->world.turn == battle->rules->turns_max ||
             battle->unattended_work > UNATTENDED_WORK_MAX)
        rp_battle_end(battle, RP_BATTLE_TURN_LIMIT, RP_NO_SIDE);
    else
        begin_turn(battle);
}

static void end_turn(rp_battle *battle, rp_fighter *actor, int32_t rank, bool has_fled)
{
    rp_fighter_change(battle, actor)->turns_taken++;
    rp_order_advance(battle, actor, rank);
    if (actor->now.statuses && !has_fled) {
        rp_statuses_act(battle, actor);
        rp_statuses_count_down(battle, actor);
    }
    /* Until the next turn there is no actor, so a status that a trigger causes is not fresh. */
    battle->world.actor = RP_NO_ACTOR;
    battle->fresh_statuses = 0;
    RP_EMIT(&battle->match, RP_BATTLE_EVENT_TURN_END, rp_fighter_id(actor));

    if (has_fled) {
        rp_battle_end(battle, RP_BATTLE_FLED, rp_other_side(actor->side));
        return;
    }
    if (battle->match.script) rp_script_pass_time(battle->match.script);
    go_on(battle);
}

void rp_turn_play(rp_battle *battle, const rp_action *action)
{
    rp_fighter *actor = &battle->fighters[battle->world.actor];
    int32_t rank = rp_action_rank(battle, actor, action);
    end_turn(battle, actor, rank, rp_action_perform(battle, actor, action));
}

static void start(rp_battle *battle)
{
    battle->match.stage = RP_STAGE_PLAYING;
    RP_EMIT(&battle->match, RP_BATTLE_EVENT_START, battle->match.seat_count);
    rp_fighters_line_up(battle);
    for (rp_fighter *fighter = battle->fighters; fighter < battle->fighters + battle->fighter_count;
         fighter++)
        if (!fighter->now.is_absent) rp_statuses_give_innate(battle, fighter);
    rp_order_begin(battle);
    rp_script_note(&battle->match, RP_WHEN_START, RP_NOBODY, 0);
    go_on(battle);
}

static void stand_in(rp_battle *battle, const rp_fighter *actor)
{
    int32_t absences = ++battle->sides[actor->side - 1].absences;
    RP_EMIT(&battle->match, RP_BATTLE_EVENT_TIMEOUT, actor->side, absences);
    if (absences == battle->rules->absences_max) {
        rp_battle_concede(battle, actor->side);
        return;
    }
    rp_action action = battle->rules->attacks_when_absent ? rp_ai_attack(battle, actor)
                                                          : (rp_action){RP_ACTION_GUARD};
    rp_turn_play(battle, &action);
}

static void play_for_actor(rp_battle *battle)
{
    rp_fighter *actor = &battle->fighters[battle->world.actor];
    int32_t inhibition = rp_inhibition_of(battle, actor, NULL);
    if (inhibition != RP_NO_ENTRY) {
        RP_EMIT(&battle->match, RP_BATTLE_EVENT_INHIBITED, rp_fighter_id(actor), inhibition);
        end_turn(battle, actor, battle->rules->normal_rank, false);
    } else if (rp_side_is_human(battle, actor->side)) {
        stand_in(battle, actor);
    } else {
        rp_action action = rp_ai_choose(battle, actor);
        rp_turn_play(battle, &action);
    }
}

void rp_battle_step(rp_match *match)
{
    rp_battle *battle = (rp_battle *)match;
    if (match->deadline.ticks == RP_NO_DEADLINE || match->stage == RP_STAGE_OVER) return;
    size_t first_event = match->events->count;
    if (match->stage == RP_STAGE_WAITING)
        start(battle);
    else
        play_for_actor(battle);

    battle->unattended_work += match->events->count - first_event;
    if (match->script) battle->unattended_work += rp_script_effort(match->script);
    if (match->deadline.ticks != 0) battle->unattended_work = 0;
}

void rp_battle_rewind(rp_battle *battle)
{
    for (rp_fighter *fighter = battle->fighters; fighter < battle->fighters + battle->fighter_count;
         fighter++)
        rp_past_undo(&fighter->past, battle->moves, &fighter->now, sizeof fighter->now);
    rp_past_undo(&battle->world_past, battle->moves, &battle->world, sizeof battle->world);
    battle->moves--;
}

int32_t rp_battle_undoable(const rp_battle *battle)
{
    if (battle->match.stage != RP_STAGE_PLAYING) return 0;
    return RP_MIN(battle->moves, RP_BATTLE_UNDOS_MAX - battle->undos);
}

void rp_battle_undo(rp_battle *battle)
{
    battle->undos++;
    if (battle->match.script) rp_script_undo(battle->match.script);
    rp_battle_rewind(battle);
    rp_order_forecast(battle);
    RP_EMIT(&battle->match, RP_BATTLE_EVENT_UNDO, battle->world.turn);
}

static rp_outcome outcome_of(const rp_battle *battle, int32_t side)
{
    if (battle->ending == RP_BATTLE_STOPPED || battle->ending == RP_BATTLE_EMPTY)
        return RP_OUTCOME_NONE;
    if (battle->winner == RP_NO_SIDE) return RP_OUTCOME_DRAW;
    return battle->winner == side ? RP_OUTCOME_WIN : RP_OUTCOME_LOSS;
}

void rp_battle_result(const rp_match *match, rp_result *result)
{
    const rp_battle *battle = (const rp_battle *)match;
    *result = (rp_result){
        .ending = rp_battle_ending_names[battle->ending],
        .map = battle->rules->enemies.count > 0 ? battle->sides[1].party->entry.id : NULL,
        .ticks = battle->world.turn,
        .is_practice = battle->rules->is_practice,
    };
    for (int32_t seat = 0; seat < match->seat_count && match->stage != RP_STAGE_WAITING; seat++)
        *RP_LIST_ADD(&result->standings) = (rp_standing){
            .account = battle->sides[seat].account,
            .side = seat + 1,
            .outcome = outcome_of(battle, seat + 1),
            .left_early = battle->sides[seat].has_left,
            .tally = battle->world.tallies[seat],
        };
}
