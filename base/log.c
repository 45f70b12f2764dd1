#include "base/log.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>

static __attribute__((format(printf, 2, 0))) void write_line(const char *prefix, const char *format,
                                                             va_list arguments)
{
    char text[1024];
    vsnprintf(text, sizeof text, format, arguments);

    rp_buffer line = {0};
    rp_buffer_printf(&line, "%s: ", prefix);
    rp_text_append_printable(&line, rp_bytes_of_text(text));
    rp_buffer_printf(&line, "\n");
    fwrite(line.data, 1, line.size, stderr);
    rp_buffer_free(&line);
}

void rp_complain(const char *prefix, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line(prefix, format, arguments);
    va_end(arguments);
}

void rp_log(const char *level, const char *format, ...)
{
    char prefix[64];
    time_t now = time(NULL);
    struct tm utc;
    size_t size = strftime(prefix, sizeof prefix, "%Y-%m-%dT%H:%M:%SZ ", gmtime_r(&now, &utc));
    snprintf(prefix + size, sizeof prefix - size, "%s", level);

    va_list arguments;
    va_start(arguments, format);
    write_line(prefix, format, arguments);
    va_end(arguments);
}
