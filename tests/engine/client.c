// SPDX-License-Identifier: MIT
/*
 * What the openssl command cannot do. Usage: client SCENARIO KEY.pem
 * Each scenario compares the engine's results with software's, and exits with 1 on a difference.
 */

#include <dirent.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <openssl/engine.h>
#include <openssl/pem.h>

#include "require.h"

#define MAX_KEY_BYTES 512
#define THREADS 4
#define RELOADS 3
#define NOBODY 65534

static const unsigned char message[] = "message";
static const char *key_path;
static RSA *software_key;
static ENGINE *engine;

static RSA *read_key(void)
{
    FILE *file = fopen(key_path, "r");
    REQUIRE(file);
    RSA *key = PEM_read_RSAPrivateKey(file, NULL, NULL, NULL);
    REQUIRE(key);
    fclose(file);
    return key;
}

/* Not by its name, which would put it on OpenSSL's list and so keep it loaded. */
static void load(void)
{
    engine = ENGINE_by_id("dynamic");
    REQUIRE(ENGINE_ctrl_cmd_string(engine, "SO_PATH", getenv("MODULE"), 0));
    REQUIRE(ENGINE_ctrl_cmd_string(engine, "LOAD", NULL, 0));
    REQUIRE(ENGINE_set_default_RSA(engine));
}

static void unload(void)
{
    ENGINE_unregister_RSA(engine);
    ENGINE_free(engine);
}

/* Two private operations. */
static void *sign_and_decrypt(void *key)
{
    unsigned char expected[MAX_KEY_BYTES], actual[MAX_KEY_BYTES], secret[MAX_KEY_BYTES];
    const int padding = RSA_PKCS1_PADDING, length = sizeof(message);

    int size = RSA_private_encrypt(length, message, expected, software_key, padding);
    REQUIRE(RSA_private_encrypt(length, message, actual, key, padding) == size);
    REQUIRE(memcmp(actual, expected, (size_t)size) == 0);

    REQUIRE(RSA_public_encrypt(length, message, secret, software_key, padding) == size);
    REQUIRE(RSA_private_decrypt(size, secret, actual, key, padding) == length);
    REQUIRE(memcmp(actual, message, sizeof(message)) == 0);
    return NULL;
}

static void share_among_threads(RSA *key)
{
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        REQUIRE(pthread_create(&threads[i], NULL, sign_and_decrypt, key) == 0);
    for (int i = 0; i < THREADS; i++)
        REQUIRE(pthread_join(threads[i], NULL) == 0);
}

static void share_with_child(RSA *key)
{
    int status;

    sign_and_decrypt(key);
    pid_t child = fork();
    REQUIRE(child >= 0);
    sign_and_decrypt(key);
    if (child == 0)
        exit(0);
    REQUIRE(waitpid(child, &status, 0) == child && status == 0);
    sign_and_decrypt(key);
}

/* As a server's worker: the device can no longer be opened, nor even seen. */
static void share_in_jail(RSA *key)
{
    REQUIRE(chroot("/tmp") == 0 && chdir("/") == 0 && setuid(NOBODY) == 0);
    share_with_child(key);
}

static void drop_crt_values(RSA *key)
{
    RSA *bare = RSA_new();
    REQUIRE(RSA_set0_key(bare, BN_dup(RSA_get0_n(key)), BN_dup(RSA_get0_e(key)),
                         BN_dup(RSA_get0_d(key))));
    sign_and_decrypt(bare);
    RSA_free(bare);
}

static void spoil_bare_key(RSA *key)
{
    BIGNUM *d = BN_dup(RSA_get0_d(key));
    REQUIRE(BN_add_word(d, 2) && RSA_set0_key(key, NULL, NULL, d));
    drop_crt_values(key);
}

/* OpenSSL's own RSA refuses an even modulus before it reaches the hook. */
static void use_even_modulus(RSA *key)
{
    BN_CTX *ctx = BN_CTX_new();
    BIGNUM *result = BN_new(), *three = NULL, *ten = NULL;

    REQUIRE(BN_dec2bn(&three, "3") && BN_dec2bn(&ten, "10"));
    REQUIRE(RSA_meth_get_bn_mod_exp(RSA_get_method(key))(result, three, three, ten, ctx, NULL));
    REQUIRE(BN_is_word(result, 7));
    BN_free(result);
    BN_free(three);
    BN_free(ten);
    BN_CTX_free(ctx);
}

static int count_descriptors(void)
{
    int count = 0;
    DIR *directory = opendir("/proc/self/fd");
    while (readdir(directory))
        count++;
    closedir(directory);
    return count;
}

static void reload(void)
{
    void *built_in = (void *)DH_meth_get_bn_mod_exp(DH_OpenSSL());
    int descriptors = count_descriptors();

    for (int i = 0; i < RELOADS; i++) {
        load();
        REQUIRE((void *)DH_meth_get_bn_mod_exp(DH_OpenSSL()) != built_in);
        RSA *key = read_key();
        unload();
        sign_and_decrypt(key);
        RSA_free(key);
        REQUIRE((void *)DH_meth_get_bn_mod_exp(DH_OpenSSL()) == built_in);
        REQUIRE(count_descriptors() == descriptors);
    }
}

static void with_key(const char *name)
{
    static const struct {
        const char *name;
        void (*run)(RSA *key);
    } scenarios[] = {
        {"threads", share_among_threads}, {"fork", share_with_child},
        {"bare-key", drop_crt_values},    {"wrong-bare-key", spoil_bare_key},
        {"even", use_even_modulus},       {"jail", share_in_jail},
    };

    load();
    RSA *key = read_key();
    for (size_t i = 0; i < sizeof(scenarios) / sizeof(scenarios[0]); i++)
        if (strcmp(name, scenarios[i].name) == 0)
            scenarios[i].run(key);
    RSA_free(key);
    unload();
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 3);
    key_path = argv[2];
    software_key = read_key();
    if (strcmp(argv[1], "reload") == 0)
        reload();
    else
        with_key(argv[1]);
    RSA_free(software_key);
    return 0;
}
