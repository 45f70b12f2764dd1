#include "server/lobby/queue.h"

#include "server/lobby/baggage.h"
#include "server/lobby/seating.h"
#include "server/progress/ratings.h"
#include "server/room/matchmaker.h"
#include "server/room/picks.h"

#include <stdio.h>
#include <utlist.h>

enum { ROUND_MS = 250 };

typedef struct {
    rp_session *session;
    rp_buffer loadout; /* by name, so that it outlasts a reload */
    rp_buffer baggage;
} member;

typedef enum { FORMING, BEING_RATED, SEARCHING, DISBANDED } party_stage;

typedef struct rp_queued_party {
    rp_lobby *lobby;
    party_stage stage;
    rp_code code;
    char rules[RP_NAME_BYTES_MAX + 1];
    int32_t size;
    RP_LIST(member) members;
    size_t packed; /* of the members */
    double rating;
    int64_t searching_since_ms;
    struct rp_queued_party *prev, *next;
} party;

static rp_match_shape shape_of(const rp_rules *rules)
{
    return rules->teams ? (rp_match_shape){rules->teams, rules->ranked_players / rules->teams}
                        : (rp_match_shape){rules->ranked_players, 1};
}

/* Parties */

static void describe(const party *p, const char *state, rp_map *map)
{
    rp_map_text(map, "state", state);
    rp_map_text(map, "rules", p->rules);
    rp_map_int(map, "size", p->size);
    if (p->size > 1) rp_map_text(map, "party", p->code.text);
    rp_write_array(rp_map_key(map, "players"), p->members.count);
    RP_EACH (const member, each, &p->members) {
        rp_map player = rp_map_begin(map->pairs.out);
        rp_map_int(&player, "account", each->session->account.id);
        rp_map_text(&player, "name", each->session->account.name);
        rp_map_end(&player);
    }
}

static const char *state_of(const party *p)
{
    return p->stage == FORMING ? "forming" : "searching";
}

static void tell_members(const party *p, const char *state, const rp_session *besides)
{
    rp_map news = rp_message_begin(&p->lobby->reply, "queue", 0);
    describe(p, state, &news);
    rp_bytes message = rp_message_end(&news);
    RP_EACH (const member, each, &p->members)
        if (each->session != besides) rp_connection_send(each->session->connection, message);
}

static void remove_party(party *p)
{
    DL_DELETE(p->lobby->queue.parties, p);
    RP_EACH (member, each, &p->members) {
        each->session->party = NULL;
        rp_buffer_free(&each->loadout);
        rp_buffer_free(&each->baggage);
    }
    free(p->members.items);
    if (p->stage == BEING_RATED)
        p->stage = DISBANDED;
    else
        free(p);
}

static void disband(party *p, const rp_session *leaver)
{
    tell_members(p, "disbanded", leaver);
    remove_party(p);
}

void rp_queue_leave(rp_session *session)
{
    if (session->party) disband(session->party, session);
}

void rp_queue_stop(rp_queue *queue)
{
    queue->is_stopped = true;
    rp_alarm_free(queue->alarm);
    queue->alarm = NULL;
}

/* Making matches */

typedef struct {
    rp_lobby *lobby;
    const rp_rules *rules;
} round_of;

/* A match that has been ordered. Its players are out of the queue already. */
typedef struct {
    char rules[RP_NAME_BYTES_MAX + 1];
    size_t count;
    rp_errand *players[];
} booking;

static void tell_player(const booking *booked, size_t index, const rp_site *site,
                        const rp_object *answer)
{
    const rp_session *session = booked->players[index]->session;
    rp_map message = rp_message_begin(&session->lobby->reply, answer ? "matched" : "queue", 0);
    if (answer) {
        rp_session_add_ticket(session, &message, site,
                              rp_object_int_or(rp_object_get(answer, "room"), 0),
                              rp_object_at(rp_object_get(answer, "places"), index));
    } else {
        party none = {0};
        memcpy(none.rules, booked->rules, sizeof none.rules);
        describe(&none, "disbanded", &message);
    }
    rp_reply_send(session, &message);
}

static void on_booked(void *context, rp_site *site, const rp_object *answer,
                      const rp_refusal *refusal)
{
    (void)refusal;
    booking *booked = context;
    for (size_t i = 0; i < booked->count; i++) {
        tell_player(booked, i, site, answer);
        rp_errand_end(booked->players[i]);
    }
    free(booked);
}

