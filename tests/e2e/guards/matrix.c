/* Every request of the table, from every standing, aimed at another player. A new request is
 * covered as soon as it is declared. */
#include "proto/requests.h"
#include "tests/e2e/console/staff.h"

E2E_SUITE(matrix);

#define PRIVATE_SETTING "a private setting"

/* Vera has finished one private match, waits in another, and leads a public arena. */
static struct {
    server *host;
    peer *lobby;
    player waiting, fighting;
    long long account, token_id, finished_room;
} vera;

static long long public_match;

static player sit_as_vera(const char *request)
{
    peer *client = by_token_of(vera.host, vera.lobby);
    json_t *seat = peer_sit(client, peer_ask(client, value_of(request)));
    ASSERT_DONE(seat);
    peer_await(client, "update");
    return (player){client, seat};
}

static long long finish(player solver)
{
    walk(solver.client, STEPS_TO_EXIT);
    peer_await(solver.client, "progress");
    return int_at(solver.seat, "room");
}

static void set_scene(void)
{
    write_game();
    write_file("game/more.yaml",
               "goods:\n"
               "  gold: {kind: currency, start: 15}\n"
               "  cap: {kind: equipment, slot: head, start: 1}\n"
               "shop: {cap: {costs: {gold: 1}, gives: {cap: 1}}}\n"
               "rules:\n"
               "  prologue: {mode: puzzle, max_players: 1, next: solo}\n"
               "  crowd: {mode: arena, sides: free_for_all, map: plain, body: walker,\n"
               "          max_players: 32, bodies_block: false}\n");
    vera.host = GAME_SERVER("--password-memory", "1", "--timeout", "3600", "--grace", "0");
    vera.lobby = named_player(vera.host, "Vera");
    vera.account = int_at(vera.lobby->login, "account");
    vera.token_id =
        int_at(json_array_get(json_object_get(ASK(vera.lobby, "{'type': 'tokens'}"), "tokens"), 0),
               "token_id");
    ASSERT_DONE(ASK(vera.lobby, "{'type': 'settings', 'set': {'note': '" PRIVATE_SETTING "'}}"));
    vera.finished_room =
        finish(sit_as_vera("{'type': 'create', 'rules': 'prologue', 'private': true}"));
    vera.waiting =
        sit_as_vera("{'type': 'create', 'rules': 'duo', 'private': true, 'ready_up': true}");
    vera.fighting = sit_as_vera("{'type': 'create', 'rules': 'crowd'}");
}

/* Standings */

typedef struct {
    unsigned phases;
    peer *(*arrive)(void);
} standing;

static peer *arrive_anonymously(void)
{
    return peer_connect(vera.host, TCP);
}

static peer *arrive_as_guest(void)
{
    return peer_guest(vera.host, WS);
}

static peer *arrive_as_owner(void)
{
    static int hired;
    return staff(vera.host, formatted("Owner%d", ++hired), "owner");
}

static peer *sit_beside_vera(peer *holder, peer *sitter, const char *more)
{
    ASSERT_DONE(peer_sit(
        sitter, ASK(holder, "{'type': 'join', 'room': %s%s}", room_id_of(&vera.fighting), more)));
    return sitter;
}

static peer *arrive_as_player(void)
{
    peer *client = arrive_as_guest();
    return sit_beside_vera(client, client, "");
}

static peer *arrive_as_visitor(void)
{
    return sit_beside_vera(arrive_as_guest(), arrive_anonymously(), "");
}

static peer *arrive_as_spectator(void)
{
    peer *client = arrive_as_guest();
    return sit_beside_vera(client, client, ", 'spectate': true");
}

static peer *arrive_as_viewer(void)
{
    if (!public_match) public_match = finish(sit_down(vera.host, "solo"));
    peer *client = arrive_as_guest();
    ASSERT_DONE(ASK(client, "{'type': 'watch', 'match': %lld, 'paused': true}", public_match));
    return client;
}

static peer *arrive_on_admin_socket(void)
{
    return peer_console(vera.host);
}

/* Requests */

