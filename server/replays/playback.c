#include "server/replays/playback.h"

#include "base/clock.h"
#include "server/replays/projector.h"
#include "server/replays/reel.h"

#define SPEED_MIN 0.1
#define SPEED_MAX 16.0

enum {
    UPDATE_MS_MIN = 30, /* of an arena, whatever the speed */
    CATCH_UP_MS_MAX = 250,
    CONGESTED_RETRY_MS = 100,
    STORE_RETRY_MS = 500,
    /* All viewers together get a quarter of the loop, and hold up a tick by 4 ms at most. */
    REST_PER_WORK = 4,
    REST_OWED_MS_MAX = 16,
    NO_TICK = -1,
};

struct rp_playback {
    rp_job job;
    rp_playbacks *host;
    rp_outlet outlet;
    void *viewer; /* NULL once it is closed */
    rp_alarm *alarm;
    int64_t account, watch_request;
    bool is_open;

    /* While it is winding, these are the store's thread's. */
    rp_reel reel;
    int32_t wind_tick; /* NO_TICK for the next chapter */
    bool is_wound;
    rp_refusal why_not;

    bool is_winding;
    rp_bytes unplayed; /* of the reel's chapter */
    rp_projector projector;
    int64_t shown_legend;
    rp_buffer message;

    int32_t wanted_tick; /* until the reel sets out for it */
    int32_t sought_tick; /* from then until it is shown */
    int wanted_steps;
    bool is_paused, knows_end;
    double speed;
    double due_ms; /* of the recording, as of `clock_ms` */
    int64_t clock_ms;
};

static void free_playback(rp_playback *p)
{
    p->host->count--;
    rp_reel_free(&p->reel);
    rp_projector_free(&p->projector);
    rp_buffer_free(&p->message);
    free(p);
}

void rp_playback_close(rp_playback *playback)
{
    rp_alarm_free(playback->alarm);
    playback->viewer = NULL;
    if (!playback->is_winding) free_playback(playback);
}

/* What the viewer is told */

static void send_message(rp_playback *p, rp_map *message)
{
    p->outlet.send(p->viewer, rp_message_end(message));
}

static void add_controls(const rp_playback *p, rp_map *message)
{
    int32_t on_its_way = p->wanted_tick != NO_TICK ? p->wanted_tick : p->sought_tick;
    rp_map_int(message, "tick", on_its_way != NO_TICK ? on_its_way : p->projector.tick);
    rp_map_bool(message, "paused", p->is_paused);
    rp_write_float(rp_map_key(message, "speed"), p->speed);
}

static bool adopt_legend(rp_playback *p, rp_map *message)
{
    const rp_legend *legend = &p->reel.legend;
    p->shown_legend = legend->id;
    rp_map_binary(message, "pack", (rp_bytes){legend->public_hash, RP_HASH_BYTES});
    rp_buffer_append(rp_map_key(message, "schema"), rp_buffer_bytes(&legend->schema));
    if (!rp_projector_set_schema(&p->projector, rp_buffer_bytes(&legend->schema)))
        return rp_reel_refuse_as_damaged(&p->reel, &p->why_not);
    send_message(p, message);
    return true;
}

static bool answer_watch(rp_playback *p)
{
    rp_map reply = rp_message_begin(&p->message, "reply", p->watch_request);
    rp_reel_describe(&p->reel, &reply);
    rp_map_int(&reply, "seat", RP_NO_SEAT);
    add_controls(p, &reply);
    p->is_open = adopt_legend(p, &reply);
    return p->is_open;
}

static void tell_of_end(rp_playback *p)
{
    p->is_paused = p->knows_end = true;
    p->wanted_steps = 0;
    rp_map push = rp_message_begin(&p->message, "playback", 0);
    rp_map_bool(&push, "ended", true);
    add_controls(p, &push);
    rp_buffer_append(rp_map_key(&push, "result"), rp_buffer_bytes(&p->reel.result));
    send_message(p, &push);
}

static void give_up(rp_playback *p)
{
    if (p->is_open) {
        rp_map push = rp_message_begin(&p->message, "unseated", 0);
        rp_map_int(&push, "room", p->reel.match);
        rp_map_text(&push, "code", p->why_not.code == RP_NOT_FOUND ? "deleted" : "damaged");
        rp_map_text(&push, "message", p->why_not.why.text);
        rp_map_end(&push);
    } else {
        rp_refusal_write(&p->message, p->watch_request, &p->why_not);
    }
    p->outlet.send(p->viewer, rp_buffer_bytes(&p->message));
    p->outlet.dismiss(p->viewer);
    rp_playback_close(p);
}

/* Winding */

static int32_t clamp_tick(const rp_playback *p, int64_t tick)
{
    return (int32_t)RP_CLAMP(tick, p->reel.span.first_tick, p->reel.span.last_tick);
}

