/* Follows docs/tutorial.md, block by block. An `sh` block is run, and a `text` block has lines that
 * it must have printed. Any other is a file, named by the last `word` before it. */
#include "proto/protocol.h"
#include "tests/deploy/support.h"

#include <poll.h>

#define FENCE "\n```"

enum { POLL_MS = 20 };

E2E_SUITE(tutorial);

typedef struct {
    const char *prose, *language, *text;
} block;

/* Stands for ./dev, which would make a build of its own. */
static const char dev[] =
    "#!/bin/sh -e\n"
    "case $1 in\n"
    "install) shift; '" SOURCE_FOLDER "/tools/install.sh' '" BUILD_FOLDER "' \"$@\" ;;\n"
    "npm) cd '" SOURCE_FOLDER "/clients'; \"$@\" ;;\n"
    "*) exit 2 ;;\n"
    "esac\n";

static void prepare(void)
{
    write_file("checkout/dev", dev);
    write_file("terminal", "cd checkout\n");
    /* The SDK's dependencies are there already, so npm needs no network. */
    ASSERT_SUCCEEDS(SHELL("chmod +x checkout/dev; mkdir -p tutorial/node_modules; "
                          "cd '%s/clients/node_modules'; cp -R ws @msgpack ~/tutorial/node_modules",
                          SOURCE_FOLDER));
    setenv("npm_config_offline", "true", true);
    setenv("npm_config_update_notifier", "false", true);
    setenv("RIPOSTE_SERVE_LISTEN", "127.0.0.1:0", true);
}

/* Moves `*page` past what it returns, and past `end`. */
static const char *take_until(const char **page, const char *end)
{
    const char *start = *page, *found = strstr(start, end);
    REQUIRE(found, "a block has no end: %s", start);
    *page = found + strlen(end);
    return formatted("%.*s", (int)(found - start), start);
}

static block take_block(const char **page)
{
    block next = {.prose = take_until(page, FENCE)};
    next.language = take_until(page, "\n");
    next.text = formatted("%s\n", take_until(page, FENCE));
    return next;
}

/* As in one terminal: the folder and the variables last from each call to the next. */
static process *type(const char *commands)
{
    process *shell = process_start((launch){
        WORDS("/usr/bin/timeout", "90", "bash", "-ec",
              formatted(". ~/terminal\n%s{ export -p; echo 'cd $PWD'; } >~/terminal", commands))});
    /* On a busy machine npm outlasts the usual patience. `timeout` also ends what bash starts. */
    while (!process_has_ended(shell)) poll(NULL, 0, POLL_MS);
    return process_finish(shell);
}

static void save(block file)
{
    const char *end = strrchr(file.prose, '`'), *name = end;
    REQUIRE(end, "no file is named for: %s", file.text);
    while (name > file.prose && name[-1] != '`') name--;
    write_file(formatted("tutorial/%.*s", (int)(end - name), name), file.text);
}

static server *serve(const char *command)
{
    server *host = server_launch((launch){WORDS("/bin/bash", "-c", formatted("exec %s", command))});
    if (strstr(read_file(host->process->out_path), "  Play "))
        ASSERT_CONTAINS(http_get(host->at, "/", ""), "<title>");
    return host;
}

static void run(const char *commands, const char *shown, const server *host)
{
    if (host && strstr(commands, RP_DEFAULT_ADDRESS))
        commands = replaced(commands, RP_DEFAULT_ADDRESS, host->at);
    if (strncmp(commands, "cc ", 3) == 0) commands = formatted(COMPILER "%s", commands + 2);
    process *shell = type(commands);
    const char *printed = formatted("%s%s", shell->out, shell->err);
    bool is_meant_to_fail = strstr(shown, "\nriposte: ");
    cr_assert_eq(shell->status, is_meant_to_fail, "%sexited %d:\n%s", commands, shell->status,
                 printed);
    while (*shown) ASSERT_CONTAINS(printed, take_until(&shown, "\n"));
}

Test(tutorial, can_be_followed_from_start_to_end)
{
    prepare();
    const server *host = NULL;
    for (const char *page = read_file(SOURCE_FOLDER "/docs/tutorial.md"); strstr(page, FENCE);) {
        block next = take_block(&page);
        bool shows_output = strncmp(page, "\n" FENCE "text\n", sizeof FENCE + 5) == 0;
        if (strcmp(next.language, "sh") != 0)
            save(next);
        else if (strstr(next.text, "riposte serve"))
            host = serve(next.text);
        else
            run(next.text, shows_output ? take_block(&page).text : "", host);
    }
    REQUIRE(host, "the tutorial started no server");
    const char *rich = "SELECT 1 FROM match_goods WHERE goods = 'gold' AND change >= 50";
    cr_assert_eq(json_array_size(SQL(host, "%s", rich)), 2, "the reload did not reach both bots");
}
