#include "base/address.h"

#include "base/text.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <strings.h>

enum { IPV4_OFFSET = 12, IPV4_BITS = 32, IPV6_BITS = 128 };

static const rp_subnet ipv4 = {{{[10] = 0xff, 0xff}}, IPV6_BITS - IPV4_BITS};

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
    return rp_ip_parse(address->host, &(rp_ip){0});
}

bool rp_address_is_everywhere(const rp_address *address)
{
    return strcmp(address->host, "0.0.0.0") == 0 || strcmp(address->host, "::") == 0;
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

bool rp_ip_parse(const char *text, rp_ip *ip)
{
    *ip = ipv4.ip;
    return inet_pton(AF_INET, text, ip->bytes + IPV4_OFFSET) == 1 ||
           inet_pton(AF_INET6, text, ip->bytes) == 1;
}

rp_ip rp_ip_of_socket(const struct sockaddr *socket_address)
{
    const struct sockaddr_in *v4 = (const void *)socket_address;
    const struct sockaddr_in6 *v6 = (const void *)socket_address;
    rp_ip ip = ipv4.ip;
    if (socket_address->sa_family == AF_INET6)
        memcpy(ip.bytes, &v6->sin6_addr, sizeof v6->sin6_addr);
    else
        memcpy(ip.bytes + IPV4_OFFSET, &v4->sin_addr, sizeof v4->sin_addr);
    return ip;
}

rp_address_text rp_ip_format(rp_ip ip)
{
    rp_address_text result;
    if (rp_subnet_contains(&ipv4, ip))
        inet_ntop(AF_INET, ip.bytes + IPV4_OFFSET, result.text, sizeof result.text);
    else
        inet_ntop(AF_INET6, ip.bytes, result.text, sizeof result.text);
    return result;
}

bool rp_ip_is_loopback(rp_ip ip)
{
    static const rp_subnet v4 = {{{[10] = 0xff, 0xff, 127}}, IPV6_BITS - IPV4_BITS + 8};
    static const rp_subnet v6 = {{{[15] = 1}}, IPV6_BITS};
    return rp_subnet_contains(&v4, ip) || rp_subnet_contains(&v6, ip);
}

rp_ip rp_ip_holder(rp_ip ip)
{
    if (!rp_subnet_contains(&ipv4, ip) && !rp_ip_is_loopback(ip))
        memset(ip.bytes + sizeof ip.bytes / 2, 0, sizeof ip.bytes / 2);
    return ip;
}

bool rp_subnet_parse(const char *text, rp_subnet *subnet, rp_error *error)
{
    char host[INET6_ADDRSTRLEN + 1];
    size_t host_size = strcspn(text, "/");
    snprintf(host, sizeof host, "%.*s", (int)host_size, text);
    if (!rp_ip_parse(host, &subnet->ip))
        return RP_FAIL(error, "'%s' is not an IP address or a range, such as ::1 or 10.0.0.0/8",
                       text);

    int width = strchr(host, ':') ? IPV6_BITS : IPV4_BITS;
    int64_t bits = width;
    if (text[host_size] && !rp_text_to_integer(text + host_size + 1, 0, width, &bits))
        return RP_FAIL(error, "the bits in '%s' are not a number from 0 to %d", text, width);
    subnet->bits = IPV6_BITS - width + (int)bits;
    return true;
}

bool rp_subnet_contains(const rp_subnet *subnet, rp_ip ip)
{
    size_t whole = (size_t)subnet->bits / 8;
    int spare = subnet->bits % 8;
    return memcmp(ip.bytes, subnet->ip.bytes, whole) == 0 &&
           (spare == 0 || (ip.bytes[whole] ^ subnet->ip.bytes[whole]) >> (8 - spare) == 0);
}
