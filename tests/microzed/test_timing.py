# SPDX-License-Identifier: MIT
"""The timing analysis, on small designs whose delays can be added up by hand."""

from array import array

import pytest

from boards.microzed.flow import FlowError, report
from boards.microzed.flow.design import Cell, Design, Net, Pin
from boards.microzed.flow.graph import Graph
from boards.microzed.flow.primitives import Model, flip_flop
from boards.microzed.flow.timing import Analysis, board_mhz, fastest_mhz, route_delays
from boards.microzed.flow.wiring import Switch, TileType, Wiring
from boards.microzed.flow.xray import Delay, read_arcs

MODELS = {
    "ff": flip_flop(),
    "lut": Model(through={(pin, "O6"): Delay(0.05, 0.1, 0.125) for pin in ("A1", "A2")}),
    "dsp": Model(clock="CLK", setup={r"A\d+": 0.4}, hold={r"A\d+": 0.1}),
    "bram": Model(clock="CLK", setup={"DI": 0.7}, hold={"DI": 0.7}),
}
REGISTERED = {"DOA_REG": "1", "DOB_REG": "1"}


class Circuit:
    """Cells joined by named nets. Each input comes with its wire's delay."""

    def __init__(self):
        self.cells, self.nets, self.wires = [], {}, {}
        self.add("BUFGCTRL", O="clock")

    def add(self, primitive, settings=None, **pins):
        cell = Cell(f"cell{len(self.cells)}", primitive, settings or {}, {})
        self.cells.append(cell)
        for pin, given in pins.items():
            name, ns = (given, None) if isinstance(given, str) else given
            net = self.nets.setdefault(name, Net(name, ""))
            if ns is None:
                cell.outputs[pin], net.driver = net, Pin(cell, pin)
            else:
                cell.inputs[pin] = net
                net.sinks.append(Pin(cell, pin))
                self.wires[Pin(cell, pin)] = Delay(ns / 3, ns, ns)
        return self

    def register(self, skew=0, **pins):
        return self.add("FDRE", CK=("clock", 1 + skew), **pins)

    def analyse(self):
        return Analysis(Graph(Design(self.cells, list(self.nets.values())), MODELS), self.wires)


def two_clocks():
    return Circuit().add("BUFGCTRL", O="bus").add("FDRE", CK=("bus", 1), Q="a").register(Q="b")


def test_a_path_between_clocks_is_bounded_and_has_no_hold_time():
    analysis = two_clocks().register(skew=2, D=("a", 2.5)).analyse()
    assert analysis.critical_path_ns == pytest.approx(0.518 + 2.5 + 0.110)
    assert analysis.worst_hold.hold_slack_ns > 0


@pytest.mark.parametrize("pins", [{"D": ("x", 1)}, {"CE": ("a", 1)}], ids=["logic", "enable"])
def test_clocks_cross_only_from_flip_flop_to_flip_flop(pins):
    circuit = two_clocks().add("LUT2", A1=("a", 1), A2=("b", 1), O6="x").register(**pins)
    with pytest.raises(FlowError, match="crosses clocks"):
        circuit.analyse()


def test_the_critical_path_takes_the_slower_input_and_the_setup_of_its_pin():
    circuit = Circuit().register(Q="a").register(Q="b")
    circuit.add("LUT2", A1=("a", 0.3), A2=("b", 0.9), O6="x").register(D=("x", 0.4), SR=("x", 0.2))
    analysis = circuit.analyse()
    assert analysis.critical_path_ns == pytest.approx(0.518 + 0.9 + 0.125 + 0.2 + 0.524)
    assert [step.net.name for step, _ in analysis.path(analysis.endpoints[0])] == ["x", "b"]


@pytest.mark.parametrize(("skew", "holds"), [(-0.5, True), (0, True), (0.5, False)])
def test_a_late_clock_breaks_hold(skew, holds):
    analysis = Circuit().register(Q="a").register(skew, D=("a", 0.3)).analyse()
    assert (analysis.worst_hold.hold_slack_ns >= 0) == holds


def test_hold_is_checked_at_the_fast_corner_too():
    circuit = Circuit().register(Q="a").add("RAMB18E1", REGISTERED, CLK=("clock", 1), DI=("a", 0.6))
    slack = circuit.analyse().worst_hold.hold_slack_ns
    assert slack == pytest.approx(0.128 + 0.6 / 3 - 0.55 * 0.7)
    assert slack < 0 < 0.337 + 0.6 - 0.7


