#include "tests/e2e/accounts/players.h"

#include <sqlite3.h>

server *cheap_server(void)
{
    return CHEAP_SERVER("--password-threads", "2");
}

json_t *ask_to_register(peer *guest, const char *name, const char *password)
{
    return ASK(guest, "{'type': 'register', 'name': '%s', 'password': '%s'}", name, password);
}

peer *named_player(const server *host, const char *name)
{
    peer *player = peer_guest(host, TCP);
    ASSERT_DONE(ask_to_register(player, name, PASSWORD));
    return player;
}

peer *log_in(peer *client, const char *name, const char *password)
{
    client->login =
        ASK(client, "{'type': 'login', 'name': '%s', 'password': '%s'}", name, password);
    return client;
}

peer *by_password(const server *host, const char *name, const char *password)
{
    return log_in(peer_connect(host, TCP), name, password);
}

peer *by_token_of(const server *host, const peer *earlier)
{
    peer *client = peer_connect(host, TCP);
    client->login = ASK(client, "{'type': 'login', 'token': %s}", dump_at(earlier->login, "token"));
    return client;
}

peer *through_proxy(const server *host, const char *client_address, const char *scheme)
{
    peer *client = peer_open(
        host, WS,
        formatted("X-Forwarded-For: %s\r\nX-Forwarded-Proto: %s", client_address, scheme));
    client->hello = peer_receive(client);
    /* One that is refused counts against its address until it has gone. */
    if (json_object_get(client->hello, "code")) peer_hang_up(client);
    return client;
}

static int keep_value(void *last, int count, char **values, char **names)
{
    (void)names;
    *(long long *)last = values[count - 1] ? strtoll(values[count - 1], NULL, 10) : 0;
    return 0;
}

long long tamper(const char *database, const char *sql)
{
    sqlite3 *handle;
    long long last = 0;
    REQUIRE(sqlite3_open(formatted("data/%s.db", database), &handle) == SQLITE_OK &&
                sqlite3_busy_timeout(handle, PATIENCE_MS) == SQLITE_OK &&
                sqlite3_exec(handle, sql, keep_value, &last, NULL) == SQLITE_OK,
            "%s: %s", sql, sqlite3_errmsg(handle));
    sqlite3_close(handle);
    return last;
}
