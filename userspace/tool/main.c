/* SPDX-License-Identifier: MIT */
/* The command line: picks a command and reads its options. */
#include <err.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tool.h"

static const char usage[] =
    "Usage: zpka COMMAND [OPTION]... [ARGUMENT]...\n"
    "\n"
    "  info      Show the units and their limits\n"
    "  selftest  Run known-answer tests on every unit\n"
    "  stats     Show the device's counters\n"
    "  modexp    Compute BASE^EXP mod MOD\n"
    "  curves    List the named elliptic curves\n"
    "  keygen    Make a key pair on a curve\n"
    "  pubkey    Compute the public key of a private one\n"
    "  multiply  Multiply a point by a scalar\n"
    "  ecdh      Compute a shared secret, by ECDH or X25519\n"
    "  sign      Make an ECDSA signature\n"
    "  verify    Check an ECDSA signature\n"
    "  asm       Assemble a program of your own\n"
    "  run       Run it\n"
    "  bench     Measure operations in cycles\n"
    "\n"
    "'zpka COMMAND --help' says more. ZPKA_DEVICE names the device: a path, or 'sim'.\n"
    "Exit status: 0 on success, 1 if the device failed, 2 for bad input.\n";

#define UNIT_HELP "  --unit UNIT             Use coprocessor, mpl or rns instead of the fastest\n"
#define ECDH_UNIT_HELP "  --unit rns              Use the RNS unit instead of the coprocessor\n"
#define CYCLES_HELP                                                                                \
    "  --cycles                Follow each result with the cycles that the unit ran\n"

static const char modexp_help[] =
    "Usage: zpka modexp [--unit UNIT] [--algorithm NAME] [--public] [--cycles] [BASE EXP MOD]\n"
    "\n"
    "Prints BASE^EXP mod MOD. All are in hex, and MOD is odd and at least 3.\n"
    "Without arguments, reads BASE EXP MOD from each line of standard input. Give secrets\n"
    "that way: other users can see arguments.\n"
    "\n" UNIT_HELP "  --algorithm NAME        l2r or r2l, which imply --public; or mpl or bfr\n"
    "  --public                EXP is no secret: faster if it is short, but the "
    "time shows it\n" CYCLES_HELP;

#define CURVE_HELP "CURVE is a name from 'zpka curves', or P,A,B,GX,GY,N. Numbers are in hex.\n"

#define CURVE_JOB_HELP(command, fields, summary)                                                   \
    "Usage: zpka " command " [--cycles] CURVE [" fields "]\n\n" summary "\n" CURVE_HELP            \
    "With CURVE alone, reads the rest from each line of standard input. Give secrets that way:\n"  \
    "other users can see arguments.\n\n" CYCLES_HELP

static const char asm_help[] =
    "Usage: zpka asm [--output FILE] PROGRAM\n"
    "\n"
    "Assembles the file PROGRAM, and shows its inputs, outputs and limits. Needs no device.\n"
    "\n"
    "  -o, --output FILE       Save the assembled program, for 'zpka run'\n";

static const char run_help[] =
    "Usage: zpka run [--max-cycles N] [--cycles] PROGRAM [NAME=HEX]...\n"
    "\n"
    "Runs PROGRAM, a source or what 'zpka asm' saved, and prints NAME=HEX for each output.\n"
    "If the arguments leave inputs out, runs it for each line of standard input, which gives\n"
    "those. Give secrets that way: other users can see arguments.\n"
    "\n"
    "  --max-cycles N          Stop a run after N cycles, not after 2^28\n" CYCLES_HELP;

static const char bench_help[] =
    "Usage: zpka bench [--unit UNIT] [--algorithm NAME] [--json] OP...\n"
    "\n"
    "Measures one job on an idle device (latency_cycles), then the device kept full\n"
    "(cycles_per_op). OP is one of these, with any BITS that the device takes:\n"
    "\n"
    "  rsaBITS                 The RSA private operation\n"
    "  rsaBITS-cold            The same, with a new key each time\n"
    "  rsaBITS-verify          The RSA public operation, with a new key each time\n"
    "  modexpBITS              An exponentiation with a full-length secret exponent\n"
    "  ffdhBITS                A Diffie-Hellman derivation\n"
    "  ecdh-CURVE              An ECDH derivation, on a curve from 'zpka curves'\n"
    "  ecdsa-CURVE             An ECDSA signature\n"
    "  ecdsa-CURVE-verify      Its verification, with a new key each time\n"
    "  x25519                  An X25519 derivation\n"
    "\n" UNIT_HELP
    "  --algorithm NAME        l2r, r2l, mpl, bfr, l2r-crt or bfr-crt, in place of the default\n"
    "  --json                  Print JSON instead of a table\n";

static const struct option long_options[] = {
    {"max-cycles", required_argument, NULL, 'm'},
    {"output", required_argument, NULL, 'o'},
    {"algorithm", required_argument, NULL, 'a'},
    {"cycles", no_argument, NULL, 'c'},
    {"help", no_argument, NULL, 'h'},
    {"json", no_argument, NULL, 'j'},
    {"public", no_argument, NULL, 'p'},
    {"unit", required_argument, NULL, 'u'},
    {0},
};

