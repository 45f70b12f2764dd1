/* The one dispatcher through which every message passes. The context is an rp_session. */
#pragma once

#include "server/lobby/session.h"

void rp_session_expect(void *context, rp_imminence when);
void rp_session_receive(void *context, rp_bytes message);
