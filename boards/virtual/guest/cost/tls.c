/* SPDX-License-Identifier: MIT */
/*
 * A server's side of a whole TLS 1.3 handshake; the operation is the name of a group. The client is
 * in this process too, in software and off the meter.
 *
 * With TLS_LEAN set, the server picks AES-128 and SHA-256, and issues no session tickets.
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

operation *prepare(const char *name)
{
    /* A new library context reads no configuration. */
    client_context = SSL_CTX_new_ex(OSSL_LIB_CTX_new(), NULL, TLS_client_method());
    server_context = SSL_CTX_new(TLS_server_method());
    /* Short keys are timed too. */
    SSL_CTX_set_security_level(client_context, 0);
    SSL_CTX_set_security_level(server_context, 0);
    if (getenv("TLS_LEAN"))
        check(SSL_CTX_set_ciphersuites(server_context, "TLS_AES_128_GCM_SHA256") &&
                  SSL_CTX_set_num_tickets(server_context, 0),
              "setting the server up");
    check(SSL_CTX_use_certificate_file(server_context, key_file("crt"), SSL_FILETYPE_PEM) &&
              SSL_CTX_use_PrivateKey(server_context, key),
          "loading the certificate");
    return SSL_CTX_set1_groups_list(client_context, name) ? handshake : NULL;
}
