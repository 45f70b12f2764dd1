/* What a client saw of a match, live or in a replay, so that the two can be compared. */
#pragma once

#include "tests/e2e/rooms/matches.h"

#define ROOMS_DB "data/rooms.db"

typedef struct {
    json_t *states; /* from each update's tick, as text, to the mirror's checksum */
    json_t *events; /* in order, each with its tick in place of its age */
    json_t *roster; /* the last */
    json_t *end;    /* the message that ended it */
    int snapshots;
} film;

film film_new(void);
/* Reads one message, adds it to the film and returns it. */
json_t *film_next(film *seen, peer *client);
void film_until_tick(film *seen, peer *client, int32_t tick);
/* Up to a `result`, or the push that ends a replay. */
void film_to_end(film *seen, peer *client);

/* Every tick that both have has the same state. Returns how many those are. */
size_t assert_same_states(const film *one, const film *other);

long long room_of(const player *who);
/* `more` is further keys, each after a comma. */
json_t *ask_to_watch(peer *client, long long match, const char *more);
/* A new guest watches all of it, as fast as it goes. */
film watch_whole(const server *host, long long match);

/* A solo puzzle, solved. */
player solve_corridor(const server *host);
