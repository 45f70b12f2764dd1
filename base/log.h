/* Lines on standard error. Whatever the arguments hold, each call writes exactly one line. */
#pragma once

/* "PREFIX: text" */
void rp_complain(const char *prefix, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* "TIME LEVEL: text" */
void rp_log(const char *level, const char *format, ...) __attribute__((format(printf, 2, 3)));

#define RP_LOG_INFO(...) rp_log("info", __VA_ARGS__)
#define RP_LOG_WARNING(...) rp_log("warning", __VA_ARGS__)
