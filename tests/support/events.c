#include "tests/support/events.h"

#include "base/text.h"

enum { LISTED_MAX = 60 };

static const rp_kind *kind_of(const rp_match *match, const rp_event *event)
{
    return &match->rules->mode->schema->events.items[event->kind];
}

static const rp_kind *find_kind(const rp_match *match, const char *name)
{
    RP_EACH (const rp_kind, kind, &match->rules->mode->schema->events)
        if (strcmp(kind->name, name) == 0) return kind;
    cr_assert_fail("there is no event '%s'", name);
    abort();
}

static size_t find_field(const rp_kind *kind, const char *name)
{
    for (size_t i = 0; i < kind->fields.count; i++)
        if (strcmp(kind->fields.items[i].name, name) == 0) return i;
    cr_assert_fail("the event '%s' has no field '%s'", kind->name, name);
    abort();
}

static int64_t value_of(const rp_match *match, const rp_kind *kind, const char *name,
                        const char *word)
{
    int64_t number;
    if (rp_text_to_integer(word, INT32_MIN, INT32_MAX, &number)) return number;
    const rp_field *field = &kind->fields.items[find_field(kind, name)];
    int32_t value;
    if (!rp_catalog_value(match->rules->catalog, field, rp_bytes_of_text(word), &value))
        cr_assert_fail("'%s' is no value of '%s'", word, name);
    return value;
}

int32_t event_field(const rp_match *match, const rp_event *event, const char *name)
{
    if (strcmp(name, "tick") == 0) return event->tick;
    return event->fields[find_field(kind_of(match, event), name)];
}

/* Parsed once, so that its names are checked even when there are no events. */
typedef struct {
    const rp_kind *kind;
    struct {
        const char *name;
        int64_t value;
    } terms[RP_EVENT_FIELDS_MAX + 1];
    size_t count;
} filter;

static filter parse(const rp_match *match, const char *pattern)
{
    char *rest = (char *)format_text("%s", pattern);
    filter parsed = {find_kind(match, strsep(&rest, " "))};
    for (; rest && parsed.count < RP_COUNT(parsed.terms); parsed.count++) {
        const char *name = strsep(&rest, "=");
        const char *word = rest ? strsep(&rest, " ") : "";
        if (strcmp(name, "tick") != 0) find_field(parsed.kind, name);
        parsed.terms[parsed.count].name = name;
        parsed.terms[parsed.count].value = value_of(match, parsed.kind, name, word);
    }
    return parsed;
}

static bool passes(const rp_match *match, const filter *wanted, const rp_event *event)
{
    if (kind_of(match, event) != wanted->kind) return false;
    for (size_t i = 0; i < wanted->count; i++)
        if (event_field(match, event, wanted->terms[i].name) != wanted->terms[i].value)
            return false;
    return true;
}

static const char *describe_all(const rp_match *match)
{
    const char *text = "";
    for (size_t i = 0; i < RP_MIN(match->events->count, LISTED_MAX); i++) {
        const rp_event *event = &match->events->items[i];
        const rp_kind *kind = kind_of(match, event);
        const char *line = format_text("%s tick=%d", kind->name, event->tick);
        for (size_t j = 0; j < kind->fields.count; j++)
            line = format_text("%s %s=%d", line, kind->fields.items[j].name, event->fields[j]);
        text = format_text("%s\n  %s", text, line);
    }
    return text;
}

size_t count_events(const rp_match *match, const char *pattern)
{
    filter wanted = parse(match, pattern);
    size_t count = 0;
    RP_EACH (const rp_event, event, match->events) count += passes(match, &wanted, event);
    return count;
}

const rp_event *nth_event(const rp_match *match, size_t index, const char *pattern)
{
    filter wanted = parse(match, pattern);
    RP_EACH (const rp_event, event, match->events)
        if (passes(match, &wanted, event) && index-- == 0) return event;
    cr_assert_fail("too few of '%s' among:%s", pattern, describe_all(match));
    abort();
}

const char *field_of_each(const rp_match *match, const char *pattern, const char *name)
{
    filter wanted = parse(match, pattern);
    const char *text = "";
    RP_EACH (const rp_event, event, match->events)
        if (passes(match, &wanted, event))
            text = format_text("%s%s%d", text, text[0] ? " " : "", event_field(match, event, name));
    return text;
}

void expect_events(expectation at, const rp_match *match, size_t count)
{
    size_t found = count_events(match, at.subject);
    cr_assert(found == count, "%s:%d: %zu of '%s', not %zu, among:%s", at.file, at.line, found,
              at.subject, count, describe_all(match));
}