static void wind_reel(rp_job *job, rp_databases *databases)
{
    rp_playback *p = (rp_playback *)job;
    rp_database *database = &databases->rooms;
    p->is_wound = p->is_open || rp_reel_open(&p->reel, database, p->account, &p->why_not);
    if (!p->is_wound) return;
    p->is_wound =
        p->wind_tick == NO_TICK
            ? rp_reel_wind_on(&p->reel, database, &p->why_not)
            : rp_reel_wind_to(&p->reel, database, clamp_tick(p, p->wind_tick), &p->why_not);
}

/* Where a failed job has left the reel is unknown, so it seeks to where the viewer is. */
static void wind_again_later(rp_playback *p)
{
    if (p->wanted_tick == NO_TICK)
        p->wanted_tick = p->sought_tick != NO_TICK ? p->sought_tick : p->projector.tick;
    rp_alarm_set(p->alarm, STORE_RETRY_MS);
}

static void refuse_for_store(rp_refusal *refusal)
{
    RP_REFUSAL_SET(refusal, RP_UNAVAILABLE, RP_WHY_NOT_STORED);
}

static void on_wound(rp_job *job, bool is_read)
{
    rp_playback *p = (rp_playback *)job;
    p->is_winding = false;
    if (!p->viewer) {
        free_playback(p);
        return;
    }
    if (!is_read && p->is_open) {
        wind_again_later(p);
        return;
    }
    if (!is_read) refuse_for_store(&p->why_not);
    if (p->sought_tick != NO_TICK) p->sought_tick = clamp_tick(p, p->sought_tick);
    if (!is_read || !p->is_wound || (!p->is_open && !answer_watch(p))) {
        give_up(p);
        return;
    }
    p->unplayed = rp_buffer_bytes(&p->reel.chapter.frames);
    rp_alarm_set(p->alarm, 0);
}

/* To the tick that is wanted, or else to the next chapter. */
static bool wind(rp_playback *p)
{
    rp_store *saves = p->host->rooms->saves;
    p->wind_tick = p->sought_tick = p->wanted_tick;
    p->wanted_tick = NO_TICK;
    p->is_winding = saves && rp_store_submit(saves, &p->job);
    return p->is_winding;
}

/* Playing */

static void keep_time(rp_playback *p)
{
    int64_t now_ms = (int64_t)uv_now(p->host->rooms->loop);
    if (!p->is_paused) p->due_ms += (double)(now_ms - p->clock_ms) * p->speed;
    p->clock_ms = now_ms;
}

static bool peek(const rp_playback *p, rp_frame *frame)
{
    rp_bytes rest = p->unplayed;
    return rp_frame_take(&rest, frame);
}

static bool play_frame(rp_playback *p)
{
    if (p->shown_legend != p->reel.legend.id) {
        rp_map push = rp_message_begin(&p->message, "schema", 0);
        if (!adopt_legend(p, &push)) return false;
    }
    rp_frame frame;
    return (rp_frame_take(&p->unplayed, &frame) &&
            rp_projector_feed(&p->projector, frame.message)) ||
           rp_reel_refuse_as_damaged(&p->reel, &p->why_not);
}

/* A tick can have several updates, as when a player resigns. The beginning is its first. */
static bool play_to_sought_tick(rp_playback *p)
{
    bool is_beginning = p->sought_tick == p->reel.span.first_tick;
    int64_t tick = p->reel.chapter.first_tick;
    rp_frame next;
    do {
        if (!play_frame(p)) return false;
    } while (peek(p, &next) &&
             (is_beginning ? next.ms == 0 : (tick += next.ticks) <= p->sought_tick));
    if (!is_beginning) p->projector.events.count = 0;
    rp_projector_forget_shown(&p->projector);
    p->sought_tick = NO_TICK;
    p->due_ms = 0;
    return true;
}

/* Spends a step or the time that a frame takes, if there is either. */
static bool spend_on(rp_playback *p, const rp_frame *frame)
{
    if (frame->ms == 0) return true;
    if (p->wanted_steps > 0) {
        p->wanted_steps--;
        return true;
    }
    p->due_ms = RP_MIN(p->due_ms, frame->ms + CATCH_UP_MS_MAX * p->speed);
    if (p->is_paused || p->due_ms < frame->ms) return false;
    p->due_ms -= frame->ms;
    return true;
}

static bool play_what_is_due(rp_playback *p)
{
    for (rp_frame next; peek(p, &next) && spend_on(p, &next);) {
        if (!play_frame(p)) return false;
        if (rp_projector_has_turns(&p->projector))
            rp_projector_show(&p->projector, &p->outlet, p->viewer);
    }
    return true;
}

