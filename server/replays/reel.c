#include "server/replays/reel.h"

#include "server/accounts/records.h"
#include "server/room/room.h"
#include "server/store/matches.h"
#include "server/store/saved_rooms.h"

#include <inttypes.h>

enum { VALUES_EXPECTED = 128 };

void rp_reel_init(rp_reel *reel, int64_t match)
{
    *reel = (rp_reel){.match = match};
    rp_decoder_init(&reel->decoder, VALUES_EXPECTED);
}

void rp_reel_free(rp_reel *reel)
{
    rp_buffer_free(&reel->summary);
    rp_buffer_free(&reel->result);
    rp_buffer_free(&reel->chapter.frames);
    rp_buffer_free(&reel->legend.schema);
    free(reel->masked.items);
    rp_decoder_free(&reel->decoder);
}

bool rp_reel_refuse_as_damaged(const rp_reel *reel, rp_refusal *refusal)
{
    return RP_REFUSE(refusal, RP_UNAVAILABLE, "the replay of match %" PRId64 " is damaged",
                     reel->match);
}

static const rp_object *decode(rp_reel *reel, rp_bytes message)
{
    return rp_decode(&reel->decoder, message, message.size, &(rp_refusal){0});
}

/* Copying */

static void copy_keys(rp_map *to, const rp_object *from, const char *const *keys)
{
    for (; *keys; keys++) {
        const rp_object *value = rp_object_get(from, *keys);
        if (value) rp_object_write(rp_map_key(to, *keys), value);
    }
}

#define COPY_KEYS(to, from, ...) copy_keys(to, from, (const char *const[]){__VA_ARGS__, NULL})

/* Masking */

/* As in the history, a deleted account gets an id that means nothing outside this match. */
static int64_t shown_account(rp_reel *reel, rp_database *database, int64_t account)
{
    if (!rp_saved_rooms_is_erased(database, account)) return account;
    size_t place = 0;
    while (place < reel->masked.count && reel->masked.items[place] != account) place++;
    if (place == reel->masked.count) *RP_LIST_ADD(&reel->masked) = account;
    return RP_FIRST_STAND_IN + (int64_t)place;
}

static void rewrite_player(rp_reel *reel, rp_database *database, const rp_object *player,
                           rp_buffer *out)
{
    int64_t account = rp_object_int_or(rp_object_get(player, "account"), 0);
    int64_t shown = shown_account(reel, database, account);
    rp_map map = rp_map_begin(out);
    COPY_KEYS(&map, player, "seat", "ai", "away");
    rp_map_int(&map, "account", shown);
    if (shown == account)
        COPY_KEYS(&map, player, "name", "costume");
    else
        rp_map_text(&map, "name", "Deleted player");
    rp_map_end(&map);
}

/* Who was watching then, and whether the match waited, are of no use to a viewer now. */
static rp_bytes rewrite_roster(rp_reel *reel, rp_database *database, const rp_object *roster,
                               rp_buffer *out)
{
    const rp_object *players = rp_object_get(roster, "players");
    rp_map message = rp_message_begin(out, "roster", 0);
    rp_write_array(rp_map_key(&message, "players"), rp_object_count(players));
    for (size_t i = 0; i < rp_object_count(players); i++)
        rewrite_player(reel, database, rp_object_at(players, i), out);
    COPY_KEYS(&message, roster, "leader");
    return rp_message_end(&message);
}

static bool rewrite_rosters(rp_reel *reel, rp_database *database)
{
    rp_buffer frames = {0};
    rp_buffer roster = {0};
    rp_bytes rest = rp_buffer_bytes(&reel->chapter.frames);
    for (rp_frame frame; rp_frame_take(&rest, &frame);) {
        if (!rp_message_is_update(frame.message))
            frame.message = rewrite_roster(reel, database, decode(reel, frame.message), &roster);
        rp_frame_write(&frames, frame);
    }
    rp_buffer_free(&roster);
    rp_buffer_free(&reel->chapter.frames);
    reel->chapter.frames = frames;
    return frames.size > 0 && rest.size == 0;
}

