/* Firing triggers. */
#include "server/game/common/purse.h"

bool rp_triggers_do(const rp_triggers *triggers, rp_verb verb)
{
    RP_EACH (const rp_trigger, trigger, triggers)
        RP_EACH (const rp_effect, effect, &trigger->effects)
            if (effect->verb == verb) return true;
    return false;
}

bool rp_trigger_may_change(const rp_trigger *trigger, int32_t variable)
{
    RP_EACH (const rp_effect, effect, &trigger->effects) {
        if (effect->verb != RP_DO_SET && effect->verb != RP_DO_ADD) continue;
        RP_EACH (const rp_amount, amount, &effect->amounts)
            if (amount->of->index == variable) return true;
    }
    return false;
}

/* Noting */

static void keep(rp_script *script, rp_note note)
{
    if (!note.drops && !(script->occasions >> note.occasion & 1)) return;
    *RP_LIST_ADD(&script->notes) = note;
    script->notes_chained++;
}

static void keep_if_playing(rp_match *match, rp_note note)
{
    if (match->script && match->stage == RP_STAGE_PLAYING) keep(match->script, note);
}

void rp_script_note(rp_match *match, rp_occasion occasion, rp_actor subject, int32_t thing)
{
    keep_if_playing(match, (rp_note){occasion, subject, RP_NOBODY, thing});
}

void rp_script_note_wound(rp_match *match, rp_actor subject, int32_t before, int32_t health,
                          int32_t health_max)
{
    if (health > 0 && health < before)
        keep_if_playing(
            match, (rp_note){RP_WHEN_HEALTH, subject, RP_NOBODY, 0, before, health, health_max});
}

/* A wound earlier in the step is no longer one that it lives through. */
static void strike_out_wounds(rp_notes *notes, rp_actor dead)
{
    RP_EACH (rp_note, note, notes)
        if (note->occasion == RP_WHEN_HEALTH && note->subject.id == dead.id)
            note->health = note->health_before;
}

void rp_script_note_death(rp_match *match, rp_actor subject, rp_actor killer,
                          const rp_drop_table *drops)
{
    if (!match->script) return;
    strike_out_wounds(&match->script->notes, subject);
    strike_out_wounds(&match->script->notes_in_hand, subject);
    keep_if_playing(match, (rp_note){RP_WHEN_DEATH, subject, killer, .drops = drops});
}

void rp_script_note_clearing(rp_match *match, int32_t wave)
{
    bool is_new = wave > match->script->cells.items[RP_CELL_WAVE_CLEARED];
    rp_script_set(match->script, RP_CELL_WAVE_CLEARED, wave);
    rp_script_note(match, RP_WHEN_CLEARED, RP_NOBODY, is_new ? wave : 0);
}

void rp_script_note_pickup(rp_match *match, rp_actor taker, const rp_entry *kind,
                           const rp_drop_table *drops)
{
    keep_if_playing(match, (rp_note){RP_WHEN_PICKUP, taker, taker, kind->index, .drops = drops});
}

/* Conditions */

static bool do_variables_agree(const rp_script *script, const rp_trigger *trigger)
{
    RP_EACH (const rp_comparison, comparison, &trigger->comparisons) {
        int32_t value =
            script->cells.items[RP_CELL_FIRST_VARIABLE + comparison->variable->entry.index];
        if (value < comparison->least || value > comparison->most) return false;
    }
    return true;
}

static bool is_ready(const rp_script *script, size_t index)
{
    return !script->cells.items[rp_script_trigger_cells(script, index) + RP_CELL_HAS_FIRED] &&
           do_variables_agree(script, script->triggers.items[index]);
}

static bool has_fallen_below(const rp_note *note, int32_t percent)
{
    int64_t mark = (int64_t)note->health_max * percent;
    return note->health_before * INT64_C(100) >= mark && note->health * INT64_C(100) < mark;
}

static bool is_about(const rp_trigger *trigger, size_t index, const rp_note *note)
{
    bool is_player = note->subject.seat != RP_NO_SEAT;
    if (trigger->occasion != note->occasion ||
        (trigger->kind && trigger->kind != note->subject.kind) ||
        trigger->who == (is_player ? RP_WHO_OTHERS : RP_WHO_PLAYERS))
        return false;
    if (note->occasion == RP_WHEN_HEALTH) return has_fallen_below(note, trigger->thing);
    if (note->occasion == RP_WHEN_TIMER) return (size_t)note->thing == index;
    return trigger->thing == RP_ANYTHING || trigger->thing == note->thing;
}

