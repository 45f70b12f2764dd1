/* Who may use the console, from where, and the record of what they did. */
#include "tests/e2e/console/staff.h"
#include "tests/e2e/progress/den.h"
#include "tests/e2e/support/database.h"

E2E_SUITE(console_roles);

Test(console_roles, a_remote_console_needs_the_key_a_password_and_a_role)
{
    server *host = staffed_start();
    ASSERT_MATCHES(ADMIN_JSON(host, "admins"), "[]");
    const char *password = hire(host, "Olga", "owner");
    ASSERT_MATCHES(value_parse(ASSERT_SUCCEEDS(REMOTE(host, "Olga", "--json", "whoami"))),
                   "{'name': 'Olga', 'role': 'owner'}");
    cr_assert_eq(database_number("data/secrets.db", "SELECT count(*) FROM tokens"), 0);

    write_file("Olga.password", formatted("\xef\xbb\xbf%s\r\n", password));
    ASSERT_SUCCEEDS(REMOTE(host, "Olga", "status"));
    process *script = process_finish(
        process_start((launch){WORDS(REMOTE_WORDS(host, "Olga"), "--password-file", "-", "--csv"),
                               .input = formatted("%s\nwhoami\n", password)}));
    cr_assert_str_eq(ASSERT_SUCCEEDS(script), "account,name,role\n1,Olga,owner\n");

    ASSERT_FAILS(RUN(ADMIN_PROGRAM, "--server", host->at, "--user", "Olga", "status"), 2, "--key");
    ASSERT_FAILS(REMOTE(host, "Olga", "--key", repeated("ab", 32), "status"), 1,
                 "nothing was sent");
    write_file("Olga.password", "not the password\n");
    ASSERT_FAILS(REMOTE(host, "Olga", "status"), 1, "password is wrong");
    named_player(host, "Pat");
    write_file("Pat.password", PASSWORD);
    ASSERT_FAILS(REMOTE(host, "Pat", "status"), 1, "an account that has a role");
    cr_assert_null(strstr(read_file(host->process->err_path), password));
}

Test(console_roles, it_is_not_served_over_websocket_without_tls)
{
    server *host = staffed_start();
    peer *owner = staff(host, "Olga", "owner");
    for (const char *const *scheme = WORDS("http", "https"); *scheme; scheme++) {
        peer *browser = through_proxy(host, "203.0.113.5", *scheme);
        ASSERT_DONE(ASK(browser, "{'type': 'login', 'token': %s}", dump_at(owner->login, "token")));
        ASSERT_MATCHES(COMMAND(browser, "status"), "%s",
                       strcmp(*scheme, "http") ? "{'type': 'reply'}" : "{'code': 'insecure'}");
    }
}

Test(console_roles, each_command_needs_its_role)
{
    static const struct {
        const char *role, *commands;
    } tiers[] = {
        {"read-only", "help whoami status top slow nodes rooms room tail players player suspects "
                      "bans admins audit results sql tables schema "},
        {"moderator", "kick mute unmute ban unban announce close "},
        {"owner",
         "reset-password grant give delete-account role add-admin reload drain undrain backup "},
    };
    server *host = staffed_start();
    json_t *all = ADMIN_JSON(host, "help");
    const char *allowed = "";
    for (size_t tier = 0; tier < RP_COUNT(tiers); tier++) {
        peer *client = staff(host, formatted("Staff%zu", tier), tiers[tier].role);
        allowed = formatted("%s%s", allowed, tiers[tier].commands);
        const char *listed = "";
        size_t i;
        json_t *row;
        json_array_foreach (json_object_get(COMMAND(client, "help"), "rows"), i, row)
            listed = formatted("%s%s ", listed, json_string_value(json_array_get(row, 0)));
        cr_assert_str_eq(listed, allowed);
        for (; i < json_array_size(all); i++)
            ASSERT_REFUSED(COMMAND(client, text_at(json_array_get(all, i), "command"), "1"),
                           "forbidden");
    }
    cr_assert_eq(sql_number(host, "SELECT count(*) FROM audit WHERE actor_id"), 0);
}

Test(console_roles, nobody_acts_on_an_equal_or_a_higher_role)
{
    server *host = staffed_start();
    peer *owner = staff(host, "Olga", "owner");
    peer *moderator = staff(host, "Max", "moderator");
    hire(host, "Otto", "owner");
    hire(host, "Mia", "moderator");
    for (const char *const *verb = WORDS("kick", "mute", "unmute", "ban", "unban"); *verb; verb++)
        for (const char *const *name = WORDS("Max", "Mia", "Olga"); *name; name++)
            ASSERT_REFUSED(COMMAND(moderator, *verb, *name), "forbidden");
    for (const char *const *name = WORDS("Olga", "Otto"); *name; name++) {
        ASSERT_REFUSED(COMMAND(owner, "reset-password", *name), "forbidden");
        ASSERT_REFUSED(COMMAND(owner, "delete-account", *name), "forbidden");
        ASSERT_REFUSED(COMMAND(owner, "grant", *name, "anything"), "forbidden");
        ASSERT_REFUSED(COMMAND(owner, "role", *name, "none"), "forbidden");
    }
    ASSERT_REFUSED(COMMAND(owner, "role", "Mia", "owner"), "forbidden");
    ASSERT_REFUSED(COMMAND(owner, "add-admin", "Orla", "owner"), "forbidden");
    ASSERT_REFUSED(COMMAND(owner, "role", "Mia", "local"), "bad_command");
    ASSERT_REFUSED(COMMAND(owner, "role", id_of(peer_guest(host, TCP)), "read-only"), "forbidden");
    ASSERT_REFUSED(COMMAND(owner, "add-admin", "MIA", "read-only"), "name_taken");
    ASSERT_MATCHES(ADMIN_JSON(host, "bans"), "[]");

    ASSERT_DONE(COMMAND(owner, "mute", "Mia"));
    ASSERT_MATCHES(ADMIN_JSON(host, "role", "Otto", "read-only"), "{'role': 'read-only'}");
    ASSERT_DONE(COMMAND(moderator, "mute", "Otto"));
}

