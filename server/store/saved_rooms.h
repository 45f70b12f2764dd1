/* Matches in rooms.db. The store keeps their parts as bytes, and knows nothing of what is in them.
 */
#pragma once

#include "server/store/recordings.h"
#include "server/store/store.h"

typedef enum { RP_SAVED_LIVE, RP_SAVED_SUSPENDED, RP_SAVED_OVER } rp_saved_state;

typedef struct {
    int64_t number;
    int32_t mode_version;
    rp_bytes entries;
} rp_journal_page;

/* All that is stored of a room or, when saving, what is new: an empty part then stays as it was.
 * Its bytes and text live in `pool`. */
typedef struct {
    int64_t id;
    uint8_t pack[RP_HASH_BYTES];
    rp_bytes pack_sources;
    const char *mode, *rules;

    /* These are saved together, whenever there is a roll. */
    rp_bytes roll;
    rp_saved_state state;
    int64_t owner;
    rp_bytes summary, result;

    rp_bytes checkpoint;            /* when saving, it includes the pages */
    RP_LIST(rp_journal_page) pages; /* when loading, those after the checkpoint */
    int64_t last_page;
    bool is_trimmed;    /* its journal can no longer be played from the beginning */
    rp_footage footage; /* only saved */
    bool is_damaged;    /* a part failed its checksum, or is missing */
    rp_pool pool;
} rp_saved_room;

rp_bytes rp_saved_room_keep(rp_saved_room *room, rp_bytes bytes);
void rp_saved_room_free(rp_saved_room *room);

/* These run on the store's thread, or before it has had a job. */

void rp_saved_room_write(rp_database *database, const rp_saved_room *room);

/* Fills a zeroed room, but for its pages and `pack_sources`. Returns false if there is none with
 * that id. */
bool rp_saved_room_read(rp_database *database, int64_t id, rp_saved_room *room);
/* Adds up to `count_max` pages, from after `last_page`. */
void rp_saved_room_read_pages(rp_database *database, rp_saved_room *room, int64_t count_max);
void rp_saved_room_read_pack(rp_database *database, rp_saved_room *room);

typedef RP_LIST(int64_t) rp_room_ids;

/* Those that were being played, and those whose results may not have reached riposte.db. */
void rp_saved_rooms_list_unsettled(rp_database *database, rp_room_ids *ids);
void rp_saved_room_settle(rp_database *database, int64_t id);

enum { RP_SUSPENDED_PER_ACCOUNT_MAX = 100 };

/* Appends the summaries of the account's suspended matches, newest first, and returns how many. */
size_t rp_saved_rooms_summarise(rp_database *database, int64_t owner, rp_buffer *summaries);
/* The account's oldest suspended match if it has too many, or else 0. */
int64_t rp_saved_rooms_find_excess(rp_database *database, int64_t owner);

/* Forgets the account's suspended matches, now and whenever one more is saved. */
void rp_saved_rooms_erase_account(rp_database *database, int64_t account);
bool rp_saved_rooms_is_erased(rp_database *database, int64_t account);

void rp_saved_rooms_drop_unused_packs(rp_database *database);
