#include "server/net/udp.h"

#include "base/memory.h"

#include <errno.h>
#include <stdalign.h>
#include <unistd.h>

enum {
    BUFFER_BYTES_PER_DATAGRAM = 1024, /* the kernel counts its own records too */
    MS_BETWEEN_DATAGRAMS = 33,        /* from one sender */
    REST_MS_MAX = 25,                 /* a tick and a half */
    HANDLES = 3,
};

typedef struct {
    alignas(struct cmsghdr) char bytes[CMSG_SPACE(sizeof(struct in6_pktinfo))];
} control_space;

typedef struct {
    struct mmsghdr headers[RP_UDP_BATCH];
    struct iovec spans[RP_UDP_BATCH];
    control_space controls[RP_UDP_BATCH];
    rp_udp_letter letters[RP_UDP_BATCH];
} batch;

struct rp_udp {
    int socket;
    int family;
    bool has_many_addresses;
    size_t capacity;
    rp_udp_receiver *receive;
    void *context;

    uv_poll_t watcher;
    uv_timer_t rest_timer; /* runs instead of the watcher while datagrams are being collected */
    uv_prepare_t before_sleep;
    int open_handles;
    bool has_collected;
    uint64_t collected_at_ms, rest_ms;

    batch in, out;
    size_t count_out;
};

static struct msghdr header_of(const rp_udp *udp, batch *all, size_t index, size_t packet_size)
{
    rp_udp_letter *letter = &all->letters[index];
    all->spans[index] = (struct iovec){letter->packet.bytes, packet_size};
    return (struct msghdr){
        .msg_name = &letter->route.remote,
        .msg_namelen = udp->family == AF_INET ? sizeof letter->route.remote.v4
                                              : sizeof letter->route.remote.v6,
        .msg_iov = &all->spans[index],
        .msg_iovlen = 1,
        .msg_control = udp->has_many_addresses ? all->controls[index].bytes : NULL,
        .msg_controllen = udp->has_many_addresses ? sizeof(control_space) : 0,
    };
}

/* A client takes answers only from the address that it wrote to, which on a machine with several
 * is not always the one that the kernel would choose. */

static void read_local_address(const rp_udp *udp, struct msghdr *header, rp_udp_route *route)
{
    const struct cmsghdr *control = CMSG_FIRSTHDR(header);
    if (!control) return;
    const void *data = CMSG_DATA(control);
    if (udp->family == AF_INET)
        route->local.v4 = ((const struct in_pktinfo *)data)->ipi_spec_dst;
    else
        route->local.v6 = ((const struct in6_pktinfo *)data)->ipi6_addr;
}

static void write_local_address(const rp_udp *udp, struct msghdr *header, const rp_udp_route *route)
{
    struct cmsghdr *control = CMSG_FIRSTHDR(header);
    if (!control) return;
    const struct in_pktinfo v4 = {.ipi_spec_dst = route->local.v4};
    const struct in6_pktinfo v6 = {.ipi6_addr = route->local.v6};
    bool is_v4 = udp->family == AF_INET;
    size_t size = is_v4 ? sizeof v4 : sizeof v6;
    *control = (struct cmsghdr){.cmsg_len = CMSG_LEN(size),
                                .cmsg_level = is_v4 ? IPPROTO_IP : IPPROTO_IPV6,
                                .cmsg_type = is_v4 ? IP_PKTINFO : IPV6_PKTINFO};
    memcpy(CMSG_DATA(control), is_v4 ? (const void *)&v4 : &v6, size);
    header->msg_controllen = CMSG_SPACE(size);
}

/* Writing */

/* What the kernel will not take is lost, as it might have been on the way. */
static void flush(rp_udp *udp)
{
    struct mmsghdr *headers = udp->out.headers;
    unsigned count = 0;
    for (size_t i = 0; i < udp->count_out; i++) {
        const rp_udp_letter *letter = &udp->out.letters[i];
        if (letter->packet.size == 0) continue;
        headers[count].msg_hdr = header_of(udp, &udp->out, i, letter->packet.size);
        write_local_address(udp, &headers[count++].msg_hdr, &letter->route);
    }
    udp->count_out = 0;
    for (unsigned next = 0; next < count;) {
        int sent = sendmmsg(udp->socket, headers + next, count - next, 0);
        next += (unsigned)RP_MAX(sent, 1);
    }
}

rp_packet *rp_udp_add(rp_udp *udp, const rp_udp_route *route)
{
    if (udp->count_out == RP_UDP_BATCH) flush(udp);
    rp_udp_letter *letter = &udp->out.letters[udp->count_out++];
    letter->route = *route;
    letter->packet.size = 0;
    return &letter->packet;
}

static void on_about_to_sleep(uv_prepare_t *handle)
{
    rp_udp *udp = handle->data;
    udp->has_collected = false;
    flush(udp);
}

/* Reading */

static void prepare_to_read(rp_udp *udp, size_t index)
{
    udp->in.headers[index].msg_hdr = header_of(udp, &udp->in, index, RP_DATAGRAM_BYTES_MAX);
}

