#include "base/log.h"

#include "base/clock.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <syslog.h>
#include <unistd.h>

const char *const rp_level_names[RP_LEVELS] = {"debug", "info", "warning", "error"};

static const int priorities[RP_LEVELS] = {LOG_DEBUG, LOG_INFO, LOG_WARNING, LOG_ERR};

static struct {
    rp_level least;
    bool is_json, is_journal;
} style = {RP_LEVEL_INFO};

static _Atomic uint64_t counts[RP_LEVELS];

/* systemd names the stream that it reads, since a child may have been given another. */
static bool writes_to_journal(void)
{
    const char *journal = getenv("JOURNAL_STREAM");
    struct stat status;
    if (!journal || fstat(STDERR_FILENO, &status) != 0) return false;
    char own[64];
    snprintf(own, sizeof own, "%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    return strcmp(journal, own) == 0;
}

void rp_log_configure(const char *least_level, bool as_json)
{
    for (rp_level level = 0; level < RP_LEVELS; level++)
        if (strcmp(least_level, rp_level_names[level]) == 0) style.least = level;
    style.is_json = as_json;
    style.is_journal = writes_to_journal();
}

static void append_time(rp_buffer *line)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    char seconds[32];
    strftime(seconds, sizeof seconds, "%Y-%m-%dT%H:%M:%S", gmtime_r(&now.tv_sec, &(struct tm){0}));
    rp_buffer_printf(line, "%s.%03dZ", seconds, (int)(now.tv_nsec / RP_NS_PER_MS));
}

/* The message is printable UTF-8, in which JSON minds only two characters. */
static void append_json(rp_buffer *line, rp_level level, rp_bytes message)
{
    rp_buffer_printf(line, "{\"time\":\"");
    append_time(line);
    rp_buffer_printf(line, "\",\"level\":\"%s\",\"message\":\"", rp_level_names[level]);
    for (size_t i = 0; i < message.size; i++) {
        if (message.data[i] == '"' || message.data[i] == '\\') *rp_buffer_extend(line, 1) = '\\';
        *rp_buffer_extend(line, 1) = message.data[i];
    }
    rp_buffer_printf(line, "\"}");
}

static void append_text(rp_buffer *line, rp_level level, const char *prefix, rp_bytes message)
{
    if (!prefix && !style.is_journal) {
        append_time(line);
        rp_buffer_printf(line, " ");
    }
    rp_buffer_printf(line, "%s: ", prefix ? prefix : rp_level_names[level]);
    rp_buffer_append(line, message);
}

static __attribute__((format(printf, 3, 0))) void write_line(rp_level level, const char *prefix,
                                                             const char *format, va_list arguments)
{
    atomic_fetch_add_explicit(&counts[level], 1, memory_order_relaxed);
    if (level < style.least) return;
    char text[1024];
    vsnprintf(text, sizeof text, format, arguments);
    rp_buffer harmless = {0}, message = {0}, line = {0};
    rp_text_append_without_logins(&harmless, text);
    rp_text_append_printable(&message, rp_buffer_bytes(&harmless));

    if (style.is_journal) rp_buffer_printf(&line, "<%d>", priorities[level]);
    if (style.is_json)
        append_json(&line, level, rp_buffer_bytes(&message));
    else
        append_text(&line, level, prefix, rp_buffer_bytes(&message));
    rp_buffer_printf(&line, "\n");
    fwrite(line.data, 1, line.size, stderr);
    rp_buffer_free(&line);
    rp_buffer_free(&message);
    rp_buffer_free(&harmless);
}

void rp_complain(const char *prefix, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line(RP_LEVEL_ERROR, prefix, format, arguments);
    va_end(arguments);
}

void rp_log(rp_level level, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line(level, NULL, format, arguments);
    va_end(arguments);
}

uint64_t rp_log_count(rp_level level)
{
    return atomic_load_explicit(&counts[level], memory_order_relaxed);
}
