// SPDX-License-Identifier: MIT
/*
 * What the openssl command cannot do, through EVP alone. Usage: client SCENARIO KEY.pem
 * Each scenario has the default provider check its results, and exits with 1 on a difference.
 */

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include <openssl/async.h>
#include <openssl/conf.h>
#include <openssl/core_names.h>
#include <openssl/pem.h>
#include <openssl/provider.h>

#include "../engine/require.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define MAX_KEY_BYTES 512
#define WORKERS 3
#define NOBODY 65534
#define SOFTWARE "provider=default"

static const unsigned char digest[20] = "stands for a digest";
static const char *key_path;
static OSSL_LIB_CTX *library;
static EVP_PKEY *key;

static void read_key(void)
{
    BIO *file = BIO_new_file(key_path, "r");

    key = PEM_read_bio_PrivateKey_ex(file, NULL, NULL, NULL, library, NULL);
    REQUIRE(key);
    BIO_free(file);
}

typedef int init_fn(EVP_PKEY_CTX *ctx);

static EVP_PKEY_CTX *begin(EVP_PKEY *with, init_fn *init, const char *properties)
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(library, with, properties);

    REQUIRE(ctx && init(ctx) == 1);
    return ctx;
}

static void sign_with(EVP_PKEY *with)
{
    EVP_PKEY_CTX *signer = begin(with, EVP_PKEY_sign_init, NULL);
    EVP_PKEY_CTX *checker = begin(with, EVP_PKEY_verify_init, SOFTWARE);
    unsigned char signature[MAX_KEY_BYTES];
    size_t length = sizeof(signature);

    REQUIRE(EVP_PKEY_sign(signer, signature, &length, digest, sizeof(digest)) == 1);
    REQUIRE(EVP_PKEY_verify(checker, signature, length, digest, sizeof(digest)) == 1);
    EVP_PKEY_CTX_free(signer);
    EVP_PKEY_CTX_free(checker);
}

static int sign(void *)
{
    sign_with(key);
    return 1;
}

static int decrypt(void *)
{
    EVP_PKEY_CTX *sender = begin(key, EVP_PKEY_encrypt_init, SOFTWARE);
    EVP_PKEY_CTX *reader = begin(key, EVP_PKEY_decrypt_init, NULL);
    unsigned char secret[MAX_KEY_BYTES], plain[MAX_KEY_BYTES];
    size_t length = sizeof(secret), plain_length = sizeof(plain);

    REQUIRE(EVP_PKEY_encrypt(sender, secret, &length, digest, sizeof(digest)) == 1);
    REQUIRE(EVP_PKEY_decrypt(reader, plain, &plain_length, secret, length) == 1);
    REQUIRE(plain_length == sizeof(digest) && memcmp(plain, digest, sizeof(digest)) == 0);
    EVP_PKEY_CTX_free(sender);
    EVP_PKEY_CTX_free(reader);
    return 1;
}

struct task {
    ASYNC_JOB *job;
    ASYNC_WAIT_CTX *waiter;
};

/* True if it has paused. */
static bool advance(struct task *task, int (*work)(void *))
{
    int result, state = ASYNC_start_job(&task->job, task->waiter, &result, work, NULL, 0);

    REQUIRE(state == ASYNC_PAUSE || state == ASYNC_FINISH);
    return state == ASYNC_PAUSE;
}

static void await(const struct task *task)
{
    struct pollfd wait = {.events = POLLIN};
    size_t count;

    REQUIRE(ASYNC_WAIT_CTX_get_all_fds(task->waiter, NULL, &count) && count == 1);
    REQUIRE(ASYNC_WAIT_CTX_get_all_fds(task->waiter, &wait.fd, &count));
    REQUIRE(poll(&wait, 1, -1) == 1);
}

/* Starts every job, ends them last first, and returns how many were paused at once. */
static int interleave(int (*work)(void *), void (*meanwhile)(void))
{
    struct task tasks[WORKERS] = {0};
    int paused = 0;

    for (int i = 0; i < WORKERS; i++) {
        tasks[i].waiter = ASYNC_WAIT_CTX_new();
        paused += advance(&tasks[i], work);
    }
    if (meanwhile)
        meanwhile();
    for (int i = WORKERS; i-- > 0;) {
        for (bool busy = tasks[i].job; busy; busy = advance(&tasks[i], work))
            await(&tasks[i]);
        ASYNC_WAIT_CTX_free(tasks[i].waiter);
    }
    return paused;
}

static void sign_in_async_jobs(void)
{
    read_key();
    REQUIRE(interleave(sign, NULL) == WORKERS);
}

/* These share OpenSSL's blinding factor, and would spoil it for each other if they paused. */
static void decrypt_in_async_jobs(void)
{
    read_key();
    interleave(decrypt, NULL);
}

