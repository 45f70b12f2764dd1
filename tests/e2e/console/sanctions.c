/* Kicks, mutes and bans. */
#include "tests/e2e/console/staff.h"

E2E_SUITE(console_sanctions);

#define ASSERT_TOLD(answer, code, words)                                                           \
    do {                                                                                           \
        const json_t *told = answer;                                                               \
        ASSERT_REFUSED(told, code);                                                                \
        ASSERT_CONTAINS(text_at(told, "message"), words);                                          \
    } while (0)

static json_t *log_in_from(const server *host, const char *address)
{
    return ASK(through_proxy(host, address, "https"), "{'type': 'login'}");
}

Test(console_sanctions, a_kick_takes_the_seat_but_not_the_account)
{
    server *host = staffed_start();
    player stays = sit_down(host, "pair");
    player goes = sit_down(host, "pair");
    ASSERT_MATCHES(ADMIN_JSON(host, "kick", id_of(goes.client), "take", "a", "break"),
                   "{'account': 2, 'done': 'kick'}");
    ASSERT_TOLD(peer_last_words(goes.client), "kicked", "you were kicked: take a break");
    ASSERT_MATCHES(SQL(host, "SELECT account_id FROM live_players"), "[{'account_id': 1}]");
    ASSERT_MATCHES(ask_to_resume(&goes, host), "{'type': 'error'}");
    ASSERT_DONE(by_token_of(host, goes.client)->login);
    ASSERT_SERVED(stays.client);
}

Test(console_sanctions, a_ban_keeps_every_login_out_until_it_ends_or_is_lifted)
{
    server *host = staffed_start();
    peer *pat = named_player(host, "Pat");
    const char *until = text_at(ADMIN_JSON(host, "ban", "Pat", "7d", "don't cheat"), "until");
    const char *why = formatted("this account is banned until %s UTC: don't cheat", until);
    cr_assert_eq(
        sql_number(host, "SELECT round(julianday(expires_at) - julianday()) = 7 FROM bans"), 1);
    ASSERT_TOLD(peer_last_words(pat), "banned", why);

    server_kill(host);
    host = staffed_restart();
    ASSERT_TOLD(by_token_of(host, pat)->login, "banned", why);
    ASSERT_TOLD(by_password(host, "Pat", PASSWORD)->login, "banned", why);
    ASSERT_REFUSED(by_password(host, "Pat", "a wrong guess")->login, "bad_login");
    ASSERT_MATCHES(ADMIN_JSON(host, "bans"), "[{'kind': 'ban', 'who': 'Pat', 'until': '%s'}]",
                   until);

    tamper("riposte", "UPDATE bans SET expires_at = datetime('now', '-1 second')");
    ASSERT_DONE(by_token_of(host, pat)->login);
    ASSERT_MATCHES(ADMIN_JSON(host, "bans"), "[]");
    ASSERT_MATCHES(ADMIN_JSON(host, "ban", "Pat", "for", "good"), "{'until': 'forever'}");
    ASSERT_TOLD(by_token_of(host, pat)->login, "banned", "banned: for good");
    ASSERT_SUCCEEDS(ADMIN(host, "unban", "Pat"));
    ASSERT_DONE(by_token_of(host, pat)->login);
    ASSERT_FAILS(ADMIN(host, "unban", "Pat"), 1, "there is no ban of Pat");
}

Test(console_sanctions, a_ban_of_addresses_covers_its_range_and_spares_those_with_a_role)
{
    server *host = staffed_start();
    peer *owner =
        log_in(through_proxy(host, "203.0.113.9", "https"), "Olga", hire(host, "Olga", "owner"));
    peer *idler = through_proxy(host, "203.0.113.8", "https");
    ASSERT_DONE(ASK(idler, "{'type': 'login'}"));
    player seated = {through_proxy(host, "203.0.113.7", "https")};
    seated.client->login = ASK(seated.client, "{'type': 'login'}");
    seated.seat = peer_sit(seated.client, ASK(seated.client, "{'type': 'join', 'rules': 'pair'}"));

    ASSERT_MATCHES(ADMIN_JSON(host, "ban", "203.0.113.77/24", "1h", "flood"),
                   "{'address': '203.0.113.0/24'}");
    ASSERT_TOLD(peer_last_words(idler), "banned", "your address is banned until");
    ASSERT_TOLD(peer_last_words(seated.client), "banned", "flood");
    ASSERT_MATCHES(ask_to_resume(&seated, host), "{'type': 'error'}");
    long long accounts = sql_number(host, "SELECT count(*) FROM accounts");
    ASSERT_TOLD(log_in_from(host, "203.0.113.0"), "banned", "flood");
    ASSERT_TOLD(log_in_from(host, "203.0.113.255"), "banned", "flood");
    cr_assert_eq(sql_number(host, "SELECT count(*) FROM accounts"), accounts);
    ASSERT_DONE(log_in_from(host, "203.0.112.255"));
    ASSERT_DONE(log_in_from(host, "203.0.114.0"));
    ASSERT_DONE(ASK(through_proxy(host, "203.0.113.9", "https"), "{'type': 'login', 'token': %s}",
                    dump_at(owner->login, "token")));

    ASSERT_DONE(COMMAND(owner, "unban", "203.0.113.0/24"));
    ASSERT_DONE(log_in_from(host, "203.0.113.7"));
    ASSERT_MATCHES(ADMIN_JSON(host, "ban", "2001:db8::1"), "{'address': '2001:db8::/64'}");
    ASSERT_TOLD(log_in_from(host, "2001:db8::2"), "banned", "banned");
    ASSERT_DONE(log_in_from(host, "2001:db8:0:1::1"));
}

