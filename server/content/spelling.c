#include "server/content/spelling.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

enum { WORD_BYTES_MAX = 64 };

static bool are_alike(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, replacements and swaps of neighbours. */
static size_t count_edits(const char *a, size_t a_size, const char *b, size_t b_size)
{
    unsigned char edits[WORD_BYTES_MAX + 1][WORD_BYTES_MAX + 1];
    for (size_t i = 0; i <= a_size; i++) edits[i][0] = (unsigned char)i;
    for (size_t j = 0; j <= b_size; j++) edits[0][j] = (unsigned char)j;
    for (size_t i = 1; i <= a_size; i++) {
        for (size_t j = 1; j <= b_size; j++) {
            int least = RP_MIN(edits[i - 1][j], edits[i][j - 1]) + 1;
            least = RP_MIN(least, edits[i - 1][j - 1] + !are_alike(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && are_alike(a[i - 1], b[j - 2]) && are_alike(a[i - 2], b[j - 1]))
                least = RP_MIN(least, edits[i - 2][j - 2] + 1);
            edits[i][j] = (unsigned char)least;
        }
    }
    return edits[a_size][b_size];
}

/* As with the full-width letters of an East Asian keyboard, or capitals in any script. */
static bool is_another_form_of(const char *written, const char *allowed)
{
    const char *at = written;
    while (*at && isascii(*at)) at++;
    char *plain = *at ? (char *)utf8proc_NFKC_Casefold((const uint8_t *)written) : NULL;
    bool is_same = plain && strcmp(plain, allowed) == 0;
    free(plain);
    return is_same;
}

void rp_spelling_consider(rp_spelling *spelling, const char *allowed)
{
    size_t written_size = strlen(spelling->written);
    size_t allowed_size = strlen(allowed);
    if (written_size > WORD_BYTES_MAX || allowed_size > WORD_BYTES_MAX) return;
    size_t distance = is_another_form_of(spelling->written, allowed)
                          ? 0
                          : count_edits(spelling->written, written_size, allowed, allowed_size);
    if (distance > (written_size + 1) / 3 || (spelling->nearest && distance >= spelling->distance))
        return;
    spelling->nearest = allowed;
    spelling->distance = distance;
}

const char *rp_spelling_hint(rp_spelling *spelling)
{
    if (!spelling->nearest) return "";
    snprintf(spelling->text, sizeof spelling->text, "; did you mean '%s'?", spelling->nearest);
    return spelling->text;
}
