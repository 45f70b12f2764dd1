/* Takes the place of editor.c where there is no libedit. */
#include "clients/admin/editor.h"

rp_editor *rp_editor_new(rp_server *server)
{
    (void)server;
    return NULL;
}

void rp_editor_free(rp_editor *editor)
{
    (void)editor;
}

bool rp_editor_read(rp_editor *editor, rp_buffer *line)
{
    (void)editor, (void)line;
    return false;
}
