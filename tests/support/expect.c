#include "tests/support/expect.h"

#include "base/memory.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static rp_pool texts;

void expect_equal(expectation at, int64_t actual, int64_t wanted)
{
    cr_assert(actual == wanted, "%s:%d: %s is %" PRId64 ", not %" PRId64, at.file, at.line,
              at.subject, actual, wanted);
}

void expect_near(expectation at, double actual, double wanted, double tolerance)
{
    cr_assert(fabs(actual - wanted) <= tolerance, "%s:%d: %s is %g, not within %g of %g", at.file,
              at.line, at.subject, actual, tolerance, wanted);
}

void expect_text(expectation at, const char *actual, const char *wanted)
{
    cr_assert(actual && strcmp(actual, wanted) == 0, "%s:%d: %s is\n%s\nnot\n%s", at.file, at.line,
              at.subject, actual ? actual : "NULL", wanted);
}

void expect_contains(expectation at, const char *actual, const char *part)
{
    cr_assert(strstr(actual, part), "%s:%d: %s is\n%s\nwhich lacks\n%s", at.file, at.line,
              at.subject, actual, part);
}

const char *format_text(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int size = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (size < 0) abort();
    const char *kept = rp_pool_copy(&texts, text, (size_t)size);
    free(text);
    return kept;
}

const char *repeat_text(const char *text, size_t times)
{
    char *repeated = rp_pool_alloc(&texts, strlen(text) * times + 1);
    for (char *end = repeated; times > 0; times--) end = stpcpy(end, text);
    return repeated;
}
