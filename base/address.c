#include "base/address.h"

#include "base/text.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <strings.h>

bool rp_address_parse(const char *text, uint16_t default_port, rp_address *address, rp_error *error)
{
    bool bracketed = text[0] == '[';
    const char *host = text + bracketed;
    size_t host_size = strcspn(host, bracketed ? "]" : ":/ @");
    bool closed = bracketed && host[host_size] == ']';
    const char *rest = host + host_size + closed;
    if (host_size == 0 || host_size >= sizeof address->host || bracketed != closed ||
        (*rest && (*rest != ':' || rest[1] == '/')))
        return RP_FAIL(error, "'%s' is not HOST:PORT, such as 127.0.0.1:7780 or [::1]:7780", text);

    int64_t port = default_port;
    if (*rest && !rp_text_to_integer(rest + 1, 0, UINT16_MAX, &port))
        return RP_FAIL(error, "the port in '%s' is not a number from 0 to 65535", text);
    *address = (rp_address){.port = (uint16_t)port};
    memcpy(address->host, host, host_size);
    return true;
}

rp_address_text rp_address_format(const rp_address *address)
{
    rp_address_text out;
    snprintf(out.text, sizeof out.text, strchr(address->host, ':') ? "[%s]:%u" : "%s:%u",
             address->host, address->port);
    return out;
}

rp_address rp_address_of_socket(const struct sockaddr *socket_address)
{
    rp_address address = {0};
    if (socket_address->sa_family == AF_INET) {
        const struct sockaddr_in *v4 = (const void *)socket_address;
        inet_ntop(AF_INET, &v4->sin_addr, address.host, sizeof address.host);
        address.port = ntohs(v4->sin_port);
    } else if (socket_address->sa_family == AF_INET6) {
        const struct sockaddr_in6 *v6 = (const void *)socket_address;
        inet_ntop(AF_INET6, &v6->sin6_addr, address.host, sizeof address.host);
        address.port = ntohs(v6->sin6_port);
    }
    return address;
}

bool rp_address_is_numeric(const rp_address *address)
{
    struct in6_addr parsed;
    return inet_pton(AF_INET, address->host, &parsed) == 1 ||
           inet_pton(AF_INET6, address->host, &parsed) == 1;
}

bool rp_address_is_loopback(const rp_address *address)
{
    if (strcasecmp(address->host, "localhost") == 0 || strcmp(address->host, "::1") == 0)
        return true;
    return strncmp(address->host, "127.", 4) == 0 && rp_address_is_numeric(address);
}

struct addrinfo *rp_address_resolve(const rp_address *address, rp_error *error)
{
    char port[8];
    snprintf(port, sizeof port, "%u", address->port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *found;
    int status = getaddrinfo(address->host, port, &hints, &found);
    if (status == 0) return found;
    rp_error_set(error, "cannot find the host '%s': %s", address->host, gai_strerror(status));
    return NULL;
}