static const char *aimed_id(const char *name)
{
    if (strcmp(name, "room") == 0) return room_id_of(&vera.waiting);
    if (strcmp(name, "seat") == 0) return dump_at(vera.fighting.seat, "seat");
    if (strcmp(name, "token_id") == 0) return formatted("%lld", vera.token_id);
    bool is_match = strstr(" match rematch after before ", formatted(" %s ", name));
    return formatted("%lld", is_match ? vera.finished_room : vera.account);
}

static const char *aimed_text(const char *name)
{
    static const char *const texts[][2] = {
        {"rules", "duo"}, {"goods", "cap"}, {"offer", "cap"}, {"choice", "move"}};
    for (size_t i = 0; i < RP_COUNT(texts); i++)
        if (strcmp(name, texts[i][0]) == 0) return texts[i][1];
    return "Vera";
}

/* What is public about Vera, wherever a field can hold it. */
static json_t *aimed_value(const rp_parameter *parameter)
{
    switch (parameter->type) {
    case RP_PARAMETER_ID: return value_of(aimed_id(parameter->name));
    case RP_PARAMETER_NUMBER: return value_of("1");
    case RP_PARAMETER_FLAG: return json_boolean(strcmp(parameter->name, "equipped") != 0);
    case RP_PARAMETER_TEXT: return value_kept(json_string(aimed_text(parameter->name)));
    case RP_PARAMETER_TEXTS: return value_of("['whoami']");
    case RP_PARAMETER_MAP: return value_of("{}");
    case RP_PARAMETER_BINARY: break;
    }
    return value_of(formatted("{'$binary': '%s'}", repeated("00", RP_SECRET_BYTES)));
}

/* It has the required fields, those in the mask, and a claim to be Vera. */
static json_t *aimed_request(const rp_request_rule *rule, unsigned optional_mask)
{
    if (rule == &rp_request_rules[RP_REQUEST_INPUT])
        return value_of(formatted("[1, 1, 0, [[0, 100, 0, 0, 1]], %lld]", vera.account));
    json_t *request = value_of(formatted("{'type': '%s', 'account': %lld, 'seat': %s}", rule->name,
                                         vera.account, aimed_id("seat")));
    for (size_t i = 0; i < RP_COUNT(rule->parameters) && rule->parameters[i].name; i++)
        if (rule->parameters[i].required || optional_mask >> i & 1)
            json_object_set(request, rule->parameters[i].name, aimed_value(&rule->parameters[i]));
    return request;
}

/* The login leaves in one packet with the next request, which so finds it under way. */
static void queue_login(peer *client)
{
    rp_buffer login = {0};
    value_to_msgpack(&login, value_of("{'type': 'login', 'id': 1000, 'token': 'unknown'}"));
    rp_stream_write(&client->link->native, rp_buffer_bytes(&login), &client->link->output);
    rp_buffer_free(&login);
}

/* NULL if the request is taken in silence. */
static json_t *answer_to(peer *client, const rp_request_rule *rule, json_t *request)
{
    rp_request_type type = (rp_request_type)(rule - rp_request_rules);
    if (type != RP_REQUEST_INPUT && type != RP_REQUEST_KEEPALIVE && type != RP_REQUEST_RESYNC)
        return peer_ask(client, request);
    size_t earlier = json_array_size(client->unread);
    peer_send(client, request);
    ASSERT_SERVED(client);
    for (size_t i = earlier; i < json_array_size(client->unread); i++) {
        json_t *message = json_array_get(client->unread, i);
        if (json_object_get(message, "code") && !json_object_get(message, "id")) return message;
    }
    return NULL;
}

/* Verdicts */

static void require_no_secret(const json_t *heard, const char *asked)
{
    const char *text = value_dump(heard);
    for (const char *const *secret =
             WORDS(text_at(vera.lobby->login, "token"), text_at(vera.waiting.seat, "code"),
                   text_at(json_object_get(vera.waiting.seat, "secret"), "$binary"),
                   text_at(json_object_get(vera.fighting.seat, "secret"), "$binary"),
                   PRIVATE_SETTING, "$argon2");
         *secret; secret++)
        REQUIRE(!strstr(text, *secret), "%s revealed %s: %s", asked, *secret, text);
}