/* A timer runs while its comparisons hold, so that a variable can start it. */
void rp_script_pass_time(rp_script *script)
{
    if (!(script->occasions >> RP_WHEN_TIMER & 1)) return;
    for (size_t i = 0; i < script->triggers.count; i++) {
        if (script->triggers.items[i]->occasion != RP_WHEN_TIMER) continue;
        size_t cell = rp_script_trigger_cells(script, i) + RP_CELL_ELAPSED;
        int32_t elapsed = is_ready(script, i) ? script->cells.items[cell] + 1 : 0;
        bool is_up = elapsed >= script->triggers.items[i]->thing;
        rp_script_set(script, cell, is_up ? 0 : elapsed);
        if (is_up) rp_script_note(script->match, RP_WHEN_TIMER, RP_NOBODY, (int32_t)i);
    }
}

/* Effects */

bool rp_reach_covers(const rp_reach *reach, rp_actor actor)
{
    if (reach->extent != RP_REACH_ONE)
        return (actor.seat != RP_NO_SEAT) == (reach->extent == RP_REACH_PLAYERS);
    return reach->one.id && actor.id ? reach->one.id == actor.id
                                     : actor.seat != RP_NO_SEAT && reach->one.seat == actor.seat;
}

/* `seat` is that of the player whom the trigger has fired for, or RP_NO_SEAT. */
static rp_reach reach_of(const rp_effect *effect, const rp_note *note, int32_t seat)
{
    switch (effect->to) {
    case RP_TO_SUBJECT: return (rp_reach){RP_REACH_ONE, note->subject};
    case RP_TO_KILLER: return (rp_reach){RP_REACH_ONE, note->killer};
    case RP_TO_PLAYERS: return (rp_reach){RP_REACH_PLAYERS, RP_NOBODY};
    case RP_TO_ENEMIES: return (rp_reach){RP_REACH_ENEMIES, RP_NOBODY};
    case RP_TO_WHOEVER: break;
    }
    if ((effect->verb == RP_DO_DAMAGE || effect->verb == RP_DO_HEAL) && note->subject.id)
        return (rp_reach){RP_REACH_ONE, note->subject};
    return (rp_reach){seat == RP_NO_SEAT ? RP_REACH_PLAYERS : RP_REACH_ONE, {0, seat}};
}

static bool is_in_play(const rp_purse *purse)
{
    return purse->seat != RP_NO_SEAT && !purse->is_outdone;
}

static bool is_flooded(const rp_script *script)
{
    return script->match->events->count - script->first_event + script->rolls_made >
           RP_CHAIN_EVENTS_MAX;
}

static void hand_out(rp_script *script, const rp_reach *reach, const rp_amounts *goods,
                     const rp_drop_table *table)
{
    RP_EACH (rp_purse *const, purse, &script->purses) {
        if (!is_in_play(*purse) || !rp_reach_covers(reach, (rp_actor){0, (*purse)->seat})) continue;
        if (is_flooded(script)) return;
        script->rolls_made += table ? (size_t)table->rolls : 0;
        if (table)
            rp_purse_roll(script, *purse, table);
        else
            rp_purse_give(script, *purse, goods);
    }
}

static void change_variables(rp_script *script, const rp_effect *effect)
{
    RP_EACH (const rp_amount, amount, &effect->amounts) {
        size_t cell = RP_CELL_FIRST_VARIABLE + (size_t)amount->of->index;
        int32_t before = script->cells.items[cell];
        int32_t value = amount->count + (effect->verb == RP_DO_ADD ? before : 0);
        value = RP_CLAMP(value, -RP_VARIABLE_MAX, RP_VARIABLE_MAX);
        rp_script_set(script, cell, value);
        if (value != before)
            keep(script, (rp_note){RP_WHEN_CHANGE, RP_NOBODY, RP_NOBODY, amount->of->index});
    }
}

static void carry_out(rp_script *script, const rp_effect *effect, const rp_note *note, int32_t seat)
{
    rp_match *match = script->match;
    rp_reach reach = reach_of(effect, note, seat);
    switch (effect->verb) {
    case RP_DO_SET:
    case RP_DO_ADD: change_variables(script, effect); break;
    case RP_DO_GIVE:
    case RP_DO_ROLL:
        hand_out(script, &reach, &effect->amounts, (const rp_drop_table *)effect->entry);
        break;
    case RP_DO_EMIT: RP_SCRIPT_EMIT(match, RP_SCRIPT_SIGNAL, effect->entry->index, seat); break;
    default:
        if (match->stage == RP_STAGE_PLAYING) match->rules->mode->enact(match, effect, &reach);
    }
}

/* Firing */

