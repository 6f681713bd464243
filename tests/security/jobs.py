# SPDX-License-Identifier: MIT
"""A job for each built-in program, with the operands that docs/registers.md gives."""

from dataclasses import dataclass, replace

from rtl.device_bench import exact, next_operands, rsa_operands

SEED_BITS = 64
BLINDING_BITS = 68
# Places among the operands.
EXPONENT, DP, DQ, QINV = 2, 5, 6, 7
MODEXP_PROGRAMS = {
    "L2R": "MODEXP_PUBLIC",
    "R2L": "MODEXP_R2L",
    "MPL": "MODEXP_MPL",
    "BFR": "MODEXP_BFR",
}
# The paper's order, and then zpka's own private operations.
SIX = ["L2R", "R2L", "MPL", "L2R-CRT", "BFR", "BFR-CRT"]
PRIVATE = ["default", "default, no CRT", "hardened", "hardened, no CRT"]


@dataclass(frozen=True)
class Job:
    program: str
    operands: list
    joined: bool = False

    def with_operand(self, place, value):
        operands = list(self.operands)
        operands[place] = (value, operands[place][1])
        return replace(self, operands=operands)

    def start(self, device):
        device.start(self.program, self.operands, joined=self.joined)

    def run(self, device):
        self.start(device)
        ending = device.finish(self.operands[0][1])
        device.write("clear")
        return ending


@dataclass(frozen=True)
class NextJob(Job):
    """RSA_CRT on the key that an earlier job has left."""

    earlier: Job | None = None

    def start(self, device):
        self.earlier.start(device)
        assert device.finish(1).outcome == "OK"
        device.start_again(next_operands(self.operands))


def random_bits(rng, *lengths):
    return [(rng.getrandbits(bits), bits) for bits in lengths]


def modexp(algorithm, modulus, base, exponent, rng):
    """The base and the exponent are operands: (value, length in bits)."""
    seed = random_bits(rng, SEED_BITS) if algorithm == "BFR" else []
    return Job(MODEXP_PROGRAMS[algorithm], [*exact(modulus), base, exponent, *seed])


def rsa(algorithm, key, message, rng):
    """message^d mod n, by one of SIX or PRIVATE."""
    n_bits, e_bits, p_bits, q_bits = (v.bit_length() for v in (key.n, key.e, key.p, key.q))
    if algorithm in MODEXP_PROGRAMS:
        return modexp(algorithm, key.n, (message, n_bits), (key.d, n_bits), rng)

    crt = rsa_operands(key, message, rng)
    unblinded = crt[:-2]
    plain = [*crt[:3], (key.d, n_bits), (rng.getrandbits(n_bits - 1) | 1, n_bits - 1)]
    seed = random_bits(rng, SEED_BITS)
    crt_masks = random_bits(rng, p_bits + BLINDING_BITS, q_bits + BLINDING_BITS)
    plain_mask = random_bits(rng, n_bits + e_bits + BLINDING_BITS)
    return {
        "L2R-CRT": Job("RSA_L2R_CRT", unblinded, joined=True),
        "BFR-CRT": Job("RSA_BFR_CRT", unblinded + seed, joined=True),
        "default": Job("RSA_CRT", crt, joined=True),
        "default, no CRT": Job("RSA_PLAIN", plain),
        "hardened": Job("RSA_HARDENED", crt + crt_masks + seed, joined=True),
        "hardened, no CRT": Job("RSA_HARDENED", plain + plain_mask + seed),
    }[algorithm]
