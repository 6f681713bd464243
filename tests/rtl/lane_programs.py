# SPDX-License-Identifier: MIT
"""Programs that try a lane's instructions, and what the manual says that they compute."""

from functools import cache
from random import Random

from assembler import own_code

LIMB, DIGIT = 34, 24
REGISTERS = ["acc", "base", "saved", "scratch", "chunk"]
TABLES = ["table", "upper_table"]
ENTRIES = 4

CODE_OPERANDS = 2
CHAIN_LENGTH = 100

TAKE = "".join(f"next_operand()\n{name} = load(first, last)\n" for name in REGISTERS)
GIVE = "".join(f"give({name})\n" for name in REGISTERS)

# Operands, after the code: the modulus, the two inverses, one that is as long as a frame, one with
# a bit for each pass, and each register's first value. The result is a frame for each register.
PROLOGUE = f"""
const Data = FirstOperand + {CODE_OPERANDS} * NextOperand
scalar frame
number {", ".join(REGISTERS)}

macro next_operand
    operand += NextOperand
    locate_operand()
end

routine take_registers
    locate(Data + 3 * NextOperand)
    frame = last - first
    frame += 1
    next_operand()
    size(frame, bits)
    read(modulus, Data)
    read(inverse, Data + NextOperand)
    read(second_inverse, Data + 2 * NextOperand)
    operand = Data + 4 * NextOperand
    {TAKE}
end

macro give(x)
    top = last + 1
    last += frame
    store(x, top, last)
end

routine give_registers
    locate(FirstOperand)
    last = first - 1
    {GIVE}
    finish(first, last)
end
"""

CHAIN = "acc = mont(acc, acc)\n"
MORE_CHAINS = "base = mont(base, base)\nsaved = mont(saved, saved)\n"
SUMS = "scratch = add_mod(scratch, chunk)\n"

ONE_CHAIN = f"repeat {CHAIN_LENGTH}\n{CHAIN}end"
THREE_CHAINS = f"repeat {CHAIN_LENGTH}\n{CHAIN}{MORE_CHAINS}end"
CHAINS_AND_SUMS = f"repeat {CHAIN_LENGTH}\n{CHAIN}{SUMS}{MORE_CHAINS}{SUMS}end"
FOREVER = f"while frame > 0\n{CHAIN}end"

# Reads where the first lane's operands would lie, and then the second's.
SPY = """
first = 64
acc = load(first, first)
first += 512
first += 512
base = load(first, first)
"""


@cache
def random_steps(seed):
    """Few registers, so that nearly every instruction depends on one still in flight."""
    rng = Random(seed)
    kinds = "mont mont mont_second mont_add add sub add_mod sub_mod halve".split()
    kinds += "select select_changed power_of_two set_index".split()
    steps = []
    for _ in range(100):
        kind = rng.choice(kinds)
        zero = ["zero"] * (not kind.startswith("mont"))
        d = rng.choice([*REGISTERS, *TABLES])
        arguments = [rng.choice(REGISTERS * 2 + zero), rng.choice([*REGISTERS, *TABLES, *zero])]
        if kind == "mont_add":
            arguments.append(rng.choice(REGISTERS))
        if kind == "set_index":
            steps.append((kind, None, [rng.randrange(ENTRIES)]))
        elif kind == "power_of_two":
            steps.append((kind, d, [rng.randrange(70)]))
            # Keeps the state mixed, so that an early error still shows at the end.
            steps.append(("sub", rng.choice(REGISTERS), [rng.choice(REGISTERS), d]))
        else:
            steps.append((kind, d, arguments[:1] if kind == "halve" else arguments))
    return steps


def text_of(steps):
    return "\n".join(
        f"{d} = " * bool(d) + f"{kind}({', '.join(map(str, arguments))})"
        for kind, d, arguments in steps
    )


def code_operands(words):
    share = -(-len(words) // CODE_OPERANDS)
    parts = [words[start : start + share] for start in range(0, len(words), share)]
    return [(sum(w << LIMB * i for i, w in enumerate(part)), LIMB * len(part)) for part in parts]


def code(body):
    """The first operands of a USER job that takes the registers, runs this and gives them back."""
    source = f"{PROLOGUE}\nprogram\ntake_registers()\n{body}\ngive_registers()\nend"
    return code_operands(own_code(source))


class Oracle:
    """A lane's numbers as integers, cut to the frame wherever the manual says so."""

    def __init__(self, limbs, passes, cells, modulus, inverses, registers):
        self.limbs, self.passes, self.cells = limbs, passes, cells
        self.modulus, self.inverses = modulus, inverses
        self.mask = (1 << LIMB * limbs) - 1
        self.index = 0
        self.tables = {name: [0] * ENTRIES for name in TABLES}
        self.values = dict(zip(REGISTERS, registers, strict=True))
        self.flags = {name: value >= modulus for name, value in self.values.items()}

    def operands(self):
        bits = LIMB * self.limbs
        numbers = [self.modulus, *self.inverses, 0]
        return (
            [(n, bits) for n in numbers]
            + [(0, self.passes)]
            + [(self.values[name], bits) for name in REGISTERS]
        )

    def result(self):
        return sum(self.values[name] << LIMB * self.limbs * i for i, name in enumerate(REGISTERS))

    def value(self, name):
        return self.tables[name][self.index] if name in TABLES else self.values.get(name, 0)

    def mont(self, x, y, which=0):
        s = 0
        for _ in range(self.cells * self.passes):
            s = (s >> DIGIT) + s % 2**DIGIT * self.inverses[which] + y % 2**DIGIT * x & self.mask
            y >>= DIGIT
        return s

    def compute(self, kind, arguments):
        if kind == "power_of_two":
            return 1 << arguments[0]
        if kind == "mont_add":
            x, y, s = map(self.value, arguments)
            return self.mont(x, y) + s - self.flags[arguments[2]] * self.modulus
        a, b = self.value(arguments[0]), self.value(arguments[-1])
        a_flag, b_flag = (self.flags.get(name, False) for name in (arguments[0], arguments[-1]))
        return {
            "mont": lambda: self.mont(a, b),
            "mont_second": lambda: self.mont(a, b, 1),
            "add": lambda: a + b,
            "sub": lambda: a - b,
            "add_mod": lambda: a + b - (a_flag + b_flag) * self.modulus,
            "sub_mod": lambda: a - b + (1 - a_flag + b_flag) * self.modulus,
            "halve": lambda: (a + a % 2 * self.modulus & self.mask) >> 1,
            "select": lambda: a if self.index % 2 else b,
            "select_changed": lambda: a if self.index % 4 in (1, 2) else b,
        }[kind]()

    def run(self, steps):
        for kind, d, arguments in steps:
            if kind == "set_index":
                self.index = arguments[0]
            elif d in TABLES:
                self.tables[d][self.index] = self.compute(kind, arguments) & self.mask
            else:
                self.values[d] = self.compute(kind, arguments) & self.mask
                self.flags[d] = (
                    kind not in ("mont", "mont_second") and self.values[d] >= self.modulus
                )