static void book_player(booking *booked, const member *who, int seat, rp_buffer *out)
{
    booked->players[booked->count++] = rp_errand_begin(who->session, &(rp_request){0});
    rp_map player = rp_map_begin(out);
    rp_map_int(&player, "account", who->session->account.id);
    rp_map_int(&player, "seat", seat);
    rp_buffer_append(rp_map_key(&player, "loadout"), rp_buffer_bytes(&who->loadout));
    if (who->baggage.size)
        rp_buffer_append(rp_map_key(&player, "character"), rp_buffer_bytes(&who->baggage));
    rp_map_end(&player);
}

/* A mode deals its seats out to its teams in turn. */
static void open_room(void *context, rp_entrant *const *entrants, size_t count)
{
    const round_of *round = context;
    const rp_rules *rules = round->rules;
    rp_site *site = rp_sites_least_loaded(round->lobby->sites);
    if (!site) return; /* they stay in the queue */
    site->load += rules->ranked_players;
    booking *booked = rp_alloc(sizeof *booked + (size_t)rules->ranked_players * sizeof(void *));
    snprintf(booked->rules, sizeof booked->rules, "%s", rules->entry.id);

    rp_buffer out = {0};
    rp_map order = rp_lobby_begin_order(round->lobby, &out, "ranked", site);
    rp_map_text(&order, "rules", rules->entry.id);
    rp_write_array(rp_map_key(&order, "players"), (size_t)rules->ranked_players);
    int placed[RP_SEATS_MAX] = {0};
    for (size_t i = 0; i < count; i++) {
        party *p = entrants[i]->owner;
        int32_t team = entrants[i]->team;
        RP_EACH (const member, each, &p->members)
            book_player(booked, each, team + shape_of(rules).teams * placed[team]++, &out);
        remove_party(p);
    }
    rp_site_ask(site, rp_message_end(&order), on_booked, booked);
    rp_buffer_free(&out);
}

static void make_matches(rp_lobby *lobby, const rp_rules *rules)
{
    RP_LIST(rp_entrant) entrants = {0};
    party *p;
    DL_FOREACH (lobby->queue.parties, p)
        if (p->stage == SEARCHING && strcmp(p->rules, rules->entry.id) == 0)
            *RP_LIST_ADD(&entrants) = (rp_entrant){
                p, p->size, p->rating, (int64_t)uv_now(lobby->loop) - p->searching_since_ms};
    rp_matchmake(entrants.items, entrants.count, shape_of(rules), open_room,
                 &(round_of){lobby, rules});
    free(entrants.items);
}

/* A reload may have taken a party's queue away. */
static bool has_a_queue(const party *p)
{
    const rp_rules *rules = rp_pack_rules(p->lobby->reloader->pack, rp_bytes_of_text(p->rules));
    return rules && rules->ranked_players && p->size <= shape_of(rules).team_size;
}

static void run_round(void *context)
{
    rp_lobby *lobby = context;
    const rp_section *all = rp_catalog_section(&lobby->reloader->pack->catalog, "rules");
    RP_EACH (const rp_entry *const, entry, &all->entries)
        if (((const rp_rules *)*entry)->ranked_players)
            make_matches(lobby, (const rp_rules *)*entry);

    lobby->queue.is_searching = false;
    party *p;
    party *next;
    DL_FOREACH_SAFE (lobby->queue.parties, p, next) {
        lobby->queue.is_searching |= p->stage == SEARCHING;
        if (!has_a_queue(p)) disband(p, NULL);
    }
    if (lobby->queue.is_searching) rp_alarm_set(lobby->queue.alarm, ROUND_MS);
}

static void on_rated(void *context, const rp_rating *ratings, size_t count)
{
    party *p = context;
    rp_queue *queue = &p->lobby->queue;
    if (p->stage == DISBANDED) {
        free(p);
        return;
    }
    p->stage = SEARCHING;
    if (!ratings || queue->is_stopped) {
        disband(p, NULL);
        return;
    }
    for (size_t i = 0; i < count; i++) p->rating += ratings[i].glicko.rating / (double)count;
    p->searching_since_ms = (int64_t)uv_now(p->lobby->loop);
    if (!queue->alarm) queue->alarm = rp_alarm_new(p->lobby->loop, run_round, p->lobby);
    if (!queue->is_searching) rp_alarm_set(queue->alarm, ROUND_MS);
    queue->is_searching = true;
}