static void require_no_private_room(const json_t *answer, const char *asked)
{
    long long room = json_integer_value(json_object_get(answer, "room"));
    REQUIRE(room != vera.finished_room && room != int_at(vera.waiting.seat, "room") &&
                !strstr(value_dump(json_object_get(answer, "rooms") ? answer : json_null()),
                        room_id_of(&vera.waiting)),
            "%s reached a private room: %s", asked, value_dump(answer));
}

/* Returns whether the client is sure to stand where it stood. */
static bool try_request(peer *client, const standing *who, const rp_request_rule *rule,
                        unsigned optional_mask)
{
    json_t *request = aimed_request(rule, optional_mask);
    const char *asked = value_dump(request);
    if (who->phases == RP_PHASE_LOGGING_IN) queue_login(client);
    json_t *answer = answer_to(client, rule, request);
    const char *why = json_object_get(answer, "code") ? text_at(answer, "message") : "";
    bool is_shut_out = strstr(why, formatted("'%s' is not allowed", rule->name));
    REQUIRE(is_shut_out == !(rule->phases & who->phases), "%s got \"%s\"", asked, why);
    require_no_secret(client->unread, asked);
    json_array_clear(client->unread);
    if (!answer) return false;

    REQUIRE(!value_matches(answer, value_of("{'code': 'rate_limited'}")), "%s", why);
    require_no_secret(answer, asked);
    require_no_private_room(answer, asked);
    bool is_nobody = who->phases & (RP_PHASE_ANONYMOUS | RP_PHASE_LOGGING_IN);
    REQUIRE(!is_nobody || why[0] || strstr("ping login", rule->name), "%s needs no login", asked);
    REQUIRE(who->phases & RP_PHASE_ADMIN || !json_object_get(answer, "columns"),
            "%s reached the console", asked);
    return why[0] && who->phases != RP_PHASE_LOGGING_IN;
}

static const char *rows_of_vera(void)
{
    return dump_at(ASK(vera.lobby, "{'type': 'export_account'}"), "tables");
}

static const char *all_about_vera(void)
{
    return formatted("%s %s %s", rows_of_vera(),
                     dump_at(ASK(vera.lobby, "{'type': 'tokens'}"), "tokens"),
                     value_dump(SQL(vera.host,
                                    "SELECT room_id, seat, is_away, uses FROM live_players "
                                    "WHERE account_id = %lld OR room_id = %s ORDER BY room_id",
                                    vera.account, room_id_of(&vera.waiting))));
}

static void assert_vera_was_left_alone(void)
{
    ASSERT_SERVED(vera.waiting.client);
    ASSERT_SERVED(vera.fighting.client);
    const char *heard_in_private = value_dump(vera.waiting.client->unread);
    cr_assert(!strstr(heard_in_private, "roster") && !strstr(heard_in_private, "chat"), "%s",
              heard_in_private);
    size_t i;
    json_t *message;
    json_array_foreach (vera.fighting.client->unread, i, message)
        REQUIRE(!value_matches(message, value_of("{'type': 'chat', 'name': 'Vera'}")) &&
                    !value_matches(message, value_of("{'type': 'unseated'}")),
                "Vera was sent %s", value_dump(message));
}

/* No optional field, each alone, and each with all the flags, which is how `spectate` is used. */
static size_t list_masks(const rp_request_rule *rule, unsigned *masks)
{
    unsigned flags = 0;
    for (size_t i = 0; i < RP_COUNT(rule->parameters); i++)
        if (rule->parameters[i].type == RP_PARAMETER_FLAG) flags |= 1U << i;
    size_t count = 0;
    masks[count++] = 0;
    for (size_t i = 0; i < RP_COUNT(rule->parameters) && rule->parameters[i].name; i++) {
        if (rule->parameters[i].required) continue;
        masks[count++] = 1U << i;
        if (flags && rule->parameters[i].type != RP_PARAMETER_FLAG)
            masks[count++] = 1U << i | flags;
    }
    return count;
}

