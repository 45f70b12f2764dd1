/* The short codes by which friends find a private room or a party. */
#pragma once

#include "base/buffer.h"

/* 31^8 of them, so that guessing one is hopeless without any limit on tries. */
enum { RP_CODE_LENGTH = 8 };

typedef struct {
    char text[RP_CODE_LENGTH + 1]; /* "" for none */
} rp_code;

rp_code rp_code_draw(void);

/* Takes a code as people type it, in either case and with spaces or dashes. */
bool rp_code_is(const rp_code *code, rp_bytes typed);
