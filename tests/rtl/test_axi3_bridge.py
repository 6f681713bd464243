# SPDX-License-Identifier: MIT
"""The AXI3 port, pin by pin: bursts, IDs, back-pressure, stray addresses and two clocks."""

from dataclasses import dataclass, field
from random import Random

import pytest
from device_bench import constants, exact

BASE = 0x43C0_0000
FIXED, INCR, WRAP = range(3)
OKAY, DECERR = 0, 3


@pytest.fixture(params=["one clock", "two clocks"])
def device(request, devices):
    """With two, the accelerator's clock has up to two edges more for each of the port's."""
    device, rng = devices(), Random(0)

    def drifting_tick():
        together = rng.random() < 0.5
        device.edge(bus=True, core=together)
        for _ in range(rng.randrange(3) + (not together)):
            device.edge(bus=False, core=True)

    if request.param == "two clocks":
        device.tick = drifting_tick
    return device


@dataclass
class Burst:
    addr: int
    beats: int = 1
    size: int = 2
    kind: int = INCR
    id: int = 0
    data: list[tuple[int, int]] = field(default_factory=list)  # A write's words and strobes.

    def request(self):
        return {
            "id": self.id,
            "addr": self.addr,
            "len": self.beats - 1,
            "size": self.size,
            "burst": self.kind,
        }

    def addresses(self):
        step = 1 << self.size
        if self.kind == FIXED:
            return [self.addr] * self.beats
        span = step * self.beats if self.kind == WRAP else 1 << 32
        start = self.addr // span * span
        return [start + (self.addr // step * step + i * step) % span for i in range(self.beats)]


def transfer(device, rng, reads=(), writes=()):
    """Runs all five channels at once, with random pauses. Returns the R and B beats."""
    queues = {
        "ar": [burst.request() for burst in reads],
        "aw": [burst.request() for burst in writes],
        "w": [{"data": word, "strb": strobes} for burst in writes for word, strobes in burst.data],
    }
    fields = {"r": ("id", "data", "resp", "last"), "b": ("id", "resp")}
    expected = {"r": sum(burst.beats for burst in reads), "b": len(writes)}
    answers, held, offered = {"r": [], "b": []}, {}, set()

    def drive(channel, **values):
        device.set_pins(**{f"s_axi_{channel}{name}": value for name, value in values.items()})

    for _ in range(200 * (len(queues["w"]) + expected["r"]) + 5000):
        for channel, queue in queues.items():
            if queue and (channel in offered or rng.random() < 0.3):
                offered.add(channel)
                drive(channel, valid=1, **queue[0])
                if device.pin(f"s_axi_{channel}ready"):
                    offered.remove(channel)
                    queue.pop(0)
            else:
                drive(channel, valid=0, **dict.fromkeys(queue[0] if queue else (), 1))
        for channel, names in fields.items():
            drive(channel, ready=(ready := rng.random() < 0.4))
            valid = device.pin(f"s_axi_{channel}valid")
            beat = valid and tuple(device.pin(f"s_axi_{channel}{name}") for name in names)
            assert held.pop(channel, beat) == beat, "a response changed before it was taken"
            if beat and ready:
                answers[channel].append(beat)
            elif beat:
                held[channel] = beat
        device.tick()
        if all(len(answers[channel]) == count for channel, count in expected.items()):
            assert not any(queues.values())
            for channel in fields:
                drive(channel, ready=1)
            for channel in ("ar", "aw"):
                drive(channel, len=0, size=2)
            drive("w", strb=0xF)
            return answers["r"], answers["b"]
    raise AssertionError("the port hangs")


def random_burst(rng, offsets):
    size, kind = rng.randrange(3), rng.choice([FIXED, INCR, WRAP])
    beats = rng.choice([2, 4, 8, 16]) if kind == WRAP else rng.randint(1, 16)
    addr = BASE + rng.choice(offsets)
    return Burst(
        addr >> size << size if kind == WRAP else addr, beats, size, kind, rng.getrandbits(12)
    )


def test_read_bursts_of_every_kind_return_each_beats_register(device):
    rng = Random(1)
    device.write("selected", 1)
    steady = "id version coprocessor irq_enable selected".split()
    registers = {device.offset(name): device.read(name) for name in steady}
    reads = [random_burst(rng, range(0x2C)) for _ in range(150)]
    beats = iter(transfer(device, rng, reads)[0])
    for burst in reads:
        for i, addr in enumerate(burst.addresses()):
            id_, data, resp, last = next(beats)
            assert (id_, resp, last) == (burst.id, OKAY, i == burst.beats - 1)
            if (offset := addr - BASE & ~3) != device.offset("timer"):
                assert data == registers.get(offset, 0)


def test_write_bursts_change_the_bytes_that_they_name(device):
    rng = Random(2)
    masks = {"irq_enable": constants().IRQ_ENABLE__UNITS_bm, "selected": 0x1F}
    memory = bytearray(0x100)
    device.write("irq_enable", 0)
    for _ in range(100):
        burst = random_burst(rng, range(0x18, 0x2C))
        if max(burst.addresses()) - BASE >= device.offset("open"):
            continue
        for addr in burst.addresses():
            lanes = range(addr % 4, (addr % 4 >> burst.size) + 1 << burst.size)
            word, chosen = rng.getrandbits(32), [lane for lane in lanes if rng.random() < 0.8]
            burst.data.append((word, sum(1 << lane for lane in chosen)))
            for lane in chosen:
                memory[(addr - BASE & ~3) + lane] = word >> 8 * lane & 0xFF
        assert transfer(device, rng, writes=[burst])[1] == [(burst.id, OKAY)]
        for name, mask in masks.items():
            word = int.from_bytes(memory[device.offset(name) :][:4], "little")
            assert device.read(name) == word & mask


def test_reads_and_writes_at_once_take_turns(device):
    reads = [Burst(BASE + device.offset("irq_enable"), id=i) for i in range(40)]
    writes = [Burst(reads[0].addr, id=i, data=[(i, 0xF)]) for i in range(40)]
    read_beats, write_beats = transfer(device, Random(3), reads, writes)
    assert [beat[0] for beat in read_beats] == [beat[0] for beat in write_beats] == [*range(40)]
    assert len({beat[1] for beat in read_beats}) > 30


@pytest.mark.parametrize("page", [BASE - 0x1000, BASE + 0x1000, 0x4000_0000, 0x7FFF_F000])
def test_a_stray_address_gets_an_error_and_reaches_nothing(device, page):
    addr = page + device.offset("irq_enable")
    reads, writes = [Burst(addr, 2, id=5)], [Burst(addr, 2, id=6, data=[(0, 0xF)] * 2)]
    assert transfer(device, Random(4), reads, writes) == (
        [(5, 0, DECERR, 0), (5, 0, DECERR, 1)],
        [(6, DECERR)],
    )
    assert device.read("irq_enable") == 0x1FFFF


def test_every_offset_answers_reads_and_writes(device):
    offsets = [*range(0, 0x100, 4), 0xFFC]
    writes = [Burst(BASE + offset, data=[(0xFFFFFFFF, 0xF)]) for offset in offsets]
    read_beats, write_beats = transfer(device, Random(5), [Burst(w.addr) for w in writes], writes)
    assert {beat[2] for beat in read_beats} == {beat[1] for beat in write_beats} == {OKAY}


def test_a_job_can_move_in_fixed_bursts_and_ignores_partial_words(device):
    rng, data = Random(6), BASE + device.offset("data")
    modulus, base = rng.getrandbits(256) | 1 | 1 << 255, rng.getrandbits(256)
    device.open("MODEXP")
    for value in (modulus, base):
        device.write("send", 256)
        words = [(value >> low & 0xFFFFFFFF, 0xF) for low in range(0, 256, 32)]
        words[3:3] = [(0xFFFFFFFF, 0x0), (0xFFFFFFFF, 0x7)]
        transfer(device, rng, writes=[Burst(data, 10, kind=FIXED, data=words)])
    transfer(device, rng, writes=[Burst(BASE + device.offset("clear"), data=[(1, 0x1)])])
    device.send(exact(3))
    device.write("start")
    assert device.finish(0).outcome == "OK"
    beats = transfer(device, rng, [Burst(BASE + device.offset("result"), 8, kind=FIXED)])[0]
    assert sum(beat[1] << 32 * i for i, beat in enumerate(beats)) == pow(base, 3, modulus)


def test_a_reset_at_any_moment_of_an_access_leaves_no_stray_answer(device):
    magic = device.read("id")
    for delay in range(40):
        device.set_pins(s_axi_araddr=BASE + device.offset("version"), s_axi_arvalid=1)
        for cycle in range(delay + 16):
            taken = device.pin("s_axi_arready") or cycle >= delay
            device.set_pins(rst_ni=cycle < delay)
            device.tick()
            if taken:
                device.set_pins(s_axi_arvalid=0)
        device.set_pins(rst_ni=1)
        reads = [Burst(BASE + device.offset("id"), id=7)]
        assert transfer(device, Random(delay), reads)[0] == [(7, magic, OKAY, 1)]