static double seconds(clockid_t clock)
{
    struct timespec now;

    clock_gettime(clock, &now);
    return now.tv_sec + now.tv_nsec / 1e9;
}

/* Prints the share of a signature's time in which it kept the processor. */
static int sign_unable_to_pause(void *unused)
{
    EVP_PKEY_CTX *signer = begin(key, EVP_PKEY_sign_init, NULL);
    unsigned char signature[MAX_KEY_BYTES];
    size_t length = sizeof(signature);

    ASYNC_block_pause();
    sign(unused);
    double start = seconds(CLOCK_MONOTONIC), used = seconds(CLOCK_THREAD_CPUTIME_ID);

    REQUIRE(EVP_PKEY_sign(signer, signature, &length, digest, sizeof(digest)) == 1);
    printf("%f\n", (seconds(CLOCK_THREAD_CPUTIME_ID) - used) / (seconds(CLOCK_MONOTONIC) - start));
    ASYNC_unblock_pause();
    EVP_PKEY_CTX_free(signer);
    return 1;
}

static void block_pauses(void)
{
    struct task task = {.waiter = ASYNC_WAIT_CTX_new()};

    read_key();
    REQUIRE(!advance(&task, sign_unable_to_pause));
    ASYNC_WAIT_CTX_free(task.waiter);
}

static void take_device_away(void)
{
    REQUIRE(system(getenv("TAKE_AWAY")) == 0);
}

/* A job that had ended by then may still give its result. */
static void lose_and_regain_device(void)
{
    read_key();
    REQUIRE(interleave(sign, take_device_away) == WORKERS);
    sign(NULL);
    REQUIRE(system(getenv("GIVE_BACK")) == 0);
    sleep(1);
    REQUIRE(interleave(sign, NULL) == WORKERS);
}

static void *sign_in_thread(void *unused)
{
    REQUIRE(interleave(sign, NULL) == WORKERS);
    sign(unused);
    return NULL;
}

static void share_among_threads(void)
{
    pthread_t other;

    read_key();
    REQUIRE(pthread_create(&other, NULL, sign_in_thread, NULL) == 0);
    sign_in_thread(NULL);
    REQUIRE(pthread_join(other, NULL) == 0);
}

/* The child leaves no counters, so strict mode shows where its work ran. */
static void in_child(void (*work)(void))
{
    int status;
    pid_t child = fork();

    if (child == 0) {
        work();
        _exit(0);
    }
    REQUIRE(waitpid(child, &status, 0) == child && status == 0);
}

static void sign_both_ways(void)
{
    sign_in_thread(NULL);
}

static void share_with_child(void)
{
    read_key();
    in_child(sign_both_ways);
    sign(NULL);
}

/* As a server: the key is read, but first used where the device cannot even be seen. */
static void work_in_jail(void)
{
    read_key();
    REQUIRE(chroot("/tmp") == 0 && chdir("/") == 0 && setuid(NOBODY) == 0);
    in_child(sign_both_ways);
    sign(NULL);
}

#define RULE(call, action)                                                                         \
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, __NR_##call, 0, 1), BPF_STMT(BPF_RET | BPF_K, action)
#define ALLOW(call) RULE(call, SECCOMP_RET_ALLOW)
#define DENY(call) RULE(call, SECCOMP_RET_ERRNO | EACCES)

/* A part of what sshd lets its unprivileged child do. Any other call kills. */
static void sign_behind_filter(void)
{
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
#ifdef __arm__
        DENY(stat64),
        DENY(fstat64),
        DENY(fstatat64),
        ALLOW(clock_gettime64),
        ALLOW(mmap2),
#endif
        DENY(statx),
        DENY(openat),
        ALLOW(brk),
        ALLOW(munmap),
        ALLOW(futex),
        ALLOW(getpid),
        ALLOW(getrandom),
        ALLOW(gettimeofday),
        ALLOW(clock_gettime),
        ALLOW(write),
        ALLOW(close),
        ALLOW(exit_group),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS),
    };

    REQUIRE(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){COUNT(rules), rules}) ==
            0);
    sign(NULL);
}

static void work_in_sandbox(void)
{
    read_key();
    sign(NULL);
    in_child(sign_behind_filter);
}

/* Our own keys, unlike those of a file, are copied by our key management. */
static void copy_keys(void)
{
    OSSL_PARAM *numbers;
    EVP_PKEY *imported = NULL;

    read_key();
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_name(NULL, EVP_PKEY_get0_type_name(key), NULL);
    REQUIRE(EVP_PKEY_todata(key, EVP_PKEY_KEYPAIR, &numbers) && EVP_PKEY_fromdata_init(ctx) == 1);
    REQUIRE(EVP_PKEY_fromdata(ctx, &imported, EVP_PKEY_KEYPAIR, numbers) == 1);
    REQUIRE(strcmp(OSSL_PROVIDER_get0_name(EVP_PKEY_get0_provider(imported)), "zpka") == 0);
    sign_with(imported);

    EVP_PKEY *copy = EVP_PKEY_dup(imported);
    EVP_PKEY_free(imported);
    REQUIRE(copy && EVP_PKEY_eq(copy, key) == 1);
    sign_with(copy);
    EVP_PKEY_free(copy);
    EVP_PKEY_CTX_free(ctx);
    OSSL_PARAM_free(numbers);
}

