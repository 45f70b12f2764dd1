#include "tests/e2e/replays/films.h"

enum { UPDATE_AGE = 2, UPDATE_EVENTS = 5, EVENT_AGE = 1 };

film film_new(void)
{
    return (film){value_kept(json_object()), value_kept(json_array())};
}

static void add_update(film *seen, const peer *client, json_t *update)
{
    int32_t tick = client->mirror->tick;
    REQUIRE(json_integer_value(json_array_get(update, 1)) == tick,
            "the mirror has run ahead of the film");
    seen->snapshots += json_is_null(json_array_get(update, UPDATE_AGE));
    json_object_set_new(seen->states, formatted("%d", tick), json_integer(state_of(client)));
    size_t index;
    json_t *event;
    json_array_foreach (json_array_get(update, UPDATE_EVENTS), index, event) {
        json_t *age = json_array_get(event, EVENT_AGE);
        json_integer_set(age, tick - json_integer_value(age));
        json_array_append(seen->events, event);
    }
}

json_t *film_next(film *seen, peer *client)
{
    json_t *message = peer_receive(client);
    REQUIRE(message, "the server hung up");
    const char *type = json_is_array(message) ? "update" : text_at(message, "type");
    REQUIRE(strcmp(type, "unseated") != 0, "%s", value_dump(message));
    if (json_is_array(message)) add_update(seen, client, message);
    if (strcmp(type, "roster") == 0) seen->roster = message;
    if (strcmp(type, "result") == 0 || strcmp(type, "playback") == 0) seen->end = message;
    return message;
}

void film_until_tick(film *seen, peer *client, int32_t tick)
{
    while (json_object_size(seen->states) == 0 || client->mirror->tick < tick)
        film_next(seen, client);
}

void film_to_end(film *seen, peer *client)
{
    for (seen->end = NULL; !seen->end;) film_next(seen, client);
}

size_t assert_same_states(const film *one, const film *other)
{
    size_t shared = 0;
    const char *tick;
    json_t *state;
    json_object_foreach (one->states, tick, state) {
        const json_t *counterpart = json_object_get(other->states, tick);
        REQUIRE(!counterpart || json_equal(state, counterpart), "tick %s differs", tick);
        shared += counterpart != NULL;
    }
    return shared;
}

long long room_of(const player *who)
{
    return int_at(who->seat, "room");
}

json_t *ask_to_watch(peer *client, long long match, const char *more)
{
    return ASK(client, "{'type': 'watch', 'match': %lld%s}", match, more);
}

film watch_whole(const server *host, long long match)
{
    peer *viewer = peer_guest(host, TCP);
    ASSERT_MATCHES(ask_to_watch(viewer, match, ", 'speed': 16"), "{'type': 'reply'}");
    film seen = film_new();
    film_to_end(&seen, viewer);
    peer_hang_up(viewer);
    return seen;
}

player solve_corridor(const server *host)
{
    player only = sit_down(host, "solo");
    walk(only.client, STEPS_TO_EXIT);
    peer_await(only.client, "result");
    return only;
}
