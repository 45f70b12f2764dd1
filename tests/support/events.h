/* Finding a match's events by the names that clients see, for any mode.
 *
 * A pattern is a kind and then the fields that must agree: "hit target=12 weapon=sword tick=16".
 * A value is a number, an enum's name or an entry's id. A name that the schema lacks fails the
 * test, so that a misspelt pattern cannot pass by matching nothing. */
#pragma once

#include "server/game/common/mode.h"
#include "tests/support/expect.h"

size_t count_events(const rp_match *match, const char *pattern);
/* Counts from 0, and fails the test if there are too few. */
const rp_event *nth_event(const rp_match *match, size_t index, const char *pattern);
int32_t event_field(const rp_match *match, const rp_event *event, const char *name);

/* One field of each matching event, in order, with spaces between: "1 2 3 1". */
const char *field_of_each(const rp_match *match, const char *pattern, const char *name);

/* On failure, lists the events that there were. */
#define EXPECT_EVENTS(match, count, ...)                                                           \
    expect_events(EXPECTATION(format_text(__VA_ARGS__)), match, count)
void expect_events(expectation at, const rp_match *match, size_t count);
