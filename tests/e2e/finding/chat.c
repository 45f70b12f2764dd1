#include "tests/e2e/rooms/matches.h"

E2E_SUITE(chat);

static json_t *say(const player *who, const char *text)
{
    return ASK(who->client, "{'type': 'chat', 'text': '%s'}", text);
}

static void assert_hears_next(const player *who, const char *text)
{
    ASSERT_MATCHES(peer_await(who->client, "chat"), "{'text': '%s'}", text);
}

Test(chat, reaches_the_room_as_it_was_typed_and_no_other_room)
{
    server *host = game_start();
    player first = sit_down(host, "duo");
    player second = sit_down(host, "duo");
    player elsewhere = sit_down(host, "solo");
    const char *text = "<b>gg</b> 👨‍👩‍👧 مرحبا می‌خواهم";
    say(&first, text);
    ASSERT_MATCHES(
        peer_await(second.client, "chat"), "{'account': %s, 'name': %s, 'seat': 0, 'text': '%s'}",
        dump_at(first.client->login, "account"), dump_at(first.client->login, "name"), text);
    assert_hears_next(&first, text);
    say(&elsewhere, "alone");
    assert_hears_next(&elsewhere, "alone");
}

Test(chat, refuses_what_is_blank_long_or_not_one_plain_line)
{
    server *host = game_start();
    for (const char *const *text =
             WORDS("", " \\u200b", "a\\nb", "\\u001b[2J", "a\\u202eb", repeated("x", 501));
         *text; text++)
        ASSERT_REFUSED(say((player[]){sit_down(host, "solo")}, *text), "bad_field");
    ASSERT_MATCHES(say((player[]){sit_down(host, "solo")}, repeated("x", 500)),
                   "{'type': 'reply'}");
}

Test(chat, is_limited_in_rate)
{
    player talker = sit_down(game_start(), "solo");
    for (int i = 0; i < 5; i++) ASSERT_MATCHES(say(&talker, "hi"), "{'type': 'reply'}");
    for (int i = 0; i < 100; i++) SEND(talker.client, "{'type': 'chat', 'id': 99, 'text': 'hi'}");
    ASSERT_REFUSED(peer_await(talker.client, "error"), "rate_limited");
}

Test(chat, from_a_muted_account_is_not_sent_even_after_resuming)
{
    server *host = game_start();
    player pest = sit_down(host, "duo");
    player other = sit_down(host, "duo");
    const char *account = dump_at(pest.client->login, "account");
    ASK(other.client, "{'type': 'mute', 'account': %s}", account);
    resume(&other, host);
    say(&pest, "unheard");
    ASK(other.client, "{'type': 'mute', 'account': %s, 'muted': false}", account);
    say(&pest, "sorry");
    assert_hears_next(&other, "sorry");
}

Test(chat, from_spectators_reaches_only_spectators)
{
    server *host = game_start();
    player only = sit_down(host, "solo");
    player watcher = enter(host, formatted("{'type': 'join', 'room': %lld, 'spectate': true}",
                                           int_at(only.seat, "room")));
    say(&watcher, "go right");
    say(&only, "hello");
    assert_hears_next(&only, "hello");
    assert_hears_next(&watcher, "go right");
    assert_hears_next(&watcher, "hello");
}
