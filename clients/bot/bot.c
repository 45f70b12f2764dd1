/* One bot: an ordinary client that logs in, and joins one match after another. */
#include "clients/bot/swarm.h"

#include "base/clock.h"

#include <sodium.h>
#include <string.h>

enum {
    THINK_MS_MIN = 150,
    THINK_MS_SPREAD = 200,
    HURRIED_THINK_MS = 10, /* the protocol's limit on choices */
    JOIN_MS_MIN = 200,     /* and on joins */
    TROUBLE_WAIT_MS = 500,
    ANY_SOCKET = -1,
};

static void pump(rp_bot *bot, int index);

static void on_ready(uv_poll_t *poll, int status, int events)
{
    (void)events;
    rp_bot *bot = poll->data;
    /* libuv stops watching a socket that reports an error, so it has to be told again. */
    for (int i = 0; i < RP_CLIENT_SOCKETS && status < 0; i++) bot->watches[i].socket.fd = -1;
    int index = 0;
    while (bot->watches[index].poll != poll) index++;
    pump(bot, index);
}

static void free_handle(uv_handle_t *handle)
{
    free(handle);
}

static void unwatch(rp_watch *watch)
{
    if (watch->poll) uv_close((uv_handle_t *)watch->poll, free_handle);
    watch->poll = NULL;
}

static void watch_sockets(rp_bot *bot)
{
    if (rp_plan_impairs(&bot->swarm->plan))
        bot->wakes_at_ns =
            rp_clock_ns() + (rp_client_timeout_ms(bot->player.client) - 1) * RP_NS_PER_MS;
    rp_socket sockets[RP_CLIENT_SOCKETS];
    /* All the old ones first: a new socket may have taken over another's number. */
    for (int i = 0; i < RP_CLIENT_SOCKETS; i++) {
        sockets[i] = rp_client_socket(bot->player.client, i);
        if (sockets[i].fd != bot->watches[i].socket.fd ||
            sockets[i].serial != bot->watches[i].socket.serial)
            unwatch(&bot->watches[i]);
    }
    for (int i = 0; i < RP_CLIENT_SOCKETS; i++) {
        rp_watch *watch = &bot->watches[i];
        if (sockets[i].fd < 0 ||
            (watch->poll && watch->socket.wants_write == sockets[i].wants_write))
            continue;
        if (!watch->poll) {
            watch->poll = rp_alloc(sizeof *watch->poll);
            if (uv_poll_init_socket(&bot->swarm->loop, watch->poll, sockets[i].fd) != 0) abort();
            watch->poll->data = bot;
        }
        watch->socket = sockets[i];
        uv_poll_start(watch->poll, UV_READABLE | (sockets[i].wants_write ? UV_WRITABLE : 0),
                      on_ready);
    }
}

static void retire(rp_bot *bot)
{
    if (bot->stage == RP_BOT_DONE) return;
    bot->stage = RP_BOT_DONE;
    bot->swarm->done++;
    bot->swarm->settled += !bot->has_joined;
    for (int i = 0; i < RP_CLIENT_SOCKETS; i++) unwatch(&bot->watches[i]);
}

static void fail(rp_bot *bot, const char *message)
{
    bot->is_interrupted = false;
    rp_swarm_complain(bot->swarm, message);
    retire(bot);
}

static void join_next(rp_bot *bot)
{
    int64_t now_ns = rp_clock_ns();
    bot->stage = now_ns < bot->joins_at_ns || bot->is_interrupted ? RP_BOT_RESTING : RP_BOT_JOINING;
    if (bot->is_leaving) retire(bot);
    if (bot->stage != RP_BOT_JOINING) return;
    bot->joins_at_ns = now_ns + JOIN_MS_MIN * RP_NS_PER_MS;
    rp_quest_go_on(&bot->quest, bot->player.client, bot->swarm->rules_id);
}

/* `request` is the next about its character, or 0 if it has what it wants. */
static void shop(rp_bot *bot, int64_t request)
{
    bot->stage = RP_BOT_SHOPPING;
    bot->request = request;
    if (!request) join_next(bot);
}

static void take_result(rp_bot *bot, const rp_value *result)
{
    rp_swarm *swarm = bot->swarm;
    rp_report_match(&swarm->report, rp_value_int(rp_value_get(result, "room")));
    if (swarm->plan.follows_campaign) rp_quest_note_result(&bot->quest, result);
    swarm->report.campaigns_finished += bot->quest.is_complete;
    bot->is_leaving |= bot->quest.is_complete;
    if (swarm->plan.follows_campaign && !bot->is_leaving)
        shop(bot, rp_client_request(bot->player.client, "character", NULL));
    else
        join_next(bot);
}

static void fetch_pack(rp_bot *bot)
{
    if (!bot->pack_request) bot->pack_request = rp_client_fetch_pack(bot->player.client);
}

