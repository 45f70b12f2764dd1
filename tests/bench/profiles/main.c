/* Fills a running server's empty database, and then times requests from their sending to their
 * decoded reply. Prints a line for each kind: the median and p99 in milliseconds, and its name. */
#include "base/clock.h"
#include "base/list.h"
#include "base/text.h"
#include "clients/c/link.h"
#include "proto/protocol.h"
#include "proto/write.h"
#include "tests/bench/profiles/population.h"

#include <poll.h>
#include <sodium.h>
#include <stdio.h>

/* So many connections that none comes up against the requests' rates. */
enum { ASKERS = 200, SAMPLES = 5 * ASKERS, PAGE = 20, PATIENCE_MS = 10000 };

typedef struct {
    rp_link *link;
    int64_t account;
} asker;

typedef enum { ABOUT_NOBODY, ABOUT_THE_ASKER, ABOUT_ANYONE } subject;

typedef struct {
    const char *name, *type;
    const char *board_key, *board; /* of a leaderboard */
    subject about;
} question;

static const question questions[] = {
    {"ping", "ping"}, /* how much of a delay is the machine's */
    {"own profile", "profile", NULL, NULL, ABOUT_THE_ASKER},
    {"anyone's profile", "profile", NULL, NULL, ABOUT_ANYONE},
    {"top ratings", "leaderboard", "rules", RATED_RULES, ABOUT_NOBODY},
    {"ratings around me", "leaderboard", "rules", RATED_RULES, ABOUT_THE_ASKER},
    {"ratings around anyone", "leaderboard", "rules", RATED_RULES, ABOUT_ANYONE},
    {"top records", "leaderboard", "level", SOLVED_LEVEL, ABOUT_NOBODY},
    {"records around me", "leaderboard", "level", SOLVED_LEVEL, ABOUT_THE_ASKER},
};

static void require(bool condition, const char *complaint)
{
    if (condition) return;
    fprintf(stderr, "profiles: %s\n", complaint);
    exit(EXIT_FAILURE);
}

static const rp_object *await(rp_link *link, const char *type)
{
    for (int64_t began_ms = rp_clock_ms(); rp_clock_ms() - began_ms < PATIENCE_MS;) {
        const rp_object *message;
        rp_link_news news = rp_link_poll(link, &message);
        require(news != RP_LINK_FAILED, link->failure.why.text);
        if (news == RP_LINK_MESSAGE) {
            require(rp_object_is_text(rp_object_get(message, "type"), type),
                    "the server refused a request, or sent something unasked");
            return message;
        }
        short events = rp_link_wants_write(link) ? POLLIN | POLLOUT : POLLIN;
        if (news == RP_LINK_NOTHING) poll(&(struct pollfd){link->socket, events}, 1, 100);
    }
    require(false, "the server does not answer");
    return NULL;
}

static int64_t int_at(const rp_object *map, const char *key)
{
    return rp_object_int_or(rp_object_get(map, key), 0);
}

static asker log_in(const rp_address *address, rp_buffer *out)
{
    rp_link *link = rp_link_connect(address, false);
    await(link, "hello");
    rp_map login = rp_message_begin(out, "login", 1);
    rp_link_send(link, rp_message_end(&login));
    return (asker){link, int_at(await(link, "reply"), "account")};
}

static void check(const question *asked, const rp_object *reply, int64_t accounts)
{
    const rp_object *standing = asked->board ? rp_object_get(reply, "own")
                                             : rp_object_at(rp_object_get(reply, "ratings"), 0);
    int64_t rank = int_at(standing, "rank");
    bool is_median = rank > accounts * 45 / 100 && rank < accounts * 55 / 100;
    bool is_of_asker = asked->board || asked->about == ABOUT_THE_ASKER;
    require(is_of_asker ? is_median : rank > 0, "a rank is missing, or not where it should be");
    require(!asked->board || rp_object_count(rp_object_get(reply, "entries")) > PAGE / 2,
            "a page is too short");
}

static int64_t time_once(const question *asked, const asker *by, int64_t accounts, rp_buffer *out)
{
    rp_map request = rp_message_begin(out, asked->type, 1);
    if (asked->board) {
        rp_map_text(&request, asked->board_key, asked->board);
        rp_map_int(&request, "limit", PAGE);
    }
    int64_t anyone = 1 + randombytes_uniform((uint32_t)accounts);
    if (asked->about != ABOUT_NOBODY)
        rp_map_int(&request, asked->board ? "around" : "account",
                   asked->about == ABOUT_ANYONE ? anyone : by->account);

    int64_t began_ns = rp_clock_ns();
    rp_link_send(by->link, rp_message_end(&request));
    const rp_object *reply = await(by->link, "reply");
    int64_t took_ns = rp_clock_ns() - began_ns;
    if (asked->board || asked->about != ABOUT_NOBODY) check(asked, reply, accounts);
    return took_ns;
}

static int compare(const void *a, const void *b)
{
    return RP_COMPARE(*(const int64_t *)a, *(const int64_t *)b);
}

static double percentile_ms(const int64_t sorted_ns[SAMPLES], size_t percent)
{
    int64_t ns = sorted_ns[SAMPLES * percent / 100];
    return (double)ns / RP_NS_PER_MS;
}

int main(int argc, char **argv)
{
    rp_address address;
    int64_t accounts = 0;
    require(argc == 4 && rp_address_parse(argv[2], RP_DEFAULT_PORT, &address, &(rp_error){0}) &&
                rp_text_to_integer(argv[3], 10000, INT32_MAX, &accounts),
            "usage: profiles DATA_FOLDER HOST:PORT ACCOUNTS");
    require(sodium_init() >= 0, "libsodium cannot start");

    rp_buffer out = {0};
    asker askers[ASKERS];
    population_add(argv[1], accounts);
    for (size_t i = 0; i < ASKERS; i++) askers[i] = log_in(&address, &out);
    population_add_median(argv[1], askers[0].account);

    for (const question *asked = questions; asked < questions + RP_COUNT(questions); asked++) {
        int64_t times_ns[SAMPLES];
        for (size_t i = 0; i < SAMPLES; i++)
            times_ns[i] = time_once(asked, &askers[i % ASKERS], accounts, &out);
        rp_sort(times_ns, SAMPLES, sizeof *times_ns, compare);
        printf("%.2f %.2f %s\n", percentile_ms(times_ns, 50), percentile_ms(times_ns, 99),
               asked->name);
    }
    for (size_t i = 0; i < ASKERS; i++) rp_link_free(askers[i].link);
    rp_buffer_free(&out);
    return EXIT_SUCCESS;
}
