/* The files that a pack was compiled from, as one value that can be stored with its matches. */
#pragma once

#include "server/content/pack.h"

void rp_pack_keep_sources(rp_pack *pack, const rp_files *files);

/* Returns NULL if they cannot be read, or have a fault. */
rp_pack *rp_pack_compile_sources(rp_bytes sources);
