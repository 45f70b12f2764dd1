#include "base/log.h"
#include "tests/support/expect.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define HOSTILE "a\n2030-01-01T00:00:00.000Z info: \"b\"\\\x1b[2J\xff"
#define DEFUSED "a\\n2030-01-01T00:00:00.000Z info: \"b\"\\\\x1b[2J\\xff"

static FILE *captured;
static int real_stderr;

static void capture(void)
{
    captured = tmpfile();
    real_stderr = dup(STDERR_FILENO);
    cr_assert(captured && dup2(fileno(captured), STDERR_FILENO) >= 0);
}

static const char *written(void)
{
    static char text[4096];
    dup2(real_stderr, STDERR_FILENO);
    cr_assert_geq(pread(fileno(captured), text, sizeof text - 1, 0), 0);
    fclose(captured);
    return text;
}

SUITE(log, .init = capture);

Test(log, a_line_of_text_cannot_be_made_to_look_like_two)
{
    RP_LOG_WARNING("%s", HOSTILE);
    EXPECT_TEXT(written() + strlen("2030-01-01T00:00:00.000"), "Z warning: " DEFUSED "\n");
}

Test(log, a_line_of_json_is_one_object_whatever_it_holds)
{
    rp_log_configure("info", true);
    rp_complain("riposte", "%s", HOSTILE);
    const char *text = written();
    EXPECT_TEXT(strchr(text, '\n'), "\n");
    json_t *line = json_loads(text, JSON_REJECT_DUPLICATES, NULL);
    const char *time, *level, *message;
    cr_assert_eq(
        json_unpack(line, "{ss ss ss !}", "time", &time, "level", &level, "message", &message), 0);
    EXPECT_EQ(strlen(time), strlen("2030-01-01T00:00:00.000Z"));
    EXPECT_TEXT(level, "error");
    EXPECT_TEXT(message, DEFUSED);
    json_decref(line);
}

Test(log, lines_below_the_level_are_only_counted)
{
    rp_log_configure("warning", false);
    RP_LOG_DEBUG("a");
    RP_LOG_INFO("b");
    RP_LOG_WARNING("c");
    EXPECT_TEXT(strchr(written(), ' '), " warning: c\n");
    EXPECT_EQ(rp_log_count(RP_LEVEL_INFO), 1);
}

Test(log, the_login_of_a_url_is_left_out)
{
    rp_complain("riposte", "nats://ada:secret@a:1, tls://token@b and ws://c for d@e");
    EXPECT_TEXT(written(), "riposte: nats://***@a:1, tls://***@b and ws://c for d@e\n");
}

Test(log, the_journal_is_given_a_priority_instead_of_the_time)
{
    struct stat status;
    cr_assert_eq(fstat(STDERR_FILENO, &status), 0);
    setenv("JOURNAL_STREAM",
           format_text("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino), true);
    rp_log_configure("info", false);
    RP_LOG_WARNING("a");
    EXPECT_TEXT(written(), "<4>warning: a\n");
}
