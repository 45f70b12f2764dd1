#include "tests/e2e/progress/den.h"

E2E_SUITE(account_settings);

#define SET(client, ...) ASK(client, "{'type': 'settings', 'set': {%s}}", formatted(__VA_ARGS__))

static const char *settings_of(peer *client)
{
    return dump_at(ASK(client, "{'type': 'settings'}"), "settings");
}

Test(account_settings, any_values_are_merged_removed_and_kept_for_that_account_alone)
{
    server *host = den_serve();
    peer *ann = peer_guest(host, TCP);
    SET(ann, "'theme': 'night', 'volume': 0.5, 'музыка': true");
    SET(ann, "'theme': 'dawn', 'volume': null, 'keys': {'jump': ['space', 32]}");
    cr_assert_str_eq(settings_of(peer_guest(host, TCP)), "{}");

    server_kill(host);
    peer *again = peer_connect(SERVER_START("--pack", "den"), WS);
    ASK(again, "{'type': 'login', 'token': %s}", dump_at(ann->login, "token"));
    cr_assert(
        json_equal(value_parse(settings_of(again)), value_of("{'theme': 'dawn', 'музыка': true, "
                                                             "'keys': {'jump': ['space', 32]}}")));
}

Test(account_settings, a_change_that_would_pass_a_limit_changes_nothing)
{
    peer *ann = peer_guest(den_serve(), TCP);
    const char *full = "'n0': 0";
    for (int i = 1; i < 64; i++) full = formatted("%s, 'n%d': 0", full, i);
    const char *before = dump_at(SET(ann, "%s", full), "settings");

    ASSERT_REFUSED(SET(ann, "'n0': 1, 'one_more': 1"), "too_large");
    ASSERT_REFUSED(SET(ann, "'n0': 1, 'n1': '%s'", repeated("x", 8000)), "too_large");
    ASSERT_REFUSED(SET(ann, "'n0': 1, '': 1"), "bad_field");
    ASSERT_REFUSED(SET(ann, "'n0': null, '%s': 1", repeated("x", 65)), "bad_field");
    cr_assert_str_eq(settings_of(ann), before);

    ASSERT_MATCHES(SET(ann, "'one_more': '%s', 'n0': null", repeated("x", 7000)),
                   "{'settings': {'n1': 0}}");
}

Test(account_settings, may_fill_their_bytes_exactly)
{
    peer *ann = peer_guest(den_serve(), TCP);
    const char *name = repeated("n", 64);
    const size_t room = 8192 - 64 - 3; /* MessagePack puts three bytes before such a string */
    ASSERT_REFUSED(SET(ann, "'%s': '%s'", name, repeated("x", room + 1)), "too_large");
    ASSERT_MATCHES(SET(ann, "'%s': '%s'", name, repeated("x", room)), "{'type': 'reply'}");
}
