# SPDX-License-Identifier: MIT
"""The package's curves beside textbook arithmetic on OpenSSL's parameters."""

import hashlib
import sys
from random import Random

from scenarios import counts, raises

import zpka
from support import curves as textbook

DIGEST = hashlib.sha256(b"hello").digest()


def given(model, **changes):
    fields = dict(zip(["p", "a", "b", "gx", "gy", "n"], model.parameters(), strict=True))
    return zpka.Curve(**fields | changes)


def check_operations(curve, model):
    rng = Random(model.name)
    nonce, scalar = rng.randrange(1, model.n), rng.randrange(1, model.n)
    peer = model.multiply(scalar, model.g)
    with counts(5):
        private, public = curve.generate_key()
        assert public == model.multiply(private, model.g)
        shared = model.multiply(scalar, public)
        assert curve.multiply(private, peer) == shared
        assert curve.ecdh(private, peer) == shared[0].to_bytes(textbook.byte_length(model.p))
        signature = curve.sign(private, DIGEST, nonce=nonce)
        assert signature == model.sign(private, DIGEST, nonce)
        assert curve.verify(public, bytearray(DIGEST), signature) is None


def named_curves():
    assert set(zpka.Curve.names()) >= set(textbook.NAMES)
    for name, openssl_name in textbook.NAMES.items():
        curve = zpka.Curve.named(openssl_name)
        numbers = (curve.p, curve.a, curve.b, *curve.generator, curve.n)
        assert numbers == textbook.named_curve(name).parameters()
    # The order of the first is a byte longer than its p.
    for name in ("secp160r1", "p256"):
        check_operations(zpka.Curve.named(name), textbook.named_curve(name))

    curve, model = zpka.Curve.named("secp160r1"), textbook.named_curve("secp160r1")
    first, second = curve.sign(1, DIGEST), curve.sign(1, DIGEST)
    assert first != second and all(model.verifies(model.g, DIGEST, *s) for s in (first, second))


def given_curves():
    model = textbook.named_curve("p192")
    model = model.with_generator(model.multiply(7, model.g))
    check_operations(given(model, a=-3), model)

    model = textbook.supersingular_curve(170)
    check_operations(given(model), model)
    of_small_order = [model.multiply(model.n, model.point_from(x)) for x in (10, 20, 30)]
    for outside in [(0, 0), model.add(model.g, (0, 0)), *filter(None, of_small_order)]:
        with raises(zpka.InputError, "subgroup"):
            given(model).ecdh(5, outside)


def x25519():
    with counts(3):
        (private, public), (other, peer) = zpka.x25519_generate_key(), zpka.x25519_generate_key()
        assert public == textbook.x25519(private, (9).to_bytes(32, "little")) != peer
        assert zpka.x25519(private, memoryview(peer)) == textbook.x25519(other, public)
    with raises(zpka.InfinityError, ""):
        zpka.x25519(private, bytes(32))
    for short in (b"", peer[1:]):
        with raises(zpka.InputError, ""):
            zpka.x25519(private, short)
    with raises(TypeError, "bytes-like"):
        zpka.x25519_public_key(32)


def bad_points_and_signatures_are_refused():
    curve = zpka.Curve.named("secp160r1")
    g, n = curve.generator, curve.n
    r, s = curve.sign(1, DIGEST)
    for signature in [(r, s ^ 1), (0, s), (r, s + n), (-r, s)]:
        with raises(zpka.InvalidSignatureError, ""):
            curve.verify(g, DIGEST, signature)
    for point, text in [
        ((g.x, g.y ^ 1), "not on the curve"),
        ((g.x + curve.p, g.y), "x: "),
        ((g.x, -g.y), "y is negative"),
    ]:
        with raises(zpka.InputError, text):
            curve.ecdh(5, point)
    for private in (0, n, 1 << 200, -1):
        with raises(zpka.InputError, "scalar"):
            curve.public_key(private)
    for scalar in (0, n):
        with raises(zpka.InfinityError, "infinity"):
            curve.multiply(scalar, g)
    with raises(zpka.InputError, "digest"):
        curve.sign(1, b"")
    with raises(TypeError, "bytes-like"):
        curve.sign(1, "hello")


def bad_curves_are_refused():
    model = textbook.named_curve("p256")
    for attempt, text in [
        (lambda: zpka.Curve.named("p257"), "p256"),
        (lambda: zpka.Curve.named("p256\0"), "no curve is named"),
        (lambda: given(model, a=0, b=0), "singular"),
        (lambda: given(model, gy=5), "generator"),
        (lambda: given(model, n=model.n + 1).generate_key(), "n: "),
        (lambda: zpka.Curve(p=17, a=2, b=2, gx=5, gy=1, n=19).public_key(2), "p: "),
    ]:
        with counts(0), raises(zpka.InputError, text):
            attempt()


def curves_have_no_fallback():
    for attempt in (zpka.Curve.named("p256").generate_key, zpka.x25519_generate_key):
        with counts(0), raises(zpka.Error, "device"):
            attempt()


if __name__ == "__main__":
    for name in sys.argv[1:]:
        globals()[name]()
