#include "server/accounts/passwords.h"

#include "base/memory.h"

#include <errno.h>
#include <strings.h>
#include <utf8proc.h>

enum { PASSES = 2, REPEATED_BYTES_MAX = 4 };

bool rp_password_read(rp_bytes typed, rp_password *password, rp_refusal *refusal)
{
    const utf8proc_option_t nfkc = UTF8PROC_COMPAT | UTF8PROC_COMPOSE | UTF8PROC_STABLE;
    int32_t scratch[2 * RP_PASSWORD_BYTES_MAX + 1];
    const utf8proc_ssize_t room = RP_COUNT(scratch) - 1;
    utf8proc_ssize_t count =
        utf8proc_decompose(typed.data, (utf8proc_ssize_t)typed.size, scratch, room, nfkc);
    utf8proc_ssize_t size =
        count >= 0 && count <= room ? utf8proc_reencode(scratch, count, nfkc) : -1;
    bool fits = size >= 0 && size <= RP_PASSWORD_BYTES_MAX;
    if (fits) memcpy(password->text, scratch, (size_t)size + 1);
    sodium_memzero(scratch, sizeof scratch);
    return fits || RP_REFUSE(refusal, RP_BAD_FIELD, "a password may be at most %d bytes of UTF-8",
                             RP_PASSWORD_BYTES_MAX);
}

static size_t count_characters(const char *text)
{
    size_t count = 0;
    for (; *text; text++) count += (*text & 0xc0) != 0x80;
    return count;
}

static bool is_repetition(const char *text)
{
    for (size_t period = 1; period <= REPEATED_BYTES_MAX; period++)
        if (strncmp(text, text + period, strlen(text) - period) == 0) return true;
    return false;
}

/* Throttling leaves a guesser few tries, and these are what they would go on. */
static bool is_first_guess(const char *text)
{
    static const char *const runs[] = {
        "01234567890", "09876543210",  "abcdefghijklmnopqrstuvwxyz",
        "qwertyuiop",  "asdfghjkl",    "1q2w3e4r5t",
        "1qaz2wsx",    "qwerty123456", "password1234",
        "passw0rd",    "iloveyou",     "abcd1234",
    };
    for (size_t i = 0; i < RP_COUNT(runs); i++)
        if (strcasestr(runs[i], text)) return true;
    return is_repetition(text);
}

bool rp_password_check_strength(const rp_password *password, const char *name, rp_refusal *refusal)
{
    if (count_characters(password->text) < RP_PASSWORD_CHARACTERS_MIN)
        return RP_REFUSE(refusal, RP_WEAK_PASSWORD, "a password needs at least %d characters",
                         RP_PASSWORD_CHARACTERS_MIN);
    if (strcasecmp(password->text, name) == 0)
        return RP_REFUSE(refusal, RP_WEAK_PASSWORD, "the password may not be the name");
    return !is_first_guess(password->text) ||
           RP_REFUSE(refusal, RP_WEAK_PASSWORD, "that password is among the first to be guessed");
}

static size_t bytes_in(int64_t mib)
{
    return (size_t)mib << 20;
}

bool rp_password_make_hash(const rp_password *password, int64_t mib, rp_password_hash *hash)
{
    return crypto_pwhash_str_alg(hash->text, password->text, strlen(password->text), PASSES,
                                 bytes_in(mib), crypto_pwhash_ALG_ARGON2ID13) == 0;
}

bool rp_password_verify(const rp_password *password, int64_t mib, const rp_password_hash *hash,
                        bool *is_right)
{
    *is_right = false;
    if (!hash->text[0]) return rp_password_make_hash(password, mib, &(rp_password_hash){0});
    errno = 0;
    *is_right = crypto_pwhash_str_verify(hash->text, password->text, strlen(password->text)) == 0;
    return *is_right || errno != ENOMEM;
}

bool rp_password_hash_is_stale(const rp_password_hash *hash, int64_t mib)
{
    return crypto_pwhash_str_needs_rehash(hash->text, PASSES, bytes_in(mib)) != 0;
}