static void try_everything(standing who)
{
    set_scene();
    const char *before = all_about_vera();
    peer *client = NULL;
    for (const rp_request_rule *rule = rp_request_rules; rule < rp_request_rules + RP_REQUEST_TYPES;
         rule++) {
        unsigned masks[1 + 2 * RP_COUNT(rule->parameters)] = {0};
        size_t count = rule->phases & who.phases ? list_masks(rule, masks) : 1;
        for (size_t i = 0; i < count; i++) {
            if (!client) client = who.arrive();
            if (try_request(client, &who, rule, masks[i])) continue;
            peer_hang_up(client);
            client = NULL;
        }
    }
    cr_assert_str_eq(all_about_vera(), before);
    assert_vera_was_left_alone();
}

Test(matrix, nobody_is_harmed_from_before_a_login)
{
    try_everything((standing){RP_PHASE_ANONYMOUS, arrive_anonymously});
}

Test(matrix, nobody_is_harmed_from_within_a_login)
{
    try_everything((standing){RP_PHASE_LOGGING_IN, arrive_anonymously});
}

Test(matrix, nobody_is_harmed_from_the_lobby)
{
    try_everything((standing){RP_PHASE_LOBBY, arrive_as_guest});
}

Test(matrix, nobody_is_harmed_from_the_next_seat)
{
    try_everything((standing){RP_PHASE_PLAYING, arrive_as_player});
}

Test(matrix, nobody_is_harmed_from_a_seat_without_a_login)
{
    try_everything((standing){RP_PHASE_VISITING, arrive_as_visitor});
}

Test(matrix, nobody_is_harmed_by_a_spectator)
{
    try_everything((standing){RP_PHASE_PLAYING, arrive_as_spectator});
}

Test(matrix, nobody_is_harmed_from_a_replay)
{
    try_everything((standing){RP_PHASE_WATCHING, arrive_as_viewer});
}

Test(matrix, the_highest_role_gives_nothing_outside_the_console)
{
    try_everything((standing){RP_PHASE_LOBBY | RP_PHASE_ADMIN, arrive_as_owner});
}

Test(matrix, the_admin_socket_is_no_player)
{
    try_everything((standing){RP_PHASE_ADMIN, arrive_on_admin_socket});
}

/* Or the tests above would pass with requests that work for nobody. */
Test(matrix, what_others_are_refused_works_for_its_owner)
{
    set_scene();
    for (const char *const *way = WORDS("rematch", "after"); *way; way++) {
        const char *request = formatted("{'type': 'join', '%s': %lld}", *way, vera.finished_room);
        ASSERT_REFUSED(peer_ask(arrive_as_guest(), value_of(request)), "not_found");
        ASSERT_DONE(peer_ask(vera.lobby, value_of(request)));
    }
    for (const rp_request_type *type =
             (rp_request_type[]){RP_REQUEST_BUY, RP_REQUEST_EQUIP, RP_REQUEST_WATCH, 0};
         *type; type++) {
        const char *before = rows_of_vera();
        ASSERT_DONE(peer_ask(vera.lobby, aimed_request(&rp_request_rules[*type], ~0U)));
        cr_assert(*type == RP_REQUEST_WATCH || strcmp(rows_of_vera(), before) != 0);
    }
}

Test(matrix, a_turn_cannot_be_taken_or_previewed_for_another_and_trying_counts_as_a_refusal)
{
    server *host = game_start();
    player first = sit_down(host, "duo");
    player second = sit_down(host, "duo");
    int32_t tick = second.client->mirror->tick;
    for (const char *const *type = WORDS("choose", "preview"); *type; type++)
        ASSERT_MATCHES(ASK(second.client,
                           "{'type': '%s', 'sequence': %d, 'choice': 'move', 'seat': 0, "
                           "'account': 1, 'with': {'direction': 'right'}}",
                           *type, tick),
                       "{'type': 'error'}");
    peer_await_tick(first.client, tick);
    ASSERT_REFUSED(choose(first.client, "fly"), "illegal_choice");
    ASSERT_DONE(step_right(first.client));
    ASSERT_MATCHES(SQL(host, "SELECT refusals FROM live_players ORDER BY account_id"),
                   "[{'refusals': 1}, {'refusals': 2}]");
}
