#include "clients/admin/password.h"

#include "base/log.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sodium.h>
#include <stdio.h>
#include <termios.h>
#include <unistd.h>

/* A byte at a time, because commands may follow on the same input. */
static bool read_line(rp_server *server, int from, rp_typed_password *password)
{
    *password = (rp_typed_password){0};
    for (size_t size = 0; size < sizeof password->text; size++) {
        char byte;
        /* Unlike read, poll is cut short by Ctrl-C. */
        if (server ? !rp_server_idle(server, from, -1)
                   : poll(&(struct pollfd){from, POLLIN}, 1, -1) < 0)
            return false;
        if (read(from, &byte, 1) != 1 || byte == '\n') {
            if (size > 0 && password->text[size - 1] == '\r') password->text[size - 1] = '\0';
            if (!password->text[0]) rp_complain(RP_ADMIN_PROGRAM, "no password was given");
            return password->text[0];
        }
        password->text[size] = byte;
    }
    rp_complain(RP_ADMIN_PROGRAM, "the password is too long");
    return false;
}

bool rp_password_from_file(const char *path, rp_typed_password *password)
{
    if (strcmp(path, "-") == 0) return read_line(NULL, STDIN_FILENO, password);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        rp_complain(RP_ADMIN_PROGRAM, "cannot read %s: %s", path, strerror(errno));
        return false;
    }
    bool is_read = read_line(NULL, file, password);
    close(file);

    static const char byte_order_mark[] = "\xef\xbb\xbf";
    size_t skipped = strlen(byte_order_mark);
    if (strncmp(password->text, byte_order_mark, skipped) == 0)
        memmove(password->text, password->text + skipped, sizeof password->text - skipped);
    return is_read;
}

bool rp_password_from_terminal(rp_server *server, const char *prompt, rp_typed_password *password)
{
    int terminal = open("/dev/tty", O_RDWR | O_CLOEXEC);
    struct termios usual;
    if (terminal < 0 || tcgetattr(terminal, &usual) != 0) {
        rp_complain(RP_ADMIN_PROGRAM,
                    "there is no terminal to ask for a password on; give --password-file");
        if (terminal >= 0) close(terminal);
        return false;
    }
    struct termios quiet = usual;
    quiet.c_lflag &= ~(tcflag_t)ECHO;
    tcsetattr(terminal, TCSAFLUSH, &quiet);
    dprintf(terminal, "%s", prompt);
    bool is_read = read_line(server, terminal, password);
    tcsetattr(terminal, TCSANOW, &usual);
    dprintf(terminal, "\n");
    close(terminal);
    return is_read;
}

bool rp_password_change(rp_server *server)
{
    if (!server->is_logged_in) {
        rp_complain(RP_ADMIN_PROGRAM,
                    "the local console has no password; 'reset-password' gives an account one");
        return false;
    }
    struct {
        rp_typed_password old, new, again;
    } typed;
    bool is_changed = false;
    if (rp_password_from_terminal(server, "Present password: ", &typed.old) &&
        rp_password_from_terminal(server, "New password: ", &typed.new) &&
        rp_password_from_terminal(server, "Once more: ", &typed.again)) {
        if (strcmp(typed.new.text, typed.again.text) == 0)
            is_changed = rp_server_change_password(server, typed.old.text, typed.new.text);
        else
            rp_complain(RP_ADMIN_PROGRAM, "the two new passwords differ");
    }
    sodium_memzero(&typed, sizeof typed);
    if (is_changed) fputs("The password is changed.\n", stderr);
    return is_changed;
}
