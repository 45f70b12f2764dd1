/* Many bots on one event loop. */
#pragma once

#include "base/list.h"
#include "clients/bot/brain.h"
#include "clients/bot/quest.h"
#include "clients/bot/report.h"

#include <uv.h>

typedef struct {
    const char *address; /* as rp_client_connect takes it */
    const char *key;     /* or NULL */
    bool remembers_key;
    const char *known_keys; /* NULL for the usual file */
    const char *mode;       /* NULL for that of `rules`; in a campaign, for any */
    const char *rules;      /* NULL for the shortest of the mode, or the campaign's first */
    bool follows_campaign;
    int64_t bots, seconds;
    bool hurries; /* in turn modes */
    bool uses_udp, spins;
    int64_t latency_ms, jitter_ms, loss_percent;
    size_t descriptors_max;
} rp_plan;

static inline bool rp_plan_impairs(const rp_plan *plan)
{
    return plan->latency_ms || plan->jitter_ms || plan->loss_percent;
}

typedef struct rp_swarm rp_swarm;

typedef enum {
    RP_BOT_WAITING,
    RP_BOT_CONNECTING,
    RP_BOT_SHOPPING,
    RP_BOT_RESTING, /* between matches */
    RP_BOT_JOINING,
    RP_BOT_STUDYING, /* seated, and fetching the room's pack */
    RP_BOT_PLAYING,
    RP_BOT_DONE
} rp_bot_stage;

typedef struct {
    uv_poll_t *poll;
    rp_socket socket;
} rp_watch;

typedef struct {
    rp_swarm *swarm;
    const rp_brain *brain; /* of its latest seat */
    rp_player player;
    rp_quest quest;
    rp_bot_stage stage;
    bool has_joined, is_leaving, is_interrupted;
    int64_t updated_at_ns; /* 0 before a match's first update */
    int64_t joins_at_ns, pack_request;
    bool has_news;
    int64_t request, chooses_at_ns; /* in turn modes */
    rp_watch watches[RP_CLIENT_SOCKETS];
    int64_t wakes_at_ns; /* on an impaired link, for a packet that is being held back */
} rp_bot;

typedef enum {
    RP_SWARM_SCOUTING, /* the first bot goes alone, to learn the server's key and pack */
    RP_SWARM_JOINING,
    RP_SWARM_MEASURING,
    RP_SWARM_LEAVING,
    RP_SWARM_DONE,
} rp_swarm_stage;

/* A version of the server's pack. After a reload, rooms of several may be open at once. */
typedef struct {
    char hash[80];
    rp_value *pack;
    void **lore; /* for each rule set; NULL until a bot has a seat in such a room */
} rp_edition;

struct rp_swarm {
    rp_plan plan;
    rp_report report;
    uv_loop_t loop;
    uv_timer_t timer;
    uv_signal_t signals[2];
    bool shows_progress;

    rp_swarm_stage stage;
    int64_t stage_began_ns, began_ns, progress_at_ns;
    int64_t turns_given, payload_before;
    rp_bot *bots;
    int64_t started, settled, done; /* a bot has settled once it has joined or failed */

    char key[80], rules_id[80];
    RP_LIST(rp_edition) editions;
};

/* Fill `plan` in a zeroed swarm. On return, `report` is complete. */
void rp_swarm_run(rp_swarm *swarm);
void rp_swarm_free(rp_swarm *swarm);

/* Counts an error, and prints the first few. */
void rp_swarm_complain(rp_swarm *swarm, const char *message);

/* Whether the limit on open files lets every bot have so many sockets. */
bool rp_plan_has_descriptors(const rp_plan *plan, size_t sockets_each, rp_error *error);

/* Takes a pack that a bot has fetched. Returns whether there is something to play. */
bool rp_swarm_learn(rp_swarm *swarm, const rp_client *scout, const rp_notice *pack);
/* NULL if no bot has fetched it yet. */
rp_edition *rp_swarm_edition(const rp_swarm *swarm, const char *hash);

/* Gives the bot a brain, lore and an empty mind for that rule set. */
bool rp_edition_prepare(rp_edition *edition, const char *rules, rp_bot *bot, rp_error *error);

/* bot.c */
void rp_bot_start(rp_bot *bot);
void rp_bot_take_turn(rp_bot *bot, bool also_poll);
void rp_bot_wake(rp_bot *bot);
/* How many it needs in the room that it is in. */
size_t rp_bot_sockets(const rp_bot *bot);
void rp_bot_leave(rp_bot *bot);
void rp_bot_stop(rp_bot *bot);
