/* Standing between the project and one of its functions, which meson.build must name to the linker.
 */
#pragma once

#define FUZZ_REAL(name) __real_##name

/* Is followed by the body. */
#define FUZZ_WRAP(type, name, ...)                                                                 \
    type __real_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__)
