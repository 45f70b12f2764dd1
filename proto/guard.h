/* The check that MessagePack from a peer passes before the decoder sees it. The decoder allocates
 * whatever a header claims, and lets through broken UTF-8, NaN and repeated keys. The guard
 * allocates nothing. */
#pragma once

#include "proto/refusal.h"

enum { RP_DEPTH_MAX = 24, RP_MAP_KEYS_MAX = 128 };

/* Accepts exactly one well-formed value of at most `values_max` parts. */
bool rp_guard(rp_bytes message, size_t values_max, rp_refusal *refusal);
