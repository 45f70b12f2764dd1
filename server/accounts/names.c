#include "server/accounts/names.h"

#include <utf8proc.h>

enum {
    CHARACTERS_HELD = 256, /* one character can stand for eighteen */
    STACKED_MARKS_MAX = 5,
    VIRAMA_CLASS = 9,
    DOT_ABOVE = 0x307,
    ZERO_WIDTH_NON_JOINER = 0x200c,
    ZERO_WIDTH_JOINER = 0x200d,
};

typedef struct {
    int32_t items[CHARACTERS_HELD + 1]; /* the last is for utf8proc's NUL */
    size_t count;
} characters;

static bool refuse_length(rp_refusal *refusal)
{
    return RP_REFUSE(refusal, RP_BAD_NAME, "a name may have at most %d characters, in %d bytes",
                     RP_NAME_CHARACTERS_MAX, RP_NAME_BYTES_MAX);
}

static bool decode(rp_bytes text, utf8proc_option_t options, characters *out, rp_refusal *refusal)
{
    utf8proc_ssize_t count = utf8proc_decompose(text.data, (utf8proc_ssize_t)text.size, out->items,
                                                CHARACTERS_HELD, options | UTF8PROC_DECOMPOSE);
    if (count < 0) return RP_REFUSE(refusal, RP_BAD_NAME, "a name must be UTF-8");
    out->count = (size_t)count;
    return count <= CHARACTERS_HELD || refuse_length(refusal);
}

static void compose(characters *text)
{
    text->count = (size_t)utf8proc_normalize_utf32(text->items, (utf8proc_ssize_t)text->count,
                                                   UTF8PROC_COMPOSE | UTF8PROC_STABLE);
}

static bool encode(characters text, char *out, size_t out_size, rp_refusal *refusal)
{
    size_t size = (size_t)utf8proc_reencode(text.items, (utf8proc_ssize_t)text.count, 0);
    if (size >= out_size) return refuse_length(refusal);
    memcpy(out, text.items, size + 1);
    return true;
}

static bool is_between(int32_t value, int32_t first, int32_t last)
{
    return value >= first && value <= last;
}

static bool is_of_categories(int32_t character, int32_t first, int32_t last)
{
    return is_between((int32_t)utf8proc_category(character), first, last);
}

static bool is_letter(int32_t character)
{
    return is_of_categories(character, UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_LO);
}

static bool is_mark(int32_t character)
{
    return is_of_categories(character, UTF8PROC_CATEGORY_MN, UTF8PROC_CATEGORY_MC);
}

static bool is_digit(int32_t character)
{
    return is_of_categories(character, UTF8PROC_CATEGORY_ND, UTF8PROC_CATEGORY_NL);
}

/* What stands between the parts of a name, in Latin, Armenian, Hebrew, Tibetan, Ethiopic and
 * Japanese writing. */
static bool is_separator(int32_t character)
{
    static const int32_t separators[] = {' ',   '_',   '-',   '.',   '\'',   0xb7,   0x58a,
                                         0x5be, 0x5f3, 0x5f4, 0xf0b, 0x1361, 0x30a0, 0x30fb};
    for (size_t i = 0; i < RP_COUNT(separators); i++)
        if (character == separators[i]) return true;
    return false;
}

static void tidy_spaces(characters *text)
{
    size_t kept = 0;
    for (size_t i = 0; i < text->count; i++) {
        bool is_space = utf8proc_category(text->items[i]) == UTF8PROC_CATEGORY_ZS;
        if (is_space && (kept == 0 || text->items[kept - 1] == ' ')) continue;
        text->items[kept++] = is_space ? ' ' : text->items[i];
    }
    text->count = kept - (kept > 0 && text->items[kept - 1] == ' ');
}

static bool is_virama(int32_t character)
{
    return utf8proc_get_property(character)->combining_class == VIRAMA_CLASS;
}

static bool is_cursive_letter(int32_t character)
{
    return is_letter(character) &&
           utf8proc_get_property(character)->bidi_class == UTF8PROC_BIDI_CLASS_AL;
}

/* Some scripts cannot be spelled without characters that have no shape of their own. */
static bool shapes_its_neighbours(int32_t before, int32_t character, int32_t after)
{
    if (character == ZERO_WIDTH_NON_JOINER || character == ZERO_WIDTH_JOINER)
        return is_virama(before) || (is_letter(before) && is_virama(after)) ||
               ((is_cursive_letter(before) || is_mark(before)) && is_cursive_letter(after));
    bool picks_mongolian_form = is_between(character, 0x180b, 0x180f);
    if (picks_mongolian_form) return is_between(before, 0x1820, 0x18aa);
    bool picks_han_form = is_between(character, 0xe0100, 0xe01ef);
    return picks_han_form &&
           (is_between(before, 0x3400, 0x9fff) || is_between(before, 0x20000, 0x3ffff));
}

static bool check_visible(const characters *text, rp_refusal *refusal)
{
    for (size_t i = 0; i < text->count; i++) {
        int32_t character = text->items[i];
        const utf8proc_property_t *property = utf8proc_get_property(character);
        bool is_unseen = property->ignorable ||
                         is_between(property->category, UTF8PROC_CATEGORY_ZL, UTF8PROC_CATEGORY_CF);
        if (is_unseen && !shapes_its_neighbours(i > 0 ? text->items[i - 1] : ' ', character,
                                                i + 1 < text->count ? text->items[i + 1] : ' '))
            return RP_REFUSE(refusal, RP_BAD_NAME,
                             "a name may not hold the invisible character U+%04X",
                             (unsigned)character);
    }
    return true;
}

