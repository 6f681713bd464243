# SPDX-License-Identifier: MIT
"""Prints generated/curves.inc: the named curves and their generators' tables, from libcrypto.

The file is committed, so that building libzpka needs a C compiler alone.
"""

import ctypes
import textwrap
from ctypes import c_char_p, c_void_p

FIELD_UNIT_BITS = 34
TABLE_PARTS = 4
TABLE_POINTS = 16
BYTES_A_LINE = 22


def nist(bits: int, *more: str) -> tuple[str, ...]:
    return (f"p{bits}", f"P-{bits}", f"NIST P-{bits}", f"nistp{bits}", f"secp{bits}r1", *more)


# The short name comes first, and OpenSSL's last. The most used curves are found soonest.
CURVES = [
    nist(256, "prime256v1"),
    nist(384),
    nist(521),
    nist(224),
    nist(192, "prime192v1"),
    ("secp256k1",),
    ("secp160r1",),
    *((f"brainpoolP{bits}r1",) for bits in (160, 192, 224, 256, 320, 384, 512)),
]

crypto = ctypes.CDLL("libcrypto.so.3")


def new(function: str, *arguments: object) -> c_void_p:
    """Calls a function that returns an object. The script is too short-lived to free any."""
    call = getattr(crypto, function)
    call.restype = c_void_p
    address = call(*arguments)
    if not address:
        raise RuntimeError(f"{function} failed")
    return c_void_p(address)


def integer(bignum: c_void_p) -> int:
    return int(ctypes.string_at(new("BN_bn2hex", bignum)), 16)


class Group:
    def __init__(self, name: str) -> None:
        self.group = new("EC_GROUP_new_by_curve_name", crypto.OBJ_sn2nid(c_char_p(name.encode())))
        self.p, self.a, self.b = self.ask("EC_GROUP_get_curve", 3)
        (self.n,) = self.ask("EC_GROUP_get_order", 1)

    def ask(self, function: str, count: int, *arguments: c_void_p) -> list[int]:
        answers = [new("BN_new") for _ in range(count)]
        if not getattr(crypto, function)(self.group, *arguments, *answers, None):
            raise RuntimeError(f"{function} failed")
        return [integer(answer) for answer in answers]

    def multiple(self, k: int) -> list[int]:
        """The coordinates of k times the generator."""
        data = to_bytes(k)
        scalar, point = new("BN_bin2bn", data, len(data), None), new("EC_POINT_new", self.group)
        self.ask("EC_POINT_mul", 0, point, scalar, c_void_p(), c_void_p())
        return self.ask("EC_POINT_get_affine_coordinates", 2, point)


def to_bytes(value: int) -> bytes:
    return value.to_bytes(max(1, (value.bit_length() + 7) // 8))


def table_scalar(index: int, order_bits: int) -> int:
    """As docs/registers.md defines it."""
    spacing = order_bits // 8 + 1
    signs = [1 if index >> tooth & 1 else -1 for tooth in range(3)] + [1]
    comb = sum(sign << tooth * spacing for tooth, sign in enumerate(signs))
    return comb << 4 * spacing * (index // 8)


def table(group: Group) -> list[bytes]:
    field_bits = -(-group.p.bit_length() // FIELD_UNIT_BITS) * FIELD_UNIT_BITS
    points = [group.multiple(table_scalar(i, group.n.bit_length())) for i in range(TABLE_POINTS)]
    fields = [coordinate for point in points for coordinate in point]
    count = len(fields) // TABLE_PARTS
    parts = [fields[start : start + count] for start in range(0, len(fields), count)]
    packed = [sum(field << i * field_bits for i, field in enumerate(part)) for part in parts]
    return [part.to_bytes(count * field_bits // 8) for part in packed]


def literal(data: bytes) -> str:
    lines = textwrap.wrap("".join(f"\\x{byte:02x}" for byte in data), 4 * BYTES_A_LINE)
    return "  BYTES(" + "\n        ".join(f'"{line}"' for line in lines) + "),"


def main() -> None:
    print("/* SPDX-License-Identifier: MIT */")
    print("/* Do not edit. Made by: python3 named_curves.py > generated/curves.inc */")
    for names in CURVES:
        group = Group(names[-1])
        numbers = [group.p, group.a, group.b, *group.multiple(1), group.n]
        print("{.names = {", ", ".join(f'"{name}"' for name in names), "},", sep="")
        print(" .curve = {", *(literal(to_bytes(number)) for number in numbers), " },", sep="\n")
        print(" .table = {", *map(literal, table(group)), " }},", sep="\n")


if __name__ == "__main__":
    main()