static const struct command {
    const char *name;
    enum exit_code (*run)(const struct options *options);
    const char *options; /* letters from long_options */
    bool takes_arguments;
    const char *help;
} commands[] = {
    {"info", command_info, "", false, "Usage: zpka info\n\nShows the units and their limits.\n"},
    {"selftest", command_selftest, "", false,
     "Usage: zpka selftest\n\nRuns known-answer tests on every unit.\n"},
    {"stats", command_stats, "", false,
     "Usage: zpka stats\n\nShows the device's counters, summed over all clients.\n"},
    {"modexp", command_modexp, "acpu", true, modexp_help},
    {"curves", command_curves, "", true,
     "Usage: zpka curves [NAME]...\n\nLists the named curves, or prints P,A,B,GX,GY,N of each "
     "NAME.\n"},
    {"keygen", command_keygen, "", true,
     "Usage: zpka keygen CURVE\n\nPrints a new private key and its public key: KEY X Y, or on "
     "x25519 KEY PUBLIC.\n" CURVE_HELP},
    {"pubkey", command_pubkey, "c", true,
     CURVE_JOB_HELP("pubkey", "KEY", "Prints the public key: X Y, or on x25519 one string.")},
    {"multiply", command_multiply, "c", true,
     CURVE_JOB_HELP("multiply", "K X Y", "Prints X Y of K times the point.")},
    {"ecdh", command_ecdh, "cu", true,
     CURVE_JOB_HELP("ecdh", "KEY X Y",
                    "Prints the secret shared with the peer X Y. On x25519, give KEY PEER.")
         ECDH_UNIT_HELP},
    {"sign", command_sign, "c", true,
     CURVE_JOB_HELP("sign", "KEY DIGEST [NONCE]",
                    "Prints the signature R S. Leave NONCE out, but for tests: a repeated one "
                    "gives KEY away.")},
    {"verify", command_verify, "c", true,
     CURVE_JOB_HELP("verify", "X Y DIGEST R S",
                    "Prints 'valid' if R S signs DIGEST for the key X Y, and fails if not.")},
    {"asm", command_asm, "o", true, asm_help},
    {"run", command_run, "cm", true, run_help},
    {"bench", command_bench, "aju", true, bench_help},
};

static const struct command *find_command(const char *name)
{
    for (size_t i = 0; i < ARRAY_SIZE(commands); i++)
        if (strcmp(name, commands[i].name) == 0)
            return &commands[i];
    errx(EXIT_BAD_INPUT, "unknown command '%s'; try 'zpka --help'", name);
}

static enum zpka_unit parse_unit(const char *name)
{
    if (strcmp(name, "mpl") == 0)
        return ZPKA_UNIT_MPL;
    if (strcmp(name, "coprocessor") == 0)
        return ZPKA_UNIT_COPROCESSOR;
    if (strcmp(name, "rns") == 0)
        return ZPKA_UNIT_RNS;
    errx(EXIT_BAD_INPUT, "unknown unit '%s'; the units are coprocessor, mpl and rns", name);
}

static uint32_t parse_algorithm(const char *name)
{
    static const struct {
        const char *name;
        uint32_t flags;
    } algorithms[] = {
        {"l2r", ZPKA_ALGORITHM_L2R | ZPKA_PUBLIC_EXPONENT},
        {"r2l", ZPKA_ALGORITHM_R2L | ZPKA_PUBLIC_EXPONENT},
        {"mpl", ZPKA_ALGORITHM_MPL},
        {"bfr", ZPKA_ALGORITHM_BFR},
        {"l2r-crt", ZPKA_ALGORITHM_L2R_CRT | ZPKA_PUBLIC_EXPONENT},
        {"bfr-crt", ZPKA_ALGORITHM_BFR_CRT},
    };

    for (size_t i = 0; i < ARRAY_SIZE(algorithms); i++)
        if (strcasecmp(name, algorithms[i].name) == 0)
            return algorithms[i].flags;
    errx(EXIT_BAD_INPUT,
         "unknown algorithm '%s'; give l2r, r2l, mpl or bfr, or for bench l2r-crt or bfr-crt",
         name);
}

static enum exit_code run(const struct command *command, int argc, char **argv)
{
    struct options options = {0};
    int letter, index;

    while ((letter = getopt_long(argc, argv, strchr(command->options, 'o') ? "ho:" : "h",
                                 long_options, &index)) != -1) {
        if (letter == 'h') {
            fputs(command->help, stdout);
            return EXIT_OK;
        }
        if (letter == '?' && optopt >= '0' && optopt <= '9')
            errx(EXIT_BAD_INPUT, "a number cannot be negative");
        if (letter == '?')
            errx(EXIT_BAD_INPUT, "try 'zpka %s --help'", command->name);
        if (!strchr(command->options, letter))
            errx(EXIT_BAD_INPUT, "%s has no option --%s", command->name, long_options[index].name);
        options.cycles |= letter == 'c';
        options.json |= letter == 'j';
        options.public_exponent |= letter == 'p';
        if (letter == 'm')
            options.max_cycles = optarg;
        if (letter == 'o')
            options.output = optarg;
        if (letter == 'a')
            options.algorithm = parse_algorithm(optarg);
        if (letter == 'u')
            options.unit = parse_unit(optarg);
    }
    options.arguments = argv + optind;
    options.argument_count = argc - optind;
    if (options.argument_count > 0 && !command->takes_arguments)
        errx(EXIT_BAD_INPUT, "%s takes no arguments", command->name);
    return command->run(&options);
}

static bool is_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0;
}

int main(int argc, char **argv)
{
    enum exit_code code = EXIT_OK;

    if (argc < 2) {
        fputs(usage, stderr);
        return EXIT_BAD_INPUT;
    }
    if (is_help(argv[1])) {
        fputs(usage, stdout);
    } else {
        const struct command *command = find_command(argv[1]);

        argv[1] = "zpka"; /* getopt starts its messages with this */
        code = run(command, argc - 1, argv + 1);
    }
    if (fflush(stdout) != 0 || ferror(stdout))
        err(EXIT_FAILED, "standard output");
    return code;
}
