/* The processes that have rooms, as the lobby and the console see them: the nodes of a cluster, or
 * else this process alone. Either way they are reached only by orders, which are messages. */
#pragma once

#include "base/address.h"
#include "proto/noise.h"
#include "proto/read.h"
#include "server/content/pack.h"
#include "server/store/store.h"

enum { RP_SITE_SILENCE_MS_MAX = 3500, RP_SITE_TEXT_SIZE = 300 };

typedef struct rp_sites rp_sites;

typedef struct {
    int32_t rules; /* its index in the site's pack */
    int64_t noted_at_ms, serial;
} rp_vacancy;

typedef struct {
    rp_sites *sites;
    int64_t id;      /* in the table `nodes`; 0 until it is stored */
    rp_key identity; /* zeros for this process */

    /* As of its last report. */
    int64_t heard_at_ms;
    char name[RP_SITE_TEXT_SIZE];
    char address[RP_SITE_TEXT_SIZE], url[RP_SITE_TEXT_SIZE]; /* "" if players need not move */
    rp_key key;
    uint8_t pack[RP_HASH_BYTES];
    int64_t load; /* with the places that have been ordered since */
    bool takes_rooms;
    RP_LIST(rp_vacancy) vacancies; /* rule sets with a room that a stranger may join */

    int64_t last_match_id; /* 0 until it has been given a run of them */
    int64_t last_notice;
    bool is_being_stored, is_being_notified, has_all_notices;
} rp_site;

/* Takes an order to a site. `answered` is called exactly once, with nothing if no answer came. */
typedef struct {
    void (*carry)(void *context, const rp_site *site, rp_bytes order,
                  void (*answered)(void *asker, rp_bytes answer), void *asker);
    void *context;
} rp_carrier;

typedef struct {
    int64_t id;
    rp_site *site;
} rp_id_run;

/* Fill the first part and zero the rest. */
struct rp_sites {
    uv_loop_t *loop;
    rp_store *store;
    rp_pack *const *pack; /* the one that new rooms are to get */
    rp_carrier carrier;

    RP_LIST(rp_site *) all;
    RP_LIST(rp_id_run) runs; /* in order of id */
    rp_site *local;          /* NULL in a cluster */
    int64_t last_vacancy;
    bool is_closed;
};

/* sites.c */

/* Before the store has had a job. `local_report` is that of this process's own rooms, or NULL. */
bool rp_sites_open(rp_sites *sites, const rp_object *local_report, rp_error *error);
/* Before the store closes. */
void rp_sites_close(rp_sites *sites);
void rp_sites_free(rp_sites *sites);

void rp_sites_note_report(rp_sites *sites, const rp_key *identity, const rp_object *report);

bool rp_site_is_there(const rp_site *site);
/* The site that was given this id to use, there or not; or NULL. */
rp_site *rp_sites_find_by_match(const rp_sites *sites, int64_t match);

/* Both choose among those that take new rooms and have the right pack, and may return NULL. */
rp_site *rp_sites_least_loaded(const rp_sites *sites);
rp_site *rp_sites_with_vacancy(const rp_sites *sites, int32_t rules);

void rp_site_note_vacancy(rp_site *site, int32_t rules);
/* Unless it was noted again after `sites->last_vacancy` had this value. */
void rp_site_drop_vacancy(rp_site *site, int32_t rules, int64_t as_of);

/* One that no match has had or will have. */
int64_t rp_site_new_match_id(rp_site *site);

/* orders.c */

/* Exactly one of `answer` and `refusal` is set. Neither outlasts the call. */
typedef void rp_site_answered(void *context, rp_site *site, const rp_object *answer,
                              const rp_refusal *refusal);

/* `answered` is called exactly once, at once or later. A site that is silent is `unavailable`. */
void rp_site_ask(rp_site *site, rp_bytes order, rp_site_answered *answered, void *context);
/* Asks each site that is there. `finished` is called after the last has answered. */
void rp_sites_ask_all(rp_sites *sites, rp_bytes order, rp_site_answered *answered,
                      void (*finished)(void *context), void *context);

/* notices.c: orders that every site must get, in order and at least once, even one that is away. */

/* On the store's thread, in the transaction that calls for it. */
void rp_notice_add(rp_database *database, rp_bytes order);
/* Call on the loop when that is stored. */
void rp_sites_spread_notices(rp_sites *sites);
void rp_site_catch_up(rp_site *site);
