/* NATS, as the event loop can use it. The library's calls may block and its callbacks come on its
 * own threads, so both ways go through a queue. Delivery is at most once: whatever matters is asked
 * again until it is answered. */
#pragma once

#include "base/cli.h"
#include "base/error.h"
#include "server/cluster/fragments.h"
#include "server/cluster/letters.h"
#include "server/cluster/questions.h"

#include <uv.h>

typedef struct {
    rp_option_values urls;
    const char *cluster; /* begins every subject, so that several can share one NATS */
    const char *user, *password_file, *token_file, *credentials_file;
    const char *authority_file, *certificate_file, *key_file; /* for TLS */
} rp_bus_config;

typedef struct rp_bus rp_bus;

/* `reply_to` is "" if no answer is wanted. Neither outlasts the call. */
typedef void rp_bus_listener(void *context, rp_bytes message, const char *reply_to);

/* Fails only for what the operator must mend. NATS itself need not be there yet. */
rp_bus *rp_bus_new(uv_loop_t *loop, const rp_bus_config *config, rp_error *error);
/* Before rp_bus_start. */
void rp_bus_listen(rp_bus *bus, const char *name, rp_bus_listener *listener, void *context);
void rp_bus_start(rp_bus *bus);
/* Ends every request unanswered. The memory goes when the loop has run once more. */
void rp_bus_close(rp_bus *bus);

/* Why nothing gets through, or NULL. */
const char *rp_bus_trouble(const rp_bus *bus);

/* A message is at most RP_BUS_MESSAGE_BYTES_MAX. One that finds the queue full, or NATS away, is
 * dropped. */
void rp_bus_publish(rp_bus *bus, const char *name, rp_bytes message);
void rp_bus_reply(rp_bus *bus, const char *reply_to, rp_bytes message);
/* `answered` is called exactly once, and never from within this call unless the bus is closing. */
void rp_bus_request(rp_bus *bus, const char *name, rp_bytes message, rp_bus_answered *answered,
                    void *context);
