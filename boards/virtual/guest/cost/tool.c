/* SPDX-License-Identifier: MIT */
/* The zpka tool, kept running: a line to its standard input, and its answer. Callers share it. */
#include <err.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "cost.h"

static char request[3 * (2 * sizeof(struct bytes) + 1)], answer[2 * sizeof(struct bytes)];
static int to_tool[2], from_tool[2];
static ssize_t request_length, answer_length;

static void add(const unsigned char *data, size_t length)
{
    for (size_t i = 0; i < length; i++)
        request_length += sprintf(request + request_length, "%02x", data[i]);
    request[request_length++] = ' ';
}

static void add_number(struct bytes number)
{
    add(number.data, number.length);
}

static void add_point(void)
{
    add_number(key_number(OSSL_PKEY_PARAM_EC_PUB_X));
    add_number(key_number(OSSL_PKEY_PARAM_EC_PUB_Y));
}

static void send_request(void)
{
    check(write(to_tool[1], request, request_length) == request_length, "asking the tool");
}

/* Every answer to one request has the same length. */
static void ask(void)
{
    send_request();
    check(read(from_tool[0], answer, answer_length) == answer_length, "reading an answer");
}

static operation *start(const char *command, const char *curve)
{
    check(pipe(to_tool) == 0 && pipe(from_tool) == 0, "pipe");
    if (fork() == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(to_tool[0], STDIN_FILENO);
        dup2(from_tool[1], STDOUT_FILENO);
        execlp("zpka", "zpka", command, curve, NULL);
        err(1, "zpka");
    }
    close(from_tool[1]);
    request[request_length - 1] = '\n';
    send_request();
    answer_length = read(from_tool[0], answer, sizeof(answer));
    check(answer_length > 0 && answer[answer_length - 1] == '\n', "the first answer");
    return ask;
}

operation *prepare(const char *name)
{
    if (EVP_PKEY_is_a(key, "DH") && is(name, "derive")) {
        add_number(key_number(OSSL_PKEY_PARAM_PUB_KEY));
        add_number(key_number(OSSL_PKEY_PARAM_PRIV_KEY));
        add_number(key_number(OSSL_PKEY_PARAM_FFC_P));
        return start("modexp", NULL);
    }
    if (is(name, "derive")) {
        add_number(key_number(OSSL_PKEY_PARAM_PRIV_KEY));
        add_point();
        return start("ecdh", key_name);
    }
    if (is(name, "sign")) {
        add_number(key_number(OSSL_PKEY_PARAM_PRIV_KEY));
        add(digest, sizeof(digest));
        return start("sign", key_name);
    }
    if (is(name, "verify")) {
        struct bytes r, s;

        read_ecdsa_signature(&r, &s);
        add_point();
        add(digest, sizeof(digest));
        add_number(r);
        add_number(s);
        return start("verify", key_name);
    }
    return NULL;
}
