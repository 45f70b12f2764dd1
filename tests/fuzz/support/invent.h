/* Random lines of a script. They are made from the tables of requests and of commands, so a new
 * row in either is fuzzed with no change here. */
#pragma once

#include "proto/requests.h"
#include "server/admin/call.h"
#include "server/content/pack.h"

/* Both append what follows the client's number. */
void fuzz_invent_request(const rp_pack *pack, const rp_request_rule *rule, rp_buffer *out);
void fuzz_invent_command(const rp_pack *pack, const rp_admin_command *command, rp_buffer *out);

/* Any whole line but a console command. */
void fuzz_invent_step(const rp_pack *pack, rp_buffer *out);