static void await_next_frame(rp_playback *p)
{
    rp_frame next;
    if (peek(p, &next)) {
        int64_t shortest_ms = rp_projector_has_turns(&p->projector) ? 1 : UPDATE_MS_MIN;
        int64_t wait_ms = (int64_t)((next.ms - p->due_ms) / p->speed) + 1;
        if (!p->is_paused || p->wanted_steps > 0)
            rp_alarm_set(p->alarm, p->wanted_steps > 0 ? 1 : RP_MAX(wait_ms, shortest_ms));
    } else if (p->reel.chapter.id != p->reel.span.last_chapter) {
        if (!wind(p)) wind_again_later(p);
    } else if (!p->knows_end) {
        tell_of_end(p);
    }
}

static void advance(rp_playback *p)
{
    keep_time(p);
    if (p->wanted_tick != NO_TICK) {
        if (!wind(p)) wind_again_later(p);
    } else if (p->sought_tick != NO_TICK ? play_to_sought_tick(p) : play_what_is_due(p)) {
        rp_projector_show(&p->projector, &p->outlet, p->viewer);
        await_next_frame(p);
    } else {
        give_up(p);
    }
}

static void on_alarm(void *context)
{
    rp_playback *p = context;
    rp_playbacks *host = p->host;
    int64_t began_ns = rp_clock_ns();
    if (p->is_winding) return;
    if (p->outlet.is_congested(p->viewer)) {
        rp_alarm_set(p->alarm, CONGESTED_RETRY_MS);
    } else if (host->rested_at_ns - began_ns > REST_OWED_MS_MAX * RP_NS_PER_MS) {
        rp_alarm_set(p->alarm, REST_OWED_MS_MAX);
    } else {
        advance(p);
        host->rested_at_ns =
            RP_MAX(host->rested_at_ns, began_ns) + (rp_clock_ns() - began_ns) * REST_PER_WORK;
    }
}

/* Requests */

static bool check_speed(const rp_request *request, rp_refusal *refusal)
{
    double speed = rp_request_number_or(request, "speed", 1);
    return (speed >= SPEED_MIN && speed <= SPEED_MAX) ||
           RP_REFUSE(refusal, RP_BAD_FIELD, "'speed' must be from %g to %g", SPEED_MIN, SPEED_MAX);
}

static void set_pace(rp_playback *p, const rp_request *request)
{
    keep_time(p);
    p->speed = rp_request_number_or(request, "speed", p->speed);
    if (rp_request_get(request, "paused")) p->is_paused = rp_request_flag(request, "paused");
}

rp_playback *rp_playback_open(rp_playbacks *host, const rp_request *request, int64_t account,
                              rp_outlet outlet, void *viewer, rp_refusal *refusal)
{
    if (!check_speed(request, refusal)) return NULL;
    if (host->count == RP_PLAYBACKS_MAX) {
        RP_REFUSAL_SET(refusal, RP_SERVER_FULL,
                       "the server is showing all the replays that it allows");
        return NULL;
    }
    host->count++;
    rp_playback *p = rp_alloc(sizeof *p);
    *p = (rp_playback){
        .job = {.run = wind_reel, .done = on_wound},
        .host = host,
        .outlet = outlet,
        .viewer = viewer,
        .alarm = rp_alarm_new(host->rooms->loop, on_alarm, p),
        .account = account,
        .watch_request = request->id,
        .wanted_tick =
            (int32_t)RP_MIN(rp_object_int_or(rp_request_get(request, "tick"), 0), RP_TICK_MAX),
        .speed = 1,
    };
    rp_reel_init(&p->reel, rp_object_int_or(rp_request_get(request, "match"), 0));
    rp_projector_init(&p->projector);
    set_pace(p, request);
    if (wind(p)) return p;
    rp_playback_close(p);
    refuse_for_store(refusal);
    return NULL;
}

bool rp_playback_is_open(const rp_playback *playback)
{
    return playback->is_open;
}

bool rp_playback_control(rp_playback *playback, const rp_request *request, rp_refusal *refusal)
{
    if (!check_speed(request, refusal)) return false;
    set_pace(playback, request);
    const rp_object *tick = rp_request_get(request, "tick");
    bool steps = rp_request_flag(request, "step");
    if (tick) {
        playback->wanted_tick = clamp_tick(playback, rp_object_int_or(tick, 0));
        playback->wanted_steps = 0;
    }
    playback->wanted_steps += steps;
    playback->is_paused |= steps;
    if (tick || steps || !playback->is_paused) playback->knows_end = false;

    rp_map reply = rp_message_begin(&playback->message, "reply", request->id);
    add_controls(playback, &reply);
    send_message(playback, &reply);
    rp_alarm_set(playback->alarm, 0);
    return true;
}

void rp_playback_resync(rp_playback *playback)
{
    rp_projector_forget_shown(&playback->projector);
    rp_alarm_set(playback->alarm, 0);
}
