/* Each test runs in a folder of its own, which is also the home of the programs that it starts.
 * Whatever these helpers return lasts until the test ends, and the test frees nothing. */
#pragma once

#include "base/clock.h"

#include <criterion/criterion.h>

#define E2E_SUITE(name)                                                                            \
    TestSuite(name, .init = sandbox_enter, .fini = sandbox_leave, .timeout = 120)

/* Only a test that is failing waits this long. */
enum { PATIENCE_MS = 30000 };

void sandbox_enter(void);
void sandbox_leave(void);

/* Returns `thing`. Things are released when the test ends, passed or failed, the newest first. */
void *keep(void *thing, void (*release)(void *thing));

const char *formatted(const char *format, ...) __attribute__((format(printf, 1, 2), nonnull(1)));
const char *repeated(const char *text, size_t times);
const char *read_file(const char *path);
/* Makes the file's folder too. */
void write_file(const char *path, const char *content);

/* Criterion reports every passing assertion to its runner, which is too slow for a loop. */
#define REQUIRE(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition)) FAIL(__VA_ARGS__);                                                       \
    } while (0)

/* The assertion does not return, but only abort() tells the compiler so. */
#define FAIL(...)                                                                                  \
    do {                                                                                           \
        cr_assert_fail(__VA_ARGS__);                                                               \
        abort();                                                                                   \
    } while (0)

#define ASSERT_CONTAINS(text, part) assert_contains(text, part, __FILE__, __LINE__)
void assert_contains(const char *text, const char *part, const char *file, int line);

#define WAIT_UNTIL(condition)                                                                      \
    for (int64_t wait_began_ms = rp_clock_ms(); !(condition);)                                     \
    pause_or_give_up(wait_began_ms, #condition)
void pause_or_give_up(int64_t began_ms, const char *awaited);
