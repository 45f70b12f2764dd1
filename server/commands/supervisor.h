/* Telling systemd, if that is what started the server, how far it has come. */
#pragma once

/* `state` is a line of sd_notify(3), such as "READY=1". */
void rp_supervisor_tell(const char *state);
