/* Characters and variables in a staged match of any mode. */
#pragma once

#include "tests/support/events.h"

/* For a test's changes to its base pack. */
#define WORDS_FOR_TRIGGERS                                                                         \
    "variables: {n: {shown: true}, m: {start: 7, shown: true}, hidden: {}}\n"                      \
    "signals: {ping: {}, pong: {}}\n"

/* Before the account sits down. As in "gold=5 mail=1!", where '!' means that it is worn. */
void bring(rp_match *match, int64_t account, const char *possessions);

/* What the result would do to that account, and count on: "gold+5 potion-1(has 1) key+1(under 1)".
 */
const char *dealings_of(const rp_match *match, int64_t account);

/* The variables that a spectator is sent: "n=1 m=7". */
const char *variables_of(const rp_match *match);
