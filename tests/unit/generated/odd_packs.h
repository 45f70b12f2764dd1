/* Legal but odd packs, drawn from the tables that declare the format. */
#pragma once

#include "server/content/pack.h"

/* Whether the text has it between spaces, quotes, commas or its own ends. */
bool has_word(const char *text, const char *word);

/* Leaves the pack's text in `yaml`. Returns NULL if the checker could not be satisfied. */
rp_pack *odd_pack(const char *mode, unsigned seed, rp_buffer *yaml);