static void rate(party *p)
{
    int64_t accounts[RP_SEATS_MAX];
    for (size_t i = 0; i < p->members.count; i++)
        accounts[i] = p->members.items[i].session->account.id;
    if (!rp_store_read_ratings(p->lobby->store, p->rules, accounts, p->members.count, on_rated, p))
        on_rated(p, NULL, 0);
}

static void on_packed(void *context, rp_bytes baggage)
{
    party *p = context;
    if (p->stage == DISBANDED || baggage.size == 0) {
        on_rated(p, NULL, 0);
        return;
    }
    rp_buffer_append(&p->members.items[p->packed++].baggage, baggage);
    if (p->packed == p->members.count)
        rate(p);
    else
        rp_lobby_pack_for(p->lobby, p->members.items[p->packed].session->account.id, 0, on_packed,
                          p);
}

static void begin_search(party *p, const rp_rules *rules)
{
    if (rules->has_characters)
        rp_lobby_pack_for(p->lobby, p->members.items[0].session->account.id, 0, on_packed, p);
    else
        rate(p);
}

/* Requests */

static party *find_party(const rp_lobby *lobby, const rp_object *code)
{
    party *p;
    DL_FOREACH (lobby->queue.parties, p)
        if (p->stage == FORMING && rp_code_is(&p->code, rp_object_bytes(code))) return p;
    return NULL;
}

static party *new_party(rp_lobby *lobby, const rp_rules *rules, int64_t size, rp_refusal *refusal)
{
    if (size < 1 || size > shape_of(rules).team_size) {
        RP_REFUSAL_SET(refusal, RP_BAD_FIELD, "'size' must be from 1 to %d, which is one team",
                       shape_of(rules).team_size);
        return NULL;
    }
    party *p = rp_alloc(sizeof *p);
    *p = (party){lobby, .code = rp_code_draw(), .size = (int32_t)size};
    snprintf(p->rules, sizeof p->rules, "%s", rules->entry.id);
    DL_APPEND(lobby->queue.parties, p);
    return p;
}

static bool is_queued(const rp_session *session)
{
    RP_EACH_SESSION (other, &session->lobby->presence, session->account.id)
        if (other->party) return true;
    return false;
}

static void add_member(party *p, rp_session *session, const rp_rules *rules,
                       const rp_picks *loadout)
{
    member *added = RP_LIST_ADD(&p->members);
    *added = (member){session};
    rp_picks_write(&added->loadout, &rules->mode->schema->loadout, rules->catalog, loadout);
    session->party = p;
    if (p->members.count == (size_t)p->size) p->stage = BEING_RATED;
    tell_members(p, state_of(p), session);
}

bool rp_handle_queue(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    rp_lobby *lobby = session->lobby;
    const rp_object *code = rp_request_get(request, "party");
    const rp_object *id = rp_request_get(request, "rules");
    if (!code == !id)
        return RP_REFUSE(refusal, RP_BAD_FIELD, "'queue' takes either 'rules' or 'party'");
    if (is_queued(session))
        return RP_REFUSE(refusal, RP_ALREADY_QUEUED, "your account is in a queue already");
    party *p = code ? find_party(lobby, code) : NULL;
    if (code && !p) return RP_REFUSE(refusal, RP_NOT_FOUND, "no party with that code has room");

    if (p && !has_a_queue(p)) return RP_REFUSE(refusal, RP_NOT_FOUND, "that party's queue is gone");
    const rp_rules *rules = p ? rp_pack_rules(lobby->reloader->pack, rp_bytes_of_text(p->rules))
                              : rp_rules_read(id, lobby->reloader->pack, refusal);
    rp_picks loadout;
    if (!rules || !rp_loadout_read(rp_request_get(request, "loadout"), rules, &loadout, refusal))
        return false;
    if (!rules->ranked_players)
        return RP_REFUSE(refusal, RP_NOT_FOUND, "the rule set '%s' has no ranked queue",
                         rules->entry.id);
    if (!p && !(p = new_party(lobby, rules, rp_object_int_or(rp_request_get(request, "size"), 1),
                              refusal)))
        return false;

    add_member(p, session, rules, &loadout);
    rp_map reply = rp_reply_begin(session, request->id);
    describe(p, state_of(p), &reply);
    rp_reply_send(session, &reply);
    if (p->stage == BEING_RATED) begin_search(p, rules);
    return true;
}

bool rp_handle_unqueue(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    (void)refusal;
    rp_queue_leave(session);
    rp_reply_empty(session, request->id);
    return true;
}
