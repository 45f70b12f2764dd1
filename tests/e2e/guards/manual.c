/* Keeps docs/limits.md in step with the table of requests, and with the limits that tests know
 * only by their names. */
#include "base/memory.h"
#include "proto/guard.h"
#include "proto/http.h"
#include "proto/protocol.h"
#include "proto/requests.h"
#include "server/accounts/hasher.h"
#include "server/accounts/passwords.h"
#include "server/accounts/throttle.h"
#include "server/room/inbox.h"
#include "server/room/replicator.h"
#include "server/store/saved_rooms.h"
#include "tests/e2e/support/sandbox.h"

E2E_SUITE(limits_page);

static const char *grouped(size_t number)
{
    return number < 1000 ? formatted("%zu", number)
                         : formatted("%zu,%03zu", number / 1000, number % 1000);
}

static const char *row_of(const rp_request_rule *rule)
{
    int interval_ms = rule->rate.interval_ms;
    const char *row = formatted("| `%s` | %s bytes; %s at once, then one in %s", rule->name,
                                grouped(rule->bytes_max), grouped((size_t)rule->rate.burst),
                                interval_ms % 1000 ? formatted("%d ms", interval_ms)
                                                   : formatted("%d s", interval_ms / 1000));
    for (size_t i = 0; i < RP_COUNT(rule->parameters); i++) {
        const rp_parameter *field = &rule->parameters[i];
        bool is_id = field->type == RP_PARAMETER_TEXT && field->size_max == RP_NAME_BYTES_MAX;
        if (field->size_max && !is_id)
            row = formatted("%s; `%s` %s", row, field->name, grouped(field->size_max));
    }
    return formatted("%s | | `request` |\n", row);
}

Test(limits_page, has_every_request_as_it_is_declared_and_no_other)
{
    const char *rows = "| **Each request** | | | |\n";
    for (size_t type = 0; type < RP_REQUEST_TYPES; type++)
        rows = formatted("%s%s", rows, row_of(&rp_request_rules[type]));
    cr_assert(strstr(read_file(LIMITS_PAGE), formatted("%s\n", rows)),
              "the table in docs/limits.md should end with:\n%s", rows);
}

Test(limits_page, has_the_values_that_the_code_has)
{
    static const struct {
        const char *before;
        size_t value;
        const char *after;
    } rows[] = {
        {"an HTTP head | ", RP_HTTP_HEAD_BYTES_MAX / 1024, " KiB"},
        {"from a client | ", RP_CLIENT_MESSAGE_BYTES_MAX / 1024, " KiB"},
        {"keys in a map | ", RP_MAP_KEYS_MAX, ""},
        {"depth | ", RP_DEPTH_MAX, ""},
        {"how far an input is ahead of the match | ", RP_INBOX_TICKS, " ticks"},
        {"events kept for a client that is behind | ", RP_EVENTS_KEPT_MAX, ""},
        {"counts of wrong passwords | ", RP_THROTTLE_RECORDS_MAX, ""},
        {"passwords waiting to be hashed | ", RP_HASHER_QUEUE_MAX, ""},
        {"a password | 8 characters to ", RP_PASSWORD_BYTES_MAX, " bytes, after NFKC"},
        {"an account's suspended matches | ", RP_SUSPENDED_PER_ACCOUNT_MAX, ""},
        {"a page of `list` | ", RP_ROOMS_PER_PAGE, " rooms"},
    };
    const char *page = read_file(LIMITS_PAGE);
    for (size_t i = 0; i < RP_COUNT(rows); i++) {
        const char *row =
            formatted("| %s%s%s |", rows[i].before, grouped(rows[i].value), rows[i].after);
        cr_assert(strstr(page, row), "docs/limits.md should have: %s", row);
    }
}
