/* Real tools, and the files in deploy/ made to fit a test's folder and ports. */
#pragma once

#include "tests/e2e/support/server.h"

#define DEPLOY SOURCE_FOLDER "/deploy"

#define SHELL(...) RUN("/bin/sh", "-ec", formatted(__VA_ARGS__))

/* The path of a program that tools/unpack.sh provides. */
const char *tool(const char *name);

/* Replaces every `old`, of which there must be one. */
const char *replaced(const char *text, const char *old, const char *new);

const char *port_of(const char *at);
/* For the helpers that want a server, though it is a proxy or another listener. */
const server *listener_at(const char *at);
/* The whole response. `headers` each end in CRLF. */
const char *http_get(const char *at, const char *path, const char *headers);

/* Has four bots play until a match with a fight in it is stored, and checks their report. */
void play_a_match(const server *host, const char *program, const char *at, const char *transport);
