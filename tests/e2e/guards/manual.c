/* Keeps docs/limits.md in step with the table of requests. */
#include "base/memory.h"
#include "proto/requests.h"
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
