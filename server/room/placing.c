#include "server/room/placing.h"

#include "server/game/common/campaign.h"
#include "server/room/baggage.h"
#include "server/room/picks.h"
#include "server/room/restoring.h"

static const rp_object *asked(const rp_order *order, const char *key)
{
    const rp_object *value = rp_object_get(rp_object_get(order->body, "request"), key);
    return rp_object_is_absent(value) ? NULL : value;
}

static rp_character *character_of(const rp_object *player, const rp_rules *rules)
{
    return rp_baggage_read(rp_object_get(player, "character"), rules);
}

/* `player` has the account's "character". */
static void add_place(rp_map *map, const rp_room *room, const rp_reservation *reservation,
                      const rp_object *player, const rp_picks *loadout)
{
    rp_character *character = character_of(player, room->rules);
    rp_map_int(map, "reservation", reservation->id);
    rp_picks_pack(rp_map_key(map, "loadout"), loadout);
    if (character) rp_baggage_pack(map, character);
    free(character);
}

static void answer_with_place(rp_order *order, rp_room *room, rp_role role, const rp_picks *loadout)
{
    rp_map answer = rp_answer_begin_for_ticket(order, room->id);
    add_place(&answer, room, rp_room_reserve(room, rp_order_int(order, "account"), role),
              order->body, loadout);
    rp_answer_send(order, &answer);
}

/* Picks a level for the character, if the set-up leaves that open. */
static bool is_unlocked(const rp_order *order, const rp_rules *rules, rp_picks *setup,
                        rp_refusal *refusal)
{
    rp_character *character = character_of(order->body, rules);
    rp_campaign_resume(rules, character, setup);
    const rp_entry *lock = rp_campaign_lock(rules, setup, character);
    free(character);
    return !lock || rp_refuse_as_locked(refusal, lock);
}

/* One who has a seat there may always return to it. */
static bool may_enter(const rp_order *order, const rp_room *room, rp_role role, rp_refusal *refusal)
{
    int64_t account = rp_order_int(order, "account");
    rp_picks setup = room->match->setup;
    return rp_room_admits(room, account, role, refusal) &&
           (role != RP_ROLE_PLAYER || rp_room_seat_of(room, account) ||
            is_unlocked(order, room->rules, &setup, refusal));
}

static rp_room *open_room(const rp_order *order, const rp_rules *rules, const rp_picks *setup,
                          rp_refusal *refusal)
{
    rp_rooms *rooms = order->desk->rooms;
    if (!order->desk->is_draining)
        return rp_rooms_create(rooms, rp_order_int(order, "id"), rules, setup, refusal);
    RP_REFUSAL_SET(refusal, RP_UNAVAILABLE, "the server is about to stop, and opens no more rooms");
    return NULL;
}

/* The request is read by each room's own pack, which may be older than the present one. */
static rp_room *find_held_seat(const rp_order *order)
{
    int64_t account = rp_order_int(order, "account");
    RP_EACH (rp_room *const, each, &order->desk->rooms->all) {
        rp_room *room = *each;
        rp_picks setup;
        if (rp_room_holds_seat_for(room, account) &&
            rp_object_is_text(asked(order, "rules"), room->rules->entry.id) &&
            rp_setup_read(asked(order, "setup"), room->rules, &setup, &(rp_refusal){0}) &&
            rp_picks_satisfy(&room->match->setup, &setup))
            return room;
    }
    return NULL;
}

/* Those that return true have answered the order, or will. */

static bool enter_by_rules(rp_order *order, rp_refusal *refusal)
{
    const rp_desk *desk = order->desk;
    bool creates = rp_object_is_text(asked(order, "type"), "create");
    rp_room *held = creates ? NULL : find_held_seat(order);
    if (held) {
        answer_with_place(order, held, RP_ROLE_PLAYER, &rp_no_picks);
        return true;
    }

    const rp_rules *rules = rp_rules_read(asked(order, "rules"), *desk->rooms->pack, refusal);
    rp_picks setup;
    rp_picks loadout;
    if (!rules || !rp_setup_read(asked(order, "setup"), rules, &setup, refusal) ||
        !rp_loadout_read(asked(order, "loadout"), rules, &loadout, refusal) ||
        !is_unlocked(order, rules, &setup, refusal))
        return false;

    rp_room *room =
        creates || desk->is_draining
            ? NULL
            : rp_rooms_find_open(desk->rooms, rules, &setup, rp_order_int(order, "account"));
    if (!room && rp_object_is_true(rp_object_get(order->body, "only_join"))) {
        rp_answer_empty(order);
        return true;
    }
    if (!room && !(room = open_room(order, rules, &setup, refusal))) return false;
    if (creates && rp_object_is_true(asked(order, "private"))) room->facts.code = rp_code_draw();
    if (creates) room->facts.is_gathering = rp_object_is_true(asked(order, "ready_up"));
    answer_with_place(order, room, RP_ROLE_PLAYER, &loadout);
    return true;
}

