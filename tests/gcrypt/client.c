/* SPDX-License-Identifier: MIT */
/*
 * A user of libgcrypt on the virtual board. It reads a command a line:
 *
 *   powm|secure-powm BASE EXPONENT MODULUS     in hex; the result takes the place of the base
 *   sign|encrypt|decrypt DATA|KEY              as S-expressions
 *   verify SIGNATURE|DATA|KEY
 *   fork, close-all, shell COMMAND             after fork, the child goes on
 *   check-copy secure|plain                    fails unless the last exponent sent was there, and
 * is wiped
 *
 * For each of the first three it prints hardware jobs, fallbacks, cycles, instructions,
 * nanoseconds and the result.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <gcrypt.h>
#include <inttypes.h>
#include <stdbool.h>
#include <sys/wait.h>
#include <zpka.h>

#include "probe.h"

static struct zpka_process_stats stats_before;
static uint64_t instructions_before, nanoseconds_before;

static struct zpka_number sent_exponent;

/* Stands between libgcrypt and libzpka. */
enum zpka_status zpka_modexp(struct zpka_device *device, const struct zpka_modexp *job,
                             uint8_t *result, uint32_t *cycles)
{
    static typeof(zpka_modexp) *real;

    if (!real)
        real = dlsym(RTLD_NEXT, "zpka_modexp");
    sent_exponent = job->exponent;
    return real(device, job, result, cycles);
}

/* The test's exponent repeats this text. The copy has been freed, but is still mapped. */
static void check_copy(bool secure)
{
    if (!sent_exponent.bytes || !!gcry_is_secure(sent_exponent.bytes) != secure)
        errx(1, "the copy was in the wrong kind of memory");
    if (memmem(sent_exponent.bytes, sent_exponent.length, "a secret", 8))
        errx(1, "the copy was not wiped");
}

static void start_measuring(void)
{
    zpka_get_process_stats(&stats_before);
    instructions_before = instructions();
    nanoseconds_before = nanoseconds();
}

static void print_measurements(void)
{
    uint64_t elapsed = nanoseconds() - nanoseconds_before;
    uint64_t retired = instructions() - instructions_before;
    struct zpka_process_stats stats;

    zpka_get_process_stats(&stats);
    printf("%" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 " ",
           stats.hardware - stats_before.hardware, stats.software - stats_before.software,
           stats.cycles - stats_before.cycles, retired, elapsed);
}

static gcry_mpi_t take_number(char **line, bool secure)
{
    gcry_mpi_t number;

    if (gcry_mpi_scan(&number, GCRYMPI_FMT_HEX, strsep(line, " "), 0, NULL))
        errx(2, "bad number");
    /* libgcrypt 1.10 aborts when asked to move a scanned 0. */
    if (secure && gcry_mpi_cmp_ui(number, 0))
        gcry_mpi_set_flag(number, GCRYMPI_FLAG_SECURE);
    return number;
}

static void power(char *line, bool secure)
{
    gcry_mpi_t base = take_number(&line, secure), exponent = take_number(&line, secure);
    gcry_mpi_t modulus = take_number(&line, secure);
    unsigned char *text;

    start_measuring();
    gcry_mpi_powm(base, base, exponent, modulus);
    print_measurements();
    gcry_mpi_aprint(GCRYMPI_FMT_HEX, &text, NULL, base);
    puts((char *)text);
    gcry_free(text);
    gcry_mpi_release(base);
    gcry_mpi_release(exponent);
    gcry_mpi_release(modulus);
}

static gcry_sexp_t take_expression(char **line)
{
    gcry_sexp_t expression = NULL;

    if (*line && gcry_sexp_new(&expression, strsep(line, "|"), 0, 1))
        errx(2, "bad S-expression");
    return expression;
}

/* Prints the last item of each innermost list, in hex. */
static void print_values(gcry_sexp_t expression)
{
    int count = gcry_sexp_length(expression);
    size_t length;
    const char *data = gcry_sexp_nth_data(expression, count - 1, &length);

    for (size_t i = 0; data && i < length; i++)
        printf("%02x", (unsigned char)data[i]);
    if (data)
        putchar(' ');
    for (int i = 1; !data && i < count; i++)
        print_values(gcry_sexp_nth(expression, i));
}

static void use_key(const char *command, char *line)
{
    gcry_sexp_t first = take_expression(&line), second = take_expression(&line);
    gcry_sexp_t third = take_expression(&line), result = NULL;

    start_measuring();
    gcry_error_t error = !strcmp(command, "sign")      ? gcry_pk_sign(&result, first, second)
                         : !strcmp(command, "encrypt") ? gcry_pk_encrypt(&result, first, second)
                         : !strcmp(command, "decrypt") ? gcry_pk_decrypt(&result, first, second)
                                                       : gcry_pk_verify(first, second, third);
    print_measurements();
    if (result)
        print_values(result);
    puts(result ? "" : gcry_strerror(error));
}

static void go_on_in_child(void)
{
    int status;

    if (fork() && wait(&status))
        _exit(status != 0);
}

int main(void)
{
    char *buffer = NULL;
    size_t size;

    gcry_check_version(NULL);
    gcry_control(GCRYCTL_INIT_SECMEM, 65536, 0);
    gcry_control(GCRYCTL_INITIALIZATION_FINISHED, 0);
    setlinebuf(stdout);
    while (getline(&buffer, &size, stdin) > 0) {
        char *rest = buffer, *line = strsep(&rest, "\n"), *command = strsep(&line, " ");

        if (strstr(command, "powm"))
            power(line, !strcmp(command, "secure-powm"));
        else if (!strcmp(command, "fork"))
            go_on_in_child();
        else if (!strcmp(command, "check-copy"))
            check_copy(!strcmp(line, "secure"));
        else if (!strcmp(command, "close-all"))
            closefrom(3);
        else if (strcmp(command, "shell"))
            use_key(command, line);
        else if (system(line))
            errx(2, "%s failed", line);
    }
    return 0;
}