/* The default library is left with no algorithms, so that any use of it fails. */
static void use_own_libraries(void)
{
    REQUIRE(OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, NULL));
    OSSL_PROVIDER *nothing = OSSL_PROVIDER_load(NULL, "null");

    for (int i = 0; i < 2; i++) {
        library = OSSL_LIB_CTX_new();
        REQUIRE(OSSL_LIB_CTX_load_config(library, getenv("OPENSSL_CONF")));
        read_key();
        sign(NULL);
        EVP_PKEY_free(key);
        REQUIRE(key = EVP_PKEY_Q_keygen(library, NULL, "EC", "secp160r1"));
        sign(NULL);
        EVP_PKEY_free(key);
        OSSL_LIB_CTX_free(library);
    }
    key = NULL;
    OSSL_PROVIDER_unload(nothing);
}

/* Two keys from one context, and a third after its settings have changed. */
static void generate_keys(void)
{
    static const char *const formats[] = {"uncompressed", NULL, "compressed"};
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_name(NULL, "EC", NULL);

    REQUIRE(EVP_PKEY_keygen_init(ctx) == 1 && EVP_PKEY_CTX_set_group_name(ctx, "secp160r1") == 1);
    for (size_t i = 0; i < COUNT(formats); i++) {
        EVP_PKEY *previous = key;

        key = NULL;
        REQUIRE(!formats[i] || EVP_PKEY_CTX_ctrl_str(ctx, "point-format", formats[i]) == 1);
        REQUIRE(EVP_PKEY_generate(ctx, &key) == 1 && EVP_PKEY_eq(key, previous) != 1);
        printf("%d ", i2d_PUBKEY(key, NULL));
        EVP_PKEY_free(previous);
    }
    EVP_PKEY_CTX_free(ctx);
}

/* OpenSSL then reads the file a second time by itself. */
static void read_configuration_first(void)
{
    REQUIRE(CONF_modules_load_file(NULL, NULL, 0) == 1);
    read_key();
    sign(NULL);
}

static int check_peer(const char *properties, BN_ULONG value)
{
    EVP_PKEY_CTX *maker = EVP_PKEY_CTX_new_from_name(NULL, "DH", properties);
    EVP_PKEY *peer = NULL;
    OSSL_PARAM numbers[] = {
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, "ffdhe2048", strlen("ffdhe2048")),
        OSSL_PARAM_BN(OSSL_PKEY_PARAM_PUB_KEY, &value, sizeof(value)),
        OSSL_PARAM_END,
    };

    REQUIRE(EVP_PKEY_fromdata_init(maker) == 1);
    REQUIRE(EVP_PKEY_fromdata(maker, &peer, EVP_PKEY_PUBLIC_KEY, numbers) == 1);
    EVP_PKEY_CTX *checker = EVP_PKEY_CTX_new_from_pkey(NULL, peer, properties);
    int verdict = EVP_PKEY_public_check(checker);
    EVP_PKEY_CTX_free(checker);
    EVP_PKEY_CTX_free(maker);
    EVP_PKEY_free(peer);
    return verdict;
}

/* 0 and 1 are out of range; the others are squares or not. */
static void check_dh_peers(void)
{
    for (BN_ULONG value = 0; value < 16; value++) {
        int verdict = check_peer("provider=zpka", value);

        REQUIRE(verdict == check_peer(SOFTWARE, value));
        printf("%d", verdict);
    }
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } scenarios[] = {
        {"async", sign_in_async_jobs},
        {"async-decrypt", decrypt_in_async_jobs},
        {"async-blocked", block_pauses},
        {"threads", share_among_threads},
        {"fork", share_with_child},
        {"copy", copy_keys},
        {"generate", generate_keys},
        {"libraries", use_own_libraries},
        {"config", read_configuration_first},
        {"dh-peers", check_dh_peers},
        {"jail", work_in_jail},
        {"sandbox", work_in_sandbox},
        {"vanish", lose_and_regain_device},
    };
    size_t i = 0;

    REQUIRE(argc == 3);
    key_path = argv[2];
    while (strcmp(argv[1], scenarios[i].name) != 0)
        REQUIRE(++i < COUNT(scenarios));
    scenarios[i].run();
    EVP_PKEY_free(key);
    return 0;
}
