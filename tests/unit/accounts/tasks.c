/* Accounts with a real store and no session, as the console would use them. Here a test can also
 * decide which of two requests comes first. */
#include "base/files.h"
#include "server/accounts/accounts.h"
#include "tests/support/expect.h"

#include <ftw.h>
#include <stdio.h>

static char folder[] = "/tmp/riposte-accounts-XXXXXX";
static uv_loop_t loop;
static rp_accounts_config config;
static rp_store *store;
static rp_accounts *accounts;
static rp_token_choice revoked;

typedef struct {
    const char *verdict; /* NULL until it is done */
    rp_accounts_answer answer;
    bool has_gone;
} call;

static void on_revoked(void *context, const rp_token_choice *tokens, const char *why)
{
    (void)context, (void)why;
    revoked = *tokens;
}

static void set_up(void)
{
    cr_assert(mkdtemp(folder) && uv_loop_init(&loop) == 0);
    cr_assert((store = rp_store_open(&loop, folder, &(rp_error){0})));
    config = rp_accounts_defaults;
    config.password_mib = config.password_threads = 1;
    accounts = rp_accounts_new(&loop, store, &config, on_revoked, NULL);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void tear_down(void)
{
    rp_accounts_stop(accounts);
    rp_store_close(store);
    uv_run(&loop, UV_RUN_DEFAULT);
    rp_accounts_free(accounts);
    uv_loop_close(&loop);
    nftw(folder, remove_entry, 2, FTW_DEPTH | FTW_PHYS);
}

SUITE(account_tasks, .init = set_up, .fini = tear_down);

static void on_done(void *context, const rp_refusal *refusal, const rp_accounts_answer *answer)
{
    *(call *)context = (call){refusal ? rp_refusal_name(refusal->code) : "done", *answer};
}

static bool has_gone(void *context)
{
    return ((const call *)context)->has_gone;
}

static rp_asker asker(call *made, int64_t account)
{
    *made = (call){0};
    return (rp_asker){accounts, account, .done = on_done, .has_gone = has_gone, .context = made};
}

static const char *await(const call *made)
{
    while (!made->verdict) uv_run(&loop, UV_RUN_ONCE);
    return made->verdict;
}

static int64_t new_guest(void)
{
    call made;
    rp_accounts_log_in_as_guest(asker(&made, 0));
    EXPECT_TEXT(await(&made), "done");
    return made.answer.account.id;
}

static void begin_registering(call *made, int64_t account, const char *name, const char *password)
{
    rp_accounts_register(asker(made, account), rp_bytes_of_text(name), rp_bytes_of_text(password));
}

static int64_t new_ada(void)
{
    call made;
    begin_registering(&made, new_guest(), "Ada", "first secret");
    EXPECT_TEXT(await(&made), "done");
    return made.answer.account.id;
}

static void begin_login(call *made, const char *name, const char *password)
{
    rp_accounts_log_in_with_password(asker(made, 0), rp_bytes_of_text(name),
                                     rp_bytes_of_text(password));
}

static const char *log_in(const char *name, const char *password)
{
    call made;
    begin_login(&made, name, password);
    return await(&made);
}

Test(account_tasks, an_operator_resets_a_password_and_erases_an_account_without_knowing_it)
{
    int64_t ada = new_ada();
    call made;
    rp_accounts_reset_password(asker(&made, ada), rp_bytes_of_text("second secret"));
    EXPECT_TEXT(await(&made), "done");
    cr_assert(revoked.account == ada && rp_token_is_chosen(&revoked, 1));
    EXPECT_TEXT(log_in("Ada", "first secret"), "bad_login");
    EXPECT_TEXT(log_in("Ada", "second secret"), "done");

    rp_accounts_erase(asker(&made, ada));
    EXPECT_TEXT(await(&made), "done");
    EXPECT_TEXT(log_in("Ada", "second secret"), "bad_login");
    rp_accounts_erase(asker(&made, ada));
    EXPECT_TEXT(await(&made), "not_found");
}

Test(account_tasks, a_login_that_a_new_password_overtakes_is_refused)
{
    call reset, login;
    rp_accounts_reset_password(asker(&reset, new_ada()), rp_bytes_of_text("second secret"));
    begin_login(&login, "Ada", "first secret");
    EXPECT_TEXT(await(&reset), "done");
    EXPECT_TEXT(await(&login), "bad_login");
}

Test(account_tasks, of_two_guests_who_want_one_name_the_second_stays_a_guest)
{
    int64_t guests[] = {new_guest(), new_guest()};
    call first, second;
    begin_registering(&first, guests[0], "Ada", "first secret");
    begin_registering(&second, guests[1], "ADA", "second secret");
    EXPECT_TEXT(await(&first), "done");
    EXPECT_TEXT(await(&second), "name_taken");
    EXPECT_TEXT(log_in("Ada", "second secret"), "bad_login");
    rp_accounts_delete(asker(&second, guests[1]), NULL);
    EXPECT_TEXT(await(&second), "done");
}

Test(account_tasks, a_guest_who_registers_twice_at_once_gets_one_name_with_its_own_password)
{
    static const char *const names[] = {"Ada", "Bo"};
    static const char *const passwords[] = {"first secret", "second secret"};
    int64_t guest = new_guest();
    call calls[2];
    for (int i = 0; i < 2; i++) begin_registering(&calls[i], guest, names[i], passwords[i]);
    int winner = strcmp(await(&calls[1]), "done") == 0;
    EXPECT_TEXT(await(&calls[winner]), "done");
    EXPECT_TEXT(await(&calls[!winner]), "forbidden");
    EXPECT_TEXT(log_in(names[winner], passwords[winner]), "done");
}

Test(account_tasks, guesses_sent_together_are_throttled_like_any_others)
{
    new_ada();
    call guesses[20];
    for (size_t i = 0; i < RP_COUNT(guesses); i++) begin_login(&guesses[i], "Ada", "a wrong guess");
    for (size_t i = 0; i < RP_COUNT(guesses); i++)
        EXPECT_TEXT(await(&guesses[i]), i < 5 ? "bad_login" : "rate_limited");
}

Test(account_tasks, nothing_is_hashed_for_an_asker_that_has_gone)
{
    new_ada();
    call made;
    begin_login(&made, "Ada", "first secret");
    made.has_gone = true;
    EXPECT_TEXT(await(&made), "timed_out");
}
