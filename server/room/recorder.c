#include "server/room/recorder.h"

#include "proto/motion/vector.h"

enum { TURN_MS_MIN = 200, TURN_MS_MAX = 2000 };

struct rp_recorder {
    rp_seat *seat;
    rp_buffer frames;   /* of the unfinished chapter */
    rp_footage chapter; /* its ticks and its length */
    size_t taken_bytes;

    bool has_begun, follows_roster;
    int32_t tick; /* and the time, of the last frame */
    int64_t at_ms;
};

static bool is_roster(rp_bytes message)
{
    rp_bytes opening = rp_bytes_of_text("\xa4type\xa6roster");
    rp_bytes_take(&message, 1);
    return rp_bytes_equal(rp_bytes_take(&message, opening.size), opening);
}

static void ask_for_snapshot(rp_recorder *recorder)
{
    rp_seat *seat = recorder->seat;
    seat->knows_roster = false;
    rp_viewer_release(&seat->viewer);
}

/* Neither the wait for players nor those who come and go while the match stands still. */
static bool has_something_to_show(const rp_room *room)
{
    return room->match->stage != RP_STAGE_WAITING && rp_journal_has_news(&room->journal);
}

static int64_t ms_of(int64_t ticks)
{
    return ticks * 1000 / RP_TICK_HZ;
}

static rp_frame time_frame(rp_recorder *recorder)
{
    const rp_room *room = recorder->seat->room;
    int32_t tick = room->match->tick;
    int64_t now_ms = rp_room_now_ms(room);
    int64_t ms = rp_room_has_turns(room)
                     ? RP_CLAMP(now_ms - recorder->at_ms, TURN_MS_MIN, TURN_MS_MAX)
                     : ms_of(tick) - ms_of(recorder->tick);
    rp_frame frame = {tick - recorder->tick, recorder->has_begun ? (int32_t)ms : 0};
    recorder->has_begun = true;
    recorder->tick = tick;
    recorder->at_ms = now_ms;
    return frame;
}

static void record(void *context, rp_bytes message)
{
    rp_recorder *recorder = context;
    bool is_update = rp_message_is_update(message);
    if (!has_something_to_show(recorder->seat->room)) {
        if (is_update) ask_for_snapshot(recorder);
        return;
    }
    if (!is_update && !is_roster(message)) return;

    rp_frame frame = recorder->follows_roster ? (rp_frame){0} : time_frame(recorder);
    frame.message = message;
    recorder->follows_roster = !is_update;
    if (recorder->frames.size == 0) {
        recorder->chapter = (rp_footage){.first_tick = recorder->tick};
        frame.ticks = 0;
    }
    recorder->chapter.last_tick = recorder->tick;
    recorder->chapter.ms += frame.ms;
    rp_frame_write(&recorder->frames, frame);
}

static bool is_congested(void *recorder)
{
    (void)recorder;
    return false;
}

static void dismiss(void *context)
{
    rp_recorder *recorder = context;
    recorder->seat->room->recorder = NULL;
    rp_buffer_free(&recorder->frames);
    free(recorder);
}

void rp_recorder_start(rp_room *room)
{
    static const rp_outlet outlet = {
        .is_congested = is_congested, .send = record, .dismiss = dismiss};
    rp_recorder *recorder = rp_alloc(sizeof *recorder);
    *recorder = (rp_recorder){
        .has_begun = room->match->stage != RP_STAGE_WAITING,
        .tick = room->match->tick,
        .at_ms = rp_room_now_ms(room),
    };
    recorder->seat = rp_room_watch(room, NULL, &outlet, recorder);
    room->recorder = recorder;
    room->facts.is_recorded = true;
}

/* An arena sends every second tick, but can be saved at any. */
static void catch_up(rp_seat *seat)
{
    rp_room *room = seat->room;
    if (seat->knows_state || !has_something_to_show(room)) return;
    if (!seat->knows_roster) {
        rp_room_broadcast(room);
        return;
    }
    rp_room_begin_updates(room);
    rp_seat_send_update(seat);
}

rp_footage rp_recorder_take(rp_recorder *recorder, bool ends_chapter)
{
    const rp_room *room = recorder->seat->room;
    catch_up(recorder->seat);
    rp_footage footage = recorder->chapter;
    footage.frames = rp_buffer_bytes(&recorder->frames);
    footage.begins_chapter = ends_chapter || recorder->taken_bytes == 0;
    footage.ends_chapter = ends_chapter;
    footage.schema = room->rules->mode->schema;
    footage.pack = room->pack;
    if (!footage.begins_chapter) rp_bytes_take(&footage.frames, recorder->taken_bytes);

    if (ends_chapter) {
        recorder->frames.size = 0;
        ask_for_snapshot(recorder);
    }
    recorder->taken_bytes = recorder->frames.size;
    return footage;
}

size_t rp_recorder_chapter_bytes(const rp_recorder *recorder)
{
    return recorder->frames.size;
}
