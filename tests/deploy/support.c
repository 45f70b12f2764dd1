#include "tests/deploy/support.h"

#include "base/memory.h"

const char *tool(const char *name)
{
    const char *line = ASSERT_SUCCEEDS(RUN("/bin/sh", SOURCE_FOLDER "/tools/unpack.sh", name));
    return formatted("%.*s", (int)strcspn(line, "\n"), line);
}

const char *replaced(const char *text, const char *old, const char *new)
{
    REQUIRE(strstr(text, old), "\"%s\" is not in: %s", old, text);
    rp_buffer result = {0};
    for (const char *found; (found = strstr(text, old)); text = found + strlen(old))
        rp_buffer_printf(&result, "%.*s%s", (int)(found - text), text, new);
    rp_buffer_printf(&result, "%s", text);
    return keep(result.data, free);
}

const char *port_of(const char *at)
{
    return strrchr(at, ':') + 1;
}

const server *listener_at(const char *at)
{
    server *listener = keep(rp_alloc(sizeof *listener), free);
    listener->at = at;
    rp_error error;
    REQUIRE(rp_address_parse(at, 0, &listener->address, &error), "%s", error.text);
    return listener;
}

const char *http_get(const char *at, const char *path, const char *headers)
{
    return server_exchange(listener_at(at),
                           formatted("GET %s HTTP/1.0\r\nHost: %s\r\n%s\r\n", path, at, headers));
}

static bool has_stored_a_fight(const server *host)
{
    return json_array_size(SQL(host, "SELECT id FROM matches JOIN match_players ON match_id = id "
                                     "WHERE ending = 'time' AND damage_dealt > 0")) > 0;
}

void play_a_match(const server *host, const char *program, const char *at, const char *transport)
{
    process *bots = process_start((launch){WORDS(program, "--server", at, "--transport", transport,
                                                 "--bots", "4", "--seconds", "100", "--json")});
    WAIT_UNTIL(process_has_ended(bots) || has_stored_a_fight(host));
    json_t *summary = value_parse(ASSERT_SUCCEEDS(process_stop(bots, SIGINT)));
    ASSERT_MATCHES(summary, "{'joined': 4, 'errors': 0, 'desyncs': 0}");
    cr_assert_gt(int_at(summary, "actions_acknowledged"), 0);
}
