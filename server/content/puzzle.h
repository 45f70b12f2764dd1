/* The puzzle's part of the pack format. */
#pragma once

#include "server/content/format.h"
#include "server/game/puzzle/content.h"

extern const rp_mode_format rp_puzzle_format;

extern const rp_record rp_puzzle_kind_record;  /* puzzle_pieces.c */
extern const rp_record rp_puzzle_level_record; /* puzzle_levels.c */

enum { RP_PUZZLE_SYMBOL_BYTES_MAX = 32 };

/* puzzle_symbols.c. A symbol is what a reader sees as one character, in any script. */

extern const rp_form rp_puzzle_legend_form;

typedef struct {
    char text[RP_PUZZLE_SYMBOL_BYTES_MAX + 1]; /* composed, and " " for any kind of space */
    int columns;                               /* as a fault's place counts them */
} rp_puzzle_glyph;

/* Takes one from the front of text that is not empty. */
rp_puzzle_glyph rp_puzzle_glyph_take(rp_bytes *text);
/* The node's text as a glyph's, kept with the pack; "" after a fault. */
const char *rp_puzzle_symbol_read(rp_loader *loader, rp_node *node);

/* puzzle_drawing.c. Fills the level's cells and placements, and adds to `places` where each
 * placement is drawn. Returns false if it could not. */
typedef RP_LIST(rp_place) rp_places;
bool rp_puzzle_drawing_read(rp_loader *loader, rp_node *node, rp_puzzle_level *level,
                            rp_places *places);

/* puzzle_triggers.c. The first returns whether they have no faults. */
bool rp_puzzle_level_bind_triggers(rp_loader *loader, rp_node *node, rp_puzzle_level *level);
void rp_puzzle_rules_bind_triggers(rp_loader *loader, rp_node *node, const rp_rules *rules);

/* puzzle_version.c */
void rp_puzzle_level_stamp(rp_puzzle_level *level, const rp_catalog *catalog);