@pytest.mark.parametrize(
    ("primitive", "settings", "pins", "message"),
    [
        ("FDCE", {}, {}, "no timing data for FDCE"),
        ("FDRE", {"IS_C_INVERTED": "1"}, {}, "IS_C_INVERTED=1"),
        ("DSP48E1", {"MREG": "0"}, {}, "MREG=0"),
        ("DSP48E1", {"USE_DPORT": "TRUE"}, {}, "USE_DPORT=TRUE"),
        ("DSP48E1", {}, {"CLK": ("clock", 1), "ALUMODE0": ("a", 1)}, "pin ALUMODE0"),
        ("RAMB36E1", {}, {}, "DOA_REG=0"),
        ("RAMB36E1", REGISTERED | {"WRITE_MODE_B": "READ_FIRST"}, {}, "WRITE_MODE_B=READ_FIRST"),
        ("FDRE", {}, {"CK": ("a", 1)}, "pin CK"),
        ("LUT2", {}, {"A1": ("clock", 1)}, "as data"),
        ("LUT2", {}, {"A1": ("x", 1), "O6": "x"}, "combinational loop"),
        ("FDRE", {}, {"CK": ("a", 1), "Q": "b"}, "no timing data for a signal on pin CK"),
    ],
)
def test_what_the_models_do_not_cover_is_refused(primitive, settings, pins, message):
    with pytest.raises(FlowError, match=message):
        Circuit().register(Q="a").add(primitive, settings, **pins).analyse()


def test_each_switch_on_a_wire_slows_all_that_follow():
    switch = Switch(Delay(0.04, 0.1, 0.12), ohms=1000, femtofarads=10)
    switches = dict.fromkeys([("b", "a"), ("c", "b"), ("d", "b")], switch)
    tile = TileType("INT", {wire: i for i, wire in enumerate("abcd")}, switches, {}, {})
    capacitance = array("i", [0, 30_000, 0, 0])
    wiring = Wiring({"T": tile}, {"T": array("i", range(4))}, array("i", [0] * 4), capacitance)
    assert route_delays(wiring, 0, ["T/c/b", "T/b/a"])[2] == pytest.approx((0.12, 0.24, 0.28))
    assert route_delays(wiring, 0, ["T/c/b", "T/b/a", "T/d/b"])[2].slow_max == pytest.approx(0.29)


def test_timing_files_yield_the_worst_of_the_matching_cells(tmp_path):
    cell = """(CELLTYPE "{}") (IOPATH CLK P (0.1::0.2)(0.3::{}))
        (HOLD A (posedge CLK) (-0.4::0.15))
        (SETUP A (posedge CLK) (-0.15::{}))"""
    cells = [("DSP_1", 0.5, 0.4), ("DSP_2", 0.4, 0.6), ("OTHER", 9, 9)]
    (tmp_path / "sdf").write_text("\n".join(cell.format(*figures) for figures in cells))
    arcs = read_arcs(tmp_path / "sdf", r"DSP_\d")
    assert arcs.paths == {("CLK", "P"): (0.1, 0.3, 0.5)}
    assert (arcs.setup, arcs.hold) == ({"A": 0.6}, {"A": 0.15})


@pytest.mark.parametrize(
    ("path_ns", "mhz"),
    [
        (1, 312),
        (2.799, 312),
        (2.801, 300),
        (2.933, 300),
        (2.934, 250),
        (3.6, 250),
        (3.601, 200),
        (4.6, 200),
        (4.601, 166),
        (7, 125),
    ],
)
def test_the_clock_is_the_path_and_the_margin_rounded_down_to_the_boards(path_ns, mhz):
    assert int(board_mhz(fastest_mhz(path_ns))) == mhz


@pytest.mark.parametrize(
    ("path_ns", "hold_ns", "mhz", "message"),
    [
        (4.601, 0.1, 200, "misses CLOCK_MHZ = 200"),
        (4.0, -0.001, 200, "misses a hold time"),
        (4.0, 0.1, 210, "must divide"),
        (2.0, 0.1, 500, "must divide"),
        (2.801, 0.1, 312.5, "misses CLOCK_MHZ = 312.5"),
        (2.0, 0.1, 280, "or be 300 or 312.5"),
        (4.0, 0.1, 62.5, "must divide"),
        (4.0, 0.1, 0, "must divide"),
    ],
)
def test_a_route_that_is_not_safe_at_the_clock_fails(tmp_path, path_ns, hold_ns, mhz, message):
    timing = f'{{"critical_path_ns": {path_ns}, "hold_slack_ns": {hold_ns}}}'
    (tmp_path / "timing.json").write_text(timing)
    (tmp_path / "area.json").write_text("{}")
    with pytest.raises(FlowError, match=message):
        report.check(report.read(tmp_path), mhz)
