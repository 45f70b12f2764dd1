/* `create` and `join`: finding the site that has the room or should have it, and turning its
 * reservation into a ticket. */
#include "server/lobby/baggage.h"
#include "server/lobby/seating.h"
#include "server/room/picks.h"

#include <time.h>

/* A report is up to a second old: a vacancy may have been filled since, or its node have died. */
enum { VACANCIES_TRIED_MAX = 4, SITES_TRIED_MAX = 3 };

void rp_session_add_ticket(const rp_session *session, rp_map *message, const rp_site *site,
                           int64_t room, const rp_object *place)
{
    rp_ticket ticket = {
        .room = room,
        .site_key = site->key,
        .account = session->account,
        .reservation = rp_object_int_or(rp_object_get(place, "reservation"), 0),
        .expires_at = time(NULL) + RP_TICKET_SECONDS,
        .loadout = rp_picks_unpack(rp_object_get(place, "loadout")),
        .character = rp_object_bytes(rp_object_get(place, "character")),
    };
    rp_buffer signed_ticket = {0};
    rp_ticket_write(&signed_ticket, &ticket, &session->lobby->ticket_keys);
    rp_map_int(message, "room", room);
    rp_map_binary(message, "ticket", rp_buffer_bytes(&signed_ticket));
    if (site->address[0]) {
        rp_map_text(message, "address", site->address);
        rp_map_text(message, "key", rp_key_format(&site->key).text);
    }
    if (site->url[0]) rp_map_text(message, "url", site->url);
    rp_buffer_free(&signed_ticket);
}

rp_map rp_lobby_begin_order(const rp_lobby *lobby, rp_buffer *out, const char *type, rp_site *site)
{
    rp_map order = rp_message_begin(out, type, 0);
    if (site && site->last_match_id) rp_map_int(&order, "id", rp_site_new_match_id(site));
    rp_map_binary(&order, "ticket_key", (rp_bytes){lobby->ticket_keys.public.bytes, RP_KEY_BYTES});
    return order;
}

typedef struct {
    rp_errand *errand;
    rp_buffer request, baggage;
    enum { BY_RULES, BY_ROOM, BY_CODE, FOR_REMATCH, FOR_SEQUEL } way;
    int64_t room; /* to enter, or that has ended */
    bool is_answered;
    rp_refusal refusal; /* for if nothing better comes */

    /* When any room of some rules will do. */
    int32_t rules;
    int vacancies_tried, sites_tried;
    int64_t vacancies_as_of;
} entry;

static void end_entry(void *context)
{
    entry *e = context;
    if (!e->is_answered) rp_reply_refusal(e->errand->session, e->errand->request_id, &e->refusal);
    rp_errand_end(e->errand);
    rp_buffer_free(&e->request);
    rp_buffer_free(&e->baggage);
    free(e);
}

static void invite(const entry *e, const rp_object *accounts)
{
    const rp_session *asker = e->errand->session;
    rp_map invitation =
        rp_message_begin(&asker->lobby->reply, e->way == FOR_SEQUEL ? "moving_on" : "rematch", 0);
    rp_map_int(&invitation, "room", e->room);
    rp_map_int(&invitation, "account", asker->account.id);
    rp_map_text(&invitation, "name", asker->account.name);
    rp_bytes message = rp_message_end(&invitation);
    for (size_t i = 0; i < rp_object_count(accounts); i++)
        rp_presence_push(&asker->lobby->presence, rp_object_int_or(rp_object_at(accounts, i), 0),
                         message);
}

static void note_answer(void *context, rp_site *site, const rp_object *answer,
                        const rp_refusal *refusal)
{
    entry *e = context;
    if (refusal && (refusal->code != RP_NOT_FOUND || e->refusal.code == RP_NOT_FOUND))
        e->refusal = *refusal;
    if (refusal || e->is_answered) return;
    e->is_answered = true;
    rp_map reply = rp_reply_begin(e->errand->session, e->errand->request_id);
    rp_session_add_ticket(e->errand->session, &reply, site,
                          rp_object_int_or(rp_object_get(answer, "room"), 0), answer);
    rp_reply_send(e->errand->session, &reply);
    invite(e, rp_object_get(answer, "invited"));
}

static void on_last_answer(void *context, rp_site *site, const rp_object *answer,
                           const rp_refusal *refusal)
{
    note_answer(context, site, answer, refusal);
    end_entry(context);
}

/* With no site, it asks them all. */
static void ask(entry *e, rp_site *site, bool only_joins, rp_site_answered *answered)
{
    const rp_session *session = e->errand->session;
    rp_buffer out = {0};
    rp_map order = rp_lobby_begin_order(session->lobby, &out, "place", only_joins ? NULL : site);
    rp_map_int(&order, "account", session->account.id);
    rp_buffer_append(rp_map_key(&order, "request"), rp_buffer_bytes(&e->request));
    if (e->baggage.size)
        rp_buffer_append(rp_map_key(&order, "character"), rp_buffer_bytes(&e->baggage));
    if (only_joins) rp_map_bool(&order, "only_join", true);
    rp_bytes message = rp_message_end(&order);
    if (site) {
        site->load++;
        rp_site_ask(site, message, answered, e);
    } else {
        rp_sites_ask_all(session->lobby->sites, message, answered, end_entry, e);
    }
    rp_buffer_free(&out);
}

static rp_site_answered on_vacancy_tried, on_room_ordered;