static void begin_playing(rp_bot *bot)
{
    rp_swarm *swarm = bot->swarm;
    rp_edition *edition = rp_swarm_edition(swarm, rp_client_pack_hash(bot->player.client));
    if (!edition) {
        fetch_pack(bot);
        return;
    }
    rp_error error;
    if (!rp_edition_prepare(edition, bot->quest.rules, bot, &error)) {
        fail(bot, error.text);
        return;
    }
    bot->stage = RP_BOT_PLAYING;
    swarm->report.joined += !bot->has_joined;
    swarm->settled += !bot->has_joined;
    bot->has_joined = true;
    if (bot->is_leaving) rp_client_abandon(bot->player.client);
}

static void sit_down(rp_bot *bot, const rp_value *room)
{
    bot->stage = RP_BOT_STUDYING;
    rp_quest_note_seat(&bot->quest, room);
    bot->player.seat = (int32_t)rp_value_int(rp_value_get(room, "seat"));
    bot->updated_at_ns = bot->request = 0;
    bot->has_news = false;
    begin_playing(bot);
}

/* Goes on with whatever was waiting for a pack, or asks for the one that is needed now. */
static void proceed(rp_bot *bot)
{
    bot->pack_request = 0;
    if (bot->stage == RP_BOT_STUDYING)
        begin_playing(bot);
    else if (bot->stage == RP_BOT_CONNECTING && bot->swarm->editions.count == 0)
        fetch_pack(bot);
    else if (bot->stage == RP_BOT_CONNECTING || bot->stage == RP_BOT_SHOPPING)
        join_next(bot);
}

static void count_update(rp_bot *bot)
{
    int64_t now_ns = rp_clock_ns();
    rp_report *report = &bot->swarm->report;
    if (bot->swarm->stage == RP_SWARM_MEASURING) {
        report->updates++;
        if (bot->updated_at_ns) rp_report_gap(report, now_ns - bot->updated_at_ns);
    }
    bot->updated_at_ns = now_ns;
    bot->has_news = true;
}

static void choose(rp_bot *bot)
{
    const rp_plan *plan = &bot->swarm->plan;
    if (bot->stage != RP_BOT_PLAYING || !bot->brain->choose || bot->is_interrupted ||
        bot->is_leaving || !bot->has_news || bot->request || rp_clock_ns() < bot->chooses_at_ns)
        return;
    bot->has_news = false;
    bot->request = bot->brain->choose(&bot->player);
    if (!bot->request) return;
    int64_t think_ms = plan->hurries
                           ? HURRIED_THINK_MS
                           : THINK_MS_MIN + rp_dice_roll(&bot->player.dice, THINK_MS_SPREAD);
    bot->chooses_at_ns = rp_clock_ns() + think_ms * RP_NS_PER_MS;
}

static void take_reply(rp_bot *bot, const rp_notice *notice)
{
    if (notice->request != bot->request) return;
    bot->request = 0;
    if (bot->stage == RP_BOT_SHOPPING) {
        rp_client *client = bot->player.client;
        const rp_edition *edition = rp_swarm_edition(bot->swarm, rp_client_pack_hash(client));
        shop(bot, edition ? rp_quest_outfit(client, edition->pack, notice->value) : 0);
        return;
    }
    /* An accepted choice is followed by an update, and that is the news. */
    bot->has_news = !rp_value_get(notice->value, "sequence");
    if (bot->brain->hear) bot->brain->hear(&bot->player, notice->value);
}

static bool is_passing_trouble(const rp_notice *error)
{
    return strcmp(error->code, "unavailable") == 0 || strcmp(error->code, "disconnected") == 0 ||
           strcmp(error->code, "timed_out") == 0 || strcmp(error->code, "shutting_down") == 0;
}

static void wait_out_trouble(rp_bot *bot)
{
    bot->joins_at_ns = bot->chooses_at_ns = rp_clock_ns() + TROUBLE_WAIT_MS * RP_NS_PER_MS;
    bot->has_news = true;
    if (bot->stage == RP_BOT_JOINING) join_next(bot);
}

static void note_return(rp_bot *bot, const rp_value *seat)
{
    bot->is_interrupted = false;
    bot->pack_request = 0;
    bot->swarm->report.resumed += seat != NULL;
    if (seat)
        sit_down(bot, seat);
    else
        proceed(bot);
}

static void take_error(rp_bot *bot, const rp_notice *notice)
{
    /* A reload, or the end of its last room, has taken that pack away. */
    if (notice->request && notice->request == bot->pack_request &&
        strcmp(notice->code, "not_found") == 0) {
        proceed(bot);
        return;
    }
    /* It can do without what it was buying, and without a party that a restart has dispersed. */
    bool is_shopping = bot->stage == RP_BOT_SHOPPING && notice->request == bot->request;
    bool is_alone =
        bot->stage == RP_BOT_JOINING && bot->quest.room && strcmp(notice->code, "not_found") == 0;
    if (is_alone) bot->quest.room = 0;
    if (is_shopping || is_alone) {
        shop(bot, 0);
        return;
    }
    /* Another player, or the deadline, came first; perhaps it even ended the match. */
    bool was_overtaken =
        notice->request && notice->request == bot->request &&
        (bot->stage != RP_BOT_PLAYING || strcmp(notice->code, "stale_choice") == 0);
    if (notice->request == bot->request) bot->request = 0;
    if (was_overtaken) return;
    if (notice->request && is_passing_trouble(notice)) {
        wait_out_trouble(bot);
        return;
    }
    if (bot->stage == RP_BOT_PLAYING)
        rp_swarm_complain(bot->swarm, notice->message);
    else
        fail(bot, notice->message);
}

