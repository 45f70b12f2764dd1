#include "server/accounts/passwords.h"
#include "base/memory.h"
#include "tests/support/expect.h"

SUITE(passwords);

static rp_refusal refusal;

static const char *verdict_on(const char *typed)
{
    rp_password password;
    return rp_password_read(rp_bytes_of_text(typed), &password, &refusal) &&
                   rp_password_check_strength(&password, "Wilhelmina", &refusal)
               ? "fine"
               : rp_refusal_name(refusal.code);
}

static bool opens(const char *typed, const rp_password_hash *hash)
{
    rp_password password;
    bool is_right = false;
    cr_assert(rp_password_read(rp_bytes_of_text(typed), &password, &refusal) &&
              rp_password_verify(&password, 1, hash, &is_right));
    return is_right;
}

Test(passwords, have_a_least_length_in_characters_and_a_greatest_in_bytes)
{
    EXPECT_TEXT(verdict_on("пароль9"), "weak_password");
    EXPECT_TEXT(verdict_on("пароль9!"), "fine");
    EXPECT_TEXT(verdict_on(format_text("%s!", repeat_text("z", RP_PASSWORD_BYTES_MAX - 1))),
                "fine");
    EXPECT_TEXT(verdict_on(format_text("%s!", repeat_text("z", RP_PASSWORD_BYTES_MAX))),
                "bad_field");
    EXPECT_TEXT(verdict_on(repeat_text("\ufdfa", 80)), "bad_field");
}

Test(passwords, that_would_be_guessed_first_are_refused)
{
    static const char *const weak[] = {"password", "Password123", "12345678", "qwertyuiop",
                                       "aaaaaaaa", "12121212",    "яяяяяяяя", "wilhelmina"};
    for (size_t i = 0; i < RP_COUNT(weak); i++) EXPECT_TEXT(verdict_on(weak[i]), "weak_password");
    EXPECT_TEXT(verdict_on("my password is long"), "fine");
}

Test(passwords, are_salted_argon2id_and_open_however_a_keyboard_spells_them)
{
    const rp_password password = {"café au lait"};
    rp_password_hash hash, again;
    cr_assert(rp_password_make_hash(&password, 1, &hash) &&
              rp_password_make_hash(&password, 1, &again));
    EXPECT_CONTAINS(hash.text, "$argon2id$v=19$m=1024,t=2,p=1$");
    cr_assert_str_neq(hash.text, again.text);

    cr_assert(opens("café au lait", &hash));
    cr_assert(opens("ｃａｆe\u0301\u3000au lait", &hash));
    cr_assert_not(opens("Café au lait", &hash));
    cr_assert_not(opens("café au lait ", &hash));
    cr_assert_not(opens("", &(rp_password_hash){0}));
    cr_assert_not(opens("broken", &(rp_password_hash){"broken"}));

    cr_assert_not(rp_password_hash_is_stale(&hash, 1));
    cr_assert(rp_password_hash_is_stale(&hash, 2));
}
