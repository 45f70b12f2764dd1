#include "server/cluster/bus_options.h"

#include "base/address.h"
#include "base/files.h"

#include <ctype.h>
#include <errno.h>
#include <sodium.h>
#include <stdio.h>
#include <unistd.h>

enum {
    NATS_PORT = 4222,
    SECRET_BYTES_MAX = 4096,
    CONNECT_TIMEOUT_MS = 1000,
    RECONNECT_WAIT_MS = 250,
    PING_INTERVAL_MS = 2000,
    CLUSTER_BYTES_MAX = 32,
};

static bool check(natsStatus status, const char *what, rp_error *error)
{
    const char *detail = nats_GetLastError(NULL);
    return status == NATS_OK || RP_FAIL(error, "cannot use %s: %s", what,
                                        detail && detail[0] ? detail : natsStatus_GetText(status));
}

/* Whoever can use the NATS server is a part of the cluster, so only this machine may do so unasked.
 */
static bool check_url(const rp_bus_config *config, const char *url, rp_error *error)
{
    const char *scheme_end = strstr(url, "://");
    const char *authority = scheme_end ? scheme_end + strlen("://") : url;
    const char *login_end = strrchr(authority, '@');
    rp_address address;
    if (!rp_address_parse(login_end ? login_end + 1 : authority, NATS_PORT, &address, error))
        return false;
    return rp_address_is_loopback(&address) || login_end || config->user || config->token_file ||
           config->credentials_file || config->certificate_file ||
           RP_FAIL(error,
                   "NATS at %s is not on this machine, so it needs credentials: --nats-user, "
                   "--nats-token-file, --nats-credentials or --nats-certificate",
                   address.host);
}

static bool check_config(const rp_bus_config *config, rp_error *error)
{
    size_t length =
        strspn(config->cluster, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");
    if (length == 0 || length > CLUSTER_BYTES_MAX || config->cluster[length])
        return RP_FAIL(error, "--cluster takes up to %d letters, digits, '-' and '_'",
                       CLUSTER_BYTES_MAX);
    if (!config->user != !config->password_file)
        return RP_FAIL(error, "--nats-user and --nats-password-file go together");
    if (!config->certificate_file != !config->key_file)
        return RP_FAIL(error, "--nats-certificate and --nats-key go together");
    for (size_t i = 0; i < config->urls.count; i++)
        if (!check_url(config, config->urls.items[i], error)) return false;
    return true;
}

/* An editor adds a line end, which is no part of the secret. */
static bool read_secret(const char *path, rp_buffer *secret, rp_error *error)
{
    if (!rp_file_read(path, SECRET_BYTES_MAX, secret))
        return RP_FAIL(error, "cannot read %s: %s", path, strerror(errno));
    while (secret->size > 0 && isspace(secret->data[secret->size - 1])) secret->size--;
    *rp_buffer_extend(secret, 1) = '\0';
    return true;
}

static bool set_credentials(natsOptions *options, const rp_bus_config *config, rp_error *error)
{
    const char *path = config->user ? config->password_file : config->token_file;
    if (config->credentials_file)
        return (access(config->credentials_file, R_OK) == 0 ||
                RP_FAIL(error, "cannot read %s: %s", config->credentials_file, strerror(errno))) &&
               check(
                   natsOptions_SetUserCredentialsFromFiles(options, config->credentials_file, NULL),
                   config->credentials_file, error);
    if (!path) return true;
    rp_buffer secret = {0};
    bool is_set = read_secret(path, &secret, error) &&
                  check(config->user ? natsOptions_SetUserInfo(options, config->user,
                                                               (const char *)secret.data)
                                     : natsOptions_SetToken(options, (const char *)secret.data),
                        path, error);
    if (secret.data) sodium_memzero(secret.data, secret.capacity);
    rp_buffer_free(&secret);
    return is_set;
}

/* Without an authority the library would take any certificate on trust. */
static bool set_tls(natsOptions *options, const rp_bus_config *config, rp_error *error)
{
    bool wants_tls = config->authority_file || config->certificate_file;
    for (size_t i = 0; i < config->urls.count; i++)
        wants_tls |= strncmp(config->urls.items[i], "tls://", strlen("tls://")) == 0;
    if (!wants_tls) return true;
    if (!config->authority_file)
        return RP_FAIL(error, "TLS to NATS needs --nats-authority, the certificates to trust");
    return check(natsOptions_SetSecure(options, true), "TLS", error) &&
           check(natsOptions_LoadCATrustedCertificates(options, config->authority_file),
                 config->authority_file, error) &&
           (!config->certificate_file ||
            check(natsOptions_LoadCertificatesChain(options, config->certificate_file,
                                                    config->key_file),
                  config->certificate_file, error));
}

natsOptions *rp_bus_options_new(const rp_bus_config *config, rp_error *error)
{
    natsOptions *options = NULL;
    rp_option_values urls = config->urls;
    if (!check_config(config, error) || !check(natsOptions_Create(&options), "NATS", error))
        return NULL;
    natsOptions_SetName(options, "riposte");
    natsOptions_SetTimeout(options, CONNECT_TIMEOUT_MS);
    natsOptions_SetMaxReconnect(options, -1);
    natsOptions_SetReconnectWait(options, RECONNECT_WAIT_MS);
    natsOptions_SetPingInterval(options, PING_INTERVAL_MS);
    natsOptions_SetWriteDeadline(options, CONNECT_TIMEOUT_MS);
    if (check(natsOptions_SetServers(options, urls.items, (int)urls.count), "--nats", error) &&
        set_credentials(options, config, error) && set_tls(options, config, error))
        return options;
    natsOptions_Destroy(options);
    return NULL;
}