static bool check_spelling(const characters *folded, rp_refusal *refusal)
{
    bool has_substance = false;
    int32_t before = ' ';
    int stacked = 0;
    for (size_t i = 0; i < folded->count; before = folded->items[i++]) {
        int32_t character = folded->items[i];
        if (is_mark(character)) {
            stacked += utf8proc_category(character) == UTF8PROC_CATEGORY_MN;
            if (is_separator(before) || character == before || stacked > STACKED_MARKS_MAX)
                return RP_REFUSE(refusal, RP_BAD_NAME,
                                 "the mark U+%04X has no letter to stand on, or is one too many",
                                 (unsigned)character);
        } else if (is_letter(character) || is_digit(character)) {
            has_substance = true;
            stacked = 0;
        } else if (!is_separator(character)) {
            return RP_REFUSE(refusal, RP_BAD_NAME,
                             "a name may hold letters, digits, spaces and _ - . ' but not U+%04X",
                             (unsigned)character);
        }
    }
    return has_substance || RP_REFUSE(refusal, RP_BAD_NAME, "a name needs a letter or a digit");
}

/* Only the alphabets that share shapes are told apart; NULL for any other. */
static const char *alphabet_of(int32_t character)
{
    static const struct {
        int32_t first, last;
        const char *name;
    } blocks[] = {
        {'a', 0x2af, "Latin"},      {0x370, 0x3ff, "Greek"},      {0x400, 0x52f, "Cyrillic"},
        {0x530, 0x58f, "Armenian"}, {0x13a0, 0x13ff, "Cherokee"}, {0x2c80, 0x2cff, "Coptic"},
        {0xa4d0, 0xa4ff, "Lisu"},   {0xab70, 0xabbf, "Cherokee"},
    };
    for (size_t i = 0; i < RP_COUNT(blocks) && is_letter(character); i++)
        if (is_between(character, blocks[i].first, blocks[i].last)) return blocks[i].name;
    return NULL;
}

static bool check_alphabets(const characters *folded, rp_refusal *refusal)
{
    const char *of_word = NULL;
    RP_EACH (const int32_t, character, folded) {
        const char *alphabet = alphabet_of(*character);
        if (alphabet && of_word && strcmp(alphabet, of_word) != 0)
            return RP_REFUSE(refusal, RP_BAD_NAME, "one word may not mix %s and %s letters",
                             of_word, alphabet);
        if (alphabet || is_separator(*character)) of_word = alphabet;
    }
    return true;
}

/* The character that this one passes for, in its capital or its small form. */
static int32_t look_of(int32_t folded)
{
    static const struct {
        const uint_least32_t *twins;
        const char *plain;
    } alphabets[] = {
        {U"авекмнорстухѕіјһӏԁԛԝү", "abekmhopctyxsijhidqwy"},
        {U"αβεζηικμνορτυχϳ", "abezhikmnoptyxj"},
        {U"ıȷɑɡ‘’ʼ‐", "ijag'''-"},
    };
    for (size_t i = 0; i < RP_COUNT(alphabets); i++)
        for (size_t k = 0; alphabets[i].twins[k]; k++)
            if ((int32_t)alphabets[i].twins[k] == folded) return alphabets[i].plain[k];
    return folded;
}

static characters looks_of(const characters *folded)
{
    characters looks = {0};
    int32_t before = ' ';
    RP_EACH (const int32_t, character, folded) {
        /* A second dot falls on the first, and this is also what Turkish İ folds to. */
        if (*character == DOT_ABOVE && (before == 'i' || before == 'j')) continue;
        before = looks.items[looks.count++] = look_of(*character);
    }
    return looks;
}

/* "Guest", alone or before a number, however it is spaced or accented. */
static bool passes_for_guest(const characters *looks)
{
    const char *unmatched = "guest";
    bool has_digit = false, has_letter = false;
    RP_EACH (const int32_t, character, looks) {
        if (is_separator(*character) || is_mark(*character)) continue;
        if (*unmatched) {
            if (*character != *unmatched++) return false;
        } else if (is_digit(*character)) {
            has_digit = true;
        } else if (*character == 'i' || *character == 'l' || *character == 'o') {
            has_letter = true;
        } else {
            return false;
        }
    }
    return !*unmatched && (has_digit || !has_letter);
}

static bool make_key(rp_name *name, rp_refusal *refusal)
{
    characters folded;
    if (!decode(rp_bytes_of_text(name->text), UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE,
                &folded, refusal))
        return false;
    characters looks = looks_of(&folded);
    if (!check_spelling(&looks, refusal) || !check_alphabets(&folded, refusal)) return false;
    if (passes_for_guest(&looks))
        return RP_REFUSE(refusal, RP_BAD_NAME, "names like 'Guest 12' are kept for guests");
    compose(&looks);
    return encode(looks, name->key, sizeof name->key, refusal);
}

bool rp_name_read(rp_bytes typed, rp_name *name, rp_refusal *refusal)
{
    characters shown;
    if (!decode(typed, 0, &shown, refusal)) return false;
    compose(&shown);
    tidy_spaces(&shown);
    if (shown.count > RP_NAME_CHARACTERS_MAX) return refuse_length(refusal);
    return check_visible(&shown, refusal) &&
           encode(shown, name->text, sizeof name->text, refusal) && make_key(name, refusal);
}
