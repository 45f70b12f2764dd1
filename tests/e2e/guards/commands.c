/* Every command of the console's table, from every role. `help` on the admin socket is that table,
 * so a new command is covered as soon as it is declared. */
#include "tests/e2e/console/staff.h"

E2E_SUITE(command_matrix);

static const char *const roles[] = {"read-only", "moderator", "owner"};

static size_t rank_of(const json_t *command)
{
    for (size_t rank = 0; rank < RP_COUNT(roles); rank++)
        if (strcmp(roles[rank], text_at(command, "role")) == 0) return rank;
    FAIL("no such role: %s", value_dump(command));
}

/* Gives it each argument that it needs. */
static json_t *run_on(peer *client, const json_t *command, const char *account)
{
    const char *words[8] = {text_at(command, "command")};
    size_t count = 1;
    for (const char *usage = text_at(command, "arguments"); *usage && *usage != '[';) {
        words[count++] = strncmp(usage, "ACCOUNT", strlen("ACCOUNT")) == 0 ? account
                         : strncmp(usage, "ROLE", strlen("ROLE")) == 0     ? "none"
                                                                           : "1";
        usage += strcspn(usage, " ");
        usage += strspn(usage, " ");
    }
    return peer_command(client, words);
}

Test(command_matrix, no_command_is_reached_without_a_role)
{
    server *host = staffed_start();
    peer *demoted = staff(host, "Dora", "owner");
    ASSERT_SUCCEEDS(ADMIN(host, "role", "Dora", "none"));
    /* A seat is not a login, whoever's ticket it was. */
    peer *visitor = peer_connect(host, TCP);
    ASSERT_DONE(peer_sit(visitor,
                         ASK(staff(host, "Olga", "owner"), "{'type': 'create', 'rules': 'pair'}")));
    peer *outsiders[] = {peer_connect(host, TCP),
                         peer_guest(host, WS),
                         named_player(host, "Pat"),
                         sit_down(host, "pair").client,
                         demoted,
                         visitor};
    size_t i;
    json_t *command;
    json_t *table = ADMIN_JSON(host, "help");
    json_array_foreach (table, i, command)
        for (size_t who = 0; who < RP_COUNT(outsiders); who++)
            ASSERT_REFUSED(run_on(outsiders[who], command, "Pat"), "out_of_phase");
    cr_assert_eq(sql_number(host, "SELECT count(*) FROM audit WHERE actor_id"), 0);
}

Test(command_matrix, each_role_has_its_commands_and_turns_none_on_its_equals)
{
    server *host = staffed_start();
    json_t *table = ADMIN_JSON(host, "help");
    for (size_t rank = 0; rank < RP_COUNT(roles); rank++) {
        peer *client = staff(host, formatted("Staff%zu", rank), roles[rank]);
        const char *equal = formatted("Equal%zu", rank);
        hire(host, equal, roles[rank]);
        size_t i;
        json_t *command;
        json_array_foreach (table, i, command) {
            json_t *answer = run_on(client, command, equal);
            bool is_above = rank_of(command) > rank;
            bool is_against_equal =
                rank_of(command) > 0 && strstr(text_at(command, "arguments"), "ACCOUNT");
            REQUIRE(value_matches(answer, value_of("{'code': 'forbidden'}")) ==
                            (is_above || is_against_equal) &&
                        (strstr(value_dump(answer), "needs the role") != NULL) == is_above,
                    "%s gave %s to a %s", text_at(command, "command"), value_dump(answer),
                    roles[rank]);
        }
        if (rank == 0)
            cr_assert_eq(sql_number(host, "SELECT count(*) FROM audit WHERE actor_id"), 0);
    }
}