Test(console_sanctions, a_mute_holds_in_every_room_and_across_a_crash)
{
    server *host = staffed_start();
    player loud = sit_down(host, "duo");
    player quiet = sit_down(host, "duo");
    ASSERT_SUCCEEDS(ADMIN(host, "mute", id_of(loud.client), "1d", "spam"));
    ASSERT_TOLD(say(loud.client, "buy gold"), "muted", "UTC: spam");
    ASSERT_DONE(say(quiet.client, "at last"));
    ASSERT_MATCHES(peer_await(quiet.client, "chat"), "{'text': 'at last'}");

    server_kill(host);
    host = staffed_restart();
    resume(&loud, host);
    ASSERT_TOLD(say(loud.client, "buy gold"), "muted", "you are muted");
    peer *again = by_token_of(host, loud.client);
    ASSERT_DONE(peer_sit(again, ASK(again, "{'type': 'join', 'rules': 'pair'}")));
    ASSERT_TOLD(say(again, "buy gold"), "muted", "you are muted");

    ASSERT_SUCCEEDS(ADMIN(host, "unmute", id_of(loud.client)));
    ASSERT_DONE(say(again, "sorry"));
    ASSERT_SUCCEEDS(ADMIN(host, "mute", id_of(loud.client), "1s"));
    WAIT_UNTIL(value_matches(say(again, "now?"), value_of("{'type': 'reply'}")));
}

Test(console_sanctions, a_slip_is_refused_and_changes_nothing)
{
    server *host = staffed_start();
    peer *pat = named_player(host, "Pat");
    for (const char *const *time = WORDS("7days", "7", "0d", "99999999999999999999d"); *time;
         time++)
        ASSERT_FAILS(ADMIN(host, "ban", "Pat", *time), 2, "is not a time");
    for (const char *const *range = WORDS("0.0.0.0/0", "10.0.0.0/7", "::/0", "::/64"); *range;
         range++)
        ASSERT_FAILS(ADMIN(host, "ban", *range), 2, "too wide");
    ASSERT_FAILS(ADMIN(host, "ban", "10.0.0/8"), 2, "is not an IP address");
    ASSERT_FAILS(ADMIN(host, "ban"), 2, "'ban' needs an ACCOUNT|ADDRESS");
    ASSERT_FAILS(ADMIN(host, "unmute", "Pat", "now"), 2, "takes ACCOUNT");
    ASSERT_FAILS(ADMIN(host, "ban", "Nobody"), 1, "there is no account 'Nobody'");
    ASSERT_FAILS(ADMIN(host, "kick", "Pat", "one\ninfo: forged"), 2, "one plain line");
    ASSERT_FAILS(ADMIN(host, "mute", "Pat", repeated("x", 201)), 2, "at most 200 bytes");
    ASSERT_SERVED(pat);
    ASSERT_MATCHES(ADMIN_JSON(host, "audit"), "[]");
}

Test(console_sanctions, digits_are_an_id_unless_an_at_sign_makes_them_a_name)
{
    server *host = staffed_start();
    peer_guest(host, TCP);
    named_player(host, "1");
    ASSERT_MATCHES(ADMIN_JSON(host, "mute", "1"), "{'account': 1, 'name': 'Guest 1'}");
    ASSERT_MATCHES(ADMIN_JSON(host, "mute", "@1"), "{'account': 2, 'name': '1'}");
}
