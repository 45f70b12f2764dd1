/* HOST:PORT, as people write it. An IPv6 host stands in brackets. */
#pragma once

#include "base/error.h"

#include <netdb.h>
#include <stdint.h>
#include <sys/socket.h>

typedef struct {
    char host[256];
    uint16_t port;
} rp_address;

typedef struct {
    char text[sizeof(rp_address) + 8];
} rp_address_text;

/* A missing port becomes `default_port`. */
bool rp_address_parse(const char *text, uint16_t default_port, rp_address *address,
                      rp_error *error);
rp_address_text rp_address_format(const rp_address *address);
rp_address rp_address_of_socket(const struct sockaddr *socket_address);
bool rp_address_is_numeric(const rp_address *address);
/* 0.0.0.0 or ::. */
bool rp_address_is_everywhere(const rp_address *address);
/* Judges by the spelling alone, with no look-up. */
bool rp_address_is_loopback(const rp_address *address);

/* Blocks if the host is a name. Release the result with freeaddrinfo(). */
struct addrinfo *rp_address_resolve(const rp_address *address, rp_error *error);

/* An IPv4 address is kept as IPv6 maps it, ::ffff:A.B.C.D, so that each has one form. */
typedef struct {
    uint8_t bytes[16];
} rp_ip;

bool rp_ip_parse(const char *text, rp_ip *ip);
rp_ip rp_ip_of_socket(const struct sockaddr *socket_address);
rp_address_text rp_ip_format(rp_ip ip);
bool rp_ip_is_loopback(rp_ip ip);
/* What limits count by: an IPv4 address, or an IPv6 /64, since one machine has that many. */
rp_ip rp_ip_holder(rp_ip ip);

typedef struct {
    rp_ip ip;
    int bits; /* of the 128 */
} rp_subnet;

/* ADDRESS or ADDRESS/BITS. */
bool rp_subnet_parse(const char *text, rp_subnet *subnet, rp_error *error);
bool rp_subnet_contains(const rp_subnet *subnet, rp_ip ip);