static void find_site(entry *e)
{
    const rp_lobby *lobby = e->errand->session->lobby;
    bool may_share = e->rules != RP_NO_ENTRY;
    rp_site *site = may_share ? rp_sites_with_vacancy(lobby->sites, e->rules) : NULL;
    if (site) {
        /* After so many tries there is a rush, which is best served in one place. */
        bool is_last_try = ++e->vacancies_tried >= VACANCIES_TRIED_MAX;
        if (is_last_try) rp_site_note_vacancy(site, e->rules);
        e->vacancies_as_of = lobby->sites->last_vacancy;
        ask(e, site, !is_last_try, is_last_try ? on_room_ordered : on_vacancy_tried);
    } else if ((site = rp_sites_least_loaded(lobby->sites))) {
        /* At once, so that whoever asks next is sent after this player, and the two meet. */
        if (may_share) rp_site_note_vacancy(site, e->rules);
        ask(e, site, false, on_room_ordered);
    } else {
        RP_REFUSAL_SET(&e->refusal, RP_UNAVAILABLE,
                       "no server can take a new room just now; try again soon");
        end_entry(e);
    }
}

static void on_vacancy_tried(void *context, rp_site *site, const rp_object *answer,
                             const rp_refusal *refusal)
{
    entry *e = context;
    if (rp_object_get(answer, "room")) {
        on_last_answer(e, site, answer, refusal);
        return;
    }
    site->load--;
    rp_site_drop_vacancy(site, e->rules, e->vacancies_as_of);
    find_site(e);
}

static void on_room_ordered(void *context, rp_site *site, const rp_object *answer,
                            const rp_refusal *refusal)
{
    entry *e = context;
    bool another_may_do = refusal && site != site->sites->local &&
                          (refusal->code == RP_UNAVAILABLE || refusal->code == RP_SERVER_FULL);
    if (another_may_do) site->takes_rooms = false;
    if (another_may_do && ++e->sites_tried < SITES_TRIED_MAX)
        find_site(e);
    else
        on_last_answer(e, site, answer, refusal);
}

static entry *begin_entry(rp_session *session, const rp_request *request)
{
    entry *e = rp_alloc(sizeof *e);
    *e = (entry){rp_errand_begin(session, request), .rules = RP_NO_ENTRY};
    rp_object_write(&e->request, request->body);
    RP_REFUSAL_SET(&e->refusal, RP_NOT_FOUND, "there is no such room");
    return e;
}

static void set_out(entry *e)
{
    rp_site *site =
        e->room ? rp_sites_find_by_match(e->errand->session->lobby->sites, e->room) : NULL;
    if (e->way == BY_RULES)
        find_site(e);
    else if (e->way == BY_CODE)
        ask(e, NULL, true, note_answer);
    else if (site)
        ask(e, site, e->way == BY_ROOM, on_last_answer);
    else
        end_entry(e);
}

static void on_packed(void *context, rp_bytes baggage)
{
    entry *e = context;
    if (baggage.size == 0) {
        RP_REFUSAL_SET(&e->refusal, RP_UNAVAILABLE,
                       "the server cannot read your character; try again soon");
        end_entry(e);
        return;
    }
    rp_buffer_append(&e->baggage, baggage);
    set_out(e);
}

static void prepare(entry *e, bool needs_character)
{
    rp_session *session = e->errand->session;
    if (needs_character)
        rp_lobby_pack_for(session->lobby, session->account.id, e->way >= FOR_REMATCH ? e->room : 0,
                          on_packed, e);
    else
        set_out(e);
}

static bool take_ticket(const rp_session *session, rp_refusal *refusal)
{
    return rp_connection_take_ticket(session->connection) ||
           RP_REFUSE(refusal, RP_RATE_LIMITED,
                     "too many rooms have been asked for from your address; try again soon");
}

static bool enter_by_rules(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    const rp_rules *rules =
        rp_rules_read(rp_request_get(request, "rules"), session->lobby->reloader->pack, refusal);
    if (!rules || !take_ticket(session, refusal)) return false;
    entry *e = begin_entry(session, request);
    if (request->type == RP_REQUEST_JOIN && rules->players_max > 1) e->rules = rules->entry.index;
    prepare(e, rules->has_characters);
    return true;
}

bool rp_handle_create(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    return enter_by_rules(session, request, refusal);
}

bool rp_handle_join(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    static const char *const keys[] = {[BY_RULES] = "rules",
                                       [BY_ROOM] = "room",
                                       [BY_CODE] = "code",
                                       [FOR_REMATCH] = "rematch",
                                       [FOR_SEQUEL] = "after"};
    unsigned way = 0;
    int ways = 0;
    for (unsigned i = 0; i < RP_COUNT(keys); i++) {
        if (!rp_request_get(request, keys[i])) continue;
        way = i;
        ways++;
    }
    bool spectates = rp_request_flag(request, "spectate");
    if (ways != 1)
        return RP_REFUSE(refusal, RP_BAD_FIELD,
                         "'join' takes one of 'room', 'code', 'rules', 'rematch' and 'after'");
    if (spectates && way != BY_ROOM && way != BY_CODE)
        return RP_REFUSE(refusal, RP_BAD_FIELD, "'spectate' goes with 'room' or 'code'");
    if (way == BY_RULES) return enter_by_rules(session, request, refusal);
    if (!take_ticket(session, refusal)) return false;

    entry *e = begin_entry(session, request);
    e->way = way;
    e->room = rp_object_int_or(rp_request_get(request, keys[way]), 0);
    prepare(e, !spectates && rp_catalog_has_goods(&session->lobby->reloader->pack->catalog));
    return true;
}