/* Returns how many there were. */
static size_t read_batch(rp_udp *udp)
{
    int result = recvmmsg(udp->socket, udp->in.headers, RP_UDP_BATCH, 0, NULL);
    size_t count = (size_t)RP_MAX(result, 0);
    for (size_t i = 0; i < count; i++) {
        struct mmsghdr *header = &udp->in.headers[i];
        rp_udp_letter *letter = &udp->in.letters[i];
        letter->packet.size = header->msg_hdr.msg_flags & MSG_TRUNC ? 0 : header->msg_len;
        read_local_address(udp, &header->msg_hdr, &letter->route);
        prepare_to_read(udp, i);
    }
    udp->receive(udp->context, udp->in.letters, count);
    return count;
}

/* It stops after a buffer's worth, so that a flood cannot keep the loop here. */
static void drain(rp_udp *udp)
{
    for (size_t total = 0; total <= udp->capacity; total += RP_UDP_BATCH)
        if (read_batch(udp) < RP_UDP_BATCH) return;
}

static void on_readable(uv_poll_t *handle, int status, int events)
{
    (void)status, (void)events;
    drain(handle->data);
}

static void on_rested(uv_timer_t *timer)
{
    rp_udp *udp = timer->data;
    drain(udp);
    if (uv_now(timer->loop) - udp->collected_at_ms < REST_MS_MAX)
        uv_timer_start(timer, on_rested, udp->rest_ms, 0);
    else
        uv_poll_start(&udp->watcher, UV_READABLE, on_readable);
}

void rp_udp_collect(rp_udp *udp, size_t senders)
{
    if (udp->has_collected) return;
    udp->has_collected = true;
    udp->collected_at_ms = uv_now(udp->watcher.loop);
    size_t half_full_after_ms = udp->capacity / 2 * MS_BETWEEN_DATAGRAMS / RP_MAX(senders, 1);
    udp->rest_ms = RP_CLAMP(half_full_after_ms, 1, REST_MS_MAX);
    if (uv_is_active((uv_handle_t *)&udp->watcher)) uv_poll_stop(&udp->watcher);
    uv_timer_start(&udp->rest_timer, on_rested, udp->rest_ms, 0);
    drain(udp);
}

size_t rp_udp_capacity(const rp_udp *udp)
{
    return udp->capacity;
}

/* Opening and closing */

static void set_option(int descriptor, int level, int option, int value)
{
    setsockopt(descriptor, level, option, &value, sizeof value);
}

static bool is_any_address(const struct sockaddr *address)
{
    const struct sockaddr_in *v4 = (const void *)address;
    const struct sockaddr_in6 *v6 = (const void *)address;
    return address->sa_family == AF_INET ? v4->sin_addr.s_addr == htonl(INADDR_ANY)
                                         : IN6_IS_ADDR_UNSPECIFIED(&v6->sin6_addr);
}

static int bound_socket(const struct sockaddr *address, socklen_t address_size, int buffer_bytes)
{
    bool is_v4 = address->sa_family == AF_INET;
    int descriptor = socket(address->sa_family, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (descriptor < 0) return -1;
    set_option(descriptor, SOL_SOCKET, SO_RCVBUF, buffer_bytes);
    set_option(descriptor, SOL_SOCKET, SO_SNDBUF, buffer_bytes);
    if (!is_v4) set_option(descriptor, IPPROTO_IPV6, IPV6_V6ONLY, 0);
    set_option(descriptor, is_v4 ? IPPROTO_IP : IPPROTO_IPV6, is_v4 ? IP_PKTINFO : IPV6_RECVPKTINFO,
               is_any_address(address));
    if (bind(descriptor, address, address_size) == 0) return descriptor;
    int cause = errno;
    close(descriptor);
    errno = cause;
    return -1;
}

rp_udp *rp_udp_open(uv_loop_t *loop, const struct sockaddr *address, socklen_t address_size,
                    int buffer_bytes, rp_udp_receiver *receive, void *context)
{
    int descriptor = bound_socket(address, address_size, buffer_bytes);
    if (descriptor < 0) return NULL;
    int granted_bytes = 0;
    getsockopt(descriptor, SOL_SOCKET, SO_RCVBUF, &granted_bytes, &(socklen_t){sizeof(int)});

    rp_udp *udp = rp_alloc(sizeof *udp);
    udp->socket = descriptor;
    udp->family = address->sa_family;
    udp->has_many_addresses = is_any_address(address);
    udp->capacity = (size_t)granted_bytes / BUFFER_BYTES_PER_DATAGRAM;
    udp->receive = receive;
    udp->context = context;
    for (size_t i = 0; i < RP_UDP_BATCH; i++) prepare_to_read(udp, i);

    uv_poll_init(loop, &udp->watcher, descriptor);
    uv_timer_init(loop, &udp->rest_timer);
    uv_prepare_init(loop, &udp->before_sleep);
    udp->watcher.data = udp->rest_timer.data = udp->before_sleep.data = udp;
    udp->open_handles = HANDLES;
    uv_poll_start(&udp->watcher, UV_READABLE, on_readable);
    uv_prepare_start(&udp->before_sleep, on_about_to_sleep);
    return udp;
}

static void on_closed(uv_handle_t *handle)
{
    rp_udp *udp = handle->data;
    if (--udp->open_handles == 0) free(udp);
}

void rp_udp_close(rp_udp *udp)
{
    uv_close((uv_handle_t *)&udp->watcher, on_closed);
    uv_close((uv_handle_t *)&udp->rest_timer, on_closed);
    uv_close((uv_handle_t *)&udp->before_sleep, on_closed);
    close(udp->socket);
}
