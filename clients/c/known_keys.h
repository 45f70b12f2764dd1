/* Trust on first use: a text file with a line "HOST:PORT x25519 KEY" for each server. */
#pragma once

#include "base/error.h"
#include "proto/noise.h"

typedef enum { RP_KEY_TRUSTED, RP_KEY_CHANGED, RP_KEY_UNCHECKED } rp_key_verdict;

/* Records the key if the address is new. A file that cannot be used trusts nothing. */
rp_key_verdict rp_known_keys_check(const char *path, const char *address, const rp_key *key,
                                   rp_error *error);