Test(console_roles, a_change_of_role_holds_at_once_for_those_who_are_logged_in)
{
    server *host = staffed_start();
    peer *owner = staff(host, "Olga", "owner");
    peer *pat = named_player(host, "Pat");
    ASSERT_REFUSED(COMMAND(pat, "status"), "out_of_phase");
    ASSERT_DONE(COMMAND(owner, "role", "Pat", "moderator"));
    ASSERT_DONE(COMMAND(pat, "announce", "hello"));
    ASSERT_DONE(COMMAND(owner, "role", "Pat", "read-only"));
    ASSERT_REFUSED(COMMAND(pat, "announce", "hello"), "forbidden");

    SEND(pat, "{'type': 'admin', 'id': 900, 'words': ['sql', '" ENDLESS "SELECT max(i) FROM n']}");
    WAIT_UNTIL(worker_of(host));
    ASSERT_DONE(COMMAND(owner, "role", "Pat", "none"));
    kill(worker_of(host), SIGKILL);
    ASSERT_MATCHES(peer_await(pat, "error"), "{'id': 900, 'code': 'forbidden'}");
    ASSERT_REFUSED(COMMAND(pat, "status"), "out_of_phase");
}

Test(console_roles, every_change_is_audited_and_the_record_outlives_the_account)
{
    server *host = staffed_start();
    peer *owner = staff(host, "Olga", "owner");
    peer *pat = named_player(host, "Pat");
    ASSERT_DONE(COMMAND(owner, "ban", "Pat", "forever", "aim", "bot"));
    ASSERT_DONE(COMMAND(owner, "status"));
    ASSERT_REFUSED(COMMAND(owner, "close", "5"), "not_found");
    ASSERT_DONE(COMMAND(owner, "delete-account", id_of(pat)));
    ASSERT_SUCCEEDS(ADMIN(host, "drain"));
    ASSERT_MATCHES(
        ADMIN_JSON(host, "audit"),
        "[{'actor': '(local)', 'command': 'add-admin', 'target': 'Olga', 'detail': 'owner'},"
        " {'actor': 'Olga', 'command': 'ban', 'target': '#2', 'detail': 'for ever: aim bot'},"
        " {'actor': 'Olga', 'command': 'close', 'detail': '5', 'failure': 'there is no room 5'},"
        " {'actor': 'Olga', 'command': 'delete-account', 'target': '#2', 'failure': null},"
        " {'actor': '(local)', 'command': 'drain'}]");
    ASSERT_REFUSED(by_password(host, "Pat", PASSWORD)->login, "bad_login");
}

Test(console_roles, without_its_database_only_the_admin_socket_changes_anything)
{
    server *host = staffed_start();
    peer *owner = staff(host, "Olga", "owner");
    sqlite3 *lock = database_lock("data/riposte.db");
    ASSERT_REFUSED(COMMAND(owner, "drain"), "unavailable");
    ASSERT_DONE(COMMAND(owner, "status"));
    ASSERT_MATCHES(ADMIN_JSON(host, "drain"), "{'state': 'draining'}");
    ASSERT_CONTAINS(read_file(host->process->err_path), "console: drain");
    database_unlock(lock);
}

Test(console_roles, a_reset_password_logs_the_account_out_and_is_shown_once)
{
    server *host = staffed_start();
    peer *pat = named_player(host, "Pat");
    const char *password = text_at(ADMIN_JSON(host, "reset-password", "pat"), "password");
    ASSERT_REFUSED(peer_last_words(pat), "logged_out");
    ASSERT_REFUSED(by_password(host, "Pat", PASSWORD)->login, "bad_login");
    ASSERT_DONE(by_password(host, "Pat", password)->login);
    cr_assert_null(strstr(value_dump(SQL(host, "SELECT * FROM audit")), password));
    ASSERT_FAILS(ADMIN(host, "reset-password", id_of(peer_guest(host, TCP))), 1, "no password");
}

Test(console_roles, a_granted_achievement_is_told_to_its_player)
{
    server *host = den_serve();
    peer *client = peer_guest(host, TCP);
    ASSERT_MATCHES(ADMIN_JSON(host, "grant", "Guest 1", "ratter"), "{'outcome': 'unlocked'}");
    ASSERT_CONTAINS(value_dump(peer_await(client, "progress")), "ratter");
    ASSERT_DONE(ASK(client, "{'type': 'wear', 'costume': 'pelt'}"));
    ASSERT_MATCHES(ADMIN_JSON(host, "grant", "1", "ratter"), "{'outcome': 'held already'}");
    ASSERT_FAILS(ADMIN(host, "grant", "1", "mouser"), 1, "no achievement 'mouser'");
}
