/* A network between one client and a server on 127.0.0.1. It passes a stream and datagrams through
 * delay lines, on a thread of its own, so that it keeps time however seldom the client looks. */
#pragma once

#include "base/address.h"
#include "clients/c/delay_line.h"

typedef struct relay relay;

/* `quality` is that of each direction. A failure ends the program. */
relay *relay_open(uint16_t server_port, rp_line_quality quality, uint64_t seed);
void relay_close(relay *network);

/* For the client to connect to, once. */
rp_address_text relay_address(const relay *network);

void relay_block_udp(relay *network, bool is_blocked);
/* From now on datagrams reach the server from another port, and those to the old one are lost. */
void relay_move(relay *network);
