#include "http/listener.h"

#include <errno.h>
#include <limits.h>
#include <netdb.h>
#include <netinet/in.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    struct sockaddr_storage storage;
    socklen_t size;
} address;

static void set_option(int socket, int level, int name, int value)
{
    setsockopt(socket, level, name, &value, sizeof value);
}

/* Fills in the port if it was 0. Returns -1 with errno set on failure. */
static int open_socket(address *where, bool shared)
{
    int opened = socket(where->storage.ss_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (opened < 0)
        return -1;
    set_option(opened, SOL_SOCKET, SO_REUSEADDR, true);
    set_option(opened, SOL_SOCKET, SO_REUSEPORT, shared);
    if (where->storage.ss_family == AF_INET6)
        set_option(opened, IPPROTO_IPV6, IPV6_V6ONLY, false);
    struct sockaddr *raw = (struct sockaddr *)&where->storage;
    /* The kernel cuts the backlog down to net.core.somaxconn. */
    if (bind(opened, raw, where->size) == 0 && listen(opened, INT_MAX) == 0 &&
        getsockname(opened, raw, &where->size) == 0)
        return opened;
    int fault = errno;
    close(opened);
    errno = fault;
    return -1;
}

/* Returns an errno value. */
static int open_sockets(address *where, int *sockets, int count)
{
    /* A socket that does not share comes first: it fails if another daemon has the port, sharing or not. */
    sockets[0] = open_socket(where, false);
    if (sockets[0] < 0)
        return errno;
    if (count == 1)
        return 0;
    close(sockets[0]);
    for (int i = 0; i < count; i++) {
        sockets[i] = open_socket(where, true);
        if (sockets[i] < 0) {
            int fault = errno;
            while (i--)
                close(sockets[i]);
            return fault;
        }
    }
    return 0;
}

static void write_url(const address *where, char url[MG_LISTENER_URL_SIZE])
{
    char host[INET6_ADDRSTRLEN + sizeof "%interface-name"] = "";
    char port[sizeof "65535"] = "";
    getnameinfo((const struct sockaddr *)&where->storage, where->size, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    snprintf(url, MG_LISTENER_URL_SIZE, strchr(host, ':') ? "http://[%s]:%s" : "http://%s:%s", host, port);
}

mg_status mg_listen(const char *host, int port, int *sockets, int count, char url[MG_LISTENER_URL_SIZE],
                    mg_error *error)
{
    char service[sizeof "-2147483648"];
    snprintf(service, sizeof service, "%d", port);
    struct addrinfo hints = {.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    struct addrinfo *found = NULL;
    int fault = getaddrinfo(host, service, &hints, &found);
    if (fault)
        return mg_fail(error, MG_SYSTEM, "cannot listen on %.100s: %s", host, gai_strerror(fault));

    /* A name such as localhost has both kinds of address, and IPv4 is the one that every client tries. */
    const struct addrinfo *chosen = found;
    while (chosen->ai_family != AF_INET && chosen->ai_next)
        chosen = chosen->ai_next;
    address where = {.size = chosen->ai_addrlen};
    memcpy(&where.storage, chosen->ai_addr, chosen->ai_addrlen);
    freeaddrinfo(found);

    fault = open_sockets(&where, sockets, count);
    if (fault)
        return mg_fail(error, MG_SYSTEM, "cannot listen on %.100s port %d: %s", host, port, strerror(fault));
    write_url(&where, url);
    return MG_OK;
}
