/* Plays stored journals again, and compares where they lead with what was stored. */
#pragma once

#include "proto/requests.h"
#include "server/store/stored_packs.h"

typedef enum { RP_VERIFIED, RP_DIFFERS, RP_UNCHECKED, RP_FINDINGS } rp_finding;

typedef struct {
    int64_t match;
    char mode[RP_NAME_BYTES_MAX + 1], rules[RP_NAME_BYTES_MAX + 1];
    rp_finding finding;
    rp_error why;  /* unless it is verified */
    int64_t pages; /* that led to their hashes */
    int32_t tick;  /* that they led to */
} rp_verification;

typedef struct {
    rp_database database;
    rp_stored_packs packs;
} rp_verifier;

/* Changes nothing in the folder, and a server may be running there. Close it in either case. */
bool rp_verifier_open(rp_verifier *verifier, const char *folder, rp_error *error);
void rp_verifier_close(rp_verifier *verifier);

/* The lowest id above `after`, or 0. */
int64_t rp_verifier_next_match(rp_verifier *verifier, int64_t after);

/* Returns false if there is no such match, or if the database has failed. */
bool rp_verify(rp_verifier *verifier, int64_t match, rp_verification *verification);
