# SPDX-License-Identifier: MIT
"""libzpka's handle, with every job sent to the RNS unit."""

from dataclasses import astuple

from pl.rns.bases import design_named
from support.curves import Curve, named_curve
from support.families import Datapath
from support.libzpka import Device

UNIT_RNS = 3


def example_curve(design):
    return Curve(design.name, *astuple(design.curve))


def longest_curve(design):
    return example_curve(design_named(f"sbmm-{design.bits}"))


def curve_for(design):
    return example_curve(design) if design.curve else named_curve("p192")


def datapath_of(design):
    radix_bits = design.rowers * design.width
    return Datapath(design.bits, (6, design.width, 32), lambda _: radix_bits, ((6, 0), (32, 0)))


class Rns(Device):
    def __init__(self, design):
        super().__init__(design.name)
        self.design = design
        self.curve = curve_for(design)

    def call(self, name, *arguments):
        super().call({"ec": "rns_ec", "submit_ec": "submit_rns_ec"}.get(name, name), *arguments)

    def power(self, *operands, **options):
        return self.modexp(*operands, unit=UNIT_RNS, **options)

    def check_powers(self, cases, public=False):
        """Compares each result with Python's, and returns the cycles of each."""
        before = self.counters().jobs
        results = self.modexp_all(cases, UNIT_RNS, public)
        assert [result.output for result in results] == [case.expected() for case in cases]
        assert self.counters().jobs - before == len(cases) > 0
        return [result.cycles for result in results]
