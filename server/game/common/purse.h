/* One player's goods in a match: the character that they brought, and what has become of it.
 * Nothing is written back before the result, which also says what the match has counted on. */
#pragma once

#include "server/game/common/script.h"

enum { RP_PURSES_MAX = 1024 }; /* over a match's life */

/* It stays where it is for as long as the match. */
struct rp_purse {
    int64_t account; /* 0 while it is spare */
    int32_t seat;    /* RP_NO_SEAT while its player has none */
    rp_character *character;
    size_t first_cell;
    bool is_outdone; /* the match is over, and others have won it */
};

void rp_purse_open(rp_script *script, int64_t account, const rp_character *character);
/* Does nothing if the seat has no purse, or there is no script. */
void rp_purse_leave(const rp_script *script, int seat);
void rp_purse_free(rp_purse *purse);
void rp_purses_archive(rp_script *script, rp_archive *archive);
void rp_purses_report(const rp_script *script, rp_result *result);

/* These take NULL for a script, and return NULL for one who plays without a character. */
rp_purse *rp_purse_of_account(const rp_script *script, int64_t account);
const rp_character *rp_character_of_account(const rp_script *script, int64_t account);

int32_t rp_purse_change(const rp_script *script, const rp_purse *purse, const rp_entry *goods);
int32_t rp_purse_count(const rp_script *script, const rp_purse *purse, const rp_entry *goods);

/* What does not fit is lost. */
void rp_purse_give(rp_script *script, const rp_purse *purse, const rp_amounts *amounts);
void rp_purse_roll(rp_script *script, const rp_purse *purse, const rp_drop_table *table);
/* It must have that much. */
void rp_purse_take(rp_script *script, const rp_purse *purse, rp_amount amount);

/* Whether it meets the trigger's conditions. If so it has paid, and the match counts on them. */
bool rp_purse_satisfy(rp_script *script, const rp_purse *purse, const rp_trigger *trigger);
