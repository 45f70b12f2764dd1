/* The console at a terminal. */
#include "tests/e2e/console/staff.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <termios.h>
#include <unistd.h>

E2E_SUITE(console_terminal);

#define PROMPT "riposte> "
#define UP "\033[A"
#define CTRL_C "\003"
#define CTRL_D "\004"
#define CTRL_U "\025"

typedef struct {
    process child;
    int keyboard;
    rp_buffer screen;
    size_t seen;
} terminal;

static void release(void *thing)
{
    terminal *t = thing;
    process_kill(&t->child);
    close(t->keyboard);
    rp_buffer_free(&t->screen);
    free(t);
}

static terminal *terminal_start(const char *const *words)
{
    terminal *t = keep(rp_alloc(sizeof *t), release);
    t->keyboard = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK);
    REQUIRE(t->keyboard >= 0 && unlockpt(t->keyboard) == 0, "there is no pseudo-terminal");
    rp_buffer_printf(&t->screen, "%s", "");
    if ((t->child.pid = fork()) != 0) return t;

    int side = setsid() < 0 ? -1 : open(ptsname(t->keyboard), O_RDWR);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) dup2(side, stream);
    setenv("TERM", "vt100", true);
    setenv("LC_ALL", "C", true);
    signal(SIGINT, SIG_DFL);
    if (side >= 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0) execv(words[0], (char *const *)words);
    _exit(EXIT_FAILURE);
}

static const char *read_screen(terminal *t)
{
    char part[4096];
    for (ssize_t size; (size = read(t->keyboard, part, sizeof part)) > 0;)
        rp_buffer_printf(&t->screen, "%.*s", (int)size, part);
    return (const char *)t->screen.data;
}

/* Waits for the text to come after all that has been expected before. */
static void expect(terminal *t, const char *text)
{
    const char *found;
    for (int64_t began_ms = rp_clock_ms(); !(found = strstr(read_screen(t) + t->seen, text));)
        pause_or_give_up(began_ms, formatted("\"%s\" in: %s", text, t->screen.data + t->seen));
    t->seen = (size_t)(found - (const char *)t->screen.data) + strlen(text);
}

static void type(const terminal *t, const char *keys)
{
    REQUIRE(write(t->keyboard, keys, strlen(keys)) == (ssize_t)strlen(keys), "cannot type");
}

/* The prompt is drawn before the terminal stops treating keys as its own. */
static void await_prompt(terminal *t)
{
    expect(t, PROMPT);
    struct termios mode;
    WAIT_UNTIL(tcgetattr(t->keyboard, &mode) == 0 && !(mode.c_lflag & ICANON));
}

static void answer_prompt(terminal *t, const char *keys, const char *expected)
{
    await_prompt(t);
    type(t, keys);
    expect(t, expected);
}

static void assert_leaves(terminal *t, const char *keys)
{
    await_prompt(t);
    type(t, keys);
    WAIT_UNTIL(read_screen(t) && process_has_ended(&t->child));
    cr_assert_eq(t->child.ending, 0, "%s", read_screen(t));
}

Test(console_terminal, lines_can_be_edited_and_are_remembered_for_the_next_time)
{
    server *host = staffed_start();
    terminal *t = terminal_start(WORDS(ADMIN_PROGRAM, "--data", host->data));
    answer_prompt(t, "sql SELECT hex('é') || (6 * 9\1777) AS n\r", "C3A942");
    assert_leaves(t, "quit\r");

    t = terminal_start(WORDS(ADMIN_PROGRAM, "--data", host->data));
    answer_prompt(t, UP UP "\r", "C3A942");
    answer_prompt(t, "dance\r", "there is no command 'dance'");
    answer_prompt(t, "half a thought", "half a thought");
    type(t, CTRL_C);
    answer_prompt(t, "help ban\r", "ACCOUNT|ADDRESS");
    assert_leaves(t, CTRL_D);
}

Test(console_terminal, commands_names_rooms_and_columns_are_completed)
{
    server *host = staffed_start();
    named_player(host, "Zoë O");
    player walker = sit_down(host, "solo");
    terminal *t = terminal_start(WORDS(ADMIN_PROGRAM, "--data", host->data));
    answer_prompt(t, "un\t", "unban  undrain  unmute");
    type(t, CTRL_U "mu\tz\t1h don't\r");
    expect(t, "until");
    ASSERT_MATCHES(ADMIN_JSON(host, "bans"), "[{'who': 'Zoë O', 'reason': 'don\\u0027t'}]");
    answer_prompt(t, "sql SELECT 'n' || max_pl\tAS it FROM live_ro\t\r", "\nn1");
    answer_prompt(t, "clo\t\t\r", "closed");
    ASSERT_MATCHES(peer_await(walker.client, "result"), "{'ending': 'stopped'}");
    assert_leaves(t, CTRL_D);
}

Test(console_terminal, top_redraws_and_ctrl_c_leaves_it_or_a_query)
{
    server *host = staffed_start();
    terminal *t = terminal_start(WORDS(ADMIN_PROGRAM, "--data", host->data));
    answer_prompt(t, "top\r", "tick_worst_ms");
    expect(t, room_id_of((player[]){sit_down(host, "pair")}));
    type(t, CTRL_C);
    await_prompt(t);
    WAIT_UNTIL(!worker_of(host));
    type(t, "sql " ENDLESS "SELECT max(i) FROM n\r");
    WAIT_UNTIL(read_screen(t) && worker_of(host));
    type(t, CTRL_C);
    answer_prompt(t, "whoami\r", "local");
    assert_leaves(t, CTRL_D);
}

Test(console_terminal, passwords_are_typed_unseen_and_an_idle_prompt_stays_connected)
{
    write_game();
    server *host = GAME_SERVER("--password-memory", "1", "--timeout", "1");
    const char *password = hire(host, "Olga", "owner");
    terminal *t = terminal_start(WORDS(REMOTE_WORDS(host, "Olga")));
    expect(t, "Password: ");
    type(t, formatted("%s\r", password));
    await_prompt(t);
    ASSERT_REFUSED(peer_last_words(peer_connect(host, TCP)), "timed_out");

    type(t, "passwd\r");
    expect(t, "Present password: ");
    type(t, formatted("%s\r", password));
    for (const char *const *prompt = WORDS("New password: ", "Once more: "); *prompt; prompt++) {
        expect(t, *prompt);
        type(t, PASSWORD "\r");
    }
    expect(t, "is changed");
    assert_leaves(t, CTRL_D);
    cr_assert(!strstr(read_screen(t), password) && !strstr(read_screen(t), PASSWORD));
    ASSERT_DONE(by_password(host, "Olga", PASSWORD)->login);
}
