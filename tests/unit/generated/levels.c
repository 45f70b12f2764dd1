/* Random legends and drawings, which no table describes. */
#include "server/game/puzzle/content.h"
#include "tests/unit/generated/draft.h"

enum { USUAL_SIDE_MAX = 7, SIDE_MAX = RP_PUZZLE_SIDE_MAX, USUAL_PIECES_MAX = 40 };

const char *const piece_ids[] = {"hunter",    "boss",      "patroller", "rat", "rat2", "dynamite",
                                 "dynamite2", "weak_wall", "block",     "key", "door", "door2",
                                 "switch",    "exit",      "marker",    NULL};

/* Symbols are letters in the order of the pieces, and then some for two on one cell. */
enum { HUNTER = 'a', BOSS, FIRST_PAIR = 'a' + RP_COUNT(piece_ids) - 1, LAST_PAIR = FIRST_PAIR + 1 };

static void write_placement(draft *d, rp_buffer *out, const char *id)
{
    rp_buffer_printf(out, "{piece: %s", id);
    if (strcmp(id, "patroller") == 0)
        rp_buffer_printf(out, ", route: %s", draft_word(d, "R U RL DU LD RDLU"));
    if (has_word("boss patroller rat dynamite dynamite2", id) && draft_chance(d, 40))
        rp_buffer_printf(out, ", countdown: %s", draft_word(d, "0 1 2 9"));
    if (strcmp(id, "hunter") != 0 && draft_chance(d, 5))
        rp_buffer_printf(out, ", only: %s", draft_word(d, "normal hard"));
    rp_buffer_printf(out, "}");
}

void write_legend(draft *d, rp_buffer *out)
{
    for (int symbol = HUNTER; symbol < FIRST_PAIR; symbol++) {
        rp_buffer_printf(out, "%s%c: ", symbol == HUNTER ? "{" : ", ", symbol);
        write_placement(d, out, piece_ids[symbol - HUNTER]);
    }
    for (int symbol = FIRST_PAIR; symbol <= LAST_PAIR; symbol++) {
        rp_buffer_printf(out, ", %c: [%s, ", symbol,
                         draft_word(d, "switch switch marker key exit"));
        write_placement(d, out,
                        draft_word(d, "hunter block rat dynamite weak_wall boss patroller"));
        rp_buffer_printf(out, "]");
    }
    rp_buffer_printf(out, "}");
}

static void place_boss(draft *d, char cells[SIDE_MAX][SIDE_MAX], int width, int height)
{
    const part *written = part_get(part_get(part_get(&d->root, "pieces"), "boss"), "size");
    int size = written ? (int)strtol(written->yaml, NULL, 10) : 1;
    if (size >= width || size > height) return;
    int left = draft_between(d, 0, width - size);
    int top = draft_between(d, 0, height - size);
    for (int y = top; y < top + size; y++) memset(&cells[y][left], BOSS, (size_t)size);
}

void write_drawing(draft *d, rp_buffer *out)
{
    char cells[SIDE_MAX][SIDE_MAX];
    int width = draft_between(d, 4, draft_chance(d, d->oddness) ? SIDE_MAX : USUAL_SIDE_MAX);
    int height = draft_between(d, 2, draft_chance(d, d->oddness) ? SIDE_MAX : USUAL_SIDE_MAX);
    int32_t crowding = draft_between(d, 20, 80);
    crowding = RP_MIN(crowding, 1 + 100 * USUAL_PIECES_MAX / (width * height));
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            cells[y][x] = (char)(draft_chance(d, crowding) ? draft_between(d, BOSS + 1, LAST_PAIR)
                                                           : *draft_word(d, ". . . . . . . #"));
    for (int hunters = draft_between(d, 1, 3); hunters > 0; hunters--) {
        int y = draft_between(d, 0, height - 1);
        cells[y][draft_between(d, 0, width - 1)] = HUNTER;
    }
    if (draft_chance(d, 50)) place_boss(d, cells, width, height);
    for (int y = 0; y < height; y++)
        rp_buffer_printf(out, "%s%.*s\\n", y ? "" : "\"", width, cells[y]);
    rp_buffer_printf(out, "\"");
}
