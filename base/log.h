/* Lines on standard error. Whatever the arguments hold, each call writes at most one line, and no
 * URL's login. Any thread may write. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    RP_LEVEL_DEBUG,
    RP_LEVEL_INFO,
    RP_LEVEL_WARNING,
    RP_LEVEL_ERROR,
    RP_LEVELS
} rp_level;

extern const char *const rp_level_names[RP_LEVELS];

/* Call it before a second thread starts. Until then, the log is text from "info" up. */
void rp_log_configure(const char *least_level, bool as_json);

/* "PREFIX: text", or an error if the log is JSON. */
void rp_complain(const char *prefix, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* "TIME LEVEL: text", or {"time": ..., "level": ..., "message": ...}. */
void rp_log(rp_level level, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Also counts those that were below the least level. */
uint64_t rp_log_count(rp_level level);

#define RP_LOG_DEBUG(...) rp_log(RP_LEVEL_DEBUG, __VA_ARGS__)
#define RP_LOG_INFO(...) rp_log(RP_LEVEL_INFO, __VA_ARGS__)
#define RP_LOG_WARNING(...) rp_log(RP_LEVEL_WARNING, __VA_ARGS__)
#define RP_LOG_ERROR(...) rp_log(RP_LEVEL_ERROR, __VA_ARGS__)