/* Opening */

static bool has_played(const rp_result *result, int64_t account)
{
    RP_EACH (const rp_standing, standing, &result->standings)
        if (standing->account == account) return true;
    return false;
}

static void keep_result(rp_reel *reel, rp_database *database, const rp_result *result)
{
    RP_EACH (rp_standing, standing, &result->standings)
        standing->account = shown_account(reel, database, standing->account);
    rp_result_message_write(&reel->result, reel->match, result);
    reel->player_count = result->standings.count;
}

static bool open_saved(rp_reel *reel, rp_database *database, rp_saved_room *saved, int64_t account,
                       rp_refusal *refusal)
{
    int64_t id = reel->match;
    bool is_there = rp_saved_room_read(database, id, saved) && saved->summary.size > 0;
    bool is_private = rp_object_get(decode(reel, saved->summary), "code");
    bool is_over = saved->state == RP_SAVED_OVER;
    /* A private room is as if it were not there, until the history shows its match to all. */
    if (!is_there || (is_private && !is_over))
        return RP_REFUSE(refusal, RP_NOT_FOUND,
                         "there is no finished match %" PRId64 ", or its replay has been deleted",
                         id);
    if (!is_over) return RP_REFUSE(refusal, RP_NOT_FOUND, "match %" PRId64 " is not over", id);

    const rp_finished_match *match =
        rp_finished_match_read(saved->result, &saved->pool, &(rp_error){0});
    if (!match) return rp_reel_refuse_as_damaged(reel, refusal);
    if (is_private && !has_played(match->result, account))
        return RP_REFUSE(refusal, RP_FORBIDDEN,
                         "match %" PRId64 " was private, and only its players may watch it", id);
    if (!rp_recording_measure(database, id, &reel->span))
        return RP_REFUSE(refusal, RP_NOT_FOUND, "match %" PRId64 " %s", id,
                         match->is_recorded ? "has nothing left of its replay"
                                            : "was not recorded");
    rp_buffer_append(&reel->summary, saved->summary);
    keep_result(reel, database, match->result);
    return true;
}

bool rp_reel_open(rp_reel *reel, rp_database *database, int64_t account, rp_refusal *refusal)
{
    rp_saved_room saved = {0};
    bool is_open = open_saved(reel, database, &saved, account, refusal);
    rp_saved_room_free(&saved);
    return is_open;
}

void rp_reel_describe(rp_reel *reel, rp_map *map)
{
    COPY_KEYS(map, decode(reel, rp_buffer_bytes(&reel->summary)), "room", "mode", "rules",
              "max_players", "ranked", "setup");
    rp_map_text(map, "stage", rp_stage_names[RP_STAGE_OVER]);
    rp_map_int(map, "players", (int64_t)reel->player_count);
    rp_map_int(map, "first_tick", reel->span.first_tick);
    rp_map_int(map, "last_tick", reel->span.last_tick);
    rp_map_int(map, "ms", reel->span.ms);
}

/* Winding */

static bool prepare_chapter(rp_reel *reel, rp_database *database, bool is_found,
                            rp_refusal *refusal)
{
    if (!is_found)
        return RP_REFUSE(refusal, RP_NOT_FOUND, "the replay of match %" PRId64 " has been deleted",
                         reel->match);
    return (rewrite_rosters(reel, database) &&
            rp_legend_read(database, reel->chapter.legend, &reel->legend)) ||
           rp_reel_refuse_as_damaged(reel, refusal);
}

bool rp_reel_wind_to(rp_reel *reel, rp_database *database, int32_t tick, rp_refusal *refusal)
{
    return prepare_chapter(
        reel, database, rp_chapter_read_at(database, reel->match, tick, &reel->chapter), refusal);
}

bool rp_reel_wind_on(rp_reel *reel, rp_database *database, rp_refusal *refusal)
{
    return prepare_chapter(reel, database,
                           rp_chapter_read_next(database, reel->match, &reel->chapter), refusal);
}
