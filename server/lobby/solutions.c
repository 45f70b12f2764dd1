/* A level's par and, where the rule set gives hints, the choices that reach it. */
#include "server/lobby/session.h"
#include "server/room/picks.h"

static void write_choices(rp_buffer *out, const rp_rules *rules, const rp_solution *solution)
{
    rp_write_array(out, solution->choices.count);
    RP_EACH (const rp_seat_choice, next, &solution->choices) {
        const rp_kind *kind = &rules->mode->schema->choices.items[next->choice.kind];
        rp_map map = rp_map_begin(out);
        rp_map_int(&map, "seat", next->seat);
        rp_map_text(&map, "choice", kind->name);
        rp_picks_write(rp_map_key(&map, "with"), kind, rules->catalog, &next->choice.picks);
        rp_map_int(&map, "trail", next->trail);
        rp_map_end(&map);
    }
}

static void reply_with(const rp_errand *errand, const rp_riddle *riddle,
                       const rp_solution *solution)
{
    const rp_rules *rules = riddle->rules;
    rp_map reply = rp_reply_begin(errand->session, errand->request_id);
    rp_picks_write(rp_map_key(&reply, "setup"), &rules->mode->schema->setup, rules->catalog,
                   &riddle->setup);
    rp_map_text(&reply, "status", rp_search_status_name(solution->status));
    if (solution->status == RP_SEARCH_SOLVED) {
        rp_map_int(&reply, "par", (int64_t)solution->choices.count);
        if (rules->gives_hints) write_choices(rp_map_key(&reply, "choices"), rules, solution);
    }
    rp_reply_send(errand->session, &reply);
}

/* There is no solution only when the server is stopping, and it tells everyone that itself. */
static void on_solved(void *errand, const rp_riddle *riddle, const rp_solution *solution)
{
    if (solution) reply_with(errand, riddle, solution);
    rp_errand_end(errand);
}

/* Takes the first set-up that agrees with the picks, which have passed the mode's check. */
static void settle(rp_riddle *riddle)
{
    rp_setups setups = {0};
    riddle->rules->mode->list_setups(riddle->rules, &setups);
    RP_EACH (const rp_picks, setup, &setups)
        if (rp_picks_satisfy(setup, &riddle->setup)) riddle->setup = *setup;
    free(setups.items);
}

static bool read_riddle(const rp_session *session, const rp_request *request, rp_riddle *riddle,
                        rp_refusal *refusal)
{
    const rp_object *named = rp_request_get(request, "rules");
    const rp_object *picks = rp_request_get(request, "setup");
    if (!named && (picks || !session->seat))
        return RP_REFUSE(refusal, RP_BAD_FIELD,
                         "'solution' needs 'rules', unless it is for the match that you are in");
    if (!named) {
        const rp_room *room = session->seat->room;
        *riddle = (rp_riddle){room->pack, room->rules, room->match->setup};
        return true;
    }
    riddle->pack = session->lobby->reloader->pack;
    riddle->rules = rp_rules_read(named, riddle->pack, refusal);
    if (!riddle->rules || !rp_setup_read(picks, riddle->rules, &riddle->setup, refusal))
        return false;
    if (riddle->rules->mode->solve) settle(riddle);
    return true;
}

bool rp_handle_solution(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    rp_riddle riddle;
    if (!read_riddle(session, request, &riddle, refusal)) return false;
    if (!riddle.rules->mode->solve)
        return RP_REFUSE(refusal, RP_NOT_FOUND, "the mode '%s' has no solutions",
                         riddle.rules->mode->name);
    rp_errand *errand = rp_errand_begin(session, request);
    if (rp_hints_request(&session->lobby->hints, &riddle, on_solved, errand)) return true;
    rp_errand_end(errand);
    return RP_REFUSE(refusal, RP_UNAVAILABLE,
                     "too many solutions are being searched for; try again soon");
}
