/* What proves who somebody is, and what they are called. A signature would stop every mutation at
 * the door, so the forms named `signed-` put a good one on whatever they are given. */
#include "base/text.h"
#include "server/accounts/jwt.h"
#include "server/accounts/secrets.h"
#include "server/cluster/envelope.h"
#include "server/room/code.h"
#include "server/room/secret.h"
#include "server/room/ticket.h"
#include "tests/fuzz/fuzz.h"

#include <sodium.h>

enum { NOW_S = 1800000000, ROOM = 5, ACCOUNT = 3 };

static const rp_key server_secret = {{1}};

static const rp_signer *signer(void)
{
    static rp_signer derived;
    if (sodium_is_zero(derived.secret, sizeof derived.secret))
        derived = rp_signer_derive(&server_secret);
    return &derived;
}

static void append_signature(rp_buffer *out, rp_bytes message)
{
    uint8_t signature[crypto_sign_BYTES];
    crypto_sign_detached(signature, NULL, message.data, message.size, signer()->secret);
    rp_buffer_append(out, (rp_bytes){signature, sizeof signature});
}

/* Session tokens */

static rp_token issued;

static rp_database *secrets(void)
{
    static rp_database database = {.name = "secrets"};
    if (database.handle) return &database;
    FUZZ_REQUIRE(sqlite3_open(":memory:", &database.handle) == SQLITE_OK);
    FUZZ_REQUIRE(rp_database_migrate(&database));
    rp_token_issue(&database, ACCOUNT, "guest", 1, &issued);
    return &database;
}

static bool run_token(const fuzz_input *input)
{
    rp_token token = {0};
    memcpy(token.text, input->body.data, RP_MIN(input->body.size, RP_TOKEN_BYTES_MAX));
    int64_t account = rp_token_redeem(secrets(), &token);
    FUZZ_REQUIRE(rp_database_commit(secrets()));
    FUZZ_REQUIRE(account == (strcmp(token.text, issued.text) == 0 ? ACCOUNT : 0));
    return account != 0;
}

/* JWTs */

static void append_base64(rp_buffer *out, rp_bytes bytes, int variant)
{
    size_t size = sodium_base64_encoded_len(bytes.size, variant);
    sodium_bin2base64((char *)rp_buffer_extend(out, size), size, bytes.data, bytes.size, variant);
    out->size--;
}

