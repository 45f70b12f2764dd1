/* The names that players choose: any script, but nothing unseen, and no copy of another's. */
#pragma once

#include "proto/requests.h"

enum { RP_NAME_CHARACTERS_MAX = 32 };

typedef struct {
    char text[RP_NAME_BYTES_MAX + 1]; /* as it is shown: NFC, with single spaces between words */
    /* The same for all variants of case, width and joining, and for Greek and Cyrillic letters that
     * pass for Latin ones. Keys are stored, so a change in how they are made needs a migration. */
    char key[4 * RP_NAME_BYTES_MAX + 1];
} rp_name;

bool rp_name_read(rp_bytes typed, rp_name *name, rp_refusal *refusal);
