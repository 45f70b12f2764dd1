#include "server/accounts/names.h"
#include "tests/support/expect.h"
#include "tests/support/seeds.h"

#include <utf8proc.h>

SUITE(names);

#define TEXTS(...) ((const char *const[]){__VA_ARGS__, NULL})

static rp_name accepted(const char *typed)
{
    rp_name name;
    rp_refusal refusal = {0};
    cr_assert(rp_name_read(rp_bytes_of_text(typed), &name, &refusal), "'%s': %s", typed,
              refusal.why.text);
    return name;
}

static void expect_refused(const char *typed, const char *cause)
{
    rp_refusal refusal;
    cr_assert_not(rp_name_read(rp_bytes_of_text(typed), &(rp_name){0}, &refusal), "'%s' passed",
                  typed);
    EXPECT_EQ(refusal.code, RP_BAD_NAME);
    EXPECT_CONTAINS(refusal.why.text, cause);
}

static bool are_copies(const char *one, const char *other)
{
    return strcmp(accepted(one).key, accepted(other).key) == 0;
}

Test(names, in_any_script_are_kept_as_typed)
{
    for (const char *const *name =
             TEXTS("Ada", "x_X-9.", "O'Neil", "O’Neil", "Nguyễn Thị Ánh", "Işık", "Ярослав",
                   "Οδυσσέας", "Արամ", "ნინო", "דָּוִד", "مُحَمَّد", "प्रिया", "தமிழ்", "น้ำผึ้ง", "ကျော်စွာ",
                   "བསྒྲུབས་པ", "ሰላም", "李", "佐々木・ルナ", "김민준", "ᏣᎳᎩ", "Hawaiʻi", "Ada Ярослав",
                   "Luna月", "ＡＢＣ", "007");
         *name; name++)
        EXPECT_TEXT(accepted(*name).text, *name);
}

Test(names, are_composed_and_their_spaces_tidied)
{
    EXPECT_TEXT(accepted("Zoe\u0308").text, "Zoë");
    EXPECT_TEXT(accepted("  Ada \u00a0\u3000Lin ").text, "Ada Lin");
}

Test(names, keep_the_joiners_and_selectors_that_a_script_needs_but_are_no_other_name_for_them)
{
    static const char *const pairs[][2] = {
        {"علی\u200cرضا", "علیرضا"}, {"ශ්\u200dරී", "ශ්රී"},         {"क्\u200cष", "क्ष"},
        {"র\u200d্যাব", "র্যাব"},     {"葛\U000e0100城", "葛城"}, {"ᠨᠠᠷ\u180eᠠ", "ᠨᠠᠷᠠ"},
    };
    for (size_t i = 0; i < RP_COUNT(pairs); i++) {
        EXPECT_TEXT(accepted(pairs[i][0]).text, pairs[i][0]);
        cr_assert(are_copies(pairs[i][0], pairs[i][1]), "%s", pairs[i][1]);
    }
}

Test(names, with_anything_else_unseen_are_refused)
{
    static const int32_t unseen[] = {'\t',   '\n',   0x1b,    0x7f,   0x9b,   0xad,   0x34f,
                                     0x61c,  0x115f, 0x180e,  0x200b, 0x200c, 0x200d, 0x200e,
                                     0x200f, 0x2028, 0x202e,  0x2060, 0x2066, 0x3164, 0xfe0f,
                                     0xfeff, 0xffa0, 0xe0041, 0xe0100};
    for (size_t i = 0; i < RP_COUNT(unseen); i++) {
        uint8_t character[5] = {0};
        utf8proc_encode_char(unseen[i], character);
        expect_refused(format_text("Ad%sa", character), format_text("U+%04X", (unsigned)unseen[i]));
    }
    for (const char *const *name = TEXTS("\u200cعلی", "علی\u200c", "علی\u200c\u200cرضا"); *name;
         name++)
        expect_refused(*name, "invisible");
}