static bool is_overrun(const rp_script *script)
{
    return script->notes_chained > RP_CHAINED_NOTES_MAX ||
           script->effects_done > RP_CHAIN_EFFECTS_MAX || is_flooded(script);
}

/* Where players are rivals, an NPC's death is its killer's affair and not everybody's. */
static int32_t seat_behind(const rp_script *script, const rp_note *note)
{
    bool is_shared = script->match->rules->teams == 1;
    return note->subject.seat != RP_NO_SEAT || is_shared ? note->subject.seat : note->killer.seat;
}

/* Nobody pays for what could only have been done in play. */
static bool is_too_late(const rp_script *script, const rp_trigger *trigger)
{
    RP_EACH (const rp_effect, effect, &trigger->effects)
        if (effect->verb < RP_DO_SET && script->match->stage != RP_STAGE_PLAYING) return true;
    return false;
}

static void fire(rp_script *script, size_t index, const rp_note *note, int32_t seat)
{
    const rp_trigger *trigger = script->triggers.items[index];
    if (trigger->is_once)
        rp_script_set(script, rp_script_trigger_cells(script, index) + RP_CELL_HAS_FIRED, true);
    RP_EACH (const rp_effect, effect, &trigger->effects) carry_out(script, effect, note, seat);
    script->effects_done += trigger->effects.count;
}

/* A condition on a character is of the player behind the note, or else of each in turn. */
static void fire_for_players(rp_script *script, size_t index, const rp_note *note)
{
    const rp_trigger *trigger = script->triggers.items[index];
    int32_t behind = seat_behind(script, note);
    RP_EACH (rp_purse *const, purse, &script->purses) {
        int32_t seat = (*purse)->seat;
        if (is_overrun(script) || (trigger->costs.count > 0 && is_too_late(script, trigger)))
            return;
        if (is_in_play(*purse) && (behind == RP_NO_SEAT || behind == seat) &&
            is_ready(script, index) && rp_purse_satisfy(script, *purse, trigger))
            fire(script, index, note, seat);
    }
}

/* Where all play together each rolls for themselves, so that nobody has to race for the loot. */
static void drop_loot(rp_script *script, const rp_note *note)
{
    rp_reach reach = {script->match->rules->teams == 1 ? RP_REACH_PLAYERS : RP_REACH_ONE,
                      note->killer};
    hand_out(script, &reach, NULL, note->drops);
}

static void answer(rp_script *script, const rp_note *note)
{
    if (note->drops) drop_loot(script, note);
    for (size_t i = 0; i < script->triggers.count && !is_overrun(script); i++) {
        const rp_trigger *trigger = script->triggers.items[i];
        if (!is_about(trigger, i, note)) continue;
        if (rp_trigger_asks_character(trigger))
            fire_for_players(script, i, note);
        else if (is_ready(script, i))
            fire(script, i, note, seat_behind(script, note));
    }
}

static void answer_notes(rp_script *script)
{
    rp_notes in_hand = script->notes;
    script->notes = script->notes_in_hand;
    script->notes.count = 0;
    script->notes_in_hand = in_hand;
    RP_EACH (const rp_note, note, &in_hand) answer(script, note);
    const rp_mode *mode = script->match->rules->mode;
    if (mode->react && script->match->stage == RP_STAGE_PLAYING) mode->react(script->match);
}

void rp_script_run(rp_script *script)
{
    script->notes_chained = script->effects_done = script->rolls_made = 0;
    script->first_event = script->match->events->count;
    for (int length = 0;
         script->notes.count > 0 && length < RP_CHAIN_LENGTH_MAX && !is_overrun(script); length++)
        answer_notes(script);
    if (script->notes.count == 0 && !is_overrun(script)) return;
    script->notes.count = 0;
    RP_SCRIPT_EMIT(script->match, RP_SCRIPT_OVERRUN, 0);
}

void rp_script_conclude(rp_script *script)
{
    if (script->cells.items[RP_CELL_IS_CONCLUDED]) return;
    rp_script_set(script, RP_CELL_IS_CONCLUDED, true);
    rp_result result;
    script->match->rules->mode->result(script->match, &result);
    bool has_winner = false;
    RP_EACH (const rp_standing, standing, &result.standings) {
        rp_purse *purse = rp_purse_of_account(script, standing->account);
        if (purse) purse->is_outdone = standing->outcome != RP_OUTCOME_WIN;
        has_winner |= standing->outcome == RP_OUTCOME_WIN;
    }
    rp_result_free(&result);
    if (has_winner) keep(script, (rp_note){RP_WHEN_WIN, RP_NOBODY, RP_NOBODY});
    rp_script_run(script);
}
