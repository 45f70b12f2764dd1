/* A clock that stands still until a test moves it, for all of this process and its libraries. */
#pragma once

#include <stdint.h>

/* Until the test ends. */
void clock_stop(void);
void clock_pass_ns(int64_t ns);

int64_t clock_real_ms(void);
