#include "proto/guard.h"
#include "base/memory.h"
#include "proto/read.h"
#include "proto/write.h"
#include "server/game/common/random.h"
#include "tests/support/expect.h"
#include "tests/support/hex.h"
#include "tests/support/seeds.h"

enum { VALUES_MAX = 1000 };

SUITE(guard);

static const char *verdict_on_bytes(rp_bytes message)
{
    rp_refusal refusal;
    if (rp_guard(message, VALUES_MAX, &refusal)) return "accepted";
    return format_text("%s: %s", rp_refusal_name(refusal.code), refusal.why.text);
}

static const char *verdict_on(const char *hex)
{
    return verdict_on_bytes(from_hex(hex));
}

Test(guard, a_message_cut_short_anywhere_is_refused)
{
    rp_bytes message =
        from_hex("83 a161 93 01 cd0100 cb3ff8000000000000 a162 c402aabb a163 a2c3a9");
    EXPECT_TEXT(verdict_on_bytes(message), "accepted");
    while (message.size-- > 0)
        EXPECT_TEXT(verdict_on_bytes(message), "malformed: the message is cut short");
}

Test(guard, a_header_that_claims_more_than_was_sent_is_refused)
{
    static const char *const claims[] = {"dd ffffffff 01", "df ffffffff a161 01", "db ffffffff 61",
                                         "c6 ffffffff 00", "c9 ffffffff 01 00"};
    for (size_t i = 0; i < RP_COUNT(claims); i++)
        EXPECT_TEXT(verdict_on(claims[i]), "malformed: the message is cut short");
}

Test(guard, bytes_after_the_message_are_refused)
{
    EXPECT_TEXT(verdict_on("01 01"), "malformed: more bytes follow the message");
}

Test(guard, the_unused_first_byte_is_refused)
{
    EXPECT_TEXT(verdict_on("91 c1"), "malformed: the message is not MessagePack");
}

Test(guard, nesting_has_a_limit)
{
    static const char *const openings[] = {"91", "81 a161"};
    for (size_t i = 0; i < 2; i++) {
        EXPECT_TEXT(verdict_on(format_text("%s 01", repeat_text(openings[i], RP_DEPTH_MAX))),
                    "accepted");
        EXPECT_CONTAINS(
            verdict_on(format_text("%s 01", repeat_text(openings[i], RP_DEPTH_MAX + 1))),
            "too_deep");
    }
    EXPECT_CONTAINS(verdict_on(repeat_text("91", 100000)), "too_deep");
}

Test(guard, the_number_of_values_has_a_limit)
{
    EXPECT_TEXT(verdict_on(format_text("dc 03e7 %s", repeat_text("00", 999))), "accepted");
    EXPECT_TEXT(verdict_on(format_text("dc 03e8 %s", repeat_text("00", 1000))),
                "too_large: the message has too many values");
}

static const char *verdict_on_map_of(int keys)
{
    rp_buffer out = {0};
    rp_map map = rp_map_begin(&out);
    for (int i = 0; i < keys; i++) rp_map_int(&map, format_text("%d", i), i);
    const char *verdict = verdict_on_bytes(rp_message_end(&map));
    rp_buffer_free(&out);
    return verdict;
}

Test(guard, the_number_of_keys_has_a_limit)
{
    EXPECT_TEXT(verdict_on_map_of(RP_MAP_KEYS_MAX), "accepted");
    EXPECT_CONTAINS(verdict_on_map_of(RP_MAP_KEYS_MAX + 1), "too_large");
}

Test(guard, a_number_that_is_not_finite_is_refused)
{
    static const char *const numbers[] = {"ca 7fc00000",         "ca 7f800000",
                                          "ca ff800000",         "cb 7ff8000000000000",
                                          "cb 7ff0000000000000", "91 cb fff0000000000000"};
    for (size_t i = 0; i < RP_COUNT(numbers); i++)
        EXPECT_TEXT(verdict_on(numbers[i]), "malformed: a number is not finite");
    EXPECT_TEXT(verdict_on("cb 7fefffffffffffff"), "accepted");
}

Test(guard, text_must_be_utf8_without_a_nul)
{
    static const char *const texts[] = {
        "a1 ff",       /* never a first byte */
        "a1 c3",       /* half a character */
        "a2 c0af",     /* an overlong slash */
        "a3 eda080",   /* a surrogate */
        "a4 f4908080", /* beyond Unicode */
        "a3 610062",   "81 a1ff 01",
    };
    for (size_t i = 0; i < RP_COUNT(texts); i++)
        EXPECT_TEXT(verdict_on(texts[i]), "malformed: a string is not UTF-8, or holds a NUL");
    EXPECT_TEXT(verdict_on("a4 f09f97a1"), "accepted");
    EXPECT_TEXT(verdict_on("c4 02 ff00"), "accepted");
}

Test(guard, a_repeated_key_is_refused_however_it_is_encoded)
{
    EXPECT_TEXT(verdict_on("83 a161 01 a162 02 d90161 03"),
                "malformed: a map has the same key twice");
    EXPECT_TEXT(verdict_on("82 a0 01 a0 02"), "malformed: a map has the same key twice");
    EXPECT_TEXT(verdict_on("81 a161 81 a161 01"), "accepted");
}

Test(guard, a_key_must_be_a_string)
{
    EXPECT_TEXT(verdict_on("81 01 01"), "malformed: a map's key is not a string");
    EXPECT_TEXT(verdict_on("81 c40161 01"), "malformed: a map's key is not a string");
}

Test(guard, whatever_it_accepts_can_be_decoded)
{
    rp_bytes sound = from_hex("83 a161 94 01 d1ff00 ca3fc00000 90 a162 81 a0 d40100 a163 a2c3a9");
    rp_decoder decoder;
    rp_decoder_init(&decoder, VALUES_MAX);
    FOR_SEEDS (20) {
        rp_random random = {.seed = rp_seed_from_number(seed)};
        for (int round = 0; round < 500; round++) {
            uint8_t *damaged = memcpy(rp_alloc(sound.size), sound.data, sound.size);
            for (int changes = rp_random_between(&random, 1, 3); changes > 0; changes--) {
                int at = rp_random_between(&random, 0, (int32_t)sound.size - 1);
                damaged[at] = (uint8_t)rp_random_between(&random, 0, UINT8_MAX);
            }
            rp_bytes message = {damaged, sound.size};
            rp_refusal refusal;
            HOLDS(rp_guard(message, VALUES_MAX, &refusal) ==
                  (rp_decode(&decoder, message, VALUES_MAX, &refusal) != NULL));
            free(damaged);
        }
    }
    rp_decoder_free(&decoder);
}
