/* Assertions that show both values when they fail. */
#pragma once

#include <criterion/criterion.h>
#include <stdint.h>

#define SUITE(...) TestSuite(__VA_ARGS__, .timeout = 120)

typedef struct {
    const char *file;
    int line;
    const char *subject;
} expectation;

#define EXPECTATION(subject) ((expectation){__FILE__, __LINE__, subject})

#define EXPECT_EQ(actual, wanted)                                                                  \
    expect_equal(EXPECTATION(#actual), (int64_t)(actual), (int64_t)(wanted))
#define EXPECT_NEAR(actual, wanted, tolerance)                                                     \
    expect_near(EXPECTATION(#actual), actual, wanted, tolerance)
#define EXPECT_TEXT(actual, wanted) expect_text(EXPECTATION(#actual), actual, wanted)
#define EXPECT_CONTAINS(actual, part) expect_contains(EXPECTATION(#actual), actual, part)

void expect_equal(expectation at, int64_t actual, int64_t wanted);
void expect_near(expectation at, double actual, double wanted, double tolerance);
void expect_text(expectation at, const char *actual, const char *wanted);
void expect_contains(expectation at, const char *actual, const char *part);

/* Like sprintf. The result lasts until the test ends. */
const char *format_text(const char *format, ...) __attribute__((format(printf, 1, 2)));
const char *repeat_text(const char *text, size_t times);