Test(names, that_differ_in_case_width_or_form_are_one_name)
{
    for (const char *const *copy = TEXTS("ALICE", "alice", "Ａｌｉｃｅ", "𝐀𝐥𝐢𝐜𝐞", " Alice ",
                                         "ALİCE", "Alıce", "Ali\u0307ce");
         *copy; copy++)
        cr_assert(are_copies("Alice", *copy), "%s", *copy);
    static const char *const pairs[][2] = {
        {"Straße", "STRASSE"}, {"Οδυσσέας", "ΟΔΥΣΣΈΑΣ"}, {"ガンマ", "ｶﾞﾝﾏ"}, {"Işık", "IŞIK"},
        {"O'Neil", "O’Neil"},  {"Ярослав", "ЯРОСЛАВ"},   {"ﬁn", "FIN"},      {"Zoë", "ZOE\u0308"},
    };
    for (size_t i = 0; i < RP_COUNT(pairs); i++)
        cr_assert(are_copies(pairs[i][0], pairs[i][1]), "%s", pairs[i][1]);
    for (const char *const *other = TEXTS("Alicé", "Alice2", "Al ice", "Алиса"); *other; other++)
        cr_assert_not(are_copies("Alice", *other));
}

Test(names, cannot_be_copied_with_the_letters_of_another_alphabet)
{
    cr_assert(are_copies("Max", "Мах"));
    cr_assert(are_copies("ZENO", "ΖΕΝΟ"));
    expect_refused("Аlice", "Cyrillic and Latin");
    expect_refused("Daνe", "Latin and Greek");
}

Test(names, like_a_guests_are_refused)
{
    for (const char *const *name =
             TEXTS("Guest 12", "guest12", "GUEST_1_2", "Ｇｕｅｓｔ １２", "Guést 12", "Guest l2",
                   "Guest ١٢", "Guest", "G.u.e.s.t 7");
         *name; name++)
        expect_refused(*name, "kept for guests");
    expect_refused("Player #12", "U+0023");
    for (const char *const *name = TEXTS("Guest Star", "Guesto", "Gues", "My Guest 12", "Player 1");
         *name; name++)
        accepted(*name);
}

Test(names, need_letters_and_hold_no_symbols_or_heaps_of_marks)
{
    for (const char *const *name = TEXTS("", "   ", "_-_"); *name; name++)
        expect_refused(*name, "needs a letter");
    for (const char *const *name = TEXTS("<b>", "a@b", "=1", "Ada😀", "Ada\u2800", "Ada\ue000");
         *name; name++)
        expect_refused(*name, "but not U+");
    for (const char *const *name =
             TEXTS("\u0301a", "a \u0301", "e\u0301\u0301", "x\u0300\u0301\u0302\u0303\u0304\u0306");
         *name; name++)
        expect_refused(*name, "the mark");
    accepted("x\u0300\u0301\u0302\u0303\u0304");
    expect_refused("Ad\xff", "UTF-8");
}

Test(names, may_be_as_long_as_the_limits_and_no_longer)
{
    accepted(repeat_text("я", RP_NAME_CHARACTERS_MAX));
    accepted(format_text("%sa", repeat_text("李", 21)));
    for (const char *const *name = TEXTS(repeat_text("a", RP_NAME_CHARACTERS_MAX + 1),
                                         format_text("%sab", repeat_text("李", 21)),
                                         repeat_text("\ufdfa", 21), repeat_text("a", 1000));
         *name; name++)
        expect_refused(*name, "at most 32 characters, in 64 bytes");
}

static int32_t draw_character(unsigned *state)
{
    static const int32_t block_starts[] = {0x20,   0x80,   0x300,  0x380,  0x400,  0x600,  0x900,
                                           0x1100, 0x1f00, 0x2000, 0x3080, 0xfb00, 0xff00, 0x1d400};
    return block_starts[(size_t)rand_r(state) % RP_COUNT(block_starts)] + rand_r(state) % 0x80;
}

Test(names, as_they_are_shown_read_back_the_same)
{
    FOR_SEEDS (4) {
        unsigned state = seed;
        int passed = 0;
        for (int round = 0; round < 5000; round++) {
            uint8_t typed[16];
            size_t size = 0;
            for (int count = 1 + rand_r(&state) % 4; count > 0; count--)
                size += (size_t)utf8proc_encode_char(draw_character(&state), typed + size);
            rp_name name, again;
            rp_refusal refusal;
            if (!rp_name_read((rp_bytes){typed, size}, &name, &refusal)) continue;
            passed++;
            HOLDS(rp_name_read(rp_bytes_of_text(name.text), &again, &refusal));
            HOLDS(strcmp(name.text, again.text) == 0 && strcmp(name.key, again.key) == 0);
        }
        HOLDS(passed > 500);
    }
}
