/* Passwords come from the terminal or a file, and never from the command line, which others see. */
#pragma once

#include "clients/admin/server.h"

typedef struct {
    char text[512];
} rp_typed_password;

/* The file's first line; "-" is standard input. */
bool rp_password_from_file(const char *path, rp_typed_password *password);
/* Keeps the server, unless that is NULL, from hanging up meanwhile. */
bool rp_password_from_terminal(rp_server *server, const char *prompt, rp_typed_password *password);

/* Asks for the old one and the new one twice. */
bool rp_password_change(rp_server *server);
