/* Ways for a test to stand between the project and a function that it calls. */
#pragma once

/* Begins the definition of what other files then call instead. meson.build lists the names. */
/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these */
#define WRAP(type, name, ...)                                                                      \
    type __real_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__)
#define REAL(name) __real_##name
/* NOLINTEND(bugprone-reserved-identifier) */

/* Marks a function that libuv and SQLite are to call too, in place of libc's. */
#define REPLACES_LIBC __attribute__((visibility("default")))