static bool enter_room(rp_order *order, rp_room *room, rp_refusal *refusal)
{
    rp_role role = rp_object_is_true(asked(order, "spectate")) ? RP_ROLE_SPECTATOR : RP_ROLE_PLAYER;
    rp_picks loadout;
    if (!may_enter(order, room, role, refusal) ||
        !rp_loadout_read(asked(order, "loadout"), room->rules, &loadout, refusal))
        return false;
    answer_with_place(order, room, role, &loadout);
    return true;
}

static void on_woken(void *context, const rp_woken *woken)
{
    rp_order *order = context;
    if (woken->seat)
        answer_with_place(order, woken->seat->room, RP_ROLE_PLAYER, &rp_no_picks);
    else if (woken->is_unavailable)
        RP_ORDER_REFUSE(order, RP_UNAVAILABLE,
                        "the server cannot fetch that match just now; try again soon");
    else
        RP_ORDER_REFUSE(order, RP_NOT_FOUND, "there is no such room");
}

/* Ids can be guessed, so to a stranger a private room is as if it were not there. */
static bool enter_by_id(rp_order *order, rp_refusal *refusal)
{
    int64_t id = rp_object_int_or(asked(order, "room"), 0);
    int64_t account = rp_order_int(order, "account");
    rp_room *room = rp_rooms_find(order->desk->rooms, id);
    if (room && (!room->facts.code.text[0] || rp_room_seat_of(room, account)))
        return enter_room(order, room, refusal);
    if (rp_object_is_true(asked(order, "spectate")))
        return RP_REFUSE(refusal, RP_NOT_FOUND, "there is no such room");
    rp_rooms_wake(order->desk->rooms, id, account, on_woken, order);
    return true;
}

static bool enter_by_code(rp_order *order, rp_refusal *refusal)
{
    rp_room *room =
        rp_rooms_find_by_code(order->desk->rooms, rp_object_bytes(asked(order, "code")));
    return room ? enter_room(order, room, refusal)
                : RP_REFUSE(refusal, RP_NOT_FOUND, "no room has that code");
}

/* A rematch, or with "after" what follows a win. */
typedef struct {
    rp_past_match *past;
    const rp_past_player *player;
    bool goes_on;
    const rp_rules *rules;
    rp_picks setup;
} reunion;

static bool plan_reunion(const rp_order *order, reunion *r, rp_refusal *refusal)
{
    rp_desk *desk = order->desk;
    r->goes_on = asked(order, "after") != NULL;
    r->past = rp_rematches_find(&desk->rematches,
                                rp_object_int_or(asked(order, r->goes_on ? "after" : "rematch"), 0),
                                (int64_t)uv_now(desk->rooms->loop));
    r->player = rp_past_player_of(r->past, rp_order_int(order, "account"));
    if (!r->player)
        return RP_REFUSE(refusal, RP_NOT_FOUND,
                         "you were not in that match when it ended, or that is too long ago");
    r->rules = rp_pack_rules(*desk->rooms->pack, rp_bytes_of_text(r->past->rules));
    if (!r->rules)
        return RP_REFUSE(refusal, RP_NOT_FOUND, "the pack no longer has the rule set '%s'",
                         r->past->rules);
    r->setup = rp_past_setup(r->past, r->rules);
    if (!r->goes_on) return true;
    if (!r->player->has_won)
        return RP_REFUSE(refusal, RP_FORBIDDEN, "only those who won that match go on from it");
    r->rules = rp_campaign_next(r->rules, &r->setup);
    return r->rules || RP_REFUSE(refusal, RP_NOT_FOUND, "nothing comes after that match");
}

static rp_room *open_reunion(const rp_order *order, reunion *r, rp_refusal *refusal)
{
    if (!is_unlocked(order, r->rules, &r->setup, refusal)) return NULL;
    rp_room *room = open_room(order, r->rules, &r->setup, refusal);
    if (room && r->goes_on) rp_sequel_prepare(r->past, room);
    if (room && !r->goes_on) rp_rematch_prepare(r->past, room);
    return room;
}

static void invite_others(rp_map *answer, const reunion *r)
{
    rp_array invited = rp_array_begin(rp_map_key(answer, "invited"));
    for (const rp_past_player *each = r->past->players;
         each < r->past->players + r->past->player_count; each++)
        if (each != r->player && (each->has_won || !r->goes_on))
            rp_write_int(rp_array_item(&invited), each->account);
    rp_array_end(&invited);
}

