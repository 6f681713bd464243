/* SPDX-License-Identifier: MIT */
/*
 * A server's side of a whole TLS handshake; the operation is the name of a group. The client is
 * in this process too, in software and off the meter.
 *
 * TLS_SERVER may hold settings as openssl.cnf has them: "MaxProtocol=TLSv1.2 NumTickets=0".
 */
#include <openssl/ssl.h>

#include "cost.h"

static SSL_CTX *server_context, *client_context;

static bool advance(SSL *connection)
{
    int result = SSL_do_handshake(connection);

    check(result == 1 || SSL_get_error(connection, result) == SSL_ERROR_WANT_READ, "the handshake");
    return result == 1;
}

static void handshake(void)
{
    BIO *near, *far;

    meter_pause();
    SSL *client = SSL_new(client_context);

    check(client && BIO_new_bio_pair(&near, 0, &far, 0), "connecting");
    SSL_set_bio(client, far, far);
    SSL_set_connect_state(client);
    meter_resume();

    SSL *server = SSL_new(server_context);

    SSL_set_bio(server, near, near);
    SSL_set_accept_state(server);
    do {
        meter_pause();
        advance(client);
        meter_resume();
    } while (!advance(server));
    SSL_free(server);

    meter_pause();
    SSL_free(client);
    meter_resume();
}

static void configure_server(char *settings)
{
    SSL_CONF_CTX *configuration = SSL_CONF_CTX_new();

    SSL_CONF_CTX_set_flags(configuration, SSL_CONF_FLAG_FILE | SSL_CONF_FLAG_SERVER);
    SSL_CONF_CTX_set_ssl_ctx(configuration, server_context);
    while (settings && *settings) {
        const char *name = strsep(&settings, "=");

        check(SSL_CONF_cmd(configuration, name, strsep(&settings, " ")) > 0, name);
    }
    SSL_CONF_CTX_free(configuration);
}

operation *prepare(const char *name)
{
    /* A new library context reads no configuration. */
    client_context = SSL_CTX_new_ex(OSSL_LIB_CTX_new(), NULL, TLS_client_method());
    server_context = SSL_CTX_new(TLS_server_method());
    /* Short keys are timed too. */
    SSL_CTX_set_security_level(client_context, 0);
    SSL_CTX_set_security_level(server_context, 0);
    configure_server(getenv("TLS_SERVER"));
    check(SSL_CTX_use_certificate_file(server_context, key_file("crt"), SSL_FILETYPE_PEM) &&
              SSL_CTX_use_PrivateKey(server_context, key),
          "loading the certificate");
    return SSL_CTX_set1_groups_list(client_context, name) ? handshake : NULL;
}