/* The first line is the header, and the rest the claims. */
static void write_jwt(rp_buffer *out, rp_bytes text)
{
    append_base64(out, rp_bytes_take_line(&text), sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    rp_buffer_printf(out, ".");
    append_base64(out, text, sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    rp_buffer signature = {0};
    append_signature(&signature, rp_buffer_bytes(out));
    rp_buffer_printf(out, ".");
    append_base64(out, rp_buffer_bytes(&signature), sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    rp_buffer_free(&signature);
}

static bool run_jwt(const fuzz_input *input)
{
    rp_jwt_config config = {.keys.count = 1, "backend", "riposte", 600};
    memcpy(config.keys.items[0], signer()->identity.bytes, RP_KEY_BYTES);
    rp_jwt_claims claims;
    if (!rp_jwt_verify(&config, input->body, NOW_S, &claims, &(rp_refusal){0})) return false;
    FUZZ_REQUIRE(claims.subject[0] && rp_text_is_valid(rp_bytes_of_text(claims.subject)));
    return true;
}

static bool run_signed_jwt(const fuzz_input *input)
{
    rp_buffer jwt = {0};
    write_jwt(&jwt, input->body);
    bool is_valid = run_jwt(&(fuzz_input){.body = rp_buffer_bytes(&jwt)});
    rp_buffer_free(&jwt);
    return is_valid;
}

static bool run_key_file(const fuzz_input *input)
{
    char *text = memcpy(rp_alloc(input->body.size + 1), input->body.data, input->body.size);
    rp_jwt_keys keys = {0};
    bool is_read = rp_jwt_keys_read(&keys, text, &(rp_error){0});
    FUZZ_REQUIRE(!is_read || (keys.count > 0 && keys.count <= RP_JWT_KEYS_MAX));
    free(text);
    return is_read;
}

/* Tickets, resume secrets and envelopes */

static bool run_ticket(const fuzz_input *input)
{
    rp_ticket ticket;
    if (!rp_ticket_read(input->body, &signer()->identity, NOW_S, &ticket, &(rp_refusal){0}))
        return false;
    FUZZ_REQUIRE(ticket.expires_at >= NOW_S);
    FUZZ_REQUIRE(rp_text_is_valid(rp_bytes_of_text(ticket.account.name)));
    return true;
}

static bool run_signed_ticket(const fuzz_input *input)
{
    rp_buffer ticket = {0};
    rp_buffer_append(&ticket, input->body);
    append_signature(&ticket, input->body);
    bool is_valid = run_ticket(&(fuzz_input){.body = rp_buffer_bytes(&ticket)});
    rp_buffer_free(&ticket);
    return is_valid;
}

static bool run_secret(const fuzz_input *input)
{
    rp_secret_keeper keeper = {server_secret};
    rp_claim claim;
    if (!rp_secret_read(&keeper, ROOM, input->body, &claim)) return false;
    FUZZ_REQUIRE(claim.account == ACCOUNT && claim.only_watches);
    FUZZ_REQUIRE(!rp_secret_read(&keeper, ROOM + 1, input->body, &claim));
    return true;
}

static bool run_envelope(const fuzz_input *input)
{
    rp_bytes message = input->body;
    rp_key identity;
    if (!rp_envelope_open(&message, &identity)) return false;
    FUZZ_REQUIRE(rp_bytes_equal(message, rp_bytes_of_text("report")));
    FUZZ_REQUIRE(memcmp(&identity, &signer()->identity, sizeof identity) == 0);
    return true;
}

/* Names, passwords and room codes */

/* A name as it is shown is a name too, and the same one. */
static bool run_name(const fuzz_input *input)
{
    rp_refusal refusal;
    rp_password password;
    if (!rp_text_is_valid(input->body)) return false;
    if (rp_password_read(input->body, &password, &refusal))
        rp_password_check_strength(&password, "name", &refusal);
    rp_code_is(&(rp_code){"ABCD2345"}, input->body);

    rp_name name, again;
    if (!rp_name_read(input->body, &name, &refusal)) return false;
    FUZZ_REQUIRE(name.key[0] && rp_text_is_valid(rp_bytes_of_text(name.key)));
    FUZZ_REQUIRE(rp_name_read(rp_bytes_of_text(name.text), &again, &refusal));
    FUZZ_REQUIRE(strcmp(again.text, name.text) == 0 && strcmp(again.key, name.key) == 0);
    return true;
}

/* Seeds */

static void sow_jwts(fuzz_seeds *seeds)
{
    rp_buffer text = {0};
    rp_buffer body = {0};
    rp_buffer_printf(&text,
                     "{\"alg\":\"EdDSA\"}\n{\"iss\":\"backend\",\"aud\":[\"riposte\"],\"iat\":%d,"
                     "\"nbf\":%d,\"exp\":%d,\"sub\":\"7\",\"name\":\"Zo\\u00eb\"}",
                     NOW_S, NOW_S, NOW_S + 60);
    write_jwt(&body, rp_buffer_bytes(&text));
    fuzz_seed(seeds, &body, "jwt");
    fuzz_seed(seeds, &text, "signed-jwt");

    rp_bytes key = {signer()->identity.bytes, RP_KEY_BYTES};
    rp_buffer_printf(&body, "%s\n", rp_key_format(&signer()->identity).text);
    fuzz_seed(seeds, &body, "key-file");
    rp_buffer_printf(&body, "-----BEGIN PUBLIC KEY-----\nMCowBQYDK2VwAyEA");
    append_base64(&body, key, sodium_base64_VARIANT_ORIGINAL);
    rp_buffer_printf(&body, "\n-----END PUBLIC KEY-----\n");
    fuzz_seed(seeds, &body, "key-file");
    rp_buffer_printf(&body, "{\"keys\":[{\"crv\":\"Ed25519\",\"x\":\"");
    append_base64(&body, key, sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    rp_buffer_printf(&body, "\"}]}");
    fuzz_seed(seeds, &body, "key-file");
    fuzz_words(seeds, "\"crit\":1, \"d\":1, \\u0000 \\ud800 null 1e999 PRIVATE \xef\xbb\xbf");
}

static void sow_tickets(fuzz_seeds *seeds)
{
    rp_ticket_keys keys;
    memcpy(keys.secret, signer()->secret, sizeof keys.secret);
    rp_ticket ticket = {ROOM, .account = {ACCOUNT, "Guest3"}, .expires_at = NOW_S};
    rp_buffer body = {0};
    rp_ticket_write(&body, &ticket, &keys);
    fuzz_seed(seeds, &body, "ticket");
    rp_ticket_write(&body, &ticket, &keys);
    body.size -= crypto_sign_BYTES;
    fuzz_seed(seeds, &body, "signed-ticket");

    rp_secret secret =
        rp_secret_make(&(rp_secret_keeper){server_secret}, ROOM, (rp_claim){ACCOUNT, true});
    rp_buffer_append(&body, (rp_bytes){secret.bytes, sizeof secret.bytes});
    fuzz_seed(seeds, &body, "secret");
    rp_buffer_printf(&body, "report");
    rp_envelope_seal(&body, signer());
    fuzz_seed(seeds, &body, "envelope");
}

static void sow(fuzz_seeds *seeds)
{
    static const char *const names[] = {
        "abcd-2345",           " Zoe\u0308  the \uff22old",      "\u0410\u043d\u043d\u0430",
        "\u5263\u58eb \u30ab", "\u0645\u06cc\u200c\u0631\u0648", "\u1112\u1161\u11ab\uae00",
    };
    rp_buffer body = {0};
    secrets();
    rp_buffer_printf(&body, "%s", issued.text);
    fuzz_seed(seeds, &body, "token");
    sow_jwts(seeds);
    sow_tickets(seeds);
    for (size_t i = 0; i < RP_COUNT(names); i++) {
        rp_buffer_printf(&body, "%s", names[i]);
        fuzz_seed(seeds, &body, "name");
    }
    fuzz_words(seeds,
               "\u200d \u200c \ufe0f \u200f \u0301 \u0344 \u034f \u094d \u00df \u0130 \ufdfa "
               "\u3164 \u3000 \u33ff \U0001F5E1 \U000E0041 Guest");
}

static const fuzz_form forms[] = {
    {"token", FUZZ_BYTES, run_token},
    {"jwt", FUZZ_BYTES, run_jwt},
    {"signed-jwt", FUZZ_TEXT, run_signed_jwt},
    {"key-file", FUZZ_BYTES, run_key_file},
    {"ticket", FUZZ_BYTES, run_ticket},
    {"signed-ticket", FUZZ_MESSAGEPACK, run_signed_ticket},
    {"secret", FUZZ_BYTES, run_secret},
    {"envelope", FUZZ_BYTES, run_envelope},
    {"name", FUZZ_BYTES, run_name},
};

const fuzz_target fuzz_tokens = {"tokens", RP_SLICE_OF(forms), sow};