static bool enter_reunion(rp_order *order, rp_refusal *refusal)
{
    const rp_rooms *rooms = order->desk->rooms;
    int64_t account = rp_order_int(order, "account");
    reunion r;
    if (!plan_reunion(order, &r, refusal)) return false;
    rp_room *room = r.goes_on ? rp_sequel_find(r.past, rooms, r.rules, &r.setup, account)
                              : rp_rooms_find(rooms, r.past->next_room);
    bool is_first = !room;
    if (is_first && !(room = open_reunion(order, &r, refusal))) return false;

    rp_picks loadout = r.goes_on ? rp_no_picks : rp_past_loadout(r.past, room->pack, r.player);
    if (!may_enter(order, room, RP_ROLE_PLAYER, refusal) ||
        (asked(order, "loadout") &&
         !rp_loadout_read(asked(order, "loadout"), room->rules, &loadout, refusal)))
        return false;

    rp_reservation *reservation = rp_room_reserve(room, account, RP_ROLE_PLAYER);
    reservation->arrives_ready = true;
    rp_map answer = rp_answer_begin_for_ticket(order, room->id);
    add_place(&answer, room, reservation, order->body, &loadout);
    if (is_first) invite_others(&answer, &r);
    rp_answer_send(order, &answer);
    return true;
}

void rp_clerk_place(void *context, rp_order *order)
{
    (void)context;
    bool (*enter)(rp_order *, rp_refusal *) = enter_by_rules;
    if (rp_object_is_text(asked(order, "type"), "join")) {
        if (asked(order, "room")) enter = enter_by_id;
        if (asked(order, "code")) enter = enter_by_code;
        if (asked(order, "rematch") || asked(order, "after")) enter = enter_reunion;
    }
    rp_refusal refusal;
    if (!enter(order, &refusal)) rp_order_refuse(order, &refusal);
}

/* Ranked matches */

static bool has_distinct_seats(const rp_object *players, const rp_rules *rules)
{
    bool is_taken[RP_SEATS_MAX] = {0};
    for (size_t i = 0; i < rp_object_count(players); i++) {
        int64_t seat;
        if (!rp_object_to_int(rp_object_get(rp_object_at(players, i), "seat"), 0,
                              rules->ranked_players - 1, &seat) ||
            is_taken[seat])
            return false;
        is_taken[seat] = true;
    }
    return rules->ranked_players > 0 && rp_object_count(players) == (size_t)rules->ranked_players;
}

/* A loadout that a reload has made wrong is not worth the match. */
static void place_player(rp_room *room, const rp_object *player, rp_buffer *out)
{
    const rp_object *picked = rp_object_get(player, "loadout");
    rp_picks loadout;
    if (!rp_object_is(picked, MSGPACK_OBJECT_MAP) ||
        !rp_loadout_read(picked, room->rules, &loadout, &(rp_refusal){0}))
        loadout = rp_no_picks;
    rp_reservation *reservation = rp_room_reserve(
        room, rp_object_int_or(rp_object_get(player, "account"), 0), RP_ROLE_PLAYER);
    reservation->number = (int)rp_object_int_or(rp_object_get(player, "seat"), 0);
    reservation->arrives_ready = true;
    room->expects_until_ms = reservation->expires_at_ms;
    rp_map place = rp_map_begin(out);
    add_place(&place, room, reservation, player, &loadout);
    rp_map_end(&place);
}

static bool open_ranked(rp_order *order, rp_refusal *refusal)
{
    const rp_object *players = rp_object_get(order->body, "players");
    const rp_rules *rules =
        rp_rules_read(rp_object_get(order->body, "rules"), *order->desk->rooms->pack, refusal);
    if (!rules) return false;
    if (!has_distinct_seats(players, rules))
        return RP_REFUSE(refusal, RP_BAD_FIELD,
                         "those players do not make a ranked match of these rules");
    rp_room *room = open_room(order, rules, &rp_no_picks, refusal);
    if (!room) return false;
    room->facts.is_ranked = room->facts.is_gathering = true;
    room->facts.expected_players = rules->ranked_players;

    rp_map answer = rp_answer_begin_for_ticket(order, room->id);
    rp_write_array(rp_map_key(&answer, "places"), rp_object_count(players));
    for (size_t i = 0; i < rp_object_count(players); i++)
        place_player(room, rp_object_at(players, i), &order->answer);
    rp_answer_send(order, &answer);
    return true;
}

void rp_clerk_ranked(void *context, rp_order *order)
{
    (void)context;
    rp_refusal refusal;
    if (!open_ranked(order, &refusal)) rp_order_refuse(order, &refusal);
}
