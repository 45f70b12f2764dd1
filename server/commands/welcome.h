/* What `riposte serve` prints once it is ready. */
#pragma once

#include "server/commands/settings.h"

void rp_welcome_print(const rp_settings *settings, const char *pack_id);