static void take_notice(rp_bot *bot, const rp_notice *notice)
{
    rp_swarm *swarm = bot->swarm;
    switch (notice->kind) {
    case RP_NOTICE_READY:
        bot->quest.account = rp_value_int(rp_value_get(notice->value, "account"));
        proceed(bot);
        break;
    case RP_NOTICE_PACK:
        if (rp_swarm_learn(swarm, bot->player.client, notice))
            proceed(bot);
        else
            retire(bot);
        break;
    case RP_NOTICE_SEATED: sit_down(bot, notice->value); break;
    case RP_NOTICE_UPDATE: count_update(bot); break;
    case RP_NOTICE_EVENT:
        if (bot->stage == RP_BOT_PLAYING)
            swarm->report.hits += bot->brain->is_own_hit(&bot->player, notice);
        break;
    case RP_NOTICE_DESYNC: swarm->report.desyncs++; break;
    case RP_NOTICE_MISSED:
        rp_swarm_complain(swarm, "a bot fell so far behind that it missed events");
        break;
    case RP_NOTICE_RESULT: take_result(bot, notice->value); break;
    case RP_NOTICE_LEFT:
        /* A crash may take an arena back to before the bot sat down. */
        if (notice->code[0] && !bot->is_interrupted) rp_swarm_complain(swarm, notice->message);
        join_next(bot);
        break;
    case RP_NOTICE_REPLY: take_reply(bot, notice); break;
    case RP_NOTICE_ERROR: take_error(bot, notice); break;
    case RP_NOTICE_CLOSED: fail(bot, notice->message); break;
    case RP_NOTICE_INTERRUPTED: bot->is_interrupted = true; break;
    case RP_NOTICE_RESUMED: note_return(bot, notice->value); break;
    default: break;
    }
}

static void pump(rp_bot *bot, int index)
{
    rp_client *client = bot->player.client;
    while (bot->stage != RP_BOT_DONE) {
        const rp_notice *notice =
            index == ANY_SOCKET ? rp_client_poll(client) : rp_client_poll_socket(client, index);
        if (!notice) break;
        take_notice(bot, notice);
    }
    choose(bot);
    if (bot->stage != RP_BOT_DONE) watch_sockets(bot);
}

void rp_bot_start(rp_bot *bot)
{
    const rp_swarm *swarm = bot->swarm;
    const rp_plan *plan = &swarm->plan;
    rp_client *client = rp_client_new();
    bot->player = (rp_player){.client = client};
    randombytes_buf(&bot->player.dice, sizeof bot->player.dice);

    const char *key = swarm->key[0] ? swarm->key : plan->key;
    if (key) rp_client_expect_key(client, key);
    if (plan->known_keys || !plan->remembers_key)
        rp_client_remember_keys_in(client, plan->known_keys);
    rp_client_use_udp(client, plan->uses_udp);
    rp_client_impair(client, (int)plan->latency_ms, (int)plan->jitter_ms, (int)plan->loss_percent);
    bot->stage = RP_BOT_CONNECTING;
    rp_client_connect(client, plan->address, NULL);
    pump(bot, ANY_SOCKET);
}

void rp_bot_take_turn(rp_bot *bot, bool also_poll)
{
    if (bot->stage == RP_BOT_WAITING || bot->stage == RP_BOT_DONE) return;
    if (bot->stage == RP_BOT_RESTING) join_next(bot);
    if (bot->stage == RP_BOT_PLAYING && !bot->is_leaving && bot->brain->act)
        bot->brain->act(&bot->player);
    choose(bot);
    if (also_poll || bot->is_interrupted)
        pump(bot, ANY_SOCKET);
    else
        watch_sockets(bot);
}

void rp_bot_wake(rp_bot *bot)
{
    if (bot->stage != RP_BOT_DONE) pump(bot, ANY_SOCKET);
}

size_t rp_bot_sockets(const rp_bot *bot)
{
    bool has_room_elsewhere = rp_client_socket(bot->player.client, 1).fd >= 0;
    return 1U + has_room_elsewhere + bot->swarm->plan.uses_udp;
}

void rp_bot_leave(rp_bot *bot)
{
    bot->is_leaving = true;
    if (bot->stage == RP_BOT_PLAYING)
        rp_client_abandon(bot->player.client);
    else if (bot->stage != RP_BOT_JOINING && bot->stage != RP_BOT_STUDYING)
        retire(bot);
    if (bot->stage != RP_BOT_DONE) watch_sockets(bot);
}

void rp_bot_stop(rp_bot *bot)
{
    if (bot->is_interrupted)
        rp_swarm_complain(bot->swarm, "the server went away, and did not come back");
    retire(bot);
    rp_client_free(bot->player.client);
    free(bot->player.mind);
}
