#include "tests/e2e/console/staff.h"

#include <glob.h>
#include <stdio.h>

server *staffed_restart(void)
{
    return GAME_SERVER("--password-memory", "1", "--grace", "600", "--trust-proxy", "127.0.0.1");
}

server *staffed_start(void)
{
    write_game();
    return staffed_restart();
}

const char *hire(const server *host, const char *name, const char *role)
{
    const char *password = text_at(ADMIN_JSON(host, "add-admin", name, role), "password");
    write_file(formatted("%s.password", name), formatted("%s\n", password));
    return password;
}

peer *staff(const server *host, const char *name, const char *role)
{
    const char *password = hire(host, name, role);
    peer *client = log_in(peer_connect(host, WS), name, password);
    ASSERT_DONE(client->login);
    return client;
}

json_t *peer_command(peer *client, const char *const *words)
{
    json_t *request = value_of("{'type': 'admin', 'words': []}");
    for (; *words; words++)
        json_array_append_new(json_object_get(request, "words"), json_string(*words));
    return peer_ask(client, request);
}

const char *id_of(const peer *client)
{
    return dump_at(client->login, "account");
}

const char *room_id_of(const player *who)
{
    return dump_at(who->seat, "room");
}

json_t *say(peer *client, const char *text)
{
    return ASK(client, "{'type': 'chat', 'text': '%s'}", text);
}

long long sql_number(const server *host, const char *sql)
{
    return int_at(json_array_get(SQL(host, "SELECT (%s) AS n", sql), 0), "n");
}

pid_t worker_of(const server *host)
{
    glob_t threads;
    char pattern[64];
    char first[16] = "";
    snprintf(pattern, sizeof pattern, "/proc/%d/task/*/children", host->process->pid);
    glob(pattern, 0, NULL, &threads);
    for (size_t i = 0; i < threads.gl_pathc && !first[0]; i++) {
        FILE *children = fopen(threads.gl_pathv[i], "re");
        if (children && !fgets(first, sizeof first, children)) first[0] = '\0';
        if (children) fclose(children);
    }
    globfree(&threads);
    return (pid_t)strtol(first, NULL, 10);
}

process *start_endless_query(const server *host)
{
    WAIT_UNTIL(!worker_of(host));
    process *console = process_start((launch){
        WORDS(ADMIN_PROGRAM, "--data", host->data, "sql", ENDLESS "SELECT max(i) FROM n")});
    WAIT_UNTIL(worker_of(host));
    return console;
}
