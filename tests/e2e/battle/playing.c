/* Battles as a client meets them on the wire. */
#include "tests/e2e/support/peer.h"

E2E_SUITE(battle_playing);

/* The hare has ten turns for each of the tortoise's, and two kicks fell either. */
static const char pack[] =
    "pack: {format: 1, id: race}\n"
    "damage_types: {blunt: {}}\n"
    "skills:\n"
    "  kick: {power: 10, damage_type: blunt}\n"
    "  nap: {effect: heal, target: user, power: 1, sp_cost: 3, rank: 100}\n"
    "items: {carrot: {effect: heal, power: 5}}\n"
    "fighters:\n"
    "  hare: {hp: 20, sp: 7, speed: 100, basic_attack: kick, skills: [nap]}\n"
    "  tortoise: {hp: 20, sp: 9, speed: 10, basic_attack: kick}\n"
    "parties:\n"
    "  hares: {fighters: [hare], items: [{item: carrot}]}\n"
    "  tortoises: {fighters: [tortoise]}\n"
    "rules:\n"
    "  duel: {mode: battle, parties: [hares, tortoises], turn_time: 600, forecast: 3}\n"
    "  blitz: {mode: battle, parties: [hares, tortoises], turn_time: 0.1, max_absences: 2}\n"
    "  practice: {mode: battle, parties: [hares], enemies: [tortoises], practice: true}\n";

enum { HARE = 2, TORTOISE = 3 };

static server *serve_race(void)
{
    write_file("race/pack.yaml", pack);
    return SERVER_START("--pack", "race");
}

static peer *join(const server *host, transport over, const char *rules, const char *party)
{
    peer *player = peer_guest(host, over);
    json_t *ticket =
        ASK(player, "{'type': 'join', 'rules': '%s', 'loadout': {'party': '%s'}}", rules, party);
    ASSERT_MATCHES(peer_sit(player, ticket), "{'type': 'reply'}");
    return player;
}

static json_t *choose_at(peer *player, int32_t sequence, const char *choice)
{
    return ASK(player, "{'type': 'choose', 'sequence': %d, 'choice': '%s'}", sequence, choice);
}

static void choose(peer *player, const char *choice)
{
    json_t *reply = choose_at(player, player->mirror->tick, choice);
    peer_await_tick(player, (int32_t)int_at(reply, "sequence"));
}

static int32_t field_of(const peer *player, int32_t id, const char *name)
{
    rp_mirrored entity = rp_mirror_find(player->mirror, id);
    REQUIRE(entity.fields, "there is no entity %d", id);
    return entity.fields[rp_mirror_entity_field(player->mirror, entity.kind, name)];
}

static size_t count_of(const peer *player, const char *kind)
{
    size_t count = 0;
    for (size_t i = 0; i < rp_mirror_count(player->mirror); i++)
        count +=
            rp_mirror_at(player->mirror, i).kind == rp_mirror_entity_kind(player->mirror, kind);
    return count;
}

typedef struct {
    server *host;
    peer *hare, *tortoise;
} duel;

static duel begin_duel(const char *rules)
{
    duel both = {serve_race()};
    both.hare = join(both.host, TCP, rules, "hares");
    both.tortoise = join(both.host, WS, rules, "tortoises");
    peer_await_tick(both.hare, 1);
    peer_await_tick(both.tortoise, 1);
    return both;
}

Test(battle_playing, a_wrong_choice_gets_a_named_error_and_the_duel_goes_on_to_its_result)
{
    duel both = begin_duel("duel");
    ASSERT_REFUSED(choose_at(both.tortoise, 1, "attack"), "out_of_turn");
    ASSERT_REFUSED(choose_at(both.hare, 0, "attack"), "stale_choice");
    for (const char *const *choice = WORDS("flee", "undo", "skill", "dance"); *choice; choice++)
        ASSERT_REFUSED(choose_at(both.hare, 1, *choice), "illegal_choice");
    ASSERT_REFUSED(ASK(both.hare, "{'type': 'choose', 'sequence': 1, 'choice': 'skill', "
                                  "'with': {'skill': 'fly'}}"),
                   "bad_field");
    choose(both.hare, "attack");
    ASSERT_REFUSED(choose_at(both.hare, 1, "attack"), "stale_choice");
    peer_await_tick(both.tortoise, 2);
    cr_assert_eq(field_of(both.tortoise, TORTOISE, "hp"), 10);

    choose(both.hare, "attack");
    ASSERT_MATCHES(peer_await(both.tortoise, "result"),
                   "{'ending': 'knockout', 'ticks': 2, 'practice': false, 'players': ["
                   "{'outcome': 'win', 'kills': 1, 'damage_dealt': 20},"
                   "{'outcome': 'loss', 'deaths': 1, 'damage_taken': 20}]}");
}

Test(battle_playing, an_opponent_is_sent_no_sp_no_item_and_no_skill_until_it_is_used)
{
    duel both = begin_duel("duel");
    cr_assert_eq(field_of(both.hare, HARE, "sp"), 7);
    cr_assert_eq(field_of(both.hare, TORTOISE, "sp"), -1);
    cr_assert_eq(count_of(both.hare, "item"), 1);
    cr_assert_eq(count_of(both.tortoise, "item") + count_of(both.tortoise, "skill"), 0);

    ASK(both.hare,
        "{'type': 'choose', 'sequence': 1, 'choice': 'skill', 'with': {'skill': 'nap'}}");
    peer_await_tick(both.tortoise, 2);
    cr_assert_eq(count_of(both.tortoise, "skill"), 1);
    cr_assert_eq(field_of(both.tortoise, HARE, "sp"), -1);
}

Test(battle_playing, a_preview_answers_with_the_coming_turns)
{
    duel both = begin_duel("duel");
    ASSERT_MATCHES(ASK(both.hare, "{'type': 'preview', 'sequence': 1, 'choice': 'attack'}"),
                   "{'values': [%d, %d, %d]}", HARE, HARE, HARE);
    ASSERT_MATCHES(ASK(both.hare, "{'type': 'preview', 'sequence': 1, 'choice': 'skill', "
                                  "'with': {'skill': 'nap'}}"),
                   "{'values': [%d, %d, %d]}", HARE, TORTOISE, TORTOISE);
}

Test(battle_playing, a_player_who_lets_deadlines_pass_forfeits)
{
    duel both = begin_duel("blitz");
    ASSERT_MATCHES(peer_await(both.tortoise, "result"),
                   "{'ending': 'forfeit', 'players': [{'outcome': 'loss'}, {'outcome': 'win'}]}");
    WAIT_UNTIL(json_array_size(SQL(both.host, "SELECT id FROM matches WHERE ending = 'forfeit'")));
}

Test(battle_playing, a_turn_of_practice_can_be_undone)
{
    peer *hare = join(serve_race(), TCP, "practice", "hares");
    peer_await_tick(hare, 1);
    uint32_t checksum = rp_view_checksum(&hare->mirror->view);
    choose(hare, "attack");
    cr_assert_eq(field_of(hare, TORTOISE, "hp"), 10);
    choose(hare, "undo");
    cr_assert_eq(rp_view_checksum(&hare->mirror->view), checksum);

    choose(hare, "attack");
    choose(hare, "attack");
    ASSERT_MATCHES(peer_await(hare, "result"),
                   "{'practice': true, 'players': [{'outcome': 'win', 'damage_dealt': 20}]}");
}
